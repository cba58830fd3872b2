//! Events from any device to one [`Input`] a step.
//!
//! No press is lost or reordered, however slow the frames: events wait in a queue, and a step takes
//! them only as far as one press or release. The same key is down for a step at least, and up for one.

use std::collections::{BTreeMap, VecDeque};

use gilrs::{Axis, Button};
use glam::{Vec2, vec2};
use winit::keyboard::KeyCode;

use super::event::{Event, Source};
use super::keys::{self, LOOK_KEYS, MENU_KEYS, ZOOM_KEYS};
use crate::action::{Actions, Bindings, Device, Input, KeyUse, Purpose, SecondPad};

/// A stick does nothing inside the first radius and gives its all beyond the second.
const LIVE_ZONE: (f32, f32) = (0.2, 0.95);

#[derive(Clone, Copy, Debug, Default)]
struct Pad {
    left: Vec2,
    right: Vec2,
    /// The left trigger's travel, and the right's.
    triggers: Vec2,
}

impl Pad {
    /// Movement, look and zoom.
    fn reading(&self) -> (Vec2, Vec2, f32) {
        let zoom = dead_zone(vec2(self.triggers.y - self.triggers.x, 0.0)).x;
        (dead_zone(self.left), dead_zone(self.right), zoom)
    }
}

#[derive(Debug, Default)]
pub(super) struct Mapper {
    queue: VecDeque<Event>,
    down: Vec<Source>,
    pads: BTreeMap<usize, Pad>,
    /// Each pad's make, which decides its prompts.
    pub makes: BTreeMap<usize, Device>,
    /// The pad that was pressed first; and another, which becomes a second player's on pressing Start.
    first_pad: Option<usize>,
    second_pad: Option<usize>,
    /// By the key's name, each label that has been passed on.
    labels: BTreeMap<String, String>,
    composing: String,
    pointer: Vec2,
    device: Device,
}

impl Mapper {
    pub(super) fn push(&mut self, event: Event) {
        self.queue.push_back(event);
    }

    pub(super) fn next_input(&mut self, bindings: &Bindings, key_use: KeyUse) -> Input {
        let mut input = Input::default();
        while let Some(event) = self.queue.pop_front() {
            let ends_step = match event {
                Event::Down(_) | Event::Up(_) | Event::Pasted(_) => true,
                Event::Edited(_) => key_use == KeyUse::Text,
                // Recordings hold labels, so the label of a key that no prompt names must not show what was pressed.
                Event::PressedLabel(key, _)
                    if key_use != KeyUse::Rebinding && !is_prompted(key, bindings) =>
                {
                    continue;
                }
                _ => false,
            };
            self.apply(event, &mut input);
            if ends_step {
                break;
            }
        }
        if key_use == KeyUse::Text {
            self.down.retain(
                |source| !matches!(source, Source::Key(key) if !keys::acts_while_typing(*key)),
            );
        }
        let sum = |a: (Vec2, Vec2, f32), b: (Vec2, Vec2, f32)| (a.0 + b.0, a.1 + b.1, a.2 + b.2);
        let firsts = self
            .pads
            .iter()
            .filter(|&(&number, _)| Some(number) != self.second_pad);
        let (movement, look, zoom) = firsts
            .map(|(_, pad)| pad.reading())
            .fold(self.key_reading(bindings, key_use), sum);
        Input {
            held: self.held(bindings, false),
            second: self.second_pad.map(|number| {
                let (movement, look, zoom) = self
                    .pads
                    .get(&number)
                    .copied()
                    .unwrap_or_default()
                    .reading();
                SecondPad {
                    held: self.held(bindings, true),
                    movement,
                    look,
                    zoom,
                    device: self.make(number),
                }
            }),
            movement: movement.clamp_length_max(1.0),
            look: look.clamp_length_max(1.0),
            zoom: zoom.clamp(-1.0, 1.0),
            pointer: self.pointer,
            composing: self.composing.clone(),
            device: self.device,
            ..input
        }
    }

    /// What is held on the second player's pad, or else on everything but that.
    fn held(&self, bindings: &Bindings, is_second: bool) -> Actions {
        let theirs = self
            .down
            .iter()
            .filter(|&&source| self.is_second(source) == is_second);
        theirs.flat_map(|source| source.actions(bindings)).collect()
    }

    fn is_second(&self, source: Source) -> bool {
        matches!(source, Source::Pad(number, _) if Some(number) == self.second_pad)
    }

    /// Movement, look and zoom, from the keys that stand in for the sticks and the triggers.
    fn key_reading(&self, bindings: &Bindings, key_use: KeyUse) -> (Vec2, Vec2, f32) {
        let key = |key: KeyCode| f32::from(self.down.contains(&Source::Key(key)));
        let axis = |[less, more]: [KeyCode; 2]| key(more) - key(less);
        let walks = |way| {
            f32::from(
                self.down
                    .iter()
                    .any(|source| source.purpose(bindings) == Some(way)),
            )
        };
        let movement = match (key_use, Purpose::WALKING.map(walks)) {
            (KeyUse::Walking, [forward, left, back, right]) => vec2(right - left, forward - back),
            (KeyUse::Rebinding, _) => Vec2::ZERO,
            _ => MENU_KEYS.map(axis).into(),
        };
        (movement, LOOK_KEYS.map(axis).into(), axis(ZOOM_KEYS))
    }

