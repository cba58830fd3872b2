//! Times the passes of a frame, by waiting for the driver to finish each. That slows the frame, so it is off unless
//! asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use super::Renderer;
use crate::platform::Instant;

pub(super) struct Stopwatch {
    lap_began: Instant,
    laps: BTreeMap<&'static str, Vec<Duration>>,
}

impl Renderer {
    /// Times every pass from now on.
    pub fn time_passes(&mut self) {
        self.stopwatch = Some(RefCell::new(Stopwatch {
            lap_began: Instant::now(),
            laps: BTreeMap::new(),
        }));
    }

    /// The median time of each pass that has been timed.
    pub fn pass_times(&self) -> Vec<(&'static str, Duration)> {
        let median = |(&pass, laps): (&&'static str, &mut Vec<Duration>)| {
            let middle = laps.len() / 2;
            (pass, *laps.select_nth_unstable(middle).1)
        };
        let of = |stopwatch: &RefCell<Stopwatch>| {
            stopwatch.borrow_mut().laps.iter_mut().map(median).collect()
        };
        self.stopwatch.as_ref().map(of).unwrap_or_default()
    }

    /// Ends a pass. With no name, the time since the last is not counted.
    pub(super) fn lap(&self, pass: impl Into<Option<&'static str>>) {
        let Some(stopwatch) = &self.stopwatch else {
            return;
        };
        self.gpu.finish();
        let stopwatch = &mut *stopwatch.borrow_mut();
        let lap = std::mem::replace(&mut stopwatch.lap_began, Instant::now()).elapsed();
        if let Some(pass) = pass.into() {
            stopwatch.laps.entry(pass).or_default().push(lap);
        }
    }
}
