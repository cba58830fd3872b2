//! Everything that runs in a window: the game's loop, and contact sheets.

mod play;
mod sheet;
mod window;

pub use play::{Options, Report, Source, load_content, play, warn};
pub use sheet::{Sheet, Subject};
pub use window::in_window;
