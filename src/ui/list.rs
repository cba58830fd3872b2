//! A scrolling column of controls with one focus, which the directions and the pointer both move.
//!
//! The column is a stack of lines, each of one or more cells. Up and down wrap round the lines and
//! keep the focus's horizontal position, so every cell can be reached and the focus is always on
//! one, and in view.

use glam::{Vec2, vec2};

use super::{Align, Colour, Feedback, Rect, Shape, TextStyle, Ui};
use crate::action::Action;

/// Room at the sides of the lines, for the focus ring and the scroll bar.
const GUTTER: f32 = 22.0;
/// How much of the neighbouring lines stays in view beyond the focus.
const LOOK_AHEAD: f32 = 64.0;
/// Room above the first line, for the focus ring.
const TOP: f32 = 6.0;
const FADE: f32 = 14.0;
const WHEEL_NOTCH: f32 = 72.0;
/// The fraction of the way that the scroll and the focus ring move in a step.
const EASE: f32 = 0.35;

/// What a list remembers between steps.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// `None` until the first step, in which the focus goes to the first thing chosen or else to the top.
    pub(super) line: Option<usize>,
    /// The place across the line, from 0 to 1.
    pub(super) across: f32,
    /// Whether the control in focus has captured the stick or the mouse.
    pub(super) grip: Grip,
    pub(super) on_slider: bool,
    /// `Some(true)` while a rail beside the list has the focus; `None` if there is no rail.
    pub(super) in_rail: Option<bool>,
    pointer_only: bool,
    /// The column in focus and the number of cells in each line, as of the last step.
    pub(super) column: usize,
    pub(super) cells: Vec<usize>,
    /// Where the scroll is and where it is going.
    scroll: Option<(f32, f32)>,
    /// The focus ring, in the list's own unscrolled space.
    ring: Option<Rect>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Grip {
    #[default]
    None,
    Mouse,
    Stick,
}

impl Focus {
    /// A focus on a given line, at a place across it from 0 to 1.
    pub fn at(line: usize, across: f32) -> Self {
        Self {
            line: Some(line),
            across,
            ..Self::default()
        }
    }

    /// The focus of a list with a rail on its left. While the rail has it, only the mouse reaches the list.
    pub fn beside_rail(in_rail: bool) -> Self {
        Self {
            in_rail: Some(in_rail),
            ..Self::default()
        }
    }

    /// Whether the rail has the focus.
    pub fn is_in_rail(&self) -> bool {
        self.in_rail == Some(true)
    }

    /// Hands the focus to the rail, or takes it back.
    pub fn set_in_rail(&mut self, in_rail: bool) {
        self.in_rail = Some(in_rail);
        self.grip = Grip::None;
    }

    /// Sets whether the list responds only to the mouse, and ignores keys and buttons.
    pub fn set_pointer_only(&mut self, pointer_only: bool) {
        self.pointer_only = pointer_only;
    }

