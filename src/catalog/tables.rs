//! Finds each table among the files and merges its layers, row by row by name.
//!
//! A later row takes the place of an earlier one of its name; a new name goes at the end. A file belongs to
//! the table its name ends with (`dlc_customization_items.xtbl`), or else to the one table whose rows bear
//! its rows' tag.

use std::cell::RefCell;

use super::{
    ContentError, Files, Rows,
    fields::{Fields, Parsed},
    references::Reference,
};
use crate::format::xtbl::{self, Element, XtblError};

/// A table's file name, the tag of its rows, and what a row is called in a message.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Table(&'static str, &'static str, &'static str);

impl Table {
    pub const SLIDERS: Self = Self("player_creation.xtbl", "Morph_Set", "slider set");
    pub const PRESETS: Self = Self("player_presets.xtbl", "Preset", "preset");
    pub const FIGURES: Self = Self("player_regional_presets.xtbl", "RegionalPresets", "figure group");
    pub const SKINS: Self = Self("player_creation_skin_colors.xtbl", "Entry", "skin");
    pub const HAIR_COLOURS: Self = Self("player_creation_hair_color.xtbl", "Hair_Color", "hair colour");
    pub const EYE_COLOURS: Self = Self("eye_color_pool.xtbl", "Color_Entry", "eye colour");
    pub const DYES: Self = Self("character_color_pool.xtbl", "Color_Entry", "dye");
    pub const NORMAL_CURVES: Self =
        Self("player_creation_normal_maps.xtbl", "Normal_Map_Settings", "normal map");
    pub const NORMAL_SETS: Self = Self("customization_normals.xtbl", "Normals", "set of normal maps");
    pub const LAYER_SLOTS: Self = Self("customization_layer_slots.xtbl", "Layer_Slot", "layer slot");
    pub const LAYERS: Self = Self("customization_compositing.xtbl", "Composite_Layer", "layer");
    pub const LAYER_COLOURS: Self = Self("makeup_color_pool.xtbl", "Color_Entry", "layer colour");
    pub const SLOTS: Self = Self("customization_slots.xtbl", "Slot", "slot");
    pub const FLAGS: Self = Self("customization_flags.xtbl", "Flag", "flag");
    pub const ITEMS: Self = Self("customization_items.xtbl", "Customization_Item", "item");
    pub const DEFAULT_ITEMS: Self = Self("customization_default_items.xtbl", "Defaults", "default list");
    pub const NPCS: Self = Self("character.xtbl", "Character", "NPC");
    pub const DEFINITIONS: Self = Self("character_definitions.xtbl", "Character", "NPC definition");
    pub const FASHIONS: Self = Self("npc_fashions.xtbl", "Fashion", "fashion");
    pub const PALETTES: Self = Self("npc_color_palette.xtbl", "Palette", "palette");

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

    fn by_name(file_name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|table| file_name.ends_with(table.0))
    }

    fn by_rows(rows: &[Element]) -> Option<Self> {
        let first = rows.first()?;
        let mut fitting = Self::ALL.iter().copied().filter(|table| first.is(table.1));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// Every table file, parsed but not yet typed.
pub(super) struct Tables<'a> {
    /// The table, origin and rows of each file, lowest layer first.
    layers: Vec<(Table, &'a str, Vec<Element>)>,
    /// What the rows read so far refer to.
    pub references: RefCell<Vec<Reference>>,
    /// Files that were passed over.
    pub warnings: Vec<ContentError>,
}

impl<'a> Tables<'a> {
    pub fn open(files: &'a Files) -> Result<Self, ContentError> {
        let mut tables = Self { layers: Vec::new(), references: RefCell::default(), warnings: Vec::new() };
        for file in files.tables() {
            let by_name = Table::by_name(&file.name);
            let rows = match xtbl::rows(&file.bytes).map_err(|error| located(&file.origin, error)) {
                Ok(rows) => rows,
                // Saints Row's archives hold other XML under the same extension.
                Err(error) if by_name.is_none() && file.is_packed => {
                    tables.warnings.push(error);
                    continue;
                }
                Err(error) => return Err(error),
            };
            match by_name.or_else(|| Table::by_rows(&rows)) {
                Some(table) => tables.layers.push((table, &file.origin, rows)),
                None if rows.is_empty() => {}
                None => {
                    let near =
                        crate::format::names::nearest(&file.name, Table::ALL.iter().map(|table| table.0));
                    let hint = near.map(|near| format!("; the nearest that it does is {near}"));
                    let cause = format!("not a table that Flaneur uses{}", hint.unwrap_or_default());
                    tables.warnings.push(ContentError::new(&file.origin, "", cause));
                }
            }
        }
        Ok(tables)
    }

    /// The merged rows of `table`, each typed by `parse`.
    pub fn read<T>(
        &self,
        table: Table,
        parse: impl Fn(Fields) -> Parsed<T>,
    ) -> Result<Rows<T>, ContentError> {
        let Table(_, row_tag, kind) = table;
        let mut merged = Rows::new(kind);
        for (_, file, elements) in self.layers.iter().filter(|layer| layer.0 == table) {
            for element in elements {
                let row = Fields { element, file, references: &self.references };
                let name =
                    match element.is(row_tag) {
                        // Default lists need no name, and then never replace one another.
                        true if table == Table::DEFAULT_ITEMS && element.child("Name").is_none() => {
                            Ok(format!("{file}:{}", element.line))
                        }
                        true => row.text("Name"),
                        false => Err(element
                            .error(format!("rows of this table are <{row_tag}>, not <{}>", element.tag))),
                    };
                merged.insert(name.map_err(|error| located(file, error))?, row);
            }
        }
        let mut rows = Rows::new(kind);
        for (name, &row) in merged.names().zip(merged.iter()) {
            let in_row = |error: XtblError| {
                ContentError::new(row.file, error.line, format!("{kind} {name:?}: {}", error.cause))
            };
            rows.insert(name.to_owned(), parse(row).map_err(in_row)?);
        }
        Ok(rows)
    }
}

fn located(file: &str, error: XtblError) -> ContentError {
    ContentError::new(file, error.line, error.cause)
}
