//! The shapes that a hand can make, from `hands.ron`.

use glam::Vec3;
use serde::Deserialize;

use crate::maths::mix;

pub(super) const FILE: &str = "hands.ron";

/// Degrees that each joint curls, from the index finger to the little one: at rest, and in a loose fist.
const RELAXED: [[f32; 3]; 4] = [
    [13.0, 27.0, 14.0],
    [21.0, 38.0, 19.0],
    [28.0, 44.0, 21.0],
    [34.0, 48.0, 23.0],
];
const LOOSE_FIST: [f32; 3] = [54.0, 72.0, 34.0];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HandShape {
    /// Degrees that each joint curls, from the index finger to the little one, and from the knuckle outward.
    pub fingers: [[f32; 3]; 4],
    /// 1 for fingers as far apart as at rest, and 0 for parallel ones.
    pub spread: f32,
    /// Where the thumb's first bone points: along the hand, out of the palm, and to the thumb's side.
    pub thumb: Vec3,
    /// Degrees that its other two joints curl.
    pub thumb_curl: [f32; 2],
}

impl HandShape {
    /// For a `grip` from −1, flat, through relaxed to 1, a loose fist.
    pub fn gripping(grip: f32, is_pointing: bool) -> Self {
        let closed = grip.max(0.0);
        let slack = 1.0 + grip.min(0.0);
        let finger = |finger: usize| {
            let bent = if is_pointing && finger == 0 {
                0.08
            } else {
                slack
            };
            [0, 1, 2].map(|joint| bent * mix(RELAXED[finger][joint], LOOSE_FIST[joint], closed))
        };
        Self {
            fingers: [0, 1, 2, 3].map(finger),
            // A little past parallel, as fingers converge when they curl.
            spread: 0.6 - 0.75 * slack,
            thumb: Vec3::new(1.0, 0.3, 0.85).lerp(Vec3::new(1.0, 0.33, 0.42), slack),
            thumb_curl: [9.0 * slack + 9.0 * closed, 10.0 * slack + 14.0 * closed],
        }
    }

    /// Whether a hand could make it.
    pub(super) fn is_possible(&self) -> bool {
        let mut angles = self.fingers.as_flattened().iter().chain(&self.thumb_curl);
        angles.all(|angle| (-45.0..=120.0).contains(angle))
            && (-1.0..=2.0).contains(&self.spread)
            && (0.1..=10.0).contains(&self.thumb.length())
    }
}
