//! Asking to swap hats, and what comes of a swap: a message, a place in the collection, a step of the hunt.

use flaneur_people::catalog::Item;
use glam::{Vec3, vec2};

use super::{StreetScreen, lessons};
use crate::action::Action;
use crate::content::{GameCatalog, Topic};
use crate::saves::Gift;
use crate::scene::Cue;
use crate::screens::Context;
use crate::screens::labels::hat_name;
use crate::settings::Lesson;
use crate::street::{Happening, Street, describe_hat, in_hat};
use crate::ui::{Align, Colour, Feedback, Rect, TextStyle, Ui};

impl StreetScreen {
    /// The hat that someone could swap. In a hunt, a first player who keeps their head covered carries theirs.
    pub(super) fn held_hat<'a>(&self, catalog: &'a GameCatalog, walker: usize) -> Option<&'a Item> {
        let day = self.day.as_ref().filter(|_| self.carries_hats(walker));
        day.map_or(self.street.hat(catalog, walker), |day| {
            day.carried_hat(catalog)
        })
    }

    fn carries_hats(&self, walker: usize) -> bool {
        self.day.is_some() && walker == Street::PLAYER && self.street.player().keeps_head_covered()
    }

    /// Whom a player would ask to swap. In a hunt it is never a bareheaded stranger, so that no slip gives a hat away.
    pub(super) fn swap_partner(&self, player: usize) -> Option<usize> {
        let street = &self.street;
        let is_worth_asking = |other: usize| {
            self.day.is_none() || street.walkers()[other].has_hat() || street.is_player(other)
        };
        street.within_reach_among(player, |other| {
            !street.is_swapping(other) && is_worth_asking(other)
        })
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
        context.notices.tell(match collected {
            Some((have, all)) => format!("{news}. New to your collection: {have} of {all}"),
            None => news,
        });
        lessons::learn(&mut context.settings, Lesson::Swap);
        self.swapped_in_day(context, pair, collected.is_some());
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
        let carried = self
            .day
            .as_ref()
            .filter(|_| self.carries_hats(player))
            .and_then(|day| day.carried.clone());
        let described =
            carried.or_else(|| describe_hat(catalog, self.street.walkers()[player].character()));
        let in_it = in_hat(
            catalog,
            self.street.walkers()[giver].character(),
            described.as_deref(),
        );
        self.street.npc_index(giver)?;
        let gift = Gift {
            from: self.name_of(catalog, giver),
            on: context.today,
            code: Some(in_it.code()),
        };
        let is_new = context.progress.add_gift(&hat.name, gift);
        context.keep_progress();
        is_new.then(|| super::collection::tally(context))
    }

    /// What the prompt to swap says; `None` if there is nothing to ask.
    pub(super) fn swap_label(
        &self,
        catalog: &GameCatalog,
        pair: [usize; 2],
    ) -> Option<&'static str> {
        let is_covered = |who: usize| self.street.walkers()[who].keeps_head_covered();
        match pair.map(|who| self.held_hat(catalog, who).is_some()) {
            _ if is_covered(pair[1]) || (is_covered(pair[0]) && !self.carries_hats(pair[0])) => {
                None
            }
            [true, true] => Some("Swap hats"),
            [true, false] => Some("Give hat"),
            [false, true] => Some("Borrow hat"),
            [false, false] => None,
        }
    }

    /// Draws a prompt to interact over a point of the world, in a player's pane. Returns whether it was asked for.
    pub(super) fn float_prompt(
        &self,
        ui: &mut Ui,
        player: usize,
        point: Vec3,
        label: &str,
        note: Option<String>,
    ) -> bool {
        let Some(place) = self.on_screen(ui, player, point) else {
            return false;
        };
        let style = TextStyle::SMALL.sized(16.0).coloured(Colour::TEXT);
        let half_width = note
            .as_ref()
            .map_or(0.0, |note| style.width(note) / 2.0 + 13.0)
            .max(100.0);
        let mut safe = self.room_for_lines(ui).padded(half_width, 56.0);
        safe.take_bottom(40.0);
        let place = place.max(safe.corner).min(safe.end());
        if let Some(note) = note {
            let pill = Rect::around(
                place - vec2(0.0, 38.0),
                vec2(style.width(&note) + 26.0, 30.0),
            );
            ui.fill(pill, 15.0, Colour::PANEL.with_alpha(0.86));
            ui.text(pill, Align::Centre, style, &note);
        }
        ui.prompts(
            Rect::around(place, vec2(0.0, 40.0)),
            Align::Centre,
            &[(Action::Interact.into(), label)],
        )
        .is_some()
    }

    /// Draws the prompt for a player to swap with someone, with what that would come to. Returns whether it was asked for.
    pub(super) fn swap_prompt(
        &self,
        ui: &mut Ui,
        context: &Context,
        pair @ [player, other]: [usize; 2],
    ) -> bool {
        let catalog = &context.catalog;
        let Some(label) = self.swap_label(catalog, pair) else {
            return false;
        };
        let hat = self
            .street
            .hat(catalog, other)
            .zip(self.street.taste(catalog, other));
        let note = hat.and_then(|(hat, taste)| {
            let is_new = context.progress.gifts(&hat.name).is_empty();
            let name = format!("{}{}", hat.display_name, if is_new { " (new)" } else { "" });
            let rank = &catalog.hunt.ranks[catalog.hunt.rank(hat)].called;
            match self.day {
                Some(_) => Some(format!("{name} · {rank} · Wants {}", taste.called)),
                None => is_new.then_some(name),
            }
        });
        self.float_prompt(ui, player, self.prompt_point(other), label, note)
    }

    /// Over someone's head, or before their chest while their line is there.
    pub(super) fn prompt_point(&self, walker: usize) -> Vec3 {
        let rise = if self.speaker() == Some(walker) {
            -0.7
        } else {
            0.4
        };
        self.street.walkers()[walker].eyes() + Vec3::Y * rise
    }
}
