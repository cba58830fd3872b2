//! The events that a step reports, for sound, rumble and the screens.

use glam::Vec3;

use crate::content::Remark;

/// Something that could be heard or felt. People are given as indices into [`Street::walkers`](super::Street::walkers).
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Happening {
    /// A foot met the ground.
    Footfall {
        walker: usize,
        position: Vec3,
    },
    Voice {
        walker: usize,
        remark: Remark,
    },
    /// A hat came off or went on.
    Hat,
    /// A player walked into someone.
    Bump,
    /// The player came down from a jump.
    Landing,
    /// A swap of hats is over; or, if the two never `met`, given up.
    Swapped {
        pair: [usize; 2],
        met: bool,
    },
}
