//! Builds a whole house in its own frame: the ground floor, the upper storeys, the side walls and the roof.

use glam::{Vec3, vec3};

use super::builder::{Builder, Paint};
use super::house::{DEPTH, GROUND_FLOOR, House, WindowStyle};
use super::window::{self, Opening};
use super::{plants, roof, shop};
use crate::street::Role;

pub(super) fn build(builder: &mut Builder, house: &House) {
    const DRAINPIPE_RADIUS: f32 = 0.045;
    if house.is_shop {
        shop::build(builder, house);
    } else {
        home_front(builder, house);
    }
    let across = [0.0, house.width];
    let string_course = [GROUND_FLOOR - 0.08, GROUND_FLOOR + 0.08];
    builder.ledge(across, string_course, 0.07, house.trim);
    upper_storeys(builder, house);

    let side_wall = [
        (0.0, 0.0),
        (0.0, house.height),
        (-DEPTH, house.height),
        (-DEPTH, 0.0),
    ];
    // One side of a corner house is a front of its own.
    let side_walls_at = match house.role {
        Role::Flank => return roof::eaves(builder, house),
        Role::Corner { at_start } => [if at_start { house.width } else { 0.0 }; 2],
        _ => across,
    };
    builder.caps(side_walls_at, &side_wall, house.wall.toned(0.92));
    builder.open_extrusion(across, &side_wall[2..], house.wall);
    let drainpipe = [0.0, house.height - 0.2].map(|y| vec3(0.0, y, 0.07));
    let lead = Paint::from(builder.plan.gutter).toned(0.7);
    builder.tube(5, drainpipe, [DRAINPIPE_RADIUS; 2], lead);
    roof::build(builder, house, house.role == Role::Tower);
}

/// The wall and the windows above the ground floor.
fn upper_storeys(builder: &mut Builder, house: &House) {
    const BALCONY_CHANCE: f32 = 0.35;
    /// For a house of three bays with no balconies.
    const ORIEL_CHANCE: f32 = 0.6;
    const WINDOW_WIDTH: f32 = 0.95;
    const SILL_HEIGHT: f32 = 0.65;
    const BALCONY_SILL_HEIGHT: f32 = 0.2;
    const WALL_ABOVE_WINDOW: f32 = 0.62;
    let storey = (house.height - GROUND_FLOOR) / (house.storeys - 1).max(1) as f32;
    let has_balconies = builder.dice.chance(BALCONY_CHANCE);
    let oriel_bay =
        (!has_balconies && house.bays == 3 && builder.dice.chance(ORIEL_CHANCE)).then_some(1);
    for level in 0..house.storeys - 1 {
        let floor = GROUND_FLOOR + level as f32 * storey;
        let balcony = has_balconies && level == 0;
        let sill = if balcony {
            BALCONY_SILL_HEIGHT
        } else {
            SILL_HEIGHT
        };
        let y = [floor + sill, floor + storey - WALL_ABOVE_WINDOW];
        let openings: Vec<Opening> = (0..house.bays)
            .map(|bay| Opening::centred(house.bay(bay), WINDOW_WIDTH, y))
            .collect();
        let is_under_eaves = level + 2 == house.storeys;
        let top_openness = if is_under_eaves { 0.6 } else { 1.0 };
        pierced_wall(
            builder,
            house,
            [floor, floor + storey],
            &openings,
            top_openness,
        );
        let window_style = WindowStyle {
            balcony,
            ..house.window_style
        };
        for (bay, opening) in openings.iter().enumerate() {
            if oriel_bay == Some(bay) {
                builder.at(Vec3::X * house.bay(bay), 0.0, |builder| {
                    window::oriel(builder, house, opening.y)
                });
            } else {
                window::build(builder, house, opening, window_style);
            }
        }
    }
}

/// A ground floor with a front door up two steps, and windows.
fn home_front(builder: &mut Builder, house: &House) {
    /// The top of the door and the windows.
    const HEAD: f32 = 2.75;
    const OPENING_WIDTH: f32 = 1.0;
    const SILL_HEIGHT: f32 = 1.05;
    const STEP_TOPS: [f32; 2] = [0.13, 0.26];
    const DOORPOST_WIDTH: f32 = 0.16;
    const PLINTH_HEIGHT: f32 = 0.6;
    const POT_FROM_DOOR: f32 = 0.55;
    let door = builder.dice.below(house.bays);
    let stone = Paint::from(builder.plan.stone);
    let opening = |bay| {
        let foot = if bay == door { 0.0 } else { SILL_HEIGHT };
        Opening::centred(house.bay(bay), OPENING_WIDTH, [foot, HEAD])
    };
    let openings: Vec<Opening> = (0..house.bays).map(opening).collect();
    pierced_wall(builder, house, [0.0, GROUND_FLOOR], &openings, 0.95);
    let window_style = WindowStyle {
        flowers: 0.8,
        ..house.window_style
    };
    for (_, opening) in openings.iter().enumerate().filter(|&(bay, _)| bay != door) {
        window::build(builder, house, opening, window_style);
    }

    let [left, right] = openings[door].x;
    for plinth in [
        [0.0, left - DOORPOST_WIDTH],
        [right + DOORPOST_WIDTH, house.width],
    ] {
        builder.ledge(plinth, [0.0, PLINTH_HEIGHT], 0.04, stone);
    }
    let [lower_step, upper_step] = STEP_TOPS;
    builder.block(
        [left - 0.25, right + 0.25],
        [0.0, lower_step],
        [0.0, 0.5],
        stone,
    );
    builder.block([left, right], STEP_TOPS, [-0.25, 0.22], stone);
    for post in [
        [left - DOORPOST_WIDTH, left],
        [right, right + DOORPOST_WIDTH],
    ] {
        builder.post(post, [lower_step, HEAD], 0.07, house.trim);
    }
    window::cornice(builder, [left - 0.28, right + 0.28], HEAD, 0.26, house.trim);
    let doorway = Opening {
        y: [upper_step, HEAD],
        ..openings[door]
    };
    window::door(builder, house, &doorway, false);
    let pot_x = if door == 0 {
        right + POT_FROM_DOOR
    } else {
        left - POT_FROM_DOOR
    };
    plants::pot(builder, vec3(pot_x, 0.0, 0.28));
}

/// The wall between two heights, round openings that are in order and whose heads are level.
fn pierced_wall(
    builder: &mut Builder,
    house: &House,
    y: [f32; 2],
    openings: &[Opening],
    top_openness: f32,
) {
    /// Metres by which piers overlap the panels beside them, so that no cracks show at the T-junctions.
    const OVERLAP: f32 = 0.002;
    let head = openings[0].y[1];
    let mut from = 0.0;
    let above = [house.wall, house.wall.occluded(top_openness)];
    let pier = |builder: &mut Builder, x: [f32; 2]| {
        builder.panel(x, [y[0], head], 0.0, house.wall);
        builder.graded_panel(x, [head, y[1]], 0.0, above);
    };
    for opening in openings {
        pier(builder, [from - OVERLAP, opening.x[0] + OVERLAP]);
        builder.panel(opening.x, [y[0], opening.y[0]], 0.0, house.wall);
        builder.graded_panel(opening.x, [head, y[1]], 0.0, above);
        from = opening.x[1];
    }
    pier(builder, [from - OVERLAP, house.width]);
}
