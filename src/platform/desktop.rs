//! Threads, files and a terminal.

pub(crate) mod background;
pub(crate) mod storage;

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

/// The clock that frames and loads are timed by. The simulation counts steps, and never reads it.
pub(crate) use std::time::Instant;

/// Different in every run. It is not for secrets.
pub(crate) fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// Unlike `eprintln!`, does not panic if standard error is closed.
pub(crate) fn report(level: &str, message: impl Display) {
    writeln!(io::stderr(), "{level}: {message}").ok();
}
