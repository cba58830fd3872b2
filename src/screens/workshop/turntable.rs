//! The workshop's camera, which orbits the studied person and slides from their feet to their
//! crown.

use flaneur_people::maths::Portable;
use glam::{Quat, Vec2, Vec3};

use crate::scene::Camera;
use crate::screens::camera_input::CameraDelta;

const FOV_Y: f32 = 0.5;
/// The height of the frame in statures: for the whole figure, and at the closest.
const SPAN: (f32, f32) = (1.26, 0.16);
/// The fraction of the way that the camera moves in a step.
const EASE: f32 = 0.25;
/// Past a lift of 1 the camera has reached the crown, and tilts by the rest in radians.
const MOST_LIFT: f32 = 1.8;

/// Each `Vec3` is the yaw, the lift, and the closeness from 0 to 1, or a little less for tall hats.
#[derive(Clone, Debug)]
pub(super) struct Turntable {
    before: Vec3,
    now: Vec3,
    goal: Vec3,
}

impl Default for Turntable {
    fn default() -> Self {
        let now = Vec3::new(0.0, 0.55, 0.0);
        Self {
            before: now,
            now,
            goal: now,
        }
    }
}

impl Turntable {
    pub fn step(&mut self, delta: CameraDelta) {
        self.goal += Vec3::new(
            -delta.turn.x,
            -delta.turn.y * (2.0 - 1.4 * self.goal.z),
            delta.zoom,
        );
        self.goal = self.goal.clamp(
            Vec3::new(f32::MIN, -0.76, -0.2),
            Vec3::new(f32::MAX, MOST_LIFT, 1.0),
        );
        self.before = self.now;
        self.now = self.now.lerp(self.goal, EASE);
    }

    /// In the person's own space, `fraction` of the way through the last step.
    pub fn camera(&self, fraction: f32, stature: f32) -> Camera {
        let [yaw, lift, closeness] = self.before.lerp(self.now, fraction).to_array();
        let span = SPAN.0 * (SPAN.1 / SPAN.0).power(closeness);
        let slide = lift.min(1.0);
        let target = Vec3::Y * stature * (0.45 + slide * (SPAN.0 - span).max(0.0) / 2.2);
        let back =
            Quat::from_rotation_y(yaw) * Quat::from_rotation_x(slide - lift - 0.05) * Vec3::Z;
        // The camera stays beyond an outstretched arm. To get closer than that, it narrows its
        // field of view.
        let distance = (span / 2.0 / (FOV_Y / 2.0).tangent()).max(0.7);
        let fov_y = 2.0 * (span / 2.0 / distance).arctangent();
        Camera {
            eye: target + back * distance * stature,
            target,
            fov_y,
            shift: Vec2::ZERO,
        }
    }
}

/// Projects a point of the world onto a viewport of the given size.
pub(super) fn project(camera: &Camera, viewport: Vec2, point: Vec3) -> Vec2 {
    let seen = camera
        .view_projection(viewport.x / viewport.y)
        .project_point3(point);
    (Vec2::new(seen.x, -seen.y) + 1.0) / 2.0 * viewport
}

/// The direction, not normalised, of the camera's ray through a place in the viewport.
pub(super) fn ray(camera: &Camera, viewport: Vec2, place: Vec2) -> Vec3 {
    let seen = (2.0 * place / viewport - 1.0) * Vec2::new(1.0, -1.0);
    camera
        .view_projection(viewport.x / viewport.y)
        .inverse()
        .project_point3(seen.extend(0.95))
        - camera.eye
}
