//! Divides the walls of the street and the square into house fronts.

use glam::{Vec2, vec2};

use super::Layout;
use crate::street::Dice;

/// Metres from a house's front to its back.
pub(crate) const HOUSE_DEPTH: f32 = 7.0;

/// What is special about a front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// Carries the clock tower.
    Tower,
    Cafe,
    /// Stands at the mouth of the square, with a [`Role::Flank`] at the start of its front or at the end.
    Corner {
        at_start: bool,
    },
    /// The second front of the corner house of the same number.
    Flank,
}

/// One house front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lot {
    /// Consecutive along the walls. Colours and trades are picked by it, so neighbours differ.
    pub number: usize,
    /// Its left end, seen from the street.
    pub corner: Vec2,
    /// The unit direction that it looks in.
    pub facing: Vec2,
    pub width: f32,
    pub is_shop: bool,
    /// Whether it stands between the sun and the people, and so is kept low.
    pub is_low: bool,
    pub role: Role,
}

impl Lot {
    /// The point of the front this many metres from its left end.
    pub fn along(&self, metres: f32) -> Vec2 {
        self.corner - self.facing.perp() * metres
    }
}

pub(super) fn divide(layout: &Layout) -> Vec<Lot> {
    let plan = &layout.plan;
    let half = layout.half_size;
    let [mouth, back] = layout.square();
    let mut dice = Dice::new(layout.seed, u64::MAX - 3);
    let mut lots = Vec::new();
    let first_number = dice.below(1000);
    let arm = half.y - back.y;
    let wing = plan.square.x - HOUSE_DEPTH;
    let corner = |at_start| Role::Corner { at_start };
    // Each wall as its left end, the way it faces, its length, whether it is low, and its special house.
    for (start, facing, length, is_low, special) in [
        (
            vec2(-half.x, half.y),
            Vec2::X,
            2.0 * half.y,
            true,
            Role::Plain,
        ),
        (-half, Vec2::Y, 2.0 * half.x, true, Role::Plain),
        (vec2(half.x, -half.y), Vec2::NEG_X, arm, true, corner(false)),
        (
            mouth + Vec2::X * HOUSE_DEPTH,
            Vec2::Y,
            wing,
            true,
            Role::Plain,
        ),
        (
            back.with_y(mouth.y),
            Vec2::NEG_X,
            plan.square.y,
            false,
            Role::Cafe,
        ),
        (back, Vec2::NEG_Y, wing, false, Role::Plain),
        (vec2(half.x, back.y), Vec2::NEG_X, arm, false, corner(true)),
        (half, Vec2::NEG_Y, 2.0 * half.x, false, Role::Tower),
    ] {
        let count =
            ((2.0 * length / (plan.house_width.0 + plan.house_width.1)).round() as usize).max(1);
        let (count, chosen) = match special {
            Role::Tower | Role::Cafe => (count | 1, count / 2),
            Role::Corner { at_start: false } => (count, count - 1),
            _ => (count, 0),
        };
        let widths: Vec<f32> = (0..count).map(|_| dice.between(plan.house_width)).collect();
        let stretch = length / widths.iter().sum::<f32>();
        let mut corner = start;
        for (index, width) in widths.into_iter().enumerate() {
            let role = if index == chosen {
                special
            } else {
                Role::Plain
            };
            let is_shop = dice.chance(plan.shop_chance) || role != Role::Plain;
            let lot = Lot {
                number: first_number + lots.len(),
                corner,
                facing,
                width: width * stretch,
                is_shop,
                is_low,
                role,
            };
            corner = lot.along(lot.width);
            lots.push(lot);
        }
    }
    let flank = |lot: &Lot| {
        let Role::Corner { at_start } = lot.role else {
            return None;
        };
        let (corner, facing) = if at_start {
            (lot.corner + Vec2::X * HOUSE_DEPTH, Vec2::NEG_Y)
        } else {
            (mouth, Vec2::Y)
        };
        Some(Lot {
            corner,
            facing,
            width: HOUSE_DEPTH,
            is_shop: true,
            role: Role::Flank,
            ..*lot
        })
    };
    let flanks: Vec<Lot> = lots.iter().filter_map(flank).collect();
    [lots, flanks].concat()
}
