//! The folder in which the player's characters are kept.
//!
//! `last.ron` is whoever was played last. Each press of Save also writes a numbered file, which is never
//! overwritten. A `last.ron` that cannot be read stays as it is until there is someone new to keep, and
//! then moves aside.

use std::path::PathBuf;

use crate::catalog::{Catalog, ContentError};
use crate::character::{Character, CharacterError};

const LAST: &str = "last.ron";

/// A folder of characters. It need not exist until one is saved.
#[derive(Clone, Debug)]
pub struct Saves {
    folder: PathBuf,
    /// Whether a changed character is kept without being asked.
    pub(super) automatic: bool,
}

impl Saves {
    /// Any folder.
    pub fn at(folder: PathBuf) -> Self {
        Self { folder, automatic: true }
    }

    /// The platform's place for this user's data, if they have a home.
    pub fn of_user() -> Option<Self> {
        directories::ProjectDirs::from("", "", "flaneur").map(|places| Self::at(places.data_dir().into()))
    }

    /// The same folder, written to only when the player presses Save.
    pub fn on_request_only(self) -> Self {
        Self { automatic: false, ..self }
    }

    /// Whoever was played last; `None` if nobody was.
    pub fn last(&self, catalog: &Catalog) -> Result<Option<Character>, CharacterError> {
        let file = self.folder.join(LAST);
        file.exists().then(|| Character::load(catalog, &file)).transpose()
    }

    /// Makes this the character that the next launch starts with.
    pub(super) fn remember(&self, catalog: &Catalog, character: &Character) -> Result<(), CharacterError> {
        let file = self.folder.join(LAST);
        if self.last(catalog).is_err() {
            let stuck =
                |error| ContentError::new(file.display(), "", format!("cannot be moved aside: {error}"));
            std::fs::rename(&file, self.unused("unreadable")).map_err(stuck)?;
        }
        character.save(&file)
    }

    /// Writes the character to a file of their own too, and gives its path.
    pub(super) fn keep(&self, catalog: &Catalog, character: &Character) -> Result<PathBuf, CharacterError> {
        let file = self.unused("character");
        character.save(&file)?;
        self.remember(catalog, character)?;
        Ok(file)
    }

    fn unused(&self, stem: &str) -> PathBuf {
        let mut files = (1_u64..).map(|number| self.folder.join(format!("{stem}-{number}.ron")));
        files.find(|file| !file.exists()).expect("no folder holds that many files")
    }
}
