//! `flaneur bake`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, count, load_catalog, report};
use crate::bake::{self, Scan};
use crate::format::disk;

/// A mean error in metres that no sound scan comes near.
const POOR_FIT: f32 = 0.006;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A closed body in metres, with Y up and facing +Z
    #[arg(value_name = "MESH.obj")]
    mesh: PathBuf,
    /// Its joints, as {"joints": {"Head": [x, y, z], ...}}
    #[arg(long, value_name = "F.json")]
    joints: PathBuf,
    /// The folder to write the mod into
    #[arg(short, long, value_name = "MOD_DIR")]
    output: PathBuf,
    /// The name of the new figure, and the start of each file's
    #[arg(long, default_value = "baked", value_parser = parse_name)]
    name: String,
    /// Replace an earlier bake of that name
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let (catalog, scan) = (load_catalog(layers)?, Scan::read(&args.mesh, &args.joints)?);
    let style = ProgressStyle::with_template("[{bar:30}] {msg}")?.progress_chars("=> ");
    let (bar, mut stage) = (ProgressBar::new(bake::STAGES as u64).with_style(style), 0);
    let baked = bake::bake(&catalog, &scan, &args.name, |doing| {
        bar.set_message(doing.to_owned());
        bar.set_position(stage);
        stage += 1;
        if !std::io::stderr().is_terminal() {
            report(&format!("{stage}/{}", bake::STAGES), doing);
        }
    });
    bar.finish_and_clear();
    let baked = baked.map_err(|error| format!("{}: {error}", args.mesh.display()))?;

    let paths: Vec<PathBuf> = baked.files.iter().map(|(name, _)| args.output.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.exists() && !args.force) {
        return Err(format!("{}: already exists; pass --force to replace it", taken.display()).into());
    }
    for (path, (_, bytes)) in paths.iter().zip(&baked.files) {
        disk::write_atomically(path, bytes).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let (folder, name, error) = (args.output.display(), &args.name, baked.deviation);
    if error.mean > POOR_FIT {
        report("warning", format!("{}: the fit is poor; check the joints", args.joints.display()));
    }
    writeln!(out, "{folder}: {}, painted over the figure {}", count(paths.len(), "file"), baked.base)?;
    writeln!(
        out,
        "mean error {:.2} mm, 95% within {:.2} mm, outside the face, ears and toes ({:.1}% of the skin)",
        1000.0 * error.mean,
        1000.0 * error.most,
        100.0 * error.left_out
    )?;
    Ok(writeln!(out, "try: flaneur play --data {folder} --preset {} --figure {name}", baked.preset)?)
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if (1..=40).contains(&text.len()) && text.chars().all(is_plain) {
        Ok(text.to_ascii_lowercase())
    } else {
        Err("expected 1 to 40 letters, digits, hyphens or underscores")
    }
}
