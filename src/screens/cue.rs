//! What the screens ask to have heard, and to have done.

use std::path::PathBuf;

use glam::Vec3;

use crate::character::Character;
use crate::ui::Feedback;

/// Something that only the window can do, or that takes too long for a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// Put text on the clipboard.
    Copy(String),
    /// Type what is on the clipboard, in the next step.
    Paste,
    /// Write someone to a `.glb` file.
    Export(Box<Character>, PathBuf),
}

/// One sound, to be started now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// A widget answering the player.
    Interface(Feedback),
    /// A hat going on or coming off.
    Hat,
    /// A foot meeting the ground.
    Footstep {
        /// Where; `None` for the player's own, which is always heard.
        place: Option<Vec3>,
        /// The metres a second at which its owner is going.
        speed: f32,
        /// Whose it is.
        walker: usize,
    },
}
