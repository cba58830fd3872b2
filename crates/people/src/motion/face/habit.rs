//! What tells one person's way with their face from another's.

use glam::Vec3;

use super::region::{Region, mirror_images};
use crate::catalog::{Acting, Expression};
use crate::maths::Dice;

#[derive(Clone, Debug)]
pub(super) struct Habit {
    /// 1 for someone who makes expressions as they are written, and −1 for their mirror image.
    pub side: f32,
    /// A factor on each weight, before any mirroring.
    gains: Expression,
    pub resting: Expression,
    pub blinks_a_minute: f32,
    /// Factors on the movements of the head, and on how wide the mouth opens in speech.
    pub head: f32,
    pub speech: f32,
    /// The period of the head's wandering about each axis.
    pub sway_seconds: Vec3,
}

impl Habit {
    pub fn new(acting: &Acting, dice: &mut Dice, mood: f32) -> Self {
        let habits = &acting.habits;
        let [lopsided, smile, brows, squint] =
            [habits.lopsided, habits.smile, habits.brows, habits.squint]
                .map(|span| dice.between(span));
        let mut gains = Expression::NEUTRAL;
        for (shape, region) in Region::all() {
            let gain = match region {
                Region::Brow => brows,
                Region::Squint | Region::Cheek => squint,
                Region::Smile => smile,
                Region::Lid | Region::Corner | Region::Lips => 1.0,
            };
            // Expressions are written with the left side leading. Lids stay even, so that both eyes can shut.
            let is_weaker = region != Region::Lid && shape.name().ends_with("Right");
            gains[shape] = gain * (1.0 - lopsided * f32::from(is_weaker));
        }
        let mut habit = Self {
            side: dice.signed().signum(),
            gains,
            resting: Expression::NEUTRAL,
            blinks_a_minute: dice.between(acting.blinks.a_minute),
            head: dice.between(habits.head),
            speech: dice.between(habits.speech),
            sway_seconds: [(); 3]
                .map(|()| dice.between(acting.head.sway_seconds))
                .into(),
        };
        habit.resting = habit.shape(resting(&acting.resting, mood));
        habit
    }

    /// An expression as this person makes it.
    pub fn shape(&self, expression: Expression) -> Expression {
        let mut own = Expression::NEUTRAL;
        for (shape, image) in mirror_images() {
            let made = if self.side < 0.0 { image } else { shape };
            own[made] = (expression[shape] * self.gains[shape]).min(1.0);
        }
        own
    }
}

/// The face for a mood, between those for evenly spaced moods from −1 to 1.
fn resting(faces: &[Expression], mood: f32) -> Expression {
    let last = faces.len() - 1;
    let place = (mood.clamp(-1.0, 1.0) + 1.0) / 2.0 * last as f32;
    let below = place as usize;
    faces[below].lerp(faces[(below + 1).min(last)], place.fract())
}
