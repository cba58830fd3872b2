//! Character files: versioned RON that refers to content by name.
//!
//! Saving replaces the file in one step. Loading checks every name and number, and gives back exactly the
//! character that was saved or an error with the file, line and cause.

use std::{collections::BTreeMap, fmt::Display, path::Path};

use serde::{Deserialize, Serialize};

use super::{Character, CharacterError};
use crate::{
    catalog::{Catalog, ContentError},
    format::{disk, names, text},
};

const VERSION: u32 = 1;
pub(super) const MAX_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Character", deny_unknown_fields)]
struct Stored {
    version: u32,
    sliders: BTreeMap<String, f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    head: Option<String>,
    skin: String,
    eyes: String,
    hair_colour: String,
    #[serde(default)]
    layers: BTreeMap<String, Option<String>>,
    outfit: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    options: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    patterns: BTreeMap<String, String>,
}

/// Read first, since another version's other fields may be anything.
#[derive(Deserialize)]
#[serde(rename = "Character")]
struct Header {
    version: u32,
}

impl Character {
    /// Writes this character to `path`, making its folder if need be. On an error the old file is intact.
    pub fn save(&self, path: &Path) -> Result<(), CharacterError> {
        let failed =
            |error| ContentError::new(path.display(), "", format!("cannot be written: {error}")).into();
        disk::write_atomically(path, self.to_ron().as_bytes()).map_err(failed)
    }

    /// Reads the character in the file at `path`.
    pub fn load(catalog: &Catalog, path: &Path) -> Result<Self, CharacterError> {
        let bytes =
            disk::read(path, MAX_BYTES).map_err(|error| ContentError::new(path.display(), "", error))?;
        Ok(Self::from_ron(catalog, &text::decode(&bytes), path.display())?)
    }

    /// The text of this character's file.
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().struct_names(true).compact_arrays(true).new_line("\n");
        self.serialise(Some(style)) + "\n"
    }

    pub(super) fn serialise(&self, style: Option<ron::ser::PrettyConfig>) -> String {
        let Self { sliders, head, skin, eyes, hair_colour, layers, outfit, options, patterns } = self.clone();
        let stored = Stored {
            version: VERSION,
            sliders,
            head,
            skin,
            eyes,
            hair_colour,
            layers,
            outfit,
            options,
            patterns,
        };
        match style {
            Some(style) => ron::ser::to_string_pretty(&stored, style),
            None => ron::to_string(&stored),
        }
        .expect("strings and numbers always serialise")
    }

    pub(super) fn from_ron(catalog: &Catalog, ron: &str, origin: impl Display) -> Result<Self, ContentError> {
        let damaged =
            |(place, cause)| ContentError::new(&origin, place, format!("not a valid character: {cause}"));
        let Header { version } = text::ron(ron).map_err(damaged)?;
        if version != VERSION {
            let cause =
                format!("the character is of version {version}, and this Flaneur reads version {VERSION}");
            return Err(ContentError::new(&origin, "", cause));
        }
        Self::checked(catalog, &text::ron(ron).map_err(damaged)?).map_err(|(name, cause)| {
            let line = ron.lines().position(|line| line.contains(&format!("{name:?}")));
            ContentError::new(&origin, line.map(|line| (line + 1).to_string()).unwrap_or_default(), cause)
        })
    }

    /// Builds the character through its setters. An error comes with the name at fault.
    fn checked(catalog: &Catalog, stored: &Stored) -> Result<Self, (String, CharacterError)> {
        let at = |name: &str, outcome: Result<(), _>| outcome.map_err(|error| (name.to_owned(), error));
        let invalid = |name, cause| at(name, Err(CharacterError::Invalid(cause)));
        let mut character = Self::blank(catalog);
        for (name, &value) in &stored.sliders {
            at(name, character.set_slider(catalog, name, value))?;
        }
        if let Some(head) = &stored.head {
            let heads = || {
                catalog.definitions.iter().flat_map(|definition| &definition.heads).map(|head| &*head.target)
            };
            let target = names::key(head);
            if !heads().any(|known| known == target) && !catalog.shapes.has_target(&target) {
                invalid(head, names::unknown("head", head, heads()))?;
            }
            character.head = Some(target);
        }
        at(&stored.skin, character.set_skin(catalog, &stored.skin))?;
        at(&stored.eyes, character.set_eyes(catalog, &stored.eyes))?;
        at(&stored.hair_colour, character.set_hair_colour(catalog, &stored.hair_colour))?;
        for (name, colour) in &stored.layers {
            at(name, character.set_coloured_layer(catalog, name, colour.as_deref()))?;
        }
        for (name, dyes) in &stored.outfit {
            let count = character.outfit.len();
            at(name, character.wear(catalog, name))?;
            let Some(item) = catalog.items.named(name) else { continue };
            if character.outfit.len() == count {
                invalid(name, format!("item {name:?} is not the only one in slot {:?}", item.slot))?;
            }
            // A default dye stands even if the catalog lacks it, as it does when the item is put on.
            for (channel, dye) in
                dyes.iter().enumerate().filter(|&(channel, dye)| item.dyes.get(channel) != Some(dye))
            {
                at(name, character.set_dye(catalog, &item.slot, channel, dye))?;
            }
        }
        for (name, option) in &stored.options {
            at(
                name,
                character.slot_of(catalog, name).and_then(|slot| character.set_option(catalog, slot, option)),
            )?;
        }
        for (name, pattern) in &stored.patterns {
            at(
                name,
                character
                    .slot_of(catalog, name)
                    .and_then(|slot| character.set_pattern(catalog, slot, pattern)),
            )?;
        }
        Ok(character)
    }
}
