//! The pelvis, spine and head. Angles are in radians and lengths in leg lengths.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3};

use super::carriage::Carriage;
use super::idle::Idling;
use super::stride::Stride;
use super::{Gait, Pose};
use crate::body::Skeleton;
use crate::catalog::{Bone, Gesture};
use crate::maths::Portable;

/// How far the hips move to the side as an idler shifts their weight.
const SHIFT: f32 = 0.046;
/// How far an upright person's pelvis tips forward.
const POISE: f32 = 0.06;

/// 1 when the left leg and the right arm are furthest forward, −1 half a stride later.
pub(super) fn limb_swing(gait: &Gait, stride: &Stride, lag: f32) -> f32 {
    (TAU * (gait.phase + stride.blend(0.0, 0.11) - lag)).cosine()
}

/// Bobs, sways and turns the pelvis, turns the chest against it, and keeps the head steady on top. Returns how
/// far the weight has shifted, which is 1 over the left leg.
pub(super) fn sway(
    pose: &mut Pose,
    skeleton: &Skeleton,
    gait: &Gait,
    stride: &Stride,
    carriage: &Carriage,
) -> f32 {
    let style = &gait.style;
    let idling = Idling::at(gait.clock);
    let vigour = stride.vigour;
    let at_ease = stride.ease();
    let is_walking = f32::from(!gait.is_wheeling());
    let on_legs = is_walking - gait.sitting.settled();
    let wave = |peak: f32, per_stride: f32| (TAU * per_stride * (gait.phase - peak)).cosine();

    // A walker vaults over the standing leg and is lowest between steps; a runner sinks on to it, and is tallest in flight.
    let dip = 0.5 + 0.5 * wave(stride.blend(0.0, 0.16), 2.0);
    let drop = stride.blend(
        0.002 * vigour + 0.031 * style.bounce * vigour.min(1.12).whole_power(2) * dip,
        0.002 + 0.07 * dip,
    );
    let sway =
        stride.blend(0.018, 0.008) * (3.0 * vigour).min(1.0) * wave(stride.blend(0.3, 0.17), 1.0);
    let weight = at_ease * on_legs * idling.weight * carriage.idling;
    // Someone at ease stands with straight legs, so the hips are set too high here, and the legs' IK lowers them.
    let tall = 0.008 * at_ease * on_legs;
    // The frail keep their knees bent, and carry their hips back to balance a stoop.
    let bowed = on_legs * Vec3::new(0.0, style.crouch, 0.14 * style.stoop.max(0.0));
    let shift = Vec3::new(sway + SHIFT * weight + 0.35 * gait.lean.x, tall - drop, 0.0) - bowed;
    let carried = carriage.hips * (at_ease * skeleton.stature / Gesture::WRITTEN_FOR);
    pose.hips = stride.leg * shift
        + carried
        + gait.sitting.shift(skeleton)
        + Vec3::Y * gait.spring() * gait.jump.rise();

    // Pitch (forwards), yaw (to the left) and roll (left side up), against the world.
    let swing = vigour.min(1.0) * style.hip_swing;
    let rock = -style.waddle * vigour.min(1.0) * (1.0 - 0.5 * stride.run) * wave(0.27, 1.0);
    let (seated_pelvis, seated_chest) = gait.sitting.lean();
    let lean = Vec3::new(
        gait.lean.y + is_walking * gait.jump.lean() + stride.blend(0.02 * vigour, 0.18),
        0.0,
        -gait.lean.x,
    );
    // Whoever does not stoop stands with a hollow back and a lifted chest.
    let poise = on_legs * (1.0 - stride.run) * (POISE - 0.3 * style.stoop.abs()).max(0.0);
    let pelvis_roll = 0.055 * swing * wave(0.16, 1.0) + 0.085 * weight;
    let pelvis = is_walking
        * (0.7 * lean
            + carriage.pelvis * at_ease.to_radians()
            + Vec3::new(
                seated_pelvis + 0.2 * style.stoop + poise,
                -0.085 * swing * limb_swing(gait, stride, 0.02),
                pelvis_roll,
            ));
    let into_turn = (0.14 * gait.turning).clamp(-0.5, 0.5);
    let glance = idling.glance * (0.12 + 0.13 * at_ease) * (1.0 - stride.run);
    let twist =
        stride.blend(0.11, 0.21) * vigour * style.arm_swing * limb_swing(gait, stride, 0.02);
    // Someone in a wheelchair leans into each push, and against a wheelie.
    let pushing = (1.0 - is_walking) * (gait.wheeling.lean() - 0.05 + 0.8 * gait.jump.wheelie());
    let chest = lean
        + Vec3::new(
            style.stoop - 0.55 * poise + seated_chest + pushing - 0.012 * idling.breath
                + 0.012 * vigour * wave(0.08, 2.0),
            twist + 0.35 * into_turn + 0.15 * glance,
            rock - 0.45 * pelvis_roll - 0.012 * weight,
        );
    let head = Vec3::new(
        0.3 * chest.x + style.droop,
        0.12 * twist + into_turn + glance,
        0.4 * (lean.z + rock) + 0.03 * weight,
    );

    let mut parent = Quat::IDENTITY;
    for (bone, angles) in [
        (Bone::Hips, pelvis),
        (Bone::Spine, pelvis.lerp(chest, 0.45)),
        (Bone::Chest, pelvis.lerp(chest, 0.8)),
        (Bone::UpperChest, chest),
        (
            Bone::Neck,
            chest.lerp(head, 0.45) + Vec3::X * 0.7 * style.stoop,
        ),
        (Bone::Head, head),
    ] {
        let turned = Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z);
        pose.turn(bone, parent.inverse() * turned);
        parent = turned;
    }
    weight + carried.x / (SHIFT * stride.leg)
}
