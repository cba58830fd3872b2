//! `flaneur list`

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use flaneur_people::motion::Clip;

use super::{Outcome, load_catalog, refuse_usage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to list
    #[arg(ignore_case = true)]
    what: What,
    /// Only the items or layers for this slot
    #[arg(long)]
    slot: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    Sliders,
    Presets,
    Figures,
    Skins,
    #[value(alias = "hair-colors")]
    HairColours,
    #[value(alias = "eye-colors")]
    EyeColours,
    Dyes,
    Patterns,
    Npcs,
    Casts,
    Clips,
    Stances,
    Slots,
    Items,
    Outfits,
    LayerSlots,
    Layers,
    #[value(alias = "layer-colors")]
    LayerColours,
    /// The lines that share_ids.txt lacks
    MissingIds,
}

pub(super) fn run(args: &Args, layers: &[PathBuf], out: &mut impl Write) -> Outcome {
    if args.slot.is_some() && !matches!(args.what, What::Items | What::Layers) {
        refuse_usage("--slot goes only with `list items` and `list layers`");
    }
    let catalog = load_catalog(layers)?;
    let missing_ids;
    let names: Vec<_> = match args.what {
        What::MissingIds => {
            missing_ids = flaneur_people::internal::missing_ids(&catalog);
            missing_ids.iter().map(String::as_str).collect()
        }
        What::Sliders => catalog.sliders.names().collect(),
        What::Presets => catalog.presets.names().collect(),
        What::Figures => catalog.figures.names().collect(),
        What::Skins => catalog.skins.names().collect(),
        What::HairColours => catalog.hair_colours.names().collect(),
        What::EyeColours => catalog.eye_colours.names().collect(),
        What::Dyes => catalog.dyes.names().collect(),
        What::Patterns => catalog.patterns.names().collect(),
        What::Outfits => catalog.outfits.names().collect(),
        What::Npcs => catalog.npcs.names().collect(),
        What::Casts => catalog.files.casts().collect(),
        What::Clips => Clip::names(&catalog).collect(),
        What::Stances => (catalog
            .gestures
            .iter()
            .filter(|(_, gesture)| gesture.is_stance())
            .map(|(name, _)| name))
        .collect(),
        What::Slots => catalog.slots.names().collect(),
        What::LayerSlots => catalog.layer_slots.names().collect(),
        What::LayerColours => catalog.layer_colours.names().collect(),
        What::Layers => match &args.slot {
            Some(slot) => catalog
                .layers_in(&catalog.layer_slots.find(slot)?.name)
                .map(|layer| &*layer.name)
                .collect(),
            None => catalog.layers.names().collect(),
        },
        What::Items => match &args.slot {
            Some(slot) => catalog
                .items_in(&catalog.slots.find(slot)?.name)
                .map(|item| &*item.name)
                .collect(),
            None => catalog.items.names().collect(),
        },
    };
    Ok(names.iter().try_for_each(|name| writeln!(out, "{name}"))?)
}
