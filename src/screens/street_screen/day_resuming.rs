//! Writing down a day that is under way, and taking it up again. Hats, rumours, errands and the clock come back; everyone
//! starts again from where they stood that morning.

use std::error::Error;
use std::sync::Arc;

use flaneur_people::character::Character;

use super::StreetScreen;
use super::day::hat_on;
use crate::content::GameCatalog;
use crate::saves::UnfinishedDay;
use crate::street::{Street, in_hat};

impl StreetScreen {
    /// `None` unless a day is under way with every hat on a head.
    pub(in crate::screens) fn unfinished_day(&self) -> Option<UnfinishedDay> {
        let day = (self.day.as_ref())
            .filter(|day| day.is_under_way() && self.street.swapping().is_none())?;
        let hunt = &day.hunt;
        let hat = |walker: usize| hat_on(self.people.catalog(), &self.street, walker);
        let second = self.second_walker.filter(|&walker| hat(walker).is_some());
        let is_stranger = |walker: &usize| Some(*walker) != self.second_walker;
        let partners = hunt.partners.iter().copied().filter(is_stranger);
        let heard_of = hunt.notebook.rumours.iter().map(|rumour| rumour.stranger);
        Some(UnfinishedDay {
            date: hunt.date,
            plan: hunt.plan(),
            seconds: hunt.seconds.ceil() as u32,
            swaps: hunt.swaps,
            won_in: hunt.won_in,
            errands_done: hunt.errands_done,
            held: day.carried.clone().or_else(|| hat(Street::PLAYER)),
            second: second.map(|walker| self.street.walkers()[walker].character().code()),
            partners: partners.map(|stranger| (stranger, hat(stranger))).collect(),
            rumours: heard_of.filter(is_stranger).collect(),
            trail: Vec::from_iter(
                day.trail
                    .iter()
                    .map(|(giver, name)| (giver.code(), name.clone())),
            ),
            new_hats: day.new_hats,
            winner: hunt.won_in.map(|_| day.prize_wearer.code()),
        })
    }

    /// The street of a day as it was left, with its menu open.
    pub(in crate::screens) fn for_unfinished_day(
        catalog: &Arc<GameCatalog>,
        kept: UnfinishedDay,
        player: Character,
    ) -> Result<Self, Box<dyn Error>> {
        let mut screen = Self::for_day(catalog, kept.date, player.clone())?;
        let catalog = &Arc::clone(screen.people.catalog());
        let Self {
            day: Some(day),
            street,
            second_walker,
            ..
        } = &mut screen
        else {
            unreachable!("it was made for a day");
        };
        let is_stranger = |walker: &usize| (1..=street.npcs()).contains(walker);
        if kept.plan != day.hunt.plan()
            || !kept.partners.keys().chain(&kept.rumours).all(is_stranger)
        {
            return Err("the game or its mods have changed that day's street".into());
        }
        for (&stranger, hat) in &kept.partners {
            let person = in_hat(
                catalog,
                street.walkers()[stranger].character(),
                hat.as_deref(),
            );
            street.recast(catalog, stranger, person);
        }
        let person = |code: &String| Character::from_code(catalog, code);
        if let Some(code) = &kept.second {
            *second_walker = Some(street.admit(catalog, person(code)?, street.player().place()));
            day.has_second = true;
        }
        if let Some(code) = &kept.winner {
            day.prize_wearer = person(code)?;
        }
        for (code, name) in &kept.trail {
            day.trail.push((person(code)?, name.clone()));
        }
        day.new_hats = kept.new_hats;
        day.carried = kept.held;
        let hunt = &mut day.hunt;
        hunt.seconds = kept.seconds.max(1) as f32;
        hunt.swaps = kept.swaps;
        hunt.won_in = kept.won_in;
        hunt.errands_done = kept.errands_done.min(hunt.errands.len());
        hunt.partners = kept.partners.keys().copied().collect();
        hunt.recall_rumours(catalog, street, &kept.rumours);
        screen.hour = hunt.hour(catalog);
        screen.set_player(catalog, player);
        for stranger in kept.partners.into_keys() {
            screen.remember_swap(stranger);
        }
        screen.find_chain(catalog);
        screen.follow_step_on(catalog, Street::PLAYER);
        Ok(screen)
    }
}
