//! Lays a mod over the content. Wherever its bytes came from, it counts against the budget and its paintings get
//! their ids.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use flaneur_format::{folder, names, packfile, text};

use super::{File, Files};
use crate::catalog::budget::ModBytes;
use crate::catalog::{ContentError, motion_files, paintings};

/// What a mod folder can add. Its other files are read only where they replace one of the same name.
const CONTENT_ENDINGS: [&str; 8] = [
    ".xtbl", ".ron", ".formula", ".png", ".glsl", ".vert", ".frag", ".bin",
];
/// For each file that is not in a packfile.
pub(super) const MAX_LOOSE_BYTES: usize = 64 << 20;

impl Files {
    /// Lays the mod in a packfile's `bytes` on top, and returns how many files it held. `origin` names it in
    /// messages. After an error nothing has changed.
    pub fn add_packfile(
        &mut self,
        origin: impl Display,
        bytes: &[u8],
    ) -> Result<usize, ContentError> {
        let refuse = |cause: &dyn Display| ContentError::new(&origin, "", cause);
        let mut spent = self.spent;
        for (name, size) in packfile::sizes(bytes).map_err(|error| refuse(&error))? {
            spent.add(&name, size).map_err(|cause| refuse(&cause))?;
        }
        let entries = packfile::read(bytes).map_err(|error| refuse(&error))?;
        let unpacked = |entry: packfile::Entry| File {
            is_packed: true,
            ..File::new(
                &entry.name,
                format!("{origin}({})", entry.name),
                entry.bytes,
            )
        };
        self.add_mod(entries.into_iter().map(unpacked).collect(), spent)
    }

    /// Lays a mod of named `files` on top, just as a folder of them would be, and returns how many were content.
    ///
    /// A name may be a path within the mod. Messages give it after `origin`, as `ORIGIN/NAME`. After an error nothing
    /// has changed.
    pub fn add_files(
        &mut self,
        origin: impl Display,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Vec<u8>>)>,
    ) -> Result<usize, ContentError> {
        let mut spent = self.spent;
        let mut by_name = BTreeMap::new();
        for (path, bytes) in files {
            let path = path.as_ref();
            let parts = || {
                path.split(['/', '\\'])
                    .filter(|part| !matches!(*part, "." | ".."))
            };
            let name = parts().next_back().unwrap_or_default();
            if parts().any(folder::is_clutter) || !self.is_content(name) {
                continue;
            }
            let place = format!("{origin}/{path}");
            let refuse = |cause: String| ContentError::new(&place, "", cause);
            let file = File::new(name, place.clone(), bytes.into());
            if file.bytes.len() > MAX_LOOSE_BYTES {
                let limit = MAX_LOOSE_BYTES >> 20;
                return Err(refuse(format!(
                    "the file is larger than the limit of {limit} MiB"
                )));
            }
            spent.add(name, file.bytes.len()).map_err(refuse)?;
            if let Some(File { origin: first, .. }) = by_name.insert(file.name.clone(), file) {
                return Err(refuse(format!(
                    "has the same name as {first}; file names must be unique"
                )));
            }
        }
        self.add_mod(by_name.into_values().collect(), spent)
    }

    /// Whether a loose file of this name is read.
    pub(super) fn is_content(&self, name: &str) -> bool {
        let name = names::key(name);
        self.newest.contains_key(&name) || has_content_ending(&name)
    }

    /// `spent` includes the `layer`. Returns how many files that is.
    pub(super) fn add_mod(
        &mut self,
        mut layer: Vec<File>,
        spent: ModBytes,
    ) -> Result<usize, ContentError> {
        let count = layer.len();
        let mut known = self.paintings.clone();
        let contents: Vec<_> = layer
            .iter()
            .map(|file| (file.name.as_str(), file.bytes.as_slice()))
            .collect();
        let id_files = known.register(&contents).map_err(|error| {
            let origin = layer
                .iter()
                .find(|file| file.name == error.file)
                .map(|file| file.origin.clone());
            ContentError {
                file: origin.unwrap_or(error.file),
                ..error
            }
        })?;
        self.paintings = known;
        self.spent = spent;
        layer.extend(
            id_files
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
        Ok(count)
    }

    /// Adds the ids of newly known paintings to the tables of earlier mods, which may name them.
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
}

/// Whether a file of this name in a mod folder is one that the game could read.
pub fn has_content_ending(name: &str) -> bool {
    let name = names::key(name);
    CONTENT_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || motion_files::is_motion_file(&name)
}
