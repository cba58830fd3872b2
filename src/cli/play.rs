//! `flaneur play`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::{Outcome, load_catalog, report, who::Who};
use crate::action::{Origin, Recorder, Replay, Script};
use crate::catalog::Catalog;
use crate::character::Character;
use crate::game::{self, Options, Source};
use crate::render::Quality;
use crate::screens::{Saves, ScreenName, Session, Setup};

const SIZES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The seed of the street and everyone in it
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u32,
    /// How many strangers there are
    #[arg(long, default_value_t = 200, value_name = "N")]
    npcs: usize,
    /// Where to start
    #[arg(long, default_value = "creator", ignore_case = true)]
    screen: ScreenName,
    /// [default: low on a software renderer, otherwise high]
    #[arg(long, ignore_case = true)]
    quality: Option<Quality>,
    /// The window's size in pixels
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = parse_size)]
    size: UVec2,
    /// Play an input script in place of the player, and exit at its end
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Record the game for --replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording, with its own seed, crowd and character, and exit at its end
    #[arg(long, value_name = "FILE", conflicts_with_all = ["script", "record", "seed", "npcs", "screen", "Who"])]
    replay: Option<PathBuf>,
    /// Run this many fixed steps, drawing each, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save the state of play and its costs at the end
    #[arg(long, value_name = "FILE.json")]
    stats: Option<PathBuf>,
    /// Keep characters here [default: the user's data folder; none with --script, --replay or --frames]
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    who: Option<Who>,
}

/// A [`Setup`] as a recording holds it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    screen: ScreenName,
    seed: u32,
    npcs: usize,
    /// The text of their file, which unlike a share code rounds nothing.
    player: String,
}

/// Everything that can be refused is refused before the window opens.
pub(super) fn run(args: Args, layers: &[PathBuf]) -> Outcome {
    let catalog = Arc::new(load_catalog(layers)?);
    let unattended = args.script.is_some() || args.replay.is_some() || args.frames.is_some();
    let saves = args.saves.map(Saves::at).or_else(|| Saves::of_user().filter(|_| !unattended));
    let last = saves.as_ref().filter(|_| args.who.is_none()).map_or(Ok(None), |saves| saves.last(&catalog));

    let (setup, source) = if let Some(file) = &args.replay {
        replay(&catalog, file)?
    } else {
        let player = if let Ok(Some(last)) = &last {
            last.clone()
        } else {
            args.who.clone().unwrap_or_default().resolve(&catalog)?
        };
        let script = args.script.as_deref().map(Script::load).transpose()?;
        let setup = Setup { screen: args.screen, seed: args.seed, npcs: args.npcs, player };
        (setup, script.map_or(Source::Player, Source::Script))
    };
    let start =
        Start { screen: setup.screen, seed: setup.seed, npcs: setup.npcs, player: setup.player.to_ron() };
    // Someone named on the command line is a guest, who replaces the last character only by being saved.
    let saves = saves.map(|saves| if args.who.is_some() { saves.on_request_only() } else { saves });
    let mut session = Session::new(Arc::clone(&catalog), setup, saves)?;
    let missing = session.player().missing(&catalog);
    if !missing.is_empty() {
        session.notices().warn(format!("Kept, but not shown: {}", missing.join("; ")));
    }
    if let Err(error) = last {
        game::warn(&mut session, format!("your last character is kept, but was not loaded: {error}"));
    }

    let Args { quality, frames, screenshot, stats, record, .. } = args;
    let layers = layers.to_vec();
    game::in_window("Flaneur", args.size, async move {
        let recorder = record.map(|file| Recorder::create(&file, &origin(&catalog), &start)).transpose()?;
        game::play(session, Options { layers, quality, source, recorder, frames, screenshot, stats }).await
    })
}

fn replay(catalog: &Catalog, file: &Path) -> Result<(Setup, Source), Box<dyn std::error::Error>> {
    let Replay { origin: recorded, setup: Start { screen, seed, npcs, player }, script } =
        Replay::load(file)?;
    if let Some(mismatch) = recorded.mismatch(&origin(catalog)) {
        report("warning", format_args!("{} may play differently: it was {mismatch}", file.display()));
    }
    let player = Character::from_ron(catalog, &player, "the player")
        .map_err(|error| format!("{}:3: {error}", file.display()))?;
    Ok((Setup { screen, seed, npcs, player }, Source::Replay(script)))
}

/// This build, and a checksum of the content that play depends on, which shaders are not part of.
fn origin(catalog: &Catalog) -> Origin {
    let mut checksum = flate2::Crc::new();
    for name in catalog.files.names_ending(".xtbl").chain(catalog.files.names_ending(".ron")) {
        checksum.update(catalog.files.text(name).unwrap_or_default().as_bytes());
    }
    Origin::current(checksum.sum())
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|pixels| SIZES.contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (least, most) = SIZES.into_inner();
    sides
        .map(UVec2::from)
        .ok_or_else(|| format!("expected a size such as 1280x720, each side from {least} to {most}"))
}
