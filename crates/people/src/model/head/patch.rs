//! Grids of points in head space, in millimetres, and how they become a skinned mesh.

use glam::{Affine3A, Vec2, Vec3};

use super::scalp::direction;
use crate::catalog::Bone;
use crate::maths::smoothstep;
use crate::model::{Mesh, Vertex};

/// Heights under the ears over which a point passes from the head's bone to the chest's.
const HEAD_TO_CHEST: (f32, f32) = (-75.0, -135.0);
/// Those heights drop by this much for each millimetre forward, for this many, so the chin stays on the head.
const JAW_SLOPE: f32 = 0.3;
const JAW_LENGTH: f32 = 60.0;

/// A vertex of a patch, before it is skinned.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::model) struct PatchPoint {
    pub position: Vec3,
    /// Outward, of any length.
    pub normal: Vec3,
    pub uv: Vec2,
    pub openness: f32,
}

/// Rows of points. Its triangles face the way that its normals do, whichever way the grid runs, and its
/// tangents run from row to row. To close a tube, repeat the first column.
#[derive(Clone)]
pub(in crate::model) struct Patch {
    columns: usize,
    pub points: Vec<PatchPoint>,
    /// Whether two neighbours in a row are left unjoined.
    is_torn: fn(Vec3, Vec3) -> bool,
    /// Triangles that are given, where the points are one row and not a grid.
    listed: Vec<[usize; 3]>,
}

impl Patch {
    /// `point` is given a row and a column. There must be at least two of each.
    pub fn new(
        rows: usize,
        columns: usize,
        mut point: impl FnMut(usize, usize) -> PatchPoint,
    ) -> Self {
        Self {
            columns,
            points: (0..rows * columns)
                .map(|index| point(index / columns, index % columns))
                .collect(),
            is_torn: |_, _| false,
            listed: Vec::new(),
        }
    }

    /// Any triangles, all wound the same way. There must be a point.
    pub fn of_triangles(points: Vec<PatchPoint>, listed: Vec<[usize; 3]>) -> Self {
        Self {
            columns: points.len(),
            points,
            is_torn: |_, _| false,
            listed,
        }
    }

    /// An ellipsoid with the given semi-axes and its poles on the third, all of the colour at `uv`.
    pub fn ball(centre: Vec3, axes: [Vec3; 3], columns: usize, uv: Vec2) -> Self {
        let rows = columns / 2 + 1;
        Self::new(rows + 1, columns + 1, |row, column| {
            let unit = direction(
                360.0 * share(column, columns),
                180.0 * share(row, rows) - 90.0,
            );
            let weights = [unit.x, unit.z, unit.y];
            let sum = |scale: fn(Vec3) -> Vec3| {
                (0..3)
                    .map(|axis| scale(axes[axis]) * weights[axis])
                    .sum::<Vec3>()
            };
            let normal = sum(|axis| axis / axis.length_squared());
            PatchPoint {
                position: centre + sum(|axis| axis),
                normal,
                uv,
                openness: 1.0,
            }
        })
    }

    /// Leaves out each quad whose two far corners satisfy `is_torn`.
    pub fn torn(self, is_torn: fn(Vec3, Vec3) -> bool) -> Self {
        Self { is_torn, ..self }
    }

    fn face(&self, corners: [usize; 3]) -> Vec3 {
        let [a, b, c] = corners.map(|corner| self.points[corner].position);
        (b - a).cross(c - a)
    }

