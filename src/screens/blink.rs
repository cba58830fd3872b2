//! Blinking: each person blinks once in every four seconds, at a different moment from the others.

use std::f64::consts::PI;

use flaneur_people::catalog::{Expression, FaceShape};
use flaneur_people::maths::Portable;

use crate::scene::PersonId;

const SECONDS_APART: f64 = 4.0;
const SECONDS_SHUT: f64 = 0.2;

pub(super) fn blink(id: PersonId, seconds: f64) -> Expression {
    let mut expression = Expression::NEUTRAL;
    expression[FaceShape::EyeBlinkLeft] = shut(id, seconds);
    expression[FaceShape::EyeBlinkRight] = shut(id, seconds);
    expression
}

/// How far someone's eyes are shut, from 0 to 1.
fn shut(id: PersonId, seconds: f64) -> f32 {
    // Fractional parts of multiples of irrational numbers spread evenly, so blinks never
    // synchronise.
    let turns = seconds / SECONDS_APART + f64::from(id.0) * 0.618_034;
    let start = 0.45 + 0.5 * (turns.floor() * 0.414_214 + f64::from(id.0) * 0.732_051).fract();
    let through = (turns.fract() - start) * SECONDS_APART / SECONDS_SHUT;
    // Lids fall faster than they rise.
    if (0.0..1.0).contains(&through) {
        (PI * through.power(0.75)).sine() as f32
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_blink_fifteen_times_a_minute_and_not_together() {
        let shut = |id, step: u32| shut(PersonId(id), f64::from(step) / 60.0) > 0.9;
        assert_eq!(
            (1..3600)
                .filter(|&step| shut(0, step) && !shut(0, step - 1))
                .count(),
            15
        );
        assert!((0..3600).all(|step| (0..100).filter(|&id| shut(id, step)).count() < 10));
    }
}
