//! A smooth function on a chain's polar coordinates.

use glam::{Mat4, Vec3A, Vec4, Vec4Swizzles};

use super::{Polar, PolarGrid};
use crate::maths::Lanes;

/// Texels read through a Catmull-Rom spline, which passes through them and has no facets. Each pole has a
/// single value.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Heightmap {
    /// With one row and column before and two after, so that a lookup never wraps.
    padded: Vec<f32>,
    stride: usize,
}

/// The sixteen texels round a place and their weights. Maps on one grid can share it.
pub(crate) struct Stencil {
    first: usize,
    across: (Vec4, Vec4),
    along: (Vec4, Vec4),
}

/// The stencils of four places.
pub(super) struct Stencils {
    firsts: [usize; 4],
    /// For each of the four columns, with a lane for each place.
    across: [(Vec4, Vec4); 4],
    /// For each place, with a lane for each of its rows.
    along: [(Vec4, Vec4); 4],
}

/// The cubic, square, linear and constant terms of the four texels' weights.
const TERMS: [Vec4; 4] = [
    Vec4::new(-0.5, 1.5, -1.5, 0.5),
    Vec4::new(1.0, -2.5, 2.0, -0.5),
    Vec4::new(-0.5, 0.0, 0.5, 0.0),
    Vec4::Y,
];

/// A cubic and its derivative.
#[inline(always)]
fn cubic([cubic, square, linear, constant]: [Vec4; 4], at: Vec4) -> (Vec4, Vec4) {
    (
        ((cubic * at + square) * at + linear) * at + constant,
        (cubic * (3.0 * at) + square * 2.0) * at + linear,
    )
}

/// The weights of four texels at a fraction of the way between the middle two, and their derivatives.
#[inline(always)]
fn catmull_rom(fraction: f32) -> (Vec4, Vec4) {
    cubic(TERMS, Vec4::splat(fraction))
}

impl Stencils {
    #[inline(always)]
    pub fn new(grid: &PolarGrid, u: Vec4, row: Vec4) -> Self {
        // An f32 of 2²³ has no fraction bits. Adding it rounds, and leaves the whole number in the low bits.
        const ROUNDER: f32 = 8_388_608.0;
        let floor = |place: Vec4, most: usize| {
            let place = place.clamp(Vec4::ZERO, Vec4::splat(most as f32));
            let nearest = (place + ROUNDER) - ROUNDER;
            Vec4::select(nearest.cmpgt(place), nearest - 1.0, nearest)
        };
        let column = u * grid.columns as f32;
        let left = floor(column, grid.columns - 1);
        let top = floor(row, grid.rows() - 2);
        let firsts = top * (grid.columns + 3) as f32 + left + ROUNDER;
        let first = |lane: usize| (firsts[lane].to_bits() - ROUNDER.to_bits()) as usize;
        let term = |term: usize, texel: usize| Vec4::splat(TERMS[term][texel]);
        let across = |texel: usize| {
            cubic(
                [
                    term(0, texel),
                    term(1, texel),
                    term(2, texel),
                    term(3, texel),
                ],
                column - left,
            )
        };
        let down = row - top;
        Self {
            firsts: [first(0), first(1), first(2), first(3)],
            across: [across(0), across(1), across(2), across(3)],
            along: [
                catmull_rom(down.x),
                catmull_rom(down.y),
                catmull_rom(down.z),
                catmull_rom(down.w),
            ],
        }
    }
}

impl Stencil {
    #[inline(always)]
    pub fn new(grid: &PolarGrid, place: Polar) -> Self {
        // Conversions to and from i32 take one instruction, where those of usize take many.
        let columns = grid.columns as i32;
        let rows = grid.rows() as i32;
        let column = place.u * columns as f32;
        let left = (column as i32).min(columns - 1).max(0);
        let top = (place.row as i32).min(rows - 2).max(0);
        Self {
            first: (top * (columns + 3) + left) as usize,
            across: catmull_rom(column - left as f32),
            along: catmull_rom(place.row - top as f32),
        }
    }
}

