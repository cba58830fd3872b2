//! What stands on the pavements and in the square, and the spots where people stop.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::Layout;
use crate::content::FurnitureKind;
use crate::street::{Dice, Occupant};

/// No piece reaches further than this many metres from its middle.
pub(super) const LARGEST_HALF: f32 = 1.8;
/// The height of the seats of benches and chairs, in metres.
pub(crate) const SEAT_HEIGHT: f32 = 0.42;

/// One piece of furniture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Furniture {
    pub kind: FurnitureKind,
    pub place: Vec2,
    /// Along X or Z.
    pub facing: Vec2,
}

impl Furniture {
    /// The ground that it takes up.
    pub fn occupant(&self) -> Occupant {
        let (radius, across, deep) = match self.kind {
            FurnitureKind::Tree => (0.45, 0.0, 0.0),
            FurnitureKind::Bench => (0.2, 0.75, 0.0),
            FurnitureKind::Lamp | FurnitureKind::Signal => (0.17, 0.0, 0.0),
            FurnitureKind::Planter => (0.42, 0.5, 0.0),
            FurnitureKind::Table => (0.2, 0.76, 0.0),
            FurnitureKind::Fountain => (1.75, 0.0, 0.0),
            FurnitureKind::Stall => (0.2, 1.3, 0.45),
            FurnitureKind::Mirror => (0.22, 0.35, 0.0),
        };
        let half_size = (self.facing.perp() * across + self.facing * deep).abs();
        Occupant {
            centre: self.place,
            radius,
            half_size,
            velocity: Vec2::ZERO,
        }
    }

    /// The place `across` metres along its front and `ahead` metres before its middle.
    pub fn before(&self, across: f32, ahead: f32) -> Vec2 {
        self.place - self.facing.perp() * across + self.facing * ahead
    }
}

/// What people do at a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::street) enum Activity {
    Sit,
    /// Look at a window, the stall or the fountain.
    Browse,
    /// Wait for the crossing's lights.
    Wait,
    /// Lean on a lamp post.
    LeanBack,
    LeanAside,
}

/// A place where one person can sit, lean, browse or wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::street) struct ActivitySpot {
    pub activity: Activity,
    /// A point of the edge that they stand against.
    pub edge: Vec2,
    /// The unit direction from that edge into the open.
    pub outwards: Vec2,
}

impl ActivitySpot {
    /// Metres from a seat's edge back to its backrest.
    pub const SEAT_DEPTH: f32 = 0.42;

    /// Metres from the edge of the ground that a lamp post takes up, to the post itself.
    pub const POST_DEPTH: f32 = 0.11;

    /// Where someone of this radius stands.
    pub fn place(&self, radius: f32) -> Vec2 {
        let gap = if matches!(self.activity, Activity::Browse | Activity::Wait) {
            0.15
        } else {
            0.0
        };
        self.edge + self.outwards * (radius + gap)
    }

    /// The way that they face.
    pub fn facing(&self) -> Vec2 {
        match self.activity {
            Activity::Sit | Activity::LeanBack => self.outwards,
            Activity::LeanAside => -self.outwards.perp(),
            Activity::Browse | Activity::Wait => -self.outwards,
        }
    }
}

