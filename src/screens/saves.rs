//! The folder in which the player's characters are kept.
//!
//! `last.ron` is whoever was played last, and `people/` is the gallery. A person's name is inside their file
//! and never in its name, so it can be any text. Nothing is ever erased: a deleted person moves to `deleted/`,
//! and a `last.ron` that cannot be read stays as it is until there is someone new to keep, and then moves aside.

mod workshop;

use std::path::{Path, PathBuf};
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
        Self { file, bytes: Some(character.to_ron().into()) }
    }

    pub(super) fn delete(file: PathBuf) -> Self {
        Self { file, bytes: None }
    }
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

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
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
            let aside = unused(&self.folder, "unreadable", "ron");
            fs::rename(&file, aside).map_err(|error| failed(&file, "cannot be moved aside", &error))?;
        }
        character.save(&file)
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
        let file = same.map_or_else(|| self.new_file(), |(file, _)| file.clone());
        if same.is_none() {
            let name = Some(character.name()).filter(|name| !name.is_empty());
            named.set_name(
                &name.map_or_else(|| Kept::free_name(&people, &format!("{STOPGAP} 1")), String::from),
            );
        }
        Ok((named.name().into(), FileChange::write(file, &named)))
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
        FileChange { file, bytes }: &FileChange,
    ) -> Result<FileChange, CharacterError> {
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
        Ok(FileChange { file: file.clone(), bytes: old })
    }

    /// A place in the gallery that nobody has, after all that are taken.
    pub(super) fn new_file(&self) -> PathBuf {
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
