//! The sizes that a gesture's numbers may have.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::{ArmPose, Gesture};

const MOST_KEYS: usize = 256;

/// The name of a field, its size, and the range that is allowed.
pub(super) type Size = (&'static str, f32, RangeInclusive<f32>);

fn size(vectors: &[Vec3]) -> f32 {
    vectors.iter().map(|vector| vector.length()).sum()
}

impl ArmPose {
    pub(super) fn sizes(&self) -> Vec<Size> {
        vec![
            (
                "wrist, bow and swing",
                size(&[self.wrist, self.bow, self.swing, self.with_stride]),
                0.0..=3000.0,
            ),
            ("bulk and flap", size(&[self.bulk, self.flap]), 0.0..=10.0),
            ("elbow", self.elbow.length(), 0.1..=10.0),
            (
                "fingers and palm",
                self.fingers.cross(self.palm).length(),
                0.1..=10.0,
            ),
            ("grip", self.grip, -1.0..=1.0),
        ]
    }
}

impl Gesture {
    pub(super) fn sizes(&self) -> Vec<Size> {
        let pair = |[left, right]: [f32; 2]| left.abs().max(right.abs());
        let (least, most) = self.shifts.unwrap_or((2.0, 2.0));
        let mut sizes = vec![
            ("seconds", self.seconds, 0.05..=5.0),
            ("hertz", self.hertz, 0.0..=10.0),
            ("ragged", self.ragged, 0.0..=1.0),
            ("shrug", self.shrug, -45.0..=45.0),
            (
                "chest, head and nod",
                size(&[self.chest, self.head, self.nod]),
                0.0..=180.0,
            ),
            ("hips", self.hips.length(), 0.0..=600.0),
            ("gaze", self.gaze.map_or(1.0, Vec3::length), 0.1..=10.0),
            (
                "against",
                self.against.map_or(0.0, Vec2::length),
                0.0..=1000.0,
            ),
            ("pelvis", self.pelvis.length(), 0.0..=90.0),
            ("heels", pair(self.heels), 0.0..=60.0),
            ("shifts", least, 2.0..=most.min(600.0)),
            (
                "the number of keys",
                self.keys.len() as f32,
                0.0..=MOST_KEYS as f32,
            ),
        ];
        sizes.extend(
            self.feet
                .into_iter()
                .flatten()
                .map(|foot| ("feet", foot.length(), 0.0..=300.0)),
        );
        for arm in [&self.left, &self.right, &self.both].into_iter().flatten() {
            sizes.extend(arm.sizes());
        }
        let mut earliest = 0.0;
        for key in &self.keys {
            let arms = [key.left, key.right, key.both];
            sizes.extend([
                ("a key's time", key.at, earliest..=600.0),
                (
                    "a key's hips and lifts",
                    key.hips.length() + pair(key.lifts),
                    0.0..=900.0,
                ),
                (
                    "a key's angles",
                    size(&[key.pelvis, key.chest, key.head])
                        + key.shrug.abs()
                        + key.hat.abs()
                        + pair(key.heels),
                    0.0..=270.0,
                ),
                (
                    "a key's wrists",
                    size(&arms.map(|arm| arm.wrist)),
                    0.0..=3000.0,
                ),
                (
                    "a key's directions",
                    arms.iter()
                        .map(|arm| size(&[arm.elbow, arm.fingers, arm.palm]))
                        .sum(),
                    0.0..=30.0,
                ),
            ]);
            earliest = key.at + 0.02;
        }
        let last = self.keys.last().filter(|_| self.loops);
        sizes.extend(last.map(|last| ("a loop's length", last.at, 0.2..=600.0)));
        sizes
    }
}
