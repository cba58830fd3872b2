//! The street's colours and shop names, from `scenery.ron`.

use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::{check_ranges, from_srgb};
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "scenery.ron";

/// Linear RGB, written as sRGB in the form `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Colour(pub Vec3);

impl TryFrom<u32> for Colour {
    type Error = String;

    fn try_from(hex: u32) -> Result<Self, String> {
        match hex.to_be_bytes() {
            [0, red, green, blue] => Ok(Self(from_srgb(
                Vec3::new(red.into(), green.into(), blue.into()) / 255.0,
            ))),
            _ => Err(format!("{hex:#X} is not a colour of the form 0xRRGGBB")),
        }
    }
}

/// The material of a house's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum WallMaterial {
    Plaster,
    Brick,
}

/// A kind of shop.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trade {
    pub names: Vec<String>,
    pub ware: Vec<(f32, f32)>,
    pub pitch: f32,
    #[serde(default)]
    pub round: bool,
}

/// Pairs are the least and the most, and no list is empty. The file explains each field.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SceneryPlan {
    pub storeys_against_sun: (u8, u8),
    pub storeys: (u8, u8),
    pub lit_windows: f32,
    pub trades: Vec<Trade>,
    pub cafe: Trade,
    pub stall_name: String,
    pub walls: Vec<(Colour, WallMaterial)>,
    pub roofs: Vec<Colour>,
    pub paints: Vec<Colour>,
    pub cloths: Vec<Colour>,
    pub leaves: Vec<Colour>,
    pub flowers: Vec<Colour>,
    pub canvas: Colour,
    pub trim: Colour,
    pub stone: Colour,
    pub glass: Colour,
    pub curtain: Colour,
    pub lettering: Colour,
    pub lamplight: Colour,
    pub iron: Colour,
    pub wood: Colour,
    pub bark: Colour,
    pub soil: Colour,
    pub terracotta: Colour,
    pub pavement: Colour,
    pub kerb: Colour,
    pub gutter: Colour,
    pub carriageway: Colour,
    pub crossing: Colour,
    pub square: Colour,
    pub water: Colour,
    pub silver: Colour,
    pub stop: Colour,
    pub go: Colour,
}

impl SceneryPlan {
    pub fn load(files: &Files) -> Result<Self, ContentError> {
        let plan: Self = files.ron(FILE)?;
        let one = |value: f32| (value, value);
        let counts = |(least, most): (u8, u8)| (f32::from(least), f32::from(most));
        let ranges = [
            (
                "storeys_against_sun",
                counts(plan.storeys_against_sun),
                1.0..=8.0,
            ),
            ("storeys", counts(plan.storeys), 1.0..=8.0),
            ("lit_windows", one(plan.lit_windows), 0.0..=1.0),
        ];
        check_ranges(files, FILE, ranges)?;
        for trade in plan.trades.iter().chain([&plan.cafe]) {
            let places = trade
                .ware
                .iter()
                .flat_map(|&(x, y)| [x, y])
                .map(|place| ("ware", one(place), -0.5..=0.5));
            check_ranges(
                files,
                FILE,
                places.chain([("pitch", one(trade.pitch), 0.05..=5.0)]),
            )?;
            if trade.ware.len() < 3 {
                return Err(files.error(FILE, "ware", "an outline needs at least three points"));
            }
        }
        let lists = [
            ("trades", plan.trades.len()),
            (
                "names",
                plan.trades
                    .iter()
                    .chain([&plan.cafe])
                    .map(|trade| trade.names.len())
                    .min()
                    .unwrap_or(0),
            ),
            ("walls", plan.walls.len()),
            ("roofs", plan.roofs.len()),
            ("paints", plan.paints.len()),
            ("cloths", plan.cloths.len()),
            ("leaves", plan.leaves.len()),
            ("flowers", plan.flowers.len()),
        ];
        match lists.into_iter().find(|&(_, length)| length == 0) {
            Some((field, _)) => Err(files.error(FILE, field, "the list needs at least one entry")),
            None => Ok(plan),
        }
    }
}
