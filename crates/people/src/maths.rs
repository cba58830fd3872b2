//! Maths that knows nothing of people. It is not part of the stable interface.

mod curve;
mod portable;
mod triangle_tree;

pub(crate) use curve::{Curve, Value, floor, mix, smoothstep, wrapped};
pub use portable::Portable;
pub(crate) use triangle_tree::TriangleTree;
