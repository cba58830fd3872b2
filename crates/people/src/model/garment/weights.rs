//! Skin weights for cloth. It follows the skin beneath it, except rigid plates and what hangs free.

use glam::Vec3A;

use super::FittedGarment;
use crate::body::{Field, Sample, Weights};
use crate::catalog::Bone::*;
use crate::catalog::garment::SkirtSwing;
use crate::catalog::{Bone, Side};
use crate::maths::{mix, smoothstep};
use crate::model::{LegBinding, Mesh, Part, Surface, Vertex};

/// Millimetres above the hip joint at which the front of a skirt starts to swing, at the most.
const HIGHEST_SWING: f32 = 100.0;
/// Metres from the midplane within which cloth that is bound to a leg takes some of the other's turn. Any wider on a skirt
/// that hangs close, and a raised thigh comes through.
const SKIRT_WEB: f32 = 0.05;
const TROUSERS_WEB: f32 = 0.055;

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

/// The weights of cloth that does not swing. Just below their seam, each trouser leg takes some of the other's turn, so that they
/// part in a V and not in an arch.
fn riding(fitted: &FittedGarment, chain: usize, point: Vec3A, body: &Field) -> Weights {
    /// Metres for which the seam's fillet goes on below it. Further down the legs only touch.
    const FILLET: f32 = 0.045;
    /// Metres below the seam, and from the midplane, beyond which a leg is its own.
    const GUSSET: (f32, f32) = (0.16, 0.075);
    let drape = fitted.template.panels[fitted.panels[chain]].drape.as_ref();
    let Some(drop) = drape.and_then(|drape| drape.crotch_drop) else {
        return of_skin(body, point);
    };
    let below = body.crotch() - 0.001 * drop - point.y;
    let is_joined = below < FILLET;
    let own = of_skin(
        body,
        if is_joined {
            point
        } else {
            point.with_x(point.x.max(1e-4))
        },
    );
    let near_seam = smoothstep(GUSSET.0, -0.02, below)
        * smoothstep(-0.08, -0.02, below)
        * smoothstep(GUSSET.1, 0.0, point.x);
    if near_seam == 0.0 {
        return own;
    }
    // Skin is kept near a hem, and would come through.
    let share = 0.5 * near_seam * smoothstep(40.0, 120.0, fitted.mask(chain, point));
    shared(own, share, own.mirrored().0)
}

/// A trunk's panel swings with whatever swings beneath it.
fn swing(fitted: &FittedGarment, chain: usize) -> SkirtSwing {
    let own = fitted.template.panels[fitted.panels[chain]].swing;
    if chain == 0 && fitted.field.is_half() {
        own.max(fitted.swing_beneath)
    } else {
        own
    }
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
    let swing = swing(fitted, chain);
    let leg = body.chain("leg").filter(|_| swing != SkirtSwing::Never);
    let Some(leg) = leg.map(|leg| &leg.layout) else {
        return riding(fitted, chain, point, body);
    };
    let local = leg.frame.locate(point);
    // The front swings farthest, so its weights blend over a longer stretch, or it would bend at a sharp
    // crease.
    let ahead = smoothstep(0.0, 90.0, local.z);
    let above_hip = if swing == SkirtSwing::FromBelly {
        mix(20.0, HIGHEST_SWING, ahead)
    } else {
        20.0
    };
    let free = smoothstep(-above_hip, 90.0 + 35.0 * ahead, local.y);
    if free == 0.0 {
        return of_skin(body, point);
    }
    let knee = leg.bones.get(1).map_or(430.0, |span| span.v);
    let low = smoothstep(knee + 10.0, knee + 170.0, local.y);
    let facing = local.z / local.x.max(0.0).hypot(local.z).hypot(25.0);
    let hung = if let Some(hoop) = fitted.hung_skirt {
        shared(
            rigid(Hips),
            // The seat stays with the hips, as that of the trousers beneath does.
            (1.0 - 0.7 * hoop)
                * mix(
                    1.0,
                    smoothstep(60.0, 340.0, local.y),
                    smoothstep(0.0, -0.6, facing),
                ),
            with_legs(point, local.y, low, facing).0,
        )
    } else {
        with_skirt_bones(body, point, local.y, low, facing)
    };
    if free < 1.0 {
        shared(of_skin(body, point), free, hung.0)
    } else {
        hung
    }
}

/// Weights that vary slowly round a skirt. Keys are blended on top of these, which works only if they answer the legs in
/// proportion. `low` is 1 well below the knee, and `facing` runs from −1 at the back to 1 in front.
fn with_legs(point: Vec3A, below_hip: f32, low: f32, facing: f32) -> Weights {
    let on_legs = 0.7 + 0.22 * facing;
    let on_shin = 0.5 * low * smoothstep(0.0, 0.14, point.x);
    // Near the hip it may be held under a jacket, where only its weights keep it outside a raised thigh.
    let hanging = smoothstep(170.0, 420.0, below_hip);
    let own = 0.5 + mix(0.48, 0.4, hanging) * (point.x / mix(0.075, 0.17, hanging)).min(1.0);
    // There is room for only four bones, so each side has its own shin alone.
    let legs = [
        (LeftUpperLeg, own * (1.0 - on_shin)),
        (RightUpperLeg, (1.0 - own) * (1.0 - on_shin)),
        (LeftLowerLeg, on_shin),
    ];
    shared(rigid(Hips), on_legs * (1.0 - 0.25 * low), legs)
}

