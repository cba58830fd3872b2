//! `flaneur play`

mod recording;
mod values;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use chrono::NaiveDate;
use flaneur_people::character::Character;
use glam::UVec2;

use super::clips::Clips;
use super::who::Who;
use super::{Outcome, report};
use crate::action::{Recorder, Script, ScriptEvent};
use crate::content::GameCatalog;
use crate::game::{self, BugReport, Game, InputSource, Options};
use crate::output::{Kind, Output};
use crate::platform;
use crate::saves::Saves;
use crate::scene::{Camera, Quality};
use crate::screens::{DemoOptions, ScreenName, Session, Setup};
use crate::settings::Settings;
use crate::window;
use recording::{Recording, SavesStart, Start, provenance, replay};
use values::{parse_camera, parse_date, parse_hour, parse_size};

#[derive(clap::Args, Debug)]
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
    /// The date of the hat hunt [default: today's]
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_date, conflicts_with_all = ["replay", "report"])]
    date: Option<NaiveDate>,
    /// Fix the street's camera: where it is and what it looks at in metres, and its height of view in degrees
    #[arg(long, value_name = "X,Y,Z,X,Y,Z[,DEGREES]", value_parser = parse_camera, allow_hyphen_values = true)]
    camera: Option<Camera>,
    /// Show only this kind of stranger in the line-up
    #[arg(long, value_name = "NPC")]
    kind: Option<String>,
    /// Draw the scene alone, with no prompts, hints or messages
    #[arg(long)]
    no_hud: bool,
    /// [default: the settings' choice, or else the best that keeps up]
    #[arg(long, ignore_case = true)]
    quality: Option<Quality>,
    /// The window's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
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
    /// Add the time of each of the renderer's passes to the statistics, which slows the game
    #[arg(long, requires = "stats")]
    time_passes: bool,
    /// Keep characters, settings and photographs here [default: the user's data folder; none with --script, --replay, --frames or --film]
    #[arg(long, value_name = "DIR", conflicts_with = "replay")]
    saves: Option<PathBuf>,
    /// Let a recording, a picture or statistics replace a file that is read-only, or of another kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    clips: Clips,
    #[command(flatten)]
    who: Option<Who>,
}

/// Everything that can be refused is refused before the window opens.
pub(super) fn run(args: Args, layers: &[PathBuf]) -> Outcome {
    let layers = &args.clips.over(layers)?;
    let opened = args.report.as_deref().map(BugReport::open).transpose()?;
    if opened.is_some() && !layers.is_empty() {
        return Err(
            "a report brings its own mods, so --data, --cast and --clip cannot go with it; edit those in its data folder".into(),
        );
    }
    if args.kind.is_some() && args.screen != ScreenName::Lineup {
        report(
            "warning",
            "--kind has no effect here: it goes with --screen lineup",
        );
    }
    if !args.clips.is_empty() && args.screen != ScreenName::Creator {
        report(
            "warning",
            "--clip plays in the creator, and waits there on the Studio page",
        );
    }
    let script = args.script.as_deref().map(Script::load).transpose()?;
    let last_captures: Vec<_> = args
        .screenshot
        .clone()
        .map(ScriptEvent::Screenshot)
        .into_iter()
        .chain(args.stats.clone().map(ScriptEvent::Stats))
        .collect();
    for capture in script
        .iter()
        .flat_map(Script::captures)
        .chain(&last_captures)
    {
        Game::check_capture(capture, args.force)?;
    }
    let record = args
        .record
        .as_deref()
        .map(|file| Output::new(file, Kind::Replay, args.force))
        .transpose()?;

    let recording = args
        .report
        .as_deref()
        .map(BugReport::replay)
        .or(args.replay.clone());
    let is_unattended =
        script.is_some() || recording.is_some() || args.frames.is_some() || args.film.is_some();
    let mut saves = args
        .saves
        .clone()
        .map(Saves::at)
        .or_else(|| Saves::of_user().filter(|_| !is_unattended));
    saves.iter().for_each(Saves::mark_old_paintings);
    let mods = saves.as_ref().map(Saves::mods).unwrap_or_default();
    let catalog = Arc::new(game::load_content(
        &mods,
        &opened
            .as_ref()
            .map_or(layers.to_vec(), BugReport::first_layers),
    )?);
    let clip = args
        .clips
        .choose(&catalog)?
        .into_iter()
        .next()
        .map(|clip| clip.name);
    catalog
        .warnings
        .iter()
        .for_each(|warning| report("warning", warning));

    let mut warnings = Vec::new();
    // A replay has a saves folder to itself, until it ends.
    let mut scratch = None;
    let (start, player, inputs) = match &recording {
        Some(file) => {
            let Recording {
                start,
                player,
                inputs,
                found,
            } = replay(&catalog, file)?;
            saves = match (&start.saves, &args.report) {
                (Some(SavesStart { salt }), Some(folder)) => {
                    Some(Saves::restore_in_report(folder, *salt, &found)?)
                }
                (Some(SavesStart { salt }), None) => Some(Saves::restore(
                    scratch.insert(tempfile::tempdir()?).path(),
                    *salt,
                    &found,
                )?),
                (None, _) => None,
            };
            (start, player, Some(inputs))
        }
        None => {
            let player = args.player(&catalog, saves.as_ref(), &mut warnings)?;
            (
                Start {
                    clip,
                    ..args.start(&player, saves.as_ref(), &mut warnings)
                },
                player,
                None,
            )
        }
    };
    let mut session = args.session(&catalog, &start, player, saves)?;
    warnings
        .into_iter()
        .for_each(|warning| game::warn(&mut session, warning));

    let layers = opened
        .as_ref()
        .map_or(layers.to_vec(), BugReport::last_layers);
    let (source, resume) = match (opened, inputs) {
        (None, Some(inputs)) => (InputSource::Replay(inputs), None),
        (opened, inputs) => (
            script.map_or(InputSource::Player, InputSource::Script),
            opened.zip(inputs),
        ),
    };
    let Args {
        quality,
        frames,
        force: is_forced,
        ..
    } = args;
    let film = args.film.map(|folder| (folder, args.every));
    window::run(
        args.size.or(is_unattended.then_some(UVec2::new(1280, 720))),
        move |window| {
            let recorder = Recorder::create(
                record.as_ref().map(create).transpose()?,
                &provenance(&catalog),
                &start,
            )?;
            let options = Options {
                layers,
                quality,
                source,
                recorder,
                resume,
                frames,
                film,
                times_passes: args.time_passes,
                last_captures,
                is_forced,
            };
            Ok(Game::start(window, session, options)?)
        },
    )
}

