//! All content, typed and validated once.

mod bone;

pub use bone::{Bone, Side};
