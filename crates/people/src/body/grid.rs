//! The polar coordinates of a chain, and the texels that tile them.
//!
//! Rays leave a straight core at right angles and fan out over a hemisphere at each end. Row 0 and the last
//! row are the two poles. Column 0 faces the front, and a quarter turn later comes the outer side.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec3A, Vec4};

use crate::catalog::anatomy::ChainShape;
use crate::maths::{Lanes, Portable, SquareRoots};

/// A place on a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Polar {
    /// Turns round the core, 0 to 1.
    pub u: f32,
    /// Texel rows from the first pole.
    pub row: f32,
}

/// The size of heightmaps' texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// As the tables give it.
    Near,
    /// Texels twice as large.
    Middle,
    /// Texels four times as large, and mittens for hands.
    Far,
}

impl Resolution {
    /// The coarsest maps that lose nothing that a mesh at `theta` could show.
    pub fn for_theta(theta: f32) -> Self {
        match PI / theta {
            11.0.. => Self::Near,
            5.5.. => Self::Middle,
            _ => Self::Far,
        }
    }

    pub(crate) fn coarseness(self) -> f32 {
        match self {
            Self::Near => 1.0,
            Self::Middle => 2.0,
            Self::Far => 4.0,
        }
    }
}

/// The texels of one chain. Lengths are the table's millimetres, so one grid serves every person.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PolarGrid {
    pub columns: usize,
    /// Rows from a pole to the shaft, which is the cylindrical part between the two caps.
    pub cap_rows: usize,
    pub shaft_rows: usize,
    /// The v at which the core starts and ends.
    pub core: (f32, f32),
    /// The nominal radius, which turns angles into millimetres.
    pub radius: f32,
}

/// The sines of four angles in turns, to 10⁻⁶, and exactly 0 at whole and half turns. It gives the same
/// result on every platform, in a quarter of the library's time.
#[inline]
fn sines(turns: Vec4) -> Vec4 {
    const SERIES: [f32; 5] = [39.536_72, -76.549_78, 81.601, -41.341_656, TAU];
    // An f32 of 1.5 × 2²³ has no fraction bits, so adding and subtracting it rounds to a whole number.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = turns - ((turns + ROUNDER) - ROUNDER);
    let turns = turns.min(0.5 - turns).max(-0.5 - turns);
    SERIES
        .iter()
        .fold(Vec4::ZERO, |sum, &term| sum * (turns * turns) + term)
        * turns
}

impl PolarGrid {
    pub fn new(core: (f32, f32), radius: f32, texel: f32) -> Self {
        let count = |length: f32, least: usize| ((length / texel).round() as usize).max(least);
        let cap_rows = count(FRAC_PI_2 * radius, 3);
        Self {
            columns: 4 * cap_rows,
            cap_rows,
            shaft_rows: count(core.1 - core.0, 2),
            core,
            radius,
        }
    }

    /// The grid of a chain's heightmap.
    pub(super) fn of_chain(chain: &ChainShape, resolution: Resolution) -> Self {
        let mitten = chain
            .mitten
            .as_ref()
            .filter(|_| resolution == Resolution::Far);
        let core = (
            chain.core.0,
            mitten.map_or(chain.core.1, |mitten| mitten.core_end),
        );
        Self::new(core, chain.radius, chain.texel * resolution.coarseness())
    }

    pub fn rows(&self) -> usize {
        2 * self.cap_rows + self.shaft_rows + 1
    }

    pub fn last_row(&self) -> f32 {
        (self.rows() - 1) as f32
    }

    pub fn len(&self) -> usize {
        self.rows() * self.columns
    }

    /// How far along the core (0 to 1) a row's rays start, and their latitude in radians.
    pub fn split_row(&self, row: f32) -> (f32, f32) {
        let cap = self.cap_rows as f32;
        let shaft = self.shaft_rows as f32;
        let on_shaft = (row - cap).clamp(0.0, shaft);
        (on_shaft / shaft, (row - cap - on_shaft) / cap * FRAC_PI_2)
    }

    /// The inverse of [`Self::split_row`].
    pub fn join_row(&self, along: f32, latitude: f32) -> f32 {
        self.cap_rows as f32 * (1.0 + latitude / FRAC_PI_2) + along * self.shaft_rows as f32
    }

    /// A row's v, in table millimetres along the chain. Past the ends of the core it continues as arc length over a
    /// cap of the nominal radius.
    pub fn v_at(&self, row: f32) -> f32 {
        let (along, latitude) = self.split_row(row);
        self.core.0 + along * (self.core.1 - self.core.0) + latitude * self.radius
    }

