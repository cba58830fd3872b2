//! Values that come and go smoothly.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use crate::catalog::{Acting, Expression, FaceShape};
use crate::maths::Portable;

/// Two equal low-pass filters in a row go nine tenths of the way in this many time constants.
const TIME_CONSTANTS: f32 = 3.9;

/// The share of the way that each of the two filters goes in a step of `seconds`.
fn response(settling: f32, seconds: f32) -> f32 {
    1.0 - (-seconds * TIME_CONSTANTS / settling).exponential()
}

/// A value that follows its goal with no jump in speed and no overshoot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Eased<T> {
    ahead: T,
    pub value: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Eased<T> {
    pub fn at(value: T) -> Self {
        Self {
            ahead: value,
            value,
        }
    }

    /// Lets `seconds` pass. It goes nine tenths of the way in `settling` seconds.
    pub fn toward(&mut self, goal: T, settling: f32, seconds: f32) -> T {
        let response = response(settling, seconds);
        self.ahead = self.ahead + (goal - self.ahead) * response;
        self.value = self.value + (self.ahead - self.value) * response;
        self.value
    }
}

/// The same for each weight of an expression, rising faster than it falls.
#[derive(Clone, Debug)]
pub(super) struct EasedExpression {
    ahead: Expression,
    pub value: Expression,
}

impl EasedExpression {
    pub fn at(value: Expression) -> Self {
        Self {
            ahead: value,
            value,
        }
    }

    pub fn toward(&mut self, goal: &Expression, acting: &Acting, seconds: f32) {
        /// Nearer than this a weight has arrived, so that an unused shape ends at exactly 0.
        const ARRIVED: f32 = 1e-4;
        let [rise, fall] = [acting.onset, acting.release].map(|time| response(time, seconds));
        for shape in FaceShape::ALL {
            // Lids that were shut spring open.
            let is_lid = matches!(shape, FaceShape::EyeBlinkLeft | FaceShape::EyeBlinkRight);
            let step = |from: f32, to: f32| match to - from {
                gap if gap.abs() < ARRIVED => to,
                gap if gap > 0.0 || is_lid => from + gap * rise,
                gap => from + gap * fall,
            };
            self.ahead[shape] = step(self.ahead[shape], goal[shape]);
            self.value[shape] = step(self.value[shape], self.ahead[shape]);
        }
    }
}

/// A run of smooth humps from 0 to 1 and back, each lower than the last. The default is one that is over.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pulse {
    age: f32,
    seconds_each: f32,
    humps: f32,
}

impl Pulse {
    pub fn new(seconds_each: f32, humps: usize) -> Self {
        Self {
            age: 0.0,
            seconds_each,
            humps: humps as f32,
        }
    }

    /// Lets `seconds` pass, and returns whether it is over.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.seconds_each * self.humps
    }

    pub fn height(&self) -> f32 {
        if self.is_over() {
            return 0.0;
        }
        let humps = self.age / self.seconds_each;
        (PI * humps).sine().whole_power(2) / (1.0 + 0.5 * humps.floor())
    }
}
