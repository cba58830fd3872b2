//! The rules of the day's hat hunt: trade up from a bare head to the day's prize, and run errands, before nightfall.
//!
//! The date is the seed, so everyone has the same street, prize and errands. One chain of swaps is planted in the crowd,
//! and the crowd's own hats make others. Whoever has swapped will swap again, so no swap can put the prize out of reach.

mod errands;
mod trading;

use chrono::{Datelike, NaiveDate};
use flaneur_people::catalog::Item;
use glam::FloatExt;

use crate::content::GameCatalog;
use crate::street::{Dice, STEP_SECONDS, Street};

pub(crate) use errands::Errand;
pub(crate) use trading::{Lead, Market};

/// One day, and how far the players have got with it.
pub(crate) struct Hunt {
    pub date: NaiveDate,
    /// The name of the hat to be won.
    pub prize: String,
    /// The walker who starts the day in it.
    pub owner: usize,
    pub is_won: bool,
    pub errands: Vec<Errand>,
    /// How many of them are done. They are run in order.
    pub errands_done: usize,
    /// Those who have swapped, in order.
    pub partners: Vec<usize>,
    pub seconds: f32,
}

/// The seed of a date's street: its digits, as in 20270101.
pub(crate) fn seed_of(date: NaiveDate) -> u32 {
    date.year().unsigned_abs() * 10_000 + date.month() * 100 + date.day()
}

impl Hunt {
    /// Plants the day's hats in its street. `None` if the content has no hat that could be won.
    pub fn begin(catalog: &GameCatalog, date: NaiveDate, street: &mut Street) -> Option<Self> {
        let mut dice = Dice::new(seed_of(date).into(), u64::MAX - 6);
        let (owner, prize) = trading::plant_chain(catalog, street, &mut dice)?;
        Some(Self {
            date,
            prize: prize.name.clone(),
            owner,
            is_won: false,
            errands: errands::draw(catalog, street, &mut dice),
            errands_done: 0,
            partners: Vec::new(),
            seconds: 0.0,
        })
    }

    pub fn step(&mut self) {
        if !self.is_complete() {
            self.seconds += STEP_SECONDS;
        }
    }

    /// The time of day.
    pub fn hour(&self, catalog: &GameCatalog) -> f32 {
        let rules = &catalog.hunt;
        rules
            .hours
            .0
            .lerp(rules.hours.1, (self.seconds / rules.seconds).min(1.0))
    }

    /// The errand that is being run.
    pub fn errand(&self) -> Option<&Errand> {
        self.errands.get(self.errands_done)
    }

    pub fn is_complete(&self) -> bool {
        self.is_won && self.errand().is_none()
    }

    pub fn is_over(&self, catalog: &GameCatalog) -> bool {
        self.is_complete() || self.seconds >= catalog.hunt.seconds
    }

    /// One for the prize, one for the errands, and one for having both early.
    pub fn stars(&self, catalog: &GameCatalog) -> [bool; 3] {
        [
            self.is_won,
            self.errand().is_none(),
            self.is_complete() && self.hour(catalog) < catalog.hunt.early,
        ]
    }

    /// Notes a swap with a stranger, which left the player with `hat`. Returns whether that won the prize.
    pub fn note_swap(&mut self, stranger: usize, hat: Option<&Item>) -> bool {
        if !self.partners.contains(&stranger) {
            self.partners.push(stranger);
        }
        let wins = !self.is_won && hat.is_some_and(|hat| hat.name == self.prize);
        self.is_won |= wins;
        wins
    }

    /// Notes a greeting. Returns whether that finished an errand.
    pub fn note_greeting(&mut self, stranger: usize) -> bool {
        let is_theirs = self.errand().is_some_and(|errand| errand.to == stranger);
        self.errands_done += usize::from(is_theirs);
        is_theirs
    }

    /// Who would swap what, as things stand.
    pub fn market<'a>(&'a self, catalog: &'a GameCatalog, street: &'a Street) -> Market<'a> {
        Market {
            catalog,
            street,
            partners: &self.partners,
        }
    }
}

#[cfg(test)]
mod tests {
    use flaneur_people::character::Character;

    use super::*;
    use crate::street::{describe_hat, in_hat};

    #[test]
    fn every_day_has_errands_and_a_prize_that_stays_within_reach_whatever_is_swapped() {
        let catalog = &GameCatalog::built_in().unwrap();
        let first = NaiveDate::from_ymd_opt(2027, 2, 20).unwrap();
        assert_eq!(seed_of(first), 20_270_220);
        for date in first.iter_days().take(12) {
            let mut street = Street::new(
                catalog,
                seed_of(date),
                catalog.hunt.strangers,
                Character::new(catalog),
            )
            .unwrap();
            let mut hunt = Hunt::begin(catalog, date, &mut street).unwrap();
            assert_eq!(
                (
                    catalog.hunt.rank(catalog.items.named(&hunt.prize).unwrap()),
                    hunt.errands.len()
                ),
                (3, 3)
            );
            let mut dice = Dice::new(seed_of(date).into(), 0);
            let mut leads = Vec::new();
            for swaps in 0.. {
                let market = hunt.market(catalog, &street);
                let held = street.hat(catalog, Street::PLAYER);
                let lead = market
                    .lead(&[held], &hunt.prize)
                    .unwrap_or_else(|| panic!("{date}"));
                assert_eq!(market.objection(lead.stranger, held), None);
                // The first few swaps are with anyone who will.
                let willing: Vec<_> = (1..=street.npcs())
                    .filter(|&other| market.objection(other, held).is_none())
                    .collect();
                let other = if (1..6).contains(&swaps) {
                    willing[dice.below(willing.len())]
                } else {
                    lead.stranger
                };
                leads.push(lead.swaps);
                let people =
                    [Street::PLAYER, other].map(|who| street.walkers()[who].character().clone());
                for (who, [own, theirs]) in [(Street::PLAYER, [0, 1]), (other, [1, 0])] {
                    street.recast(
                        catalog,
                        who,
                        in_hat(
                            catalog,
                            &people[own],
                            describe_hat(catalog, &people[theirs]).as_deref(),
                        ),
                    );
                }
                if hunt.note_swap(other, street.hat(catalog, Street::PLAYER)) {
                    break;
                }
            }
            // One swap for each rank at least, and no more than the seven that are planted.
            assert!((4..=7).contains(&leads[0]), "{date}: {leads:?}");
            assert!(
                leads.iter().skip(6).is_sorted_by(|a, b| a > b),
                "{date}: {leads:?}"
            );
        }
    }
}
