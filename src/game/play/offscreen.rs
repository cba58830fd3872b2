//! Draws a session as the game does, in a window that is never shown. It is for benchmarks.

use std::error::Error;

use glam::UVec2;

use super::presenter::Presenter;
use crate::gl::{Gpu, Tally};
use crate::lod::Census;
use crate::scene::Quality;
use crate::screens::Session;
use crate::window::{self, Window};

/// A hidden window's GL context, and once a session is shown, all that draws it.
pub struct Offscreen<'a> {
    window: &'a Window,
    presenter: Option<Presenter>,
}

type Outcome = Result<(), Box<dyn Error>>;

impl Offscreen<'_> {
    /// Runs `work` with one. A process can do this once.
    pub fn open(work: impl FnOnce(Offscreen) -> Outcome) -> Outcome {
        window::with_hidden(|window| {
            work(Offscreen {
                window,
                presenter: None,
            })
        })
    }

    /// The context.
    pub fn gpu(&self) -> &Gpu {
        self.window.gpu()
    }

    /// Compiles the shaders, for frames of `size` pixels.
    pub fn show(&mut self, session: &Session, size: UVec2, quality: Quality) -> Outcome {
        self.presenter
            .insert(Presenter::new(self.window, session, quality)?)
            .size = size;
        Ok(())
    }

    /// Draws the end of the session's last step, `now` seconds into play. Gives the meshes, and the tallies before and after.
    pub fn frame(&mut self, session: &mut Session, now: f64) -> (Census, [Tally; 2]) {
        let before = self.gpu().tally();
        let presenter = self
            .presenter
            .as_mut()
            .expect("a session is shown before it is drawn");
        presenter.follow(session);
        presenter.frame(session, session.scene(1.0), now);
        (presenter.census(), [before, self.gpu().tally()])
    }
}
