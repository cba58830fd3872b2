//! Grows meshes from a backlog, which the main thread replaces as often as it likes.

#[cfg(web)]
mod browser;
#[cfg(not(web))]
mod desktop;

use std::sync::Arc;

use super::grade::Grade;
use super::subject::Recipe;
#[cfg(web)]
pub(super) use browser::Workers;
#[cfg(not(web))]
pub(super) use desktop::Workers;

/// One mesh to grow.
pub(super) struct Job<R> {
    pub id: usize,
    /// The frame in which its person came.
    pub arrived: u64,
    pub recipe: Arc<R>,
    pub grade: Grade,
    /// Whether it is long, and only improves a mesh. One thread is kept free of such jobs.
    pub is_luxury: bool,
}

/// A job and what came of it.
pub(super) struct Done<R, Packed> {
    pub job: Job<R>,
    pub outcome: Result<Grown<Packed>, String>,
}

/// A model that is ready to upload.
pub(super) struct Grown<Packed> {
    pub packed: Packed,
    pub triangles: usize,
    pub warnings: Vec<String>,
}

impl<Packed> Grown<Packed> {
    fn new<R: Recipe>(model: R::Model, pack: impl Fn(R::Model) -> Packed) -> Self {
        Self {
            triangles: R::triangles(&model),
            warnings: R::warnings(&model),
            packed: pack(model),
        }
    }
}
