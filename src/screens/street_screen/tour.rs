//! The tour: the content's shots, one after another, with nothing on the screen and no hands needed.

use flaneur_people::maths::Portable;
use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3};

use super::cameras::CameraBlender;
use super::{ModeOutput, StreetScreen};
use crate::action::Action;
use crate::content::GameCatalog;
use crate::content::tour::ShotOrigin;
use crate::scene::Camera;
use crate::screens::{Context, Request, ScreenName};
use crate::street::{STEP_SECONDS, Street, Walker};
use crate::ui::Ui;

pub(super) struct Tour {
    pub hour_before: f32,
    /// How many shots have ended, and the seconds for which this one has run.
    shots_done: usize,
    seconds: f32,
    /// The walker being followed, with their smoothed position and heading.
    followed: Option<(usize, Vec3, Vec2)>,
    /// Those who have been followed lately, and so are passed over.
    shown: Vec<usize>,
}

impl Tour {
    pub fn new(hour: f32) -> Self {
        Self {
            hour_before: hour,
            shots_done: 0,
            seconds: 0.0,
            followed: None,
            shown: Vec::new(),
        }
    }

    /// Sets the hour, and gives the camera and whether it has just cut.
    pub fn step(
        &mut self,
        catalog: &GameCatalog,
        street: &Street,
        hour: &mut f32,
    ) -> (Camera, bool) {
        let shot = |done: usize| &catalog.tour[done % catalog.tour.len()];
        let cuts = self.seconds >= shot(self.shots_done).seconds;
        if cuts {
            self.shots_done += 1;
            self.seconds = 0.0;
            self.shown
                .extend(self.followed.take().map(|(index, ..)| index));
            self.shown
                .drain(..self.shown.len().saturating_sub(catalog.tour.len()));
        }
        let shot = shot(self.shots_done);
        let layout = street.layout();
        let fraction = self.seconds / shot.seconds;
        self.seconds += STEP_SECONDS;
        *hour = (self.hour_before + shot.later.0.lerp(shot.later.1, fraction)).rem_euclid(24.0);
        let frame = match shot.from {
            ShotOrigin::Crossing => Affine3A::IDENTITY,
            ShotOrigin::Square => Affine3A::from_translation(Vec3::X * layout.half_size().x),
            ShotOrigin::Walker => self.follow(street),
        };
        let [eye, target] = [shot.eye, shot.target]
            .map(|(start, end)| frame.transform_point3(start.lerp(end, fraction)));
        (
            Camera {
                eye: layout.confine_camera(target, eye),
                target,
                fov_y: shot.lens.to_radians(),
                shift: Vec2::ZERO,
            },
            cuts,
        )
    }

    fn follow(&mut self, street: &Street) -> Affine3A {
        let walkers = street.walkers();
        let (index, place, way) = self.followed.get_or_insert_with(|| {
            // Prefers someone on the road who is walking toward −Z. `turn` varies the choice from
            // shot to shot.
            let merit = |(index, walker): (usize, &Walker)| {
                let turn = (0.618 * (index * (self.shots_done + 1)) as f32).fract();
                let on_road = f32::from(walker.place().x.abs() < street.layout().kerb().x);
                (
                    on_road + turn
                        - 2.0 * f32::from(self.shown.contains(&index))
                        - (walker.velocity().y + 1.1).abs()
                        - 0.04 * (walker.place().y - 8.0).abs(),
                    index,
                )
            };
            let index = walkers
                .iter()
                .enumerate()
                .skip(1)
                .map(merit)
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(Street::PLAYER, |(_, index)| index);
            (
                index,
                walkers[index].position(1.0),
                walkers[index].forwards(),
            )
        });
        let walker = &walkers[*index];
        *place = place.lerp(walker.position(1.0), 0.15);
        *way = way.lerp(walker.forwards(), 0.004);
        let scale = Vec3::new(1.0, walker.skeleton().stature, 1.0);
        Affine3A::from_scale_rotation_translation(
            scale,
            Quat::from_rotation_y(way.x.arctangent2(way.y)),
            *place,
        )
    }

    pub fn followed(&self) -> Option<usize> {
        self.followed.map(|(index, ..)| index)
    }
}

impl StreetScreen {
    pub(super) fn tour(
        &mut self,
        tour: &mut Tour,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let (camera, cuts) = tour.step(&context.catalog, &self.street, &mut self.hour);
        if cuts {
            self.cameras = CameraBlender::new(camera);
        }
        let requests = [
            (Action::Start, Request::Pause),
            (Action::Reseed, Request::Reseed),
            (Action::Back, Request::Go(ScreenName::Street)),
            (Action::Accept, Request::Go(ScreenName::Street)),
        ];
        let request = requests
            .into_iter()
            .find(|&(action, _)| ui.pressed(action))
            .map(|(_, request)| request);
        ModeOutput {
            request,
            ..ModeOutput::watching(camera)
        }
    }
}
