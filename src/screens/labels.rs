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
    let name = ["_woman", "_man"]
        .into_iter()
        .find_map(|sex| kind.name.strip_suffix(sex))
        .unwrap_or(&kind.name)
        .replace('_', " ");
    name.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(name.chars().skip(1))
        .collect()
}

/// The name of the hat that someone has on.
pub(super) fn hat_name<'a>(catalog: &'a GameCatalog, walker: &Walker) -> Option<&'a str> {
    walker
        .character()
        .item_in(catalog, Slot::HEADWEAR)
        .map(|hat| hat.display_name.as_str())
}
