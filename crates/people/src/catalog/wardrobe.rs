//! Slots, the items that fill them, and the ways each can be worn.

pub(super) mod faults;

use flaneur_format::names;

use super::Sex;
use super::fields::{Fields, Parsed};
use super::references::ReferenceKind;

/// A place on the body that holds one item.
#[derive(Clone, Debug)]
pub struct Slot {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// Whether, when left empty, it holds the default item for the wearer's sex.
    pub is_required: bool,
    /// Lower is nearer the skin.
    pub(crate) render_order: f32,
}

impl Slot {
    /// The slot for hair styles.
    pub const HAIR: &str = "head hair";
    /// The slot for bags.
    pub(crate) const BAG: &str = "bag";
    /// The slot for what is carried in a hand.
    pub const PROP: &str = "prop";
    /// The slot for walking sticks and wheelchairs.
    pub const AID: &str = "aid";
    /// The slot for hats.
    pub const HEADWEAR: &str = "headwear";
}

/// A garment, hat or hair style.
#[derive(Clone, Debug)]
pub struct Item {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The name of its slot, in lower case. It is empty if the table gives none.
    pub slot: String,
    /// The names of its default dyes. It takes as many dyes as it has defaults, at most three.
    pub dyes: Vec<String>,
    /// The name of the pattern that it comes in, if any.
    pub pattern: Option<String>,
    /// Whether its wearer may choose a pattern.
    pub takes_pattern: bool,
    /// Whether it is worn for a faith, and so is never swapped, tipped or taken from its wearer.
    pub is_religious: bool,
    /// Whether its wear options are prints, of which each stranger draws one.
    pub(crate) is_assorted: bool,
    /// The file and line of its row.
    origin: (String, String),
    /// In order of preference.
    pub(crate) options: Vec<WearOption>,
    /// A stranger who wears it has skin at most this bright.
    pub(crate) max_skin_brightness: f32,
}

impl Item {
    /// The ways of wearing it that its wearer can choose among, the default first. Options that share a name
    /// are one choice, and flags pick among them.
    pub fn option_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for option in &self.options {
            if !names.contains(&option.name.as_str()) {
                names.push(&option.name);
            }
        }
        names
    }

    /// The table's spelling of one of [`Self::option_names`], or a message for the user.
    pub(crate) fn option_named(&self, name: &str) -> Result<&str, String> {
        let known = self.option_names();
        let kind = format!("way to wear {:?},", self.name);
        let found = known.iter().find(|known| names::same(known, name));
        found
            .copied()
            .ok_or_else(|| names::unknown(&kind, name, known.iter().copied()))
    }
}

/// An item and how to wear it, written `ITEM[:OPTION][=DYE,...][@PATTERN]`.
#[allow(missing_docs)]
pub struct ItemDescription<'a> {
    pub item: &'a str,
    pub option: Option<&'a str>,
    /// An empty name leaves that dye as it is.
    pub dyes: Vec<&'a str>,
    pub pattern: Option<&'a str>,
}

impl<'a> ItemDescription<'a> {
    /// Any text is taken, and no name is looked up.
    pub fn parse(text: &'a str) -> Self {
        let split = |text: &'a str, mark| {
            text.split_once(mark)
                .map_or((text, None), |(a, b)| (a, Some(b.trim())))
        };
        let (text, pattern) = split(text, '@');
        let (text, dyes) = split(text, '=');
        let (item, option) = split(text, ':');
        let dyes = dyes
            .iter()
            .flat_map(|dyes| dyes.split(','))
            .map(str::trim)
            .collect();
        Self {
            item: item.trim(),
            option,
            dyes,
            pattern,
        }
    }
}

/// One way of wearing an item. Every name but its own is in lower case.
#[derive(Clone, Debug)]
pub(crate) struct WearOption {
    pub name: String,
    pub mesh: String,
    /// A second shape that is worn on the head, as a raised hood is.
    pub head_mesh: Option<String>,
    /// Overrides its slot's render order.
    pub render_order: Option<f32>,
    /// The optional parts of its shape that it switches on, and those of other items that it switches off.
    pub vids: Vec<String>,
    pub obscured_vids: Vec<String>,
    pub sets: Vec<String>,
    pub requires: Vec<String>,
    pub excludes: Vec<String>,
    pub obscures: Vec<String>,
}

/// An item that a new character starts with.
#[derive(Clone, Debug)]
pub(crate) struct DefaultItem {
    pub item: String,
    pub sex: Option<Sex>,
    pub heritage: Option<String>,
}

