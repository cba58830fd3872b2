//! The session's side of the workshop: opening it, loading saved paintings, and reports.

use std::sync::Arc;

use super::{FADE_STEPS, ScreenName, Session};
use crate::action::Action;
use crate::screens::workshop::{FrozenCrowd, Workshop};
use crate::screens::{NO_FOLDER, PLAYER, PlaytestTools, Request, SystemRequest};
use crate::ui::Ui;

impl Session {
    /// The playtest tools.
    pub fn playtest_tools(&mut self) -> &mut PlaytestTools {
        &mut self.context.playtest_tools
    }

    /// The keys that work on every screen.
    pub(super) fn step_playtest_tools(&mut self, ui: &mut Ui) -> Option<Request> {
        self.context
            .playtest_tools
            .step(ui, &self.census, &mut self.context.system_requests);
        let opens = ui.pressed(Action::Workshop) && self.pause.is_none();
        let goes = self
            .workshop
            .as_deref()
            .map_or(ScreenName::Workshop, Workshop::origin);
        ui.pressed(Action::Report)
            .then_some(Request::Report)
            .or(opens.then_some(Request::Go(goes)))
    }

    /// In the street it opens on whoever is being looked at, or else on the player, and stops the crowd round them.
    pub(super) fn open_workshop(&mut self) {
        let catalog = Arc::clone(self.catalog());
        let player = self.player().clone();
        let crowd = matches!(self.current, ScreenName::Street | ScreenName::Tour).then(|| {
            FrozenCrowd::new(
                self.street(),
                self.scene(1.0),
                self.subjects(),
                self.street_screen.under_inspection().unwrap_or(PLAYER),
            )
        });
        let origin = match self.current {
            ScreenName::Creator if self.is_at_mirror => ScreenName::Street,
            ScreenName::Workshop => ScreenName::Creator,
            other => other,
        };
        let mut workshop = Workshop::new(&catalog, origin, player, crowd.flatten());
        self.shelved
            .take()
            .into_iter()
            .for_each(|last| workshop.take_paintings(*last));
        self.workshop = Some(workshop.into());
        self.lineup = None;
        self.current = ScreenName::Workshop;
        self.is_at_mirror = false;
        self.fade = FADE_STEPS;
    }

    /// Switches to the content that has the newly saved painting.
    pub(super) fn install(&mut self) {
        if let Some(catalog) = self.context.edited.take() {
            self.reload(catalog);
        }
    }

    pub(super) fn ask_for_report(&mut self) {
        let subject = self.workshop.as_deref().map(Workshop::studied);
        let looked_at = || {
            Some(
                self.street().walkers()[self.street_screen.under_inspection()?.0 as usize]
                    .character(),
            )
        };
        let character = subject.or_else(looked_at).unwrap_or(self.player()).clone();
        match &self.context.saves {
            Some(saves) => self.context.system_requests.push(SystemRequest::Report(
                character.into(),
                saves.report_folder(),
            )),
            None => self.notices().warn(NO_FOLDER),
        }
    }
}
