//! The fountain, the hat stall, the mirror and the crossing's lights. In a piece's frame +Z is its front.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::builder::{Builder, Paint};
use super::{Finish, lettering, shop};

/// Where the stall's hats stand, as the middle of each crown.
pub(crate) fn hat_stands() -> impl Iterator<Item = Vec3> {
    (0..11_u8).map(|stand| {
        let (height, out) = if stand % 2 == 0 {
            (1.1, 0.36)
        } else {
            (1.53, -0.12)
        };
        vec3(0.235 * (f32::from(stand) - 5.0), height, out)
    })
}

/// A basin of `radius`, with two bowls that overflow into it.
pub(super) fn fountain(builder: &mut Builder, radius: f32) {
    let stone = Paint::from(builder.plan.stone);
    let water = Paint::new(builder.plan.water, Finish::Water);
    let spray = Paint::new(builder.plan.silver, Finish::Water).toned(1.5);
    let rim = radius - 0.05;
    let basin = [
        (rim, 0.0),
        (rim, 0.1),
        (rim - 0.07, 0.14),
        (rim - 0.07, 0.42),
        (rim, 0.47),
        (rim, 0.55),
        (rim - 0.27, 0.55),
        (rim - 0.29, 0.35),
    ];
    builder.lathe(24, &basin, stone.toned(1.1));
    builder.lathe(24, &[(rim - 0.28, 0.42), (0.0, 0.42)], water);
    let stem = [
        (0.42, 0.3),
        (0.38, 0.6),
        (0.17, 0.72),
        (0.24, 0.95),
        (0.13, 1.25),
        (0.6, 1.42),
        (0.82, 1.6),
        (0.8, 1.64),
    ];
    builder.lathe(16, &stem, stone);
    builder.lathe(
        12,
        &[
            (0.16, 1.6),
            (0.08, 1.85),
            (0.12, 2.0),
            (0.07, 2.15),
            (0.3, 2.26),
            (0.42, 2.38),
            (0.4, 2.41),
        ],
        stone,
    );
    builder.lathe(
        8,
        &[(0.07, 2.4), (0.11, 2.55), (0.05, 2.7), (0.0, 2.86)],
        stone,
    );
    for (lip, height, below, streams) in [(0.8, 1.63, 0.42, 14), (0.4, 2.4, 1.63, 8)] {
        builder.lathe(16, &[(lip, height), (0.0, height)], water);
        for stream in 0..streams {
            let out = Vec2::from_angle(TAU * stream as f32 / streams as f32);
            let at = |share: f32| {
                let reach = out * (lip + 0.24 * share);
                vec3(reach.x, height - (height - below) * share * share, reach.y)
            };
            let foam = [(0.11, -0.01), (0.07, 0.025), (0.0, 0.06)];
            builder.at(at(1.0), 0.0, |builder| builder.lathe(5, &foam, spray));
            for shares in [[0.0, 0.3], [0.3, 0.62], [0.62, 1.0]] {
                builder.rod(
                    3,
                    shares.map(at),
                    shares.map(|share| 0.012 + 0.008 * share),
                    spray,
                );
            }
        }
    }
    builder.lamp(vec3(0.0, 1.5, 0.0), 0.5);
}

