//! Which key or button asks for what: the menus' fixed ones, and the player's own.

use gilrs::Button;
use macroquad::input::{KeyCode, MouseButton};

use crate::action::{Action, Bindings, Control, PadButton};

/// Keys that stand in for the sticks and the triggers, each pair as less, then more.
pub(super) const MOVE_KEYS: [[KeyCode; 2]; 2] = [[KeyCode::A, KeyCode::D], [KeyCode::S, KeyCode::W]];
pub(super) const LOOK_KEYS: [[KeyCode; 2]; 2] = [[KeyCode::J, KeyCode::L], [KeyCode::K, KeyCode::I]];
pub(super) const ZOOM_KEYS: [KeyCode; 2] = [KeyCode::Minus, KeyCode::Equal];
/// Keys that already mean something in the street.
const RESERVED: [KeyCode; 11] = [
    KeyCode::Escape,
    KeyCode::Tab,
    KeyCode::F2,
    KeyCode::F4,
    KeyCode::F5,
    KeyCode::F6,
    KeyCode::F8,
    KeyCode::Up,
    KeyCode::Down,
    KeyCode::Left,
    KeyCode::Right,
];

/// Something that is either down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Key(KeyCode),
    Mouse(MouseButton),
    /// A button of the pad with this number.
    Pad(usize, Button),
}

impl Source {
    /// What holding it asks for.
    pub(super) fn actions(self, bindings: &Bindings) -> impl Iterator<Item = Action> + use<> {
        let bound = self.control().and_then(|control| bindings.action(&control));
        self.fixed_actions().iter().copied().chain(bound)
    }

    /// Its name, if an action can be bound to it.
    pub(super) fn control(self) -> Option<Control> {
        match self {
            Self::Key(key) => {
                let taken = [MOVE_KEYS.as_flattened(), LOOK_KEYS.as_flattened(), &ZOOM_KEYS, &RESERVED];
                (!taken.iter().any(|keys| keys.contains(&key))).then(|| Control::Key(key_name(key)))
            }
            Self::Mouse(_) => None,
            Self::Pad(_, button) => pad_button(button).map(Control::Button),
        }
    }

    fn fixed_actions(self) -> &'static [Action] {
        use Action::*;
        match self {
            Self::Key(key) => match key {
                KeyCode::Up => &[Up],
                KeyCode::Down => &[Down],
                KeyCode::Left => &[Left],
                KeyCode::Right => &[Right],
                KeyCode::Enter | KeyCode::KpEnter => &[Accept, Submit],
                KeyCode::Space => &[Accept],
                KeyCode::Z => &[Undo],
                KeyCode::Y => &[Redo],
                KeyCode::Escape => &[Back],
                KeyCode::Delete | KeyCode::Backspace => &[Erase],
                KeyCode::Q => &[PreviousTab],
                KeyCode::E => &[NextTab],
                KeyCode::R => &[Randomise],
                KeyCode::F2 => &[Workshop],
                KeyCode::F4 => &[Performance],
                KeyCode::F5 => &[Save],
                KeyCode::F6 => &[Compare],
                KeyCode::F8 => &[Report],
                KeyCode::Tab => &[Start],
                _ => &[],
            },
            Self::Mouse(MouseButton::Left) => &[Click],
            Self::Mouse(MouseButton::Right | MouseButton::Middle) => &[Orbit],
            Self::Mouse(MouseButton::Unknown) => &[],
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

/// What is written on a key.
fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => "Shift".into(),
        KeyCode::LeftControl | KeyCode::RightControl => "Ctrl".into(),
        KeyCode::LeftAlt | KeyCode::RightAlt => "Alt".into(),
        KeyCode::LeftBracket => "[".into(),
        KeyCode::RightBracket => "]".into(),
        other => format!("{other:?}").trim_start_matches("Key").into(),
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
    use crate::action::Device;
    use crate::ui::Prompt;

    #[test]
    fn every_prompt_names_a_key_and_a_pad_button_that_do_what_it_says() {
        use Button as B;
        use KeyCode as K;
        #[rustfmt::skip]
        let keys = [
            ("↑", K::Up), ("↓", K::Down), ("←", K::Left), ("→", K::Right), ("Enter", K::Enter), ("Esc", K::Escape),
            ("Del", K::Delete), ("Q", K::Q), ("E", K::E), ("R", K::R), ("H", K::H), ("F3", K::F3), ("F5", K::F5),
            ("Tab", K::Tab), ("Shift", K::LeftShift), ("G", K::G), ("F", K::F), ("Space", K::Space), ("P", K::P),
            ("Z", K::Z), ("Y", K::Y), ("T", K::T), ("N", K::N), ("[", K::LeftBracket), ("]", K::RightBracket),
        ];
        #[rustfmt::skip]
        let buttons = [
            ("↑", B::DPadUp), ("↓", B::DPadDown), ("←", B::DPadLeft), ("→", B::DPadRight), ("A", B::South),
            ("B", B::East), ("X", B::West), ("Y", B::North), ("LB", B::LeftTrigger), ("RB", B::RightTrigger),
            ("L3", B::LeftThumb), ("R3", B::RightThumb), ("Select", B::Select), ("Start", B::Start),
        ];
        let keys = keys.map(|(cap, key)| (Device::Keyboard, cap, Source::Key(key)));
        let buttons = buttons.map(|(cap, button)| (Device::Pad, cap, Source::Pad(0, button)));
        let bindings = Bindings::default();
        // A pad reaches the playtester's tools through menus.
        let unprompted = [
            Action::Click,
            Action::Orbit,
            Action::Workshop,
            Action::Performance,
            Action::Compare,
            Action::Report,
        ];
        for action in Action::ALL.into_iter().filter(|action| !unprompted.contains(action)) {
            for sources in [&keys[..], &buttons[..]] {
                let named = sources
                    .iter()
                    .find(|(device, cap, _)| Prompt::from(action).cap(*device, &bindings) == *cap);
                assert!(
                    named.unwrap().2.actions(&bindings).any(|asked| asked == action),
                    "{action:?}: {named:?}"
                );
            }
        }
    }
}
