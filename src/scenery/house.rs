//! The measurements and colours of one house. In its frame X runs along the front from 0, Y is up from the pavement and +Z is the street.

use super::Finish;
use super::builder::Paint;
use crate::content::{SceneryPlan, WallMaterial};
use crate::street::{Dice, Lot, Role};

pub(super) use crate::street::HOUSE_DEPTH as DEPTH;

/// The height of the ground floor, in metres.
pub(super) const GROUND_FLOOR: f32 = 3.6;
/// The least and the most height of each upper storey, in metres.
const STOREY_HEIGHT: (f32, f32) = (2.55, 3.05);
/// The least width of front for each window, in metres.
const BAY_WIDTH: f32 = 2.05;

pub(super) struct House {
    /// Its [`Lot::number`].
    pub number: usize,
    pub width: f32,
    /// Metres from the pavement to the eaves.
    pub height: f32,
    /// How many windows there are to a storey.
    pub bays: usize,
    pub storeys: usize,
    pub role: Role,
    pub is_shop: bool,
    pub window_style: WindowStyle,
    pub wall: Paint,
    pub trim: Paint,
    /// The colour of the door, the shutters and the shop front.
    pub paint: Paint,
}

impl House {
    /// The same lot number gives the same height and style, so that the two fronts of a corner agree.
    pub fn new(plan: &SceneryPlan, seed: u64, lot: &Lot) -> Self {
        let &Lot {
            number,
            width,
            role,
            is_shop,
            ..
        } = lot;
        let mut dice = Dice::new(!seed, number as u64);
        let (least, most) = if lot.is_low {
            plan.storeys_against_sun
        } else {
            plan.storeys
        };
        let storeys = usize::from(least) + dice.below(usize::from(most - least) + 1);
        let (colour, material) = plan.walls[number % plan.walls.len()];
        let finish = if material == WallMaterial::Brick {
            Finish::Brick
        } else {
            Finish::Plaster
        };
        Self {
            number,
            width,
            height: GROUND_FLOOR + (storeys - 1) as f32 * dice.between(STOREY_HEIGHT),
            bays: ((width / BAY_WIDTH) as usize).max(2),
            storeys,
            role,
            is_shop,
            window_style: WindowStyle::new(&mut dice),
            wall: Paint::new(colour, finish).toned(dice.between((0.92, 1.04))),
            trim: plan.trim.into(),
            paint: plan.paints[(3 * number) % plan.paints.len()].into(),
        }
    }

    /// The X of the middle of a bay, which is a column of windows.
    pub fn bay(&self, index: usize) -> f32 {
        0.25 + (self.width - 0.5) * (index as f32 + 0.5) / self.bays as f32
    }
}

/// What a house's windows have round them.
#[derive(Clone, Copy, Debug)]
pub(super) struct WindowStyle {
    pub shutters: bool,
    /// Whether each has a frame with a cornice over it.
    pub hoods: bool,
    pub balcony: bool,
    /// The chance of a window box.
    pub flowers: f32,
    /// The horizontal glazing bars, as shares of the height.
    pub bars: &'static [f32],
}

impl WindowStyle {
    fn new(dice: &mut Dice) -> Self {
        let shutters = dice.chance(0.45);
        let bars = [&[0.7][..], &[0.5], &[0.34, 0.66]][dice.below(3)];
        Self {
            shutters,
            hoods: !shutters,
            balcony: false,
            flowers: dice.between((-0.2, 0.45)),
            bars,
        }
    }
}
