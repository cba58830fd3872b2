//! Packs `data/` and `shaders/` into the version 6 packfile that the binary embeds, so the game runs
//! from anywhere and loads its own content through the same reader as a mod's.

#[path = "src/format/folder.rs"]
mod folder;
#[path = "src/format/packfile/layout.rs"]
#[allow(dead_code, reason = "the reader uses the rest")]
mod layout;
#[path = "src/format/packfile/write.rs"]
mod write;

use std::{error::Error, fs, path::Path, process::ExitCode};

const FOLDERS: [&str; 2] = ["data", "shaders"];

fn main() -> ExitCode {
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
    }
    match pack() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn pack() -> Result<(), Box<dyn Error>> {
    let folders: Vec<&Path> = FOLDERS.iter().map(Path::new).filter(|folder| folder.exists()).collect();
    let mut entries = Vec::new();
    for (name, path) in folder::flatten(&folders, |_| true)? {
        entries.push(layout::Entry { name, bytes: fs::read(path)? });
    }
    let packed = write::write(&entries, layout::Layout::CompressedCondensed)?;
    Ok(fs::write(Path::new(&std::env::var("OUT_DIR")?).join("content.vpp_pc"), packed)?)
}
