//! Character files: versioned RON that refers to content by name.
//!
//! Saving replaces the file in one step. Loading gives back exactly the character that was saved, or an error
//! with the file, line and cause. A name that the catalog lacks is no error: it is kept, and saved again.

use std::collections::BTreeMap;
use std::fmt::Display;
#[cfg(feature = "files")]
use std::path::Path;

#[cfg(feature = "files")]
use flaneur_format::disk;
use flaneur_format::{names, text};
use serde::{Deserialize, Serialize};

use super::Character;
#[cfg(feature = "files")]
use super::CharacterError;
use super::ids::NameKind;
use crate::catalog::{Catalog, ContentError};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Character", deny_unknown_fields)]
struct Stored {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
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

/// Read by itself too, since another version's other fields may be anything.
#[derive(Deserialize)]
#[serde(rename = "Character")]
struct Header {
    version: u32,
}

impl Character {
    /// Writes this character to `path`, making its folder if need be. On an error the old file is intact.
    #[cfg(feature = "files")]
    pub fn save(&self, path: &Path) -> Result<(), CharacterError> {
        let failed = |error| {
            ContentError::new(path.display(), "", format!("cannot be written: {error}")).into()
        };
        disk::write_atomically(path, self.to_ron().as_bytes()).map_err(failed)
    }

    /// Reads the character in the file at `path`.
    #[cfg(feature = "files")]
    pub fn load(catalog: &Catalog, path: &Path) -> Result<Self, CharacterError> {
        let bytes = disk::read(path, MAX_BYTES)
            .map_err(|error| ContentError::new(path.display(), "", error))?;
        Ok(Self::from_bytes(catalog, &bytes, path.display())?)
    }

    /// The character in the contents of a file, of at most 1 MiB and in any common encoding. `origin` names it in errors.
    pub fn from_bytes(
        catalog: &Catalog,
        bytes: &[u8],
        origin: impl Display,
    ) -> Result<Self, ContentError> {
        if bytes.len() > MAX_BYTES {
            let cause = format!(
                "the file is larger than the limit of {} MiB",
                MAX_BYTES >> 20
            );
            return Err(ContentError::new(origin, "", cause));
        }
        Self::from_ron(catalog, &text::decode(bytes), origin)
    }

