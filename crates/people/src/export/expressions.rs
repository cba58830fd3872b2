//! Expressions as blend shapes.
//!
//! A face is painted, and a blend shape can only move vertices. So each expression has a patch of its own:
//! a copy of the triangles whose paint it changes, baked as it shows them, and lying just under the skin. Its
//! shape moves the jaw and the cheeks as the game does, and lifts the patch through the skin at half weight.

use std::borrow::Cow;
use std::collections::BTreeSet;

use glam::{UVec2, Vec2, Vec3};
use image::{GenericImage, ImageResult, RgbaImage};

use super::mesh_node::{BlendShape, MeshNode, NodeSurface};
use super::textures::EncodedMaterial;
use crate::model::{BakedMaterial, Face, Material, Mesh, Model, Skin, Vertex, VertexMorph};
use crate::paint::{self, Expression, Paintable, SurfacePoint};
use crate::parallel;

/// The corners of the window: the rectangle that expressions change, in millimetres of head space. Then its size in texels.
const WINDOW: (Vec2, Vec2) = (Vec2::new(-78.0, 62.0), Vec2::new(78.0, -122.0));
const CELL: UVec2 = UVec2::new(176, 208);
/// Metres under the skin at rest, and over it when shown. A blink's patch lies over the others.
const DEPTH: f32 = 0.0005;
const BLINK_DEPTH: f32 = 0.0009;
/// The least change of an sRGB level that needs a patch.
const LEAST_VISIBLE_CHANGE: u8 = 5;

/// What one blend shape shows.
struct Target {
    name: &'static str,
    expression: Expression,
    /// From 0, open, to 1.
    eyes_shut: f32,
    /// Metres that its patch lies under the skin.
    depth: f32,
}

pub(super) struct ExpressionPatches {
    face: Face,
    targets: Vec<Target>,
    /// Every patch, lying on the skin; and for each vertex, the index of its target.
    patches: Mesh,
    owners: Vec<usize>,
    /// Whether each vertex rises. A patch's rim stays under, so that no edge casts a shadow.
    rises: Vec<bool>,
    picture: RgbaImage,
}

/// The front of a head, with the window for its atlas. A point's `pattern_uv` is its place in the skin's atlas.
struct FaceWindow<'a> {
    triangles: &'a [[Vertex; 3]],
}

impl Paintable for FaceWindow<'_> {
    fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
        let point = |Vertex {
                         position,
                         uv,
                         pattern_uv,
                         openness,
                         ..
                     }| SurfacePoint {
            position,
            uv,
            pattern_uv,
            openness,
        };
        self.triangles.iter().map(move |corners| corners.map(point))
    }

    fn albedo(&self, _: SurfacePoint, _: f32) -> Vec3 {
        Vec3::ZERO
    }
}

