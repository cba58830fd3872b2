//! How many different people the tables can make, as powers of ten.
//!
//! For the creator, two people differ if any choice does, even one that a coat hides. For a kind of stranger
//! only Saints Row's four draws count: palette, props, head and hair tint. Palette colours that nothing worn
//! takes do not count, and nor do the builds and faces that Flaneur draws on top. That count is exact so
//! long as no two prop groups fill one slot.

use std::collections::BTreeSet;

use serde::Serialize;

use super::spawn::kinds;
use crate::catalog::{
    Catalog, Definition, Item, ItemDescription, Layer, Npc, PaletteNode, PropDye, PropItem, Slider,
};
use crate::maths::Portable;

/// How many there are of one thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// What is counted.
    pub name: String,
    /// The base-10 logarithm of how many there are.
    pub log10: f64,
}

/// The variety of a catalog.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Variety {
    /// The base-10 logarithm of the creator's combinations, with every slider left alone.
    pub without_sliders: f64,
    /// The same with every slider at each of its steps.
    pub with_sliders: f64,
    /// The factors of `without_sliders`.
    pub choices: Vec<Count>,
    /// The further factors of `with_sliders`, one for each set.
    pub slider_sets: Vec<Count>,
    /// The looks of each kind of stranger.
    pub definitions: Vec<Count>,
}

/// Counts of outfits, indexed by which of the palette's three depths they take a colour from: bit 0 is the primary.
type ByDepths = [f64; 8];

impl Count {
    fn new(name: &str, number: f64) -> Self {
        Self {
            name: name.into(),
            log10: number.max(1.0).common_log(),
        }
    }

    /// A number for people to read, from its logarithm: `1,260`, or `3.4 × 10^208` as `("3.4 × 10", "208")`.
    pub fn written(log10: f64) -> (String, Option<String>) {
        if log10 < 7.0 {
            let digits = format!("{:.0}", 10_f64.power(log10));
            let groups: Vec<_> = digits
                .as_bytes()
                .rchunks(3)
                .rev()
                .map(String::from_utf8_lossy)
                .collect();
            return (groups.join(","), None);
        }
        // Rounding down keeps 9.97 from being written as 10.0.
        let mantissa = (10_f64.power(log10.fract() + 1.0) + 1e-9).floor() / 10.0;
        (
            format!("{mantissa:.1} × 10"),
            Some(format!("{:.0}", log10.floor())),
        )
    }
}

impl Variety {
    /// Counts a catalog's combinations.
    pub fn of(catalog: &Catalog) -> Self {
        let mut choices = vec![
            Count::new("Skin", catalog.skins.len() as f64),
            Count::new("Eye colour", catalog.eye_colours.len() as f64),
            Count::new("Hair colour", catalog.hair_colours.len() as f64),
        ];
        choices.extend(catalog.layer_slots.iter().map(|slot| {
            let colours = |layer: &Layer| {
                slot.colours.len()
                    + usize::from(
                        layer
                            .colour
                            .as_ref()
                            .is_none_or(|own| !slot.colours.contains(own)),
                    )
            };
            let layers: usize = catalog.layers_in(&slot.name).map(colours).sum();
            Count::new(
                &slot.display_name,
                (layers + usize::from(slot.is_optional)) as f64,
            )
        }));
        choices.extend(catalog.slots.iter().map(|slot| {
            let items: f64 = catalog
                .items_in(&slot.name)
                .map(|item| ways_to_wear(catalog, item))
                .sum();
            Count::new(&slot.display_name, items + f64::from(!slot.is_required))
        }));
        let slider_sets: Vec<_> = (catalog.slider_sets.iter())
            .map(|set| Count {
                name: set.display_name.clone(),
                log10: catalog
                    .sliders_in(&set.name)
                    .map(|slider| stops(slider).common_log())
                    .sum(),
            })
            .collect();
        let product = |counts: &[Count]| counts.iter().map(|count| count.log10).sum::<f64>();
        let definitions = kinds(catalog).into_iter();
        Self {
            without_sliders: product(&choices),
            with_sliders: product(&choices) + product(&slider_sets),
            definitions: definitions
                .map(|(npc, kind)| Count::new(&npc.name, looks(catalog, npc, kind)))
                .collect(),
            choices,
            slider_sets,
        }
    }
}

