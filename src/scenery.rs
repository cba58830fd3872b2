//! The street's meshes.

mod mesh;

pub use mesh::{Finish, Scenery, SceneryVertex};
