//! The rules of the day's hat hunt: trade up from a bare head to the day's prize, and run errands, before nightfall.
//!
//! The date is the seed, so everyone has the same street, prize and errands. Who has what is learnt by asking. One chain of swaps is planted in the crowd,
//! and the crowd's own hats make others. Whoever has swapped will swap again, so no swap can put the prize out of reach.

mod errands;
mod notebook;
mod trading;

use chrono::{Datelike, NaiveDate};
use flaneur_people::catalog::{ContentError, Item};
use glam::FloatExt;

use crate::content::GameCatalog;
use crate::street::{Dice, STEP_SECONDS, Street};

pub(crate) use errands::Errand;
pub(crate) use notebook::{Notebook, Rumour};
pub(crate) use trading::Market;

/// One day, and how far the players have got with it.
pub(crate) struct Hunt {
    pub date: NaiveDate,
    /// The name of the hat to be won.
    pub prize: String,
    /// The stranger who had it in the morning.
    prize_owner: usize,
    /// The fewest swaps that win it, and the number that did.
    pub par: usize,
    pub won_in: Option<usize>,
    /// With strangers, so far.
    pub swaps: usize,
    /// The strangers of a shortest chain from here to the prize. It is empty once that is won.
    pub chain: Vec<usize>,
    pub notebook: Notebook,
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

/// The content with a date's cast in use, in place of any other.
pub(crate) fn catalog_of(
    catalog: &GameCatalog,
    date: NaiveDate,
) -> Result<GameCatalog, ContentError> {
    let mut files = catalog.files.clone();
    files.choose_cast(&catalog.hunt.casts[day_number(date) % catalog.hunt.casts.len()]);
    GameCatalog::load(files)
}

fn day_number(date: NaiveDate) -> usize {
    date.num_days_from_ce().unsigned_abs() as usize
}

impl Hunt {
    /// Plants the day's hats in its street. `None` if the content has no hat that could be won.
    pub fn begin(catalog: &GameCatalog, date: NaiveDate, street: &mut Street) -> Option<Self> {
        let mut dice = Dice::new(seed_of(date).into(), u64::MAX - 6);
        let prize = trading::plant_chain(catalog, street, day_number(date), &mut dice)?;
        let mut hunt = Self {
            date,
            prize: prize.name.clone(),
            prize_owner: 0,
            par: 0,
            won_in: None,
            swaps: 0,
            chain: Vec::new(),
            notebook: Notebook::default(),
            errands: errands::draw(catalog, street, &mut dice),
            errands_done: 0,
            partners: Vec::new(),
            seconds: 0.0,
        };
        hunt.find_chain(catalog, street, &[None]);
        hunt.par = hunt.chain.len();
        hunt.prize_owner = hunt.hear_rumour(catalog, street)?;
        Some(hunt)
    }

    /// What tells this day's street from one that other content would make.
    pub fn plan(&self) -> (String, Vec<usize>) {
        let errands = self.errands.iter().map(|errand| errand.to);
        (
            self.prize.clone(),
            [self.prize_owner].into_iter().chain(errands).collect(),
        )
    }

    /// Fills the notebook with these strangers, in place of any that it has.
    pub fn recall_rumours(&mut self, catalog: &GameCatalog, street: &Street, strangers: &[usize]) {
        self.notebook = Notebook::default();
        for &stranger in strangers {
            self.notebook.write(catalog, street, stranger);
        }
    }

    /// Call it whenever hats have moved. `held` are the players'.
    pub fn find_chain(&mut self, catalog: &GameCatalog, street: &Street, held: &[Option<&Item>]) {
        let chain = self
            .market(catalog, street)
            .chain(held, &self.prize, |stranger| self.notebook.has(stranger));
        self.chain = chain.filter(|_| self.won_in.is_none()).unwrap_or_default();
    }

    /// Adds someone to the notebook, and gives who; `None` if it has the whole chain already.
    pub fn hear_rumour(&mut self, catalog: &GameCatalog, street: &Street) -> Option<usize> {
        self.notebook.hear(
            &Market {
                catalog,
                street,
                partners: &self.partners,
            },
            &self.chain,
        )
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
        self.won_in.is_some() && self.errand().is_none()
    }

    pub fn is_over(&self, catalog: &GameCatalog) -> bool {
        self.is_complete() || self.seconds >= catalog.hunt.seconds
    }

    /// One for the prize, one for winning it at par, and one for the errands.
    pub fn stars(&self) -> [bool; 3] {
        [
            self.won_in.is_some(),
            self.won_in.is_some_and(|swaps| swaps <= self.par),
            self.errand().is_none(),
        ]
    }

    /// Notes a swap with a stranger, which left the player with `hat`. Returns whether that won the prize.
    pub fn note_swap(&mut self, stranger: usize, hat: Option<&Item>) -> bool {
        if !self.partners.contains(&stranger) {
            self.partners.push(stranger);
        }
        self.swaps += 1;
        self.notebook.strike_out(stranger);
        let wins = self.won_in.is_none() && hat.is_some_and(|hat| hat.name == self.prize);
        if wins {
            self.won_in = Some(self.swaps);
            self.notebook = Notebook::default();
        }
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
    fn every_day_has_its_own_cast_and_a_prize_that_asking_leads_to_whatever_is_swapped() {
        let built_in = GameCatalog::built_in().unwrap();
        let first = NaiveDate::from_ymd_opt(2027, 2, 20).unwrap();
        assert_eq!(seed_of(first), 20_270_220);
        let mut yesterday = (None, String::new());
        for date in first.iter_days().take(10) {
            let catalog = &catalog_of(&built_in, date).unwrap();
            let mut street = Street::new(
                catalog,
                seed_of(date),
                catalog.hunt.strangers,
                Character::new(catalog),
            )
            .unwrap();
            let mut hunt = Hunt::begin(catalog, date, &mut street).unwrap();
            let today = (catalog.files.chosen_cast(), hunt.prize.clone());
            assert!(today.0 != yesterday.0 && today.1 != yesterday.1);
            yesterday = today;
            assert_eq!(
                (
                    catalog.hunt.rank(catalog.items.named(&hunt.prize).unwrap()),
                    hunt.errands.len()
                ),
                (3, 3)
            );
            // One swap for each rank at least, and no more than the seven that are planted.
            assert!((4..=7).contains(&hunt.par), "{date}");
            let mut dice = Dice::new(seed_of(date).into(), 0);
            while hunt.won_in.is_none() {
                let rumours = std::iter::from_fn(|| hunt.hear_rumour(catalog, &street))
                    .take(30)
                    .count();
                assert!(
                    rumours < 30 && hunt.notebook.has(hunt.chain[0]) && hunt.swaps < 20,
                    "{date}"
                );
                let market = hunt.market(catalog, &street);
                let held = street.hat(catalog, Street::PLAYER);
                assert_eq!(market.objection(hunt.chain[0], held), None);
                // A few swaps are with anyone who will.
                let willing: Vec<_> = (1..=street.npcs())
                    .filter(|&other| market.objection(other, held).is_none())
                    .collect();
                let other = if (1..6).contains(&hunt.swaps) {
                    willing[dice.below(willing.len())]
                } else {
                    hunt.chain[0]
                };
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
                let held = street.hat(catalog, Street::PLAYER);
                hunt.note_swap(other, held);
                hunt.find_chain(catalog, &street, &[held]);
            }
            assert_eq!(hunt.stars(), [true, hunt.swaps == hunt.par, false]);
        }
    }
}
