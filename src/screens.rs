//! The game's screens: they take actions, and give back what to draw and play.

mod scene;

pub use scene::{Camera, PersonId, Placed, Scene, Stage};
