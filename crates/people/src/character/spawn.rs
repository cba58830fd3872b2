//! Strangers. Each is drawn from a random table of their own, always in this order:
//!
//! 1. the kind of NPC;
//! 2. as in Saints Row: the palette (a primary colour, a secondary under it, a tertiary under that), each
//!    prop group (its chance, an item, a sub-item), the head, and the hair tint;
//! 3. Flaneur's own: height, the population's traits (build, age), skin, eyes and features; prints; fashions;
//!    and the cast's dress and heritage.
//!
//! A choice among nothing takes no draw.

mod contrast;

use flaneur_format::names;
use flaneur_format::random::Table;

use super::Character;
use super::randomise::rounded;
use crate::catalog::{Catalog, Definition, ItemDescription, Npc, PropDye, PropItem, Sex, Trait};

impl Character {
    /// Stranger `index` in the crowd of `seed`: the same person in a crowd of any size.
    pub fn npc(catalog: &Catalog, seed: u32, index: u32) -> Self {
        Self::spawn(catalog, &mut Table::for_npc(seed, index))
    }

    /// What kind of stranger that is; `None` if the content has no kinds.
    pub fn npc_kind(catalog: &Catalog, seed: u32, index: u32) -> Option<&Npc> {
        draw_kind(catalog, &mut Table::for_npc(seed, index)).map(|(npc, _)| npc)
    }

    pub(super) fn spawn(catalog: &Catalog, table: &mut Table) -> Self {
        match draw_kind(catalog, table) {
            Some((npc, definition)) => Self::spawn_as(catalog, npc, definition, table),
            None => Self::new(catalog),
        }
    }

    fn spawn_as(catalog: &Catalog, npc: &Npc, definition: &Definition, table: &mut Table) -> Self {
        let mut character = Self::blank(catalog);
        let palette = draw_palette(catalog, npc, table);
        for prop in &definition.props {
            if table.rand_int(1, 100) <= prop.chance {
                character.draw_item(catalog, &prop.items, &palette, table);
            }
        }
        if let Some(head) = table.pick(&definition.heads) {
            character.head = Some(head.target.clone());
            if let Some(tint) = table
                .pick(&head.hair_colours)
                .and_then(|name| catalog.hair_colours.named(name))
            {
                character.hair_colour.clone_from(&tint.name);
            }
        }
        let sex = npc
            .sex
            .or_else(|| table.pick(&[Sex::Female, Sex::Male]).copied());
        character.draw_body(catalog, definition, sex.unwrap_or(Sex::Female), table);
        character.draw_skin(catalog, table);
        character.draw_eyes_and_features(catalog, table);
        character.draw_prints(catalog, table);
        character.follow_fashions(catalog, table);
        character.dress_for_cast(catalog, &palette, table);
        character.draw_heritage(catalog, table);

        character.set_off_from_skin(catalog, &palette);
        character.darken_hair_that_passes_for_skin(catalog);
        character
    }

    /// One draw, weighted by the cast's shares, if it has any.
    fn draw_heritage(&mut self, catalog: &Catalog, table: &mut Table) {
        let heritages = catalog
            .cast
            .heritages
            .iter()
            .map(|(name, &shares)| (name, shares.into()));
        if let Some(heritage) = draw_weighted(heritages.collect(), table) {
            self.put_if_known(catalog, heritage, 1.0);
        }
    }

    /// One draw for each assorted item whose option has not been named, in order of slot.
    fn draw_prints(&mut self, catalog: &Catalog, table: &mut Table) {
        for slot in catalog.slots.iter() {
            let open = (self.item_in(catalog, &slot.name))
                .filter(|item| item.is_assorted && !self.options.contains_key(&item.name));
            if let Some(print) = open.and_then(|item| table.pick(&item.option_names()).copied()) {
                self.set_option(catalog, &slot.name, print)
                    .expect("the option is the item's own");
            }
        }
    }

    /// One roll of 1 to 100 against the running total of the chances; then the same for the sub-items.
    fn draw_item(
        &mut self,
        catalog: &Catalog,
        choices: &[PropItem],
        palette: &[&str],
        table: &mut Table,
    ) {
        if choices.is_empty() {
            return;
        }
        let mut roll = table.rand_int(1, 100);
        let Some(choice) = choices.iter().find(|choice| {
            roll -= choice.chance;
            roll <= 0
        }) else {
            return;
        };
        if let Some(item) = catalog
            .items
            .named(ItemDescription::parse(&choice.item).item)
        {
            // An unknown option or pattern has been warned of: the default stays.
            let _ = self.dress(catalog, &choice.item);
            for (channel, dye) in choice.dyes.iter().enumerate() {
                let name = match dye {
                    PropDye::Drawn(depth) => palette.get(*depth).copied(),
                    PropDye::Named(name) => Some(name.as_str()),
                };
                // An unknown dye has been warned of, and a spare one does no harm: the default stays.
                let _ = name.map(|name| self.set_dye(catalog, &item.slot, channel, name));
            }
        }
        self.draw_item(catalog, &choice.sub_items, palette, table);
    }

