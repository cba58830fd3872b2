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
pub use fronts::Fronts;
pub use poses::{HardPose, turn_both_sides};
pub use study::{Diagram, Figures, Study};
