//! Moves a hand from wherever it is toward a gesture's place for it, by two-bone IK.
//!
//! The wrist, the elbow's direction and the hand's turn are what is blended, not the joints' angles, so a
//! hand goes round the body rather than through it. The right arm is solved as a left one, in a mirror.

use glam::{Quat, Vec3};

use super::elbow_room::Trunk;
use super::shoulder::collarbone;
use super::{Pose, hands, wrist};
use crate::body::Skeleton;
use crate::catalog::anatomy::HandRest;
use crate::catalog::{ArmPose, Bone, Side, WristOrigin};
use crate::catalog::{Gesture, gesture_keys::ArmMove};
use crate::maths::{Portable, basis, mix};

/// A slim person's half breadth, as a share of their stature.
const SLIM: f32 = 0.1;
/// How strongly an elbow is drawn to its natural place, which decides where a gesture's direction for it says little.
const NATURAL_PULL: f32 = 0.2;
/// Metres from the middle of the head to the eyes.
const EYES_AHEAD: f32 = 0.07;

/// One arm's part in a gesture at one moment.
pub(super) struct Reach<'a> {
    pub arm: &'a ArmPose,
    /// Its place and directions, with the keys and the beat added.
    pub moved: ArmMove,
    pub side: Side,
    /// How much of the way the hand has come, from 0 to 1.
    pub weight: f32,
    /// The share of the way by which the wrist has passed its place.
    pub beyond: f32,
    /// The point for [`WristOrigin::Target`] and [`WristOrigin::Grip`], in the person's frame; or the handhold for [`WristOrigin::Brim`].
    pub target: Vec3,
    /// Whether the hand holds something, and so must be turned just as the gesture says.
    pub is_holding: bool,
    /// Metres by which a coat thickens the trunk.
    pub padding: f32,
}

