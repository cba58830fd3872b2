//! Walks folders on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::is_clutter;

const MAX_DEPTH: usize = 16;

/// Why a folder could not be listed.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FolderError {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// The name and path of every `wanted` file under `folders`, in order of name.
///
/// Symbolic links are followed. Broken ones are left out, as is whatever [`is_clutter`]. Two files of one name, in
/// any letter case, are refused.
pub fn flatten(
    folders: &[&Path],
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(String, PathBuf)>, FolderError> {
    let name_of = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    let is_listed = |entry: &DirEntry| entry.depth() == 0 || !is_clutter(&name_of(entry.path()));
    let mut found = BTreeMap::new();
    for &folder in folders {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_listed) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_owned();
                    if error.depth() > 0 && (!path.exists() || is_clutter(&name_of(&path))) {
                        continue;
                    }
                    let cause = error.io_error().map_or_else(
                        || "it links to a folder that it is in".to_owned(),
                        ToString::to_string,
                    );
                    return Err(FolderError { path, cause });
                }
            };
            let name = name_of(entry.path());
            let cause = if entry.file_type().is_dir() && entry.depth() > MAX_DEPTH {
                format!("folders nest more than {MAX_DEPTH} deep")
            } else if entry.depth() == 0 && !entry.path().is_dir() {
                "it is not a folder".to_owned()
            } else if entry.file_type().is_file()
                && wanted(&name)
                && let Some((_, first)) =
                    found.insert(name.to_lowercase(), (name, entry.path().to_owned()))
            {
                format!(
                    "has the same name as {}; file names must be unique",
                    first.display()
                )
            } else {
                continue;
            };
            return Err(FolderError {
                path: entry.into_path(),
                cause,
            });
        }
    }
    Ok(found.into_values().collect())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;
    use crate::disk;

    #[test]
    fn links_are_followed_clutter_and_broken_links_are_left_out_and_a_loop_is_refused() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join(".mod");
        for name in ["outside/b", ".mod/z/A", ".mod/.git/c", ".mod/d~"] {
            disk::write_atomically(&root.path().join(name), b"").unwrap();
        }
        symlink("../outside", folder.join("linked")).unwrap();
        symlink("nowhere", folder.join("broken")).unwrap();
        symlink(".", folder.join(".loop")).unwrap();
        let list = |path: &Path| flatten(&[path], |_| true);
        assert!(
            list(&folder)
                .unwrap()
                .iter()
                .map(|(name, _)| name)
                .eq(["A", "b"])
        );
        assert!(list(&folder.join("z/A")).is_err() && list(&folder.join("missing")).is_err());

        symlink("..", folder.join("z/up")).unwrap();
        assert_eq!(list(&folder).unwrap_err().path, folder.join("z/up"));
    }
}
