//! Dressing, and which wear option each item takes.
//!
//! Going from the skin outwards, each item takes its first option whose required flags are all set by the
//! other items and whose incompatible flags are not. That repeats until nothing changes. An item left with
//! no fitting option is not shown. Options of the name that the wearer chose are tried first.
//! The result depends on what is worn, never on the order of dressing.

use std::collections::BTreeMap;

use flaneur_format::names;

use super::{Character, CharacterError, free_colour};
use crate::catalog::{Catalog, Item, ItemDescription, Pattern, Slot, WearOption};

/// An item that someone has on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worn<'a> {
    /// What it is.
    pub item: &'a Item,
    /// The names of its dyes, one for each that the item takes.
    pub dyes: Vec<String>,
    /// The name of its pattern, if it has one.
    pub pattern: Option<String>,
    /// Which of the item's wear options applies, counting from 0, if any does.
    pub option: Option<usize>,
    /// False if no option applies, its shape file is missing, or another item obscures its slot.
    pub is_visible: bool,
}

impl<'a> Worn<'a> {
    /// The shape file of the option that applies.
    pub fn mesh(&self) -> Option<&'a str> {
        self.wear_option().map(|option| option.mesh.as_str())
    }

    /// Whether, as it is worn, it hides whatever is in `slot`.
    pub fn obscures(&self, slot: &str) -> bool {
        self.wear_option()
            .is_some_and(|option| option.obscures.iter().any(|hidden| hidden == slot))
    }

    pub(super) fn wear_option(&self) -> Option<&'a WearOption> {
        self.option.map(|index| &self.item.options[index])
    }
}

impl Character {
    /// Puts on the item called `name` in its default dyes, in place of whatever else is in its slot.
    pub fn wear(&mut self, catalog: &Catalog, name: &str) -> Result<(), CharacterError> {
        let item = catalog.items.find(name)?;
        let unwearable = |cause| {
            CharacterError::Invalid(format!("item {:?} cannot be worn: {cause}", item.name))
        };
        catalog.slots.find(&item.slot).map_err(unwearable)?;
        self.put_on(catalog, item);
        Ok(())
    }

    /// Puts on an item described as `ITEM[:OPTION][=DYE,...][@PATTERN]`, such as
    /// `shirt:sleeves rolled=white,navy@gingham`. After an error, what came before it has been done.
    ///
    /// The name of an outfit, if no item has it, changes all their clothes. Hair, glasses, any prop and any aid stay.
    pub fn dress(&mut self, catalog: &Catalog, description: &str) -> Result<(), CharacterError> {
        const KEPT: [&str; 4] = [Slot::HAIR, "eyewear", Slot::PROP, Slot::AID];
        let outfit = catalog.outfits.named(description.trim());
        let Some(outfit) = outfit.filter(|outfit| catalog.items.named(&outfit.name).is_none())
        else {
            return self.dress_in_item(catalog, description);
        };
        for slot in catalog
            .slots
            .iter()
            .filter(|slot| !slot.is_required && !KEPT.contains(&slot.name.as_str()))
        {
            self.take_off(catalog, &slot.name);
        }
        outfit
            .items
            .iter()
            .try_for_each(|item| self.dress_in_item(catalog, item))
    }

    fn dress_in_item(
        &mut self,
        catalog: &Catalog,
        description: &str,
    ) -> Result<(), CharacterError> {
        let ItemDescription {
            item,
            option,
            dyes,
            pattern,
        } = ItemDescription::parse(description);
        self.wear(catalog, item)?;
        let slot = &catalog.items.find(item)?.slot;
        option.map_or(Ok(()), |name| self.set_option(catalog, slot, name))?;
        for (channel, dye) in dyes
            .into_iter()
            .enumerate()
            .filter(|(_, dye)| !dye.is_empty())
        {
            self.set_dye(catalog, slot, channel, dye)?;
        }
        pattern.map_or(Ok(()), |name| self.set_pattern(catalog, slot, name))
    }

    /// Empties `slot`. A required slot falls back to its default item, so underwear stays on.
    pub fn take_off(&mut self, catalog: &Catalog, slot: &str) {
        let is_kept = |name: &String| {
            !catalog
                .items
                .named(name)
                .is_some_and(|item| item.name == *name && names::same(&item.slot, slot))
        };
        self.outfit.retain(|name, _| is_kept(name));
        self.options.retain(|name, _| is_kept(name));
        self.patterns.retain(|name, _| is_kept(name));
    }

    /// Moves `steps` through a cycle of nothing and then each item for `slot`. Negative steps go back.
    pub fn cycle(&mut self, catalog: &Catalog, slot: &str, steps: i32) {
        let nothing = self.required_item(catalog, slot).is_none().then_some(None);
        let ring: Vec<_> = nothing
            .into_iter()
            .chain(catalog.items_in(slot).map(Some))
            .collect();
        let current = self.item_in(catalog, slot).map(|item| &item.name);
        let position = ring
            .iter()
            .position(|item| item.map(|item| &item.name) == current)
            .unwrap_or(0);
        match ring[(position as i64 + i64::from(steps)).rem_euclid(ring.len() as i64) as usize] {
            Some(item) => self.put_on(catalog, item),
            None => self.take_off(catalog, slot),
        }
    }

