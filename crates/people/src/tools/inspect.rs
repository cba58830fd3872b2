//! Tools for finding faults in how people are grown: a search for flaws in a finished model, and diagrams of each
//! stage.

mod diagram;
mod flaws;
mod fronts;
mod furniture;
mod poses;
#[cfg(test)]
mod tests;
mod tints;
mod triangles;

pub use diagram::{Diagram, DiagramOptions, Measurements};
pub use flaws::{Audit, Flaw, FlawKind};
pub use fronts::Fronts;
pub use furniture::Furniture;
pub use poses::{HardPose, turn_both_sides};
