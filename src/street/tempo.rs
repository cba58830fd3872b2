//! How often each person moves and thinks.
//!
//! Those near the player move in every step. Further off, one *move* covers several steps, and is shown spread over them. So
//! a step's work grows slowly with the crowd. Only the player's place decides this, and never the camera or the quality.

use super::STEP_SECONDS;

/// People think once in this many steps, or once a move if that is longer.
const STEPS_A_THOUGHT: usize = 6;
pub(super) const THOUGHT_SECONDS: f32 = STEPS_A_THOUGHT as f32 * STEP_SECONDS;
/// Metres from the player within which a move takes so many steps, and the steps beyond the last. Each number of steps
/// divides [`STEPS_A_THOUGHT`] or is a multiple of it.
const TEMPOS: [(f32, usize); 6] = [
    (18.0, 1),
    (32.0, 2),
    (50.0, 3),
    (90.0, 6),
    (160.0, 12),
    (260.0, 18),
];
const SLOWEST: usize = 30;
/// In a crowd of no more than this, everyone moves in every step.
pub(super) const FEW: usize = 400;

/// Someone's last move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    steps: u8,
    /// Those that have passed, including the last.
    passed: u8,
}

impl Move {
    pub const DONE: Self = Self {
        steps: 1,
        passed: 1,
    };

    /// The move that a walker begins in a step, at a squared distance from the player; and whether they think first.
    pub fn begin(walker: usize, step: usize, distance_squared: f32) -> (Self, bool) {
        let tempo = TEMPOS
            .into_iter()
            .find(|(within, _)| distance_squared < within * within);
        let steps = tempo.map_or(SLOWEST, |(_, steps)| steps);
        // People take turns, so that every step has as much to do. Companions are neighbours, and move together.
        let beat = step + walker.div_ceil(2);
        let begun = Self {
            steps: (steps - beat % steps) as u8,
            passed: 1,
        };
        (begun, beat.is_multiple_of(STEPS_A_THOUGHT))
    }

    /// Lets a step pass, unless the move is over. Gives whether it went on.
    pub fn go_on(&mut self) -> bool {
        let goes_on = self.passed < self.steps;
        self.passed += u8::from(goes_on);
        goes_on
    }

    pub fn seconds(self) -> f32 {
        f32::from(self.steps) * STEP_SECONDS
    }

    /// The seconds until the next thought, for someone who thinks as it begins.
    pub fn thought_seconds(self) -> f32 {
        self.seconds().max(THOUGHT_SECONDS)
    }

    /// Whether it is so short that they may be near enough to be heard, or for a glance to be seen.
    pub fn is_near(self) -> bool {
        self.steps <= 2
    }

    /// Whether it is so short that they may be near enough for a gesture to be seen.
    pub fn shows_gestures(self) -> bool {
        usize::from(self.steps) <= STEPS_A_THOUGHT
    }

    /// How far through the move they are, a `share` of the way through the last step.
    pub fn share(self, share: f32) -> f32 {
        (f32::from(self.passed - 1) + share) / f32::from(self.steps)
    }
}
