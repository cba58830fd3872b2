//! Controls that fill a line of a list: sliders, buttons, and links to other pages.

use glam::{Vec2, vec2};

use super::{Align, Colour, Feedback, Icon, List, Rect, Style};
use crate::action::Action;

const RADIUS: f32 = 12.0;

/// What was asked of a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slide {
    /// Move by this many notches.
    By(i32),
    /// Go to this share of the range.
    To(f32),
    /// Go back to the initial value.
    Reset,
}

impl List<'_, '_> {
    /// A slider at `share` of its range, coloured from its `rest` position.
    pub fn slider(&mut self, label: &str, share: f32, rest: f32) -> Option<Slide> {
        let (rect, in_focus) = self.line(46.0, 4.0);
        let mut inside = rect.padded(12.0, 0.0);
        let label_box = inside.take_left(inside.size.x * 0.46);
        let track = inside.padded(10.0, inside.size.y / 2.0 - 3.0);
        if in_focus {
            self.ui.fill(rect, RADIUS, Colour::RAISED);
            self.focus_on(rect, RADIUS);
        }
        self.ui.text(label_box, Align::Left, Style::BODY, label);
        let at = |share: f32| vec2(track.corner.x + track.size.x * share.clamp(0.0, 1.0), track.centre().y);
        let (knob, rest) = (at(share), at(rest));
        self.ui.fill(track, 3.0, Colour::TRACK);
        self.ui.fill(Rect::around(rest, vec2(3.0, 14.0)), 1.5, Colour::TRACK);
        self.ui.fill(Rect::around(knob.lerp(rest, 0.5), vec2(knob.distance(rest), 6.0)), 3.0, Colour::ACCENT);
        let (size, colour) = if in_focus { (22.0, Colour::ACCENT) } else { (16.0, Colour::TEXT) };
        self.ui.fill(Rect::around(knob, Vec2::splat(size)), size / 2.0, colour);
        if !in_focus {
            return None;
        }

        self.focus.on_slider = true;
        self.focus.dragging |= self.clicked(inside);
        if self.focus.dragging {
            return Some(Slide::To(((self.ui.pointer().x - track.corner.x) / track.size.x).clamp(0.0, 1.0)));
        }
        if self.ui.pressed(Action::Erase) || (self.ui.pressed(Action::Orbit) && self.ui.hovered(rect)) {
            self.ui.sound(Feedback::Back);
            return Some(Slide::Reset);
        }
        let notches = self.sideways();
        let moves = (notches < 0 && share > 0.0) || (notches > 0 && share < 1.0);
        moves.then(|| {
            self.ui.sound(Feedback::Tick);
            Slide::By(notches)
        })
    }

    /// A button across the list. Gives whether it was pressed.
    pub fn button(&mut self, label: &str) -> bool {
        let (rect, in_focus) = self.line(50.0, 10.0);
        let (fill, ink) =
            if in_focus { (Colour::ACCENT, Colour::INK) } else { (Colour::RAISED, Colour::TEXT) };
        self.ui.fill(rect, RADIUS, fill);
        self.ui.text(rect, Align::Centre, Style::STRONG.coloured(ink), label);
        in_focus && self.accepted(rect)
    }

    /// A row that shows a value, with its colour if it has one. Gives whether it was opened.
    pub fn link(&mut self, label: &str, value: &str, colour: Option<Colour>) -> bool {
        let (rect, in_focus) = self.line(44.0, 8.0);
        self.ui.fill(rect, RADIUS, Colour::RAISED.with_alpha(if in_focus { 1.0 } else { 0.45 }));
        let mut inside = rect.padded(12.0, 0.0);
        self.ui.icon(inside.take_right(16.0), Icon::Onward, Colour::DIM);
        inside.take_right(6.0);
        if let Some(colour) = colour {
            self.swatch(inside.take_right(28.0).centre(), 28.0, colour);
            inside.take_right(10.0);
        }
        self.ui.text(inside.take_left(Style::BODY.width(label) + 12.0), Align::Left, Style::BODY, label);
        self.ui.text(inside, Align::Right, Style::SMALL, value);
        in_focus && self.accepted(rect)
    }

    fn accepted(&mut self, rect: Rect) -> bool {
        let accepted = self.focus_on(rect, RADIUS);
        if accepted {
            self.ui.sound(Feedback::Accept);
        }
        accepted
    }
}
