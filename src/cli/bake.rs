//! `flaneur bake`

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use flaneur_format::disk;
use flaneur_people::tools::bake::{self, STATURES, Scan};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Outcome, count, load_catalog, report};

const TAKEN: &str = "already exists; pass --force to replace it";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A standing body, as .obj, .glb, .gltf or .vrm, in any units and axes
    #[arg(value_name = "MESH")]
    mesh: PathBuf,
    /// Its joints, as {"joints": {"Head": [x, y, z], ...}} [default: the mesh's own skeleton]
    #[arg(long, value_name = "F.json")]
    joints: Option<PathBuf>,
    /// How tall to make it, from 1.3 to 2.3 [default: its own height, or 1.7 if that is in no known unit]
    #[arg(long, value_name = "METRES", value_parser = parse_stature)]
    stature: Option<f32>,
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
    // Baking is slow, so an earlier bake is refused before it.
    let table = args.output.join(bake::figure_file(&args.name));
    if !args.force && table.symlink_metadata().is_ok() {
        return Err(format!("{}: {TAKEN}", table.display()).into());
    }
    let catalog = load_catalog(layers)?;
    let scan = Scan::read(&catalog, &args.mesh, args.joints.as_deref(), args.stature)?;
    let size = scan
        .units
        .map_or("scaled to".into(), |units| format!("in {units},"));
    let reading = format!(
        "{size} {:.3} m tall, with the joints of {}",
        scan.stature, scan.rig
    );

    let style = ProgressStyle::with_template("[{bar:30}] {msg}")?.progress_chars("=> ");
    let bar = ProgressBar::new(bake::STAGES as u64).with_style(style);
    let mut stage = 0;
    let baked = bake::bake(&catalog, scan, &args.name, |doing| {
        bar.set_message(doing.to_owned());
        bar.set_position(stage);
        stage += 1;
        if !io::stderr().is_terminal() {
            report(&format!("{stage}/{}", bake::STAGES), doing);
        }
    });
    bar.finish_and_clear();
    let baked = baked.map_err(|error| format!("{}: {error}", args.mesh.display()))?;

    write_all_or_none(&args.output, &baked.files, args.force)?;

    let folder = args.output.display();
    let error = baked.deviation;
    writeln!(out, "{}: {reading}", args.mesh.display())?;
    writeln!(
        out,
        "{folder}: {}, painted over the figure {}",
        count(baked.files.len(), "file"),
        baked.base
    )?;
    writeln!(
        out,
        "mean error {:.2} mm, 95% within {:.2} mm, outside the face, ears{} and toes ({:.1}% of the skin)",
        1000.0 * error.mean,
        1000.0 * error.most,
        if baked.has_hands { "" } else { ", hands" },
        100.0 * error.left_out
    )?;
    writeln!(
        out,
        "worst error {:.1} mm, at {}; the face is {:.1} mm from the scan's",
        1000.0 * error.worst,
        error.worst_bone.name(),
        1000.0 * error.face
    )?;
    Ok(writeln!(
        out,
        "try: flaneur play --data {folder} --preset {} --figure {}",
        baked.preset, args.name
    )?)
}

/// Half a bake, or half of each of two, would be a broken mod. So a failure puts back what was there.
fn write_all_or_none(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    force: bool,
) -> Result<(), String> {
    let mut written = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        match write(&path, bytes, force) {
            Ok(old) => written.push((path, old)),
            Err(error) => {
                for (path, old) in written {
                    let undone = old.map_or_else(
                        || fs::remove_file(&path),
                        |old| disk::write_atomically(&path, &old),
                    );
                    undone.unwrap_or_else(|error| {
                        report(
                            "error",
                            format!("{}: not put back: {error}", path.display()),
                        )
                    });
                }
                let is_taken = !force && path.symlink_metadata().is_ok();
                let cause = if is_taken {
                    TAKEN.into()
                } else {
                    error.to_string()
                };
                return Err(format!("{}: {cause}", path.display()));
            }
        }
    }
    Ok(())
}

/// Returns what the file held, if there was one.
fn write(path: &Path, bytes: &[u8], force: bool) -> io::Result<Option<Vec<u8>>> {
    /// Far more than any file of a bake.
    const MOST_BYTES: usize = 64 << 20;
    if !force {
        return disk::create_atomically(path, bytes).map(|()| None);
    }
    let old = path
        .is_file()
        .then(|| disk::read(path, MOST_BYTES))
        .transpose()?;
    disk::write_atomically(path, bytes).map(|()| old)
}

fn parse_stature(text: &str) -> Result<f32, String> {
    let metres = text.parse().ok().filter(|metres| STATURES.contains(metres));
    metres.ok_or(format!(
        "expected metres, from {} to {}",
        STATURES.start(),
        STATURES.end()
    ))
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    if (1..=40).contains(&text.len()) && text.chars().all(is_plain) {
        Ok(text.to_ascii_lowercase())
    } else {
        Err("expected 1 to 40 letters, digits, hyphens or underscores")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bake_is_written_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let files = ["a", "b", "c"].map(|name| (name.to_owned(), b"new".to_vec()));
        let contents = || {
            ["a", "b", "c"].map(|name| fs::read_to_string(folder.join(name)).unwrap_or_default())
        };
        fs::write(folder.join("b"), "old").unwrap();
        assert!(
            write_all_or_none(folder, &files, false)
                .unwrap_err()
                .ends_with("pass --force to replace it")
        );
        assert_eq!(contents(), ["", "old", ""]);

        fs::create_dir(folder.join("c")).unwrap();
        assert!(write_all_or_none(folder, &files, true).is_err());
        assert_eq!(contents(), ["", "old", ""]);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);

        fs::remove_dir(folder.join("c")).unwrap();
        write_all_or_none(folder, &files, true).unwrap();
        assert_eq!(contents(), ["new"; 3]);
    }
}
