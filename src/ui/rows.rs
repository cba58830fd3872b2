//! Controls that fill a line of a list: sliders, switches, buttons, links to other pages and bars.

use glam::{Vec2, vec2};

use super::list::Grip;
use super::{Align, Colour, Feedback, Icon, List, Rect, TextStyle};
use crate::action::Action;

const RADIUS: f32 = 12.0;
/// A direction held for this many steps moves a slider two notches at a time.
const HURRY_AFTER: u32 = 90;

/// What was asked of a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slide {
    /// Move by this many notches.
    By(i32),
    /// Go to this fraction of the range.
    To(f32),
    /// Go back to the initial value.
    Reset,
}

impl Slide {
    /// Moves a value from 0 to 1 in steps of `notch`, or back to `usual`. Returns whether it changed.
    pub fn apply(self, fraction: &mut f32, usual: f32, notch: f32) -> bool {
        let moved = match self {
            Self::By(notches) => ((*fraction / notch).round() + notches as f32) * notch,
            Self::To(fraction) => (fraction / notch).round() * notch,
            Self::Reset => usual,
        };
        std::mem::replace(fraction, moved.clamp(0.0, 1.0)) != *fraction
    }

    /// A slider's value as it is shown: out of 100, and signed if it rests in the middle.
    pub fn reading(fraction: f32, rest: f32) -> String {
        match (100.0
            * if rest == 0.5 {
                fraction - rest
            } else {
                fraction
            })
        .round() as i32
        {
            above @ 1.. if rest == 0.5 => format!("+{above}"),
            value => value.to_string().replace('-', "−"),
        }
    }
}

impl List<'_, '_> {
    /// A slider at `fraction` of its range, coloured from its `rest` position.
    pub fn slider(&mut self, label: &str, fraction: f32, rest: f32) -> Option<Slide> {
        self.slider_over(label, fraction, rest, None)
    }

    /// A slider from 0 to 1 in steps of `notch`. Reset takes it to `rest`. Returns whether it moved.
    pub fn notched(&mut self, label: &str, fraction: &mut f32, rest: f32, notch: f32) -> bool {
        self.slider(label, *fraction, rest)
            .is_some_and(|slide| slide.apply(fraction, rest, notch))
    }

    /// The same slider, whose track may show the colour that each place on it gives.
    pub fn slider_over(
        &mut self,
        label: &str,
        fraction: f32,
        rest: f32,
        colours: Option<&dyn Fn(f32) -> Colour>,
    ) -> Option<Slide> {
        let (rect, in_focus) = self.line(54.0, 4.0);
        let mut inside = rect.padded(12.0, 3.0);
        let mut words = inside.take_top(28.0);
        let track = inside.padded(4.0, inside.size.y / 2.0 - 3.0);
        if in_focus {
            self.ui.fill(rect, RADIUS, Colour::RAISED);
            self.focus_on(rect, RADIUS);
        }
        let value = Slide::reading(fraction, rest);
        let ink = if fraction == rest {
            Colour::DIM
        } else {
            Colour::ACCENT
        };
        self.ui.text(
            words.take_right(48.0),
            Align::Right,
            TextStyle::SMALL.sized(17.0).coloured(ink),
            &value,
        );
        self.ui
            .text(words, Align::Left, TextStyle::BODY.sized(19.0), label);
        let at = |fraction: f32| {
            vec2(
                track.corner.x + track.size.x * fraction.clamp(0.0, 1.0),
                track.centre().y,
            )
        };
        let knob = at(fraction);
        let rest = at(rest);
        self.ui.fill(track, 3.0, Colour::TRACK);
        self.ui
            .fill(Rect::around(rest, vec2(3.0, 12.0)), 1.5, Colour::TRACK);
        self.ui.fill(
            Rect::around(knob.lerp(rest, 0.5), vec2(knob.distance(rest), 6.0)),
            3.0,
            Colour::ACCENT,
        );
        if let Some(colour_at) = colours {
            const STOPS: u8 = 60;
            for stop in 0..=STOPS {
                let share = f32::from(stop) / f32::from(STOPS);
                self.ui.fill(
                    Rect::around(at(share), Vec2::splat(13.0)),
                    if stop % STOPS == 0 { 6.5 } else { 0.0 },
                    colour_at(share),
                );
            }
            self.ui
                .fill(Rect::around(knob, Vec2::splat(23.0)), 11.5, Colour::TEXT);
        }
        let (size, colour) = if let Some(colour_at) = colours {
            (17.0, colour_at(fraction))
        } else if in_focus {
            (19.0, Colour::ACCENT)
        } else {
            (14.0, Colour::TEXT)
        };
        self.ui
            .fill(Rect::around(knob, Vec2::splat(size)), size / 2.0, colour);
        if !in_focus {
            return None;
        }

        self.focus.on_slider = true;
        if self.clicked(inside.padded(-12.0, -6.0)) {
            self.focus.grip = Grip::Mouse;
        }
        if self.focus.is_gripped() {
            return Some(Slide::To(
                ((self.ui.pointer().x - track.corner.x) / track.size.x).clamp(0.0, 1.0),
            ));
        }
        if self.asks_reset(rect) {
            return Some(Slide::Reset);
        }
        let notches = self.sideways();
        let held = self.ui.controls.steps_held(if notches < 0 {
            Action::Left
        } else {
            Action::Right
        });
        let moves = (notches < 0 && fraction > 0.0) || (notches > 0 && fraction < 1.0);
        moves.then(|| {
            self.ui.sound(Feedback::Tick);
            Slide::By(if held > HURRY_AFTER {
                2 * notches
            } else {
                notches
            })
        })
    }

