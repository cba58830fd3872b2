//! Random faces and random people, each fixed by a seed.

use std::collections::BTreeMap;

use flaneur_format::names;
use flaneur_format::random::Table;

use super::Character;
use crate::catalog::{Catalog, Layer, Slider, Slot, Trait};
use crate::maths::Portable;

/// How many people a roll with locks draws, to find the one who best suits what is locked.
const CANDIDATES: usize = 12;

/// A part of someone that a roll can leave as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aspect {
    /// The set of sliders that has the sex slider in it, and any stick or wheelchair.
    Body,
    /// The other sliders, the parts of the face, and the colour of the eyes.
    Face,
    /// Its colour, and marks, make-up and tattoos.
    Skin,
    /// Its style and colour.
    Hair,
    /// Everything else that is worn.
    Clothes,
}

impl Aspect {
    /// Every aspect. Together they cover the whole person.
    pub const ALL: [Self; 5] = [
        Self::Body,
        Self::Face,
        Self::Skin,
        Self::Hair,
        Self::Clothes,
    ];

    /// What the player sees.
    pub fn name(self) -> &'static str {
        ["Body", "Face", "Skin", "Hair", "Clothes"][self as usize]
    }

    fn of_slider(catalog: &Catalog, slider: &Slider) -> Self {
        let sex = catalog.sliders.named(&catalog.population.sex_slider);
        if sex.is_some_and(|sex| sex.set == slider.set) {
            Self::Body
        } else {
            Self::Face
        }
    }

    fn of_layer(catalog: &Catalog, layer: Option<&Layer>) -> Self {
        let slot = layer.and_then(|layer| catalog.layer_slots.named(&layer.slot));
        if slot.is_some_and(|slot| slot.is_feature()) {
            Self::Face
        } else {
            Self::Skin
        }
    }

    fn of_item(catalog: &Catalog, name: &str) -> Self {
        match catalog.items.named(name).map(|item| item.slot.as_str()) {
            Some(Slot::HAIR) => Self::Hair,
            Some(Slot::AID) => Self::Body,
            _ => Self::Clothes,
        }
    }
}

impl Character {
    /// A whole plausible person: a stranger's build, age, colouring and clothes, with a face of their own.
    pub fn random(catalog: &Catalog, seed: u32) -> Self {
        Self::draw_person(catalog, &mut Table::new(seed))
    }

    /// Becomes a random person in all but the `locked` aspects. With none, that is [`Self::random`]; with any,
    /// it is whoever of several is nearest in sex, build and colouring, so that the new parts suit the locked ones.
    /// Sliders whose `Rand_Range` is 0 stay, and so does the name while the face does.
    pub fn reroll(&mut self, catalog: &Catalog, seed: u32, locked: &[Aspect]) {
        let table = &mut Table::new(seed);
        let candidates = (0..if locked.is_empty() { 1 } else { CANDIDATES })
            .map(|_| Self::draw_person(catalog, table));
        let candidates =
            candidates.map(|candidate| (self.mismatch(catalog, &candidate, locked), candidate));
        let Some((_, new)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return;
        };
        let old = std::mem::replace(self, new);
        locked
            .iter()
            .for_each(|&aspect| self.adopt(catalog, &old, aspect));
        let is_never_drawn =
            |slider: &&Slider| slider.rand_range == 0.0 && is_in_a_drawn_set(catalog, slider);
        catalog
            .sliders
            .iter()
            .filter(is_never_drawn)
            .for_each(|slider| self.put(slider, old.slider(slider)));
    }

    /// The creator's Randomise. It draws each slider of each face set, in table order, from within its
    /// `Rand_Range` of 0.5; then an eye colour; then features such as freckles.
    pub fn randomise(&mut self, catalog: &Catalog, seed: u32) {
        let table = &mut Table::new(seed);
        self.draw_face(catalog, |slider| {
            table.rand_float(0.5 - slider.rand_range, 0.5 + slider.rand_range)
        });
        self.draw_eyes_and_features(catalog, table);
    }

    pub(super) fn draw_person(catalog: &Catalog, table: &mut Table) -> Self {
        let mut character = Self::spawn(catalog, table);
        if let Some(preset) = table.pick(&catalog.presets) {
            character.put_if_known(catalog, &preset.heritage, 1.0);
        }
        let sex = character.sex(catalog);
        for rule in catalog
            .population
            .rolled_traits
            .iter()
            .filter(|rule| rule.applies_to(sex))
        {
            character.draw_trait(catalog, rule, table);
        }
        // On a bell curve, so that few of a hundred sliders are far out at once.
        character.draw_face(catalog, |slider| {
            slider.initial + slider.rand_range * (0.5 * table.bell()).clamp(-1.0, 1.0)
        });
        for slider in catalog.sliders.iter() {
            character.put(slider, (character.slider(slider) * 100.0).round() / 100.0);
        }
        character
    }