    /// The inverse of [`Self::v_at`].
    pub fn row_at(&self, v: f32) -> f32 {
        let on_core = v.clamp(self.core.0, self.core.1);
        let latitude = ((v - on_core) / self.radius).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.join_row(
            (on_core - self.core.0) / (self.core.1 - self.core.0),
            latitude,
        )
    }

    /// How far a row is from the first pole (0) to the last (1). It is the same at every resolution.
    pub fn progress(&self, row: f32) -> f32 {
        let cap = FRAC_PI_2 * self.radius;
        (self.v_at(row) - self.core.0 + cap) / (self.core.1 - self.core.0 + 2.0 * cap)
    }

    /// The inverse of [`Self::progress`].
    #[cfg(feature = "tools")]
    pub fn row_at_progress(&self, progress: f32) -> f32 {
        let first = self.v_at(0.0);
        let last = self.v_at(self.last_row());
        self.row_at(first + progress * (last - first))
    }

    /// A ray in the chain's own frame: how far along the core (0 to 1) it starts, and its unit direction.
    #[inline]
    pub fn ray(&self, place: Polar) -> (f32, Vec3A) {
        let (along, latitude) = self.split_row(place.row);
        let turns = latitude * (1.0 / TAU);
        let [outward, forward, rise, level] =
            sines(Vec4::new(place.u, place.u + 0.25, turns, turns + 0.25)).into();
        (along, Vec3A::new(outward * level, rise, forward * level))
    }

    /// [`Self::ray`] at four places.
    #[inline]
    pub(super) fn four_rays(&self, u: Vec4, row: Vec4) -> (Vec4, Lanes) {
        let (cap, shaft) = (self.cap_rows as f32, self.shaft_rows as f32);
        let on_shaft = (row - cap).clamp(Vec4::ZERO, Vec4::splat(shaft));
        let turns = (row - cap - on_shaft) / cap * FRAC_PI_2 * (1.0 / TAU);
        let level = sines(turns + 0.25);
        let direction = Lanes {
            x: sines(u) * level,
            y: sines(turns),
            z: sines(u + 0.25) * level,
        };
        (on_shaft / shaft, direction)
    }

    /// The ray of every texel, row by row.
    pub fn rays(&self) -> Vec<(f32, Vec3A)> {
        let round: Vec<Vec3A> = (0..self.columns)
            .map(|column| {
                self.ray(self.place(column + self.cap_rows * self.columns))
                    .1
            })
            .collect();
        let mut rays = Vec::with_capacity(self.len());
        for row in 0..self.rows() {
            let (along, latitude) = self.split_row(row as f32);
            let (rise, level) = latitude.sine_cosine();
            rays.extend(
                round
                    .iter()
                    .map(|&outward| (along, outward * level + Vec3A::Y * rise)),
            );
        }
        rays
    }

    /// Where a texel lies.
    pub fn place(&self, texel: usize) -> Polar {
        Polar {
            u: (texel % self.columns) as f32 / self.columns as f32,
            row: (texel / self.columns) as f32,
        }
    }

    /// Calls `value` for each texel. If `symmetric`, it is called for the left half only, and the right is copied
    /// from that.
    pub fn map(&self, symmetric: bool, mut value: impl FnMut(usize) -> f32) -> Vec<f32> {
        let mut texels = Vec::with_capacity(self.len());
        for first in (0..self.len()).step_by(self.columns) {
            for column in 0..self.columns {
                let mirrored = symmetric && 2 * column > self.columns;
                texels.push(if mirrored {
                    texels[first + self.columns - column]
                } else {
                    value(first + column)
                });
            }
        }
        texels
    }

    /// Appends one row of texels to `onto`. A row past a pole is the row that far before the pole, rotated by half
    /// a turn.
    pub fn push_row(&self, texels: &[f32], row: isize, onto: &mut Vec<f32>) {
        let last = self.rows() as isize - 1;
        let inside = (last - (last - row.abs()).abs()).max(0);
        let source = &texels[inside as usize * self.columns..][..self.columns];
        let (before, after) = source.split_at(if inside == row { 0 } else { self.columns / 2 });
        onto.extend_from_slice(after);
        onto.extend_from_slice(before);
    }

