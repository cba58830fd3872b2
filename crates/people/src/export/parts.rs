//! Turns a model's parts into mesh nodes: bakes their materials, and gathers their blend shapes.

use std::borrow::Cow;

use super::ExportError;
use super::expressions::ExpressionPatches;
use super::mesh_node::{BlendShape, MeshNode, NodeSurface};
use super::textures::EncodedMaterial;
use crate::model::Model;
use crate::parallel;

const FACE: &str = "face";

/// A node for each part that has triangles. Only `level` 0 has expressions.
pub(super) fn mesh_nodes(model: &Model, level: u32) -> Result<Vec<MeshNode<'_>>, ExportError> {
    let (materials, patches) = parallel::join(
        || parallel::map(model.bake_materials(level), EncodedMaterial::new),
        || (level == 0).then(|| ExpressionPatches::of(model)).flatten(),
    );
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
                        mesh: Cow::Borrowed(&surface.mesh),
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
        mesh_nodes.push(MeshNode {
            name: &part.name,
            slot: part.slot.as_deref(),
            level,
            surfaces,
            shapes: shapes.filter(moves).collect(),
        });
    }
    if let Some(patches) = patches {
        // A model has no face of its own where hair hides the ears.
        if mesh_nodes
            .get(1)
            .is_none_or(|mesh_node| mesh_node.name != FACE)
        {
            mesh_nodes.insert(
                1,
                MeshNode {
                    name: FACE,
                    ..mesh_nodes[0].absent(level)
                },
            );
        }
        let (body, rest) = mesh_nodes.split_at_mut(1);
        patches.add_to(&mut body[0], &mut rest[0])?;
    }
    mesh_nodes.retain(|mesh_node| !mesh_node.surfaces.is_empty());
    Ok(mesh_nodes)
}
