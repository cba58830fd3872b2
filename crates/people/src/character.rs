//! Who someone is, as small plain data.
//!
//! A [`Character`] holds only names and slider values. The player and the strangers are made by different
//! rules and end as the same type, so anyone can be edited, saved or exported. Every method that sets
//! something checks it against the catalog; [`Character::look`] cannot fail, and passes over a name that the
//! catalog lacks, as after a reload or in a save that was made with a mod.

mod blend;
mod code;
mod fashion;
mod free_colour;
mod identity;
pub(crate) mod ids;
pub(crate) mod layers;
mod look;
mod lookalikes;
mod normal_maps;
mod outfit;
mod preset;
mod randomise;
mod save;
mod spawn;
#[cfg(test)]
mod tests;
mod variety;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use crate::catalog::{Catalog, ContentError, Sex, Slider, UnknownName};

/// The seeded random numbers that [`Character::draw_layers`] takes.
pub use flaneur_format::random::Table as RandomTable;
pub use free_colour::FreeColour;
pub use layers::WornLayer;
pub use look::{Look, WornShape};
pub use lookalikes::Glance;
pub use outfit::Worn;
pub use randomise::Aspect;
pub use variety::{Count, Variety};

/// Why a character could not be changed, saved or loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CharacterError {
    /// The catalog has nothing of that name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A value or a request that makes no sense, here described.
    #[error("{0}")]
    Invalid(String),
    /// A file or share code is damaged, or out of reach.
    #[error(transparent)]
    Stored(#[from] ContentError),
}

/// One person. Names are spelt as the catalog spells them.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Character {
    id: Option<String>,
    /// Any text; empty until they are given one.
    name: String,
    /// Only those that are not at their initial value.
    sliders: BTreeMap<String, f32>,
    /// A stranger's head: one morph target, at weight 1.
    head: Option<String>,
    skin: String,
    eyes: String,
    hair_colour: String,
    /// Each layer, with the colour chosen for it. At most one is in any slot.
    layers: BTreeMap<String, Option<String>>,
    /// The dyes of each item. Nothing records the order of dressing, so nothing can depend on it.
    outfit: BTreeMap<String, Vec<String>>,
    /// The chosen wear option and pattern of each worn item, where they are not its defaults.
    options: BTreeMap<String, String>,
    patterns: BTreeMap<String, String>,
}

impl Character {
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 40;

    /// Every slider at its initial value, the first of each colour, and only what must be worn.
    fn blank(catalog: &Catalog) -> Self {
        let first = |name: Option<&str>| name.unwrap_or_default().to_owned();
        Self {
            id: None,
            name: String::new(),
            sliders: BTreeMap::new(),
            head: None,
            skin: first(catalog.skins.names().next()),
            eyes: first(catalog.eye_colours.names().next()),
            hair_colour: first(catalog.hair_colours.names().next()),
            layers: BTreeMap::new(),
            outfit: BTreeMap::new(),
            options: BTreeMap::new(),
            patterns: BTreeMap::new(),
        }
    }

    /// What this person is called; empty if nothing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes any text as the name, up to [`Self::LONGEST_NAME`] characters and without control characters.
    pub fn set_name(&mut self, name: &str) {
        self.name = name
            .trim()
            .chars()
            .filter(|symbol| !symbol.is_control())
            .take(Self::LONGEST_NAME)
            .collect();
    }

    /// Which person of the game's gallery this is, once they have been saved there.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// With none, saving them in the game adds someone new to its gallery.
    pub fn set_id(&mut self, id: Option<String>) {
        self.id = id;
    }

    /// Takes another's id and name, and nothing of their look.
    pub fn take_identity(&mut self, other: &Self) {
        self.id.clone_from(&other.id);
        self.name.clone_from(&other.name);
    }

