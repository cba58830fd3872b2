//! Typing a name or a share code, on a real keyboard or on one that is drawn for a gamepad and the mouse.

use crate::action::{Action, Device};
use crate::ui::{Align, Colour, Feedback, Focus, Rect, Style, Tile, Ui};

const ACROSS: usize = 10;
/// Each alphabet's name, and its four rows of ten.
const ALPHABETS: [(&str, &str); 4] = [
    ("abc", "1234567890qwertyuiopasdfghjkl'zxcvbnm.-_"),
    ("àéñ", "àáâãäåæçčđèéêëğìíîïłñòóôõöøœřšşùúûüýžþő/"),
    ("абв", "йцукенгшщзфывапролджячсмитьбюэхъёієїґў-'"),
    ("αβγ", "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊϋ-'.,!?"),
];

/// How typing ended.
pub(super) enum Typed {
    Done(String),
    /// The clipboard is wanted, and will come as typed text.
    Paste,
}

#[derive(Clone, Debug)]
pub(super) struct Keyboard {
    text: String,
    /// The most characters that it takes.
    limit: usize,
    /// Why the last text was refused.
    pub problem: String,
    alphabet: usize,
    is_shifted: bool,
    focus: Focus,
}

impl Keyboard {
    pub(super) fn new(text: &str, limit: usize) -> Self {
        let (focus, is_shifted) = (Focus::at(1, 0.0), text.is_empty());
        Self { text: text.into(), limit, problem: String::new(), alphabet: 0, is_shifted, focus }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn step(&mut self, ui: &mut Ui, mut view: Rect) -> Option<Typed> {
        let controls = ui.controls();
        let (display, remark) =
            (view.take_top(104.0).padded(22.0, 0.0), view.take_top(38.0).padded(24.0, 0.0));
        let keys: Vec<String> = (ALPHABETS[self.alphabet].1.chars())
            .map(|key| if self.is_shifted { key.to_uppercase().collect() } else { key.into() })
            .collect();
        let next_alphabet = (self.alphabet + 1) % ALPHABETS.len();
        let commands = ["Shift", ALPHABETS[next_alphabet].0, "Space", "Delete", "Paste", "Done"];

        // A real keyboard's letters and space bar are also buttons, which must not work the drawn one.
        let is_pad = controls.input().device != Device::Keyboard;
        self.focus.set_pointer_only(!is_pad);
        let (key, command) = ui.list(view, &mut self.focus, |list| {
            let key = list.tiles(&keys.iter().map(|key| Tile::Key(key)).collect::<Vec<_>>(), ACROSS, None);
            (key, list.tiles(&commands.map(Tile::Key), commands.len(), self.is_shifted.then_some(0)))
        });
        let asked = |index, action| command == Some(index) || (is_pad && ui.pressed(action));
        let (shift, turn, space) =
            (asked(0, Action::PreviousTab), asked(1, Action::NextTab), asked(2, Action::Randomise));
        self.is_shifted = (self.is_shifted && key.is_none()) != shift;
        if turn {
            self.alphabet = next_alphabet;
        }
        let typed =
            [&*controls.input().typed, key.map_or("", |key| &keys[key]), if space { " " } else { "" }]
                .concat();
        if !typed.is_empty() {
            let room = self.limit.saturating_sub(self.text.chars().count());
            self.text.extend(typed.chars().take(room));
            self.problem.clear();
            ui.sound(if room > 0 { Feedback::Tick } else { Feedback::Refuse });
        }
        if (command == Some(3) || controls.repeated(Action::Erase)) && self.text.pop().is_some() {
            self.problem.clear();
            ui.sound(Feedback::Tick);
        }

        self.show(ui, display);
        ui.text(remark, Align::Left, Style::SMALL.sized(16.0).coloured(Colour::ACCENT), &self.problem);
        match command {
            Some(4) => Some(Typed::Paste),
            _ => (command == Some(5) || ui.pressed(Action::Submit)).then(|| Typed::Done(self.text.clone())),
        }
    }

    /// A short text large, and a long one small; of a very long one, the end.
    fn show(&self, ui: &mut Ui, display: Rect) {
        ui.fill(display, 14.0, Colour::SUNKEN);
        let (inside, text) = (display.padded(16.0, 7.0), format!("{}|", self.text));
        if Style::TITLE.width(&text) <= inside.size.x {
            return ui.text(inside, Align::Centre, Style::TITLE, &text);
        }
        let (style, mut inside) = (Style::BODY.sized(15.0), inside);
        let lines = style.wrap(&text, inside.size.x);
        for line in &lines[lines.len().saturating_sub(5)..] {
            ui.text(inside.take_top(18.0), Align::Left, style, line);
        }
    }
}
