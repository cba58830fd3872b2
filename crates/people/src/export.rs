//! A model as binary glTF 2.0.
//!
//! The file holds one skin under the humanoid joint names, a mesh node for each part from the innermost
//! out, baked textures for each surface, blend shapes for the correctives and the face, and the loops
//! `idle`, `walk` and `run`. Every rest rotation is the identity. The same model always gives the same bytes.

mod builder;
mod clips;
mod material;
mod mesh_node;
mod parts;
mod primitive;
mod rig;
mod targets;
mod textures;

use gltf_json::Scene;
use serde_json::json;

use crate::model::Model;
use crate::motion::Clip;
use builder::GltfBuilder;
use mesh_node::MeshNode;

/// Why a model could not be encoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A texture could not be written as PNG.
    #[error("cannot encode a texture: {0}")]
    Texture(#[from] image::ImageError),
    /// The scene could not be written as JSON.
    #[error("cannot encode the scene: {0}")]
    Scene(#[from] serde_json::Error),
}

/// The contents of a `.glb` file of `model`.
pub fn glb(model: &Model) -> Result<Vec<u8>, ExportError> {
    glb_with_levels(model, &[])
}

/// The same, with `coarser` models of the same person as its levels of detail, finest first. Their nodes are
/// named `body_LOD1` and so on, and hang from the `MSFT_lod` extension, so a reader without it shows `model`.
pub fn glb_with_levels(model: &Model, coarser: &[Model]) -> Result<Vec<u8>, ExportError> {
    encode(model, coarser, &[]).map(|file| file.bytes)
}

/// A `.glb` file.
#[non_exhaustive]
pub struct Encoded {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// In all its meshes: at every level of detail.
    pub triangles: usize,
}

/// As [`glb_with_levels`], with more `clips` by name, and a count of what the file holds. One named `idle`, `walk` or
/// `run` replaces ours.
pub fn encode(
    model: &Model,
    coarser: &[Model],
    clips: &[(String, Clip)],
) -> Result<Encoded, ExportError> {
    let mut triangles = 0;
    let mut document = GltfBuilder::new();
    let skeleton = &model.skeleton;
    let rig = rig::add(&mut document, skeleton);
    let mut nodes = vec![rig.joints[0]];
    let mut morphed = Vec::new();
    let mut levels = Vec::new();
    let mut lower: Vec<_> = (1..)
        .zip(coarser)
        .map(|(level, model)| parts::mesh_nodes(model, level))
        .collect::<Result<_, _>>()?;
    for mesh_node in parts::mesh_nodes(model, 0)? {
        let mut add = |mesh_node: &MeshNode| {
            let node = mesh_node.add(&mut document, rig.skin)?;
            triangles += mesh_node
                .surfaces
                .iter()
                .map(|surface| surface.mesh.triangles.len())
                .sum::<usize>();
            morphed.extend(mesh_node.drivers().map(|drivers| (node, drivers)));
            Ok::<_, ExportError>(node)
        };
        nodes.push(add(&mesh_node)?);
        let mut own = Vec::new();
        for (level, mesh_nodes) in (1..).zip(&mut lower) {
            let same_part = mesh_nodes
                .iter()
                .position(|same_part| same_part.name == mesh_node.name);
            own.push(add(&same_part.map_or_else(
                || mesh_node.absent(level),
                |index| mesh_nodes.remove(index),
            ))?);
        }
        levels.extend((!own.is_empty()).then(|| (nodes[nodes.len() - 1], json!({ "ids": own }))));
    }
    let gaits = Clip::gaits(skeleton, model.style, &model.equipment);
    let kept = gaits
        .into_iter()
        .filter(|(own, _)| !clips.iter().any(|(name, _)| name == own));
    for (name, clip) in kept.chain(
        clips
            .iter()
            .map(|(name, clip)| (name.as_str(), clip.clone())),
    ) {
        clips::add(
            &mut document,
            name,
            &clip.swinging(skeleton),
            skeleton,
            &rig.joints,
            &morphed,
        )?;
    }
    document.root.scene = Some(document.root.push(Scene {
        name: None,
        nodes,
        extensions: None,
        extras: None,
    }));
    Ok(Encoded {
        bytes: document.into_glb("MSFT_lod", levels)?,
        triangles,
    })
}
