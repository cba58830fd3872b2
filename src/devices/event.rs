//! What can happen to a device, and what each key and button asks for.

use gilrs::{Axis, Button};
use glam::Vec2;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::keys;
use crate::action::{Action, Bindings, Control, Edit, PadButton, Purpose};

/// Something that happened to a device. Pads are numbered.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Event {
    Down(Source),
    Up(Source),
    Lean(usize, Axis, f32),
    /// An analogue button's travel, from 0 to 1.
    Pull(usize, Button, f32),
    Unplugged(usize),
    /// As a share of the window.
    Pointer(Vec2),
    /// In notches, which a trackpad gives in fractions.
    Wheel(f32),
    Typed(String),
    Pasted(String),
    Edited(Edit),
    Composing(String),
    /// What is printed on a key.
    Label(KeyCode, String),
    /// The same, learnt from a press of that key.
    PressedLabel(KeyCode, String),
    /// The window will not hear of keys and mouse buttons being let go.
    FocusLost,
}

/// Something that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// By its place, whatever the layout.
    Key(KeyCode),
    Mouse(MouseButton),
    /// A button of the pad with this number.
    Pad(usize, Button),
}

impl Source {
    /// What holding it asks for.
    pub(super) fn actions(self, bindings: &Bindings) -> impl Iterator<Item = Action> + use<> {
        self.fixed_actions()
            .iter()
            .copied()
            .chain(self.purpose(bindings).and_then(Purpose::action))
    }

    pub(super) fn purpose(self, bindings: &Bindings) -> Option<Purpose> {
        bindings.purpose(&self.control()?)
    }

    /// Its name, if something can be bound to it.
    pub(super) fn control(self) -> Option<Control> {
        match self {
            Self::Key(key) => keys::can_be_bound(key).then(|| Control::Key(keys::name(key))),
            Self::Mouse(_) => None,
            Self::Pad(_, button) => pad_button(button).map(Control::Button),
        }
    }

    fn fixed_actions(self) -> &'static [Action] {
        use Action::*;
        match self {
            Self::Key(key) => keys::fixed_actions(key),
            Self::Mouse(MouseButton::Left) => &[Click],
            Self::Mouse(MouseButton::Right | MouseButton::Middle) => &[Orbit],
            Self::Mouse(_) => &[],
            Self::Pad(_, button) => match button {
                Button::DPadUp => &[Up],
                Button::DPadDown => &[Down],
                Button::DPadLeft => &[Left],
                Button::DPadRight => &[Right],
                Button::South => &[Accept],
                Button::East => &[Back],
                Button::West => &[Erase],
                Button::North => &[Randomise],
                Button::LeftTrigger => &[PreviousTab],
                Button::RightTrigger => &[NextTab],
                Button::LeftThumb => &[Undo],
                Button::RightThumb => &[Redo],
                Button::Select => &[Save],
                Button::Start => &[Start, Submit],
                _ => &[],
            },
        }
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::{Controls, Device, Input};
    use crate::ui::Prompt;

    #[test]
    fn every_prompt_names_a_key_and_a_pad_button_that_do_what_it_says() {
        use Button as B;
        use KeyCode as K;
        #[rustfmt::skip]
        let keys = [
            ("↑", K::ArrowUp), ("↓", K::ArrowDown), ("←", K::ArrowLeft), ("→", K::ArrowRight), ("Enter", K::Enter),
            ("Esc", K::Escape), ("Del", K::Delete), ("Q", K::KeyQ), ("E", K::KeyE), ("R", K::KeyR), ("H", K::KeyH),
            ("F3", K::F3), ("F5", K::F5), ("Tab", K::Tab), ("Shift", K::ShiftLeft), ("G", K::KeyG), ("F", K::KeyF),
            ("Space", K::Space), ("P", K::KeyP), ("Z", K::KeyZ), ("Y", K::KeyY), ("T", K::KeyT), ("N", K::KeyN),
            ("C", K::KeyC), ("[", K::BracketLeft), ("]", K::BracketRight),
        ];
        #[rustfmt::skip]
        let buttons = [
            ("↑", B::DPadUp), ("↓", B::DPadDown), ("←", B::DPadLeft), ("→", B::DPadRight), ("A", B::South),
            ("B", B::East), ("X", B::West), ("Y", B::North), ("LB", B::LeftTrigger), ("RB", B::RightTrigger),
            ("L3", B::LeftThumb), ("R3", B::RightThumb), ("Select", B::Select), ("Start", B::Start),
        ];
        let keys = keys.map(|(cap, key)| (cap, Source::Key(key)));
        let buttons = buttons.map(|(cap, button)| (cap, Source::Pad(0, button)));
        // A pad reaches the playtest tools through menus.
        let unprompted = [
            Action::Click,
            Action::Orbit,
            Action::Workshop,
            Action::Performance,
            Action::Compare,
            Action::Report,
        ];
        for (device, sources) in [(Device::Keyboard, &keys[..]), (Device::Pad, &buttons[..])] {
            let mut controls = Controls::default();
            controls.advance(&Input {
                device,
                ..Input::default()
            });
            for action in Action::ALL
                .into_iter()
                .filter(|action| !unprompted.contains(action))
            {
                let (_, source) = sources
                    .iter()
                    .find(|(cap, _)| Prompt::from(action).cap(&controls) == *cap)
                    .unwrap();
                assert!(
                    source
                        .actions(controls.bindings())
                        .any(|asked| asked == action),
                    "{action:?}: {source:?}"
                );
            }
        }
    }
}
