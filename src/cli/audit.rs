//! `flaneur audit`

use std::f32::consts::PI;
use std::io::{self, Write};
use std::path::PathBuf;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::model::Model;
use flaneur_people::tools::inspect::{Audit, Flaw, FlawKind};
use serde::Serialize;

use super::crowd::{self, parse_theta};
use super::who::Who;
use super::{Outcome, load_catalog, refuse_usage};
use crate::street::MOST_NPCS;

/// How many strangers are audited when nobody is named.
const DEFAULT_NPCS: u32 = 50;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The seed of the street, and of the first roll [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Audit this many of its strangers [default: 50, or none with --rolls or a named character]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    npcs: Option<u32>,
    /// Audit this many people as --random rolls them, from the seed upward
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    rolls: Option<u32>,
    /// The detail, from π/64 (0.05, finest) to π/2 (1.57) [default: π/16]
    #[arg(long, value_name = "RADIANS", value_parser = parse_theta, allow_negative_numbers = true)]
    theta: Option<f32>,
    /// How many flaws of each kind to list
    #[arg(long, default_value_t = 10, value_name = "N")]
    top: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    who: Who,
}

#[derive(Default, Serialize)]
struct AuditReport {
    people: usize,
    theta: f32,
    /// People who failed to grow, or grew with a part left off.
    failures: Vec<Failure>,
    poke_through: Ranking,
    folds: Ranking,
}

#[derive(Serialize)]
struct Failure {
    who: String,
    cause: String,
}

#[derive(Default, Serialize)]
struct Ranking {
    /// The median area of each person's largest flaw.
    median_cm2: f32,
    worst: Vec<RankedFlaw>,
}

#[derive(Serialize)]
struct RankedFlaw {
    who: String,
    #[serde(flatten)]
    flaw: Flaw,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let catalog = load_catalog(layers)?;
    let theta = args.theta.unwrap_or(PI / 16.0);
    let people = people(args, &catalog)?;
    let outcomes = crowd::for_each(people.len() as u32, |index| {
        let model = Model::grow(&catalog, &people[index as usize].1.look(&catalog), theta);
        Ok(model.map(|model| (Audit::new(&model).worst(), model.warnings)))
    })?;
    let mut report = AuditReport {
        people: people.len(),
        theta,
        ..AuditReport::default()
    };
    let mut audited = Vec::new();
    for ((who, _), outcome) in people.into_iter().zip(outcomes) {
        match outcome {
            Ok((flaws, warnings)) => {
                report
                    .failures
                    .extend(warnings.iter().map(|warning| Failure {
                        who: who.clone(),
                        cause: warning.to_string(),
                    }));
                audited.push((who, flaws));
            }
            Err(error) => report.failures.push(Failure {
                who,
                cause: error.to_string(),
            }),
        }
    }
    [report.poke_through, report.folds] =
        [FlawKind::PokeThrough, FlawKind::Fold].map(|kind| Ranking::new(&audited, kind, args.top));
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
    }
    writeln!(out, "People audited at θ = {theta:.3}: {}", report.people)?;
    report
        .failures
        .iter()
        .try_for_each(|Failure { who, cause }| writeln!(out, "Failed: {who}: {cause}"))?;
    report.poke_through.write(out, "Poke-through")?;
    Ok(report.folds.write(out, "Folds")?)
}

/// Everyone to be audited, with the arguments that name them. Any changes asked for apply to them all.
fn people(
    args: &Args,
    catalog: &Catalog,
) -> Result<Vec<(String, Character)>, Box<dyn std::error::Error>> {
    let named = args.who.is_named();
    let npcs = args.npcs.unwrap_or(if named || args.rolls.is_some() {
        0
    } else {
        DEFAULT_NPCS
    });
    if args.seed.is_some() && named && args.npcs.is_none() && args.rolls.is_none() {
        refuse_usage("--seed picks a crowd, so with a named character it needs --npcs or --rolls");
    }
    let seed = args.seed.unwrap_or(1);
    let strangers = (0..npcs).map(|index| args.who.as_npc(seed, index));
    let rolls = (0..args.rolls.unwrap_or(0)).map(|roll| args.who.as_roll(seed.wrapping_add(roll)));
    let everyone = named
        .then(|| args.who.clone())
        .into_iter()
        .chain(strangers)
        .chain(rolls);
    Ok(everyone
        .map(|who| {
            who.resolve(catalog)
                .map(|character| (who.arguments(&character), character))
        })
        .collect::<Result<_, _>>()?)
}

impl Ranking {
    /// Each person's flaws come largest first.
    fn new(people: &[(String, Vec<Flaw>)], kind: FlawKind, top: usize) -> Self {
        let mut worst = Vec::new();
        let mut largest = Vec::new();
        for (who, flaws) in people {
            let own = || flaws.iter().filter(|flaw| flaw.kind == kind);
            largest.push(own().next().map_or(0.0, |flaw| flaw.cm2));
            worst.extend(own().map(|flaw| RankedFlaw {
                who: who.clone(),
                flaw: flaw.clone(),
            }));
        }
        largest.sort_by(f32::total_cmp);
        worst.sort_by(|a, b| b.flaw.cm2.total_cmp(&a.flaw.cm2));
        worst.truncate(top);
        Self {
            median_cm2: largest.get(largest.len() / 2).copied().unwrap_or_default(),
            worst,
        }
    }

    fn write(&self, out: &mut impl Write, title: &str) -> io::Result<()> {
        writeln!(
            out,
            "\n{title} (the median person's largest is {:.1} cm²)",
            self.median_cm2
        )?;
        for RankedFlaw { who, flaw } in &self.worst {
            writeln!(
                out,
                "{:7.1} cm²  {:36} {:18} {:9} {who}",
                flaw.cm2,
                flaw.summary(),
                flaw.near.name(),
                flaw.pose
            )?;
        }
        Ok(())
    }
}
