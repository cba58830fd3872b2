//! The simulated world: a street, a crowd and the player.
//!
//! Strangers stroll, sit, browse, chat and cross the road, alone and in pairs. Ten times a second (a "thought") each picks the
//! velocity nearest to what their task wants that keeps clear of where everyone nearby is about to be. People then move
//! one at a time, braking for whatever is close and sliding round whatever they touch, so nobody ever enters another
//! person, the furniture or a wall. Far from the player they do both less often: see `tempo`.
//!
//! What happens depends on the seed, the data and the player's inputs, and on nothing else.
//!
//! `world` holds the state. These files change it, each calling only those before it: `tasks`, `body_language`, `couples`,
//! `swapping`, `player`, `step`, `populate` and `visitors`.

mod avoidance;
mod body_language;
mod couples;
mod grid;
mod happening;
mod hash;
mod hat_swap;
mod hats;
mod hold_ups;
mod layout;
mod mind;
mod occupant;
mod player;
mod populate;
mod profile;
mod reacting;
mod step;
mod swapping;
mod tasks;
mod tempo;
#[cfg(test)]
mod tests;
mod visitors;
mod walker;
mod world;

pub(crate) use flaneur_people::maths::Dice;
pub use happening::Happening;
pub(crate) use hash::StableHash;
pub(crate) use hat_swap::crown;
pub(crate) use hats::{describe_hat, in_hat};
pub use layout::Layout;
#[cfg(any(feature = "game", test))]
pub(crate) use layout::SEAT_HEIGHT;
pub(crate) use layout::hat_stands;
#[cfg(feature = "game")]
pub(crate) use layout::{HOUSE_DEPTH, Lot, Role};
pub(crate) use occupant::Occupant;
pub use populate::CrowdTooLarge;
pub(crate) use populate::draw_mood;
pub use walker::{Attention, Walker};
pub use world::{PlayerIntent, Street};

/// The seconds that pass in one [`Street::step`].
pub const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The player's mood, from −1, glum, to 1, jaunty.
pub(crate) const PLAYER_MOOD: f32 = 0.3;
/// The most strangers that a street holds.
pub const MOST_NPCS: usize = 10_000;
