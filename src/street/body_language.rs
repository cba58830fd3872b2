//! The gaze, the facial expression and the gestures that go with what someone is doing.

use std::sync::Arc;

use flaneur_people::catalog::{Gesture, Occasion, Side};
use flaneur_people::motion::{Talk, Track};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::layout::Activity;
use super::mind::{Reaction, Task};
use super::tempo::THOUGHT_SECONDS;
use super::{Attention, STEP_SECONDS, Street};
use crate::content::Feeling;

/// Metres within which strangers look at the player, or at a passer-by.
const GAZE_DISTANCE: f32 = 4.2;
/// Seconds for which one of two people speaks before the other does.
const TURN_TO_SPEAK: f32 = 3.4;
/// Seconds for which a continuous gesture is held. Each thought renews it, so it ends soon after the last one that does.
const GESTURE_HOLD: f32 = 2.0 * THOUGHT_SECONDS;
/// Seconds for which someone keeps one stance, and between their laughs, nods or fidgets.
const STANCE_SECONDS: f32 = 31.0;
const PASSING_GESTURES: f32 = 7.7;
/// Seconds from one spell of using a prop to the next.
const PROP_SECONDS: f32 = 13.0;
/// One pair of strangers in this many know each other.
const ACQUAINTED: usize = 7;

/// How many of the gestures for an occasion are looked through for one that suits a shot.
const CHOICES_TRIED: usize = 6;

