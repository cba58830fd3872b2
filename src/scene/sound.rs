//! The sounds and the rumble that the screens ask for.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::content::{Remark, Sole};
use crate::ui::Feedback;

/// One sound or rumble, to be started now. A `place` of `None` is the player's own, and is always
/// heard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Cue {
    /// A widget's sound.
    Interface(Feedback),
    /// A hat going on or coming off.
    Hat,
    /// A photograph being taken.
    Shutter,
    /// The end of a round of the search.
    Fanfare { won: bool },
    /// A foot meeting the ground, under a walker who is going `speed` metres a second.
    Footstep {
        place: Option<Vec3>,
        speed: f32,
        walker: usize,
        sole: Sole,
    },
    /// Something said, by someone whose usual pitch is `hertz`.
    Voice {
        place: Option<Vec3>,
        hertz: f32,
        remark: Remark,
    },
    /// The pad's vibration, of a strength from 0 to 1.
    Rumble { strength: f32, seconds: f32 },
}

/// The state of the ambient sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Soundscape {
    /// The time of day; `None` indoors, where there is silence.
    pub hour: Option<f32>,
    /// How many people are within earshot.
    pub crowd: usize,
    /// Where the fountain is.
    pub fountain: Option<Vec3>,
    /// The player's settings.
    pub volumes: Volumes,
}

/// Fractions of full loudness, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    /// Multiplies the others.
    pub master: f32,
    /// Footsteps, hats and the interface.
    pub effects: f32,
    /// Greetings, and the murmur of the crowd.
    pub voices: f32,
    /// Birds, crickets, wind and water.
    pub ambience: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 1.0,
            effects: 1.0,
            voices: 1.0,
            ambience: 1.0,
        }
    }
}
