//! The one loop: read input, update in fixed steps, draw between steps.

mod album;
mod clock;
mod content;
mod errands;
mod feed;
mod fitting;
mod governor;
mod reload;
mod report;
mod stage;
mod stats;

use std::error::Error;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flaneur_people::catalog::Files;
use winit::event::WindowEvent;

use crate::action::{Beat, Input, Recorder, Script};
use crate::audio::Speakers;
use crate::content::{GameCatalog, Watcher};
use crate::output::{Kind, Output};
use crate::platform::{Instant, storage};
use crate::render::Quality;
use crate::saves::{self, Saves};
use crate::screens::{Cue, Errand, FrameTime, ScreenName, Session};
use crate::window::{App, Window};
use clock::Clock;
use errands::Errands;
use feed::Feed;
use governor::Governor;
use stage::Stage;
use stats::Tally;

pub use content::load_content;
pub use feed::Source;
pub use report::Report;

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
    /// The picture and the statistics to save at the end.
    pub last_captures: Vec<Beat>,
    /// Whether a picture or statistics may replace a file of another kind.
    pub is_forced: bool,
}

/// A session in a window. It plays until the player quits, the script ends or the frames are up.
pub struct Game {
    session: Box<Session>,
    stage: Stage,
    feed: Feed,
    errands: Errands,
    recorder: Recorder,
    speakers: Speakers,
    layers: Vec<PathBuf>,
    watcher: Watcher,
    /// Each step from which other content was in use, and that content.
    content: Vec<(u64, Files)>,
    /// The content before the last edit, or while that is on show, after it.
    other: Option<Arc<GameCatalog>>,
    /// Whether time stands still until the player does something.
    is_held: bool,
    clock: Clock,
    last_frame: Instant,
    tally: Tally,
    /// The step after which play ends, in a run that draws each one.
    last_step: Option<u64>,
    film: Option<(PathBuf, u32)>,
    last_captures: Vec<Beat>,
    is_forced: bool,
    display: Display,
}

/// What decides the quality, and what the window was last told.
struct Display {
    /// The command line's choice, with the settings' at the start. It holds until that changes.
    overridden: Option<(Quality, Option<Quality>)>,
    /// `None` in a run with nobody at the controls.
    governor: Option<Governor>,
    /// The quality that was last asked of the stage, whether or not its shaders compiled.
    quality: Quality,
    is_full_screen: bool,
    caret: Option<glam::UVec2>,
}

impl Display {
    /// The quality that should be in use, and whether it is the governor's.
    fn wanted(&mut self, window: &Window, chosen: Option<Quality>) -> (Quality, bool) {
        self.overridden.take_if(|(_, at_start)| *at_start != chosen);
        match (
            self.overridden.map(|(quality, _)| quality).or(chosen),
            &self.governor,
        ) {
            (Some(quality), _) => (quality, false),
            (None, Some(governor)) => (governor.quality(), true),
            (None, None) => (Governor::fixed(window.gpu().is_software()), false),
        }
    }
}

impl App for Game {
    fn event(&mut self, window: &Window, event: &WindowEvent) {
        if let Some(devices) = self.feed.devices() {
            devices.handle(window, event, &mut self.errands.clipboard);
        }
    }

