//! What is on each page of the creator. Every choice offered comes from the catalog.
//!
//! Setters here are only ever given the catalog's own names and values in range, so their errors are dropped.

use glam::Vec3;

use super::portrait::Shot;
use crate::catalog::{Catalog, Sex, Slider, Slot};
use crate::character::Character;
use crate::ui::{Colour, Icon, List, Slide, Tile};

const SWATCHES_ACROSS: usize = 8;
const DYE_CHANNELS: [&str; 3] = ["Colour", "Trim", "Accent"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Presets,
    Body,
    Face,
    Colouring,
    Hair,
    Clothes,
    Hat,
}

impl Page {
    pub(super) const ALL: [Self; 7] =
        [Self::Presets, Self::Body, Self::Face, Self::Colouring, Self::Hair, Self::Clothes, Self::Hat];

    pub(super) fn title(self) -> &'static str {
        self.particulars().0
    }

    pub(super) fn icon(self) -> Icon {
        self.particulars().1
    }

    pub(super) fn shot(self) -> Shot {
        self.particulars().2
    }

    fn particulars(self) -> (&'static str, Icon, Shot) {
        match self {
            Self::Presets => ("Presets", Icon::People, Shot::Figure),
            Self::Body => ("Body", Icon::Body, Shot::Figure),
            Self::Face => ("Face", Icon::Face, Shot::Face),
            Self::Colouring => ("Skin and eyes", Icon::Drop, Shot::Face),
            Self::Hair => ("Hair", Icon::Scissors, Shot::Bust),
            Self::Clothes => ("Clothes", Icon::Shirt, Shot::Figure),
            Self::Hat => ("Hat", Icon::Hat, Shot::Bust),
        }
    }
}

/// One of the dyes of whatever is in a slot.
pub(super) struct Dye {
    pub title: String,
    slot: String,
    channel: usize,
}

/// What a page asks of the creator.
pub(super) enum Ask {
    /// To have a seed typed.
    Seed,
    /// To have a dye chosen.
    Dye(Dye),
    /// To randomise from this seed.
    Roll(u32),
}

/// Lays pages out, and makes the changes that they ask for.
pub(super) struct Editor<'a> {
    pub catalog: &'a Catalog,
    pub character: &'a mut Character,
    pub seed: u32,
}