    /// A Gaussian blur whose `sigma` is in millimetres at the nominal radius.
    pub fn blur(&self, texels: &[f32], sigma: f32) -> Vec<f32> {
        let sigma = sigma * self.columns as f32 / (TAU * self.radius);
        if sigma < 0.3 {
            return texels.to_vec();
        }
        let reach = ((2.5 * sigma).ceil() as usize).min(self.columns / 2);
        let bell = |tap: usize| {
            (-0.5 * ((tap as f32 - reach as f32) / sigma).whole_power(2)).exponential()
        };
        let total: f32 = (0..=2 * reach).map(bell).sum();
        let kernel: Vec<f32> = (0..=2 * reach).map(|tap| bell(tap) / total).collect();
        let convolve = |source: &[f32], stride: usize, result: &mut [f32]| {
            for (tap, weight) in kernel.iter().enumerate() {
                result
                    .iter_mut()
                    .zip(&source[tap * stride..])
                    .for_each(|(sum, value)| *sum += weight * value);
            }
        };
        let mut tall = Vec::with_capacity(texels.len() + 2 * reach * self.columns);
        for row in -(reach as isize)..(self.rows() + reach) as isize {
            self.push_row(texels, row, &mut tall);
        }
        let mut blurred = vec![0.0; texels.len()];
        let mut wide = Vec::new();
        for (row, result) in blurred.chunks_exact_mut(self.columns).enumerate() {
            convolve(&tall[row * self.columns..], self.columns, result);
            wide.clear();
            for piece in [&result[self.columns - reach..], result, &result[..reach]] {
                wide.extend_from_slice(piece);
            }
            result.fill(0.0);
            convolve(&wide, 1, result);
        }
        blurred
    }

    /// The cosine between each ray and the normal of the surface that `radii` describe, on a core of the
    /// given `length`. It turns a gap along a ray into a distance.
    pub fn cosines(&self, radii: &[f32], length: f32) -> Vec<f32> {
        const LEAST: f32 = 0.3;
        let columns = self.columns;
        let row_angle = FRAC_PI_2 / self.cap_rows as f32;
        let mut cosines = vec![1.0; radii.len()];
        let mut round_the_ring = Vec::new();
        for row in 1..self.rows() - 1 {
            let latitude = self.split_row(row as f32).1;
            let round = 2.0 * row_angle * latitude.cosine();
            let line = |row: usize| &radii[row * columns..][..columns];
            let below = line(row - 1);
            let here = line(row);
            let above = line(row + 1);
            round_the_ring.clear();
            for piece in [&here[columns - 1..], here, &here[..1]] {
                round_the_ring.extend_from_slice(piece);
            }
            // The number of columns is a multiple of four.
            for column in (0..columns).step_by(4) {
                let four = |line: &[f32]| Vec4::from_slice(&line[column..]);
                let step = if latitude == 0.0 {
                    Vec4::splat(length / self.shaft_rows as f32)
                } else {
                    row_angle * four(here)
                };
                let across =
                    (four(&round_the_ring[2..]) - four(&round_the_ring)) / (round * four(here));
                let along = (four(above) - four(below)) / (2.0 * step);
                let cosine = (1.0 + across * across + along * along)
                    .square_roots()
                    .recip();
                cosine
                    .max(Vec4::splat(LEAST))
                    .write_to_slice(&mut cosines[row * columns + column..]);
            }
        }
        cosines.copy_within(columns..2 * columns, 0);
        cosines.copy_within(
            radii.len() - 2 * columns..radii.len() - columns,
            radii.len() - columns,
        );
        cosines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_sine_agrees_with_the_library_s() {
        for turns in (-1500..1500).map(|step| step as f32 / 1000.0) {
            assert!(
                (sines(Vec4::splat(turns)).x
                    - (f64::from(turns) * std::f64::consts::TAU).sin() as f32)
                    .abs()
                    < 1e-6
            );
        }
        assert_eq!(sines(Vec4::new(0.0, 0.5, 1.0, -0.5)), Vec4::ZERO);
    }

    #[test]
    fn v_and_rows_convert_both_ways_over_caps_and_shaft() {
        let grid = PolarGrid::new((10.0, 210.0), 50.0, 5.0);
        assert!((grid.v_at(0.0) - (10.0 - 25.0 * PI)).abs() < 1e-3);
        for row in [0.0, 3.5, 16.0, 30.25, 60.0, grid.last_row()] {
            assert!(
                (grid.row_at(grid.v_at(row)) - row).abs() < 1e-3,
                "row {row}"
            );
        }
    }

    #[test]
    fn a_blur_carries_over_the_pole_and_round_the_seam() {
        let grid = PolarGrid::new((0.0, 100.0), 50.0, 10.0);
        let blurred = grid.blur(
            &grid.map(false, |texel| f32::from(texel == grid.columns)),
            10.0,
        );
        let second_row = &blurred[grid.columns..][..grid.columns];
        assert_eq!(second_row[1], second_row[grid.columns - 1]);
        assert!(second_row[grid.columns / 2] > 0.01);
        assert_eq!(second_row[grid.columns / 4], 0.0);
    }
}