    fn apply(&mut self, event: Event, input: &mut Input) {
        if let Event::Down(Source::Pad(number, button)) = event
            && Some(number) != self.second_pad
            && *self.first_pad.get_or_insert(number) != number
            && button == Button::Start
        {
            self.second_pad.get_or_insert(number);
        }
        match event {
            Event::Down(source) if self.is_second(source) => self.down.push(source),
            Event::Down(source) => {
                self.device = if let Source::Pad(number, _) = source {
                    self.make(number)
                } else {
                    Device::Keyboard
                };
                input.struck = source.control();
                self.down.push(source);
            }
            Event::Up(source) => self.down.retain(|&other| other != source),
            Event::Lean(number, axis, lean) => self.touch(number, |pad| match axis {
                Axis::LeftStickX => pad.left.x = lean,
                Axis::LeftStickY => pad.left.y = lean,
                Axis::RightStickX => pad.right.x = lean,
                Axis::RightStickY => pad.right.y = lean,
                _ => {}
            }),
            Event::Pull(number, button, pull) => self.touch(number, |pad| match button {
                Button::LeftTrigger2 => pad.triggers.x = pull,
                Button::RightTrigger2 => pad.triggers.y = pull,
                _ => {}
            }),
            Event::Unplugged(number) => {
                self.pads.remove(&number);
                self.down
                    .retain(|source| !matches!(source, Source::Pad(pad, _) if *pad == number));
                self.first_pad.take_if(|first| *first == number);
                if self
                    .second_pad
                    .take_if(|second| *second == number)
                    .is_none()
                {
                    input.unplugged = true;
                    self.device = Device::Keyboard;
                }
            }
            Event::Pointer(place) => {
                if std::mem::replace(&mut self.pointer, place) != place {
                    self.device = Device::Keyboard;
                }
            }
            Event::Wheel(notches) => input.wheel += notches,
            Event::Typed(text) => input
                .typed
                .extend(text.chars().filter(|symbol| !symbol.is_control())),
            Event::Pasted(text) => input.pasted = Some(text),
            Event::Edited(edit) => input.edit = Some(edit),
            Event::Composing(text) => self.composing = text,
            Event::Label(key, label) | Event::PressedLabel(key, label) => {
                let name = keys::name(key);
                if *self.labels.get(&name).unwrap_or(&name) != label {
                    self.labels.insert(name.clone(), label.clone());
                    input.key_labels.push((name, label));
                }
            }
            Event::FocusLost => self.down.retain(|source| matches!(source, Source::Pad(..))),
        }
    }

    /// Changes a pad's analogue state. A stick that only drifts does not take the prompts over.
    fn touch(&mut self, number: usize, change: impl FnOnce(&mut Pad)) {
        let pad = self.pads.entry(number).or_default();
        change(pad);
        if pad.reading() != Pad::default().reading() && Some(number) != self.second_pad {
            self.device = self.make(number);
        }
    }

    fn make(&self, number: usize) -> Device {
        self.makes.get(&number).copied().unwrap_or(Device::Pad)
    }
}

fn is_prompted(key: KeyCode, bindings: &Bindings) -> bool {
    !keys::fixed_actions(key).is_empty() || Source::Key(key).purpose(bindings).is_some()
}

