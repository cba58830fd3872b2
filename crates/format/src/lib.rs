//! The formats that Flaneur's content is kept in, as Saints Row: The Third has them: packfiles, XML tables, the name
//! checksum and the table of random numbers; and readers for text in any common encoding, and for RON.
//!
//! This crate serves `flaneur-people`, the game and their build scripts. Its interface may change in any release.

mod crc;
#[cfg(feature = "files")]
pub mod disk;
#[cfg(feature = "files")]
pub mod embed;
pub mod folder;
pub mod names;
pub mod packfile;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod random;
pub mod text;
pub mod xtbl;

pub use crc::crc;
