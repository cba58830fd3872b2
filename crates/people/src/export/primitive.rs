//! A mesh's vertices and triangles as a glTF primitive.

use bytemuck::Pod;
use glam::Vec3;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Material};

use super::builder::GltfBuilder;
use crate::model::{BakedMaterial, Mesh};

pub(super) fn add(
    document: &mut GltfBuilder,
    mesh: &Mesh,
    baked: &BakedMaterial,
    material: Index<Material>,
) -> Primitive {
    use ComponentType::{F32, U8, U16, U32};
    let vertices = || mesh.vertices.iter();
    let each_position = || vertices().map(|vertex| vertex.position);
    let positions = attribute(document, (Type::Vec3, F32), each_position());
    let least = each_position().fold(Vec3::MAX, Vec3::min);
    let greatest = each_position().fold(Vec3::MIN, Vec3::max);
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
            normalised_attribute(document, vertices().map(|vertex| vertex.weights)),
        ),
    ];
    if let Some(tangents) = &baked.tangents {
        attributes.push((
            Semantic::Tangents,
            attribute(document, (Type::Vec4, F32), tangents.iter().copied()),
        ));
    }
    if let Some(colours) = &baked.vertex_colours {
        let levels = colours
            .iter()
            .map(|colour| colour.to_array().map(|share| (255.0 * share).round() as u8));
        attributes.push((Semantic::Colors(0), normalised_attribute(document, levels)));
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
    document: &mut GltfBuilder,
    format: (Type, ComponentType),
    values: impl Iterator<Item = T>,
) -> Index<Accessor> {
    document.array(
        &values.collect::<Vec<_>>(),
        format,
        Some(Target::ArrayBuffer),
    )
}

/// An attribute of four bytes a vertex, each standing for 0 to 1.
fn normalised_attribute(
    document: &mut GltfBuilder,
    values: impl Iterator<Item = [u8; 4]>,
) -> Index<Accessor> {
    let array = attribute(document, (Type::Vec4, ComponentType::U8), values);
    document.root.accessors[array.value()].normalized = true;
    array
}
