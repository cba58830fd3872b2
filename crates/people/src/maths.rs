//! General maths, with nothing specific to people. It is not part of the stable interface.

mod curve;
mod portable;
mod root;
mod scalar;
mod triangle_tree;

pub(crate) use curve::{Curve, Value};
pub use portable::Portable;
pub use root::find_root;
pub(crate) use scalar::{floor, mix, smoothstep, wrapped};
pub(crate) use triangle_tree::TriangleTree;