impl Editor<'_> {
    pub(super) fn page(&mut self, list: &mut List, page: Page) -> Option<Ask> {
        let catalog = self.catalog;
        // The table's first set shapes the body, and all the others the face.
        let (body, face) = catalog.slider_sets.split_at(catalog.slider_sets.len().min(1));
        let mut asked = None;
        match page {
            Page::Presets => {
                self.presets(list);
                asked = self.dice(list, "Random person");
            }
            Page::Body => body.iter().for_each(|set| self.sliders(list, &set.name)),
            Page::Face => {
                asked = self.dice(list, "Random face");
                for set in face {
                    list.heading(&set.display_name, "");
                    self.sliders(list, &set.name);
                }
            }
            Page::Colouring => self.colouring(list),
            Page::Hair => self.hair(list),
            Page::Clothes => {
                let is_clothing = |slot: &&Slot| ![Slot::HAIR, Slot::HEADWEAR].contains(&slot.name.as_str());
                for slot in catalog.slots.iter().rev().filter(is_clothing) {
                    asked = self.slot(list, &slot.name, &slot.display_name).or(asked);
                }
            }
            Page::Hat => asked = self.slot(list, Slot::HEADWEAR, "Style"),
        }
        asked
    }

    /// The whole palette, for one dye.
    pub(super) fn dyes(&mut self, list: &mut List, dye: &Dye) {
        let (catalog, Dye { slot, channel, .. }) = (self.catalog, dye);
        let chosen = self.character.dye(catalog, slot, *channel).and_then(|name| catalog.dyes.position(name));
        let palette = catalog.dyes.iter().map(|dye| (&dye.display_name, dye.colour));
        if let Some(index) = swatches(list, DYE_CHANNELS[*channel], palette, chosen) {
            self.character.set_dye(catalog, slot, *channel, &catalog.dyes[index].name).ok();
        }
    }

    /// Which presets are lit is read off the character, so it holds for someone loaded or rolled too.
    fn presets(&mut self, list: &mut List) {
        let (catalog, character) = (self.catalog, &mut *self.character);
        let mut heritages: Vec<&str> = Vec::new();
        for preset in catalog.presets.iter() {
            if !heritages.contains(&preset.heritage.as_str()) {
                heritages.push(&preset.heritage);
            }
        }
        let sexes = [Sex::Female, Sex::Male];
        let has =
            |name: &&str| catalog.sliders.named(name).is_some_and(|slider| character.slider(slider) > 0.5);
        let fits = |figure| {
            let mut shaped = character.clone();
            shaped.apply_figure(catalog, figure);
            shaped == *character
        };
        let sex = sexes.iter().position(|&sex| sex == character.sex(catalog));
        let (heritage, figure) = (heritages.iter().position(has), catalog.figures.iter().position(fits));

        let figures = catalog.figures.iter().map(|figure| figure.display_name.as_str());
        let new_sex = names(list, "Gender", ["Woman", "Man"], 2, sex);
        let new_heritage = names(list, "Heritage", heritages.iter().copied(), 4, heritage);
        let new_figure = names(list, "Figure", figures, 4, figure);
        if new_sex.or(new_heritage).or(new_figure).is_some() {
            let sex = sexes[new_sex.or(sex).unwrap_or(0)];
            let heritage = heritages.get(new_heritage.or(heritage).unwrap_or(0));
            let figure =
                new_figure.or(figure).map(|index| &catalog.figures[index]).or(catalog.default_figure());
            let mut presets = catalog.presets.iter();
            if let Some(preset) = presets.find(|p| p.sex == sex && Some(&p.heritage.as_str()) == heritage) {
                character.apply_preset(catalog, preset, figure);
            }
        }
    }

    fn dice(&self, list: &mut List, title: &str) -> Option<Ask> {
        list.heading(title, "");
        list.link("Seed", &self.seed.to_string(), None).then_some(Ask::Seed)
    }

    fn sliders(&mut self, list: &mut List, set: &str) {
        for slider in self.catalog.sliders.iter().filter(|slider| slider.set == set) {
            let value = self.character.slider(slider);
            if let Some(slide) = list.slider(&slider.display_name, value, slider.initial) {
                self.character.set_slider(self.catalog, &slider.name, slid(slider, value, slide)).ok();
            }
        }
    }

    fn colouring(&mut self, list: &mut List) {
        let Catalog { skins, eye_colours: eyes, .. } = self.catalog;
        let palette = skins.iter().map(|skin| (&skin.display_name, skin.colour));
        if let Some(index) = swatches(list, "Skin", palette, skins.position(self.character.skin())) {
            self.character.set_skin(self.catalog, &skins[index].name).ok();
        }
        let palette = eyes.iter().map(|eye| (&eye.display_name, eye.colour));
        if let Some(index) = swatches(list, "Eyes", palette, eyes.position(self.character.eyes())) {
            self.character.set_eyes(self.catalog, &eyes[index].name).ok();
        }
    }

    fn hair(&mut self, list: &mut List) {
        self.items(list, Slot::HAIR, "Style");
        let colours = &self.catalog.hair_colours;
        let palette = colours.iter().map(|colour| (&colour.display_name, colour.strands.rgb(1.0)));
        if let Some(index) = swatches(list, "Colour", palette, colours.position(self.character.hair_colour()))
        {
            self.character.set_hair_colour(self.catalog, &colours[index].name).ok();
        }
    }

    /// What can be worn in a slot, and the dyes of what is.
    fn slot(&mut self, list: &mut List, slot: &str, title: &str) -> Option<Ask> {
        self.items(list, slot, title);
        let (item, mut asked) = (self.character.item_in(self.catalog, slot)?, None);
        for (channel, label) in DYE_CHANNELS.into_iter().enumerate() {
            let Some(name) = self.character.dye(self.catalog, slot, channel) else { break };
            let dye = self.catalog.dyes.named(name);
            let colour = dye.map(|dye| Colour::from_linear(dye.colour));
            if list.link(label, dye.map_or(name, |dye| &dye.display_name), colour) {
                asked = Some(Ask::Dye(Dye { title: item.display_name.clone(), slot: slot.into(), channel }));
            }
        }
        asked
    }

    fn items(&mut self, list: &mut List, slot: &str, title: &str) {
        let (catalog, mut without) = (self.catalog, self.character.clone());
        without.take_off(catalog, slot);
        let nothing = without.item_in(catalog, slot).is_none().then_some(None);
        let choices: Vec<_> = catalog.items_in(slot).map(Some).chain(nothing).collect();
        let worn = self.character.item_in(catalog, slot).map(|item| &item.name);
        let chosen = choices.iter().position(|item| item.map(|item| &item.name) == worn);
        let labels = choices.iter().map(|item| item.map_or("None", |item| &item.display_name));
        match names(list, title, labels, 3, chosen).map(|index| choices[index]) {
            Some(Some(item)) => drop(self.character.wear(catalog, &item.name)),
            Some(None) => *self.character = without,
            None => {}
        }
    }
}

/// A slider's new value: a whole number of steps from where it starts, so that it can always get back there.
fn slid(slider: &Slider, value: f32, slide: Slide) -> f32 {
    let steps = |value: f32| ((value - slider.initial) / slider.step).round();
    let steps = match slide {
        Slide::By(notches) => steps(value) + notches as f32,
        Slide::To(share) => steps(share),
        Slide::Reset => 0.0,
    };
    // Rounding keeps saved values as short as the table's.
    (((slider.initial + steps * slider.step) * 1e4).round() / 1e4).clamp(0.0, 1.0)
}

fn names<'a>(
    list: &mut List,
    title: &str,
    names: impl IntoIterator<Item = &'a str>,
    across: usize,
    chosen: Option<usize>,
) -> Option<usize> {
    list.heading(title, "");
    list.tiles(&names.into_iter().map(Tile::Name).collect::<Vec<_>>(), across, chosen)
}

fn swatches<'a>(
    list: &mut List,
    title: &str,
    palette: impl Iterator<Item = (&'a String, Vec3)>,
    chosen: Option<usize>,
) -> Option<usize> {
    let (names, tiles): (Vec<_>, Vec<_>) =
        palette.map(|(name, colour)| (name, Tile::Swatch(Colour::from_linear(colour)))).unzip();
    list.heading(title, chosen.map_or("", |index| names[index]));
    list.tiles(&tiles, SWATCHES_ACROSS, chosen)
}
