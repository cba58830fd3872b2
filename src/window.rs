//! The window and its GL context, on a desktop or in a page.

#[cfg(web)]
mod browser;
#[cfg(not(web))]
mod desktop;

use std::error::Error;
use std::ops::ControlFlow;
use std::time::Duration;

use glam::{UVec2, Vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;

use crate::gl::Gpu;
#[cfg(web)]
use browser::Surface;
#[cfg(web)]
pub use browser::{run, with_hidden};
#[cfg(not(web))]
use desktop::Surface;
#[cfg(not(web))]
pub use desktop::{run, with_hidden};

/// A frame's length where the screen does not tell its own, or where there is nothing to wait for.
const USUAL_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What runs in a window.
pub trait App {
    fn event(&mut self, window: &Window, event: &WindowEvent);

    /// Draws a frame, which is then shown; or says that there will be no more.
    fn frame(&mut self, window: &Window) -> Outcome<ControlFlow<()>>;

    /// Makes again all that was on the GPU, after a browser has lost its context and given another.
    #[cfg(web)]
    fn renew(&mut self, window: &Window) -> Outcome;

    /// Called once, however the run ends.
    fn finish(&mut self, window: &Window) -> Outcome;
}

/// An open window.
pub struct Window {
    gpu: Gpu,
    surface: Surface,
}

impl Window {
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// In pixels, and never empty.
    pub fn size(&self) -> UVec2 {
        self.surface.size()
    }

    /// A place that an event gives, as a share of the window.
    pub fn share(&self, place: PhysicalPosition<f64>) -> Vec2 {
        #[cfg(web)]
        let size = self.surface.pointer_size();
        #[cfg(not(web))]
        let size = self.size();
        Vec2::new(place.x as f32, place.y as f32) / size.as_vec2()
    }

    /// Pixels to one of the system's points.
    pub fn scale(&self) -> f32 {
        self.surface.window().scale_factor() as f32
    }

    /// The time between refreshes of the screen that it is on.
    pub fn refresh_period(&self) -> Duration {
        let millihertz = self
            .surface
            .window()
            .current_monitor()
            .and_then(|it| it.refresh_rate_millihertz());
        millihertz
            .filter(|&rate| rate > 0)
            .map_or(USUAL_FRAME, |rate| Duration::from_secs(1000) / rate)
    }

    /// Leaving full screen gives the window back its size and place.
    pub fn set_full_screen(&self, is_full: bool) {
        #[cfg(web)]
        crate::platform::browser::page::set_full_screen(is_full);
        #[cfg(not(web))]
        self.surface
            .window()
            .set_fullscreen(is_full.then_some(winit::window::Fullscreen::Borderless(None)));
    }

    /// Turns the system's input method on, with its candidates under this pixel; or off.
    pub fn set_text_input(&self, caret: Option<UVec2>) {
        let window = self.surface.window();
        window.set_ime_allowed(caret.is_some());
        if let Some(caret) = caret {
            window.set_ime_cursor_area(
                PhysicalPosition::new(caret.x, caret.y),
                PhysicalSize::new(1, 1),
            );
        }
    }

    /// Takes the keyboard on a desktop where nothing would ever hand it over.
    pub fn claim_keyboard(&self) {
        #[cfg(target_os = "linux")]
        desktop::focus_without_manager(self.surface.window().id().into());
    }
}
