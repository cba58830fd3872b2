//! A living face: where the eyes look, what the face shows, and the small movements of the head.
//!
//! Eyes rest and dart, and give a point of the world, so they stay on it while the head turns. Mouths blend visemes by
//! dominance. The figures are those of `acting.ron` and `speech.ron`.
//!
//! A face depends only on its seed and on the calls made to it. Every weight stays from 0 to 1.

mod blink;
mod easing;
mod gaze;
mod habit;
mod mouth;
mod region;
mod talk;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::Pose;
use crate::catalog::{Acting, Bone, Catalog, Emotion, Expression, FaceShape, Speech, Utterance};
use crate::maths::{Dice, Portable, mix};
use blink::Blinks;
use easing::{Eased, EasedExpression, Pulse};
use gaze::Gaze;
pub use gaze::Regard;
use habit::Habit;
use region::Region;
use talk::Conversation;
pub use talk::Talk;

/// The parts of a face that keep still, so that they can be studied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Restraint {
    /// The lids and the brows show no expression.
    pub eyes: bool,
    /// There are no blinks.
    pub blinks: bool,
    /// The lips and the jaw rest.
    pub mouth: bool,
    /// The head neither turns nor nods.
    pub head: bool,
}

/// One person's face. Tell it what it looks at, feels and says; [`advance`](Self::advance) it; and then read it.
#[derive(Clone, Debug)]
pub struct Face {
    acting: Arc<Acting>,
    speech: Arc<Speech>,
    habit: Habit,
    dice: Dice,
    regard: Regard,
    turns_head: bool,
    /// With the seconds since it began.
    emotion: Option<(Arc<Emotion>, f32)>,
    posed: Option<Expression>,
    restraint: Restraint,
    /// How free the eyes, the blinks, the mouth and the head are, from 0 to 1.
    freedom: Eased<Vec4>,
    gaze: Gaze,
    blinks: Blinks,
    conversation: Conversation,
    felt: EasedExpression,
    /// An index into the drifts, and its coming and going.
    drift: (usize, Pulse),
    /// How far the head is through its wandering about each axis, in turns.
    sway: Vec3,
    /// The head's angles are degrees down, to the left, and with the left side up.
    carriage: Eased<Vec3>,
    /// Before the last step, and after it.
    head: [Vec3; 2],
    expression: Expression,
}

impl Face {
    /// Someone at rest in a `mood` from −1, glum, to 1, jaunty. The `seed` gives them their habits and their timing.
    pub fn new(catalog: &Catalog, seed: u64, mood: f32) -> Self {
        let acting = &catalog.acting;
        let habit = Habit::new(acting, &mut Dice::new(seed, 0), mood);
        let mut dice = Dice::new(seed, 1);
        Self {
            acting: Arc::clone(acting),
            speech: Arc::clone(&catalog.speech),
            regard: Regard::Nothing,
            turns_head: false,
            emotion: None,
            posed: None,
            restraint: Restraint::default(),
            freedom: Eased::at(Vec4::ONE),
            gaze: Gaze::default(),
            blinks: Blinks::new(&mut dice),
            conversation: Conversation::default(),
            felt: EasedExpression::at(habit.resting),
            drift: (0, Pulse::default()),
            sway: Vec3::new(dice.signed(), dice.signed(), dice.signed()),
            carriage: Eased::at(Vec3::ZERO),
            head: [Vec3::ZERO; 2],
            expression: habit.resting,
            habit,
            dice,
        }
    }

    /// Turns the eyes to something, for a person whose head is turned by [`Actor::look`](super::Actor::look).
    pub fn look(&mut self, regard: Regard) {
        (self.regard, self.turns_head) = (regard, false);
    }

    /// Turns the eyes to something, and the head a part of the way after them. What is too far round is ignored.
    pub fn follow(&mut self, regard: Regard) {
        (self.regard, self.turns_head) = (regard, true);
    }

    /// Starts an emotion, or goes on with it if it has begun. With none, the face returns to rest.
    pub fn feel(&mut self, emotion: Option<&Arc<Emotion>>) {
        let current = self.emotion.as_ref().map(|(emotion, _)| emotion);
        if current.map(Arc::as_ptr) != emotion.map(Arc::as_ptr) {
            self.emotion = emotion.map(|emotion| (Arc::clone(emotion), 0.0));
        }
    }

    /// Holds an expression just as it is given, in place of any emotion. The face still blinks and drifts.
    pub fn pose(&mut self, expression: Option<Expression>) {
        self.posed = expression;
    }

    /// Starts to mouth something. Start its sound at the same time.
    pub fn say(&mut self, utterance: &Arc<Utterance>) {
        self.conversation.say(utterance);
    }

    /// Takes a part in a conversation, or leaves it.
    pub fn converse(&mut self, talk: Talk) {
        self.conversation.talk = talk;
    }

    /// Brings parts to rest, and frees the others.
    pub fn restrain(&mut self, restraint: Restraint) {
        self.restraint = restraint;
    }

    /// An expression as this person makes it: led by their stronger side, with their own smile, squint and brows.
    pub fn own(&self, expression: Expression) -> Expression {
        self.habit.shape(expression)
    }

