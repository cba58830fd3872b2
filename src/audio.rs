//! Plays the screens' cues and soundscape through kira, from sounds that are all synthesised.

mod ambience;
#[cfg(not(web))]
mod connection;
mod effects;
mod mixer;
mod signal;
mod speakers;
#[cfg(test)]
mod tests;
mod voice;

pub use speakers::Speakers;