    fn draw_body(
        &mut self,
        catalog: &Catalog,
        definition: &Definition,
        sex: Sex,
        table: &mut Table,
    ) {
        let population = &catalog.population;
        // The bell reaches 3 at most, and `variation` is the largest deviation.
        let scale = definition.height + definition.variation * table.bell() / 3.0;
        let height = 0.5 + 0.5 * (scale - 1.0) / population.height_span;
        self.put_if_known(catalog, &population.height_slider, rounded(height));

        let mut rules: Vec<_> = population
            .traits
            .iter()
            .filter(|rule| rule.applies_to(sex))
            .cloned()
            .collect();
        for change in &definition.traits {
            let position = rules
                .iter()
                .position(|rule| names::same(&rule.slider, &change.slider));
            let position = position.unwrap_or_else(|| {
                let slider = change.slider.clone();
                rules.push(Trait {
                    slider,
                    opposite: None,
                    beyond: Vec::new(),
                    skew: 0.0,
                    sex: None,
                    chance: 1.0,
                    mean: 0.5,
                    spread: 0.0,
                });
                rules.len() - 1
            });
            let rule = &mut rules[position];
            rule.chance = change.chance.unwrap_or(rule.chance);
            rule.mean = change.mean.unwrap_or(rule.mean);
            rule.spread = change.spread.unwrap_or(rule.spread);
        }
        for (slider, shift) in &catalog.cast.shifts {
            let shifted = rules
                .iter_mut()
                .filter(|rule| names::same(&rule.slider, slider));
            shifted.for_each(|rule| rule.mean += shift);
        }
        let drawn: Vec<f32> = rules
            .iter()
            .map(|rule| self.draw_trait(catalog, rule, table))
            .collect();
        for (rule, value) in rules.iter().zip(drawn).filter(|&(_, value)| value > 1.0) {
            for slider in rule
                .beyond
                .iter()
                .filter_map(|name| catalog.sliders.named(name))
            {
                self.put(slider, rounded(self.slider(slider) + value - 1.0));
            }
        }
    }

    /// Among the skins that are likely with this hair colour and, where both can hold, this hair style.
    fn draw_skin(&mut self, catalog: &Catalog, table: &mut Table) {
        let lowest = catalog
            .hair_colours
            .named(&self.hair_colour)
            .map_or(0.0, |hair| hair.min_skin_brightness);
        let items = self
            .outfit
            .keys()
            .filter_map(|name| catalog.items.named(name));
        let highest = items
            .map(|item| item.max_skin_brightness)
            .fold(1.0, f32::min);
        let between = |highest| -> Vec<_> {
            catalog
                .skins
                .iter()
                .filter(|skin| (lowest..=highest).contains(&skin.brightness))
                .collect()
        };
        let likely = Some(between(highest))
            .filter(|skins| !skins.is_empty())
            .unwrap_or_else(|| between(1.0));
        if let Some(skin) = table.pick(&likely) {
            self.skin.clone_from(&skin.name);
        }
    }
}

/// One draw, weighted by each kind's frequency.
fn draw_kind<'a>(catalog: &'a Catalog, table: &mut Table) -> Option<(&'a Npc, &'a Definition)> {
    let kinds = kinds(catalog)
        .into_iter()
        .map(|kind| (kind, kind.0.frequency));
    draw_weighted(kinds.collect(), table)
}

/// One draw among choices, each with its shares; no draw if there are no shares.
fn draw_weighted<T>(choices: Vec<(T, usize)>, table: &mut Table) -> Option<T> {
    let last = choices
        .iter()
        .map(|(_, shares)| shares)
        .sum::<usize>()
        .checked_sub(1)?;
    let mut roll = i64::from(table.rand_int(0, last as i32));
    let drawn = choices.into_iter().find(|&(_, shares)| {
        roll -= shares as i64;
        roll < 0
    });
    drawn.map(|(choice, _)| choice)
}

/// The NPCs who have something to wear. Saints Row's own NPCs have nothing, since they name meshes that Flaneur lacks.
pub(super) fn kinds(catalog: &Catalog) -> Vec<(&Npc, &Definition)> {
    let has_clothes = |definition: &&Definition| {
        definition
            .props
            .iter()
            .flat_map(|prop| &prop.items)
            .any(|choice| {
                catalog
                    .items
                    .named(ItemDescription::parse(&choice.item).item)
                    .is_some()
            })
    };
    let with_definition = |npc: &'_ Npc| {
        catalog
            .definitions
            .named(&npc.definition)
            .filter(has_clothes)
    };
    catalog
        .npcs
        .iter()
        .filter_map(|npc| Some((npc, with_definition(npc)?)))
        .collect()
}

/// The dyes down one branch of the NPC's palette tree.
fn draw_palette<'a>(catalog: &'a Catalog, npc: &Npc, table: &mut Table) -> Vec<&'a str> {
    let primaries = npc
        .palette
        .as_ref()
        .and_then(|name| catalog.palettes.named(name));
    let primary = primaries.and_then(|primaries| table.pick(primaries));
    std::iter::successors(primary, |node| table.pick(&node.under))
        .map(|node| node.dye.as_str())
        .collect()
}

#[cfg(test)]
mod tests;
