//! Painted layers on the skull, looked up by a point of head space. Millimetres.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, Vec3Swizzles};

use crate::body::{Heightmap, Polar, PolarGrid};
use crate::maths::Portable;

/// What is painted on a skull, for the hair, hats and ears that find the skin by casting rays.
#[derive(Clone, Debug)]
pub(in crate::body) struct SkullPaint {
    grid: PolarGrid,
    heights: Heightmap,
}

impl SkullPaint {
    /// `heights` holds millimetres for each texel of the grid.
    pub fn new(grid: PolarGrid, heights: Vec<f32>) -> Self {
        Self {
            heights: Heightmap::new(&grid, heights),
            grid,
        }
    }

    /// The point of the unpainted skin that a point of the painted skin came from.
    pub fn without(&self, point: Vec3) -> Vec3 {
        let on_core = Vec3::Y * point.y.clamp(self.grid.core.0, self.grid.core.1);
        point - self.at(point) * (point - on_core).normalize_or_zero()
    }

    /// The height at a point of the unpainted skin, in head space.
    pub fn at(&self, point: Vec3) -> f32 {
        let (start, end) = self.grid.core;
        let on_core = point.y.clamp(start, end);
        let latitude = (point.y - on_core)
            .arctangent2(point.xz().length())
            .clamp(-FRAC_PI_2, FRAC_PI_2);
        let row = self
            .grid
            .join_row((on_core - start) / (end - start), latitude)
            .max(0.0);
        self.heights.at(
            &self.grid,
            Polar {
                u: (point.x.arctangent2(point.z) / TAU).rem_euclid(1.0),
                row,
            },
        )
    }
}
