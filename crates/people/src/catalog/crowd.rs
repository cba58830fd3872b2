//! The kinds of stranger: what each may wear, in which colours, and with which head.

use flaneur_format::names;

use super::fields::{Fields, Parsed};
use super::references::ReferenceKind;
use super::{ContentError, Files, Rows, Sex, budget};

/// A kind of stranger: a row of `character.xtbl`.
#[derive(Clone, Debug)]
pub struct Npc {
    /// What files and commands call it.
    pub name: String,
    pub(crate) sex: Option<Sex>,
    /// The name of its row in `character_definitions.xtbl`.
    pub definition: String,
    pub(crate) palette: Option<String>,
    /// Its weight when the kind of a stranger is drawn. With 0, it appears only in a cast that names it.
    pub frequency: usize,
    /// Multiplies the walking pace. From about 1.7 it is a run.
    pub pace: f32,
    /// Its average mood, from −1, glum, to 1, jaunty.
    pub mood: f32,
}

/// A row of `character_definitions.xtbl`.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// The definition that supplies whatever this one leaves out.
    base: Option<String>,
    /// The file and line of its row.
    origin: (String, usize),
    /// The elements in its row, and in those of its bases once it has been filled in from them.
    size: usize,
    /// Whether `height` and `variation` were given.
    has_height: bool,
    /// For heads that have none of their own.
    hair_colours: Vec<String>,
    /// Stature, as a factor of the average for the sex.
    pub height: f32,
    /// The most that a spawn's factor differs from `height`.
    pub variation: f32,
    pub props: Vec<Prop>,
    pub heads: Vec<NpcHead>,
    pub traits: Vec<TraitChange>,
}

#[derive(Clone, Debug)]
pub(crate) struct NpcHead {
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

/// A definition's overrides for one of the population's traits.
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
        definition: row.reference("Character", ReferenceKind::Definition)?,
        palette: row.optional_reference("Color_Palette", ReferenceKind::Palette)?,
        frequency: row
            .optional_number("Frequency", 0.0..=100.0)?
            .map_or(1, |shares| shares.round() as usize),
        pace: row.optional_number("Pace", 0.5..=3.0)?.unwrap_or(1.0),
        mood: row.optional_number("Mood", -1.0..=1.0)?.unwrap_or(0.0),
    })
}

pub(super) fn parse_definition(row: Fields) -> Parsed<Definition> {
    let shared_colours = parse_hair_colours(row)?;
    Ok(Definition {
        base: row.optional_reference("Based_On", ReferenceKind::Definition)?,
        origin: (row.file.into(), row.element.line),
        size: row.element.size(),
        has_height: row.filled("Height")?.is_some(),
        height: row.optional_number("Height", 0.0..=100.0)?.unwrap_or(1.0),
        variation: row.optional_number("Variation", 0.0..=1.0)?.unwrap_or(0.0),
        props: row.each("Props", "Prop", |prop| {
            let dyes = parse_dyes(prop)?.unwrap_or_default();
            Ok(Prop {
                name: prop
                    .filled("Prop_Name")?
                    .map(|name| names::key(&name.element.text)),
                chance: chance(prop)?,
                items: prop.each("Items", "Item", |item| parse_item(item, &dyes))?,
            })
        })?,
        heads: row.each("Heads", "Head", |head| {
            let own = parse_hair_colours(head)?;
            Ok(NpcHead {
                target: names::key(&head.reference("Name", ReferenceKind::Target)?),
                hair_colours: if own.is_empty() {
                    shared_colours.clone()
                } else {
                    own
                },
            })
        })?,
        traits: row.each("Traits", "Trait", |change| {
            Ok(TraitChange {
                slider: change.reference("Name", ReferenceKind::Slider)?,
                chance: change
                    .optional_number("Chance", 0.0..=100.0)?
                    .map(|percent| percent / 100.0),
                mean: change.optional_number("Mean", -1.0..=1.0)?,
                spread: change.optional_number("Spread", 0.0..=1.0)?,
            })
        })?,
        hair_colours: shared_colours,
    })
}

