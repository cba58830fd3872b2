//! The view in a mirror: from the eye's image behind the glass, through the glass as through a window.

use flaneur_people::maths::smoothstep;
use glam::{Affine3A, Mat4, Vec3, vec4};

use super::frustum::Frustum;
use crate::scene::Camera;

pub(super) struct Reflection {
    pub eye: Vec3,
    /// Its near plane is the glass, which it fills.
    pub view_projection: Mat4,
    /// The glass's height as the eye sees it, in radians.
    pub angle: f32,
    /// 1 close by, falling to 0 at the end of its reach.
    pub share: f32,
}

/// The view in the nearest mirror that faces `eye`, within `reach` metres and in `view`.
/// Each is as [`crate::scenery::Scenery`] has them.
pub(super) fn reflection(
    mirrors: &[Affine3A],
    eye: Vec3,
    reach: f32,
    view: &Frustum,
) -> Option<Reflection> {
    let seen = mirrors.iter().filter_map(|glass| {
        let (scale, turn, centre) = glass.to_scale_rotation_translation();
        let local = turn.inverse() * (eye - centre);
        let distance = local.length();
        if local.z < 0.02 || distance > reach || !view.may_see(centre, scale.y) {
            return None;
        }
        let image = centre + turn * local.with_z(-local.z);
        // Looking out along the glass's normal, the camera's right is the glass's −X.
        let looking_out = Mat4::look_to_rh(image, turn * Vec3::Z, turn * Vec3::Y);
        let (near, far) = (local.z, Camera::FAR);
        let through_glass = Mat4::from_cols(
            vec4(near / scale.x, 0.0, 0.0, 0.0),
            vec4(0.0, near / scale.y, 0.0, 0.0),
            vec4(
                local.x / scale.x,
                -local.y / scale.y,
                (near + far) / (near - far),
                -1.0,
            ),
            vec4(0.0, 0.0, 2.0 * near * far / (near - far), 0.0),
        );
        Some(Reflection {
            eye: image,
            view_projection: through_glass * looking_out,
            angle: 2.0 * scale.y / distance,
            share: smoothstep(reach, 0.8 * reach, distance),
        })
    });
    seen.max_by(|a, b| a.angle.total_cmp(&b.angle))
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec2, vec3};

    use super::*;

    #[test]
    fn a_thing_is_seen_where_the_angles_to_it_and_to_the_eye_are_equal() {
        let turn =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(2.0), vec3(5.0, 1.0, 3.0));
        let glass = turn * Affine3A::from_scale(vec3(0.4, 0.8, 1.0));
        let place = |x, y, z| turn.transform_point3(vec3(x, y, z));
        let seen_from = |eye| {
            let camera = Camera {
                eye,
                target: place(0.0, 0.0, 0.0),
                fov_y: 1.0,
                shift: Vec2::ZERO,
            };
            reflection(
                &[glass],
                eye,
                5.0,
                &Frustum::new(camera.view_projection(1.0)),
            )
        };
        let view = seen_from(place(1.0, 0.5, 2.0)).unwrap().view_projection;
        // Equally far from the glass as the eye, so it is seen half way between the two.
        let thing = view.project_point3(place(-0.6, 0.3, 2.0));
        let spot = view.project_point3(place(0.2, 0.4, 0.0));
        assert!(thing.truncate().abs_diff_eq(spot.truncate(), 1e-4));
        assert!(spot.abs_diff_eq(vec3(-0.5, 0.5, -1.0), 1e-3), "{spot}");
        assert!(seen_from(place(1.0, 0.5, -2.0)).is_none());
    }
}
