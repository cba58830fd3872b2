//! A smooth function on a chain's polar coordinates.

use glam::{Mat4, Vec3A, Vec4, Vec4Swizzles};

use super::{Polar, PolarGrid};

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
#[inline(always)]
fn catmull_rom(fraction: f32) -> (Vec4, Vec4) {
    const CUBIC: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
    const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
    let weights = ((CUBIC * fraction + SQUARE) * fraction + LINEAR) * fraction + Vec4::Y;
    (
        weights,
        (CUBIC * (3.0 * fraction) + SQUARE * 2.0) * fraction + LINEAR,
    )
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
    fn blend_rows(&self, stencil: &Stencil, by: Vec4) -> Vec4 {
        let texels = &self.padded[stencil.first..][..3 * self.stride + 4];
        let row = |row: usize| Vec4::from_slice(&texels[row * self.stride..][..4]);
        (row(0) * by.xxxx() + row(1) * by.yyyy()) + (row(2) * by.zzzz() + row(3) * by.wwww())
    }

    #[inline(always)]
    pub fn value(&self, stencil: &Stencil) -> f32 {
        self.blend_rows(stencil, stencil.along.0)
            .dot(stencil.across.0)
    }

    /// The value, and its change for one column and for one row.
    #[inline(always)]
    pub fn read(&self, stencil: &Stencil) -> Vec3A {
        let line = self.blend_rows(stencil, stencil.along.0);
        let rise = self.blend_rows(stencil, stencil.along.1);
        let (value, slope) = stencil.across;
        // Transposing takes the three dot products at once.
        let terms =
            Mat4::from_cols(line * value, line * slope, rise * value, Vec4::ZERO).transpose();
        Vec3A::from((terms.x_axis + terms.y_axis) + (terms.z_axis + terms.w_axis))
    }

    #[inline(always)]
    pub fn at(&self, grid: &PolarGrid, place: Polar) -> f32 {
        self.value(&Stencil::new(grid, place))
    }
}
