//! Sitting down and standing up, with the feet staying where they are.

use std::f32::consts::PI;

use glam::Vec3;

use super::curve::ease;
use super::stride::leg_length;
use crate::body::Skeleton;
use crate::catalog::Bone;

/// Seconds taken to sit down or stand up.
const SECONDS: f32 = 1.25;

/// Something to sit on, behind the sitter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    /// Metres above the ground.
    pub height: f32,
    /// Metres from the sitter's feet back to the backrest.
    pub depth: f32,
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
        self.progress =
            (self.progress + if self.wanted { seconds } else { -seconds } / SECONDS).clamp(0.0, 1.0);
    }

    /// The share of the weight that is off the legs.
    pub fn settled(&self) -> f32 {
        ease(0.0, 0.8, self.progress)
    }

    /// How far the hips are from where they stand. The flesh under them and behind grows with breadth.
    pub fn shift(&self, skeleton: &Skeleton) -> Vec3 {
        let flesh = 0.5 * skeleton.half_breadth;
        let back = (self.seat.depth - 1.6 * flesh).min(0.52 * leg_length(skeleton));
        let down = skeleton.joint(Bone::LeftUpperLeg).y - self.seat.height - flesh;
        Vec3::new(0.0, -down * self.settled().powf(1.4), -back * self.settled())
    }

    /// Radians forwards, of the pelvis and of the chest: over the feet on the way, and then back at ease.
    pub fn lean(&self) -> (f32, f32) {
        let (over, back) = ((PI * self.progress).sin().powi(2), ease(0.6, 1.0, self.progress));
        (0.5 * over - 0.26 * back, 0.72 * over - 0.03 * back)
    }
}
