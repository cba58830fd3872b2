//! The carriageway, kerbs and pavements: one grid, with lines wherever the paving or the shade changes.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec3};

use super::Finish;
use super::builder::{Builder, Paint};
use crate::street::{Layout, Occupant};

const KERB_WIDTH: f32 = 0.2;
const GUTTER_WIDTH: f32 = 0.35;
/// Metres from a wall, and from a piece of furniture, over which the ground is darkened.
const WALL_SHADE: f32 = 1.1;
const FURNITURE_SHADE: f32 = 0.55;

pub(super) fn build(builder: &mut Builder, layout: &Layout) {
    let (half, kerb) = (layout.half_size, layout.kerb());
    // The pavement runs in under the doors.
    let edges = [kerb - GUTTER_WIDTH, kerb, kerb + KERB_WIDTH, half - WALL_SHADE, half, half + 0.5];
    let row = kerb.x + layout.plan.furniture_inset;
    let across = lines(edges.map(|edge| edge.x).into_iter().chain([0.0, row - 0.2, row + 0.2, row + 0.9]));
    let by_furniture = layout.furniture.iter().flat_map(|piece| {
        let Occupant { radius, half_length, .. } = piece.occupant();
        [half_length, half_length + radius + FURNITURE_SHADE].map(|out| piece.place.y + out)
    });
    let along = lines(edges.map(|edge| edge.y).into_iter().chain(by_furniture));

    for (x, z) in along.windows(2).flat_map(|z| across.windows(2).map(move |x| (x, z))) {
        let middle = Vec2::new(x[0] + x[1], z[0] + z[1]) / 2.0;
        let (paint, height) =
            (paving(builder, (middle.abs() - kerb).max_element()), layout.ground_height(middle));
        let corner =
            |(x, z): (f32, f32)| (vec3(x, height, z), paint.sheltered(openness(layout, Vec2::new(x, z))));
        builder.blended_face(&[(x[0], z[0]), (x[0], z[1]), (x[1], z[1]), (x[1], z[0])].map(corner));
    }

    for quarter in 0..4 {
        let (half_length, distance) = if quarter % 2 == 0 { (kerb.x, kerb.y) } else { (kerb.y, kerb.x) };
        builder.at(Vec3::ZERO, quarter as f32 * FRAC_PI_2, |builder| {
            let face = Paint::from(builder.plan.kerb).toned(0.8);
            builder.panel([-half_length, half_length], [-0.05, layout.plan.kerb_height], -distance, face);
        });
    }
    crossing(builder, layout);
}

/// The given distances on both sides of the middle, in order and without repeats.
fn lines(distances: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut lines: Vec<f32> = distances.flat_map(|distance| [-distance, distance]).collect();
    lines.sort_by(f32::total_cmp);
    lines.dedup_by(|a, b| (*a - *b).abs() < 1e-3);
    lines
}

/// What is laid this many metres outside the kerb.
fn paving(builder: &Builder, beyond_kerb: f32) -> Paint {
    let plan = builder.plan;
    match beyond_kerb {
        KERB_WIDTH.. => Paint::new(plan.pavement, Finish::Flagstones),
        0.0.. => plan.kerb.into(),
        _ if beyond_kerb > -GUTTER_WIDTH => Paint::new(plan.gutter, Finish::Setts),
        _ => Paint::new(plan.carriageway, Finish::Setts),
    }
}

fn openness(layout: &Layout, place: Vec2) -> f32 {
    let by_wall = 0.55 + 0.45 * ((layout.half_size - place.abs()).min_element() / WALL_SHADE).clamp(0.0, 1.0);
    let by_furniture = layout.furniture_near(place, FURNITURE_SHADE).map(|piece| {
        let piece = piece.occupant();
        1.0 - piece.radius * (1.0 - piece.distance(place) / (piece.radius + FURNITURE_SHADE)).max(0.0)
    });
    by_wall * by_furniture.product::<f32>()
}

/// Stripes of pale setts across the middle of the street.
fn crossing(builder: &mut Builder, layout: &Layout) {
    const PITCH: f32 = 0.95;
    const PROUD: f32 = 0.004;
    let stripes = (2.0 * (layout.kerb().x - GUTTER_WIDTH) / PITCH) as usize;
    let (paint, z) = (Paint::new(builder.plan.crossing, Finish::Setts), layout.plan.crossing_width / 2.0);
    for stripe in 0..stripes {
        let x = (stripe as f32 - (stripes - 1) as f32 / 2.0) * PITCH;
        builder.sweep([x - PITCH / 4.0, x + PITCH / 4.0], &[(z, PROUD), (-z, PROUD)], paint);
    }
}
