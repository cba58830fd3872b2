//! Everything that runs in a window: the game's loop, and contact sheets.

mod window;

pub use window::in_window;
