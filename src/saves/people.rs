//! People in the saves folder: the gallery, `last.ron`, and those who were replaced or deleted.
//!
//! A person's id is the name of their file in the gallery. A file on another shelf has that id at the end of its
//! own name, after the first full stop, so it can be put back without having been changed.

use std::path::Path;

use flaneur_format::text;
use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::character::Character;

use super::folder::{Saves, unused_path};
use super::shelf::{Entry, Shelf};
use crate::platform::storage;

const LAST: &str = "last.ron";
/// With a number, the name of someone who is saved without one.
const PLACEHOLDER_NAME: &str = "Person";

/// What one file of the gallery is to hold. Applying it gives the change that reverses it.
#[derive(Clone, Debug)]
pub(crate) struct GalleryChange {
    entry: Entry,
    /// `None` deletes the person.
    bytes: Option<Vec<u8>>,
    /// The same bytes among the deleted, which are not needed once the person is back.
    deleted_copy: Option<Entry>,
}

impl GalleryChange {
    pub fn delete(entry: Entry) -> Self {
        Self {
            entry,
            bytes: None,
            deleted_copy: None,
        }
    }
}

impl Saves {
    /// Whoever was played last; `None` if nobody was.
    pub fn last(&self, catalog: &Catalog) -> Result<Option<Character>, ContentError> {
        self.peek(LAST)?
            .map(|bytes| self.parse(catalog, LAST, &bytes))
            .transpose()
    }

    /// The id of the person in `file`, if that is a file of this gallery.
    pub fn id_of_file(&self, file: &Path) -> Option<String> {
        let file = std::path::absolute(file).ok()?;
        let gallery = self.path(Shelf::Gallery.folder()).canonicalize().ok()?;
        let is_in_gallery = file.parent()?.canonicalize().ok()? == gallery;
        Some(file.file_name()?.to_str()?.to_owned()).filter(|_| is_in_gallery)
    }

    /// Makes this the character that the next launch starts with. Whoever another run left there is set aside.
    pub(crate) fn remember(
        &self,
        catalog: &Catalog,
        character: &Character,
    ) -> Result<(), ContentError> {
        let _lock = self.lock();
        let last_written = self.journal().last_written.clone();
        match self
            .peek(LAST)
            .and_then(|bytes| Ok((self.last(catalog)?, bytes)))
        {
            Ok((Some(person), Some(bytes)))
                if Some(&bytes) != last_written.as_ref() && !self.holds(&person) =>
            {
                let entry = self.new_version(Shelf::Earlier, gallery_entry(&person).as_ref())?;
                self.write(&entry.path(), &bytes)?;
                self.disown(&entry.path());
            }
            Ok(_) => {}
            Err(_) => storage::rename(
                &self.path(LAST),
                &unused_path(self.folder(), "unreadable", "ron"),
            )
            .map_err(|error| self.failed(LAST, "cannot be moved aside", &error))?,
        }
        let bytes = character.to_ron().into_bytes();
        self.write(LAST, &bytes)?;
        self.journal().last_written = Some(bytes);
        Ok(())
    }

    /// Whether the gallery has this person exactly as they are.
    pub(crate) fn holds(&self, character: &Character) -> bool {
        let saved = gallery_entry(character).and_then(|entry| self.peek(&entry.path()).ok()?);
        saved == Some(file_contents(character))
    }

    /// Keeps someone who is being replaced in the creator, unless the gallery has them.
    pub(crate) fn set_aside(&self, character: &Character) -> Result<(), ContentError> {
        if self.holds(character) {
            return Ok(());
        }
        let entry = self.new_version(Shelf::Earlier, gallery_entry(character).as_ref())?;
        self.write(&entry.path(), &file_contents(character))
    }

    /// Writes someone to the gallery: over their earlier self if they have an id, and otherwise as someone new,
    /// who gets an id and if need be a name. Gives the change that reverses it.
    pub(crate) fn save(&self, character: &mut Character) -> Result<GalleryChange, ContentError> {
        let entry = match gallery_entry(character) {
            Some(entry) => entry,
            None => self.new_entry(Shelf::Gallery, "person")?,
        };
        let mut saved = character.clone();
        saved.set_id(Some(entry.name.clone()));
        if saved.name().is_empty() {
            saved.set_name(&format!("{PLACEHOLDER_NAME} {}", entry.number()));
        }
        let reverse = self.apply(&GalleryChange {
            entry,
            bytes: Some(file_contents(&saved)),
            deleted_copy: None,
        })?;
        *character = saved;
        Ok(reverse)
    }

    /// Adds a copy of someone to the gallery, whether or not they are there. Gives the copy.
    pub(crate) fn save_as_new(
        &self,
        character: &Character,
    ) -> Result<(Character, GalleryChange), ContentError> {
        let mut copy = character.clone();
        copy.set_id(None);
        if !has_chosen_name(&copy) {
            copy.set_name("");
        }
        self.save(&mut copy).map(|reverse| (copy, reverse))
    }

