//! The game loop: read input, update in fixed steps, and draw a state interpolated between steps.

mod captures;
mod clock;
mod content;
mod creator_mesh;
mod delivery;
mod display;
mod dropped;
mod governor;
mod input_reader;
mod jobs;
mod offscreen;
#[cfg(web)]
mod page_requests;
mod pictures;
mod presenter;
mod reload;
mod report;
mod requests;
mod stats;
mod thumbnails;

use std::error::Error;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use flaneur_people::catalog::Files;
use winit::event::WindowEvent;

use crate::action::{Input, Recorder, Script, ScriptEvent};
use crate::audio::Speakers;
use crate::content::{GameCatalog, Watcher};
use crate::platform::{Instant, report};
use crate::saves::Saves;
use crate::scene::{Cue, Quality};
use crate::screens::{FrameTime, ScreenName, Session, SystemRequest};
use crate::window::{App, Window};
use clock::Clock;
use display::Display;
use input_reader::InputReader;
use pictures::PendingCard;
use presenter::Presenter;
use requests::RequestRunner;
use stats::FrameStats;

pub use content::load_content;
pub use input_reader::InputSource;
#[cfg(web)]
pub use jobs::serve;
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
    cards: Vec<PendingCard>,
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
    /// While the page's own loading screen is up, when play began.
    #[cfg(web)]
    loading_since: Option<Instant>,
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
            match event {
                WindowEvent::DroppedFile(path) => self.open_dropped(path),
                // A hidden page may be closed with no further word.
                WindowEvent::Occluded(true) => {
                    if let Err(error) = self.session.remember() {
                        warn(
                            &mut self.session,
                            format!("Not kept for next time: {error}"),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    #[cfg(web)]
    fn renew(&mut self, window: &Window) -> Outcome {
        self.presenter = Presenter::new(window, &self.session, self.presenter.quality)?;
        self.last_frame = Instant::now();
        Ok(())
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
        let steps = if self.is_waiting() { 0 } else { steps };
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
        let is_over = self.has_run_its_steps()
            && (self.last_captures.is_empty() || self.presenter.settle(&mut self.session));
        Ok(if is_over {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    fn finish(&mut self, _: &Window) -> Outcome {
        let remembered = self.session.remember();
        self.requests.run(&mut self.session, true);
        self.finish_cards(true);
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
            watcher: watch(&layers)?,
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
            #[cfg(web)]
            loading_since: Some(Instant::now()),
            cards: Vec::new(),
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

    fn has_run_its_steps(&self) -> bool {
        self.last_step.is_some_and(|last| self.stats.steps >= last)
    }

    /// Whether play stands still until meshes have grown. It happens only in a browser, which cannot block.
    fn is_waiting(&mut self) -> bool {
        #[cfg(web)]
        if self.is_loading() {
            return true;
        }
        !self.serve_requests() || self.has_run_its_steps()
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
                    if !self.serve_requests() {
                        break;
                    }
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
        Ok(())
    }

    /// Carries out the requests that are left to the loop. Gives false if they must wait for meshes.
    fn serve_requests(&mut self) -> bool {
        self.finish_cards(false);
        let takes_picture = |request: &_| {
            matches!(
                request,
                SystemRequest::Photograph(_) | SystemRequest::Report(..)
            )
        };
        if self.requests.for_the_loop.iter().any(takes_picture)
            && !self.presenter.settle(&mut self.session)
        {
            return false;
        }
        for request in std::mem::take(&mut self.requests.for_the_loop) {
            match request {
                SystemRequest::Photograph(file) => self.photograph(&file),
                SystemRequest::Report(character, folder) => self.save_report(&character, &folder),
                SystemRequest::Card(person, file) => self.start_card(*person, file),
                SystemRequest::Compare => self.flip(),
                #[cfg(web)]
                SystemRequest::Page(request) => self.serve_page(request),
                _ => {}
            }
        }
        true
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

    /// Acts on a change of quality, of full screen, or of where text is being typed.
    fn update_display(&mut self, window: &Window) {
        #[cfg(web)]
        self.follow_full_screen();
        if let Some(quality) = self.display.update(window, &self.session)
            && let Err(error) = self
                .presenter
                .reload_shaders(self.session.catalog(), quality)
        {
            warn(&mut self.session, error.to_string());
        }
    }
}

/// A browser's files change only through the game, and so are not watched.
fn watch(layers: &[PathBuf]) -> Outcome<Watcher> {
    Ok(Watcher::new(if cfg!(web) { &[] } else { layers })?)
}

/// Tells both the player and the terminal.
pub fn warn(session: &mut Session, message: String) {
    report("warning", &message);
    session.notices().warn(message);
}