impl Reach<'_> {
    pub fn apply(&self, pose: &mut Pose, skeleton: &Skeleton) {
        let Self {
            arm,
            side,
            weight,
            moved,
            ..
        } = *self;
        let (along, palm) = skeleton.arm_axes();
        let trunk = self.placement(pose, skeleton, Bone::UpperChest);
        let chest = trunk.0;
        let collar = self.below(pose, skeleton, trunk, Bone::LeftShoulder);
        let (upper, shoulder) = self.below(pose, skeleton, collar, Bone::LeftUpperArm);

        let (frame, origin) = self.anchor(pose, skeleton, trunk, shoulder);
        let scale = skeleton.stature / Gesture::WRITTEN_FOR;
        let padding = if arm.on.is_some() { 0.0 } else { self.padding };
        let bulk = skeleton.half_breadth - SLIM * skeleton.stature + padding;
        let from_rest = basis(along, palm).inverse();
        let wanted = frame * basis(moved.fingers, moved.palm) * from_rest;
        let swell = arm.on.map_or(Vec3::ZERO, |rest| {
            let padding = if rest == HandRest::Thigh {
                0.0
            } else {
                self.padding
            };
            rest.outward() * (skeleton.rests[rest as usize] + padding)
        });
        let mut goal = origin + frame * (moved.wrist * scale + arm.bulk * bulk + swell);
        if arm.from == WristOrigin::Grip {
            goal -= wanted * (skeleton.joint(Bone::LeftProp) - skeleton.joint(Bone::LeftHand));
        }
        let clear = |point: Vec3| shoulder + clear_of_shoulder(skeleton, chest, point - shoulder);
        let elbow = if matches!(arm.from, WristOrigin::Head | WristOrigin::Brim) {
            chest
        } else {
            frame
        } * moved.elbow.normalize_or_zero();
        let last = Swivel::about(chest, clear(goal) - shoulder);
        let wanted_angle = last.angle_of(elbow.cross(last.line) + NATURAL_PULL * last.natural);
        let has_arrived = weight == 1.0 && self.beyond == 0.0;
        // The elbow's swivel about the line to the wrist is blended as an angle, so it cannot flip on the way.
        let (wrist, angle, first_hinge) = if has_arrived {
            (clear(goal), wanted_angle, last.hinge(wanted_angle))
        } else {
            let forearm = self.below(pose, skeleton, (upper, shoulder), Bone::LeftLowerArm);
            let (_, from) = self.below(pose, skeleton, forearm, Bone::LeftHand);
            let bowed = arm.bow * scale * 4.0 * weight * (1.0 - weight);
            let wrist = clear(from.lerp(goal, weight + self.beyond) + bowed);
            let angle = mix(
                Swivel::about(chest, from - shoulder).angle_of(upper * palm),
                wanted_angle,
                weight,
            );
            (
                wrist,
                angle,
                Swivel::about(chest, wrist - shoulder).hinge(angle),
            )
        };
        let goal = clear(goal);

        // The collarbone follows the arm as it would lie without it, and then the arm is solved from there.
        let (elbow, _) = two_bones(skeleton, wrist - shoulder, first_hinge);
        let collar = &mut pose.rotations[Bone::LeftShoulder.on(side) as usize];
        let shrug = (side.mirrored_turn(*collar) * Vec3::X).y.arcsine();
        let following = collarbone(chest.inverse() * elbow.normalize(), shrug);
        *collar = collar.lerp(side.mirrored_turn(following), weight);
        let collar = self.below(pose, skeleton, trunk, Bone::LeftShoulder);
        let (_, shoulder) = self.below(pose, skeleton, collar, Bone::LeftUpperArm);
        let flesh = Trunk {
            skeleton,
            hips: self.placement(pose, skeleton, Bone::Hips),
            chest: trunk,
            padding: self.padding,
        };
        let bend = |to_wrist: Vec3, angle: f32| {
            let swivel = Swivel::about(chest, to_wrist);
            let hinge = swivel.hinge(flesh.clearing_swing(angle, |angle| {
                let (elbow, forearm) = two_bones(skeleton, to_wrist, swivel.hinge(angle));
                (shoulder + elbow, shoulder + elbow + forearm)
            }));
            let (elbow, forearm) = two_bones(skeleton, to_wrist, hinge);
            (
                basis(elbow, hinge) * from_rest,
                Quat::from_axis_angle(palm, elbow.angle_between(forearm)),
            )
        };
        let (upper, lower) = bend(wrist - shoulder, angle);
        let on_forearm = |forearm: Quat| {
            let hand = forearm.inverse() * wanted;
            if self.is_holding {
                hand
            } else {
                wrist::eased(skeleton, hand)
            }
        };
        let hand = if has_arrived {
            on_forearm(upper * lower)
        } else {
            // The wrist's turn is blended against the forearm as it will be at the end, so it cannot flip on the way.
            let (last_upper, last_lower) = bend(goal - shoulder, wanted_angle);
            let before = side.mirrored_turn(pose.rotations[Bone::LeftHand.on(side) as usize]);
            crate::maths::slerp(before, on_forearm(last_upper * last_lower), weight)
        };

        let mut turn = |bone: Bone, left: Quat, share: f32| {
            let rotation = &mut pose.rotations[bone.on(side) as usize];
            let own = side.mirrored_turn(left);
            *rotation = if share == 1.0 {
                own
            } else {
                rotation.lerp(own, share)
            };
        };
        // At weight 0 the IK's arm differs a little from the gait's, so it is faded in over the first eighth.
        let taken = (8.0 * weight).min(1.0);
        turn(Bone::LeftUpperArm, collar.0.inverse() * upper, taken);
        turn(Bone::LeftLowerArm, lower, taken);
        turn(Bone::LeftHand, hand, 1.0);
        hands::shape(skeleton, &arm.shape, |bone, left| turn(bone, left, weight));
    }

    /// A bone's turn and its joint's place, as they would be if this arm were the left.
    fn placement(&self, pose: &Pose, skeleton: &Skeleton, bone: Bone) -> (Quat, Vec3) {
        let (turn, place) = pose.placement(skeleton, bone.on(self.side));
        (
            self.side.mirrored_turn(turn),
            self.side.mirrored_point(place),
        )
    }

    /// The same for a bone whose parent's placement is known.
    fn below(
        &self,
        pose: &Pose,
        skeleton: &Skeleton,
        (turn, place): (Quat, Vec3),
        bone: Bone,
    ) -> (Quat, Vec3) {
        let own = self
            .side
            .mirrored_turn(pose.rotations[bone.on(self.side) as usize]);
        (
            turn * own,
            place + turn * (skeleton.joint(bone) - skeleton.joint(bone.parent().unwrap_or(bone))),
        )
    }

    fn anchor(
        &self,
        pose: &Pose,
        skeleton: &Skeleton,
        chest: (Quat, Vec3),
        shoulder: Vec3,
    ) -> (Quat, Vec3) {
        let of = |bone: Bone| self.placement(pose, skeleton, bone);
        match self.arm.from {
            WristOrigin::Shoulder => (chest.0, shoulder),
            WristOrigin::Head => of(Bone::Head),
            WristOrigin::Brim => {
                let middle = skeleton.joint(Bone::LeftEye).with_x(0.0) - EYES_AHEAD * Vec3::Z;
                let (turn, place) = of(Bone::Hat);
                (
                    turn,
                    place + turn * (middle + 0.001 * self.target - skeleton.joint(Bone::Hat)),
                )
            }
            WristOrigin::Chest => chest,
            WristOrigin::Hips => of(Bone::Hips),
            WristOrigin::Knee => (of(Bone::LeftUpperLeg).0, of(Bone::LeftLowerLeg).1),
            WristOrigin::Target | WristOrigin::Grip => {
                (Quat::IDENTITY, self.side.mirrored_point(self.target))
            }
        }
    }
}