    fn frame(&mut self, window: &Window) -> Outcome<ControlFlow<()>> {
        self.stage.size = window.size();
        if self.watcher.changed() {
            self.reload();
        }
        let started = Instant::now();
        let elapsed = started - std::mem::replace(&mut self.last_frame, started);
        let fixed = self
            .film
            .as_ref()
            .map(|&(_, every)| every)
            .or(self.last_step.map(|_| 1));
        let (steps, share) =
            fixed.map_or_else(|| self.clock.advance(elapsed), |steps| (steps, 1.0));
        let Some(capturing) = self.advance(window, steps)? else {
            return Ok(ControlFlow::Break(()));
        };
        if let Some((folder, every)) = &self.film {
            self.film(&folder.join(format!(
                "frame-{:05}.png",
                self.tally.steps / u64::from(*every)
            )))?;
        } else {
            let in_driver = self.draw(share);
            let time = FrameTime {
                whole: elapsed,
                busy: started.elapsed().saturating_sub(capturing + in_driver),
            };
            self.tally.frame(time);
            self.session.instruments().note_frame(time);
            let (_, is_governed) = self.display.wanted(window, self.session.settings().quality);
            self.display
                .governor
                .iter_mut()
                .filter(|_| is_governed)
                .for_each(|governor| governor.note(time));
        }
        let is_over = self.last_step.is_some_and(|last| self.tally.steps >= last);
        Ok(if is_over {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    fn finish(&mut self, _: &Window) -> Outcome {
        let remembered = self.session.remember();
        self.errands.run(&mut self.session, true);
        self.recorder.flush()?;
        std::mem::take(&mut self.last_captures)
            .into_iter()
            .try_for_each(|capture| self.capture(&capture))?;
        Ok(remembered?)
    }
}

impl Game {
    /// Readies a session for its first frame.
    pub fn start(window: &Window, session: Box<Session>, options: Options) -> Outcome<Box<Self>> {
        let Options {
            layers,
            quality,
            source,
            recorder,
            resume,
            frames,
            film,
            last_captures,
            is_forced,
        } = options;
        let is_attended = matches!(source, Source::Player) && frames.is_none() && film.is_none();
        let chosen = session.settings().quality;
        let mut display = Display {
            overridden: quality.map(|quality| (quality, chosen)),
            governor: is_attended
                .then(|| Governor::new(window.gpu().is_software(), window.refresh_period())),
            quality: Quality::default(),
            is_full_screen: false,
            caret: None,
        };
        display.quality = display.wanted(window, chosen).0;
        let mut game = Box::new(Self {
            watcher: Watcher::new(&layers)?,
            stage: Stage::new(window, &session, display.quality)?,
            errands: Errands::new(!matches!(source, Source::Replay(_))),
            feed: Feed::new(window, source),
            content: vec![(0, session.catalog().files.clone())],
            session,
            recorder,
            speakers: Speakers::new(),
            layers,
            other: None,
            is_held: resume.is_some() && is_attended,
            clock: Clock::default(),
            last_frame: Instant::now(),
            tally: Tally::default(),
            last_step: None,
            film,
            last_captures,
            is_forced,
            display,
        });
        resume.map_or(Ok(()), |(report, inputs)| game.catch_up(&report, inputs))?;
        game.last_step = frames.map(|frames| game.tally.steps + frames);
        if matches!(
            game.session.screen_name(),
            ScreenName::Creator | ScreenName::Workshop
        ) {
            game.stage.settle(&mut game.session);
        }
        game.last_frame = Instant::now();
        Ok(game)
    }

    /// Where a beat saves a file, if it does. Making this checks that the file may be written.
    pub fn output(beat: &Beat, is_forced: bool) -> Outcome<Option<Output>> {
        Ok(match beat {
            Beat::Screenshot(file) => Some(Output::new(file, Kind::Png, is_forced)?),
            Beat::Stats(file) => Some(Output::new(file, Kind::Stats, is_forced)?),
            Beat::Step(_) | Beat::Approach(..) => None,
        })
    }

    /// Runs some steps, and gives the time that went on a script's captures. `None` once play is over.
    fn advance(&mut self, window: &Window, steps: u32) -> Outcome<Option<Duration>> {
        if let Some(news) = self.feed.devices().and_then(|devices| devices.poll()) {
            self.session.notices().tell(news);
        }
        let goal = self.tally.steps + u64::from(steps);
        let aspect = self.stage.size.x as f32 / self.stage.size.y as f32;
        let mut capturing = Duration::ZERO;
        while self.tally.steps < goal {
            match self
                .feed
                .next_beat(&self.session, aspect)?
                .filter(|_| !self.session.is_over())
            {
                None => return Ok(None),
                Some(Beat::Step(input)) => {
                    // Labels come once, and so are not held back.
                    self.is_held &=
                        input.held == Default::default() && input.movement.length() < 0.5;
                    if self.is_held {
                        self.session.learn_key_labels(&input.key_labels);
                        break;
                    }
                    self.step(input)?;
                    self.update_display(window);
                }
                Some(capture) => {
                    let started = Instant::now();
                    self.capture(&capture)?;
                    capturing += started.elapsed();
                }
            }
        }
        Ok(Some(capturing))
    }

    fn step(&mut self, mut input: Input) -> Outcome {
        self.errands.paste_into(&mut input);
        let input = self.session.admit(input);
        self.recorder.push(&input)?;
        self.session.step(&input);
        self.record_found();
        self.errands.run(&mut self.session, false);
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
        Ok(())
    }

    /// Adds to the recording whatever play has just read from the saves folder.
    fn record_found(&mut self) {
        let found = self
            .session
            .saves()
            .map(Saves::take_found)
            .unwrap_or_default();
        found.iter().for_each(|file| self.recorder.push_found(file));
    }

    /// Saves the picture or the statistics, once every mesh is ready.
    fn capture(&mut self, beat: &Beat) -> Outcome {
        let Some(output) = Self::output(beat, self.is_forced)? else {
            return Ok(());
        };
        let is_stats = matches!(beat, Beat::Stats(_));
        self.errands.run(&mut self.session, is_stats);
        self.stage.settle(&mut self.session);
        let bytes = match is_stats {
            true => self.tally.json(&mut self.session, &self.stage).into_bytes(),
            false => self.stage.screenshot(&self.session, None, true)?,
        };
        write(&output, &bytes)
    }

    /// Shows and sounds one frame. Gives the time that went to the GL driver.
    fn draw(&mut self, share: f32) -> Duration {
        let scene = self.session.scene(share);
        let cues = self.session.take_cues();
        self.speakers
            .play(&scene.camera, self.session.soundscape(), &cues);
        let mut pads = self
            .feed
            .devices()
            .filter(|_| self.session.settings().rumble);
        for cue in cues {
            if let (Cue::Rumble { strength, seconds }, Some(pads)) = (cue, &mut pads) {
                pads.rumble(strength, seconds);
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
        let picture = self
            .stage
            .screenshot(&self.session, Some(self.seconds(1.0)), true)?;
        write(&Output::new(file, Kind::Png, self.is_forced)?, &picture)
    }

    fn photograph(&mut self, file: &Path) {
        self.stage.settle(&mut self.session);
        let picture = self
            .stage
            .screenshot(&self.session, None, false)
            .map_err(std::io::Error::other);
        match picture.and_then(|png| {
            saves::create_numbered(file, |file| storage::create_atomically(file, &png))
        }) {
            Ok(file) => self
                .session
                .notices()
                .tell(format!("Saved as {}", file.display())),
            Err(error) => warn(
                &mut self.session,
                format!("{}: cannot be written: {error}", file.display()),
            ),
        }
    }

    /// Acts on a change of quality, of full screen, or of where text is being typed.
    fn update_display(&mut self, window: &Window) {
        let is_full = self.session.settings().full_screen;
        if std::mem::replace(&mut self.display.is_full_screen, is_full) != is_full {
            window.set_full_screen(is_full);
        }
        let drawing = self.session.drawing();
        let caret = drawing
            .caret
            .map(|caret| (caret / drawing.size * window.size().as_vec2()).as_uvec2());
        if std::mem::replace(&mut self.display.caret, caret) != caret {
            window.set_text_input(caret);
        }
        let (quality, _) = self.display.wanted(window, self.session.settings().quality);
        if std::mem::replace(&mut self.display.quality, quality) != quality
            && let Err(error) = self.stage.reload_shaders(self.session.catalog(), quality)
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

fn write(output: &Output, bytes: &[u8]) -> Outcome {
    if let Some(kept) = output.write(bytes)? {
        report(
            "note",
            &format!(
                "the character that was in {} is kept as {}",
                output.path().display(),
                kept.display()
            ),
        );
    }
    Ok(())
}
