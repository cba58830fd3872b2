//! A mesh's vertices and triangles as a glTF primitive.

use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Material};

use super::document::Document;
use super::maps::Maps;
use crate::model::Mesh;

pub(super) fn add(
    document: &mut Document,
    mesh: &Mesh,
    maps: &Maps,
    material: Index<Material>,
) -> Primitive {
    use ComponentType::{F32, U8, U16, U32};
    let vertices = || mesh.vertices.iter();
    let places = || vertices().map(|vertex| vertex.position);
    let positions = attribute(document, (Type::Vec3, F32), places());
    let least = places().fold(Vec3::MAX, Vec3::min);
    let greatest = places().fold(Vec3::MIN, Vec3::max);
    document.set_bounds(positions, least.as_ref(), greatest.as_ref());
    // glTF wants a joint that has no weight to be joint 0.
    let joints = vertices()
        .map(|vertex| [0, 1, 2, 3].map(|slot| vertex.joints[slot] * vertex.weights[slot].min(1)));
    let mut attributes = vec![
        (Semantic::Positions, positions),
        (
            Semantic::Normals,
            attribute(
                document,
                (Type::Vec3, F32),
                vertices().map(|vertex| vertex.normal.normalize_or(Vec3::Y)),
            ),
        ),
        (
            Semantic::TexCoords(0),
            attribute(
                document,
                (Type::Vec2, F32),
                vertices().map(|vertex| vertex.uv),
            ),
        ),
        (
            Semantic::Joints(0),
            attribute(document, (Type::Vec4, U8), joints),
        ),
        (
            Semantic::Weights(0),
            shares(document, vertices().map(|vertex| vertex.weights)),
        ),
    ];
    if maps.normals.is_some() {
        attributes.push((
            Semantic::Tangents,
            attribute(document, (Type::Vec4, F32), tangents(mesh)),
        ));
    }
    if let Some(shades) = &maps.shades {
        let levels = shades
            .iter()
            .map(|shade| shade.to_array().map(|share| (255.0 * share).round() as u8));
        attributes.push((Semantic::Colors(0), shares(document, levels)));
    }

    let corners = mesh.triangles.as_flattened();
    let target = Some(Target::ElementArrayBuffer);
    let indices = if mesh.vertices.len() < usize::from(u16::MAX) {
        let narrow: Vec<u16> = corners.iter().map(|&corner| corner as u16).collect();
        document.array(&narrow, (Type::Scalar, U16), target)
    } else {
        document.array(corners, (Type::Scalar, U32), target)
    };
    Primitive {
        attributes: attributes
            .into_iter()
            .map(|(semantic, array)| (Valid(semantic), array))
            .collect(),
        indices: Some(indices),
        material: Some(material),
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: None,
    }
}

fn attribute<T: Pod>(
    document: &mut Document,
    format: (Type, ComponentType),
    values: impl Iterator<Item = T>,
) -> Index<Accessor> {
    document.array(
        &values.collect::<Vec<_>>(),
        format,
        Some(Target::ArrayBuffer),
    )
}

/// Bytes that stand for 0 to 1.
fn shares(document: &mut Document, values: impl Iterator<Item = [u8; 4]>) -> Index<Accessor> {
    let array = attribute(document, (Type::Vec4, ComponentType::U8), values);
    document.root.accessors[array.value()].normalized = true;
    array
}

/// The metres that a triangle runs for a unit of u, and of v; `None` if it has no area in the atlas.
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

/// Along growing u, with the sign that makes the bitangent point toward smaller v. The model's own tangents
/// serve its shaders, and on the right half run the other way.
fn tangents(mesh: &Mesh) -> impl Iterator<Item = Vec4> {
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
