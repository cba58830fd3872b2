//! Every way in which the game reads and changes files, on the page's own.
//!
//! The page holds them all in memory, so nothing here waits or fails to write. It copies the saves to the browser's store
//! afterwards, and tells the player if that is refused. A folder is no more than the start of its files' paths.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use flaneur_format::folder::{FolderError, is_clutter};
use flaneur_format::packfile;
use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::has_content_ending;

use super::page;

/// Nothing opens one here.
pub(crate) use std::fs::File;

fn key(path: &Path) -> &str {
    path.to_str().unwrap_or_default().trim_end_matches('/')
}

/// Every file in a folder, at any depth.
fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    page::files_under(key(folder))
        .into_iter()
        .map(PathBuf::from)
}

pub(crate) fn home() -> Option<PathBuf> {
    Some("saves".into())
}

pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if page::file_size(key(path)).is_some_and(|size| size > limit) {
        return Err(flaneur_format::disk::too_large(limit));
    }
    page::read_file(key(path))
        .ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write_file(key(path), bytes);
    Ok(())
}

pub(crate) use write_atomically as write_copy;

pub(crate) fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    claim_folder(path).and_then(|()| write_atomically(path, bytes))
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    page::file_size(key(path)).is_some()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    files_under(path).next().is_some()
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entry = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
    let entries: BTreeSet<_> = files_under(folder).filter_map(entry).collect();
    Ok(entries.into_iter().collect())
}

/// The name and path of every `wanted` file under `folders`, in order of name.
pub(crate) fn flatten(
    folders: &[&Path],
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<(String, PathBuf)>, FolderError> {
    let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path));
    let files = folders
        .iter()
        .flat_map(|folder| files_under(folder))
        .filter_map(named);
    let mut found: Vec<_> = files
        .filter(|(name, _)| !is_clutter(name) && wanted(name))
        .collect();
    found.sort_by_key(|(name, _)| name.to_lowercase());
    Ok(found)
}

pub(crate) fn ensure_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Fails with `AlreadyExists` if the name is taken.
pub(crate) fn claim_folder(folder: &Path) -> io::Result<()> {
    match exists(folder) {
        true => Err(ErrorKind::AlreadyExists.into()),
        false => Ok(()),
    }
}

/// Moves a file, or all of a folder.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    if is_folder(from) {
        let moved =
            |entry: PathBuf| rename(&entry, &to.join(entry.file_name().unwrap_or_default()));
        return list(from)?.into_iter().try_for_each(moved);
    }
    write_atomically(to, &read(from, usize::MAX)?)?;
    remove(from)
}

/// Removes a file, or all of a folder.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    files_under(path).for_each(|file| page::remove_file(key(&file)));
    page::remove_file(key(path));
    Ok(())
}

/// There are no locks. Other tabs' changes come between frames, and never in the middle of a save.
pub(crate) fn lock(_: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

/// Lays a mod's folder, packfile or single file over `files`.
pub(crate) fn add_layer(files: &mut Files, path: &Path) -> Result<usize, ContentError> {
    let read = |file: &Path| {
        read(file, packfile::MAX_BYTES)
            .map_err(|error| ContentError::new(file.display(), "", error))
    };
    let (folder, paths) = match path.parent() {
        _ if is_folder(path) => (path, files_under(path).collect()),
        Some(folder) if has_content_ending(key(path)) => (folder, vec![path.to_owned()]),
        _ => return files.add_packfile(path.display(), &read(path)?),
    };
    let contents = paths
        .iter()
        .map(|file| Ok((key(file.strip_prefix(folder).unwrap_or(file)), read(file)?)));
    files.add_files(
        folder.display(),
        contents.collect::<Result<Vec<_>, ContentError>>()?,
    )
}

/// Gives the player a file, or a folder as a zip. Returns the name that it downloads as.
pub(crate) fn download(path: &Path) -> String {
    page::download(key(path))
}
