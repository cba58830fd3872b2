//! The `lod` recipe for a person: an immutable snapshot of their look, which worker threads grow
//! into a model.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, Look};
use flaneur_people::internal::{Miniature, MiniatureKind};
use flaneur_people::model::{Dressed, Model};
use flaneur_people::motion::Face;
use glam::Vec3;

use crate::content::GameCatalog;
use crate::lod::{Form, Grade, Recipe, Role, Subject};
use crate::scene::PersonId;

/// The body and clothes are cached when θ is finer than this, as it is for anyone near enough to
/// swap hats with.
const WITHIN_REACH: f32 = std::f32::consts::PI / 11.0;

/// Someone with the content that they refer to, so that a reload cannot change that while a worker is growing them.
pub struct PersonRecipe {
    pub(super) catalog: Arc<GameCatalog>,
    /// Names the person in an error message, such as `--npc 1:7`.
    who: String,
    /// The body and clothes last grown close up, so that another hat costs only the hat and the hair.
    dressed: Mutex<Option<Arc<Dressed>>>,
    source: Source,
}

enum Source {
    Person(Arc<Character>),
    /// All but this person's hat is left out.
    Hat(Arc<Character>),
    /// For the workshop.
    Grower(Box<Grower>),
}

type Grower = dyn Fn(&GameCatalog, f32) -> Result<Model, String> + Send + Sync;

/// Someone in one of the forms that `lod` asks for.
pub enum Grown {
    /// With every surface apart.
    Whole(Box<Model>),
    /// As one surface.
    Miniature(Miniature),
}

impl PersonRecipe {
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        character: &Character,
        who: impl Into<String>,
    ) -> Arc<Self> {
        Self::sharing(catalog, Arc::new(character.clone()), who)
    }

    /// The same with no copy of the character, for a crowd.
    pub(super) fn sharing(
        catalog: &Arc<GameCatalog>,
        character: Arc<Character>,
        who: impl Into<String>,
    ) -> Arc<Self> {
        Self::of(catalog, who.into(), Source::Person(character))
    }

    fn of(catalog: &Arc<GameCatalog>, who: String, source: Source) -> Arc<Self> {
        Arc::new(Self {
            catalog: Arc::clone(catalog),
            who,
            dressed: Mutex::default(),
            source,
        })
    }

    /// It is looked up afresh, since it is several times the size of a character.
    pub(super) fn look(&self) -> Look {
        match &self.source {
            Source::Person(character) => character.look(&self.catalog),
            Source::Hat(wearer) => {
                let mut look = wearer.look(&self.catalog);
                look.worn.retain(|worn| worn.slot == Slot::HEADWEAR);
                look
            }
            Source::Grower(_) => Look::default(),
        }
    }

    /// The seed of their face's habits. It comes from their shape, so it is the same on every screen and in any clothes.
    pub(super) fn face_seed(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for weight in self.look().weights.values() {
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
        Self::of(
            catalog,
            "a loose hat".into(),
            Source::Hat(Arc::new(wearer.clone())),
        )
    }

    /// A recipe whose model is whatever `grow` returns for the content and a θ.
    pub(super) fn grown_by(
        catalog: &Arc<GameCatalog>,
        who: &str,
        grow: impl Fn(&GameCatalog, f32) -> Result<Model, String> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Self::of(catalog, who.into(), Source::Grower(Box::new(grow)))
    }

    /// This person, standing at `feet`, `stature` metres tall.
    pub(super) fn subject(
        self: &Arc<Self>,
        id: PersonId,
        feet: Vec3,
        stature: f32,
    ) -> Subject<'_, Self> {
        let radius = stature / 2.0;
        Subject {
            id: id.0 as usize,
            recipe: Cow::Borrowed(self),
            centre: feet + Vec3::Y * radius,
            radius,
            role: Role::Exhibit,
        }
    }

    /// With every surface apart.
    pub fn model(&self, theta: f32) -> Result<Model, String> {
        let catalog = &self.catalog;
        let look = &self.look();
        match &self.source {
            Source::Grower(grow) => return grow(catalog, theta),
            Source::Hat(_) => return Ok(Model::headwear(catalog, look, theta)),
            Source::Person(_) => {}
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
}

impl Recipe for PersonRecipe {
    type Model = Grown;

    fn grow(&self, grade: Grade) -> Result<Grown, String> {
        let theta = grade.level.theta();
        let kind = match (&self.source, grade.form) {
            (Source::Person(_), Form::Speck) => MiniatureKind::Speck,
            (Source::Person(_), Form::Tinted) => MiniatureKind::Tinted,
            (Source::Person(_), Form::Painted) => MiniatureKind::Painted,
            _ => return Ok(Grown::Whole(self.model(theta)?.into())),
        };
        self.dressed().take();
        let miniature = Miniature::grow(&self.catalog, &self.look(), theta, kind);
        miniature
            .map(Grown::Miniature)
            .map_err(|error| error.to_string())
    }

    fn succeed(&self, before: &Self) {
        let kept = before.dressed().clone();
        *self.dressed() = kept.filter(|_| Arc::ptr_eq(&self.catalog, &before.catalog));
    }

    fn is_person(&self) -> bool {
        !matches!(self.source, Source::Hat(_))
    }

    fn triangles(grown: &Grown) -> usize {
        match grown {
            Grown::Whole(model) => model.triangle_count(),
            Grown::Miniature(miniature) => miniature.triangles.len(),
        }
    }

    fn warnings(grown: &Grown) -> Vec<String> {
        let warnings = match grown {
            Grown::Whole(model) => &model.warnings,
            Grown::Miniature(miniature) => &miniature.warnings,
        };
        warnings.iter().map(ToString::to_string).collect()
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
        before.model(theta).unwrap();
        for (item, is_reused) in [("fedora", true), ("afro", true), ("tank_top", false)] {
            character.wear(&catalog, item).unwrap();
            let after = PersonRecipe::new(&catalog, &character, "");
            after.succeed(&before);
            assert!(
                after.model(theta).unwrap() == Model::grow(&catalog, &after.look(), theta).unwrap(),
                "{item}"
            );
            let [old, new] = [&before, &after].map(|recipe| recipe.dressed().clone().unwrap());
            assert_eq!(Arc::ptr_eq(&old, &new), is_reused, "{item}");
            before = after;
        }
    }
}
