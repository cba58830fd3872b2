//! Skin weights for cloth. It follows the skin beneath it, except rigid plates and what hangs free.

use glam::Vec3A;

use super::FittedGarment;
use crate::body::{Field, Sample, Weights};
use crate::catalog::Bone;
use crate::catalog::Bone::*;
use crate::catalog::garment::SkirtSwing;
use crate::maths::smoothstep;

/// Everything on one bone.
pub(super) fn rigid(bone: Bone) -> Weights {
    Weights([(bone, 1.0), (Hips, 0.0), (Hips, 0.0), (Hips, 0.0)])
}

/// `weights`, with a share of them handed to other bones.
pub(super) fn shared(
    weights: Weights,
    share: f32,
    others: impl IntoIterator<Item = (Bone, f32)>,
) -> Weights {
    let mut all = [0.0; Bone::COUNT];
    weights
        .0
        .into_iter()
        .for_each(|(bone, weight)| all[bone as usize] += (1.0 - share) * weight);
    others
        .into_iter()
        .for_each(|(bone, weight)| all[bone as usize] += share * weight);
    Weights::heaviest(&all)
}

/// The weights of the skin under a point. In an armpit they change so quickly that cloth which took those of
/// its own place would part from that skin.
fn of_skin(body: &Field, point: Vec3A) -> Weights {
    const DEEPEST: f32 = 0.016;
    let Sample { distance, gradient } = body.sample(point);
    let mut skin = point - gradient.normalize_or_zero() * (distance + 0.002).clamp(0.0, DEEPEST);
    skin.x = if point.x == 0.0 {
        0.0
    } else {
        skin.x.max(1e-4)
    };
    body.weights(skin)
}

/// The weights of a point on one of a garment's chains.
pub(super) fn of_cloth(
    fitted: &FittedGarment,
    chain: usize,
    point: Vec3A,
    body: &Field,
) -> Weights {
    if let Some(bone) = fitted.shape.rigid {
        return rigid(bone);
    }
    let is_on_trunk = chain == 0 && fitted.field.is_half();
    let own = fitted.template.panels[fitted.panels[chain]].swing;
    let swing = if is_on_trunk {
        own.max(fitted.swing_beneath)
    } else {
        own
    };
    let leg = body.chain("leg").filter(|_| swing != SkirtSwing::Never);
    let Some(leg) = leg.map(|leg| &leg.layout) else {
        return of_skin(body, point);
    };
    let local = leg.frame.locate(point);
    // The front swings farthest, so its weights blend over a longer stretch, or it would bend at a sharp
    // crease.
    let ahead = smoothstep(0.0, 90.0, local.z);
    let above_hip = if swing == SkirtSwing::FromBelly {
        20.0 + 80.0 * ahead
    } else {
        20.0
    };
    let free = smoothstep(-above_hip, 90.0 + 35.0 * ahead, local.y);
    if free == 0.0 {
        return of_skin(body, point);
    }
    // A skirt has a front and a back on each side. Between them it goes with the thigh, and flares a little.
    let knee = leg.bones.get(1).map_or(430.0, |span| span.v);
    let low = smoothstep(knee + 10.0, knee + 170.0, local.y);
    let facing = local.z / local.x.max(0.0).hypot(local.z).hypot(25.0);
    let front = smoothstep(0.0, 0.7, facing);
    let back = smoothstep(0.0, -0.7, facing);
    let (upper, lower, share) = if facing > 0.0 {
        (LeftSkirtFront, LeftSkirtFrontEnd, front)
    } else {
        (LeftSkirtBack, LeftSkirtBackEnd, back)
    };
    let across = 0.5 * smoothstep(0.05, 0.0, point.x);
    let left = [
        (upper, lower, share),
        (LeftSkirtSide, LeftSkirtSideEnd, 1.0 - share),
    ]
    .into_iter()
    .flat_map(|(upper, lower, share)| [(upper, share * (1.0 - low)), (lower, share * low)]);
    let both = left.flat_map(|(bone, share)| {
        [
            (bone, share * (1.0 - across)),
            (bone.mirrored(), share * across),
        ]
    });
    let over_lap = front * (1.0 - low);
    let lag = if over_lap > 0.0 {
        over_lap * slack(body, point, local.y)
    } else {
        0.0
    };
    let hung = shared(rigid(Hips), 1.0 - lag, both);
    if free < 1.0 {
        shared(of_skin(body, point), free, hung.0)
    } else {
        hung
    }
}

/// The share of a thigh's rotation that cloth `below_hip` millimetres down need not follow, because it hangs
/// clear of the leg. Without this, a seated wearer's flared skirt would stand open and not lie on the lap.
fn slack(body: &Field, point: Vec3A, below_hip: f32) -> f32 {
    /// Millimetres kept for whatever is worn beneath.
    const KEPT: f32 = 35.0;
    const MOST: f32 = 0.3;
    let clear = 1000.0 * body.sample(point).distance - KEPT;
    (0.75 * clear / below_hip.max(150.0)).clamp(0.0, MOST)
}