    /// Counter-clockwise from outside, without the empty ones at poles and tips.
    fn triangles(&self) -> Vec<[usize; 3]> {
        let corners =
            (0..self.points.len() - self.columns).filter(|index| (index + 1) % self.columns != 0);
        let mut triangles: Vec<[usize; 3]> = corners
            .filter(|at| {
                !(self.is_torn)(
                    self.points[at + self.columns].position,
                    self.points[at + self.columns + 1].position,
                )
            })
            .flat_map(|at| {
                [
                    [at, at + 1, at + self.columns + 1],
                    [at, at + self.columns + 1, at + self.columns],
                ]
            })
            .filter(|&corners| self.face(corners).length_squared() > 1e-4)
            .chain(self.listed.iter().copied())
            .collect();
        let agreement = |&corners: &[usize; 3]| {
            self.face(corners)
                .dot(self.points[corners[0]].normal.normalize_or_zero())
        };
        if triangles.iter().map(agreement).sum::<f32>() < 0.0 {
            triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        triangles
    }

    /// Appends the patch to a mesh, as [`mesh`] does. `hidden` and `finish` are given the indices of points;
    /// `finish` may change each new vertex.
    pub fn append(
        &self,
        mesh: &mut Mesh,
        frame: Affine3A,
        hidden: impl Fn(usize) -> bool,
        finish: impl Fn(usize, &mut Vertex),
    ) {
        let mut indices = vec![None; self.points.len()];
        for corners in self
            .triangles()
            .into_iter()
            .filter(|corners| !corners.iter().copied().all(&hidden))
        {
            mesh.triangles.push(corners.map(|corner| {
                *indices[corner].get_or_insert_with(|| {
                    let mut vertex = vertex(self, corner, frame);
                    finish(corner, &mut vertex);
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                })
            }));
        }
    }

    /// Turns each normal by `share` toward that of the triangles round it, across seams and poles too.
    pub fn smoothed(mut self, share: f32) -> Self {
        let mut sums = vec![Vec3::ZERO; self.points.len()];
        for corners in self.triangles() {
            let face = self.face(corners);
            // Weighted by the square root of the area, so that a thin rim neither dominates nor vanishes.
            corners
                .into_iter()
                .for_each(|corner| sums[corner] += face / face.length().sqrt());
        }
        for (points, sums) in self
            .points
            .chunks_mut(self.columns)
            .zip(sums.chunks_mut(self.columns))
        {
            let last = points.len() - 1;
            let meets_first =
                |column: usize| points[column].position.distance_squared(points[0].position) < 1e-3;
            if meets_first(1) {
                sums.fill(sums.iter().sum());
            } else if meets_first(last) {
                sums[0] += sums[last];
                sums[last] = sums[0];
            }
            for (point, sum) in points.iter_mut().zip(sums) {
                let given = point.normal.normalize_or_zero();
                point.normal = given.lerp(sum.normalize_or(given), share);
            }
        }
        self
    }
}

/// `step` of `steps`, from 0 to 1.
pub(in crate::model) fn share(step: usize, steps: usize) -> f32 {
    step as f32 / steps as f32
}

/// Joins patches into a mesh in the rest pose, without the triangles whose corners are all `hidden`.
/// `frame` carries millimetres of head space there. What hangs below the jaw moves with the chest.
pub(in crate::model) fn mesh(
    patches: &[Patch],
    frame: Affine3A,
    hidden: impl Fn(Vec3) -> bool,
) -> Mesh {
    let mut mesh = Mesh::default();
    for patch in patches {
        patch.append(
            &mut mesh,
            frame,
            |index| hidden(patch.points[index].position),
            |_, _| (),
        );
    }
    mesh
}

fn vertex(patch: &Patch, index: usize, frame: Affine3A) -> Vertex {
    let PatchPoint {
        position,
        normal,
        uv,
        openness,
    } = patch.points[index];
    let normal = normal.normalize_or(Vec3::Y);
    let neighbour = |index: Option<usize>| {
        index
            .and_then(|index| patch.points.get(index))
            .map_or(position, |point| point.position)
    };
    let along =
        neighbour(Some(index + patch.columns)) - neighbour(index.checked_sub(patch.columns));
    let tangent = along
        .reject_from_normalized(normal)
        .normalize_or(normal.any_orthonormal_vector());
    let height = position.y + JAW_SLOPE * position.z.clamp(0.0, JAW_LENGTH);
    let on_chest = (255.0 * smoothstep(HEAD_TO_CHEST.0, HEAD_TO_CHEST.1, height)) as u8;
    let mut shares = [
        (
            if on_chest < 255 { Bone::Head as u8 } else { 0 },
            255 - on_chest,
        ),
        (
            if on_chest > 0 {
                Bone::UpperChest as u8
            } else {
                0
            },
            on_chest,
        ),
    ];
    shares.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
    Vertex {
        position: frame.transform_point3(position),
        normal,
        tangent: tangent.extend(1.0).to_array(),
        uv,
        // An atlas goes once round the head.
        pattern_uv: uv * 0.6,
        joints: [shares[0].0, shares[1].0, 0, 0],
        weights: [shares[0].1, shares[1].1, 0, 0],
        openness: openness.clamp(0.0, 1.0),
    }
}
