//! Creates a street in which everyone is already strolling, sitting, looking or talking.

use std::collections::BTreeMap;

use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use glam::{Vec2, vec2};

use super::grid::Grid;
use super::layout::{Activity, Furniture};
use super::mind::{Mind, Task};
use super::profile::LARGEST_RADIUS;
use super::tempo::THOUGHT_SECONDS;
use super::{Dice, Layout, MOST_NPCS, PLAYER_MOOD, Street, Walker};
use crate::content::GameCatalog;
use crate::platform::background;

/// Metres between the places where people start.
const SPACING: f32 = 1.25;
/// The share of people who start at a spot, for as long as there are free pairs of spots.
const SETTLED: f32 = 0.25;
/// The share of companions who hold hands.
const COUPLES: f32 = 0.65;

type Cell = (i32, i32);

/// More strangers were asked for than a street holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a crowd of {0} is too large: the street holds at most {MOST_NPCS}")]
pub struct CrowdTooLarge(pub usize);

/// A stranger's mood from −1 to 1, given that of their kind. It is the first draw of their dice.
pub(crate) fn draw_mood(usual: f32, dice: &mut Dice) -> f32 {
    (usual + 0.7 * dice.signed()).clamp(-1.0, 1.0)
}

impl Street {
    /// A street sized for `npcs` strangers, each already in the middle of a task.
    pub fn new(
        catalog: &GameCatalog,
        seed: u32,
        npcs: usize,
        player: Character,
    ) -> Result<Self, CrowdTooLarge> {
        if npcs > MOST_NPCS {
            return Err(CrowdTooLarge(npcs));
        }
        let layout = Layout::new(catalog, seed.into(), npcs);
        let mut player = Walker::new(catalog, player, PLAYER_MOOD, || 0.0);
        player.spawn_at(&layout, Self::player_start(&layout), Vec2::Y, 0.0);
        let mut street = Self {
            walkers: vec![player],
            minds: vec![Mind {
                mood: PLAYER_MOOD,
                seconds_left: f32::INFINITY,
                ..Mind::new(Dice::new(layout.seed, u64::MAX - 4), None)
            }],
            is_taken: vec![false; layout.spots.len()],
            gestures: catalog.gestures.clone(),
            manners: catalog.manners.clone(),
            hat_swap: None,
            grid: Grid::new(layout.half_size.with_x(layout.square()[1].x)),
            happenings: Vec::new(),
            remarks: Vec::new(),
            npcs,
            second: None,
            steps: 0,
            watched: None,
            layout,
        };
        street.populate(catalog, seed, npcs);
        street.grid.fill(street.walkers.iter().map(Walker::place));
        Ok(street)
    }

    /// Where the player starts, facing +Z: on the sunny side of the road, with the square ahead.
    fn player_start(layout: &Layout) -> Vec2 {
        vec2(layout.kerb().x - 1.2, -11.0)
    }

    /// Adds `npcs` strangers.
    fn populate(&mut self, catalog: &GameCatalog, seed: u32, npcs: usize) {
        let strangers =
            background::on_every_core(npcs, |npc| self.stranger(catalog, seed, npc as u32));
        for (walker, mind) in strangers {
            self.walkers.push(walker);
            self.minds.push(mind);
        }
        let mut dice = Dice::new(self.layout.seed, u64::MAX - 1);
        for leader in (1..npcs).step_by(2) {
            if dice.chance(self.layout.plan.in_pairs)
                && !self.minds[leader..=leader + 1].iter().any(Mind::is_jogger)
            {
                self.minds[leader].companion = Some(leader + 1);
                self.minds[leader + 1].companion = Some(leader);
                self.minds[leader + 1].holds_hands = dice.chance(COUPLES);
            }
        }
        let parties: Vec<usize> = (1..=npcs)
            .filter(|&index| self.leader_of(index).is_none())
            .collect();
        let mut pairs: Vec<usize> = (0..self.layout.spots.len()).step_by(2).collect();
        pairs
            .retain(|&spot| self.layout.spots[spot].activity != Activity::Wait || dice.chance(0.7));
        let mut strollers = Vec::new();
        for index in parties {
            let settles =
                !pairs.is_empty() && !self.minds[index].is_jogger() && dice.chance(SETTLED);
            let pair = settles.then(|| dice.below(pairs.len()));
            if let Some(pair) = pair.filter(|&pair| self.can_use(index, pairs[pair])) {
                let spot = pairs.swap_remove(pair) + dice.below(2);
                self.start_at(index, spot);
                self.minds[index]
                    .companion
                    .into_iter()
                    .for_each(|companion| self.start_at(companion, spot ^ 1));
            } else {
                strollers.push(index);
            }
        }
        self.scatter(&strollers, &mut dice);
        self.warm_up();
    }

    fn stranger(&self, catalog: &GameCatalog, seed: u32, npc: u32) -> (Walker, Mind) {
        let mut dice = Dice::new(self.layout.seed, npc.into());
        let (pace, mood) = Character::npc_kind(catalog, seed, npc)
            .map_or((1.0, 0.0), |kind| (kind.pace, kind.mood));
        let mood = draw_mood(mood, &mut dice);
        let pace = pace
            * if pace < Mind::JOGGING {
                dice.between(self.layout.plan.pace)
            } else {
                dice.between((1.0, 1.1))
            };
        let character = Character::npc(catalog, seed, npc);
        let walker = Walker::new(catalog, character, mood, || dice.signed());
        let mind = Mind {
            pace,
            mood,
            ..Mind::new(dice, Some(npc))
        };
        (walker, mind)
    }

