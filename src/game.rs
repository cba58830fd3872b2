//! Everything that runs in a window: the game's loop, and contact sheets.

mod play;
mod window;

pub use play::{Options, Source, play, warn};
pub use window::in_window;
