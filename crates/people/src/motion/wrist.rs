//! How far a wrist bends at ease. A gesture gives only the way that the fingers point, which on some bodies would break it.

use glam::{Quat, Vec3};

use crate::body::Skeleton;
use crate::maths::Portable;

/// Degrees that are left as they are, and that are never reached: toward the palm and away from it.
const FLEXION: [(f32, f32); 2] = [(16.0, 38.0), (28.0, 55.0)];
/// The same toward the thumb and away from it.
const DEVIATION: [(f32, f32); 2] = [(8.0, 20.0), (12.0, 28.0)];

/// A left hand's turn on its forearm, with the same twist and no more bend than is comfortable.
pub(super) fn eased(skeleton: &Skeleton, hand: Quat) -> Quat {
    let (along, palm) = skeleton.arm_axes();
    // The forearm twists first, so the bend is measured in the hand's own axes.
    let forearm = hand.inverse() * along;
    let twist = hand * Quat::from_rotation_arc(along, forearm.normalize());
    let sideways = -forearm.z.clamp(-1.0, 1.0).arcsine();
    let flexed = (-forearm.dot(palm)).arctangent2(forearm.dot(along));
    let [flexed, sideways] = [(flexed, FLEXION), (sideways, DEVIATION)]
        .map(|(angle, limits)| softly_limited(angle, limits[usize::from(angle < 0.0)]));
    let forearm = sideways.cosine() * (flexed.cosine() * along - flexed.sine() * palm)
        - sideways.sine() * Vec3::Z;
    twist * Quat::from_rotation_arc(forearm.normalize(), along)
}

/// Its slope is continuous, so a moving hand does not hit a stop.
fn softly_limited(radians: f32, (free, most): (f32, f32)) -> f32 {
    let beyond = ((radians.abs().to_degrees() - free) / (most - free)).max(0.0);
    let limited = free + (most - free) * beyond / (1.0 + beyond * beyond).sqrt();
    radians.abs().min(limited.to_radians()).copysign(radians)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::tests::skeletons;

    #[test]
    fn a_small_bend_and_any_twist_are_kept_and_a_large_bend_is_eased() {
        let [skeleton, ..] = &skeletons();
        let (along, palm) = skeleton.arm_axes();
        for (toward, small, most) in [
            (palm, 15.0, 38.0),
            (-palm, 25.0, 55.0),
            (Vec3::Z, 7.0, 20.0),
            (-Vec3::Z, 11.0, 28.0),
        ] {
            let twist = Quat::from_axis_angle(along, 1.4);
            let bent = |degrees: f32| {
                twist * Quat::from_axis_angle(along.cross(toward), degrees.to_radians())
            };
            assert!(eased(skeleton, bent(small)).abs_diff_eq(bent(small), 1e-3));
            let fingers = twist.inverse() * eased(skeleton, bent(80.0)) * along;
            let degrees = fingers
                .dot(toward)
                .arctangent2(fingers.dot(along))
                .to_degrees();
            assert!((most - 4.0..most).contains(&degrees), "{toward}: {degrees}");
        }
    }
}
