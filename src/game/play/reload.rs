//! Hot reloading of the content, and flipping between the versions before and after an edit.

use std::sync::Arc;

use flaneur_people::catalog::ContentError;

use super::content::load_content;
use super::{Game, warn};
use crate::content::GameCatalog;
use crate::platform::report;
use crate::saves::Saves;

impl Game {
    /// Reloads the content from disk. On any error it warns, and keeps all of the old content.
    pub(super) fn reload(&mut self) {
        let known = Arc::clone(self.session.catalog());
        let mods = self.session.saves().map(Saves::mods).unwrap_or_default();
        let loaded = load_content(&mods, &self.layers).map(Arc::new);
        match loaded.and_then(|catalog| self.use_catalog(catalog)) {
            Ok(()) => {
                // Flipping compares with whichever version was in use, even if that was "before".
                self.other = Some(Arc::clone(&known));
                self.session.playtest_tools().shows_before = Some(false);
                self.session.notices().clear();
                self.session
                    .notices()
                    .tell("Reloaded. F6 flips between before and after");
                report("note", "reloaded");
                self.warn_of_what_is_new(&known);
            }
            Err(error) => warn(&mut self.session, format!("not reloaded: {error}")),
        }
    }

    /// Shows the content's warnings, but for those that the `known` content had too.
    pub(super) fn warn_of_what_is_new(&mut self, known: &GameCatalog) {
        let catalog = Arc::clone(self.session.catalog());
        let fresh = catalog
            .warnings
            .iter()
            .filter(|warning| !known.warnings.contains(warning));
        fresh.for_each(|warning| warn(&mut self.session, warning.to_string()));
    }

    /// Swaps the content for what it was before the last edit, or back again.
    pub(super) fn flip(&mut self) {
        let Some(other) = self.other.replace(Arc::clone(self.session.catalog())) else {
            self.other = None;
            return self
                .session
                .notices()
                .tell("Nothing under --data has been edited yet");
        };
        match self.use_catalog(other) {
            Ok(()) => self
                .session
                .playtest_tools()
                .shows_before
                .iter_mut()
                .for_each(|is_before| *is_before ^= true),
            Err(error) => warn(&mut self.session, error.to_string()),
        }
    }

    /// Switches to other content. Changes nothing unless its shaders compile.
    pub(super) fn use_catalog(&mut self, catalog: Arc<GameCatalog>) -> Result<(), ContentError> {
        self.presenter
            .reload_shaders(&catalog, self.presenter.quality)?;
        self.content.push((self.stats.steps, catalog.files.clone()));
        self.session.reload(catalog);
        self.presenter.build_scenery(&self.session);
        Ok(())
    }
}
