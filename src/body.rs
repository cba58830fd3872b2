//! A person's skeleton, heightmaps and distance field.

mod skeleton;

pub use skeleton::Skeleton;
