//! Finding where the method breaks: flaws in a finished model, and diagrams of how it was made.

mod flaws;
mod fronts;
mod ink;
mod poses;
mod soup;
mod study;
#[cfg(test)]
mod tests;

pub use flaws::{Audit, Flaw, FlawKind};
pub(crate) use fronts::Fronts;
pub(crate) use poses::{HardPose, turn_both_sides};
pub(crate) use study::{Diagram, Figures, Study};
