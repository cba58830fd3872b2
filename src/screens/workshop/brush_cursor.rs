//! The painter's brush cursor: moving it by mouse or stick, and turning its motion into strokes.

use std::collections::VecDeque;

use flaneur_people::maths::Portable;
use flaneur_people::tools::painter::{Brush, PaintSurface, Painting, Tip, Tool};
use glam::{Vec2, Vec3, vec2};

use super::turntable::ray;
use crate::action::Action;
use crate::scene::Camera;
use crate::street::STEP_SECONDS;
use crate::ui::{Colour, MARGIN, Rect, Ui};

/// Units a second, with the stick at full deflection.
const STICK_SPEED: f32 = 420.0;
/// How many steps a dab stays drawn over the scene, while the mesh that shows it is being grown.
const TRAIL_STEPS: usize = 24;
const MOST_TOUCHES_A_STEP: f32 = 24.0;

#[derive(Default)]
pub(super) struct BrushCursor {
    /// Whether the stick or the keys move the brush, and so not the panel's focus.
    pub is_steered: bool,
    /// In the viewport, in units.
    place: Vec2,
    /// Where the stroke that is under way was a step ago.
    stroke: Option<Vec2>,
    /// For each of the last steps, where the brush touched.
    trail: VecDeque<Option<Vec2>>,
}

impl BrushCursor {
    pub fn is_painting(&self) -> bool {
        self.stroke.is_some()
    }

    /// Puts the brush under the stick's control, starting over the person's chest.
    pub fn steer(&mut self, ui: &Ui, camera: &Camera) {
        self.is_steered = true;
        self.place = ui.viewport().size * vec2(0.5 + 0.5 * camera.shift.x, 0.32);
    }

    /// Moves the brush, paints if it is pressed, and draws it. Returns whether it touched the painting.
    pub fn step(
        &mut self,
        ui: &mut Ui,
        camera: &Camera,
        brush: &Brush,
        (painting, surface): (&mut Painting, &PaintSurface),
    ) -> bool {
        let controls = ui.controls();
        let viewport = ui.viewport().size;
        self.is_steered &= controls.pointer_motion() == Vec2::ZERO;
        let button = if self.is_steered {
            Action::Accept
        } else {
            Action::Click
        };
        let lean = controls.input().movement;
        self.place = match self.is_steered {
            true => (self.place
                + vec2(lean.x, -lean.y) * lean.length() * STICK_SPEED * STEP_SECONDS)
                .clamp(vec2(super::PANEL_WIDTH + 2.0 * MARGIN, 0.0), viewport),
            false => ui.pointer(),
        };
        let touch = |place: Vec2| surface.touch(camera.eye, ray(camera, viewport, place));
        let under = touch(self.place).filter(|_| self.is_steered || !ui.covers_pointer());
        let distance = under
            .map_or(camera.target, |touch| Vec3::from(touch.point))
            .distance(camera.eye);
        let radius = brush.radius / distance / (camera.fov_y / 2.0).tangent() * viewport.y / 2.0;

        let starts = controls.pressed(button) && (under.is_some() || self.is_steered);
        let from = if starts {
            Some(self.place)
        } else {
            self.stroke.filter(|_| controls.held(button))
        };
        self.stroke = from.map(|_| self.place);
        let mut touched = false;
        if let Some(from) = from {
            let flows = brush.tool.flows(&painting.medium);
            // A shaped tip stamps once a press. A round one leaves dabs a third of its radius
            // apart.
            let spaced = (3.0 * from.distance(self.place) / radius)
                .ceil()
                .min(MOST_TOUCHES_A_STEP);
            let count = if brush.tip == Tip::Round || flows {
                spaced
            } else {
                0.0
            }
            .max(f32::from(starts || flows));
            for touch in (1..=count as u32)
                .filter_map(|index| touch(from.lerp(self.place, index as f32 / count)))
            {
                brush.apply(painting, surface, touch);
                touched = true;
            }
        }
        self.trail.truncate(TRAIL_STEPS - 1);
        self.trail
            .push_front((touched && brush.tip == Tip::Round).then_some(self.place));
        if self.is_steered || under.is_some() || self.is_painting() {
            self.draw(ui, brush, radius);
        }
        touched
    }

    fn draw(&self, ui: &mut Ui, brush: &Brush, radius: f32) {
        const CORNERS: usize = 40;
        let [red, green, blue] = brush.colour;
        if matches!(brush.tool, Tool::Colour | Tool::Cloth) {
            for (age, place) in self
                .trail
                .iter()
                .enumerate()
                .filter_map(|(age, place)| Some((age, (*place)?)))
            {
                let colour = Colour([red, green, blue, 150])
                    .with_alpha(1.0 - age as f32 / TRAIL_STEPS as f32);
                ui.fill(
                    Rect::around(place, Vec2::splat(2.0 * radius)),
                    radius,
                    colour,
                );
            }
        }
        let corner = |index: usize| {
            let way =
                Vec2::from_angle(std::f32::consts::TAU * index as f32 / CORNERS as f32).perp();
            let reach = flaneur_people::maths::find_root(
                |reach| -brush.tip.depth(way * reach),
                0.0,
                1.5,
                0.01,
            );
            self.place + way * vec2(1.0, -1.0) * reach * radius
        };
        for (width, colour) in [(4.5, Colour::INK.with_alpha(0.6)), (2.0, Colour::TEXT)] {
            (0..CORNERS).for_each(|index| ui.line(corner(index), corner(index + 1), width, colour));
        }
    }
}
