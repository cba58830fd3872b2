//! Everything that the game loads.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::PathBuf;

use flaneur_people::catalog::{Catalog, ContentError, Files};

use super::daylight::Daylight;
use super::filters::{self, Filter};
use super::hat_hunt::HuntRules;
use super::lineup::LineupPlan;
use super::manners::Manners;
use super::reactions::Reactions;
use super::scenery::SceneryPlan;
use super::stranger_lines::StrangerLines;
use super::street::StreetPlan;
use super::studio::Studio;
use super::tour::{self, Shot};
use crate::platform::storage;

/// `data/` and `shaders/`, as `build.rs` packed them.
const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/content.vpp_pc"));

/// No path starts with a NUL.
const CAST_PREFIX: &str = "\0cast:";

/// The people's catalog, which it dereferences to, with the game's own content from the same files.
#[derive(Debug)]
pub struct GameCatalog {
    /// Its warnings include the game's.
    pub people: Catalog,
    pub(crate) studio: Studio,
    pub(crate) reactions: Reactions,
    pub(crate) street: StreetPlan,
    pub(crate) manners: Manners,
    pub(crate) lines: StrangerLines,
    pub(crate) hunt: HuntRules,
    pub(crate) lineup: LineupPlan,
    /// By slot.
    pub(crate) filters: BTreeMap<String, Vec<Filter>>,
    #[cfg_attr(
        not(feature = "game"),
        expect(
            dead_code,
            reason = "loaded in every build, so that `check` reports its faults"
        )
    )]
    pub(crate) scenery: SceneryPlan,
    pub(crate) daylight: Daylight,
    pub(crate) tour: Vec<Shot>,
}

impl GameCatalog {
    /// Reads, merges and checks everything in `files`.
    pub fn load(files: Files) -> Result<Self, ContentError> {
        let mut people = Catalog::load(files)?;
        let mut studio = Studio::load(&people.files)?;
        studio.add_clips(&people);
        people.warnings.extend(studio.unknown_names(&people));
        let reactions = Reactions::load(&people)?;
        people
            .warnings
            .extend(reactions.unknown_views(&people, &studio));
        people.warnings.extend(super::shaders::never_used(
            &people.files,
            Self::built_in_files,
        ));
        Ok(Self {
            studio,
            reactions,
            manners: Manners::load(&people)?,
            lines: StrangerLines::load(&mut people)?,
            hunt: HuntRules::load(&mut people)?,
            lineup: LineupPlan::load(&mut people)?,
            filters: filters::load(&mut people)?,
            street: StreetPlan::load(&people.files)?,
            daylight: Daylight::load(&people.files)?,
            tour: tour::load(&mut people)?,
            scenery: SceneryPlan::load(&people.files)?,
            people,
        })
    }

    /// The built-in content, with no mods.
    pub fn built_in() -> Result<Self, ContentError> {
        Self::with_layers(&[])
    }

    /// The built-in content under `layers`, each a folder, a packfile, a single file or a [`Self::cast_layer`]. The last wins.
    pub fn with_layers(layers: &[PathBuf]) -> Result<Self, ContentError> {
        let mut files = Self::built_in_files()?;
        for layer in layers {
            match layer
                .to_str()
                .and_then(|layer| layer.strip_prefix(CAST_PREFIX))
            {
                Some(cast) => files.choose_cast(cast),
                None => drop(storage::add_layer(&mut files, layer)?),
            }
        }
        Self::load(files)
    }

    /// A layer that chooses a cast, and so is applied again by every reload.
    pub fn cast_layer(name: &str) -> PathBuf {
        format!("{CAST_PREFIX}{name}").into()
    }

    /// The people's built-in files and the game's.
    pub fn built_in_files() -> Result<Files, ContentError> {
        Files::built_in()?.with_built_in(PACKED)
    }
}

impl Deref for GameCatalog {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.people
    }
}

/// A worker is sent the files, and loads them itself.
#[cfg(web)]
impl serde::Serialize for GameCatalog {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.files.serialize(serializer)
    }
}

#[cfg(web)]
impl<'de> serde::Deserialize<'de> for GameCatalog {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(Files::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
