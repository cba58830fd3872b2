//! What a player can do in the street, besides walk.

use flaneur_people::catalog::Occasion;
use flaneur_people::character::Character;
use flaneur_people::motion::{Pace, Track};
use glam::Vec2;

use super::avoidance::{SIGHT, choose_velocity};
use super::layout::{Activity, ActivitySpot};
use super::mind::{Reaction, Task};
use super::world::staged_facing;
use super::{PlayerIntent, Street};
use crate::content::{GameCatalog, Remark};

/// Metres within which the player can interact with someone.
const REACH: f32 = 2.5;
/// Metres within which a greeting is answered.
const EARSHOT: f32 = 6.0;
/// Metres within which the player can take a seat.
const SEAT_REACH: f32 = 1.3;

const GREETING_SECONDS: f32 = 1.7;

impl Street {
    /// Makes a walker someone else, on the spot. Any swap of hats that they are in is dropped.
    pub fn recast(&mut self, catalog: &GameCatalog, walker: usize, character: Character) {
        self.cancel_hat_swap(catalog, walker);
        self.walkers[walker].become_character(catalog, character);
        if self.is_player(walker) && self.walkers[walker].is_wheeling() {
            self.start_stroll(walker, false);
        }
    }

    /// Gives the player the name and the id that they were saved under.
    pub fn identify_player(&mut self, saved: &Character) {
        self.walkers[Self::PLAYER].take_identity(saved);
    }

    /// Hands control to a stranger, where they stand. The former player becomes a stranger and strolls off.
    pub fn become_stranger(&mut self, stranger: usize) {
        self.walkers.swap(Self::PLAYER, stranger);
        (self.minds[Self::PLAYER].npc, self.minds[stranger].npc) =
            (self.minds[stranger].npc, self.minds[Self::PLAYER].npc);
        self.minds[stranger].reaction = None;
        [Self::PLAYER, stranger]
            .into_iter()
            .for_each(|who| self.start_stroll(who, true));
    }

    /// Whom a player would interact with: the nearest, favouring those in front.
    pub fn within_reach(&self, player: usize) -> Option<usize> {
        self.favourite_within_reach(player, |_| Some(0.0))
    }

    /// The same, where `favour` gives the metres by which someone counts as nearer, or `None` to pass them over.
    pub fn favourite_within_reach(
        &self,
        player: usize,
        favour: impl Fn(usize) -> Option<f32>,
    ) -> Option<usize> {
        self.nearest_within(player, REACH, favour)
    }

    /// Has a player wave or tip a hat, at whoever is `chosen` or else at the nearest in earshot. Returns who will answer.
    pub fn greet(&mut self, player: usize, chosen: Option<usize>) -> Option<usize> {
        let can_answer = |other: usize| !self.is_player(other) && !self.is_swapping(other);
        let stranger = chosen.filter(|&other| can_answer(other)).or_else(|| {
            self.nearest_within(player, EARSHOT, |other| can_answer(other).then_some(0.0))
        });
        match stranger {
            Some(stranger) => self.greet_stranger(player, stranger),
            None => self.play_greeting(player),
        }
        stranger
    }

    /// Has a player cheer, facing a way, and those near by turn and cheer them.
    pub fn celebrate(&mut self, player: usize, facing: Vec2) {
        self.turn_player(player, facing);
        self.gesture(player, Track::Remark, Occasion::Cheering, 2.6);
        self.remarks.push((player, Remark::Hooray));
        let place = self.walkers[player].place();
        let is_onlooker = |&other: &usize| {
            !self.is_player(other) && self.walkers[other].place().distance(place) < EARSHOT
        };
        for onlooker in Vec::from_iter(self.grid.near(place, EARSHOT).filter(is_onlooker)) {
            self.start_reaction(onlooker, Reaction::Cheer, player);
        }
    }

    /// Greets one stranger in particular.
    pub fn greet_stranger(&mut self, player: usize, stranger: usize) {
        self.play_greeting(player);
        self.start_reaction(stranger, Reaction::Greet, player);
        self.stage_reaction(stranger, Vec2::ZERO);
    }

    /// Has a stranger and the player to whom they are reacting face each other, turned a little toward an `audience`.
    pub fn stage_reaction(&mut self, stranger: usize, audience: Vec2) {
        let audience = audience.normalize_or_zero();
        self.minds[stranger].audience = audience;
        let player = self.minds[stranger].reacts_to;
        let toward = self.walkers[stranger].place() - self.walkers[player].place();
        self.turn_player(player, staged_facing(toward, audience));
    }

    /// Stages a greeting that has just begun, and has the player make it with the hand that is further from the `audience`.
    pub fn stage_greeting(&mut self, stranger: usize, audience: Vec2) {
        self.stage_reaction(stranger, audience);
        let player = self.minds[stranger].reacts_to;
        self.staged_remark(
            [player, stranger],
            self.greeting(player),
            GREETING_SECONDS,
            audience,
        );
    }

    /// Has a player jump, if they are on their feet, or do a wheelie.
    pub fn jump(&mut self, player: usize) {
        let arms = self.gestures.suiting(Occasion::Jumping, 0);
        self.walkers[player].actor.jump(arms);
    }

