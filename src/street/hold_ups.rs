//! Notices people who make no progress, and gets them moving again.

use std::f32::consts::TAU;

use glam::Vec2;

use super::Street;
use super::mind::Task;
use super::profile::LARGEST_RADIUS;

/// Someone who takes more than `PATIENCE` seconds to get `PROGRESS` metres from a place is held up, and goes somewhere else.
/// It is the net distance that counts, so that shuffling to and fro is noticed too.
const PATIENCE: f32 = 2.0;
const PROGRESS: f32 = 0.5;
/// Someone who is already escaping is boxed in if they face their way out and have made no progress for this many seconds.
const ESCAPE_PATIENCE: f32 = 0.5;

impl Street {
    /// Times how long someone has tried to move without progress. Returns whether it is long enough to give up.
    pub(super) fn update_hold_up(&mut self, index: usize, is_trying: bool) -> bool {
        let walker = &self.walkers[index];
        let mind = &mut self.minds[index];
        if is_trying && !walker.is_seated() && walker.place().distance(mind.held_up_at) < PROGRESS {
            mind.held_up += walker.last_move.thought_seconds();
        } else {
            mind.held_up = 0.0;
            mind.held_up_at = walker.place();
        }
        let is_boxed_in = matches!(mind.task, Task::Escape { .. })
            && walker.velocity().length() < 0.15
            && walker.forwards().dot(walker.intent.normalize_or_zero()) > 0.9;
        mind.held_up
            > if is_boxed_in {
                ESCAPE_PATIENCE
            } else {
                PATIENCE
            }
    }

    /// Has the strangers who stand next to someone who is boxed in stop what they are doing and step to open ground.
    /// Otherwise a chat beside a shop window would hold that person for as long as it lasts.
    pub(super) fn make_bystanders_give_way(&mut self, index: usize) {
        /// Metres between their bodies.
        const NEXT_TO: f32 = 0.3;
        let blocked = self.walkers[index].occupant();
        let is_in_the_way = |&other: &usize| {
            let walker = &self.walkers[other];
            let gap = blocked.distance(walker.place()) - blocked.radius - walker.radius();
            let is_standing = walker.facing.is_some() && !walker.is_seated();
            let is_free = !self.is_player(other) && self.minds[other].task != Task::Controlled;
            other != index && gap < NEXT_TO && is_standing && is_free
        };
        let near = self
            .grid
            .near(blocked.centre, 2.0 * LARGEST_RADIUS + NEXT_TO);
        let bystanders: Vec<usize> = near.filter(is_in_the_way).collect();
        for bystander in bystanders {
            self.escape(bystander);
        }
    }

    /// Sends someone the way that is most open, since what they wanted may lead straight into a corner.
    pub(super) fn escape(&mut self, index: usize) {
        const WAYS: u8 = 12;
        const REACH: f32 = 1.8;
        if self.is_player(index) {
            return self.start_stroll(index, true);
        }
        let place = self.walkers[index].place();
        let start = self.minds[index].dice.signed();
        let mut nearby = Vec::new();
        self.gather_neighbours(index, REACH + 1.0, None, &mut nearby);
        let room = |at: Vec2| {
            let gaps = nearby.iter().map(|other| other.distance(at) - other.radius);
            gaps.fold(
                self.layout.clearance(at) - self.layout.plan.frontage,
                f32::min,
            )
        };
        let openness = |to: &Vec2| {
            [0.25, 0.6, 1.0]
                .map(|share| room(place.lerp(*to, share)))
                .into_iter()
                .fold(1.0, f32::min)
        };
        let ways = (0..WAYS).map(|way| {
            place + REACH * Vec2::from_angle(start + TAU * f32::from(way) / f32::from(WAYS))
        });
        let to = ways
            .max_by(|a, b| openness(a).total_cmp(&openness(b)))
            .unwrap_or(place);
        self.start_task(index, Task::Escape { to }, 4.0);
    }
}
