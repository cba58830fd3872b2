//! Rotations from directions.

use glam::{Mat3, Quat, Vec3};

/// The rotation that takes X along `first`, and Y as near as it can to `second`.
pub(crate) fn basis(first: Vec3, second: Vec3) -> Quat {
    let x = first.normalize_or(Vec3::X);
    let y = second
        .reject_from_normalized(x)
        .normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize()
}
