//! Four vectors at once, each in one lane of three SIMD registers.
//!
//! Every operation rounds as glam's does on one vector, so a lane's result does not depend on how points are grouped.

use std::ops::{Add, Div, Mul, Sub};

use glam::{BVec4A, Mat3A, Mat4, Vec3A, Vec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Lanes {
    #[inline(always)]
    pub fn new(vectors: [Vec3A; 4]) -> Self {
        let [a, b, c, d] = vectors;
        let rows =
            Mat4::from_cols(a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)).transpose();
        Self {
            x: rows.x_axis,
            y: rows.y_axis,
            z: rows.z_axis,
        }
    }

    #[inline(always)]
    pub fn splat(vector: Vec3A) -> Self {
        Self {
            x: Vec4::splat(vector.x),
            y: Vec4::splat(vector.y),
            z: Vec4::splat(vector.z),
        }
    }

    /// Each lane's vector, with its lane of `w`.
    #[inline(always)]
    pub fn split(self, w: Vec4) -> [Vec4; 4] {
        let lanes = Mat4::from_cols(self.x, self.y, self.z, w).transpose();
        [lanes.x_axis, lanes.y_axis, lanes.z_axis, lanes.w_axis]
    }

    #[inline(always)]
    pub fn select(mask: BVec4A, if_true: Self, if_false: Self) -> Self {
        Self {
            x: Vec4::select(mask, if_true.x, if_false.x),
            y: Vec4::select(mask, if_true.y, if_false.y),
            z: Vec4::select(mask, if_true.z, if_false.z),
        }
    }

    #[inline(always)]
    pub fn length(self) -> Vec4 {
        (self.x * self.x + self.y * self.y + self.z * self.z).square_roots()
    }

    /// `matrix` times each vector.
    #[inline(always)]
    pub fn turned(self, matrix: &Mat3A) -> Self {
        Self::splat(matrix.x_axis) * self.x
            + Self::splat(matrix.y_axis) * self.y
            + Self::splat(matrix.z_axis) * self.z
    }
}

/// What glam's `Vec4` lacks.
pub(crate) trait SquareRoots {
    fn square_roots(self) -> Self;
}

impl SquareRoots for Vec4 {
    #[inline(always)]
    fn square_roots(self) -> Self {
        bytemuck::cast(bytemuck::cast::<_, wide::f32x4>(self).sqrt())
    }
}

/// What `four` gives for each item, when it is handed them four at a time. The last is repeated to fill the lanes.
#[inline]
pub(crate) fn by_fours<In: Copy, Out>(
    items: &[In],
    mut four: impl FnMut([In; 4]) -> [Out; 4],
) -> Vec<Out> {
    let mut results = Vec::with_capacity(items.len() + 3);
    for group in items.chunks(4) {
        let item = |lane: usize| group[lane.min(group.len() - 1)];
        results.extend(four([item(0), item(1), item(2), item(3)]));
    }
    results.truncate(items.len());
    results
}

/// [`smoothstep`](super::smoothstep) in each lane.
#[inline(always)]
pub(crate) fn smoothsteps(start: f32, end: f32, values: Vec4) -> Vec4 {
    let share = ((values - start) / (end - start)).clamp(Vec4::ZERO, Vec4::ONE);
    share * share * (3.0 - 2.0 * share)
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
            z: self.z + other.z,
        }
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
            z: self.z - other.z,
        }
    }
}

impl Mul<Vec4> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, by: Vec4) -> Self {
        Self {
            x: self.x * by,
            y: self.y * by,
            z: self.z * by,
        }
    }
}

impl Div<Vec4> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn div(self, by: Vec4) -> Self {
        Self {
            x: self.x / by,
            y: self.y / by,
            z: self.z / by,
        }
    }
}
