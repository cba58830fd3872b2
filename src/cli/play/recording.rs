//! The starting state that a recording stores, and reading a recording back.

use std::path::Path;

use chrono::NaiveDate;
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use serde::{Deserialize, Serialize};

use super::values::parse_hour;
use crate::action::{Provenance, Replay, Script};
use crate::cli::report;
use crate::saves::Found;
use crate::screens::ScreenName;
use crate::settings::Settings;

/// A session's setup as a recording holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    pub screen: ScreenName,
    pub seed: u32,
    pub npcs: usize,
    /// The text of their file, which unlike a share code rounds nothing.
    pub player: String,
    pub settings: Settings,
    pub hour: Option<f32>,
    #[serde(default)]
    pub date: NaiveDate,
    pub kind: Option<String>,
    /// The clip that the creator starts with.
    #[serde(default)]
    pub clip: Option<String>,
    /// None if play had no saves folder.
    #[serde(default)]
    pub saves: Option<SavesStart>,
}

/// What a replay needs to stand in for the saves folder, besides the files that play found there.
#[derive(Serialize, Deserialize)]
pub(super) struct SavesStart {
    #[serde(default)]
    pub salt: u64,
}

/// A recording that has been read and checked.
pub(super) struct Recording {
    pub start: Start,
    pub player: Character,
    pub inputs: Script,
    pub found: Vec<Found>,
}

pub(super) fn replay(
    catalog: &Catalog,
    file: &Path,
) -> Result<Recording, Box<dyn std::error::Error>> {
    let Replay {
        provenance: recorded,
        setup: start,
        script: inputs,
        found,
    } = Replay::<Start, Found>::load(file)?;
    let hour = start
        .hour
        .map_or(Ok(0.0), |hour| parse_hour(&hour.to_string()))
        .map_err(|cause| ("hour", cause));
    hour.and(start.settings.check())
        .map_err(|(field, cause)| format!("{}:3: {field}: {cause}", file.display()))?;
    if let Some(mismatch) = recorded.mismatch(&provenance(catalog)) {
        report(
            "warning",
            format_args!("{} may play differently: it was {mismatch}", file.display()),
        );
    }
    let player = Character::from_ron(catalog, &start.player, "the player")
        .map_err(|error| format!("{}:3: {error}", file.display()))?;
    Ok(Recording {
        start,
        player,
        inputs,
        found,
    })
}

/// This build, and a checksum of the content that play depends on, which shaders are not part of.
pub(super) fn provenance(catalog: &Catalog) -> Provenance {
    let mut checksum = flate2::Crc::new();
    for name in catalog
        .files
        .names_ending(".xtbl")
        .chain(catalog.files.names_ending(".ron"))
    {
        checksum.update(catalog.files.text(name).unwrap_or_default().as_bytes());
    }
    Provenance::current(checksum.sum())
}
