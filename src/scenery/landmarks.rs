//! The fountain, the hat stall, the mirror and the crossing's lights.
//!
//! In a piece's frame +Z is its front, and lengths are metres. A profile is a list of (radius, height) for [`Builder::lathe`].

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::builder::{Builder, Paint};
use super::{Finish, lettering, shop};
use crate::street::hat_stands;

/// The height of the water in the fountain's basin.
const BASIN_WATER: f32 = 0.42;

/// One of the fountain's bowls, which overflows in streams.
struct Bowl {
    radius: f32,
    water_height: f32,
    /// The height of the water that its streams fall into.
    falls_to: f32,
    streams: usize,
}

const LOWER_BOWL: Bowl = Bowl {
    radius: 0.8,
    water_height: 1.63,
    falls_to: BASIN_WATER,
    streams: 14,
};
const UPPER_BOWL: Bowl = Bowl {
    radius: 0.4,
    water_height: 2.4,
    falls_to: LOWER_BOWL.water_height,
    streams: 8,
};

/// A basin of `radius`, with two bowls that overflow into it.
pub(super) fn fountain(builder: &mut Builder, radius: f32) {
    const WALL_HEIGHT: f32 = 0.55;
    const WALL_THICKNESS: f32 = 0.27;
    /// How far the wall is set in between its plinth and its coping.
    const WALL_RECESS: f32 = 0.07;
    const LOWER_BOWL_PROFILE: [(f32, f32); 8] = [
        (0.42, 0.3),
        (0.38, 0.6),
        (0.17, 0.72),
        (0.24, 0.95),
        (0.13, 1.25),
        (0.6, 1.42),
        (0.82, 1.6),
        (0.8, 1.64),
    ];
    const UPPER_BOWL_PROFILE: [(f32, f32); 7] = [
        (0.16, 1.6),
        (0.08, 1.85),
        (0.12, 2.0),
        (0.07, 2.15),
        (0.3, 2.26),
        (0.42, 2.38),
        (0.4, 2.41),
    ];
    const FINIAL_PROFILE: [(f32, f32); 4] = [(0.07, 2.4), (0.11, 2.55), (0.05, 2.7), (0.0, 2.86)];
    const LIGHT_HEIGHT: f32 = 1.5;
    const LIGHT_STRENGTH: f32 = 0.5;
    let stone = Paint::from(builder.plan.stone);
    let water = Paint::new(builder.plan.water, Finish::Water);
    let rim = radius - 0.05;
    let wall_profile = [
        (rim, 0.0),
        (rim, 0.1),
        (rim - WALL_RECESS, 0.14),
        (rim - WALL_RECESS, 0.42),
        (rim, 0.47),
        (rim, WALL_HEIGHT),
        (rim - WALL_THICKNESS, WALL_HEIGHT),
        (rim - 0.29, 0.35),
    ];
    let water_radius = rim - 0.28;
    builder.lathe(48, &wall_profile, stone.toned(1.1));
    builder.lathe(
        48,
        &[(water_radius, BASIN_WATER), (0.0, BASIN_WATER)],
        water,
    );
    builder.lathe(28, &LOWER_BOWL_PROFILE, stone);
    builder.lathe(20, &UPPER_BOWL_PROFILE, stone);
    builder.lathe(12, &FINIAL_PROFILE, stone);
    for bowl in [LOWER_BOWL, UPPER_BOWL] {
        let surface = [(bowl.radius, bowl.water_height), (0.0, bowl.water_height)];
        builder.lathe(28, &surface, water);
        streams(builder, &bowl);
    }
    builder.lamp(vec3(0.0, LIGHT_HEIGHT, 0.0), LIGHT_STRENGTH);
}

/// Parabolas of water from a bowl's lip, each ending in a splash.
fn streams(builder: &mut Builder, bowl: &Bowl) {
    /// How far beyond the lip a stream lands.
    const THROW: f32 = 0.24;
    const RADIUS_AT_LIP: f32 = 0.012;
    const WIDENING: f32 = 0.008;
    /// The straight pieces of a stream, as shares of its throw.
    const SEGMENTS: [[f32; 2]; 3] = [[0.0, 0.3], [0.3, 0.62], [0.62, 1.0]];
    const SPLASH_PROFILE: [(f32, f32); 3] = [(0.11, -0.01), (0.07, 0.025), (0.0, 0.06)];
    let spray = Paint::new(builder.plan.silver, Finish::Water).toned(1.5);
    let fall = bowl.water_height - bowl.falls_to;
    for stream in 0..bowl.streams {
        let out = Vec2::from_angle(TAU * stream as f32 / bowl.streams as f32);
        let at = |share: f32| {
            let reach = out * (bowl.radius + THROW * share);
            vec3(reach.x, bowl.water_height - fall * share * share, reach.y)
        };
        builder.at(at(1.0), 0.0, |builder| {
            builder.lathe(5, &SPLASH_PROFILE, spray)
        });
        for shares in SEGMENTS {
            let radii = shares.map(|share| RADIUS_AT_LIP + WIDENING * share);
            builder.tube(3, shares.map(at), radii, spray);
        }
    }
}

