//! The third-person walking camera, which trails the player and never enters a wall.

use flaneur_people::maths::Portable;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cameras::{Orbit, blocks};
use crate::scene::Camera;
use crate::screens::camera_input::CameraDelta;
use crate::street::{Layout, Street, Walker};

const FOV_Y: f32 = 0.8;
/// Metres behind the player: zoomed out, and zoomed in.
const DISTANCE: (f32, f32) = (9.0, 1.2);
/// How much the camera turns to follow the player's sideways motion. At 1 it would be dragged like
/// the end of a rod.
const FOLLOW_TURN: f32 = 0.7;
/// In metres: when a wall pushes the camera nearer than the first, it rises by up to the second, to
/// see over the player's head.
const WALL_LIFT: (f32, f32) = (1.8, 0.5);

/// Radians by which the camera rises to see the player over someone who stands close behind them.
const CROWD_PITCH: f32 = 0.18;

#[derive(Clone, Debug)]
pub(super) struct ChaseCamera {
    pub orbit: Orbit,
    /// From 0 to 1.
    closeness: f32,
    /// From 0 to 1: how far the player has lately been hidden, and the same smoothed again.
    hidden: [f32; 2],
}

impl ChaseCamera {
    pub(super) fn behind(player: &Walker) -> Self {
        let closeness = 0.44;
        let orbit = Orbit {
            pitch: 0.14,
            ..Orbit::along(player.forwards(), pivot(player), distance(closeness), FOV_Y)
        };
        Self {
            orbit,
            closeness,
            hidden: [0.0; 2],
        }
    }

    pub(super) fn step(&mut self, delta: CameraDelta, street: &Street, player: usize) {
        let camera = self.orbit.camera(street.layout());
        let mut others = street
            .walkers()
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != player);
        let is_hidden = others.any(|(_, other)| blocks(&camera, other.place(), 0.32));
        // It rises within a second and sinks over several, so that a stream of passers-by does not bob it.
        self.hidden[0] += if is_hidden {
            0.04 * (1.0 - self.hidden[0])
        } else {
            -0.008 * self.hidden[0]
        };
        self.hidden[1] += 0.05 * (self.hidden[0] - self.hidden[1]);
        let player = &street.walkers()[player];
        let orbit = &mut self.orbit;
        self.closeness = (self.closeness + delta.zoom).clamp(0.0, 1.0);
        let follow = (pivot(player) - orbit.target) * Vec3::new(0.2, 0.1, 0.2);
        orbit.yaw -=
            FOLLOW_TURN * follow.xz().dot(orbit.direction(Vec2::X)) / orbit.distance.max(3.0);
        orbit.turn(delta);
        orbit.target += follow;
        orbit.distance += (distance(self.closeness) - orbit.distance) * 0.2;
        // The field of view widens a little with speed.
        orbit.fov_y +=
            (FOV_Y + 0.03 * (player.velocity().length() - 1.5).max(0.0) - orbit.fov_y) * 0.06;
    }

    pub(super) fn camera(&self, layout: &Layout) -> Camera {
        let room = (1.0 - self.orbit.pitch / 0.7).clamp(0.0, 1.0);
        let pitch = self.orbit.pitch + CROWD_PITCH * room * self.hidden[1];
        let Camera { eye, target, .. } = Orbit {
            pitch,
            ..self.orbit
        }
        .camera(layout);
        let lift = Vec3::Y
            * WALL_LIFT.1
            * (1.0 - eye.distance(target) / self.orbit.distance.min(WALL_LIFT.0)).max(0.0);
        Camera {
            eye: eye + lift,
            target: target + lift,
            fov_y: self.orbit.fov_y,
            shift: Vec2::Y * 0.06,
        }
    }
}

/// Between the shoulders.
fn pivot(player: &Walker) -> Vec3 {
    player.eyes() - Vec3::Y * 0.11 * player.skeleton().stature
}

fn distance(closeness: f32) -> f32 {
    DISTANCE.0 * (DISTANCE.1 / DISTANCE.0).power(closeness)
}
