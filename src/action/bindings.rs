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
        [
            "A", "B", "X", "Y", "LB", "RB", "L3", "R3", "Select", "↑", "↓", "←", "→",
        ][self as usize]
    }
}

/// Something that can be bound to an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// A key, named for what a US keyboard has in its place.
    Key(String),
    /// A pad's button.
    Button(PadButton),
}

/// What can be rebound: an action of the street, or a way of walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Purpose {
    Interact,
    Greet,
    Inspect,
    Jump,
    Run,
    CycleHat,
    Photo,
    Seek,
    Hunt,
    Reseed,
    Earlier,
    Later,
    Wireframe,
    WalkForward,
    WalkLeft,
    WalkBack,
    WalkRight,
}

impl Purpose {
    /// In the order of W, A, S and D.
    pub const WALKING: [Self; 4] = [
        Self::WalkForward,
        Self::WalkLeft,
        Self::WalkBack,
        Self::WalkRight,
    ];

    /// `None` for walking, which acts as the left stick.
    pub fn action(self) -> Option<Action> {
        DEFAULTS[self as usize].2.map(|(action, _)| action)
    }
}

/// A purpose with its default key; and its action and default button, if it has them.
type DefaultBinding = (Purpose, &'static str, Option<(Action, PadButton)>);

/// In the order of `purpose as usize`.
const DEFAULTS: [DefaultBinding; 17] = [
    (
        Purpose::Interact,
        "E",
        Some((Action::Interact, PadButton::South)),
    ),
    (Purpose::Greet, "G", Some((Action::Greet, PadButton::West))),
    (
        Purpose::Inspect,
        "F",
        Some((Action::Inspect, PadButton::North)),
    ),
    (
        Purpose::Jump,
        "Space",
        Some((Action::Jump, PadButton::East)),
    ),
    (
        Purpose::Run,
        "Shift",
        Some((Action::Run, PadButton::RightBumper)),
    ),
    (
        Purpose::CycleHat,
        "H",
        Some((Action::CycleHat, PadButton::LeftBumper)),
    ),
    (
        Purpose::Photo,
        "P",
        Some((Action::Photo, PadButton::Select)),
    ),
    (Purpose::Seek, "T", Some((Action::Seek, PadButton::Up))),
    (
        Purpose::Hunt,
        "C",
        Some((Action::Hunt, PadButton::LeftStick)),
    ),
    (
        Purpose::Reseed,
        "N",
        Some((Action::Reseed, PadButton::Down)),
    ),
    (
        Purpose::Earlier,
        "[",
        Some((Action::Earlier, PadButton::Left)),
    ),
    (Purpose::Later, "]", Some((Action::Later, PadButton::Right))),
    (
        Purpose::Wireframe,
        "F3",
        Some((Action::Wireframe, PadButton::RightStick)),
    ),
    (Purpose::WalkForward, "W", None),
    (Purpose::WalkLeft, "A", None),
    (Purpose::WalkBack, "S", None),
    (Purpose::WalkRight, "D", None),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Binding {
    #[serde(rename = "action")]
    purpose: Purpose,
    key: String,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "bare_option")]
    button: Option<PadButton>,
}

/// Stores a button with no `Some(..)` round it.
mod bare_option {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::PadButton;

    pub fn serialize<S: Serializer>(button: &Option<PadButton>, to: S) -> Result<S::Ok, S::Error> {
        button.expect("none is skipped").serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PadButton>, D::Error> {
        PadButton::deserialize(from).map(Some)
    }
}

/// One key for each purpose, and one button for each but walking. No two share either.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Binding>", into = "Vec<Binding>")]
pub struct Bindings(Vec<Binding>);

impl Default for Bindings {
    fn default() -> Self {
        let binding = |(purpose, key, pad): DefaultBinding| Binding {
            purpose,
            key: key.into(),
            button: pad.map(|(_, button)| button),
        };
        Self(DEFAULTS.map(binding).into())
    }
}

impl Bindings {
    /// Everything that can be rebound.
    pub fn purposes() -> impl Iterator<Item = Purpose> {
        DEFAULTS.into_iter().map(|(purpose, ..)| purpose)
    }

