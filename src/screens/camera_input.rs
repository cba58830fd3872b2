//! Reads camera movement from the right stick, the triggers and the mouse.

use flaneur_people::maths::Portable;
use glam::{Vec2, vec2};

use crate::action::Action;
use crate::settings::Settings;
use crate::street::STEP_SECONDS;
use crate::ui::Ui;

/// Radians a second at full deflection: across, and up.
const STICK_RATE: Vec2 = vec2(2.8, 1.4);
/// Radians for a drag as long as the window is high.
const DRAG_RATE: Vec2 = vec2(4.0, -2.0);
/// The fraction of the zoom range covered by a second of trigger, and by a notch of the wheel.
const ZOOM_RATE: (f32, f32) = (0.9, 0.1);

/// One step's change to a camera.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CameraDelta {
    /// Radians to the right, and up.
    pub turn: Vec2,
    /// A fraction of the camera's whole range, inwards.
    pub zoom: f32,
}

impl CameraDelta {
    /// Applies the player's sensitivity and inversion settings.
    pub(super) fn with_settings(self, settings: &Settings) -> Self {
        let way = Vec2::from(
            <[bool; 2]>::from(settings.inverted).map(|inverted| if inverted { -1.0 } else { 1.0 }),
        );
        Self {
            turn: self.turn * way * 9.0_f32.power(settings.sensitivity - 0.5),
            ..self
        }
    }
}

/// Remembers whether a drag began on the scene, since only such a drag turns the camera.
#[derive(Clone, Debug, Default)]
pub(super) struct CameraInput {
    dragging: bool,
}

impl CameraInput {
    /// Call it after the widgets, which have the first claim on the mouse.
    pub(super) fn read(&mut self, ui: &Ui) -> CameraDelta {
        let controls = ui.controls();
        let input = ui.controls().input();
        let mut delta = CameraDelta {
            turn: input.look * STICK_RATE * STEP_SECONDS,
            zoom: input.zoom * ZOOM_RATE.0 * STEP_SECONDS,
        };
        self.dragging &= controls.held(Action::Click) || controls.held(Action::Orbit);
        if self.dragging {
            delta.turn += controls.pointer_motion() * vec2(input.aspect, 1.0) * DRAG_RATE;
        }
        if !ui.covers_pointer() {
            self.dragging |= ui.pressed(Action::Click) || ui.pressed(Action::Orbit);
            delta.zoom += input.wheel * ZOOM_RATE.1;
        }
        delta
    }
}