impl Heightmap {
    pub fn new(grid: &PolarGrid, mut texels: Vec<f32>) -> Self {
        for first in [0, texels.len() - grid.columns] {
            let pole = &mut texels[first..][..grid.columns];
            pole.fill(pole.iter().sum::<f32>() / grid.columns as f32);
        }
        let stride = grid.columns + 3;
        let mut padded = Vec::with_capacity(stride * (grid.rows() + 2));
        for row in -1..=grid.rows() as isize {
            let first = padded.len();
            padded.push(0.0);
            grid.push_row(&texels, row, &mut padded);
            padded[first] = padded[first + grid.columns];
            padded.extend_from_within(first + 1..first + 3);
        }
        Self { padded, stride }
    }

    /// One row of texels.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.padded[(row + 1) * self.stride + 1..][..self.stride - 3]
    }

    pub fn highest(&self) -> f32 {
        self.padded.iter().fold(
            f32::MIN,
            |most, &value| if value > most { value } else { most },
        )
    }

    #[inline(always)]
    fn blend_rows(&self, first: usize, by: Vec4) -> Vec4 {
        let texels = &self.padded[first..][..3 * self.stride + 4];
        let row = |row: usize| Vec4::from_slice(&texels[row * self.stride..][..4]);
        (row(0) * by.xxxx() + row(1) * by.yyyy()) + (row(2) * by.zzzz() + row(3) * by.wwww())
    }

    #[inline(always)]
    pub fn value(&self, stencil: &Stencil) -> f32 {
        // Not `dot`, whose order of sums differs between platforms.
        let terms = self.blend_rows(stencil.first, stencil.along.0) * stencil.across.0;
        let pairs = terms + terms.zwxy();
        pairs.x + pairs.y
    }

    /// The value, and its change for one column and for one row.
    #[inline(always)]
    pub fn read(&self, stencil: &Stencil) -> Vec3A {
        let line = self.blend_rows(stencil.first, stencil.along.0);
        let rise = self.blend_rows(stencil.first, stencil.along.1);
        let (value, slope) = stencil.across;
        // Transposing takes the three dot products at once.
        let terms =
            Mat4::from_cols(line * value, line * slope, rise * value, Vec4::ZERO).transpose();
        Vec3A::from((terms.x_axis + terms.y_axis) + (terms.z_axis + terms.w_axis))
    }

    /// Each stencil's rows blended into one, by their weights and by those's derivatives. A lane is a stencil's.
    #[inline(always)]
    fn blend_columns(&self, stencils: &Stencils) -> [[Vec4; 4]; 2] {
        let mut blended = [Mat4::ZERO; 2];
        for lane in 0..4 {
            let (first, (weights, slopes)) = (stencils.firsts[lane], stencils.along[lane]);
            *blended[0].col_mut(lane) = self.blend_rows(first, weights);
            *blended[1].col_mut(lane) = self.blend_rows(first, slopes);
        }
        [
            bytemuck::cast(blended[0].transpose()),
            bytemuck::cast(blended[1].transpose()),
        ]
    }

    /// [`Self::value`] at four places.
    #[inline(always)]
    pub(super) fn values(&self, stencils: &Stencils) -> Vec4 {
        let [line, _] = self.blend_columns(stencils);
        let term = |column: usize| line[column] * stencils.across[column].0;
        (term(0) + term(2)) + (term(1) + term(3))
    }

    /// [`Self::read`] at four places.
    #[inline(always)]
    pub(super) fn reads(&self, stencils: &Stencils) -> Lanes {
        let [line, rise] = self.blend_columns(stencils);
        let term = |column: usize| {
            let (value, slope) = stencils.across[column];
            Lanes {
                x: line[column] * value,
                y: line[column] * slope,
                z: rise[column] * value,
            }
        };
        (term(0) + term(1)) + (term(2) + term(3))
    }

    #[inline(always)]
    pub fn at(&self, grid: &PolarGrid, place: Polar) -> f32 {
        self.value(&Stencil::new(grid, place))
    }
}
