//! A character and a θ, to meshes and materials.

mod mesh;

pub use mesh::{Mesh, Vertex};