    /// Lets `seconds` pass. `eyes` is [`Pose::between_the_eyes`] in the world, from before [`move_head`](Self::move_head).
    pub fn advance(&mut self, eyes: Affine3A, seconds: f32) {
        let (acting, habit, dice) = (&*self.acting, &self.habit, &mut self.dice);
        let restraint = self.restraint;
        let held = [
            restraint.eyes,
            restraint.blinks,
            restraint.mouth,
            restraint.head,
        ];
        let free = Vec4::from_array(held.map(|is_held| f32::from(!is_held)));
        let head_freedom = self.freedom.toward(free, acting.onset, seconds).w;
        self.conversation
            .advance(acting, &self.speech, dice, seconds);

        let emotion = self.emotion.as_mut().filter(|_| self.posed.is_none());
        let beat = emotion.and_then(|(emotion, age)| {
            *age += seconds;
            emotion.beat(*age)
        });
        let wanted = beat.map_or(habit.resting, |beat| habit.shape(beat.expression));
        self.felt
            .toward(&self.posed.unwrap_or(wanted), acting, seconds);
        let (tilt, glance) = beat.map_or((Vec3::ZERO, Vec2::ZERO), |beat| {
            (beat.head, beat.glance * Vec2::new(habit.side, 1.0))
        });
        if self.drift.1.advance(seconds) {
            let pulse = Pulse::new(dice.between(acting.drift_seconds), 1);
            self.drift = (dice.below(acting.drift.len()), pulse);
        }

        let (eyes_alone, with_head, with_trunk) = acting.gaze.reach;
        let reach = if self.turns_head {
            mix(eyes_alone, with_head, head_freedom)
        } else {
            with_trunk
        };
        let glance = glance + self.conversation.aside();
        self.gaze.choose(&acting.gaze, eyes, self.regard, reach);
        let turn = self.gaze.advance(&acting.gaze, dice, glance, seconds);
        if turn > acting.blinks.turn {
            self.blinks.bring_on();
        }
        let rate =
            habit.blinks_a_minute * mix(1.0, acting.blinks.talking, self.conversation.speaking());
        self.blinks.advance(&acting.blinks, dice, rate, seconds);

        let bearing = self.gaze.bearing(eyes) * acting.head.share * f32::from(self.turns_head);
        let bearing = bearing.clamp_length_max(acting.head.widest);
        let manner = Vec3::new(1.0, habit.side, habit.side) * habit.head;
        let carriage = Vec3::new(-bearing.y, bearing.x, 0.0) + manner * tilt;
        let carriage = self.carriage.toward(carriage, acting.head.seconds, seconds);
        self.sway = (self.sway + seconds / habit.sway_seconds).fract();
        let sway = Vec3::from(self.sway.to_array().map(|turns| (TAU * turns).sine()));
        let small = manner * (sway * acting.head.sway + self.conversation.head());
        self.head = [self.head[1], (carriage + small) * head_freedom];
        self.expression = self.compose();
    }

    /// What the face is doing, blinks and speech included. The lids' following of the eyes is not.
    pub fn expression(&self) -> Expression {
        self.expression
    }

    /// The point of the world on which the eyes converge, once the face has advanced.
    pub fn look_at(&self) -> Option<Vec3> {
        self.gaze.point()
    }

    /// Adds the head's turn, tilt and nods to a pose, `share` of the way through the last step.
    pub fn move_head(&self, pose: &mut Pose, share: f32) {
        let angles = self.head[0].lerp(self.head[1], share) * 1_f32.to_radians();
        pose.bend(angles, &[(Bone::Neck, 0.4), (Bone::Head, 0.6)]);
    }

    /// Lays drift, speech, restraint and the blink over what is felt, in that order.
    fn compose(&self) -> Expression {
        let (acting, conversation) = (&*self.acting, &self.conversation);
        let drift = acting.drift[self.drift.0] * self.drift.1.height();
        let passing = self.own(drift + acting.stress * conversation.brows());
        let mut face = self.felt.value + passing;
        let mouth = conversation.mouth(&self.speech, self.habit.speech);
        let speaking = conversation.speaking();
        // Lips cannot round while their corners are pulled apart.
        let rounding = mouth[FaceShape::MouthPucker] + mouth[FaceShape::MouthFunnel];
        let corners_yield = mix(
            acting.talk.corners_yield,
            acting.talk.lips_yield,
            rounding.min(1.0),
        );
        let [eyes, blinks, lips, _] = self.freedom.value.to_array();
        for (shape, region) in Region::all() {
            let (yielded, freedom) = match region {
                Region::Brow | Region::Lid | Region::Squint => (0.0, eyes),
                Region::Cheek => (0.0, eyes.min(lips)),
                Region::Smile | Region::Corner => (corners_yield, lips),
                Region::Lips => (acting.talk.lips_yield, lips),
            };
            let weight = face[shape] * (1.0 - yielded * speaking) + mouth[shape];
            face[shape] = (weight * freedom).clamp(0.0, 1.0);
        }
        let shut = self.blinks.shut(&acting.blinks) * blinks.clamp(0.0, 1.0);
        for (blink, wide) in [
            (FaceShape::EyeBlinkLeft, FaceShape::EyeWideLeft),
            (FaceShape::EyeBlinkRight, FaceShape::EyeWideRight),
        ] {
            face[blink] = mix(face[blink], 1.0, shut).min(1.0);
            face[wide] *= 1.0 - face[blink];
        }
        face
    }
}
