//! `flaneur export`

use std::f32::consts::PI;
use std::io::Write;
use std::path::PathBuf;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::export;
use flaneur_people::mesher::THETA_RANGE;
use flaneur_people::model::Model;
use flaneur_people::motion::Clip;

use super::clips::{Chosen, Clips};
use super::crowd::{self, parse_theta};
use super::who::Who;
use super::{Outcome, count, refuse_usage, report, write_output};
use crate::output::{Kind, Output};
use crate::street::MOST_NPCS;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .glb for the model or a .ron for the character; with --npcs, a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Replace a file even if it is read-only, or of another kind
    #[arg(long)]
    force: bool,
    /// The detail, from π/64 (0.05, finest) to π/2 (1.57) [default: π/16]
    #[arg(long, value_name = "RADIANS", value_parser = parse_theta, allow_negative_numbers = true)]
    theta: Option<f32>,
    /// Add this many coarser levels of detail, each at twice the θ of the last
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = clap::value_parser!(u8).range(..=5))]
    lods: u8,
    /// The whole skin and the face, with no hair or clothes
    #[arg(long)]
    bare: bool,
    /// Export this many strangers from a street, one .glb each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    #[arg(conflicts_with_all = ["person", "figure", "randomise", "set", "skin", "hair_colour", "layer", "wear"])]
    npcs: Option<u32>,
    /// The seed of that street [default: 0]
    #[arg(long, value_name = "N", requires = "npcs", conflicts_with = "person")]
    seed: Option<u32>,
    #[command(flatten)]
    clips: Clips,
    #[command(flatten)]
    who: Who,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let (catalog, clips) = args.clips.load(layers)?;
    let path = &args.output;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if args.npcs.is_none()
        && extension == "ron"
        && (args.theta.is_some() || args.lods > 0 || args.bare || !clips.is_empty())
    {
        refuse_usage(
            "--theta, --lods, --bare and --clip shape a model, and a .ron holds only the character",
        );
    }
    let lods_in_range = thetas(args).count() - 1;
    if lods_in_range < args.lods.into() {
        report(
            "warning",
            format_args!(
                "--lods {}: θ stops at π/2, which leaves room for {lods_in_range}",
                args.lods
            ),
        );
    }
    let written = if let Some(npcs) = args.npcs {
        write_crowd(args, &catalog, &clips, npcs)?;
        count(npcs as usize, "file")
    } else if extension == "glb" {
        let output = Output::new(path, Kind::Glb, args.force)?;
        if args.bare {
            args.who
                .warn_of_unseen_changes(&catalog, |character| character.look(&catalog).bare())?;
        }
        count(
            write_model(
                args,
                &catalog,
                &clips,
                &args.who.resolve(&catalog)?,
                &output,
            )?,
            "triangle",
        )
    } else if extension == "ron" {
        let output = Output::new(path, Kind::Character, args.force)?;
        write_output(&output, args.who.resolve(&catalog)?.to_ron().as_bytes())?;
        count(1, "character")
    } else {
        return Err(format!(
            "{}: the name must end in .glb (a model) or .ron (a character)",
            path.display()
        )
        .into());
    };
    Ok(writeln!(out, "{}: {written}", path.display())?)
}

fn finest_theta(args: &Args) -> f32 {
    args.theta.unwrap_or(PI / 16.0)
}

/// The θ of each level of detail, finest first.
fn thetas(args: &Args) -> impl Iterator<Item = f32> {
    let doubled = (0..=args.lods).map(|level| finest_theta(args) * f32::from(1_u8 << level));
    doubled.filter(|theta| THETA_RANGE.contains(theta))
}

/// Returns how many triangles were written.
fn write_model(
    args: &Args,
    catalog: &Catalog,
    clips: &[Chosen],
    character: &Character,
    output: &Output,
) -> Result<usize, String> {
    let failed = |cause: &dyn std::error::Error| format!("{}: {cause}", output.path().display());
    let grow = if args.bare { Model::bare } else { Model::grow };
    let look = character.look(catalog);
    let models: Result<Vec<_>, _> = std::thread::scope(|scope| {
        // For a single person, build the skin's shared maps on a second core while the clothes are grown.
        if args.npcs.is_none() {
            scope.spawn(|| Model::bare(catalog, &look, finest_theta(args)).map(drop));
        }
        thetas(args)
            .map(|theta| grow(catalog, &look, theta))
            .collect()
    });
    let models = models.map_err(|error| failed(&error))?;
    let (model, coarser) = models.split_first().expect("the finest θ has been checked");
    model
        .warnings
        .iter()
        .for_each(|warning| report("warning", warning));
    let fitted =
        |clip: &Chosen| Some((clip.label.clone(), Clip::named(catalog, &clip.name, &look)?));
    let clips: Vec<_> = clips.iter().filter_map(fitted).collect();
    let file = export::encode(model, coarser, &clips).map_err(|error| failed(&error))?;
    write_output(output, &file.bytes).map_err(|error| error.to_string())?;
    Ok(file.triangles)
}

fn write_crowd(args: &Args, catalog: &Catalog, clips: &[Chosen], npcs: u32) -> Result<(), String> {
    let folder = &args.output;
    std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let seed = args.seed.unwrap_or(0);
    let output = |index| {
        Output::new(
            &folder.join(format!("npc_{seed}_{index:04}.glb")),
            Kind::Glb,
            args.force,
        )
    };
    let outputs = (0..npcs)
        .map(output)
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| error.to_string())?;
    let write = |index: u32| {
        write_model(
            args,
            catalog,
            clips,
            &Character::npc(catalog, seed, index),
            &outputs[index as usize],
        )
    };
    crowd::for_each(npcs, write).map(drop)
}
