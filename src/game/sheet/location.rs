//! Takes a sheet's pictures in the street, where the player starts, in place of the studio.

use std::error::Error;
use std::f32::consts::PI;

use flaneur_people::character::Character;
use glam::{Affine3A, Quat};

use crate::content::GameCatalog;
use crate::render::Renderer;
use crate::scene::{Focus, Scene, Stage};
use crate::scenery::Scenery;
use crate::street::Street;

/// The width of the lens in metres, which keeps the street from competing with the subject.
const APERTURE: f32 = 0.012;

#[derive(Clone, Copy)]
pub(super) struct OnLocation {
    hour: f32,
    /// From the studio to the street. The subject faces the way that the game's camera comes from.
    transform: Affine3A,
}

impl OnLocation {
    /// Gives the renderer the scenery of the first seed.
    pub(super) fn new(
        catalog: &GameCatalog,
        hour: f32,
        renderer: &mut Renderer,
    ) -> Result<Self, Box<dyn Error>> {
        let street = Street::new(catalog, 1, 0, Character::new(catalog))?;
        renderer.set_scenery(&Scenery::new(catalog, street.layout()));
        let transform = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(PI),
            street.player().position(1.0),
        );
        Ok(Self { hour, transform })
    }

    pub(super) fn place(self, scene: &mut Scene) {
        let moved = |point| self.transform.transform_point3(point);
        let camera = &mut scene.camera;
        (camera.eye, camera.target) = (moved(camera.eye), moved(camera.target));
        scene.focus = Focus::through(APERTURE, camera.target.move_towards(camera.eye, 0.07));
        for person in &mut scene.people {
            person.transform = self.transform * person.transform;
            person.look_at = person.look_at.map(moved);
        }
        scene.stage = Stage::Street;
        scene.outdoors.hour = self.hour;
    }
}
