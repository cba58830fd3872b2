//! Translates the window's keyboard, mouse and touch events.

use winit::event::{Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
#[cfg(not(web))]
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::clipboard::Clipboard;
use super::event::{Event, Source};
use super::layout;
use super::mapper::Mapper;
use super::touch::Fingers;
use crate::action::{Caret, Edit};
use crate::platform::Instant;
use crate::window::Window;

/// Points that a trackpad scrolls for one notch of a wheel: about what a list moves for one.
const POINTS_A_NOTCH: f32 = 72.0;
const IS_MAC: bool = cfg!(target_os = "macos");

pub(super) struct Desk {
    modifiers: ModifiersState,
    fingers: Fingers,
}

impl Desk {
    pub(super) fn new(mapper: &mut Mapper) -> Self {
        read_layout(mapper);
        Self {
            modifiers: ModifiersState::empty(),
            fingers: Fingers::default(),
        }
    }

    pub(super) fn translate(
        &mut self,
        window: &Window,
        event: &WindowEvent,
        clipboard: &mut Clipboard,
        mapper: &mut Mapper,
    ) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A key that was down when the window got the focus was meant for another.
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => self.key(event, clipboard, mapper),
            WindowEvent::Ime(Ime::Commit(text)) => mapper.push(Event::Typed(text.clone())),
            WindowEvent::Ime(Ime::Preedit(text, _)) => mapper.push(Event::Composing(text.clone())),
            WindowEvent::Ime(Ime::Disabled) => mapper.push(Event::Composing(String::new())),
            // While a button is held, these two keep coming from outside the window.
            WindowEvent::CursorMoved { position, .. } => {
                mapper.push(Event::Pointer(window.share(*position)))
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let source = Source::Mouse(*button);
                mapper.push(if state.is_pressed() {
                    Event::Down(source)
                } else {
                    Event::Up(source)
                });
            }
            WindowEvent::Touch(touch) => {
                let events = self.fingers.translate(
                    touch.id,
                    touch.phase,
                    window.share(touch.location),
                    Instant::now(),
                );
                events.into_iter().for_each(|event| mapper.push(event));
            }
            WindowEvent::MouseWheel { delta, .. } => {
                mapper.push(Event::Wheel(notches(*delta, window.scale())))
            }
            // The layout may have been changed meanwhile.
            WindowEvent::Focused(true) => read_layout(mapper),
            WindowEvent::Focused(false) => mapper.push(Event::FocusLost),
            _ => {}
        }
    }

    fn key(&self, event: &KeyEvent, clipboard: &mut Clipboard, mapper: &mut Mapper) {
        let place = if let PhysicalKey::Code(code) = event.physical_key {
            Some(code)
        } else {
            None
        };
        if !event.state.is_pressed() {
            return place
                .into_iter()
                .for_each(|key| mapper.push(Event::Up(Source::Key(key))));
        }
        #[cfg(not(web))]
        let unmodified = IS_MAC.then(|| event.key_without_modifiers());
        #[cfg(web)]
        let unmodified = self.modifiers.is_empty().then(|| event.logical_key.clone());
        if let (Some(key), Some(Key::Character(text))) = (place, unmodified) {
            text.chars()
                .take(1)
                .for_each(|symbol| mapper.push(Event::PressedLabel(key, layout::label(symbol))));
        }
        let meaning = meaning(
            &event.logical_key,
            place,
            event.text.as_deref(),
            self.modifiers,
            IS_MAC,
        );
        match meaning {
            // A browser pastes by itself.
            Some(Meaning::Paste) if !event.repeat && !cfg!(web) => {
                clipboard.ask_to_paste();
                mapper.push(Event::Pasted(clipboard.take_pasted().unwrap_or_default()));
            }
            Some(Meaning::Edit(edit)) => mapper.push(Event::Edited(edit)),
            Some(Meaning::Text(text)) => mapper.push(Event::Typed(text)),
            _ => {}
        }
        // macOS sends no release for a key that was pressed with Cmd.
        if let Some(key) = place.filter(|_| !event.repeat && !self.modifiers.super_key()) {
            mapper.push(Event::Down(Source::Key(key)));
        }
    }
}

fn read_layout(mapper: &mut Mapper) {
    layout::labels()
        .into_iter()
        .for_each(|(key, label)| mapper.push(Event::Label(key, label)));
}

/// winit gives a wheel's turn in notches on every system, and a trackpad's in pixels.
fn notches(delta: MouseScrollDelta, pixels_a_point: f32) -> f32 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / pixels_a_point / POINTS_A_NOTCH,
    }
}

