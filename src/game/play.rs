//! The game loop: read input, update in fixed steps, and draw a state interpolated between steps.

mod clock;
mod content;
mod creator_mesh;
mod display;
mod governor;
mod input_reader;
mod offscreen;
mod pictures;
mod presenter;
mod reload;
mod report;
mod requests;
mod stats;
mod thumbnails;

use std::error::Error;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use flaneur_people::catalog::Files;
use winit::event::WindowEvent;

use crate::action::{Input, Recorder, Script, ScriptEvent};
use crate::audio::Speakers;
use crate::content::{GameCatalog, Watcher};
use crate::output::{Kind, Output};
use crate::platform::Instant;
use crate::saves::Saves;
use crate::scene::{Cue, Quality};
use crate::screens::{FrameTime, ScreenName, Session, SystemRequest};
use crate::window::{App, Window};
use clock::Clock;
use display::Display;
use input_reader::InputReader;
use presenter::Presenter;
use requests::RequestRunner;
use stats::FrameStats;

pub use content::load_content;
pub use input_reader::InputSource;
pub use offscreen::Offscreen;
pub use report::BugReport;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// How to play a session.
pub struct Options {
    /// The folders and files of `--data`, which are reloaded when they change.
    pub layers: Vec<PathBuf>,
    /// Overrides the quality in the settings, until the player changes that.
    pub quality: Option<Quality>,
    /// Where input comes from.
    pub source: InputSource,
    /// Records every input.
    pub recorder: Recorder,
    /// A report to start from, with its inputs.
    pub resume: Option<(BugReport, Script)>,
    /// Stop after this many steps, and draw each of them, however long that takes.
    pub frames: Option<u64>,
    /// A folder for film frames, and the steps from one to the next. No other step is drawn.
    pub film: Option<(PathBuf, u32)>,
    /// The picture and the statistics to save at the end.
    pub last_captures: Vec<ScriptEvent>,
    /// Whether a picture or statistics may replace a file of another kind.
    pub is_forced: bool,
    /// Whether the statistics give the time of each of the renderer's passes.
    pub times_passes: bool,
}

/// A session in a window. It plays until the player quits, the script ends or the frames are up.
pub struct Game {
    session: Box<Session>,
    presenter: Presenter,
    input_reader: InputReader,
    requests: RequestRunner,
    recorder: Recorder,
    speakers: Speakers,
    layers: Vec<PathBuf>,
    watcher: Watcher,
    /// Every version of the content so far, each with the step at which it came into use.
    content: Vec<(u64, Files)>,
    /// The content that F6 swaps in: that from before the last edit or, while that is in use, from
    /// after it.
    other: Option<Arc<GameCatalog>>,
    /// Whether steps are suspended until the player's first input, as after opening a report.
    is_held: bool,
    clock: Clock,
    last_frame: Instant,
    stats: FrameStats,
    /// The step after which play ends, in a run that draws each one.
    last_step: Option<u64>,
    film: Option<(PathBuf, u32)>,
    last_captures: Vec<ScriptEvent>,
    is_forced: bool,
    display: Display,
}

impl App for Game {
    fn event(&mut self, window: &Window, event: &WindowEvent) {
        if let Some(devices) = self.input_reader.devices() {
            devices.handle(window, event, &mut self.requests.clipboard);
            if let WindowEvent::DroppedFile(file) = event {
                match crate::card::open(self.session.catalog(), file) {
                    Ok(person) => self.requests.dropped = Some(person.to_ron()),
                    Err(error) => warn(&mut self.session, error.to_string()),
                }
            }
        }
    }

