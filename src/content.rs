//! The game's own content, on top of the people's: the creator's pages, the street, its light and the tour.

mod daylight;
mod filters;
mod game_catalog;
mod hat_hunt;
mod lineup;
mod manners;
mod reactions;
mod salvage;
mod scenery;
pub(crate) mod shaders;
mod stranger_lines;
mod street;
pub(crate) mod studio;
pub(crate) mod tour;
mod watcher;

#[cfg(feature = "game")]
pub(crate) use daylight::{Daylight, Light};
pub use game_catalog::GameCatalog;
pub use manners::{Feeling, Remark};
pub(crate) use manners::{Manners, Temper};
pub(crate) use reactions::Edit;
pub(crate) use salvage::{Salvaged, salvage};
#[cfg(feature = "game")]
pub(crate) use scenery::{Colour, SceneryPlan, Trade, WallMaterial};
pub(crate) use stranger_lines::{Taste, Topic};
pub use street::Sole;
pub(crate) use street::{FurnitureKind, StreetPlan};
pub use studio::Lighting;
pub use watcher::Watcher;
