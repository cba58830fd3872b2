//! The order in which gestures lie over each other.

use crate::catalog::Side;

/// What a gesture is for. A new one replaces the last on its track, and later tracks lie over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Track {
    /// The hands on a wheelchair's rims, which any gesture may take them from.
    Wheeling,
    /// A stance, or a way of holding the arms, kept for a while.
    Posture,
    /// A brief gesture, such as a wave or a shrug.
    Remark,
    /// Holding a prop.
    Carrying,
    /// Doing something with a prop.
    Using,
    /// The left hand alone, holding something.
    LeftHand,
    /// The right hand alone, holding something.
    RightHand,
}

impl Track {
    /// The track of one hand alone.
    pub fn of_hand(side: Side) -> Self {
        [Self::LeftHand, Self::RightHand][side as usize]
    }
}
