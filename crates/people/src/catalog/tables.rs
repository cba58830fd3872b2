//! Finds each table among the files and merges its layers, row by row by name.
//!
//! A later row takes the place of an earlier one of its name; a new name goes at the end. A file belongs to
//! the table its name ends with (`dlc_customization_items.xtbl`), or else to the one table whose rows bear
//! its rows' tag. A mod made for Saints Row holds many other tables, and other XML under the same extension:
//! each of those is only a warning.

use std::cell::RefCell;

use flaneur_format::names;
use flaneur_format::xtbl::{Document, Element, XtblError};

use super::fields::{Fields, Parsed, is_typo_of};
use super::files::File;
use super::references::Reference;
use super::{ContentError, Files, Rows, budget, clashes};

/// One of the tables that Flaneur reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TableKind {
    file_name: &'static str,
    row_tag: &'static str,
    /// What a row is called in a message.
    noun: &'static str,
}

impl TableKind {
    const fn new(file_name: &'static str, row_tag: &'static str, noun: &'static str) -> Self {
        Self {
            file_name,
            row_tag,
            noun,
        }
    }

    pub const SLIDERS: Self = Self::new("player_creation.xtbl", "Morph_Set", "slider set");
    pub const PRESETS: Self = Self::new("player_presets.xtbl", "Preset", "preset");
    pub const FIGURES: Self = Self::new(
        "player_regional_presets.xtbl",
        "RegionalPresets",
        "figure group",
    );
    pub const SKINS: Self = Self::new("player_creation_skin_colors.xtbl", "Entry", "skin");
    pub const HAIR_COLOURS: Self = Self::new(
        "player_creation_hair_color.xtbl",
        "Hair_Color",
        "hair colour",
    );
    pub const EYE_COLOURS: Self = Self::new("eye_color_pool.xtbl", "Color_Entry", "eye colour");
    pub const DYES: Self = Self::new("character_color_pool.xtbl", "Color_Entry", "dye");
    pub const NORMAL_CURVES: Self = Self::new(
        "player_creation_normal_maps.xtbl",
        "Normal_Map_Settings",
        "normal map",
    );
    pub const NORMAL_SETS: Self = Self::new(
        "customization_normals.xtbl",
        "Normals",
        "set of normal maps",
    );
    pub const LAYER_SLOTS: Self =
        Self::new("customization_layer_slots.xtbl", "Layer_Slot", "layer slot");
    pub const LAYERS: Self =
        Self::new("customization_compositing.xtbl", "Composite_Layer", "layer");
    pub const LAYER_COLOURS: Self =
        Self::new("makeup_color_pool.xtbl", "Color_Entry", "layer colour");
    pub const SLOTS: Self = Self::new("customization_slots.xtbl", "Slot", "slot");
    pub const FLAGS: Self = Self::new("customization_flags.xtbl", "Flag", "flag");
    pub const ITEMS: Self = Self::new("customization_items.xtbl", "Customization_Item", "item");
    pub const DEFAULT_ITEMS: Self = Self::new(
        "customization_default_items.xtbl",
        "Defaults",
        "default list",
    );
    pub const NPCS: Self = Self::new("character.xtbl", "Character", "NPC");
    pub const DEFINITIONS: Self =
        Self::new("character_definitions.xtbl", "Character", "NPC definition");
    pub const FASHIONS: Self = Self::new("npc_fashions.xtbl", "Fashion", "fashion");
    pub const PALETTES: Self = Self::new("npc_color_palette.xtbl", "Palette", "palette");

    const ALL: &[Self] = &[
        Self::SLIDERS,
        Self::PRESETS,
        Self::FIGURES,
        Self::SKINS,
        Self::HAIR_COLOURS,
        Self::EYE_COLOURS,
        Self::DYES,
        Self::NORMAL_CURVES,
        Self::NORMAL_SETS,
        Self::LAYER_SLOTS,
        Self::LAYERS,
        Self::LAYER_COLOURS,
        Self::SLOTS,
        Self::FLAGS,
        Self::ITEMS,
        Self::DEFAULT_ITEMS,
        Self::NPCS,
        Self::DEFINITIONS,
        Self::FASHIONS,
        Self::PALETTES,
    ];

    /// The tables whose row tag other tables use too. A file is taken for one only if it has one of these fields.
    const IDENTIFYING_FIELDS: [(Self, &[&str]); 5] = [
        (Self::SKINS, &["Hue"]),
        (
            Self::PRESETS,
            &["Skin_Color", "Hair_Color_Primary", "Preset_Grid"],
        ),
        (Self::SLOTS, &["Render_Order"]),
        (Self::NORMAL_SETS, &["Ideal", "Muscular"]),
        (Self::FASHIONS, &["Chance"]),
    ];

    /// The table that a file is for, from its name and from as much of it as could be read.
    fn of(file_name: &str, root: &Element) -> Option<Self> {
        let rows: Vec<&Element> = match root.child("Table") {
            Some(_) => root
                .children
                .iter()
                .filter(|child| child.is("Table"))
                .flat_map(|table| &table.children)
                .collect(),
            // Someone may have left the `TableKind` out.
            None => root.children.iter().collect(),
        };
        // `main_character.xtbl` ends like `character.xtbl`, and may yet be about something else.
        let fits = |table: &Self| {
            file_name == table.file_name
                || rows.is_empty()
                || rows.iter().any(|row| is_typo_of(&row.tag, table.row_tag))
        };
        let by_name = Self::ALL
            .iter()
            .copied()
            .find(|table| file_name.ends_with(table.file_name));
        by_name.filter(fits).or_else(|| Self::by_rows(&rows))
    }

