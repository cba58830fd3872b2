//! Value noise from an integer hash, so that every GPU agrees with it. Matches `shaders/maths.glsl`.

use glam::{IVec3, Vec3};
use wide::{f32x4, u32x4};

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
    let [near, far] = [0, 1].map(|x| {
        hashes(u32x4::splat(cell.wrapping_add(x) as u32) + u32x4::from_array([0, 7919, 157, 8076]))
    });
    let [a, b, c, d] = (near + (far - near) * share.x).to_array();
    mix(mix(a, c, share.y), mix(b, d, share.y), share.z)
}

/// Four of [`hash`].
#[inline]
fn hashes(cells: u32x4) -> f32x4 {
    let bits = cells * u32x4::splat(0x9E37_79B1);
    let bits = (bits ^ (bits >> 15_u32)) * u32x4::splat(0x85EB_CA6B);
    f32x4::from_i32x4(bytemuck::cast(bits >> 16_u32)) / 65535.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_a_cell_s_corner_noise_is_that_cell_s_hash() {
        let nearly = 1.0 - 1e-4;
        for corner in (0..8).map(|bits| IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2)) {
            let cell = IVec3::new(-3, 5, 2);
            let noise = noise_3d(cell.as_vec3() + nearly * corner.as_vec3());
            assert!((noise - hash((cell + corner).dot(IVec3::new(1, 157, 7919)))).abs() < 1e-5);
        }
    }
}
