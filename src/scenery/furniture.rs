//! What stands on the pavements and hangs over them.
//!
//! In a piece's frame +Z is its front, and lengths are metres. A profile is a list of (radius, height) for [`Builder::lathe`].

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::builder::{Builder, Paint};
use super::{Finish, bearing, landmarks, plants};
use crate::content::FurnitureKind;
use crate::street::{Layout, Occupant, SEAT_HEIGHT};

pub(super) fn build(builder: &mut Builder, layout: &Layout) {
    for piece in &layout.furniture {
        let Occupant {
            radius, half_size, ..
        } = piece.occupant();
        let half_length = half_size.max_element();
        builder.at(
            layout.on_ground(piece.place),
            bearing(piece.facing),
            |builder| match piece.kind {
                FurnitureKind::Tree => plants::tree(builder),
                FurnitureKind::Bench => bench(builder, half_length + radius),
                FurnitureKind::Lamp => lamp(builder),
                FurnitureKind::Planter => {
                    planter(builder, half_length + radius / 2.0, 0.8 * radius)
                }
                FurnitureKind::Table => table(builder),
                FurnitureKind::Fountain => landmarks::fountain(builder, radius),
                FurnitureKind::Stall => landmarks::stall(builder),
                FurnitureKind::Mirror => landmarks::mirror(builder),
                FurnitureKind::Signal => landmarks::signal(builder),
            },
        );
    }
    hang_bunting(builder, layout);
}

/// Strings of bunting all along the street, clear of the trees and the square.
fn hang_bunting(builder: &mut Builder, layout: &Layout) {
    const BUNTING_GAP: f32 = 11.0;
    const TREE_CLEARANCE: f32 = 1.3;
    let mut z = -layout.kerb().y;
    while z < layout.kerb().y {
        let is_near_tree = |x: f32| {
            let mut near = layout.furniture_near(Vec2::new(x, z), TREE_CLEARANCE);
            near.any(|piece| piece.kind == FurnitureKind::Tree)
        };
        let row = layout.kerb().x + layout.plan.furniture_inset;
        if is_near_tree(row) || is_near_tree(-row) || z.abs() < layout.square()[1].y + 0.7 {
            z += 1.0;
        } else {
            builder.at(Vec3::Z * z, 0.0, |builder| {
                bunting(builder, layout.half_size.x)
            });
            z += BUNTING_GAP;
        }
    }
}

fn bench(builder: &mut Builder, half_length: f32) {
    /// The back edge of each slat of the seat.
    const SEAT_SLATS_Z: [f32; 3] = [-0.22, -0.08, 0.06];
    const SEAT_SLAT_WIDTH: f32 = 0.125;
    const SEAT_SLAT_THICKNESS: f32 = 0.035;
    /// The lower front edge of each slat of the backrest, as (z, y).
    const BACK_SLATS: [(f32, f32); 2] = [(-0.24, 0.51), (-0.285, 0.67)];
    const BACK_SLAT_HEIGHT: f32 = 0.13;
    const BACK_SLAT_THICKNESS: f32 = 0.03;
    /// The bars of the iron frame at each end, from (z, y) to (z, y).
    const FRAME: [[(f32, f32); 2]; 5] = [
        [(0.19, 0.0), (0.16, 0.6)],      // front leg
        [(-0.33, 0.0), (-0.25, 0.39)],   // back leg
        [(-0.25, 0.39), (-0.365, 0.82)], // backrest
        [(0.18, 0.6), (-0.31, 0.62)],    // armrest
        [(0.17, 0.37), (-0.25, 0.37)],   // under the seat
    ];
    const FRAME_RADIUS: f32 = 0.03;
    const FRAME_INSET: f32 = 0.05;
    let wood = Paint::from(builder.plan.wood);
    let iron = Paint::from(builder.plan.iron);
    let across = [-half_length, half_length];
    let seat_y = [SEAT_HEIGHT - SEAT_SLAT_THICKNESS, SEAT_HEIGHT];
    for z in SEAT_SLATS_Z {
        builder.block(
            across,
            seat_y,
            [z, z + SEAT_SLAT_WIDTH],
            wood.toned(1.0 + 0.4 * z),
        );
    }
    for (z, y) in BACK_SLATS {
        let top = y + BACK_SLAT_HEIGHT;
        let back = z - BACK_SLAT_THICKNESS;
        let leaning_slat = [
            (back, y),
            (z, y),
            (z - 0.035, top),
            (z - 0.065, top),
            (back, y),
        ];
        builder.extrusion(across, &leaning_slat, wood);
    }
    for x in [FRAME_INSET - half_length, half_length - FRAME_INSET] {
        for bar in FRAME {
            builder.tube(4, bar.map(|(z, y)| vec3(x, y, z)), [FRAME_RADIUS; 2], iron);
        }
    }
}

