//! Reads the shape of a glTF 2.0 scene: its triangles, and the places of its joints.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec3;
use gltf_json::{Index, Root};

use super::obj::MOST_ELEMENTS;
use crate::gltf_file::{Accessors, Container, Scene, humanoid_bones};

/// A scene in world space, with at most [`MOST_ELEMENTS`] vertices and as many triangles.
#[derive(Debug, Default)]
pub(super) struct SourceMesh {
    pub positions: Vec<Vec3>,
    /// Indices into `positions`. A mirrored node's are left wound as they are stored.
    pub triangles: Vec<[u32; 3]>,
    /// By name. A VRM's come first under their humanoid names. With no skin, every named node is one.
    pub joints: Vec<(String, Vec3)>,
}

/// Whether a file starts as a `.glb` or a `.gltf` does.
pub(super) fn is_gltf(bytes: &[u8]) -> bool {
    let start = flaneur_format::text::decode(&bytes[..bytes.len().min(256)]);
    bytes.starts_with(b"glTF") || start.trim_start().starts_with('{')
}

/// Reads a `.glb`, `.vrm` or `.gltf`. The buffers that it names lie in `folder`, and may hold `most_bytes`
/// in all. An error is its place and cause.
pub(super) fn read(bytes: &[u8], folder: &Path, most_bytes: usize) -> Result<SourceMesh, String> {
    let container = Container::open(bytes)?;
    let root = container.root()?;
    let shown = Scene::new(&root)?;
    let read = |name: &str| {
        let path = folder.join(name);
        flaneur_format::disk::read(&path, most_bytes)
            .map_err(|error| format!("{}: {error}", path.display()))
    };
    let buffers = container.buffers(&root, read, most_bytes)?;
    let accessors = Accessors::new(&root, &buffers);
    let mut scene = SourceMesh::default();
    shown.show(&accessors, |primitive| {
        let first = scene.positions.len() as u32;
        scene.triangles.extend(
            primitive
                .triangles
                .iter()
                .map(|corners| corners.map(|corner| first + corner)),
        );
        scene.positions.extend(primitive.positions);
        if scene.positions.len().max(scene.triangles.len()) > MOST_ELEMENTS {
            return Err(format!(
                "there are over {MOST_ELEMENTS} vertices or triangles; decimate the mesh"
            ));
        }
        Ok(())
    })?;
    let names = joint_nodes(&root)
        .into_iter()
        .filter_map(|node| Some((root.nodes.get(node)?.name.clone()?, node)));
    scene.joints = (humanoid_bones(&container.json).into_iter().chain(names))
        .filter_map(|(name, node)| Some((name, (*shown.placements.get(node)?)?.w_axis.truncate())))
        .collect();
    Ok(scene)
}

/// The skins' joints and their children, among which are fingertips that move no vertex.
fn joint_nodes(root: &Root) -> BTreeSet<usize> {
    if root.skins.is_empty() {
        return (0..root.nodes.len()).collect();
    }
    let joints: BTreeSet<usize> = root
        .skins
        .iter()
        .flat_map(|skin| &skin.joints)
        .map(Index::value)
        .collect();
    let children = joints
        .iter()
        .filter_map(|&joint| root.nodes.get(joint)?.children.as_ref())
        .flatten();
    let ends = children.map(Index::value).filter(|&child| {
        root.nodes
            .get(child)
            .is_some_and(|node| node.mesh.is_none())
    });
    joints.iter().copied().chain(ends).collect()
}

#[cfg(test)]
mod tests;
