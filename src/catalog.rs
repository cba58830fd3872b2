//! All content, typed and validated once.

mod bone;
mod colour;
mod error;
mod files;

pub use bone::{Bone, Side};
pub use colour::HairColour;
pub use error::ContentError;
pub use files::Files;
