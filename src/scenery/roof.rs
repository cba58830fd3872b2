//! What a house has above its eaves, in its frame.

use std::f32::consts::{FRAC_PI_2, SQRT_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::Finish;
use super::builder::{Builder, Paint};
use super::house::{DEPTH, House};
use super::window::{self, Opening};

/// The front half of each kind of roof, as (z, y) from the eaves up to the ridge.
const SLOPE_UNDER_TOWER: [(f32, f32); 2] = [(0.3, 0.1), (-DEPTH / 2.0, 2.0)];
const MANSARD_SLOPE: [(f32, f32); 3] = [(0.1, 0.1), (-0.8, 1.9), (-DEPTH / 2.0, 2.5)];
const PLAIN_SLOPE: [(f32, f32); 2] = [(0.45, 0.08), (-DEPTH / 2.0, 2.7)];

/// The eaves, a roof of a random kind, and a chimney.
pub(super) fn build(builder: &mut Builder, house: &House, has_tower: bool) {
    let plan = builder.plan;
    let tiles = builder.pick(&plan.roofs);
    eaves(builder, house);
    builder.at(Vec3::Y * house.height, 0.0, |builder| {
        match builder.dice.below(4) {
            _ if has_tower => {
                pitched(builder, house, tiles, &SLOPE_UNDER_TOWER);
                builder.at(vec3(house.width / 2.0, 0.0, -1.6), 0.0, |builder| {
                    clock_tower(builder, house, tiles)
                });
            }
            0 => gable(builder, house, tiles),
            1 => {
                pitched(builder, house, tiles, &MANSARD_SLOPE);
                for bay in 0..house.bays {
                    dormer(builder, house, vec3(house.bay(bay), 0.35, 0.02), tiles);
                }
            }
            kind => {
                pitched(builder, house, tiles, &PLAIN_SLOPE);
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

/// The cornice along the top of the front.
pub(super) fn eaves(builder: &mut Builder, house: &House) {
    window::cornice(
        builder,
        [0.0, house.width],
        house.height - 0.3,
        0.34,
        house.trim,
    );
}

/// A roof whose ridge runs along the street. `slope` is its front half, as (z, y) from the eaves up.
fn pitched(builder: &mut Builder, house: &House, tiles: Paint, slope: &[(f32, f32)]) {
    let across = [0.0, house.width];
    for pitch in slope.windows(2) {
        courses(builder, across, pitch[0].into(), pitch[1].into(), tiles);
    }
    let back = [slope[slope.len() - 1], (-DEPTH, 0.0)];
    builder.open_extrusion(across, &back, tiles);
    builder.caps(
        across,
        &[&[(-DEPTH, 0.0), (0.0, 0.0)], slope].concat(),
        house.wall.toned(0.92),
    );
}

/// A slope of overlapping rows of tiles, between two points given as (z, y).
fn courses(builder: &mut Builder, x: [f32; 2], foot: Vec2, top: Vec2, tiles: Paint) {
    const ROW_LENGTH: f32 = 0.55;
    const TILE_THICKNESS: f32 = 0.035;
    let rows = (foot.distance(top) / ROW_LENGTH).ceil() as usize;
    for row in 0..rows {
        let [from, to] = [row, row + 1].map(|row| foot.lerp(top, row as f32 / rows as f32));
        let lip = from + Vec2::splat(TILE_THICKNESS);
        let paint = tiles.toned(builder.dice.between((0.88, 1.1)));
        builder.open_extrusion(x, &[from.into(), lip.into()], paint.toned(0.5));
        builder.open_extrusion(x, &[lip.into(), to.into()], paint);
    }
}

/// A roof that shows its end to the street, with a round window in it.
fn gable(builder: &mut Builder, house: &House, tiles: Paint) {
    /// Rise over run.
    const PITCH: f32 = 0.8;
    const MOST_RISE: f32 = 2.7;
    const THICKNESS: f32 = 0.24;
    const WINDOW_RADIUS: f32 = 0.42;
    let half = house.width / 2.0;
    let rise = (PITCH * half).min(MOST_RISE);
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
                Vec2::new(half, THICKNESS),
                Vec2::new(0.0, rise + THICKNESS),
                tiles,
            );
            builder.extrusion(
                verge,
                &[
                    (0.0, rise),
                    (half, 0.0),
                    (half, THICKNESS),
                    (0.0, rise + THICKNESS),
                    (0.0, rise),
                ],
                house.trim,
            );
            builder.open_extrusion(along, &[(half, 0.0), (half, THICKNESS)], house.trim);
        });
    }
    let glass = Paint::new(builder.plan.glass, super::Finish::Glass);
    roundel(
        builder,
        vec3(half, 0.42 * rise, 0.0),
        WINDOW_RADIUS,
        house.trim,
        glass,
    );
}

/// A disc in a raised rim, facing +Z.
fn roundel(builder: &mut Builder, centre: Vec3, radius: f32, rim: Paint, face: Paint) {
    const RIM_WIDTH: f32 = 0.11;
    const RIM_DEPTH: f32 = 0.07;
    const FACE_DEPTH: f32 = 0.03;
    builder.within(
        Affine3A::from_rotation_translation(Quat::from_rotation_x(FRAC_PI_2), centre),
        |builder| {
            builder.lathe(
                14,
                &[
                    (radius, 0.0),
                    (radius - 0.02, RIM_DEPTH),
                    (radius - RIM_WIDTH, FACE_DEPTH),
                ],
                rim,
            );
            builder.lathe(
                14,
                &[(radius - RIM_WIDTH, FACE_DEPTH), (0.0, FACE_DEPTH)],
                face,
            );
        },
    );
}

/// A window that stands out from the roof, with the middle of its lower front edge at `foot`.
fn dormer(builder: &mut Builder, house: &House, foot: Vec3, tiles: Paint) {
    const HALF_WIDTH: f32 = 0.5;
    const HEIGHT: f32 = 1.1;
    const LENGTH: f32 = 1.8;
    const WINDOW_WIDTH: f32 = 0.78;
    const WINDOW_Y: [f32; 2] = [0.15, 1.02];
    const ROOF_OUTLINE: [(f32, f32); 4] = [(-0.62, 0.0), (0.62, 0.0), (0.0, 0.42), (-0.62, 0.0)];
    const ROOF_LENGTH: f32 = 2.3;
    builder.at(foot, 0.0, |builder| {
        builder.block(
            [-HALF_WIDTH, HALF_WIDTH],
            [0.0, HEIGHT],
            [-LENGTH, 0.0],
            house.trim,
        );
        Opening::centred(0.0, WINDOW_WIDTH, WINDOW_Y).glaze(builder, 0.01, 2, &[], house.trim);
        builder.at(Vec3::Y * HEIGHT, FRAC_PI_2, |builder| {
            builder.open_extrusion([-0.12, ROOF_LENGTH], &ROOF_OUTLINE, tiles);
            builder.caps([-0.1, ROOF_LENGTH], &ROOF_OUTLINE, house.trim);
        });
    });
}

fn chimney(builder: &mut Builder, house: &House) {
    const HEIGHT: (f32, f32) = (3.1, 3.7);
    const STACK_X: [f32; 2] = [-0.28, 0.28];
    const STACK_Z: [f32; 2] = [-0.55, 0.55];
    const CAP_X: [f32; 2] = [-0.34, 0.34];
    const CAP_Z: [f32; 2] = [-0.61, 0.61];
    const CAP_THICKNESS: f32 = 0.12;
    const POTS_Z: [f32; 2] = [-0.28, 0.28];
    const POT_HEIGHT: f32 = 0.55;
    const POT_RADII: [f32; 2] = [0.16, 0.12];
    let top = builder.dice.between(HEIGHT);
    let plan = builder.plan;
    builder.block(STACK_X, [0.0, top], STACK_Z, house.wall.toned(0.85));
    builder.block(CAP_X, [top, top + CAP_THICKNESS], CAP_Z, plan.stone.into());
    for z in POTS_Z {
        let pot = [top, top + POT_HEIGHT].map(|y| vec3(0.0, y, z));
        builder.tube(4, pot, POT_RADII, plan.terracotta.into());
    }
}

/// The landmark at the end of the street.
fn clock_tower(builder: &mut Builder, house: &House, tiles: Paint) {
    const HALF_WIDTH: f32 = 1.6;
    /// From the axis to a corner of the walls, and of the eaves.
    const CORNER: f32 = HALF_WIDTH * SQRT_2;
    const EAVES: f32 = CORNER + 0.4;
    /// As (radius, height).
    const WALL_PROFILE: [(f32, f32); 2] = [(CORNER, 0.0), (CORNER, 4.2)];
    const CORNICE_PROFILE: [(f32, f32); 3] = [(CORNER, 3.9), (EAVES, 4.25), (EAVES, 4.4)];
    const SPIRE_PROFILE: [(f32, f32); 4] = [(EAVES, 4.4), (1.2, 5.6), (0.08, 8.6), (0.0, 9.6)];
    const DIAL_CENTRE: Vec3 = vec3(0.0, 2.2, HALF_WIDTH);
    const DIAL_RADIUS: f32 = 1.2;
    let plan = builder.plan;
    builder.lathe(4, &WALL_PROFILE, house.wall);
    builder.lathe(4, &CORNICE_PROFILE, house.trim);
    builder.lathe(4, &SPIRE_PROFILE, tiles);
    roundel(
        builder,
        DIAL_CENTRE,
        DIAL_RADIUS,
        plan.iron.into(),
        plan.canvas.into(),
    );
    let dial = Paint::new(plan.canvas, Finish::Dial);
    let corners = std::array::from_fn::<_, 14, _>(|corner| {
        let out = Vec2::from_angle(TAU * corner as f32 / 14.0);
        let vertex = builder.vertex(
            DIAL_CENTRE + (out * (DIAL_RADIUS - 0.14)).extend(0.06),
            Vec3::Z,
            dial,
        );
        builder.map(vertex, 0.5 + 0.5 * out);
        vertex
    });
    builder.fan(&corners);
}
