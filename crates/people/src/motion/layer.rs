//! One gesture as it is being made: its blend, its keys, and its shifts of weight.
//!
//! Movement starts at the hips and reaches the head and the hands a little later. It winds up against its way at first,
//! and a free hand passes its mark before it settles.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Quat, Vec3, Vec3Swizzles};

use super::carriage::Carriage;
use super::reach::Reach;
use super::stride::Stride;
use super::track::Track;
use super::trunk::limb_swing;
use super::{Gait, Pose, Style};
use crate::body::Skeleton;
use crate::catalog::gesture_keys::{self, ArmMove, Key};
use crate::catalog::{ArmPose, Bone, Gesture, Side, WristOrigin};
use crate::maths::{Portable, bend_about, mix, smoothstep};

/// Seconds by which each link of the body follows the one that it hangs from.
const LAG: f32 = 0.04;
/// How many times as long a gesture takes to blend out as in.
const SLOWER_OUT: f32 = 1.3;
/// Shares of the whole movement.
const WIND_UP: f32 = 0.18;
const OVERSHOOT: f32 = 0.07;
/// Degrees by which an idle elbow bends during a remark.
const SYMPATHY: f32 = 11.0;
/// Seconds taken to shift the weight from one leg to the other.
const SHIFT: f32 = 1.3;
/// The most millimetres that the hips move to meet what is leant on.
const MOST_ASTRAY: f32 = 140.0;

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub gesture: Arc<Gesture>,
    pub track: Track,
    pub age: f32,
    /// The age at which it starts to blend out.
    pub until: f32,
    /// How far it has blended in, from 0 to 1, before the last step and after it.
    progress: [f32; 2],
    pub targets: [Vec3; 2],
    /// Whether all of it is made the other way about, left for right.
    pub is_flipped: bool,
}

/// A layer at one moment.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    layer: &'a Layer,
    age: f32,
    progress: f32,
    target: Vec3,
    /// 1 as the gesture is written, and −1 with the weight on the other leg.
    mirror: f32,
    /// The shares that are used of what it does with the hips and the feet, and with the chest and the head.
    legs: f32,
    trunk: f32,
}

impl Layer {
    pub fn new(track: Track, gesture: &Arc<Gesture>, until: f32) -> Self {
        Self {
            gesture: Arc::clone(gesture),
            track,
            age: 0.0,
            until,
            progress: [0.0; 2],
            targets: [Vec3::ZERO; 2],
            is_flipped: false,
        }
    }

    /// The same, as if it had blended in long ago.
    pub fn settled(self) -> Self {
        Self {
            progress: [1.0; 2],
            age: 2.0 * self.gesture.seconds,
            ..self
        }
    }

    /// −1 if it is flipped, and otherwise 1.
    pub fn flip(&self) -> f32 {
        self.written_side(Side::Left).sign()
    }

    /// The side of the gesture that one side of the body plays.
    fn written_side(&self, side: Side) -> Side {
        if self.is_flipped { side.other() } else { side }
    }

    pub fn is_held(&self) -> bool {
        self.age < self.until
    }

    pub fn is_over(&self) -> bool {
        !self.is_held() && self.progress[1] <= 0.0
    }

    pub fn advance(&mut self, seconds: f32) {
        let rate = if self.age + f32::EPSILON < self.until {
            1.0
        } else {
            -1.0 / SLOWER_OUT
        };
        let progress = self.progress[1] + rate * seconds / self.gesture.seconds;
        self.progress = [self.progress[1], progress.clamp(0.0, 1.0)];
        self.age += seconds;
        self.targets[0] = self.targets[1];
    }

    /// Whether it has a way of standing of its own, which takes the place of the stance's and is no use to a sitter.
    pub fn takes_the_legs(&self) -> bool {
        self.track > Track::Posture && self.gesture.feet.is_some() && !self.gesture.is_stance()
    }

    /// Where the feet belong now. They set off part of the way through a shift, once the weight has begun to leave one.
    pub fn footing(&self, style: &Style) -> Option<[Vec3; 2]> {
        let [left, right] = self.gesture.feet.filter(|_| self.is_held())?;
        Some(if self.mirror(style, self.age + 0.35 * SHIFT) > 0.0 {
            [left, right]
        } else {
            [right, left]
        })
    }

