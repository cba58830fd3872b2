//! The hat hunt as it is played: its street, its clock, and what swaps and greetings do in it.

use std::error::Error;
use std::sync::Arc;

use chrono::NaiveDate;
use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::Character;
use flaneur_people::internal::ItemDescription;

use super::banner::Banner;
use super::conversation::Answer;
use super::day_menu::DayMenu;
use super::{Mode, StreetScreen};
use crate::content::{GameCatalog, Topic};
use crate::hunt::{Hunt, catalog_of, seed_of};
use crate::saves::{DayResult, Saves};
use crate::scene::Cue;
use crate::screens::Context;
use crate::street::{Street, describe_hat, in_hat};
use crate::ui::Ui;

/// How long directions last.
pub(super) const DIRECTIONS_STEPS: u32 = 25 * 60;

/// Seconds.
const PARTNERS_REST: f64 = 5.0;

pub(super) struct Day {
    pub hunt: Hunt,
    /// The player in their own hat, which stays at home.
    pub player: Character,
    /// The hat in the hands of a player who keeps their head covered, as [`describe_hat`] gives it.
    pub carried: Option<String>,
    /// The prize, on its owner and then on whoever won it.
    pub prize_wearer: Character,
    /// The steps for which the way to the errand is still known.
    pub directions: u32,
    /// Whoever last swapped, and the street's seconds until which they are not offered again, so that a stray press undoes nothing.
    pub resting_partner: Option<(usize, f64)>,
    /// The stranger who was last heard of.
    pub latest_rumour: Option<usize>,
    /// Each hat that has been got, in order, on whoever it came from; and their name.
    pub trail: Vec<(Character, String)>,
    pub new_hats: usize,
    pub is_over: bool,
    /// Whether the second player's walker has stood in this street, and so may have a hat of it.
    pub has_second: bool,
    /// The stars of all days when this one was first played.
    pub stars_before: Option<usize>,
}

impl Day {
    pub fn is_under_way(&self) -> bool {
        self.hunt.seconds > 0.0 && !self.is_over
    }

    pub fn carried_hat<'a>(&self, catalog: &'a GameCatalog) -> Option<&'a Item> {
        catalog
            .items
            .named(ItemDescription::parse(self.carried.as_ref()?).item)
    }

    /// Takes `person` as the player, and gives them as they appear in the street.
    pub fn dress(
        &mut self,
        catalog: &GameCatalog,
        street: &Street,
        person: Character,
    ) -> Character {
        let held = self
            .carried
            .take()
            .or_else(|| hat_on(catalog, street, Street::PLAYER));
        self.player = person;
        if is_covered(catalog, &self.player) {
            self.carried = held;
            return self.player.clone();
        }
        in_hat(catalog, &self.player, held.as_deref())
    }

    /// The second player as they appear in the street.
    pub fn dress_second(
        &mut self,
        catalog: &GameCatalog,
        street: &Street,
        walker: usize,
        person: &Character,
    ) -> Character {
        let held = hat_on(catalog, street, walker).filter(|_| self.has_second);
        self.has_second = true;
        if !is_covered(catalog, person) {
            return in_hat(catalog, person, held.as_deref());
        }
        // A hat that the chain needs must not vanish, so they stay who they were until they have passed it on.
        if held.is_some() {
            street.walkers()[walker].character()
        } else {
            person
        }
        .clone()
    }
}

pub(super) fn hat_on(catalog: &GameCatalog, street: &Street, walker: usize) -> Option<String> {
    street
        .hat(catalog, walker)
        .and(describe_hat(catalog, street.walkers()[walker].character()))
}

fn is_covered(catalog: &GameCatalog, person: &Character) -> bool {
    person
        .item_in(catalog, Slot::HEADWEAR)
        .is_some_and(|hat| hat.is_religious)
}

impl StreetScreen {
    /// The street of a date's hunt, with its menu open.
    pub(in crate::screens) fn for_day(
        catalog: &Arc<GameCatalog>,
        date: NaiveDate,
        player: Character,
    ) -> Result<Self, Box<dyn Error>> {
        let catalog = &Arc::new(catalog_of(catalog, date)?);
        let bareheaded = if is_covered(catalog, &player) {
            player.clone()
        } else {
            in_hat(catalog, &player, None)
        };
        let mut street = Street::new(catalog, seed_of(date), catalog.hunt.strangers, bareheaded)?;
        let hunt = Hunt::begin(catalog, date, &mut street)
            .ok_or("no stranger would swap any hat of hat_hunt.ron")?;
        let mut screen = Self::new(catalog, street, seed_of(date));
        screen.hour = hunt.hour(catalog);
        screen.day = Some(Day {
            prize_wearer: hunt.notebook.rumours[0].person.clone(),
            hunt,
            player,
            carried: None,

            directions: 0,
            latest_rumour: None,
            resting_partner: None,

            trail: Vec::new(),
            new_hats: 0,
            is_over: false,
            has_second: false,
            stars_before: None,
        });
        screen.open_day_menu();
        Ok(screen)
    }

    /// Whether this is a hunt's street.
    pub(in crate::screens) fn is_hunt(&self) -> bool {
        self.day.is_some()
    }

    pub(in crate::screens) fn open_day_menu(&mut self) {
        self.mode = Mode::DayMenu(DayMenu::new(&mut self.street));
        self.cameras.glide();
    }

