//! A scrolling column of controls with one focus, which the directions and the pointer both move.
//!
//! The column is a stack of lines, each of one or more cells. Up and down go round the lines and keep
//! the focus's place across, so every cell can be reached and the focus is always on one, and in view.

use glam::{Vec2, vec2};

use super::{Align, Colour, Feedback, Rect, Shape, Style, Ui};
use crate::action::Action;

/// Room at the sides of the lines, for the focus ring and the scroll bar.
const GUTTER: f32 = 22.0;
/// How much of the neighbouring lines stays in view beyond the focus.
const LOOK_AHEAD: f32 = 64.0;
const FADE: f32 = 30.0;
const WHEEL_NOTCH: f32 = 72.0;
/// The share of the way that the scroll and the focus ring move in a step.
const EASE: f32 = 0.35;

/// What a list remembers between steps.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// `None` until the first step, in which the focus goes to the first thing chosen or else to the top.
    pub(super) line: Option<usize>,
    /// The place across the line, from 0 to 1.
    pub(super) across: f32,
    /// Whether the mouse is holding the slider in focus.
    pub(super) dragging: bool,
    pub(super) on_slider: bool,
    lines: usize,
    /// Where the scroll is and where it is going.
    scroll: Option<(f32, f32)>,
    /// The focus ring, in the list's own unscrolled space.
    ring: Option<Rect>,
}

impl Focus {
    /// A focus on a given line, at a place across it from 0 to 1.
    pub fn at(line: usize, across: f32) -> Self {
        Self { line: Some(line), across, ..Self::default() }
    }

    /// Whether the focus was on a slider in the last step, which changes what the buttons do.
    pub fn is_on_slider(&self) -> bool {
        self.on_slider
    }
}

/// A list, while its controls are being described.
pub struct List<'a, 'b> {
    pub(super) ui: &'a mut Ui<'b>,
    pub(super) focus: &'a mut Focus,
    view: Rect,
    scroll: f32,
    /// The height of what has been described.
    height: f32,
    pub(super) lines: usize,
    /// The box and corner radius of the cell in focus.
    focused: Option<(Rect, f32)>,
}

impl<'b> Ui<'b> {
    /// A list of the controls that `describe` adds.
    pub fn list<T>(&mut self, view: Rect, focus: &mut Focus, describe: impl FnOnce(&mut List) -> T) -> T {
        focus.on_slider = false;
        focus.dragging &= self.live && self.controls.held(Action::Click);
        let turn =
            if self.live && !focus.dragging { self.controls.axis(Action::Up, Action::Down) } else { 0 };
        if let (Some(line), 1..) = (&mut focus.line, focus.lines) {
            let (next, last) = (*line as i32 + turn, focus.lines as i32 - 1);
            // A held direction stops at the end; only a fresh press goes round.
            let fresh = self.pressed(Action::Up) || self.pressed(Action::Down);
            let next = if fresh { next.rem_euclid(last + 1) } else { next.clamp(0, last) } as usize;
            if std::mem::replace(line, next) != next {
                self.sound(Feedback::Tick);
            }
        }
        let scroll = focus.scroll.map_or(0.0, |(now, _)| now);
        self.push(Shape::Clip(Some(view)));
        let mut list = List { ui: self, focus, view, scroll, height: 6.0, lines: 0, focused: None };
        let outcome = describe(&mut list);
        list.close(turn != 0);
        outcome
    }
}

impl List<'_, '_> {
    /// The name of the group of controls that follows, with a note such as the name of the chosen colour.
    pub fn heading(&mut self, title: &str, note: &str) {
        if self.height > 6.0 {
            self.space(12.0);
        }
        let mut rect = self.space(38.0).take_top(33.0).padded(2.0, 0.0);
        let title_box = rect.take_left((Style::STRONG.width(title) + 12.0).min(rect.size.x));
        self.ui.text(title_box, Align::Left, Style::STRONG, title);
        self.ui.text(rect, Align::Right, Style::SMALL, note);
    }

    /// A few words of help.
    pub fn note(&mut self, text: &str) {
        let width = self.space(6.0).size.x - 4.0;
        for line in Style::SMALL.wrap(text, width) {
            let rect = self.space(26.0).padded(2.0, 0.0);
            self.ui.text(rect, Align::Left, Style::SMALL, line);
        }
    }

    /// The next strip of the list, which takes no focus.
    pub(super) fn space(&mut self, height: f32) -> Rect {
        let corner = self.view.corner + vec2(GUTTER, self.height - self.scroll);
        self.height += height;
        Rect::new(corner, vec2(self.view.size.x - 2.0 * GUTTER, height))
    }

