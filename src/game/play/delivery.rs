//! Gives the player what they have made: a file in the saves folder, or in a browser a download.

use std::error::Error;
use std::path::Path;

use super::warn;
use crate::platform::storage;
use crate::saves;
use crate::screens::Session;

/// Writes a new file at `file`, or at the next free number, and tells the player after `verb` where it is.
pub(super) fn deliver(
    session: &mut Session,
    verb: &str,
    file: &Path,
    bytes: Result<Vec<u8>, Box<dyn Error>>,
) {
    let create = |bytes: Vec<u8>| {
        Ok(saves::create_numbered(file, |file| {
            storage::create_atomically(file, &bytes)
        })?)
    };
    match bytes.and_then(create) {
        Ok(file) => announce(session, verb, &file),
        Err(error) => warn(
            session,
            format!("{}: cannot be written: {error}", file.display()),
        ),
    }
}

/// Tells the player of a file or a folder that has been written.
#[cfg(not(web))]
pub(super) fn announce(session: &mut Session, verb: &str, path: &Path) {
    session.notices().tell(format!("{verb} {}", path.display()));
}

/// Downloads a file or a folder that has been written, which then takes no room in the browser's store.
#[cfg(web)]
pub(super) fn announce(session: &mut Session, _: &str, path: &Path) {
    session
        .notices()
        .tell(format!("Downloading {}", storage::download(path)));
    storage::remove(path).ok();
}
