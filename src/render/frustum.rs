//! Culling by the sides of a view.

use glam::{Mat4, Vec3, Vec4};

/// The four side planes of a view, with normals pointing inward.
pub(super) struct Frustum([Vec4; 4]);

impl Frustum {
    pub(super) fn new(view_projection: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    /// False only if none of the sphere is in view.
    pub(super) fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }

    /// False only if none of the box is in view.
    pub(super) fn may_see_box(&self, low: Vec3, high: Vec3) -> bool {
        let furthest_in =
            |plane: &Vec4| Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high, low);
        self.0
            .iter()
            .all(|plane| plane.dot(furthest_in(plane).extend(1.0)) > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec3};

    use super::*;
    use crate::scene::Camera;

    #[test]
    fn only_what_is_wholly_out_of_view_is_culled() {
        let camera = Camera {
            eye: Vec3::ZERO,
            target: Vec3::Z,
            fov_y: 90_f32.to_radians(),
            shift: Vec2::ZERO,
        };
        let frustum = Frustum::new(camera.view_projection(1.0));
        // This centre is √2 m outside the side that runs along x = z.
        assert!(frustum.may_see(vec3(12.0, 0.0, 10.0), 1.5));
        assert!(!frustum.may_see(vec3(12.0, 0.0, 10.0), 1.3));
        assert!(!frustum.may_see(vec3(0.0, 0.0, -3.0), 1.0));
        assert!(frustum.may_see_box(vec3(9.0, -1.0, 0.0), vec3(20.0, 1.0, 10.0)));
        assert!(!frustum.may_see_box(vec3(11.0, -1.0, 0.0), vec3(20.0, 1.0, 10.0)));
    }
}
