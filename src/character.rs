//! Who someone is, as small plain data.

mod look;

pub use look::{Look, WornShape};
