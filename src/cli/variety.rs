//! `flaneur variety`

use std::io::{self, Write};
use std::path::PathBuf;

use flaneur_people::body::Body;
use flaneur_people::character::{Character, Count, Glance, Variety};
use serde::Serialize;

use super::{Outcome, load_catalog};
use crate::content::GameCatalog;
use crate::street::MOST_NPCS;

/// The characters in the longest bar.
const BAR: f64 = 40.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The seed of the crowd that is searched for lookalikes
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// How many strangers it has
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_NPCS as i64))]
    npcs: u32,
    /// Print JSON, in which every count of possibilities is its base-10 logarithm
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct VarietyReport {
    #[serde(flatten)]
    variety: Variety,
    seed: u32,
    npcs: u32,
    /// How many pairs of strangers look alike, and their indices.
    lookalikes: usize,
    lookalike_pairs: Vec<[usize; 2]>,
}

fn lookalikes(catalog: &GameCatalog, seed: u32, npcs: u32) -> Vec<[usize; 2]> {
    let glance = |index: u32| {
        Glance::at(catalog, &Character::npc(catalog, seed, index), |look| {
            let body = Body::new(&catalog.shapes, &look.weights);
            (body.skeleton().stature, 2.0 * body.skeleton().half_breadth)
        })
    };
    Glance::lookalikes(&(0..npcs).map(glance).collect::<Vec<_>>())
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let catalog = load_catalog(layers)?;
    let &Args { seed, npcs, .. } = args;
    let lookalike_pairs = lookalikes(&catalog, args.seed, args.npcs);
    let report = VarietyReport {
        variety: Variety::of(&catalog),
        seed,
        npcs,
        lookalikes: lookalike_pairs.len(),
        lookalike_pairs,
    };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
    }
    let Variety {
        without_sliders,
        with_sliders,
        choices,
        slider_sets,
        definitions,
        ..
    } = &report.variety;
    chart(
        out,
        "The creator",
        [
            ("Without sliders", *without_sliders),
            ("With sliders", *with_sliders),
        ],
    )?;
    for (title, counts) in [
        ("Choices", choices),
        ("Sliders", slider_sets),
        ("Strangers", definitions),
    ] {
        chart(
            out,
            title,
            counts
                .iter()
                .map(|count| (count.name.as_str(), count.log10)),
        )?;
    }
    writeln!(
        out,
        "Lookalikes among {npcs} strangers of seed {seed}: {}",
        report.lookalikes
    )?;
    for [one, other] in report.lookalike_pairs {
        writeln!(out, "  --npc {seed}:{one} and --npc {seed}:{other}")?;
    }
    Ok(())
}

/// Bars on a logarithmic scale of their own.
fn chart<'a>(
    out: &mut impl Write,
    title: &str,
    bars: impl IntoIterator<Item = (&'a str, f64)>,
) -> io::Result<()> {
    let bars: Vec<_> = bars.into_iter().collect();
    let longest = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    writeln!(out, "{title}")?;
    for (name, log10) in bars {
        let (digits, power) = Count::written(log10);
        let number = power.map_or(digits.clone(), |power| format!("{digits}^{power}"));
        writeln!(
            out,
            "  {name:22} {number:>13}  {}",
            "█".repeat((BAR * log10 / longest).ceil() as usize)
        )?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_hundred_strangers_have_no_lookalikes_and_two_thousand_at_most_five_pairs() {
        let catalog = GameCatalog::built_in().unwrap();
        for seed in [0, 1] {
            let pairs = lookalikes(&catalog, seed, 2000);
            assert!(
                pairs.len() <= 5 && pairs.iter().all(|&[_, later]| later >= 200),
                "seed {seed}: {pairs:?}"
            );
        }
    }
}
