//! The shape of the mouth at one moment of an utterance.
//!
//! Each sound pulls the mouth toward its viseme, fully while it lasts and less for a while either side. The mouth is the
//! mean of the visemes weighted by those pulls, so a sound takes on some of its neighbours' shape, unless it is a firm one.

use crate::catalog::{Expression, Speech, Utterance};
use crate::maths::Portable;

/// The mouth `seconds` into an utterance. `opening` multiplies all but the firm sounds, which must be made in full.
pub(super) fn shape(
    speech: &Speech,
    utterance: &Utterance,
    seconds: f32,
    opening: f32,
) -> Expression {
    let pull = |start: f32, end: f32| {
        let away = ((start - seconds) / speech.anticipation).max((seconds - end) / speech.carry);
        (1.0 - away).clamp(0.0, 1.0).whole_power(3)
    };
    // The silence on either side pulls toward rest.
    let mut total = pull(f32::MIN, 0.0) + pull(utterance.seconds(), f32::MAX);
    let mut sum = Expression::NEUTRAL;
    for (start, segment) in utterance.timed() {
        let phoneme = &segment.phoneme;
        let weight = phoneme.firmness * pull(start, start + segment.seconds);
        if weight > 0.0 {
            let is_firm = phoneme.firmness > 1.0;
            let size = if is_firm {
                1.0
            } else {
                opening * segment.effort
            };
            sum = sum + phoneme.viseme * (weight * size);
            total += weight;
        }
    }
    sum * (1.0 / total)
}
