//! Cutting a shell along a contour, by splitting the edges that cross it.

use std::collections::HashMap;

use glam::Vec3A;

use crate::mesher::{Point, Shell};

/// Keeps what lies where `mask` is positive. First, up to `rounds` times, it halves each edge near the contour
/// along which the mask departs from linear by over `slack` millimetres, so that corners and narrow straps are
/// not missed.
pub(super) fn to_mask(
    shell: &mut Shell,
    mask: impl Fn(Vec3A, usize) -> f32,
    slack: f32,
    rounds: u32,
) {
    let owners = shell.point_owners();
    let mut values: Vec<f32> = shell
        .points
        .iter()
        .zip(owners)
        .map(|(point, owner)| mask(point.position, owner.into()))
        .collect();
    let mut settled = 0;
    for _ in 0..rounds {
        let known = shell.points.len();
        let is_near = |shell: &Shell, values: &[f32], [from, to]: [usize; 2]| {
            let length = 1000.0
                * shell.points[from]
                    .position
                    .distance(shell.points[to].position);
            to >= settled
                && length > 6.0 * slack
                && values[from].abs() + values[to].abs() < 1.3 * length
        };
        let mut splits = HashMap::new();
        for (edge, owner) in edges(shell) {
            if is_near(shell, &values, edge) {
                splits.entry(edge).or_insert_with(|| {
                    let middle = halfway(shell.points[edge[0]], shell.points[edge[1]]);
                    let value = mask(middle.position, owner);
                    ((value - (values[edge[0]] + values[edge[1]]) / 2.0).abs() > slack).then(|| {
                        values.push(value);
                        shell.add_point(middle)
                    })
                });
            }
        }
        divide(shell, known, &splits);
        settled = known;
    }
    shell.clip_by(&values, mask);
}

/// Halves edges until none is too long, or they are an eighth of what they were. `length` gives an edge's length as a share of
/// the most that it may have, from its ends and its chain.
pub(super) fn shorten_edges(shell: &mut Shell, length: impl Fn([Vec3A; 2], usize) -> f32) {
    for _ in 0..3 {
        let known = shell.points.len();
        let mut splits = HashMap::new();
        for (edge, owner) in edges(shell) {
            let [from, to] = edge.map(|end| shell.points[end]);
            if length([from.position, to.position], owner) > 1.0 {
                splits
                    .entry(edge)
                    .or_insert_with(|| Some(shell.add_point(halfway(from, to))));
            }
        }
        divide(shell, known, &splits);
    }
}

/// Each side of each triangle, lower index first, with the triangle's chain.
fn edges(shell: &Shell) -> Vec<([usize; 2], usize)> {
    let sides = shell
        .triangles
        .iter()
        .zip(&shell.owners)
        .flat_map(|(&[a, b, c], &owner)| {
            [(a, b), (b, c), (c, a)].map(|(from, to)| (edge(from, to), usize::from(owner)))
        });
    sides.collect()
}

fn edge(from: u32, to: u32) -> [usize; 2] {
    [from.min(to) as usize, from.max(to) as usize]
}

/// The midpoint of the cubic between two points that is perpendicular to both normals, as in PN triangles.
fn halfway(from: Point, to: Point) -> Point {
    let chord = to.position - from.position;
    let bow = (to.normal * chord.dot(to.normal) - from.normal * chord.dot(from.normal)) / 8.0;
    let mut position = from.position + chord / 2.0 + bow;
    if from.position.x.min(to.position.x) >= 0.0 {
        position.x = position.x.max((from.position.x + to.position.x) / 4.0);
    }
    Point {
        position,
        normal: (from.normal + to.normal)
            .try_normalize()
            .unwrap_or(from.normal),
    }
}

/// Splits triangles at the new points in `splits`. `known` is the number of points before those were added.
fn divide(shell: &mut Shell, known: usize, splits: &HashMap<[usize; 2], Option<u32>>) {
    let mut is_touched = vec![false; known];
    splits
        .iter()
        .filter(|(_, split)| split.is_some())
        .flat_map(|(edge, _)| edge)
        .for_each(|&end| is_touched[end] = true);
    let split = |from: u32, to: u32| {
        let may_be = [from, to]
            .iter()
            .all(|&end| is_touched.get(end as usize) == Some(&true));
        may_be
            .then(|| splits.get(&edge(from, to)).copied().flatten())
            .flatten()
    };
    let mut index = 0;
    while let Some(&[a, b, c]) = shell.triangles.get(index) {
        match [[a, b, c], [b, c, a], [c, a, b]]
            .into_iter()
            .find_map(|turn| Some((turn, split(turn[0], turn[1])?)))
        {
            Some(([from, to, apex], middle)) => {
                shell.triangles[index] = [from, middle, apex];
                shell.add_triangle([middle, to, apex], shell.owners[index].into());
            }
            None => index += 1,
        }
    }
}

/// Splits the trunk's triangles along z = 0, where a pattern's front piece meets its back.
pub(super) fn split_side_seam(shell: &mut Shell) {
    let known = shell.points.len();
    let mut splits = HashMap::new();
    for (edge, owner) in edges(shell) {
        let [from, to] = edge.map(|end| shell.points[end]);
        if owner == 0 && from.position.z * to.position.z < 0.0 {
            let share = from.position.z / (from.position.z - to.position.z);
            let normal = from
                .normal
                .lerp(to.normal, share)
                .try_normalize()
                .unwrap_or(from.normal);
            let position = from.position.lerp(to.position, share);
            splits
                .entry(edge)
                .or_insert_with(|| Some(shell.add_point(Point { position, normal })));
        }
    }
    divide(shell, known, &splits);
}
