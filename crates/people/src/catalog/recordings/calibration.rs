//! Finds how each of a file's joints lies on the body: the constant turn from our axes to the joint's own.
//!
//! It is read from a reference pose: the rest pose if that is a person standing, or else the tallest frame. Elbows and
//! knees are read from the way that they bend over all the frames, since a straight limb does not show its twist.

use glam::{Quat, Vec3};

use super::roles::{HalfRoles, LimbJoints, Roles};
use super::source::{Place, Source};
use crate::catalog::Side;
use crate::maths::{Portable, basis};

/// Radians by which our own shoulders lie ahead of our hips.
const OWN_LEAN: f32 = -0.054;

/// A frame's places, with the right side's mirrored so that it reads as a left.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub places: &'a [Place],
    /// From the file's axes to ours.
    pub turn: Quat,
    pub side: Side,
}

impl View<'_> {
    pub fn at(&self, joint: usize) -> Vec3 {
        self.side.mirrored_point(self.turn * self.places[joint].at)
    }

    pub fn turn(&self, joint: usize) -> Quat {
        self.side.mirrored_turn(self.turn * self.places[joint].turn)
    }

    /// The unit direction from one joint to another.
    pub fn aim(&self, from: usize, to: usize) -> Vec3 {
        (self.at(to) - self.at(from)).normalize_or(Vec3::NEG_Y)
    }

    /// The axis that a limb is bent about, times the sine of the bend.
    pub fn bend(&self, [root, middle, end]: LimbJoints) -> Vec3 {
        self.aim(root, middle).cross(self.aim(middle, end))
    }

    pub fn on(self, side: Side) -> Self {
        Self { side, ..self }
    }
}

pub(super) struct Calibration {
    /// From the file's axes to ours, for the motion.
    pub upright: Quat,
    /// The length of a leg, in the file's units.
    pub leg: f32,
    /// Each follows its joint's turn, to give that of `Frame::SPINE`.
    pub spine: [Quat; 6],
    pub halves: [HalfCalibration; 2],
}

pub(super) struct HalfCalibration {
    /// The height of the collarbone's direction in the reference pose.
    pub collar_rise: f32,
    pub arm: LimbCalibration,
    pub leg: LimbCalibration,
}

#[derive(Clone, Copy)]
pub(super) struct LimbCalibration {
    /// In the axes of the limb's root.
    pub hinge: Vec3,
    /// Follows the turn of the limb's last joint, to give `Limb::end`.
    pub end: Quat,
}

impl Calibration {
    pub fn new(source: &Source, roles: &Roles) -> Self {
        let [left, right] = [0, 1].map(|side| roles.halves[side].leg);
        let middle = |places: &[Place], joint: usize| {
            places[left[joint]].at.lerp(places[right[joint]].at, 0.5)
        };
        let height = |places: &[Place]| places[roles.spine[5]].at - middle(places, 2);
        let first = &source.takes[0].frames[0];
        let bones = [left, right]
            .into_iter()
            .flat_map(|leg| [[leg[0], leg[1]], [leg[1], leg[2]]]);
        let leg = bones
            .map(|[from, to]| first[from].at.distance(first[to].at))
            .sum::<f32>()
            / 2.0;

        let rest = &source.rest[..];
        let trunk = (rest[roles.spine[5]].at - middle(rest, 0)).normalize_or_zero();
        let is_standing = trunk.dot(middle(rest, 0) - middle(rest, 2)) > 0.85 * leg;
        let mean = source.frames().map(height).sum::<Vec3>() / source.frames().count() as f32;
        let up = match source.is_y_up {
            true => Vec3::Y,
            // Someone who lies down throughout has only the rest pose to go by.
            false if is_standing && mean.dot(nearest_axis(mean)) < 0.7 * mean.length() => {
                nearest_axis(height(rest))
            }
            false => nearest_axis(mean),
        };
        let tallest = || {
            source
                .frames()
                .max_by(|a, b| height(a).dot(up).total_cmp(&height(b).dot(up)))
        };
        let (places, reference_up) = match is_standing {
            true => (rest, nearest_axis(height(rest))),
            false => (tallest().unwrap_or(rest), up),
        };
        let across = |places: &[Place]| places[left[0]].at - places[right[0]].at;
        let facing = |places: &[Place], up: Vec3| {
            basis(across(places).reject_from_normalized(up), up).inverse()
        };
        let reference = View {
            places,
            turn: facing(places, reference_up),
            side: Side::Left,
        };
        // Motion capture has no heading of its own, so it starts out facing ahead. Its first frame may be a T-pose.
        let start = if source.is_y_up && reference_up == up {
            places
        } else {
            &source.takes[0].frames[1]
        };
        let upright = facing(start, up);

        let half = |side: Side| {
            let frames = source.frames().map(move |places| View {
                places,
                turn: upright,
                side,
            });
            let rest = View {
                places: rest,
                ..reference.on(side)
            };
            HalfCalibration::new(
                &roles.halves[side as usize],
                reference.on(side),
                rest,
                is_standing,
                frames,
            )
        };
        // A rig's trunk may lean at rest, with the motion making up for it. Ours takes on that lean.
        let shoulders = roles
            .halves
            .iter()
            .map(|half| reference.at(half.arm[0]) - reference.at(half.leg[0]))
            .sum::<Vec3>();
        let lean = Quat::from_rotation_x(shoulders.z.arctangent2(shoulders.y) - OWN_LEAN);
        let mut spine = roles.spine.map(|joint| reference.turn(joint).inverse());
        spine[..4].iter_mut().for_each(|turn| *turn *= lean);
        Self {
            upright,
            leg,
            spine,
            halves: Side::BOTH.map(half),
        }
    }
}

