//! Thumbnails, as requests that the game loop renders when it can.

use std::hash::{DefaultHasher, Hash, Hasher};

use flaneur_format::names;
use flaneur_people::catalog::Bone;
use flaneur_people::character::{Character, Look};
use glam::Affine3A;

use super::portrait::OrbitState;
use super::posed_body::PosedBody;
use super::presentation::{Presentation, studio_scene};
use crate::content::GameCatalog;
use crate::scene::{PersonId, Placed, Scene};
use crate::ui::PictureId;

/// The renderer keeps fades, cloth and hair by id. With the player's, a picture would show their mesh as it fades out.
const NOBODY: PersonId = PersonId(u32::MAX);

/// A square picture of someone. Equal thumbnails look the same.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Thumbnail {
    /// The id that the interface draws it by. The subject may change while this stays.
    pub id: PictureId,
    pub(in crate::screens) character: Character,
    /// The name of a view.
    pub(in crate::screens) view: String,
    pub(in crate::screens) presentation: Presentation,
    pub(in crate::screens) manner: Option<usize>,
}

impl Thumbnail {
    /// Someone at ease. Its id comes from `cell`, so that the cell's old picture shows until a new one is ready.
    pub(in crate::screens) fn new(cell: impl Hash, character: Character, view: &str) -> Self {
        Self {
            id: Self::id_of(cell),
            character,
            view: view.into(),
            presentation: Presentation::default(),
            manner: None,
        }
    }

    pub(in crate::screens) fn id_of(cell: impl Hash) -> PictureId {
        let mut hasher = DefaultHasher::new();
        cell.hash(&mut hasher);
        PictureId(hasher.finish())
    }

    /// Someone in one of the content's manners, which `number` goes round.
    pub fn portrait(number: usize, character: Character, view: &str) -> Self {
        Self {
            manner: Some(number),
            ..Self::new(("portrait", number), character, view)
        }
    }

    /// What to grow, and the scene to draw it in.
    pub fn look_and_scene(&self, catalog: &GameCatalog) -> (Look, Scene) {
        let studio = &catalog.studio;
        let mut character = self.character.clone();
        let view = studio.view(&self.view);
        view.hides
            .iter()
            .for_each(|slot| character.take_off(catalog, slot));
        let mut look = character.look(catalog);
        if view.bone == Some(Bone::Head) {
            look.worn.retain(|worn| {
                !studio
                    .far_from_the_head
                    .iter()
                    .any(|slot| names::same(slot, &worn.slot))
            });
        }
        let posed = PosedBody::still(catalog, &look, self.presentation.pose);
        let camera = OrbitState::thumbnail(view, &posed).camera(0.0);
        let placed = Placed {
            look_at: Some(camera.eye),
            expression: self.presentation.expression(catalog),
            ..Placed::new(NOBODY, Affine3A::IDENTITY, posed.pose)
        };
        let mut scene = studio_scene(catalog, camera, self.presentation, placed);
        if let Some(manner) = self.manner.and_then(|number| {
            studio
                .manners
                .get(number.checked_rem(studio.manners.len())?)
        }) {
            let (name, share) = &manner.expression;
            let middle = Affine3A::from_translation(camera.target);
            scene.people[0].expression =
                catalog.expressions.named(name).unwrap_or_default() * *share;
            scene.people[0].transform =
                middle * Affine3A::from_rotation_y(manner.turn.to_radians()) * middle.inverse();
            scene.lighting.backdrop *= manner.backdrop;
        }
        (look, scene)
    }
}
