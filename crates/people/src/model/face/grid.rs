//! Turns a grid of `mask.ron` into vertices and triangles.

use glam::{Vec2, Vec3};

use crate::catalog::face_formulas::{FaceFormulas, GridPlace, GridPoint};
use crate::catalog::mask::Grid;

/// A formula's x that is nearer 0 than this many millimetres is meant to lie on the midplane.
const ON_MIDPLANE: f32 = 0.01;
/// How far within the mask's outline the pieces behind it count as lying.
const WELL_INSIDE: f32 = 100.0;

/// The left half of a mesh. Vertices with an x of exactly 0 are shared with the right half.
#[derive(Default)]
pub(super) struct HalfMesh {
    /// Each with its millimetres within the mask's outline.
    pub points: Vec<(GridPoint, f32)>,
    pub triangles: Vec<[u32; 3]>,
}

/// Every vertex of a grid, loop after loop, with nothing lifted yet. A cap has a whole loop's worth.
pub(super) fn places(grid: &Grid, level: usize) -> Vec<GridPlace> {
    let row = |place| {
        grid.turns(level).map(move |turn| GridPlace {
            turn,
            step: grid.step(level),
            place,
            ..GridPlace::default()
        })
    };
    grid.places(level).flat_map(row).collect()
}

/// Where some vertices of a grid lie in the chart.
pub(super) fn chart(
    formulas: &FaceFormulas,
    grid: &Grid,
    measures: &[f32],
    places: &[GridPlace],
) -> Vec<Vec2> {
    let points: Vec<Vec2> = formulas.grids[&grid.formula].chart.run(measures, places);
    points
        .into_iter()
        .map(|point| point.with_x(snapped(point.x)))
        .collect()
}

fn snapped(x: f32) -> f32 {
    if x < ON_MIDPLANE { 0.0 } else { x }
}

impl HalfMesh {
    /// Grids that do not lie on the skin.
    pub fn of_pieces(
        formulas: &FaceFormulas,
        grids: &[Grid],
        measures: &[f32],
        level: usize,
    ) -> Self {
        let mut half = Self::default();
        for grid in grids {
            let points = formulas.grids[&grid.formula]
                .point
                .run(measures, &places(grid, level));
            half.add_grid(
                grid,
                level,
                points.into_iter().map(|point| (point, WELL_INSIDE)),
            );
        }
        half
    }

    /// Adds a grid's points, in the order of [`places`]. Returns the indices of its last loop.
    pub fn add_grid(
        &mut self,
        grid: &Grid,
        level: usize,
        points: impl Iterator<Item = (GridPoint, f32)>,
    ) -> std::ops::Range<u32> {
        let columns = grid.turns(level).count() as u32;
        let rows = grid.places(level).count() as u32;
        let dropped = if grid.is_capped { columns - 1 } else { 0 };
        let first = self.points.len() as u32;
        for (mut point, inside) in points.skip(dropped as usize) {
            point.position = Vec3 {
                x: snapped(point.position.x),
                ..point.position
            };
            self.points.push((point, inside));
        }
        let index = |row: u32, column: u32| {
            first + (row * columns + column % columns).saturating_sub(dropped)
        };
        for row in 0..rows - 1 {
            for column in 0..columns - u32::from(!grid.is_ring) {
                let [inner, next_inner] = [column, column + 1].map(|column| index(row, column));
                let [outer, next_outer] = [column, column + 1].map(|column| index(row + 1, column));
                self.triangles.push([inner, outer, next_outer]);
                if inner != next_inner {
                    self.triangles.push([inner, next_outer, next_inner]);
                }
            }
        }
        index(rows - 1, 0)..self.points.len() as u32
    }
}
