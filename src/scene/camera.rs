//! A perspective camera.

use flaneur_people::maths::Portable;
use glam::{Mat4, Vec2, Vec3};

use super::quality::Quality;
use crate::lod::View;

/// A camera that is never rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// Radians from the bottom of the frame to the top.
    pub fov_y: f32,
    /// Where the target appears: from −1 at the left and bottom of the frame to 1 at the right and top.
    pub shift: Vec2,
}

impl Camera {
    /// Metres to the nearest and the furthest that is drawn.
    pub(crate) const NEAR: f32 = 0.1;
    pub(crate) const FAR: f32 = 500.0;

    /// From the world to OpenGL's clip space, for a frame `aspect` times as wide as it is tall.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        Mat4::from_translation(self.shift.extend(0.0))
            * Mat4::perspective_rh_gl(self.fov_y, aspect, Self::NEAR, Self::FAR)
            * Mat4::look_at_rh(self.eye, self.target, Vec3::Y)
    }

    /// The radians that a pixel spans, in a frame of so many lines.
    pub fn pixel_angle(&self, lines: u32) -> f32 {
        2.0 * (0.5 * self.fov_y).tangent() / lines as f32
    }

    /// The view that chooses everyone's level of detail, for a screen of this size in pixels.
    pub fn view(&self, screen: Vec2, quality: Quality) -> View {
        let tolerance = match quality {
            Quality::Low => 0.55,
            Quality::Medium => 0.45,
            Quality::High => 0.25,
        };
        let forward = (self.target - self.eye).normalize_or_zero();
        let screen = screen.max(Vec2::ONE);
        View {
            eye: self.eye,
            forward,
            fov_y: self.fov_y,
            aspect: screen.x / screen.y,
            height: screen.y,
            tolerance,
            reach: Self::FAR,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_appears_at_the_shift() {
        let camera = Camera {
            eye: Vec3::new(1.0, 2.0, 3.0),
            target: Vec3::Y,
            fov_y: 0.6,
            shift: Vec2::new(0.4, -0.2),
        };
        let seen = camera.view_projection(1.8).project_point3(camera.target);
        assert!(seen.truncate().abs_diff_eq(camera.shift, 1e-5));
    }
}
