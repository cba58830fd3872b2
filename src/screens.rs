//! The game's screens: they take actions, and give back what to draw and play.

mod cue;
mod scene;

pub use cue::Cue;
pub use scene::{Camera, PersonId, Placed, Scene, Stage};
