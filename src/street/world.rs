//! The state of the street and everyone in it, and queries on it. The files that change it are listed in the parent module.

use flaneur_people::catalog::Gestures;
use glam::{Vec2, Vec3};
use std::hash::Hasher;

use super::grid::Grid;
use super::hash::StableHash;
use super::hat_swap::HatSwap;
use super::layout::Furniture;
use super::mind::Mind;
use super::{Attention, Happening, Layout, Occupant, STEP_SECONDS, Walker};
use crate::content::{GameCatalog, Manners, Remark, Temper};

/// Metres. Nobody goes further in one move.
const LONGEST_MOVE: f32 = 2.2;

/// What a player asks of their character for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerIntent {
    /// Which way to go, along the world's X and Z. Its length, up to 1, is the share of full speed.
    pub direction: Vec2,
    /// Whether full speed is a run or a walk.
    pub run: bool,
}

/// The whole simulated world.
#[derive(Clone, Debug)]
pub struct Street {
    pub(super) layout: Layout,
    pub(super) walkers: Vec<Walker>,
    /// One for each walker.
    pub(super) minds: Vec<Mind>,
    /// One for each of the layout's spots.
    pub(super) is_taken: Vec<bool>,
    pub(super) gestures: Gestures,
    pub(super) manners: Manners,
    pub(super) hat_swap: Option<HatSwap>,
    pub(super) grid: Grid,
    pub(super) happenings: Vec<Happening>,
    /// What players will be heard to say in the next step.
    pub(super) remarks: Vec<(usize, Remark)>,
    pub(super) npcs: usize,
    /// The walker whom a second player steers, and what they ask.
    pub(super) second: Option<(usize, PlayerIntent)>,
    pub(super) steps: usize,
    /// Stands in for the place of the player, in deciding who moves how often.
    pub(super) watched: Option<Vec2>,
}

impl Street {
    /// The player's index among the walkers. NPC `i` starts at `i + 1`.
    pub const PLAYER: usize = 0;

    /// Where the kerbs and the houses are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The player, then the strangers of the seed, then anyone who has been admitted since.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The player.
    pub fn player(&self) -> &Walker {
        &self.walkers[Self::PLAYER]
    }

    /// How many strangers the seed gave.
    pub fn npcs(&self) -> usize {
        self.npcs
    }

    /// The walker whom a second player steers.
    pub fn second_player(&self) -> Option<usize> {
        self.second.map(|(walker, _)| walker)
    }

    /// The walkers who are steered by players.
    pub fn players(&self) -> impl Iterator<Item = usize> + use<> {
        [Self::PLAYER].into_iter().chain(self.second_player())
    }

    /// Whether a player steers a walker.
    pub fn is_player(&self, walker: usize) -> bool {
        self.players().any(|player| player == walker)
    }

    /// The two who are swapping hats, starting with whoever asked.
    pub fn swapping(&self) -> Option<[usize; 2]> {
        Some(self.hat_swap.as_ref()?.pair)
    }

    /// Whether a walker is one of those two.
    pub fn is_swapping(&self, walker: usize) -> bool {
        self.swapping().is_some_and(|pair| pair.contains(&walker))
    }

    /// Which stranger of the seed a walker is; `None` for anyone else.
    pub fn npc_index(&self, walker: usize) -> Option<u32> {
        self.minds[walker].npc
    }

    /// A walker's mood, from −1, glum, to 1, jaunty.
    pub fn mood(&self, walker: usize) -> f32 {
        self.minds[walker].mood
    }

    /// The seconds that have passed.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 * f64::from(STEP_SECONDS)
    }

    /// Whether the crossing's lights are green.
    pub fn may_cross(&self) -> bool {
        let (red, green) = self.layout.plan.lights;
        (self.seconds() + f64::from(red) / 2.0) % f64::from(red + green) >= f64::from(red)
    }

    /// What happened in the last step.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// Replaces the gestures and the manners, after they have been edited.
    pub fn set_body_language(&mut self, catalog: &GameCatalog) {
        self.gestures.clone_from(&catalog.gestures);
        self.manners.clone_from(&catalog.manners);
    }

    /// A digest of everyone's look, place and pose.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StableHash::new();
        for walker in &self.walkers {
            walker.hash_into(&mut hash);
        }
        hash.finish()
    }

    pub(super) fn temper(&self, walker: usize) -> Temper {
        self.manners.temper(self.mood(walker))
    }

    /// The player who is nearer to a walker.
    pub(crate) fn nearest_player(&self, walker: usize) -> usize {
        let distance = |player: usize| {
            self.walkers[player]
                .place()
                .distance_squared(self.walkers[walker].place())
        };
        let second = self
            .second_player()
            .filter(|&second| distance(second) < distance(Self::PLAYER));
        second.unwrap_or(Self::PLAYER)
    }

    /// The same as [`Self::attention_on`], with the head turned a little toward an `audience`, which may be zero.
    pub(super) fn staged_attention(
        &self,
        walker: usize,
        other: usize,
        audience: Vec2,
    ) -> Attention {
        let attention = self.attention_on(walker, other);
        let aside = attention.toward.length() * Vec3::new(audience.x, 0.0, audience.y);
        Attention {
            toward: attention.toward + 0.62 * aside,
            beside: 0.3 * aside,
            ..attention
        }
    }

    /// One walker's attention on another.
    pub(super) fn attention_on(&self, walker: usize, other: usize) -> Attention {
        Attention {
            toward: self.walkers[other].eyes() - self.walkers[walker].eyes(),
            whom: Some(other),
            beside: Vec3::ZERO,
        }
    }

    /// Fills `nearby` with the furniture and the people within `reach` of a walker, except `ignored`.
    pub(super) fn gather_neighbours(
        &self,
        index: usize,
        reach: f32,
        ignored: Option<usize>,
        nearby: &mut Vec<Occupant>,
    ) {
        /// Metres a second that nobody exceeds.
        const FASTEST: f32 = 5.0;
        let walker = &self.walkers[index];
        let place = walker.place();
        // Others may have moved since the grid was filled, and their moves are at most twice as long.
        let slack = FASTEST * 2.0 * walker.last_move.seconds();
        let others = self
            .grid
            .near(place, reach + slack.min(LONGEST_MOVE))
            .filter(|&other| other != index && Some(other) != ignored);
        let people = others
            .map(|other| &self.walkers[other])
            .filter(|other| other.place().distance_squared(place) <= reach * reach);
        nearby.clear();
        nearby.extend(people.map(Walker::occupant));
        nearby.extend(
            self.layout
                .furniture_near(place, reach)
                .map(Furniture::occupant),
        );
    }
}

/// The way to stand before someone, so that an `audience` sees the face too. That is a unit direction, or zero.
pub(super) fn staged_facing(toward: Vec2, audience: Vec2) -> Vec2 {
    (toward.normalize_or_zero() + 0.7 * audience).normalize_or_zero()
}
