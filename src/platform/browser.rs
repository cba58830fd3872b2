//! Workers, the browser's store and its console, all by way of the page's script.

pub(crate) mod background;
pub(crate) mod page;
pub(crate) mod storage;

use std::fmt::Display;

/// The clock that frames and loads are timed by. The simulation counts steps, and never reads it.
pub(crate) use web_time::Instant;

/// Different in every run. The standard library has no source of chance here.
pub(crate) fn random() -> u64 {
    page::random()
}

/// To the console; and a warning from before the first frame, to the page as well.
pub(crate) fn report(level: &str, message: impl Display) {
    page::report(level, &message.to_string());
}
