//! The built-in content, with mods laid over it.
//!
//! Files go by their name alone, in any letter case, whatever folder they came from. A later layer's file
//! replaces an earlier one's, except that every version of a table is kept, to be merged row by row.
//! Everything is read up front, so a `Files` never changes or touches the disk again.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use flaneur_format::{disk, folder, names, packfile, text};
use serde::de::DeserializeOwned;

use super::paintings::{self, Paintings};
use super::{ContentError, budget};

/// What a mod folder can add. Its other files are read only where they replace one of the same name.
const CONTENT_ENDINGS: [&str; 6] = [".xtbl", ".ron", ".png", ".glsl", ".vert", ".frag"];
const MAX_LOOSE_BYTES: usize = 64 << 20;

/// Every content file, by name. Cloning shares the bytes.
#[derive(Clone, Default)]
pub struct Files {
    newest: BTreeMap<String, Arc<File>>,
    /// Every version of every `.xtbl`, lowest layer first.
    tables: Vec<Arc<File>>,
    /// The files of each mod, lowest first.
    mods: Vec<Vec<Arc<File>>>,
    mod_by_origin: BTreeMap<String, usize>,
    /// What the mods have taken of the budget.
    spent: Spent,
    pub(crate) paintings: Paintings,
    /// Tables that name a painting which no layer has brought yet.
    awaiting_paintings: Vec<Arc<File>>,
}

pub(crate) struct File {
    pub name: String,
    /// Where to tell the user it is.
    pub origin: String,
    pub bytes: Vec<u8>,
    /// Whether it came out of a mod's packfile.
    pub is_packed: bool,
    text: OnceLock<String>,
}

/// Bytes of mods' files.
#[derive(Clone, Copy, Default)]
struct Spent {
    all: usize,
    ron: usize,
}

impl Spent {
    /// Adds a file of this name and size, unless that would go over the budget.
    fn add(&mut self, name: &str, size: usize) -> Result<(), String> {
        let all = self.all.saturating_add(size);
        let ron = self
            .ron
            .saturating_add(if names::key(name).ends_with(".ron") {
                size
            } else {
                0
            });
        budget::FILE_BYTES
            .check(all)
            .and(budget::RON_BYTES.check(ron))?;
        *self = Self { all, ron };
        Ok(())
    }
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

    /// The built-in content under `layers`, each a folder, a packfile or a single file. The last wins.
    pub fn with_layers(layers: &[PathBuf]) -> Result<Self, ContentError> {
        let mut files = Self::built_in()?;
        for layer in layers {
            files.add_layer(layer)?;
        }
        Ok(files)
    }

