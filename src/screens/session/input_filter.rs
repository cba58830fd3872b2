//! Filters which typed and pasted text reaches the game. A recording holds all that does, and a
//! report is sent to other people, so whatever no field asked for is dropped here: a password typed
//! into the wrong window, or the clipboard.

use flaneur_people::character::Character;

use super::{ScreenName, Session};
use crate::action::{Input, KeyUse};

/// More than a seed has.
const MOST_DIGITS: usize = 16;

impl Session {
    /// What the keyboard is being used for.
    pub fn key_use(&self) -> KeyUse {
        match (&self.pause, self.current) {
            (Some(pause), _) => pause.key_use(),
            (None, ScreenName::Creator) => self.creator.key_use(),
            (None, ScreenName::Street)
                if matches!(self.activity(), "inspecting" | "fitting" | "planning") =>
            {
                KeyUse::Menus
            }
            (None, ScreenName::Street) => KeyUse::Walking,
            _ => KeyUse::Menus,
        }
    }

    /// An input with only as much of its text as the next step can use.
    pub fn admit(&self, mut input: Input) -> Input {
        let key_use = self.key_use();
        let in_creator = self.pause.is_none() && self.current == ScreenName::Creator;
        input.struck.take_if(|_| key_use != KeyUse::Rebinding);
        match key_use {
            KeyUse::Text if self.creator.awaits_code() => {
                input.pasted = input.pasted.as_deref().map(Character::code_within)
            }
            KeyUse::Text => {
                input.pasted = input
                    .pasted
                    .map(|text| text.trim().chars().take(Character::LONGEST_NAME).collect())
            }
            KeyUse::Digits => {
                // A pasted text that is not a number is not for this field, whatever digits it has.
                input.pasted.take_if(|text| {
                    text.len() > MOST_DIGITS || text.trim().parse::<u64>().is_err()
                });
                input.typed.retain(|symbol| symbol.is_ascii_digit());
            }
            _ if in_creator => {
                input.pasted = input.pasted.as_deref().map(Character::code_within);
                input.typed = Character::code_within(&input.typed);
            }
            _ => {
                input.pasted = None;
                input.typed.clear();
            }
        }
        if key_use != KeyUse::Text {
            input.edit = None;
            input.composing.clear();
        }
        input
    }
}
