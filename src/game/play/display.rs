//! Keeps the window and the renderer in step with the settings: quality, full screen and text input.

use glam::UVec2;

use super::governor::Governor;
use crate::scene::Quality;
use crate::screens::{FrameTime, Session};
use crate::window::Window;

/// What decides the quality, and what the window was last told.
pub(super) struct Display {
    /// The `--quality` flag, with the settings' choice at the start. The flag holds until that choice changes.
    overridden: Option<(Quality, Option<Quality>)>,
    /// `None` in a run with nobody at the controls.
    governor: Option<Governor>,
    /// The quality that was last asked of the renderer, whether or not its shaders compiled.
    quality: Quality,
    is_full_screen: bool,
    /// Where the input method was last told that the caret is, in pixels.
    caret: Option<UVec2>,
}

impl Display {
    /// `flag` is the command line's quality and `chosen` the settings'. Only an attended run adapts to its frame times.
    pub(super) fn new(
        window: &Window,
        flag: Option<Quality>,
        chosen: Option<Quality>,
        is_attended: bool,
    ) -> Self {
        let mut display = Self {
            overridden: flag.map(|quality| (quality, chosen)),
            governor: is_attended
                .then(|| Governor::new(window.gpu().is_software(), window.refresh_period())),
            quality: Quality::default(),
            is_full_screen: false,
            caret: None,
        };
        display.quality = display.wanted_quality(window, chosen);
        display
    }

    pub(super) fn quality(&self) -> Quality {
        self.quality
    }

    /// Gives the governor a frame's time, unless the player has chosen the quality.
    pub(super) fn note_frame(&mut self, chosen: Option<Quality>, time: FrameTime) {
        if self.explicit_quality(chosen).is_none()
            && let Some(governor) = &mut self.governor
        {
            governor.note(time);
        }
    }

    /// Tells the window of any change of full screen or of the caret. Returns the quality, if that has changed.
    pub(super) fn update(&mut self, window: &Window, session: &Session) -> Option<Quality> {
        let is_full = session.settings().full_screen;
        if std::mem::replace(&mut self.is_full_screen, is_full) != is_full {
            window.set_full_screen(is_full);
        }
        let drawing = session.drawing();
        let caret = drawing
            .caret
            .map(|caret| (caret / drawing.size * window.size().as_vec2()).as_uvec2());
        if std::mem::replace(&mut self.caret, caret) != caret {
            window.set_text_input(caret);
        }
        let quality = self.wanted_quality(window, session.settings().quality);
        (std::mem::replace(&mut self.quality, quality) != quality).then_some(quality)
    }

    /// The quality that the flag or the settings ask for, if either does.
    fn explicit_quality(&mut self, chosen: Option<Quality>) -> Option<Quality> {
        self.overridden.take_if(|(_, at_start)| *at_start != chosen);
        self.overridden.map(|(quality, _)| quality).or(chosen)
    }

    fn wanted_quality(&mut self, window: &Window, chosen: Option<Quality>) -> Quality {
        self.explicit_quality(chosen)
            .or(self.governor.as_ref().map(Governor::quality))
            .unwrap_or_else(|| Governor::fixed(window.gpu().is_software()))
    }
}