    /// Whether the list had anything to focus on in the last step.
    pub fn has_controls(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Whether the focus was on a slider in the last step, which changes what the buttons do.
    pub fn is_on_slider(&self) -> bool {
        self.on_slider
    }

    /// Whether a control is being dragged or steered.
    pub fn is_gripped(&self) -> bool {
        self.grip != Grip::None
    }

    /// The line and column in focus, and how many cells each line has.
    #[cfg(test)]
    pub fn place(&self) -> ((usize, usize), &[usize]) {
        ((self.line.unwrap_or(0), self.column), &self.cells)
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
    /// The scrolls that bring each line to the top.
    stops: Vec<f32>,
    /// The box and corner radius of the cell in focus.
    focused: Option<(Rect, f32)>,
    /// Whether the focus is on a pinned line, which has drawn its own ring.
    focus_is_pinned: bool,
    /// The cell in focus of the last grid.
    pub(super) focused_tile: Option<usize>,
}

impl<'b> Ui<'b> {
    /// A list of the controls that `describe` adds.
    pub fn list<T>(
        &mut self,
        view: Rect,
        focus: &mut Focus,
        describe: impl FnOnce(&mut List) -> T,
    ) -> T {
        focus.on_slider = false;
        focus.column = 0;
        if !self.live || (focus.grip == Grip::Mouse && !self.controls.held(Action::Click)) {
            focus.grip = Grip::None;
        }
        let is_free =
            self.live && !focus.is_gripped() && !focus.is_in_rail() && !focus.pointer_only;
        let turn = if is_free {
            self.controls.axis(Action::Up, Action::Down)
        } else {
            0
        };
        if let (Some(line), lines @ 1..) = (&mut focus.line, focus.cells.len()) {
            let next = *line as i32 + turn;
            let last = lines as i32 - 1;
            // A held direction stops at the end; only a fresh press goes round.
            let fresh = turn != 0 && (self.pressed(Action::Up) || self.pressed(Action::Down));
            let next = if fresh {
                next.rem_euclid(last + 1)
            } else {
                next.clamp(0, last)
            } as usize;
            if std::mem::replace(line, next) != next && turn != 0 {
                self.sound(Feedback::Tick);
            }
        }
        focus.cells.clear();
        let scroll = focus.scroll.map_or(0.0, |(now, _)| now);
        self.push(Shape::Clip(Some(view)));
        let mut list = List {
            ui: self,
            focus,
            view,
            scroll,
            height: TOP,
            lines: 0,
            stops: Vec::new(),
            focused: None,
            focus_is_pinned: false,
            focused_tile: None,
        };
        let outcome = describe(&mut list);
        list.close(turn != 0);
        outcome
    }
}

impl List<'_, '_> {
    /// Lines that stay at the top while the rest scroll under them. They must come first.
    pub fn pinned<T>(&mut self, describe: impl FnOnce(&mut Self) -> T) -> T {
        let scroll = std::mem::take(&mut self.scroll);
        let outcome = describe(self);
        if let Some((rect, radius)) = self.focused.take() {
            self.focus_is_pinned = true;
            if self.shows_focus() {
                self.ui.ring(rect, radius);
            }
        }
        self.view.take_top(self.height);
        self.stops.clear();
        self.scroll = scroll;
        self.height = TOP;
        self.ui.push(Shape::Clip(Some(self.view)));
        outcome
    }

    /// Sends the focus to the list's first cell.
    pub fn focus_first(&mut self) {
        self.focus.line = Some(0);
        self.focus.across = 0.0;
    }

    /// Whether the focus is on the line described last.
    pub fn is_focused(&self) -> bool {
        !self.focus.is_in_rail() && self.focus.line.is_some_and(|line| line + 1 == self.lines)
    }

    /// The name of the group of controls that follows, with a note such as the name of the chosen colour.
    pub fn heading(&mut self, title: &str, note: &str) {
        if self.height > TOP {
            self.space(12.0);
        }
        let mut rect = self.space(38.0).take_top(33.0).padded(2.0, 0.0);
        let title_box = rect.take_left((TextStyle::STRONG.width(title) + 12.0).min(rect.size.x));
        self.ui
            .text(title_box, Align::Left, TextStyle::STRONG, title);
        self.ui.text(rect, Align::Right, TextStyle::SMALL, note);
    }

    /// A few words of help.
    pub fn note(&mut self, text: &str) {
        let width = self.space(6.0).size.x - 4.0;
        let style = TextStyle::SMALL.sized(17.0);
        for line in style.wrap(text, width) {
            let rect = self.space(24.0).padded(2.0, 0.0);
            self.ui.text(rect, Align::Left, style, line);
        }
        self.space(8.0);
    }

    /// The next strip of the list, which takes no focus.
    pub(super) fn space(&mut self, height: f32) -> Rect {
        let corner = self.view.corner + vec2(GUTTER, self.height - self.scroll);
        self.height += height;
        Rect::new(corner, vec2(self.view.size.x - 2.0 * GUTTER, height))
    }

    /// The next line, and whether it has the focus.
    pub(super) fn line(&mut self, height: f32, gap: f32) -> (Rect, bool) {
        self.stops.push(self.height - TOP);
        let rect = self.space(height + gap).take_top(height);
        if self.pointed(rect) {
            self.focus.line = Some(self.lines);
            self.focus.across = (self.ui.pointer().x - rect.corner.x) / rect.size.x;
            self.focus.in_rail = self.focus.in_rail.map(|_| false);
        }
        self.lines += 1;
        self.focus.cells.push(1);
        if self.focus.line == Some(self.lines - 1) {
            self.focused = Some((rect, 0.0));
        }
        (rect, self.is_focused())
    }

    /// Whether any of the box is in view, or within `margin` of it.
    pub(super) fn shows(&self, rect: Rect, margin: f32) -> bool {
        rect.end().y > self.view.corner.y - margin && rect.corner.y < self.view.end().y + margin
    }

    /// Puts the focus ring round a box. Returns whether it was accepted or clicked.
    pub(super) fn focus_on(&mut self, rect: Rect, radius: f32) -> bool {
        self.focused = Some((rect, radius));
        (self.ui.pressed(Action::Accept) && !self.focus.pointer_only) || self.clicked(rect)
    }

    pub(super) fn clicked(&self, rect: Rect) -> bool {
        self.ui.clicked(rect) && self.ui.hovered(self.view)
    }

    /// −1, 0 or 1 as left or right is asked for.
    pub(super) fn sideways(&self) -> i32 {
        if self.ui.live && !self.focus.pointer_only {
            self.ui.controls.axis(Action::Left, Action::Right)
        } else {
            0
        }
    }

    /// Hands the focus to the rail, if there is one and left has just been pressed.
    pub(super) fn leave_leftward(&mut self) {
        if self.focus.in_rail.is_some() && self.ui.pressed(Action::Left) {
            self.focus.in_rail = Some(true);
            self.ui.sound(Feedback::Tick);
        }
    }

    fn shows_focus(&self) -> bool {
        self.ui.live
            && !self.focus.is_in_rail()
            && (!self.focus.pointer_only || self.ui.hovered(self.view))
    }

    /// Whether the pointer takes the focus for this box. It must move or click, so that a resting
    /// mouse does not fight the pad.
    fn pointed(&self, rect: Rect) -> bool {
        let stirred = self.ui.controls.pointer_motion() != Vec2::ZERO
            && !self.ui.controls.held(Action::Click);
        let over = self.ui.hovered(rect) && self.ui.hovered(self.view);
        over && !self.focus.is_gripped() && (stirred || self.ui.pressed(Action::Click))
    }

    /// Draws the focus ring and the scroll bar, and scrolls for the next step.
    fn close(self, focus_moved: bool) {
        let shows_focus = self.shows_focus();
        let Self {
            ui,
            focus,
            view,
            scroll,
            height,
            lines,
            stops,
            focused,
            focus_is_pinned,
            ..
        } = self;
        let is_new = focus.scroll.is_none();
        let line = *focus.line.get_or_insert(0);
        let origin = view.corner - vec2(0.0, scroll);
        let mut target = focus.scroll.map_or(0.0, |(_, target)| target);
        if focus_is_pinned {
            focus.ring = None;
        } else if let Some((rect, radius)) = focused {
            let rect = rect.moved(-origin);
            if focus_moved || is_new {
                target = target
                    .max(rect.end().y + LOOK_AHEAD - view.size.y)
                    .min(rect.corner.y - LOOK_AHEAD);
                // The top line is shown whole.
                target = stops
                    .into_iter()
                    .find(|&stop| stop >= target - 1.0)
                    .unwrap_or(target);
                // Whatever is above the first line or below the last could not be seen otherwise.
                if line == 0 && rect.end().y < view.size.y {
                    target = 0.0;
                } else if line + 1 == lines {
                    target = rect.corner.y - LOOK_AHEAD;
                }
            }
            let last = focus.ring.unwrap_or(rect);
            let ring = Rect::new(
                last.corner.lerp(rect.corner, 0.5),
                last.size.lerp(rect.size, 0.5),
            );
            focus.ring = shows_focus.then_some(ring);
            if shows_focus {
                ui.ring(ring.moved(origin), radius);
            }
        }
        let hidden = (height - view.size.y).max(0.0);
        // Lines fade out toward an edge that has more beyond it.
        for (edge, beyond) in [(view.corner.y, scroll), (view.end().y, hidden - scroll)] {
            let rect = Rect::around(
                vec2(view.centre().x, edge),
                vec2(view.size.x + 2.0 * FADE, FADE),
            );
            let colour = Colour::PANEL.with_alpha(beyond / FADE);
            if beyond > 0.5 {
                ui.push(Shape::Fill {
                    rect,
                    radius: 0.0,
                    feather: FADE,
                    colour,
                });
            }
        }
        ui.push(Shape::Clip(None));
        ui.list_end = view.end().y.min(view.corner.y + height);

        if ui.hovered(view) {
            target -= ui.controls.input().wheel * WHEEL_NOTCH;
        }
        if hidden > 0.0 {
            let rail = Rect::new(
                vec2(view.end().x - 12.0, view.corner.y),
                vec2(4.0, view.size.y),
            )
            .padded(0.0, 6.0);
            let grip = rail.size.y * view.size.y / height;
            let travel = rail.size.y - grip;
            if ui.hovered(rail.inset(-8.0))
                && ui.controls.held(Action::Click)
                && !focus.is_gripped()
            {
                target = (ui.pointer().y - rail.corner.y - grip / 2.0) / travel * hidden;
            }
            let corner = rail.corner + vec2(0.0, travel * (scroll / hidden).min(1.0));
            ui.fill(rail, 2.0, Colour::RAISED);
            ui.fill(Rect::new(corner, vec2(rail.size.x, grip)), 2.0, Colour::DIM);
        }
        let target = target.clamp(0.0, hidden);
        focus.scroll = Some((
            focus
                .scroll
                .map_or(target, |_| scroll + (target - scroll) * EASE),
            target,
        ));
    }
}
