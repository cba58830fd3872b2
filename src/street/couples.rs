//! Companions who hold hands as they walk.

use flaneur_people::catalog::{Occasion, Side};
use flaneur_people::motion::Track;
use glam::Vec3;

use super::Street;
use super::mind::Task;

/// The most metres between two bodies, and by which one is ahead of the other, for their hands to meet.
const WIDEST_GAP: f32 = 0.3;
const FURTHEST_AHEAD: f32 = 0.32;
/// The height at which hands meet, as a share of the taller one's stature, and what each metre between the bodies adds.
const HEIGHT: (f32, f32) = (0.465, 0.3);

impl Street {
    /// Joins someone's near hand to their leader's, if they are a couple side by side with those hands empty. Called after
    /// everyone has moved.
    pub(super) fn join_hands(&mut self, follower: usize) {
        let seconds = self.walkers[follower].last_move.seconds();
        let is_seen = self.walkers[follower].last_move.shows_gestures();
        let Some(leader) = self
            .leader_of(follower)
            .filter(|_| is_seen && self.minds[follower].holds_hands)
        else {
            return;
        };
        let pair = [leader, follower];
        let [one, other] = pair.map(|who| &self.walkers[who]);
        let beside = one.locate(other.destination());
        let side = Side::BOTH[usize::from(beside.x < 0.0)];
        let gap = beside.x.abs() - one.radius() - other.radius();
        let stature = one.skeleton().stature.max(other.skeleton().stature);
        let meeting = one.destination().midpoint(other.destination())
            + Vec3::Y * (HEIGHT.0 * stature + HEIGHT.1 * gap.min(WIDEST_GAP));
        let is_free = |who: usize, side: Side| {
            let walker = &self.walkers[who];
            walker.actor.equipment().is_free(side)
                && !walker.is_wheeling()
                && self.minds[who].reaction.is_none()
        };
        let joins = self.minds[follower].task == Task::Follow
            && self.minds[leader].task != Task::Controlled
            && gap < WIDEST_GAP
            && beside.z.abs() < FURTHEST_AHEAD
            && one.forwards().dot(other.forwards()) > 0.85
            && is_free(leader, side)
            && is_free(follower, side.other());
        if joins {
            for (who, side) in [(leader, side), (follower, side.other())] {
                self.gesture(
                    who,
                    Track::of_hand(side),
                    Occasion::HoldingHands,
                    3.0 * seconds,
                );
                let walker = &mut self.walkers[who];
                let target = walker.locate(meeting);
                walker.actor.aim(Track::of_hand(side), target);
            }
        }
    }
}
