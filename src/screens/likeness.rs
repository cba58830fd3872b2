//! One person's look at one time, as the level of detail grows it.

use std::sync::Arc;

use glam::Vec3;

use super::PersonId;
use crate::body::Skeleton;
use crate::catalog::{Catalog, Slot};
use crate::character::{Character, Look};
use crate::lod::{Recipe, Subject};
use crate::model::Model;

/// A look with the content that it refers to, so that a reload cannot pull that from under a worker.
pub struct Likeness {
    pub(super) catalog: Arc<Catalog>,
    pub(super) look: Look,
    /// How to find this person again, should growing them fail.
    who: String,
    /// Whether all but the hat is left out.
    is_hat: bool,
}

impl Likeness {
    pub(super) fn new(catalog: &Arc<Catalog>, character: &Character, who: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            catalog: Arc::clone(catalog),
            look: character.look(catalog),
            who: who.into(),
            is_hat: false,
        })
    }

    /// Someone's hat alone, where it would be on their head.
    pub(super) fn of_hat(catalog: &Arc<Catalog>, wearer: &Character) -> Arc<Self> {
        let mut look = wearer.look(catalog);
        look.worn.retain(|worn| worn.slot == Slot::HEADWEAR);
        Arc::new(Self { catalog: Arc::clone(catalog), look, who: "a loose hat".into(), is_hat: true })
    }

    /// This person, standing at `feet`.
    pub(super) fn subject(self: &Arc<Self>, id: PersonId, feet: Vec3, skeleton: &Skeleton) -> Subject<Self> {
        let (recipe, radius) = (Arc::clone(self), skeleton.stature / 2.0);
        Subject { id: id.0 as usize, recipe, centre: feet + Vec3::Y * radius, radius, hero: false }
    }
}

impl Recipe for Likeness {
    type Model = Model;

    fn grow(&self, theta: f32) -> Result<Model, String> {
        let mut model = Model::grow(&self.catalog, &self.look, theta).map_err(|error| error.to_string())?;
        if self.is_hat {
            model.parts.retain(|part| part.slot.as_deref() == Some(Slot::HEADWEAR));
            model.correctives.clear();
        }
        Ok(model)
    }

    fn is_person(&self) -> bool {
        !self.is_hat
    }

    fn triangles(model: &Model) -> usize {
        model.triangle_count()
    }

    fn who(&self) -> &str {
        &self.who
    }
}
