//! Who needs a mesh, and what it is grown from.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use super::grade::{Grade, Level};

/// Everything that a mesh is grown from. Recipes are compared by pointer, so a new `Arc` causes a rebuild.
pub trait Recipe: Send + Sync + 'static {
    /// The result of growing it.
    type Model: Send + 'static;

    /// Grows the model, on a worker thread. An error says what went wrong.
    fn grow(&self, grade: Grade) -> Result<Self::Model, String>;

    /// Has one of a browser's workers do that.
    #[cfg(web)]
    fn order(recipe: &Arc<Self>, grade: Grade) -> crate::platform::background::Task<Self::Model>;

    /// Called with the recipe that this one replaces, so that it can reuse its cached work.
    fn succeed(&self, _before: &Self) {}

    /// What the model costs to upload and draw.
    fn triangles(model: &Self::Model) -> usize;

    /// What was wrong with parts that had to be left off the model.
    fn warnings(_model: &Self::Model) -> Vec<String> {
        Vec::new()
    }

    /// Whose it is, for the report of a failure.
    fn who(&self) -> &str;

    /// False for a prop, which the census leaves out of its count of people.
    fn is_person(&self) -> bool {
        true
    }
}

/// Someone who should have a mesh.
pub struct Subject<'a, R> {
    /// The same from frame to frame. It indexes a table, and so should be small.
    pub id: usize,
    /// What they look like now.
    pub recipe: Cow<'a, Arc<R>>,
    /// The centre of their bounding sphere.
    pub centre: Vec3,
    /// Its radius, in metres.
    pub radius: f32,
    /// How much attention they get.
    pub role: Role,
}

impl<R> Subject<'_, R> {
    /// The same, keeping its recipe alive.
    pub fn into_owned(self) -> Subject<'static, R> {
        Subject {
            id: self.id,
            recipe: Cow::Owned(self.recipe.into_owned()),
            centre: self.centre,
            radius: self.radius,
            role: self.role,
        }
    }
}

/// What someone is to the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Its focus, who gets half the θ.
    Hero,
    /// There to be looked at, and so whole however small.
    Exhibit,
    /// One of a crowd, whose form follows their size on the screen.
    Extra,
}

/// How everyone's θ is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// By their size on the screen.
    #[default]
    Automatic,
    /// Whoever has a mesh keeps its level.
    Frozen,
    /// The same for all.
    Fixed(Level),
}
