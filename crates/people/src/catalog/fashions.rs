//! `npc_fashions.xtbl`: how a mod gives an item or a slider to some strangers without replacing their definitions.

use super::fields::{Fields, Parsed};
use super::references::ReferenceKind;

/// An item or a slider that a stranger of any kind has a chance of getting.
#[derive(Clone, Debug)]
pub(crate) struct Fashion {
    /// A percentage.
    pub chance: i32,
    /// An item to put on, described as for `--wear`.
    pub item: Option<String>,
    /// A slider to set to 1.
    pub slider: Option<String>,
}

pub(super) fn parse(row: Fields) -> Parsed<Fashion> {
    Ok(Fashion {
        chance: row.number("Chance", 0.0..=100.0)?.round() as i32,
        item: row.optional_reference("Item", ReferenceKind::Item)?,
        slider: row.optional_reference("Slider", ReferenceKind::Slider)?,
    })
}
