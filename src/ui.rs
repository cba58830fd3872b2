//! Immediate-mode widgets that need no window: controls in, a [`DrawList`] and [`Feedback`] out.
//!
//! A screen describes its whole interface once per step. Layout is in units, in a viewport that has
//! the window's shape and is at least 1280 by 720, so that it is the same from 960×540 to 4K.
//! Everything that a mouse can do, a pad can do. Text never leaves its box: it is set smaller, and
//! then cut short.

mod choices;
mod colour;
mod draw;
mod field;
mod font;
mod icon;
mod list;
mod notices;
mod prompts;
mod rail;
mod rect;
mod rows;
mod text;
mod triangle;

use glam::{Vec2, vec2};

use crate::action::{Action, Controls};

pub(crate) use choices::{Badge, Tile};
pub use colour::Colour;
pub use draw::{DrawList, PictureId, Shape};
pub(crate) use field::TextField;
#[cfg(feature = "game")]
pub(crate) use font::raster::GlyphKey;
pub(crate) use icon::Icon;
pub(crate) use list::{Focus, List};
pub use notices::Notices;
pub(crate) use prompts::Prompt;
pub(crate) use rail::Rail;
pub use rect::Rect;
pub(crate) use rows::Slide;
pub(crate) use text::Align;
pub use text::TextStyle;

/// The smallest viewport, in units.
const MIN_VIEWPORT: Vec2 = vec2(1280.0, 720.0);
/// The room under the last line of a panel, which clears its rounded corners.
const PANEL_FOOT: f32 = 22.0;
/// The gap between panels and the window's edge.
pub(crate) const MARGIN: f32 = 24.0;

/// `index + steps`, wrapped into `0..count`; or 0 if that is empty.
pub(crate) fn stepped(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count.max(1) as i32) as usize
}

/// What a widget did, which chooses its sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The focus moved, or a value changed by a notch.
    Tick,
    /// Something was chosen.
    Accept,
    /// Something was closed.
    Back,
    /// Something could not be done.
    Refuse,
}

/// One step's interface, while it is being described.
pub(crate) struct Ui<'a> {
    controls: &'a Controls,
    drawing: DrawList,
    /// The part of the window that is being described.
    viewport: Rect,
    feedback: Option<Feedback>,
    /// False while widgets are drawn but ignore input, because something else has captured it.
    live: bool,
    pointer_covered: bool,
    /// The prompt that the mouse is held on.
    held_prompt: Option<Action>,
    /// How far down the last list reached.
    list_end: f32,
    /// The name of what the pointer is over, and the place that it hangs from. It is drawn over everything.
    tip: Option<(&'static str, Vec2)>,
}

impl<'a> Ui<'a> {
    /// Starts an empty viewport.
    pub fn new(controls: &'a Controls) -> Self {
        let aspect = controls.input().aspect;
        let size = MIN_VIEWPORT.max(vec2(MIN_VIEWPORT.y * aspect, MIN_VIEWPORT.x / aspect));
        let drawing = DrawList {
            size,
            ..DrawList::default()
        };
        Self {
            controls,
            drawing,
            viewport: Rect::new(Vec2::ZERO, size),
            feedback: None,
            live: true,
            pointer_covered: false,
            held_prompt: None,
            list_end: 0.0,
            tip: None,
        }
    }

    /// What to draw, and what to sound.
    pub fn finish(mut self) -> (DrawList, Option<Feedback>) {
        if let Some((name, top)) = self.tip {
            let style = TextStyle::STRONG.sized(17.0).coloured(Colour::INK);
            let pill = Rect::around(top + vec2(0.0, 16.0), vec2(style.width(name) + 24.0, 32.0));
            self.fill(pill, 16.0, Colour::TEXT);
            self.text(pill, Align::Centre, style, name);
        }
        (self.drawing, self.feedback)
    }

    /// The whole window, or the pane that is being described.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The size of the whole window.
    pub fn window(&self) -> Vec2 {
        self.drawing.size
    }

    /// Describes one player's pane of the window, whose widgets answer to their `controls`.
    pub fn pane<T>(
        &mut self,
        viewport: Rect,
        controls: &Controls,
        describe: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        let mut pane = Ui {
            controls,
            viewport,
            drawing: std::mem::take(&mut self.drawing),
            ..*self
        };
        let outcome = describe(&mut pane);
        (self.drawing, self.feedback) = pane.finish();
        outcome
    }

    /// Counts what has been described so far as part of the scene, which stays when the interface is hidden.
    pub fn keep_with_scene(&mut self) {
        self.drawing.of_scene = self.drawing.shapes.len();
    }

