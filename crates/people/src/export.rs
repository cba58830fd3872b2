//! People as binary glTF 2.0, or as VRM 1.0.
//!
//! A file holds one skin, a mesh node for each part from the innermost out, at most four materials for each level of
//! detail, blend shapes for the face and the cloth, and the loops `idle`, `walk` and `run`. The same person always gives
//! the same bytes. [`glb`] writes a model as it is; an [`Exporter`] grows people for a rig, an engine or a budget.

mod armature;
mod atlas;
mod budget;
mod builder;
mod clips;
mod crowd;
mod document;
mod error;
mod exporter;
mod extra;
mod godot;
mod layer_shade;
mod material;
mod mesh_node;
mod mixamo;
mod options;
mod parts;
mod primitive;
mod rest_pose;
mod simplify;
mod skirts;
mod targets;
mod vrm;
mod web;

use crate::model::Model;
use crate::motion::Clip;
pub use crowd::{CrowdRole, SharedClip};
pub use document::Encoded;
pub use error::ExportError;
pub use exporter::Exporter;
pub use options::{Detail, Engine, Kind, Options, Rest, Rig};

/// The contents of a `.glb` file of `model`.
pub fn glb(model: &Model) -> Result<Vec<u8>, ExportError> {
    glb_with_levels(model, &[])
}

/// The same, with `coarser` models of the same person as its levels of detail, finest first. Their nodes are
/// named `body_LOD1` and so on, and hang from the `MSFT_lod` extension, so a reader without it shows `model`.
pub fn glb_with_levels(model: &Model, coarser: &[Model]) -> Result<Vec<u8>, ExportError> {
    encode(model, coarser, &[]).map(|file| file.bytes)
}

/// As [`glb_with_levels`], with more `clips` by name, and a count of what the file holds. One named `idle`, `walk` or
/// `run` replaces ours.
pub fn encode(
    model: &Model,
    coarser: &[Model],
    clips: &[(String, Clip)],
) -> Result<Encoded, ExportError> {
    let options = Options::default();
    let clips = clips::with_gaits(model, clips.to_vec());
    document::Document::of_person(model, coarser, clips, &options).encode()
}
