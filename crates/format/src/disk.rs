//! Reads files with a limit on their size, and writes them whole or not at all.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The file's bytes, or an error if there are more than `limit`.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit as u64 {
        return Err(too_large(limit));
    }
    // Pipes and devices report no length.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        Err(too_large(limit))
    } else {
        Ok(bytes)
    }
}

/// The error for a file of more than `limit` bytes.
pub fn too_large(limit: usize) -> io::Error {
    io::Error::other(format!(
        "the file is larger than the limit of {} MiB",
        limit >> 20
    ))
}

/// Replaces the file at `path` in one step, making its folder if need be. A crash or a full disk leaves
/// the old file as it was.
///
/// It follows a symbolic link, keeps the old file's permissions, and refuses a file whose permissions are
/// read-only, even where the system would let this user write it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if existing(path)?.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    replace(path, bytes).map(drop)
}

/// Writes a file whole, but fails with `AlreadyExists` rather than replace one, even one made a moment ago.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_temporary(path, bytes, None)?
        .persist_noclobber(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// As [`write_atomically`], read-only or not. The new file is returned open at its end.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let old = existing(path)?;
    // A pipe or a device is written to, since a rename would put a plain file in its place.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let mut stream = File::options().write(true).open(path)?;
        return stream.write_all(bytes).map(|()| stream);
    }
    let target = link_target(path)?;
    let permissions = old.map(|old| old.permissions());
    write_temporary(&target, bytes, permissions)?
        .persist(&target)
        .map_err(|failure| failure.error)
}

/// What is at `path`, through any symbolic links.
pub fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Where a chain of symbolic links at `path` ends, whether or not a file is there yet.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    /// Linux's own limit.
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !target.is_symlink() {
            return Ok(target);
        }
        target = folder_of(&target).join(fs::read_link(&target)?);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// A hidden file beside `path` that holds `bytes`, and is removed if it is dropped.
fn write_temporary(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder_of(path))?;
    // tempfile's own files are private to the user; this one gets the usual permissions.
    let mut temporary =
        tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    let file = temporary.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(temporary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_over_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/five");
        write_atomically(&path, b"12345").unwrap();
        assert_eq!(read(&path, 5).unwrap(), b"12345");
        assert!(
            read(&path, 4)
                .unwrap_err()
                .to_string()
                .contains("larger than the limit")
        );
    }

    #[test]
    fn a_failed_write_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("taken")).unwrap();
        assert!(write_atomically(&folder.path().join("taken"), b"x").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_goes_through_links_keeps_permissions_and_spares_a_read_only_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, middle, file] =
            ["link", "middle", "deep/file"].map(|name| folder.path().join(name));
        symlink("middle", &link).unwrap();
        symlink("deep/file", &middle).unwrap();
        write_atomically(&link, b"1").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        write_atomically(&link, b"2").unwrap();
        assert!(link.is_symlink() && middle.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
        assert_eq!(
            write_atomically(&link, b"3").unwrap_err().kind(),
            io::ErrorKind::PermissionDenied
        );
        assert_eq!(fs::read(&file).unwrap(), b"2");
    }
}
