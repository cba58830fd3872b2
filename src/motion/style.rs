//! What tells one person's walk from another's.

/// One person's manner of moving. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Multiplies the cadence, and so divides the stride.
    pub(super) quickness: f32,
    /// Multiplies the swing of the arms.
    pub(super) arm_swing: f32,
    /// Multiplies the roll and turn of the pelvis.
    pub(super) hip_swing: f32,
    /// Added to the bend of the elbows.
    pub(super) elbow_bend: f32,
    /// How far the upper back is rounded.
    pub(super) stoop: f32,
    /// How far the feet turn out beyond the rest pose.
    pub(super) toe_out: f32,
    /// From −1 to 1: which foot stands ahead and which arm swings further.
    pub(super) asymmetry: f32,
    /// From −1 to 1: where in the stride and the idle loop this person starts.
    pub(super) offset: f32,
}

impl Style {
    /// The middle of every range.
    pub const PLAIN: Self = Self {
        quickness: 1.0,
        arm_swing: 1.0,
        hip_swing: 1.0,
        elbow_bend: 0.0,
        stoop: 0.0,
        toe_out: 0.0,
        asymmetry: 0.0,
        offset: 0.0,
    };

    /// A style that departs from the plain one by successive `draw`s, each from −1 to 1.
    pub fn varied(mut draw: impl FnMut() -> f32) -> Self {
        Self {
            quickness: 1.02 + 0.05 * draw(),
            arm_swing: 0.95 + 0.35 * draw(),
            hip_swing: 1.0 + 0.35 * draw(),
            elbow_bend: 0.03 + 0.08 * draw(),
            stoop: 0.02 + 0.05 * draw(),
            toe_out: 0.06 * draw(),
            asymmetry: draw(),
            offset: draw(),
        }
    }
}
