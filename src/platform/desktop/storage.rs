//! Every way in which the game reads and changes files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use flaneur_people::catalog::{ContentError, Files};

pub(crate) use flaneur_format::disk::{create_atomically, read, write_atomically};
pub(crate) use flaneur_format::folder::flatten;
/// An open file: a lock, or a recording that is written as it goes.
pub(crate) use std::fs::File;

/// Through symbolic links, as are [`is_file`] and [`is_folder`].
pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The paths of a folder's entries, in no order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.flatten();
    Ok(entries.map(|entry| entry.path()).collect())
}

/// Makes a folder and any that it lies in. It may be there already.
pub(crate) fn ensure_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Makes a folder within one that exists. It fails with `AlreadyExists` if the name is taken.
pub(crate) fn claim_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir(folder)
}

/// Writes a copy of what is safe elsewhere, making its folder if need be. It does not wait for the disk, so
/// it is much quicker than [`write_atomically`] for many files.
pub(crate) fn write_copy(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), ensure_folder)?;
    fs::write(path, bytes)
}

/// Moves a file in one step, making the new folder if need be.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), ensure_folder)?;
    fs::rename(from, to)
}

pub(crate) fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

/// Waits until no other process has locked `file`, and locks it until the result is dropped.
pub(crate) fn lock(file: &Path) -> io::Result<File> {
    file.parent().map_or(Ok(()), ensure_folder)?;
    let file = File::create(file)?;
    file.lock().map(|()| file)
}

/// The system's place for this user's saves, if they have a home.
pub(crate) fn home() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "flaneur").map(|places| places.data_dir().into())
}

/// Lays a mod's folder, packfile or single file over `files`.
pub(crate) fn add_layer(files: &mut Files, path: &Path) -> Result<usize, ContentError> {
    files.add_layer(path)
}