    pub(super) fn asks_reset(&mut self, rect: Rect) -> bool {
        let asked = self.ui.pressed(Action::Erase)
            || (self.ui.pressed(Action::Orbit) && self.ui.hovered(rect));
        if asked {
            self.ui.sound(Feedback::Back);
        }
        asked
    }

    /// A switch. Returns whether it was flipped.
    pub fn toggle(&mut self, label: &str, on: bool) -> bool {
        let (rect, in_focus, mut inside) = self.row();
        let switch = Rect::around(inside.take_right(46.0).centre(), vec2(46.0, 26.0));
        self.ui.fill(
            switch,
            13.0,
            if on { Colour::ACCENT } else { Colour::TRACK },
        );
        let knob = switch.centre() + vec2(if on { 10.0 } else { -10.0 }, 0.0);
        self.ui.fill(
            Rect::around(knob, Vec2::splat(20.0)),
            10.0,
            if on { Colour::INK } else { Colour::TEXT },
        );
        self.ui.text(inside, Align::Left, TextStyle::BODY, label);
        in_focus && self.accepted(rect)
    }

    /// A value between two arrows. Returns −1, 0 or 1 as the one before, none or the next is asked for.
    pub fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let (rect, in_focus, mut inside) = self.row();
        self.ui.text(
            inside.take_left(inside.size.x * 0.48),
            Align::Left,
            TextStyle::BODY,
            label,
        );
        let ink = if in_focus {
            Colour::ACCENT
        } else {
            Colour::DIM
        };
        let before = inside.take_left(18.0);
        self.ui.icon(before, Icon::Backward, ink);
        self.ui.icon(inside.take_right(18.0), Icon::Onward, ink);
        self.ui.text(
            inside,
            Align::Centre,
            TextStyle::SMALL.coloured(Colour::TEXT),
            value,
        );
        let turn = match in_focus {
            false => 0,
            true if self.focus_on(rect, RADIUS) => {
                1 - 2 * i32::from(self.clicked(before.padded(-16.0, 0.0)))
            }
            true => self.sideways(),
        };
        if turn != 0 {
            self.ui.sound(Feedback::Tick);
        }
        turn
    }

    /// A stepper that goes round `names`. Returns whether it changed `index`.
    pub fn ring(&mut self, label: &str, index: &mut usize, names: &[impl AsRef<str>]) -> bool {
        let turn = self.stepper(label, names.get(*index).map_or("", AsRef::as_ref));
        let next = super::stepped(*index, turn, names.len());
        turn != 0 && std::mem::replace(index, next) != next
    }

    /// One bar of a chart, `fraction` of the way across. Its number may end in a power.
    pub fn bar(&mut self, label: &str, (number, power): (&str, Option<&str>), fraction: f32) {
        let (rect, in_focus) = self.line(52.0, 4.0);
        let mut inside = rect.padded(10.0, 4.0);
        let mut words = inside.take_top(28.0);
        if let Some(power) = power {
            let style = TextStyle::STRONG.sized(14.0);
            self.ui.text(
                words.take_right(style.width(power)).moved(Vec2::Y * -6.0),
                Align::Right,
                style,
                power,
            );
        }
        let style = TextStyle::STRONG.sized(18.0);
        self.ui.text(
            words.take_right(style.width(number) + 8.0),
            Align::Right,
            style,
            number,
        );
        self.ui
            .text(words, Align::Left, TextStyle::BODY.sized(18.0), label);
        let mut track = inside.padded(0.0, 3.0);
        self.ui.fill(track, 5.0, Colour::RAISED);
        self.ui.fill(
            track.take_left((track.size.x * fraction).max(10.0)),
            5.0,
            Colour::ACCENT,
        );
        if in_focus {
            self.focus_on(rect, RADIUS);
            self.leave_leftward();
        }
    }

    /// Text to be read or copied exactly, in a recessed box.
    pub fn well(&mut self, text: &str) {
        let style = TextStyle::BODY.sized(15.0);
        let lines = style.wrap(text, self.space(0.0).size.x - 28.0);
        let well = self
            .space(lines.len() as f32 * 20.0 + 30.0)
            .take_top(lines.len() as f32 * 20.0 + 20.0);
        self.ui.fill(well, RADIUS, Colour::SUNKEN);
        let mut inside = well.padded(14.0, 10.0);
        lines.into_iter().for_each(|line| {
            self.ui
                .text(inside.take_top(20.0), Align::Left, style, line)
        });
    }

    /// A plain line's box, whether it has the focus, and the room inside it.
    fn row(&mut self) -> (Rect, bool, Rect) {
        let (rect, in_focus) = self.line(44.0, 8.0);
        self.ui.fill(
            rect,
            RADIUS,
            Colour::RAISED.with_alpha(if in_focus { 1.0 } else { 0.45 }),
        );
        (rect, in_focus, rect.padded(12.0, 0.0))
    }

    /// A button across the list. Returns whether it was pressed.
    pub fn button(&mut self, label: &str) -> bool {
        let (rect, in_focus) = self.line(50.0, 10.0);
        let (fill, ink) = if in_focus {
            (Colour::ACCENT, Colour::INK)
        } else {
            (Colour::RAISED, Colour::TEXT)
        };
        self.ui.fill(rect, RADIUS, fill);
        self.ui
            .text(rect, Align::Centre, TextStyle::STRONG.coloured(ink), label);
        in_focus && self.accepted(rect)
    }

    /// A row that shows a value, with its colour if it has one. Returns whether it was opened.
    pub fn link(&mut self, label: &str, value: &str, colour: Option<Colour>) -> bool {
        let (rect, in_focus, mut inside) = self.row();
        self.ui
            .icon(inside.take_right(16.0), Icon::Onward, Colour::DIM);
        inside.take_right(6.0);
        if let Some(colour) = colour {
            self.swatch(inside.take_right(28.0).centre(), 28.0, colour);
            inside.take_right(10.0);
        }
        self.ui.text(
            inside.take_left(TextStyle::BODY.width(label) + 12.0),
            Align::Left,
            TextStyle::BODY,
            label,
        );
        self.ui.text(inside, Align::Right, TextStyle::SMALL, value);
        in_focus && self.accepted(rect)
    }

    fn accepted(&mut self, rect: Rect) -> bool {
        self.leave_leftward();
        let accepted = self.focus_on(rect, RADIUS);
        if accepted {
            self.ui.sound(Feedback::Accept);
        }
        accepted
    }
}