impl Args {
    /// Whoever is named, or else whoever was played last.
    fn player(
        &self,
        catalog: &GameCatalog,
        saves: Option<&Saves>,
        warnings: &mut Vec<String>,
    ) -> Result<Character, Box<dyn Error>> {
        if let Some(who) = &self.who {
            let mut player = who.resolve(catalog)?;
            // Only a file of this gallery can be saved over. Any other is someone new, whatever id it holds.
            player.set_id(
                saves
                    .zip(who.file())
                    .and_then(|(saves, file)| saves.id_of_file(file)),
            );
            return Ok(player);
        }
        let last = saves
            .map_or(Ok(None), |saves| saves.last(catalog))
            .unwrap_or_else(|error| {
                warnings.push(format!(
                    "your last character is kept, but was not loaded: {error}"
                ));
                None
            });
        Ok(last.unwrap_or_else(|| Character::new(catalog)))
    }

    fn start(
        &self,
        player: &Character,
        saves: Option<&Saves>,
        warnings: &mut Vec<String>,
    ) -> Start {
        let stored = saves.map_or(Ok(Settings::default()), |saves| {
            Settings::load(saves.folder())
        });
        let settings = stored.unwrap_or_else(|error| {
            warnings.push(format!(
                "your settings are kept, but the usual ones are in use: {error}"
            ));
            Settings::default()
        });
        Start {
            screen: self.screen,
            seed: self.seed.unwrap_or(settings.seed),
            npcs: self.npcs.unwrap_or(settings.npcs),
            player: player.to_ron(),
            settings,
            hour: self.hour,
            date: self.date.unwrap_or_else(platform::today),
            kind: self.kind.clone(),
            clip: None,
            saves: saves.map(|saves| SavesStart { salt: saves.salt() }),
        }
    }

    fn session(
        &self,
        catalog: &Arc<GameCatalog>,
        start: &Start,
        player: Character,
        saves: Option<Saves>,
    ) -> Result<Box<Session>, Box<dyn Error>> {
        let kind = start
            .kind
            .as_deref()
            .map(|name| catalog.npcs.find(name))
            .transpose()?;
        let missing = player.missing(catalog);
        let setup = Setup {
            screen: start.screen,
            seed: start.seed,
            npcs: start.npcs,
            player,
        };
        let mut session = Box::new(Session::new(Arc::clone(catalog), setup, saves)?);
        session.set_settings(start.settings.clone());
        session.set_today(start.date);
        #[cfg(web)]
        session.set_site(platform::browser::page::site());
        session.set_demo_options(DemoOptions {
            hour: self.hour.or(start.hour),
            camera: self.camera,
            kind: kind.and_then(|kind| catalog.npcs.position(&kind.name)),
            pose: start
                .clip
                .as_deref()
                .and_then(|clip| catalog.studio.pose_of_clip(clip)),
            hides_interface: self.no_hud,
        });
        if !missing.is_empty() {
            session
                .notices()
                .warn(format!("Kept, but not shown: {}", missing.join("; ")));
        }
        Ok(session)
    }
}

/// Opens a recording's file, empty.
fn create(output: &Output) -> Result<(PathBuf, std::fs::File), Box<dyn Error>> {
    let (file, kept) = output.create()?;
    if let Some(kept) = kept {
        report(
            "note",
            format_args!(
                "the character that was in {} is kept as {}",
                output.path().display(),
                kept.display()
            ),
        );
    }
    Ok((output.path().into(), file))
}
