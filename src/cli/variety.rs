//! `flaneur variety`

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::{Outcome, load_catalog};
use crate::character::{Count, Variety};

/// The characters in the longest bar.
const BAR: f64 = 40.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print JSON, in which every count is its base-10 logarithm
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    variety: Variety,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let catalog = load_catalog(layers)?;
    let report = Report { variety: Variety::of(&catalog) };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
    }
    let Variety { without_sliders, with_sliders, choices, slider_sets, definitions } = &report.variety;
    chart(out, "The creator", [("Without sliders", *without_sliders), ("With sliders", *with_sliders)])?;
    for (title, counts) in [("Choices", choices), ("Sliders", slider_sets), ("Strangers", definitions)] {
        chart(out, title, counts.iter().map(|count| (count.name.as_str(), count.log10)))?;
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
        writeln!(out, "  {name:22} {number:>13}  {}", "█".repeat((BAR * log10 / longest).ceil() as usize))?;
    }
    Ok(())
}
