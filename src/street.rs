//! The simulated world: a street, a crowd and the player.
//!
//! Strangers stroll on errands of their own. Ten times a second each picks the velocity that best
//! serves the errand while keeping clear of where everyone nearby is about to be. People then move
//! one at a time, sliding round whatever they touch, so nobody ever enters another person, the
//! furniture or a wall.
//!
//! What happens depends on the seed, the data and the player's inputs, and on nothing else.

mod avoidance;
mod dice;
mod errand;
mod grid;
mod hash;
mod layout;
#[cfg(test)]
mod tests;
mod walker;
mod world;

pub(crate) use avoidance::Occupant;
pub(crate) use dice::Dice;
pub use layout::Layout;
pub use walker::Walker;
pub use world::{CrowdTooLarge, Footfall, PlayerIntent, Street};

/// The seconds that pass in one [`Street::step`].
pub const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The most strangers that a street holds.
pub const MOST_NPCS: usize = 10_000;