    /// The next line, and whether it has the focus.
    pub(super) fn line(&mut self, height: f32, gap: f32) -> (Rect, bool) {
        let rect = self.space(height + gap).take_top(height);
        if self.pointed(rect) {
            self.focus.line = Some(self.lines);
            self.focus.across = (self.ui.pointer().x - rect.corner.x) / rect.size.x;
        }
        self.lines += 1;
        (rect, self.focus.line == Some(self.lines - 1))
    }

    /// Puts the focus ring round a box. Gives whether it was accepted or clicked.
    pub(super) fn focus_on(&mut self, rect: Rect, radius: f32) -> bool {
        self.focused = Some((rect, radius));
        self.ui.pressed(Action::Accept) || self.clicked(rect)
    }

    pub(super) fn clicked(&self, rect: Rect) -> bool {
        self.ui.clicked(rect) && self.ui.hovered(self.view)
    }

    /// −1, 0 or 1 as left or right is asked for.
    pub(super) fn sideways(&self) -> i32 {
        if self.ui.live { self.ui.controls.axis(Action::Left, Action::Right) } else { 0 }
    }

    /// Whether the pointer claims the focus for this box. One that lies still leaves it to the pad.
    fn pointed(&self, rect: Rect) -> bool {
        let stirred =
            self.ui.controls.pointer_motion() != Vec2::ZERO && !self.ui.controls.held(Action::Click);
        let over = self.ui.hovered(rect) && self.ui.hovered(self.view);
        over && !self.focus.dragging && (stirred || self.ui.pressed(Action::Click))
    }

    /// Draws the focus ring and the scroll bar, and scrolls for the next step.
    fn close(self, focus_moved: bool) {
        let Self { ui, focus, view, scroll, height, lines, focused } = self;
        focus.lines = lines;
        focus.line.get_or_insert(0);
        let origin = view.corner - vec2(0.0, scroll);
        let mut target = focus.scroll.map_or(0.0, |(_, target)| target);
        if let Some((rect, radius)) = focused {
            let rect = rect.moved(-origin);
            if focus_moved || focus.ring.is_none() {
                target = target.max(rect.end().y + LOOK_AHEAD - view.size.y).min(rect.corner.y - LOOK_AHEAD);
            }
            let last = focus.ring.unwrap_or(rect);
            let ring = Rect::new(last.corner.lerp(rect.corner, 0.5), last.size.lerp(rect.size, 0.5));
            focus.ring = Some(ring);
            if ui.live {
                let rect = ring.moved(origin).inset(-4.5);
                ui.push(Shape::Outline { rect, radius: radius + 4.5, width: 2.5, colour: Colour::TEXT });
            }
        }
        let hidden = (height - view.size.y).max(0.0);
        // Lines fade out toward an edge that has more beyond it.
        for (edge, beyond) in [(view.corner.y, scroll), (view.end().y, hidden - scroll)] {
            let rect = Rect::around(vec2(view.centre().x, edge), vec2(view.size.x + 2.0 * FADE, FADE));
            let colour = Colour::PANEL.with_alpha(beyond / FADE);
            if beyond > 0.5 {
                ui.push(Shape::Fill { rect, radius: 0.0, feather: FADE, colour });
            }
        }
        ui.push(Shape::Clip(None));
        ui.list_end = view.end().y.min(view.corner.y + height);

        if ui.hovered(view) {
            target -= ui.controls.input().wheel * WHEEL_NOTCH;
        }
        if hidden > 0.0 {
            let rail =
                Rect::new(vec2(view.end().x - 12.0, view.corner.y), vec2(4.0, view.size.y)).padded(0.0, 6.0);
            let grip = rail.size.y * view.size.y / height;
            let travel = rail.size.y - grip;
            if ui.hovered(rail.inset(-8.0)) && ui.controls.held(Action::Click) && !focus.dragging {
                target = (ui.pointer().y - rail.corner.y - grip / 2.0) / travel * hidden;
            }
            let corner = rail.corner + vec2(0.0, travel * (scroll / hidden).min(1.0));
            ui.fill(rail, 2.0, Colour::RAISED);
            ui.fill(Rect::new(corner, vec2(rail.size.x, grip)), 2.0, Colour::DIM);
        }
        let target = target.clamp(0.0, hidden);
        focus.scroll = Some((focus.scroll.map_or(target, |_| scroll + (target - scroll) * EASE), target));
    }
}
