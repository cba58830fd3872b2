//! Sitting down and standing up, after which the feet are drawn in under the knees.

use std::f32::consts::PI;

use glam::Vec3;

use super::foot::Foot;
use super::stride::leg_length;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::{Portable, smoothstep};

/// Seconds taken to sit down or stand up.
const SECONDS: f32 = 1.5;

/// Something to sit on, behind the sitter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// Metres above the ground.
    pub height: f32,
    /// Metres from the sitter's feet back to the backrest.
    pub depth: f32,
}

impl Seat {
    /// What the clips of seated gestures are made on.
    pub const IN_CLIPS: Self = Self::new(0.45, 0.6);

    /// Both in metres.
    pub const fn new(height: f32, depth: f32) -> Self {
        Self { height, depth }
    }
}

/// How far someone has got with sitting down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sitting {
    pub seat: Seat,
    pub wanted: bool,
    /// 0 standing, 1 seated.
    pub progress: f32,
}

impl Sitting {
    pub fn advance(&mut self, seconds: f32) {
        self.progress = (self.progress + if self.wanted { seconds } else { -seconds } / SECONDS)
            .clamp(0.0, 1.0);
    }

    /// The share of the weight that is off the legs.
    pub fn settled(&self) -> f32 {
        smoothstep(0.0, 0.68, self.progress)
    }

    /// How far the hips are from where they stand. The flesh under them and behind grows with breadth.
    pub fn shift(&self, skeleton: &Skeleton) -> Vec3 {
        let flesh = 0.5 * skeleton.half_breadth;
        let back = (self.seat.depth - 1.6 * flesh).min(0.52 * leg_length(skeleton));
        let down = skeleton.joint(Bone::LeftUpperLeg).y - self.seat.height - flesh;
        Vec3::new(
            0.0,
            -down * self.settled().power(1.4),
            -back * self.settled(),
        )
    }

    /// Steps a foot back once the weight is off it, the left and then the right, which is left further out.
    pub fn draw_in(&self, foot: &mut Foot, side: Side, skeleton: &Skeleton) {
        if self.progress > 0.0 {
            let (start, reach) = if side == Side::Left {
                (0.6, 0.42)
            } else {
                (0.72, 0.47)
            };
            let step = smoothstep(start, start + 0.28, self.progress);
            let spare = -self.shift(skeleton).z - reach * leg_length(skeleton);
            foot.print.place.z -= step * spare.max(0.0);
            foot.lift += 0.2 * spare.max(0.0) * (PI * step).sine();
        }
    }

    /// Radians forwards, of the pelvis and of the chest: over the feet on the way, and then reclined.
    pub fn lean(&self) -> (f32, f32) {
        let over = (PI * (1.2 * self.progress).min(1.0)).sine().whole_power(2);
        let back = smoothstep(0.5, 1.0, self.progress);
        (0.5 * over - 0.26 * back, 0.72 * over - 0.03 * back)
    }
}
