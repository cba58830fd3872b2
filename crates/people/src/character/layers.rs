//! A person's layers: the parts and marks of their face, their make-up, body hair and tattoos.

use flaneur_format::names;
use flaneur_format::random::Table;
use glam::Vec3;

use super::{Character, CharacterError};
use crate::catalog::{Catalog, Layer, LayerSlot, Slider};

/// A layer as it is worn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WornLayer {
    /// The layer's name.
    pub name: String,
    /// The slot it fills.
    pub slot: String,
    /// Linear RGB. With none, it follows the hair.
    pub colour: Option<Vec3>,
}

impl Character {
    /// The layer in the slot called `slot`.
    pub fn layer<'a>(&self, catalog: &'a Catalog, slot: &str) -> Option<&'a Layer> {
        let mut worn = self
            .layers
            .keys()
            .filter_map(|name| catalog.layers.named(name));
        worn.find(|layer| names::same(&layer.slot, slot))
    }

    /// The name of that layer's colour: the one chosen, or else its own.
    pub fn layer_colour<'a>(&'a self, catalog: &'a Catalog, slot: &str) -> Option<&'a str> {
        let layer = self.layer(catalog, slot)?;
        self.layers
            .get(&layer.name)
            .and_then(Option::as_deref)
            .or(layer.colour.as_deref())
    }

    /// Puts the layer called `name` in its slot. A colour that was chosen for the slot stays.
    pub fn set_layer(&mut self, catalog: &Catalog, name: &str) -> Result<(), CharacterError> {
        let layer = catalog.layers.find(name)?;
        let colour = self
            .layer(catalog, &layer.slot)
            .and_then(|old| self.layers.remove(&old.name));
        self.layers.insert(layer.name.clone(), colour.flatten());
        Ok(())
    }

    /// Colours the layer in `slot`, or with `None` gives it back its own colour.
    pub fn set_layer_colour(
        &mut self,
        catalog: &Catalog,
        slot: &str,
        colour: Option<&str>,
    ) -> Result<(), CharacterError> {
        let slot = catalog.layer_slots.find(slot)?;
        let invalid =
            |cause: &str| CharacterError::Invalid(format!("layer slot {:?} {cause}", slot.name));
        let layer = self
            .layer(catalog, &slot.name)
            .ok_or_else(|| invalid("is empty"))?;
        if colour.is_some() && slot.colours.is_empty() {
            return Err(invalid("takes no colour"));
        }
        let colour = colour
            .map(|name| {
                super::free_colour::spelt(name, || {
                    catalog.layer_colours.find(name).map(|swatch| &swatch.name)
                })
            })
            .transpose()?;
        self.layers.insert(layer.name.clone(), colour);
        Ok(())
    }

    /// [`Self::set_layer`], then [`Self::set_layer_colour`] for its slot.
    pub fn set_coloured_layer(
        &mut self,
        catalog: &Catalog,
        name: &str,
        colour: Option<&str>,
    ) -> Result<(), CharacterError> {
        self.set_layer(catalog, name)?;
        self.set_layer_colour(catalog, &catalog.layers.find(name)?.slot, colour)
    }

    /// Empties the slot called `slot`. A face with no eyes, nose or the like chosen has the plain ones.
    pub fn clear_layer(&mut self, catalog: &Catalog, slot: &str) {
        self.layer(catalog, slot)
            .and_then(|old| self.layers.remove(&old.name));
    }

    /// Draws a layer that fits this person's sex and skin, or none, for each slot of the face that is
    /// `wanted`. Wanted or not, each slot takes two random numbers, so that locking one changes no other.
    pub fn draw_layers(
        &mut self,
        catalog: &Catalog,
        table: &mut Table,
        wanted: impl Fn(&LayerSlot) -> bool,
    ) {
        let sex = self.sex(catalog);
        let brightness = catalog
            .skins
            .named(&self.skin)
            .map_or(1.0, |skin| skin.brightness);
        for slot in catalog.layer_slots.iter().filter(|slot| slot.is_on_face) {
            let fitting = || {
                catalog
                    .layers_in(&slot.name)
                    .filter(|layer| layer.min_skin_brightness <= brightness)
            };
            let is_filled = table.rand_int(1, 100) <= slot.chance.of(sex);
            let mut roll = table.rand_int(
                1,
                fitting()
                    .map(|layer| layer.odds.of(sex))
                    .sum::<i32>()
                    .max(1),
            );
            let drawn = fitting().find(|layer| {
                roll -= layer.odds.of(sex);
                roll <= 0
            });
            if wanted(slot) {
                self.clear_layer(catalog, &slot.name);
                self.layers.extend(
                    drawn
                        .filter(|_| is_filled)
                        .map(|layer| (layer.name.clone(), None)),
                );
            }
        }
    }

    /// In the order of their slots, which is the order of painting.
    pub(super) fn worn_layers(&self, catalog: &Catalog) -> Vec<WornLayer> {
        let worn = |slot: &LayerSlot| {
            let name = self.layer(catalog, &slot.name)?.name.clone();
            let colour = self
                .layer_colour(catalog, &slot.name)
                .and_then(|name| catalog.layer_colours.colour(name));
            Some(WornLayer {
                name,
                slot: slot.name.clone(),
                colour,
            })
        };
        catalog.layer_slots.iter().filter_map(worn).collect()
    }

    /// The morph targets that the layers hold at weight 1.
    pub(super) fn layer_targets<'a>(
        &'a self,
        catalog: &'a Catalog,
    ) -> impl Iterator<Item = &'a String> {
        self.layers
            .keys()
            .filter_map(|name| catalog.layers.named(name)?.target.as_ref())
    }
}

/// Makes `slider` have a visible effect: if it needs a layer slot that is empty, fills that with the layer that
/// turns the most dials.
pub fn reveal_slider(character: &mut Character, catalog: &Catalog, slider: &Slider) {
    let Some(slot) = slider
        .needs
        .as_ref()
        .filter(|slot| character.layer(catalog, slot).is_none())
    else {
        return;
    };
    let fullest = catalog.layers_in(slot).max_by_key(|layer| {
        catalog
            .shapes
            .morph(&layer.name)
            .map_or(0, |dials| dials.len())
    });
    fullest
        .into_iter()
        .for_each(|layer| drop(character.set_layer(catalog, &layer.name)));
}

#[cfg(test)]
mod tests;
