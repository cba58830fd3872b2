//! Spaces the rings along a chain, and the vertices round each ring, by the curvature of its heightmap.
//!
//! A chord of length l on a curve of curvature κ sags by κl²/8. So for a tolerance ε, a stretch of surface whose
//! second difference is s needs √(s / 8ε) steps. Rings and vertices are placed at equal intervals of the running
//! sum of that count.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};

use crate::body::Chain;
use crate::maths::{SquareRoots, mix};

/// The fraction of the tolerance by which an edge along a chain may sag. A diagonal sags by this plus the sag round
/// the chain.
const ALONG_SHARE: f32 = 0.7;
/// The least radius of curvature that posing is assumed to give, so that there are enough rings to bend: at a
/// joint, in the limb's own radii; elsewhere, as on the spine, in metres.
const JOINT_BEND: f32 = 1.2;
const GENTLEST_BEND: f32 = 1.2;
/// How many times the rings a chain has in the spans that it keeps.
const KEPT_RINGS: f32 = 2.2;
const MERIDIANS: usize = 12;

/// The cumulative number of steps needed, at each row or column. It is fractional and strictly rising.
pub(super) struct StepCounts(Vec<f32>);

impl StepCounts {
    fn new(needs: impl Iterator<Item = f32>) -> Self {
        let mut sum = 0.0;
        let running = std::iter::once(0.0).chain(needs.map(|need| {
            sum += need.max(1e-4);
            sum
        }));
        Self(running.collect())
    }

    /// The number of steps from the start to a fractional row or column.
    pub fn before(&self, place: f32) -> f32 {
        let index = (place as usize).min(self.0.len() - 2);
        mix(self.0[index], self.0[index + 1], place - index as f32)
    }

    /// The inverse of [`Self::before`].
    pub fn place(&self, steps: f32) -> f32 {
        let index = self
            .0
            .partition_point(|&sum| sum <= steps)
            .clamp(1, self.0.len() - 1)
            - 1;
        self.place_after(index, steps)
    }

    fn place_after(&self, index: usize, steps: f32) -> f32 {
        index as f32
            + ((steps - self.0[index]) / (self.0[index + 1] - self.0[index])).clamp(0.0, 1.0)
    }

    /// The places that divide the whole into `count` equal numbers of steps, without the end.
    fn divide(&self, count: usize) -> impl Iterator<Item = f32> {
        let mut index = 0;
        (0..count).map(move |part| {
            let steps = self.total() * part as f32 / count as f32;
            while self.0[index + 1] <= steps {
                index += 1;
            }
            self.place_after(index, steps)
        })
    }

    fn total(&self) -> f32 {
        self.0[self.0.len() - 1]
    }

    /// Steps from pole to pole, by row.
    pub fn along(chain: &Chain, tolerance: f32) -> Self {
        let grid = &chain.layout.grid;
        let frame = &chain.layout.frame;
        let last = grid.rows() - 1;
        let stride = stride(chain, tolerance);
        let columns: [usize; MERIDIANS] =
            std::array::from_fn(|meridian| meridian * grid.columns / MERIDIANS);
        // The distance from the axis and the height, of four meridians at a time.
        let profiles: Vec<[[Vec4; 2]; MERIDIANS / 4]> = (0..=last)
            .map(|row| {
                let (along, latitude) = grid.split_row(row as f32);
                let ray = Vec2::from_angle(latitude);
                let radii = chain.radii.row(row);
                let four = |first: usize| {
                    let radius = |lane: usize| radii[columns[first + lane]];
                    let radii = Vec4::new(radius(0), radius(1), radius(2), radius(3));
                    [ray.x * radii, along * chain.length + ray.y * radii]
                };
                [four(0), four(4), four(8)]
            })
            .collect();
        let need = |row: usize| {
            let row = row.clamp(stride, last - stride);
            let below = &profiles[row - stride];
            let here = &profiles[row];
            let above = &profiles[row + stride];
            // The root mean square over the meridians, not the maximum: where only one is sharply curved, splitting
            // edges later costs fewer triangles than more rings.
            let squares: f32 = (0..MERIDIANS / 4)
                .flat_map(|at| bends(below[at], here[at], above[at]).to_array())
                .map(|bend| bend * bend)
                .sum();
            let shape = (squares / MERIDIANS as f32).sqrt() / (stride * stride) as f32;
            let v = grid.v_at(row as f32);
            let radius = here[0][0].x.max(0.001);
            let at_joint = chain.layout.bones.iter().any(|span| {
                !span.borrowed
                    && (v - span.v).abs() < span.softness
                    && span.softness * frame.girth < 1.5 * radius
            });
            let pose = (chain.length / grid.shaft_rows as f32).powi(2)
                / if at_joint {
                    JOINT_BEND * radius
                } else {
                    GENTLEST_BEND
                };
            let is_kept = chain
                .layout
                .keeps
                .iter()
                .any(|&(from, to)| (from..to).contains(&v));
            (shape.max(pose) / (8.0 * ALONG_SHARE * tolerance)).sqrt()
                * if is_kept { KEPT_RINGS } else { 1.0 }
        };
        let needs: Vec<f32> = (0..=last).map(need).collect();
        Self::new(needs.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0))
    }
}

