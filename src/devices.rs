//! Pads, the keyboard and the mouse, as one stream of [`Input`].
//!
//! This file only translates each library's events; `mapper` decides what they mean, and is tested with
//! no hardware. Any number of pads may come and go, and none is needed.

mod bindings;
mod mapper;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{EventType, Gilrs};
use glam::vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods, window};

use crate::action::{Bindings, Device, Input};
use bindings::Source;
use mapper::{Event, Mapper};

/// Everything that the player can touch. It needs an open window.
pub struct Devices {
    /// `None` where the system has no way to list pads.
    pads: Option<Gilrs>,
    subscriber: usize,
    mapper: Mapper,
    /// The last rumble, which stops if it is dropped.
    shake: Option<Effect>,
}

impl Devices {
    /// Starts listening.
    pub fn open() -> Self {
        Self {
            pads: Gilrs::new().ok(),
            subscriber: register_input_subscriber(),
            mapper: Mapper::default(),
            shake: None,
        }
    }

    /// Gathers what happened since the last frame. Gives news of a pad that came or went.
    pub fn poll(&mut self) -> Option<&'static str> {
        repeat_all_miniquad_input(&mut WindowEvents(&mut self.mapper), self.subscriber);
        let mut news = None;
        while let Some(event) = self.pads.as_mut().and_then(Gilrs::next_event) {
            let pad = usize::from(event.id);
            let vendor = self.pads.as_ref().and_then(|pads| pads.connected_gamepad(event.id)?.vendor_id());
            self.mapper.makes.insert(pad, make(vendor));
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    self.mapper.push(Event::Down(Source::Pad(pad, button)))
                }
                EventType::ButtonReleased(button, _) => self.mapper.push(Event::Up(Source::Pad(pad, button))),
                EventType::ButtonChanged(button, pull, _) => self.mapper.push(Event::Pull(pad, button, pull)),
                EventType::AxisChanged(axis, lean, _) => self.mapper.push(Event::Lean(pad, axis, lean)),
                EventType::Connected => news = Some("Gamepad connected"),
                EventType::Disconnected => {
                    self.mapper.push(Event::Unplugged(pad));
                    news = Some("Gamepad disconnected");
                }
                _ => {}
            }
        }
        news
    }

    /// Shakes every pad that can be shaken, with a strength from 0 to 1.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        let Some(pads) = &mut self.pads else { return };
        let able: Vec<_> =
            pads.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
        if able.is_empty() {
            return;
        }
        let (magnitude, play_for) =
            ((strength * f32::from(u16::MAX)) as u16, Ticks::from_ms((1000.0 * seconds) as u32));
        let motor = BaseEffect {
            kind: BaseEffectType::Strong { magnitude },
            scheduling: Replay { play_for, ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect =
            EffectBuilder::new().add_effect(motor).repeat(Repeat::For(play_for)).gamepads(&able).finish(pads);
        self.shake = effect.ok().filter(|effect| effect.play().is_ok());
    }

    /// The input for the next step.
    pub fn next_input(&mut self, bindings: &Bindings) -> Input {
        Input { aspect: window_aspect(), ..self.mapper.next_input(bindings) }
    }
}

/// A pad's make, from its USB vendor.
fn make(vendor: Option<u16>) -> Device {
    match vendor {
        Some(0x054C) => Device::PlayStation,
        Some(0x057E) => Device::Switch,
        _ => Device::Pad,
    }
}

/// The window's width over its height.
pub fn window_aspect() -> f32 {
    let (width, height) = window::screen_size();
    width.max(1.0) / height.max(1.0)
}

/// The start of the clipboard's text: more than any name or share code needs.
pub fn clipboard() -> String {
    window::clipboard_get().unwrap_or_default().chars().take(4096).collect()
}

/// Takes the window's events in the order in which they happened, which macroquad's own queries lose.
struct WindowEvents<'a>(&'a mut Mapper);

impl EventHandler for WindowEvents<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        if key == KeyCode::V && (modifiers.ctrl || modifiers.logo) && !repeat {
            clipboard().chars().for_each(|character| self.0.push(Event::Typed(character)));
        }
        if !repeat {
            self.0.push(Event::Down(Source::Key(key)));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.0.push(Event::Up(Source::Key(key)));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        if !modifiers.logo && (modifiers.alt || !modifiers.ctrl) {
            self.0.push(Event::Typed(character));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let (width, height) = window::screen_size();
        self.0.push(Event::Pointer(vec2(x / width.max(1.0), y / height.max(1.0))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.0.push(Event::Down(Source::Mouse(button)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.0.push(Event::Up(Source::Mouse(button)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        // A notch is 1 on X11 and 120 on Windows.
        self.0.push(Event::Wheel(y.clamp(-1.0, 1.0)));
    }

    fn window_minimized_event(&mut self) {
        self.0.push(Event::FocusLost);
    }
}
