//! Lists a folder tree as the flat, unique names that a packfile holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Also ends the walk round a symbolic link that points at its own parent.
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
/// Hidden files, editors' backups and what file managers leave behind are left out.
/// Two files of one name, in any letter case, are refused.
pub fn flatten(
    folders: &[&Path],
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(String, PathBuf)>, FolderError> {
    let mut found = BTreeMap::new();
    let mut pending: Vec<_> = folders
        .iter()
        .map(|folder| (folder.to_path_buf(), 0))
        .collect();
    while let Some((folder, depth)) = pending.pop() {
        let refuse = |cause| FolderError {
            path: folder.clone(),
            cause,
        };
        if depth > MAX_DEPTH {
            return Err(refuse(format!("folders nest more than {MAX_DEPTH} deep")));
        }
        for path in sorted_children(&folder).map_err(|error| refuse(error.to_string()))? {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if is_clutter(&name) {
                continue;
            }
            if path.is_dir() {
                pending.push((path, depth + 1));
            } else if path.is_file()
                && wanted(&name)
                && let Some((_, first)) = found.insert(name.to_lowercase(), (name, path.clone()))
            {
                let cause = format!(
                    "has the same name as {}; file names must be unique",
                    first.display()
                );
                return Err(FolderError { path, cause });
            }
        }
    }
    Ok(found.into_values().collect())
}

/// Whether `name` is a hidden file, an editor's backup, or something that a file manager left behind.
pub fn is_clutter(name: &str) -> bool {
    const LEFT_BY_FILE_MANAGERS: [&str; 6] = [
        "Thumbs.db",
        "ehthumbs.db",
        "ehthumbs_vista.db",
        "desktop.ini",
        "__MACOSX",
        "Icon\r",
    ];
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || LEFT_BY_FILE_MANAGERS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}

fn sorted_children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
