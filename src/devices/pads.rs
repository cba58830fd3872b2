//! Translates gilrs's events, and shakes the pads.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use super::event::{Event, Source};
use super::mapper::Mapper;
use crate::action::Device;

pub(super) struct Pads {
    /// `None` where the system has no way to list pads.
    gilrs: Option<Gilrs>,
    /// The last rumble, which stops if it is dropped.
    shake: Option<Effect>,
}

impl Pads {
    pub(super) fn open() -> Self {
        // The default filters add a dead zone that differs between systems, on top of the mapper's.
        let gilrs = GilrsBuilder::new()
            .with_default_filters(false)
            .set_update_state(false)
            .build()
            .ok();
        Self { gilrs, shake: None }
    }

    /// Gives news of a pad that came or went.
    pub(super) fn poll(&mut self, mapper: &mut Mapper) -> Option<&'static str> {
        let gilrs = self.gilrs.as_mut()?;
        let mut news = None;
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let number = usize::from(event.id);
            let pad = gilrs.connected_gamepad(event.id);
            mapper
                .makes
                .insert(number, make(pad.and_then(|pad| pad.vendor_id())));
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    mapper.push(Event::Down(Source::Pad(number, button)))
                }
                EventType::ButtonReleased(button, _) => {
                    mapper.push(Event::Up(Source::Pad(number, button)))
                }
                EventType::ButtonChanged(button, pull, _) => {
                    mapper.push(Event::Pull(number, button, pull))
                }
                EventType::AxisChanged(axis, lean, _) => {
                    let has_right_stick =
                        pad.is_some_and(|pad| pad.axis_code(Axis::RightStickX).is_some());
                    mapper.push(axis_event(number, axis, lean, has_right_stick));
                }
                EventType::Connected => news = Some("Gamepad connected"),
                EventType::Disconnected => {
                    mapper.push(Event::Unplugged(number));
                    news = Some("Gamepad disconnected");
                }
                _ => {}
            }
        }
        news
    }

    pub(super) fn rumble(&mut self, strength: f32, seconds: f32) {
        // gilrs cannot shake a browser's pads, and finds none that is able.
        #[cfg(web)]
        crate::platform::browser::page::rumble(strength, seconds);
        let Some(gilrs) = &mut self.gilrs else { return };
        let able: Vec<_> = gilrs
            .gamepads()
            .filter(|(_, pad)| pad.is_ff_supported())
            .map(|(id, _)| id)
            .collect();
        if able.is_empty() {
            return;
        }
        let play_for = Ticks::from_ms((1000.0 * seconds) as u32);
        let motor = BaseEffect {
            kind: BaseEffectType::Strong {
                magnitude: (strength * f32::from(u16::MAX)) as u16,
            },
            scheduling: Replay {
                play_for,
                ..Replay::default()
            },
            ..BaseEffect::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(motor)
            .repeat(Repeat::For(play_for))
            .gamepads(&able)
            .finish(gilrs);
        self.shake = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

/// A pad that gilrs has no mapping for reports two Z axes. They are its triggers, which rest at −1; or, if it has
/// no other right stick, that stick.
fn axis_event(pad: usize, axis: Axis, lean: f32, has_right_stick: bool) -> Event {
    match (axis, has_right_stick) {
        (Axis::LeftZ, true) => Event::Pull(pad, Button::LeftTrigger2, (lean + 1.0) / 2.0),
        (Axis::RightZ, true) => Event::Pull(pad, Button::RightTrigger2, (lean + 1.0) / 2.0),
        (Axis::LeftZ, false) => Event::Lean(pad, Axis::RightStickX, lean),
        (Axis::RightZ, false) => Event::Lean(pad, Axis::RightStickY, -lean),
        _ => Event::Lean(pad, axis, lean),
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

#[test]
fn an_unmapped_pad_s_z_axes_zoom() {
    use crate::action::{Bindings, KeyUse};
    let mut mapper = Mapper::default();
    let mut zoom = |axis, lean| {
        mapper.push(axis_event(0, axis, lean, true));
        mapper.next_input(&Bindings::default(), KeyUse::Menus).zoom
    };
    assert_eq!(
        [
            zoom(Axis::RightZ, 1.0),
            zoom(Axis::RightZ, -1.0),
            zoom(Axis::LeftZ, 1.0)
        ],
        [1.0, 0.0, -1.0]
    );
}
