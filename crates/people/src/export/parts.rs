//! Turns a model's parts into mesh nodes: bakes their materials, and gathers their blend shapes.

use super::ExportError;
use super::mesh_node::{BlendShape, MeshNode, NodeSurface};
use super::textures::EncodedMaterial;
use crate::body::Skeleton;
use crate::catalog::{Bone, Expression, FaceShape, Side};
use crate::model::{Material, Mesh, Model, Surface, VertexMorph};
use crate::motion::EyeAim;
use crate::paint::FaceRegion;
use crate::parallel;

/// A node for each part that has triangles. Only `level` 0 has the face's shapes.
pub(super) fn mesh_nodes(model: &Model, level: u32) -> Result<Vec<MeshNode<'_>>, ExportError> {
    let materials = parallel::map(model.bake_materials(level), EncodedMaterial::new);
    let mut materials = materials
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .into_iter();
    let mut mesh_nodes = Vec::new();
    for part in &model.parts {
        let drawn = part
            .surfaces
            .iter()
            .zip(&mut materials)
            .filter(|(surface, _)| !surface.mesh.triangles.is_empty());
        let (drawn_surfaces, surfaces): (Vec<_>, _) = drawn
            .map(|(surface, material)| {
                (
                    surface,
                    NodeSurface {
                        mesh: &surface.mesh,
                        material,
                    },
                )
            })
            .unzip();
        let shapes = model.correctives.iter().map(|corrective| BlendShape {
            name: corrective.name.clone(),
            driver: Some(corrective.driver),
            morphs: drawn_surfaces
                .iter()
                .map(|surface| {
                    surface
                        .morphs
                        .get(&corrective.name)
                        .cloned()
                        .unwrap_or_default()
                })
                .collect(),
        });
        let moves = |shape: &BlendShape| {
            shape
                .morphs
                .iter()
                .any(|morph| morph.vertices().next().is_some())
        };
        let mut shapes: Vec<BlendShape> = shapes.filter(moves).collect();
        let acts = |surface: &&Surface| {
            FaceShape::ALL
                .iter()
                .any(|shape| surface.morphs.contains_key(shape.name()))
        };
        if level == 0 && drawn_surfaces.iter().any(acts) {
            shapes.extend(face_shapes(model, &drawn_surfaces));
        }
        mesh_nodes.push(MeshNode {
            name: &part.name,
            slot: part.slot.as_deref(),
            level,
            surfaces,
            shapes,
        });
    }
    mesh_nodes.retain(|mesh_node| !mesh_node.surfaces.is_empty());
    Ok(mesh_nodes)
}

/// The 52 shapes, the visemes and the five expressions. A part that has any has them all, so that one list of weights
/// drives every part.
fn face_shapes<'a>(
    model: &'a Model,
    surfaces: &'a [&Surface],
) -> impl Iterator<Item = BlendShape> + 'a {
    let single = FaceShape::ALL.into_iter().map(|shape| {
        let mut expression = Expression::NEUTRAL;
        expression[shape] = 1.0;
        (shape.name(), expression)
    });
    single
        .chain(model.mixes.iter().copied())
        .map(|(name, expression)| {
            let mixed = |surface: &&Surface| {
                if matches!(&surface.material, Material::Face(face) if face.0.region == FaceRegion::Eyes) {
                    return turned_eyes(&surface.mesh, &model.skeleton, EyeAim::of_shapes(expression));
                }
                let morphs = expression.shapes().filter_map(|(shape, weight)| {
                    Some((surface.morphs.get(shape.name())?, weight))
                });
                VertexMorph::sum(morphs)
            };
            BlendShape {
                name: name.into(),
                driver: None,
                morphs: surfaces.iter().map(mixed).collect(),
            }
        })
}

/// The game turns eyeballs by their bones. A face tracker sets only shapes, so in a file those turn them too.
fn turned_eyes(eyeballs: &Mesh, skeleton: &Skeleton, aim: EyeAim) -> VertexMorph {
    let mut changes = Vec::new();
    for side in Side::BOTH {
        let bone = Bone::LeftEye.on(side);
        let turn = aim.rotation(side);
        for (index, vertex) in (0..).zip(&eyeballs.vertices) {
            if vertex.joints[0] == bone as u8 && !turn.is_near_identity() {
                let offset = vertex.position - skeleton.joint(bone);
                changes.push((
                    index,
                    turn * offset - offset,
                    turn * vertex.normal - vertex.normal,
                ));
            }
        }
    }
    VertexMorph::new(&changes)
}
