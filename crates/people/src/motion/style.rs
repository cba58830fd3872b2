//! What tells one person's walk from another's: their age, build and mood, and habits of their own.

use crate::body::Dials;
use crate::catalog::Suits;

/// One person's manner of moving. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The share of a free walk at which this person likes to go.
    pub pace: f32,
    /// Multiplies the cadence, and so divides the stride.
    pub(super) quickness: f32,
    /// Multiplies the swing of the arms.
    pub(super) arm_swing: f32,
    /// Multiplies the roll and turn of the pelvis.
    pub(super) hip_swing: f32,
    /// Multiplies the rise and fall of each step.
    pub(super) bounce: f32,
    /// Multiplies the height of a jump.
    pub(super) spring: f32,
    /// How far the trunk rocks over the standing leg.
    pub(super) waddle: f32,
    /// Added to the bend of the elbows.
    pub(super) elbow_bend: f32,
    /// How far the upper back is rounded; below 0 the chest is out.
    pub(super) stoop: f32,
    /// Leg lengths by which bent knees lower the hips.
    pub(super) crouch: f32,
    /// How far the head hangs.
    pub(super) droop: f32,
    /// How far the feet turn out beyond the rest pose.
    pub(super) toe_out: f32,
    /// Leg lengths by which each foot is set wider than usual.
    pub(super) straddle: f32,
    /// From −1 to 1: which foot stands ahead and which arm swings further.
    pub(super) asymmetry: f32,
    /// From −1 to 1: where in the stride and the idle loop this person starts.
    pub(super) offset: f32,
    /// Their age, weight and mood, as [`Suits`] measures them.
    traits: [f32; 3],
}

impl Style {
    #[cfg(feature = "transfer")]
    pub(crate) fn plain() -> Self {
        Self::PLAIN
    }

    /// A young adult of neither sex, in no particular mood.
    pub const PLAIN: Self = Self {
        pace: 1.0,
        quickness: 1.0,
        arm_swing: 1.0,
        hip_swing: 1.0,
        bounce: 1.0,
        spring: 1.0,
        waddle: 0.0,
        elbow_bend: 0.0,
        stoop: 0.0,
        crouch: 0.0,
        droop: 0.0,
        toe_out: 0.0,
        straddle: 0.0,
        asymmetry: 0.0,
        offset: 0.0,
        traits: [0.0; 3],
    };

    /// How a body moves in a `mood` from −1, glum, to 1, jaunty.
    ///
    /// The old go slower, in shorter and flatter steps, and stoop. The heavy tread wider, rock and lean
    /// back. Women swing the hips more and tread nearer one line.
    pub fn of(dials: &Dials, mood: f32) -> Self {
        // The dial runs from twenty to ninety, and gait hardly changes before forty-five. The pace is fitted to the speeds
        // by decade of Bohannon and Andrews (2011).
        let old = ((dials.get("age") - 0.36) / 0.64).clamp(0.0, 1.0);
        let frail = old * old;
        let heavy = ((dials.get("fat") - 0.3) / 1.6).clamp(0.0, 1.0);
        let brawn = dials.get("muscle").clamp(0.0, 1.0);
        let woman = 2.0 * dials.female() - 1.0;
        Self {
            pace: 1.08 - 0.38 * frail - 0.1 * heavy + 0.07 * mood,
            quickness: 1.05 + 0.02 * old + 0.03 * heavy + 0.015 * woman,
            arm_swing: (1.0 - 0.5 * old) * (1.0 + 0.3 * mood),
            hip_swing: (1.0 + 0.35 * woman) * (1.0 - 0.45 * old),
            bounce: (1.0 - 0.3 * old) * (1.0 + 0.22 * mood),
            spring: (1.0 - 0.8 * old) * (1.0 - 0.35 * heavy),
            waddle: 0.04 * heavy + 0.015 * old + 0.018 * brawn + 0.006 * (1.0 - woman),
            elbow_bend: 0.25 * old + 0.08 * brawn + 0.05 * mood,
            crouch: 0.024 * frail * old,
            stoop: 0.08 * old + 0.24 * frail - 0.05 * heavy - 0.045 * mood,
            droop: -0.03 * frail - 0.07 * mood + 0.06 * mood * mood,
            toe_out: 0.09 * heavy + 0.05 * old - 0.035 * woman,
            straddle: 0.016 * heavy + 0.01 * old - 0.01 * woman,
            traits: [
                dials.get("age").clamp(0.0, 1.0),
                heavy,
                mood.clamp(-1.0, 1.0),
            ],
            ..Self::PLAIN
        }
    }

    /// A body's own posture and swing, at the usual cadence for its legs. Clips go at the usual speed too.
    pub(crate) fn in_clips(dials: &Dials) -> Self {
        Self {
            quickness: 1.0,
            ..Self::of(dials, 0.0)
        }
    }

    pub(super) fn is_suited(&self, suits: &Suits) -> bool {
        let ranges = [suits.age, suits.weight, suits.mood];
        self.traits
            .iter()
            .zip(ranges)
            .all(|(own, (least, most))| (least..=most).contains(own))
    }

    /// The same with small personal differences, from successive `draw`s between −1 and 1.
    pub fn varied(self, mut draw: impl FnMut() -> f32) -> Self {
        let [quick, arms, hips, elbows, stoop, toes, asymmetry, offset] =
            std::array::from_fn(|_| draw());
        // Habits come together: a long stride bounces, a stoop hangs the head, and turned-out feet roll the trunk.
        Self {
            quickness: self.quickness + 0.05 * quick,
            bounce: self.bounce * (1.0 - 0.22 * quick),
            arm_swing: self.arm_swing * (0.95 + 0.42 * arms),
            hip_swing: self.hip_swing * (1.0 + 0.35 * hips),
            elbow_bend: self.elbow_bend + 0.04 + 0.12 * elbows,
            stoop: self.stoop + 0.045 * stoop,
            droop: self.droop + 0.05 * stoop,
            toe_out: self.toe_out + 0.07 * toes,
            waddle: self.waddle + 0.008 * (1.0 + toes) * (1.0 - hips),
            asymmetry,
            offset,
            ..self
        }
    }
}
