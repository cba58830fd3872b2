//! The three quality settings.

use serde::{Deserialize, Serialize};

/// How much work a frame may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Quality {
    /// For a software renderer: smoothed edges, and soft blobs for people's shadows in the street.
    Low,
    /// Four samples a pixel, true shadows near the camera, occlusion, depth of field and bloom.
    #[default]
    Medium,
    /// Up to eight samples a pixel, and softer shadows that reach further.
    High,
}
