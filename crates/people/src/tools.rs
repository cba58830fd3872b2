//! The workshop's tools, which need crate-private items: a body's chains, heightmaps and mesher. They are not part of
//! the stable interface.

pub mod bake;
pub mod inspect;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod painter;
