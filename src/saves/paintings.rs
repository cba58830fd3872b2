//! Paintings in the saves folder: the mods in `mods/`, drafts, and earlier versions.
//!
//! Outside this file a painting always goes by its full name. In `mods/` it goes by its short one, with its id
//! in a file beside it. A draft or an earlier version is one packfile, which is itself a mod.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use flaneur_format::{folder, packfile};
use flaneur_people::catalog::ContentError;
use flaneur_people::internal::paintings::{self, ID_SUFFIX, PaintingId};

use super::folder::Saves;
use super::shelf::{Entry, Shelf};
use crate::platform::storage;

const MODS: &str = "mods";

/// Mods load in order of name and the last wins, so this goes before the name of one that must not hide another.
pub(super) const BENEATH: &str = "0-";

/// The name and contents of each file of a mod.
type ModFiles = Vec<(String, Vec<u8>)>;

impl Saves {
    /// Each folder and packfile in `mods/`, in order of name.
    pub fn mods(&self) -> Vec<PathBuf> {
        let mut mods = storage::list(&self.path(MODS)).unwrap_or_default();
        let is_clutter = |path: &Path| {
            folder::is_clutter(&path.file_name().unwrap_or_default().to_string_lossy())
        };
        let is_mod =
            |path: &Path| storage::is_folder(path) || packfile::is_named(&path.to_string_lossy());
        mods.retain(|path| !is_clutter(path) && is_mod(path));
        mods.sort();
        mods
    }

    /// Writes down the id of each painting that release 0.1 saved here. It is the checksum of the painting's files,
    /// and so must be kept before they are edited. A folder that cannot be written cannot be edited either.
    pub fn mark_old_paintings(&self) {
        for folder in self
            .mods()
            .into_iter()
            .filter(|path| storage::is_folder(path))
        {
            let short = folder.file_name().unwrap_or_default().to_string_lossy();
            let mark_file = self.path(&mark_path(&short));
            if paintings::is_short_name(&short)
                && !storage::exists(&mark_file)
                && let Ok(files) = self.read_mod(&short)
            {
                let contents = files
                    .iter()
                    .map(|(name, (_, bytes))| (name.as_str(), bytes.as_slice()));
                storage::create_atomically(
                    &mark_file,
                    &PaintingId::from_checksum(&short, contents).to_bytes(),
                )
                .ok();
            }
        }
    }

    /// Whether the painting of this full name was made here, and so can be saved over.
    pub(crate) fn owns_painting(&self, name: &str) -> bool {
        let short = paintings::short_name(name);
        let mark = self
            .read(&mark_path(short))
            .ok()
            .flatten()
            .and_then(|bytes| PaintingId::parse(&bytes).ok());
        mark.is_some_and(|mark| mark.full_name(short) == name)
    }

