//! Photo mode: a free camera, with the world frozen unless the player lets it play.

use flaneur_people::maths::Portable;
use glam::Vec3;

use super::cameras::Orbit;
use super::{Mode, ModeOutput, StreetScreen};
use crate::action::Action;
use crate::screens::{Context, Request};
use crate::street::STEP_SECONDS;
use crate::ui::{Align, Colour, Feedback, MARGIN, Prompt, Rect, Ui};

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
}

impl Photo {
    pub fn new(orbit: Orbit) -> Self {
        Self {
            orbit,
            aperture: 0,
            is_frozen: true,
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
        thirds(ui);
        let prompts = [
            (Prompt::Move, "Move"),
            (Prompt::Zoom, "Closer"),
            (Action::NextTab.into(), "Higher"),
            (Action::Up.into(), "Lens"),
            (Action::Later.into(), "Time"),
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