pub(super) fn parse_slot(row: Fields) -> Parsed<Slot> {
    Ok(Slot {
        name: names::key(&row.text("Name")?),
        display_name: row.display_name()?,
        is_required: has_flag(row, "required")?,
        render_order: row.number("Render_Order", -1e6..=1e6)?,
    })
}

pub(super) fn parse_item(row: Fields) -> Parsed<Item> {
    let dyes = row.each("Default_Colors_Grid", "Default_Color", |colour| {
        colour.optional_reference("Clothing_Color", ReferenceKind::Dye)
    })?;
    let options = row.each("Wear_Options", "Wear_Option", parse_option)?;
    Ok(Item {
        name: row.text("Name")?,
        display_name: row.display_name()?,
        slot: names::key(&row.optional_text("Slot")?.unwrap_or_default()),
        origin: (row.file.to_owned(), row.element.line.to_string()),
        dyes: dyes.into_iter().flatten().take(3).collect(),
        pattern: row.optional_reference("Pattern", ReferenceKind::Pattern)?,
        takes_pattern: has_flag(row, "patterned")?,
        is_religious: has_flag(row, "religious")?,
        is_assorted: has_flag(row, "assorted")?,
        options: options.into_iter().flatten().collect(),
        max_skin_brightness: row
            .optional_number("Max_Skin_Brightness", 0.0..=1.0)?
            .unwrap_or(1.0),
    })
}

/// Nothing for a disabled option.
fn parse_option(option: Fields) -> Parsed<Option<WearOption>> {
    if option.flag("disabled")? {
        return Ok(None);
    }
    let listed = |parent: Fields, list, member, field, kind| -> Parsed<Vec<String>> {
        let members = parent.each(list, member, |member| {
            let is_negated =
                member.filled("Comparison")?.is_some() && !member.flag("Comparison")?;
            Ok(member
                .optional_reference(field, kind)?
                .filter(|_| !is_negated))
        })?;
        Ok(members
            .iter()
            .flatten()
            .map(|name| names::key(name))
            .collect())
    };
    let mesh = option.required("Mesh_Information")?;
    let head_mesh = mesh
        .child("Head_Mesh_Filename")?
        .map(|head| head.reference("Filename", ReferenceKind::Mesh));
    let obscured_vids = mesh.each("Obscured_VIDs", "Obscured_VID", |vid| {
        vid.optional_text("VID")
    })?;
    Ok(Some(WearOption {
        name: option
            .optional_text("Name")?
            .unwrap_or_else(|| "normal".to_owned()),
        head_mesh: head_mesh.transpose()?.map(|name| names::key(&name)),
        render_order: option.optional_number("Render_Order", -1e6..=1e6)?,
        vids: mesh
            .optional_text("VID_List")?
            .unwrap_or_default()
            .split_whitespace()
            .map(names::key)
            .collect(),
        obscured_vids: obscured_vids
            .iter()
            .flatten()
            .map(|vid| names::key(vid))
            .collect(),
        mesh: names::key(
            &mesh
                .required("Male_Mesh_Filename")?
                .reference("Filename", ReferenceKind::Mesh)?,
        ),
        sets: listed(
            option,
            "Active_Flags",
            "Active_Flag",
            "Flag",
            ReferenceKind::Flag,
        )?,
        requires: listed(
            option,
            "Required_Flags",
            "Required_Flag",
            "Flag",
            ReferenceKind::Flag,
        )?,
        excludes: listed(
            option,
            "Incompatible_Flags",
            "Incompatible_Flag",
            "Flag",
            ReferenceKind::Flag,
        )?,
        obscures: listed(
            mesh,
            "Obscured_slots",
            "Obscured_slot",
            "Slot",
            ReferenceKind::Slot,
        )?,
    }))
}

pub(super) fn parse_defaults(row: Fields) -> Parsed<Vec<DefaultItem>> {
    row.each("Defaults_List", "Default", |default| {
        Ok(DefaultItem {
            item: default.reference("Item", ReferenceKind::Item)?,
            sex: Sex::parse(default)?,
            heritage: default.optional_text("Race")?,
        })
    })
}

fn has_flag(row: Fields, wanted: &str) -> Parsed<bool> {
    Ok(row
        .each("Flags", "Flag", |flag| {
            Ok(names::same(&flag.element.text, wanted))
        })?
        .contains(&true))
}
