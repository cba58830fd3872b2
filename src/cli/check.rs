//! `flaneur check`. A mod is checked by loading it over the built-in content and any `--data`.

use std::{
    error::Error,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Outcome, count, load_catalog, report};
use crate::{
    catalog::{Catalog, ContentError, Files, painted},
    character::Character,
    format::{disk, packfile, xtbl},
    model::garment_faults,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A table, shape file, picture, packfile, mod folder or character
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let base = load_catalog(layers)?;
    let (mut lines, mut failures) = (Vec::new(), 0);
    for path in &args.paths {
        match check(path, &base) {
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
        _ => Err(format!("{failures} of {} failed the check", count(args.paths.len(), "path")).into()),
    }
}

/// A line for each table in `path`, then one for `path` itself.
fn check(path: &Path, base: &Catalog) -> Result<Vec<String>, Box<dyn Error>> {
    let shown = path.display();
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if path.is_file() && name.ends_with(".png") {
        let bytes = disk::read(path, packfile::MAX_BYTES).map_err(|error| format!("{shown}: {error}"))?;
        let picture = painted::decode(&bytes).map_err(|cause| format!("{shown}: {cause}"))?;
        return Ok(vec![format!("{shown}: {} by {} pixels", picture.width(), picture.height())]);
    }
    if !path.is_dir() && !is_mod_file(&name, &base.files) && !is_packfile(path)? {
        for warning in Character::load(base, path)?.missing(base) {
            report("warning", format_args!("{shown}: {warning}"));
        }
        return Ok(vec![format!("{shown}: a valid character")]);
    }
    let mut files = base.files.clone();
    let added = files.add_layer(path)?;
    let catalog = Catalog::load(files)?;
    for warning in catalog.warnings.iter().filter(|warning| !base.warnings.contains(warning)) {
        report("warning", warning);
    }
    let is_changed = |file: &str| catalog.files.bytes(file).ok() != base.files.bytes(file).ok();
    garment_faults(&catalog, is_changed).iter().for_each(|warning| report("warning", warning));
    let mut lines = Vec::new();
    for table in catalog.files.tables().skip(base.files.tables().count()) {
        // Always "rows", so that scripts can match it. A table that does not parse has had its warning.
        lines.extend(xtbl::rows(&table.bytes).map(|rows| format!("{}: {} rows", table.origin, rows.len())));
    }
    if path.is_dir() || !name.ends_with(".xtbl") {
        lines.push(format!("{shown}: {}", count(added, "file")));
    }
    Ok(lines)
}

/// Characters are RON too, so a shape file is known by its name, or by an ending such as `.hat.ron`.
fn is_mod_file(name: &str, files: &Files) -> bool {
    let kind = name.strip_suffix(".ron").and_then(|stem| stem.rfind('.')).map(|dot| &name[dot..]);
    [".xtbl", ".vpp_pc", ".str2_pc", painted::SUFFIX].iter().any(|ending| name.ends_with(ending))
        || files.bytes(name).is_ok()
        || kind.is_some_and(|kind| files.names_ending(kind).next().is_some())
}

fn is_packfile(path: &Path) -> Result<bool, ContentError> {
    let bytes = disk::read(path, packfile::MAX_BYTES)
        .map_err(|error| ContentError::new(path.display(), "", error))?;
    Ok(packfile::is_packfile(&bytes))
}
