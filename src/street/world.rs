//! The street and everyone in it, stepped together.

use glam::{Vec2, Vec3};

use super::avoidance::{self, Occupant, SIGHT};
use super::errand::Errand;
use super::grid::Grid;
use super::hash::StableHash;
use super::layout::Furniture;
use super::walker::{Agility, LARGEST_RADIUS};
use super::{Dice, Layout, MOST_NPCS, STEP_SECONDS, Walker};
use crate::catalog::Catalog;
use crate::character::{Character, CharacterError};
use crate::motion::{Pace, Style};

/// Strangers take turns to think, each once in this many steps.
const STEPS_A_THOUGHT: usize = 6;
/// Where the player starts, facing +Z, on the side that the sun reaches.
const START: Vec2 = Vec2::new(1.7, -9.0);
/// Metres within which the player can swap hats with someone.
const REACH: f32 = 2.5;
const HEADWEAR: &str = "headwear";

/// More strangers were asked for than a street holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a crowd of {0} is too large: the street holds at most {MOST_NPCS}")]
pub struct CrowdTooLarge(pub usize);

/// What the player asks of their character for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerIntent {
    /// Which way to go, along the world's X and Z. Its length, up to 1, is the share of full speed.
    pub direction: Vec2,
    /// Whether full speed is a run or a walk.
    pub run: bool,
}

/// A foot meeting the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footfall {
    /// Whose it is, as an index into [`Street::walkers`].
    pub walker: usize,
    /// Where it landed.
    pub position: Vec3,
    /// The metres a second at which its owner is going.
    pub speed: f32,
}

/// The whole simulated world.
#[derive(Clone, Debug)]
pub struct Street {
    layout: Layout,
    walkers: Vec<Walker>,
    /// One for each stranger.
    errands: Vec<Errand>,
    grid: Grid,
    footfalls: Vec<Footfall>,
    steps: usize,
}

impl Street {
    /// The player's index among the walkers. NPC `i` is at `i + 1`.
    pub const PLAYER: usize = 0;

    /// A street sized for `npcs` strangers, who are already on their way.
    pub fn new(catalog: &Catalog, seed: u32, npcs: usize, player: Character) -> Result<Self, CrowdTooLarge> {
        if npcs > MOST_NPCS {
            return Err(CrowdTooLarge(npcs));
        }
        let layout = Layout::new(catalog, seed.into(), npcs);
        let mut walkers = vec![Walker::new(catalog, player)];
        walkers[Self::PLAYER].arrive(&layout, START, Vec2::Y, 0.0, Style::PLAIN);
        let mut errands = Vec::with_capacity(npcs);
        for (index, place) in starting_places(&layout).into_iter().take(npcs).enumerate() {
            let mut dice = Dice::new(layout.seed, index as u64);
            let style = Style::PLAIN.varied(|| dice.signed());
            let errand = Errand::new(dice, &layout, place);
            let mut walker = Walker::new(catalog, Character::npc(catalog, seed, index as u32));
            let speed =
                if errand.is_paused() { 0.0 } else { errand.pace * Pace::Walk.speed(walker.skeleton()) };
            walker.arrive(&layout, place, errand.direction(place), speed, style);
            walkers.push(walker);
            errands.push(errand);
        }
        Ok(Self {
            grid: Grid::new(layout.half_size),
            layout,
            walkers,
            errands,
            footfalls: Vec::new(),
            steps: 0,
        })
    }

    /// Where the kerbs and the houses are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The player, then the strangers in the order of their seeds.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The player.
    pub fn player(&self) -> &Walker {
        &self.walkers[Self::PLAYER]
    }

    /// The feet that landed during the last step.
    pub fn footfalls(&self) -> &[Footfall] {
        &self.footfalls
    }

    /// Lets [`STEP_SECONDS`] pass.
    pub fn step(&mut self, intent: PlayerIntent) {
        self.grid.fill(self.walkers.iter().map(Walker::place));
        self.footfalls.clear();
        let mut nearby = Vec::new();

        let player = &mut self.walkers[Self::PLAYER];
        let direction = if intent.direction.is_finite() { intent.direction } else { Vec2::ZERO };
        let pace = if intent.run { Pace::Run } else { Pace::Walk };
        // A little brisker than anyone else, so that the player can catch a stranger up.
        player.intent = direction.clamp_length_max(1.0) * 1.1 * pace.speed(player.skeleton());
        self.advance(Self::PLAYER, Agility::PLAYER, None, &mut nearby);

        for index in 1..self.walkers.len() {
            if (index + self.steps).is_multiple_of(STEPS_A_THOUGHT) {
                self.think(index, &mut nearby);
            }
            let paused = self.errands[index - 1].is_paused();
            let facing = Errand::window(&self.layout, self.walkers[index].place()).filter(|_| paused);
            self.advance(index, Agility::STRANGER, facing, &mut nearby);
        }
        self.steps += 1;
    }

    /// Makes the player someone else, on the spot.
    pub fn set_player(&mut self, catalog: &Catalog, character: Character) {
        self.walkers[Self::PLAYER].become_character(catalog, character);
    }

