//! What each of the street's modes takes as the subject of its picture.

use glam::{Vec3, Vec3Swizzles};

use super::{Mode, StreetScreen};
use crate::scene::{Camera, Focus};
use crate::street::{Street, Walker};

/// The width of the lens in metres, where the game frames someone.
const APERTURE: f32 = 0.032;
/// A free camera focuses on the eyes of anyone within this many metres of its target.
const FINDS_FACES: f32 = 1.2;

impl StreetScreen {
    pub(super) fn focus(&self, camera: &Camera, fraction: f32) -> Focus {
        let walkers = self.street.walkers();
        let eyes =
            |walker: &Walker| walker.eyes() + walker.position(fraction) - walker.position(1.0);
        let at_target = || {
            let miss = |eyes: &Vec3| eyes.xz().distance(camera.target.xz());
            let near = walkers
                .iter()
                .filter(|walker| walker.place().distance(camera.target.xz()) < FINDS_FACES);
            near.map(eyes)
                .min_by(|a, b| miss(a).total_cmp(&miss(b)))
                .unwrap_or(camera.target)
        };
        match &self.mode {
            _ if self.fixed_camera.is_some() => Focus::on(at_target()),
            Mode::Photo(photo) => Focus {
                is_chosen: true,
                ..Focus::through(photo.aperture(), at_target())
            },
            Mode::Tour(tour) => match tour.followed() {
                Some([one, other]) => Focus::through(
                    APERTURE,
                    eyes(&walkers[one]).midpoint(eyes(&walkers[other])),
                ),
                // In a crowd, whoever passes closest should not be a blur.
                None => Focus::through(0.3 * APERTURE, camera.target.lerp(camera.eye, 0.4)),
            },
            Mode::Walk => match self.subjects_of_shot(Street::PLAYER) {
                Some([one, other]) => Focus::through(
                    0.7 * APERTURE,
                    eyes(&walkers[one]).midpoint(eyes(&walkers[other])),
                ),
                None => Focus::on(eyes(&walkers[Street::PLAYER])),
            },
            Mode::Inspect(_) | Mode::Stall(_) | Mode::DayMenu(_) => {
                let front = camera.target.move_towards(camera.eye, 0.07);
                Focus::through(0.5 * APERTURE, front)
            }
        }
    }
}