impl Street {
    /// Sets a stranger's gaze, expression and gestures to suit their task.
    pub(super) fn update_body_language(&mut self, index: usize) {
        let walker = &self.walkers[index];
        let mind = &self.minds[index];
        let seconds = self.steps as f32 * STEP_SECONDS;
        let habit = mind.habit;

        let (activity, facing) = match mind.task {
            Task::Stay { spot } => (
                Some(self.layout.spots[spot].activity),
                self.layout.spots[spot].facing(),
            ),
            _ => (None, Vec2::ZERO),
        };
        let listener = if let Task::Chat { with } = mind.task {
            Some(with)
        } else {
            mind.companion
        };
        let listener =
            listener.filter(|&other| self.walkers[other].place().distance(walker.place()) < 1.7);
        let turn = listener
            .map(|other| (seconds / TURN_TO_SPEAK + 0.37 * index.min(other) as f32) as usize);
        let speaks = listener
            .zip(turn)
            .is_some_and(|(other, turn)| (turn % 2 == 0) == (index < other));
        let is_still = walker.velocity().length() < 0.3;

        // A sawtooth from 0 to 1, about 5 s long and out of phase between people, that picks what they look at.
        let phase = (0.21 * seconds + 0.618 * index as f32).fract();
        let player = self.nearest_player(index);
        let to_player = self.walkers[player].place() - walker.place();
        let sees_player = to_player.length() < GAZE_DISTANCE
            && to_player.dot(walker.forwards()) > -0.2 * to_player.length();
        let watches = sees_player && phase < if listener.is_some() { 0.25 } else { 0.7 };
        let ahead = walker.forwards()
            + walker.forwards().perp() * (2.0 * (3.0 * phase).floor() - 2.0) / 3.5;
        let along = |toward| Some(Attention::along(toward));
        let looks_about = listener.is_none() && !watches && walker.last_move.is_near();
        let passer = looks_about.then(|| self.nearest_passer(index)).flatten();
        let acquaintance = passer.filter(|&other| self.is_meeting_acquaintance(index, other));
        let passer = acquaintance.or(passer.filter(|_| phase < if is_still { 0.6 } else { 0.25 }));
        let attention = match (listener, activity) {
            _ if watches => Some(self.attention_on(index, player)),
            (Some(other), _) if is_still || phase > 0.6 => Some(self.attention_on(index, other)),
            (_, Some(Activity::Browse)) => along(Vec3::new(ahead.x, -0.3, ahead.y)),
            _ if passer.is_some() => passer.map(|other| self.attention_on(index, other)),
            (_, None) if phase > 0.7 && !is_still => {
                let window = walker.forwards() + Vec2::X * walker.place().x.signum();
                along(Vec3::new(window.x, 0.0, window.y))
            }
            _ => None,
        };
        let feeling = if watches || (listener.is_some() && !speaks) {
            self.temper(index).watching
        } else {
            acquaintance.map(|_| Feeling::Glad)
        };
        let talk = match listener {
            Some(_) if speaks => Talk::Speaking,
            Some(_) if !watches => Talk::Listening,
            _ => Talk::Silent,
        };

        let posture = match (activity, mind.task) {
            (Some(Activity::Sit), _) => walker.is_seated().then_some(Occasion::Sitting),
            (Some(Activity::Browse), _) => Some(Occasion::Browsing),
            (Some(Activity::LeanBack), _) => {
                (walker.forwards().dot(facing) > 0.95).then_some(Occasion::LeaningBack)
            }
            (Some(Activity::LeanAside), _) => {
                (walker.forwards().dot(facing) > 0.95).then_some(Occasion::LeaningAside)
            }
            (Some(Activity::Wait), _) | (_, Task::Chat { .. }) => {
                is_still.then_some(Occasion::Standing)
            }
            _ => (!mind.is_jogger() && habit % 5 < 3).then_some(Occasion::Strolling),
        };
        // Each person keeps their own time for changing stance and for passing gestures.
        let own_seconds = seconds + 7.3 * index as f32;
        let mut passing = match (talk, activity) {
            _ if acquaintance.is_some() => Some(self.greeting(index)),
            _ if !is_still || own_seconds % PASSING_GESTURES >= THOUGHT_SECONDS => None,
            (Talk::Listening, _)
                if ((own_seconds / PASSING_GESTURES) as usize).is_multiple_of(2) =>
            {
                Some(Occasion::Laughing)
            }
            (Talk::Listening, _) => Some(Occasion::Listening),
            (Talk::Silent, Some(activity)) if !watches && activity != Activity::Browse => {
                Some(Occasion::Waiting)
            }
            _ => None,
        };
        let uses_prop = !watches
            && acquaintance.is_none()
            && !speaks
            && (own_seconds / PROP_SECONDS).fract() < if listener.is_some() { 0.2 } else { 0.65 };
        self.walkers[index].attention = attention;
        self.walkers[index].feeling = feeling;
        self.walkers[index].talk = talk;
        let choice = |period: f32| habit / 20 + (own_seconds / period) as usize;
        let actor = &mut self.walkers[index].actor;
        if uses_prop && actor.use_prop(choice(2.0 * PROP_SECONDS), is_still, GESTURE_HOLD) {
            passing = None;
        }
        // A walker keeps one way of holding their arms.
        let period = if is_still {
            STANCE_SECONDS
        } else {
            f32::INFINITY
        };
        if let Some(gesture) =
            posture.and_then(|occasion| actor.choose(&self.gestures, occasion, choice(period)))
        {
            actor.begin(Track::Posture, gesture, GESTURE_HOLD);
        }
        if let Some(turn) = turn.filter(|turn| speaks && (is_still || turn % 6 < 2)) {
            if let Some(gesture) =
                actor.choose(&self.gestures, Occasion::Speaking, habit / 20 + turn / 2)
            {
                actor.begin(Track::Remark, gesture, GESTURE_HOLD);
            }
        } else if let Some(gesture) = passing
            .filter(|_| !actor.is_busy(Track::Remark))
            .and_then(|occasion| actor.choose(&self.gestures, occasion, choice(PASSING_GESTURES)))
        {
            actor.begin(Track::Remark, gesture, gesture.length());
        }
    }

    /// Turns a player's head to whoever they could talk to, answers that face, and settles them when they stand or sit.
    pub(super) fn update_player_body_language(&mut self, index: usize) {
        let engaged = self.minds.iter().position(|mind| {
            mind.reacts_to == index
                && matches!(mind.reaction, Some((Reaction::Greet | Reaction::Pose, _)))
        });
        let is_greeting = engaged
            .is_some_and(|other| matches!(self.minds[other].reaction, Some((Reaction::Greet, _))));
        let audience = engaged.map_or(Vec2::ZERO, |other| self.minds[other].audience);
        let other = engaged.or_else(|| self.within_reach(index));
        let attention = other
            .map(|other| self.staged_attention(index, other, audience))
            .filter(|attention| attention.toward.xz().dot(self.walkers[index].forwards()) > 0.0);
        let feeling = match other.and_then(|other| self.walkers[other].feeling) {
            Some(Feeling::Cool | Feeling::Doubtful) => Some(Feeling::Puzzled),
            Some(Feeling::Annoyed) => Some(Feeling::Worried),
            Some(Feeling::Joyful) => Some(Feeling::Delighted),
            _ if is_greeting => Some(Feeling::Glad),
            Some(Feeling::Friendly) => Some(Feeling::Friendly),
            _ => None,
        };
        let player = &mut self.walkers[index];
        player.attention = attention;
        player.feeling = feeling;
        player.talk = Talk::Silent;
        if player.is_seated() && self.minds[index].spot().is_some() {
            self.gesture(index, Track::Posture, Occasion::Sitting, GESTURE_HOLD);
        } else if player.intent == Vec2::ZERO
            && player.velocity() == Vec2::ZERO
            && !player.is_seated()
        {
            let choice = (self.steps as f32 * STEP_SECONDS / STANCE_SECONDS) as usize;
            if let Some(stance) = player
                .actor
                .choose(&self.gestures, Occasion::Standing, choice)
            {
                player.actor.begin(Track::Posture, stance, GESTURE_HOLD);
            }
        }
    }

