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

/// The joints that one person's blobs follow.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    pub head: Vec3,
    hips: Vec3,
    /// On each side: the hip, the ankle and the toes.
    legs: [[Vec3; 3]; 2],
    half_breadth: f32,
}

impl Footing {
    /// `joint` gives where a bone starts in the pose.
    pub fn new(skeleton: &Skeleton, joint: impl Fn(Bone) -> Vec3) -> Self {
        let leg = |side| {
            [Bone::LeftUpperLeg, Bone::LeftFoot, Bone::LeftToes].map(|bone| joint(bone.on(side)))
        };
        Self {
            head: joint(Bone::Head),
            hips: joint(Bone::Hips),
            legs: Side::BOTH.map(leg),
            half_breadth: skeleton.half_breadth,
        }
    }

    pub fn moved(&self, transform: Affine3A) -> Self {
        let moved = |joint| transform.transform_point3(joint);
        Self {
            head: moved(self.head),
            hips: moved(self.hips),
            legs: self.legs.map(|leg| leg.map(moved)),
            ..*self
        }
    }
}

/// Appends one person's blobs. `footing` is in the world, and `key` points at the light.
pub(super) fn under(footing: &Footing, ground: f32, key: Vec3, blobs: &mut Vec<Blob>) {
    let &Footing {
        head,
        hips,
        legs,
        half_breadth,
    } = footing;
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

    add(hips.xz(), hips.xz(), 2.6 * half_breadth, 0.27 * Vec2::X);
    for [hip, ankle, toes] in legs {
        let raised = (toes.y.min(ankle.y - 0.05) - ground).max(0.0);
        add(
            ankle.xz(),
            toes.xz(),
            0.12 + raised,
            0.55 / (1.0 + 14.0 * raised) * Vec2::X,
        );
        add(
            thrown(ankle).lerp(ankle.xz(), 0.8),
            thrown(hip),
            0.14,
            0.3 * Vec2::Y,
        );
    }
    let waist = thrown(hips);
    let head = thrown(head);
    add(
        waist.lerp(head, -0.3),
        waist.lerp(head, 1.1),
        1.7 * half_breadth,
        0.36 * Vec2::Y,
    );
}
