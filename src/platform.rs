//! What a browser has in another form: time, chance, storage, background work and somewhere to report.
//!
//! Outside the command line, the game reaches them only through here. `tests/sturdy/layering.rs` holds it to that.

#[cfg(web)]
pub(crate) mod browser;
#[cfg(not(web))]
mod desktop;
mod stamp;
mod work;

#[cfg(web)]
pub(crate) use browser::{Instant, background, random, report, storage};
#[cfg(not(web))]
pub(crate) use desktop::{Instant, background, random, report, storage};
pub(crate) use stamp::Stamp;
pub(crate) use work::Work;

/// The player's date. Only the command line asks, and a recording holds the answer.
#[cfg(feature = "game")]
pub(crate) fn today() -> chrono::NaiveDate {
    chrono::Local::now().date_naive()
}
