//! `flaneur export`

mod crowd;

use std::error::Error;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use flaneur_people::character::Character;
use flaneur_people::export::{self, Detail, Encoded, Exporter, Options};

use super::clips::Clips;
use super::crowd::parse_theta;
use super::who::Who;
use super::{Outcome, count, refuse_usage, report, write_output};
use crate::output::{Kind, Output};
use crate::street::MOST_NPCS;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .glb or a .vrm for the model, or a .ron for the character; with --npcs, a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Replace a file even if it is read-only, or of another kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    model: ModelArgs,
    /// Export this many strangers from a street, one .glb each, with a manifest
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    #[arg(conflicts_with_all = ["person", "name", "figure", "randomise", "set", "skin", "hair_colour", "layer", "wear"])]
    npcs: Option<u32>,
    /// The seed of that street [default: 0]
    #[arg(long, value_name = "N", requires = "npcs", conflicts_with = "person")]
    seed: Option<u32>,
    /// Write only the strangers from the first index up to, and not including, the second
    #[arg(long, value_name = "FROM..TO", requires = "npcs", value_parser = crowd::parse_range)]
    range: Option<Range<u32>>,
    /// Keep each stranger's file that the same version, mods and options have written already
    #[arg(long, requires = "npcs")]
    resume: bool,
    #[command(flatten)]
    clips: Clips,
    #[command(flatten)]
    who: Who,
}

