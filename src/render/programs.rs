//! Compiles `shaders/` into one pipeline for each kind of draw on each stage.
//!
//! Variants are chosen by `#define`, never by a branch, because a software renderer runs both sides of
//! every branch. `#include "name"` inserts a file once. Errors name the file and line at fault.

mod plan;

use std::collections::HashMap;
use std::fmt::Write;

use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::paint::{FacePaint, PaintKind, Shader};

use super::frame::Uniforms;
use super::source::ShaderSource;
use super::{crowd_layout, lamps, materials, shapes};
use crate::gl::{Gpu, Linking, Pipeline};
use crate::scene::{Camera, Quality, Stage};
use crate::scenery::{Finish, Lamp};

/// The samplers that every surface's program has, before its own.
pub(super) const SCENE_SAMPLERS: [&str; 7] = [
    "close_shadow",
    "wide_shadow",
    "scenery_shadow",
    "lamp_shadows",
    "ground_map",
    "occlusion_map",
    "bones",
];

/// A render-to-texture pass that builds one of a skin's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SkinPass {
    Tone,
    Decal,
    NormalBlend,
}

/// A pass over a whole picture. Each has a file in `shaders/filters`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Filter {
    Occlusion,
    Smooth,
    Halve,
    Defocus,
    Shrink { is_first: bool },
    Spread,
    Develop { has_lens: bool },
}

/// How one of a person's surfaces is shaded. Batches are drawn in this order, outer layers first,
/// so that the depth test rejects what they cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shading {
    Cloth,
    PatternedCloth,
    Hair,
    Face(PaintKind),
    Skin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Person { shading: Shading, near: bool },
    PersonDepth { cut_out: bool },
    Wireframe { lines: bool },
    Miniature { is_painted: bool },
    MiniatureDepth,
    MiniatureWireframe { lines: bool },
    Scenery(Finish),
    SceneryDepth { cut_out: bool },
    Blob,
    Backdrop,
    Filter(Filter),
    Interface,
    SkinPass(SkinPass),
}

impl Program {
    /// A face's paint is itself chosen by distance, so it has one program only.
    pub(super) fn person(shading: Shading, near: bool) -> Self {
        let near = match shading {
            Shading::Face(kind) => kind != PaintKind::DistantSkin,
            _ => near,
        };
        Self::Person { shading, near }
    }

    fn all(stage: Stage) -> Vec<Self> {
        use Shading::*;
        let mut all = vec![Self::Blob, Self::Backdrop];
        for flag in [false, true] {
            all.push(Self::Wireframe { lines: flag });
            all.extend(
                [Cloth, PatternedCloth, Hair, Skin].map(|shading| Self::Person {
                    shading,
                    near: flag,
                }),
            );
        }
        all.extend(PaintKind::ALL.map(|kind| Self::person(Face(kind), true)));
        if stage == Stage::Studio {
            use Filter::*;
            all.push(Self::Interface);
            all.extend([Occlusion, Smooth, Halve, Defocus, Spread].map(Self::Filter));
            for flag in [false, true] {
                all.push(Self::PersonDepth { cut_out: flag });
                all.extend(
                    [Shrink { is_first: flag }, Develop { has_lens: flag }].map(Self::Filter),
                );
            }
            all.extend(
                [SkinPass::Tone, SkinPass::Decal, SkinPass::NormalBlend].map(Self::SkinPass),
            );
        }
        if stage == Stage::Street {
            all.extend([false, true].map(|cut_out| Self::SceneryDepth { cut_out }));
            all.extend(Finish::ALL.map(Self::Scenery));
            all.push(Self::MiniatureDepth);
            for flag in [false, true] {
                all.extend([
                    Self::Miniature { is_painted: flag },
                    Self::MiniatureWireframe { lines: flag },
                ]);
            }
        }
        all
    }

