//! Loads as many mods as will load together, and tells which will not.
//!
//! An error usually names a file of the mod at fault, so each faulty mod costs one more load, however many sound
//! ones there are. Otherwise the mod is found by bisection.

use std::path::{Path, PathBuf};

use flaneur_people::catalog::ContentError;

use crate::content::GameCatalog;

/// The content, less the mods that are at fault.
pub(crate) struct Salvaged {
    pub catalog: GameCatalog,
    /// The mods in the catalog, in order.
    pub sound: Vec<PathBuf>,
    /// An error for each of the others.
    pub faults: Vec<ContentError>,
}

/// Loads `mods` between the layers `below` and `above`. It is an error only if those fail on their own.
pub(crate) fn salvage(
    below: &[PathBuf],
    mods: &[PathBuf],
    above: &[PathBuf],
) -> Result<Salvaged, ContentError> {
    salvage_by(mods, |mods| {
        GameCatalog::with_layers(&[below, mods, above].concat())
    })
}

fn salvage_by(
    mods: &[PathBuf],
    load: impl Fn(&[PathBuf]) -> Result<GameCatalog, ContentError>,
) -> Result<Salvaged, ContentError> {
    let mut sound = mods.to_vec();
    let mut faults = Vec::new();
    loop {
        let error = match load(&sound) {
            Ok(catalog) => {
                return Ok(Salvaged {
                    catalog,
                    sound,
                    faults,
                });
            }
            Err(error) if sound.is_empty() => return Err(error),
            Err(error) => error,
        };
        let (faulty, error) = match sound.iter().rposition(|path| holds(path, &error.file)) {
            Some(named) => (named, error),
            None => {
                load(&[])?;
                bisect(&sound, error, &load)
            }
        };
        sound.remove(faulty);
        faults.push(error);
    }
}

/// Whether a file, as an error gives it, is the mod at `path` or is in it.
fn holds(path: &Path, file: &str) -> bool {
    Path::new(file).starts_with(path) || file.starts_with(&format!("{}(", path.display()))
}

/// Finds a mod that fails when added to those before it, and its error. The content must load with no mods, and fail
/// with `error` with all of `mods`.
fn bisect(
    mods: &[PathBuf],
    mut error: ContentError,
    load: impl Fn(&[PathBuf]) -> Result<GameCatalog, ContentError>,
) -> (usize, ContentError) {
    let mut loading = 0;
    let mut failing = mods.len();
    while failing - loading > 1 {
        let middle = loading.midpoint(failing);
        match load(&mods[..middle]) {
            Ok(_) => loading = middle,
            Err(earlier) => {
                failing = middle;
                error = earlier;
            }
        }
    }
    if !holds(&mods[loading], &error.file) {
        error = ContentError::new(mods[loading].display(), "", format!("with it, {error}"));
    }
    (loading, error)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use flaneur_format::disk::write_atomically;

    /// How many loads it takes to leave out one mod of a hundred, which holds only this file; and the fault.
    fn salvage_from(name: &str, text: &str) -> (usize, String) {
        let root = tempfile::tempdir().unwrap();
        let mut mods: Vec<PathBuf> = (0..100)
            .map(|index| root.path().join(format!("mod_{index}")))
            .collect();
        mods.iter()
            .for_each(|folder| std::fs::create_dir(folder).unwrap());
        write_atomically(&mods[70].join(name), text.as_bytes()).unwrap();
        let loads = Cell::new(0);
        let load = |mods: &[PathBuf]| {
            loads.set(loads.get() + 1);
            GameCatalog::with_layers(mods)
        };
        let Salvaged { sound, faults, .. } = salvage_by(&mods, load).unwrap();
        mods.remove(70);
        assert_eq!(sound, mods);
        assert_eq!(faults.len(), 1);
        (loads.get(), faults[0].to_string())
    }

    #[test]
    fn a_faulty_mod_among_a_hundred_costs_one_more_load() {
        let (loads, fault) = salvage_from("typo.garment.ron", "(fabrik: 1)");
        assert!(
            loads == 2 && fault.contains("typo.garment.ron:1:"),
            "{loads}: {fault}"
        );
    }

    #[test]
    fn a_mod_that_breaks_a_built_in_file_is_found_by_bisection() {
        let (loads, fault) = salvage_from("cloth.fabrics.ron", "{}");
        assert!(
            loads <= 3 + 7 && fault.contains("mod_70: with it, "),
            "{loads}: {fault}"
        );
    }
}
