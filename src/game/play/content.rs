//! The content that the game plays with.

use std::path::PathBuf;

use flaneur_people::catalog::ContentError;

use crate::content::{GameCatalog, Salvaged, salvage};

/// The content with the player's own `mods` under `layers`. A faulty one of those must not keep the game from
/// starting, and so is left out with a warning.
pub fn load_content(mods: &[PathBuf], layers: &[PathBuf]) -> Result<GameCatalog, ContentError> {
    let Salvaged {
        mut catalog,
        faults,
        ..
    } = salvage(&[], mods, layers)?;
    let left_out = |fault: ContentError| ContentError {
        cause: format!("{}; the mod is left out", fault.cause),
        ..fault
    };
    catalog
        .people
        .warnings
        .extend(faults.into_iter().map(left_out));
    Ok(catalog)
}
