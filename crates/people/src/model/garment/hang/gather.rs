//! Gathers full trousers under a skirt or a coat into the capsules that it rests on, whose round sides would let their corners
//! through.

use glam::{Vec3, Vec3A};

use super::follow::Worn;
use crate::maths::{MIRROR, mix, smoothstep};
use crate::model::cloth::Colliders;
use crate::model::garment::cover::Covers;

/// Metres inside the capsules: at a hem, and far enough above it not to be seen.
const ROOM: (f32, f32) = (0.014, 0.034);

/// `skirts` are places in `outfit`, innermost first. `crotch` is the height of the wearer's.
pub(super) fn trousers(
    outfit: &mut [Worn],
    skirts: &[usize],
    colliders: &Colliders,
    crotch: f32,
    theta: f32,
) {
    let [thigh, shin, ..] = &colliders.legs[..] else {
        return;
    };
    for index in (0..outfit.len()).filter(|index| !skirts.contains(index)) {
        let Worn { fitted, chains, .. } = outfit[index];
        let Some(leg) = fitted.field.chain_index("leg") else {
            continue;
        };
        let over = skirts
            .iter()
            .filter(|&&skirt| skirt > index)
            .map(|&skirt| outfit[skirt].fitted);
        let covers = Covers::new(&fitted.field, over, theta);
        let (left, right) = outfit[index]
            .surface
            .mesh
            .vertices
            .split_at_mut(chains.len());
        for ((left, right), _) in left
            .iter_mut()
            .zip(right)
            .zip(chains)
            .filter(|(_, chain)| usize::from(**chain) == leg)
        {
            let point = Vec3A::from(left.position);
            let [upper, lower] = [thigh, shin].map(|capsule| capsule.clearance(point));
            let (clearance, outward) = if upper.0 < lower.0 { upper } else { lower };
            let depth = covers.depth(point, leg);
            let excess = clearance + mix(ROOM.0, ROOM.1, smoothstep(15.0, 90.0, depth));
            if excess > 0.0 && point.y < crotch {
                let share =
                    smoothstep(crotch, crotch - 0.08, point.y) * smoothstep(-30.0, 15.0, depth);
                let shift = Vec3::from(outward.normalize_or_zero()) * share * excess;
                left.position -= shift;
                right.position -= shift * MIRROR;
            }
        }
    }
}
