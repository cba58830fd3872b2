//! Formulas: arithmetic that is written once, in a data file, and run on the CPU or as GLSL.
//!
//! A file is a list of `let`s and `fn`s over short lists of numbers, with no loops and no branches; docs/formulas.md
//! has the language. Reading it inlines every call into one graph of scalar operations, in which constants are folded
//! and equal parts are shared. A [`Formula`] is the part of that graph that some named outputs need.
//!
//! Inputs are *shared* by all the points of a run, as a person's features are, or *varying*. Whatever depends only on
//! shared inputs is computed once a run, and reaches a shader as uniforms.
//!
//! Reading ends within a fixed number of steps, and a run's outputs are always finite. The CPU and a GPU agree closely,
//! but not to the bit, so no result may reach the simulation.

mod glsl;
mod graph;
mod lanes;
mod reader;
mod schedule;
mod tape;
#[cfg(test)]
mod tests;
mod tokens;

pub use glsl::Shader;
pub(crate) use reader::Program;
pub(crate) use tape::Formula;
pub(crate) use tokens::Fault;

/// The name of an input or an output, and how many numbers it holds.
pub(crate) type Port<'a> = (&'a str, usize);