fn ways_to_wear(catalog: &Catalog, item: &Item) -> f64 {
    let patterns = if item.takes_pattern {
        catalog.patterns.len()
    } else {
        1
    };
    let cuts = item.option_names().len().max(1) * patterns.max(1);
    cuts as f64 * (catalog.dyes.len().max(1) as f64).whole_power(item.dyes.len() as u32)
}

/// The values that stepping from the initial one can reach, both ends included.
fn stops(slider: &Slider) -> f64 {
    let steps = |length: f32| f64::from((length / slider.notch() - 1e-3).ceil());
    1.0 + steps(slider.initial) + steps(1.0 - slider.initial)
}

fn looks(catalog: &Catalog, npc: &Npc, definition: &Definition) -> f64 {
    let outfits = definition.props.iter().filter(|prop| prop.chance > 0).fold(
        one_outfit(0),
        |so_far, prop| {
            combine(
                so_far,
                outfits_of_roll(catalog, &prop.items, prop.chance < 100),
            )
        },
    );
    let palette = npc
        .palette
        .as_ref()
        .and_then(|name| catalog.palettes.named(name));
    let branches = branches(palette.map_or(&[], Vec::as_slice));
    let colourings = |depths: usize| {
        let taken = |branch: &'_ Vec<&str>| -> Vec<String> {
            let taken = branch
                .iter()
                .enumerate()
                .filter(|(depth, _)| depths & 1 << depth != 0);
            taken.map(|(_, &dye)| dye.to_owned()).collect()
        };
        branches.iter().map(taken).collect::<BTreeSet<_>>().len() as f64
    };
    let heads: BTreeSet<_> = (definition.heads.iter())
        .flat_map(|head| {
            let bare = head.hair_colours.is_empty().then_some(None);
            head.hair_colours
                .iter()
                .map(Some)
                .chain(bare)
                .map(|tint| (&head.target, tint))
        })
        .collect();
    let dressed: f64 = (0..outfits.len())
        .map(|depths| outfits[depths] * colourings(depths))
        .sum();
    dressed * heads.len().max(1) as f64
}

/// The outfits that one roll among `choices` can give. Those past a running chance of 100 never come up.
fn outfits_of_roll(catalog: &Catalog, choices: &[PropItem], may_be_skipped: bool) -> ByDepths {
    let mut outfits = [0.0; 8];
    let mut total = 0;
    for choice in choices.iter().filter(|choice| choice.chance > 0) {
        if total < 100 {
            let channels = catalog
                .items
                .named(ItemDescription::parse(&choice.item).item)
                .map_or(3, |item| item.dyes.len());
            let depths = choice
                .dyes
                .iter()
                .take(channels)
                .fold(0, |depths, dye| match dye {
                    PropDye::Drawn(depth) => depths | 1 << depth,
                    PropDye::Named(_) => depths,
                });
            let with_sub_items = combine(
                one_outfit(depths),
                outfits_of_roll(catalog, &choice.sub_items, false),
            );
            outfits
                .iter_mut()
                .zip(with_sub_items)
                .for_each(|(sum, more)| *sum += more);
        }
        total += choice.chance;
    }
    outfits[0] += f64::from(may_be_skipped || total < 100);
    outfits
}

/// One outfit, which takes colours from these `depths`.
fn one_outfit(depths: usize) -> ByDepths {
    std::array::from_fn(|index| f64::from(index == depths))
}

/// The outfits that pair each of `first` with each of `second`.
fn combine(first: ByDepths, second: ByDepths) -> ByDepths {
    let mut both = [0.0; 8];
    for (a, b) in (0..8).flat_map(|a| (0..8).map(move |b| (a, b))) {
        both[a | b] += first[a] * second[b];
    }
    both
}

/// The dyes along each path from the top of a palette to a leaf.
fn branches(nodes: &[PaletteNode]) -> Vec<Vec<&str>> {
    if nodes.is_empty() {
        return vec![Vec::new()];
    }
    let paths = nodes.iter().flat_map(|node| {
        branches(&node.under)
            .into_iter()
            .map(|rest| [vec![node.dye.as_str()], rest].concat())
    });
    paths.collect()
}

#[cfg(test)]
mod tests;
