//! What only a browser's game does: wait behind the loading screen, and move files in and out of the page.

use std::time::Duration;

use super::{Game, load_content, warn};
use crate::platform::browser::{page, storage};
use crate::saves::Saves;
use crate::screens::PageRequest;

/// After this, play begins while a large crowd is still being grown.
const LONGEST_LOAD: Duration = Duration::from_secs(6);

impl Game {
    /// Whether the loading screen is still up. It comes down once the first step's people can be drawn.
    pub(super) fn is_loading(&mut self) -> bool {
        let Some(since) = self.loading_since.filter(|_| self.stats.steps > 0) else {
            return false;
        };
        let has_someone = self.presenter.census().triangles > 0;
        if self.presenter.shows_everyone() || (has_someone && since.elapsed() > LONGEST_LOAD) {
            self.loading_since = None;
            page::reveal();
        }
        self.loading_since.is_some()
    }

    /// Turns the setting off once the browser has left full screen, as Esc makes it.
    pub(super) fn follow_full_screen(&mut self) {
        if page::take_full_screen_exit() {
            self.session.leave_full_screen();
        }
    }

    pub(super) fn serve_page(&mut self, request: PageRequest) {
        let Some(saves) = self.session.saves().cloned() else {
            return;
        };
        match request {
            PageRequest::Download(file) => {
                super::delivery::announce(&mut self.session, "Saved as", &file)
            }
            PageRequest::DownloadSaves => {
                let news = match self.session.remember() {
                    Ok(()) if !storage::exists(saves.folder()) => {
                        "Nothing has been saved yet".into()
                    }
                    Ok(()) => format!("Downloading {}", storage::download(saves.folder())),
                    Err(error) => return warn(&mut self.session, error.to_string()),
                };
                self.session.notices().tell(news);
            }
            PageRequest::ChooseFiles => page::choose_files(),
            PageRequest::RemoveDropped => self.remove_dropped(&saves),
        }
    }

    fn remove_dropped(&mut self, saves: &Saves) {
        let dropped = saves.dropped_names();
        for name in &dropped {
            storage::remove(&saves.place_for_dropped(name.as_ref())).ok();
        }
        // A cast that was dropped may be the chosen one.
        let loaded = load_content(&saves.mods(), &self.layers).or_else(|_| {
            self.layers.clear();
            load_content(&saves.mods(), &[])
        });
        match loaded.and_then(|catalog| self.use_catalog(catalog.into())) {
            Ok(()) => self
                .session
                .notices()
                .tell(format!("Removed {}", dropped.join(", "))),
            Err(error) => warn(&mut self.session, error.to_string()),
        }
    }
}
