//! What gestures ask of the hips and the feet.

use glam::Vec3;

/// Lengths are millimetres on someone 1.75 m tall, and angles are degrees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Carriage {
    /// To the left, up and forwards.
    pub hips: Vec3,
    /// Forwards, to the left, and with the left side up.
    pub pelvis: Vec3,
    /// For the left foot and the right.
    pub heels: [f32; 2],
    pub lifts: [f32; 2],
    /// The share of the idle's own shifting of weight that is kept.
    pub idling: f32,
}

impl Carriage {
    pub const NONE: Self = Self {
        hips: Vec3::ZERO,
        pelvis: Vec3::ZERO,
        heels: [0.0; 2],
        lifts: [0.0; 2],
        idling: 1.0,
    };
}
