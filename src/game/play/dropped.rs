//! Opens what is dropped on the window: a person or their card, a folder of saves, or a mod, a clip or a cast.
//!
//! What cannot be used is refused with its cause, and changes nothing.

use std::path::Path;
use std::sync::Arc;

use flaneur_format::{names, packfile};
use flaneur_people::catalog::CAST_SUFFIX;
use flaneur_people::internal::{has_content_ending, is_motion_file};

use super::{Game, Outcome, load_content, warn, watch};
use crate::card;
use crate::content::GameCatalog;
use crate::platform::storage;
use crate::saves::Saves;
use crate::screens::NO_FOLDER;

impl Game {
    pub(super) fn open_dropped(&mut self, path: &Path) {
        let outcome = if Saves::is_saves_folder(path) {
            self.bring_back(path)
        } else if storage::is_folder(path) {
            self.add_content(path)
        } else {
            match card::open(self.session.catalog(), path) {
                Ok(person) => {
                    self.requests.dropped = Some(person.to_ron());
                    Ok(())
                }
                Err(_) if self.is_content(&file_name(path)) => self.add_content(path),
                Err(error) => Err(error.into()),
            }
        };
        if let Err(error) = outcome {
            warn(&mut self.session, error.to_string());
        }
    }

    /// Whether a file that holds no person is meant as a mod, and is not a damaged character or card.
    fn is_content(&self, name: &str) -> bool {
        let files = &self.session.catalog().files;
        match name.rsplit_once('.') {
            _ if packfile::is_named(name) => true,
            Some((_, "png")) => files.has(name),
            Some((stem, "ron")) => {
                let kind = stem.rfind('.').map(|dot| &name[dot..]);
                files.has(name)
                    || kind.is_some_and(|kind| files.names_ending(kind).next().is_some())
            }
            _ => has_content_ending(name),
        }
    }

    /// Lays a mod over the content, chooses any cast that it is, and shows any clip that it brings.
    fn add_content(&mut self, path: &Path) -> Outcome {
        let name = file_name(path);
        let saves = self.session.saves().cloned();
        let replaced = saves.as_ref().map(|saves| saves.place_for_dropped(path));
        let mut mods = saves.as_ref().map(Saves::mods).unwrap_or_default();
        mods.retain(|known| !cfg!(web) || Some(known) != replaced.as_ref());
        let mut layers = self.layers.clone();
        layers.retain(|known| known != path);
        layers.push(path.into());
        layers.extend(name.strip_suffix(CAST_SUFFIX).map(GameCatalog::cast_layer));
        let catalog = Arc::new(load_content(&mods, &layers)?);

        let is_its_own = |file: &str| Path::new(catalog.files.origin(file)).starts_with(path);
        let clip = catalog
            .recordings
            .iter()
            .find(|take| is_its_own(&take.file));
        if is_motion_file(&name) && clip.is_none() {
            let fault = catalog.unusable_motion(&name).cloned();
            return Err(fault
                .unwrap_or_else(|| catalog.files.error(&name, "", "it holds no animation"))
                .into());
        }
        let is_packed = packfile::is_named(&name);
        if !is_packed && !catalog.files.names_ending("").any(is_its_own) {
            return Err(format!("{}: it holds nothing that the game reads", path.display()).into());
        }
        let known = Arc::clone(self.session.catalog());
        self.use_catalog(Arc::clone(&catalog))?;
        // A browser forgets what was dropped, so it joins the player's own mods.
        #[cfg(web)]
        if let Some(kept) = replaced {
            storage::remove(&kept)?;
            let is_whole = is_packed || storage::is_folder(path);
            storage::rename(path, &if is_whole { kept } else { kept.join(&name) })?;
            layers.retain(|layer| layer != path);
        }
        self.watcher = watch(&layers)?;
        self.layers = layers;
        self.session.notices().tell(format!("Added {name}"));
        if let Some(take) = clip {
            self.session.show_clip(&take.name);
        }
        self.warn_of_what_is_new(&known);
        Ok(())
    }

    fn bring_back(&mut self, folder: &Path) -> Outcome {
        let saves = self.session.saves().cloned().ok_or(NO_FOLDER)?;
        let mods = saves.mods();
        let count = saves.bring_back(folder)?;
        if saves.mods() != mods {
            self.use_catalog(load_content(&saves.mods(), &self.layers)?.into())?;
        }
        self.session.read_saves_again();
        let last = Saves::at(folder.into()).last(self.session.catalog());
        self.requests.dropped = last.ok().flatten().map(|person| person.to_ron());
        self.session.notices().tell(match count {
            0 => "All of those saves were here already".into(),
            1 => "Brought back 1 file".into(),
            _ => format!("Brought back {count} files"),
        });
        Ok(())
    }
}

/// In lower case.
fn file_name(path: &Path) -> String {
    names::key(&path.file_name().unwrap_or_default().to_string_lossy())
}
