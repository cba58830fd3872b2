//! The state and the timeline of one swap of hats, and the path that each hat takes.

use std::f32::consts::PI;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use glam::{Quat, Vec3};

use super::Walker;

/// The step at which the hats leave their heads, are held out, are taken, go on, and are let go of.
pub(super) const LIFT: u32 = 28;
pub(super) const OFFER: u32 = 80;
pub(super) const TAKE: u32 = 92;
pub(super) const DON: u32 = 140;
pub(super) const DONE: u32 = 168;

/// A swap in progress.
#[derive(Clone, Debug)]
pub(super) struct HatSwap {
    /// The player and the stranger.
    pub pair: [usize; 2],
    /// Each of them as they will be afterwards.
    pub afterwards: [Character; 2],
    /// Whether each will receive a hat.
    pub receives: [bool; 2],
    /// Seconds since it began.
    pub waited: f32,
    /// Steps since they stood face to face.
    pub age: Option<u32>,
}

/// The middle of the hat on someone's head, at rest.
pub(crate) fn crown(skeleton: &Skeleton) -> Vec3 {
    skeleton.joint(Bone::Head).with_y(skeleton.stature - 0.04) + Vec3::Z * 0.02
}

/// How a hat is turned and where its middle is, `age` steps into the swap.
pub(super) fn hat_placement(giver: &Walker, taker: &Walker, age: f32, share: f32) -> (Quat, Vec3) {
    let [(from_turn, from), (to_turn, to)] = [giver, taker].map(|walker| {
        let (turn, joint) = walker.pose(share).placement(walker.skeleton(), Bone::Head);
        let place = joint + turn * (crown(walker.skeleton()) - walker.skeleton().joint(Bone::Head));
        (
            Quat::from_rotation_y(walker.heading(share)) * turn,
            walker.transform(share).transform_point3(place),
        )
    });
    let progress = |start: u32, end: u32| {
        let share = ((age - start as f32) / (end - start) as f32).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    // It rests a moment after it is lifted, while its wearer's hair is grown again.
    let out = progress(LIFT + 8, OFFER);
    let back = progress(TAKE, DON);
    let right = (to - from).cross(Vec3::Y).normalize_or_zero();
    let held_out = from.lerp(to, 0.5) + 0.19 * right - 0.36 * Vec3::Y;
    let (head, lowered) = if back > 0.0 {
        (to, 1.0 - back)
    } else {
        (from, out)
    };
    // A quadratic Bézier curve from the head, through this control point, to where it is held out.
    let over_the_brow = head.lerp(held_out, 0.35).with_y(head.y + 0.3);
    let place = head
        .lerp(over_the_brow, lowered)
        .lerp(over_the_brow.lerp(held_out, lowered), lowered);
    let turned = (out + back) / 2.0;
    let turn = (Quat::from_rotation_y(PI * turned) * from_turn)
        .slerp(Quat::from_rotation_y(PI * (turned - 1.0)) * to_turn, turned);
    (turn, place)
}
