//! Names from the content, as the interface shows them.

use flaneur_people::catalog::{Npc, Slot};

use crate::content::GameCatalog;
use crate::street::Walker;

/// A name from a table with its first letter in capitals, and spaces for underscores.
pub(super) fn capitalised(name: &str) -> String {
    let first = name.ceil_char_boundary(1);
    name[..first].to_uppercase() + &name[first..].replace('_', " ")
}

/// What a kind of stranger is called on the screen: `office_worker_woman` is "Office worker".
pub(super) fn kind_name(kind: &Npc) -> String {
    capitalised(trade_and_sex(kind).0)
}

/// The same, where kinds are told apart: "Office worker (women)".
pub(super) fn group_name(kind: &Npc) -> String {
    kind_name(kind) + trade_and_sex(kind).1
}

fn trade_and_sex(kind: &Npc) -> (&str, &'static str) {
    let mut sexes = [("_woman", " (women)"), ("_man", " (men)")].into_iter();
    sexes
        .find_map(|(ending, sex)| Some((kind.name.strip_suffix(ending)?, sex)))
        .unwrap_or((&kind.name, ""))
}

/// The name of the hat that someone has on.
pub(super) fn hat_name<'a>(catalog: &'a GameCatalog, walker: &Walker) -> Option<&'a str> {
    walker
        .character()
        .item_in(catalog, Slot::HEADWEAR)
        .map(|hat| hat.display_name.as_str())
}

/// An hour from 0 to 24 as a clock shows it, to ten minutes.
pub(super) fn time_of_day(hour: f32) -> String {
    format!("{:02}:{:02}", hour as u32, (hour.fract() * 6.0) as u32 * 10)
}

/// Such as "1 swap" and "3 swaps".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Such as "1:05".
pub(super) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A dot for each rank of a hat, the first being 0.
pub(super) fn dots(rank: usize) -> String {
    "•".repeat(rank + 1)
}
