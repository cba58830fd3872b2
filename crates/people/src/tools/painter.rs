//! Painting on a person: a garment's mask, colour and puff, or one layer of flesh.
//!
//! A [`Painting`] is a picture for each of some chains, in the polar coordinates that every body shares, so what is
//! painted on one person fits all. A [`PaintSurface`] holds the position of each pixel on the person being painted.
//! A [`Brush`] is a ball that changes the pixels inside it, whichever chains they are on. A [`PaintingMod`] saves
//! the result as an ordinary mod. Shapes are always symmetric, as the mesher grows one half.

mod brush;
mod config;
mod painting;
mod painting_mod;
mod retouch;
mod surface;
#[cfg(test)]
mod tests;

pub use brush::{Brush, Tip, Tool};
pub use config::{GarmentKind, PainterConfig};
pub use painting::{Medium, Painting};
pub use painting_mod::{PaintingMod, SavedPainting};
pub use surface::{PaintSurface, Touch};