/// A skirt has a front and a back on each side. Between them it goes with the thigh, and flares a little.
fn with_skirt_bones(body: &Field, point: Vec3A, below_hip: f32, low: f32, facing: f32) -> Weights {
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
        over_lap * slack(body, point, below_hip)
    } else {
        0.0
    };
    shared(rigid(Hips), 1.0 - lag, both)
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

/// The vertices of a mesh that swing, yet to be bound. `chains` has the chain of each vertex in the left half.
pub(super) fn swinging(
    fitted: &FittedGarment,
    mesh: &Mesh,
    chains: &[u8],
) -> Vec<(u32, LegBinding)> {
    let has_legs = |(joint, weight): (u8, u8)| {
        let left = Bone::ALL[usize::from(joint)].on(Side::Left);
        weight > 0 && (matches!(left, LeftUpperLeg | LeftLowerLeg) || left >= LeftSkirtFront)
    };
    let swings = |((_, vertex), chain): &((u32, &Vertex), &u8)| {
        let is_free = vertex.joints.into_iter().zip(vertex.weights).any(has_legs)
            || (vertex.joints[0] == Hips as u8 && vertex.weights[0] < 255);
        is_free
            && fitted.shape.rigid.is_none()
            && swing(fitted, (**chain).into()) != SkirtSwing::Never
    };
    let left = (0..).zip(&mesh.vertices).zip(chains).filter(swings);
    let both = left.flat_map(|((index, _), _)| [index, index + chains.len() as u32]);
    both.map(|index| {
        (
            index,
            LegBinding {
                weights: rigid(Hips),
                gap: None,
            },
        )
    })
    .collect()
}

/// Gives the vertices of [`swinging`] the weights by which each side of the cloth, where it now hangs, stays round its own leg.
/// Trousers beneath such cloth share its web between the legs, or they would cut through it. `clothes` are innermost first.
pub(in crate::model) fn bind_to_legs(clothes: &mut [Part], body: &Field) {
    let Some(leg) = body.chain("leg").map(|leg| &leg.layout) else {
        return;
    };
    let knee = leg.bones.get(1).map_or(430.0, |span| span.v);
    let mut hem = f32::MAX;
    for Surface { mesh, on_legs, .. } in
        clothes.iter_mut().rev().flat_map(|part| &mut part.surfaces)
    {
        let place = |index: u32| {
            let point = mesh.vertices[index as usize].position;
            let left = Vec3A::from(point.with_x(point.x.abs()));
            (point, left, leg.frame.locate(left).y)
        };
        if on_legs.is_empty() {
            let between = (0..).zip(&mesh.vertices).filter(|(_, vertex)| {
                vertex.position.y > hem && vertex.position.x.abs() < TROUSERS_WEB
            });
            let webbed = between.filter_map(|(index, vertex)| {
                let (point, _, below_hip) = place(index);
                let own = Weights([0, 1, 2, 3].map(|slot| {
                    (
                        Bone::ALL[usize::from(vertex.joints[slot])],
                        f32::from(vertex.weights[slot]) / 255.0,
                    )
                }));
                let share =
                    web(below_hip, point.x, TROUSERS_WEB) * smoothstep(hem, hem + 0.02, point.y);
                (share > 0.0).then(|| {
                    (
                        index,
                        LegBinding {
                            weights: shared(own, share, own.mirrored().0),
                            gap: None,
                        },
                    )
                })
            });
            on_legs.extend(webbed);
            continue;
        }
        on_legs.retain_mut(|(index, bound)| {
            let (point, left, below_hip) = place(*index);
            let gap = body.sample(left).distance;
            let own = round_own_leg(body, left, gap, below_hip, knee);
            let both = shared(
                own,
                web(below_hip, point.x, SKIRT_WEB + 0.6 * (gap - 0.07).max(0.0)),
                own.mirrored().0,
            );
            *bound = LegBinding {
                weights: if point.x < 0.0 { both.mirrored() } else { both },
                gap: Some(gap),
            };
            hem = if point.x.abs() < 0.02 {
                hem.min(point.y)
            } else {
                hem
            };
            below_hip > -HIGHEST_SWING
        });
    }
}

/// The share of the other leg's turn that cloth takes at `x`, which is none beyond `half_width` metres from the midplane.
fn web(below_hip: f32, x: f32, half_width: f32) -> f32 {
    smoothstep(0.0, 120.0, below_hip) * smoothstep(half_width, -half_width, x.abs())
}

/// `below_hip` and `knee` are millimetres down the leg. The wider the `gap` in metres between cloth and leg, the less of the leg's turn
/// it takes.
fn round_own_leg(body: &Field, point: Vec3A, gap: f32, below_hip: f32, knee: f32) -> Weights {
    let clear = (gap - 0.04).max(0.0);
    let on_shin = smoothstep(knee - 50.0, knee + 70.0, below_hip);
    let lag = (500.0 * clear / below_hip.max(450.0)).min(0.6)
        * (1.0 - on_shin * smoothstep(0.16, 0.08, clear));
    let legs = [
        (Hips, lag),
        (LeftUpperLeg, (1.0 - lag) * (1.0 - on_shin)),
        (LeftLowerLeg, (1.0 - lag) * on_shin),
    ];
    match smoothstep(100.0, 220.0, below_hip) {
        1.0 => shared(rigid(Hips), 1.0, legs),
        hanging => shared(of_skin(body, point), hanging, legs),
    }
}
