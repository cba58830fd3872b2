//! `flaneur show`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use flaneur_people::character::Character;
use serde::Serialize;

use super::who::Who;
use super::{Outcome, load_catalog};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    who: Who,
}

#[derive(Serialize)]
struct CharacterReport<'a> {
    name: &'a str,
    age: u32,
    /// Only a stranger has one.
    kind: Option<&'a str>,
    sliders: BTreeMap<&'a str, f32>,
    weights: BTreeMap<String, f32>,
    skin: &'a str,
    eyes: &'a str,
    hair_colour: &'a str,
    /// Each layer's colour, if it has one.
    layers: BTreeMap<&'a str, Option<&'a str>>,
    worn: Vec<WornReport<'a>>,
    code: String,
}

#[derive(Serialize)]
struct WornReport<'a> {
    item: &'a str,
    slot: &'a str,
    option: Option<usize>,
    mesh: Option<&'a str>,
    dyes: Vec<String>,
    pattern: Option<String>,
    visible: bool,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    let catalog = load_catalog(layers)?;
    let character = args.who.resolve_alone(&catalog)?;
    let worn = character.worn(&catalog).into_iter().map(|worn| WornReport {
        item: &worn.item.name,
        slot: &worn.item.slot,
        option: worn.option,
        mesh: worn.mesh(),
        dyes: worn.dyes,
        pattern: worn.pattern,
        visible: worn.is_visible,
    });
    let stranger = args.who.stranger(&catalog)?;
    let report = CharacterReport {
        name: character.name(),
        age: character.age(&catalog),
        kind: stranger
            .and_then(|(seed, index)| Some(&*Character::npc_kind(&catalog, seed, index)?.name)),
        sliders: catalog
            .sliders
            .iter()
            .map(|slider| (&*slider.name, character.slider(slider)))
            .collect(),
        weights: character.weights(&catalog),
        skin: character.skin(),
        eyes: character.eyes(),
        hair_colour: character.hair_colour(),
        layers: (catalog.layer_slots.names())
            .filter_map(|slot| {
                Some((
                    &*character.layer(&catalog, slot)?.name,
                    character.layer_colour(&catalog, slot),
                ))
            })
            .collect(),
        worn: worn.collect(),
        code: character.code(),
    };
    if args.json {
        return Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?);
    }
    Ok(describe(&report, out)?)
}

fn describe(report: &CharacterReport, out: &mut impl Write) -> io::Result<()> {
    let age = format!("{} years old", report.age);
    let facts = [report.name, &age, report.kind.unwrap_or_default()]
        .into_iter()
        .filter(|fact| !fact.is_empty());
    writeln!(out, "{}", Vec::from_iter(facts).join(", "))?;
    writeln!(out, "Sliders")?;
    for (name, value) in &report.sliders {
        writeln!(out, "  {name:20} {value:6.3}")?;
    }
    writeln!(out, "Morph weights")?;
    for (target, weight) in &report.weights {
        writeln!(out, "  {target:20} {weight:6.3}")?;
    }
    writeln!(out, "Colours")?;
    for (part, name) in [
        ("skin", report.skin),
        ("eyes", report.eyes),
        ("hair", report.hair_colour),
    ] {
        writeln!(out, "  {part:12} {name}")?;
    }
    writeln!(out, "Layers")?;
    for (name, colour) in &report.layers {
        writeln!(
            out,
            "{}",
            format!("  {name:20} {}", colour.unwrap_or_default()).trim_end()
        )?;
    }
    writeln!(out, "Worn")?;
    for WornReport {
        item,
        slot,
        mesh,
        dyes,
        visible,
        ..
    } in &report.worn
    {
        let mesh = mesh.unwrap_or("no option fits");
        let hidden = if *visible { "" } else { " (hidden)" };
        let line = format!(
            "  {slot:12} {item:14} {mesh:30} {}{hidden}",
            dyes.join(", ")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out, "Share code\n  {}", report.code)
}