    fn start_at(&mut self, index: usize, number: usize) {
        let spot = self.layout.spots[number];
        let walker = &mut self.walkers[index];
        walker.spawn_at(
            &self.layout,
            spot.place(walker.radius() + 0.04),
            spot.facing(),
            0.0,
        );
        self.stay_at_spot(index, number);
    }

    /// Sets people strolling from clear places, each with any companion beside them.
    fn scatter(&mut self, strollers: &[usize], dice: &mut Dice) {
        let (mut free, order) = self.starting_places(dice);
        let mut order = order.into_iter();
        let mut waiting: Vec<usize> = strollers.iter().rev().copied().collect();
        while let Some(index) = waiting.pop() {
            let (cell, place) = order
                .find_map(|cell| free.remove_entry(&cell))
                .expect("the plan leaves room for everyone");
            let way = if dice.chance(0.75) {
                -place.x.signum()
            } else {
                place.x.signum()
            };
            let speed = self.minds[index].pace * self.walkers[index].natural_speed();
            let companion = self.minds[index].companion;
            let beside = companion.and_then(|_| {
                [1, -1]
                    .into_iter()
                    .find_map(|step| free.remove(&(cell.0 + step, cell.1)))
            });
            self.minds[index].way = way;
            self.minds[index].task = Task::Stroll { goal: place };
            match companion.zip(beside) {
                Some((companion, beside)) if dice.chance(0.3) => {
                    for (who, from, to) in [(index, place, beside), (companion, beside, place)] {
                        self.walkers[who].spawn_at(
                            &self.layout,
                            from,
                            (to - from).normalize(),
                            0.0,
                        );
                    }
                    self.start_chat(index, companion);
                    continue;
                }
                Some((companion, beside)) => {
                    self.walkers[companion].spawn_at(&self.layout, beside, Vec2::Y * way, speed);
                    self.start_task(companion, Task::Follow, 0.0);
                }
                None => companion.into_iter().for_each(|companion| {
                    self.minds[index].companion = None;
                    self.minds[companion].companion = None;
                    waiting.push(companion);
                }),
            }
            self.walkers[index].spawn_at(&self.layout, place, Vec2::Y * way, speed);
            self.start_stroll(
                index,
                (place.x.abs() - self.layout.kerb().x).abs() < 1.5
                    || self.minds[index].is_jogger()
                    || place.x > self.layout.half_size.x - 1.5,
            );
        }
    }

    /// Places well apart, and an order for them in which those near the middle tend to come first.
    fn starting_places(&mut self, dice: &mut Dice) -> (BTreeMap<Cell, Vec2>, Vec<Cell>) {
        self.grid.fill(self.walkers.iter().map(Walker::place));
        let layout = &self.layout;
        let start = Self::player_start(&self.layout);
        let low = (-layout.half_size / SPACING).as_ivec2();
        let high = (layout.square()[1].with_y(layout.half_size.y) / SPACING).as_ivec2();
        let mut places = BTreeMap::new();
        let mut order = Vec::new();
        for cell in
            (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| (column, row)))
        {
            let jitter = vec2(dice.signed(), dice.signed()) * (SPACING / 2.0 - LARGEST_RADIUS);
            let place = vec2(cell.0 as f32, cell.1 as f32) * SPACING + jitter;
            let settled = self
                .grid
                .near(place, 1.0)
                .filter(|&other| self.minds[other].spot().is_some());
            let mut obstacles = layout
                .furniture_near(place, 1.0)
                .map(Furniture::occupant)
                .chain(settled.map(|other| self.walkers[other].occupant()));
            // The camera starts behind the player, and should have them in plain view.
            let in_the_way =
                place.distance(start.with_y(place.y.clamp(start.y - 4.0, start.y))) < 1.3;
            if !in_the_way
                && layout.confine(place, LARGEST_RADIUS) == place
                && obstacles.all(|other| other.distance(place) > other.radius + 0.5)
            {
                let remoteness = (place.y / layout.half_size.y).whole_power(2)
                    + f32::from(place.x > layout.half_size.x);
                places.insert(cell, place);
                order.push((dice.between((0.0, 1.0 + 1.5 * remoteness)), cell));
            }
        }
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        (places, order.into_iter().map(|(_, cell)| cell).collect())
    }

    /// Animates those who start at a spot or in a chat for 1.7 s, without stepping the street, so that the first frame has them posed.
    fn warm_up(&mut self) {
        for index in 1..self.walkers.len() {
            let is_still = matches!(
                self.minds[index].task,
                Task::Stay { .. } | Task::Chat { .. }
            );
            for _ in 0..if is_still { 17 } else { 0 } {
                self.update_body_language(index);
                self.run_task(index);
                let skeleton = self.walkers[index].skeleton().clone();
                self.walkers[index].actor.idle(&skeleton, THOUGHT_SECONDS);
            }
        }
    }
}
