//! A desktop's window, through winit and glutin. It opens, or says in one line why it cannot.

mod context;
#[cfg(target_os = "linux")]
mod x11;

use std::error::Error;
use std::ops::ControlFlow;
use std::panic;

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{WindowAttributes, WindowId};

use super::{App, Outcome, USUAL_FRAME, Window};
pub(super) use context::Surface;
#[cfg(target_os = "linux")]
pub(super) use x11::focus_without_manager;

/// The usual size, in the system's points.
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// Opens a window of `size` pixels, or of the usual size, and runs what `start` makes until that or the user ends
/// it. A process can do this once, on its main thread.
pub fn run(size: Option<UVec2>, start: impl FnOnce(&Window) -> Outcome<Box<dyn App>>) -> Outcome {
    let size: Size = match size {
        Some(size) => PhysicalSize::new(size.x, size.y).into(),
        // X11 has no scale of its own, and winit's guess from the screen's millimetres is often a little off.
        None if cfg!(target_os = "linux") => {
            PhysicalSize::new(USUAL_SIZE.width, USUAL_SIZE.height).into()
        }
        None => USUAL_SIZE.into(),
    };
    open(
        WindowAttributes::default().with_inner_size(size),
        |window| start(window).map(Some),
    )
}

/// Runs `work` with a window that is never shown, for the sake of its GL context.
pub fn with_hidden(work: impl FnOnce(&Window) -> Outcome) -> Outcome {
    open(WindowAttributes::default().with_visible(false), |window| {
        work(window).map(|()| None)
    })
}

fn open(
    attributes: WindowAttributes,
    start: impl FnOnce(&Window) -> Outcome<Option<Box<dyn App>>>,
) -> Outcome {
    let mut runner = Runner {
        start: Some((attributes.with_title("Flaneur"), start)),
        running: None,
        wheel_button_released: false,
        outcome: Ok(()),
    };
    event_loop().map_err(cannot_open)?.run_app(&mut runner)?;
    runner.outcome
}

fn event_loop() -> Result<EventLoop<()>, String> {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    if cfg!(target_os = "linux") && display.is_empty() {
        return Err("there is no display (DISPLAY is not set); try xvfb-run".into());
    }
    let mut builder = EventLoop::builder();
    // Tests do not run on the main thread.
    #[cfg(all(test, target_os = "linux"))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    // winit panics if a library or an extension is missing, which is an error like any other.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build()));
    panic::set_hook(usual_hook);
    match built {
        Ok(Ok(event_loop)) => Ok(event_loop),
        // Its message starts with a line of winit's source.
        Ok(Err(error)) => Err(format!(
            "{} (display {display:?})",
            error.to_string().splitn(2, ": ").last().unwrap_or_default()
        )),
        Err(panic) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Err(cause
                .and_then(|cause| cause.lines().next())
                .unwrap_or("no reason was given")
                .into())
        }
    }
}

fn cannot_open(cause: impl std::fmt::Display) -> Box<dyn Error> {
    format!("cannot open a window: {cause}").into()
}

struct Runner<F> {
    start: Option<(WindowAttributes, F)>,
    running: Option<(Box<dyn App>, Window)>,
    /// Remote desktops on X11 send a notch of the wheel as a click of a button from 4 to 7. winit 0.30 reports
    /// a notch for the press and another for the release, just after the release's raw event.
    wheel_button_released: bool,
    outcome: Outcome,
}

impl<F> Runner<F> {
    /// Ends the run. The first error is the one that is reported.
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Outcome) {
        if let Some((mut app, window)) = self.running.take() {
            self.outcome = outcome.and(app.finish(&window));
        }
        event_loop.exit();
    }
}

impl<F: FnOnce(&Window) -> Outcome<Option<Box<dyn App>>>> ApplicationHandler for Runner<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((attributes, start)) = self.start.take() else {
            return;
        };
        event_loop.set_control_flow(winit::event_loop::ControlFlow::Poll);
        let started = Surface::open(event_loop, attributes)
            .map_err(cannot_open)
            .and_then(|(surface, gpu)| {
                let window = Window { gpu, surface };
                Ok(start(&window)?.map(|app| (app, window)))
            });
        match started {
            Ok(running) => self.running = running,
            Err(error) => self.outcome = Err(error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.running, event) {
            (_, WindowEvent::CloseRequested | WindowEvent::Destroyed) => {
                self.end(event_loop, Ok(()))
            }
            (Some((_, window)), WindowEvent::Resized(size)) => window.surface.resize(size),
            (_, WindowEvent::MouseWheel { .. }) if self.wheel_button_released => {
                self.wheel_button_released = false
            }
            (Some((app, window)), event) => app.event(window, &event),
            (None, _) => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let is_release = matches!(
            event,
            DeviceEvent::Button {
                button: 4..=7,
                state: ElementState::Released
            }
        );
        self.wheel_button_released = cfg!(target_os = "linux") && is_release;
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((app, window)) = &mut self.running else {
            return event_loop.exit();
        };
        match app.frame(window) {
            Ok(ControlFlow::Continue(())) => window.surface.show(USUAL_FRAME),
            ended => self.end(event_loop, ended.map(drop)),
        }
    }

    /// Quitting from the macOS menu comes here without a request to close.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.end(event_loop, Ok(()));
    }
}
