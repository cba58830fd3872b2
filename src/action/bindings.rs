//! Which key and which pad button ask for each of the street's actions. Menus keep fixed buttons, so no
//! choice here can lock a player out of them.

use serde::{Deserialize, Serialize};

use super::Action;

/// A pad's button, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftStick,
    RightStick,
    Select,
    Up,
    Down,
    Left,
    Right,
}

impl PadButton {
    /// Every button that can be bound.
    pub const ALL: [Self; 13] = {
        use PadButton::*;
        [
            South,
            East,
            West,
            North,
            LeftBumper,
            RightBumper,
            LeftStick,
            RightStick,
            Select,
            Up,
            Down,
            Left,
            Right,
        ]
    };

    /// What is written on it, on an Xbox pad.
    pub fn cap(self) -> &'static str {
        ["A", "B", "X", "Y", "LB", "RB", "L3", "R3", "Select", "↑", "↓", "←", "→"][self as usize]
    }
}

/// Something that can be bound to an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// A key, by what is written on it.
    Key(String),
    /// A pad's button.
    Button(PadButton),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Binding {
    action: Action,
    key: String,
    button: PadButton,
}

/// One key and one button for each action that can be rebound. No two actions share either.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Binding>", into = "Vec<Binding>")]
pub struct Bindings(Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        let defaults = [
            (Action::Interact, "E", PadButton::South),
            (Action::Greet, "G", PadButton::West),
            (Action::Inspect, "F", PadButton::North),
            (Action::Jump, "Space", PadButton::East),
            (Action::Run, "Shift", PadButton::RightBumper),
            (Action::CycleHat, "H", PadButton::LeftBumper),
            (Action::Photo, "P", PadButton::Select),
            (Action::Seek, "T", PadButton::Up),
            (Action::Reseed, "N", PadButton::Down),
            (Action::Earlier, "[", PadButton::Left),
            (Action::Later, "]", PadButton::Right),
            (Action::Wireframe, "F3", PadButton::RightStick),
        ];
        Self(defaults.map(|(action, key, button)| Binding { action, key: key.into(), button }).into())
    }
}

impl Bindings {
    /// The actions that can be rebound.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|binding| binding.action)
    }

    /// The key for an action; `None` if that action is not one that can be rebound.
    pub fn key(&self, action: Action) -> Option<&str> {
        self.of(action).map(|binding| binding.key.as_str())
    }

    /// The button for an action; `None` if that action is not one that can be rebound.
    pub fn button(&self, action: Action) -> Option<PadButton> {
        self.of(action).map(|binding| binding.button)
    }

    /// What a key or a button asks for.
    pub fn action(&self, control: &Control) -> Option<Action> {
        let holds = |binding: &&Binding| match control {
            Control::Key(key) => binding.key == *key,
            Control::Button(button) => binding.button == *button,
        };
        self.0.iter().find(holds).map(|binding| binding.action)
    }

    /// Gives `control` to `action`. An action that had it takes this one's old control in exchange.
    pub fn bind(&mut self, action: Action, control: &Control) {
        let (Some(old), rival) = (self.of(action).cloned(), self.action(control)) else { return };
        for binding in &mut self.0 {
            match (control, binding.action == action) {
                (Control::Key(key), true) => binding.key.clone_from(key),
                (Control::Button(button), true) => binding.button = *button,
                _ if Some(binding.action) != rival => {}
                (Control::Key(_), false) => binding.key.clone_from(&old.key),
                (Control::Button(_), false) => binding.button = old.button,
            }
        }
    }

    fn of(&self, action: Action) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.action == action)
    }
}

/// Stored bindings are laid over the defaults, so an action that they lack still has its controls.
impl From<Vec<Binding>> for Bindings {
    fn from(stored: Vec<Binding>) -> Self {
        let mut bindings = Self::default();
        for Binding { action, key, button } in stored {
            bindings.bind(action, &Control::Key(key));
            bindings.bind(action, &Control::Button(button));
        }
        bindings
    }
}

impl From<Bindings> for Vec<Binding> {
    fn from(bindings: Bindings) -> Self {
        bindings.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_action_s_button_gives_it_the_old_one_and_that_survives_storage() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Jump, &Control::Button(PadButton::South));
        bindings.bind(Action::Greet, &Control::Key("V".into()));
        let stored: Bindings = ron::from_str(&ron::to_string(&bindings).unwrap()).unwrap();
        assert_eq!(stored, bindings);
        let buttons = [Action::Jump, Action::Interact].map(|action| stored.button(action));
        assert_eq!(buttons, [Some(PadButton::South), Some(PadButton::East)]);
        assert_eq!(
            ["V", "G"].map(|key| stored.action(&Control::Key(key.into()))),
            [Some(Action::Greet), None]
        );
    }
}
