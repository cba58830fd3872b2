//! A jump: a crouch, a flight under gravity and a landing, with the hips' velocity continuous throughout.

use std::f32::consts::PI;

use glam::Vec3;

use super::foot::Foot;
use super::stride::{GRAVITY, Stride};
use crate::catalog::Side;
use crate::maths::{Portable, mix, smoothstep};

/// Seconds.
const CROUCH: f32 = 0.22;
const FLIGHT: f32 = 0.54;
const LANDING: f32 = 0.46;
/// Metres a second upwards, at take-off.
const LAUNCH: f32 = GRAVITY * FLIGHT / 2.0;

/// The seconds since a jump began. From [`Jump::OVER`] on it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Jump(pub f32);

impl Jump {
    pub const OVER: Self = Self(CROUCH + FLIGHT + LANDING);

    /// From 0 to 1, while the feet are off the ground.
    pub fn flight(self) -> Option<f32> {
        Some((self.0 - CROUCH) / FLIGHT).filter(|share| (0.0..1.0).contains(share))
    }

    /// How far the body is given over to it: 0 before and after, and 1 from take-off to just past the landing.
    pub fn hold(self) -> f32 {
        smoothstep(0.0, 1.5 * CROUCH, self.0)
            * smoothstep(Self::OVER.0, CROUCH + FLIGHT + 0.1, self.0)
    }

    /// Metres that the hips are above where they would be.
    pub fn rise(self) -> f32 {
        let dip = |share: f32, seconds: f32| -LAUNCH * seconds * share * share * (1.0 - share);
        match self.flight() {
            Some(share) => LAUNCH * FLIGHT * share * (1.0 - share),
            None if self.0 < CROUCH => dip(self.0 / CROUCH, CROUCH),
            // The knees give quickly, and straighten slowly.
            None => {
                let left = ((Self::OVER.0 - self.0) / LANDING).max(0.0);
                left * dip(left, LANDING)
            }
        }
    }

    /// Radians by which the trunk folds forwards as the knees bend. It arches back on the way up.
    pub fn lean(self) -> f32 {
        let fold = |start: f32, deepest: f32, end: f32| {
            smoothstep(start, deepest, self.0) * smoothstep(end, deepest, self.0)
        };
        let landing = CROUCH + FLIGHT;
        0.3 * fold(0.0, 0.7 * CROUCH, 2.0 * CROUCH)
            - 0.12 * fold(CROUCH, CROUCH + 0.4 * FLIGHT, landing - 0.1)
            + 0.46 * fold(landing - 0.2, landing + 0.14, Self::OVER.0)
    }

    /// Radians by which a wheelchair is tipped back instead.
    pub fn wheelie(self) -> f32 {
        0.3 * smoothstep(0.1, 0.45, self.0) * smoothstep(Self::OVER.0 - 0.05, 0.8, self.0)
    }

    /// Lifts a foot with the body and draws it up, one further ahead of the other the faster the person goes. With little
    /// `spring`, it only rises on to its toes.
    pub fn tuck(self, foot: &mut Foot, side: Side, stride: &Stride, spring: f32) {
        let Some(share) = self.flight() else { return };
        let held = smoothstep(0.0, 0.35, share) * smoothstep(1.0, 0.7, share);
        // The legs trail on the way up, fold over the top, and then reach for the ground.
        let drawn_up = (PI * share * (0.35 + 0.65 * share)).sine().whole_power(2);
        let split = side.sign() * (0.08 + 0.16 * stride.vigour.min(1.0)) - 0.05;
        foot.print.place = foot.print.place.lerp(
            Vec3::new(foot.print.place.x, 0.0, split * stride.leg),
            held * spring,
        );
        // The toes are the last to leave the ground, and the first to meet it.
        let pointed = smoothstep(0.0, 0.26, share) * smoothstep(1.0, 0.72, share);
        foot.pitch = mix(foot.pitch, 0.65 - split, pointed);
        foot.toe_bend *= 1.0 - held;
        let on_tiptoe = 0.07 * held * (1.0 - spring);
        foot.lift = foot.lift * (1.0 - held)
            + (spring * self.rise() - on_tiptoe).max(0.0)
            + (0.22 + 0.06 * side.sign()) * stride.leg * drawn_up * spring * spring;
    }
}
