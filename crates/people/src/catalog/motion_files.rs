//! Which files hold motion, and which others go with them.

use flaneur_format::names;

#[cfg(feature = "files")]
use crate::gltf_file::Container;

/// The most that a glTF's buffers may hold.
pub(super) const MOST_BUFFER_BYTES: usize = 256 << 20;
/// The endings of motion files.
pub const MOTION_ENDINGS: [&str; 5] = [".bvh", ".fbx", ".glb", ".gltf", ".vrma"];
/// Follows a motion file's stem, to name the file that says which of its joints is which.
pub const JOINT_MAP_SUFFIX: &str = ".joints.ron";

/// The other files that a motion file may need, as paths from its folder.
#[cfg(feature = "files")]
pub(super) fn companions(name: &str, bytes: &[u8]) -> Vec<String> {
    let Some((stem, _)) = name.rsplit_once('.').filter(|_| is_motion_file(name)) else {
        return Vec::new();
    };
    let mut paths = buffer_paths(bytes);
    paths.push(format!("{stem}{JOINT_MAP_SUFFIX}"));
    paths
}

/// Whether a file's name has one of the [`MOTION_ENDINGS`].
pub fn is_motion_file(name: &str) -> bool {
    let name = names::key(name);
    MOTION_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// The paths of the files that hold a glTF's buffers. Any other kind of file has none.
#[cfg(feature = "files")]
fn buffer_paths(bytes: &[u8]) -> Vec<String> {
    let paths = std::cell::RefCell::new(Vec::new());
    let note = |path: &str| {
        paths.borrow_mut().push(path.to_owned());
        Ok(Vec::new())
    };
    // A fault is reported when the file itself is read.
    let _ = Container::open(bytes)
        .and_then(|container| container.buffers(&container.root()?, note, MOST_BUFFER_BYTES));
    paths.into_inner()
}