    /// The vertex shader, the fragment shader, and the names defined for both.
    fn files(self) -> (&'static str, &'static str, String) {
        let (vertex, fragment, flag) = match self {
            Self::Person { shading, near } => match shading {
                Shading::Cloth => ("person.vert", "cloth.frag", "CLOTH SHAPES"),
                Shading::PatternedCloth => ("person.vert", "cloth.frag", "CLOTH PATTERN SHAPES"),
                Shading::Hair if near => ("person.vert", "hair.frag", "HAIR SHAPES"),
                Shading::Hair => ("person.vert", "hair.frag", "HAIR"),
                Shading::Face(PaintKind::CloseSkin) => ("person.vert", "skin.frag", "FACE SHAPES"),
                Shading::Face(PaintKind::DistantSkin) => ("person.vert", "skin.frag", "FACE"),
                Shading::Face(PaintKind::Eye) => ("person.vert", "piece.frag", "EYE"),
                Shading::Face(PaintKind::Mouth) => ("person.vert", "piece.frag", "MOUTH SHAPES"),
                Shading::Face(PaintKind::Lash) => ("person.vert", "piece.frag", "LASH SHAPES"),
                Shading::Skin => ("person.vert", "skin.frag", "SHAPES"),
            },
            Self::PersonDepth { cut_out: false } => {
                ("person.vert", "depth.frag", "DEPTH_ONLY SHAPES")
            }
            Self::PersonDepth { cut_out: true } => {
                ("person.vert", "depth.frag", "DEPTH_ONLY HAIR SHAPES")
            }
            Self::Wireframe { lines } => (
                "person.vert",
                "wireframe.frag",
                if lines { "LINES SHAPES" } else { "SHAPES" },
            ),
            Self::Miniature { is_painted } => (
                "miniature.vert",
                "miniature.frag",
                if is_painted {
                    "MINIATURE LIT PAINTED"
                } else {
                    "MINIATURE LIT"
                },
            ),
            Self::MiniatureDepth => ("miniature.vert", "depth.frag", "MINIATURE DEPTH_ONLY"),
            Self::MiniatureWireframe { lines } => (
                "miniature.vert",
                "wireframe.frag",
                if lines {
                    "MINIATURE LINES"
                } else {
                    "MINIATURE"
                },
            ),
            Self::Scenery(finish) => {
                return (
                    "scenery.vert",
                    "scenery.frag",
                    format!("{finish:?}").to_uppercase(),
                );
            }
            Self::SceneryDepth { cut_out: false } => ("scenery.vert", "depth.frag", "DEPTH_ONLY"),
            Self::SceneryDepth { cut_out: true } => {
                ("scenery.vert", "depth.frag", "DEPTH_ONLY SPRIG")
            }
            Self::Blob => ("blob.vert", "blob.frag", ""),
            Self::Backdrop => ("screen.vert", "backdrop.frag", ""),
            Self::SkinPass(SkinPass::Tone) => ("atlas.vert", "skin_tone.frag", ""),
            Self::SkinPass(SkinPass::Decal) => ("atlas.vert", "decal.frag", ""),
            Self::SkinPass(SkinPass::NormalBlend) => ("atlas.vert", "normal_blend.frag", ""),
            Self::Interface => ("interface.vert", "interface.frag", ""),
            Self::Filter(filter) => {
                let (fragment, flag) = match filter {
                    Filter::Occlusion => ("occlusion.frag", ""),
                    Filter::Smooth => ("smooth.frag", ""),
                    Filter::Halve => ("halve.frag", ""),
                    Filter::Defocus => ("defocus.frag", ""),
                    Filter::Shrink { is_first } => {
                        ("shrink.frag", if is_first { "FIRST" } else { "" })
                    }
                    Filter::Spread => ("spread.frag", ""),
                    Filter::Develop { has_lens } => {
                        ("develop.frag", if has_lens { "LENS" } else { "" })
                    }
                };
                ("filter.vert", fragment, flag)
            }
        };
        let near = if matches!(self, Self::Person { near: true, .. }) {
            " NEAR"
        } else {
            ""
        };
        (vertex, fragment, format!("{flag}{near}"))
    }

    /// The vertex and the fragment shader, complete.
    fn sources(
        self,
        catalog: &Catalog,
        stage: Stage,
        quality: Quality,
    ) -> Result<[ShaderSource; 2], ContentError> {
        let (vertex, fragment, flags) = self.files();
        let mut prelude = materials::definitions(self.material_size(catalog).max(1))
            + &shapes::definitions()
            + &crowd_layout::definitions();
        let stage_name = format!("{stage:?}").to_uppercase();
        for name in flags.split_whitespace().chain([stage_name.as_str()]) {
            let _ = writeln!(prelude, "#define {name}");
        }
        // Caps the shadow taps: on a distant person the blur is under a pixel, and on the ground
        // four taps hide the texels.
        let most = match (self, stage) {
            (Self::Person { near: true, .. }, _) => u32::MAX,
            (Self::Person { .. } | Self::Miniature { .. }, Stage::Street) => 1,
            _ => 4,
        };
        let taps = quality.shadow_taps(stage).min(most);
        prelude += &definitions(quality, taps);
        let paint = self.paint(catalog).map_or("", |shader| &shader.text);
        Ok([
            ShaderSource::new(&catalog.files, &prelude, "", vertex)?,
            ShaderSource::new(&catalog.files, &prelude, paint, fragment)?,
        ])
    }

