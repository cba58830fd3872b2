//! Everything that runs in a window: the game's loop, and contact sheets.

mod play;
mod sheet;

pub use play::{Game, Options, Report, Source, load_content, warn};
pub use sheet::{Sheet, Subject};
