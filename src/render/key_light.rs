//! Bends the sun, as it lights people, away from the camera's axis, where it would show no form.
//!
//! A sun that is behind the camera is moved to one side or the other. It keeps its side until the camera has turned well
//! past it, and then crosses over slowly. The street's own light and shadows are never bent.

use flaneur_people::maths::smoothstep;
use glam::{FloatExt, Mat3, Vec3, vec3};

use crate::scene::Camera;

/// Radians round from the camera that the key is moved to.
const ASIDE: f32 = 0.85;
/// The most radians above the horizon. From higher, brows and hats would put every face in the shade.
const STEEPEST: f32 = 0.7;
/// Radians that the sun must be on the other side before the key follows it.
const RELUCTANCE: f32 = 0.25;
/// Seconds that the key takes to cross over.
const CROSSING: f32 = 0.9;

/// The right, up and back of a camera, if it were level.
pub(super) fn level_view(camera: &Camera) -> Mat3 {
    let back = (camera.eye - camera.target)
        .with_y(0.0)
        .normalize_or(Vec3::Z);
    Mat3::from_cols(Vec3::Y.cross(back), Vec3::Y, back)
}

/// The key light's direction for the sun's, both as a level camera sees them. `side` is from −1 for the left to 1.
pub(super) fn bent(sun: Vec3, side: f32) -> Vec3 {
    let bearing = sun.x.atan2(sun.z);
    let bearing = bearing.lerp(side * ASIDE, smoothstep(1.5 * ASIDE, ASIDE, bearing.abs()));
    let (up, level) = sun.y.clamp(-1.0, 1.0).asin().min(STEEPEST).sin_cos();
    vec3(level * bearing.sin(), up, level * bearing.cos())
}

#[derive(Default)]
pub(super) struct KeySide {
    /// The side that it is going to and the one that it has reached, and the seconds of play, in the last frame.
    last: Option<(f32, f32, f32)>,
}

impl KeySide {
    /// The side for a sun, as a level camera sees it, `seconds` into play.
    pub(super) fn follow(&mut self, sun: Vec3, seconds: f32) -> f32 {
        let bearing = sun.x.atan2(sun.z);
        let (kept, side, then) = self
            .last
            .unwrap_or((bearing.signum(), bearing.signum(), seconds));
        let wanted = if bearing.abs() > RELUCTANCE {
            bearing.signum()
        } else {
            kept
        };
        // While the sun is not bent, the side makes no difference, and can change at once.
        let step = if bearing.abs() < 1.5 * ASIDE {
            2.0 * (seconds - then).abs() / CROSSING
        } else {
            2.0
        };
        let side = side + (wanted - side).clamp(-step, step);
        self.last = Some((wanted, side, seconds));
        side
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;

    #[test]
    fn the_key_is_well_off_a_still_cameras_axis_and_never_jumps_as_the_camera_turns() {
        for elevation in [12_f32, 29.0, 58.0] {
            let sun = |degrees: u16| {
                Quat::from_rotation_y(f32::from(degrees).to_radians())
                    * Quat::from_rotation_x(-elevation.to_radians())
                    * Vec3::Z
            };
            let mut turning = KeySide::default();
            let mut last: Option<Vec3> = None;
            for degrees in 0..720 {
                let still = bent(sun(degrees), KeySide::default().follow(sun(degrees), 0.0));
                assert!(still.x.atan2(still.z).abs() > 45_f32.to_radians() && still.y < 0.65);
                let key = bent(
                    sun(degrees),
                    turning.follow(sun(degrees), f32::from(degrees) / 60.0),
                );
                assert!(
                    last.replace(key)
                        .is_none_or(|last| last.angle_between(key) < 0.08)
                );
            }
        }
        let behind = vec3(0.5, 0.5, -0.5).normalize();
        assert!(bent(behind, -1.0).abs_diff_eq(behind, 1e-5));
    }
}
