//! OpenGL 3.3 or WebGL2 behind safe handles, which delete what they name when they are dropped.
//!
//! Every call in this module is sound for the same reasons: a [`Gpu`] exists
//! only while its context is current on this thread, handles keep that context alive and cannot leave the thread,
//! and GL reads or writes memory only through slices whose lengths are checked here.

#![allow(unsafe_code)]

mod buffer;
mod context;
mod pipeline;
mod tally;
mod target;
mod texture;

pub use buffer::{Buffer, Usage};
pub use context::Gpu;
pub use pipeline::{Attribute, Blend, Linking, Pipeline, PipelinePlan, ShaderError, Uniform};
pub use tally::Tally;
pub use target::{Clear, Target};
pub use texture::{Mipmaps, Range, Texture};
