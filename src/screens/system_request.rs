//! What the screens ask the game loop to do for them.

use std::path::PathBuf;

use flaneur_people::character::Character;
use flaneur_people::export::Options;

/// Something that only the window can do, or that takes too long for a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SystemRequest {
    /// Put text on the clipboard.
    Copy(String),
    /// Paste what is on the clipboard, in the next step.
    Paste,
    /// Write someone to a `.glb` or `.vrm` file.
    Export(Box<Character>, Options, PathBuf),
    /// Write the scene, without the interface, to a `.png` file.
    Photograph(PathBuf),
    /// Write a portrait card of someone to a `.png` file.
    Card(Box<Character>, PathBuf),
    /// Write a report on someone to a new folder.
    Report(Box<Character>, PathBuf),
    /// Flip between the content before and after the last edit.
    Compare,
    /// Only in a browser.
    Page(PageRequest),
}

/// A way for files to enter or leave a browser.
#[derive(Clone, Debug, PartialEq)]
pub enum PageRequest {
    /// Download a file that has been written.
    Download(PathBuf),
    /// Download the saves folder, as a zip.
    DownloadSaves,
    /// Ask for files, and open them as if they had been dropped.
    ChooseFiles,
    /// Remove the mods, clips and casts that have been dropped.
    RemoveDropped,
}
