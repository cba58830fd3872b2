//! The folder itself, and the journal of what play has read from it.
//!
//! A recording must hold every file that play depended on, and a report is sent to other people, so it should
//! hold no more. Files are therefore read in two ways: [`Saves::read`] enters the file in the journal, and
//! [`Saves::peek`] is for what is only shown.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flaneur_people::catalog::ContentError;
use serde::{Deserialize, Serialize};

use crate::platform::{self, storage};

/// Of any one file. The largest are paintings whose pictures were enlarged.
pub(super) const MOST_BYTES: usize = 256 << 20;

/// A saves folder. It need not exist until something is saved. Clones share one journal.
#[derive(Clone, Debug)]
pub struct Saves {
    root: PathBuf,
    /// Makes this run's ids unlike any other run's.
    salt: u64,
    journal: Arc<Mutex<Journal>>,
}

/// A file as play first found it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Found {
    /// Within the folder, with `/` between its parts.
    path: String,
    /// Empty if play only saw that the file was there.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    /// Files whose contents a replay will have: those that play has read or written.
    known: BTreeSet<String>,
    listed: BTreeSet<String>,
    unreported: Vec<Found>,
    /// What this run last wrote to `last.ron`.
    pub last_written: Option<Vec<u8>>,
}

impl Saves {
    /// Any folder.
    pub fn at(root: PathBuf) -> Self {
        Self {
            root,
            salt: platform::random(),
            journal: Arc::default(),
        }
    }

    /// The platform's place for this user's data, if they have a home.
    pub fn of_user() -> Option<Self> {
        storage::home().map(Self::at)
    }

    /// Fills a new folder with the files that a recorded run found. It gives the ids that that run gave.
    pub fn restore(root: &Path, salt: u64, files: &[Found]) -> Result<Self, ContentError> {
        let saves = Self {
            salt,
            ..Self::at(root.into())
        };
        for Found { path, bytes } in files {
            if !Path::new(path)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
            {
                return Err(ContentError::new(
                    path,
                    "",
                    "a recorded file must lie within the saves folder",
                ));
            }
            storage::write_copy(&saves.path(path), bytes)
                .map_err(|error| saves.failed(path, "cannot be written", &error))?;
        }
        Ok(saves)
    }

    /// The same, in a new `sitting-N` within a report's folder.
    pub fn restore_in_report(
        report: &Path,
        salt: u64,
        files: &[Found],
    ) -> Result<Self, ContentError> {
        Self::restore(&unused_path(report, "sitting", ""), salt, files)
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.root
    }

    /// What [`Self::restore`] needs, to give the same ids again.
    pub fn salt(&self) -> u64 {
        self.salt
    }

    /// What play has found in the folder since this was last called.
    pub fn take_found(&self) -> Vec<Found> {
        std::mem::take(&mut self.journal().unreported)
    }

    /// A new file for a photograph.
    pub(crate) fn photo_file(&self) -> PathBuf {
        unused_path(&self.path("photos"), "photo", "png")
    }

    /// A new file for a model, named with as much of a person's name as every file system takes.
    pub(crate) fn export_file(&self, name: &str, (suffix, extension): (&str, &str)) -> PathBuf {
        let words: Vec<_> = name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let stem = if words.is_empty() {
            "person".into()
        } else {
            words.join("-")
        };
        unused_path(&self.path("exports"), &(stem + suffix), extension)
    }

    /// Writes a cast to a new file, and gives its path.
    pub(crate) fn save_cast(&self, text: &str) -> Result<PathBuf, ContentError> {
        let _lock = self.lock();
        let file = unused_path(&self.path("casts"), "cast", "cast.ron");
        self.write(
            &format!("casts/{}", file.file_name().unwrap_or_default().display()),
            text.as_bytes(),
        )?;
        Ok(file)
    }

