//! Version 6 packfiles (`.vpp_pc`, `.str2_pc`): a header, a directory, names and data, each starting on
//! a 2,048-byte sector.
//!
//! [`read`] takes all four layouts as the retail tools and the mod tools write them, and names the game
//! that any other kind of packfile comes from. [`write()`] follows the retail tools. Entry names are plain
//! file names, so an entry can never be unpacked outside its folder.

mod layout;
mod read;
#[cfg(test)]
mod tests;
mod write;

/// Whether a file's name has one of a packfile's endings, in any letter case.
pub fn is_named(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".vpp_pc") || name.ends_with(".str2_pc")
}

pub use layout::{Entry, Layout, MAX_BYTES, PackfileError};
pub use read::{is_packfile, read, sizes};
pub use write::write;
