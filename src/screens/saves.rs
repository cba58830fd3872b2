//! The folder in which the player's characters are kept.
//!
//! `last.ron` is whoever was played last, and `people/` is the gallery. A person's name is inside their file
//! and never in its name, so it can be any text. Nothing is ever erased: a deleted person moves to `deleted/`,
//! and a `last.ron` that cannot be read stays as it is until there is someone new to keep, and then moves aside.
//! Two copies of the game can share the folder: neither writes over a person whom the other has just kept.

mod workshop;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs, io};

use crate::catalog::{Catalog, ContentError};
use crate::character::{Character, CharacterError};
use crate::format::disk;
pub use workshop::Snapshot;

const LAST: &str = "last.ron";
const PEOPLE: &str = "people";
/// With a number, the name of someone who is saved without one.
pub(super) const STOPGAP: &str = "Person";
const MOST_BYTES: usize = 16 << 20;

/// A folder of characters. It need not exist until one is saved.
#[derive(Clone, Debug)]
pub struct Saves {
    folder: PathBuf,
    /// Whether a changed character is kept without being asked.
    pub(super) automatic: bool,
    /// What `last.ron` held when this copy of the game began, or last wrote it.
    known_last: Arc<Mutex<Option<Vec<u8>>>>,
}

/// One file of the gallery.
#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub file: PathBuf,
    pub character: Result<Character, CharacterError>,
}

/// What one file of the gallery is to hold, if anything.
#[derive(Clone, Debug)]
pub(super) struct FileChange {
    file: PathBuf,
    bytes: Option<Vec<u8>>,
    /// Whether the file was not there. If it is by now it is someone else's, and another is used.
    is_new: bool,
}

impl Kept {
    /// Their name, or else their file's.
    pub(super) fn caption(&self) -> String {
        match &self.character {
            Ok(character) if !character.name().is_empty() => character.name().into(),
            Ok(_) => self.file.file_stem().unwrap_or_default().to_string_lossy().into(),
            Err(_) => "Unreadable".into(),
        }
    }

    /// `name`, or if that is taken, the same with the first number after it that makes it free.
    pub(super) fn free_name(people: &[Self], name: &str) -> String {
        let stem: String = name.chars().take(Character::LONGEST_NAME - 6).collect();
        let stem = stem
            .rsplit_once(' ')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(&*stem, |(start, _)| start);
        let mut names =
            [name.to_owned()].into_iter().chain((2_u64..).map(|number| format!("{stem} {number}")));
        names.find(|name| people.iter().all(|kept| kept.caption() != *name)).unwrap_or_default()
    }
}

impl FileChange {
    pub(super) fn write(file: PathBuf, character: &Character) -> Self {
        Self { is_new: false, file, bytes: Some(character.to_ron().into()) }
    }

    /// Adds someone to the gallery.
    pub(super) fn create(saves: &Saves, character: &Character) -> Self {
        Self { is_new: true, ..Self::write(saves.new_file(), character) }
    }

    pub(super) fn delete(file: PathBuf) -> Self {
        Self { file, bytes: None, is_new: false }
    }
}

impl Saves {
    /// Any folder.
    pub fn at(folder: PathBuf) -> Self {
        let known_last = Arc::new(Mutex::new(disk::read(&folder.join(LAST), MOST_BYTES).ok()));
        Self { folder, automatic: true, known_last }
    }

    /// The platform's place for this user's data, if they have a home.
    pub fn of_user() -> Option<Self> {
        directories::ProjectDirs::from("", "", "flaneur").map(|places| Self::at(places.data_dir().into()))
    }

    /// The same folder, written to only when the player presses Save.
    pub fn on_request_only(self) -> Self {
        Self { automatic: false, ..self }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whoever was played last; `None` if nobody was.
    pub fn last(&self, catalog: &Catalog) -> Result<Option<Character>, CharacterError> {
        let file = self.folder.join(LAST);
        file.exists().then(|| Character::load(catalog, &file)).transpose()
    }

    /// Makes this the character that the next launch starts with. Anyone whom another copy of the game has
    /// left there goes to the gallery.
    pub(super) fn remember(&self, catalog: &Catalog, character: &Character) -> Result<(), CharacterError> {
        let file = self.folder.join(LAST);
        // Held until the end, where the file system has locks.
        let _turn = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::File::create(self.folder.join(".lock")))
            .inspect(|lock| drop(lock.lock()));
        let mut known = self.known_last.lock().unwrap_or_else(PoisonError::into_inner);
        if self.last(catalog).is_err() {
            let aside = unused(&self.folder, "unreadable", "ron");
            fs::rename(&file, aside).map_err(|error| failed(&file, "cannot be moved aside", &error))?;
        } else if let bytes @ Some(_) = disk::read(&file, MOST_BYTES).ok()
            && bytes != *known
        {
            self.apply(&FileChange { file: self.new_file(), bytes, is_new: true })?;
        }
        character.save(&file)?;
        *known = Some(character.to_ron().into());
        Ok(())
    }

    /// Puts someone in the gallery, and gives the name that they go by there.
    pub(super) fn keep(&self, catalog: &Catalog, character: &Character) -> Result<String, CharacterError> {
        let (name, change) = self.plan_keeping(catalog, character)?;
        self.apply(&change).map(|_| name)
    }

