//! Who has which hat, who likes which, and moving one from head to head.

use flaneur_people::catalog::{Catalog, Item, Slot};
use flaneur_people::character::Character;

use super::{Dice, Street};
use crate::content::{GameCatalog, Taste};

impl Street {
    /// The hat that a walker could part with.
    pub(crate) fn hat<'a>(&self, catalog: &'a Catalog, walker: usize) -> Option<&'a Item> {
        let walker = Some(&self.walkers[walker]).filter(|walker| walker.has_hat())?;
        walker.character().item_in(catalog, Slot::HEADWEAR)
    }

    /// `None` for anyone who is not of the seed.
    pub(crate) fn taste<'a>(&self, catalog: &'a GameCatalog, walker: usize) -> Option<&'a Taste> {
        Some(
            catalog
                .lines
                .taste(self.layout.seed as u32, self.npc_index(walker)?),
        )
    }

    /// Whether a hat is of a walker's taste.
    pub(crate) fn likes(&self, catalog: &GameCatalog, walker: usize, hat: Option<&Item>) -> bool {
        self.taste(catalog, walker)
            .zip(hat)
            .is_some_and(|(taste, hat)| taste.includes(hat))
    }

    /// Whether a walker is of a temper to wave back.
    pub(crate) fn is_warm(&self, walker: usize) -> bool {
        self.temper(walker).waves
    }

    /// The seed's strangers who do not run, and so can be caught up with, in an order that the dice choose.
    pub(crate) fn shuffled_strollers(&self, dice: &mut Dice) -> Vec<usize> {
        let mut strollers: Vec<usize> = (1..=self.npcs)
            .filter(|&walker| !self.minds[walker].is_jogger())
            .collect();
        strollers.sort_by_cached_key(|_| dice.below(1 << 24));
        strollers
    }
}

/// What someone has on their head, with its dyes and pattern, as [`Character::dress`] takes it.
pub(crate) fn describe_hat(catalog: &Catalog, wearer: &Character) -> Option<String> {
    let hat = wearer
        .worn(catalog)
        .into_iter()
        .find(|worn| worn.item.slot == Slot::HEADWEAR)?;
    let pattern = hat
        .pattern
        .map(|pattern| format!("@{pattern}"))
        .unwrap_or_default();
    Some(format!("{}={}{pattern}", hat.item.name, hat.dyes.join(",")))
}

/// `wearer` in the hat that is described, or bareheaded if there is none or the catalog lacks it.
pub(crate) fn in_hat(catalog: &Catalog, wearer: &Character, hat: Option<&str>) -> Character {
    let mut wearer = wearer.clone();
    wearer.take_off(catalog, Slot::HEADWEAR);
    if hat.is_none_or(|hat| wearer.dress(catalog, hat).is_err()) {
        return wearer;
    }
    // A hood that would hide it comes down.
    let hood = wearer
        .worn(catalog)
        .into_iter()
        .find(|worn| worn.option > Some(0) && worn.obscures(Slot::HEADWEAR))
        .map(|worn| worn.item);
    if let Some(item) = hood {
        wearer
            .set_option(catalog, &item.slot, item.option_names()[0])
            .ok();
    }
    wearer
}
