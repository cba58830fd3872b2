//! The state of the street and everyone in it, and queries on it. The files that change it are listed in the parent module.

use flaneur_people::catalog::Gestures;
use glam::Vec2;

use super::grid::Grid;
use super::hash::StableHash;
use super::hat_swap::HatSwap;
use super::layout::Furniture;
use super::mind::Mind;
use super::{Attention, Happening, Layout, Occupant, STEP_SECONDS, Walker};
use crate::content::{GameCatalog, Manners, Remark, Temper};

/// Metres. Nobody goes further in one move.
const LONGEST_MOVE: f32 = 2.2;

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
    /// What the player will be heard to say in the next step.
    pub(super) player_says: Option<Remark>,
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

    /// The player, then the strangers.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The player.
    pub fn player(&self) -> &Walker {
        &self.walkers[Self::PLAYER]
    }

    /// Which stranger of the seed a walker is; `None` for whoever the player came as.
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

    /// One walker's attention on another.
    pub(super) fn attention_on(&self, walker: usize, other: usize) -> Attention {
        Attention {
            toward: self.walkers[other].eyes() - self.walkers[walker].eyes(),
            whom: Some(other),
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
