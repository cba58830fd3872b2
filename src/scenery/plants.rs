//! Trees, shrubs and flowers.
//!
//! Foliage is a dark core under a scatter of sprigs, which the leaf map cuts out. All of it takes its normal from the
//! plant's whole shape rather than from each leaf, so that it shades as one soft mass with a ragged edge.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec3};

use super::Finish;
use super::builder::{Builder, Paint};

/// What a square is cut out as. The numbers are halves of the leaf map.
#[derive(Clone, Copy)]
enum Sprig {
    Leaves = 0,
    Flowers = 1,
}

/// An ellipsoid of leaves.
#[derive(Clone, Copy)]
struct Clump {
    centre: Vec3,
    radii: Vec3,
    /// The middle of the plant that this is part of.
    plant_centre: Vec3,
    paint: Paint,
}

impl Clump {
    fn whole_plant(builder: &mut Builder, centre: Vec3, radii: Vec3) -> Self {
        let plan = builder.plan;
        let paint = Paint {
            finish: Finish::Foliage,
            ..builder.pick(&plan.leaves)
        }
        .toned(0.7);
        Self {
            centre,
            radii,
            plant_centre: centre,
            paint,
        }
    }

    /// A vertex at `position`: lighter and more open toward the top of the plant.
    fn vertex(&self, builder: &mut Builder, position: Vec3, paint: Paint) -> u32 {
        let outwards = |from: Vec3| (position - from).normalize_or_zero();
        let normal =
            (outwards(self.plant_centre) + outwards(self.centre) + 0.3 * Vec3::Y).normalize();
        builder.vertex(
            position,
            normal,
            paint
                .toned(0.92 + 0.22 * normal.y)
                .occluded(0.8 + 0.2 * normal.y),
        )
    }

    /// The dark, solid ellipsoid under the leaves.
    fn core(&self, builder: &mut Builder, sides: usize) {
        let rings = sides / 2 + 1;
        let at = |side: usize, ring: usize| {
            let round = Vec2::from_angle(-TAU * (side as f32 + 0.5 * ring as f32) / sides as f32);
            let (out, down) = (PI * ring as f32 / rings as f32).sin_cos();
            self.centre + 0.66 * self.radii * vec3(round.x * out, -down, round.y * out)
        };
        let mut ring_at = |ring| {
            (0..sides)
                .map(|side| self.vertex(builder, at(side, ring), self.paint.toned(0.42)))
                .collect()
        };
        let vertices: Vec<Vec<u32>> = (0..=rings).map(&mut ring_at).collect();
        for (ring, pair) in vertices.windows(2).enumerate() {
            for (side, next) in (0..sides).map(|side| (side, (side + 1) % sides)) {
                if ring > 0 {
                    builder.fan(&[pair[0][side], pair[0][next], pair[1][side]]);
                }
                if ring + 1 < rings {
                    builder.fan(&[pair[0][next], pair[1][next], pair[1][side]]);
                }
            }
        }
    }

    /// Spreads `count` sprigs of `size` metres over the clump, down to `lowest` (−1 is its underside),
    /// on a Fibonacci spiral.
    fn scatter(&self, builder: &mut Builder, sprig: Sprig, count: usize, size: f32, lowest: f32) {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let start = builder.dice.between((0.0, TAU));
        for index in 0..count {
            let y = 1.0 - (1.0 - lowest) * (index as f32 + 0.5) / count as f32;
            let round =
                Vec2::from_angle(start + GOLDEN_ANGLE * index as f32) * (1.0 - y * y).sqrt();
            let out = vec3(round.x, y, round.y);
            // Those that face the centre of the plant would never be seen.
            if out.dot((self.centre - self.plant_centre).normalize_or_zero()) < -0.35 {
                continue;
            }
            let dice = &mut builder.dice;
            let outness = dice.between((0.0, 1.0));
            let middle = self.centre + self.radii * out * (0.78 + 0.3 * outness);
            let tilt = (out + 0.75 * vec3(dice.signed(), dice.signed(), dice.signed())).normalize();
            let turn =
                Quat::from_rotation_arc(Vec3::Z, tilt) * Quat::from_rotation_z(PI * dice.signed());
            // The outermost are young and in the light, and so paler and yellower.
            let paint = self
                .paint
                .toned((0.55 + 0.7 * outness) * dice.between((0.9, 1.15)));
            let paint = Paint {
                finish: Finish::Sprig,
                colour: paint.colour * vec3(0.8 + 0.3 * outness, 1.0, 1.0),
                ..paint
            };
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| {
                let corner = middle + turn * vec3(x - 0.5, y - 0.5, 0.0) * size;
                let vertex = self.vertex(builder, corner, paint);
                builder.map(vertex, Vec2::new(0.5 * (f32::from(sprig as u8) + x), y));
                vertex
            });
            builder.fan(&corners);
        }
    }

    /// Scatters `count` flowers over the upper half.
    fn bloom(&self, builder: &mut Builder, count: usize) {
        let plan = builder.plan;
        let petals = builder.pick(&plan.flowers);
        Self {
            radii: self.radii * 1.18,
            paint: petals,
            ..*self
        }
        .scatter(builder, Sprig::Flowers, count, 0.2, 0.0);
    }
}

