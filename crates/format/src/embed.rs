//! For build scripts: packs a crate's content into the packfile that it embeds, so that it runs from anywhere and
//! loads its own content through the same reader as a mod's.

use std::error::Error;
use std::fs;
use std::path::Path;

use crate::folder;
use crate::packfile::{self, Entry, Layout};

/// Packs every file under `folders` into `content.vpp_pc` in Cargo's `OUT_DIR`, and has Cargo watch them.
pub fn pack_folders(folders: &[&str]) -> Result<(), Box<dyn Error>> {
    folders
        .iter()
        .for_each(|folder| println!("cargo::rerun-if-changed={folder}"));
    let folders: Vec<&Path> = folders.iter().map(Path::new).collect();
    let mut entries = Vec::new();
    for (name, path) in folder::flatten(&folders, |_| true)? {
        entries.push(Entry {
            name,
            bytes: fs::read(path)?,
        });
    }
    let packed = packfile::write(&entries, Layout::CompressedCondensed)?;
    Ok(fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("content.vpp_pc"),
        packed,
    )?)
}