    fn draw_face(&mut self, catalog: &Catalog, mut draw: impl FnMut(&Slider) -> f32) {
        // A stranger's head would add to the new face instead of being replaced by it.
        self.head = None;
        let is_drawn =
            |slider: &&Slider| slider.rand_range > 0.0 && is_in_a_drawn_set(catalog, slider);
        catalog
            .sliders
            .iter()
            .filter(is_drawn)
            .for_each(|slider| self.put(slider, draw(slider)));
    }

    /// A cost for how far another person differs from this one in sex, and in the `locked` build or colouring.
    fn mismatch(&self, catalog: &Catalog, other: &Self, locked: &[Aspect]) -> f32 {
        let brightness = |person: &Self| {
            catalog
                .skins
                .named(&person.skin)
                .map_or(1.0, |skin| skin.brightness)
        };
        let body = catalog
            .sliders
            .iter()
            .filter(|slider| Aspect::of_slider(catalog, slider) == Aspect::Body);
        let build: f32 = body
            .map(|slider| (self.slider(slider) - other.slider(slider)).whole_power(2))
            .sum();
        let keeps = |aspect| f32::from(locked.contains(&aspect));
        100.0 * f32::from(self.sex(catalog) != other.sex(catalog))
            + keeps(Aspect::Body) * build
            + keeps(Aspect::Skin).max(keeps(Aspect::Hair))
                * (brightness(self) - brightness(other)).abs()
    }

    /// Takes one aspect from someone else. Names that the catalog lacks go with the face, skin and clothes.
    pub(super) fn adopt(&mut self, catalog: &Catalog, from: &Self, aspect: Aspect) {
        fn copy<T: Clone>(
            to: &mut BTreeMap<String, T>,
            from: &BTreeMap<String, T>,
            wanted: impl Fn(&str) -> bool,
        ) {
            to.retain(|name, _| !wanted(name));
            to.extend(
                from.iter()
                    .filter(|(name, _)| wanted(name))
                    .map(|(name, value)| (name.clone(), value.clone())),
            );
        }
        let of_slider = |name: &str| {
            catalog
                .sliders
                .named(name)
                .map_or(Aspect::Face, |it| Aspect::of_slider(catalog, it))
        };
        let is_worn_part = |name: &str| Aspect::of_item(catalog, name) == aspect;
        copy(&mut self.sliders, &from.sliders, |name| {
            of_slider(name) == aspect
        });
        copy(&mut self.layers, &from.layers, |name| {
            Aspect::of_layer(catalog, catalog.layers.named(name)) == aspect
        });
        copy(&mut self.outfit, &from.outfit, is_worn_part);
        copy(&mut self.options, &from.options, is_worn_part);
        copy(&mut self.patterns, &from.patterns, is_worn_part);
        match aspect {
            Aspect::Face => {
                self.head.clone_from(&from.head);
                self.eyes.clone_from(&from.eyes);
                self.take_identity(from);
            }
            Aspect::Skin => self.skin.clone_from(&from.skin),
            Aspect::Hair => self.hair_colour.clone_from(&from.hair_colour),
            Aspect::Body | Aspect::Clothes => {}
        }
    }

    pub(super) fn draw_eyes_and_features(&mut self, catalog: &Catalog, table: &mut Table) {
        let brightness = catalog
            .skins
            .named(&self.skin)
            .map_or(1.0, |skin| skin.brightness);
        let likely: Vec<_> = catalog
            .eye_colours
            .iter()
            .filter(|eyes| eyes.min_skin_brightness <= brightness)
            .collect();
        if let Some(eyes) = table.pick(&likely) {
            self.eyes.clone_from(&eyes.name);
        }
        self.draw_layers(catalog, table, |_| true);
    }

    /// Always takes four random numbers, so that changing one trait's numbers leaves the later draws alone.
    /// Gives the value that was drawn, which may be beyond the slider's ends; 0 for someone who lacks the trait.
    pub(super) fn draw_trait(&mut self, catalog: &Catalog, rule: &Trait, table: &mut Table) -> f32 {
        let has_it = table.rand_int(1, 100) as f32 <= (rule.chance * 100.0).round();
        let bell = table.bell();
        let value = rule.mean + rule.spread * (bell + rule.skew * (bell * bell - 1.0));
        let opposite = rule
            .opposite
            .iter()
            .map(|(name, factor)| (name, -value * factor));
        for (name, value) in opposite.chain([(&rule.slider, value)]) {
            if let Some(slider) = catalog.sliders.named(name) {
                self.put(
                    slider,
                    if has_it {
                        rounded(value)
                    } else {
                        slider.initial
                    },
                );
            }
        }
        f32::from(has_it) * value
    }
}

fn is_in_a_drawn_set(catalog: &Catalog, slider: &Slider) -> bool {
    !catalog
        .population
        .sets_not_randomised
        .iter()
        .any(|set| names::same(set, &slider.set))
}

/// To thousandths, which keeps saves readable and share codes short.
pub(super) fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests;
