//! The 52 shapes, as morphs of the face's meshes.
//!
//! Vertices at one place are moved as one, so no shape can open a seam or crease its normals. A shape of the right side
//! is the mirror image of the left's.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec3, Vec3A};

use super::normals;
use crate::catalog::face_formulas::{FaceFormulas, RigPoint, written_shapes};
use crate::model::{Mesh, VertexMorph};

const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);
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
    /// For each mesh, the vertices that may move, each with its index in `points`.
    meshes: Vec<Vec<(u32, usize)>>,
}

impl Rig {
    /// Adds some of a mesh's vertices, by their indices. Where two meshes meet, the first one's marks hold.
    pub fn add(&mut self, mesh: &Mesh, vertices: impl Iterator<Item = (usize, RigPoint)>) {
        let mut welded = vec![None; mesh.vertices.len()];
        let mut own = Vec::new();
        for (vertex, point) in vertices {
            let index = *self
                .by_place
                .entry(place_key(point.point))
                .or_insert_with(|| {
                    self.points.push(point);
                    self.points.len() as u32 - 1
                });
            welded[vertex] = Some(index);
            own.push((vertex as u32, index as usize));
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
        self.meshes.push(own);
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
        let rest: Vec<Vec3A> = self.points.iter().map(|point| point.point.into()).collect();
        let sums = normals::sums(&rest, &self.triangles);
        let all_moves: Vec<Vec3> = formulas.shapes.run(measures, &self.points);
        let mut morphs = vec![BTreeMap::new(); self.meshes.len()];
        let count = written_shapes().count();
        for (index, shape) in written_shapes().enumerate() {
            let moves = all_moves.iter().skip(index).step_by(count);
            let changes = self.changes(&rest, &sums, moves.copied());
            for (mesh, morphs) in self.meshes.iter().zip(&mut morphs) {
                let mut add = |name: &str, change: &dyn Fn(usize) -> Option<(Vec3, Vec3)>| {
                    let changed = mesh.iter().filter_map(|&(vertex, point)| {
                        change(point).map(|(moved, turned)| (vertex, moved * metres, turned))
                    });
                    let changed: Vec<_> = changed.collect();
                    if !changed.is_empty() {
                        morphs.insert(name.to_owned(), VertexMorph::new(&changed));
                    }
                };
                add(shape.name(), &|point| changes[point]);
                if shape.mirrored() != shape {
                    let mirrored =
                        |(moved, turned): (Vec3, Vec3)| (moved * MIRROR, turned * MIRROR);
                    add(shape.mirrored().name(), &|point| {
                        changes[twins[point]].map(mirrored)
                    });
                }
            }
        }
        morphs
    }

    /// Each point's move and the change in its unit normal, if either can be seen. `sums` are the normals at rest.
    fn changes(
        &self,
        rest: &[Vec3A],
        sums: &[Vec3A],
        moves: impl Iterator<Item = Vec3>,
    ) -> Vec<Option<(Vec3, Vec3)>> {
        let moves: Vec<Option<Vec3A>> = moves
            .map(|moved| (moved.length_squared() > LEAST_MOVE * LEAST_MOVE).then_some(moved.into()))
            .collect();
        let mut gains = vec![Vec3A::ZERO; rest.len()];
        for corners in &self.triangles {
            let corners = corners.map(|corner| corner as usize);
            if corners.iter().any(|&corner| moves[corner].is_some()) {
                let before = normals::shares(corners.map(|corner| rest[corner]));
                let after = normals::shares(
                    corners.map(|corner| rest[corner] + moves[corner].unwrap_or_default()),
                );
                (0..3).for_each(|side| gains[corners[side]] += after[side] - before[side]);
            }
        }
        let change = |((moved, gain), &sum): ((Option<Vec3A>, Vec3A), &Vec3A)| {
            if moved.is_none() && gain == Vec3A::ZERO {
                return None;
            }
            let turned = (sum + gain).normalize_or_zero() - sum.normalize_or_zero();
            (moved.is_some() || turned.length() > LEAST_TURN)
                .then(|| (moved.unwrap_or_default().into(), turned.into()))
        };
        moves.into_iter().zip(gains).zip(sums).map(change).collect()
    }
}