    /// Someone with a name replaces their namesake. Someone without is given one, unless they are there already.
    pub(super) fn plan_keeping(
        &self,
        catalog: &Catalog,
        character: &Character,
    ) -> Result<(String, FileChange), CharacterError> {
        let (people, mut named) = (self.people(catalog)?, character.clone());
        let mut readable = people.iter().filter_map(|kept| Some((&kept.file, kept.character.as_ref().ok()?)));
        let same = readable.find(|(_, other)| {
            named.set_name(other.name());
            if character.name().is_empty() {
                named == **other && !other.name().is_empty()
            } else {
                character.name() == other.name()
            }
        });
        if same.is_none() {
            let name = Some(character.name()).filter(|name| !name.is_empty());
            named.set_name(
                &name.map_or_else(|| Kept::free_name(&people, &format!("{STOPGAP} 1")), String::from),
            );
        }
        let change = same.map_or_else(
            || FileChange::create(self, &named),
            |(file, _)| FileChange::write(file.clone(), &named),
        );
        Ok((named.name().into(), change))
    }

    /// The gallery, newest first. A file that cannot be read takes its place among the others.
    pub(super) fn people(&self, catalog: &Catalog) -> Result<Vec<Kept>, CharacterError> {
        let folder = self.folder.join(PEOPLE);
        let entries = match fs::read_dir(&folder) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            entries => entries.map_err(|error| failed(&folder, "cannot be read", &error))?,
        };
        let files = entries.flatten().map(|entry| entry.path());
        let is_person = |file: &PathBuf| {
            file.is_file() && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
        };
        let mut files: Vec<_> = files.filter(is_person).collect();
        // By length first, so that 10 comes after 9.
        files.sort_by_key(|file| std::cmp::Reverse((file.as_os_str().len(), file.clone())));
        Ok(files.into_iter().map(|file| Kept { character: Character::load(catalog, &file), file }).collect())
    }

    /// Makes a change, and gives the one that reverses it. On an error the file is as it was.
    pub(super) fn apply(
        &self,
        FileChange { file, bytes, is_new }: &FileChange,
    ) -> Result<FileChange, CharacterError> {
        if let (Some(bytes), true) = (bytes, is_new) {
            let mut file = file.clone();
            while let Err(error) = disk::create_atomically(&file, bytes) {
                if !file.exists() {
                    return Err(failed(&file, "cannot be written", &error));
                }
                file = self.new_file();
            }
            return Ok(FileChange::delete(file));
        }
        let old = file.exists().then(|| disk::read(file, MOST_BYTES)).transpose();
        let old = old.map_err(|error| failed(file, "cannot be read", &error))?;
        let deleted = self.folder.join("deleted");
        match bytes {
            Some(bytes) => disk::write_atomically(file, bytes)
                .map_err(|error| failed(file, "cannot be written", &error))?,
            None if old.is_none() => {}
            None => (fs::create_dir_all(&deleted)
                .and_then(|()| fs::rename(file, unused(&deleted, "person", "ron"))))
            .map_err(|error| failed(file, "cannot be deleted", &error))?,
        }
        Ok(FileChange { file: file.clone(), bytes: old, is_new: bytes.is_none() })
    }

    /// A place in the gallery that nobody has, after all that are taken.
    fn new_file(&self) -> PathBuf {
        unused(&self.folder.join(PEOPLE), "person", "ron")
    }

    /// A new file for a photograph.
    pub(super) fn photo_file(&self) -> PathBuf {
        unused(&self.folder.join("photos"), "photo", "png")
    }

    /// A new file for a model, named with as much of a person's name as every file system takes.
    pub(super) fn export_file(&self, name: &str) -> PathBuf {
        let words: Vec<_> =
            name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem = if words.is_empty() { "person".into() } else { words.join("-") };
        unused(&self.folder.join("exports"), &stem, "glb")
    }
}

/// `STEM-N.ENDING`, with a number after any that the folder has.
pub(super) fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let number = |entry: fs::DirEntry| {
        let name = entry.path().file_stem()?.to_str()?.to_lowercase();
        name.strip_prefix(&stem.to_lowercase())?.strip_prefix('-')?.parse::<u32>().ok()
    };
    let last = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(number).max();
    let mut files =
        (u64::from(last.unwrap_or(0)) + 1..).map(|number| folder.join(format!("{stem}-{number}.{ending}")));
    files.find(|file| !file.exists()).expect("no folder holds that many files")
}

fn failed(file: &Path, what: &str, error: &io::Error) -> CharacterError {
    ContentError::new(file.display(), "", format!("{what}: {error}")).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::tests::CATALOG;

    #[test]
    fn two_copies_that_save_at_the_same_moment_lose_nobody() {
        let folder = tempfile::tempdir().unwrap();
        let copies = [(); 2].map(|()| Saves::at(folder.path().into()));
        let people = [1, 2, 3, 4].map(|seed| Character::random(&CATALOG, seed));
        let plans = [0, 1].map(|copy| copies[copy].plan_keeping(&CATALOG, &people[copy]).unwrap().1);
        for (copy, saves) in copies.iter().enumerate() {
            saves.apply(&plans[copy]).unwrap();
            saves.remember(&CATALOG, &people[2 + copy]).unwrap();
        }
        let gallery =
            copies[0].people(&CATALOG).unwrap().into_iter().rev().map(|kept| kept.character.unwrap());
        let kept = gallery.chain(copies[0].last(&CATALOG).unwrap()).map(|person| person.look(&CATALOG));
        assert!(kept.eq(people.map(|person| person.look(&CATALOG))));
    }
}