    /// What is in `slot`, whether or not it shows.
    pub fn item_in<'a>(&self, catalog: &'a Catalog, slot: &str) -> Option<&'a Item> {
        let worn = self.outfit.keys().filter_map(|name| {
            let position = catalog.items.position(name)?;
            let item = &catalog.items[position];
            (names::same(&item.slot, slot) && item.name == *name).then_some(position)
        });
        let chosen = worn.min().map(|position| &catalog.items[position]);
        chosen.or_else(|| self.required_item(catalog, slot))
    }

    /// A warning for each item that is not worn because another has its slot, as in a file that was edited by hand.
    pub fn displaced(&self, catalog: &Catalog) -> Vec<String> {
        let items = self
            .outfit
            .keys()
            .filter_map(|name| catalog.items.named(name));
        items
            .filter_map(|item| {
                let worn = self
                    .item_in(catalog, &item.slot)
                    .filter(|worn| worn.name != item.name)?;
                Some(format!(
                    "\"{}\" is not worn, since \"{}\" is also in the slot \"{}\"",
                    item.name, worn.name, item.slot
                ))
            })
            .collect()
    }

    /// The name of dye `channel` (0 to 2) of the item in `slot`, if it takes that many.
    pub fn dye<'a>(&'a self, catalog: &'a Catalog, slot: &str, channel: usize) -> Option<&'a str> {
        self.dyes_of(self.item_in(catalog, slot)?).nth(channel)
    }

    /// Sets dye `channel` (0 to 2) of the item in `slot` to the dye called `name`, which may be a [`FreeColour`](super::FreeColour).
    pub fn set_dye(
        &mut self,
        catalog: &Catalog,
        slot: &str,
        channel: usize,
        name: &str,
    ) -> Result<(), CharacterError> {
        let item = self.filled_slot_item(catalog, slot)?;
        let dye = free_colour::spelt(name, || catalog.dyes.find(name).map(|dye| &dye.name))?;
        let invalid = CharacterError::Invalid;
        let mut dyes: Vec<_> = self.dyes_of(item).map(str::to_owned).collect();
        let too_many = || {
            invalid(format!(
                "item {:?} takes {} dyes",
                item.name,
                item.dyes.len()
            ))
        };
        *dyes.get_mut(channel).ok_or_else(too_many)? = dye;
        self.outfit.insert(item.name.clone(), dyes);
        Ok(())
    }

    /// How this person chose to wear the item in `slot`: one of [`Item::option_names`].
    pub fn option<'a>(&'a self, catalog: &'a Catalog, slot: &str) -> Option<&'a str> {
        self.option_of(self.item_in(catalog, slot)?)
    }

    /// Chooses how to wear the item in `slot`. Flags may still overrule the choice.
    pub fn set_option(
        &mut self,
        catalog: &Catalog,
        slot: &str,
        name: &str,
    ) -> Result<(), CharacterError> {
        let item = self.filled_slot_item(catalog, slot)?;
        let name = item.option_named(name).map_err(CharacterError::Invalid)?;
        self.put_on(catalog, item);
        choose(&mut self.options, item, name, &item.options[0].name);
        Ok(())
    }

    /// The name of the pattern of the item in `slot`, if it is one that takes a pattern.
    pub fn pattern<'a>(&'a self, catalog: &'a Catalog, slot: &str) -> Option<&'a str> {
        let item = self
            .item_in(catalog, slot)
            .filter(|item| item.takes_pattern)?;
        Some(self.pattern_of(item).unwrap_or(Pattern::PLAIN))
    }

    /// Gives the item in `slot` the pattern called `name`.
    pub fn set_pattern(
        &mut self,
        catalog: &Catalog,
        slot: &str,
        name: &str,
    ) -> Result<(), CharacterError> {
        let item = self.filled_slot_item(catalog, slot)?;
        let pattern = catalog.patterns.find(name)?;
        if !item.takes_pattern {
            return Err(CharacterError::Invalid(format!(
                "item {:?} takes no pattern",
                item.name
            )));
        }
        self.put_on(catalog, item);
        choose(
            &mut self.patterns,
            item,
            &pattern.name,
            item.pattern.as_deref().unwrap_or(Pattern::PLAIN),
        );
        Ok(())
    }

    /// Everything this person has on, innermost first, with its wear option.
    pub fn worn<'a>(&self, catalog: &'a Catalog) -> Vec<Worn<'a>> {
        let mut slots: Vec<_> = catalog.slots.iter().collect();
        slots.sort_by(|a, b| a.render_order.total_cmp(&b.render_order));
        let items = slots.into_iter().filter_map(|slot| {
            let item = self.item_in(catalog, &slot.name)?;
            // Underwear that cannot be drawn would leave its wearer without any.
            let is_drawable = item
                .options
                .iter()
                .any(|option| catalog.has_mesh(&option.mesh));
            Some(if is_drawable {
                item
            } else {
                self.required_item(catalog, &slot.name).unwrap_or(item)
            })
        });
        let dyes = |item| self.dyes_of(item).map(str::to_owned).collect();
        let pattern = |item| self.pattern_of(item).map(str::to_owned);
        let mut worn: Vec<_> = items
            .map(|item| Worn {
                item,
                dyes: dyes(item),
                pattern: pattern(item),
                option: None,
                is_visible: false,
            })
            .collect();
        choose_options(&mut worn, |item| self.option_of(item));

        let drawable = |worn: &Worn<'a>| {
            worn.wear_option()
                .filter(|option| catalog.has_mesh(&option.mesh))
        };
        for index in 0..worn.len() {
            let slot = &worn[index].item.slot;
            let is_obscured = others(&worn, index)
                .filter_map(drawable)
                .any(|option| option.obscures.contains(slot));
            worn[index].is_visible = drawable(&worn[index]).is_some() && !is_obscured;
        }
        let layer = |worn: &Worn| {
            let of_slot = || Some(catalog.slots.named(&worn.item.slot)?.render_order);
            worn.wear_option()
                .and_then(|option| option.render_order)
                .or_else(of_slot)
                .unwrap_or(0.0)
        };
        worn.sort_by(|a, b| layer(a).total_cmp(&layer(b)));
        worn
    }

    fn filled_slot_item<'a>(
        &self,
        catalog: &'a Catalog,
        slot: &str,
    ) -> Result<&'a Item, CharacterError> {
        let slot = &catalog.slots.find(slot)?.name;
        let empty = || CharacterError::Invalid(format!("nothing is worn in slot {slot:?}"));
        self.item_in(catalog, slot).ok_or_else(empty)
    }

    fn option_of<'a>(&'a self, item: &'a Item) -> Option<&'a str> {
        self.options
            .get(&item.name)
            .or(item.options.first().map(|option| &option.name))
            .map(String::as_str)
    }

    fn pattern_of<'a>(&'a self, item: &'a Item) -> Option<&'a str> {
        self.patterns
            .get(&item.name)
            .or(item.pattern.as_ref())
            .map(String::as_str)
    }

    pub(super) fn put_on(&mut self, catalog: &Catalog, item: &Item) {
        if !self.outfit.contains_key(&item.name) {
            self.take_off(catalog, &item.slot);
            let spelt = |name: &String| {
                catalog
                    .dyes
                    .named(name)
                    .map_or(name, |dye| &dye.name)
                    .clone()
            };
            self.outfit
                .insert(item.name.clone(), item.dyes.iter().map(spelt).collect());
        }
    }

    fn dyes_of<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = &'a str> {
        let chosen = self.outfit.get(&item.name).map_or(&[][..], Vec::as_slice);
        item.dyes
            .iter()
            .enumerate()
            .map(|(channel, default)| chosen.get(channel).unwrap_or(default).as_str())
    }

    fn required_item<'a>(&self, catalog: &'a Catalog, slot: &str) -> Option<&'a Item> {
        let slot = catalog.slots.named(slot).filter(|slot| slot.is_required)?;
        catalog
            .default_items(self.sex(catalog), None)
            .filter(|item| item.slot == slot.name)
            .last()
    }
}