/// The rows along both pavements, the signals and the square's furniture, sorted by Z.
pub(super) fn place(layout: &Layout) -> Vec<Furniture> {
    let plan = &layout.plan;
    let kerb = layout.kerb();
    let mut dice = Dice::new(layout.seed, u64::MAX);
    let mut furniture = Vec::new();
    for side in [1.0, -1.0] {
        let facing = Vec2::NEG_X * side;
        let kinds = plan
            .furniture
            .iter()
            .cycle()
            .skip(dice.below(plan.furniture.len().max(1)));
        let first = plan.crossing_width / 2.0 + 3.0;
        let count = ((kerb.y - first - 1.5) / plan.furniture_spacing) as usize + 1;
        let outwards = (0..count).map(|index| first + index as f32 * plan.furniture_spacing);
        let along = outwards.clone().rev().map(|z| -z).chain(outwards);
        let row = along.zip(kinds).map(|(z, &kind)| Furniture {
            kind,
            place: vec2(side * (kerb.x + plan.furniture_inset), z),
            facing,
        });
        // Nothing stands between the street and a view of the square.
        furniture
            .extend(row.filter(|piece| side < 0.0 || piece.place.y.abs() > plan.square.y / 2.0));
        let place = side * vec2(kerb.x + 0.3, plan.crossing_width / 2.0 + 0.35);
        furniture.push(Furniture {
            kind: FurnitureKind::Signal,
            place,
            facing,
        });
    }
    furniture.extend(
        plan.square_furniture
            .iter()
            .map(|&(kind, place, compass)| Furniture {
                kind,
                place: place + Vec2::X * layout.half_size.x,
                facing: compass.direction(),
            }),
    );
    furniture.sort_by(|a, b| a.place.y.total_cmp(&b.place.y));
    furniture
}

/// Every spot, in pairs side by side.
pub(super) fn spots(layout: &Layout) -> Vec<ActivitySpot> {
    let mut pairs: Vec<[ActivitySpot; 2]> = Vec::new();
    let pair = |activity, middle: Vec2, outwards: Vec2, apart: f32| {
        [-0.5, 0.5].map(|share| ActivitySpot {
            activity,
            edge: middle + outwards.perp() * share * apart,
            outwards,
        })
    };
    for piece in &layout.furniture {
        let Occupant {
            radius, half_size, ..
        } = piece.occupant();
        let front = piece.before(0.0, radius + half_size.dot(piece.facing.abs()));
        match piece.kind {
            FurnitureKind::Bench => pairs.push(pair(Activity::Sit, front, piece.facing, 0.86)),
            FurnitureKind::Table => pairs.push(pair(Activity::Sit, front, piece.facing, 1.44)),
            // Both face the road.
            FurnitureKind::Lamp => pairs.push(
                [
                    (Activity::LeanBack, piece.facing),
                    (Activity::LeanAside, piece.facing.perp()),
                ]
                .map(|(activity, outwards)| ActivitySpot {
                    activity,
                    edge: piece.place + outwards * radius,
                    outwards,
                }),
            ),
            FurnitureKind::Fountain => pairs.extend((0..3).map(|third| {
                let outwards = Vec2::from_angle(TAU * third as f32 / 3.0 + 0.3);
                pair(
                    Activity::Browse,
                    piece.place + outwards * radius,
                    outwards,
                    0.86,
                )
            })),
            _ => {}
        }
    }
    for lot in layout.lots.iter().filter(|lot| lot.is_shop) {
        let middle = lot.along(lot.width / 2.0) + lot.facing * layout.plan.frontage;
        if layout
            .furniture_near(middle, 2.0)
            .all(|piece| piece.occupant().distance(middle) > 2.0)
        {
            pairs.push(pair(Activity::Browse, middle, lot.facing, 0.9));
        }
    }
    for (side, z) in [(1.0, 0.9), (1.0, -0.9), (-1.0, 0.9), (-1.0, -0.9)] {
        pairs.push(pair(
            Activity::Wait,
            vec2(side * layout.kerb().x, z),
            Vec2::X * side,
            0.9,
        ));
    }
    pairs.into_flattened()
}

/// Where the stall's hats stand in its own frame, as the middle of each crown.
/// They alternate between the counter and the shelf behind it.
pub(crate) fn hat_stands() -> impl Iterator<Item = Vec3> {
    const STANDS: u8 = 11;
    const SPACING: f32 = 0.235;
    const ON_COUNTER: Vec3 = Vec3::new(0.0, 1.1, 0.36);
    const ON_SHELF: Vec3 = Vec3::new(0.0, 1.53, -0.12);
    (0..STANDS).map(|stand| {
        let row = if stand % 2 == 0 { ON_COUNTER } else { ON_SHELF };
        row.with_x(SPACING * (f32::from(stand) - f32::from(STANDS / 2)))
    })
}