/// Rescales a stick's lean and keeps its direction, so that a gentle diagonal stays a diagonal.
fn dead_zone(stick: Vec2) -> Vec2 {
    let (inner, outer) = LIVE_ZONE;
    let strength = (stick.length() - inner) / (outer - inner);
    if strength > 0.0 {
        stick.normalize_or_zero() * strength.min(1.0)
    } else {
        Vec2::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::{Action, Control, Controls};

    fn after(mapper: &mut Mapper, events: &[Event]) -> Input {
        mapper.queue.extend(events.iter().cloned());
        (0..=events.len())
            .map(|_| mapper.next_input(&Bindings::default(), KeyUse::Walking))
            .last()
            .unwrap()
    }

    #[test]
    fn taps_within_one_slow_frame_all_arrive_in_order() {
        let mut mapper = Mapper::default();
        for key in [
            KeyCode::ArrowDown,
            KeyCode::ArrowDown,
            KeyCode::Enter,
            KeyCode::ArrowUp,
        ]
        .map(Source::Key)
        {
            mapper.queue.extend([Event::Down(key), Event::Up(key)]);
        }
        let mut controls = Controls::default();
        let mut presses = Vec::new();
        for _ in 0..10 {
            controls.advance(&mapper.next_input(&Bindings::default(), KeyUse::Walking));
            presses.extend(
                Action::ALL
                    .into_iter()
                    .filter(|&action| controls.pressed(action)),
            );
        }
        assert_eq!(
            presses,
            [
                Action::Down,
                Action::Down,
                Action::Accept,
                Action::Submit,
                Action::Up
            ]
        );
    }

    #[test]
    fn rebound_keys_walk_while_menus_keep_theirs_and_text_takes_both() {
        let mut bindings = Bindings::default();
        bindings.bind(Purpose::WalkForward, &Control::Key("E".into()));
        let press = |key, key_use| {
            let mut mapper = Mapper::default();
            mapper.push(Event::Down(Source::Key(key)));
            let input = mapper.next_input(&bindings, key_use);
            (input.movement.y, Vec::from(input.held))
        };
        assert_eq!(
            press(KeyCode::KeyE, KeyUse::Walking),
            (1.0, vec![Action::NextTab])
        );
        assert_eq!(
            press(KeyCode::KeyW, KeyUse::Walking),
            (0.0, vec![Action::Interact])
        );
        assert_eq!(press(KeyCode::KeyW, KeyUse::Menus).0, 1.0);
        assert_eq!(press(KeyCode::KeyE, KeyUse::Text), (0.0, vec![]));
    }

    #[test]
    fn the_dead_zone_is_round_and_keeps_the_direction() {
        assert_eq!(dead_zone(vec2(0.14, 0.14)), Vec2::ZERO);
        assert_eq!(dead_zone(Vec2::NAN), Vec2::ZERO);
        // 0.575 is half way from 0.2 to 0.95.
        assert!(dead_zone(vec2(0.28, 0.96) * 0.575).abs_diff_eq(vec2(0.14, 0.48), 1e-6));
        assert!((dead_zone(Vec2::ONE).length() - 1.0).abs() < 1e-6);
    }

    #[test]
    fn two_keys_walk_no_faster_than_one() {
        let keys = [KeyCode::KeyW, KeyCode::KeyA].map(|key| Event::Down(Source::Key(key)));
        let movement = after(&mut Mapper::default(), &keys).movement;
        assert!(movement.abs_diff_eq(vec2(-1.0, 1.0) * 0.5_f32.sqrt(), 1e-6));
    }

    #[test]
    fn an_unplugged_pad_lets_go_of_everything_and_leaves_the_other_alone() {
        let mut mapper = Mapper::default();
        let events = [
            Event::Down(Source::Pad(0, Button::RightTrigger)),
            Event::Lean(0, Axis::LeftStickY, 1.0),
            Event::Pull(1, Button::RightTrigger2, 1.0),
        ];
        let before = after(&mut mapper, &events);
        assert!(before.held.contains(Action::Run) && before.movement == Vec2::Y);
        assert_eq!(
            after(&mut mapper, &[Event::Unplugged(0)]),
            Input {
                zoom: 1.0,
                ..Input::default()
            }
        );
    }

    #[test]
    fn another_pad_is_a_second_player_s_from_its_start_button_until_it_is_unplugged() {
        let mut mapper = Mapper::default();
        let events = [
            Event::Down(Source::Pad(3, Button::Start)),
            Event::Lean(5, Axis::LeftStickY, 1.0),
        ];
        let shared = after(&mut mapper, &events);
        assert_eq!((shared.second, shared.movement), (None, Vec2::Y));
        let events = [
            Event::Up(Source::Pad(3, Button::Start)),
            Event::Down(Source::Pad(5, Button::Start)),
        ];
        let apart = after(&mut mapper, &events);
        let second = apart.second.unwrap();
        assert!(second.held.contains(Action::Start) && !apart.held.contains(Action::Start));
        assert_eq!((second.movement, apart.movement), (Vec2::Y, Vec2::ZERO));
        mapper.push(Event::Unplugged(5));
        let left = mapper.next_input(&Bindings::default(), KeyUse::Walking);
        assert_eq!((left.second, left.unplugged), (None, false));
    }

    #[test]
    fn prompts_follow_the_last_device_but_not_a_drifting_stick() {
        let mut mapper = Mapper::default();
        assert_eq!(
            after(&mut mapper, &[Event::Lean(0, Axis::RightStickX, 0.1)]).device,
            Device::Keyboard
        );
        assert_eq!(
            after(&mut mapper, &[Event::Lean(0, Axis::RightStickX, 0.6)]).device,
            Device::Pad
        );
        assert_eq!(
            after(&mut mapper, &[Event::Pointer(Vec2::splat(0.5))]).device,
            Device::Keyboard
        );
    }

    #[test]
    fn losing_the_window_s_focus_lets_go_of_the_keys() {
        let events = [Event::Down(Source::Key(KeyCode::KeyW)), Event::FocusLost];
        assert_eq!(after(&mut Mapper::default(), &events).movement, Vec2::ZERO);
    }
}