/// What a press means to a text field.
#[derive(Debug, PartialEq)]
enum Meaning {
    Text(String),
    Edit(Edit),
    Paste,
}

fn meaning(
    symbol: &Key,
    place: Option<KeyCode>,
    text: Option<&str>,
    modifiers: ModifiersState,
    is_mac: bool,
) -> Option<Meaning> {
    // Windows reports AltGr, which types letters, as Ctrl and Alt.
    let is_command = modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key());
    let by_word = if is_mac {
        modifiers.alt_key()
    } else {
        modifiers.control_key()
    };
    let to_the_end = is_mac && modifiers.super_key();
    let [left, right] = match (to_the_end, by_word) {
        (true, _) => [Caret::Home, Caret::End],
        (_, true) => [Caret::WordLeft, Caret::WordRight],
        _ => [Caret::Left, Caret::Right],
    };
    let moved = |to| {
        Some(Meaning::Edit(Edit::Move {
            to,
            selecting: modifiers.shift_key(),
        }))
    };
    match symbol {
        Key::Named(NamedKey::ArrowLeft) => moved(left),
        Key::Named(NamedKey::ArrowRight) => moved(right),
        Key::Named(NamedKey::Home | NamedKey::ArrowUp) => moved(Caret::Home),
        Key::Named(NamedKey::End | NamedKey::ArrowDown) => moved(Caret::End),
        Key::Named(NamedKey::Backspace) => Some(Meaning::Edit(Edit::Delete(left))),
        Key::Named(NamedKey::Delete) => Some(Meaning::Edit(Edit::Delete(right))),
        Key::Named(NamedKey::Insert) if modifiers.shift_key() => Some(Meaning::Paste),
        Key::Named(NamedKey::Paste) => Some(Meaning::Paste),
        Key::Character(typed) if is_command => match shortcut_letter(typed, place)? {
            'a' => Some(Meaning::Edit(Edit::SelectAll)),
            'c' => Some(Meaning::Edit(Edit::Copy)),
            'x' => Some(Meaning::Edit(Edit::Cut)),
            'v' => Some(Meaning::Paste),
            _ => None,
        },
        Key::Character(_) | Key::Named(NamedKey::Space) => {
            text.map(|text| Meaning::Text(text.into()))
        }
        _ => None,
    }
}

/// The Latin letter that a key types, or on a layout with none, the one that a US keyboard has in its place.
fn shortcut_letter(typed: &str, place: Option<KeyCode>) -> Option<char> {
    let name = if typed.is_ascii() {
        typed.into()
    } else {
        super::keys::name(place?)
    };
    name.to_ascii_lowercase().parse().ok()
}

#[cfg(test)]
mod tests {
    use winit::dpi::PhysicalPosition;

    use super::*;

    fn letter(typed: &str, place: KeyCode, modifiers: ModifiersState) -> Option<Meaning> {
        meaning(
            &Key::Character(typed.into()),
            Some(place),
            Some(typed),
            modifiers,
            false,
        )
    }

    #[test]
    fn paste_goes_by_the_letter_or_else_by_the_place() {
        let control = ModifiersState::CONTROL;
        assert_eq!(
            letter("м", KeyCode::KeyV, control),
            Some(Meaning::Paste),
            "Russian"
        );
        assert_eq!(
            letter("v", KeyCode::Period, control),
            Some(Meaning::Paste),
            "Dvorak"
        );
        assert_eq!(letter("k", KeyCode::KeyV, control), None, "Dvorak");
        assert_eq!(
            letter("@", KeyCode::KeyV, control | ModifiersState::ALT),
            Some(Meaning::Text("@".into())),
            "AltGr"
        );
    }

    #[test]
    fn arrows_and_function_keys_type_nothing_whatever_text_comes_with_them() {
        let press = |key, text| {
            meaning(
                &Key::Named(key),
                None,
                Some(text),
                ModifiersState::empty(),
                true,
            )
        };
        assert_eq!(press(NamedKey::F5, "\u{F708}"), None);
        let left = Edit::Move {
            to: Caret::Left,
            selecting: false,
        };
        assert_eq!(
            press(NamedKey::ArrowLeft, "\u{F702}"),
            Some(Meaning::Edit(left))
        );
    }

    #[test]
    fn a_trackpad_s_many_small_events_add_up_to_few_notches() {
        let pixels = MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, 4.0));
        assert!((36.0 * notches(pixels, 2.0) - 1.0).abs() < 1e-6);
        assert_eq!(notches(MouseScrollDelta::LineDelta(0.0, 0.25), 2.0), 0.25);
    }
}
