//! Going by wheelchair. The wheels roll with the ground, and the hands go with their rims through each push.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::interpolation::{mix_cyclic, ramp};
use super::{Pose, legs};
use crate::body::{Skeleton, Wheelchair};
use crate::catalog::{Bone, Side};
use crate::maths::{Portable, mix, smoothstep};

/// Radians that the wheels turn from one push to the next.
pub(super) const ROLL_A_PUSH: f32 = TAU * 2.0 / 3.0;
/// Radians forwards from the top of the rim, at which a push starts and ends, and at which still hands rest.
const PUSH: (f32, f32) = (-0.3, 0.95);
const RESTING: f32 = 0.3;
/// The share of the cycle for which the hands are on the rims.
const PUSHING: f32 = (PUSH.1 - PUSH.0) / ROLL_A_PUSH;
/// A push rim's radius as a share of its wheel's, and its metres outside the wheel.
const RIM: (f32, f32) = (0.87, 0.042);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Wheeling {
    /// Radians forwards, of the left wheel and the right.
    wheels: [f32; 2],
    /// 0 as a push starts.
    phase: f32,
    /// From 0 with the hands at rest, to 1.
    effort: f32,
}

impl Wheeling {
    /// Rolls `forwards` metres and turns `turn` radians to the left.
    pub fn advance(&mut self, skeleton: &Skeleton, forwards: f32, turn: f32, seconds: f32) {
        let axle = Wheelchair::fitting(skeleton).axle;
        let rolls = Side::BOTH.map(|side| (forwards - side.sign() * turn * axle.x) / axle.y);
        self.wheels = [0, 1].map(|side| (self.wheels[side] + rolls[side]).rem_euclid(TAU));
        let roll = rolls[0].abs().max(rolls[1].abs());
        self.phase = (self.phase + roll / ROLL_A_PUSH).fract();
        self.effort = mix(
            self.effort,
            smoothstep(0.1, 1.0, roll / seconds),
            seconds / (0.2 + seconds),
        );
    }

    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self {
            wheels: [0, 1].map(|side| mix_cyclic(self.wheels[side], next.wheels[side], share, TAU)),
            phase: mix_cyclic(self.phase, next.phase, share, 1.0),
            effort: mix(self.effort, next.effort, share),
        }
    }

    /// Radians by which the trunk leans into the push.
    pub fn lean(&self) -> f32 {
        self.effort * (0.27 + 0.2 * (TAU * (self.phase - PUSHING)).cosine())
    }

    /// Where the middle of a hand is: on the rim, or on its way back, a little outside it.
    pub fn grip(&self, skeleton: &Skeleton, side: Side) -> Vec3 {
        let chair = Wheelchair::fitting(skeleton);
        let back = ramp(PUSHING, 1.0, self.phase);
        // The hand leaves the rim and meets it again at the rim's speed, so it passes both ends of the push.
        let beyond = back * (1.0 - back).whole_power(4) - (1.0 - back) * back.whole_power(4);
        let pushed = ramp(0.0, PUSHING, self.phase) - smoothstep(0.0, 1.0, back)
            + beyond * (1.0 - PUSHING) / PUSHING;
        let (forwards, up) = mix(RESTING, mix(PUSH.0, PUSH.1, pushed), self.effort).sine_cosine();
        let off = self.effort * (PI * back).sine().whole_power(2);
        let rim = Vec3::new(0.0, up, forwards) * (RIM.0 * chair.axle.y + 0.015 * off);
        side.mirrored_point(chair.axle + rim + Vec3::X * (RIM.1 * chair.scale + 0.035 * off))
    }

    /// Seats a pose, whatever its hips and legs were doing, with the chair tipped back on its wheels by `tip` radians.
    pub fn seat(&self, pose: &mut Pose, skeleton: &Skeleton, tip: f32) {
        let chair = Wheelchair::fitting(skeleton);
        pose.turn(Bone::Hips, Quat::IDENTITY);
        for side in Side::BOTH {
            let hip = skeleton.joint(Bone::LeftUpperLeg) + chair.sitting;
            legs::bend_to(
                pose,
                skeleton,
                side,
                side.mirrored_point(chair.ankle - hip),
                Vec3::X,
                Quat::IDENTITY,
            );
            pose.turn(Bone::LeftToes.on(side), Quat::IDENTITY);
            pose.turn(
                Bone::LeftWheel.on(side),
                Quat::from_rotation_x(self.wheels[side as usize] + tip),
            );
        }
        let tipped = Quat::from_rotation_x(-tip);
        let from_axle = skeleton.joint(Bone::Hips) + chair.sitting - chair.axle;
        pose.turn(Bone::Hips, tipped);
        pose.hips = chair.sitting + tipped * from_axle - from_axle;
    }
}
