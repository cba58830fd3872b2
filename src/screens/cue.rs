//! What the screens ask to have heard.

use glam::Vec3;

use crate::ui::Feedback;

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
