//! Changes to a whole outfit: undressing, and the items that mods give to some strangers.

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
