//! `flaneur play`

mod recording;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};

use super::{Outcome, report, who::Who};
use crate::action::{Recorder, Script};
use crate::game::{self, Options, Report, Source};
use crate::render::Quality;
use crate::screens::{Camera, Direction, Saves, ScreenName, Session, Settings, Setup};
use recording::{Start, origin, replay};

const SIZES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The seed of the street and everyone in it [default: the last one chosen in the game, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How many strangers there are [default: the last number chosen in the game, or 200]
    #[arg(long, value_name = "N")]
    npcs: Option<usize>,
    /// Where to start
    #[arg(long, default_value = "creator", ignore_case = true)]
    screen: ScreenName,
    /// The time of day, from 0 to 24
    #[arg(long, value_name = "HOUR", value_parser = parse_hour)]
    hour: Option<f32>,
    /// Fix the street's camera: where it is and what it looks at in metres, and its height of view in degrees
    #[arg(long, value_name = "X,Y,Z,X,Y,Z[,DEGREES]", value_parser = parse_camera, allow_hyphen_values = true)]
    camera: Option<Camera>,
    /// Show only this kind of stranger in the line-up
    #[arg(long, value_name = "NPC")]
    kind: Option<String>,
    /// Draw the scene alone, with no prompts, hints or messages
    #[arg(long)]
    no_hud: bool,
    /// [default: the settings' choice, or low on a software renderer, otherwise high]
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["script", "record", "seed", "npcs", "screen", "kind", "Who"])]
    replay: Option<PathBuf>,
    /// Open a report at the moment when it was saved, with its own mods, and play on from there
    #[arg(long, value_name = "DIR", conflicts_with_all = ["replay", "saves", "seed", "npcs", "screen", "kind", "Who"])]
    report: Option<PathBuf>,
    /// Run this many fixed steps, drawing each, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// Save the frames there, as frame-00001.png and so on
    #[arg(long, value_name = "DIR")]
    film: Option<PathBuf>,
    /// Film one step in this many: 2 is 30 frames a second
    #[arg(long, value_name = "STEPS", default_value_t = 2, requires = "film", value_parser = clap::value_parser!(u32).range(1..=3600))]
    every: u32,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Save the state of play and its costs at the end
    #[arg(long, value_name = "FILE.json")]
    stats: Option<PathBuf>,
    /// Keep characters, settings and photographs here [default: the user's data folder; none with --script, --replay, --frames or --film]
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    #[command(flatten)]
    who: Option<Who>,
}

