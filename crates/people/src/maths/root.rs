//! Finding the zero of a function of one number.

use super::scalar::mix;

/// Where `excess` crosses zero between `inside`, where it is negative, and `outside`, to within `tolerance`.
pub fn find_root(
    mut function: impl FnMut(f32) -> f32,
    inside: f32,
    outside: f32,
    tolerance: f32,
) -> f32 {
    let mut ends = [(inside, function(inside)), (outside, function(outside))];
    let mut guess = f32::INFINITY;
    let mut last_moved = 2;
    // False position, halving the end that sticks (the Illinois rule).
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
