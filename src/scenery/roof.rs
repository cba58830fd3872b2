//! What a house has above its eaves, in its frame.

use std::f32::consts::{FRAC_PI_2, SQRT_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::builder::{Builder, Paint};
use super::house::{DEPTH, House};
use super::window::{self, Opening};

pub(super) fn build(builder: &mut Builder, house: &House, has_tower: bool) {
    let plan = builder.plan;
    let tiles = builder.pick(&plan.roofs);
    window::cornice(
        builder,
        [0.0, house.width],
        house.height - 0.3,
        0.34,
        house.trim,
    );
    builder.at(Vec3::Y * house.height, 0.0, |builder| {
        match builder.dice.below(4) {
            _ if has_tower => {
                pitched(builder, house, tiles, &[(0.3, 0.1), (-DEPTH / 2.0, 2.0)]);
                builder.at(vec3(house.width / 2.0, 0.0, -1.6), 0.0, |builder| {
                    clock_tower(builder, house, tiles)
                });
            }
            0 => gable(builder, house, tiles),
            1 => {
                pitched(
                    builder,
                    house,
                    tiles,
                    &[(0.1, 0.1), (-0.8, 1.9), (-DEPTH / 2.0, 2.5)],
                );
                for bay in 0..house.bays {
                    dormer(builder, house, vec3(house.bay(bay), 0.35, 0.02), tiles);
                }
            }
            kind => {
                pitched(builder, house, tiles, &[(0.45, 0.08), (-DEPTH / 2.0, 2.7)]);
                if kind == 2 {
                    dormer(builder, house, vec3(house.width / 2.0, 0.55, -0.3), tiles);
                }
            }
        }
        let x = if builder.dice.chance(0.5) {
            0.4
        } else {
            house.width - 0.4
        };
        builder.at(vec3(x, 0.0, -2.1), 0.0, |builder| chimney(builder, house));
    });
}

/// A roof whose ridge runs along the street. `slope` is its front half, as (z, y) from the eaves up.
fn pitched(builder: &mut Builder, house: &House, tiles: Paint, slope: &[(f32, f32)]) {
    let across = [0.0, house.width];
    for pitch in slope.windows(2) {
        courses(builder, across, pitch[0].into(), pitch[1].into(), tiles);
    }
    let back = [slope[slope.len() - 1], (-DEPTH, 0.0)];
    builder.sweep(across, &back, tiles);
    builder.caps(
        across,
        &[&[(-DEPTH, 0.0), (0.0, 0.0)], slope].concat(),
        house.wall.toned(0.92),
    );
}

/// A slope of overlapping rows of tiles, between two points given as (z, y).
fn courses(builder: &mut Builder, x: [f32; 2], foot: Vec2, top: Vec2, tiles: Paint) {
    let rows = (foot.distance(top) / 0.55).ceil() as usize;
    for row in 0..rows {
        let [from, to] = [row, row + 1].map(|row| foot.lerp(top, row as f32 / rows as f32));
        let lip = from + Vec2::splat(0.035);
        let paint = tiles.toned(builder.dice.between((0.88, 1.1)));
        builder.sweep(x, &[from.into(), lip.into()], paint.toned(0.5));
        builder.sweep(x, &[lip.into(), to.into()], paint);
    }
}

/// A roof that shows its end to the street, with a round window in it.
fn gable(builder: &mut Builder, house: &House, tiles: Paint) {
    let half = house.width / 2.0;
    let rise = (0.8 * half).min(2.7);
    builder.face(
        &[Vec3::ZERO, Vec3::X * house.width, vec3(half, rise, 0.0)],
        house.wall,
    );
    for (turn, along, verge) in [
        (FRAC_PI_2, [-0.3, DEPTH], [-0.33, 0.0]),
        (-FRAC_PI_2, [-DEPTH, 0.3], [0.0, 0.33]),
    ] {
        builder.at(Vec3::X * half, turn, |builder| {
            courses(
                builder,
                along,
                Vec2::new(half, 0.24),
                Vec2::new(0.0, rise + 0.24),
                tiles,
            );
            builder.moulding(
                verge,
                &[
                    (0.0, rise),
                    (half, 0.0),
                    (half, 0.24),
                    (0.0, rise + 0.24),
                    (0.0, rise),
                ],
                house.trim,
            );
            builder.sweep(along, &[(half, 0.0), (half, 0.24)], house.trim);
        });
    }
    let glass = Paint::new(builder.plan.glass, super::Finish::Glass);
    roundel(
        builder,
        vec3(half, 0.42 * rise, 0.0),
        0.42,
        house.trim,
        glass,
    );
}

/// A disc in a raised rim, facing +Z.
fn roundel(builder: &mut Builder, centre: Vec3, radius: f32, rim: Paint, face: Paint) {
    builder.within(
        Affine3A::from_rotation_translation(Quat::from_rotation_x(FRAC_PI_2), centre),
        |builder| {
            builder.lathe(
                14,
                &[(radius, 0.0), (radius - 0.02, 0.07), (radius - 0.11, 0.03)],
                rim,
            );
            builder.lathe(14, &[(radius - 0.11, 0.03), (0.0, 0.03)], face);
        },
    );
}

fn dormer(builder: &mut Builder, house: &House, foot: Vec3, tiles: Paint) {
    builder.at(foot, 0.0, |builder| {
        builder.block([-0.5, 0.5], [0.0, 1.1], [-1.8, 0.0], house.trim);
        Opening::centred(0.0, 0.78, [0.15, 1.02]).glaze(builder, 0.01, 2, &[], house.trim);
        builder.at(Vec3::Y * 1.1, FRAC_PI_2, |builder| {
            let outline = [(-0.62, 0.0), (0.62, 0.0), (0.0, 0.42), (-0.62, 0.0)];
            builder.sweep([-0.12, 2.3], &outline, tiles);
            builder.caps([-0.1, 2.3], &outline, house.trim);
        });
    });
}

fn chimney(builder: &mut Builder, house: &House) {
    let top = builder.dice.between((3.1, 3.7));
    let plan = builder.plan;
    builder.block(
        [-0.28, 0.28],
        [0.0, top],
        [-0.55, 0.55],
        house.wall.toned(0.85),
    );
    builder.block(
        [-0.34, 0.34],
        [top, top + 0.12],
        [-0.61, 0.61],
        plan.stone.into(),
    );
    for z in [-0.28, 0.28] {
        builder.rod(
            4,
            [vec3(0.0, top, z), vec3(0.0, top + 0.55, z)],
            [0.16, 0.12],
            plan.terracotta.into(),
        );
    }
}

/// The landmark at the end of the street. Its clock says ten past five.
fn clock_tower(builder: &mut Builder, house: &House, tiles: Paint) {
    const HALF: f32 = 1.6;
    let plan = builder.plan;
    let corner = HALF * SQRT_2;
    builder.lathe(4, &[(corner, 0.0), (corner, 4.2)], house.wall);
    builder.lathe(
        4,
        &[(corner, 3.9), (corner + 0.4, 4.25), (corner + 0.4, 4.4)],
        house.trim,
    );
    builder.lathe(
        4,
        &[(corner + 0.4, 4.4), (1.2, 5.6), (0.08, 8.6), (0.0, 9.6)],
        tiles,
    );
    let centre = vec3(0.0, 2.2, HALF);
    roundel(builder, centre, 1.2, plan.iron.into(), plan.canvas.into());
    let marks = (0..12).map(|hour| (hour as f32, [0.82, 1.0], 0.04));
    for (hours, reach, half) in marks.chain([(5.17, [-0.1, 0.55], 0.06), (2.0, [-0.1, 0.8], 0.045)])
    {
        let frame =
            Affine3A::from_rotation_translation(Quat::from_rotation_z(-TAU * hours / 12.0), centre);
        builder.within(frame, |builder| {
            builder.panel([-half, half], reach, 0.07, plan.iron.into())
        });
    }
}