/// A counter of hat blocks under a striped roof.
pub(super) fn stall(builder: &mut Builder) {
    const HALF_WIDTH: f32 = 1.42;
    const HALF_DEPTH: f32 = 0.55;
    const CABINET_HEIGHT: f32 = 0.8;
    const COUNTER_HEIGHT: f32 = 0.85;
    const COUNTER_OVERHANG: f32 = 0.05;
    const COUNTER_Z: [f32; 2] = [-0.6, 0.62];
    const SHELF_HEIGHT: f32 = 1.28;
    const SHELF_Z: [f32; 2] = [-0.45, 0.08];
    const BACKBOARD_HEIGHT: f32 = 2.6;
    const BACKBOARD_Z: [f32; 2] = [-0.58, -0.5];
    /// The sunken panels on the cabinet's front.
    const PANEL_LEFTS: [f32; 3] = [-1.3, -0.4, 0.5];
    const PANEL_WIDTH: f32 = 0.8;
    const PANEL_Y: [f32; 2] = [0.14, 0.68];
    const PANEL_Z: f32 = 0.555;
    /// Heights are from the middle of the hat's crown.
    const HAT_BLOCK_PROFILE: [(f32, f32); 7] = [
        (0.06, -0.25),
        (0.02, -0.23),
        (0.02, -0.2),
        (0.055, -0.17),
        (0.068, -0.08),
        (0.05, -0.03),
        (0.0, -0.01),
    ];
    const POLE_HEIGHT: f32 = 2.7;
    const POLE_RADIUS: f32 = 0.03;
    const POLE_Z: f32 = 0.52;
    const AWNING_ORIGIN: Vec3 = vec3(0.0, -0.04, -HALF_DEPTH);
    const AWNING_OVERHANG: f32 = 0.1;
    const LIGHT: Vec3 = vec3(0.0, 2.2, 0.9);
    const LIGHT_STRENGTH: f32 = 0.8;
    let plan = builder.plan;
    let wood = Paint::from(plan.wood);
    let paint = Paint::from(plan.paints[0]);
    let across = [-HALF_WIDTH, HALF_WIDTH];
    let wider_by = |overhang: f32| [-HALF_WIDTH - overhang, HALF_WIDTH + overhang];
    builder.block(
        across,
        [0.0, CABINET_HEIGHT],
        [-HALF_DEPTH, HALF_DEPTH],
        paint,
    );
    builder.block(
        wider_by(COUNTER_OVERHANG),
        [CABINET_HEIGHT, COUNTER_HEIGHT],
        COUNTER_Z,
        wood,
    );
    builder.block(
        across,
        [COUNTER_HEIGHT, SHELF_HEIGHT],
        SHELF_Z,
        paint.toned(0.7),
    );
    builder.block(
        across,
        [COUNTER_HEIGHT, BACKBOARD_HEIGHT],
        BACKBOARD_Z,
        paint.toned(1.6),
    );
    for left in PANEL_LEFTS {
        builder.graded_panel([left, left + PANEL_WIDTH], PANEL_Y, PANEL_Z, paint.sunken());
    }
    for stand in hat_stands() {
        builder.at(stand, 0.0, |builder| {
            builder.lathe(8, &HAT_BLOCK_PROFILE, plan.canvas.into())
        });
    }
    for x in across {
        let pole = [COUNTER_HEIGHT, POLE_HEIGHT].map(|y| vec3(x, y, POLE_Z));
        builder.tube(6, pole, [POLE_RADIUS; 2], wood);
    }
    builder.at(AWNING_ORIGIN, 0.0, |builder| {
        shop::awning(builder, wider_by(AWNING_OVERHANG))
    });
    stall_sign(builder, paint);
    builder.lamp(LIGHT, LIGHT_STRENGTH);
}

fn stall_sign(builder: &mut Builder, board: Paint) {
    const BOARD_X: [f32; 2] = [-0.8, 0.8];
    const BOARD_Y: [f32; 2] = [2.06, 2.46];
    const BOARD_Z: [f32; 2] = [0.61, 0.66];
    const BASELINE: Vec3 = vec3(0.0, 2.14, 0.67);
    const LETTER_HEIGHT: f32 = 0.24;
    const MOST_WIDTH: f32 = 1.4;
    let plan = builder.plan;
    let letters = Paint::new(plan.lettering, Finish::Glow).toned(0.8);
    builder.block(BOARD_X, BOARD_Y, BOARD_Z, board);
    lettering::write(
        builder,
        &plan.stall_name,
        BASELINE,
        LETTER_HEIGHT,
        MOST_WIDTH,
        letters,
    );
}

