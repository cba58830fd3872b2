//! A triangle with one cursor, which sets three weights that sum to 1: its barycentric coordinates.

use glam::{Vec2, Vec3, vec2};

use super::list::Grip;
use super::{Align, Colour, Feedback, List, Rect, Shape, TextStyle};
use crate::action::Action;

const SIDE: f32 = 232.0;
/// Units that the cursor moves in a step at full deflection, and for a press of a direction.
const PACE: (f32, f32) = (2.6, 4.0);
const COLOURS: [Colour; 3] = [
    Colour([62, 74, 106, 255]),
    Colour([100, 114, 150, 255]),
    Colour([132, 146, 182, 255]),
];

/// The corners: left, right and top.
#[derive(Clone, Copy)]
struct Corners([Vec2; 3]);

impl Corners {
    fn point(self, weights: Vec3) -> Vec2 {
        self.0[0] * weights.x + self.0[1] * weights.y + self.0[2] * weights.z
    }

    /// The barycentric coordinates of the triangle's nearest point to `point`.
    fn weights(self, point: Vec2) -> Vec3 {
        let edges = [0, 1, 2].map(|corner| (self.0[(corner + 1) % 3], self.0[(corner + 2) % 3]));
        let areas = Vec3::from(edges.map(|(from, to)| (to - from).perp_dot(point - from)));
        let weights = areas / areas.element_sum();
        if weights.min_element() >= 0.0 {
            return weights;
        }
        let on_edges = [0, 1, 2].map(|corner| {
            let (from, to) = edges[corner];
            let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            Vec3::AXES[(corner + 1) % 3].lerp(Vec3::AXES[(corner + 2) % 3], along)
        });
        let distance = |weights: &Vec3| self.point(*weights).distance(point);
        on_edges
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(weights)
    }
}

impl List<'_, '_> {
    /// A triangle whose corners are named left, right and top, with the cursor at `weights`, which
    /// sum to 1. The mouse drags it; Accept hands it to the stick, and takes it back. Returns the
    /// new weights if it was moved, or `rest` for a reset.
    pub fn triangle(&mut self, names: [&str; 3], weights: Vec3, rest: Vec3) -> Option<Vec3> {
        let height = SIDE * 0.75_f32.sqrt();
        let (rect, in_focus) = self.line(height + 74.0, 14.0);
        let top = vec2(rect.centre().x, rect.corner.y + 38.0);
        let corners = Corners([
            top + vec2(-SIDE / 2.0, height),
            top + vec2(SIDE / 2.0, height),
            top,
        ]);
        let is_gripped = in_focus && self.focus.is_gripped();
        self.ui.fill(
            rect,
            12.0,
            if in_focus {
                Colour::RAISED
            } else {
                Colour::SUNKEN
            },
        );
        self.ui.push(Shape::Triangle {
            corners: corners.0,
            colours: COLOURS,
        });
        for (corner, name) in names.into_iter().enumerate() {
            let [here, next, last] = [0, 1, 2].map(|turn| corners.0[(corner + turn) % 3]);
            for fraction in [0.25, 0.5, 0.75] {
                self.ui.line(
                    here.lerp(next, fraction),
                    here.lerp(last, fraction),
                    1.0,
                    Colour::TEXT.with_alpha(0.16),
                );
            }
            self.ui.line(here, next, 2.5, Colour::TEXT);
            let place = here + Vec2::Y * if corner == 2 { -20.0 } else { 20.0 };

            self.ui.text(
                Rect::around(place, vec2(130.0, 24.0)),
                Align::Centre,
                TextStyle::BODY.sized(18.0),
                name,
            );
        }
        let cursor = corners.point(weights);
        let size = if is_gripped { 28.0 } else { 22.0 };
        self.ui.fill(
            Rect::around(cursor, Vec2::splat(size + 6.0)),
            size,
            Colour::INK,
        );
        self.ui.fill(
            Rect::around(cursor, Vec2::splat(size)),
            size,
            if in_focus {
                Colour::ACCENT
            } else {
                Colour::TEXT
            },
        );
        if !in_focus {
            return None;
        }

        self.focus.on_slider = true;
        let accepted = self.focus_on(rect, 12.0);
        if self.clicked(rect) {
            self.focus.grip = Grip::Mouse;
        } else if accepted
            || (is_gripped && (self.ui.pressed(Action::Back) || self.ui.pressed(Action::Click)))
        {
            self.focus.grip = if is_gripped { Grip::None } else { Grip::Stick };
            self.ui.sound(Feedback::Accept);
        }
        if self.asks_reset(rect) {
            return Some(rest);
        }
        let controls = self.ui.controls;
        let moved = match self.focus.grip {
            Grip::None => {
                self.leave_leftward();
                return None;
            }
            Grip::Mouse => self.ui.pointer(),
            Grip::Stick if controls.input().movement != Vec2::ZERO => {
                cursor + controls.input().movement * vec2(PACE.0, -PACE.0)
            }
            Grip::Stick => {
                cursor
                    + PACE.1
                        * vec2(
                            self.sideways() as f32,
                            controls.axis(Action::Up, Action::Down) as f32,
                        )
            }
        };
        (moved != cursor).then(|| corners.weights(moved))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_outside_goes_to_the_nearest_edge_or_corner() {
        let corners = Corners([vec2(0.0, 4.0), vec2(4.0, 4.0), vec2(2.0, 0.0)]);
        assert!(
            corners
                .weights(vec2(2.0, 2.0))
                .abs_diff_eq(Vec3::new(0.25, 0.25, 0.5), 1e-6)
        );
        assert!(
            corners
                .weights(vec2(1.0, 9.0))
                .abs_diff_eq(Vec3::new(0.75, 0.25, 0.0), 1e-6)
        );
        assert_eq!(corners.weights(vec2(2.5, -7.0)), Vec3::Z);
    }
}