    /// The controls themselves, whether or not widgets are live.
    pub fn controls(&self) -> &'a Controls {
        self.controls
    }

    /// Sets whether the widgets that follow respond to input.
    pub fn set_live(&mut self, live: bool) {
        self.live = live;
    }

    /// Whether the action went down in this step, and widgets are live.
    pub fn pressed(&self, action: Action) -> bool {
        self.live && self.controls.pressed(action)
    }

    /// Whether the pointer is over anything described so far, and so not over the scene.
    pub fn covers_pointer(&self) -> bool {
        self.pointer_covered
    }

    /// Makes a sound. The last one of a step is the one heard.
    pub fn sound(&mut self, feedback: Feedback) {
        self.feedback = Some(feedback);
    }

    /// A dark panel with a soft shadow.
    pub fn panel(&mut self, rect: Rect) {
        let shadow = rect.moved(vec2(0.0, 6.0));
        self.push(Shape::Fill {
            rect: shadow,
            radius: 22.0,
            feather: 28.0,
            colour: Colour::SHADOW,
        });
        self.fill(rect, 22.0, Colour::PANEL);
        self.pointer_covered |= rect.contains(self.pointer());
    }

    /// A panel whose height fits the last list described on it, and is no more than that of `most`.
    pub fn fitted_panel<T>(
        &mut self,
        mut most: Rect,
        describe: impl FnOnce(&mut Self, Rect) -> T,
    ) -> T {
        let start = self.drawing.shapes.len();
        let outcome = describe(
            self,
            Rect::new(most.corner, most.size - vec2(0.0, PANEL_FOOT)),
        );
        let contents = self.drawing.shapes.split_off(start);
        self.panel(most.take_top(self.list_end + PANEL_FOOT - most.corner.y));
        self.drawing.shapes.extend(contents);
        outcome
    }

    /// Covers everything so far with the panels' colour, from clear at 0 to opaque at 1.
    pub fn veil(&mut self, opacity: f32) {
        if opacity > 0.0 {
            self.fill(
                self.viewport().inset(-8.0),
                0.0,
                Colour::INK.with_alpha(opacity),
            );
        }
    }

    /// A rounded rectangle.
    pub fn fill(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.push(Shape::Fill {
            rect,
            radius,
            feather: 0.0,
            colour,
        });
    }

    /// A line along the inside of a rounded rectangle's edge.
    pub fn outline(&mut self, rect: Rect, radius: f32, width: f32, colour: Colour) {
        self.push(Shape::Outline {
            rect,
            radius,
            width,
            colour,
        });
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        self.push(Shape::Line {
            from,
            to,
            width,
            colour,
        });
    }

    /// A picture that the renderer provides, over a placeholder that shows until it is ready.
    pub fn picture(&mut self, rect: Rect, radius: f32, id: PictureId) {
        self.fill(rect, radius, Colour::TRACK);
        self.icon(
            rect.inset(0.32 * rect.size.min_element()),
            Icon::Person,
            Colour::RAISED,
        );
        self.push(Shape::Picture { rect, radius, id });
    }

    /// A row of stars that fills a box. Those that are earned are solid.
    pub fn stars(&mut self, rect: Rect, earned: &[bool]) {
        for (index, &is_earned) in earned.iter().enumerate() {
            let cell = rect.column(index, earned.len(), 0.0);
            let place = Rect::around(cell.centre(), Vec2::splat(cell.size.min_element()));
            self.icon(
                place,
                Icon::Star,
                if is_earned {
                    Colour::ACCENT
                } else {
                    Colour::TRACK
                },
            );
            // Smaller outlines within it fill it, with smooth edges.
            for share in [0.1, 0.2, 0.3, 0.4, 0.47].into_iter().filter(|_| is_earned) {
                self.icon(
                    place.inset(share * place.size.x),
                    Icon::Star,
                    Colour::ACCENT,
                );
            }
        }
    }

    /// Where the mouse is.
    pub fn pointer(&self) -> Vec2 {
        self.controls.input().pointer * self.drawing.size
    }

    /// One line of text, centred on the box's height.
    pub fn text(&mut self, rect: Rect, align: Align, style: TextStyle, text: &str) {
        let style = style.fitted(text, rect.size.x);
        let text = style.shorten(text, rect.size.x);
        let spare = rect.size.x - style.width(&text);
        let x = rect.corner.x + spare * align.fraction();
        let origin = vec2(x, rect.centre().y + style.cap_height() / 2.0);
        self.push(Shape::Text {
            origin,
            style,
            text,
        });
    }

    /// A row of icons, named under the pointer, that the shoulder buttons turn through. Returns the newly chosen one.
    pub fn tabs(
        &mut self,
        rect: Rect,
        icons: &[(&'static str, Icon)],
        current: usize,
    ) -> Option<usize> {
        let mut middle = rect;
        let count = icons.len();
        let mut chosen = None;
        for (action, end, turn) in [
            (Action::PreviousTab, middle.take_left(44.0), count - 1),
            (Action::NextTab, middle.take_right(44.0), 1),
        ] {
            self.cap(end.centre(), action.into(), Colour::DIM, Colour::INK);
            if self.clicked(end) || (self.live && self.controls.repeated(action)) {
                chosen = Some((current + turn) % count);
            }
        }
        for (index, &(name, icon)) in icons.iter().enumerate() {
            let cell = middle.column(index, count, 0.0);
            let button = Rect::around(cell.centre(), Vec2::splat(cell.size.min_element() - 3.0));
            if index == current {
                self.fill(button, 14.0, Colour::ACCENT);
            } else if self.hovered(cell) {
                self.fill(button, 14.0, Colour::RAISED);
                self.tip = Some((name, cell.centre().with_y(button.end().y + 6.0)));
            }
            self.icon(
                button.inset(8.0),
                icon,
                if index == current {
                    Colour::INK
                } else {
                    Colour::DIM
                },
            );
            if self.clicked(cell) {
                chosen = Some(index);
            }
        }
        chosen.inspect(|_| self.sound(Feedback::Tick))
    }

    fn push(&mut self, shape: Shape) {
        self.drawing.shapes.push(shape);
    }

    /// The ring that marks the focus.
    fn ring(&mut self, rect: Rect, radius: f32) {
        self.outline(rect.inset(-5.0), radius + 5.0, 3.2, Colour::TEXT);
    }

    fn hovered(&self, rect: Rect) -> bool {
        self.live && rect.contains(self.pointer())
    }

    fn clicked(&self, rect: Rect) -> bool {
        self.hovered(rect) && self.controls.pressed(Action::Click)
    }
}
