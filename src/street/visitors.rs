//! People who are not of the seed: residents from the gallery, and a second player.

use flaneur_people::character::Character;
use glam::Vec2;

use super::layout::Furniture;
use super::mind::Mind;
use super::profile::LARGEST_RADIUS;
use super::{Dice, PLAYER_MOOD, PlayerIntent, Street, Walker};
use crate::content::GameCatalog;

impl Street {
    /// The most people from the gallery who can live in the street. A second player may be admitted besides.
    pub const MOST_RESIDENTS: usize = 24;

    /// Adds someone who strolls as strangers do, on the open ground nearest to a place. Gives their index.
    pub fn admit(&mut self, catalog: &GameCatalog, character: Character, near: Vec2) -> usize {
        let index = self.walkers.len();
        let mut dice = Dice::new(self.layout.seed, index as u64);
        let mut walker = Walker::new(catalog, character, PLAYER_MOOD, || dice.signed());
        walker.spawn_at(
            &self.layout,
            self.open_ground_near(near),
            self.player().forwards(),
            0.0,
        );
        self.walkers.push(walker);
        self.minds.push(Mind {
            mood: PLAYER_MOOD,
            ..Mind::new(dice, None)
        });
        self.grid.fill(self.walkers.iter().map(Walker::place));
        self.start_stroll(index, true);
        index
    }

    /// Hands a visitor to a second player, and brings them to the first's side; or with `None` lets them stroll off.
    pub fn set_second_player(&mut self, catalog: &GameCatalog, walker: Option<usize>) {
        if let Some((leaver, _)) = self.second.take() {
            self.cancel_hat_swap(catalog, leaver);
            self.start_stroll(leaver, true);
        }
        if let Some(joiner) = walker {
            self.cancel_hat_swap(catalog, joiner);
            self.second = Some((joiner, PlayerIntent::default()));
            self.minds[joiner].reaction = None;
            self.start_stroll(joiner, true);
            let ahead = self.player().forwards();
            let place = self.open_ground_near(self.player().place() + 1.3 * ahead.perp());
            self.walkers[joiner].spawn_at(&self.layout, place, ahead, 0.0);
        }
    }

    /// Sets what the second player asks, until it is set again.
    pub fn steer_second_player(&mut self, intent: PlayerIntent) {
        self.second
            .iter_mut()
            .for_each(|(_, asked)| *asked = intent);
    }

    /// The first place with room for anyone, on a sunflower's spiral.
    fn open_ground_near(&self, near: Vec2) -> Vec2 {
        const GOLDEN_ANGLE: f32 = 2.4;
        let is_open = |&place: &Vec2| {
            let people = self
                .grid
                .near(place, 1.5)
                .map(|other| self.walkers[other].occupant());
            let mut obstacles = self
                .layout
                .furniture_near(place, 1.0)
                .map(Furniture::occupant)
                .chain(people);
            self.layout.confine(place, LARGEST_RADIUS) == place
                && obstacles.all(|other| other.distance(place) > other.radius + LARGEST_RADIUS)
        };
        let mut spiral = (0..4000_u16)
            .map(f32::from)
            .map(|turn| near + 0.25 * turn.sqrt() * Vec2::from_angle(GOLDEN_ANGLE * turn));
        spiral
            .find(is_open)
            .unwrap_or(self.layout.confine(near, LARGEST_RADIUS))
    }
}
