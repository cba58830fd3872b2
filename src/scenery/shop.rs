//! A shop front: painted joinery, a display window, a name and an awning, in its house's frame.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use super::builder::{Builder, Paint};
use super::house::{GROUND_FLOOR, House};
use super::window::{self, Opening};
use super::{Finish, display, lettering, plants};
use crate::content::Trade;
use crate::street::Role;

/// The top of the door and the window.
const HEAD: f32 = 2.8;
/// Metres from each end of the front to the door or the window.
const PIER: f32 = 0.42;
const DOOR_WIDTH: f32 = 1.05;
/// The width of the door together with the post between it and the window.
const DOOR_AND_POST: f32 = 1.3;
const SILL_HEIGHT: f32 = 0.65;
/// The height of the capitals of the shop's name.
const LETTER_HEIGHT: f32 = 0.3;
const HANGING_SIGN_CHANCE: f32 = 0.6;
const AWNING_CHANCE: f32 = 0.7;

pub(super) fn build(builder: &mut Builder, house: &House) {
    let plan = builder.plan;
    let paint = house.paint;
    let width = house.width;
    let trade = if house.role == Role::Cafe {
        &plan.cafe
    } else {
        &plan.trades[house.number % plan.trades.len()]
    };
    let (door, display) = if builder.dice.chance(0.5) {
        (
            [PIER, PIER + DOOR_WIDTH],
            [PIER + DOOR_AND_POST, width - PIER],
        )
    } else {
        (
            [width - PIER - DOOR_WIDTH, width - PIER],
            [PIER, width - PIER - DOOR_AND_POST],
        )
    };
    for x in [[0.0, 0.2], [width - 0.2, width]] {
        builder.panel(x, [0.0, GROUND_FLOOR], 0.0, house.wall);
    }
    let mullion = [door[1].min(display[1]), door[0].max(display[0])];
    for x in [[0.18, PIER], mullion, [width - PIER, width - 0.18]] {
        builder.post(x, [0.0, HEAD], 0.08, paint);
    }
    window::door(
        builder,
        house,
        &Opening {
            x: door,
            y: [0.0, HEAD],
        },
        true,
    );
    display_window(
        builder,
        &Opening {
            x: display,
            y: [SILL_HEIGHT, HEAD],
        },
        paint,
        trade,
    );

    builder.ledge([0.15, width - 0.15], [HEAD, GROUND_FLOOR], 0.12, paint);
    window::cornice(
        builder,
        [0.1, width - 0.1],
        GROUND_FLOOR - 0.17,
        0.26,
        paint.toned(1.3),
    );
    let name = &trade.names[house.number / plan.trades.len() % trade.names.len()];
    lettering::write(
        builder,
        name,
        vec3(width / 2.0, HEAD + 0.17, 0.13),
        LETTER_HEIGHT,
        width - 1.0,
        Paint::new(plan.lettering, Finish::Glow).toned(0.7),
    );
    builder.lamp(vec3((display[0] + display[1]) / 2.0, 1.5, 0.25), 0.85);
    if builder.dice.chance(HANGING_SIGN_CHANCE) {
        builder.at(vec3(0.3, GROUND_FLOOR + 0.3, 0.0), 0.0, |builder| {
            hanging_sign(builder, paint, trade)
        });
    }

    if builder.dice.chance(AWNING_CHANCE) || house.role == Role::Cafe {
        awning(builder, [0.3, width - 0.3]);
    } else {
        for x in [display[0] + 0.3, display[1] - 0.3] {
            plants::pot(builder, vec3(x, 0.0, 0.32));
        }
    }
}

