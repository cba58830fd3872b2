//! The 52 shapes, as morphs of the face's meshes.
//!
//! Vertices at one place are moved as one, so no shape can open a seam or crease its normals. A shape of the right side
//! is the mirror image of the left's.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec3, Vec3A};

use super::normals;
use crate::catalog::FaceShape;
use crate::catalog::face_formulas::{FaceFormulas, RigPoint, written_shapes};
use crate::maths::MIRROR;
use crate::model::{Mesh, VertexMorph};

/// A smaller move, in millimetres, is left out.
const LEAST_MOVE: f32 = 0.06;
/// A vertex that stays still is left out unless its normal changes by more.
const LEAST_TURN: f32 = 0.025;

/// Equal for equal places.
pub(in crate::model) fn place_key(place: Vec3) -> [u32; 3] {
    // Adding 0 turns −0 into 0.
    (place + 0.0).to_array().map(f32::to_bits)
}

/// Meshes, welded into one.
#[derive(Default)]
pub(super) struct Rig {
    points: Vec<RigPoint>,
    by_place: HashMap<[u32; 3], u32>,
    triangles: Vec<[u32; 3]>,
    /// For each point, the vertices that lie at it: a mesh's number, and an index into its vertices.
    vertices: Vec<Vec<(usize, u32)>>,
    mesh_count: usize,
}

impl Rig {
    /// Adds some of a mesh's vertices, by their indices. Where two meshes meet, the first one's marks hold.
    pub fn add(&mut self, mesh: &Mesh, vertices: impl Iterator<Item = (usize, RigPoint)>) {
        let mut welded = vec![None; mesh.vertices.len()];
        for (vertex, point) in vertices {
            let index = *self
                .by_place
                .entry(place_key(point.point))
                .or_insert_with(|| {
                    self.points.push(point);
                    self.vertices.push(Vec::new());
                    self.points.len() as u32 - 1
                });
            welded[vertex] = Some(index);
            self.vertices[index as usize].push((self.mesh_count, vertex as u32));
        }
        let whole = |&[a, b, c]: &[u32; 3]| {
            Some([
                welded[a as usize]?,
                welded[b as usize]?,
                welded[c as usize]?,
            ])
        };
        self.triangles
            .extend(mesh.triangles.iter().filter_map(whole));
        self.mesh_count += 1;
    }

    /// For each mesh, the morphs that move it. `metres` is the length of a millimetre of head space.
    pub fn morphs(
        &self,
        formulas: &FaceFormulas,
        measures: &[f32],
        metres: f32,
    ) -> Vec<BTreeMap<String, VertexMorph>> {
        let twin = |(index, point): (usize, &RigPoint)| {
            self.by_place
                .get(&place_key(point.point * MIRROR))
                .map_or(index, |&twin| twin as usize)
        };
        let twins: Vec<usize> = self.points.iter().enumerate().map(twin).collect();
        let selves: Vec<usize> = (0..self.points.len()).collect();
        let rest = RestingRig::new(self);
        let all_moves: Vec<Vec3> = formulas.shapes.run(measures, &self.points);
        let mut morphs = vec![BTreeMap::new(); self.mesh_count];
        let count = written_shapes().count();
        for (index, shape) in written_shapes().enumerate() {
            let changes = rest.changes(all_moves.chunks_exact(count).map(|moves| moves[index]));
            let mut add = |shape: FaceShape, side: Vec3, source: &[usize]| {
                let mut changed = vec![Vec::new(); self.mesh_count];
                for &(point, moved, turned) in &changes {
                    for &(mesh, vertex) in &self.vertices[source[point]] {
                        changed[mesh].push((vertex, moved * side * metres, turned * side));
                    }
                }
                for (morphs, changed) in morphs
                    .iter_mut()
                    .zip(changed)
                    .filter(|(_, changed)| !changed.is_empty())
                {
                    morphs.insert(shape.name().to_owned(), VertexMorph::new(&changed));
                }
            };
            add(shape, Vec3::ONE, &selves);
            if shape.mirrored() != shape {
                add(shape.mirrored(), MIRROR, &twins);
            }
        }
        morphs
    }
}

/// A rig's points and normals at rest.
struct RestingRig<'a> {
    triangles: &'a [[u32; 3]],
    points: Vec<Vec3A>,
    /// What each triangle adds to its corners' normals, and each point's sum of those.
    shares: Vec<[Vec3A; 3]>,
    sums: Vec<Vec3A>,
}

impl<'a> RestingRig<'a> {
    fn new(rig: &'a Rig) -> Self {
        let points: Vec<Vec3A> = rig.points.iter().map(|point| point.point.into()).collect();
        let shares =
            |corners: &[u32; 3]| normals::shares(corners.map(|corner| points[corner as usize]));
        Self {
            triangles: &rig.triangles,
            shares: rig.triangles.iter().map(shares).collect(),
            sums: normals::sums(&points, &rig.triangles),
            points,
        }
    }

    /// The points that can be seen to change: each one's index, its move, and the change in its unit normal.
    fn changes(&self, moves: impl Iterator<Item = Vec3>) -> Vec<(usize, Vec3, Vec3)> {
        let mut is_moved = vec![false; self.points.len()];
        let mut moved = self.points.clone();
        for (index, step) in moves
            .enumerate()
            .filter(|(_, step)| step.length_squared() > LEAST_MOVE * LEAST_MOVE)
        {
            is_moved[index] = true;
            moved[index] += Vec3A::from(step);
        }
        let mut is_touched = is_moved.clone();
        let mut sums = self.sums.clone();
        for (&[a, b, c], before) in self.triangles.iter().zip(&self.shares) {
            let [a, b, c] = [a as usize, b as usize, c as usize];
            if is_moved[a] | is_moved[b] | is_moved[c] {
                let after = normals::shares([moved[a], moved[b], moved[c]]);
                for (side, corner) in [a, b, c].into_iter().enumerate() {
                    sums[corner] += after[side] - before[side];
                    is_touched[corner] = true;
                }
            }
        }
        let change = |index: usize| {
            let turned = sums[index].normalize_or_zero() - self.sums[index].normalize_or_zero();
            let is_seen = is_moved[index] || turned.length_squared() > LEAST_TURN * LEAST_TURN;
            is_seen.then(|| {
                (
                    index,
                    (moved[index] - self.points[index]).into(),
                    turned.into(),
                )
            })
        };
        (0..moved.len())
            .filter(|&index| is_touched[index])
            .filter_map(change)
            .collect()
    }
}
