//! Showing people off, as the creator, the line-up, the tour and photographs all do.

mod portrait;
mod posed_body;
mod presentation;
mod sitter;
mod thumbnail;

pub(super) use portrait::PortraitCamera;
pub(super) use posed_body::{PosedBody, clip, stance};
pub(super) use presentation::{Presentation, studio_scene};
pub(super) use sitter::Sitter;
pub use thumbnail::Thumbnail;
