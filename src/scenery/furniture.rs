//! What stands on the pavements and hangs over them. In a piece's frame +Z is its front.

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

    const BUNTING_GAP: f32 = 11.0;
    let mut z = -layout.kerb().y;
    while z < layout.kerb().y {
        let is_near_tree = |x: f32| {
            let mut near = layout.furniture_near(Vec2::new(x, z), 1.3);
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
    let wood = Paint::from(builder.plan.wood);
    let iron = Paint::from(builder.plan.iron);
    let across = [-half_length, half_length];
    for z in [-0.22, -0.08, 0.06] {
        builder.block(
            across,
            [SEAT_HEIGHT - 0.035, SEAT_HEIGHT],
            [z, z + 0.125],
            wood.toned(1.0 + 0.4 * z),
        );
    }
    for (y, z) in [(0.51, -0.24), (0.67, -0.285)] {
        builder.moulding(
            across,
            &[
                (z - 0.03, y),
                (z, y),
                (z - 0.035, y + 0.13),
                (z - 0.065, y + 0.13),
                (z - 0.03, y),
            ],
            wood,
        );
    }
    for x in [0.05 - half_length, half_length - 0.05] {
        for [from, to] in [
            [(0.19, 0.0), (0.16, 0.6)],
            [(-0.33, 0.0), (-0.25, 0.39)],
            [(-0.25, 0.39), (-0.365, 0.82)],
            [(0.18, 0.6), (-0.31, 0.62)],
            [(0.17, 0.37), (-0.25, 0.37)],
        ] {
            builder.rod(4, [from, to].map(|(z, y)| vec3(x, y, z)), [0.03; 2], iron);
        }
    }
}

fn lamp(builder: &mut Builder) {
    let iron = Paint::from(builder.plan.iron);
    let post = [
        (0.15, 0.0),
        (0.14, 0.16),
        (0.095, 0.24),
        (0.085, 0.85),
        (0.105, 0.9),
        (0.052, 1.0),
        (0.036, 3.1),
    ];
    builder.lathe(7, &post, iron);
    builder.lamp(Vec3::Y * 3.4, 0.85);
    builder.lathe(6, &[(0.036, 3.1), (0.125, 3.24)], iron);
    builder.lathe(
        6,
        &[(0.11, 3.24), (0.2, 3.66)],
        Paint::new(builder.plan.lamplight, Finish::Glow).toned(0.8),
    );
    builder.lathe(
        6,
        &[(0.19, 3.65), (0.27, 3.67), (0.07, 3.85), (0.0, 4.02)],
        iron,
    );
    for side in 0..6 {
        let out = Vec2::from_angle(TAU * (side as f32 + 0.5) / 6.0);
        let ends = [(0.115, 3.24), (0.205, 3.66)]
            .map(|(radius, y)| vec3(out.x * radius, y, out.y * radius));
        builder.rod(3, ends, [0.014; 2], iron);
    }
}

fn planter(builder: &mut Builder, half_length: f32, half_width: f32) {
    let stone = Paint::from(builder.plan.stone);
    let soil = Paint::from(builder.plan.soil);
    for (inset, y, paint) in [
        (0.04, [0.0, 0.4], stone),
        (0.0, [0.4, 0.47], stone.toned(1.15)),
        (0.08, [0.47, 0.48], soil),
    ] {
        builder.block(
            [inset - half_length, half_length - inset],
            y,
            [inset - half_width, half_width - inset],
            paint,
        );
    }
    for share in [-0.58, 0.0, 0.58] {
        let tall = builder.dice.between((0.22, 0.34));
        plants::shrub(
            builder,
            vec3(share * half_length, 0.42 + 0.6 * tall, 0.0),
            vec3(0.3, tall, 0.3),
        );
    }
}

fn table(builder: &mut Builder) {
    const GORES: usize = 12;
    let plan = builder.plan;
    let iron = Paint::from(plan.iron);
    let wood = Paint::from(plan.wood);
    builder.lathe(7, &[(0.2, 0.0), (0.03, 0.08), (0.02, 2.85)], iron);
    builder.lathe(
        12,
        &[(0.0, 0.68), (0.31, 0.69), (0.31, 0.72), (0.0, 0.72)],
        plan.trim.into(),
    );
    // The chairs face the street, side by side, as they do in Paris.
    for side in [-1.0, 1.0] {
        let cup = [(0.07, 0.72), (0.025, 0.73), (0.042, 0.8), (0.0, 0.79)];
        builder.at(vec3(0.17 * side, 0.0, 0.06), 0.0, |builder| {
            builder.lathe(7, &cup, Paint::from(plan.canvas).toned(1.1))
        });
        builder.at(Vec3::X * 0.72 * side, 0.0, |builder| {
            builder.block(
                [-0.22, 0.22],
                [SEAT_HEIGHT - 0.03, SEAT_HEIGHT],
                [-0.24, 0.18],
                wood,
            );
            builder.block([-0.22, 0.22], [0.64, 0.8], [-0.3, -0.275], wood);
            for x in [-0.2, 0.2] {
                builder.rod(
                    4,
                    [vec3(x, 0.0, 0.19), vec3(x, 0.4, 0.15)],
                    [0.018; 2],
                    iron,
                );
                builder.rod(
                    4,
                    [vec3(x, 0.0, -0.23), vec3(x, 0.78, -0.3)],
                    [0.018; 2],
                    iron,
                );
            }
        });
    }
    let colours = [builder.pick(&plan.cloths), plan.canvas.into()];
    for gore in 0..GORES {
        let rim = |gore: usize, y: f32| {
            let out = Vec2::from_angle(-TAU * gore as f32 / GORES as f32) * 1.1;
            vec3(out.x, y, out.y)
        };
        builder.sheet(
            &[rim(gore, 2.35), rim(gore + 1, 2.35), Vec3::Y * 2.78],
            colours[gore % 2],
        );
        builder.sheet(
            &[
                rim(gore, 2.24),
                rim(gore + 1, 2.24),
                rim(gore + 1, 2.35),
                rim(gore, 2.35),
            ],
            colours[gore % 2],
        );
    }
}

/// A sagging string of flags and bulbs from one side of the street to the other.
fn bunting(builder: &mut Builder, half_width: f32) {
    let plan = builder.plan;
    let height = super::house::GROUND_FLOOR + 2.3;
    let flags = (2.0 * half_width / 0.5) as usize;
    let skew = 0.6 * builder.dice.signed();
    let at = |flag: f32| {
        let share = 2.0 * flag / flags as f32 - 1.0;
        vec3(
            share * half_width,
            height - 0.9 * (1.0 - share * share),
            skew * share,
        )
    };
    for flag in 0..flags {
        let [from, left, right, to] = [0.0, 0.2, 0.8, 1.0].map(|share| at(flag as f32 + share));
        let tip = (left + right) / 2.0 + vec3(0.0, -0.34, 0.08 * builder.dice.signed());
        let cloth = plan
            .cloths
            .get(flag % (plan.cloths.len() + 1))
            .unwrap_or(&plan.canvas);
        // Thin cloth lets the sun through, as leaves do.
        builder.sheet(&[left, tip, right], Paint::new(*cloth, Finish::Foliage));
        if flag % 2 == 0 {
            let bulb = [(0.0, -0.13), (0.045, -0.08), (0.0, 0.0)];
            builder.at(from, 0.0, |builder| {
                builder.lathe(4, &bulb, Paint::new(plan.lamplight, Finish::Glow))
            });
        }
        if flag % 6 == 3 {
            builder.lamp(from.with_y(3.5), 0.12);
        }
        builder.sheet(
            &[from, to, to + Vec3::Y * 0.015, from + Vec3::Y * 0.015],
            plan.iron.into(),
        );
    }
}
