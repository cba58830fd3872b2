//! Which key or button asks for what.

use gilrs::Button;
use macroquad::input::{KeyCode, MouseButton};

use crate::action::Action;

/// Keys that stand in for the sticks and the triggers, each pair as less, then more.
pub(super) const MOVE_KEYS: [[KeyCode; 2]; 2] = [[KeyCode::A, KeyCode::D], [KeyCode::S, KeyCode::W]];
pub(super) const LOOK_KEYS: [[KeyCode; 2]; 2] = [[KeyCode::J, KeyCode::L], [KeyCode::K, KeyCode::I]];
pub(super) const ZOOM_KEYS: [KeyCode; 2] = [KeyCode::Minus, KeyCode::Equal];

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
    pub(super) fn actions(self) -> &'static [Action] {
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
                KeyCode::E => &[NextTab, SwapHats],
                KeyCode::R => &[Randomise],
                KeyCode::F5 => &[Save],
                KeyCode::Tab => &[Start],
                KeyCode::LeftShift | KeyCode::RightShift => &[Run],
                KeyCode::H => &[CycleHat],
                KeyCode::F3 => &[Wireframe],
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
                Button::South => &[Accept, SwapHats],
                Button::East => &[Back],
                Button::West => &[Erase],
                Button::North => &[Randomise, CycleHat],
                Button::LeftTrigger => &[PreviousTab],
                Button::RightTrigger => &[NextTab, Run],
                Button::LeftThumb => &[Run, Undo],
                Button::RightThumb => &[Wireframe, Redo],
                Button::Select => &[Save],
                Button::Start => &[Start, Submit],
                _ => &[],
            },
        }
    }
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
            ("Z", K::Z), ("Y", K::Y), ("Tab", K::Tab), ("Shift", K::LeftShift),
        ];
        #[rustfmt::skip]
        let buttons = [
            ("↑", B::DPadUp), ("↓", B::DPadDown), ("←", B::DPadLeft), ("→", B::DPadRight), ("A", B::South),
            ("B", B::East), ("X", B::West), ("Y", B::North), ("LB", B::LeftTrigger), ("RB", B::RightTrigger),
            ("L3", B::LeftThumb), ("R3", B::RightThumb), ("Select", B::Select), ("Start", B::Start),
        ];
        let keys = keys.map(|(cap, key)| (Device::Keyboard, cap, Source::Key(key)));
        let buttons = buttons.map(|(cap, button)| (Device::Pad, cap, Source::Pad(0, button)));
        for action in
            Action::ALL.into_iter().filter(|action| ![Action::Click, Action::Orbit].contains(action))
        {
            for sources in [&keys[..], &buttons[..]] {
                let named = sources.iter().find(|(device, cap, _)| Prompt::from(action).cap(*device) == *cap);
                assert!(named.unwrap().2.actions().contains(&action), "{action:?}: {named:?}");
            }
        }
    }
}