/// A board on a bracket that shows the shop's ware up and down the street.
fn hanging_sign(builder: &mut Builder, paint: Paint, trade: &Trade) {
    const ARM: [Vec3; 2] = [vec3(0.0, 0.72, 0.0), vec3(0.0, 0.72, 1.0)];
    const BRACE: [Vec3; 2] = [vec3(0.0, 1.05, 0.0), vec3(0.0, 0.72, 0.7)];
    const BOARD_X: [f32; 2] = [-0.02, 0.02];
    const BOARD_Y: [f32; 2] = [0.0, 0.7];
    const BOARD_Z: [f32; 2] = [0.22, 0.94];
    const BOARD_CENTRE: Vec3 = vec3(0.0, 0.35, 0.58);
    const WARE_SCALE: f32 = 1.55;
    let iron = Paint::from(builder.plan.iron);
    let gilt = Paint::from(builder.plan.lettering);
    builder.tube(4, ARM, [0.022; 2], iron);
    builder.tube(4, BRACE, [0.015; 2], iron);
    builder.block(BOARD_X, BOARD_Y, BOARD_Z, paint.toned(1.3));
    let height = trade.ware.iter().map(|&(_, y)| y).fold(0.0, f32::max);
    for side in [-1.0, 1.0] {
        builder.at(BOARD_CENTRE, side * FRAC_PI_2, |builder| {
            let corner =
                |&(x, y): &(f32, f32)| vec3(WARE_SCALE * x, WARE_SCALE * (y - height / 2.0), 0.025);
            builder.face(&trade.ware.iter().map(corner).collect::<Vec<_>>(), gilt);
        });
    }
}

/// The joinery and the glass in front of a shop's display.
fn display_window(builder: &mut Builder, opening: &Opening, paint: Paint, trade: &Trade) {
    const TRANSOM_HEIGHT: f32 = 2.25;
    const PANE_WIDTH: f32 = 1.3;
    let Opening { x, y: [sill, head] } = *opening;
    builder.panel(x, [0.0, sill], 0.0, paint);
    builder.ledge(x, [sill - 0.06, sill + 0.01], 0.09, paint.toned(1.3));
    let panes = ((x[1] - x[0]) / PANE_WIDTH).round().max(1.0) as usize;
    let pane = (x[1] - x[0]) / panes as f32;
    for left in (0..panes).map(|index| x[0] + pane * index as f32) {
        builder.graded_panel(
            [left + 0.1, left + pane - 0.1],
            [0.14, sill - 0.16],
            0.01,
            paint.sunken(),
        );
        builder.post(
            [left - 0.025, left + 0.025],
            [sill, TRANSOM_HEIGHT],
            0.04,
            paint,
        );
    }
    Opening {
        x,
        y: [TRANSOM_HEIGHT, head],
    }
    .glaze(builder, -0.02, 3 * panes, &[], paint);

    let glass = Paint::new(builder.plan.glass, Finish::Pane);
    builder.panel(x, [sill, TRANSOM_HEIGHT], -0.02, glass);
    display::build(builder, opening, trade);
}

/// Striped canvas with a scalloped edge, high enough to walk under.
pub(super) fn awning(builder: &mut Builder, x: [f32; 2]) {
    const DEPTH: f32 = 1.15;
    const EDGE_HEIGHT: f32 = 2.42;
    const STRIPE_WIDTH: f32 = 0.33;
    let plan = builder.plan;
    let colours = [builder.pick(&plan.cloths), plan.canvas.into()];
    let stripes = ((x[1] - x[0]) / STRIPE_WIDTH) as usize | 1;
    let wide = (x[1] - x[0]) / stripes as f32;
    for stripe in 0..stripes {
        let left = x[0] + wide * stripe as f32;
        let cloth = colours[stripe % 2];
        let at = |share: f32, y: f32, z: f32| vec3(left + wide * share, y, z);
        let top = HEAD + 0.06;
        builder.two_sided_face(
            &[
                at(0.0, EDGE_HEIGHT, DEPTH),
                at(1.0, EDGE_HEIGHT, DEPTH),
                at(1.0, top, 0.1),
                at(0.0, top, 0.1),
            ],
            cloth,
        );
        // As (share of the stripe's width, metres below the edge).
        let scallop = [
            (0.0, 0.0),
            (0.0, 0.13),
            (0.28, 0.2),
            (0.72, 0.2),
            (1.0, 0.13),
            (1.0, 0.0),
        ];
        builder.two_sided_face(
            &scallop.map(|(share, down)| at(share, EDGE_HEIGHT - down, DEPTH)),
            cloth,
        );
    }
    for end in x {
        builder.two_sided_face(
            &[
                vec3(end, EDGE_HEIGHT, DEPTH),
                vec3(end, HEAD + 0.06, 0.1),
                vec3(end, EDGE_HEIGHT, 0.1),
            ],
            colours[0],
        );
    }
}