    /// The names of the sliders in which two people differ, if they look alike in all else.
    pub fn sliders_apart<'a>(&self, catalog: &'a Catalog, other: &Self) -> Option<Vec<&'a String>> {
        let alike = Self {
            id: self.id.clone(),
            name: self.name.clone(),
            sliders: self.sliders.clone(),
            ..other.clone()
        };
        let apart = catalog
            .sliders
            .iter()
            .filter(|slider| self.slider(slider) != other.slider(slider));
        (alike == *self).then(|| apart.map(|slider| &slider.name).collect())
    }

    /// The value of `slider`, from 0 to 1.
    pub fn slider(&self, slider: &Slider) -> f32 {
        self.sliders
            .get(&slider.name)
            .copied()
            .unwrap_or(slider.initial)
    }

    /// Sets the slider called `name` to exactly `value`, which must be from 0 to 1.
    pub fn set_slider(
        &mut self,
        catalog: &Catalog,
        name: &str,
        value: f32,
    ) -> Result<(), CharacterError> {
        let slider = catalog.sliders.find(name)?;
        if !(0.0..=1.0).contains(&value) {
            let cause = format!(
                "slider {:?} takes a number from 0 to 1, not {value:?}",
                slider.name
            );
            return Err(CharacterError::Invalid(cause));
        }
        self.put(slider, value);
        Ok(())
    }

    /// Which side of the sex slider this person is on. The very middle counts as female.
    pub fn sex(&self, catalog: &Catalog) -> Sex {
        match catalog.sliders.named(&catalog.population.sex_slider) {
            Some(slider) if self.slider(slider) > 0.5 => Sex::Male,
            _ => Sex::Female,
        }
    }

    /// The name of the skin colour.
    pub fn skin(&self) -> &str {
        &self.skin
    }

    /// The name of the eye colour.
    pub fn eyes(&self) -> &str {
        &self.eyes
    }

    /// The name of the hair colour.
    pub fn hair_colour(&self) -> &str {
        &self.hair_colour
    }

    /// Sets the skin colour to the one called `name`.
    pub fn set_skin(&mut self, catalog: &Catalog, name: &str) -> Result<(), CharacterError> {
        self.skin.clone_from(&catalog.skins.find(name)?.name);
        Ok(())
    }

    /// Sets the eye colour to the one called `name`, which may be a [`FreeColour`].
    pub fn set_eyes(&mut self, catalog: &Catalog, name: &str) -> Result<(), CharacterError> {
        self.eyes = free_colour::spelt(name, || {
            catalog.eye_colours.find(name).map(|eyes| &eyes.name)
        })?;
        Ok(())
    }

    /// Sets the hair colour to the one called `name`, which may be a [`FreeColour`].
    pub fn set_hair_colour(&mut self, catalog: &Catalog, name: &str) -> Result<(), CharacterError> {
        self.hair_colour = free_colour::spelt(name, || {
            catalog.hair_colours.find(name).map(|hair| &hair.name)
        })?;
        Ok(())
    }

    fn put(&mut self, slider: &Slider, value: f32) {
        // Adding zero turns -0 into 0, so that equal characters hash alike.
        let value = value.clamp(0.0, 1.0) + 0.0;
        if value == slider.initial {
            self.sliders.remove(&slider.name);
        } else {
            self.sliders.insert(slider.name.clone(), value);
        }
    }

    /// For names from tables, where an unknown one has already been reported as a warning.
    fn put_if_known(&mut self, catalog: &Catalog, name: &str, value: f32) {
        if let Some(slider) = catalog.sliders.named(name) {
            self.put(slider, value);
        }
    }
}

impl Hash for Character {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            id: _,
            name: _,
            sliders,
            head,
            skin,
            eyes,
            hair_colour,
            layers,
            outfit,
            options,
            patterns,
        } = self;
        sliders
            .iter()
            .for_each(|(name, value)| (name, value.to_bits()).hash(state));
        (
            head,
            skin,
            eyes,
            hair_colour,
            layers,
            outfit,
            options,
            patterns,
        )
            .hash(state);
    }
}
