//! What stands on the pavements and hangs over them. In a piece's frame +Z faces the carriageway.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec3};

use super::builder::{Builder, Paint};
use super::{Finish, plants};
use crate::catalog::FurnitureKind;
use crate::street::{Layout, Occupant};

pub(super) fn build(builder: &mut Builder, layout: &Layout) {
    for piece in &layout.furniture {
        let foot = vec3(piece.place.x, layout.ground_height(piece.place), piece.place.y);
        let Occupant { radius, half_length, .. } = piece.occupant();
        builder.at(foot, -FRAC_PI_2 * foot.x.signum(), |builder| match piece.kind {
            FurnitureKind::Tree => plants::tree(builder),
            FurnitureKind::Bench => bench(builder, half_length + radius / 2.0),
            FurnitureKind::Lamp => lamp(builder),
            FurnitureKind::Planter => planter(builder, half_length + radius / 2.0, 0.8 * radius),
            FurnitureKind::Table => table(builder),
        });
    }

    const BUNTING_GAP: f32 = 11.0;
    let mut z = -layout.kerb().y;
    while z < layout.kerb().y {
        let is_near_tree = |x: f32| {
            let mut near = layout.furniture_near(Vec2::new(x, z), 1.3);
            near.any(|piece| piece.kind == FurnitureKind::Tree)
        };
        let row = layout.kerb().x + layout.plan.furniture_inset;
        if is_near_tree(row) || is_near_tree(-row) {
            z += 1.0;
        } else {
            builder.at(Vec3::Z * z, 0.0, |builder| bunting(builder, layout.half_size.x));
            z += BUNTING_GAP;
        }
    }
}

fn bench(builder: &mut Builder, half_length: f32) {
    let (wood, iron) = (Paint::from(builder.plan.wood), Paint::from(builder.plan.iron));
    let across = [-half_length, half_length];
    for z in [-0.17, -0.02, 0.13] {
        builder.block(across, [0.42, 0.455], [z, z + 0.13], wood.toned(1.0 + 0.4 * z));
    }
    for (y, z) in [(0.54, -0.2), (0.7, -0.245)] {
        builder.moulding(
            across,
            &[(z - 0.03, y), (z, y), (z - 0.035, y + 0.13), (z - 0.065, y + 0.13), (z - 0.03, y)],
            wood,
        );
    }
    for x in [0.1 - half_length, half_length - 0.1] {
        for [from, to] in [
            [(0.26, 0.0), (0.23, 0.63)],
            [(-0.29, 0.0), (-0.21, 0.42)],
            [(-0.21, 0.42), (-0.325, 0.85)],
            [(0.25, 0.63), (-0.27, 0.65)],
            [(0.24, 0.4), (-0.21, 0.4)],
        ] {
            builder.rod(4, [from, to].map(|(z, y)| vec3(x, y, z)), [0.03; 2], iron);
        }
    }
}

fn lamp(builder: &mut Builder) {
    let iron = Paint::from(builder.plan.iron);
    let post =
        [(0.15, 0.0), (0.14, 0.16), (0.095, 0.24), (0.085, 0.85), (0.105, 0.9), (0.052, 1.0), (0.036, 3.1)];
    builder.lathe(7, &post, iron);
    builder.lathe(6, &[(0.036, 3.1), (0.125, 3.24)], iron);
    builder.lathe(
        6,
        &[(0.11, 3.24), (0.2, 3.66)],
        Paint::new(builder.plan.lamplight, Finish::Glow).toned(0.8),
    );
    builder.lathe(6, &[(0.19, 3.65), (0.27, 3.67), (0.07, 3.85), (0.0, 4.02)], iron);
    for side in 0..6 {
        let out = Vec2::from_angle(TAU * (side as f32 + 0.5) / 6.0);
        let ends = [(0.115, 3.24), (0.205, 3.66)].map(|(radius, y)| vec3(out.x * radius, y, out.y * radius));
        builder.rod(3, ends, [0.014; 2], iron);
    }
}

