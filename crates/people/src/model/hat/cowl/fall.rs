//! How a cowl falls from the jaw onto the shoulders.
//!
//! A net of points is pushed out of the dressed bust. If it is cloth, it is then pulled taut from the jaw to the hem and
//! pushed out again, in turns, so that it bridges collars and straps without taking their shape.

use glam::Vec3;

use crate::maths::smoothstep;
use crate::model::head::patch::share;
use crate::model::head::{Bust, Detail};

/// Millimetres between the cloth and the clothes.
const OVER_CLOTHES: f32 = 7.5;

/// How far the shoulders move each point of the net, in millimetres of head space. Rows run from the hem to the jaw.
#[derive(Default)]
pub(super) struct Fall {
    shifts: Vec<Vec3>,
    rows: usize,
    columns: usize,
    jaw: f32,
}

impl Fall {
    /// The height above which nothing is moved.
    pub const TOP: f32 = -60.0;

    /// `free` gives the cowl's point at an azimuth and a share of the way up, and `jaw` is that share at [`Self::TOP`].
    pub fn new(
        free: impl Fn(f32, f32) -> Vec3,
        jaw: f32,
        bust: &Bust,
        is_cloth: bool,
        detail: Detail,
    ) -> Self {
        let (rows, columns) = if detail.is_far() { (5, 12) } else { (17, 48) };
        let place = |index: usize| {
            free(
                360.0 * share(index % columns, columns),
                jaw * share(index / columns, rows - 1),
            )
        };
        let free: Vec<Vec3> = (0..rows * columns).map(place).collect();
        // Under the chin it follows the head alone, since the bust's map of the throat would make its edge ragged.
        let under_chin = |free: Vec3| {
            smoothstep(0.55, 0.85, free.with_y(0.0).normalize_or_zero().z)
                * smoothstep(-150.0, -128.0, free.y)
        };
        let cleared =
            |point: Vec3, free: Vec3| bust.clear(point, OVER_CLOTHES).lerp(free, under_chin(free));
        let mut shifts: Vec<Vec3> = free
            .iter()
            .map(|&free| cleared(free, free) - free)
            .collect();
        for _ in 0..if is_cloth { 2 * rows } else { 2 } {
            let before = shifts.clone();
            for (index, shift) in shifts.iter_mut().enumerate().take((rows - 1) * columns) {
                let beside =
                    |step: usize| before[index - index % columns + (index + step) % columns];
                let mut point =
                    free[index] + before[index].midpoint(beside(1).midpoint(beside(columns - 1)));
                if is_cloth && index >= columns {
                    let at = |index: usize| free[index] + before[index];
                    let taut = at(index - columns).midpoint(at(index + columns));
                    point = point.lerp(taut, 0.6 * smoothstep(Self::TOP, -115.0, free[index].y));
                }
                *shift = cleared(point, free[index]) - free[index];
            }
        }
        shifts[(rows - 1) * columns..].fill(Vec3::ZERO);
        Self {
            shifts,
            rows,
            columns,
            jaw,
        }
    }

    /// How far the cowl moves at an azimuth, `along` the way from the hem to the top.
    pub fn shift(&self, azimuth: f32, along: f32) -> Vec3 {
        let row = (along / self.jaw).max(0.0) * (self.rows - 1) as f32;
        if row >= (self.rows - 1) as f32 {
            return Vec3::ZERO;
        }
        let column = azimuth.rem_euclid(360.0) / 360.0 * self.columns as f32;
        let round = |row: usize| {
            let at = |column: usize| self.shifts[row * self.columns + column % self.columns];
            at(column as usize).lerp(at(column as usize + 1), column.fract())
        };
        round(row as usize).lerp(round(row as usize + 1), row.fract())
    }
}
