//! The kinds of stranger: what each may wear, in which colours, and with which head.

use super::{
    Rows, Sex,
    fields::{Fields, Parsed},
    references::Kind,
};
use crate::format::names;

/// A kind of stranger: a row of `character.xtbl`.
#[derive(Clone, Debug)]
pub struct Npc {
    /// What files and commands call it.
    pub name: String,
    pub(crate) sex: Option<Sex>,
    pub(crate) definition: String,
    pub(crate) palette: Option<String>,
    /// How many shares of the crowd it has.
    pub(crate) frequency: usize,
    /// Multiplies the walking pace. From about 1.7 it is a run.
    pub(crate) pace: f32,
    /// The usual one, from −1, glum, to 1, jaunty.
    pub(crate) mood: f32,
}

/// A row of `character_definitions.xtbl`.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// The definition that supplies whatever this one leaves out.
    base: Option<String>,
    /// Whether `height` and `variation` were given.
    has_height: bool,
    /// For heads that have none of their own.
    hair_colours: Vec<String>,
    /// Stature, as a factor of the average for the sex.
    pub height: f32,
    /// The most that a spawn's factor differs from `height`.
    pub variation: f32,
    pub props: Vec<Prop>,
    pub heads: Vec<Head>,
    pub traits: Vec<TraitChange>,
}

#[derive(Clone, Debug)]
pub(crate) struct Head {
    /// A morph target, in lower case.
    pub target: String,
    pub hair_colours: Vec<String>,
}

/// A group of items of which a stranger wears at most one. Chances are percentages.
#[derive(Clone, Debug)]
pub(crate) struct Prop {
    name: Option<String>,
    pub chance: i32,
    pub items: Vec<PropItem>,
}

#[derive(Clone, Debug)]
pub(crate) struct PropItem {
    pub item: String,
    pub chance: i32,
    pub dyes: Vec<PropDye>,
    pub sub_items: Vec<PropItem>,
}

#[derive(Clone, Debug)]
pub(crate) enum PropDye {
    /// The colour drawn at this depth of the palette tree.
    Drawn(usize),
    Named(String),
}

/// How a definition departs from one of the population's traits.
#[derive(Clone, Debug)]
pub(crate) struct TraitChange {
    pub slider: String,
    pub chance: Option<f32>,
    pub mean: Option<f32>,
    pub spread: Option<f32>,
}

/// A dye in a palette tree, and those that go with it.
#[derive(Clone, Debug)]
pub(crate) struct PaletteNode {
    pub dye: String,
    pub under: Vec<PaletteNode>,
}

const LEVELS: [&str; 3] = ["Primary", "Secondary", "Tertiary"];

pub(super) fn parse_npc(row: Fields) -> Parsed<Npc> {
    Ok(Npc {
        name: row.text("Name")?,
        sex: row.child("Filters")?.map_or(Ok(None), Sex::parse)?,
        definition: row.reference("Character", Kind::Definition)?,
        palette: row.optional_reference("Color_Palette", Kind::Palette)?,
        frequency: row.optional_number("Frequency", 0.0..=100.0)?.map_or(1, |shares| shares.round() as usize),
        pace: row.optional_number("Pace", 0.5..=3.0)?.unwrap_or(1.0),
        mood: row.optional_number("Mood", -1.0..=1.0)?.unwrap_or(0.0),
    })
}

pub(super) fn parse_definition(row: Fields) -> Parsed<Definition> {
    let shared_colours = parse_hair_colours(row)?;
    Ok(Definition {
        base: row.optional_reference("Based_On", Kind::Definition)?,
        has_height: row.filled("Height")?.is_some(),
        height: row.optional_number("Height", 0.0..=100.0)?.unwrap_or(1.0),
        variation: row.optional_number("Variation", 0.0..=1.0)?.unwrap_or(0.0),
        props: row.each("Props", "Prop", |prop| {
            let dyes = parse_dyes(prop)?.unwrap_or_default();
            Ok(Prop {
                name: prop.filled("Prop_Name")?.map(|name| names::key(&name.element.text)),
                chance: chance(prop)?,
                items: prop.each("Items", "Item", |item| parse_item(item, &dyes))?,
            })
        })?,
        heads: row.each("Heads", "Head", |head| {
            let own = parse_hair_colours(head)?;
            Ok(Head {
                target: names::key(&head.reference("Name", Kind::Target)?),
                hair_colours: if own.is_empty() { shared_colours.clone() } else { own },
            })
        })?,
        traits: row.each("Traits", "Trait", |change| {
            Ok(TraitChange {
                slider: change.reference("Name", Kind::Slider)?,
                chance: change.optional_number("Chance", 0.0..=100.0)?.map(|percent| percent / 100.0),
                mean: change.optional_number("Mean", -1.0..=1.0)?,
                spread: change.optional_number("Spread", 0.0..=1.0)?,
            })
        })?,
        hair_colours: shared_colours,
    })
}

