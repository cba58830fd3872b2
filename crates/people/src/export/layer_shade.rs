//! The shade that collars, lapels, ties and straps cast on the cloth beneath them, which a reader with plain lighting would lack.

use glam::{Vec3A, Vec4};

use super::primitive::Primitive;
use crate::maths::{TriangleTree, smoothstep};

/// Metres within which cloth shades other cloth.
const REACH: f32 = 0.04;
/// The share of its light that cloth loses where every ray is stopped.
const DEEPEST: f32 = 0.62;
/// Across, along and out of the cloth.
const RAYS: [Vec3A; 5] = [
    Vec3A::new(0.85, 0.0, 0.53),
    Vec3A::new(-0.85, 0.0, 0.53),
    Vec3A::new(0.0, 0.85, 0.53),
    Vec3A::new(0.0, -0.85, 0.53),
    Vec3A::Z,
];

/// Darkens the colours of cloth's vertices between two heights, where nothing moves far from how it lies at rest.
pub(super) fn shade(clothes: &mut [&mut Primitive], heights: (f32, f32)) {
    /// Metres from the midplane, beyond which are the arms.
    const HALF_WIDTH: f32 = 0.17;
    let share = |place: Vec3A| {
        smoothstep(heights.0, heights.0 + 0.06, place.y)
            * smoothstep(heights.1 + 0.03, heights.1, place.y)
            * smoothstep(HALF_WIDTH, HALF_WIDTH - 0.04, place.x.abs())
    };
    let triangles = clothes.iter().flat_map(|Primitive { mesh, .. }| {
        let place = |corner: u32| Vec3A::from(mesh.vertices[corner as usize].position);
        mesh.triangles.iter().map(move |corners| corners.map(place))
    });
    let tree = TriangleTree::new(
        triangles.filter(|corners| corners.iter().any(|&corner| share(corner) > 0.0)),
    );
    for Primitive { mesh, colours, .. } in clothes {
        for (vertex, colour) in mesh.vertices.iter().zip(colours) {
            let (place, out) = (Vec3A::from(vertex.position), Vec3A::from(vertex.normal));
            let share = share(place);
            if share == 0.0 {
                continue;
            }
            let (across, along) = out.any_orthonormal_pair();
            let stopped = RAYS.iter().filter_map(|ray| {
                tree.cast(
                    place + 0.001 * out,
                    ray.x * across + ray.y * along + ray.z * out,
                    REACH,
                )
            });
            let hidden = stopped
                .map(|hit| 1.0 - 0.5 * hit.distance / REACH)
                .sum::<f32>()
                / RAYS.len() as f32;
            // A vertex that is well under a cover would spread its shade along its edges, out into the open.
            *colour *= Vec4::splat(1.0 - DEEPEST * share * hidden.min(0.6)).with_w(1.0);
        }
    }
}
