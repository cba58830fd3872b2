//! Folders of files that are only ever added to, each named `STEM-NUMBER-RANDOM`.
//!
//! The number orders a shelf. It comes from the shelf's `.count` file, so that adding needs no listing. Two games
//! may take the same number; the random part keeps their files apart.

use std::cmp::Reverse;

use flaneur_people::catalog::ContentError;

use super::folder::Saves;
use crate::platform::storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shelf {
    /// People who were saved.
    Gallery,
    /// People who were replaced, in the gallery or in the creator.
    Earlier,
    /// People who were deleted from the gallery.
    Deleted,
    /// Paintings in progress.
    Drafts,
    /// Paintings that were saved over, or left for another.
    EarlierPaintings,
}

/// One file on a shelf.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub shelf: Shelf,
    pub name: String,
}

impl Shelf {
    pub(super) const ALL: [Self; 5] = [
        Self::Gallery,
        Self::Earlier,
        Self::Deleted,
        Self::Drafts,
        Self::EarlierPaintings,
    ];

    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Gallery => "people",
            Self::Earlier => "earlier",
            Self::Deleted => "deleted",
            Self::Drafts => "drafts",
            Self::EarlierPaintings => "earlier-paintings",
        }
    }

    fn counter(self) -> String {
        format!("{}/.count", self.folder())
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Gallery | Self::Earlier | Self::Deleted => "ron",
            Self::Drafts | Self::EarlierPaintings => "vpp_pc",
        }
    }
}

impl Entry {
    /// What its name starts with.
    pub fn stem(&self) -> &str {
        self.name.split('-').next().unwrap_or_default()
    }

    /// Its place in the order of arrival; 0 for a file that was named by hand.
    pub fn number(&self) -> u32 {
        self.name
            .split(['-', '.'])
            .nth(1)
            .and_then(|digits| digits.parse().ok())
            .unwrap_or(0)
    }

    pub(super) fn path(&self) -> String {
        format!("{}/{}", self.shelf.folder(), self.name)
    }
}

impl Saves {
    /// Everything on a shelf, newest first. No file is opened.
    pub(crate) fn entries(&self, shelf: Shelf) -> Result<Vec<Entry>, ContentError> {
        let names = self.list(shelf.folder(), shelf.ending())?;
        let mut entries: Vec<_> = names
            .into_iter()
            .map(|name| Entry { shelf, name })
            .collect();
        entries.sort_by_cached_key(|entry| Reverse((entry.number(), entry.name.clone())));
        Ok(entries)
    }

    /// The number of the shelf's newest file.
    fn count(&self, shelf: Shelf) -> Result<u32, ContentError> {
        let counted = self
            .read(&shelf.counter())?
            .and_then(|digits| String::from_utf8(digits).ok()?.parse().ok());
        match counted {
            Some(count) => Ok(count),
            None => Ok(self.entries(shelf)?.first().map_or(0, Entry::number)),
        }
    }

    /// Makes the shelf's next file newer than one that came from elsewhere.
    pub(super) fn count_at_least(&self, entry: &Entry) -> Result<(), ContentError> {
        let count = self.count(entry.shelf)?.max(entry.number());
        self.write(&entry.shelf.counter(), count.to_string().as_bytes())
    }

    /// A name that no file on the shelf has had. `stem` must have no `-` in it.
    pub(super) fn new_entry(&self, shelf: Shelf, stem: &str) -> Result<Entry, ContentError> {
        let number = self.count(shelf)?.saturating_add(1);
        self.write(&shelf.counter(), number.to_string().as_bytes())?;
        let name = |attempt: u32| {
            format!(
                "{stem}-{number}-{:08x}.{}",
                self.random_id((shelf, number, attempt)),
                shelf.ending()
            )
        };
        let mut entries = (0..).map(|attempt| Entry {
            shelf,
            name: name(attempt),
        });
        Ok(entries
            .find(|entry| !storage::exists(&self.path(&entry.path())))
            .expect("no shelf holds that many files"))
    }
}