    /// Has a stranger stand to be looked at, or lets them go. Neither breaks off their answer to a greeting.
    pub fn detain(&mut self, stranger: usize, detained: bool) {
        self.minds[stranger].reacts_to = Self::PLAYER;
        let reaction = &mut self.minds[stranger].reaction;
        if !matches!(reaction, Some((Reaction::Greet, _))) {
            *reaction = detained.then_some((Reaction::Pose, 0.0));
        }
    }

    /// Has a stranger cheer at a player, or else shrug.
    pub fn accost(&mut self, player: usize, stranger: usize, is_welcome: bool) {
        let reaction = if is_welcome {
            Reaction::Cheer
        } else {
            Reaction::Shrug
        };
        self.start_reaction(stranger, reaction, player);
    }

    /// Turns a player to face a way, as soon as they stand still.
    pub fn turn_player(&mut self, player: usize, facing: Vec2) {
        self.walkers[player].facing = Some(facing);
    }

    /// Where the nearest free seat is, if the player is in front of one.
    pub fn seat_in_reach(&self) -> Option<Vec2> {
        self.free_seat().map(|spot| self.layout.spots[spot].edge)
    }

    /// The front edge of every free seat that the player is not behind.
    pub fn free_seats(&self) -> impl Iterator<Item = Vec2> {
        self.available_seats().map(|(_, spot)| spot.edge)
    }

    /// The direction in which the player should go now, to get to a place round the houses and the crowd.
    pub fn way_to(&self, place: Vec2) -> Vec2 {
        let player = self.player();
        let mouth = Vec2::X * (self.layout.half_size.x - 1.5);
        let next = if self
            .layout
            .is_open_between(player.place(), self.layout.confine(place, 0.1))
        {
            place
        } else {
            mouth
        };
        let to_go = next - player.place();
        let mut nearby = Vec::new();
        self.gather_neighbours(Self::PLAYER, SIGHT, None, &mut nearby);
        nearby.retain(|other| other.distance(next) > other.radius + 0.8);
        let wanted = to_go.normalize_or(Vec2::Y) * 1.4;
        choose_velocity(
            player.occupant(),
            wanted,
            player.intent.clamp_length_max(1.4),
            &nearby,
            &self.layout,
        )
        .normalize_or_zero()
    }

    /// Takes the seat that is in reach. The player gets up again on being asked to walk.
    pub fn sit(&mut self) {
        self.free_seat()
            .into_iter()
            .for_each(|spot| self.go_to_spot(Self::PLAYER, spot));
    }

    /// Turns the stick into a player's intent, and cancels any sitting when it is pushed.
    pub(super) fn apply_intent(&mut self, index: usize, intent: PlayerIntent) {
        let direction = if intent.direction.is_finite() {
            intent.direction.clamp_length_max(1.0)
        } else {
            Vec2::ZERO
        };
        if self.minds[index].task != Task::Controlled {
            if direction.length() < 0.3 {
                return;
            }
            self.start_stroll(index, false);
        }
        let player = &mut self.walkers[index];
        // A little brisker than anyone else, so that the player can catch a stranger up.
        player.intent =
            direction * 1.1 * player.speed_at(if intent.run { Pace::Run } else { Pace::Walk });
        player.facing = player.facing.filter(|_| direction == Vec2::ZERO);
    }

    fn play_greeting(&mut self, player: usize) {
        self.staged_remark(
            [player; 2],
            self.greeting(player),
            GREETING_SECONDS,
            Vec2::ZERO,
        );
        self.remarks.push((player, Remark::Hello));
    }

    fn available_seats(&self) -> impl Iterator<Item = (usize, &ActivitySpot)> {
        self.layout
            .spots
            .iter()
            .enumerate()
            .filter(|&(number, spot)| {
                spot.activity == Activity::Sit
                    && !self.player().is_wheeling()
                    && !self.is_taken[number]
                    && (self.player().place() - spot.edge).dot(spot.outwards) > 0.0
            })
    }

    fn free_seat(&self) -> Option<usize> {
        let distances = self
            .available_seats()
            .map(|(number, spot)| (spot.edge.distance(self.player().place()), number));
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest
            .filter(|&(distance, _)| {
                distance < SEAT_REACH && self.minds[Self::PLAYER].spot().is_none()
            })
            .map(|(_, number)| number)
    }

    fn nearest_within(
        &self,
        player: usize,
        reach: f32,
        favour: impl Fn(usize) -> Option<f32>,
    ) -> Option<usize> {
        let place = self.walkers[player].place();
        let forwards = self.walkers[player].forwards();
        let offset = |index: usize| self.walkers[index].place() - place;
        let remoteness = |index: usize| offset(index).length() - 0.55 * offset(index).dot(forwards);
        let near = self
            .grid
            .near(place, reach + 0.2)
            .filter(|&index| index != player && offset(index).length() <= reach);
        let weighed = near.filter_map(|index| Some((remoteness(index) - favour(index)?, index)));
        weighed
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, index)| index)
    }
}
