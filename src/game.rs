//! Everything that runs in a window: the game's loop, and contact sheets.

mod card;
mod lettering;
mod play;
mod sheet;

#[cfg(web)]
pub use play::serve;
pub use play::{BugReport, Game, InputSource, Offscreen, Options, load_content, warn};
pub use sheet::{ContactSheet, SheetKind};
