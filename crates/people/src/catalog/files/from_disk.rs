//! Reads mods by their paths.

use std::path::{Path, PathBuf};

use flaneur_format::{disk, folder, names};

use super::mods::MAX_LOOSE_BYTES;
use super::{File, Files};
use crate::catalog::{ContentError, budget, motion_files};

impl Files {
    /// The built-in content under `layers`, each a folder, a packfile or a single file. The last wins.
    pub fn with_layers(layers: &[PathBuf]) -> Result<Self, ContentError> {
        let mut files = Self::built_in()?;
        for layer in layers {
            files.add_layer(layer)?;
        }
        Ok(files)
    }

    /// Lays a folder, packfile or single file on top, and returns how many files it held. A motion file brings its
    /// buffers and its joint map. After an error nothing has changed.
    pub fn add_layer(&mut self, path: &Path) -> Result<usize, ContentError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut loose = if path.is_dir() {
            folder::flatten(&[path], |name| self.is_content(name))
                .map_err(|error| ContentError::new(error.path.display(), "", error.cause))?
        } else if self.is_content(&name) {
            vec![(name.to_string(), path.to_owned())]
        } else {
            return self.add_packfile(path.display(), &read(path, budget::FILE_BYTES.most)?);
        };
        if motion_files::is_motion_file(&name) && path.is_file() {
            let paths = motion_files::companions(&name, &read(path, MAX_LOOSE_BYTES)?);
            let beside = paths
                .into_iter()
                .map(|relative| path.with_file_name(relative));
            let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_owned(), path));
            loose.extend(beside.filter(|path| path.is_file()).filter_map(named));
        }
        let mut spent = self.spent;
        let mut layer = Vec::new();
        for (name, path) in loose {
            // A large scan may lie in a mod's folder without being part of the mod. As an empty file it gets a warning.
            let is_large = path
                .metadata()
                .is_ok_and(|data| data.len() > MAX_LOOSE_BYTES as u64);
            let may_be_scan =
                motion_files::is_motion_file(&name) || names::key(&name).ends_with(".bin");
            let bytes = if is_large && may_be_scan {
                Vec::new()
            } else {
                read(&path, MAX_LOOSE_BYTES)?
            };
            spent
                .add(&name, bytes.len())
                .map_err(|cause| ContentError::new(path.display(), "", cause))?;
            layer.push(File::new(&name, path.display().to_string(), bytes));
        }
        self.add_mod(layer, spent)
    }
}

fn read(path: &Path, limit: usize) -> Result<Vec<u8>, ContentError> {
    disk::read(path, limit).map_err(|error| ContentError::new(path.display(), "", error))
}
