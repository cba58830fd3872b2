//! What someone gets about with.

use crate::catalog::Side;

/// A walking stick or a wheelchair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aid {
    /// A walking stick, in that hand.
    Stick(Side),
    /// A wheelchair that they push themself.
    Wheelchair,
}