#[derive(clap::Args, Default, PartialEq)]
struct ModelArgs {
    /// The detail, from π/64 (0.05, finest) to π/2 (1.57) [default: π/16]
    #[arg(long, value_name = "RADIANS", value_parser = parse_theta, allow_negative_numbers = true)]
    theta: Option<f32>,
    /// At most this many triangles in the finest level, in place of --theta [default with --extra: 4000]
    #[arg(long, value_name = "N", conflicts_with = "theta")]
    triangles: Option<usize>,
    /// Add this many coarser levels of detail, each at twice the θ of the last. Godot needs --engine too
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = clap::value_parser!(u8).range(..=5))]
    lods: u8,
    /// The whole skin and the face, with no hair or clothes
    #[arg(long)]
    bare: bool,
    /// A background person: one mesh, one material and one small texture
    #[arg(long)]
    extra: bool,
    /// The joints' names and axes [default: humanoid]
    #[arg(long, ignore_case = true)]
    rig: Option<Rig>,
    /// The rest pose [default: a; t for a .vrm and for Mixamo's rig]
    #[arg(long, ignore_case = true)]
    rest: Option<Rest>,
    /// Write loops and levels of detail as this engine reads them
    #[arg(long, ignore_case = true)]
    engine: Option<Engine>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rig {
    /// Godot's and VRM's names
    Humanoid,
    /// Mixamo's, without their prefix and in metres, as TalkingHead has them
    Mixamo,
    /// Mixamo's, as in its own files: mixamorig:Hips, in centimetres
    Mixamorig,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rest {
    A,
    T,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Engine {
    Godot,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let (catalog, clips) = args.clips.load(layers)?;
    let path = &args.output;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let kind = match (args.npcs, extension.to_str(), args.model.extra) {
        (Some(_), _, true) => export::Kind::CrowdExtra,
        (None, Some("glb"), true) => export::Kind::Extra,
        (Some(_), ..) | (None, Some("glb"), false) => export::Kind::Ordinary,
        (None, Some("vrm"), false) => export::Kind::Vrm,
        (None, Some("vrm"), true) => refuse_usage("an extra is a .glb, and not a .vrm"),
        (None, Some("ron"), _) => {
            if args.model != ModelArgs::default() || !clips.is_empty() {
                refuse_usage(
                    "--theta, --lods, --bare, --clip and the like shape a model, and a .ron holds only the character",
                );
            }
            let output = Output::new(path, Kind::Character, args.force)?;
            write_output(
                &output,
                args.who.resolve_alone(&catalog)?.to_ron().as_bytes(),
            )?;
            return Ok(writeln!(out, "{}: 1 character", path.display())?);
        }
        _ => {
            let path = path.display();
            return Err(format!(
                "{path}: the name must end in .glb or .vrm (a model), or .ron (a character)"
            )
            .into());
        }
    };
    let mut options = args.model.options(kind);
    options.clips = clips
        .into_iter()
        .map(|clip| (clip.label, clip.name))
        .collect();
    if let Some(conflict) = options.conflict() {
        refuse_usage(conflict);
    }
    let exporter = Exporter::new(&catalog, options)?;
    let written = if let Some(npcs) = args.npcs {
        let job = crowd::Job {
            folder: path,
            seed: args.seed.unwrap_or(0),
            npcs,
            range: args.range.clone().unwrap_or(0..npcs),
            is_forced: args.force,
            resumes: args.resume,
        };
        if job.range.end > npcs {
            refuse_usage(format_args!(
                "--range ends at {}, past the {npcs} of --npcs",
                job.range.end
            ));
        }
        job.run(&catalog, &exporter, |character, output| {
            write_model(args, &exporter, character, output)
        })?
    } else {
        let output = Output::new(path, Kind::Glb, args.force)?;
        let triangles = write_model(args, &exporter, &args.who.resolve_alone(&catalog)?, &output)?;
        if args.model.bare {
            args.who
                .warn_of_unseen_changes(&catalog, |character| character.look(&catalog).bare())?;
        }
        count(triangles, "triangle")
    };
    Ok(writeln!(out, "{}: {written}", path.display())?)
}

impl ModelArgs {
    fn options(&self, kind: export::Kind) -> Options {
        let mut options = Options::default();
        options.kind = kind;
        options.rig = match self.rig {
            None | Some(Rig::Humanoid) => export::Rig::Humanoid,
            Some(Rig::Mixamo) => export::Rig::Mixamo,
            Some(Rig::Mixamorig) => export::Rig::Mixamorig,
        };
        options.rest = self.rest.map(|rest| match rest {
            Rest::A => export::Rest::A,
            Rest::T => export::Rest::T,
        });
        options.engine = self.engine.map(|Engine::Godot| export::Engine::Godot);
        options.detail = self
            .theta
            .map(Detail::Theta)
            .or(self.triangles.map(Detail::Triangles));
        options.levels = self.lods;
        options.is_bare = self.bare;
        options
    }
}

/// Returns how many triangles were written.
fn write_model(
    args: &Args,
    exporter: &Exporter,
    character: &Character,
    output: &Output,
) -> Result<usize, String> {
    let path = output.path().display();
    let file = exporter
        .person(character)
        .map_err(|cause| format!("{path}: {cause}"))?;
    file.warnings
        .iter()
        .for_each(|warning| report("warning", warning));
    if file.levels < args.model.lods.into() {
        let (asked, room) = (args.model.lods, file.levels);
        report(
            "warning",
            format_args!("{path}: --lods {asked}: θ stops at π/2, which leaves room for {room}"),
        );
    }
    write_import_settings(&file, output.path(), args.force).map_err(|error| error.to_string())?;
    write_output(output, &file.bytes).map_err(|error| error.to_string())?;
    Ok(file.triangles)
}

/// Godot adds to this file, and so may its user. One that names every node already is left as it is.
fn write_import_settings(
    file: &Encoded,
    model: &Path,
    is_forced: bool,
) -> Result<(), Box<dyn Error>> {
    const MOST_BYTES: usize = 16 << 20;
    let Some(settings) = &file.import_settings else {
        return Ok(());
    };
    let path = model.with_added_extension("import");
    let old = flaneur_format::disk::read(&path, MOST_BYTES).unwrap_or_default();
    let old = String::from_utf8_lossy(&old);
    let mut nodes = settings
        .lines()
        .filter_map(|line| Some(line.split_once(": {\"mesh_instance")?.0));
    if is_forced || !nodes.all(|node| old.contains(node)) {
        write_output(&Output::fresh(&path, is_forced)?, settings.as_bytes())?;
    }
    Ok(())
}
