//! General maths, with nothing specific to people. It is not part of the stable interface.

mod curve;
mod dice;
mod lanes;
mod noise;
mod portable;
mod root;
mod rotation;
mod scalar;
mod triangle_tree;

pub(crate) use curve::{Curve, Value};
pub use dice::Dice;
pub(crate) use lanes::{Lanes, SquareRoots, by_fours, smoothsteps};
pub use noise::hash;
pub(crate) use noise::{noise_3d, noise_3d_of_four};
pub use portable::{Portable, slerp};
pub use root::find_root;
pub(crate) use rotation::{MIRROR, MIRROR_3A, basis, bend_about};
pub use scalar::smoothstep;
pub(crate) use scalar::{floor, mix, wrapped};
pub use triangle_tree::{Hit, TriangleTree};
