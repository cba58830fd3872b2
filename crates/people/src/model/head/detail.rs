//! How finely hair, hats and props are divided.

use std::f32::consts::PI;

/// A θ.
#[derive(Clone, Copy)]
pub(in crate::model) struct Detail(pub f32);

impl Detail {
    /// The density of rings and columns, which is 1 at θ = π/16.
    pub fn density(self) -> f32 {
        (PI / 16.0 / self.0).min(1.6).powf(0.8)
    }

    /// The number of segments for something that has `usual` at θ = π/16.
    pub fn steps(self, usual: usize, least: usize) -> usize {
        ((usual as f32 * self.density()).round() as usize).max(least)
    }

    /// Whether separate locks and small parts would be too small to see.
    pub fn is_far(self) -> bool {
        self.0 > PI / 5.5
    }
}