fn planter(builder: &mut Builder, half_length: f32, half_width: f32) {
    let (stone, soil) = (Paint::from(builder.plan.stone), Paint::from(builder.plan.soil));
    for (inset, y, paint) in
        [(0.04, [0.0, 0.4], stone), (0.0, [0.4, 0.47], stone.toned(1.15)), (0.08, [0.47, 0.48], soil)]
    {
        builder.block(
            [inset - half_length, half_length - inset],
            y,
            [inset - half_width, half_width - inset],
            paint,
        );
    }
    for share in [-0.58, 0.0, 0.58] {
        let tall = builder.dice.between((0.22, 0.34));
        plants::shrub(builder, vec3(share * half_length, 0.42 + 0.6 * tall, 0.0), vec3(0.3, tall, 0.3));
    }
}

fn table(builder: &mut Builder) {
    const GORES: usize = 12;
    let plan = builder.plan;
    let (iron, wood) = (Paint::from(plan.iron), Paint::from(plan.wood));
    builder.lathe(7, &[(0.22, 0.0), (0.03, 0.08), (0.02, 2.85)], iron);
    builder.lathe(12, &[(0.0, 0.7), (0.38, 0.71), (0.38, 0.74), (0.0, 0.74)], plan.trim.into());
    for side in [-1.0, 1.0] {
        builder.at(Vec3::X * 0.72 * side, -FRAC_PI_2 * side, |builder| {
            builder.block([-0.19, 0.19], [0.43, 0.46], [-0.19, 0.19], wood);
            builder.block([-0.19, 0.19], [0.68, 0.84], [-0.21, -0.185], wood);
            for x in [-0.17, 0.17] {
                builder.rod(3, [vec3(x, 0.0, 0.2), vec3(x, 0.43, 0.16)], [0.018; 2], iron);
                builder.rod(3, [vec3(x, 0.0, -0.18), vec3(x, 0.82, -0.21)], [0.018; 2], iron);
            }
        });
    }
    let colours = [builder.pick(&plan.cloths), plan.canvas.into()];
    for gore in 0..GORES {
        let rim = |gore: usize, y: f32| {
            let out = Vec2::from_angle(-TAU * gore as f32 / GORES as f32) * 1.1;
            vec3(out.x, y, out.y)
        };
        builder.sheet(&[rim(gore, 2.35), rim(gore + 1, 2.35), Vec3::Y * 2.78], colours[gore % 2]);
        builder.sheet(
            &[rim(gore, 2.24), rim(gore + 1, 2.24), rim(gore + 1, 2.35), rim(gore, 2.35)],
            colours[gore % 2],
        );
    }
}

/// A sagging string of flags from one side of the street to the other.
fn bunting(builder: &mut Builder, half_width: f32) {
    let plan = builder.plan;
    let height = super::house::GROUND_FLOOR + 2.3;
    let (flags, skew) = ((2.0 * half_width / 0.5) as usize, 0.6 * builder.dice.signed());
    let at = |flag: f32| {
        let share = 2.0 * flag / flags as f32 - 1.0;
        vec3(share * half_width, height - 0.9 * (1.0 - share * share), skew * share)
    };
    for flag in 0..flags {
        let [from, left, right, to] = [0.0, 0.2, 0.8, 1.0].map(|share| at(flag as f32 + share));
        let tip = (left + right) / 2.0 + vec3(0.0, -0.34, 0.08 * builder.dice.signed());
        let cloth = plan.cloths.get(flag % (plan.cloths.len() + 1)).unwrap_or(&plan.canvas);
        // Thin cloth lets the sun through, as leaves do.
        builder.sheet(&[left, tip, right], Paint::new(*cloth, Finish::Foliage));
        builder.sheet(&[from, to, to + Vec3::Y * 0.015, from + Vec3::Y * 0.015], plan.iron.into());
    }
}
