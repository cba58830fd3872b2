//! Why an export fails.

use crate::model::ModelError;

/// Why someone could not be exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A texture could not be written as PNG or JPEG.
    #[error("cannot encode a texture: {0}")]
    Texture(#[from] image::ImageError),
    /// The scene could not be written as JSON.
    #[error("cannot encode the scene: {0}")]
    Scene(#[from] serde_json::Error),
    /// They could not be grown.
    #[error(transparent)]
    Growth(#[from] ModelError),
    /// The options contradict each other, or name a clip that does not exist.
    #[error("{0}")]
    Options(String),
    /// Their coarsest mesh has more triangles than were allowed.
    #[error("this person needs at least {least} triangles, and {most} were allowed")]
    OverBudget {
        /// The fewest that they could be given.
        least: usize,
        /// The budget.
        most: usize,
    },
}
