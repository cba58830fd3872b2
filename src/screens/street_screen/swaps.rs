//! Asking to swap hats, and what comes of a swap: a message, a place in the collection, a step of the hunt.

use std::sync::Arc;

use flaneur_people::catalog::Item;
use flaneur_people::character::Character;

use super::{StreetScreen, lessons};
use crate::content::{GameCatalog, Topic};
use crate::saves::Gift;
use crate::scene::Cue;
use crate::screens::Context;
use crate::screens::labels::hat_name;
use crate::settings::Lesson;
use crate::street::{Happening, Street, describe_hat, in_hat};
use crate::ui::{Feedback, Ui};

impl StreetScreen {
    /// The hat that someone could swap. In a hunt, a first player who keeps their head covered carries theirs.
    pub(super) fn held_hat<'a>(&self, catalog: &'a GameCatalog, walker: usize) -> Option<&'a Item> {
        let day = self.day.as_ref().filter(|_| self.carries_hats(walker));
        day.map_or(self.street.hat(catalog, walker), |day| {
            day.carried_hat(catalog)
        })
    }

    pub(super) fn carries_hats(&self, walker: usize) -> bool {
        self.day.is_some() && walker == Street::PLAYER && self.street.player().keeps_head_covered()
    }

    /// Has a player start a swap, or says why not.
    pub(super) fn swap_hats(
        &mut self,
        pair @ [player, other]: [usize; 2],
        ui: &mut Ui,
        context: &mut Context,
    ) {
        let catalog = &context.catalog;
        let walker = &self.street.walkers()[player];
        let has_hat = pair
            .iter()
            .any(|&who| self.held_hat(catalog, who).is_some());
        let objection = self
            .objection(catalog, pair)
            .filter(|&topic| has_hat || topic == Topic::KeepingOn);
        let refusal = match objection {
            _ if walker.keeps_head_covered() && !self.carries_hats(player) => {
                format!(
                    "You keep your {} on",
                    hat_name(catalog, walker).unwrap_or_default().to_lowercase()
                )
            }
            Some(_) if self.street.is_player(other) => "They keep theirs on".into(),
            Some(topic) => {
                self.street.accost(player, other, false);
                return self.await_answer(pair, topic);
            }
            None if !has_hat && self.day.is_some() => "Neither of you has a hat".into(),
            None if !has_hat => "Neither of you has a hat. There is a stall in the square".into(),
            None if self.street.swapping().is_some() => "One swap at a time".into(),
            None if self.carries_hats(player) => return self.hand_over(other, context),
            None => {
                self.street.swap_hats(catalog, pair);
                self.swap_view_direction = self.view_of_pair(pair);
                self.street.stage_swap(-self.swap_view_direction);
                if pair.contains(&Street::PLAYER) {
                    self.cameras.glide();
                }
                return;
            }
        };
        ui.sound(Feedback::Refuse);
        context.notices.tell(refusal);
    }

    /// Exchanges the hat that the first player carries for the one on someone's head.
    fn hand_over(&mut self, other: usize, context: &mut Context) {
        let Some(day) = &mut self.day else { return };
        let catalog = &context.catalog;
        let person = self.street.walkers()[other].character();
        let given = std::mem::replace(&mut day.carried, describe_hat(catalog, person));
        self.street
            .recast(catalog, other, in_hat(catalog, person, given.as_deref()));
        if !self.street.is_player(other) {
            self.street.accost(Street::PLAYER, other, true);
            self.await_answer(
                [Street::PLAYER, other],
                if given.is_some() {
                    Topic::Thanking
                } else {
                    Topic::Lending
                },
            );
        }
        context.cues.push(Cue::Hat);
        self.note_swap([Street::PLAYER, other], context);
    }

    /// Acts on a player's swap that ended in the last step.
    pub(super) fn announce_swap(&mut self, context: &mut Context) {
        let ended = self
            .street
            .happenings()
            .iter()
            .find_map(|&happening| match happening {
                Happening::Swapped { pair, met } if self.street.is_player(pair[0]) => {
                    Some((pair, met))
                }
                _ => None,
            });
        match ended {
            Some((pair, true)) => self.note_swap(pair, context),
            Some(_) => context.notices.tell("Something is in the way"),
            None => {}
        }
    }

    /// Brings any swap to its end at once, before the street is left.
    pub(in crate::screens) fn complete_swap(&mut self, context: &mut Context) {
        let catalog = Arc::clone(self.people.catalog());
        if let Some(pair) = self.street.complete_hat_swap(&catalog) {
            self.note_swap(pair, context);
            self.people.renew(&catalog, &self.street);
        }
    }

    fn note_swap(&mut self, pair: [usize; 2], context: &mut Context) {
        let hats = pair.map(|who| {
            Some(
                self.held_hat(&context.catalog, who)?
                    .display_name
                    .to_lowercase(),
            )
        });
        let news = match hats {
            [Some(yours), Some(theirs)] => format!("You swap your {theirs} for their {yours}"),
            [Some(yours), None] => format!("You borrow their {yours}"),
            [_, theirs] => format!("You give away your {}", theirs.unwrap_or_default()),
        };
        // After their first swap, a stranger is wearing something of the player's.
        let collected = self
            .remember_swap(pair[1])
            .then(|| self.collect(pair, context))
            .flatten();
        self.swapped_in_day(context, pair, collected.is_some());
        lessons::learn(&mut context.settings, Lesson::Swap);
        if self.banner.is_some() {
            return;
        }
        context.notices.tell(match collected {
            Some((have, all)) => format!("{news}. New to your collection: {have} of {all}"),
            None => news,
        });
    }

    /// Someone in the hat that a player has just had from them.
    pub(super) fn giver_in_hat(
        &self,
        catalog: &GameCatalog,
        [player, giver]: [usize; 2],
    ) -> Character {
        let carried = self
            .day
            .as_ref()
            .filter(|_| self.carries_hats(player))
            .and_then(|day| day.carried.clone());
        let hat =
            carried.or_else(|| describe_hat(catalog, self.street.walkers()[player].character()));
        in_hat(
            catalog,
            self.street.walkers()[giver].character(),
            hat.as_deref(),
        )
    }

    /// Records the hat that a player has just had from one of the seed's strangers. If it is new to the collection, gives
    /// how many hats that has, out of how many.
    fn collect(
        &self,
        [player, giver]: [usize; 2],
        context: &mut Context,
    ) -> Option<(usize, usize)> {
        let catalog = &context.catalog;
        let hat = self.held_hat(catalog, player)?;
        let in_it = self.giver_in_hat(catalog, [player, giver]);
        self.street.npc_index(giver)?;
        let gift = Gift {
            from: self.name_of(giver),
            on: context.today,
            code: Some(in_it.code()),
        };
        let is_new = context.progress.add_gift(&hat.name, gift);
        context.keep_progress();
        is_new.then(|| super::collection::tally(context))
    }
}
