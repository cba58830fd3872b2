//! What a stranger is about: strolling up or down the street, or stopping to look.

use glam::Vec2;

use super::{Dice, Layout};

/// Strollers aim at their line this many metres ahead, so they drift across to it.
const LOOK_AHEAD: f32 = 7.0;
/// Someone held up for this many seconds goes somewhere else.
const PATIENCE: f32 = 2.5;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Errand {
    dice: Dice,
    /// A share of a free walk.
    pub pace: f32,
    /// 1 toward +Z, −1 toward −Z.
    way: f32,
    /// The line to keep to, and how far along it to go.
    goal: Vec2,
    /// Seconds left to stand.
    pause: f32,
    /// Seconds spent getting nowhere.
    held_up: f32,
}

impl Errand {
    /// An errand already begun by someone at `place`.
    pub fn new(mut dice: Dice, layout: &Layout, place: Vec2) -> Self {
        let plan = &layout.plan;
        // Most keep to the right, which is −X for someone facing +Z.
        let way = if dice.chance(0.75) { -place.x.signum() } else { place.x.signum() };
        let pause = if dice.chance(0.3 * plan.pause_chance) { dice.between(plan.pause) } else { 0.0 };
        let goal = place + Vec2::Y * way * dice.between((1.0, plan.stroll.1));
        let mut errand = Self { pace: dice.between(plan.pace), dice, way, goal, pause, held_up: 0.0 };
        errand.keep_goal_in_street(layout);
        errand
    }

    /// Lets `seconds` pass for someone at `place`, who is making `speed` metres a second.
    pub fn update(&mut self, layout: &Layout, place: Vec2, speed: f32, seconds: f32) {
        if self.is_paused() {
            self.pause -= seconds;
            return;
        }
        self.held_up = if speed < 0.2 { self.held_up + seconds } else { 0.0 };
        if self.held_up > PATIENCE {
            self.held_up = 0.0;
            self.way = -self.way;
            self.set_off(layout, place, true);
        } else if (self.goal.y - place.y) * self.way < 0.0 {
            let on_kerb = (place.x.abs() - layout.kerb().x).abs() < 0.5;
            if !on_kerb && self.dice.chance(layout.plan.pause_chance) {
                self.pause = self.dice.between(layout.plan.pause);
            }
            // The further out, the likelier to turn back, which keeps the middle of the street busiest.
            let outwards = place.y * self.way / layout.half_size.y;
            let at_the_end = place.y * self.way > layout.kerb().y - 3.0;
            let turns_back =
                at_the_end || self.dice.chance(outwards * if self.is_paused() { 1.2 } else { 0.4 });
            if turns_back {
                self.way = -self.way;
            }
            let changes_line = turns_back || self.dice.chance(0.25);
            self.set_off(layout, place, changes_line);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.pause > 0.0
    }

    /// The unit direction in which to go from `place`, were nothing in the way.
    pub fn direction(&self, place: Vec2) -> Vec2 {
        Vec2::new((self.goal.x - place.x).clamp(-4.0, 4.0), self.way * LOOK_AHEAD).normalize()
    }

    /// What to face while paused at `place`: a window, if there is one near.
    pub fn window(layout: &Layout, place: Vec2) -> Option<Vec2> {
        (layout.half_size.x - place.x.abs() < 2.2).then(|| Vec2::new(place.x.signum(), 0.0))
    }

    fn set_off(&mut self, layout: &Layout, place: Vec2, changes_line: bool) {
        if changes_line {
            let side = if self.dice.chance(0.75) { -self.way } else { self.way };
            self.goal.x = side * self.dice.between((0.0, layout.half_size.x - 1.0));
        }
        self.goal.y = place.y + self.way * self.dice.between(layout.plan.stroll);
        self.keep_goal_in_street(layout);
    }

    /// Keeps the goal short of the houses, and its line off the kerb and the row of furniture.
    fn keep_goal_in_street(&mut self, layout: &Layout) {
        let (kerb, limit) = (layout.kerb(), layout.limit(0.6));
        let row = kerb.x + layout.plan.furniture_inset;
        let out = self.goal.x.abs();
        let out = if out < kerb.x + 0.3 { out.min(kerb.x - 0.5) } else { out.max(row + 0.95).min(limit.x) };
        let end = limit.y - self.dice.between((1.0, 5.0));
        self.goal = Vec2::new(out.copysign(self.goal.x), self.goal.y.clamp(-end, end));
    }
}
