//! Random faces and random people, each fixed by a seed.

use super::Character;
use crate::{
    catalog::{Catalog, Trait},
    format::names,
    random::Table,
};

impl Character {
    /// A whole plausible person: a stranger's build, colouring and clothes, with a randomised face.
    pub fn random(catalog: &Catalog, seed: u32) -> Self {
        let table = &mut Table::new(seed);
        let mut character = Self::spawn(catalog, table);
        if let Some(preset) = table.pick(&catalog.presets) {
            character.put_if_known(catalog, &preset.heritage, 1.0);
        }
        character.draw_face(catalog, table);
        character
    }

    /// The creator's Randomise. It draws each slider of each face set, in table order, from within its
    /// `Rand_Range` of 0.5; then an eye colour; then features such as freckles.
    pub fn randomise(&mut self, catalog: &Catalog, seed: u32) {
        let table = &mut Table::new(seed);
        self.draw_face(catalog, table);
        self.draw_eyes_and_features(catalog, table);
    }

    fn draw_face(&mut self, catalog: &Catalog, table: &mut Table) {
        // A stranger's head would add to the new face instead of giving way to it.
        self.head = None;
        let kept = &catalog.population.sets_not_randomised;
        for slider in
            catalog.sliders.iter().filter(|slider| !kept.iter().any(|set| names::same(set, &slider.set)))
        {
            self.put(slider, table.rand_float(0.5 - slider.rand_range, 0.5 + slider.rand_range));
        }
    }

    pub(super) fn draw_eyes_and_features(&mut self, catalog: &Catalog, table: &mut Table) {
        let brightness = catalog.skins.named(&self.skin).map_or(1.0, |skin| skin.brightness);
        let likely: Vec<_> =
            catalog.eye_colours.iter().filter(|eyes| eyes.min_skin_brightness <= brightness).collect();
        if let Some(eyes) = table.pick(&likely) {
            self.eyes.clone_from(&eyes.name);
        }
        self.draw_layers(catalog, table, |_| true);
    }

    /// Always takes four entries, so that changing one trait's numbers leaves the later draws alone.
    pub(super) fn draw_trait(&mut self, catalog: &Catalog, rule: &Trait, table: &mut Table) {
        let has_it = table.rand_int(1, 100) as f32 <= (rule.chance * 100.0).round();
        let value = rule.mean + rule.spread * table.bell();
        let opposite = rule.opposite.iter().map(|(name, factor)| (name, -value * factor));
        for (name, value) in opposite.chain([(&rule.slider, value)]) {
            if let Some(slider) = catalog.sliders.named(name) {
                self.put(slider, if has_it { rounded(value) } else { slider.initial });
            }
        }
    }
}

/// To thousandths, which keeps saves readable and share codes short.
pub(super) fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}