    /// Puts a replaced or deleted person back in the gallery. Gives the change that reverses it.
    pub(crate) fn restore_person(&self, kept: &Entry) -> Result<GalleryChange, ContentError> {
        let bytes = self.read(&kept.path())?.ok_or_else(|| self.gone(kept))?;
        let entry = match id(kept) {
            Some(id) => Entry {
                shelf: Shelf::Gallery,
                name: id.into(),
            },
            None => self.new_entry(Shelf::Gallery, "person")?,
        };
        let deleted_copy = Some(kept.clone()).filter(|kept| kept.shelf == Shelf::Deleted);
        self.apply(&GalleryChange {
            entry,
            bytes: Some(bytes),
            deleted_copy,
        })
    }

    /// Makes a change, and gives the one that reverses it. On an error the gallery is as it was.
    pub(crate) fn apply(&self, change: &GalleryChange) -> Result<GalleryChange, ContentError> {
        let _lock = self.lock();
        let file = change.entry.path();
        let old = self.read(&file)?;
        let mut deleted_copy = None;
        match (&change.bytes, &old) {
            (new, old) if new == old => {}
            (Some(new), old) => {
                if let Some(old) = old {
                    self.write(
                        &self
                            .new_version(Shelf::Earlier, Some(&change.entry))?
                            .path(),
                        old,
                    )?;
                }
                self.write(&file, new)?;
            }
            (None, _) => {
                let deleted = self.new_version(Shelf::Deleted, Some(&change.entry))?;
                self.rename(&file, &deleted.path())?;
                deleted_copy = Some(deleted);
            }
        }
        change
            .deleted_copy
            .iter()
            .for_each(|copy| self.remove_spare(&copy.path()));
        Ok(GalleryChange {
            entry: change.entry.clone(),
            bytes: old,
            deleted_copy,
        })
    }

    /// Someone on a shelf, only to be pictured.
    pub(crate) fn preview(
        &self,
        catalog: &Catalog,
        entry: &Entry,
    ) -> Result<Character, ContentError> {
        let bytes = self.peek(&entry.path())?.ok_or_else(|| self.gone(entry))?;
        let mut character = self.parse(catalog, &entry.path(), &bytes)?;
        character.set_id(id(entry).map(String::from));
        Ok(character)
    }

    /// Someone on a shelf, for play to go on with.
    pub(crate) fn open(&self, catalog: &Catalog, entry: &Entry) -> Result<Character, ContentError> {
        let character = self.preview(catalog, entry)?;
        // As they were understood here, which depends on this folder's paintings.
        self.note_read(&entry.path(), &file_contents(&character));
        Ok(character)
    }

    fn parse(
        &self,
        catalog: &Catalog,
        file: &str,
        bytes: &[u8],
    ) -> Result<Character, ContentError> {
        Character::from_ron(
            catalog,
            &self.name_own_paintings(&text::decode(bytes)),
            self.path(file).display(),
        )
    }

    /// A place on `shelf` for a version of someone, who may or may not be in the gallery.
    pub(super) fn new_version(
        &self,
        shelf: Shelf,
        of: Option<&Entry>,
    ) -> Result<Entry, ContentError> {
        let mut entry = self.new_entry(shelf, "person")?;
        if let Some(original) = of {
            entry.name = format!("{}{}", entry.name.trim_end_matches("ron"), original.name);
        }
        Ok(entry)
    }

    fn gone(&self, entry: &Entry) -> ContentError {
        ContentError::new(
            self.path(&entry.path()).display(),
            "",
            "the file is no longer there",
        )
    }
}

/// Whether someone has a name besides the one that saving gives.
pub(crate) fn has_chosen_name(character: &Character) -> bool {
    let number = character
        .name()
        .strip_prefix(PLACEHOLDER_NAME)
        .map(|rest| rest.trim().parse::<u32>());
    !character.name().is_empty() && !matches!(number, Some(Ok(_)))
}

/// The id of the person in a file, if they have been in the gallery.
fn id(entry: &Entry) -> Option<&str> {
    match entry.shelf {
        Shelf::Gallery => Some(&entry.name),
        _ => entry
            .name
            .split_once('.')
            .map(|(_, id)| id)
            .filter(|id| id.contains('.')),
    }
}

/// Someone's file in the gallery. An id that was edited into a path counts as none.
fn gallery_entry(character: &Character) -> Option<Entry> {
    let is_file_name = |id: &&str| {
        let path = Path::new(id);
        path.file_name() == Some(path.as_os_str())
            && path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    };
    character.id().filter(is_file_name).map(|id| Entry {
        shelf: Shelf::Gallery,
        name: id.into(),
    })
}

/// The id is left out, so that a copy of the file is someone else.
fn file_contents(character: &Character) -> Vec<u8> {
    let mut anonymous = character.clone();
    anonymous.set_id(None);
    anonymous.to_ron().into_bytes()
}
