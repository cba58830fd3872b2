//! Typing a seed, on a keyboard or on a number pad that is drawn for a gamepad and the mouse.

use crate::action::Action;
use crate::ui::{Align, Colour, Feedback, Focus, Rect, TextStyle, Tile, Ui};

const KEYS: [&str; 12] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "Delete", "0", "Done",
];
const DELETE: usize = 9;
const DONE: usize = 11;

/// A seed being typed. The first digit replaces the seed that there was.
#[derive(Clone, Debug)]
pub(super) struct Keypad {
    seed: u32,
    fresh: bool,
    focus: Focus,
}

impl Keypad {
    pub(super) fn new(seed: u32) -> Self {
        Self {
            seed,
            fresh: true,
            focus: Focus::default(),
        }
    }

    /// Returns the seed once it is done.
    pub(super) fn step(&mut self, ui: &mut Ui, mut view: Rect) -> Option<u32> {
        let display = view.take_top(92.0).padded(22.0, 10.0);
        let key = ui.list(view, &mut self.focus, |list| {
            let key = list.tiles(&KEYS.map(Tile::Key), 3, None);
            list.note("The same seed always gives the same result.");
            key
        });
        let input = ui.controls().input();
        let typed = [&input.typed, input.pasted.as_deref().unwrap_or_default()].concat();
        let pressed = key.map_or("", |key| KEYS[key]);
        for digit in typed
            .chars()
            .chain(pressed.chars())
            .filter_map(|character| character.to_digit(10))
        {
            let before = if std::mem::take(&mut self.fresh) {
                0
            } else {
                self.seed
            };
            let longer = before
                .checked_mul(10)
                .and_then(|seed| seed.checked_add(digit));
            ui.sound(if longer.is_some() {
                Feedback::Tick
            } else {
                Feedback::Refuse
            });
            self.seed = longer.unwrap_or(before);
        }
        if typed.contains(|character: char| character.is_ascii_digit()) {
            // Someone at a keyboard will press Enter next.
            self.focus = Focus::at(DONE / 3, 1.0);
        }
        if key == Some(DELETE) || ui.controls().repeated(Action::Erase) {
            self.seed /= 10;
            self.fresh = false;
            ui.sound(Feedback::Tick);
        }
        ui.fill(display, 14.0, Colour::INK);
        let style = TextStyle::TITLE.sized(40.0).coloured(if self.fresh {
            Colour::DIM
        } else {
            Colour::ACCENT
        });
        ui.text(display, Align::Centre, style, &self.seed.to_string());
        (key == Some(DONE)).then_some(self.seed)
    }
}
