//! People who lie between two others, and variations on one.

use flaneur_format::random::Table;
use glam::FloatExt;

use super::randomise::rounded;
use super::{Aspect, Character};
use crate::catalog::Catalog;

/// How many people are drawn to find one of the same sex.
const CANDIDATES: usize = 16;

impl Character {
    /// Someone `share` of the way from this person, at 0, to `other`, at 1. Sliders and skin tone go by degrees; the other
    /// parts of the face change over one at a time, in an order set by `seed`. Hair, clothes and the name are this person's.
    pub fn blend(&self, catalog: &Catalog, other: &Self, share: f32, seed: u32) -> Self {
        self.mixed(catalog, other, share, &mut Table::new(seed))
    }

    /// This person with one `aspect` varied, or with `None` their body, face and skin. `amount` is
    /// from 0, for the same person, to 1, for a stranger of the same sex. A hair style or an outfit changes whole.
    pub fn variation(
        &self,
        catalog: &Catalog,
        aspect: Option<Aspect>,
        amount: f32,
        seed: u32,
    ) -> Self {
        let table = &mut Table::new(seed);
        let stranger = (0..CANDIDATES)
            .map(|_| Self::draw_person(catalog, table))
            .find(|stranger| {
                stranger.sex(catalog) == self.sex(catalog) && stranger.sliders != self.sliders
            });
        let Some(stranger) = stranger else {
            return self.clone();
        };
        let mixed = self.mixed(catalog, &stranger, amount, table);
        let Some(aspect) = aspect else { return mixed };
        let is_whole = matches!(aspect, Aspect::Hair | Aspect::Clothes);
        let mut varied = self.clone();
        varied.adopt(catalog, if is_whole { &stranger } else { &mixed }, aspect);
        varied
    }

    fn mixed(&self, catalog: &Catalog, other: &Self, share: f32, table: &mut Table) -> Self {
        let mut mixed = self.clone();
        for slider in catalog.sliders.iter() {
            let [from, to] = [self, other].map(|person| person.slider(slider));
            if from != to && share > 0.0 {
                mixed.put(
                    slider,
                    if share < 1.0 {
                        rounded(from.lerp(to, share))
                    } else {
                        to
                    },
                );
            }
        }
        if let [Some(from), Some(to)] =
            [self, other].map(|person| catalog.skins.named(&person.skin))
        {
            // In display colour, halfway looks halfway.
            let shown = crate::catalog::colour::to_srgb;
            let wanted = shown(from.colour).lerp(shown(to.colour), share);
            let miss = |colour| shown(colour).distance(wanted);
            let nearest = catalog
                .skins
                .iter()
                .min_by(|a, b| miss(a.colour).total_cmp(&miss(b.colour)));
            mixed.skin.clone_from(&nearest.unwrap_or(from).name);
        }
        let mut changes_over = || table.rand_float(0.05, 0.95) < share;
        if changes_over() {
            mixed.head.clone_from(&other.head);
        }
        if changes_over() {
            mixed.eyes.clone_from(&other.eyes);
        }
        for slot in catalog.layer_slots.iter().filter(|_| changes_over()) {
            mixed.clear_layer(catalog, &slot.name);
            let theirs = other
                .layer(catalog, &slot.name)
                .and_then(|layer| other.layers.get_key_value(&layer.name));
            mixed
                .layers
                .extend(theirs.map(|(name, colour)| (name.clone(), colour.clone())));
        }
        mixed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_runs_from_one_face_and_body_to_the_other_and_a_variation_keeps_to_its_aspect() {
        let catalog = Catalog::built_in().unwrap();
        let [one, other] = [1, 2].map(|seed| Character::random(&catalog, seed));
        let [start, middle, end] =
            [0.0, 0.5, 1.0].map(|share| one.blend(&catalog, &other, share, 7));
        assert_eq!(start, one);
        assert_eq!(
            (end.weights(&catalog), end.skin(), &end.layers, &end.outfit),
            (
                other.weights(&catalog),
                other.skin(),
                &other.layers,
                &one.outfit
            )
        );
        for slider in catalog.sliders.iter() {
            let mean = (one.slider(slider) + other.slider(slider)) / 2.0;
            assert!(
                (middle.slider(slider) - mean).abs() <= 0.0051,
                "{}",
                slider.name
            );
        }
        let height = catalog.sliders.named("height").unwrap();
        for seed in 0..8 {
            let face = one.variation(&catalog, Some(Aspect::Face), 0.5, seed);
            assert_ne!(face.sliders, one.sliders);
            assert_eq!(
                (face.slider(height), face.skin(), &face.outfit),
                (one.slider(height), one.skin(), &one.outfit)
            );
            assert_eq!(
                one.variation(&catalog, None, 1.0, seed).sex(&catalog),
                one.sex(&catalog)
            );
        }
    }
}
