//! The web: the triangles between the mask's outline and its openings.
//!
//! It is triangulated once, on the mean head. On any other head each of its vertices moves by a weighted mean of its
//! neighbours' moves, with Floater's mean value weights made stiffer for short edges. That is linear in the moves of the
//! borders, so it is solved once too, and a person costs one product of a matrix and a vector.

use glam::Vec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::plane::{distance_to, encloses};
use crate::catalog::mask::{FINEST_SPACING, MaskShape};

/// The left half of the chart lies within these corners, in millimetres.
const CHART: (Vec2, Vec2) = (Vec2::new(0.0, -130.0), Vec2::new(70.0, 55.0));

/// Smaller weights are dropped, before they become denormal and slow.
const NEGLIGIBLE: f32 = 1e-7;

pub(super) struct Web {
    /// On the mean head: the borders' vertices in turn, then the web's own.
    points: Vec<Vec2>,
    border_count: usize,
    /// Indices into `points`.
    pub triangles: Vec<[u32; 3]>,
    /// For each of the web's own vertices, a row with its share of each border vertex's move in x and in y.
    shares: Vec<Vec2>,
}

impl Web {
    /// `borders` are the outline and then the openings' last loops. There is no web if any cross.
    pub fn new(table: &MaskShape, level: usize, borders: &[Vec<Vec2>]) -> Option<Self> {
        let is_skin = |point: Vec2| {
            let point = point.with_x(point.x.max(1e-3));
            encloses(&borders[0], point)
                && !borders[1..].iter().any(|border| encloses(border, point))
        };
        let mut points = borders.concat();
        let border_count = points.len();
        points.extend(scatter(table, level, borders, is_skin));

        let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f32>>::new();
        let mut handles = Vec::new();
        for (index, point) in points.iter().enumerate() {
            let handle = mesh.insert(Point2::new(point.x, point.y)).ok();
            handles.push(handle.filter(|handle| handle.index() == index)?);
        }
        let mut first = 0;
        for border in borders {
            let is_ring = border[0].x != 0.0;
            for corner in 0..border.len() - usize::from(!is_ring) {
                let [from, to] =
                    [corner, (corner + 1) % border.len()].map(|corner| handles[first + corner]);
                mesh.can_add_constraint(from, to)
                    .then(|| mesh.add_constraint(from, to))?;
            }
            first += border.len();
        }
        let faces = mesh
            .inner_faces()
            .map(|face| face.vertices().map(|vertex| vertex.index() as u32));
        let middle = |corners: &[u32; 3]| {
            corners
                .iter()
                .map(|&corner| points[corner as usize])
                .sum::<Vec2>()
                / 3.0
        };
        let triangles: Vec<[u32; 3]> = faces.filter(|corners| is_skin(middle(corners))).collect();

        let [across, up] = [true, false]
            .map(|holds_midplane| solve(&points, border_count, &triangles, holds_midplane));
        let shares = across.into_iter().zip(up).map(Vec2::from).collect();
        Some(Self {
            points,
            border_count,
            triangles,
            shares,
        })
    }

    /// The web's own vertices, between other `borders`.
    pub fn between(&self, borders: &[Vec2]) -> Vec<Vec2> {
        let (mean_borders, own) = self.points.split_at(self.border_count);
        let moves: Vec<Vec2> = borders
            .iter()
            .zip(mean_borders)
            .map(|(&new, &old)| new - old)
            .collect();
        let moved = |(&point, shares): (&Vec2, &[Vec2])| {
            point
                + shares
                    .iter()
                    .zip(&moves)
                    .map(|(&share, &moved)| share * moved)
                    .sum::<Vec2>()
        };
        own.iter()
            .zip(self.shares.chunks_exact(self.border_count))
            .map(moved)
            .collect()
    }
}

