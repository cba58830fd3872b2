//! Value noise from an integer hash, so that every GPU agrees with it. Matches `shaders/maths.glsl`.

use glam::{IVec3, Vec3};
use wide::{f32x4, i32x4, u32x4};

use super::scalar::{floor, mix};

const SPREAD: u32 = 0x9E37_79B1;
const STIR: u32 = 0x85EB_CA6B;

/// From 0 to 1.
pub fn hash(cell: i32) -> f32 {
    let mut bits = (cell as u32).wrapping_mul(SPREAD);
    bits = (bits ^ (bits >> 15)).wrapping_mul(STIR);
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

/// [`noise_3d`] at four places, given by their x, y and z. It is four times as fast.
#[inline]
pub(crate) fn noise_3d_of_four(places: [f32x4; 3]) -> f32x4 {
    let mut cell = i32x4::splat(0);
    let mut shares = places;
    for (share, stride) in shares.iter_mut().zip([1, 157, 7919]) {
        let corner = share.floor();
        cell += corner.trunc_int() * i32x4::splat(stride);
        *share -= corner;
        *share = *share * *share * (3.0 - 2.0 * *share);
    }
    let first = bytemuck::cast::<i32x4, u32x4>(cell) * u32x4::splat(SPREAD);
    let hash = |step: u32| {
        let bits = first + u32x4::splat(step.wrapping_mul(SPREAD));
        let bits = (bits ^ (bits >> 15_u32)) * u32x4::splat(STIR);
        f32x4::from_i32x4(bytemuck::cast(bits >> 16_u32))
    };
    let mix = |from: f32x4, to: f32x4, axis: usize| from + (to - from) * shares[axis];
    let row = |step: u32| mix(hash(step), hash(step + 1), 0);
    mix(mix(row(0), row(157), 1), mix(row(7919), row(8076), 1), 2) / 65535.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_at_once_is_the_same_noise() {
        let places =
            [0.0, 0.37, -5.81, 412.5].map(|at| Vec3::new(at, 1.0 - 2.3 * at, 0.7 * at - 3.0));
        let four = noise_3d_of_four([0, 1, 2].map(|axis| places.map(|place| place[axis]).into()));
        for (noise, place) in four.to_array().into_iter().zip(places) {
            assert!((noise - noise_3d(place)).abs() < 1e-6);
        }
    }
}
