//! Paths and loops in a plane.

use glam::Vec2;

/// From a point to the nearest point of a path.
pub(super) fn distance_to(path: &[Vec2], point: Vec2) -> f32 {
    let squared = |ends: &[Vec2]| {
        let run = ends[1] - ends[0];
        let share = ((point - ends[0]).dot(run) / run.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance_squared(ends[0] + share * run)
    };
    path.windows(2).map(squared).fold(f32::MAX, f32::min).sqrt()
}

/// Whether a point lies within a loop, by counting crossings. A path that starts and ends on the midplane is a loop.
pub(super) fn encloses(corners: &[Vec2], point: Vec2) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |(from, to): &(&Vec2, &Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
    };
    sides.filter(crosses).count() % 2 == 1
}
