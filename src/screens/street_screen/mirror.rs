//! The street round the creator, when that is opened at the mirror.

use flaneur_people::maths::Portable;
use glam::{Affine3A, Quat, Vec2};

use super::faces::Vantage;
use super::{StreetScreen, cameras};
use crate::content::FurnitureKind;
use crate::scene::{Camera, Focus, Scene, Stage};
use crate::screens::Context;
use crate::street::{PlayerIntent, Street};

impl StreetScreen {
    /// Lets a step pass with the player standing by.
    pub(in crate::screens) fn idle(&mut self, context: &mut Context) {
        self.street.steer_second_player(PlayerIntent::default());
        self.street.step(&context.catalog, PlayerIntent::default());
        self.sound(context);
        // The mirror's camera circles the player.
        let vantage = Vantage::around(self.street.player().place(), self.cameras.camera(1.0).fov_y);
        self.people.step_faces(&self.street, &[vantage], false);
    }

    /// The transform from the studio's space to the player's place before the mirror.
    pub(in crate::screens) fn at_the_mirror(&self) -> Affine3A {
        let facing = self
            .street
            .layout()
            .landmark(FurnitureKind::Mirror)
            .map_or(Vec2::Y, |mirror| mirror.facing);
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(facing.x.arctangent2(facing.y)),
            self.street.player().position(1.0),
        )
    }

    /// A studio scene, set in the street before the mirror.
    pub(in crate::screens) fn surround(&self, studio: Scene, fraction: f32) -> Scene {
        let moved = self.at_the_mirror();
        let layout = self.street.layout();
        let [eye, target] =
            [studio.camera.eye, studio.camera.target].map(|point| moved.transform_point3(point));
        let camera = Camera {
            eye: layout.confine_camera(target, eye),
            target,
            ..studio.camera
        };
        let view = cameras::ViewWedge::new(&camera, self.aspect).with_mirror(layout);
        let mut people = self.people.placed(
            &self.street,
            &[camera],
            self.aspect,
            fraction,
            |index, walker| {
                index != Street::PLAYER
                    && view.may_matter(walker.place(), walker.stature())
                    && !cameras::blocks(&camera, walker.place(), 1.6)
            },
        );
        people.extend(studio.people.into_iter().map(|mut person| {
            person.transform = moved * person.transform;
            person.look_at = person.look_at.map(|point| moved.transform_point3(point));
            person
        }));
        Scene {
            focus: Focus {
                point: moved.transform_point3(studio.focus.point),
                ..studio.focus
            },
            outdoors: self.outdoors(),
            ..Scene::new(camera, Stage::Street, people)
        }
    }
}
