//! The left half of a garment's mesh, and its mirroring into a whole.

use glam::{Vec2, Vec3A};

use crate::body::Weights;
use crate::catalog::Bone;
use crate::maths::MIRROR;
use crate::mesher::Point;
use crate::model::{Mesh, Vertex};

/// The left half of a mesh, and the sides that each triangle is wanted on.
#[derive(Default)]
pub(super) struct HalfMesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<([u32; 3], [bool; 2])>,
    /// The chain that each vertex lies on.
    pub chains: Vec<u8>,
}

impl HalfMesh {
    /// Adds a vertex, and returns its index. `uvs` are the atlas's and the pattern's. `down` is the direction
    /// in which the atlas's v grows.
    pub fn add(
        &mut self,
        point: Point,
        down: Vec3A,
        uvs: [Vec2; 2],
        weights: Weights,
        openness: f32,
    ) -> u32 {
        let tangent = down
            .cross(point.normal)
            .try_normalize()
            .unwrap_or_else(|| point.normal.any_orthonormal_vector());
        let (joints, weights) = weights.to_bytes();
        self.vertices.push(Vertex {
            position: point.position.into(),
            normal: point.normal.into(),
            tangent: tangent.extend(1.0).into(),
            uv: uvs[0],
            pattern_uv: uvs[1],
            joints,
            weights,
            openness,
        });
        self.vertices.len() as u32 - 1
    }

    /// Says which chain the vertices that were added since the last call lie on.
    pub fn assign_to(&mut self, chain: usize) {
        self.chains.resize(self.vertices.len(), chain as u8);
    }

    /// The mesh of both sides. The second half of the vertices mirrors the first, even where no triangle uses
    /// them.
    pub fn whole(self) -> Mesh {
        let image = |vertex: &Vertex| {
            let [x, y, z, sign] = vertex.tangent;
            // A vertex on the midplane and its copy keep the very same weights, or a crack would open between
            // them.
            let mirrored = |joint: u8| Bone::ALL[usize::from(joint)].mirrored() as u8;
            Vertex {
                position: vertex.position * MIRROR + 0.0,
                normal: vertex.normal * MIRROR,
                tangent: [x, -y, -z, sign],
                uv: Vec2::new(1.0 - vertex.uv.x, vertex.uv.y),
                pattern_uv: vertex.pattern_uv * MIRROR.truncate(),
                joints: if vertex.position.x == 0.0 {
                    vertex.joints
                } else {
                    vertex.joints.map(mirrored)
                },
                ..*vertex
            }
        };
        let count = self.vertices.len() as u32;
        let on = |side: usize| {
            self.triangles
                .iter()
                .filter(move |(_, sides)| sides[side])
                .map(|(corners, _)| *corners)
        };
        let triangles = on(0)
            .chain(on(1).map(|[a, b, c]| [c, b, a].map(|corner| corner + count)))
            .collect();
        Mesh {
            vertices: self
                .vertices
                .iter()
                .copied()
                .chain(self.vertices.iter().map(image))
                .collect(),
            triangles,
        }
    }
}
