//! The built-in content, with mods laid over it.
//!
//! Files go by their name alone, in any letter case, whatever folder they came from. A later mod's file
//! replaces an earlier one's, except that every version of a table is kept, to be merged row by row.
//! Everything is read up front, so a `Files` never changes or touches the disk again.

#[cfg(feature = "files")]
mod from_disk;
mod mods;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

use flaneur_format::{names, packfile, text};
use serde::de::DeserializeOwned;

use super::ContentError;
use super::budget::ModBytes;
use super::paintings::Paintings;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Plain, Same, Shared};
pub use mods::has_content_ending;

/// Every content file, by name. Cloning shares the bytes.
#[derive(Clone, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Files {
    #[cfg_attr(feature = "transfer", serde(with = "As::<BTreeMap<Same, Shared>>"))]
    newest: BTreeMap<String, Arc<File>>,
    /// Every version of every `.xtbl`, lowest mod first.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Vec<Shared>>"))]
    tables: Vec<Arc<File>>,
    /// The files of each mod, lowest first.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Vec<Vec<Shared>>>"))]
    mods: Vec<Vec<Arc<File>>>,
    mod_by_origin: BTreeMap<String, usize>,
    /// What the mods have taken of the budget.
    spent: ModBytes,
    pub(crate) paintings: Paintings,
    /// Tables that name a painting which no mod has brought yet.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Vec<Shared>>"))]
    awaiting_paintings: Vec<Arc<File>>,
}

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct File {
    pub name: String,
    /// Where to tell the user it is.
    pub origin: String,
    #[cfg_attr(feature = "transfer", serde(with = "As::<Plain>"))]
    pub bytes: Vec<u8>,
    /// Whether it came out of a mod's packfile.
    pub is_packed: bool,
    #[cfg_attr(feature = "transfer", serde(skip))]
    text: OnceLock<String>,
}

impl File {
    fn new(name: &str, origin: String, bytes: Vec<u8>) -> Self {
        Self {
            name: names::key(name),
            origin,
            bytes,
            is_packed: false,
            text: OnceLock::new(),
        }
    }
}

impl Files {
    /// `data/`, as `build.rs` packed it.
    const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/content.vpp_pc"));

    /// The content that this crate embeds.
    pub fn built_in() -> Result<Self, ContentError> {
        Self::default().with_built_in(Self::PACKED)
    }

    /// Adds the files of a packfile that a program embeds. They count as built in, so they must come before any mod.
    pub fn with_built_in(mut self, packfile: &[u8]) -> Result<Self, ContentError> {
        let entries = packfile::read(packfile)
            .map_err(|error| ContentError::new("built-in content", "", error))?;
        for entry in entries {
            self.add(&entry.name, entry.name.clone(), entry.bytes);
        }
        Ok(self)
    }

    /// The contents of the file called `name`.
    pub fn bytes(&self, name: &str) -> Result<&[u8], ContentError> {
        Ok(&self.file(name)?.bytes)
    }

    /// A copy of the file that a glTF names by `path`, of which only the last part counts.
    pub(super) fn beside(&self, path: &str) -> Result<Vec<u8>, String> {
        let bytes = self
            .bytes(&Self::name_in(path))
            .map_err(|_| format!("{path:?} is not beside the file"))?;
        Ok(bytes.to_vec())
    }

    /// The name that a file goes by, whatever folder it is given in.
    pub(crate) fn name_in(path: &str) -> String {
        names::key(path.rsplit(['/', '\\']).next().unwrap_or_default())
    }

    /// The file called `name` as text, whatever its encoding, with `\n` for line endings.
    pub fn text(&self, name: &str) -> Result<&str, ContentError> {
        let file = self.file(name)?;
        Ok(file.text.get_or_init(|| text::decode(&file.bytes)))
    }

    /// The RON file called `name`. `Some(..)` may be left out. An error gives the line and column.
    pub fn ron<T: DeserializeOwned>(&self, name: &str) -> Result<T, ContentError> {
        text::ron(self.text(name)?).map_err(|(place, cause)| self.error(name, place, cause))
    }

    /// Whether there is a file of exactly this name, which is in lower case.
    pub fn has(&self, name: &str) -> bool {
        self.newest.contains_key(name)
    }

    /// Where to tell the user that the file called `name` is.
    pub fn origin<'a>(&'a self, name: &'a str) -> &'a str {
        self.newest
            .get(&names::key(name))
            .map_or(name, |file| &file.origin)
    }

    /// Whether the file at `origin` is built in, and there are mods.
    pub(super) fn is_beneath_mods(&self, origin: &str) -> bool {
        !self.mod_by_origin.is_empty() && self.mod_of(origin).is_none()
    }

    /// Which mod the file at `origin` came from, counting from the lowest. `None` if it is built in.
    pub(crate) fn mod_of(&self, origin: &str) -> Option<usize> {
        self.mod_by_origin.get(origin).copied()
    }

    /// The names that end in `suffix`, in lower case and in alphabetical order.
    pub fn names_ending<'a>(&'a self, suffix: &'a str) -> impl Iterator<Item = &'a str> {
        self.newest
            .keys()
            .map(String::as_str)
            .filter(move |name| name.ends_with(suffix))
    }

    /// An error at `place` (a line, a part's name, or `""`) in the file called `name`, which it gives by
    /// its path on disk.
    pub fn error(&self, name: &str, place: impl Display, cause: impl Display) -> ContentError {
        ContentError::new(self.origin(name), place, cause)
    }

    /// These files under a mod that the program itself made, which is taken as it is: outside the budget, and with no
    /// painting renamed.
    pub(crate) fn with_files(&self, added: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut files = self.clone();
        files.mods.push(Vec::new());
        added
            .into_iter()
            .for_each(|(name, bytes)| files.add(&name, name.clone(), bytes));
        files
    }

    /// The names and contents of the files of each mod, lowest first.
    pub fn mods(&self) -> impl Iterator<Item = impl Iterator<Item = (&str, &[u8])>> {
        self.mods.iter().map(|files| {
            files
                .iter()
                .map(|file| (file.name.as_str(), file.bytes.as_slice()))
        })
    }

    /// Adds a file over any of the same name, outside the budget.
    pub(crate) fn add(&mut self, name: &str, origin: String, bytes: Vec<u8>) {
        self.insert(File::new(name, origin, bytes));
    }

    fn insert(&mut self, file: File) {
        let file = Arc::new(file);
        if let Some(files) = self.mods.last_mut() {
            files.push(Arc::clone(&file));
            self.mod_by_origin
                .insert(file.origin.clone(), self.mods.len() - 1);
        }
        if file.name.ends_with(".xtbl") {
            self.tables.push(Arc::clone(&file));
        }
        self.newest.insert(file.name.clone(), file);
    }

    /// Every version of every table, lowest mod first.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &File> {
        self.tables.iter().map(Arc::as_ref)
    }

    fn file(&self, name: &str) -> Result<&File, ContentError> {
        let missing = || {
            ContentError::new(
                name,
                "",
                names::unknown("file", name, self.names_ending("")),
            )
        };
        self.newest
            .get(&names::key(name))
            .map(Arc::as_ref)
            .ok_or_else(missing)
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_list()
            .entries(self.newest.values().map(|file| &file.origin))
            .finish()
    }
}
