//! Pads, the keyboard, the mouse and fingers, as one stream of [`Input`].
//!
//! `desk` and `pads` only translate each library's events; `mapper` decides what they mean, and is tested with
//! no hardware. Any number of pads may come and go, and none is needed.

mod clipboard;
mod desk;
mod event;
mod keys;
mod layout;
mod mapper;
mod pads;
mod touch;

use winit::event::WindowEvent;

use crate::action::{Bindings, Input, KeyUse};
use crate::window::Window;
use desk::Desk;
use mapper::Mapper;
use pads::Pads;

pub use clipboard::Clipboard;

/// Everything that the player can touch.
pub struct Devices {
    desk: Desk,
    pads: Pads,
    mapper: Mapper,
}

impl Devices {
    /// Starts listening.
    pub fn open(window: &Window) -> Self {
        window.claim_keyboard();
        let mut mapper = Mapper::default();
        Self {
            desk: Desk::new(&mut mapper),
            pads: Pads::open(),
            mapper,
        }
    }

    /// Takes one of the window's events.
    pub fn handle(&mut self, window: &Window, event: &WindowEvent, clipboard: &mut Clipboard) {
        self.desk
            .translate(window, event, clipboard, &mut self.mapper);
    }

    /// Gathers what the pads did since the last frame. Gives news of one that came or went.
    pub fn poll(&mut self) -> Option<&'static str> {
        self.pads.poll(&mut self.mapper)
    }

    /// Shakes every pad that can be shaken, with a strength from 0 to 1.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.pads.rumble(strength, seconds);
    }

    /// The input for the next step.
    pub fn next_input(&mut self, bindings: &Bindings, key_use: KeyUse) -> Input {
        self.mapper.next_input(bindings, key_use)
    }
}
