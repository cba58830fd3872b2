//! The creator's camera: a long lens that circles the character and glides between figure and face.

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::screens::Camera;
use crate::screens::steering::Nudge;

const FOV_Y: f32 = 0.42;
/// Metres from the bottom of the frame to the top: at the least for the whole figure, and for the face.
const SPAN: (f32, f32) = (2.02, 0.42);
/// A three-quarter view, with the character turned toward the panel.
const FIRST_YAW: f32 = 0.3;
/// The share of the way that the camera moves in a step.
const EASE: f32 = 0.13;

/// How much of the character is in the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shot {
    Figure,
    Bust,
    Face,
}

/// Each `Vec4` is yaw, pitch, closeness from 0 to 1, and the height of the eyes.
#[derive(Clone, Debug)]
pub(super) struct Portrait {
    before: Vec4,
    now: Vec4,
    goal: Vec4,
}

impl Portrait {
    pub(super) fn new(eye_height: f32) -> Self {
        let now = Vec4::new(FIRST_YAW, 0.06, 0.0, eye_height);
        Self { before: now, now, goal: now }
    }

    /// Glides to a shot, from which the player is free to zoom again.
    pub(super) fn frame(&mut self, shot: Shot) {
        self.goal.z = match shot {
            Shot::Figure => 0.0,
            Shot::Bust => 0.72,
            Shot::Face => 0.94,
        };
    }

    pub(super) fn step(&mut self, nudge: Nudge, eye_height: f32) {
        let [yaw, pitch, closeness, _] = self.goal.to_array();
        let (pitch, closeness) =
            ((pitch - nudge.turn.y).clamp(-0.12, 0.7), (closeness + nudge.zoom).clamp(0.0, 1.0));
        self.goal = Vec4::new(yaw - nudge.turn.x, pitch, closeness, eye_height);
        self.before = self.now;
        self.now += (self.goal - self.now) * Vec4::new(2.0, 2.0, 1.0, 1.0) * EASE;
    }

    /// The camera `share` of the way through the last step, with the character `shift` to the right.
    pub(super) fn camera(&self, share: f32, shift: f32) -> Camera {
        let [yaw, pitch, closeness, eye_height] = self.before.lerp(self.now, share).to_array();
        // Only the tallest move the frame, so that a change of height is seen as one.
        let whole = SPAN.0.max(eye_height + 0.36);
        let span = whole * (SPAN.1 / whole).powf(closeness);
        let (middle, face) = (whole * 0.44, eye_height - 0.025);
        let target = Vec3::Y * (face + (middle - face) * (span - SPAN.1) / (whole - SPAN.1));
        let back = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::Z;
        let eye = target + back * span / 2.0 / (FOV_Y / 2.0).tan();
        Camera { eye, target, fov_y: FOV_Y, shift: Vec2::X * shift }
    }
}
