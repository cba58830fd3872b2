//! Where each step's input comes from.

use crate::action::{Goal, Input, Script, ScriptEvent};
use crate::devices::Devices;
use crate::screens::Session;
use crate::window::Window;

/// Where input comes from.
pub enum InputSource {
    /// Pads, the keyboard and the mouse.
    Player,
    /// A script, whose pointer is a fraction of whatever window it is played in.
    Script(Script),
    /// A recording, which remembers the shape of its window.
    Replay(Script),
}

pub(super) enum InputReader {
    Devices(Box<Devices>),
    /// `walk` is an `approach` command in progress, and the steps that it has taken.
    Script {
        script: Script,
        fits_window: bool,
        walk: Option<(Goal, Box<Input>, u32)>,
    },
}

impl InputReader {
    pub(super) fn new(window: &Window, source: InputSource) -> Self {
        match source {
            InputSource::Player => Self::Devices(Box::new(Devices::open(window))),
            InputSource::Script(script) => Self::Script {
                script,
                fits_window: true,
                walk: None,
            },
            InputSource::Replay(script) => Self::Script {
                script,
                fits_window: false,
                walk: None,
            },
        }
    }

    /// `None` when input comes from a script or a replay.
    pub(super) fn devices(&mut self) -> Option<&mut Devices> {
        if let Self::Devices(devices) = self {
            Some(devices)
        } else {
            None
        }
    }

    /// `None` at the end of a script. An `approach` command is expanded into steps. `aspect` is the
    /// window's.
    pub(super) fn next_event(
        &mut self,
        session: &Session,
        aspect: f32,
    ) -> Result<Option<ScriptEvent>, String> {
        let (script, fits_window, walk) = match self {
            Self::Devices(devices) => {
                let input = devices.next_input(session.bindings(), session.key_use());
                return Ok(Some(ScriptEvent::Step(Input { aspect, ..input })));
            }
            Self::Script {
                script,
                fits_window,
                walk,
            } => (script, *fits_window, walk),
        };
        let step = |input| {
            ScriptEvent::Step(if fits_window {
                Input { aspect, ..input }
            } else {
                input
            })
        };
        loop {
            if let Some((goal, held, steps)) = walk.take()
                && let Some(input) = session.approach(goal, &held, steps)?
            {
                *walk = Some((goal, held, steps + 1));
                return Ok(Some(step(input)));
            }
            match script.next() {
                Some(ScriptEvent::Approach(goal, held)) => *walk = Some((goal, held.into(), 0)),
                Some(ScriptEvent::Step(input)) => return Ok(Some(step(input))),
                other => return Ok(other),
            }
        }
    }
}
