//! The one loop: read input, update in fixed steps, draw between steps.

mod album;
mod clock;
mod errands;
mod feed;
mod fitting;
mod reload;
mod report;
mod stage;
mod stats;
mod task;

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::{next_frame, set_fullscreen};

use crate::action::{Beat, Input, Recorder, Script};
use crate::audio::Audio;
use crate::catalog::{Catalog, Files, Watcher};
use crate::format::disk;
use crate::render::Quality;
use crate::screens::{Cue, Errand, FrameTime, ScreenName, Session};
use clock::Clock;
use errands::Errands;
use feed::Feed;
pub use feed::Source;
pub use reload::load_content;
pub use report::Report;
use stage::Stage;
use stats::Tally;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// How to play a session.
pub struct Options {
    /// The folders and files of `--data`, which are reloaded when they change.
    pub layers: Vec<PathBuf>,
    /// In place of the settings' choice, until that is changed.
    pub quality: Option<Quality>,
    /// Who holds the controls.
    pub source: Source,
    /// Where every input is kept.
    pub recorder: Recorder,
    /// A report to start from, with its inputs.
    pub resume: Option<(Report, Script)>,
    /// Stop after this many steps, and draw each of them, however long that takes.
    pub frames: Option<u64>,
    /// A folder for a picture of every so many steps, which are then the only ones drawn.
    pub film: Option<(PathBuf, u32)>,
    /// Where to save the last picture.
    pub screenshot: Option<PathBuf>,
    /// Where to save the last statistics.
    pub stats: Option<PathBuf>,
}

struct Game {
    session: Session,
    stage: Stage,
    feed: Feed,
    errands: Errands,
    recorder: Recorder,
    /// Each step from which other content was in use, and that content.
    content: Vec<(u64, Files)>,
    /// The content before the last edit, or while that is on show, after it.
    other: Option<Arc<Catalog>>,
    /// Whether time stands still until the player does something.
    is_held: bool,
    audio: Option<Audio>,
    tally: Tally,
    /// The settings' quality and full screen, as they were when last acted on.
    display: (Option<Quality>, bool),
}

/// Plays until the player quits, the script ends or the frames are up. It needs an open window.
pub async fn play(session: Session, options: Options) -> Outcome {
    let Options { layers, quality, source, recorder, resume, frames, film, screenshot, stats } = options;
    let mut watcher = Watcher::new(&layers)?;
    let display = (session.settings().quality, false);
    let stage = Stage::new(&session, quality.or(display.0).unwrap_or_else(stage::suitable_quality))?;
    let errands = Errands::new(!matches!(source, Source::Replay(_)));
    let is_held = resume.is_some() && matches!(source, Source::Player);
    let content = vec![(0, session.catalog().files.clone())];
    let (feed, audio) = (Feed::new(source), Audio::open());
    let mut game = Game {
        session,
        stage,
        feed,
        errands,
        recorder,
        content,
        other: None,
        is_held,
        audio,
        tally: Tally::default(),
        display,
    };
    resume.map_or(Ok(()), |(report, inputs)| game.catch_up(&report, inputs))?;
    let last_step = frames.map(|frames| game.tally.steps + frames);
    game.is_held &= frames.is_none() && film.is_none();
    if matches!(game.session.screen_name(), ScreenName::Creator | ScreenName::Workshop) {
        game.stage.settle(&mut game.session);
    }
    // Closing the window is one more way to quit, and keeps the character like the others.
    prevent_quit();

    let (mut clock, mut last_frame) = (Clock::default(), Instant::now());
    while !is_quit_requested() {
        if watcher.changed() {
            game.reload(&layers);
        }
        let started = Instant::now();
        let elapsed = started - std::mem::replace(&mut last_frame, started);
        let fixed = film.as_ref().map(|&(_, every)| every).or(frames.map(|_| 1));
        let (steps, share) = fixed.map_or_else(|| clock.advance(elapsed), |steps| (steps, 1.0));
        let Some(capturing) = game.advance(steps)? else { break };
        if let Some((folder, every)) = &film {
            game.film(&folder.join(format!("frame-{:05}.png", game.tally.steps / u64::from(*every))))?;
        } else {
            let in_driver = game.draw(share);
            let busy = started.elapsed().saturating_sub(capturing + in_driver);
            let time = FrameTime { whole: elapsed, busy };
            game.tally.frame(time);
            game.session.instruments().note_frame(time);
        }
        if last_step.is_some_and(|last| game.tally.steps >= last) {
            break;
        }
        next_frame().await;
    }

    game.errands.run(&mut game.session, true);
    let remembered = game.session.remember();
    game.recorder.flush()?;
    for capture in screenshot.map(Beat::Screenshot).into_iter().chain(stats.map(Beat::Stats)) {
        game.perform(capture)?;
    }
    Ok(remembered?)
}

