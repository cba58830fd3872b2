//! Value noise from an integer hash, so that every GPU agrees with it. Matches `shaders/maths.glsl`.

use glam::{IVec3, Vec3};

use super::scalar::{floor, mix};

/// From 0 to 1.
pub fn hash(cell: i32) -> f32 {
    let mut bits = (cell as u32).wrapping_mul(0x9E37_79B1);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x85EB_CA6B);
    (bits >> 16) as f32 / 65535.0
}

/// From 0 to 1, with one cell to a unit.
pub(crate) fn noise_3d(place: Vec3) -> f32 {
    let corner = Vec3::new(floor(place.x), floor(place.y), floor(place.z));
    let share = place - corner;
    let share = share * share * (3.0 - 2.0 * share);
    let cell = corner.as_ivec3().wrapping_mul(IVec3::new(1, 157, 7919));
    let cell = cell.x.wrapping_add(cell.y).wrapping_add(cell.z);
    let row = |step: i32| {
        mix(
            hash(cell.wrapping_add(step)),
            hash(cell.wrapping_add(step + 1)),
            share.x,
        )
    };
    mix(
        mix(row(0), row(157), share.y),
        mix(row(7919), row(8076), share.y),
        share.z,
    )
}
