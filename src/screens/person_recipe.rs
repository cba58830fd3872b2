//! The `lod` recipe for a person: an immutable snapshot of their look, which worker threads grow
//! into a model.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flaneur_people::character::{Character, Look};
use flaneur_people::model::Model;
use flaneur_people::motion::Face;
use flaneur_people::tools::inspect::Measurements;
use glam::Vec3;

use super::growth::{Aspect, Grown, Growth, KeptClothes};
use crate::content::GameCatalog;
use crate::lod::{Form, Grade, Level, Recipe, Role, Subject};
use crate::platform::Work;
#[cfg(web)]
use crate::platform::background::Task;
use crate::scene::PersonId;

/// The body and clothes are cached when θ is finer than this, as it is for anyone near enough to
/// swap hats with.
const WITHIN_REACH: f32 = std::f32::consts::PI / 11.0;

/// Someone with the content that they refer to, so that a reload cannot change that while a worker is growing them.
pub struct PersonRecipe {
    pub(super) catalog: Arc<GameCatalog>,
    /// Names the person in an error message, such as `--npc 1:7`.
    who: String,
    character: Arc<Character>,
    aspect: Aspect,
    /// Only while they are within reach.
    clothes: Mutex<Option<Arc<KeptClothes>>>,
    /// Where to leave a diagram's measurements.
    figures: Option<Figures>,
}

/// The measurements of the diagram that was grown last.
pub(super) type Figures = Arc<Mutex<Option<Measurements>>>;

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
        Self::bare(catalog, character, Aspect::Whole, who.into()).into()
    }

    /// Only one aspect of them.
    pub(super) fn of(
        catalog: &Arc<GameCatalog>,
        character: &Character,
        aspect: Aspect,
        who: &str,
    ) -> Arc<Self> {
        Self::bare(catalog, character.clone().into(), aspect, who.into()).into()
    }

    /// The same, for a diagram.
    pub(super) fn measured(
        catalog: &Arc<GameCatalog>,
        character: &Character,
        aspect: Aspect,
        who: &str,
        figures: &Figures,
    ) -> Arc<Self> {
        Arc::new(Self {
            figures: Some(Arc::clone(figures)),
            ..Self::bare(catalog, character.clone().into(), aspect, who.into())
        })
    }

    /// Someone's hat alone, where it would be on their head.
    pub(super) fn of_hat(catalog: &Arc<GameCatalog>, wearer: &Character) -> Arc<Self> {
        Self::of(catalog, wearer, Aspect::Hat, "a loose hat")
    }

    fn bare(
        catalog: &Arc<GameCatalog>,
        character: Arc<Character>,
        aspect: Aspect,
        who: String,
    ) -> Self {
        Self {
            catalog: Arc::clone(catalog),
            who,
            character,
            aspect,
            clothes: Mutex::default(),
            figures: None,
        }
    }

    /// It is looked up afresh, since it is several times the size of a character.
    pub(super) fn look(&self) -> Look {
        self.aspect.look(&self.catalog, &self.character)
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
        let growth = self.growth(Grade {
            level: Level::ALL[0],
            form: Form::Whole,
        });
        Ok(self.leave_figures(growth.model(theta).map_err(|error| error.to_string())?))
    }

    fn clothes(&self) -> MutexGuard<'_, Option<Arc<KeptClothes>>> {
        self.clothes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn growth(&self, grade: Grade) -> Growth {
        let is_within_reach = matches!(self.aspect, Aspect::Whole)
            && grade.form == Form::Whole
            && grade.level.theta() < WITHIN_REACH;
        let mut clothes = self.clothes();
        *clothes = is_within_reach.then(|| clothes.take().unwrap_or_default());
        Growth {
            catalog: Arc::clone(&self.catalog),
            character: Arc::clone(&self.character),
            aspect: self.aspect.clone(),
            grade,
            clothes: clothes.clone(),
        }
    }

    fn leave_figures<T>(&self, (grown, measured): (T, Option<Measurements>)) -> T {
        if let Some(figures) = &self.figures {
            *figures.lock().unwrap_or_else(PoisonError::into_inner) = measured;
        }
        grown
    }
}

impl Recipe for PersonRecipe {
    type Model = Grown;

    fn grow(&self, grade: Grade) -> Result<Grown, String> {
        Ok(self.leave_figures(self.growth(grade).run()?))
    }

    #[cfg(web)]
    fn order(recipe: &Arc<Self>, grade: Grade) -> Task<Grown> {
        let own = Arc::clone(recipe);
        Task::then(recipe.growth(grade), move |output| {
            own.leave_figures(output)
        })
    }

    fn succeed(&self, before: &Self) {
        let kept = before.clothes().clone();
        *self.clothes() = kept;
    }

    fn is_person(&self) -> bool {
        !matches!(self.aspect, Aspect::Hat)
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
    fn clothes_are_handed_on_while_someone_is_within_reach_and_then_let_go() {
        let catalog = Arc::new(GameCatalog::built_in().unwrap());
        let [before, after] =
            [(); 2].map(|()| PersonRecipe::new(&catalog, &Character::new(&catalog), ""));
        let grade = |level| Grade {
            level: Level::ALL[level],
            form: Form::Whole,
        };
        let kept = before.growth(grade(3)).clothes.unwrap();
        after.succeed(&before);
        assert!(Arc::ptr_eq(&kept, &after.growth(grade(4)).clothes.unwrap()));
        assert!(after.growth(grade(2)).clothes.is_none() && after.clothes().is_none());
    }
}
