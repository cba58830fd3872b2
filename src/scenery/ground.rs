//! The carriageway, kerbs and pavements: one grid, with lines wherever the paving changes.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::Finish;
use super::builder::{Builder, Paint};
use crate::street::Layout;

const KERB_WIDTH: f32 = 0.2;
const GUTTER_WIDTH: f32 = 0.35;
/// Metres of street in one face, so that the renderer's chunks stay short.
const STRETCH: f32 = 12.0;

pub(super) fn build(builder: &mut Builder, layout: &Layout) {
    let half = layout.half_size;
    let kerb = layout.kerb();
    let [mouth, back] = layout.square();
    // The pavement runs in under the doors.
    let edges = [kerb - GUTTER_WIDTH, kerb, kerb + KERB_WIDTH, half + 0.5];
    let across = lines(edges.map(|edge| edge.x).into_iter());
    let stretches = (0..(kerb.y / STRETCH) as usize).map(|stretch| stretch as f32 * STRETCH);
    let along = lines(edges.map(|edge| edge.y).into_iter().chain(stretches));
    for (x, z) in along
        .windows(2)
        .flat_map(|z| across.windows(2).map(move |x| (x, z)))
    {
        let middle = Vec2::new(x[0] + x[1], z[0] + z[1]) / 2.0;
        let paint = paving(builder, (middle.abs() - kerb).max_element());
        let height = layout.ground_height(middle);
        builder.open_extrusion([x[0], x[1]], &[(z[1], height), (z[0], height)], paint);
    }
    let square = [back.y + 0.5, mouth.y - 0.5].map(|z| (z, layout.plan.kerb_height));
    builder.open_extrusion(
        [mouth.x + 0.5, mouth.x + 0.8],
        &square,
        builder.plan.kerb.into(),
    );
    builder.open_extrusion(
        [mouth.x + 0.8, back.x + 0.5],
        &square,
        Paint::new(builder.plan.square, Finish::Setts),
    );

    for quarter in 0..4 {
        let (half_length, distance) = if quarter % 2 == 0 {
            (kerb.x, kerb.y)
        } else {
            (kerb.y, kerb.x)
        };
        builder.at(Vec3::ZERO, quarter as f32 * FRAC_PI_2, |builder| {
            let face = Paint::from(builder.plan.kerb).toned(0.8);
            builder.panel(
                [-half_length, half_length],
                [-0.05, layout.plan.kerb_height],
                -distance,
                face,
            );
        });
    }
    crossing(builder, layout);
}

/// The given distances on both sides of the middle, in order and without repeats.
fn lines(distances: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut lines: Vec<f32> = distances
        .flat_map(|distance| [-distance, distance])
        .collect();
    lines.sort_by(f32::total_cmp);
    lines.dedup_by(|a, b| (*a - *b).abs() < 1e-3);
    lines
}

/// What is laid this many metres outside the kerb.
fn paving(builder: &Builder, beyond_kerb: f32) -> Paint {
    let plan = builder.plan;
    match beyond_kerb {
        KERB_WIDTH.. => Paint::new(plan.pavement, Finish::Flagstones),
        0.0.. => Paint::new(plan.kerb, Finish::Flagstones),
        _ if beyond_kerb > -GUTTER_WIDTH => Paint::new(plan.gutter, Finish::Setts),
        _ => Paint::new(plan.carriageway, Finish::Setts),
    }
}

/// Stripes of pale setts across the middle of the street.
fn crossing(builder: &mut Builder, layout: &Layout) {
    const PITCH: f32 = 0.95;
    /// Metres above the carriageway, to avoid z-fighting.
    const HEIGHT: f32 = 0.004;
    let stripes = (2.0 * (layout.kerb().x - GUTTER_WIDTH) / PITCH) as usize;
    let paint = Paint::new(builder.plan.crossing, Finish::Setts);
    let z = layout.plan.crossing_width / 2.0;
    for stripe in 0..stripes {
        let x = (stripe as f32 - (stripes - 1) as f32 / 2.0) * PITCH;
        builder.open_extrusion(
            [x - PITCH / 4.0, x + PITCH / 4.0],
            &[(z, HEIGHT), (-z, HEIGHT)],
            paint,
        );
    }
}