    /// `share` of the way through the last step, which took `step` seconds. `None` while it has no effect.
    pub fn moment(&self, style: &Style, share: f32, step: f32) -> Option<Moment<'_>> {
        let age = self.age - (1.0 - share) * step;
        let progress = mix(self.progress[0], self.progress[1], share);
        (progress > 0.0).then(|| Moment {
            layer: self,
            age,
            progress,
            target: self.targets[0].lerp(self.targets[1], share),
            mirror: self.mirror(style, age),
            legs: 1.0,
            trunk: 1.0,
        })
    }

    fn mirror(&self, style: &Style, age: f32) -> f32 {
        let Some((least, most)) = self.gesture.shifts else {
            return self.flip();
        };
        let period = mix(least, most, 0.5 + 0.5 * style.offset);
        let side = if (age / period) as u32 % 2 == u32::from(style.asymmetry < 0.0) {
            1.0
        } else {
            -1.0
        };
        side * (1.0 - 2.0 * smoothstep(period - SHIFT, period, age % period))
    }
}

/// Fades a stance under the gestures that take the legs, or their leans would add up. `seated` is from 0 to 1.
pub(super) fn share_legs(moments: &mut [Moment], seated: f32) {
    let mut left = 1.0;
    for moment in moments
        .iter_mut()
        .filter(|moment| moment.layer.takes_the_legs())
    {
        moment.legs = 1.0 - seated;
        left *= 1.0 - moment.legs * smoothstep(0.0, 1.0, moment.progress);
    }
    for moment in moments
        .iter_mut()
        .filter(|moment| moment.track() == Track::Posture)
    {
        (moment.legs, moment.trunk) = (left, left);
    }
}

/// 0 outside 0 to 1, and 1 in the middle.
fn bump(share: f32) -> f32 {
    (PI * share.clamp(0.0, 1.0)).sine().whole_power(2)
}

/// What the walk's swing adds to a wrist. A runner swings it further, with the elbow bent.
fn stride_swing(arm: &ArmPose, gait: &Gait, stride: &Stride, side: Side) -> Vec3 {
    if arm.with_stride == Vec3::ZERO {
        return Vec3::ZERO;
    }
    let swing = -side.sign() * stride.vigour * limb_swing(gait, stride, 0.06);
    let raised = stride.run * (1.6 + 0.7 * swing) * arm.with_stride.z.abs();
    swing * stride.blend(1.0, 2.3) * arm.with_stride + Vec3::Y * raised
}

