//! Taking up edits to the content while playing, and flipping between before and after.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Game, report, warn};
use crate::catalog::{Catalog, ContentError, Files};
use crate::saves::Saves;

impl Game {
    /// Takes the content as it now is on disk, or else says why not and keeps all of the old.
    pub(super) fn reload(&mut self) {
        let known = Arc::clone(self.session.catalog());
        let mods = self.session.saves().map(Saves::mods).unwrap_or_default();
        let loaded = load_content(&mods, &self.layers).map(Arc::new);
        match loaded.and_then(|catalog| self.take_up(catalog)) {
            Ok(()) => {
                // Someone who is looking at "before" goes on comparing with that.
                (self.other, self.session.instruments().shows_before) =
                    (Some(Arc::clone(&known)), Some(false));
                self.session.notices().clear();
                self.session.notices().tell("Reloaded. F6 flips between before and after");
                report("note", "reloaded");
                let catalog = Arc::clone(self.session.catalog());
                let fresh = catalog.warnings.iter().filter(|warning| !known.warnings.contains(warning));
                fresh.for_each(|warning| warn(&mut self.session, warning.to_string()));
            }
            Err(error) => warn(&mut self.session, format!("not reloaded: {error}")),
        }
    }

    /// Swaps the content for what it was before the last edit, or back again.
    pub(super) fn flip(&mut self) {
        let Some(other) = self.other.replace(Arc::clone(self.session.catalog())) else {
            self.other = None;
            return self.session.notices().tell("Nothing under --data has been edited yet");
        };
        match self.take_up(other) {
            Ok(()) => {
                self.session.instruments().shows_before.iter_mut().for_each(|is_before| *is_before ^= true)
            }
            Err(error) => warn(&mut self.session, error.to_string()),
        }
    }

    /// Changes nothing unless the shaders compile.
    pub(super) fn take_up(&mut self, catalog: Arc<Catalog>) -> Result<(), ContentError> {
        self.stage.reload_shaders(&catalog, self.stage.quality)?;
        self.content.push((self.tally.steps, catalog.files.clone()));
        self.session.reload(catalog);
        self.stage.build_scenery(&self.session);
        Ok(())
    }
}

/// The content with the player's own `mods` under `layers`. A faulty one of those must not keep the game from
/// starting, and so is left out with a warning.
pub fn load_content(mods: &[PathBuf], layers: &[PathBuf]) -> Result<Catalog, ContentError> {
    let load = |mods: &[PathBuf]| Catalog::load(Files::with_layers(&[mods, layers].concat())?);
    load(mods).or_else(|error| {
        let (mut catalog, mut sound, mut faults) =
            (if mods.is_empty() { Err(error) } else { load(&[]) }?, Vec::new(), Vec::new());
        for each in mods {
            sound.push(each.clone());
            match load(&sound) {
                Ok(with) => catalog = with,
                Err(error) => faults.extend(sound.pop().map(|_| ContentError {
                    cause: format!("{}; the mod is left out", error.cause),
                    ..error
                })),
            }
        }
        catalog.warnings.append(&mut faults);
        Ok(catalog)
    })
}
