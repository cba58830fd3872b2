//! Photo mode: a free camera, with the world frozen unless the player lets it play.

use flaneur_people::maths::Portable;
use glam::{Vec2, Vec3};

use super::cameras::Orbit;
use super::directing::Director;
use super::{Mode, ModeOutput, StreetScreen};
use crate::action::Action;
use crate::screens::{Context, Request};
use crate::street::{STEP_SECONDS, Street};
use crate::ui::{Align, Colour, Feedback, Focus, Icon, MARGIN, Prompt, Rect, Ui};

/// The camera's speed is this many metres a second, times one plus its distance from its target.
const MOVE_SPEED: f32 = 0.8;
/// The depths of field to choose from, each with the width of its lens in metres.
const APERTURES: [(&str, f32); 4] = [
    ("Blur: none", 0.0),
    ("Blur: slight", 0.025),
    ("Blur: portrait", 0.055),
    ("Blur: most", 0.11),
];

pub(super) struct Photo {
    orbit: Orbit,
    /// An index into `APERTURES`.
    aperture: usize,
    is_frozen: bool,
    pub director: Director,
    /// The focus in the panel that poses people, while that is open.
    posing: Option<Focus>,
}

impl Photo {
    pub fn new(orbit: Orbit) -> Self {
        Self {
            orbit,
            aperture: 0,
            is_frozen: true,
            director: Director::default(),
            posing: None,
        }
    }

    /// The width of the lens, in metres.
    pub fn aperture(&self) -> f32 {
        APERTURES[self.aperture].1
    }
}

impl StreetScreen {
    pub(super) fn photograph(
        &mut self,
        photo: &mut Photo,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let camera = photo.orbit.camera(self.street.layout());
        photo.director.step(&self.street, &camera);
        if photo.posing.is_some() {
            return self.pose_people(photo, ui, context);
        }
        thirds(ui);
        let prompts = [
            (Prompt::Move, "Move"),
            (Prompt::Zoom, "Closer"),
            (Action::NextTab.into(), "Higher"),
            (Action::Up.into(), "Lens"),
            (Action::Later.into(), "Time"),
            (Action::Undo.into(), "Pose"),
            (Action::Erase.into(), APERTURES[photo.aperture].0),
            (
                Action::Randomise.into(),
                if photo.is_frozen { "Play" } else { "Freeze" },
            ),
            (Action::Accept.into(), "Shoot"),
            (Action::Back.into(), "Back"),
        ];
        let asked = ui.prompts(
            ui.viewport().inset(MARGIN).take_bottom(44.0),
            Align::Centre,
            &prompts,
        );
        self.turn_clock(ui, context);
        photo.posing = (asked == Some(Action::Undo)).then(Focus::default);
        photo.is_frozen ^= asked == Some(Action::Randomise);
        if asked == Some(Action::Erase) {
            photo.aperture = (photo.aperture + 1) % APERTURES.len();
        }

        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        let input = ui.controls().input();
        let orbit = &mut photo.orbit;
        let axis = |less, more| {
            f32::from(input.held.contains(more)) - f32::from(input.held.contains(less))
        };
        let level = orbit.direction(input.movement);
        let rise = 0.5 * axis(Action::PreviousTab, Action::NextTab);
        let carried = orbit.target
            + Vec3::new(level.x, rise, level.y)
                * MOVE_SPEED
                * (1.0 + orbit.distance)
                * STEP_SECONDS;
        orbit.target = self
            .street
            .layout()
            .confine_camera(carried, carried)
            .min(Vec3::INFINITY.with_y(12.0));
        orbit.turn(delta);
        orbit.distance = (orbit.distance * (-2.0 * delta.zoom).exponential()).clamp(0.5, 25.0);
        orbit.fov_y = (orbit.fov_y * (axis(Action::Up, Action::Down) * STEP_SECONDS).exponential())
            .clamp(0.15, 1.3);

        let mut output = ModeOutput::watching(orbit.camera(self.street.layout()));
        output.intent = output.intent.filter(|_| !photo.is_frozen);
        if asked == Some(Action::Back) || ui.pressed(Action::Photo) {
            ui.sound(Feedback::Back);
            output.next = Some(Mode::Walk);
        } else if asked == Some(Action::Accept) {
            output.request = Some(Request::Photograph);
        } else if ui.pressed(Action::Start) {
            output.request = Some(Request::Pause);
        }
        output
    }

    /// The panel has the left stick and the directions, and the right stick still turns the camera.
    fn pose_people(&mut self, photo: &mut Photo, ui: &mut Ui, context: &mut Context) -> ModeOutput {
        let Photo {
            orbit,
            director,
            posing,
            ..
        } = photo;
        let mut area = ui.viewport().inset(MARGIN);
        let prompts = [
            (Action::Right.into(), "Change"),
            (Prompt::Look, "Turn"),
            (Action::Back.into(), "Done"),
        ];
        let is_done = ui.prompts(area.take_bottom(44.0), Align::Centre, &prompts)
            == Some(Action::Back)
            || ui.pressed(Action::Undo);
        let camera = orbit.camera(self.street.layout());
        let in_frame = Director::in_frame(&self.street, &camera, self.aspect);
        let who = match director.chosen {
            None => format!("Everyone ({})", in_frame.len()),
            Some(Street::PLAYER) => "You".into(),
            Some(walker) => self.given_name(walker),
        };
        let above = director.chosen.and_then(|walker| {
            self.on_screen(
                ui,
                Street::PLAYER,
                self.street.walkers()[walker].eyes() + Vec3::Y * 0.38,
            )
        });
        if let Some(mark) = above.map(|place| Rect::around(place, Vec2::splat(32.0))) {
            ui.fill(mark, 16.0, Colour::ACCENT);
            ui.icon(mark.inset(6.0), Icon::Person, Colour::INK);
        }
        if let Some(focus) = posing {
            ui.fitted_panel(area.take_left(440.0).take_bottom(320.0), |ui, mut panel| {
                panel.take_top(16.0);
                ui.list(panel, focus, |list| {
                    director.controls(list, &who, &in_frame, &self.street, &self.people)
                });
            });
        }
        orbit.turn(self.camera_input.read(ui).with_settings(&context.settings));
        if posing.take_if(|_| is_done).is_some() {
            ui.sound(Feedback::Back);
        }
        ModeOutput {
            intent: None,
            request: ui.pressed(Action::Start).then_some(Request::Pause),
            ..ModeOutput::watching(camera)
        }
    }
}

/// Draws a rule-of-thirds grid.
fn thirds(ui: &mut Ui) {
    let viewport = ui.viewport();
    for at in [1.0, 2.0].map(|third| viewport.size * third / 3.0) {
        for line in [
            Rect::new(at.with_y(0.0), viewport.size.with_x(1.0)),
            Rect::new(at.with_x(0.0), viewport.size.with_y(1.0)),
        ] {
            ui.fill(line, 0.0, Colour::TEXT.with_alpha(0.3));
        }
    }
}