    fn by_rows(rows: &[&Element]) -> Option<Self> {
        let first = rows.first()?;
        let mut fitting = Self::ALL
            .iter()
            .copied()
            .filter(|table| first.is(table.row_tag));
        let table = fitting.next().filter(|_| fitting.next().is_none())?;
        let has = |field: &str| {
            rows.iter()
                .flat_map(|row| &row.children)
                .any(|own| is_typo_of(&own.tag, field))
        };
        let is_ours = match Self::IDENTIFYING_FIELDS
            .iter()
            .find(|(each, _)| *each == table)
        {
            Some((_, fields)) => fields.iter().copied().any(has),
            // Real flags and palettes have names; any other tag is peculiar to its table.
            None => ![Self::FLAGS, Self::PALETTES].contains(&table) || has("Name"),
        };
        is_ours.then_some(table)
    }
}

/// Every table file, parsed but not yet typed.
pub(super) struct Tables<'a> {
    files: &'a Files,
    /// The table, origin and rows of each file, lowest layer first.
    layers: Vec<(TableKind, &'a str, Vec<Element>)>,
    /// What the rows read so far refer to.
    pub references: RefCell<Vec<Reference>>,
    /// Files that were passed over, and rows that clash.
    pub warnings: RefCell<Vec<ContentError>>,
}

impl<'a> Tables<'a> {
    pub fn open(files: &'a Files) -> Result<Self, ContentError> {
        let mut layers = Vec::new();
        let mut warnings = Vec::new();
        let mut elements = 0;
        for file in files.tables() {
            let Document { root, fault } = Document::parse(&file.bytes);
            let table = TableKind::of(&file.name, &root);
            // A loose file that is damaged before its table can be told is likely the modder's own, so it is an error.
            let shows_nothing = root
                .children
                .iter()
                .all(|child| child.children.iter().all(|row| row.children.is_empty()));
            let is_other_xml = root.child("Table").is_none() && !root.children.is_empty();
            let is_unknown = shows_nothing && !is_other_xml;
            match (table, fault) {
                (Some(_), Some(fault)) => return Err(located(&file.origin, fault)),
                (None, Some(fault)) if is_unknown && !file.is_packed => {
                    return Err(located(&file.origin, fault));
                }
                (None, None)
                    if root
                        .child("Table")
                        .is_some_and(|table| table.children.is_empty()) => {}
                (None, fault) => warnings.push(unused(file, fault.filter(|_| !is_other_xml))),
                (Some(table), None) => {
                    elements += root.size();
                    budget::TABLE_ELEMENTS
                        .check(elements)
                        .map_err(|cause| ContentError::new(&file.origin, "", cause))?;
                    layers.push((table, file.origin.as_str(), root.into_rows()));
                }
            }
        }
        Ok(Self {
            files,
            layers,
            references: RefCell::default(),
            warnings: warnings.into(),
        })
    }

    /// The merged rows of `table`, each typed by `parse`.
    pub fn read<T>(
        &self,
        table: TableKind,
        parse: impl Fn(Fields) -> Parsed<T>,
    ) -> Result<Rows<T>, ContentError> {
        let TableKind {
            row_tag,
            noun: kind,
            ..
        } = table;
        let mut merged: Rows<Fields> = Rows::new(kind);
        let mut clashing = Vec::new();
        for (_, file, elements) in self.layers.iter().filter(|layer| layer.0 == table) {
            for element in elements {
                let row = Fields {
                    element,
                    file,
                    references: &self.references,
                };
                let name = match element.is(row_tag) {
                    // Default lists need no name, and then never replace one another.
                    true if table == TableKind::DEFAULT_ITEMS
                        && element.child("Name").is_none() =>
                    {
                        Ok(format!("{file}:{}", element.line))
                    }
                    true => row.text("Name"),
                    false => Err(element.error(format!(
                        "rows of this table are <{row_tag}>, not <{}>",
                        element.tag
                    ))),
                };
                let name = name.map_err(|error| located(file, error))?;
                if let Some(earlier) = merged.named(&name)
                    && !earlier.element.says_the_same(element)
                    && self
                        .files
                        .mod_of(file)
                        .is_some_and(|own| Some(own) == self.files.mod_of(earlier.file))
                {
                    let cause =
                        clashes::cause(kind, &name, format_args!("{file}:{}", element.line));
                    clashing.push(ContentError::new(earlier.file, earlier.element.line, cause));
                }
                merged.insert(name, row);
            }
        }
        self.warnings
            .borrow_mut()
            .extend(clashes::summarised(clashing));
        let mut rows = Rows::new(kind);
        for (name, &row) in merged.names().zip(merged.iter()) {
            let in_row = |error: XtblError| {
                ContentError::new(
                    row.file,
                    error.line,
                    format!("{kind} {name:?}: {}", error.cause),
                )
            };
            rows.insert(name.to_owned(), parse(row).map_err(in_row)?);
        }
        Ok(rows)
    }
}

fn unused(file: &File, fault: Option<XtblError>) -> ContentError {
    let near = names::nearest(
        &file.name,
        TableKind::ALL.iter().map(|table| table.file_name),
    );
    let hint = near
        .map(|near| format!("; the nearest that it does is {near}"))
        .unwrap_or_default();
    let damage = fault
        .map(|fault| format!(" (and it is damaged at {fault})"))
        .unwrap_or_default();
    ContentError::new(
        &file.origin,
        "",
        format!("not a table that Flaneur uses{hint}{damage}"),
    )
}

fn located(file: &str, error: XtblError) -> ContentError {
    ContentError::new(file, error.line, error.cause)
}