/// How far the middle of three points stands off the line through the others, doubled. Points are x and y, in four lanes.
#[inline(always)]
fn bends(before: [Vec4; 2], here: [Vec4; 2], after: [Vec4; 2]) -> Vec4 {
    let chord = |axis: usize| after[axis] - before[axis];
    let bow = |axis: usize| before[axis] + after[axis] - 2.0 * here[axis];
    let length = (chord(0) * chord(0) + chord(1) * chord(1)).square_roots();
    (chord(0) * bow(1) - chord(1) * bow(0)).abs() / length.max(Vec4::splat(1e-9))
}

/// How many texels apart to measure curvature, so that relief too fine to be meshed is not counted.
fn stride(chain: &Chain, tolerance: f32) -> usize {
    let grid = &chain.layout.grid;
    let step = (8.0 * tolerance / (grid.radius * chain.layout.frame.girth)).sqrt();
    ((0.4 * step / TAU * grid.columns as f32) as usize).clamp(1, grid.cap_rows / 3)
}

/// Places the vertices of one chain's rings.
pub(super) struct RingSpacing<'a> {
    chain: &'a Chain,
    tolerance: f32,
    stride: usize,
    /// The x and the y of each column's, from `stride` columns before the first to well past the last.
    directions: [Vec<f32>; 2],
}

impl<'a> RingSpacing<'a> {
    pub fn new(chain: &'a Chain, tolerance: f32) -> Self {
        let columns = chain.layout.grid.columns;
        let stride = stride(chain, tolerance);
        let round: Vec<Vec2> = (0..columns)
            .map(|column| Vec2::from_angle(TAU * column as f32 / columns as f32))
            .collect();
        let wrapped = [&round[columns - stride..], &round, &round].concat();
        Self {
            chain,
            tolerance,
            stride,
            directions: [0, 1]
                .map(|axis| wrapped.iter().map(|direction| direction[axis]).collect()),
        }
    }

    /// The u of each vertex at a row, ascending from 0 to 1 inclusive; to 0.5 on a symmetric chain.
    pub fn at(&self, row: f32) -> Vec<f32> {
        let grid = &self.chain.layout.grid;
        let symmetric = self.chain.layout.symmetric;
        let radii = self.chain.radii.row(row.round() as usize);
        let level = grid.split_row(row).1.cos();
        let span = if symmetric {
            grid.columns / 2
        } else {
            grid.columns
        };
        // Like the directions, these start `stride` columns early.
        let mut radii_round = Vec::with_capacity(3 * grid.columns);
        for piece in [&radii[grid.columns - self.stride..], radii, radii] {
            radii_round.extend_from_slice(piece);
        }
        let mut needs = Vec::with_capacity(span + 4);
        for column in (0..=span).step_by(4) {
            let four = |strides: usize| {
                let first = column + strides * self.stride;
                let lanes = |values: &[f32]| Vec4::from_slice(&values[first..]);
                let radii = lanes(&radii_round);
                [
                    lanes(&self.directions[0]) * radii,
                    lanes(&self.directions[1]) * radii,
                ]
            };
            let sags = bends(four(0), four(1), four(2));
            needs.extend(
                ((sags * level / (8.0 * self.tolerance)).square_roots() / self.stride as f32)
                    .to_array(),
            );
        }
        needs.truncate(span + 1);
        // A third of the vertices are spread evenly, so that a flat side does not become one long edge.
        let mean = needs.iter().sum::<f32>() / needs.len() as f32;
        let steps = StepCounts::new(
            needs
                .windows(2)
                .map(|pair| (pair[0] + pair[1] + mean) / 3.0),
        );
        let count = (steps.total().round() as usize).max(if symmetric { 2 } else { 4 });
        let turns = steps
            .divide(count)
            .map(|column| column / grid.columns as f32);
        turns.chain([if symmetric { 0.5 } else { 1.0 }]).collect()
    }
}