    /// A new folder for a report.
    pub(crate) fn report_folder(&self) -> PathBuf {
        unused_path(&self.path("reports"), "report", "")
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    /// The random part of an id. Within a run, the same `purpose` gives the same number.
    pub(super) fn random_id(&self, purpose: impl Hash) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.salt, purpose).hash(&mut hasher);
        hasher.finish() as u32
    }

    /// A file's contents, if it is there, for something that does not affect play.
    pub(super) fn peek(&self, file: &str) -> Result<Option<Vec<u8>>, ContentError> {
        match storage::read(&self.path(file), MOST_BYTES) {
            Err(error) if is_absent(&error) => Ok(None),
            bytes => bytes
                .map(Some)
                .map_err(|error| self.failed(file, "cannot be read", &error)),
        }
    }

    /// A file's contents, if it is there.
    pub(super) fn read(&self, file: &str) -> Result<Option<Vec<u8>>, ContentError> {
        let bytes = self.peek(file)?;
        bytes.iter().for_each(|bytes| self.note_read(file, bytes));
        Ok(bytes)
    }

    /// Enters a file in the journal, unless a replay would have it already.
    pub(super) fn note_read(&self, file: &str, bytes: &[u8]) {
        let mut journal = self.journal();
        if journal.known.insert(file.into()) {
            journal.unreported.push(Found {
                path: file.into(),
                bytes: bytes.into(),
            });
        }
    }

    /// Has a file that this run wrote treated as if it had been there before: a replay will not write it.
    pub(super) fn disown(&self, file: &str) {
        self.journal().known.remove(file);
    }

    /// The names of the files in a folder that have this ending, in no order.
    pub(super) fn list(&self, folder: &str, ending: &str) -> Result<Vec<String>, ContentError> {
        let entries = match storage::list(&self.path(folder)) {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            entries => entries.map_err(|error| self.failed(folder, "cannot be read", &error))?,
        };
        let is_wanted = |path: &PathBuf| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(ending))
                && storage::is_file(path)
        };
        let paths = entries.into_iter().filter(is_wanted);
        let names: Vec<String> = paths
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into()))
            .collect();
        let mut journal = self.journal();
        for path in names.iter().map(|name| format!("{folder}/{name}")) {
            if !journal.known.contains(&path) && journal.listed.insert(path.clone()) {
                journal.unreported.push(Found {
                    path,
                    bytes: Vec::new(),
                });
            }
        }
        Ok(names)
    }

    /// Writes a file whole, or leaves it as it was.
    pub(super) fn write(&self, file: &str, bytes: &[u8]) -> Result<(), ContentError> {
        storage::write_atomically(&self.path(file), bytes)
            .map_err(|error| self.failed(file, "cannot be written", &error))?;
        self.journal().known.insert(file.into());
        Ok(())
    }

    /// Moves a file to a name that is free. Gives whether the file was there.
    pub(super) fn rename(&self, from: &str, to: &str) -> Result<bool, ContentError> {
        match storage::rename(&self.path(from), &self.path(to)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(error) => Err(self.failed(from, "cannot be moved", &error)),
            Ok(()) => {
                self.journal().known.insert(to.into());
                Ok(true)
            }
        }
    }

    /// Removes a file whose contents are safe elsewhere. If that fails, the spare copy does no harm.
    pub(super) fn remove_spare(&self, file: &str) {
        storage::remove(&self.path(file)).ok();
    }

    /// Keeps other games from changing the folder until the result is dropped, where the file system has locks.
    pub(crate) fn lock(&self) -> Option<storage::File> {
        storage::lock(&self.path(".lock")).ok()
    }

    pub(super) fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn failed(&self, file: &str, what: &str, error: &io::Error) -> ContentError {
        ContentError::new(self.path(file).display(), "", format!("{what}: {error}"))
    }
}

/// `STEM-N.ENDING`, with a number after any that the folder has. The ending may be empty.
pub(crate) fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let number = |entry: PathBuf| {
        let name = entry.file_stem()?.to_str()?.to_lowercase();
        name.strip_prefix(&stem.to_lowercase())?
            .strip_prefix('-')?
            .parse::<u32>()
            .ok()
    };
    let last = storage::list(folder)
        .into_iter()
        .flatten()
        .filter_map(number)
        .max();
    let mut paths = (u64::from(last.unwrap_or(0)) + 1..).map(|number| {
        folder
            .join(format!("{stem}-{number}"))
            .with_extension(ending)
    });
    paths
        .find(|path| !storage::exists(path))
        .expect("no folder holds that many files")
}

/// Runs `create` on a path from [`unused_path`], or on a later one if that has been taken meanwhile, as by another
/// game. `create` must fail with `AlreadyExists` rather than replace anything. Gives the path that it took.
#[cfg(feature = "game")]
pub(crate) fn create_numbered(
    path: &Path,
    create: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = name.rsplit_once('-').map_or(&*name, |(stem, _)| stem);
    storage::ensure_folder(folder)?;
    let mut path = path.to_owned();
    loop {
        match create(&path) {
            Err(error)
                if error.kind() == io::ErrorKind::AlreadyExists && storage::exists(&path) =>
            {
                path = unused_path(
                    folder,
                    stem,
                    &path.extension().unwrap_or_default().to_string_lossy(),
                );
            }
            outcome => return outcome.map(|()| path),
        }
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}
