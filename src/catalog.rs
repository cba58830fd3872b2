//! All content, typed and validated once.

mod bone;
mod colour;
mod error;
mod files;
mod shapes;

pub use bone::{Bone, Side};
pub use colour::HairColour;
pub use error::ContentError;
pub use files::Files;
pub use shapes::{HeadShape, Shapes};
pub(crate) use shapes::{Dialled, anatomy, head};
