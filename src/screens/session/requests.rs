//! Handles the screens' requests: changing screen, pausing, reseeding and saving.

use std::sync::Arc;

use flaneur_people::character::Character;

use super::{FADE_STEPS, ScreenName, Session};
use crate::scene::Cue;
use crate::screens::lineup::{Lineup, Selection};
use crate::screens::pause::{MenuOutcome, Pause};
use crate::screens::{NO_FOLDER, PageRequest, Request, SystemRequest};
use crate::street::Street;
use crate::ui::Ui;

impl Session {
    pub(super) fn handle_request(&mut self, request: Request) {
        let (seed, npcs) = self.stroll();
        if request != Request::Pause {
            self.street_screen.complete_swap(&mut self.context);
        }
        match request {
            Request::Go(ScreenName::Workshop) => self.open_workshop(),
            Request::Install => self.install(),
            Request::Report => self.ask_for_report(),
            Request::Go(ScreenName::Street) if self.other_street.is_none() => self.go_to_street(),
            Request::Go(screen) => self.go(screen),
            Request::Mirror => {
                self.go(ScreenName::Creator);
                self.is_at_mirror = true;
            }
            Request::Pause => self.pause = Some(Pause::new(seed, npcs, &self.context)),
            Request::Reseed => self.move_to(seed.wrapping_add(1), npcs),
            Request::Hunt { opens_menu } => self.go_hunting(opens_menu),
            Request::Day(date) => self.begin_day(date),
            Request::Stroll => self.go_strolling(),
            Request::Save => self.save_player(),
            Request::Keep(walker) => drop(self.save_walker(walker)),
            Request::Became(left) => {
                self.fade = FADE_STEPS;
                self.leave_body(left);
            }
            Request::Photograph => match &self.context.saves {
                Some(saves) => {
                    self.context
                        .system_requests
                        .push(SystemRequest::Photograph(saves.photo_file()));
                    self.context.cues.push(Cue::Shutter);
                }
                None => self.notices().warn(NO_FOLDER),
            },
            Request::LinkToPlayer => self.context.copy_link_to_person(&self.player().clone()),
            Request::LinkToStreet => {
                let (seed, hour) = self.seed_and_hour();
                self.context.copy_link_to_street(
                    self.current,
                    (seed, self.street().npcs()),
                    hour,
                    self.lineup
                        .as_ref()
                        .and_then(|lineup| lineup.selection.kind),
                );
            }
            Request::DownloadSaves => self.ask_page(PageRequest::DownloadSaves),
            Request::ChooseFiles => self.ask_page(PageRequest::ChooseFiles),
            Request::RemoveDropped => self.ask_page(PageRequest::RemoveDropped),
            Request::Quit => self.over = true,
        }
    }

    fn ask_page(&mut self, request: PageRequest) {
        self.context
            .system_requests
            .push(SystemRequest::Page(request));
    }

    /// Plays a clip in the creator.
    pub fn show_clip(&mut self, name: &str) {
        if let Some(pose) = self.catalog().studio.pose_of_clip(name) {
            self.open_creator();
            self.creator.set_pose(pose);
        }
    }

    fn open_creator(&mut self) {
        self.pause = None;
        if self.current != ScreenName::Creator {
            self.go(ScreenName::Creator);
        }
    }

    /// Lets the open menu have a step, and gives what it asked for on closing.
    pub(super) fn step_pause(&mut self, ui: &mut Ui) -> Option<Request> {
        let MenuOutcome::Close(request) =
            self.pause
                .as_mut()?
                .step(ui, &mut self.context.settings, self.current)
        else {
            return None;
        };
        let (seed, npcs) = self.pause.take()?.street;
        if (seed, npcs) != self.stroll() {
            self.move_to(seed, npcs);
        }
        request
    }

    /// Opens someone in the creator, where that can be undone. `text` is of their file.
    pub(super) fn open_dropped(&mut self, text: &str) {
        match Character::from_ron(self.catalog(), text, "the dropped file") {
            Ok(mut person) => {
                person.set_id(None);
                self.open_creator();
                self.creator.arrival = Some(person);
            }
            Err(error) => self.notices().warn(error.to_string()),
        }
    }

    pub(super) fn go(&mut self, screen: ScreenName) {
        self.street_screen.complete_swap(&mut self.context);
        let catalog = Arc::clone(self.catalog());
        let player = self.player().clone();
        if let Err(error) = self.remember() {
            self.notices().warn(error.to_string());
        }
        if matches!(screen, ScreenName::Tour | ScreenName::Lineup) {
            self.go_strolling();
        }
        self.street_screen.set_player(&catalog, player.clone());
        if screen != ScreenName::Creator {
            self.house_residents();
        }
        self.street_screen
            .set_touring(&catalog, screen == ScreenName::Tour);
        self.lineup = (screen == ScreenName::Lineup).then(|| {
            Lineup::new(
                &catalog,
                player.clone(),
                self.street_screen.seed,
                Selection::default(),
            )
        });
        self.creator.set_player(player);
        self.shelved = self.workshop.take().or(self.shelved.take());
        self.current = screen;
        self.is_at_mirror = false;
        self.fade = FADE_STEPS;
    }

    fn move_to(&mut self, seed: u32, npcs: usize) {
        self.street_screen.complete_swap(&mut self.context);
        self.go_strolling();
        let catalog = Arc::clone(self.catalog());
        let player = self.player().clone();
        let street = match Street::new(&catalog, seed, npcs, player.clone()) {
            Ok(street) => street,
            Err(error) => return self.notices().warn(error.to_string()),
        };
        // The crowd's size is stored only if the player changed it, since it may have come from the
        // command line.
        if npcs != self.street().npcs() {
            self.context.settings.npcs = npcs;
        }
        self.context.settings.seed = seed;
        self.street_screen.move_to(&catalog, street, seed);
        self.lineup = self
            .lineup
            .take()
            .map(|lineup| Lineup::new(&catalog, player, seed, lineup.selection));
        self.fade = FADE_STEPS;
        if self.current != ScreenName::Tour {
            self.notices().tell(format!("Seed {seed}"));
        }
    }
}
