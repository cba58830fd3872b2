//! The street's camera, which trails the player as if on a leash and never enters a wall.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::screens::Camera;
use crate::screens::steering::Nudge;
use crate::street::{Layout, Walker};

const FOV_Y: f32 = 0.8;
/// Metres behind the player: zoomed out, and zoomed in.
const DISTANCE: (f32, f32) = (9.0, 1.2);
/// How far the camera swings toward the way that the player is going: 1 would be a taut leash.
const LEASH: f32 = 0.7;
/// A wall that pushes the camera nearer than the first of these metres lifts it by up to the second, so
/// that it sees over the player's head.
const SQUEEZE: (f32, f32) = (1.8, 0.5);

#[derive(Clone, Copy, Debug)]
struct Rig {
    pivot: Vec3,
    /// The way it looks: radians from +Z toward +X.
    yaw: f32,
    /// Radians downward.
    pitch: f32,
    distance: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Chase {
    before: Rig,
    now: Rig,
    /// From 0 to 1.
    closeness: f32,
}

impl Chase {
    pub(super) fn behind(player: &Walker) -> Self {
        let closeness = 0.42;
        let now = Rig {
            pivot: pivot(player),
            yaw: player.heading(1.0),
            pitch: 0.16,
            distance: distance(closeness),
        };
        Self { before: now, now, closeness }
    }

    /// The direction along X and Z that a lean of the stick stands for.
    pub(super) fn direction(&self, stick: Vec2) -> Vec2 {
        (Quat::from_rotation_y(self.now.yaw) * Vec3::new(-stick.x, 0.0, stick.y)).xz()
    }

    pub(super) fn step(&mut self, nudge: Nudge, player: &Walker) {
        self.before = self.now;
        self.closeness = (self.closeness + nudge.zoom).clamp(0.0, 1.0);
        let follow = (pivot(player) - self.now.pivot) * Vec3::new(0.2, 0.1, 0.2);
        let sideways = follow.xz().dot(self.direction(Vec2::X));
        self.now = Rig {
            pivot: self.now.pivot + follow,
            yaw: self.now.yaw - nudge.turn.x - LEASH * sideways / self.now.distance.max(3.0),
            pitch: (self.now.pitch - nudge.turn.y).clamp(-0.3, 1.1),
            distance: self.now.distance + (distance(self.closeness) - self.now.distance) * 0.2,
        };
    }

    /// The camera `share` of the way through the last step.
    pub(super) fn camera(&self, share: f32, layout: &Layout) -> Camera {
        let mix = |of: fn(&Rig) -> f32| of(&self.before) + (of(&self.now) - of(&self.before)) * share;
        let turn = Quat::from_rotation_y(mix(|rig| rig.yaw)) * Quat::from_rotation_x(mix(|rig| rig.pitch));
        let (pivot, forward) = (self.before.pivot.lerp(self.now.pivot, share), turn * Vec3::Z);
        let wanted = mix(|rig| rig.distance);
        let eye = layout.confine_camera(pivot, pivot - forward * wanted);
        let distance = eye.distance(pivot).max(0.1);
        let eye = eye + Vec3::Y * SQUEEZE.1 * (1.0 - distance / wanted.min(SQUEEZE.0)).max(0.0);
        Camera { eye, target: eye + forward * distance, fov_y: FOV_Y, shift: Vec2::Y * 0.06 }
    }
}

/// Between the shoulders.
fn pivot(player: &Walker) -> Vec3 {
    player.position(1.0) + Vec3::Y * 0.82 * player.skeleton().stature
}

fn distance(closeness: f32) -> f32 {
    DISTANCE.0 * (DISTANCE.1 / DISTANCE.0).powf(closeness)
}
