//! A model as binary glTF 2.0.
//!
//! The file holds one skin under the humanoid joint names, a mesh node for each part from the innermost
//! out, a baked colour texture for each surface, and the loops `idle`, `walk` and `run`, which
//! drive the correctives' morph targets too. Every rest
//! rotation is the identity. The same model always gives the same bytes.

mod clips;
mod document;
mod parts;
mod rig;
mod targets;

use gltf_json::Scene;

use crate::model::{Corrective, Model};
use crate::motion::{Clip, Pace};
use document::Document;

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
    let mut document = Document::new();
    let skeleton = &model.skeleton;
    let rig = rig::add(&mut document, skeleton);
    let mut nodes = vec![rig.joints[0]];
    let (mut morphed, mut first) = (Vec::new(), 0);
    for part in &model.parts {
        let surfaces = first..first + part.surfaces.len();
        let moves = |corrective: &Corrective| {
            corrective.morphs[surfaces.clone()].iter().any(|morph| morph.vertices().next().is_some())
        };
        let correctives =
            if model.correctives.iter().any(moves) { model.correctives.as_slice() } else { &[] };
        let node = parts::add(&mut document, part, (correctives, first), rig.skin)?;
        nodes.extend(node);
        morphed.extend(node.filter(|_| !correctives.is_empty()));
        first = surfaces.end;
    }
    for (name, clip) in [
        ("idle", Clip::idle(skeleton)),
        ("walk", Clip::stride(skeleton, Pace::Walk)),
        ("run", Clip::stride(skeleton, Pace::Run)),
    ] {
        clips::add(&mut document, name, &clip.swinging(skeleton), model, &rig.joints, &morphed)?;
    }
    document.root.scene =
        Some(document.root.push(Scene { name: None, nodes, extensions: None, extras: None }));
    Ok(document.into_glb()?)
}
