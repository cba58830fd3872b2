//! Presets and figures, applied in the order that Saints Row applies them.

use super::{Character, CharacterError};
use crate::catalog::{Catalog, Figure, Preset, Slot};

impl Character {
    /// The person the creator opens with: the default preset and figure, dressed.
    pub fn new(catalog: &Catalog) -> Self {
        match catalog.default_preset() {
            Some(preset) => Self::dressed(catalog, preset, catalog.default_figure()),
            None => Self::blank(catalog),
        }
    }

    /// The preset called `name` in its default clothes, with `figure` or else the default one.
    pub fn preset(
        catalog: &Catalog,
        name: &str,
        figure: Option<&str>,
    ) -> Result<Self, CharacterError> {
        let preset = catalog.presets.find(name)?;
        let figure = figure.map(|name| catalog.figures.find(name)).transpose()?;
        Ok(Self::dressed(
            catalog,
            preset,
            figure.or(catalog.default_figure()),
        ))
    }

    /// Resets every slider, applies the preset's grid and then the figure, and sets skin, eyes, layers
    /// and hair. Clothes stay on.
    pub fn apply_preset(&mut self, catalog: &Catalog, preset: &Preset, figure: Option<&Figure>) {
        self.sliders.clear();
        self.head = None;
        for (slider, value) in preset
            .grid
            .iter()
            .chain(figure.iter().flat_map(|figure| &figure.grid))
        {
            self.put_if_known(catalog, slider, *value);
        }
        // The catalog has already warned of any unknown name, and the old colour stays.
        let _ = self.set_skin(catalog, &preset.skin);
        let _ = self.set_hair_colour(catalog, &preset.hair_colour);
        if let Some(eyes) = &preset.eyes {
            let _ = self.set_eyes(catalog, eyes);
        }
        self.layers.clear();
        for (layer, colour) in &preset.layers {
            let _ = self.set_coloured_layer(catalog, layer, colour.as_deref());
        }
        self.take_off(catalog, Slot::HAIR);
        if let Some(hair) = preset
            .hair
            .as_ref()
            .and_then(|name| catalog.items.named(name))
        {
            self.put_on(catalog, hair);
        }
    }

    /// Sets the sliders that `figure` names, and leaves the rest alone.
    pub fn apply_figure(&mut self, catalog: &Catalog, figure: &Figure) {
        for (slider, value) in &figure.grid {
            self.put_if_known(catalog, slider, *value);
        }
    }

    fn dressed(catalog: &Catalog, preset: &Preset, figure: Option<&Figure>) -> Self {
        let mut character = Self::blank(catalog);
        character.apply_preset(catalog, preset, figure);
        for item in catalog.default_items(preset.sex, Some(&preset.heritage)) {
            // Required slots fill themselves, and so follow the sex slider.
            if catalog
                .slots
                .named(&item.slot)
                .is_some_and(|slot| !slot.is_required)
            {
                character.put_on(catalog, item);
            }
        }
        character
    }
}
