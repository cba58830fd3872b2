//! A gesture's keys: what is added to its pose from moment to moment.

use glam::Vec3;
use serde::Deserialize;

/// What a key adds to an arm's pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArmMove {
    pub wrist: Vec3,
    pub elbow: Vec3,
    pub fingers: Vec3,
    pub palm: Vec3,
}

/// Its fields add to the gesture's own of the same names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Key {
    /// Seconds from the gesture's start.
    pub at: f32,
    pub hips: Vec3,
    pub pelvis: Vec3,
    pub chest: Vec3,
    pub head: Vec3,
    pub shrug: f32,
    /// Degrees by which the front of a hat is lifted.
    pub hat: f32,
    pub heels: [f32; 2],
    /// Millimetres that the left foot and the right are lifted.
    pub lifts: [f32; 2],
    pub left: ArmMove,
    pub right: ArmMove,
    /// Added to each arm.
    pub both: ArmMove,
}

impl Key {
    pub fn arm(&self, side: super::Side) -> &ArmMove {
        [&self.left, &self.right][side as usize]
    }
}

/// One part of some keys at a time, on a cubic that never passes beyond the keys on either side. A loop starts again at
/// its last key, and anything else holds that.
pub(crate) fn sample(
    keys: &[Key],
    is_loop: bool,
    seconds: f32,
    part: impl Fn(&Key) -> Vec3,
) -> Vec3 {
    let [first, .., last] = keys else {
        return keys.first().map_or(Vec3::ZERO, part);
    };
    let seconds = match is_loop {
        true => first.at + (seconds - first.at).rem_euclid(last.at - first.at),
        false => seconds.clamp(first.at, last.at),
    };
    let spans = keys.len() - 1;
    let span = keys
        .partition_point(|key| key.at <= seconds)
        .clamp(1, spans)
        - 1;
    let rate = |span: usize| {
        (part(&keys[span + 1]) - part(&keys[span])) / (keys[span + 1].at - keys[span].at)
    };
    let own = rate(span);
    // The harmonic mean of the rates on both sides of a key, or 0 where the movement turns back there.
    let slope = |other: Option<usize>| {
        let other = other.map_or(Vec3::ZERO, rate);
        Vec3::select(
            (own * other).cmpgt(Vec3::ZERO),
            2.0 * own * other / (own + other),
            Vec3::ZERO,
        )
    };
    let leaving = slope(span.checked_sub(1).or(is_loop.then_some(spans - 1)));
    let arriving = slope(
        Some(span + 1)
            .filter(|&next| next < spans)
            .or(is_loop.then_some(0)),
    );
    let length = keys[span + 1].at - keys[span].at;
    let share = (seconds - keys[span].at) / length;
    let left = 1.0 - share;
    part(&keys[span])
        + length
            * share
            * (own * share * (3.0 - 2.0 * share) + left * (left * leaving - share * arriving))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_meets_its_keys_holds_between_equal_ones_and_loops_or_stays() {
        let keys =
            [(0.0, 0.0), (1.0, 2.0), (2.0, 4.0), (3.0, 4.0), (4.0, 0.0)].map(|(at, shrug)| Key {
                at,
                shrug,
                ..Key::default()
            });
        let at = |is_loop, seconds| sample(&keys, is_loop, seconds, |key| Vec3::splat(key.shrug)).x;
        assert_eq!(
            [1.0, 2.0, 2.5, 3.5, 9.0].map(|seconds| at(false, seconds)),
            [2.0, 4.0, 4.0, 2.0, 0.0]
        );
        assert_eq!(at(true, 9.0), 2.0);
        // It passes the second key at the steady rate of 2 a second.
        assert!((at(false, 1.01) - at(false, 0.99) - 0.04).abs() < 1e-3);
    }
}
