//! Where each step's input comes from.

use crate::action::{Beat, Bindings, Input, Script};
use crate::devices::{Devices, window_aspect};

/// Who holds the controls.
pub enum Source {
    /// Pads, the keyboard and the mouse.
    Player,
    /// A script, whose pointer is a share of whatever window it is played in.
    Script(Script),
    /// A recording, which remembers the shape of its window.
    Replay(Script),
}

pub(super) enum Feed {
    Devices(Box<Devices>),
    Script { script: Script, fits_window: bool },
}

impl Feed {
    pub(super) fn new(source: Source) -> Self {
        match source {
            Source::Player => Self::Devices(Box::new(Devices::open())),
            Source::Script(script) => Self::Script { script, fits_window: true },
            Source::Replay(script) => Self::Script { script, fits_window: false },
        }
    }

    /// Call it once a frame. Gives news of a pad that came or went.
    pub(super) fn poll(&mut self) -> Option<&'static str> {
        if let Self::Devices(devices) = self { devices.poll() } else { None }
    }

    /// Shakes the player's pads, if it is the player who holds the controls.
    pub(super) fn rumble(&mut self, strength: f32, seconds: f32) {
        if let Self::Devices(devices) = self {
            devices.rumble(strength, seconds);
        }
    }

    /// `None` at the end of a script.
    pub(super) fn next_beat(&mut self, bindings: &Bindings) -> Option<Beat> {
        match self {
            Self::Devices(devices) => Some(Beat::Step(devices.next_input(bindings))),
            Self::Script { script, fits_window } => script.next().map(|beat| match beat {
                Beat::Step(input) if *fits_window => Beat::Step(Input { aspect: window_aspect(), ..input }),
                other => other,
            }),
        }
    }
}
