//! Vertex morphs as glTF morph targets.

use glam::Vec3;
use gltf_json::accessor::sparse::{Indices, Sparse, Values};
use gltf_json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf_json::mesh::MorphTarget;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index};

use super::builder::GltfBuilder;

/// Each changed vertex, ascending, with its move and the change in its normal.
pub(super) type Morph = Vec<(u32, Vec3, Vec3)>;

/// A smaller change in a normal is left out. It is about 1.7°.
const LEAST_TURN: f32 = 0.03;

/// What a change of both takes in a file.
pub(super) const CHANGE_BYTES: usize = 28;

/// What a morph takes in a file.
pub(super) fn bytes(morph: &Morph) -> usize {
    let turns = morph
        .iter()
        .filter(|change| change.2.length() >= LEAST_TURN);
    (morph.len() + turns.count()) * CHANGE_BYTES / 2
}

/// The targets of a mesh of `count` vertices. Only the vertices that a morph changes are stored, and the morphs that
/// change none share one array. All have normals or none has, since some readers need that.
pub(super) fn add(document: &mut GltfBuilder, morphs: &[Morph], count: usize) -> Vec<MorphTarget> {
    let has_normals = morphs.iter().flatten().any(|change| change.2 != Vec3::ZERO);
    let mut still = None;
    let target = |morph: &Morph| {
        if !morph.is_empty() {
            return target(document, morph, count, has_normals);
        }
        // Some readers refuse an array that has neither a buffer view nor sparse values, so this one names vertex 0.
        still
            .get_or_insert_with(|| target(document, &vec![Default::default()], count, has_normals))
            .clone()
    };
    morphs.iter().map(target).collect()
}

fn target(
    document: &mut GltfBuilder,
    changes: &Morph,
    count: usize,
    has_normals: bool,
) -> MorphTarget {
    let moves: Vec<(u32, Vec3)> = changes.iter().map(|change| (change.0, change.1)).collect();
    let turns = changes.iter().map(|change| (change.0, change.2));
    let mut turns: Vec<(u32, Vec3)> = turns
        .filter(|(_, turn)| turn.length() >= LEAST_TURN)
        .collect();
    turns.resize(turns.len().max(1), Default::default());
    let positions = sparse(document, &moves, count);
    // The bounds are of the whole array, which has zeros unless every vertex moves.
    let start = if moves.len() == count {
        moves[0].1
    } else {
        Vec3::ZERO
    };
    let values = || moves.iter().map(|(_, value)| *value);
    document.set_bounds(
        positions,
        values().fold(start, Vec3::min).as_ref(),
        values().fold(start, Vec3::max).as_ref(),
    );
    MorphTarget {
        positions: Some(positions),
        normals: has_normals.then(|| sparse(document, &turns, count)),
        tangents: None,
    }
}

/// An array of `count` vectors that are zero but for some, each given with its index.
fn sparse(document: &mut GltfBuilder, changes: &[(u32, Vec3)], count: usize) -> Index<Accessor> {
    let (moved, values): (Vec<u32>, Vec<Vec3>) = changes.iter().copied().unzip();
    let (bytes, kind): (Vec<u8>, _) = match count <= usize::from(u16::MAX) {
        true => (
            moved
                .iter()
                .flat_map(|&vertex| (vertex as u16).to_le_bytes())
                .collect(),
            ComponentType::U16,
        ),
        false => (bytemuck::cast_slice(&moved).into(), ComponentType::U32),
    };
    let indices = Indices {
        buffer_view: document.view(&bytes, None),
        byte_offset: 0_usize.into(),
        component_type: Valid(IndexComponentType(kind)),
        extensions: None,
        extras: None,
    };
    let buffer_view = document.view(bytemuck::cast_slice(&values), None);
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
