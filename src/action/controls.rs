//! Turns a stream of [`Input`] states into presses, releases and repeats.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Action, Bindings, Input};

/// Steps before a held button starts to repeat.
const REPEAT_DELAY: u32 = 20;
/// The deflection beyond which the left stick presses a direction.
const STICK_PRESS: f32 = 0.55;
/// The deflection below which it releases that direction.
const STICK_RELEASE: f32 = 0.35;

/// This step's input, with how long each action has been held.
#[derive(Clone, Debug)]
pub struct Controls {
    input: Input,
    bindings: Bindings,
    /// What is printed on each key, by its name, where the two differ.
    key_labels: BTreeMap<String, String>,
    pointer_motion: Vec2,
    /// How many steps each action has been down, this one included.
    held_for: [u32; Action::COUNT],
    /// The direction that the left stick is pressing.
    stick_direction: Option<Action>,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            input: Input::default(),
            bindings: Bindings::default(),
            key_labels: BTreeMap::new(),
            pointer_motion: Vec2::ZERO,
            held_for: [0; Action::COUNT],
            stick_direction: None,
        }
    }
}

impl Controls {
    /// Moves on to the next step.
    pub fn advance(&mut self, input: &Input) {
        self.pointer_motion = input.pointer - self.input.pointer;
        self.input.clone_from(input);
        self.learn_key_labels(&input.key_labels);
        self.stick_direction = stick_direction(input.movement, self.stick_direction);
        for (action, steps) in Action::ALL.into_iter().zip(&mut self.held_for) {
            let down = input.held.contains(action) || self.stick_direction == Some(action);
            *steps = if down { steps.saturating_add(1) } else { 0 };
        }
    }

    /// The keys and buttons that prompts should name.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Changes them.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        self.bindings.clone_from(bindings);
    }

    /// Takes each key's name, with what is printed on it.
    pub fn learn_key_labels(&mut self, labels: &[(String, String)]) {
        self.key_labels.extend(labels.iter().cloned());
    }

    /// What is printed on the key of this name.
    pub fn key_label<'a>(&'a self, name: &'a str) -> &'a str {
        self.key_labels.get(name).map_or(name, String::as_str)
    }

    /// The state itself.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// How far the pointer moved, as a share of the window.
    pub fn pointer_motion(&self) -> Vec2 {
        self.pointer_motion
    }

    /// Whether the action is down. The left stick holds the four directions too.
    pub fn held(&self, action: Action) -> bool {
        self.held_for[action as usize] > 0
    }

    /// How many steps the action has been down, this one included.
    pub fn steps_held(&self, action: Action) -> u32 {
        self.held_for[action as usize]
    }

    /// Whether the action went down in this step.
    pub fn pressed(&self, action: Action) -> bool {
        self.held_for[action as usize] == 1
    }

    /// True on the press and then, after a pause, again and again: 10 times a second at first, 30 at last.
    pub fn repeated(&self, action: Action) -> bool {
        match self.held_for[action as usize].checked_sub(REPEAT_DELAY) {
            None => self.pressed(action),
            Some(steps @ ..24) => steps % 6 == 0,
            Some(steps @ ..56) => steps % 4 == 0,
            Some(steps) => steps % 2 == 0,
        }
    }

    /// −1, 0 or 1, as the first action repeats, neither does, or the second does.
    pub fn axis(&self, negative: Action, positive: Action) -> i32 {
        i32::from(self.repeated(positive)) - i32::from(self.repeated(negative))
    }
}

/// The one direction that a stick presses. It keeps the last while it can, so a wobble presses no other.
fn stick_direction(stick: Vec2, last: Option<Action>) -> Option<Action> {
    let deflections = [
        (Action::Up, stick.y),
        (Action::Down, -stick.y),
        (Action::Left, -stick.x),
        (Action::Right, stick.x),
    ];
    let kept = deflections
        .into_iter()
        .find(|&(action, deflection)| Some(action) == last && deflection > STICK_RELEASE);
    let strongest = deflections.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    kept.or(strongest.filter(|&(_, deflection)| deflection > STICK_PRESS))
        .map(|(action, _)| action)
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_held_direction_fires_once_then_pauses_then_speeds_up() {
        let mut controls = Controls::default();
        let input = Input {
            held: vec![Action::Right].into(),
            ..Input::default()
        };
        let fired: Vec<u32> = (0..180)
            .filter(|_| {
                controls.advance(&input);
                controls.repeated(Action::Right)
            })
            .collect();
        let gaps: Vec<u32> = fired.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!(fired[0], 0);
        assert!(gaps[0] >= 15, "a tap must not repeat");
        assert!(gaps.is_sorted_by(|a, b| a >= b), "{gaps:?}");
        assert_eq!((gaps[1], gaps[gaps.len() - 1]), (6, 2));
    }

    #[test]
    fn a_wobbling_stick_presses_one_direction_once() {
        let mut controls = Controls::default();
        let mut presses = Vec::new();
        for movement in [
            vec2(0.3, 0.0),
            vec2(0.6, 0.1),
            vec2(0.5, 0.0),
            vec2(0.6, 0.7),
            Vec2::ZERO,
        ] {
            controls.advance(&Input {
                movement,
                ..Input::default()
            });
            presses.extend(
                Action::ALL
                    .into_iter()
                    .filter(|&action| controls.pressed(action)),
            );
        }
        assert_eq!(presses, [Action::Right]);
        assert!(!controls.held(Action::Right));
    }
}
