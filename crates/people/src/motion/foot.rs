//! One foot: its footprint, its roll from heel to toe, and its swing to the next footprint.

use std::f32::consts::PI;

use glam::{Quat, Vec3, Vec3Swizzles};

use super::interpolation::{ramp, soft_min, spline};
use super::stride::Stride;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::{Portable, bend_about, mix, smoothstep};

/// The toes bend this many radians; beyond that the foot rolls on to their tips.
pub(super) const MOST_TOE_BEND: f32 = 0.72;
/// Metres beyond each end of the bare foot at which it rolls over, so that a shoe does not sink into the floor.
const SHOE_ROOM: f32 = 0.006;
/// How far from its place under the body a planted foot may be left, in leg lengths.
pub(super) const MOST_TRAIL: f32 = 0.72;

/// Where a foot lies when flat, in its owner's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Footprint {
    /// The point of the ground under the ankle.
    pub place: Vec3,
    /// Radians to the left of its rest direction.
    pub yaw: f32,
}

/// A foot's swing through the air, from one footprint to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
struct FootSwing {
    /// The foot's own phase as it left the ground.
    phase: f32,
    pitch: f32,
    /// The share of the way that it has come since.
    covered: f32,
}

/// A foot at one moment. Its own phase is 0 as it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Foot {
    /// Fixed to the world while planted; slid along the ground beneath the foot in a swing.
    pub print: Footprint,
    /// Radians, positive with the heel up.
    pub pitch: f32,
    /// Radians by which the toes are bent up.
    pub toe_bend: f32,
    /// Metres between the lowest point of the sole and the footprint.
    pub lift: f32,
    /// The pitch at which the foot last landed.
    strike: f32,
    swing: Option<FootSwing>,
}

impl Foot {
    pub fn planted_at(print: Footprint) -> Self {
        Self {
            print,
            ..Self::default()
        }
    }

    pub fn is_planted(&self) -> bool {
        self.swing.is_none()
    }

    /// Rolls the planted foot: down from the heel, flat, then up on to the toes. It is dragged if the
    /// body has left it too far from `home`, its place under the body, or turned too far from it.
    pub fn stand(&mut self, side: Side, phase: f32, home: Footprint, stride: &Stride) {
        let mut away = (self.print.place - home.place)
            .xz()
            .clamp_length_max(MOST_TRAIL * stride.leg);
        away.x = side.sign() * (side.sign() * away.x).clamp(-0.25 * stride.leg, 0.4 * stride.leg);
        self.print.place = Vec3::new(
            home.place.x + away.x,
            self.print.place.y,
            home.place.z + away.y,
        );
        self.print.yaw = side.sign() * (side.sign() * self.print.yaw).clamp(-0.7, 1.0);

        let share = phase / stride.stance;
        let landing = 1.0 - ramp(0.0, 0.22, share);
        // The heel rises as far as the foot has been left behind, so not at all for a step on the spot.
        let push = smoothstep(0.05, 0.5, -away.y / stride.leg) * stride.blend(1.0, 0.95);
        let leaving = ramp(stride.blend(0.48, 0.3), 1.0, share);
        self.pitch = self.strike * landing * landing + push * leaving * leaving;
        self.toe_bend = toe_bend_on_ground(self.pitch);
        self.lift = 0.0;
    }

    /// Raises the heel by `pitch` radians, or below 0 the toes, and the whole foot by `lift` metres.
    pub fn raise(&mut self, pitch: f32, lift: f32) {
        self.toe_bend += toe_bend_on_ground(self.pitch + pitch) - toe_bend_on_ground(self.pitch);
        self.pitch += pitch;
        self.lift += lift;
    }

    /// Puts it in a shoe whose heel pitches it by `heel` radians. It then lands flatter, on the tip of that heel.
    pub fn wear_heel(&mut self, heel: f32, skeleton: &Skeleton) {
        if heel > 0.0 {
            // The hips are higher, so the knee would otherwise hardly bend in the swing.
            self.lift *= 1.0 + 0.6 * heel;
            let toes_up = (-0.5 * self.pitch).clamp(0.0, heel);
            self.lift += toes_up * 0.85 * (skeleton.toe.z - skeleton.heel.z);
            self.pitch = self.pitch.max(0.0).hypotenuse(heel) - toes_up;
            self.toe_bend = self.toe_bend.max(heel);
        }
    }

    /// Takes the foot off the ground, unless it is off already.
    pub fn leave_ground(&mut self, phase: f32) {
        self.swing.get_or_insert(FootSwing {
            phase,
            pitch: self.pitch,
            covered: 0.0,
        });
    }

