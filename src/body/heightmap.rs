//! A smooth function on a chain's polar coordinates.

use glam::{Vec3, Vec4};

use super::{Grid, Polar};

/// Texels read through a Catmull-Rom spline, which passes through them and has no facets. Each pole has a
/// single value.
#[derive(Clone, Debug)]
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

/// The weights of four texels at a fraction of the way between the middle two, and their derivatives.
fn catmull_rom(fraction: f32) -> (Vec4, Vec4) {
    const CUBIC: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
    const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
    let weights = ((CUBIC * fraction + SQUARE) * fraction + LINEAR) * fraction + Vec4::Y;
    (weights, (CUBIC * (3.0 * fraction) + SQUARE * 2.0) * fraction + LINEAR)
}

impl Stencil {
    #[inline]
    pub fn new(grid: &Grid, place: Polar) -> Self {
        let column = place.u * grid.columns as f32;
        let (left, top) =
            ((column as usize).min(grid.columns - 1), (place.row as usize).min(grid.rows() - 2));
        Self {
            first: top * (grid.columns + 3) + left,
            across: catmull_rom(column - left as f32),
            along: catmull_rom(place.row - top as f32),
        }
    }
}

impl Heightmap {
    pub fn new(grid: &Grid, mut texels: Vec<f32>) -> Self {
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
        self.padded.iter().fold(f32::MIN, |most, &value| if value > most { value } else { most })
    }

    /// The value, and its change for one column and for one row.
    #[inline]
    pub fn read(&self, stencil: &Stencil) -> Vec3 {
        let texels = &self.padded[stencil.first..][..3 * self.stride + 4];
        let rows = [0, 1, 2, 3].map(|row| Vec4::from_slice(&texels[row * self.stride..][..4]));
        let blend = |by: Vec4| rows[0] * by.x + rows[1] * by.y + rows[2] * by.z + rows[3] * by.w;
        let (line, rise) = (blend(stencil.along.0), blend(stencil.along.1));
        Vec3::new(line.dot(stencil.across.0), line.dot(stencil.across.1), rise.dot(stencil.across.0))
    }

    pub fn at(&self, grid: &Grid, place: Polar) -> f32 {
        self.read(&Stencil::new(grid, place)).x
    }
}