impl Game {
    /// Runs some steps, and gives the time that went on a script's captures. `None` once play is over.
    fn advance(&mut self, steps: u32) -> Outcome<Option<Duration>> {
        if let Some(news) = self.feed.poll() {
            self.session.notices().tell(news);
        }
        let (goal, mut capturing) = (self.tally.steps + u64::from(steps), Duration::ZERO);
        while self.tally.steps < goal {
            let Some(beat) = self.feed.next_beat(&self.session)?.filter(|_| !self.session.is_over()) else {
                return Ok(None);
            };
            self.is_held &= matches!(&beat, Beat::Step(Input { held, movement, .. }) if *held == Default::default() && movement.length() < 0.5);
            if self.is_held {
                break;
            }
            let capture = (!matches!(beat, Beat::Step(_))).then(Instant::now);
            self.perform(beat)?;
            capturing += capture.map_or(Duration::ZERO, |started| started.elapsed());
        }
        Ok(Some(capturing))
    }

    fn perform(&mut self, beat: Beat) -> Outcome {
        match beat {
            Beat::Step(mut input) => {
                self.errands.paste_into(&mut input);
                self.recorder.push(&input)?;
                self.session.step(&input);
                self.errands.run(&mut self.session, false);
                self.apply_settings();
                self.stage.follow(&self.session);
                self.tally.steps += 1;
                for errand in std::mem::take(&mut self.errands.for_the_stage) {
                    match errand {
                        Errand::Photograph(file) => self.photograph(&file),
                        Errand::Report(character, folder) => self.save_report(&character, &folder),
                        Errand::Compare => self.flip(),
                        _ => {}
                    }
                }
            }
            // The feed has turned it into steps.
            Beat::Approach(..) => {}
            Beat::Screenshot(file) => {
                self.stage.settle(&mut self.session);
                self.stage.screenshot(&self.session, &file, None, true)?;
            }
            Beat::Stats(file) => {
                self.errands.run(&mut self.session, true);
                self.stage.settle(&mut self.session);
                self.tally.write(&mut self.session, &self.stage, &file)?;
            }
        }
        Ok(())
    }

    /// Shows and sounds one frame. Gives the time that went to the GL driver.
    fn draw(&mut self, share: f32) -> Duration {
        let (scene, cues) = (self.session.scene(share), self.session.take_cues());
        if let Some(audio) = &mut self.audio {
            audio.play(&scene.camera, self.session.soundscape(), &cues);
        }
        for cue in cues {
            if let (Cue::Rumble { strength, seconds }, true) = (cue, self.session.settings().rumble) {
                self.feed.rumble(strength, seconds);
            }
        }
        let now = self.seconds(share);
        self.stage.frame(&mut self.session, scene, now)
    }

    fn seconds(&self, share: f32) -> f64 {
        (self.tally.steps as f64 + f64::from(share)) * f64::from(crate::street::STEP_SECONDS)
    }

    /// Saves one frame of a silent film.
    fn film(&mut self, file: &Path) -> Outcome {
        self.session.take_cues();
        self.stage.settle(&mut self.session);
        self.stage.screenshot(&self.session, file, Some(self.seconds(1.0)), true)
    }

    fn photograph(&mut self, file: &Path) {
        self.stage.settle(&mut self.session);
        match self.stage.screenshot(&self.session, file, None, false) {
            Ok(()) => self.session.notices().tell(format!("Saved as {}", file.display())),
            Err(error) => warn(&mut self.session, error.to_string()),
        }
    }

    /// Acts on a change of quality or of full screen.
    fn apply_settings(&mut self) {
        let (quality, is_full) = (self.session.settings().quality, self.session.settings().full_screen);
        let (old_quality, was_full) = std::mem::replace(&mut self.display, (quality, is_full));
        if is_full != was_full {
            set_fullscreen(is_full);
        }
        if quality != old_quality
            && let Err(error) = self
                .stage
                .reload_shaders(self.session.catalog(), quality.unwrap_or_else(stage::suitable_quality))
        {
            warn(&mut self.session, error.to_string());
        }
    }
}

/// Tells both the player and the terminal.
pub fn warn(session: &mut Session, message: String) {
    report("warning", &message);
    session.notices().warn(message);
}

/// Unlike `eprintln!`, does not panic if standard error is closed.
fn report(level: &str, message: &str) {
    writeln!(std::io::stderr(), "{level}: {message}").ok();
}

fn write(file: &Path, bytes: &[u8]) -> Outcome {
    Ok(disk::write_atomically(file, bytes)
        .map_err(|error| format!("{}: cannot be written: {error}", file.display()))?)
}