    /// Swings the foot toward `target`, which may move as it goes, and plants it there at phase 1.
    pub fn swing(&mut self, phase: f32, target: Footprint, stride: &Stride) {
        let Some(swing) = &mut self.swing else { return };
        let share = ramp(swing.phase, 1.0, phase);
        // A walker's foot leaves and meets the ground at rest, and arrives a little early, which straightens the knee. A runner's
        // is still moving at both.
        let eased = smoothstep(0.0, stride.blend(0.94, 1.0), share);
        let covered = mix(eased, share, stride.blend(0.1, 0.45));
        let of_the_rest = if covered.max(swing.covered) < 1.0 {
            (covered - swing.covered) / (1.0 - swing.covered)
        } else {
            1.0
        };
        swing.covered = covered;
        let to_go = target.place - self.print.place;
        // Going up a kerb the foot rises early, and going down it drops late, so as to clear the edge.
        let climb = if to_go.y > 0.0 {
            (12.0 * of_the_rest).min(0.35).max(of_the_rest)
        } else {
            of_the_rest * covered
        };
        self.print.place += to_go * Vec3::new(of_the_rest, climb, of_the_rest);
        self.print.yaw = mix(self.print.yaw, target.yaw, of_the_rest);

        let vigour = stride.vigour.min(1.0);
        self.strike = -stride.blend(0.33, 0.17) * vigour;
        let key =
            |walking: f32, running: f32| stride.blend(walking * mix(0.1, 1.0, vigour), running);
        let early = mix(swing.pitch, key(1.12, 1.75), 0.6);
        let keys = [
            swing.pitch,
            early,
            key(0.72, 1.45),
            key(0.2, 0.65),
            key(-0.17, 0.0),
            self.strike,
        ];
        self.pitch = spline(keys, share);
        self.toe_bend = toe_bend_on_ground(self.pitch) * (1.0 - smoothstep(0.0, 0.4, share));
        let lifts = [
            0.0,
            key(0.018, 0.15),
            key(0.017, 0.175),
            key(0.028, 0.105),
            key(0.017, 0.055),
            0.0,
        ];
        let shuffle = 0.017 * (1.0 - vigour) * (PI * share).sine();
        // A runner's foot is still travelling as it lands, so it comes down steeply rather than skimming.
        let landing_lift = 0.016 * stride.run * ramp(0.6, 0.9, share) * ramp(1.0, 0.95, share);
        self.lift = stride.leg * (spline(lifts, share) + shuffle + landing_lift);
        if phase >= 1.0 {
            self.swing = None;
        }
    }

    /// Where the ankle is, given that the sole rolls over the heel, the ball and the tips of the toes.
    pub fn ankle(&self, skeleton: &Skeleton) -> Vec3 {
        let ankle = skeleton.joint(Bone::LeftFoot);
        let ball = skeleton.joint(Bone::LeftToes);
        let heel = skeleton.heel - SHOE_ROOM * Vec3::Z;
        let toe = skeleton.toe + SHOE_ROOM * Vec3::Z;
        let tilt = Quat::from_rotation_x(self.pitch);
        let rolled = if self.pitch < 0.0 {
            heel + tilt * (ankle - heel)
        } else {
            let toes = Quat::from_rotation_x(self.pitch - self.toe_bend);
            toe + toes * (ball - toe) + tilt * (ankle - ball)
        };
        let from_print = Vec3::new(0.0, rolled.y + self.lift, rolled.z - ankle.z);
        self.print.place + Quat::from_rotation_y(self.print.yaw) * from_print
    }

    /// The foot part of the way to how it is one step later.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self {
            print: Footprint {
                place: self.print.place.lerp(next.print.place, share),
                yaw: mix(self.print.yaw, next.print.yaw, share),
            },
            pitch: mix(self.pitch, next.pitch, share),
            toe_bend: mix(self.toe_bend, next.toe_bend, share),
            lift: mix(self.lift, next.lift, share),
            ..*next
        }
    }
}

/// Metres by which a heel that pitches the foot by `heel` radians raises the ankle.
pub(super) fn heel_rise(skeleton: &Skeleton, heel: f32) -> f32 {
    let from_ball = skeleton.joint(Bone::LeftFoot) - skeleton.joint(Bone::LeftToes);
    (bend_about(Vec3::X, heel) * from_ball - from_ball).y
}

fn toe_bend_on_ground(pitch: f32) -> f32 {
    soft_min(pitch.max(0.0), MOST_TOE_BEND, 0.2)
}
