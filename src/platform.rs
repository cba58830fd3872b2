//! The three things that a browser has in another form: time, storage and background work.
//!
//! Outside the command line, the game reaches them only through here. `tests/sturdy/layering.rs` holds it to that.

pub(crate) mod background;
pub(crate) mod storage;

/// The clock that frames and loads are timed by. The simulation counts steps, and never reads it.
pub(crate) use std::time::Instant;

/// The player's date. Only the command line asks, and a recording holds the answer.
#[cfg(feature = "game")]
pub(crate) fn today() -> chrono::NaiveDate {
    chrono::Local::now().date_naive()
}