/// Points of the skin that keep their distance from each other and from the borders, in order of y.
fn scatter(
    table: &MaskShape,
    level: usize,
    borders: &[Vec<Vec2>],
    is_skin: impl Fn(Vec2) -> bool,
) -> Vec<Vec2> {
    let loops: Vec<Vec<Vec2>> = borders
        .iter()
        .map(|border| [&border[..], &border[..usize::from(border[0].x != 0.0)]].concat())
        .collect();
    let sides: Vec<(Vec2, f32)> = loops
        .iter()
        .flat_map(|path| path.windows(2))
        .map(|ends| (ends[0].midpoint(ends[1]), ends[0].distance(ends[1])))
        .collect();
    let spacing = |point: Vec2| {
        let crowded = table.crowding.iter().map(|&(centre, size, share)| {
            share * (-((point - centre) / size).length_squared()).exp()
        });
        let free = table.spacing[level] * (1.0 - crowded.fold(0.0, f32::max));
        // Near a border, triangles are no larger than its own sides.
        let graded = sides
            .iter()
            .map(|&(middle, length)| length + 0.5 * middle.distance(point));
        graded.fold(free, f32::min).max(FINEST_SPACING)
    };
    let pitch = table.spacing[level] / 6.0;
    let counts = ((CHART.1 - CHART.0) / pitch).as_uvec2();
    let mut kept: Vec<(Vec2, f32)> = Vec::new();
    // The midplane is filled first, so that the profile has its full share of vertices.
    for x in (0..counts.x).map(|column| column as f32 * pitch) {
        let is_in_reach = |(other, _): &&(Vec2, f32)| other.x > x - table.spacing[level];
        let mut near: Vec<(Vec2, f32)> = kept.iter().filter(is_in_reach).copied().collect();
        for point in (0..counts.y).map(|row| Vec2::new(x, CHART.0.y + row as f32 * pitch)) {
            if near
                .iter()
                .rev()
                .any(|(other, room)| other.distance_squared(point) < room * room)
                || !is_skin(point)
            {
                continue;
            }
            let size = spacing(point);
            if (x == 0.0 || x > 0.6 * size)
                && loops
                    .iter()
                    .all(|path| distance_to(path, point) > 0.7 * size)
            {
                near.push((point, 0.92 * size));
                kept.push((point, 0.92 * size));
            }
        }
    }
    kept.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    kept.into_iter().map(|(point, _)| point).collect()
}

/// For each vertex after the borders', its share of each border vertex's move. The vertices are in order of y, so the
/// system is banded. It is diagonally dominant, so Gaussian elimination needs no pivots.
fn solve(
    points: &[Vec2],
    borders: usize,
    triangles: &[[u32; 3]],
    holds_midplane: bool,
) -> Vec<f32> {
    let count = points.len() - borders;
    let own = |corners: &[u32; 3]| corners.map(|corner| (corner as usize).checked_sub(borders));
    let spread = |corners: &[u32; 3]| {
        Some(own(corners).into_iter().flatten().max()? - own(corners).into_iter().flatten().min()?)
    };
    let band = triangles.iter().filter_map(spread).max().unwrap_or(0);
    let width = 2 * band + 1;
    let at = |row: usize, column: usize| row * width + band + column - row;
    let mut matrix = vec![0.0_f32; count * width];
    let mut shares = vec![0.0_f32; count * borders];
    for corners in triangles {
        for turn in 0..3 {
            let [from, first, second] = [0, 1, 2].map(|step| corners[(turn + step) % 3] as usize);
            let Some(row) = from.checked_sub(borders) else {
                continue;
            };
            let [a, b] = [first, second].map(|corner| points[corner] - points[from]);
            let half_tangent = a.perp_dot(b).abs() / (a.length() * b.length() + a.dot(b));
            for (neighbour, side) in [(first, a), (second, b)] {
                let weight = half_tangent / side.length_squared();
                matrix[at(row, row)] += weight;
                match neighbour.checked_sub(borders) {
                    _ if holds_midplane && points[from].x == 0.0 => {}
                    Some(column) => matrix[at(row, column)] -= weight,
                    None => shares[row * borders + neighbour] += weight,
                }
            }
        }
    }
    let subtract = |shares: &mut [f32], row: usize, factor: f32, other: usize| {
        for border in 0..borders {
            shares[row * borders + border] -= factor * shares[other * borders + border];
        }
    };
    let after = |row: usize| row + 1..(row + band + 1).min(count);
    for pivot in 0..count {
        for row in after(pivot) {
            let factor = matrix[at(row, pivot)] / matrix[at(pivot, pivot)];
            if factor.abs() > NEGLIGIBLE {
                after(pivot).for_each(|column| {
                    matrix[at(row, column)] -= factor * matrix[at(pivot, column)]
                });
                subtract(&mut shares, row, factor, pivot);
            }
        }
    }
    for row in (0..count).rev() {
        after(row).for_each(|column| subtract(&mut shares, row, matrix[at(row, column)], column));
        for share in &mut shares[row * borders..][..borders] {
            *share /= matrix[at(row, row)];
            *share *= f32::from(*share > NEGLIGIBLE);
        }
    }
    shares
}
