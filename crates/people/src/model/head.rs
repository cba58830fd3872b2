//! What hair, hats, accessories, props and ears are all built from: the wearer's scalp and shoulders, and grids of
//! points that become skinned meshes. Lengths are millimetres in head space.

mod bust;
mod detail;
pub(super) mod patch;
mod scalp;
mod tube;

pub(super) use self::bust::Bust;
pub(super) use self::detail::Detail;
pub(super) use self::scalp::{Scalp, bisect, direction, fibonacci_sphere, from_crown, to_crown};
pub(super) use self::tube::{smooth_line, wire};