    /// The contents of the file called `name`.
    pub fn bytes(&self, name: &str) -> Result<&[u8], ContentError> {
        Ok(&self.file(name)?.bytes)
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

    /// Lays a folder, packfile or single file on top, and returns how many files it held.
    pub fn add_layer(&mut self, path: &Path) -> Result<usize, ContentError> {
        let layer = if path.is_dir() {
            self.read_folder(path)
        } else {
            self.read_file(path)
        }?;
        let count = layer.len();
        self.add_mod(layer).map(|()| count)
    }

    fn add_mod(&mut self, mut layer: Vec<File>) -> Result<(), ContentError> {
        let contents: Vec<_> = layer
            .iter()
            .map(|file| (file.name.as_str(), file.bytes.as_slice()))
            .collect();
        let marks = self.paintings.register(&contents).map_err(|error| {
            let origin = layer
                .iter()
                .find(|file| file.name == error.file)
                .map(|file| file.origin.clone());
            ContentError {
                file: origin.unwrap_or(error.file),
                ..error
            }
        })?;
        layer.extend(
            marks
                .into_iter()
                .map(|(name, bytes)| File::new(&name, name.clone(), bytes)),
        );
        self.qualify_lower_tables();
        self.mods.push(Vec::new());
        for file in layer {
            let (name, bytes) = self.paintings.qualify(&file.name, file.bytes);
            let awaits =
                name.ends_with(".xtbl") && paintings::has_short_name(&text::decode(&bytes));
            self.insert(File {
                name,
                bytes,
                ..file
            });
            self.awaiting_paintings
                .extend(self.tables.last().filter(|_| awaits).cloned());
        }
        Ok(())
    }

    /// A table may name a painting that is loaded after it.
    fn qualify_lower_tables(&mut self) {
        for awaiting in &mut self.awaiting_paintings {
            let (_, bytes) = self
                .paintings
                .qualify(&awaiting.name, awaiting.bytes.clone());
            if let Some(table) = self
                .tables
                .iter_mut()
                .find(|table| Arc::ptr_eq(table, awaiting))
            {
                let file = File::new(&table.name, table.origin.clone(), bytes);
                *table = Arc::new(File {
                    is_packed: table.is_packed,
                    ..file
                });
                *awaiting = Arc::clone(table);
            }
        }
    }

    /// These files under a mod that is not on disk: each a name and its contents.
    pub fn with_files(&self, added: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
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

    /// Adds a file over any of the same name.
    pub fn add(&mut self, name: &str, origin: String, bytes: Vec<u8>) {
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

    /// Every version of every table, lowest layer first.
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

    fn is_content(&self, name: &str) -> bool {
        let name = names::key(name);
        self.newest.contains_key(&name) || has_content_ending(&name)
    }

    fn read_folder(&mut self, path: &Path) -> Result<Vec<File>, ContentError> {
        let found = folder::flatten(&[path], |name| self.is_content(name))
            .map_err(|error| ContentError::new(error.path.display(), "", error.cause))?;
        found
            .iter()
            .map(|(name, path)| self.read_loose(name, path))
            .collect()
    }

    fn read_loose(&mut self, name: &str, path: &Path) -> Result<File, ContentError> {
        let bytes = read(path, MAX_LOOSE_BYTES)?;
        self.spent
            .add(name, bytes.len())
            .map_err(|cause| ContentError::new(path.display(), "", cause))?;
        Ok(File::new(name, path.display().to_string(), bytes))
    }

    fn read_file(&mut self, path: &Path) -> Result<Vec<File>, ContentError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if self.is_content(&name) {
            return Ok(vec![self.read_loose(&name, path)?]);
        }
        let refuse = |cause: &dyn Display| ContentError::new(path.display(), "", cause);
        let packed = read(path, budget::FILE_BYTES.most)?;
        for (name, size) in packfile::sizes(&packed).map_err(|error| refuse(&error))? {
            self.spent
                .add(&name, size)
                .map_err(|cause| refuse(&cause))?;
        }
        let entries = packfile::read(&packed).map_err(|error| refuse(&error))?;
        let unpacked = |entry: packfile::Entry| {
            let origin = format!("{}({})", path.display(), entry.name);
            File {
                is_packed: true,
                ..File::new(&entry.name, origin, entry.bytes)
            }
        };
        Ok(entries.into_iter().map(unpacked).collect())
    }
}

/// Whether a file of this name in a mod folder is one that the game could read.
pub fn has_content_ending(name: &str) -> bool {
    let name = names::key(name);
    CONTENT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, ContentError> {
    disk::read(path, limit).map_err(|error| ContentError::new(path.display(), "", error))
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_list()
            .entries(self.newest.values().map(|file| &file.origin))
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use flaneur_format::packfile::{Entry, Layout};

    #[test]
    fn the_last_layer_wins_whatever_its_kind_or_letter_case() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("mod");
        let packed = root.path().join("mod.vpp_pc");
        disk::write_atomically(&folder.join("deep/Number.RON"), b"\xEF\xBB\xBF1").unwrap();
        let entries = [Entry {
            name: "number.ron".into(),
            bytes: b"2".into(),
        }];
        fs::write(
            &packed,
            packfile::write(&entries, Layout::Compressed).unwrap(),
        )
        .unwrap();
        let number =
            |layers: &[PathBuf]| Files::with_layers(layers).unwrap().ron::<u8>("NUMBER.ron");
        assert_eq!(number(&[folder.clone(), packed.clone()]), Ok(2));
        assert_eq!(number(&[packed, folder]), Ok(1));
    }

    #[test]
    fn all_mods_share_one_budget_which_a_packfile_meets_before_it_is_unpacked() {
        let root = tempfile::tempdir().unwrap();
        let [loose, packed] = ["a.ron", "b.vpp_pc"].map(|name| root.path().join(name));
        let entries = [Entry {
            name: "b.ron".into(),
            bytes: vec![b' '; 5 << 20],
        }];
        fs::write(&loose, &entries[0].bytes).unwrap();
        // The directory and the names, without the data.
        fs::write(
            &packed,
            &packfile::write(&entries, Layout::Raw).unwrap()[..3 * 2048],
        )
        .unwrap();
        let error = Files::with_layers(&[loose, packed]).unwrap_err();
        let cause =
            "the mods' RON files come to 10,485,760 bytes, which is over the budget of 8,388,608";
        assert!(
            error.file.ends_with("b.vpp_pc") && error.cause == cause,
            "{error}"
        );
    }

    #[test]
    fn errors_give_the_path_line_and_column_or_the_near_name() {
        let mut files = Files::default();
        files.add("list.ron", "mod/list.ron".into(), b"[1,\n x]".into());
        assert!(
            files
                .ron::<Vec<u8>>("list.ron")
                .unwrap_err()
                .to_string()
                .starts_with("mod/list.ron:2:")
        );
        assert!(
            files
                .text("lsit.ron")
                .unwrap_err()
                .cause
                .ends_with(r#"did you mean "list.ron"?"#)
        );
    }

    #[test]
    fn two_files_of_one_name_in_a_layer_are_refused() {
        let root = tempfile::tempdir().unwrap();
        for name in ["a/same.ron", "b/SAME.ron"] {
            disk::write_atomically(&root.path().join(name), b"1").unwrap();
        }
        assert!(
            Files::with_layers(&[root.path().into()])
                .unwrap_err()
                .cause
                .contains("same name")
        );
    }
}
