//! Turns the time that frames take into a number of fixed steps.

use std::time::Duration;

use crate::street::STEP_SECONDS;

/// The most steps run in one frame. Any more of a stall is dropped, not caught up.
const MOST_STEPS: f32 = 15.0;

/// The fixed-timestep accumulator: the fraction of a step by which real time is ahead of the
/// simulation.
#[derive(Debug)]
pub(super) struct Clock(f32);

impl Default for Clock {
    /// Starts a whole step ahead, so that the first frame runs one.
    fn default() -> Self {
        Self(1.0)
    }
}

impl Clock {
    /// The steps to run, and how far through the last of them to draw.
    pub(super) fn advance(&mut self, elapsed: Duration) -> (u32, f32) {
        let due = self.0 + (elapsed.as_secs_f32() / STEP_SECONDS).min(MOST_STEPS);
        self.0 = due.fract();
        (due as u32, self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_that_is_drawn_keeps_up_with_the_clock_at_any_frame_rate() {
        for rate in [7, 60, 144] {
            let mut clock = Clock::default();
            let mut steps = 0;
            for frame in 1..=10 * rate {
                let (due, fraction) = clock.advance(Duration::from_secs(1) / rate);
                steps += due;
                let drawn = (steps as f32 - 1.0 + fraction) / 60.0;
                assert!((drawn - frame as f32 / rate as f32).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn an_hour_s_stall_costs_a_quarter_of_a_second_once() {
        let mut clock = Clock(0.0);
        assert_eq!(
            [3600, 0].map(|seconds| clock.advance(Duration::from_secs(seconds)).0),
            [15, 0]
        );
    }
}
