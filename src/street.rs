//! The simulated world: a street, a crowd and the player.
//!
//! Strangers stroll, sit, browse, chat and cross the road, alone and in pairs. Ten times a second each picks the velocity that best
//! serves the errand while keeping clear of where everyone nearby is about to be. People then move
//! one at a time, sliding round whatever they touch, so nobody ever enters another person, the
//! furniture or a wall.
//!
//! What happens depends on the seed, the data and the player's inputs, and on nothing else.

mod avoidance;
mod dice;
mod errand;
mod grid;
mod hand_over;
mod hash;
mod layout;
mod manners;
mod mind;
mod player;
mod populate;
#[cfg(test)]
mod tests;
mod walker;
mod world;

pub(crate) use avoidance::Occupant;
pub(crate) use dice::Dice;
pub(crate) use hand_over::crown;
pub use layout::Layout;
pub(crate) use layout::{HOUSE_DEPTH, Lot, Role, SEAT_HEIGHT};
pub use player::PlayerIntent;
pub use walker::{Feeling, Walker};
pub use world::{CrowdTooLarge, Happening, Remark, Street};

/// People take turns to think, each once in this many steps.
const STEPS_A_THOUGHT: usize = 6;
const THOUGHT_SECONDS: f32 = STEPS_A_THOUGHT as f32 * STEP_SECONDS;
/// The seconds that pass in one [`Street::step`].
pub const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The most strangers that a street holds.
pub const MOST_NPCS: usize = 10_000;
