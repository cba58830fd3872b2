//! What is seen through a shop's window: wares on stands, and a lamplit room with shelves behind them.

use glam::{Vec3, vec3};

use super::Finish;
use super::builder::{Builder, Paint};
use super::window::Opening;
use crate::content::{Colour, Trade};

/// Metres from the glass to the back wall.
const DEPTH: f32 = 2.1;
/// The share of places on a shelf that hold a ware.
const STOCKED: f32 = 0.8;

fn indoors(colour: Colour) -> Paint {
    Paint::new(colour, Finish::Room)
}

pub(super) fn build(builder: &mut Builder, opening: &Opening, trade: &Trade) {
    /// Metres from the glass to the back of the ledge that the stands are on.
    const LEDGE: f32 = 0.75;
    const SHELF_DEPTH: f32 = 0.3;
    const SHELVES_ABOVE_SILL: [f32; 3] = [0.35, 0.85, 1.35];
    const SHADE_PROFILE: [(f32, f32); 2] = [(0.15, 0.0), (0.02, 0.16)];
    const BULB_PROFILE: [(f32, f32); 2] = [(0.0, -0.07), (0.08, 0.0)];
    let plan = builder.plan;
    let Opening { x, y: [sill, head] } = *opening;
    let tint = builder.pick(&plan.paints).colour;
    let wall = indoors(Colour(
        plan.canvas.0.lerp(tint, builder.dice.between((0.2, 0.75))),
    ));
    let wood = indoors(plan.wood);
    let room = Opening { x, y: [0.0, head] };
    room.reveal(builder, DEPTH, wall);
    builder.graded_panel(x, room.y, -DEPTH, [wall.occluded(0.25), wall.occluded(0.7)]);
    builder.open_extrusion(x, &[(0.0, sill), (-LEDGE, sill)], wood);
    for shelf in SHELVES_ABOVE_SILL.map(|height| sill + height) {
        let front = SHELF_DEPTH - DEPTH;
        let board = [
            (-DEPTH, shelf - 0.04),
            (front, shelf - 0.04),
            (front, shelf),
            (-DEPTH, shelf),
        ];
        builder.open_extrusion(x, &board, wood.occluded(0.5));
        for middle in places(x, trade.pitch) {
            let (paint, size) = (ware_paint(builder), builder.dice.between((0.85, 1.2)));
            if builder.dice.chance(STOCKED) {
                let foot = vec3(middle, shelf, front - 0.08);
                let corner =
                    |&(x, y): &(f32, f32)| (foot + size * vec3(x, y, 0.0), paint.occluded(0.4 + y));
                builder.blended_face(&trade.ware.iter().map(corner).collect::<Vec<_>>());
            }
        }
    }
    for (middle, index) in places(x, 0.62).zip(0..) {
        let height = [0.1, 0.42, 0.22][index % 3];
        let z = builder.dice.between((-0.5, -0.28));
        builder.at(vec3(middle, sill, z), 0.0, |builder| {
            builder.block(
                [-0.2, 0.2],
                [0.0, height],
                [-0.17, 0.17],
                indoors(plan.canvas),
            );
            let turn = 0.5 * builder.dice.signed();
            builder.at(Vec3::Y * height, turn, |builder| solid_ware(builder, trade));
        });
    }
    for middle in places(x, 1.5) {
        builder.at(vec3(middle, 1.95, -0.9), 0.0, |builder| {
            builder.lathe(7, &SHADE_PROFILE, indoors(plan.iron));
            builder.lathe(5, &BULB_PROFILE, Paint::new(plan.lamplight, Finish::Glow));
            builder.tube(
                3,
                [0.15, head - 1.95].map(|y| Vec3::Y * y),
                [0.008; 2],
                indoors(plan.iron),
            );
        });
    }
}

/// Places `pitch` apart, centred between two walls.
fn places(x: [f32; 2], pitch: f32) -> impl Iterator<Item = f32> {
    let count = ((x[1] - x[0] - 0.2) / pitch) as usize;
    (0..count)
        .map(move |index| (x[0] + x[1] + pitch * (2.0 * index as f32 + 1.0 - count as f32)) / 2.0)
}

fn ware_paint(builder: &mut Builder) -> Paint {
    let plan = builder.plan;
    let colours = if builder.dice.chance(0.6) {
        &plan.cloths
    } else {
        &plan.paints
    };
    Paint {
        finish: Finish::Room,
        ..builder.pick(colours)
    }
}

/// A ware in the round: turned from the right half of its outline, or else the outline given a thickness.
fn solid_ware(builder: &mut Builder, trade: &Trade) {
    const SCALE: f32 = 1.25;
    const HALF_THICKNESS: f32 = 0.05;
    let paint = ware_paint(builder);
    let outline = trade.ware.iter().map(|&(x, y)| (SCALE * x, SCALE * y));
    if trade.round {
        let mut profile: Vec<_> = outline.filter(|&(x, _)| x > 0.0).collect();
        profile.extend(profile.last().map(|&(_, top)| (0.0, top)));
        builder.lathe(9, &profile, paint);
    } else {
        let closed: Vec<_> = outline.clone().chain(outline.take(1)).collect();
        builder.at(Vec3::ZERO, std::f32::consts::FRAC_PI_2, |builder| {
            builder.extrusion([-HALF_THICKNESS, HALF_THICKNESS], &closed, paint)
        });
    }
}
