//! Opens a glTF 2.0 file that someone else made, for the baker, motion files and mods' meshes.
//!
//! The `gltf` crate's own validation and accessors panic on damaged files, so only its JSON types are used.

mod accessors;
mod container;
mod humanoid;
mod scene;

use glam::{Mat4, Quat, Vec3};
use gltf_json::Node;

pub(crate) use accessors::{Accessors, find};
pub(crate) use container::{Container, fetch};
pub(crate) use humanoid::bones as humanoid_bones;
pub(crate) use scene::{Scene, Shown};

/// From a node's space to its parent's, before any animation.
pub(crate) fn local_transform(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        node.rotation.map_or(Quat::IDENTITY, |rotation| {
            Quat::from_array(rotation.0).normalize()
        }),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