impl ExpressionPatches {
    /// `None` if the model has no face.
    pub fn of(model: &Model) -> Option<Self> {
        let body = model.parts.first()?.surfaces.first()?;
        let Material::Skin(
            skin @ Skin {
                face: Some(face), ..
            },
        ) = &body.material
        else {
            return None;
        };
        let in_window = |corner: u32| {
            let vertex = body.mesh.vertices[corner as usize];
            let point = face.to_head.transform_point3(vertex.position);
            let uv = (point.truncate() - WINDOW.0) / (WINDOW.1 - WINDOW.0);
            let is_inside = point.z > 30.0
                && vertex.normal.z > 0.05
                && uv.min_element() > 0.0
                && uv.max_element() < 1.0;
            is_inside.then_some(Vertex {
                uv,
                pattern_uv: vertex.uv,
                ..vertex
            })
        };
        let mut triangles: Vec<[Vertex; 3]> = body
            .mesh
            .triangles
            .iter()
            .filter_map(|&[a, b, c]| Some([in_window(a)?, in_window(b)?, in_window(c)?]))
            .collect();
        // Back to front, so that the nose is drawn over the lip where they overlap.
        triangles.sort_by(|a, b| a[0].position.z.total_cmp(&b[0].position.z));
        let bake = |expression: Expression, shut: f32| {
            let skin = Skin {
                face: Some(Box::new(face.acting(expression, shut))),
                ..skin.clone()
            };
            let texel = (WINDOW.1.x - WINDOW.0.x) / CELL.x as f32 / 1000.0;
            // The paint is looked up where the expression moves this point to.
            paint::rasterise(
                &FaceWindow {
                    triangles: &triangles,
                },
                CELL,
                |point, _| {
                    let position =
                        point.position + face.displacement(expression, point.position).with_z(0.0);
                    paint::encode(skin.albedo(
                        SurfacePoint {
                            position,
                            uv: point.pattern_uv,
                            ..point
                        },
                        texel,
                    ))
                },
            )
        };

        let named = Expression::NAMED
            .into_iter()
            .filter(|&(_, expression)| expression != Expression::NEUTRAL);
        let mut targets: Vec<Target> = named
            .map(|(name, expression)| Target {
                name,
                expression,
                eyes_shut: 0.0,
                depth: DEPTH,
            })
            .collect();
        targets.push(Target {
            name: "blink",
            expression: Expression::NEUTRAL,
            eyes_shut: 1.0,
            depth: BLINK_DEPTH,
        });
        let looks = targets
            .iter()
            .map(|target| (target.expression, target.eyes_shut))
            .chain([(Expression::NEUTRAL, 0.0)]);
        let pictures = parallel::map(looks, |(expression, shut)| bake(expression, shut));
        let count = targets.len();
        let mut patches = Mesh::default();
        let mut owners = Vec::new();
        let mut picture = RgbaImage::new(CELL.x * count as u32, CELL.y);
        let mut rises = Vec::new();
        for (index, changed_picture) in pictures[..count].iter().enumerate() {
            let first = patches.vertices.len();
            let changed = triangles
                .iter()
                .filter(|corners| differ(&pictures[count], changed_picture, corners));
            let place = |vertex: &Vertex| vertex.position.to_array().map(f32::to_bits);
            let inside: BTreeSet<_> = changed.flatten().map(place).collect();
            let is_inside = |vertex: &Vertex| inside.contains(&place(vertex));
            for corners in triangles
                .iter()
                .filter(|corners| corners.iter().any(is_inside))
            {
                let corners = corners.map(|corner| {
                    let vertex = Vertex {
                        uv: (corner.uv + Vec2::X * index as f32) / Vec2::new(count as f32, 1.0),
                        ..corner
                    };
                    let known = patches.vertices[first..]
                        .iter()
                        .position(|known| known.position == vertex.position);
                    patches.vertices.extend(known.is_none().then_some(vertex));
                    known.map_or(patches.vertices.len() - 1, |known| first + known) as u32
                });
                patches.triangles.push(corners);
            }
            rises.extend(patches.vertices[first..].iter().map(is_inside));
            owners.resize(patches.vertices.len(), index);
            picture
                .copy_from(changed_picture, CELL.x * index as u32, 0)
                .expect("there is a cell for each");
        }
        (!patches.triangles.is_empty()).then(|| Self {
            face: Face::clone(face),
            targets,
            patches,
            owners,
            rises,
            picture,
        })
    }

    /// Gives both nodes a blend shape for each expression, and adds the patches to `face`.
    pub fn add_to<'a>(
        mut self,
        body: &mut MeshNode<'a>,
        face: &mut MeshNode<'a>,
    ) -> ImageResult<()> {
        for (
            index,
            &Target {
                name,
                expression,
                depth,
                ..
            },
        ) in self.targets.iter().enumerate()
        {
            let morph = |mesh: &Mesh, lift: &dyn Fn(usize) -> f32| {
                let changes = mesh.vertices.iter().enumerate().map(|(number, vertex)| {
                    (
                        number as u32,
                        self.face.displacement(expression, vertex.position)
                            + vertex.normal * lift(number),
                        Vec3::ZERO,
                    )
                });
                VertexMorph::new(
                    &changes
                        .filter(|change| change.1.length() > 2e-5)
                        .collect::<Vec<_>>(),
                )
            };
            for (mesh_node, has_patches) in [(&mut *body, false), (&mut *face, true)] {
                let mut morphs: Vec<_> = mesh_node
                    .surfaces
                    .iter()
                    .map(|surface| morph(&surface.mesh, &|_| 0.0))
                    .collect();
                let lift = |vertex: usize| {
                    if self.owners[vertex] == index && self.rises[vertex] {
                        2.0 * depth
                    } else {
                        0.0
                    }
                };
                morphs.extend(has_patches.then(|| morph(&self.patches, &lift)));
                mesh_node.shapes.push(BlendShape {
                    name: name.into(),
                    driver: None,
                    morphs,
                });
            }
        }
        for (vertex, &owner) in self.patches.vertices.iter_mut().zip(&self.owners) {
            vertex.position -= vertex.normal * self.targets[owner].depth;
        }
        let material = EncodedMaterial::new(BakedMaterial {
            colour: self.picture,
            roughness: body.surfaces[0].material.baked.roughness,
            ..BakedMaterial::default()
        })?;
        face.surfaces.push(NodeSurface {
            mesh: Cow::Owned(self.patches),
            material,
        });
        Ok(())
    }
}

/// Whether two pictures of the window differ anywhere in the box round a triangle.
fn differ(first: &RgbaImage, second: &RgbaImage, corners: &[Vertex; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| (corner.uv * CELL.as_vec2()).as_uvec2().min(CELL - 1));
    let least = a.min(b).min(c);
    let most = a.max(b).max(c);
    let mut texels = (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| (x, y)));
    texels.any(|at| {
        first[at]
            .0
            .into_iter()
            .zip(second[at].0)
            .any(|(before, after)| before.abs_diff(after) >= LEAST_VISIBLE_CHANGE)
    })
}
