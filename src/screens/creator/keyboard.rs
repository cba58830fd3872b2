//! Typing a name or a share code, on a real keyboard or on one that is drawn for a gamepad and the mouse.

use crate::action::{Action, Caret, Device, Edit};
use crate::ui::{Align, Colour, Feedback, Focus, Rect, TextField, TextStyle, Tile, Ui};

const ACROSS: usize = 10;
/// Each alphabet's name, and its four rows of ten.
const ALPHABETS: [(&str, &str); 4] = [
    ("abc", "1234567890qwertyuiopasdfghjkl'zxcvbnm.-_"),
    ("àéñ", "àáâãäåæçčđèéêëğìíîïłñòóôõöøœřšşùúûüýžþő/"),
    ("абв", "йцукенгшщзфывапролджячсмитьбюэхъёієїґў-'"),
    ("αβγ", "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώϊϋ-'.,!?"),
];

/// What came of a step of typing.
pub(super) enum Typed {
    Done(String),
    /// The clipboard's text is wanted. It arrives as pasted input in the next step.
    Paste,
    /// This is to go on the clipboard.
    Copy(String),
}

#[derive(Clone, Debug)]
pub(super) struct Keyboard {
    field: TextField,
    /// Why the last text was refused.
    pub problem: String,
    alphabet: usize,
    is_shifted: bool,
    focus: Focus,
}

impl Keyboard {
    pub(super) fn new(text: &str, limit: usize) -> Self {
        Self {
            field: TextField::new(text, limit),
            problem: String::new(),
            alphabet: 0,
            is_shifted: text.is_empty(),
            focus: Focus::at(1, 0.0),
        }
    }

    pub(super) fn text(&self) -> &str {
        self.field.text()
    }

    pub(super) fn step(&mut self, ui: &mut Ui, mut view: Rect) -> Option<Typed> {
        let controls = ui.controls();
        let display = view.take_top(104.0).padded(22.0, 0.0);
        let remark = view.take_top(38.0).padded(24.0, 0.0);
        let keys: Vec<String> = (ALPHABETS[self.alphabet].1.chars())
            .map(|key| {
                if self.is_shifted {
                    key.to_uppercase().collect()
                } else {
                    key.into()
                }
            })
            .collect();
        let next_alphabet = (self.alphabet + 1) % ALPHABETS.len();
        let commands = [
            "Shift",
            ALPHABETS[next_alphabet].0,
            "Space",
            "Delete",
            "Paste",
            "Done",
        ];

        // A real keyboard's letters and space bar are also bound to actions, which must not press
        // the on-screen keys.
        let is_pad = controls.input().device != Device::Keyboard;
        self.focus.set_pointer_only(!is_pad);
        let (key, command) = ui.list(view, &mut self.focus, |list| {
            let key = list.tiles(
                &keys.iter().map(|key| Tile::Key(key)).collect::<Vec<_>>(),
                ACROSS,
                None,
            );
            (
                key,
                list.tiles(
                    &commands.map(Tile::Key),
                    commands.len(),
                    self.is_shifted.then_some(0),
                ),
            )
        });
        let asked = |index, action| command == Some(index) || (is_pad && ui.pressed(action));
        let shift = asked(0, Action::PreviousTab);
        let turn = asked(1, Action::NextTab);
        let space = asked(2, Action::Randomise);
        self.is_shifted = (self.is_shifted && key.is_none()) != shift;
        if turn {
            self.alphabet = next_alphabet;
        }
        let input = controls.input();
        let typed = [
            input.typed.as_str(),
            input.pasted.as_deref().unwrap_or(""),
            key.map_or("", |key| &keys[key]),
            if space { " " } else { "" },
        ]
        .concat();
        if !typed.is_empty() {
            self.problem.clear();
            ui.sound(if self.field.insert(&typed) {
                Feedback::Tick
            } else {
                Feedback::Refuse
            });
        }
        let erases = command == Some(3) || controls.repeated(Action::Erase);
        let edit = input.edit.or(erases.then_some(Edit::Delete(Caret::Left)));
        let copied = edit.and_then(|edit| self.field.edit(edit));
        if let Some(Edit::Delete(_) | Edit::Cut) = edit {
            self.problem.clear();
            ui.sound(Feedback::Tick);
        }

        self.field.show(ui, display);
        ui.text(
            remark,
            Align::Left,
            TextStyle::SMALL.sized(16.0).coloured(Colour::ACCENT),
            &self.problem,
        );
        match command {
            Some(4) => Some(Typed::Paste),
            _ if command == Some(5) || ui.pressed(Action::Submit) => {
                Some(Typed::Done(self.text().into()))
            }
            _ => copied.map(Typed::Copy),
        }
    }
}
