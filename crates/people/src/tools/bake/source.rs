//! Reads a scan's files into triangles and named joints.

use std::collections::BTreeMap;
use std::path::Path;

use flaneur_format::{disk, text};
use glam::Vec3;
use serde::Deserialize;

use crate::catalog::ContentError;
use crate::tools::bake::gltf::{self, SourceMesh};
use crate::tools::bake::obj;

/// For each file, and for a glTF file's buffers together.
const MOST_BYTES: usize = 512 << 20;
const MOST_JOINTS_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct JointsFile {
    joints: BTreeMap<String, Vec3>,
}

/// Reads an OBJ or glTF file. A file of the form `{"joints": {"Head": [x, y, z], ...}}` takes the place of
/// its own skeleton.
pub(super) fn read(
    mesh_path: &Path,
    joints_path: Option<&Path>,
) -> Result<SourceMesh, ContentError> {
    let in_mesh = |cause: &str| ContentError::new(mesh_path.display(), "", cause);
    let bytes = read_bytes(mesh_path, MOST_BYTES)?;
    let mut scene = if gltf::is_gltf(&bytes) {
        let folder = mesh_path.parent().unwrap_or(Path::new(""));
        gltf::read(&bytes, folder, MOST_BYTES).map_err(|cause| in_mesh(&cause))?
    } else {
        let obj = obj::parse(&text::decode(&bytes))
            .map_err(|(line, cause)| ContentError::new(mesh_path.display(), line, cause))?;
        SourceMesh {
            positions: obj.positions,
            triangles: obj.triangles,
            joints: Vec::new(),
        }
    };
    if scene.triangles.is_empty() {
        return Err(in_mesh(
            "it has no faces; is it a Wavefront OBJ or glTF file?",
        ));
    }
    if let Some(path) = joints_path {
        let file: JointsFile =
            serde_json::from_str(&text::decode(&read_bytes(path, MOST_JOINTS_BYTES)?))
                .map_err(|error| ContentError::new(path.display(), "", error))?;
        scene.joints = file.joints.into_iter().collect();
    } else if scene.joints.len() < 2 {
        return Err(in_mesh(
            "it has no skeleton; give its joints with --joints F.json",
        ));
    }
    Ok(scene)
}

fn read_bytes(path: &Path, most: usize) -> Result<Vec<u8>, ContentError> {
    disk::read(path, most).map_err(|error| ContentError::new(path.display(), "", error))
}