/// Everything that can be refused is refused before the window opens.
pub(super) fn run(args: Args, layers: &[PathBuf]) -> Outcome {
    let opened = args.report.as_deref().map(Report::open).transpose()?;
    if opened.is_some() && !layers.is_empty() {
        return Err(
            "a report brings its own mods, so --data cannot go with it; edit those in its data folder".into(),
        );
    }
    let recording = args.report.as_deref().map(Report::replay).or(args.replay);
    let unattended =
        args.script.is_some() || recording.is_some() || args.frames.is_some() || args.film.is_some();
    let saves = args.saves.map(Saves::at).or_else(|| Saves::of_user().filter(|_| !unattended));
    let mods = saves.as_ref().map(Saves::mods).unwrap_or_default();
    let catalog =
        Arc::new(game::load_content(&mods, &opened.as_ref().map_or(layers.to_vec(), Report::first_layers))?);
    catalog.warnings.iter().for_each(|warning| report("warning", warning));
    let last = saves.as_ref().filter(|_| args.who.is_none()).map_or(Ok(None), |saves| saves.last(&catalog));

    let stored = saves.as_ref().map_or(Ok(Settings::default()), |saves| Settings::load(saves.folder()));

    // Someone named on the command line is a guest, who replaces the last character only by being saved.
    let mut saves = saves.map(|saves| if args.who.is_some() { saves.on_request_only() } else { saves });
    let script = args.script.as_deref().map(Script::load).transpose()?;

    // A replay has a copy of the gallery to itself, until it ends.
    let mut scratch = None;
    let (start, player, inputs) = if let Some(file) = &recording {
        let (start, player, inputs) = replay(&catalog, file)?;
        saves = match (&start.saves, &args.report) {
            (Some(snapshot), Some(folder)) => Some(snapshot.restore_within(folder)?),
            (Some(snapshot), None) => Some(snapshot.restore(scratch.insert(tempfile::tempdir()?).path())?),
            (None, _) => None,
        };
        (start, player, Some(inputs))
    } else {
        let player = if let Ok(Some(last)) = &last {
            last.clone()
        } else {
            args.who.clone().unwrap_or_default().resolve(&catalog)?
        };
        let settings = stored.clone().unwrap_or_default();
        let (seed, npcs) = (args.seed.unwrap_or(settings.seed), args.npcs.unwrap_or(settings.npcs));
        let start = Start {
            screen: args.screen,
            seed,
            npcs,
            player: player.to_ron(),
            settings,
            hour: args.hour,
            kind: args.kind,
            saves: saves.as_ref().map(Saves::snapshot),
        };
        (start, player, None)
    };
    let (live, layers) = (
        script.map_or(Source::Player, Source::Script),
        opened.as_ref().map_or(layers.to_vec(), Report::last_layers),
    );
    let (source, resume) = match (opened, inputs) {
        (None, Some(inputs)) => (Source::Replay(inputs), None),
        (opened, inputs) => (live, opened.zip(inputs)),
    };
    let setup = Setup { screen: start.screen, seed: start.seed, npcs: start.npcs, player };
    let kind = start.kind.as_deref().map(|name| catalog.npcs.find(name)).transpose()?;
    let kind = kind.and_then(|kind| catalog.npcs.position(&kind.name));
    let mut session = Session::new(Arc::clone(&catalog), setup, saves)?;
    session.set_settings(start.settings.clone());
    session.direct(Direction {
        hour: args.hour.or(start.hour),
        camera: args.camera,
        kind,
        hides_interface: args.no_hud,
    });
    if let Err(error) = stored {
        game::warn(&mut session, format!("your settings are kept, but the usual ones are in use: {error}"));
    }
    let missing = session.player().missing(&catalog);
    if !missing.is_empty() {
        session.notices().warn(format!("Kept, but not shown: {}", missing.join("; ")));
    }
    if let Err(error) = last {
        game::warn(&mut session, format!("your last character is kept, but was not loaded: {error}"));
    }

    let Args { quality, frames, screenshot, stats, record, .. } = args;
    let film = args.film.map(|folder| (folder, args.every));
    game::in_window("Flaneur", args.size, async move {
        let (_scratch, recorder) = (scratch, Recorder::create(record.as_deref(), &origin(&catalog), &start)?);
        game::play(
            session,
            Options { layers, quality, source, recorder, resume, frames, film, screenshot, stats },
        )
        .await
    })
}

fn parse_hour(text: &str) -> Result<f32, String> {
    let hour = text.trim().parse().ok().filter(|hour| (0.0..=24.0).contains(hour));
    hour.ok_or_else(|| "expected a number from 0 to 24, such as 21.5".into())
}

fn parse_camera(text: &str) -> Result<Camera, String> {
    let number = |digits: &str| digits.trim().parse().ok().filter(|number: &f32| number.abs() < 1e4);
    let numbers: Vec<f32> = text.split(',').map(number).collect::<Option<_>>().unwrap_or_default();
    let (places, degrees) = match numbers.split_at_checked(6) {
        Some((places, [])) => (places, 45.0),
        Some((places, &[degrees @ 1.0..=120.0])) => (places, degrees),
        _ => {
            return Err(
                "expected six numbers with commas between, and perhaps a seventh from 1 to 120".into()
            );
        }
    };
    let (eye, target) = (Vec3::from_slice(places), Vec3::from_slice(&places[3..]));
    let is_aimed = (target - eye).with_y(0.0).length() >= 0.01;
    let camera = Camera { eye, target, fov_y: degrees.to_radians(), shift: Vec2::ZERO };
    is_aimed
        .then_some(camera)
        .ok_or_else(|| "the target must not be at the camera, or straight above or below it".into())
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|pixels| SIZES.contains(pixels));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    let (least, most) = SIZES.into_inner();
    sides
        .map(UVec2::from)
        .ok_or_else(|| format!("expected a size such as 1280x720, each side from {least} to {most}"))
}
