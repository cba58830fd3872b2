//! Rotations from directions and angles.

use glam::{Mat3, Quat, Vec3};

/// Multiplies a point or a direction on one side of the body into its twin on the other.
pub(crate) const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);
pub(crate) const MIRROR_3A: glam::Vec3A = glam::Vec3A::new(-1.0, 1.0, 1.0);

/// The rotation that takes X along `first`, and Y as near as it can to `second`.
pub(crate) fn basis(first: Vec3, second: Vec3) -> Quat {
    let x = first.normalize_or(Vec3::X);
    let y = second
        .reject_from_normalized(x)
        .normalize_or(x.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize()
}

/// A turn of up to 2.1 radians about a unit axis, to within 0.004. It needs no sine, since it uses a Padé approximant of
/// the half angle's tangent, and a crowd makes thousands a frame.
pub(crate) fn bend_about(axis: Vec3, radians: f32) -> Quat {
    let half = 0.5 * radians;
    let square = half * half;
    Quat::from_vec4((axis * half * (15.0 - square)).extend(15.0 - 6.0 * square)).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bend_is_within_its_stated_error_of_the_true_turn() {
        for step in -21..=21 {
            let radians = 0.1 * step as f32;
            let [near, exact] =
                [bend_about, Quat::from_axis_angle].map(|turn| turn(Vec3::Z, radians) * Vec3::X);
            assert!(near.distance(exact) < 0.004, "{radians}");
        }
    }
}
