//! Bytes to values, knowing nothing of people.
//!
//! Every reader takes untrusted input: it enforces a stated limit before it allocates, and its errors
//! give the place and the cause. Callers add the file's name.

mod crc;
pub(crate) mod disk;
pub(crate) mod folder;
pub(crate) mod gltf;
pub(crate) mod names;
pub mod obj;
pub mod output;
pub mod packfile;
mod ron_numbers;
pub(crate) mod text;
pub mod xtbl;

pub use crc::crc;