impl HalfCalibration {
    fn new<'a>(
        roles: &HalfRoles,
        reference: View,
        rest: View,
        is_standing: bool,
        frames: impl Iterator<Item = View<'a>> + Clone,
    ) -> Self {
        let hinge = |limb: LimbJoints, usual: Vec3| {
            let bends = frames
                .clone()
                .map(|frame| frame.turn(limb[0]).inverse() * frame.bend(limb));
            let (sum, count) = bends.fold((Vec3::ZERO, 0.0), |(sum, count), bend| {
                (sum + bend * bend.length_squared(), count + 1.0)
            });
            // A bend of 7° throughout counts for as much as the usual axis.
            (sum / count + 0.002 * (reference.turn(limb[0]).inverse() * usual))
                .normalize_or(Vec3::X)
        };
        let (arm, leg) = (roles.arm, roles.leg);
        let elbow = hinge(arm, reference.aim(arm[0], arm[1]).cross(Vec3::Z));

        let hand = match [1, 4].map(|digit| roles.digits[digit].first().copied()) {
            [Some(index), Some(little)] => {
                let along = reference.aim(arm[2], index) + reference.aim(arm[2], little);
                reference.turn(arm[2]).inverse()
                    * basis(along, along.cross(reference.aim(little, index)))
            }
            // At rest a wrist is straight, with the thumb on the side that the elbow bends to.
            _ => {
                let pose = if rest.at(arm[1]) == rest.at(arm[2]) {
                    reference
                } else {
                    rest
                };
                pose.turn(arm[2]).inverse()
                    * basis(pose.aim(arm[1], arm[2]), pose.turn(arm[0]) * elbow)
            }
        };

        let ankle = leg[2];
        let leg_up = reference.aim(ankle, leg[0]);
        let sole_up = match is_standing {
            // Some rest poses splay the legs, feet and all.
            true if leg_up.x.abs() > 0.2 => {
                reference.turn(ankle).inverse() * leg_up.with_z(0.0).normalize()
            }
            true => reference.turn(ankle).inverse() * Vec3::Y,
            false => {
                let height =
                    |frame: &View| frame.at(ankle).y + frame.at(roles.toe.unwrap_or(ankle)).y;
                let mut lowest: Vec<View> = frames.clone().collect();
                lowest.sort_by(|a, b| height(a).total_cmp(&height(b)));
                let flat = lowest[..=lowest.len() / 8]
                    .iter()
                    .map(|frame| frame.turn(ankle).inverse() * Vec3::Y);
                flat.sum::<Vec3>().normalize_or(Vec3::Y)
            }
        };
        let ahead = reference.turn(ankle).inverse()
            * roles.toe.map_or(Vec3::Z, |toe| reference.aim(ankle, toe));
        Self {
            collar_rise: roles
                .collar
                .map_or(0.0, |collar| reference.aim(collar, arm[0]).y),
            arm: LimbCalibration {
                hinge: elbow,
                end: hand,
            },
            leg: LimbCalibration {
                hinge: hinge(leg, Vec3::X),
                end: basis(ahead.reject_from_normalized(sole_up), sole_up),
            },
        }
    }
}

/// The one of ±X, ±Y and ±Z that is nearest to a direction.
fn nearest_axis(direction: Vec3) -> Vec3 {
    let axes = Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis]);
    axes.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
        .unwrap_or(Vec3::Y)
}
