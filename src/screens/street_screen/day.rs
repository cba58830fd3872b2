//! The hat hunt as it is played: its street, its clock, and what swaps and greetings do in it.

use std::sync::Arc;

use chrono::NaiveDate;
use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::Character;
use flaneur_people::internal::ItemDescription;

use super::day_menu::DayMenu;
use super::{Mode, StreetScreen};
use crate::content::{GameCatalog, Topic};
use crate::hunt::{Hunt, Lead, seed_of};
use crate::saves::DayResult;
use crate::scene::Cue;
use crate::screens::Context;
use crate::street::{Street, describe_hat, in_hat};
use crate::ui::Ui;

/// How long directions last, and a banner.
pub(super) const DIRECTIONS_STEPS: u32 = 15 * 60;
const BANNER_STEPS: u32 = 200;

pub(super) struct Day {
    pub hunt: Hunt,
    /// The player in their own hat, which stays at home.
    pub player: Character,
    /// The hat in the hands of a player who keeps their head covered, as [`describe_hat`] gives it.
    pub carried: Option<String>,
    /// The prize's owner as they started the day.
    pub owner: Character,
    pub lead: Option<Lead>,
    /// The steps for which the way to the lead and the errand is still known.
    pub directions: u32,
    /// Large words, smaller ones, and the steps that they have left.
    pub banner: Option<(String, String, u32)>,
    /// Each hat that has been got, in order, on whoever it came from; and their name.
    pub trail: Vec<(Character, String)>,
    pub new_hats: usize,
    pub is_over: bool,
    /// Whether the second player's walker has stood in this street, and so may have a hat of it.
    has_second: bool,
}

impl Day {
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

fn hat_on(catalog: &GameCatalog, street: &Street, walker: usize) -> Option<String> {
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
    /// The street of a date's hunt, with its menu open. `None` if the content has no hat that could be won.
    pub(in crate::screens) fn for_day(
        catalog: &Arc<GameCatalog>,
        date: NaiveDate,
        player: Character,
    ) -> Option<Self> {
        let bareheaded = if is_covered(catalog, &player) {
            player.clone()
        } else {
            in_hat(catalog, &player, None)
        };
        let mut street =
            Street::new(catalog, seed_of(date), catalog.hunt.strangers, bareheaded).ok()?;
        let hunt = Hunt::begin(catalog, date, &mut street)?;
        let mut screen = Self::new(catalog, street, seed_of(date));
        screen.hour = hunt.hour(catalog);
        screen.day = Some(Day {
            owner: screen.street.walkers()[hunt.owner].character().clone(),
            hunt,
            player,
            carried: None,
            lead: None,
            directions: 0,
            banner: None,
            trail: Vec::new(),
            new_hats: 0,
            is_over: false,
            has_second: false,
        });
        screen.open_day_menu();
        Some(screen)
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
        day.banner.take_if(|(.., steps)| {
            *steps -= 1;
            *steps == 0
        });
        let is_quiet = day.banner.is_none() && self.street.swapping().is_none();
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

    pub(super) fn begin_day(&mut self, catalog: &GameCatalog) {
        self.find_lead(catalog);
        if let Some(day) = &mut self.day {
            day.hunt.step();
            day.directions = DIRECTIONS_STEPS;
        }
    }

    pub(super) fn end_day(&mut self, context: &mut Context) {
        let Some(day) = self.day.as_mut().filter(|day| !day.is_over) else {
            return;
        };
        day.is_over = true;
        context.cues.push(Cue::Fanfare {
            won: day.hunt.stars(&context.catalog).contains(&true),
        });
        keep_result(&day.hunt, context);
    }

    /// What a stranger has to say for the day's sake, on being greeted.
    pub(super) fn greeted_in_day(
        &mut self,
        context: &mut Context,
        [player, stranger]: [usize; 2],
        is_first: bool,
    ) -> Option<Topic> {
        let name = self.given_name(&context.catalog, stranger);
        let day = self.day.as_mut()?;
        if day.hunt.note_greeting(stranger) {
            let count = format!(
                "{} of {} errands",
                day.hunt.errands_done,
                day.hunt.errands.len()
            );
            day.banner = Some((format!("Delivered to {name}!"), count, BANNER_STEPS));
            context.cues.extend([
                Cue::Fanfare { won: true },
                Cue::Rumble {
                    strength: 0.4,
                    seconds: 0.2,
                },
            ]);
            keep_result(&day.hunt, context);
            self.street.accost(player, stranger, true);
            return Some(Topic::Receiving);
        }
        let helps = is_first
            && self.street.is_warm(stranger)
            && day.lead.is_none_or(|lead| lead.stranger != stranger);
        helps.then(|| {
            day.directions = DIRECTIONS_STEPS;
            Topic::Pointing
        })
    }

    /// `is_new` is whether the hat that the player got is new to the collection.
    pub(super) fn swapped_in_day(
        &mut self,
        context: &mut Context,
        [player, other]: [usize; 2],
        is_new: bool,
    ) {
        let catalog = &Arc::clone(&context.catalog);
        let hat = self.held_hat(catalog, player);
        let name = self.given_name(catalog, other);
        let Some(day) = &mut self.day else { return };
        day.new_hats += usize::from(is_new);
        if let Some(hat) =
            hat.filter(|_| !day.hunt.partners.contains(&other) && !self.street.is_player(other))
        {
            let described = day
                .carried
                .clone()
                .filter(|_| player == Street::PLAYER)
                .or_else(|| hat_on(catalog, &self.street, player));
            let giver = in_hat(
                catalog,
                self.street.walkers()[other].character(),
                described.as_deref(),
            );
            let rank = catalog.hunt.rank(hat);
            let rank_of = |(giver, _): &(Character, String)| {
                giver
                    .item_in(catalog, Slot::HEADWEAR)
                    .map(|hat| catalog.hunt.rank(hat))
            };
            if day
                .trail
                .iter()
                .filter_map(rank_of)
                .max()
                .is_some_and(|best| rank > best)
            {
                day.banner = Some((
                    format!("{}!", hat.display_name),
                    format!(
                        "Your first {} hat today",
                        catalog.hunt.ranks[rank].called.to_lowercase()
                    ),
                    BANNER_STEPS / 2,
                ));
            }
            day.trail.push((giver, name));
        }
        if day.hunt.note_swap(other, hat)
            && let Some(hat) = hat
        {
            let rest = if day.hunt.is_complete() {
                "And every errand is done"
            } else {
                "Now for the errands"
            };
            day.banner = Some((
                format!("The {} is yours!", hat.display_name.to_lowercase()),
                rest.into(),
                BANNER_STEPS,
            ));
            context.cues.extend([
                Cue::Fanfare { won: true },
                Cue::Rumble {
                    strength: 0.6,
                    seconds: 0.4,
                },
            ]);
            keep_result(&day.hunt, context);
        }
        self.find_lead(catalog);
    }

    pub(super) fn find_lead(&mut self, catalog: &GameCatalog) {
        let held: Vec<_> = self
            .street
            .players()
            .map(|player| self.held_hat(catalog, player))
            .collect();
        if let Some(day) = &mut self.day {
            day.lead = day
                .hunt
                .market(catalog, &self.street)
                .lead(&held, &day.hunt.prize)
                .filter(|_| !day.hunt.is_won);
        }
    }
}

/// Stars are kept as they are earned, so that quitting in the middle of a day loses none.
fn keep_result(hunt: &Hunt, context: &mut Context) {
    let stars = hunt.stars(&context.catalog).into_iter().map(u8::from).sum();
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