/// The hinges that an elbow could have, with the wrist in one direction from the shoulder.
struct Swivel {
    line: Vec3,
    /// The hinge at angle 0. It varies smoothly with every line but one, which runs back through the neck.
    natural: Vec3,
}

impl Swivel {
    fn about(chest: Quat, to_wrist: Vec3) -> Self {
        let easy_line = Vec3::new(0.5, -0.35, 0.8).normalize();
        let easy_hinge = Vec3::new(0.45, -1.0, -0.5).cross(easy_line).normalize();
        let line = to_wrist.normalize_or(Vec3::NEG_Y);
        Self {
            line,
            natural: Quat::from_rotation_arc((chest * easy_line).normalize(), line)
                * (chest * easy_hinge),
        }
    }

    fn angle_of(&self, hinge: Vec3) -> f32 {
        self.natural
            .cross(hinge)
            .dot(self.line)
            .arctangent2(self.natural.dot(hinge))
    }

    fn hinge(&self, angle: f32) -> Vec3 {
        Quat::from_axis_angle(self.line, angle) * self.natural
    }
}

/// Moves a wrist forwards if it is nearer to its shoulder than a bent arm allows, where the elbow would whip round.
fn clear_of_shoulder(skeleton: &Skeleton, chest: Quat, to_wrist: Vec3) -> Vec3 {
    let nearest = 0.36
        * skeleton
            .joint(Bone::LeftUpperArm)
            .distance(skeleton.joint(Bone::LeftHand));
    to_wrist + chest * Vec3::Z * (nearest - to_wrist.length()).max(0.0)
}

/// The upper arm and the forearm, as vectors, that come nearest to `to_wrist` by bending about `hinge`.
fn two_bones(skeleton: &Skeleton, to_wrist: Vec3, hinge: Vec3) -> (Vec3, Vec3) {
    let joints =
        [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand].map(|bone| skeleton.joint(bone));
    let humerus = joints[0].distance(joints[1]);
    let forearm = joints[1].distance(joints[2]);
    let direction = to_wrist.normalize_or(Vec3::NEG_Y);
    let longest = humerus + forearm;
    let length = to_wrist.length().clamp(0.3 * longest, 0.998 * longest);
    let to_elbow = (length * length + humerus * humerus - forearm * forearm) / (2.0 * length);
    let out = (humerus * humerus - to_elbow * to_elbow).max(0.0).sqrt();
    let elbow = direction * to_elbow + direction.cross(hinge) * out;
    (elbow, direction * length - elbow)
}
