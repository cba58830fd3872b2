//! What each program reads, and the state that it draws in.

use flaneur_people::catalog::Catalog;
use flaneur_people::paint::PaintKind;

use super::{Program, SCENE_SAMPLERS, Shading, SkinPass};
use crate::gl::{Attribute, Blend, PipelinePlan, Uniform};
use crate::render::frame::Uniforms;
use crate::render::shapes;
use crate::scenery::Finish;

/// The samplers of `skin.frag`, and those of a [`SkinPass`] or a [`super::Filter`].
const SKIN_SAMPLERS: [&str; 5] = [
    "diffuse_map",
    "normal_map",
    "age_map",
    "sphere_map_1",
    "sphere_map_2",
];
const PASS_SAMPLERS: [&str; 5] = ["map_1", "map_2", "map_3", "map_4", "map_5"];

impl Program {
    pub(super) fn plan(self, catalog: &Catalog) -> PipelinePlan {
        let mut uniforms = vec![
            Uniform::Matrices("matrices", Uniforms::MATRICES),
            Uniform::Vectors("frame", Uniforms::VECTORS),
            Uniform::Vectors("draw", 3),
            Uniform::Vectors("shape_weights", shapes::WEIGHT_VECTORS),
        ];
        uniforms.push(Uniform::Vectors("material", self.material_size(catalog)));
        let plan = PipelinePlan {
            vertex: self.vertex_layout(),
            uniforms,
            samplers: self.samplers().into_iter().map(String::from).collect(),
            ..PipelinePlan::default()
        };
        let solid = PipelinePlan {
            tests_depth: true,
            writes_depth: true,
            ..plan.clone()
        };
        match self {
            Self::Person {
                shading: Shading::Face(PaintKind::Lash),
                ..
            }
            | Self::Scenery(Finish::Sprig) => solid,
            Self::Scenery(Finish::Pane) => PipelinePlan {
                writes_depth: false,
                blend: Blend::Over,
                ..solid
            },
            // Distant cloth is culled too: the inside of a sleeve is then under a pixel, and back
            // faces are half of the triangles. A cloak brings a lining of its own.
            Self::Person {
                shading: Shading::Face(_) | Shading::Skin,
                ..
            }
            | Self::Person {
                shading: Shading::Cloth | Shading::PatternedCloth,
                near: false,
            }
            | Self::Miniature { .. }
            | Self::Scenery(_) => PipelinePlan {
                culls_backs: true,
                ..solid
            },
            Self::Blob => PipelinePlan {
                instance: &[
                    Attribute::Floats("centre", 3),
                    Attribute::Floats("axes", 4),
                    Attribute::Floats("darkness", 2),
                ],
                writes_depth: false,
                blend: Blend::Multiply,
                ..solid
            },
            Self::Interface => PipelinePlan {
                uniforms: vec![Uniform::Vectors("window", 1)],
                blend: Blend::Over,
                ..plan
            },
            Self::SkinPass(SkinPass::Decal) => PipelinePlan {
                blend: Blend::Over,
                ..plan
            },
            Self::Filter(_) | Self::SkinPass(_) => plan,
            _ => solid,
        }
    }

    fn samplers(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::Interface => return vec!["picture"],
            Self::SkinPass(_) | Self::Filter(_) => return PASS_SAMPLERS.into(),
            Self::Miniature { .. } | Self::MiniatureDepth | Self::MiniatureWireframe { .. } => {
                &["places", "motions", "atlas"]
            }
            Self::Scenery(_) | Self::SceneryDepth { .. } => &["leaf_map", "mirror_map"],
            Self::Person {
                shading: Shading::Face(_) | Shading::Skin,
                ..
            } => &[&["shapes"], &SKIN_SAMPLERS[..], &["hair_ball"]].concat(),
            _ => &[
                "shapes",
                "detail_map",
                "pattern_map",
                "print_map",
                "weave_map",
                "crease_map",
            ],
        };
        [&SCENE_SAMPLERS, own].concat()
    }

    fn vertex_layout(self) -> &'static [Attribute] {
        use Attribute::{Bytes, Floats, Shorts, SignedBytes};
        match self.files().0 {
            "person.vert" => &[
                Floats("position", 3),
                Floats("normal", 3),
                Floats("tangent", 4),
                Floats("uv", 2),
                Floats("pattern_uv", 2),
                Bytes("joints"),
                Bytes("weights"),
                Floats("openness", 1),
            ],
            "miniature.vert" => &[
                Shorts("position"),
                SignedBytes("normal"),
                Bytes("paint"),
                Bytes("joints"),
                Bytes("weights"),
            ],
            "scenery.vert" => &[
                Floats("position", 3),
                SignedBytes("facing"),
                Bytes("paint"),
                Bytes("uv"),
            ],
            "interface.vert" => &[Floats("position", 2), Floats("uv", 2), Bytes("colour")],
            _ => &[Floats("corner", 2)],
        }
    }
}
