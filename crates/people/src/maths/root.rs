//! Finding the zero of a function of one number.

use super::scalar::mix;

/// A zero of `function` between `inside`, where it is negative, and `outside`, where it is positive. If an end has
/// the wrong sign, that end is returned.
///
/// It uses the Illinois variant of false position, and stops when a step is under `tolerance`, or after 24 steps.
pub fn find_root(
    mut function: impl FnMut(f32) -> f32,
    inside: f32,
    outside: f32,
    tolerance: f32,
) -> f32 {
    let mut ends = [(inside, function(inside)), (outside, function(outside))];
    let mut guess = f32::INFINITY;
    let mut last_moved = 2;
    // When the same end moves twice running, the other end's value is halved so that it moves too.
    for _ in 0..24 {
        let [(low, below), (high, above)] = ends;
        if below >= 0.0 || above <= 0.0 {
            return if below >= 0.0 { low } else { high };
        }
        let next = mix(low, high, (below / (below - above)).clamp(0.02, 0.98));
        if (next - guess).abs() < tolerance {
            return next;
        }
        guess = next;
        let value = function(guess);
        let moved = usize::from(value > 0.0);
        ends[moved] = (guess, value);
        if moved == last_moved {
            ends[1 - moved].1 *= 0.5;
        }
        last_moved = moved;
    }
    guess
}
