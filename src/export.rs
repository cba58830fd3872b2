//! A model as binary glTF 2.0.
//!
//! The file holds one skin under the humanoid joint names, a mesh node for each part from the innermost
//! out, a baked colour texture for each surface, and the loops `idle`, `walk` and `run`. Every rest
//! rotation is the identity. The same model always gives the same bytes.

mod clips;
mod document;
mod parts;
mod rig;

use gltf_json::Scene;

use crate::model::Model;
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
    for part in &model.parts {
        nodes.extend(parts::add(&mut document, part, rig.skin)?);
    }
    for (name, clip) in [
        ("idle", Clip::idle(skeleton)),
        ("walk", Clip::stride(skeleton, Pace::Walk)),
        ("run", Clip::stride(skeleton, Pace::Run)),
    ] {
        clips::add(&mut document, name, &clip, skeleton, &rig.joints)?;
    }
    document.root.scene =
        Some(document.root.push(Scene { name: None, nodes, extensions: None, extras: None }));
    Ok(document.into_glb()?)
}