    fn frame(&mut self, window: &Window) -> Outcome<ControlFlow<()>> {
        self.presenter.size = window.size();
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
        let (steps, fraction) =
            fixed.map_or_else(|| self.clock.advance(elapsed), |steps| (steps, 1.0));
        let Some(capturing) = self.advance(window, steps)? else {
            return Ok(ControlFlow::Break(()));
        };
        if let Some((folder, every)) = &self.film {
            self.film(&folder.join(format!(
                "frame-{:05}.png",
                self.stats.steps / u64::from(*every)
            )))?;
        } else {
            let before = self.presenter.renderer.tally();
            self.draw(fraction);
            let after = self.presenter.renderer.tally();
            let time = FrameTime {
                whole: elapsed,
                busy: started
                    .elapsed()
                    .saturating_sub(capturing + after.in_driver - before.in_driver),
            };
            self.stats.frame(time, [before, after]);
            self.session.playtest_tools().note_frame(time);
            self.display
                .note_frame(self.session.settings().quality, time);
        }
        let is_over = self.last_step.is_some_and(|last| self.stats.steps >= last);
        Ok(if is_over {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    fn finish(&mut self, _: &Window) -> Outcome {
        let remembered = self.session.remember();
        self.requests.run(&mut self.session, true);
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
            times_passes,
        } = options;
        let is_attended =
            matches!(source, InputSource::Player) && frames.is_none() && film.is_none();
        let chosen = session.settings().quality;
        let display = Display::new(window, quality, chosen, is_attended);
        let mut game = Box::new(Self {
            watcher: Watcher::new(&layers)?,
            presenter: Presenter::new(window, &session, display.quality())?,
            requests: RequestRunner::new(!matches!(source, InputSource::Replay(_))),
            input_reader: InputReader::new(window, source),
            content: vec![(0, session.catalog().files.clone())],
            speakers: Speakers::new(session.catalog()),
            session,
            recorder,
            layers,
            other: None,
            is_held: resume.is_some() && is_attended,
            clock: Clock::default(),
            last_frame: Instant::now(),
            stats: FrameStats::default(),
            last_step: None,
            film,
            last_captures,
            is_forced,
            display,
        });
        if times_passes {
            game.presenter.renderer.time_passes();
        }
        resume.map_or(Ok(()), |(report, inputs)| game.catch_up(&report, inputs))?;
        game.last_step = frames.map(|frames| game.stats.steps + frames);
        if matches!(
            game.session.screen_name(),
            ScreenName::Creator | ScreenName::Workshop
        ) {
            game.presenter.settle(&mut game.session);
        }
        game.last_frame = Instant::now();
        Ok(game)
    }

    /// The file that a capture writes, checked to be writable. `None` for any other event.
    pub fn output(script_event: &ScriptEvent, is_forced: bool) -> Outcome<Option<Output>> {
        Ok(match script_event {
            ScriptEvent::Screenshot(file) => Some(Output::new(file, Kind::Png, is_forced)?),
            ScriptEvent::Stats(file) => Some(Output::new(file, Kind::Stats, is_forced)?),
            ScriptEvent::Step(_) | ScriptEvent::Approach(..) => None,
        })
    }

    /// Runs some steps, and gives the time that went on a script's captures. `None` once play is over.
    fn advance(&mut self, window: &Window, steps: u32) -> Outcome<Option<Duration>> {
        if let Some(news) = self
            .input_reader
            .devices()
            .and_then(|devices| devices.poll())
        {
            self.session.notices().tell(news);
        }
        let goal = self.stats.steps + u64::from(steps);
        let aspect = self.presenter.size.x as f32 / self.presenter.size.y as f32;
        let mut capturing = Duration::ZERO;
        while self.stats.steps < goal {
            match self
                .input_reader
                .next_event(&self.session, aspect)?
                .filter(|_| !self.session.is_over())
            {
                None => return Ok(None),
                Some(ScriptEvent::Step(input)) => {
                    // Key labels arrive only once, so they are passed on even while steps are
                    // suspended.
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
        self.requests.paste_into(&mut input);
        let input = self.session.admit(input);
        self.recorder.push(&input)?;
        self.session.step(&input);
        self.record_found();
        self.requests.run(&mut self.session, false);
        self.presenter.follow(&self.session);
        self.stats.steps += 1;
        for request in std::mem::take(&mut self.requests.needing_renderer) {
            match request {
                SystemRequest::Photograph(file) => self.photograph(&file),
                SystemRequest::Report(character, folder) => self.save_report(&character, &folder),
                SystemRequest::Card(person, file) => self.save_card(&person, &file),
                SystemRequest::Compare => self.flip(),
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
    fn capture(&mut self, script_event: &ScriptEvent) -> Outcome {
        let Some(output) = Self::output(script_event, self.is_forced)? else {
            return Ok(());
        };
        let is_stats = matches!(script_event, ScriptEvent::Stats(_));
        self.requests.run(&mut self.session, is_stats);
        self.presenter.settle(&mut self.session);
        let bytes = match is_stats {
            true => self
                .stats
                .json(&mut self.session, &self.presenter)
                .into_bytes(),
            false => self.presenter.screenshot(&self.session, None, true)?,
        };
        write(&output, &bytes)
    }

    /// Draws one frame and plays its sounds.
    fn draw(&mut self, fraction: f32) {
        let scene = self.session.scene(fraction);
        let cues = self.session.take_cues();
        self.speakers.play(
            self.session.catalog(),
            &scene.camera,
            self.session.soundscape(),
            &cues,
        );
        let mut pads = self
            .input_reader
            .devices()
            .filter(|_| self.session.settings().rumble);
        for cue in cues {
            if let (Cue::Rumble { strength, seconds }, Some(pads)) = (cue, &mut pads) {
                pads.rumble(strength, seconds);
            }
        }
        let now = self.seconds(fraction);
        self.presenter.frame(&mut self.session, scene, now);
    }

    fn seconds(&self, fraction: f32) -> f64 {
        (self.stats.steps as f64 + f64::from(fraction)) * f64::from(crate::street::STEP_SECONDS)
    }

    /// Saves one frame of a silent film.
    fn film(&mut self, file: &Path) -> Outcome {
        self.session.take_cues();
        self.presenter.settle(&mut self.session);
        let picture = self
            .presenter
            .screenshot(&self.session, Some(self.seconds(1.0)), true)?;
        write(&Output::new(file, Kind::Png, self.is_forced)?, &picture)
    }

    /// Acts on a change of quality, of full screen, or of where text is being typed.
    fn update_display(&mut self, window: &Window) {
        if let Some(quality) = self.display.update(window, &self.session)
            && let Err(error) = self
                .presenter
                .reload_shaders(self.session.catalog(), quality)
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
