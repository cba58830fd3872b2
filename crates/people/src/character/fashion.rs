//! Changes to a whole outfit: undressing, and the items that mods and casts give to some strangers.

use flaneur_format::random::Table;

use super::Character;
use crate::catalog::{Catalog, Item, ItemDescription};

impl Character {
    /// The same person in nothing but what the required slots hold.
    pub fn undressed(&self, catalog: &Catalog) -> Self {
        let mut undressed = self.clone();
        catalog
            .slots
            .iter()
            .filter(|slot| !slot.is_required)
            .for_each(|slot| undressed.take_off(catalog, &slot.name));
        undressed
    }

    /// Two draws for each of the cast's additions. `palette` has the dyes that they drew. What is worn for a faith stays on.
    pub(super) fn dress_for_cast(
        &mut self,
        catalog: &Catalog,
        palette: &[&str],
        table: &mut Table,
    ) {
        for slot in &catalog.cast.without {
            if self
                .item_in(catalog, slot)
                .is_some_and(|item| !item.is_religious)
            {
                self.take_off(catalog, slot);
            }
        }
        for addition in &catalog.cast.dress {
            let is_chosen = table.rand_int(1, 100) <= addition.chance.into()
                && addition.sex.is_none_or(|sex| sex == self.sex(catalog));
            let Some(described) = table.pick(&addition.items).filter(|_| is_chosen) else {
                continue;
            };
            let ItemDescription { item, dyes, .. } = ItemDescription::parse(described);
            // Unknown names have been warned of, and a spare dye does no harm.
            if let Some(item) = catalog
                .items
                .named(item)
                .filter(|item| self.item_in(catalog, &item.slot).is_none())
            {
                let _ = self.dress(catalog, described);
                // The tertiary colour sets off what is worn beneath.
                for (channel, dye) in palette.iter().rev().enumerate().filter(|_| dyes.is_empty()) {
                    let _ = self.set_dye(catalog, &item.slot, channel, dye);
                }
            }
        }
    }

    /// One draw for each fashion. An item does not replace one that also covers other slots, as a dress does.
    pub(super) fn follow_fashions(&mut self, catalog: &Catalog, table: &mut Table) {
        for fashion in catalog.fashions.iter() {
            if table.rand_int(1, 100) > fashion.chance {
                continue;
            }
            // Unknown names have been warned of.
            let _ = fashion
                .slider
                .as_ref()
                .map(|slider| self.set_slider(catalog, slider, 1.0));
            let Some(described) = &fashion.item else {
                continue;
            };
            let slot = catalog
                .items
                .named(ItemDescription::parse(described).item)
                .map(|item| &item.slot);
            let is_optional = |slot: &String| {
                catalog
                    .slots
                    .named(slot)
                    .is_some_and(|slot| !slot.is_required)
            };
            let covers_other_slots = |old: &Item| {
                old.options
                    .iter()
                    .flat_map(|option| &option.obscures)
                    .any(is_optional)
            };
            if slot.is_some_and(|slot| !self.item_in(catalog, slot).is_some_and(covers_other_slots))
            {
                let _ = self.dress(catalog, described);
            }
        }
    }
}