impl Moment<'_> {
    /// Part of the keys, for a body part that is some `links` from the hips.
    fn keyed(&self, links: f32, part: impl Fn(&Key) -> Vec3) -> Vec3 {
        let gesture = &self.layer.gesture;
        gesture_keys::sample(&gesture.keys, gesture.loops, self.age - links * LAG, part)
    }

    fn keyed_angles(&self, links: f32, part: impl Fn(&Key) -> Vec3) -> Vec3 {
        self.keyed(links, part) * Vec3::splat(self.layer.flip()).with_x(1.0)
    }

    /// The beat of a gesture that has one, from −1 to 1. `phase` parts one limb's from another's.
    fn beat(&self, phase: f32) -> f32 {
        let gesture = &self.layer.gesture;
        if gesture.hertz == 0.0 {
            return 0.0;
        }
        let angle = TAU * gesture.hertz * self.age;
        let uneven = 0.6 * (angle + phase).sine() * (0.37 * angle).cosine()
            + 0.4 * (0.61 * angle - phase).sine();
        mix(angle.sine(), uneven, gesture.ragged)
    }

    /// Degrees forwards, to the left and with the left side up, on the side that the weight is on.
    fn sided(&self, angles: Vec3) -> Vec3 {
        angles * Vec3::new(1.0, self.mirror, self.mirror)
    }

    /// Adds what the hips and the feet do.
    pub fn carry(&self, carriage: &mut Carriage, skeleton: &Skeleton) {
        let gesture = &self.layer.gesture;
        let weight = self.legs * smoothstep(0.0, 1.0, self.progress);
        let hips = gesture.hips.with_x(self.mirror * gesture.hips.x)
            + self.keyed(0.0, |key| key.hips.with_x(self.layer.flip() * key.hips.x));
        carriage.hips += weight * hips;
        if let Some(against) = gesture.against.filter(|_| self.target != Vec3::ZERO) {
            let astray = self.target.xz() * Gesture::WRITTEN_FOR / skeleton.stature - against;
            carriage.hips += weight * astray.clamp_length_max(MOST_ASTRAY).extend(0.0).xzy();
        }
        carriage.pelvis +=
            weight * (self.sided(gesture.pelvis) + self.keyed_angles(0.0, |key| key.pelvis));
        for side in 0..2 {
            let heel = mix(
                gesture.heels[1 - side],
                gesture.heels[side],
                0.5 + 0.5 * self.mirror,
            );
            let written = self.layer.written_side(Side::BOTH[side]) as usize;
            let keyed = self.keyed(0.0, |key| {
                Vec3::new(key.heels[written], key.lifts[written], 0.0)
            });
            carriage.heels[side] += weight * (heel + keyed.x);
            carriage.lifts[side] += weight * keyed.y;
        }
        if gesture.feet.is_some() {
            carriage.idling *= 1.0 - smoothstep(0.0, 1.0, self.progress);
        }
    }

    /// Turns the chest, the head and the collarbones. The arms go on hanging as the chest leans, and their elbows bend a little
    /// in sympathy with a remark.
    pub fn lean(&self, pose: &mut Pose, skeleton: &Skeleton) {
        let gesture = &self.layer.gesture;
        let wound =
            WIND_UP * bump(self.age / (0.5 * gesture.seconds)) * (4.0 * self.progress).min(1.0);
        let [early, late] = [0.0, 0.15].map(|start| {
            self.trunk * (smoothstep(start, 0.85 + start, self.progress) - wound).to_radians()
        });
        let chest = self.sided(gesture.chest) + self.keyed_angles(1.0, |key| key.chest);
        pose.bend(
            early * chest,
            &[
                (Bone::Spine, 0.3),
                (Bone::Chest, 0.4),
                (Bone::UpperChest, 0.3),
            ],
        );
        let head = self.sided(gesture.head)
            + self.keyed_angles(2.0, |key| key.head)
            + self.beat(0.5) * gesture.nod;
        pose.bend(late * head, &[(Bone::Neck, 0.4), (Bone::Head, 0.6)]);
        let hat = early * self.keyed(2.0, |key| Vec3::X * key.hat).x;
        pose.rotations[Bone::Hat as usize] *= bend_about(Vec3::X, -hat.max(0.0));
        let shrug = early * (gesture.shrug + self.keyed(1.0, |key| Vec3::X * key.shrug).x);
        let hanging = bend_about(Vec3::X, -0.75 * early * chest.x);
        let sympathy = if self.layer.track == Track::Remark && !gesture.is_stance() {
            late * (SYMPATHY + 0.5 * chest.length())
        } else {
            0.0
        };
        for side in Side::BOTH {
            let [collar, upper, lower] =
                [Bone::LeftShoulder, Bone::LeftUpperArm, Bone::LeftLowerArm]
                    .map(|bone| bone.on(side) as usize);
            // A shrug or a lean away would otherwise swing the arm out with the shoulder.
            let lowered = bend_about(Vec3::Z, -side.sign() * shrug - 0.6 * early * chest.z);
            pose.rotations[collar] *= bend_about(Vec3::Z, side.sign() * shrug);
            pose.rotations[upper] = hanging * lowered * pose.rotations[upper];
            pose.rotations[lower] *=
                side.mirrored_turn(bend_about(skeleton.arm_axes().1, sympathy));
        }
    }

    pub fn track(&self) -> Track {
        self.layer.track
    }

    fn arm(&self, side: Side) -> Option<&ArmPose> {
        let arm = self.layer.gesture.arm(self.layer.written_side(side));
        arm.filter(|_| self.layer.track != Track::of_hand(side.other()))
    }

    /// Whether it is a remark that moves a hand which touches nothing.
    pub fn is_in_the_air(&self, side: Side) -> bool {
        let is_clear = |arm: &ArmPose| arm.from == WristOrigin::Shoulder && arm.on.is_none();
        self.track() == Track::Remark && self.arm(side).is_some_and(is_clear)
    }

    /// Whether it has blended in, and so decides alone where an arm is.
    pub fn has_taken(&self, side: Side) -> bool {
        self.progress == 1.0 && self.arm(side).is_some()
    }

    /// Moves an arm that it has no pose for to its spare one, if it has that. A walker's goes on swinging, unless it is the
    /// counterweight to a load.
    pub fn rest_spare_arm(
        &self,
        pose: &mut Pose,
        skeleton: &Skeleton,
        gait: &Gait,
        stride: &Stride,
        side: Side,
    ) {
        let spare = self.layer.gesture.spare_arm.as_ref();
        let Some(arm) = spare.filter(|_| self.arm(side).is_none()) else {
            return;
        };
        let wanted = if self.layer.track == Track::Carrying {
            stride.vigour.min(1.0) - stride.run
        } else {
            smoothstep(0.0, 1.0, stride.ease())
        };
        let weight = wanted * smoothstep(0.0, 1.0, self.progress);
        if weight > 0.0 {
            let moved = ArmMove {
                wrist: arm.wrist + stride_swing(arm, gait, stride, side),
                elbow: arm.elbow,
                fingers: arm.fingers,
                palm: arm.palm,
            };
            Reach {
                arm,
                moved,
                side,
                weight,
                beyond: 0.0,
                target: Vec3::ZERO,
                is_holding: false,
                padding: gait.padding,
            }
            .apply(pose, skeleton);
        }
    }

    /// Moves an arm, if it has a pose for it.
    pub fn reach(
        &self,
        pose: &mut Pose,
        skeleton: &Skeleton,
        gait: &Gait,
        stride: &Stride,
        side: Side,
    ) {
        let Layer { gesture, track, .. } = self.layer;
        let weight = smoothstep(0.0, 1.0, self.progress);
        if let Some(arm) = self.arm(side) {
            // A hand leaves a knee for a jump, whose landing would jolt it.
            let weight = if arm.from == WristOrigin::Knee {
                weight * (1.0 - gait.jump.hold())
            } else {
                weight
            };
            let written = self.layer.written_side(side);
            let keyed = |links: f32, part: fn(&ArmMove) -> Vec3| {
                self.keyed(links, |key| part(&key.both) + part(key.arm(written)))
            };
            let beat = self.beat(side.sign());
            let moved = ArmMove {
                wrist: arm.wrist
                    + beat * arm.swing
                    + stride_swing(arm, gait, stride, side)
                    + keyed(2.0, |arm| arm.wrist),
                elbow: arm.elbow + keyed(2.0, |arm| arm.elbow),
                fingers: arm.fingers + beat * arm.flap + keyed(3.0, |arm| arm.fingers),
                palm: arm.palm + keyed(3.0, |arm| arm.palm),
            };
            // A hand that touches something must stop at it.
            let is_free = arm.from == WristOrigin::Shoulder;
            let beyond =
                f32::from(is_free) * weight * OVERSHOOT * bump(self.age / gesture.seconds - 0.5);
            Reach {
                arm,
                moved,
                side,
                weight,
                beyond,
                is_holding: !matches!(track, Track::Posture | Track::Remark)
                    || matches!(
                        arm.from,
                        WristOrigin::Brim | WristOrigin::Grip | WristOrigin::Target
                    ),
                padding: gait.padding,
                target: match (arm.from, track) {
                    (WristOrigin::Grip, Track::Wheeling | Track::Carrying) => {
                        gait.grip(skeleton, side)
                    }
                    (WristOrigin::Brim, _) => gait.brim,
                    _ => self.target,
                },
            }
            .apply(pose, skeleton);
            // A runner's forearm swings, and a hand that kept its direction would fold back into the cuff.
            if *track == Track::Carrying && arm.from != WristOrigin::Grip && stride.run > 0.0 {
                let hand = &mut pose.rotations[Bone::LeftHand.on(side) as usize];
                let along = side.mirrored_point(skeleton.arm_axes().0);
                let straight = Quat::from_rotation_arc(*hand * along, along) * *hand;
                *hand = hand.lerp(straight, 0.75 * stride.run);
            }
        }
    }
}
