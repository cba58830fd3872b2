//! The page's canvas, through winit and WebGL2. The browser owns the loop, so [`run`] returns at once.

use std::ops::ControlFlow;

use glam::{DVec2, UVec2};
use wasm_bindgen::JsCast;
use web_sys::WebGl2RenderingContext;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{WindowAttributes, WindowId};

use super::{App, Outcome, Window};
use crate::gl::Gpu;
use crate::platform::browser::page;

/// More pixels than this to a point cost much, and cannot be seen.
const FINEST_SCALE: f64 = 2.0;

type Start = Box<dyn FnOnce(&Window) -> Outcome<Box<dyn App>>>;

pub(super) struct Surface {
    window: winit::window::Window,
    context: WebGl2RenderingContext,
    /// With none, it fills the page.
    fixed_size: Option<UVec2>,
    size: UVec2,
}

impl Surface {
    fn open(event_loop: &ActiveEventLoop, fixed_size: Option<UVec2>) -> Outcome<Self> {
        // The page keeps keys and touches from the browser itself, so that its shortcuts and pasting still work.
        let mut attributes = WindowAttributes::default()
            .with_canvas(Some(page::canvas()))
            .with_prevent_default(false);
        attributes.inner_size = fixed_size.map(|size| PhysicalSize::new(size.x, size.y).into());
        // The page has made the context already.
        let context = page::canvas().get_context("webgl2").ok().flatten();
        let mut surface = Self {
            window: event_loop.create_window(attributes.with_title("Flaneur"))?,
            context: context
                .ok_or("this browser has no WebGL2")?
                .unchecked_into(),
            fixed_size,
            size: UVec2::ZERO,
        };
        surface.fit();
        Ok(surface)
    }

    pub(super) fn window(&self) -> &winit::window::Window {
        &self.window
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    /// In the pixels that events are given in.
    pub(super) fn pointer_size(&self) -> UVec2 {
        self.size_at(self.window.scale_factor())
    }

    fn size_at(&self, scale: f64) -> UVec2 {
        let canvas = page::canvas();
        let points = DVec2::new(canvas.client_width().into(), canvas.client_height().into());
        (points * scale).round().as_uvec2().max(UVec2::ONE)
    }

    /// Gives the canvas as many pixels as it covers.
    fn fit(&mut self) {
        let size = self
            .fixed_size
            .unwrap_or_else(|| self.size_at(self.window.scale_factor().min(FINEST_SCALE)));
        if std::mem::replace(&mut self.size, size) != size {
            page::canvas().set_width(size.x);
            page::canvas().set_height(size.y);
        }
    }
}

/// Runs what `start` makes on the page's canvas. An error from then on is shown by the page.
pub fn run(
    size: Option<UVec2>,
    start: impl FnOnce(&Window) -> Outcome<Box<dyn App>> + 'static,
) -> Outcome {
    EventLoop::new()?.spawn_app(Runner {
        start: Some((size, Box::new(start))),
        running: None,
    });
    Ok(())
}

/// A page has only the one canvas.
pub fn with_hidden(_: impl FnOnce(&Window) -> Outcome) -> Outcome {
    Err("a browser has no hidden windows".into())
}

struct Runner {
    start: Option<(Option<UVec2>, Start)>,
    running: Option<(Box<dyn App>, Window)>,
}

impl Runner {
    fn frame(app: &mut dyn App, window: &mut Window) -> Outcome<ControlFlow<()>> {
        window.surface.window.request_redraw();
        if page::take_context_loss() {
            window.gpu.abandon();
        }
        if window.surface.context.is_context_lost() {
            return Ok(ControlFlow::Continue(()));
        }
        if window.gpu.is_abandoned() {
            window.gpu = Gpu::of_page(window.surface.context.clone())?;
            app.renew(window)?;
        }
        window.surface.fit();
        if let Some(path) = page::take_dropped() {
            app.event(window, &WindowEvent::DroppedFile(path.into()));
        }
        app.frame(window)
    }

    fn end(&mut self, outcome: Outcome) {
        let finished = self
            .running
            .take()
            .map(|(mut app, window)| app.finish(&window));
        let outcome = outcome.and(finished.unwrap_or(Ok(())));
        page::end(outcome.err().map(|error| error.to_string()));
    }
}

impl ApplicationHandler for Runner {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((size, start)) = self.start.take() else {
            return;
        };
        let started = Surface::open(event_loop, size).and_then(|surface| {
            let window = Window {
                gpu: Gpu::of_page(surface.context.clone())?,
                surface,
            };
            window.surface.window.request_redraw();
            Ok((start(&window)?, window))
        });
        match started {
            Ok(running) => self.running = Some(running),
            Err(error) => self.end(Err(error)),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((app, window)) = &mut self.running else {
            return;
        };
        if event != WindowEvent::RedrawRequested {
            return app.event(window, &event);
        }
        match Self::frame(&mut **app, window) {
            Ok(ControlFlow::Continue(())) => {}
            // Shaders fail to compile in a context that has just been lost. The next one gets another try.
            Err(_) if window.surface.context.is_context_lost() => {}
            ended => self.end(ended.map(drop)),
        }
    }

    /// The page is being left. It may never run again, and so saves as if it were hidden.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some((app, window)) = &mut self.running {
            app.event(window, &WindowEvent::Occluded(true));
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.suspended(event_loop);
    }
}
