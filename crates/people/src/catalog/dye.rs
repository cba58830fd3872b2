//! How shapes and patterns refer to an item's colours.

use serde::Deserialize;

/// One of the three dyes that an item can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Dye {
    Primary,
    Secondary,
    Tertiary,
}