/// A street tree, whose crown clears a camera that follows someone under it.
pub(super) fn tree(builder: &mut Builder) {
    /// The clumps in a ring round the crown. Two more lie on top.
    const BOUGHS: usize = 7;
    /// As (radius, height), in metres.
    const EDGING_PROFILE: [(f32, f32); 3] = [(0.47, 0.0), (0.47, 0.07), (0.39, 0.07)];
    const SOIL_PROFILE: [(f32, f32); 2] = [(0.39, 0.07), (0.0, 0.05)];
    const ROOT_PROFILE: [(f32, f32); 2] = [(0.21, 0.0), (0.135, 0.32)];
    const TRUNK_RADII: [f32; 2] = [0.14, 0.1];
    const BOUGH_RADII: [f32; 2] = [0.075, 0.03];
    const FORK_HEIGHT: f32 = 2.5;
    const CROWN_ABOVE_FORK: f32 = 1.75;
    const SPRIGS_A_CLUMP: usize = 44;
    const SPRIG_SIZE: f32 = 0.7;
    let plan = builder.plan;
    builder.lathe(10, &EDGING_PROFILE, plan.kerb.into());
    builder.lathe(10, &SOIL_PROFILE, plan.soil.into());

    let bark = Paint::new(plan.bark, Finish::Bark);
    let size = builder.dice.between((0.92, 1.12));
    let fork = vec3(
        0.08 * builder.dice.signed(),
        FORK_HEIGHT,
        0.08 * builder.dice.signed(),
    );
    builder.lathe(7, &ROOT_PROFILE, bark);
    builder.tube(7, [Vec3::Y * 0.25, fork + Vec3::Y * 0.1], TRUNK_RADII, bark);

    let plant_centre = fork + Vec3::Y * CROWN_ABOVE_FORK * size;
    let paint = Paint {
        finish: Finish::Foliage,
        ..builder.pick(&plan.leaves)
    };
    let start = builder.dice.between((0.0, TAU));
    for index in 0..BOUGHS + 2 {
        let (out, up) = if index < BOUGHS {
            (
                builder.dice.between((1.0, 1.35)),
                0.7 * (index % 2) as f32 - 0.5,
            )
        } else {
            (0.5, 0.95)
        };
        let turns = if index < BOUGHS {
            index as f32 / BOUGHS as f32
        } else {
            index as f32 / 2.0 + 0.1
        };
        let round = Vec2::from_angle(start + TAU * turns) * out;
        let centre = plant_centre + size * vec3(round.x, up + 0.2 * builder.dice.signed(), round.y);
        let radii = size * builder.dice.between((0.62, 0.95)) * vec3(1.0, 0.72, 1.0);
        let clump = Clump {
            centre,
            radii,
            plant_centre,
            paint: paint.toned(builder.dice.between((0.88, 1.12))),
        };
        if index < BOUGHS {
            builder.tube(5, [fork, centre], BOUGH_RADII, bark.occluded(0.6));
        }
        clump.scatter(builder, Sprig::Leaves, SPRIGS_A_CLUMP, SPRIG_SIZE, -1.0);
        clump.core(builder, 6);
    }
}

/// A flowering shrub.
pub(super) fn shrub(builder: &mut Builder, centre: Vec3, radii: Vec3) {
    let clump = Clump::whole_plant(builder, centre, radii);
    clump.scatter(builder, Sprig::Leaves, 26, 0.36, -0.4);
    clump.bloom(builder, 13);
    clump.core(builder, 6);
}

/// A clipped bush in a pot.
pub(super) fn pot(builder: &mut Builder, foot: Vec3) {
    const POT_PROFILE: [(f32, f32); 3] = [(0.13, 0.0), (0.2, 0.38), (0.0, 0.38)];
    builder.at(foot, 0.0, |builder| {
        builder.lathe(7, &POT_PROFILE, builder.plan.terracotta.into());
        let half_height = builder.dice.between((0.26, 0.42));
        let clump = Clump::whole_plant(
            builder,
            Vec3::Y * (0.32 + half_height),
            vec3(0.23, half_height, 0.23),
        );
        clump.scatter(builder, Sprig::Leaves, 26, 0.28, -0.8);
        clump.core(builder, 5);
    });
}

/// A trough of flowers on a sill.
pub(super) fn window_box(builder: &mut Builder, x: [f32; 2], sill: f32) {
    builder.ledge(
        x,
        [sill - 0.06, sill + 0.1],
        0.24,
        builder.plan.terracotta.into(),
    );
    let centre = vec3((x[0] + x[1]) / 2.0, sill + 0.15, 0.13);
    let clump = Clump::whole_plant(builder, centre, vec3(0.55 * (x[1] - x[0]), 0.16, 0.17));
    clump.scatter(builder, Sprig::Leaves, 8, 0.34, -0.3);
    clump.bloom(builder, 8);
    clump.core(builder, 4);
}
