//! Tells whether a file on a disk has changed.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

/// Enough of a file's state to tell that it has changed.
#[derive(Debug, PartialEq)]
pub(crate) struct Stamp {
    path: PathBuf,
    /// Where it leads, if it is a symbolic link.
    link: Option<PathBuf>,
    size: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` if the file is not there.
    pub(crate) fn of(path: PathBuf) -> Option<Self> {
        let metadata = fs::metadata(&path).ok()?;
        Some(Self {
            link: fs::read_link(&path).ok(),
            size: metadata.len(),
            modified: metadata.modified().ok(),
            path,
        })
    }
}