/// A post with a six-sided lantern.
fn lamp(builder: &mut Builder) {
    const POST_PROFILE: [(f32, f32); 7] = [
        (0.15, 0.0),
        (0.14, 0.16),
        (0.095, 0.24),
        (0.085, 0.85),
        (0.105, 0.9),
        (0.052, 1.0),
        (0.036, 3.1),
    ];
    const LANTERN_BASE_PROFILE: [(f32, f32); 2] = [(0.036, 3.1), (0.125, 3.24)];
    const GLASS_PROFILE: [(f32, f32); 2] = [(0.11, 3.24), (0.2, 3.66)];
    const CAP_PROFILE: [(f32, f32); 4] = [(0.19, 3.65), (0.27, 3.67), (0.07, 3.85), (0.0, 4.02)];
    /// The ends of the bar at each corner of the glass, as (radius, height).
    const BAR_ENDS: [(f32, f32); 2] = [(0.115, 3.24), (0.205, 3.66)];
    const BAR_RADIUS: f32 = 0.014;
    const SIDES: usize = 6;
    const LIGHT_HEIGHT: f32 = 3.4;
    const LIGHT_STRENGTH: f32 = 0.85;
    let iron = Paint::from(builder.plan.iron);
    let glass = Paint::new(builder.plan.lamplight, Finish::Glow).toned(0.8);
    builder.lathe(7, &POST_PROFILE, iron);
    builder.lamp(Vec3::Y * LIGHT_HEIGHT, LIGHT_STRENGTH);
    builder.lathe(SIDES, &LANTERN_BASE_PROFILE, iron);
    builder.lathe(SIDES, &GLASS_PROFILE, glass);
    builder.lathe(SIDES, &CAP_PROFILE, iron);
    for side in 0..SIDES {
        let out = Vec2::from_angle(TAU * (side as f32 + 0.5) / SIDES as f32);
        let ends = BAR_ENDS.map(|(radius, y)| vec3(out.x * radius, y, out.y * radius));
        builder.tube(3, ends, [BAR_RADIUS; 2], iron);
    }
}

/// A stone trough with three shrubs.
fn planter(builder: &mut Builder, half_length: f32, half_width: f32) {
    /// As shares of `half_length`.
    const SHRUBS_X: [f32; 3] = [-0.58, 0.0, 0.58];
    const SHRUB_RADIUS: f32 = 0.3;
    const SHRUB_HALF_HEIGHT: (f32, f32) = (0.22, 0.34);
    let stone = Paint::from(builder.plan.stone);
    // Each is a box: how far it is inset, its heights and its paint.
    let trough = (0.04, [0.0, 0.4], stone);
    let coping = (0.0, [0.4, 0.47], stone.toned(1.15));
    let soil = (0.08, [0.47, 0.48], Paint::from(builder.plan.soil));
    for (inset, y, paint) in [trough, coping, soil] {
        builder.block(
            [inset - half_length, half_length - inset],
            y,
            [inset - half_width, half_width - inset],
            paint,
        );
    }
    for share in SHRUBS_X {
        let half_height = builder.dice.between(SHRUB_HALF_HEIGHT);
        let centre = vec3(share * half_length, 0.42 + 0.6 * half_height, 0.0);
        plants::shrub(
            builder,
            centre,
            vec3(SHRUB_RADIUS, half_height, SHRUB_RADIUS),
        );
    }
}

/// A café table under a parasol, with a cup and a chair on each side. Both chairs face +Z.
fn table(builder: &mut Builder) {
    const POLE_PROFILE: [(f32, f32); 3] = [(0.2, 0.0), (0.03, 0.08), (0.02, 2.85)];
    const TOP_PROFILE: [(f32, f32); 4] = [(0.0, 0.68), (0.31, 0.69), (0.31, 0.72), (0.0, 0.72)];
    const CUP_PROFILE: [(f32, f32); 4] = [(0.07, 0.72), (0.025, 0.73), (0.042, 0.8), (0.0, 0.79)];
    const CUP_X: f32 = 0.17;
    const CUP_Z: f32 = 0.06;
    const CHAIR_X: f32 = 0.72;
    let plan = builder.plan;
    let china = Paint::from(plan.canvas).toned(1.1);
    builder.lathe(7, &POLE_PROFILE, plan.iron.into());
    builder.lathe(12, &TOP_PROFILE, plan.trim.into());
    for side in [-1.0, 1.0] {
        builder.at(vec3(CUP_X * side, 0.0, CUP_Z), 0.0, |builder| {
            builder.lathe(7, &CUP_PROFILE, china)
        });
        builder.at(Vec3::X * CHAIR_X * side, 0.0, chair);
    }
    parasol(builder);
}

