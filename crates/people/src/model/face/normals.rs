//! Vertex normals by Nelson Max's weights, which are exact on a sphere however uneven the triangles are.

use glam::Vec3A;

/// Keeps a very short edge from outweighing all the others, in mm⁴.
const SOFTENING: f32 = 0.02;

/// What a triangle adds to the normal at each of its corners, which are in millimetres.
#[inline]
pub(super) fn shares([a, b, c]: [Vec3A; 3]) -> [Vec3A; 3] {
    let normal = (b - a).cross(c - a);
    let [ab, bc, ca] = [b - a, c - b, a - c].map(Vec3A::length_squared);
    [ab * ca, ab * bc, bc * ca].map(|product| normal / (product + SOFTENING))
}

/// Each vertex's normal, before it is made a unit long.
pub(super) fn sums(points: &[Vec3A], triangles: &[[u32; 3]]) -> Vec<Vec3A> {
    let mut sums = vec![Vec3A::ZERO; points.len()];
    for corners in triangles {
        for (&corner, share) in corners
            .iter()
            .zip(shares(corners.map(|corner| points[corner as usize])))
        {
            sums[corner as usize] += share;
        }
    }
    sums
}
