//! The brightness of each strand, which a hair colour turns into RGB. The twin of `shaders/hair.frag`.
//!
//! The atlas is a row of [`LOCK_SLOTS`] locks side by side, roots at v = 0. Any number of locks may share
//! a slot, and a sheet that spans several is painted as that many locks.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Spot;
use super::noise::{hash, noise, noise_3d, resolved};
use crate::body::curve::smoothstep;
use crate::catalog::HairColour;

/// How many differently streaked locks the atlas holds.
pub(crate) const LOCK_SLOTS: usize = 16;

/// How the strands lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strands {
    /// Side by side along the lock.
    #[default]
    Straight,
    /// Wound round the lock.
    Twisted,
    /// In tight coils, with no direction.
    Coiled,
}

/// A head of hair.
#[derive(Clone, Debug, PartialEq)]
pub struct Hair {
    /// The rule that colours each strand.
    pub colour: HairColour,
    /// How the strands lie.
    pub strands: Strands,
    /// Scales the highlight: 1 for sleek hair.
    pub shine: f32,
}

impl Hair {
    pub(crate) fn albedo(&self, spot: Spot, texel: f32) -> Vec3 {
        let tone = match self.strands {
            Strands::Coiled => coil_tone(spot.position * 1000.0, texel * 1000.0),
            strands => lock_tone(spot.uv.x * LOCK_SLOTS as f32, spot.uv.y, strands == Strands::Twisted),
        };
        self.colour.rgb((0.7 * tone).clamp(0.0, 1.0))
    }
}

fn lock_tone(lock: f32, along: f32, twisted: bool) -> f32 {
    let (own, across) = (hash(lock as i32 + 40), 2.0 * lock.fract() - 1.0);
    let (coarse, fine) = (noise(6.0 * lock) - 0.5, noise(19.0 * lock + 1.5 * along) - 0.5);
    let mut tone = 0.98 + 0.26 * (own - 0.5) + 0.3 * coarse + 0.2 * fine;
    tone *= (1.0 - 0.42 * across.abs().powi(3)) * (0.8 + 0.3 * smoothstep(0.0, 0.7, along));
    if twisted {
        tone *= 0.95 + 0.3 * (TAU * (4.0 * along + own + lock)).sin();
    }
    tone
}

fn coil_tone(point: Vec3, texel: f32) -> f32 {
    let (coarse, fine) = (noise_3d(0.19 * point) - 0.5, noise_3d(0.55 * point) - 0.5);
    0.95 + 0.55 * coarse * resolved(0.19 * texel) + 0.5 * fine * resolved(0.55 * texel)
}
