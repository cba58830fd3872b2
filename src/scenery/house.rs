//! One house. In its frame X runs along the front from 0, Y is up from the pavement and +Z is the street.

use glam::{Vec3, vec3};

use super::builder::{Builder, Paint};
use super::window::{self, Dressing, Opening};
use super::{Finish, plants, roof, shop};
use crate::content::{Facing, SceneryPlan};
use crate::street::{Dice, Lot, Role};

pub(super) use crate::street::HOUSE_DEPTH as DEPTH;

/// The height of the ground floor, in metres.
pub(super) const GROUND_FLOOR: f32 = 3.6;

pub(super) struct House {
    /// Counts along the street, so that neighbours can be sure to differ.
    pub number: usize,
    pub width: f32,
    /// To the eaves.
    pub height: f32,
    /// How many windows there are to a storey.
    pub bays: usize,
    storeys: usize,
    pub role: Role,
    is_shop: bool,
    dressing: Dressing,
    pub wall: Paint,
    pub trim: Paint,
    /// Of the door, the shutters and the shop front.
    pub paint: Paint,
}

impl House {
    /// The same lot number gives the same height and dress, so that the two fronts of a corner agree.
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
        let (colour, facing) = plan.walls[number % plan.walls.len()];
        let finish = if facing == Facing::Brick {
            Finish::Brick
        } else {
            Finish::Matte
        };
        Self {
            number,
            width,
            height: GROUND_FLOOR + (storeys - 1) as f32 * dice.between((2.55, 3.05)),
            bays: ((width / 2.05) as usize).max(2),
            storeys,
            role,
            is_shop,
            dressing: Dressing::new(&mut dice),
            wall: Paint::new(colour, finish).toned(dice.between((0.92, 1.04))),
            trim: plan.trim.into(),
            paint: plan.paints[(3 * number) % plan.paints.len()].into(),
        }
    }

    /// The middle of a bay.
    pub fn bay(&self, index: usize) -> f32 {
        0.25 + (self.width - 0.5) * (index as f32 + 0.5) / self.bays as f32
    }

    pub fn build(&self, builder: &mut Builder) {
        let dressing = self.dressing;
        if self.is_shop {
            shop::build(builder, self);
        } else {
            self.home(builder, dressing);
        }
        let across = [0.0, self.width];
        builder.ledge(
            across,
            [GROUND_FLOOR - 0.08, GROUND_FLOOR + 0.08],
            0.07,
            self.trim,
        );

        let storey = (self.height - GROUND_FLOOR) / (self.storeys - 1).max(1) as f32;
        let has_balconies = builder.dice.chance(0.35);
        let oriel = (!has_balconies && self.bays == 3 && builder.dice.chance(0.6)).then_some(1);
        for level in 0..self.storeys - 1 {
            let floor = GROUND_FLOOR + level as f32 * storey;
            let balcony = has_balconies && level == 0;
            let y = [
                floor + if balcony { 0.2 } else { 0.65 },
                floor + storey - 0.62,
            ];
            let openings: Vec<Opening> = (0..self.bays)
                .map(|bay| Opening::centred(self.bay(bay), 0.95, y))
                .collect();
            let under_eaves = if level + 2 == self.storeys { 0.6 } else { 1.0 };
            self.pierced_wall(builder, [floor, floor + storey], &openings, under_eaves);
            for (bay, opening) in openings.iter().enumerate() {
                if oriel == Some(bay) {
                    builder.at(Vec3::X * self.bay(bay), 0.0, |builder| {
                        window::oriel(builder, self, opening.y)
                    });
                } else {
                    window::build(
                        builder,
                        self,
                        opening,
                        Dressing {
                            balcony,
                            ..dressing
                        },
                    );
                }
            }
        }

        let sides = [
            (0.0, 0.0),
            (0.0, self.height),
            (-DEPTH, self.height),
            (-DEPTH, 0.0),
        ];
        // One side of a corner house is a front of its own.
        let walls = match self.role {
            Role::Flank => {
                return window::cornice(builder, across, self.height - 0.3, 0.34, self.trim);
            }
            Role::Corner { at_start } => [if at_start { self.width } else { 0.0 }; 2],
            _ => across,
        };
        builder.caps(walls, &sides, self.wall.toned(0.92));
        builder.sweep(across, &sides[2..], self.wall);
        let drainpipe = [0.0, self.height - 0.2].map(|y| vec3(0.0, y, 0.07));
        builder.rod(
            5,
            drainpipe,
            [0.045; 2],
            Paint::from(builder.plan.gutter).toned(0.7),
        );
        roof::build(builder, self, self.role == Role::Tower);
    }

    /// A ground floor with a front door up a step, and windows.
    fn home(&self, builder: &mut Builder, dressing: Dressing) {
        const HEAD: f32 = 2.75;
        let door = builder.dice.below(self.bays);
        let stone = Paint::from(builder.plan.stone);
        let opening = |bay| {
            Opening::centred(
                self.bay(bay),
                1.0,
                [if bay == door { 0.0 } else { 1.05 }, HEAD],
            )
        };
        let openings: Vec<Opening> = (0..self.bays).map(opening).collect();
        self.pierced_wall(builder, [0.0, GROUND_FLOOR], &openings, 0.95);
        for (_, opening) in openings.iter().enumerate().filter(|&(bay, _)| bay != door) {
            window::build(
                builder,
                self,
                opening,
                Dressing {
                    flowers: 0.8,
                    ..dressing
                },
            );
        }

        let [left, right] = openings[door].x;
        builder.ledge([0.0, left - 0.16], [0.0, 0.6], 0.04, stone);
        builder.ledge([right + 0.16, self.width], [0.0, 0.6], 0.04, stone);
        builder.block([left - 0.25, right + 0.25], [0.0, 0.13], [0.0, 0.5], stone);
        builder.block([left, right], [0.13, 0.26], [-0.25, 0.22], stone);
        for post in [[left - 0.16, left], [right, right + 0.16]] {
            builder.post(post, [0.13, HEAD], 0.07, self.trim);
        }
        window::cornice(builder, [left - 0.28, right + 0.28], HEAD, 0.26, self.trim);
        window::door(
            builder,
            self,
            &Opening {
                y: [0.26, HEAD],
                ..openings[door]
            },
            false,
        );
        plants::pot(
            builder,
            vec3(
                if door == 0 { right + 0.55 } else { left - 0.55 },
                0.0,
                0.28,
            ),
        );
    }

    /// The wall between two heights, round openings that are in order and whose heads are level.
    fn pierced_wall(
        &self,
        builder: &mut Builder,
        y: [f32; 2],
        openings: &[Opening],
        top_openness: f32,
    ) {
        let head = openings[0].y[1];
        let mut from = 0.0;
        let above = [self.wall, self.wall.sheltered(top_openness)];
        let pier = |builder: &mut Builder, x: [f32; 2]| {
            builder.panel(x, [y[0], head], 0.0, self.wall);
            builder.graded_panel(x, [head, y[1]], 0.0, above);
        };
        for opening in openings {
            // Piers overlap the panels beside them by a hair, or the T-junctions would sparkle.
            pier(builder, [from - 0.002, opening.x[0] + 0.002]);
            builder.panel(opening.x, [y[0], opening.y[0]], 0.0, self.wall);
            builder.graded_panel(opening.x, [head, y[1]], 0.0, above);
            from = opening.x[1];
        }
        pier(builder, [from - 0.002, self.width]);
    }
}