fn chair(builder: &mut Builder) {
    const ACROSS: [f32; 2] = [-0.22, 0.22];
    const SEAT_Y: [f32; 2] = [SEAT_HEIGHT - 0.03, SEAT_HEIGHT];
    const SEAT_Z: [f32; 2] = [-0.24, 0.18];
    const BACKREST_Y: [f32; 2] = [0.64, 0.8];
    const BACKREST_Z: [f32; 2] = [-0.3, -0.275];
    const LEGS_X: [f32; 2] = [-0.2, 0.2];
    /// From (z, y) to (z, y).
    const FRONT_LEG: [(f32, f32); 2] = [(0.19, 0.0), (0.15, 0.4)];
    const BACK_LEG: [(f32, f32); 2] = [(-0.23, 0.0), (-0.3, 0.78)];
    const LEG_RADIUS: f32 = 0.018;
    let iron = Paint::from(builder.plan.iron);
    let wood = Paint::from(builder.plan.wood);
    builder.block(ACROSS, SEAT_Y, SEAT_Z, wood);
    builder.block(ACROSS, BACKREST_Y, BACKREST_Z, wood);
    for x in LEGS_X {
        for leg in [FRONT_LEG, BACK_LEG] {
            builder.tube(4, leg.map(|(z, y)| vec3(x, y, z)), [LEG_RADIUS; 2], iron);
        }
    }
}

/// A cone of striped cloth, with a valance hanging from its rim.
fn parasol(builder: &mut Builder) {
    const STRIPES: usize = 12;
    const RADIUS: f32 = 1.1;
    /// Heights.
    const PEAK: f32 = 2.78;
    const RIM: f32 = 2.35;
    const HEM: f32 = 2.24;
    let plan = builder.plan;
    let colours = [builder.pick(&plan.cloths), plan.canvas.into()];
    let at = |stripe: usize, y: f32| {
        let out = Vec2::from_angle(-TAU * stripe as f32 / STRIPES as f32) * RADIUS;
        vec3(out.x, y, out.y)
    };
    for stripe in 0..STRIPES {
        let next = stripe + 1;
        let canopy = [at(stripe, RIM), at(next, RIM), Vec3::Y * PEAK];
        let valance = [
            at(stripe, HEM),
            at(next, HEM),
            at(next, RIM),
            at(stripe, RIM),
        ];
        builder.two_sided_face(&canopy, colours[stripe % 2]);
        builder.two_sided_face(&valance, colours[stripe % 2]);
    }
}

/// A sagging string of flags and bulbs from one side of the street to the other.
fn bunting(builder: &mut Builder, half_width: f32) {
    const END_HEIGHT: f32 = super::house::GROUND_FLOOR + 2.3;
    const SAG: f32 = 0.9;
    /// The most that each end is moved along the street.
    const MOST_SKEW: f32 = 0.6;
    const FLAG_SPACING: f32 = 0.5;
    const FLAG_LENGTH: f32 = 0.34;
    /// The most that a flag's tip is moved along the street.
    const MOST_SWING: f32 = 0.08;
    const STRING_THICKNESS: f32 = 0.015;
    const BULB_PROFILE: [(f32, f32); 3] = [(0.0, -0.13), (0.045, -0.08), (0.0, 0.0)];
    const LIGHT_HEIGHT: f32 = 3.5;
    const LIGHT_STRENGTH: f32 = 0.12;
    let plan = builder.plan;
    let flags = (2.0 * half_width / FLAG_SPACING) as usize;
    let skew = MOST_SKEW * builder.dice.signed();
    let at = |flag: f32| {
        let share = 2.0 * flag / flags as f32 - 1.0;
        vec3(
            share * half_width,
            END_HEIGHT - SAG * (1.0 - share * share),
            skew * share,
        )
    };
    for flag in 0..flags {
        let [from, left, right, to] = [0.0, 0.2, 0.8, 1.0].map(|share| at(flag as f32 + share));
        let swing = MOST_SWING * builder.dice.signed();
        let tip = (left + right) / 2.0 + vec3(0.0, -FLAG_LENGTH, swing);
        let cloth = plan
            .cloths
            .get(flag % (plan.cloths.len() + 1))
            .unwrap_or(&plan.canvas);
        // Thin cloth lets the sun through, as leaves do.
        builder.two_sided_face(&[left, tip, right], Paint::new(*cloth, Finish::Foliage));
        if flag % 2 == 0 {
            builder.at(from, 0.0, |builder| {
                builder.lathe(4, &BULB_PROFILE, Paint::new(plan.lamplight, Finish::Glow))
            });
        }
        if flag % 6 == 3 {
            builder.lamp(from.with_y(LIGHT_HEIGHT), LIGHT_STRENGTH);
        }
        let up = Vec3::Y * STRING_THICKNESS;
        builder.two_sided_face(&[from, to, to + up, from + up], plan.iron.into());
    }
}