/// A tall oval glass on a stand.
pub(super) fn mirror(builder: &mut Builder) {
    const CENTRE_HEIGHT: f32 = 1.12;
    /// Radians back from upright.
    const TILT: f32 = 0.06;
    /// The oval is a disc, narrowed by this factor.
    const NARROWING: f32 = 0.55;
    const GLASS_PROFILE: [(f32, f32); 2] = [(0.76, 0.02), (0.0, 0.02)];
    const FRAME_PROFILE: [(f32, f32); 5] = [
        (0.0, -0.03),
        (0.88, -0.03),
        (0.88, 0.02),
        (0.82, 0.045),
        GLASS_PROFILE[0],
    ];
    const POSTS_X: [f32; 2] = [-0.52, 0.52];
    const POST_Y: [f32; 2] = [0.04, 1.3];
    const POST_RADII: [f32; 2] = [0.032, 0.024];
    const FOOT_HALF_WIDTH: f32 = 0.035;
    const FOOT_HEIGHT: f32 = 0.06;
    const FOOT_Z: [f32; 2] = [-0.24, 0.24];
    const CROSSBAR_HEIGHT: f32 = 0.16;
    const CROSSBAR_RADIUS: f32 = 0.02;
    let gilt = Paint::from(builder.plan.lettering).toned(0.75);
    let wood = Paint::from(builder.plan.wood).toned(0.6);
    let glass = Paint::new(builder.plan.silver, Finish::Mirror);
    let oval = Affine3A::from_scale_rotation_translation(
        vec3(NARROWING, 1.0, 1.0),
        Quat::from_rotation_x(FRAC_PI_2 - TILT),
        Vec3::Y * CENTRE_HEIGHT,
    );
    let (radius, proud) = GLASS_PROFILE[0];
    builder.mirror(Affine3A::from_scale_rotation_translation(
        vec3(NARROWING * radius, radius, 1.0),
        Quat::from_rotation_x(-TILT),
        oval.transform_point3(Vec3::Y * proud),
    ));
    builder.within(oval, |builder| {
        builder.lathe(40, &FRAME_PROFILE, gilt);
        builder.lathe(40, &GLASS_PROFILE, glass);
    });
    for x in POSTS_X {
        builder.tube(6, POST_Y.map(|y| vec3(x, y, 0.0)), POST_RADII, wood);
        let foot_x = [x - FOOT_HALF_WIDTH, x + FOOT_HALF_WIDTH];
        builder.block(foot_x, [0.0, FOOT_HEIGHT], FOOT_Z, wood);
    }
    let crossbar = POSTS_X.map(|x| vec3(x, CROSSBAR_HEIGHT, 0.0));
    builder.tube(6, crossbar, [CROSSBAR_RADIUS; 2], wood);
}

/// A post with a red and a green figure, shown both to the road and to the pavement.
pub(super) fn signal(builder: &mut Builder) {
    const HOUSING_X: [f32; 2] = [-0.15, 0.15];
    const HOUSING_Y: [f32; 2] = [2.2, 2.85];
    const HOUSING_Z: [f32; 2] = [-0.09, 0.09];
    const POST_PROFILE: [(f32, f32); 4] = [
        (0.09, 0.0),
        (0.08, 0.5),
        (0.045, 0.56),
        (0.045, HOUSING_Y[0]),
    ];
    /// The height of each figure's feet, and how far each foot is from its middle.
    const STOP_HEIGHT: f32 = 2.56;
    const STOP_SPREAD: f32 = 0.02;
    const GO_HEIGHT: f32 = 2.25;
    const GO_SPREAD: f32 = 0.065;
    let plan = builder.plan;
    let iron = Paint::from(plan.iron);
    builder.lathe(7, &POST_PROFILE, iron);
    builder.block(HOUSING_X, HOUSING_Y, HOUSING_Z, iron);
    for turn in [0.0, PI] {
        for (height, spread, colour) in [
            (STOP_HEIGHT, STOP_SPREAD, plan.stop),
            (GO_HEIGHT, GO_SPREAD, plan.go),
        ] {
            let light = Paint::new(colour, Finish::Signal);
            builder.at(Vec3::Y * height, turn, |builder| {
                signal_figure(builder, spread, light)
            });
        }
    }
}

/// A flat pictogram of a person, with the feet at y = 0 and `spread` to either side.
fn signal_figure(builder: &mut Builder, spread: f32, light: Paint) {
    /// Just in front of the housing.
    const Z: f32 = 0.095;
    const HEAD_X: [f32; 2] = [-0.024, 0.024];
    const HEAD_Y: [f32; 2] = [0.2, 0.25];
    const TRUNK_X: [f32; 2] = [-0.04, 0.04];
    const TRUNK_Y: [f32; 2] = [HIP.y, 0.19];
    const HIP: Vec2 = Vec2::new(0.02, 0.1);
    const LEG_HALF_WIDTH: f32 = 0.016;
    builder.panel(HEAD_X, HEAD_Y, Z, light);
    builder.panel(TRUNK_X, TRUNK_Y, Z, light);
    for side in [-1.0, 1.0] {
        let leg = [
            vec3(side * spread - LEG_HALF_WIDTH, 0.0, Z),
            vec3(side * spread + LEG_HALF_WIDTH, 0.0, Z),
            vec3(side * HIP.x + LEG_HALF_WIDTH, HIP.y, Z),
            vec3(side * HIP.x - LEG_HALF_WIDTH, HIP.y, Z),
        ];
        builder.face(&leg, light);
    }
}
