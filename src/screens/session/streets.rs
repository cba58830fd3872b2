//! The two streets, of the stroll and of the hat hunt, and who besides the player is in them.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{FADE_STEPS, ScreenName, Session};
use crate::action::{Action, Input};
use crate::saves::{Saves, Shelf};
use crate::screens::street_screen::StreetScreen;
use crate::screens::{Screen, SecondSeat};
use crate::street::Street;

impl Session {
    /// The seed and the crowd of the street that is for strolling.
    pub(super) fn stroll(&self) -> (u32, usize) {
        let set_aside = self
            .other_street
            .as_ref()
            .filter(|_| self.street_screen.is_hunt());
        let stroll = set_aside.unwrap_or(&self.street_screen);
        (stroll.seed, stroll.street.npcs())
    }

    pub(super) fn go_strolling(&mut self) {
        if self.street_screen.is_hunt() {
            self.switch_streets();
            self.house_residents();
        }
    }

    /// Goes back to the day that was left, in this run or the last, or else to today's.
    pub(super) fn go_hunting(&mut self, opens_menu: bool) {
        self.go(ScreenName::Street);
        match &self.other_street {
            _ if self.street_screen.is_hunt() => {}
            Some(other) if other.is_hunt() => self.switch_streets(),
            _ => {
                return match self.unfinished_day() {
                    Some(day) => self.enter_day(day),
                    None => self.begin_day(self.context.today),
                };
            }
        }
        if opens_menu {
            self.street_screen.open_day_menu();
        }
    }

    /// Goes to the stroll; or to the menu of a day that the last run left under way.
    pub(super) fn go_to_street(&mut self) {
        self.go(ScreenName::Street);
        if let Some(day) = self.unfinished_day() {
            self.enter_day(day);
        }
    }

    /// The street of the day that the last run left under way. If that cannot be had, the player is told why.
    fn unfinished_day(&mut self) -> Option<StreetScreen> {
        let kept = self.saves()?.unfinished_day().transpose()?;
        let day = kept.map_err(Box::from).and_then(|kept| {
            StreetScreen::for_unfinished_day(self.catalog(), kept, self.player().clone())
        });
        day.inspect_err(|cause| {
            self.saves()
                .into_iter()
                .for_each(Saves::set_unfinished_day_aside);
            self.notices().warn(format!(
                "The hunt starts afresh, with your hats and stars kept: {cause}"
            ));
        })
        .ok()
    }

    pub(super) fn begin_day(&mut self, date: NaiveDate) {
        match StreetScreen::for_day(self.catalog(), date, self.player().clone()) {
            Ok(day) => self.enter_day(day),
            Err(cause) => self
                .notices()
                .warn(format!("There can be no hunt: {cause}")),
        }
    }

    fn enter_day(&mut self, mut day: StreetScreen) {
        day.continue_menu_of(&self.street_screen);
        if self.street_screen.is_hunt() {
            *self.street_screen = day;
        } else {
            self.other_street = Some(day.into());
            self.switch_streets();
        }
    }

    fn switch_streets(&mut self) {
        let player = self.street_screen.player().clone();
        let Some(other) = &mut self.other_street else {
            return;
        };
        self.street_screen.settle_second_player(&mut self.context);
        self.street_screen.dismiss_second_player(&self.context);
        other.set_player(&Arc::clone(&self.context.catalog), player);
        std::mem::swap(other, &mut self.street_screen);
        self.fade = FADE_STEPS;
    }

    /// Brings those whom the settings name from the gallery to the stroll. A hunt has none, so that it is the same for all.
    pub(super) fn house_residents(&mut self) {
        let (Some(saves), false) = (&self.context.saves, self.street_screen.is_hunt()) else {
            return;
        };
        let catalog = &self.context.catalog;
        let ids = &self.context.settings.residents;
        let gallery = if ids.is_empty() {
            Vec::new()
        } else {
            saves.entries(Shelf::Gallery).unwrap_or_default()
        };
        let others = ids
            .iter()
            .filter(|&id| Some(&**id) != self.street_screen.player().id());
        let entries = others.filter_map(|id| gallery.iter().find(|entry| entry.name == *id));
        // The gallery itself reports a file that cannot be read.
        let residents = entries
            .filter_map(|entry| saves.open(catalog, entry).ok())
            .take(Street::MOST_RESIDENTS)
            .collect();
        self.street_screen.house(catalog, residents);
    }

    /// Start on a second pad joins or leaves, on any screen. Unplugging it leaves too.
    pub(super) fn follow_second_pad(&mut self, input: &Input) {
        let SecondSeat {
            controls,
            is_taken,
            person,
        } = &mut self.context.second;
        controls.advance(&input.second.unwrap_or_default().into());
        let stays = input.second.is_some() && *is_taken != controls.pressed(Action::Start);
        if std::mem::replace(is_taken, stays) == stays {
            return;
        }
        controls.set_bindings(&self.context.settings.bindings);
        *person = None;
        if !stays {
            self.notices().tell("Player 2 has left");
        } else if self.current != ScreenName::Street {
            self.notices().tell("Player 2 will join you in the street");
        }
    }
}
