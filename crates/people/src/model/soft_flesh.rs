//! Binds the belly and the bust, and the clothes over them, to the bones that let them move a little.

use super::{Part, Vertex};
use crate::body::Body;
use crate::catalog::Bone;
use crate::maths::smoothstep;

/// Passes some of the weight of each soft bone's parent to it, at the front of the trunk. The more fat, the more is passed.
pub(super) fn bind(body: &Body, parts: &mut [Part]) {
    let dial = |name| body.dials().get(name);
    let belly = smoothstep(
        0.3,
        1.8,
        dial("fat") + 0.4 * dial("belly") + 0.3 * dial("age"),
    );
    let bust = (0.5 * belly + body.dials().female() * (0.45 + 0.3 * dial("breast"))).min(0.9);
    let surfaces = parts.iter_mut().flat_map(|part| &mut part.surfaces);
    for vertex in surfaces.flat_map(|surface| &mut surface.mesh.vertices) {
        for (bone, softness) in [(Bone::Belly, belly), (Bone::Bust, bust)] {
            let from_joint = vertex.position - body.skeleton().joint(bone);
            let share =
                smoothstep(0.13, 0.22, from_joint.z) * smoothstep(0.12, 0.03, from_joint.y.abs());
            pass_weight(vertex, bone, softness * share);
        }
    }
}

/// A vertex that four bones move already gives up the lightest, so that layers which lie together move together.
fn pass_weight(vertex: &mut Vertex, to: Bone, share: f32) {
    if share <= 0.0 {
        return;
    }
    let mut slots: [(u8, u8); 4] =
        std::array::from_fn(|slot| (vertex.joints[slot], vertex.weights[slot]));
    let Some(from) = slots
        .iter()
        .position(|&(joint, _)| to.parent().is_some_and(|parent| parent as u8 == joint))
    else {
        return;
    };
    // The parent keeps at least a trace, since a slot with no weight must name bone 0.
    let passed = (share.min(0.99) * f32::from(slots[from].1)) as u8;
    if from < 3 && passed > slots[3].1 {
        slots[from].1 = slots[from].1 + slots[3].1 - passed;
        slots[3] = (to as u8, passed);
        slots.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        vertex.joints = slots.map(|(joint, _)| joint);
        vertex.weights = slots.map(|(_, weight)| weight);
    }
}
