//! What the screens ask to have heard, felt and done.

use std::path::PathBuf;

use flaneur_people::character::Character;
use glam::Vec3;

use super::Volumes;
use crate::content::Sole;
use crate::street::Remark;
use crate::ui::Feedback;

/// Something that only the window can do, or that takes too long for a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Put text on the clipboard.
    Copy(String),
    /// Paste what is on the clipboard, in the next step.
    Paste,
    /// Write someone to a `.glb` file.
    Export(Box<Character>, PathBuf),
    /// Write the scene, without the interface, to a `.png` file.
    Photograph(PathBuf),
    /// Write a report on someone to a new folder.
    Report(Box<Character>, PathBuf),
    /// Flip between the content before and after the last edit.
    Compare,
}

/// One sound or shake, to be started now. A `place` of `None` is the player's own, and is always heard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Cue {
    /// A widget answering the player.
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
    /// A shake of the pad, of a strength from 0 to 1.
    Rumble { strength: f32, seconds: f32 },
}

/// The sounds that go on all the time.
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
