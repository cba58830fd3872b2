//! The error of growing a person.

use crate::mesher::MeshError;

/// Why a person could not be grown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ModelError {
    /// The shape file at fault.
    pub file: String,
    /// What is wrong with it.
    pub cause: MeshError,
}
