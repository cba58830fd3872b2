//! The files that a user names for a command to write, and what each may replace.
//!
//! Unless it is forced, an output replaces only an empty file or one of its own kind, and never a read-only
//! one. Kinds are told by content, not by name. Forced or not, it follows a symbolic link, and a character
//! that it replaces is first copied beside it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flaneur_format::{disk, packfile, text};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// How much of a file is read to tell its kind: all of any character or statistics.
const HEAD_BYTES: u64 = 1 << 20;
/// The largest file that starts like a character and can be kept.
const MOST_KEPT_BYTES: usize = 64 << 20;

/// The value of a manifest's first key, `format`.
pub(crate) const MANIFEST_FORMAT: &str = "flaneur-crowd-1";

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A picture.
    Png,
    /// A model in binary glTF.
    Glb,
    /// A saved person, of any version, even if damaged.
    Character,
    /// A recording of play.
    Replay,
    /// The JSON of `play --stats`.
    Stats,
    /// The list of who is who in an exported crowd.
    Manifest,
    /// A packfile of any version.
    Packfile,
}

/// Why an output cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: String,
}

/// A place to write. Making one checks it and changes nothing, so make it before any long work. Writing
/// checks it again.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    replaces: Replaces,
}

#[derive(Clone, Copy, Debug)]
enum Replaces {
    Nothing,
    Only(Kind),
    Anything,
}

impl Output {
    /// An output that may replace a file of its own `kind`, or any file if `is_forced`.
    pub fn new(path: &Path, kind: Kind, is_forced: bool) -> Result<Self, OutputError> {
        Self::checked(
            path,
            if is_forced {
                Replaces::Anything
            } else {
                Replaces::Only(kind)
            },
        )
    }

