//! Cloth as a coarse lattice that is leashed to a skinned shell.
//!
//! A [`Tube`] of nodes lies on the shell. [`Pattern`] cuts threads for it that are longer than the shell, and [`Drape`] lets it
//! fall, by small position-based steps (Macklin and others, "Small Steps in Physics Simulation", 2019). A [`Binding`] moves
//! drawn vertices with it. Threads push only hard enough to make the fabric's shortest fold, and [`creases`] draws the cloth that
//! is left over as strokes.
//!
//! Whatever the pose or its speed, no node ends a step beyond its leash, so cloth cannot explode or slide off. It does not
//! collide with itself. Lengths are metres, and time is counted in steps.

mod binding;
mod colliders;
pub(super) mod creases;
mod drape;
mod grid;
mod live;
mod pattern;
mod tube;

pub(crate) use binding::Binding;
pub(super) use binding::{Lie, Sheet};
pub(super) use colliders::{Capsule, Colliders};
pub(crate) use drape::skinning;
pub(super) use drape::{Drape, Pace};
pub(super) use grid::Grid;
pub use live::LiveCloth;
pub(super) use pattern::Pattern;
pub(super) use tube::{Hold, RowCut, Tube, TubeNode, Weave};