    /// The index of the stranger nearest to the player, if one is within reach.
    pub fn nearest_stranger(&self) -> Option<usize> {
        let distance = |index: usize| self.walkers[index].place().distance(self.player().place());
        (1..self.walkers.len())
            .filter(|&index| distance(index) <= REACH)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// Exchanges headwear, or the lack of it, with the nearest stranger, and returns their index.
    pub fn swap_headwear(&mut self, catalog: &Catalog) -> Option<usize> {
        let index = self.nearest_stranger()?;
        let pair = [Self::PLAYER, index].map(|who| self.walkers[who].character());
        let [player, stranger] = [0, 1].map(|who| with_headwear_of(catalog, pair[who], pair[1 - who]));
        let (player, stranger) = (player.ok()?, stranger.ok()?);
        self.walkers[Self::PLAYER].become_character(catalog, player);
        self.walkers[index].become_character(catalog, stranger);
        Some(index)
    }

    /// A digest of everyone's look, place and pose.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StableHash::new();
        for walker in &self.walkers {
            walker.hash_into(&mut hash);
        }
        hash.finish()
    }

    /// Has a stranger get on with their errand, and choose a velocity for it.
    fn think(&mut self, index: usize, nearby: &mut Vec<Occupant>) {
        let (walker, errand) = (&self.walkers[index], &mut self.errands[index - 1]);
        let person = walker.occupant();
        errand.update(
            &self.layout,
            person.centre,
            person.velocity.length(),
            STEPS_A_THOUGHT as f32 * STEP_SECONDS,
        );
        self.walkers[index].intent = if errand.is_paused() {
            Vec2::ZERO
        } else {
            let wanted = errand.direction(person.centre) * errand.pace * Pace::Walk.speed(walker.skeleton());
            self.gather(index, SIGHT, nearby);
            avoidance::choose_velocity(
                person,
                wanted,
                walker.intent,
                nearby,
                self.layout.limit(person.radius),
            )
        };
    }

    /// Moves one walker as far toward their intent as their agility and their neighbours allow.
    fn advance(&mut self, index: usize, agility: Agility, facing: Option<Vec2>, nearby: &mut Vec<Occupant>) {
        let shift = self.walkers[index].steer(agility, facing);
        let person = self.walkers[index].occupant();
        // The slack covers this step, and those that others have taken since the grid was filled.
        self.gather(index, person.radius + LARGEST_RADIUS + 0.25, nearby);
        let place = avoidance::slide(person, shift, nearby, self.layout.limit(person.radius));
        let walker = &mut self.walkers[index];
        if let Some(position) = walker.move_to(&self.layout, place) {
            self.footfalls.push(Footfall { walker: index, position, speed: walker.velocity().length() });
        }
    }

    /// Fills `nearby` with the people and the furniture within `reach` of a walker.
    fn gather(&self, index: usize, reach: f32, nearby: &mut Vec<Occupant>) {
        let place = self.walkers[index].place();
        let people =
            self.grid.near(place, reach).filter(|&other| other != index).map(|other| &self.walkers[other]);
        nearby.clear();
        nearby.extend(people.filter(|other| other.place().distance(place) <= reach).map(Walker::occupant));
        nearby.extend(self.layout.furniture_near(place, reach).map(Furniture::occupant));
    }
}

/// `wearer`, with what `owner` has on their head in place of their own, dyes and all.
fn with_headwear_of(
    catalog: &Catalog,
    wearer: &Character,
    owner: &Character,
) -> Result<Character, CharacterError> {
    let mut wearer = wearer.clone();
    wearer.take_off(catalog, HEADWEAR);
    if let Some(item) = owner.item_in(catalog, HEADWEAR) {
        wearer.wear(catalog, &item.name)?;
        for (channel, dye) in (0..).map_while(|channel| owner.dye(catalog, HEADWEAR, channel)).enumerate() {
            wearer.set_dye(catalog, HEADWEAR, channel, dye)?;
        }
    }
    Ok(wearer)
}

/// Clear places to stand, well apart, shuffled so that those near the middle tend to come first.
fn starting_places(layout: &Layout) -> Vec<Vec2> {
    const SPACING: f32 = 1.25;
    let mut dice = Dice::new(layout.seed, u64::MAX - 1);
    let most = (layout.limit(0.65) / SPACING).as_ivec2();
    let mut places = Vec::new();
    for (column, row) in
        (-most.y..=most.y).flat_map(|row| (-most.x..=most.x).map(move |column| (column, row)))
    {
        let jitter = Vec2::new(dice.signed(), dice.signed()) * (SPACING / 2.0 - LARGEST_RADIUS);
        let place = Vec2::new(column as f32, row as f32) * SPACING + jitter;
        let mut furniture = layout.furniture_near(place, 1.0).map(Furniture::occupant);
        let by_furniture = furniture.any(|piece| piece.distance(place) < piece.radius + 0.5);
        // The camera starts behind the player, and should have them in plain view.
        let in_the_way = place.distance(Vec2::new(START.x, place.y.clamp(START.y - 4.0, START.y))) < 1.3;
        if !by_furniture && !in_the_way {
            let remoteness = (place.y / layout.half_size.y).powi(2);
            places.push((dice.between((0.0, 1.0 + 1.5 * remoteness)), place));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.into_iter().map(|(_, place)| place).collect()
}
