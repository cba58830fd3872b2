//! Poses: how each bone is turned at one moment.

mod pose;

pub use pose::Pose;