/// A counter of hat blocks under a striped roof.
pub(super) fn stall(builder: &mut Builder) {
    const HALF: f32 = 1.42;
    let plan = builder.plan;
    let wood = Paint::from(plan.wood);
    let paint = Paint::from(plan.paints[0]);
    builder.block([-HALF, HALF], [0.0, 0.8], [-0.55, 0.55], paint);
    builder.block([-HALF - 0.05, HALF + 0.05], [0.8, 0.85], [-0.6, 0.62], wood);
    builder.block([-HALF, HALF], [0.85, 1.28], [-0.45, 0.08], paint.toned(0.7));
    builder.block([-HALF, HALF], [0.85, 2.6], [-0.58, -0.5], paint.toned(1.6));
    for left in [-1.3, -0.4, 0.5] {
        builder.graded_panel(
            [left, left + 0.8],
            [0.14, 0.68],
            0.555,
            [paint.toned(0.85), paint.toned(0.55)],
        );
    }
    for stand in hat_stands() {
        let block = [
            (0.06, -0.25),
            (0.02, -0.23),
            (0.02, -0.2),
            (0.055, -0.17),
            (0.068, -0.08),
            (0.05, -0.03),
            (0.0, -0.01),
        ];
        builder.at(stand, 0.0, |builder| {
            builder.lathe(8, &block, plan.canvas.into())
        });
    }
    for x in [-HALF, HALF] {
        builder.rod(
            6,
            [vec3(x, 0.85, 0.52), vec3(x, 2.7, 0.52)],
            [0.03; 2],
            wood,
        );
    }
    builder.at(vec3(0.0, -0.04, -0.55), 0.0, |builder| {
        shop::awning(builder, [-HALF - 0.1, HALF + 0.1])
    });
    builder.block([-0.8, 0.8], [2.06, 2.46], [0.61, 0.66], paint);
    lettering::write(
        builder,
        &plan.stall_name,
        vec3(0.0, 2.14, 0.67),
        0.24,
        1.4,
        Paint::new(plan.lettering, Finish::Glow).toned(0.8),
    );
    builder.lamp(vec3(0.0, 2.2, 0.9), 0.8);
}

/// A tall oval glass on a stand.
pub(super) fn mirror(builder: &mut Builder) {
    let gilt = Paint::from(builder.plan.lettering).toned(0.75);
    let wood = Paint::from(builder.plan.wood).toned(0.6);
    let upright = Quat::from_rotation_x(FRAC_PI_2 - 0.06);
    builder.within(
        Affine3A::from_scale_rotation_translation(vec3(0.55, 1.0, 1.0), upright, Vec3::Y * 1.12),
        |builder| {
            builder.lathe(
                24,
                &[
                    (0.0, -0.03),
                    (0.88, -0.03),
                    (0.88, 0.02),
                    (0.82, 0.045),
                    (0.76, 0.02),
                ],
                gilt,
            );
            builder.lathe(
                24,
                &[(0.76, 0.02), (0.0, 0.02)],
                Paint::new(builder.plan.silver, Finish::Glass),
            );
        },
    );
    for x in [-0.52, 0.52] {
        builder.rod(
            6,
            [vec3(x, 0.04, 0.0), vec3(x, 1.3, 0.0)],
            [0.032, 0.024],
            wood,
        );
        builder.block([x - 0.035, x + 0.035], [0.0, 0.06], [-0.24, 0.24], wood);
    }
    builder.rod(
        6,
        [vec3(-0.52, 0.16, 0.0), vec3(0.52, 0.16, 0.0)],
        [0.02; 2],
        wood,
    );
}

/// A post with a red and a green figure, shown both to the road and to the pavement.
pub(super) fn signal(builder: &mut Builder) {
    let plan = builder.plan;
    let iron = Paint::from(builder.plan.iron);
    builder.lathe(
        7,
        &[(0.09, 0.0), (0.08, 0.5), (0.045, 0.56), (0.045, 2.2)],
        iron,
    );
    builder.block([-0.15, 0.15], [2.2, 2.85], [-0.09, 0.09], iron);
    for turn in [0.0, PI] {
        for (foot, colour, stride) in [(2.56, plan.stop, 0.02), (2.25, plan.go, 0.065)] {
            builder.at(Vec3::Y * foot, turn, |builder| {
                let light = Paint::new(colour, Finish::Signal);
                let z = 0.095;
                builder.panel([-0.024, 0.024], [0.2, 0.25], z, light);
                builder.panel([-0.04, 0.04], [0.1, 0.19], z, light);
                for side in [-1.0, 1.0] {
                    let leg = [
                        (side * stride, 0.0, -1.0),
                        (side * stride, 0.0, 1.0),
                        (side * 0.02, 0.1, 1.0),
                        (side * 0.02, 0.1, -1.0),
                    ];
                    builder.face(&leg.map(|(x, y, edge)| vec3(x + 0.016 * edge, y, z)), light);
                }
            });
        }
    }
}
