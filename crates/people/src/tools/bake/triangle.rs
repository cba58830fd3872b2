//! Measures of a triangle.

use glam::Vec3A;

/// Counter-clockwise from outside.
pub(super) type Triangle = [Vec3A; 3];

pub(super) fn middle([a, b, c]: Triangle) -> Vec3A {
    (a + b + c) / 3.0
}

pub(super) fn area([a, b, c]: Triangle) -> f32 {
    (b - a).cross(c - a).length() / 2.0
}

pub(super) fn total_area(triangles: &[Triangle]) -> f32 {
    triangles
        .iter()
        .map(|&triangle| f64::from(area(triangle)))
        .sum::<f64>() as f32
}

/// Of unit length, or zero for a triangle with no area.
pub(super) fn normal([a, b, c]: Triangle) -> Vec3A {
    (b - a).cross(c - a).normalize_or_zero()
}
