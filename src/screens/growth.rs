//! The growing of one person's mesh, as plain data that any thread or worker can be given.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, Look};
use flaneur_people::internal::{Miniature, MiniatureKind, Version};
use flaneur_people::model::{Dressed, Model, ModelError};
use flaneur_people::tools::inspect::{DiagramOptions, Measurements};
use flaneur_people::tools::painter::{Painting, PaintingMod};
#[cfg(web)]
use flaneur_people::transfer::{As, Shared};

use crate::content::GameCatalog;
use crate::lod::{Form, Grade};
use crate::platform::Work;

/// What is grown of someone.
#[derive(Clone)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Aspect {
    Whole,
    /// Their hat alone, where it would be on their head.
    Hat,
    /// A stage of the method, perhaps at a θ of its own.
    Version(Version, Option<f32>),
    Diagram(Arc<DiagramOptions>),
    /// With a painting that has not been saved.
    Painted(Arc<Painting>),
}

impl Aspect {
    pub fn look(&self, catalog: &GameCatalog, character: &Character) -> Look {
        let mut look = character.look(catalog);
        if matches!(self, Self::Hat) {
            look.worn.retain(|worn| worn.slot == Slot::HEADWEAR);
        }
        look
    }
}

/// Someone in one of the forms that `lod` asks for.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Grown {
    /// With every surface apart.
    Whole(Box<Model>),
    /// As one surface.
    Miniature(Miniature),
}

/// The body and clothes that were last grown, so that another hat costs only the hat and the hair. In a browser they
/// stay with the worker that grew them.
#[derive(Default)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct KeptClothes {
    /// With the content that they were grown from.
    #[cfg_attr(web, serde(skip))]
    last: Mutex<Option<(Weak<GameCatalog>, Arc<Dressed>)>>,
}

impl KeptClothes {
    /// Grows a model, and keeps its body and clothes for the next.
    pub fn model(
        &self,
        catalog: &Arc<GameCatalog>,
        look: &Look,
        theta: f32,
    ) -> Result<Model, ModelError> {
        let content = Arc::downgrade(catalog);
        let kept = self
            .lock()
            .clone()
            .filter(|(of, dressed)| of.ptr_eq(&content) && dressed.serves(catalog, look, theta));
        let dressed = match kept {
            Some((_, dressed)) => dressed,
            None => Dressed::grow(catalog, look, theta)?.into(),
        };
        *self.lock() = Some((content, Arc::clone(&dressed)));
        Ok(Dressed::clone(&dressed).finish(catalog, look))
    }

    fn lock(&self) -> MutexGuard<'_, Option<(Weak<GameCatalog>, Arc<Dressed>)>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One mesh to grow.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Growth {
    #[cfg_attr(web, serde(with = "As::<Shared>"))]
    pub(super) catalog: Arc<GameCatalog>,
    pub(super) character: Arc<Character>,
    pub(super) aspect: Aspect,
    pub(super) grade: Grade,
    #[cfg_attr(web, serde(with = "As::<Option<Shared>>"))]
    pub(super) clothes: Option<Arc<KeptClothes>>,
}

impl Work for Growth {
    /// Only a diagram is measured.
    type Output = (Grown, Option<Measurements>);

    fn run(self) -> Result<Self::Output, String> {
        let theta = self.grade.level.theta();
        let kind = match (&self.aspect, self.grade.form) {
            (Aspect::Whole, Form::Speck) => MiniatureKind::Speck,
            (Aspect::Whole, Form::Tinted) => MiniatureKind::Tinted,
            (Aspect::Whole, Form::Painted) => MiniatureKind::Painted,
            _ => {
                let (model, measured) = self.model(theta).map_err(|error| error.to_string())?;
                return Ok((Grown::Whole(model.into()), measured));
            }
        };
        let look = self.character.look(&self.catalog);
        let miniature = Miniature::grow(&self.catalog, &look, theta, kind)
            .map_err(|error| error.to_string())?;
        Ok((Grown::Miniature(miniature), None))
    }

    #[cfg(web)]
    fn cache(&self) -> Option<usize> {
        self.clothes
            .as_ref()
            .map(|clothes| Arc::as_ptr(clothes).addr())
    }
}

impl Growth {
    pub(super) fn model(
        &self,
        theta: f32,
    ) -> Result<(Model, Option<Measurements>), Box<dyn std::error::Error>> {
        let Self {
            catalog,
            character,
            aspect,
            clothes,
            ..
        } = self;
        let look = &aspect.look(catalog, character);
        let model = match (aspect, clothes) {
            (Aspect::Diagram(options), _) => return Ok(options.grow(catalog, character, theta)?),
            (Aspect::Hat, _) => Model::headwear(catalog, look, theta),
            (Aspect::Version(version, own), _) => {
                Model::version(catalog, look, own.unwrap_or(theta), *version)?
            }
            (Aspect::Painted(painting), _) if !painting.is_empty() => {
                let (catalog, wearer) = PaintingMod::draft(painting).try_on(catalog, character)?;
                Model::grow(&catalog, &wearer.look(&catalog), theta)?
            }
            (_, Some(clothes)) => clothes.model(catalog, look, theta)?,
            (_, None) => Model::grow(catalog, look, theta)?,
        };
        Ok((model, None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_hat_reuses_the_body_and_clothes_and_another_shirt_or_other_content_does_not() {
        let catalogs = [(); 2].map(|()| Arc::new(GameCatalog::built_in().unwrap()));
        let theta = 0.25;
        let mut character = Character::preset(&catalogs[0], "female_white", None).unwrap();
        let clothes = KeptClothes::default();
        clothes
            .model(&catalogs[0], &character.look(&catalogs[0]), theta)
            .unwrap();
        let kept = || clothes.lock().clone().unwrap().1;
        for (item, content, is_reused) in [
            ("fedora", 0, true),
            ("afro", 0, true),
            ("tank_top", 0, false),
            ("bob", 1, false),
        ] {
            let catalog = &catalogs[content];
            character.wear(catalog, item).unwrap();
            let (look, before) = (character.look(catalog), kept());
            assert!(
                clothes.model(catalog, &look, theta).unwrap()
                    == Model::grow(catalog, &look, theta).unwrap(),
                "{item}"
            );
            assert_eq!(Arc::ptr_eq(&before, &kept()), is_reused, "{item}");
        }
    }
}
