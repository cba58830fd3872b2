//! What a player can ask of the game, on any device.
//!
//! One [`Input`] is everything that reaches the simulation in one fixed step. Devices, scripts and
//! replays all produce the same stream, so a screen cannot tell them apart and a recording repeats exactly.

mod bindings;
mod controls;
mod replay;
mod script;

use std::path::{Path, PathBuf};

use flaneur_format::text;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::platform::storage;

pub use bindings::{Bindings, Control, PadButton, Purpose};
pub(crate) use controls::Controls;
pub use replay::{Provenance, Recorder, Replay};
pub use script::{Goal, Script, ScriptEvent};

/// The longest script or replay, in steps: a day of play.
const MOST_STEPS: u64 = 24 * 60 * 60 * 60;

macro_rules! actions {
    ($($(#[$doc:meta])* $action:ident $name:literal,)*) => {
        /// Something asked with a button. One button may ask several things; each screen handles those that it uses.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Action { $($(#[$doc])* $action,)* }

        impl Action {
            /// How many actions there are.
            pub const COUNT: usize = [$($name,)*].len();
            /// Every action.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$action,)*];

            /// The word for this action in a script.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

actions! {
    /// Move the focus up.
    Up "up",
    /// Move the focus down.
    Down "down",
    /// Lower the value in focus.
    Left "left",
    /// Raise the value in focus.
    Right "right",
    /// Use the control in focus.
    Accept "accept",
    /// Close what is open, or open the menu.
    Back "back",
    /// Reset a slider, or delete a digit.
    Erase "erase",
    /// The page to the left.
    PreviousTab "previous-tab",
    /// The page to the right.
    NextTab "next-tab",
    /// Roll someone new.
    Randomise "randomise",
    /// Take back the last change.
    Undo "undo",
    /// Repeat the change that was undone.
    Redo "redo",
    /// Finish typing.
    Submit "submit",
    /// Save the character.
    Save "save",
    /// Step into the street, or pause there.
    Start "start",
    /// Run while held.
    Run "run",
    /// Put on the next hat.
    CycleHat "cycle-hat",
    /// Swap hats with the nearest stranger, or use the stall, the mirror or a seat.
    Interact "interact",
    /// Wave, or tip a hat.
    Greet "greet",
    /// Take a close look at the nearest stranger.
    Inspect "inspect",
    /// Jump.
    Jump "jump",
    /// Take out the camera, or put it away.
    Photo "photo",
    /// Start or give up the search for the stranger in the portrait.
    Seek "seek",
    /// Go to the day's hat hunt, or back to strolling.
    Hunt "hunt",
    /// Move to the street of the next seed, once it has been held for a second.
    Reseed "reseed",
    /// Turn the clock back while held.
    Earlier "earlier",
    /// Turn the clock on while held.
    Later "later",
    /// Show or hide the wireframes.
    Wireframe "wireframe",
    /// Open the workshop, or leave it.
    Workshop "workshop",
    /// Show or hide the performance overlay.
    Performance "performance",
    /// Flip between the content before and after the last edit.
    Compare "compare",
    /// Save a report.
    Report "report",
    /// The main mouse button.
    Click "click",
    /// The other mouse buttons, which turn the camera or reset a slider.
    Orbit "orbit",
}

/// A set of actions, stored as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Action>", into = "Vec<Action>")]
pub struct Actions(u64);

impl Actions {
    /// Whether the action is in the set.
    pub fn contains(self, action: Action) -> bool {
        self.0 & (1 << action as u32) != 0
    }

    /// Puts the action in, or takes it out.
    pub fn set(&mut self, action: Action, member: bool) {
        self.0 = self.0 & !(1 << action as u32) | u64::from(member) << action as u32;
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(
            actions
                .into_iter()
                .fold(0, |bits, action| bits | 1 << action as u32),
        )
    }
}

impl From<Vec<Action>> for Actions {
    fn from(actions: Vec<Action>) -> Self {
        actions.into_iter().collect()
    }
}

impl From<Actions> for Vec<Action> {
    fn from(set: Actions) -> Self {
        Action::ALL
            .into_iter()
            .filter(|&action| set.contains(action))
            .collect()
    }
}

/// What the player touched last. It decides which button prompts are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// The keyboard or the mouse.
    #[default]
    Keyboard,
    /// An Xbox pad, or any that is not known.
    Pad,
    /// A PlayStation pad.
    PlayStation,
    /// A Switch pad.
    Switch,
}

/// What the keyboard is being used for, which decides what its keys mean and what of them is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    /// The player's own walking keys stand in for the left stick.
    Walking,
    /// The keys where a US keyboard has W, A, S and D do.
    Menus,
    /// A number is being typed.
    Digits,
    /// Text is being typed, and letters ask for no actions.
    Text,
    /// An action is waiting for its new key or button.
    Rebinding,
}

/// What a key asks of a text field, besides typing. A move with `selecting` extends the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Edit {
    Move {
        to: Caret,
        selecting: bool,
    },
    /// Deletes the selection, or else the text as far as the caret would go.
    Delete(Caret),
    SelectAll,
    Copy,
    Cut,
}

/// Where a caret can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Caret {
    Left,
    Right,
    WordLeft,
    WordRight,
    Home,
    End,
}

/// The state of every input device during one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The actions whose buttons are down.
    pub held: Actions,
    /// The left stick: +x right, +y forward, at most 1 long.
    pub movement: Vec2,
    /// The right stick: +x right, +y up, at most 1 long.
    pub look: Vec2,
    /// The triggers: 1 zooms in, −1 out.
    pub zoom: f32,
    /// The mouse as a share of the window, from its top left corner.
    pub pointer: Vec2,
    /// Notches that the wheel turned away from the player during this step.
    pub wheel: f32,
    /// Characters typed during this step.
    pub typed: String,
    /// The clipboard's text, if it was pasted during this step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pasted: Option<String>,
    /// The character of a card or a file that was dropped on the window during this step, as the text of their file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped: Option<String>,
    /// What was asked of a text field during this step, after anything typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
    /// An input method's pre-edit text, which is not committed yet.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub composing: String,
    /// Keys whose labels have just become known: each one's name, and what is printed on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub key_labels: Vec<(String, String)>,
    /// What was touched last.
    pub device: Device,
    /// The window's width over its height, which decides what lies under the pointer.
    pub aspect: f32,
    /// The key or button that went down in this step, if an action could be bound to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub struck: Option<Control>,
    /// Whether a pad was unplugged during this step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unplugged: bool,
    /// The second player's pad, which has no part in the fields above.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second: Option<SecondPad>,
}

