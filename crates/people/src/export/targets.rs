//! Vertex morphs as glTF morph targets.

use glam::Vec3;
use gltf_json::accessor::sparse::{Indices, Sparse, Values};
use gltf_json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf_json::mesh::MorphTarget;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index};

use super::builder::GltfBuilder;
use crate::model::VertexMorph;

/// The targets of a mesh of `count` vertices. Only the vertices that a morph changes are stored, and the morphs that
/// change none share one array. Every target has normals, since some readers need all or none to.
pub(super) fn add<'a>(
    document: &mut GltfBuilder,
    morphs: impl Iterator<Item = &'a VertexMorph>,
    count: usize,
) -> Vec<MorphTarget> {
    let mut still = None;
    let target = |morph: &VertexMorph| {
        let changes: Vec<(u32, Vec3, Vec3)> = morph.changes().collect();
        if !changes.is_empty() {
            return target(document, &changes, count);
        }
        // Some readers refuse an array that has neither a buffer view nor sparse values, so this one names vertex 0.
        still
            .get_or_insert_with(|| target(document, &[(0, Vec3::ZERO, Vec3::ZERO)], count))
            .clone()
    };
    morphs.map(target).collect()
}

/// `changes` are each a vertex, its move, and the change in its normal.
fn target(document: &mut GltfBuilder, changes: &[(u32, Vec3, Vec3)], count: usize) -> MorphTarget {
    let moved = changes.iter().map(|change| change.0);
    let (bytes, kind): (Vec<u8>, _) = match count <= usize::from(u16::MAX) {
        true => (
            moved
                .flat_map(|vertex| (vertex as u16).to_le_bytes())
                .collect(),
            ComponentType::U16,
        ),
        false => (
            moved.flat_map(u32::to_le_bytes).collect(),
            ComponentType::U32,
        ),
    };
    let indices = Indices {
        buffer_view: document.view(&bytes, None),
        byte_offset: 0_usize.into(),
        component_type: Valid(IndexComponentType(kind)),
        extensions: None,
        extras: None,
    };
    let (moves, turns): (Vec<Vec3>, Vec<Vec3>) =
        changes.iter().map(|change| (change.1, change.2)).unzip();
    let positions = sparse(document, indices.clone(), &moves, count);
    // The bounds are of the whole array, which has zeros unless every vertex moves.
    let start = if moves.len() == count {
        moves[0]
    } else {
        Vec3::ZERO
    };
    let least = moves.iter().copied().fold(start, Vec3::min);
    let greatest = moves.iter().copied().fold(start, Vec3::max);
    document.set_bounds(positions, least.as_ref(), greatest.as_ref());
    MorphTarget {
        positions: Some(positions),
        normals: Some(sparse(document, indices, &turns, count)),
        tangents: None,
    }
}

/// An array of `count` vectors that are zero but for `values` at `indices`.
fn sparse(
    document: &mut GltfBuilder,
    indices: Indices,
    values: &[Vec3],
    count: usize,
) -> Index<Accessor> {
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
