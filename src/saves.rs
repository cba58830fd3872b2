//! The folder in which the player's people, paintings, photographs and reports are kept.
//!
//! Nothing that a player made is erased: whatever is replaced or deleted first goes to a [`Shelf`] that the game
//! can show. Each person and painting has an id with a random part, so two games can share the folder, and no
//! name or number decides what a save replaces. A save touches a fixed number of files, however many there are.

mod backup;
mod folder;
mod paintings;
mod people;
mod progress;
mod shelf;
mod unfinished_day;

#[cfg(feature = "game")]
pub(crate) use folder::create_numbered;
pub(crate) use folder::unused_path;
pub use folder::{Found, Saves};
pub(crate) use people::{GalleryChange, has_chosen_name};
pub(crate) use progress::{DayResult, Gift, Progress};
pub(crate) use shelf::{Entry, Shelf};
pub(crate) use unfinished_day::UnfinishedDay;