    fn paint(self, catalog: &Catalog) -> Option<&Shader> {
        match self {
            Self::Person {
                shading: Shading::Face(kind),
                ..
            } => Some(FacePaint::shader(&catalog.shapes.head, kind)),
            _ => None,
        }
    }

    /// How many vectors of `material` it reads.
    fn material_size(self, catalog: &Catalog) -> usize {
        if let Some(paint) = self.paint(catalog) {
            return materials::HOISTED_START + paint.vector_count();
        }
        match self {
            Self::Person {
                shading: Shading::Cloth | Shading::PatternedCloth,
                ..
            } => materials::CLOTH_SIZE,
            Self::Person { .. } | Self::Wireframe { .. } | Self::SkinPass(_) | Self::Filter(_) => {
                materials::PLAIN_SIZE
            }
            _ => 0,
        }
    }
}

/// The `#define`s that give shaders the quality's settings and the sizes of `frame.glsl`'s arrays.
pub(super) fn definitions(quality: Quality, shadow_taps: u32) -> String {
    let numbers = [
        ("SHADOW_TAPS", shadow_taps as usize),
        ("SAMPLES", quality.samples() as usize),
        ("FILTER_TAPS", quality.filter_taps() as usize),
        ("EFFECTS", usize::from(quality != Quality::Low)),
        ("MATRICES", Uniforms::MATRICES),
        ("VECTORS", Uniforms::VECTORS),
        ("SHADOWED_LAMPS", lamps::SHADOWED),
    ];
    let lengths = [
        ("NEAREST", Camera::NEAR),
        ("FURTHEST", Camera::FAR),
        ("LAMP_THROW", Lamp::THROW),
    ];
    let numbers = numbers.map(|(name, value)| format!("#define {name} {value}\n"));
    numbers.concat()
        + &lengths
            .map(|(name, value)| format!("#define {name} {value:?}\n"))
            .concat()
}

/// Every pipeline, by its program and whether it is the studio's.
pub(super) struct Programs(HashMap<(Program, bool), Pipeline>);

impl Programs {
    pub(super) fn new(
        gpu: &Gpu,
        catalog: &Catalog,
        quality: Quality,
    ) -> Result<Self, ContentError> {
        let mut started = Vec::new();
        for stage in [Stage::Studio, Stage::Street] {
            for program in Program::all(stage) {
                let [vertex, fragment] = program.sources(catalog, stage, quality)?;
                let linking =
                    Linking::start(gpu, &vertex.text, &fragment.text, program.plan(catalog));
                started.push((
                    (program, stage == Stage::Studio),
                    [vertex, fragment],
                    linking,
                ));
            }
        }
        // All are finished even after an error, which frees their shaders.
        let finished = started.into_iter().map(|(key, sources, linking)| {
            let explain = |error| ShaderSource::explain(&catalog.files, sources.each_ref(), error);
            Ok((key, linking.and_then(Linking::finish).map_err(explain)?))
        });
        Vec::from_iter(finished)
            .into_iter()
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Makes a program current, and returns its pipeline.
    pub(super) fn apply(&self, stage: Stage, program: Program) -> &Pipeline {
        self.0[&(program, stage == Stage::Studio)].apply()
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Mesa accepts more than other drivers do, so the shaders are checked with the reference
    /// compiler.
    #[test]
    fn every_program_is_valid_glsl_150() {
        let catalog =
            Catalog::load(crate::content::GameCatalog::built_in_files().unwrap()).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("glslangValidator");
        for (stage, quality) in [
            (Stage::Studio, Quality::High),
            (Stage::Studio, Quality::Low),
            (Stage::Street, Quality::High),
            (Stage::Street, Quality::Low),
        ] {
            for (index, program) in Program::all(stage).into_iter().enumerate() {
                for (source, ending) in program
                    .sources(&catalog, stage, quality)
                    .unwrap()
                    .iter()
                    .zip(["vert", "frag"])
                {
                    let path = folder
                        .path()
                        .join(format!("{stage:?}_{quality:?}_{index}.{ending}"));
                    std::fs::write(&path, &source.text).unwrap();
                    command.arg(path);
                }
            }
        }
        let output = command
            .output()
            .expect("glslangValidator, which scripts/test installs");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stdout)
        );
    }

    #[test]
    fn finishes_are_listed_by_their_numbers() {
        assert!(
            Finish::ALL
                .iter()
                .enumerate()
                .all(|(number, &finish)| finish as usize == number)
        );
    }
}
