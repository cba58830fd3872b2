//! What a session does for its screens: moving between them, pausing, and writing things down.

use std::sync::Arc;

use super::{FADE_STEPS, ScreenName, Session};
use crate::character::Character;
use crate::screens::lineup::Lineup;
use crate::screens::pause::{Outcome, Pause};
use crate::screens::{Cue, Errand, Request};
use crate::street::Street;
use crate::ui::Ui;

pub(super) const NO_FOLDER: &str = "Not saved: this run was given no --saves folder";

impl Session {
    pub(super) fn grant(&mut self, request: Request) {
        let npcs = self.street().walkers().len() - 1;
        match request {
            Request::Go(ScreenName::Workshop) => self.open_workshop(),
            Request::Install => self.install(),
            Request::Report => self.ask_for_report(),
            Request::Go(screen) => self.go(screen),
            Request::Mirror => {
                self.go(ScreenName::Creator);
                self.is_at_mirror = true;
            }
            Request::Pause => self.pause = Some(Pause::new(self.stroll.seed, npcs)),
            Request::Reseed => self.move_to(self.stroll.seed.wrapping_add(1), npcs),
            Request::Save => self.keep(&self.player().clone()),
            Request::Keep(walker) => self.keep(&self.street().walkers()[walker].character().clone()),
            Request::Became(left) => {
                self.fade = FADE_STEPS;
                // The autosave is about to replace the player's own character, who may be nowhere else.
                if self.street().npc_index(left).is_none()
                    && self.saves.as_ref().is_some_and(|saves| saves.automatic)
                {
                    self.grant(Request::Keep(left));
                }
            }
            Request::Photograph => match &self.saves {
                Some(saves) => {
                    self.context.errands.push(Errand::Photograph(saves.photo_file()));
                    self.context.cues.push(Cue::Shutter);
                }
                None => self.notices().warn(NO_FOLDER),
            },
            Request::Quit => self.over = true,
        }
    }

    /// Lets the open menu have a step, and gives what it asked for on closing.
    pub(super) fn step_pause(&mut self, ui: &mut Ui) -> Option<Request> {
        let Outcome::Close(request) = self.pause.as_mut()?.step(ui, &mut self.context.settings, self.current)
        else {
            return None;
        };
        let (seed, npcs) = self.pause.take()?.street;
        if (seed, npcs) != (self.stroll.seed, self.street().walkers().len() - 1) {
            self.move_to(seed, npcs);
        }
        request
    }

    /// Writes the settings down if they have changed. A failure is reported once for each change.
    pub(super) fn keep_settings(&mut self) {
        if self.context.settings != self.kept_settings {
            self.kept_settings.clone_from(&self.context.settings);
            if let Some(Err(error)) = self.saves.as_ref().map(|saves| self.kept_settings.save(saves.folder()))
            {
                self.notices().warn(format!("Not kept for next time: {error}"));
            }
        }
    }

    pub(super) fn go(&mut self, screen: ScreenName) {
        let (catalog, player) = (Arc::clone(self.catalog()), self.player().clone());
        if let Err(error) = self.remember() {
            self.notices().warn(error.to_string());
        }
        self.stroll.set_player(&catalog, player.clone());
        self.stroll.set_touring(&catalog, screen == ScreenName::Tour);
        self.lineup = (screen == ScreenName::Lineup)
            .then(|| Lineup::new(&catalog, player.clone(), self.stroll.seed, None));
        self.creator.set_player(player);
        self.shelved = self.workshop.take().or(self.shelved.take());
        (self.current, self.is_at_mirror, self.fade) = (screen, false, FADE_STEPS);
    }

    fn move_to(&mut self, seed: u32, npcs: usize) {
        let (catalog, player) = (Arc::clone(self.catalog()), self.player().clone());
        let street = match Street::new(&catalog, seed, npcs, player.clone()) {
            Ok(street) => street,
            Err(error) => return self.notices().warn(error.to_string()),
        };
        // A crowd that was sized on the command line is not the player's choice.
        if npcs != self.street().walkers().len() - 1 {
            self.context.settings.npcs = npcs;
        }
        self.context.settings.seed = seed;
        self.stroll.move_to(&catalog, street, seed);
        self.lineup = self.lineup.take().map(|lineup| Lineup::new(&catalog, player, seed, lineup.kind()));
        self.fade = FADE_STEPS;
        if self.current != ScreenName::Tour {
            self.notices().tell(format!("Seed {seed}"));
        }
    }

    fn keep(&mut self, character: &Character) {
        match self.saves.as_ref().map(|saves| saves.keep(self.catalog(), character)) {
            Some(Ok(name)) => self.notices().tell(format!("Saved {name} to the gallery")),
            Some(Err(error)) => self.notices().warn(error.to_string()),
            None => self.notices().warn(NO_FOLDER),
        }
    }
}