    /// The actions that can be rebound.
    pub fn actions() -> impl Iterator<Item = Action> {
        Self::purposes().filter_map(Purpose::action)
    }

    /// The name of the key for a purpose.
    pub fn key(&self, purpose: Purpose) -> &str {
        &self.0[purpose as usize].key
    }

    /// The button for a purpose; `None` for walking.
    pub fn button(&self, purpose: Purpose) -> Option<PadButton> {
        self.0[purpose as usize].button
    }

    /// What a key or a button is for.
    pub fn purpose(&self, control: &Control) -> Option<Purpose> {
        let holds = |binding: &&Binding| match control {
            Control::Key(key) => binding.key.eq_ignore_ascii_case(key),
            Control::Button(button) => binding.button == Some(*button),
        };
        self.0.iter().find(holds).map(|binding| binding.purpose)
    }

    /// Gives `control` to `purpose`, and whichever had it takes this one's old control in exchange. Returns false,
    /// and changes nothing, if a pad's button is given to a way of walking.
    pub fn bind(&mut self, purpose: Purpose, control: &Control) -> bool {
        let old = self.0[purpose as usize].clone();
        let previous_owner = self.purpose(control).unwrap_or(purpose) as usize;
        match control {
            Control::Key(key) => {
                self.0[previous_owner].key = old.key;
                self.0[purpose as usize].key.clone_from(key);
            }
            Control::Button(_) if old.button.is_none() => return false,
            Control::Button(button) => {
                self.0[previous_owner].button = old.button;
                self.0[purpose as usize].button = Some(*button);
            }
        }
        true
    }
}

/// Stored bindings are laid over the defaults, so a purpose that they lack still has its controls.
impl From<Vec<Binding>> for Bindings {
    fn from(stored: Vec<Binding>) -> Self {
        let mut bindings = Self::default();
        for Binding {
            purpose,
            key,
            button,
        } in stored
        {
            // A letter that was typed into the file is shown as its key is.
            let key = if key.len() == 1 {
                key.to_ascii_uppercase()
            } else {
                key
            };
            for control in [Some(Control::Key(key)), button.map(Control::Button)]
                .iter()
                .flatten()
            {
                bindings.bind(purpose, control);
            }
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
    fn a_key_may_be_typed_in_any_letter_case() {
        let typed: Bindings =
            ron::from_str(r#"[(action: Greet, key: "v"), (action: Jump, key: "CTRL")]"#).unwrap();
        let purposes = ["V", "Ctrl"].map(|key| typed.purpose(&Control::Key(key.into())));
        assert_eq!(
            (purposes, typed.key(Purpose::Greet)),
            ([Some(Purpose::Greet), Some(Purpose::Jump)], "V")
        );
    }

    #[test]
    fn taking_another_action_s_button_gives_it_the_old_one_and_that_survives_storage() {
        let mut bindings = Bindings::default();
        bindings.bind(Purpose::Jump, &Control::Button(PadButton::South));
        bindings.bind(Purpose::Greet, &Control::Key("V".into()));
        bindings.bind(Purpose::WalkForward, &Control::Key("E".into()));
        assert!(!bindings.bind(Purpose::WalkLeft, &Control::Button(PadButton::South)));
        let stored: Bindings = ron::from_str(&ron::to_string(&bindings).unwrap()).unwrap();
        assert_eq!(stored, bindings);
        let buttons = [Purpose::Jump, Purpose::Interact].map(|purpose| stored.button(purpose));
        assert_eq!(buttons, [Some(PadButton::South), Some(PadButton::East)]);
        assert_eq!(
            ["V", "G", "E", "W"].map(|key| stored.purpose(&Control::Key(key.into()))),
            [
                Some(Purpose::Greet),
                None,
                Some(Purpose::WalkForward),
                Some(Purpose::Interact)
            ]
        );
    }

    #[test]
    fn purposes_are_listed_by_their_numbers() {
        assert!(
            Bindings::purposes()
                .enumerate()
                .all(|(number, purpose)| purpose as usize == number)
        );
    }
}