/// Records a choice only where it is not the default, so that people who look alike are equal.
fn choose(choices: &mut BTreeMap<String, String>, item: &Item, name: &str, default: &str) {
    if names::same(name, default) {
        choices.remove(&item.name);
    } else {
        choices.insert(item.name.clone(), name.to_owned());
    }
}

fn choose_options<'a: 'b, 'b>(worn: &mut [Worn<'a>], chosen: impl Fn(&'b Item) -> Option<&'b str>) {
    // Each round fixes at least one more item of a chain of flags. A cycle of flags may never converge.
    for _ in 0..=worn.len() {
        let mut has_changed = false;
        for index in 0..worn.len() {
            let options = &worn[index].item.options;
            let wanted = chosen(worn[index].item);
            let fitting = (0..options.len()).filter(|&option| fits(&options[option], worn, index));
            let option =
                fitting.min_by_key(|&option| Some(options[option].name.as_str()) != wanted);
            has_changed |= std::mem::replace(&mut worn[index].option, option) != option;
        }
        if !has_changed {
            return;
        }
    }
    let does_not_fit = |worn: &[Worn], index: usize| {
        worn[index]
            .wear_option()
            .is_some_and(|option| !fits(option, worn, index))
    };
    while let Some(index) = (0..worn.len()).find(|&index| does_not_fit(worn, index)) {
        worn[index].option = None;
    }
}

/// Whether the item at `index` may take `option`, given the options that the others have.
fn fits(option: &WearOption, worn: &[Worn], index: usize) -> bool {
    let is_set = |flag| {
        others(worn, index)
            .filter_map(Worn::wear_option)
            .any(|other| other.sets.contains(flag))
    };
    option.requires.iter().all(is_set) && !option.excludes.iter().any(is_set)
}

fn others<T>(all: &[T], index: usize) -> impl Iterator<Item = &T> {
    all[..index].iter().chain(&all[index + 1..])
}

#[cfg(test)]
mod tests;