/// Fills each definition in from the one that it is `Based_On`, and that from its own, however they are ordered.
pub(super) fn inherit(definitions: &Rows<Definition>) -> Rows<Definition> {
    let mut complete = definitions.clone();
    for (name, definition) in definitions.names().zip(definitions.iter()) {
        let base = |definition: &&Definition| definitions.named(definition.base.as_ref()?);
        // The limit ends a circle, by which time it has nothing more to give.
        let bases = std::iter::successors(base(&definition), base).take(definitions.len());
        complete.insert(name.to_owned(), bases.fold(definition.clone(), Definition::over));
    }
    complete
}

impl Definition {
    /// The base's props come first, but for those that are replaced; its traits come first and so are overruled.
    fn over(mut self, base: &Self) -> Self {
        let is_kept =
            |prop: &&Prop| prop.name.is_none() || self.props.iter().all(|own| own.name != prop.name);
        self.props = base.props.iter().filter(is_kept).chain(&self.props).cloned().collect();
        self.traits = [&base.traits[..], &self.traits].concat();
        if !self.has_height {
            (self.has_height, self.height, self.variation) = (base.has_height, base.height, base.variation);
        }
        if self.heads.is_empty() {
            self.heads.clone_from(&base.heads);
            for head in self.heads.iter_mut().filter(|_| !self.hair_colours.is_empty()) {
                head.hair_colours.clone_from(&self.hair_colours);
            }
        }
        if self.hair_colours.is_empty() {
            self.hair_colours.clone_from(&base.hair_colours);
        }
        self
    }
}

/// The primary colours of a `Palette`. Each level's text names a dye.
pub(super) fn parse_palette(row: Fields) -> Parsed<Vec<PaletteNode>> {
    parse_level(row, 0)
}

fn parse_level(parent: Fields, depth: usize) -> Parsed<Vec<PaletteNode>> {
    let Some(level) = LEVELS.get(depth) else { return Ok(Vec::new()) };
    parent.each(&format!("{level}_Colors"), &format!("{level}_Color"), |node| {
        Ok(PaletteNode {
            dye: node.refer(&node.element.text, Kind::Dye),
            under: parse_level(node, depth + 1)?,
        })
    })
}

fn parse_hair_colours(parent: Fields) -> Parsed<Vec<String>> {
    let Some(colours) = parent.child("Hair_Colors")? else { return Ok(Vec::new()) };
    colours.each("Shader_Balls", "Shader_Ball_Texture", |ball| ball.reference("Filename", Kind::HairColour))
}

fn parse_item(item: Fields, inherited: &[PropDye]) -> Parsed<PropItem> {
    let dyes = parse_dyes(item)?.unwrap_or_else(|| inherited.to_vec());
    Ok(PropItem {
        item: item.reference("Name", Kind::Item)?,
        chance: chance(item)?,
        sub_items: item.each("Sub_Items", "Sub_Item", |sub_item| parse_item(sub_item, &dyes))?,
        dyes,
    })
}

/// `Dyes` lists palette levels and dye names, with commas between.
fn parse_dyes(parent: Fields) -> Parsed<Option<Vec<PropDye>>> {
    Ok(parent.filled("Dyes")?.map(|dyes| {
        let dye = |word: &str| match LEVELS.iter().position(|level| names::same(level, word)) {
            Some(depth) => PropDye::Drawn(depth),
            None => PropDye::Named(dyes.refer(word.trim(), Kind::Dye)),
        };
        dyes.element.text.split(',').map(dye).collect()
    }))
}

fn chance(fields: Fields) -> Parsed<i32> {
    Ok(fields.number("Chance", 0.0..=100.0)?.round() as i32)
}
