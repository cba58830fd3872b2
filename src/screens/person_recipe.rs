//! The `lod` recipe for a person: an immutable snapshot of their look, which worker threads grow
//! into a model.

use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, Look};
use flaneur_people::model::{Dressed, Model};
use flaneur_people::motion::Face;
use glam::Vec3;

use crate::content::GameCatalog;
use crate::lod::{Recipe, Subject};
use crate::scene::PersonId;

/// The body and clothes are cached when θ is finer than this, as it is for anyone near enough to
/// swap hats with.
const WITHIN_REACH: f32 = std::f32::consts::PI / 11.0;

/// A look with the content that it refers to, so that a reload cannot change that while a worker is
/// growing it.
pub struct PersonRecipe {
    pub(super) catalog: Arc<GameCatalog>,
    pub(super) look: Look,
    /// Names the person in an error message, such as `--npc 1:7`.
    who: String,
    /// The body and clothes last grown close up, so that another hat costs only the hat and the hair.
    dressed: Mutex<Option<Arc<Dressed>>>,
    /// Whether all but the hat is left out.
    is_hat: bool,
    /// Grows the model instead of `look`, for the workshop.
    grower: Option<Box<Grower>>,
}

type Grower = dyn Fn(&GameCatalog, f32) -> Result<Model, String> + Send + Sync;

impl PersonRecipe {
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        character: &Character,
        who: impl Into<String>,
    ) -> Arc<Self> {
        Arc::new(Self {
            catalog: Arc::clone(catalog),
            look: character.look(catalog),
            who: who.into(),
            dressed: Mutex::default(),
            is_hat: false,
            grower: None,
        })
    }

    /// The seed of their face's habits. It comes from their shape, so it is the same on every screen and in any clothes.
    pub(super) fn face_seed(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for weight in self.look.weights.values() {
            hasher.write_u32(weight.to_bits());
        }
        hasher.finish()
    }

    /// Their face, at rest in a `mood` from −1 to 1.
    pub(super) fn face(&self, mood: f32) -> Face {
        Face::new(&self.catalog, self.face_seed(), mood)
    }

    fn dressed(&self) -> MutexGuard<'_, Option<Arc<Dressed>>> {
        self.dressed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Someone's hat alone, where it would be on their head.
    pub(super) fn of_hat(catalog: &Arc<GameCatalog>, wearer: &Character) -> Arc<Self> {
        let mut look = wearer.look(catalog);
        look.worn.retain(|worn| worn.slot == Slot::HEADWEAR);
        Arc::new(Self {
            catalog: Arc::clone(catalog),
            look,
            who: "a loose hat".into(),
            dressed: Mutex::default(),
            is_hat: true,
            grower: None,
        })
    }

    /// A recipe whose model is whatever `grow` returns for the content and a θ.
    pub(super) fn grown_by(
        catalog: &Arc<GameCatalog>,
        who: &str,
        grow: impl Fn(&GameCatalog, f32) -> Result<Model, String> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            catalog: Arc::clone(catalog),
            look: Look::default(),
            who: who.into(),
            dressed: Mutex::default(),
            is_hat: false,
            grower: Some(Box::new(grow)),
        })
    }

    /// This person, standing at `feet`.
    pub(super) fn subject(
        self: &Arc<Self>,
        id: PersonId,
        feet: Vec3,
        skeleton: &Skeleton,
    ) -> Subject<Self> {
        let recipe = Arc::clone(self);
        let radius = skeleton.stature / 2.0;
        Subject {
            id: id.0 as usize,
            recipe,
            centre: feet + Vec3::Y * radius,
            radius,
            hero: false,
        }
    }
}

impl Recipe for PersonRecipe {
    type Model = Model;

    fn grow(&self, theta: f32) -> Result<Model, String> {
        let catalog = &self.catalog;
        let look = &self.look;
        if let Some(grow) = &self.grower {
            return grow(catalog, theta);
        }
        if self.is_hat {
            return Ok(Model::headwear(catalog, look, theta));
        }
        let kept = self
            .dressed()
            .clone()
            .filter(|dressed| dressed.serves(catalog, look, theta));
        let grow = || {
            Dressed::grow(catalog, look, theta)
                .map(Arc::new)
                .map_err(|error| error.to_string())
        };
        let dressed = kept.map_or_else(grow, Ok)?;
        *self.dressed() = (theta < WITHIN_REACH).then(|| Arc::clone(&dressed));
        Ok(Arc::unwrap_or_clone(dressed).finish(catalog, look))
    }

    fn succeed(&self, before: &Self) {
        let kept = before.dressed().clone();
        *self.dressed() = kept.filter(|_| Arc::ptr_eq(&self.catalog, &before.catalog));
    }

    fn is_person(&self) -> bool {
        !self.is_hat
    }

    fn triangles(model: &Model) -> usize {
        model.triangle_count()
    }

    fn warnings(model: &Model) -> Vec<String> {
        model.warnings.iter().map(ToString::to_string).collect()
    }

    fn who(&self) -> &str {
        &self.who
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_hat_reuses_the_body_and_clothes_and_another_shirt_does_not() {
        let catalog = Arc::new(GameCatalog::load(GameCatalog::built_in_files().unwrap()).unwrap());
        let theta = 0.25;
        let mut character = Character::preset(&catalog, "female_white", None).unwrap();
        let mut before = PersonRecipe::new(&catalog, &character, "");
        before.grow(theta).unwrap();
        for (item, is_reused) in [("fedora", true), ("afro", true), ("tank_top", false)] {
            character.wear(&catalog, item).unwrap();
            let after = PersonRecipe::new(&catalog, &character, "");
            after.succeed(&before);
            assert!(
                after.grow(theta).unwrap() == Model::grow(&catalog, &after.look, theta).unwrap(),
                "{item}"
            );
            let [old, new] = [&before, &after].map(|recipe| recipe.dressed().clone().unwrap());
            assert_eq!(Arc::ptr_eq(&old, &new), is_reused, "{item}");
            before = after;
        }
    }
}
