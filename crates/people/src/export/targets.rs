//! Vertex morphs as glTF morph targets.

use glam::Vec3;
use gltf_json::accessor::sparse::{Indices, Sparse, Values};
use gltf_json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf_json::mesh::MorphTarget;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index};

use super::builder::GltfBuilder;
use crate::model::{Vertex, VertexMorph};

/// A morph of a mesh of `count` vertices. Only the vertices that it changes are stored.
pub(super) fn add(document: &mut GltfBuilder, morph: &VertexMorph, count: usize) -> MorphTarget {
    let mut changes = vec![Vertex::default(); count];
    morph.apply(1.0, &mut changes);
    let moved: Vec<u32> = morph.vertices().collect();
    let read = |part: fn(&Vertex) -> Vec3| {
        moved
            .iter()
            .map(|&vertex| part(&changes[vertex as usize]))
            .collect::<Vec<_>>()
    };
    let positions = read(|change| change.position);
    let normals = read(|change| change.normal);
    let indices = (!moved.is_empty()).then(|| Indices {
        buffer_view: document.view(bytemuck::cast_slice(&moved), None),
        byte_offset: 0_usize.into(),
        component_type: Valid(IndexComponentType(ComponentType::U32)),
        extensions: None,
        extras: None,
    });
    let position_array = sparse(document, indices.clone(), &positions, count);
    let turns = normals.iter().any(|normal| normal.length() > 1e-6);
    let normals = turns.then(|| sparse(document, indices, &normals, count));
    let (least, greatest) = (positions.iter())
        .fold((Vec3::ZERO, Vec3::ZERO), |(least, greatest), &change| {
            (least.min(change), greatest.max(change))
        });
    document.set_bounds(position_array, least.as_ref(), greatest.as_ref());
    MorphTarget {
        positions: Some(position_array),
        normals,
        tangents: None,
    }
}

/// An array of `count` vectors that are zero but for `values` at `indices`.
fn sparse(
    document: &mut GltfBuilder,
    indices: Option<Indices>,
    values: &[Vec3],
    count: usize,
) -> Index<Accessor> {
    // Some readers refuse an array that has neither a buffer view nor sparse values, so an empty one names vertex 0.
    let (indices, values) = match indices {
        Some(indices) => (indices, values),
        None => {
            let buffer_view = document.view(&0_u32.to_le_bytes(), None);
            let component_type = Valid(IndexComponentType(ComponentType::U32));
            (
                Indices {
                    buffer_view,
                    byte_offset: 0_usize.into(),
                    component_type,
                    extensions: None,
                    extras: None,
                },
                &[Vec3::ZERO][..],
            )
        }
    };
    let buffer_view = document.view(bytemuck::cast_slice(values), None);
    let sparse = Sparse {
        count: values.len().into(),
        indices,
        values: Values {
            buffer_view,
            byte_offset: 0_usize.into(),
            extensions: None,
            extras: None,
        },
        extensions: None,
        extras: None,
    };
    document.root.push(Accessor {
        buffer_view: None,
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(ComponentType::F32)),
        type_: Valid(Type::Vec3),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: Some(sparse),
        extensions: None,
        extras: None,
    })
}
