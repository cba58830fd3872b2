//! A narrow column of a page's sections, beside the list of the one that is open.

use glam::{Vec2, vec2};

use super::{Align, Colour, Feedback, Rect, Shape, TextStyle, Ui};
use crate::action::Action;

/// A row's height where there is room, and the least that it shrinks to before the rail scrolls.
const ROW: (f32, f32) = (44.0, 35.0);
const RADIUS: f32 = 10.0;

/// What a rail remembers between steps.
#[derive(Clone, Debug, Default)]
pub struct Rail {
    /// The section that is open.
    pub current: usize,
    scroll: f32,
}

impl Ui<'_> {
    /// Opens the section that is clicked or, while the rail has the focus, stepped to. Returns whether it changed.
    pub fn rail(&mut self, view: Rect, rail: &mut Rail, names: &[&str], has_focus: bool) -> bool {
        let before = rail.current;
        let count = names.len().max(1);
        let turn = if self.live && has_focus {
            self.controls.axis(Action::Up, Action::Down)
        } else {
            0
        };
        let fresh = self.pressed(Action::Up) || self.pressed(Action::Down);
        let next = before.min(count - 1) as i32 + turn;
        rail.current = if fresh {
            next.rem_euclid(count as i32)
        } else {
            next.clamp(0, count as i32 - 1)
        } as usize;

        let room = view.size.y - 12.0;
        let pitch = (room / count as f32).clamp(ROW.1, ROW.0);
        if self.hovered(view) {
            rail.scroll -= self.controls.input().wheel * pitch;
        }
        if turn != 0 {
            let top = rail.current as f32 * pitch;
            rail.scroll = rail
                .scroll
                .max(top + 1.6 * pitch - room)
                .min(top - 0.6 * pitch);
        }
        rail.scroll = rail
            .scroll
            .clamp(0.0, (count as f32 * pitch - room).max(0.0));

        self.push(Shape::Clip(Some(view)));
        for (index, name) in names.iter().enumerate() {
            let corner = view.corner + vec2(16.0, 6.0 + index as f32 * pitch - rail.scroll);
            let row = Rect::new(corner, vec2(view.size.x - 28.0, pitch - 3.0));
            let hovered = self.hovered(row) && self.hovered(view);
            let mut style =
                TextStyle::SMALL.coloured(if hovered { Colour::TEXT } else { Colour::DIM });
            if index == rail.current {
                style = TextStyle::STRONG.sized(18.0).coloured(if has_focus {
                    Colour::INK
                } else {
                    Colour::ACCENT
                });
                self.fill(
                    row,
                    RADIUS,
                    if has_focus {
                        Colour::ACCENT
                    } else {
                        Colour::RAISED
                    },
                );
                if has_focus && self.live {
                    self.ring(row, RADIUS);
                }
            }
            self.text(
                row.padded(7.0, 0.0).moved(Vec2::X * 2.0),
                Align::Left,
                style,
                name,
            );
            if hovered && self.pressed(Action::Click) {
                rail.current = index;
            }
        }
        self.push(Shape::Clip(None));
        if rail.current != before {
            self.sound(Feedback::Tick);
        }
        rail.current != before
    }
}
