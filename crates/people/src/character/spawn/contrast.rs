//! Keeps a stranger's clothes and hair from passing for their skin. It takes no draws.

use crate::catalog::{Catalog, HairSwatch};
use crate::character::Character;
use crate::character::lookalikes::oklab;

impl Character {
    /// Redyes a top or a lower garment that would pass for bare skin, in the colour of the palette or of its own
    /// defaults that differs most.
    pub(super) fn set_off_from_skin(&mut self, catalog: &Catalog, palette: &[&str]) {
        /// In Oklab.
        const PASSES_FOR_SKIN: f32 = 0.07;
        let Some(skin) = catalog.skins.colour(&self.skin).map(oklab) else {
            return;
        };
        let contrast = |dye: &str| {
            catalog
                .dyes
                .colour(dye)
                .map_or(0.0, |dye| oklab(dye).distance(skin))
        };
        for slot in ["upper body", "lower body"] {
            let Some(item) = self.item_in(catalog, slot) else {
                continue;
            };
            if self
                .dye(catalog, slot, 0)
                .is_some_and(|dye| contrast(dye) < PASSES_FOR_SKIN)
            {
                let others = palette
                    .iter()
                    .copied()
                    .chain(item.dyes.iter().map(String::as_str));
                let best = others.max_by(|a, b| contrast(a).total_cmp(&contrast(b)));
                let _ = best.map(|dye| self.set_dye(catalog, slot, 0, dye));
            }
        }
    }

    /// Hair of the skin's own colour makes a head look like one lump of clay. It becomes the nearest colour before it in the
    /// table that is clearly darker than the skin, or else the first.
    pub(super) fn darken_hair_that_passes_for_skin(&mut self, catalog: &Catalog) {
        /// In Oklab: the least distance from the skin, and the least by which the new colour is darker.
        const LEAST_CONTRAST: f32 = 0.15;
        let Some(skin) = catalog.skins.colour(&self.skin).map(oklab) else {
            return;
        };
        let shade = |hair: &HairSwatch| oklab(hair.strands.rgb(0.7));
        // Dyed hair is meant to be seen, and grey hair tells an age.
        let is_brown = |hair: &&HairSwatch| {
            hair.strands.hue < 45.0 && (0.22..0.7).contains(&hair.strands.saturation_light)
        };
        let own = catalog
            .hair_colours
            .named(&self.hair_colour)
            .filter(is_brown);
        let Some(own) = own.filter(|own| shade(own).distance(skin) < LEAST_CONTRAST) else {
            return;
        };
        let earlier = catalog
            .hair_colours
            .iter()
            .take_while(|hair| hair.name != own.name);
        let darker = earlier.filter(|hair| shade(hair).x < skin.x - LEAST_CONTRAST);
        let apart = |hair: &HairSwatch| shade(hair).distance(shade(own));
        let nearest = darker.min_by(|a, b| apart(a).total_cmp(&apart(b)));

        if let Some(hair) = nearest.or(catalog.hair_colours.first()) {
            self.hair_colour.clone_from(&hair.name);
        }
    }
}
