//! One fixed step: the player's input, each person's decisions in turn, then movement.

use glam::Vec2;

use super::avoidance::{self, BRAKING_SECONDS, DISTANT_SIGHT, SIGHT};
use super::mind::{Movement, Task};
use super::profile::LARGEST_RADIUS;
use super::tempo::{FEW, Move};
use super::walker::Agility;
use super::{Happening, Occupant, PlayerIntent, Street, Walker};
use crate::content::GameCatalog;

impl Street {
    /// Advances the simulation by [`STEP_SECONDS`](super::STEP_SECONDS).
    pub fn step(&mut self, catalog: &GameCatalog, intent: PlayerIntent) {
        self.happenings.clear();
        self.happenings.extend(
            self.remarks
                .drain(..)
                .map(|(walker, remark)| Happening::Voice { walker, remark }),
        );
        self.grid.fill(self.walkers.iter().map(Walker::place));
        let mut nearby = Vec::new();
        let was_airborne = self.player().actor.gait().is_airborne();
        for (player, intent) in [(Self::PLAYER, intent)].into_iter().chain(self.second) {
            self.apply_intent(player, intent);
        }
        self.advance_hat_swap(catalog);
        let watched = self.watched.unwrap_or(self.player().place());
        let second = self
            .second_player()
            .map(|second| self.walkers[second].place());
        let is_small = self.walkers.len() <= FEW + 1;
        let mut moved = Vec::new();
        for index in 0..self.walkers.len() {
            let walker = &mut self.walkers[index];
            if walker.last_move.go_on() {
                continue;
            }
            let distance = if index == Self::PLAYER || is_small {
                0.0
            } else {
                let distance = |place: Vec2| walker.place().distance_squared(place);
                distance(watched).min(second.map_or(f32::INFINITY, distance))
            };
            let thinks;
            (walker.last_move, thinks) = Move::begin(index, self.steps, distance);
            moved.push(index);
            if thinks && !self.is_swapping(index) {
                self.think(index, &mut nearby);
            }
            let is_steered = self.is_player(index) && self.walkers[index].facing.is_none();
            self.advance(
                index,
                if is_steered {
                    Agility::PLAYER
                } else {
                    Agility::STRANGER
                },
                &mut nearby,
            );
        }
        moved.into_iter().for_each(|index| self.join_hands(index));
        self.aim_hands_at_hats();
        if was_airborne && !self.player().actor.gait().is_airborne() {
            self.happenings.push(Happening::Landing);
        }
        self.steps += 1;
    }

    /// Has those round a place, and not those round the player, move in every step; or with `None` ends that. It is for the
    /// tour, which stands in for the player.
    pub fn watch_from(&mut self, place: Option<Vec2>) {
        self.watched = place;
    }

    /// Runs someone's reaction or task for one thought, and sets the velocity or the facing that they steer toward.
    fn think(&mut self, index: usize, nearby: &mut Vec<Occupant>) {
        let movement = if self.is_player(index) {
            self.update_player_body_language(index);
            if self.minds[index].task == Task::Controlled {
                return;
            }
            self.run_task(index)
        } else {
            self.react(index).unwrap_or_else(|| {
                if self.walkers[index].last_move.shows_gestures() {
                    self.update_body_language(index);
                }
                self.run_task(index)
            })
        };
        let walker = &self.walkers[index];
        (self.walkers[index].intent, self.walkers[index].facing) = match movement {
            Movement::Face(direction) => (Vec2::ZERO, Some(direction)),
            Movement::Avoiding(wanted) if wanted.length() > 0.05 => {
                let sight = if walker.last_move.shows_gestures() {
                    SIGHT
                } else {
                    DISTANT_SIGHT
                };
                // Companions walk closer than strangers would.
                self.gather_neighbours(index, sight, self.minds[index].companion, nearby);
                (
                    avoidance::choose_velocity(
                        walker.occupant(),
                        wanted,
                        walker.intent,
                        nearby,
                        &self.layout,
                    ),
                    None,
                )
            }
            Movement::Avoiding(velocity) | Movement::Direct(velocity) => (velocity, None),
        };
    }

    /// Moves one walker as far toward their intent as their agility and their neighbours allow.
    fn advance(&mut self, index: usize, agility: Agility, nearby: &mut Vec<Occupant>) {
        let mut velocity = self.walkers[index].steer(agility);
        let person = self.walkers[index].occupant();
        let last_move = self.walkers[index].last_move;
        let mut place = person.centre;
        if velocity != Vec2::ZERO {
            let braking_distance = velocity.length() * BRAKING_SECONDS.max(last_move.seconds());
            let reach = person.radius + LARGEST_RADIUS + braking_distance + 0.02;
            self.gather_neighbours(index, reach, None, nearby);
            // A player may walk into things.
            if !self.is_player(index) {
                velocity = avoidance::brake(person, velocity, nearby, &self.layout);
            }
            let shift = velocity * last_move.seconds();
            place = avoidance::slide(person, shift, nearby, &self.layout);
            if self.is_player(index)
                && self.minds[index].task == Task::Controlled
                && !self.is_swapping(index)
            {
                place = avoidance::edge_past(person, shift, place, nearby, &self.layout);
            }
        }
        let landed = self.walkers[index].move_to(&self.layout, place, agility);
        self.happenings
            .extend(
                landed
                    .filter(|_| last_move.is_near())
                    .map(|position| Happening::Footfall {
                        walker: index,
                        position,
                    }),
            );
    }
}
