//! Finding where the method breaks: flaws in a finished model, and diagrams of how it was made.

mod flaws;
mod soup;
#[cfg(test)]
mod tests;

pub use flaws::{Audit, Flaw, FlawKind};
