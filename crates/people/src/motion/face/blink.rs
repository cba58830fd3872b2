//! When the eyes blink, and how the lids move.

use crate::catalog::acting::BlinkFigures;
use crate::maths::{Dice, smoothstep};

/// The shortest wait for a blink, as a share of the mean. Most waits are short, and a few are 2.5 times the mean.
const SHORTEST_WAIT: f32 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct Blinks {
    /// The wait for the next, in mean waits, so that a change of rate tells at once.
    wait: f32,
    /// Seconds since the last began.
    age: f32,
    /// How far it shuts the eyes.
    depth: f32,
    /// Whether another follows as soon as it ends.
    is_double: bool,
    is_brought_on: bool,
}

impl Blinks {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            wait: dice.between((SHORTEST_WAIT, 1.0)),
            age: f32::INFINITY,
            depth: 0.0,
            is_double: false,
            is_brought_on: false,
        }
    }

    /// Has a full blink start in the next step, unless one is under way.
    pub fn bring_on(&mut self) {
        self.is_brought_on = true;
    }

    /// Lets `seconds` pass at a rate of `a_minute`, which counts a double blink as two.
    pub fn advance(
        &mut self,
        figures: &BlinkFigures,
        dice: &mut Dice,
        a_minute: f32,
        seconds: f32,
    ) {
        self.age += seconds;
        self.wait -= seconds * a_minute / 60.0 / (1.0 + figures.double_chance);
        let is_brought_on = std::mem::take(&mut self.is_brought_on);
        if self.age < figures.closing + figures.opening {
            return;
        }
        if std::mem::take(&mut self.is_double) {
            self.age = 0.0;
        } else if self.wait <= 0.0 || is_brought_on {
            // The square of an even draw has a mean of a third.
            let draw = dice.between((0.0, 1.0));
            self.wait = SHORTEST_WAIT + 3.0 * (1.0 - SHORTEST_WAIT) * draw * draw;
            self.age = 0.0;
            self.is_double = dice.chance(figures.double_chance);
            self.depth = if !is_brought_on && dice.chance(figures.partial_chance) {
                dice.between(figures.partial)
            } else {
                1.0
            };
        }
    }

    /// How far the eyes are shut, from 0 to 1.
    pub fn shut(&self, figures: &BlinkFigures) -> f32 {
        let closed = smoothstep(0.0, figures.closing, self.age);
        let opened = smoothstep(0.0, figures.opening, self.age - figures.closing);
        self.depth * closed * (1.0 - opened)
    }
}
