//! The workshop's share of the saves folder: `mods/`, `reports/`, and the gallery as a recording holds it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{MOST_BYTES, PEOPLE, Saves, failed, unused};
use crate::character::CharacterError;
use crate::format::{disk, folder, text};

const MODS: &str = "mods";

/// All in a saves folder that play can depend on, besides the settings and the mods.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    automatic: bool,
    /// The gallery: each file's name and text.
    people: Vec<(String, String)>,
}

impl Saves {
    /// Each folder and packfile in `mods/`, in order of name.
    pub fn mods(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join(MODS)).into_iter().flatten().flatten();
        let wanted = entries.filter(|entry| !folder::is_clutter(&entry.file_name().to_string_lossy()));
        let is_mod = |path: &PathBuf| {
            path.is_dir() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("vpp_pc"))
        };
        let mut mods: Vec<_> = wanted.map(|entry| entry.path()).filter(is_mod).collect();
        mods.sort();
        mods
    }

    /// Writes a mod's files in their order, each whole or not at all, and gives its folder.
    pub(in crate::screens) fn keep_mod(
        &self,
        name: &str,
        files: &[(String, Vec<u8>)],
    ) -> Result<PathBuf, CharacterError> {
        let folder = self.folder.join(MODS).join(name);
        for (path, bytes) in files.iter().map(|(name, bytes)| (folder.join(name), bytes)) {
            disk::write_atomically(&path, bytes)
                .map_err(|error| failed(&path, "cannot be written", &error))?;
        }
        Ok(folder)
    }

    pub(in crate::screens) fn report_folder(&self) -> PathBuf {
        unused(&self.folder.join("reports"), "report", "").with_extension("")
    }

    /// The gallery as it is now. A file that cannot be read is taken as empty, and so stays unreadable.
    pub fn snapshot(&self) -> Snapshot {
        let entries = fs::read_dir(self.folder.join(PEOPLE)).into_iter().flatten().flatten();
        let read = |entry: fs::DirEntry| {
            let bytes = disk::read(&entry.path(), MOST_BYTES).unwrap_or_default();
            (entry.file_name().to_string_lossy().into_owned(), text::decode(&bytes))
        };
        let is_person = |entry: &fs::DirEntry| {
            entry.path().is_file()
                && entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
        };
        let mut people: Vec<_> = entries.filter(is_person).map(read).collect();
        people.sort();
        Snapshot { automatic: self.automatic, people }
    }
}

impl Snapshot {
    /// Saves in `folder`, which should be new, that hold this gallery.
    pub fn restore(&self, folder: &Path) -> Result<Saves, String> {
        for (name, text) in &self.people {
            if Path::new(name).file_name() != Some(name.as_ref()) {
                return Err(format!("the gallery's file {name:?} is a path, and not a name"));
            }
            let path = folder.join(PEOPLE).join(name);
            disk::write_atomically(&path, text.as_bytes())
                .map_err(|error| format!("{}: {error}", path.display()))?;
        }
        Ok(Saves { automatic: self.automatic, ..Saves::at(folder.into()) })
    }

    /// The same, in a new `sitting-N` within `folder`.
    pub fn restore_within(&self, folder: &Path) -> Result<Saves, String> {
        self.restore(&unused(folder, "sitting", "").with_extension(""))
    }
}
