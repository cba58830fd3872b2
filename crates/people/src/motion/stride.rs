//! The timing of a stride, from speed and leg length.
//!
//! People of any size move alike at the same Froude speed, `speed / √(g · leg)`, so every number
//! here is a function of that. They are fitted to adults' measured cadence and stance time.

use super::interpolation::ramp;
use super::{Aid, Style};
use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::maths::{Portable, mix, smoothstep};

/// Metres a second squared.
pub(super) const GRAVITY: f32 = 9.81;

/// Walking or running. Its speed depends on the length of the legs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// The pace that people choose freely: about 1.3 m/s.
    Walk,
    /// An easy run: about 3.6 m/s.
    Run,
}

impl Pace {
    /// Metres a second.
    pub fn speed(self, skeleton: &Skeleton) -> f32 {
        self.froude() * (GRAVITY * leg_length(skeleton)).sqrt()
    }

    /// The same for someone who may have an aid. With a stick, a run is a brisk walk.
    pub fn speed_with(self, skeleton: &Skeleton, aid: Option<Aid>) -> f32 {
        let walk = Self::Walk.speed(skeleton);
        match (aid, self) {
            (Some(Aid::Stick(_)), Self::Walk) => 0.82 * walk,
            (Some(Aid::Stick(_)), Self::Run) => 1.2 * walk,
            (Some(Aid::Wheelchair), Self::Run) => 2.0 * walk,
            _ => self.speed(skeleton),
        }
    }

    fn froude(self) -> f32 {
        match self {
            Self::Walk => 0.43,
            Self::Run => 1.2,
        }
    }
}

/// The height of the hip joint, in metres.
pub(super) fn leg_length(skeleton: &Skeleton) -> f32 {
    skeleton.joint(Bone::LeftUpperLeg).y
}

/// One person's stride at one speed. A stride is two steps, from a left heel strike to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    /// The height of the hip joint, in metres.
    pub leg: f32,
    /// Strides a second. It has a floor, for shuffling on the spot.
    pub frequency: f32,
    /// The share of the stride for which a foot is down.
    pub stance: f32,
    /// A foot lands as far ahead as the body travels in this many seconds.
    pub lead_seconds: f32,
    /// 0 standing, 1 at a free walk, and a little more at a brisk one.
    pub vigour: f32,
    /// 0 walking, 1 running.
    pub run: f32,
}

impl Stride {
    pub fn new(skeleton: &Skeleton, style: &Style, speed: f32) -> Self {
        let leg = leg_length(skeleton);
        let natural_frequency = (GRAVITY / leg).sqrt();
        let froude = speed / (natural_frequency * leg);
        let run = smoothstep(0.6, 0.9, froude);

        // Walkers share any rise in speed about equally between cadence and step length.
        let walking_steps = froude.clamp(0.3, 0.8).power(0.55) / 1.105;
        let running_steps = 0.72 + 0.1 * froude;
        let strides = mix(walking_steps, running_steps, run) * style.quickness / 2.0;

        // A runner covers most of a leg's length on each foot, however fast.
        let running_stance = (0.86 * strides / froude.max(0.1)).min(0.45);
        let stance = mix(0.675 - 0.18 * froude, running_stance, run);
        let frequency = strides * natural_frequency;
        Self {
            leg,
            frequency,
            stance,
            lead_seconds: mix(0.41, 0.37, run) * stance / frequency,
            vigour: 1.25 * ramp(0.0, 1.25 * Pace::Walk.froude(), froude),
            run,
        }
    }

    /// 1 for someone who stays in one place, and 0 from a slow walk on.
    pub fn ease(&self) -> f32 {
        (1.0 - 2.5 * self.vigour).max(0.0)
    }

    /// Interpolates from `walking` to `running` by how much of a run this stride is.
    pub fn blend(&self, walking: f32, running: f32) -> f32 {
        mix(walking, running, self.run)
    }
}
