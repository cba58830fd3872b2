//! Strangers' reactions to the player.

use flaneur_people::catalog::Occasion;
use flaneur_people::motion::Talk;
use glam::Vec2;

use super::mind::{Mind, Movement, Reaction};
use super::tempo::THOUGHT_SECONDS;
use super::world::staged_facing;
use super::{Happening, Street};
use crate::content::{Feeling, Remark};

/// Seconds by which a face reacts sooner than the body.
const FACE_LEAD: f32 = 0.3;
const REMARK_SECONDS: f32 = 0.6;
/// Seconds.
const STEPPING_ASIDE: f32 = 0.9;
/// Metres.
const TALKING_DISTANCE: f32 = 1.5;
const ELBOW_ROOM: f32 = 1.15;

impl Reaction {
    /// The seconds before the response, and its length.
    fn timing(self) -> (f32, f32) {
        match self {
            Self::Greet => (0.55, 2.1),
            Self::Flinch => (0.0, 1.1),
            Self::Protest => (0.2, 1.5),
            Self::Cheer => (0.2, 2.6),
            Self::Shrug => (0.3, 1.4),
            Self::Pose => (0.0, f32::INFINITY),
        }
    }
}

impl Street {
    /// Makes someone react to a player from now on.
    pub(super) fn start_reaction(&mut self, index: usize, reaction: Reaction, player: usize) {
        self.minds[index].reaction = Some((reaction, 0.0));
        self.minds[index].reacts_to = player;
        self.minds[index].audience = Vec2::ZERO;
        self.minds[index].reaction_cooldown = 6.0;
    }

    /// Runs any reaction for one thought, and returns the movement that it asks for.
    pub(super) fn react(&mut self, index: usize) -> Option<Movement> {
        self.notice_player(index);
        let (reaction, age) = self.minds[index].reaction?;
        let (delay, length) = reaction.timing();
        let temper = self.temper(index);
        let Mind {
            reacts_to,
            audience,
            ..
        } = self.minds[index];
        let toward = self.walkers[reacts_to].place() - self.walkers[index].place();
        let acts = |occasion, feeling, remark| (Some(occasion), Some(feeling), Some(remark));
        let (occasion, feeling, remark) = match reaction {
            Reaction::Greet => (
                temper.waves.then(|| self.greeting(index)),
                Some(temper.greeted),
                Some(temper.says),
            ),
            Reaction::Flinch => acts(Occasion::Startled, Feeling::Startled, Remark::Gasp),
            Reaction::Protest => acts(Occasion::Refusing, Feeling::Annoyed, Remark::Grumble),
            Reaction::Cheer => acts(Occasion::Cheering, Feeling::Joyful, Remark::Hooray),
            Reaction::Shrug => acts(Occasion::Refusing, Feeling::Puzzled, Remark::Query),
            Reaction::Pose => (None, temper.watching, None),
        };
        if (age..age + THOUGHT_SECONDS).contains(&delay) {
            occasion.into_iter().for_each(|occasion| {
                self.staged_remark([index, reacts_to], occasion, length - 0.6, audience)
            });
            self.happenings
                .extend(remark.map(|remark| Happening::Voice {
                    walker: index,
                    remark,
                }));
        }

        let attention = self.staged_attention(index, reacts_to, audience);
        let walker = &mut self.walkers[index];
        walker.attention = Some(attention);
        // The rest of their line follows the remark.
        let has_line = matches!(
            reaction,
            Reaction::Greet | Reaction::Shrug | Reaction::Protest
        );
        walker.talk = if has_line && (delay + REMARK_SECONDS..delay + length).contains(&age) {
            Talk::Speaking
        } else {
            Talk::Silent
        };
        // The face answers before the hand and the voice do.
        if age + FACE_LEAD >= delay {
            walker.feeling = feeling;
        }
        self.minds[index].reaction =
            (age < delay + length).then_some((reaction, age + THOUGHT_SECONDS));
        // Someone who is walked into gets out of the way, so that no two can wall a player in.
        if reaction == Reaction::Protest
            && age < STEPPING_ASIDE
            && self.minds[index].spot().is_none()
        {
            let across = self.walkers[reacts_to].forwards().perp();
            return Some(Movement::Direct(
                1.3 * across * -across.dot(toward).signum(),
            ));
        }
        // Someone who is greeted before a camera steps up or back, so that both faces fit in its frame and their arms do not meet.
        let is_free = self.minds[index].spot().is_none() && audience != Vec2::ZERO;
        if is_free && toward.length() > TALKING_DISTANCE {
            return Some(Movement::Avoiding(
                toward.normalize() * toward.length().min(2.8) / 2.0,
            ));
        }
        if is_free && toward.length() < ELBOW_ROOM {
            self.walkers[index].backing = 1.5 * THOUGHT_SECONDS;
        }
        Some(Movement::Face(if reaction == Reaction::Flinch {
            self.walkers[index].forwards()
        } else {
            staged_facing(toward, audience)
        }))
    }

    /// Starts a stranger's reaction to a player who walks into them, or who jumps or runs close by.
    fn notice_player(&mut self, index: usize) {
        let walker = &self.walkers[index];
        let nearest = self.nearest_player(index);
        let player = &self.walkers[nearest];
        let mind = &mut self.minds[index];
        mind.reaction_cooldown -= THOUGHT_SECONDS;
        let apart = walker.place() - player.place();
        let gap = apart.length() - walker.radius() - player.radius();
        if gap > 1.2 || mind.reaction_cooldown > 0.0 || mind.reaction.is_some() {
            return;
        }
        let charge = player.intent.dot(apart.normalize_or_zero());
        if gap < 0.03 && charge > 0.8 {
            self.start_reaction(index, Reaction::Protest, nearest);
            self.happenings.push(Happening::Bump);
        } else if player.actor.gait().is_airborne()
            || (charge > 3.0 && apart.dot(walker.forwards()) < 0.0)
        {
            self.start_reaction(index, Reaction::Flinch, nearest);
        }
    }
}
