//! Opens the window, or says in one line why it cannot.

use std::cell::Cell;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use macroquad::miniquad::conf::Conf;

/// Runs `main` in a window of `size` pixels, from the main thread, once in a process.
pub fn in_window(
    title: &str,
    size: UVec2,
    main: impl Future<Output = Result<(), Box<dyn Error>>> + 'static,
) -> Result<(), Box<dyn Error>> {
    let display = std::env::var("DISPLAY").unwrap_or_default();
    if cfg!(target_os = "linux") && display.is_empty() {
        return Err("cannot open a window: there is no display (DISPLAY is not set); try xvfb-run".into());
    }
    let conf = Conf {
        window_title: title.into(),
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: true,
        icon: None,
        ..Conf::default()
    };

    // miniquad reports a display or a driver that it cannot use by panicking, so until the window is open
    // a panic is an error like any other, and is not printed.
    let usual_hook = Arc::new(panic::take_hook());
    let restore_hook = move || {
        let hook = Arc::clone(&usual_hook);
        panic::set_hook(Box::new(move |info| hook(info)));
    };
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(Cell::new(None));
    let (slot, on_open) = (Rc::clone(&outcome), restore_hook.clone());
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            on_open();
            slot.set(Some(Err("the window was closed before the work was done".into())));
            slot.set(Some(main.await));
        });
    }));
    restore_hook();

    match (ended, outcome.take()) {
        (Ok(()), outcome) => outcome.unwrap_or_else(|| Err("the window closed as it opened".into())),
        (Err(panic), Some(_)) => panic::resume_unwind(panic),
        (Err(panic), None) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            let cause = cause.and_then(|cause| cause.lines().next()).unwrap_or("no reason was given");
            Err(format!("cannot open a window on display {display:?}: {cause}").into())
        }
    }
}
