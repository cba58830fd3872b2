//! How a mesh's texture coordinates lie on it.

use glam::{Vec2, Vec3, Vec4};

use super::Mesh;

/// The derivatives of position by u and by v on a triangle, in metres; `None` if it has no area in the atlas.
pub(super) fn gradients(mesh: &Mesh, corners: [u32; 3]) -> Option<[Vec3; 2]> {
    let [a, b, c] = corners.map(|corner| &mesh.vertices[corner as usize]);
    let [(first, first_uv), (second, second_uv)]: [(Vec3, Vec2); 2] =
        [b, c].map(|end| (end.position - a.position, end.uv - a.uv));
    let area = first_uv.perp_dot(second_uv);
    (area.abs() > 1e-10).then(|| {
        [
            (first * second_uv.y - second * first_uv.y) / area,
            (second * first_uv.x - first * second_uv.x) / area,
        ]
    })
}

/// Each vertex's tangent as glTF has it: along increasing u, with the sign that makes the bitangent point toward
/// smaller v. `Vertex::tangent` will not do, since it runs the other way on the mirrored half.
pub(crate) fn tangents(mesh: &Mesh) -> impl Iterator<Item = Vec4> {
    let mut sums = vec![[Vec3::ZERO; 2]; mesh.vertices.len()];
    for (corners, gradients) in mesh
        .triangles
        .iter()
        .filter_map(|&corners| Some((corners, gradients(mesh, corners)?)))
    {
        for corner in corners {
            sums[corner as usize]
                .iter_mut()
                .zip(gradients)
                .for_each(|(sum, gradient)| *sum += gradient.normalize_or_zero());
        }
    }
    mesh.vertices
        .iter()
        .zip(sums)
        .map(|(vertex, [across, down])| {
            let normal = vertex.normal.normalize_or(Vec3::Y);
            let tangent = across
                .reject_from_normalized(normal)
                .normalize_or(normal.any_orthonormal_vector());
            tangent.extend(if normal.cross(tangent).dot(down) > 0.0 {
                -1.0
            } else {
                1.0
            })
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Vertex;

    #[test]
    fn a_picture_that_is_upright_has_a_right_handed_frame_and_its_mirror_image_a_left_handed_one() {
        for side in [1.0, -1.0] {
            let vertex = |at: Vec2| Vertex {
                position: at.extend(0.0),
                normal: Vec3::Z,
                uv: at * Vec2::new(side, -1.0),
                ..Vertex::default()
            };
            let mesh = Mesh {
                vertices: [Vec2::ZERO, Vec2::X, Vec2::Y].map(vertex).into(),
                triangles: vec![[0, 1, 2]],
            };
            assert!(tangents(&mesh).all(|tangent| tangent == Vec4::new(side, 0.0, 0.0, side)));
        }
    }
}