    /// An output that replaces nothing unless `is_forced`.
    pub fn fresh(path: &Path, is_forced: bool) -> Result<Self, OutputError> {
        Self::checked(
            path,
            if is_forced {
                Replaces::Anything
            } else {
                Replaces::Nothing
            },
        )
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file whole or not at all, making its folder if need be. If that replaces a character, it
    /// returns where the character is kept.
    pub fn write(&self, bytes: &[u8]) -> Result<Option<PathBuf>, OutputError> {
        self.start_with(bytes).map(|(_, kept)| kept)
    }

    /// The same for a file that is written bit by bit: it is left empty and open.
    #[cfg(any(feature = "game", test))]
    pub fn create(&self) -> Result<(File, Option<PathBuf>), OutputError> {
        self.start_with(&[])
    }

    fn checked(path: &Path, replaces: Replaces) -> Result<Self, OutputError> {
        let output = Self {
            path: path.into(),
            replaces,
        };
        output.check().map_err(|cause| output.error(cause))?;
        Ok(output)
    }

    fn start_with(&self, bytes: &[u8]) -> Result<(File, Option<PathBuf>), OutputError> {
        let written = self.check().and_then(|old_kind| {
            let kept = match old_kind {
                Some(Kind::Character) => keep_beside(&disk::link_target(&self.path)?, bytes)?,
                _ => None,
            };
            Ok((disk::replace(&self.path, bytes)?, kept))
        });
        written.map_err(|cause| self.error(cause))
    }

    /// The kind of the file that would be replaced, or why it may not be.
    fn check(&self) -> io::Result<Option<Kind>> {
        let refuse = |why: &str| {
            Err(io::Error::other(format!(
                "{why}; pass --force to replace it"
            )))
        };
        if matches!(self.replaces, Replaces::Nothing) && self.path.symlink_metadata().is_ok() {
            return refuse("already exists");
        }
        let Some(old) = disk::existing(&self.path)? else {
            return Ok(None);
        };
        if old.is_dir() {
            return Err(io::Error::other("is a folder; give the name of a file"));
        }
        // A pipe or a device holds nothing to lose, and reading it could block.
        if !old.is_file() {
            return Ok(None);
        }
        let mut head = Vec::new();
        File::open(&self.path)?
            .take(HEAD_BYTES)
            .read_to_end(&mut head)?;
        let found = Kind::of(&head);
        match self.replaces {
            Replaces::Only(_) if old.permissions().readonly() => refuse("is read-only"),
            Replaces::Only(own) if found != Some(own) && !head.is_empty() => match found {
                Some(other) => refuse(&format!("holds {}, not {}", other.noun(), own.noun())),
                None => refuse(&format!("already exists, and does not hold {}", own.noun())),
            },
            _ => Ok(found),
        }
    }

    fn error(&self, cause: io::Error) -> OutputError {
        OutputError {
            path: self.path.clone(),
            cause: cause.to_string(),
        }
    }
}

/// Copies `me.ron` to `me.replaced-1.ron`, or the first such name that is free or has the same contents.
/// There is no need if its `successor` is the same.
fn keep_beside(file: &Path, successor: &[u8]) -> io::Result<Option<PathBuf>> {
    let old = disk::read(file, MOST_KEPT_BYTES)?;
    if old == successor {
        return Ok(None);
    }
    let mut number = 0;
    loop {
        number += 1;
        let copy = file.with_extension(format!("replaced-{number}.ron"));
        if copy.symlink_metadata().is_ok() {
            if copy.is_file() && disk::read(&copy, old.len()).is_ok_and(|bytes| bytes == old) {
                return Ok(Some(copy));
            }
            continue;
        }
        match disk::create_atomically(&copy, &old) {
            Ok(()) => {
                return fs::set_permissions(&copy, file.metadata()?.permissions())
                    .map(|()| Some(copy));
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
}

impl Kind {
    /// The kind of the file that starts with `head`.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        if head.starts_with(b"\x89PNG\r\n\x1A\n") {
            return Some(Self::Png);
        }
        if head.starts_with(b"glTF\x02\0\0\0") {
            return Some(Self::Glb);
        }
        if packfile::is_packfile(head) {
            return Some(Self::Packfile);
        }
        let text = text::decode(head);
        if text.starts_with("flaneur replay ") {
            Some(Self::Replay)
        } else if is_manifest(&text) {
            Some(Self::Manifest)
        } else if is_character(&text) {
            Some(Self::Character)
        } else {
            is_stats(&text).then_some(Self::Stats)
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::Glb => "a glTF model",
            Self::Character => "a character",
            Self::Replay => "a replay",
            Self::Stats => "the game's statistics",
            Self::Manifest => "a crowd's manifest",
            Self::Packfile => "a packfile",
        }
    }
}

/// RON lets a file leave out the word `Character`, and then its fields tell.
fn is_character(text: &str) -> bool {
    #[derive(Deserialize)]
    #[serde(rename = "character")]
    struct Fields {
        #[serde(rename = "sliders")]
        _sliders: IgnoredAny,
        #[serde(rename = "outfit")]
        _outfit: IgnoredAny,
    }
    let lower_case = text.to_lowercase();
    let code = lower_case
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(str::chars);
    let start: String = code
        .filter(|symbol| !symbol.is_whitespace())
        .take("character(".len())
        .collect();
    start == "character(" || ron::from_str::<Fields>(&lower_case).is_ok()
}

/// It may be longer than what was read, so only its first key is looked at.
fn is_manifest(text: &str) -> bool {
    let start: String = text
        .chars()
        .filter(|symbol| !symbol.is_whitespace())
        .take(64)
        .collect();
    start.starts_with(&format!("{{\"format\":\"{MANIFEST_FORMAT}\""))
}

fn is_stats(text: &str) -> bool {
    let json = serde_json::from_str::<serde_json::Value>(text);
    json.is_ok_and(|json| {
        ["state_hash", "frame_ms"]
            .iter()
            .all(|key| json.get(key).is_some())
    })
}

#[cfg(test)]
mod tests;
