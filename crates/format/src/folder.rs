//! Lists a folder tree as the flat, unique names that a packfile holds.

#[cfg(feature = "files")]
mod walk;

#[cfg(feature = "files")]
pub use walk::{FolderError, flatten};

/// Whether `name` is a hidden file, an editor's backup, or something that a file manager left behind.
pub fn is_clutter(name: &str) -> bool {
    const LEFT_BY_FILE_MANAGERS: [&str; 6] = [
        "Thumbs.db",
        "ehthumbs.db",
        "ehthumbs_vista.db",
        "desktop.ini",
        "__MACOSX",
        "Icon\r",
    ];
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || LEFT_BY_FILE_MANAGERS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name))
}