    /// Makes a folder for a new painting, under the first of `short_names` that no other has. Gives the full name.
    pub(crate) fn claim_painting(
        &self,
        short_names: impl Iterator<Item = String>,
    ) -> Result<String, ContentError> {
        storage::ensure_folder(&self.path(MODS))
            .map_err(|error| self.failed(MODS, "cannot be written", &error))?;
        for short in short_names {
            let folder = format!("{MODS}/{short}");
            match storage::claim_folder(&self.path(&folder)) {
                // A replay must find the name taken too.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    drop(self.read(&mark_path(&short)))
                }
                Err(error) => return Err(self.failed(&folder, "cannot be written", &error)),
                Ok(()) => {
                    let mark = PaintingId::new(self.random_id(&short));
                    self.write(&mark_path(&short), &mark.to_bytes())?;
                    return Ok(mark.full_name(&short));
                }
            }
        }
        Err(ContentError::new(
            self.path(MODS).display(),
            "",
            "no name is left for a painting",
        ))
    }

    /// The files of a painting that this folder owns, as they are now.
    pub(crate) fn painting_files(&self, name: &str) -> Result<ModFiles, ContentError> {
        Ok(with_id(&self.read_mod(paintings::short_name(name))?, name))
    }

    /// Writes the files of a painting that this folder owns, in their order. What they replace
    /// is first kept as an earlier version. A file that would not change is not touched.
    pub(crate) fn keep_painting(
        &self,
        medium: &str,
        name: &str,
        files: ModFiles,
    ) -> Result<(), ContentError> {
        let _lock = self.lock();
        let short = paintings::short_name(name);
        let on_disk = self.read_mod(short)?;
        let old = with_id(&on_disk, name);
        let changed: ModFiles = files
            .into_iter()
            .filter(|file| !old.contains(file))
            .collect();
        if changed
            .iter()
            .any(|(file, _)| old.iter().any(|(other, _)| other == file))
        {
            self.write_stash(&self.new_entry(Shelf::EarlierPaintings, medium)?, old)?;
        }
        let folder = self.path(MODS).join(short);
        for (file, bytes) in changed {
            let (file, bytes) =
                paintings::rewrite_file(&file, bytes, |text| text.replace(name, short));
            let path = on_disk
                .get(&file)
                .map_or_else(|| folder.join(&file), |(path, _)| path.clone());
            storage::write_atomically(&path, &bytes).map_err(|error| {
                ContentError::new(path.display(), "", format!("cannot be written: {error}"))
            })?;
        }
        Ok(())
    }

    /// Keeps another saves folder's version of a painting that is here among the earlier ones. Gives `None` if the
    /// mod in its `folder` is no such painting, and otherwise whether that version was new.
    pub(super) fn take_painting_version(
        &self,
        other: &Self,
        folder: &str,
    ) -> Result<Option<bool>, ContentError> {
        let short = folder.trim_start_matches(BENEATH);
        let full_name = |saves: &Self, folder: &str| {
            let mark = format!("{MODS}/{folder}/{short}{ID_SUFFIX}");
            Some(
                PaintingId::parse(&saves.peek(&mark).ok()??)
                    .ok()?
                    .full_name(short),
            )
        };
        let is_here = |name: &String| {
            let folders = self.mods();
            let mut folders = folders.iter().filter_map(|path| path.file_name()?.to_str());
            folders.any(|folder| full_name(self, folder).as_ref() == Some(name))
        };
        let Some(name) = full_name(other, folder).filter(is_here) else {
            return Ok(None);
        };
        let theirs = with_id(&other.read_mod(folder)?, &name);
        let is_theirs = |entry: &Entry| self.open_stash(entry).is_ok_and(|files| files == theirs);
        if self.entries(Shelf::EarlierPaintings)?.iter().any(is_theirs) {
            return Ok(Some(false));
        }
        // A short name is `painted_MEDIUM_NUMBER`.
        let medium = short
            .trim_start_matches("painted_")
            .rsplit_once('_')
            .map_or(short, |(medium, _)| medium);
        self.write_stash(&self.new_entry(Shelf::EarlierPaintings, medium)?, theirs)?;
        Ok(Some(true))
    }

    /// Writes a painting in progress, over this run's `earlier` draft of it if there is one.
    pub(crate) fn keep_draft(
        &self,
        earlier: Option<&Entry>,
        medium: &str,
        files: ModFiles,
    ) -> Result<Entry, ContentError> {
        let entry = match earlier.filter(|earlier| earlier.stem() == medium) {
            Some(earlier) => earlier.clone(),
            None => self.new_entry(Shelf::Drafts, medium)?,
        };
        self.write_stash(&entry, files).map(|()| entry)
    }

    /// Moves a draft among the earlier versions, so that the painter no longer opens on it.
    pub(crate) fn retire_draft(&self, draft: &Entry) -> Result<(), ContentError> {
        let earlier = self.new_entry(Shelf::EarlierPaintings, draft.stem())?;
        self.rename(&draft.path(), &earlier.path()).map(drop)
    }

    /// Removes a draft that holds nothing that is not saved.
    pub(crate) fn discard_draft(&self, draft: &Entry) {
        self.remove_spare(&draft.path());
    }

    /// The files of a draft or an earlier version.
    pub(crate) fn open_stash(&self, entry: &Entry) -> Result<ModFiles, ContentError> {
        let bytes = self.read(&entry.path())?.unwrap_or_default();
        let entries = packfile::read(&bytes)
            .map_err(|error| ContentError::new(self.path(&entry.path()).display(), "", error))?;
        Ok(entries
            .into_iter()
            .map(|entry| (entry.name, entry.bytes))
            .collect())
    }

    /// The text of a character from this folder. Where release 0.1 named a painting without an id, it meant this
    /// folder's own, whatever other painting of that name is loaded.
    pub(super) fn name_own_paintings(&self, text: &str) -> String {
        paintings::qualify(text, |short| {
            let mark = PaintingId::parse(&self.peek(&mark_path(short)).ok()??).ok()?;
            mark.predates_ids.then(|| mark.full_name(short))
        })
    }

    fn write_stash(&self, entry: &Entry, files: ModFiles) -> Result<(), ContentError> {
        let entries: Vec<_> = files
            .into_iter()
            .map(|(name, bytes)| packfile::Entry { name, bytes })
            .collect();
        let packed = packfile::write(&entries, packfile::Layout::Raw)
            .map_err(|error| ContentError::new(self.path(&entry.path()).display(), "", error))?;
        self.write(&entry.path(), &packed)
    }

    /// The path and contents of each file of a painting in `mods/`, by its name in lower case.
    fn read_mod(&self, short: &str) -> Result<BTreeMap<String, (PathBuf, Vec<u8>)>, ContentError> {
        let is_content = |name: &str| {
            let name = name.to_lowercase();
            paintings::is_file_of(short, &name)
                && [".png", ".ron", ".xtbl"]
                    .iter()
                    .any(|it| name.ends_with(it))
        };
        let found = storage::flatten(&[&self.path(MODS).join(short)], is_content)
            .map_err(|error| ContentError::new(error.path.display(), "", error.cause))?;
        let read = |path: &Path| {
            storage::read(path, packfile::MAX_BYTES)
                .map_err(|error| ContentError::new(path.display(), "", error))
        };
        found
            .into_iter()
            .map(|(name, path)| Ok((name.to_lowercase(), (path.clone(), read(&path)?))))
            .collect()
    }
}

/// A painting's files as they are loaded, where its full `name` stands for the short one.
fn with_id(on_disk: &BTreeMap<String, (PathBuf, Vec<u8>)>, name: &str) -> ModFiles {
    let add_id = |text: &str| {
        paintings::qualify(text, |found| {
            (found == paintings::short_name(name)).then(|| name.to_owned())
        })
    };
    on_disk
        .iter()
        .map(|(file, (_, bytes))| paintings::rewrite_file(file, bytes.clone(), add_id))
        .collect()
}

fn mark_path(short_name: &str) -> String {
    format!("{MODS}/{short_name}/{short_name}{ID_SUFFIX}")
}