/// Fills each definition in from the one that it is `Based_On`, and that from its own, however they are ordered.
pub(super) fn inherit(
    definitions: &Rows<Definition>,
    files: &Files,
) -> Result<Rows<Definition>, ContentError> {
    let names: Vec<&str> = definitions.names().collect();
    let base_of = |index: usize| definitions.position(definitions[index].base.as_ref()?);
    let refuse = |index: usize, cause: String| {
        let (file, line) = &definitions[index].origin;
        ContentError::new(
            file,
            line,
            format!("NPC definition {:?}: {cause}", names[index]),
        )
    };
    let mut complete = definitions.clone();
    let mut is_visited = vec![false; definitions.len()];
    let mut inherited = 0;
    for first in 0..definitions.len() {
        // From this definition down to one that has no base, or has been met before.
        let mut chain = Vec::new();
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| !is_visited[index]) {
            is_visited[index] = true;
            chain.push(index);
            next = base_of(index);
        }
        if let Some(start) = chain.iter().position(|&index| Some(index) == next) {
            let circle: Vec<&str> = chain[start..].iter().map(|&index| names[index]).collect();
            // If the circle runs through built-in rows too, blame a mod's row.
            let blamed = chain[start..]
                .iter()
                .copied()
                .find(|&index| files.mod_of(&definitions[index].origin.0).is_some());
            return Err(refuse(
                blamed.unwrap_or(chain[start]),
                describe_circle(&circle),
            ));
        }
        for &index in chain.iter().rev() {
            let Some(base) = base_of(index) else { continue };
            inherited += complete[base].size;
            budget::INHERITED_ELEMENTS
                .check(inherited)
                .map_err(|cause| refuse(index, cause))?;
            let filled = definitions[index].clone().based_on(&complete[base]);
            complete.insert(names[index].to_owned(), filled);
        }
    }
    Ok(complete)
}

fn describe_circle(names: &[&str]) -> String {
    const MOST_LISTED: usize = 4;
    let listed: Vec<String> = names
        .iter()
        .take(MOST_LISTED)
        .map(|name| format!("{name:?}"))
        .collect();
    let more = match names.len().saturating_sub(MOST_LISTED) {
        0 => String::new(),
        more => format!(", {more} more"),
    };
    format!(
        "<Based_On> goes round in a circle: {}{more}, and back to {:?}",
        listed.join(", "),
        names[0]
    )
}

impl Definition {
    /// Merges in `base`. Its props come first, less those that this one replaces by name. Its traits come first too,
    /// so that this one's override them.
    fn based_on(mut self, base: &Self) -> Self {
        let is_kept = |prop: &&Prop| {
            prop.name.is_none() || self.props.iter().all(|own| own.name != prop.name)
        };
        self.props = base
            .props
            .iter()
            .filter(is_kept)
            .chain(&self.props)
            .cloned()
            .collect();
        self.size += base.size;
        self.traits = [&base.traits[..], &self.traits].concat();
        if !self.has_height {
            self.has_height = base.has_height;
            self.height = base.height;
            self.variation = base.variation;
        }
        if self.heads.is_empty() {
            self.heads.clone_from(&base.heads);
            for head in self
                .heads
                .iter_mut()
                .filter(|_| !self.hair_colours.is_empty())
            {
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
    let Some(level) = LEVELS.get(depth) else {
        return Ok(Vec::new());
    };
    parent.each(
        &format!("{level}_Colors"),
        &format!("{level}_Color"),
        |node| {
            Ok(PaletteNode {
                dye: node.refer(&node.element.text, ReferenceKind::Dye),
                under: parse_level(node, depth + 1)?,
            })
        },
    )
}

fn parse_hair_colours(parent: Fields) -> Parsed<Vec<String>> {
    let Some(colours) = parent.child("Hair_Colors")? else {
        return Ok(Vec::new());
    };
    colours.each("Shader_Balls", "Shader_Ball_Texture", |ball| {
        ball.reference("Filename", ReferenceKind::HairColour)
    })
}

fn parse_item(item: Fields, inherited: &[PropDye]) -> Parsed<PropItem> {
    let dyes = parse_dyes(item)?.unwrap_or_else(|| inherited.to_vec());
    Ok(PropItem {
        item: item.reference("Name", ReferenceKind::Item)?,
        chance: chance(item)?,
        sub_items: item.each("Sub_Items", "Sub_Item", |sub_item| {
            parse_item(sub_item, &dyes)
        })?,
        dyes,
    })
}

/// `Dyes` lists palette levels and dye names, with commas between.
fn parse_dyes(parent: Fields) -> Parsed<Option<Vec<PropDye>>> {
    Ok(parent.filled("Dyes")?.map(|dyes| {
        let dye = |word: &str| match LEVELS.iter().position(|level| names::same(level, word)) {
            Some(depth) => PropDye::Drawn(depth),
            None => PropDye::Named(dyes.refer(word.trim(), ReferenceKind::Dye)),
        };
        dyes.element.text.split(',').map(dye).collect()
    }))
}

fn chance(fields: Fields) -> Parsed<i32> {
    Ok(fields.number("Chance", 0.0..=100.0)?.round() as i32)
}
