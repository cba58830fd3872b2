//! `flaneur export`

use std::f32::consts::PI;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use super::{Outcome, count, load_catalog, who::Who};
use crate::catalog::Catalog;
use crate::character::Character;
use crate::export;
use crate::format::disk;
use crate::model::Model;
use crate::street::MOST_NPCS;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .glb for the model or a .ron for the character; with --npcs, a folder
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The detail, from π/64 (0.05, finest) to π/2 (1.57) [default: π/16]
    #[arg(long, value_name = "RADIANS", value_parser = parse_theta, allow_negative_numbers = true)]
    theta: Option<f32>,
    /// The whole skin and the face, with no hair or clothes
    #[arg(long)]
    bare: bool,
    /// Export this many strangers from a street, one .glb each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    #[arg(conflicts_with_all = ["person", "figure", "randomise", "set", "skin", "hair_colour", "wear"])]
    npcs: Option<u32>,
    /// The seed of that street [default: 0]
    #[arg(long, value_name = "N", requires = "npcs", conflicts_with = "person")]
    seed: Option<u32>,
    #[command(flatten)]
    who: Who,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let (catalog, path) = (load_catalog(layers)?, &args.output);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let written = if let Some(npcs) = args.npcs {
        write_crowd(args, &catalog, npcs)?;
        count(npcs as usize, "file")
    } else if extension == "glb" {
        count(write_model(args, &catalog, &args.who.resolve(&catalog)?, path)?, "triangle")
    } else if extension == "ron" {
        args.who.resolve(&catalog)?.save(path)?;
        count(1, "character")
    } else {
        return Err(
            format!("{}: the name must end in .glb (a model) or .ron (a character)", path.display()).into()
        );
    };
    Ok(writeln!(out, "{}: {written}", path.display())?)
}

/// Returns how many triangles were written.
fn write_model(args: &Args, catalog: &Catalog, character: &Character, path: &Path) -> Result<usize, String> {
    let failed = |cause: &dyn std::error::Error| format!("{}: {cause}", path.display());
    let grow = if args.bare { Model::bare } else { Model::grow };
    let model = grow(catalog, &character.look(catalog), args.theta.unwrap_or(PI / 16.0))
        .map_err(|error| failed(&error))?;
    let bytes = export::glb(&model).map_err(|error| failed(&error))?;
    disk::write_atomically(path, &bytes).map_err(|error| failed(&error))?;
    Ok(model.triangle_count())
}

/// Shares the strangers out among the cores. The first error stops them all.
fn write_crowd(args: &Args, catalog: &Catalog, npcs: u32) -> Result<(), String> {
    let (folder, seed) = (&args.output, args.seed.unwrap_or(0));
    std::fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let next = AtomicU32::new(0);
    let work = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        if index >= npcs {
            return Ok(());
        }
        let path = folder.join(format!("npc_{seed}_{index:04}.glb"));
        if let Err(error) = write_model(args, catalog, &Character::npc(catalog, seed, index), &path) {
            next.store(npcs, Ordering::Relaxed);
            return Err(error);
        }
    };
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn parse_theta(text: &str) -> Result<f32, &'static str> {
    // So that either limit may be given rounded, as 0.049 or 1.571.
    const ROUNDING: f32 = 5e-4;
    let (finest, coarsest) = (PI / 64.0, PI / 2.0);
    match text.parse::<f32>() {
        Ok(theta) if (finest - ROUNDING..=coarsest + ROUNDING).contains(&theta) => {
            Ok(theta.clamp(finest, coarsest))
        }
        _ => Err("expected radians from 0.049 (π/64) to 1.571 (π/2)"),
    }
}
