//! All that is needed to grow someone, with every name already looked up.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Character, FreeColour, WornLayer};
use crate::catalog::hat::HatShape;
use crate::catalog::prop::PropShape;
use crate::catalog::{Catalog, HairColour, Shapes, Slot};

/// How a character looks. Equal looks grow equal models. Colours are linear RGB.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The weight of every morph target that has one.
    pub weights: BTreeMap<String, f32>,
    /// The colour of the skin.
    pub skin: Vec3,
    /// The colour of the irises.
    pub eyes: Vec3,
    /// The colour of the hair, brows and beard.
    pub hair: HairColour,
    /// In the order of painting. Those that change the face are among the weights too.
    pub layers: Vec<WornLayer>,
    /// The names and weights of the base, skinny, fat, muscle and age normal maps.
    pub normal_maps: Option<[(String, f32); 5]>,
    /// Whether the head is a stranger's.
    pub is_stranger: bool,
    /// Innermost first, with wear options resolved and obscured slots left out.
    pub worn: Vec<WornShape>,
}

impl Look {
    /// The same person with no hair, clothes or anything else worn.
    pub fn bare(mut self) -> Self {
        self.worn.clear();
        self
    }
}

/// An item as it is worn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WornShape {
    /// The item's name.
    pub item: String,
    /// The slot it fills.
    pub slot: String,
    /// A shape file with an optional variant, such as `bob.hair.ron#under_hat`.
    pub mesh: String,
    /// The primary, secondary and tertiary dye.
    pub dyes: [Vec3; 3],
    /// The name of the pattern that chooses among those dyes.
    pub pattern: Option<String>,
    /// The optional parts of the shape that are switched on.
    pub vids: Vec<String>,
}

impl WornShape {
    /// The key of its shape's file, and the variant, which may be empty.
    pub(crate) fn file(&self) -> (String, &str) {
        let (file, variant) = self.mesh.split_once('#').unwrap_or((&self.mesh, ""));
        (flaneur_format::names::key(file), variant)
    }

    /// Its shape and its variant, if it is a prop.
    pub(crate) fn prop<'a>(&self, shapes: &'a Shapes) -> Option<(&'a PropShape, &str)> {
        let (file, variant) = self.file();
        Some((shapes.props.get(&file)?, variant))
    }

    /// Its shape, if it is a hat.
    pub(crate) fn hat<'a>(&self, shapes: &'a Shapes) -> Option<&'a HatShape> {
        shapes.hats.get(&self.file().0)
    }
}

impl Character {
    /// Looks up this person's names in the catalog. An item whose shape file is missing is left out.
    pub fn look(&self, catalog: &Catalog) -> Look {
        // Undyed cloth is white.
        let colour = |dye: Option<&String>| {
            dye.and_then(|name| catalog.dyes.colour(name))
                .unwrap_or(Vec3::ONE)
        };
        let worn = self.worn(catalog);
        let shown = || {
            worn.iter()
                .filter(|worn| worn.is_visible)
                .filter_map(|worn| Some((worn, worn.wear_option()?)))
        };
        let mut shapes = Vec::new();
        let mut on_head = Vec::new();
        for (worn, option) in shown() {
            // A dye that the item does not take repeats its first.
            let dye = |channel: usize| worn.dyes.get(channel).or(worn.dyes.first());
            let is_obscured = |vid: &String| {
                shown().any(|(other, way)| {
                    other.item.name != worn.item.name && way.obscured_vids.contains(vid)
                })
            };
            let shape = WornShape {
                item: worn.item.name.clone(),
                slot: worn.item.slot.clone(),
                mesh: option.mesh.clone(),
                dyes: [0, 1, 2].map(|channel| colour(dye(channel))),
                pattern: worn.pattern.clone(),
                vids: option
                    .vids
                    .iter()
                    .filter(|vid| !is_obscured(vid))
                    .cloned()
                    .collect(),
            };
            on_head.extend(
                option
                    .head_mesh
                    .iter()
                    .filter(|mesh| catalog.has_mesh(mesh))
                    .map(|mesh| WornShape {
                        item: format!("{} hood", shape.item),
                        slot: Slot::HEADWEAR.to_owned(),
                        mesh: mesh.clone(),
                        ..shape.clone()
                    }),
            );
            shapes.push(shape);
        }
        shapes.append(&mut on_head);
        let skin = catalog.skins.named(&self.skin).or(catalog.skins.first());
        let first_eyes = catalog.eye_colours.first().map(|eyes| eyes.colour);
        Look {
            weights: self.weights(catalog),
            skin: skin.map_or(Vec3::ONE, |skin| skin.colour),
            eyes: catalog
                .eye_colours
                .colour(&self.eyes)
                .or(first_eyes)
                .unwrap_or(Vec3::ONE),
            hair: self.hair_strands(catalog),
            layers: self.worn_layers(catalog),
            normal_maps: self.normal_maps(catalog),
            is_stranger: self.head.is_some(),
            worn: shapes,
        }
    }

    /// The colours of this person's hair, whether it is one of the catalog's or free.
    pub fn hair_strands(&self, catalog: &Catalog) -> HairColour {
        let free = || {
            Some(HairColour::about(
                FreeColour::parse(&self.hair_colour)?.linear(),
            ))
        };
        let named = catalog
            .hair_colours
            .named(&self.hair_colour)
            .map(|hair| hair.strands);
        named
            .or_else(free)
            .or_else(|| Some(catalog.hair_colours.first()?.strands))
            .unwrap_or_default()
    }

    /// The weight of every morph target that has one. Keys that name the same target add up.
    pub fn weights(&self, catalog: &Catalog) -> BTreeMap<String, f32> {
        let whole = self.head.iter().chain(self.layer_targets(catalog));
        let mut weights: BTreeMap<_, _> = whole.map(|target| (target.clone(), 1.0)).collect();
        for slider in catalog.sliders.iter() {
            let value = self.slider(slider);
            for key in slider.keys.iter().filter(|key| key.weight(value) != 0.0) {
                *weights.entry(key.target.clone()).or_default() += key.weight(value);
            }
        }
        weights.retain(|_, weight| *weight != 0.0);
        weights
    }
}