/// The state of a second player's pad. Its fields are as in [`Input`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct SecondPad {
    pub held: Actions,
    pub movement: Vec2,
    pub look: Vec2,
    pub zoom: f32,
    pub device: Device,
}

impl From<SecondPad> for Input {
    fn from(
        SecondPad {
            held,
            movement,
            look,
            zoom,
            device,
        }: SecondPad,
    ) -> Self {
        Self {
            held,
            movement,
            look,
            zoom,
            device,
            ..Self::default()
        }
    }
}

impl Default for Input {
    fn default() -> Self {
        Self {
            held: Actions::default(),
            movement: Vec2::ZERO,
            look: Vec2::ZERO,
            zoom: 0.0,
            pointer: Vec2::ZERO,
            wheel: 0.0,
            typed: String::new(),
            pasted: None,
            dropped: None,
            edit: None,
            composing: String::new(),
            key_labels: Vec::new(),
            device: Device::default(),
            aspect: 16.0 / 9.0,
            struck: None,
            unplugged: false,
            second: None,
        }
    }
}

/// A script or replay that cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// The file as a whole.
    #[error("{}: {cause}", file.display())]
    File {
        /// Its path.
        file: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// One of its lines.
    #[error("{}:{line}: {cause}", file.display())]
    Line {
        /// Its path.
        file: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

fn read_text(file: &Path, most_bytes: usize) -> Result<String, InputError> {
    let bytes = storage::read(file, most_bytes).map_err(|cause| InputError::File {
        file: file.into(),
        cause,
    })?;
    Ok(text::decode(&bytes))
}