    /// Runs the clock and draws the cards. Gives the menu when the day has not begun, or has ended.
    pub(super) fn step_day(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Mode> {
        let day = self.day.as_mut()?;
        let catalog = &context.catalog;
        day.directions = day.directions.saturating_sub(1);
        let is_quiet = self.banner.is_none() && self.street.swapping().is_none();
        if day.is_over || day.hunt.seconds == 0.0 || (is_quiet && day.hunt.is_over(catalog)) {
            if day.hunt.seconds > 0.0 {
                self.end_day(context);
            }
            return Some(Mode::DayMenu(DayMenu::new(&mut self.street)));
        }
        day.hunt.step();
        self.hour = day.hunt.hour(catalog);
        self.day_cards(ui, context);
        None
    }

    pub(super) fn end_day(&mut self, context: &mut Context) {
        let Some(day) = self.day.as_mut().filter(|day| !day.is_over) else {
            return;
        };
        day.is_over = true;
        context.saves.iter().for_each(Saves::drop_unfinished_day);
        context.cues.push(Cue::Fanfare {
            won: day.hunt.stars().contains(&true),
        });
        keep_result(&day.hunt, context);
    }

    /// What a stranger has to say for the day's sake, on being greeted.
    pub(super) fn greeted_in_day(
        &mut self,
        context: &mut Context,
        [player, stranger]: [usize; 2],
        is_first: bool,
    ) -> Option<Answer> {
        let name = self.given_name(stranger);
        let day = self.day.as_mut()?;
        if day.hunt.note_greeting(stranger) {
            let count = format!(
                "{} of {} errands",
                day.hunt.errands_done,
                day.hunt.errands.len()
            );
            self.banner = Some(Banner::win(format!("Delivered to {name}!"), count));
            context.cues.extend([
                Cue::Fanfare { won: true },
                Cue::Rumble {
                    strength: 0.4,
                    seconds: 0.2,
                },
            ]);
            keep_result(&day.hunt, context);
            self.street.accost(player, stranger, true);
            return Some(Answer::Exactly(
                day.hunt.errands[day.hunt.errands_done - 1].thanks.clone(),
            ));
        }
        let is_warm = self.street.is_warm(stranger);
        if is_warm {
            day.directions = DIRECTIONS_STEPS;
        }
        if is_warm
            && is_first
            && !day.hunt.notebook.has(stranger)
            && let Some(other) = day.hunt.hear_rumour(&context.catalog, &self.street)
        {
            day.latest_rumour = Some(other);
            self.follow_step_on(&context.catalog, player);
            return (other != stranger).then_some(Answer::About(other));
        }
        let is_asked = is_first
            && !day.hunt.notebook.has(stranger)
            && (!is_warm || day.hunt.errand().is_some());
        is_asked.then_some(Answer::On(Topic::Pointing))
    }

    /// `is_new` is whether the hat that the player got is new to the collection.
    pub(super) fn swapped_in_day(
        &mut self,
        context: &mut Context,
        pair @ [player, other]: [usize; 2],
        is_new: bool,
    ) {
        let catalog = &Arc::clone(&context.catalog);
        let hat = self.held_hat(catalog, player);
        let giver = (self.giver_in_hat(catalog, pair), self.given_name(other));
        let Some(day) = self.day.as_mut().filter(|_| !self.street.is_player(other)) else {
            return;
        };
        day.new_hats += usize::from(is_new);
        day.resting_partner = Some((other, self.street.seconds() + PARTNERS_REST));
        day.trail
            .extend((hat.is_some() && !day.hunt.partners.contains(&other)).then_some(giver));
        if day.hunt.note_swap(other, hat)
            && let Some(hat) = hat
        {
            let score = format!("In {} swaps. Par is {}", day.hunt.swaps, day.hunt.par);
            self.banner = Some(Banner::win(
                format!("The {} is yours!", hat.display_name.to_lowercase()),
                score,
            ));
            day.prize_wearer = self.street.walkers()[player].character().clone();
            context.cues.extend([
                Cue::Fanfare { won: true },
                Cue::Rumble {
                    strength: 0.6,
                    seconds: 0.4,
                },
            ]);
            keep_result(&day.hunt, context);
            if player == Street::PLAYER {
                self.frame_celebration();
            }
        }
        self.find_chain(catalog);
        self.follow_step_on(catalog, player);
    }

    /// Turns the arrow to the rarest hat of the notebook that a player could have now, if there is one.
    pub(super) fn follow_step_on(&mut self, catalog: &GameCatalog, player: usize) {
        let heard_of = self
            .day
            .iter()
            .flat_map(|day| &day.hunt.notebook.rumours)
            .map(|rumour| [player, rumour.stranger]);
        let is_step_on = |&pair: &[usize; 2]| {
            self.objection(catalog, pair).is_none() && !self.is_trade_down(catalog, pair)
        };
        if let Some([_, next]) = { heard_of }.find(is_step_on)
            && let Some(day) = &mut self.day
        {
            day.hunt.notebook.follow(next);
        }
    }

    pub(super) fn find_chain(&mut self, catalog: &GameCatalog) {
        let held: Vec<_> = self
            .street
            .players()
            .map(|player| self.held_hat(catalog, player))
            .collect();
        if let Some(day) = &mut self.day {
            day.hunt.find_chain(catalog, &self.street, &held);
        }
    }
}

/// Stars are kept as they are earned, so that quitting in the middle of a day loses none.
fn keep_result(hunt: &Hunt, context: &mut Context) {
    let stars = hunt.stars().into_iter().map(u8::from).sum();
    let seconds = if hunt.is_complete() {
        hunt.seconds
    } else {
        context.catalog.hunt.seconds
    };
    context.progress.add_result(
        hunt.date,
        DayResult {
            stars,
            seconds: seconds as u32,
        },
    );
    context.keep_progress();
}