    /// Starts one of the occasion's gestures, picked by the person's `habit`, if the content has any.
    pub(super) fn gesture(&mut self, index: usize, track: Track, occasion: Occasion, seconds: f32) {
        let actor = &mut self.walkers[index].actor;
        if let Some(gesture) = actor.choose(&self.gestures, occasion, self.minds[index].habit / 20)
        {
            actor.begin(track, gesture, seconds);
        }
    }

    /// Starts a remark to `other`, and never the one that they are making. A stranger has a favourite, and a player takes any.
    /// Before an `audience` it takes the far arm, which hides no face; or if that is full, keeps the near one from the head.
    pub(super) fn staged_remark(
        &mut self,
        [index, other]: [usize; 2],
        occasion: Occasion,
        seconds: f32,
        audience: Vec2,
    ) {
        let first = if self.is_player(index) {
            self.steps
        } else {
            self.minds[index].habit / 20
        };
        let choose = |choice| {
            self.walkers[index]
                .actor
                .choose(&self.gestures, occasion, choice)
        };
        let is_free = |gesture: &&Arc<Gesture>| {
            other == index || !self.walkers[other].actor.is_making(gesture)
        };
        let toward = self.walkers[other].place() - self.walkers[index].place();
        let far = Side::BOTH[usize::from(toward.perp().dot(audience) <= 0.0)];
        let has_far_hand = self.walkers[index].actor.equipment().is_free(far);
        let shows_face = |gesture: &&Arc<Gesture>| {
            audience == Vec2::ZERO || has_far_hand || !gesture.is_at_head()
        };
        let mut in_view = (first..first + CHOICES_TRIED)
            .filter_map(choose)
            .filter(shows_face);
        let Some(gesture) = in_view
            .clone()
            .find(is_free)
            .or(in_view.next())
            .or(choose(first))
        else {
            return;
        };
        let actor = &mut self.walkers[index].actor;
        if audience == Vec2::ZERO {
            actor.begin(Track::Remark, gesture, seconds);
        } else {
            actor.begin_with(Track::Remark, gesture, seconds, far);
        }
    }

    pub(super) fn greeting(&self, index: usize) -> Occasion {
        if self.walkers[index].has_hat() {
            Occasion::GreetingInHat
        } else {
            Occasion::Greeting
        }
    }

    /// The nearest stranger who is walking by in front of someone, and not away from them.
    fn nearest_passer(&self, index: usize) -> Option<usize> {
        let walker = &self.walkers[index];
        let passing = self
            .grid
            .near(walker.place(), GAZE_DISTANCE)
            .filter_map(|other| {
                let apart = self.walkers[other].place() - walker.place();
                let is_passing = !self.is_player(other)
                    && apart.dot(walker.forwards()) > 0.3
                    && apart.length_squared() < GAZE_DISTANCE * GAZE_DISTANCE
                    && self.walkers[other].velocity().dot(walker.forwards()) < 0.5
                    && self.walkers[other].velocity().length_squared() > 0.25;
                is_passing.then(|| (apart.length_squared(), other))
            });
        passing
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, other)| other)
    }

    /// Whether two who know each other are coming face to face, with time left for a greeting.
    fn is_meeting_acquaintance(&self, index: usize, other: usize) -> bool {
        let [own, theirs] = [index, other].map(|who| &self.walkers[who]);
        (self.minds[index].habit % ACQUAINTED == self.minds[other].habit % ACQUAINTED)
            && own.forwards().dot(theirs.forwards()) < -0.7
            && own.place().distance(theirs.place()) > 2.0
    }
}
