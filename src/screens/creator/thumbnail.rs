//! The creator's thumbnails, as requests that the game loop renders when it can.

use flaneur_format::names;
use flaneur_people::catalog::Bone;
use flaneur_people::character::{Character, Look};
use glam::Affine3A;

use super::portrait::OrbitState;
use super::presentation::Presentation;
use super::presentation::studio_scene;
use super::preview::PosedBody;
use crate::content::GameCatalog;
use crate::scene::{Placed, Scene};
use crate::screens::PLAYER;
use crate::ui::PictureId;

/// A square picture of someone. Equal thumbnails look the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail {
    /// The id that the interface draws it by. The subject may change while this stays.
    pub id: PictureId,
    pub(super) character: Character,
    /// The name of a view.
    pub(super) view: String,
    pub(super) presentation: Presentation,
}

impl Thumbnail {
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
        let placed = Placed::new(PLAYER, Affine3A::IDENTITY, posed.pose);
        let placed = Placed {
            look_at: Some(camera.eye),
            expression: self.presentation.expression(catalog),
            ..placed
        };
        (
            look,
            studio_scene(catalog, camera, self.presentation, placed),
        )
    }
}
