//! `flaneur check`. The mods among the paths are loaded together, in order, over the built-in content and any
//! `--data`, so each may name what another defines.

mod on_demand;

use std::collections::BTreeSet;
use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};

use flaneur_format::{disk, names, packfile, text, xtbl};
use flaneur_people::catalog::Files;
use flaneur_people::character::Character;
use flaneur_people::internal::{
    JOINT_MAP_SUFFIX, LAYERS_SUFFIX, decode_png, garment_faults, is_motion_file, paintings,
};

use super::{Outcome, count, load_catalog, report};
use crate::content::{GameCatalog, Salvaged, salvage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A table, shape file, picture, packfile, mod folder or character
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// The lines to print for a path that passes.
type Verdict = Result<Vec<String>, Box<dyn Error>>;

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let base = load_catalog(layers)?;
    let mods: Vec<PathBuf> = args
        .paths
        .iter()
        .filter(|path| is_mod(path, &base.files))
        .cloned()
        .collect();
    let Salvaged {
        catalog,
        sound,
        faults,
    } = salvage(layers, &mods, &[])?;
    let mut failures = faults.len();
    faults.iter().for_each(|fault| report("error", fault));
    warn(&catalog, &base);

    let defined: Vec<_> = catalog
        .files
        .mods()
        .skip(layers.len())
        .map(defined_names)
        .collect();
    let mut lines = Vec::new();
    for path in &args.paths {
        let verdict = match sound.iter().position(|each| each == path) {
            Some(index) if is_overlaid(&defined, index) => {
                check_on_top(layers, &sound, index, &base)
            }
            Some(index) => check_mod(path, &catalog, layers.len() + index, &base),
            None if mods.contains(path) => continue,
            None => check_character(path, &catalog),
        };
        match verdict {
            Ok(found) => lines.extend(found),
            Err(error) => {
                report("error", error);
                failures += 1;
            }
        }
    }
    // A closed pipe must not hide a failure.
    let written = lines.iter().try_for_each(|line| writeln!(out, "{line}"));
    match failures {
        0 => Ok(written?),
        _ => Err(format!(
            "{failures} of {} failed the check",
            count(args.paths.len(), "path")
        )
        .into()),
    }
}

/// Reports the warnings that `catalog` has and `base` does not.
fn warn(catalog: &GameCatalog, base: &GameCatalog) {
    let fresh = catalog
        .warnings
        .iter()
        .filter(|warning| !base.warnings.contains(warning));
    fresh.for_each(|warning| report("warning", warning));
    let is_changed = |file: &str| catalog.files.bytes(file).ok() != base.files.bytes(file).ok();
    garment_faults(catalog, is_changed)
        .iter()
        .for_each(|warning| report("warning", warning));
    for name in catalog
        .files
        .names_ending(".ron")
        .filter(|name| !is_content_ron(name, &base.files))
    {
        report(
            "warning",
            catalog
                .files
                .error(name, "", "not a file that Flaneur uses"),
        );
    }
}

/// The names of a mod's files, and of the rows in its tables.
fn defined_names<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> BTreeSet<String> {
    let mut defined = BTreeSet::new();
    for (name, bytes) in files {
        defined.insert(name.to_owned());
        if name.ends_with(".xtbl") {
            let rows = xtbl::rows(bytes).unwrap_or_default();
            defined.extend(
                rows.iter()
                    .filter_map(|row| Some(names::key(&row.child("Name")?.text))),
            );
        }
    }
    defined
}

/// Whether a later mod may replace a file or a row of this one, and so hide a fault in it.
fn is_overlaid(defined: &[BTreeSet<String>], index: usize) -> bool {
    defined[index + 1..]
        .iter()
        .any(|later| !later.is_disjoint(&defined[index]))
}

/// Checks a mod with it moved to the top of the stack, so that no other hides its files.
fn check_on_top(layers: &[PathBuf], mods: &[PathBuf], index: usize, base: &GameCatalog) -> Verdict {
    let reordered = [
        layers,
        &mods[..index],
        &mods[index + 1..],
        &mods[index..=index],
    ]
    .concat();
    let catalog = GameCatalog::with_layers(&reordered)?;
    check_mod(&mods[index], &catalog, reordered.len() - 1, base)
}

/// For the mod at `index` in `catalog`: a line for each of its tables, then one for the mod itself.
fn check_mod(path: &Path, catalog: &GameCatalog, index: usize, base: &GameCatalog) -> Verdict {
    let files = &catalog.files;
    let own: Vec<(&str, &[u8])> = files.mods().nth(index).into_iter().flatten().collect();
    let mut faults: Vec<_> = own
        .iter()
        .filter_map(|(name, _)| on_demand::check(catalog, name).err())
        .collect();
    if let Some(last) = faults.pop() {
        faults.iter().for_each(|fault| report("error", fault));
        return Err(last);
    }
    let mut lines = Vec::new();
    for &(name, bytes) in &own {
        if name.ends_with(".xtbl") {
            // Always "rows", so that scripts can match it. A table that does not parse has had its warning.
            lines.extend(
                xtbl::rows(bytes)
                    .map(|rows| format!("{}: {} rows", files.origin(name), rows.len())),
            );
        }
    }
    let shown = path.display();
    match own[..] {
        [(name, bytes)] if path.is_file() && file_name(path).ends_with(".png") => {
            let picture = decode_png(bytes).map_err(|cause| files.error(name, "", cause))?;
            lines.push(format!(
                "{shown}: {} by {} pixels",
                picture.width(),
                picture.height()
            ));
        }
        _ if path.is_file() && file_name(path).ends_with(".xtbl") => {}
        _ => lines.push(format!(
            "{shown}: {}",
            count(base.files.clone().add_layer(path)?, "file")
        )),
    }
    Ok(lines)
}

fn check_character(path: &Path, catalog: &GameCatalog) -> Verdict {
    let character = Character::load(catalog, path)?;
    for warning in [character.missing(catalog), character.displaced(catalog)].concat() {
        report("warning", format_args!("{}: {warning}", path.display()));
    }
    if let Some((place, cause)) = text::repeated_key(&text::decode(&std::fs::read(path)?)) {
        report(
            "warning",
            format_args!("{}:{place}: {cause}", path.display()),
        );
    }
    Ok(vec![format!("{}: a valid character", path.display())])
}

/// Whatever is not a mod is taken for a character.
fn is_mod(path: &Path, base: &Files) -> bool {
    const ENDINGS: [&str; 8] = [
        ".xtbl", ".formula", ".png", ".vpp_pc", ".str2_pc", ".glsl", ".vert", ".frag",
    ];
    let name = file_name(path);
    let is_packfile =
        || disk::read(path, packfile::MAX_BYTES).is_ok_and(|bytes| packfile::is_packfile(&bytes));
    path.is_dir()
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
        || is_motion_file(&name)
        || is_content_ron(&name, base)
        || is_packfile()
}

/// Characters are RON too, so a content file is known by its name, or by an ending such as `.hat.ron`.
fn is_content_ron(name: &str, base: &Files) -> bool {
    let kind = name
        .strip_suffix(".ron")
        .and_then(|stem| stem.rfind('.'))
        .map(|dot| &name[dot..]);
    base.has(name)
        || kind.is_some_and(|kind| {
            [JOINT_MAP_SUFFIX, LAYERS_SUFFIX, paintings::ID_SUFFIX].contains(&kind)
                || base.names_ending(kind).next().is_some()
        })
}

/// In lower case.
fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
