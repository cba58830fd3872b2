//! Blob shadows: soft ellipses on the ground. They are everyone's contact shadows, and the cast
//! shadows of people beyond the shadow map. Each follows a limb or the trunk, so they move with the
//! pose.

use bytemuck::{Pod, Zeroable};
use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{Bone, Side};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

/// Metres above the ground, to avoid z-fighting.
const LIFT: f32 = 0.006;

/// One instance of `shaders/blob.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Blob {
    centre: Vec3,
    axes: [Vec2; 2],
    /// As a contact shadow, and as a shadow of the key light.
    darkness: Vec2,
}

/// Appends one person's blobs. `bones` are the skinning matrices in world space, and `key` points
/// at the light.
pub(super) fn under(
    skeleton: &Skeleton,
    bones: &[Affine3A],
    ground: f32,
    key: Vec3,
    blobs: &mut Vec<Blob>,
) {
    let joint = |bone: Bone| bones[bone as usize].transform_point3(skeleton.joint(bone));
    let mut add = |from: Vec2, to: Vec2, radius: f32, darkness: Vec2| {
        let middle = (from + to) / 2.0;
        let along = (to - from).normalize_or(Vec2::X);
        let axes = [
            along * (0.55 * from.distance(to) + radius),
            along.perp() * radius,
        ];
        blobs.push(Blob {
            centre: Vec3::new(middle.x, ground + LIFT, middle.y),
            axes,
            darkness,
        });
    };
    let thrown = |point: Vec3| point.xz() - key.xz() * (point.y - ground) / key.y.max(0.2);
    let hips = joint(Bone::Hips);
    add(
        hips.xz(),
        hips.xz(),
        2.6 * skeleton.half_breadth,
        0.27 * Vec2::X,
    );
    for side in Side::BOTH {
        let ankle = joint(Bone::LeftFoot.on(side));
        let toes = joint(Bone::LeftToes.on(side));
        let raised = (toes.y.min(ankle.y - 0.05) - ground).max(0.0);
        add(
            ankle.xz(),
            toes.xz(),
            0.12 + raised,
            0.55 / (1.0 + 14.0 * raised) * Vec2::X,
        );
        add(
            thrown(ankle).lerp(ankle.xz(), 0.8),
            thrown(joint(Bone::LeftUpperLeg.on(side))),
            0.14,
            0.3 * Vec2::Y,
        );
    }
    let waist = thrown(hips);
    let head = thrown(joint(Bone::Head));
    add(
        waist.lerp(head, -0.3),
        waist.lerp(head, 1.1),
        1.7 * skeleton.half_breadth,
        0.36 * Vec2::Y,
    );
}