    /// The text of this character's file.
    pub fn to_ron(&self) -> String {
        let Self {
            id,
            name,
            sliders,
            head,
            skin,
            eyes,
            hair_colour,
            layers,
            outfit,
            options,
            patterns,
        } = self.clone();
        let version = VERSION;
        let stored = Stored {
            version,
            id,
            name,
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
        let style = ron::ser::PrettyConfig::new()
            .struct_names(true)
            .compact_arrays(true)
            .new_line("\n");
        ron::ser::to_string_pretty(&stored, style).expect("strings and numbers always serialise")
            + "\n"
    }

    /// A warning for each thing that this person names and the catalog lacks. Such things do not show.
    pub fn missing(&self, catalog: &Catalog) -> Vec<String> {
        let is_target =
            |kind, name: &str| kind == NameKind::Head && catalog.shapes.has_target(name);
        let is_known =
            |kind: NameKind, name: &str| kind.knows(catalog, name) || is_target(kind, name);
        let mut warnings = Vec::new();
        for (kind, name) in self.names().filter(|(kind, name)| !is_known(*kind, name)) {
            let warning = names::unknown(kind.word(), name, kind.names(catalog));
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        warnings
    }

    /// Replaces every name that the catalog lacks with the default that was shown in its place.
    pub fn forget_missing(&mut self, catalog: &Catalog) {
        let blank = Self::blank(catalog);
        let knows = |kind: NameKind, name: &String| kind.knows(catalog, name);
        self.sliders.retain(|name, _| knows(NameKind::Slider, name));
        self.head.take_if(|head| !catalog.shapes.has_target(head));
        for (kind, name, first) in [
            (NameKind::Skin, &mut self.skin, blank.skin),
            (NameKind::EyeColour, &mut self.eyes, blank.eyes),
            (
                NameKind::HairColour,
                &mut self.hair_colour,
                blank.hair_colour,
            ),
        ] {
            if !knows(kind, name) {
                *name = first;
            }
        }
        self.layers.retain(|name, colour| {
            colour.take_if(|colour| !knows(NameKind::LayerColour, colour));
            knows(NameKind::Layer, name)
        });
        self.outfit.retain(|name, dyes| {
            let Some(item) = catalog.items.named(name) else {
                return false;
            };
            dyes.truncate(item.dyes.len());
            let unknown = dyes
                .iter_mut()
                .zip(&item.dyes)
                .filter(|(dye, _)| !knows(NameKind::Dye, dye));
            unknown.for_each(|(dye, default)| dye.clone_from(default));
            true
        });
        self.options.retain(|item, option| {
            self.outfit.contains_key(item) && knows(NameKind::WearOption, option)
        });
        self.patterns.retain(|item, pattern| {
            self.outfit.contains_key(item) && knows(NameKind::Pattern, pattern)
        });
    }

    /// The character in the text of a file. `origin` names it in errors.
    pub fn from_ron(
        catalog: &Catalog,
        ron: &str,
        origin: impl Display,
    ) -> Result<Self, ContentError> {
        let damaged = |(place, cause)| {
            ContentError::new(&origin, place, format!("not a valid character: {cause}"))
        };
        let stored = text::ron::<Stored>(ron);
        let version = match &stored {
            Ok(stored) => stored.version,
            Err(_) => text::ron(ron).map_or(VERSION, |Header { version }| version),
        };
        if version != VERSION {
            let cause = format!(
                "the character is of version {version}, and this Flaneur reads version {VERSION}"
            );
            return Err(ContentError::new(&origin, "", cause));
        }
        let Stored {
            id,
            name,
            sliders,
            head,
            skin,
            eyes,
            hair_colour,
            layers,
            outfit,
            options,
            patterns,
            ..
        } = stored.map_err(damaged)?;
        let mut character = Self {
            id,
            name: String::new(),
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
        character.set_name(&name);
        if let Some((name, cause)) = character.fault() {
            let line = ron
                .lines()
                .position(|line| line.contains(&format!("{name:?}")));
            return Err(ContentError::new(
                &origin,
                line.map(|line| (line + 1).to_string()).unwrap_or_default(),
                cause,
            ));
        }
        Ok(character.respelt(catalog))
    }

    /// The same person, with every name that the catalog has spelt as it spells it.
    pub(super) fn respelt(self, catalog: &Catalog) -> Self {
        let spelt = |kind: NameKind, name: String| kind.spelt(catalog, &name);
        let of_items = |choices: BTreeMap<String, String>, kind| {
            choices
                .into_iter()
                .map(|(item, choice)| (spelt(NameKind::Item, item), spelt(kind, choice)))
                .collect()
        };
        let layer = |(name, colour): (_, Option<_>)| {
            (
                spelt(NameKind::Layer, name),
                colour.map(|it| spelt(NameKind::LayerColour, it)),
            )
        };
        let item = |(name, dyes): (_, Vec<_>)| {
            (
                spelt(NameKind::Item, name),
                dyes.into_iter()
                    .map(|it| spelt(NameKind::Dye, it))
                    .collect(),
            )
        };
        let mut character = Self {
            id: self.id,
            name: self.name,
            sliders: self
                .sliders
                .into_iter()
                .map(|(name, value)| (spelt(NameKind::Slider, name), value + 0.0))
                .collect(),
            head: self
                .head
                .map(|head| names::key(&spelt(NameKind::Head, head))),
            skin: spelt(NameKind::Skin, self.skin),
            eyes: spelt(NameKind::EyeColour, self.eyes),
            hair_colour: spelt(NameKind::HairColour, self.hair_colour),
            layers: self.layers.into_iter().map(layer).collect(),
            outfit: self.outfit.into_iter().map(item).collect(),
            options: of_items(self.options, NameKind::WearOption),
            patterns: of_items(self.patterns, NameKind::Pattern),
        };
        character.sliders.retain(|name, value| {
            catalog
                .sliders
                .named(name)
                .is_none_or(|slider| slider.initial != *value)
        });
        // Two items may spell one option differently.
        for (item, option) in &mut character.options {
            if let Some(own) = catalog
                .items
                .named(item)
                .and_then(|item| item.option_named(option).ok())
            {
                *option = own.into();
            }
        }
        character
    }

    /// The first value that is invalid whatever the catalog: the name that it is under, and the cause.
    fn fault(&self) -> Option<(&String, String)> {
        let out_of_range = self
            .sliders
            .iter()
            .find(|(_, value)| !(0.0..=1.0).contains(*value));
        let out_of_range = out_of_range.map(|(name, value)| {
            (
                name,
                format!("slider {name:?} takes a number from 0 to 1, not {value:?}"),
            )
        });
        let too_many_dyes = self.outfit.iter().find(|(_, dyes)| dyes.len() > 3);
        let too_many_dyes =
            too_many_dyes.map(|(name, _)| (name, format!("item {name:?} has more than 3 dyes")));
        let is_worn = |item: &&String| self.outfit.keys().any(|worn| names::same(worn, item));
        let unworn = self
            .options
            .keys()
            .chain(self.patterns.keys())
            .find(|item| !is_worn(item));
        out_of_range
            .or(too_many_dyes)
            .or(unworn.map(|name| (name, format!("item {name:?} is not in the outfit"))))
    }

    fn names(&self) -> impl Iterator<Item = (NameKind, &String)> {
        fn of<'a>(
            kind: NameKind,
            names: impl IntoIterator<Item = &'a String>,
        ) -> impl Iterator<Item = (NameKind, &'a String)> {
            names.into_iter().map(move |name| (kind, name))
        }
        of(NameKind::Item, self.outfit.keys())
            .chain(of(NameKind::Layer, self.layers.keys()))
            .chain(of(NameKind::Head, &self.head))
            .chain([
                (NameKind::Skin, &self.skin),
                (NameKind::EyeColour, &self.eyes),
                (NameKind::HairColour, &self.hair_colour),
            ])
            .chain(of(NameKind::Slider, self.sliders.keys()))
            .chain(of(NameKind::Dye, self.outfit.values().flatten()))
            .chain(of(NameKind::LayerColour, self.layers.values().flatten()))
            .chain(of(NameKind::WearOption, self.options.values()))
            .chain(of(NameKind::Pattern, self.patterns.values()))
    }
}

#[cfg(test)]
mod tests;
