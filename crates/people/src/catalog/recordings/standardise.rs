//! Restates a file's frames in a recording's axes and units.

use glam::{Quat, Vec3};

use super::calibration::{Calibration, HalfCalibration, LimbCalibration, View};
use super::roles::{HalfRoles, LimbJoints, Roles};
use super::source::{Place, Source};
use super::{Frame, Half, Limb};
use crate::catalog::Side;
use crate::maths::Portable;

/// The floor is where the lower ankle is, in all but this share of the frames.
const BELOW_THE_FLOOR: f32 = 0.1;

/// The frames of each take.
pub(super) fn takes(source: &Source, roles: &Roles) -> Result<Vec<Vec<Frame>>, String> {
    let calibration = Calibration::new(source, roles);
    if calibration.leg < 1e-6 {
        return Err("its legs have no length".into());
    }
    let restated = |places: &Vec<Place>| frame(places, roles, &calibration);
    let mut takes: Vec<Vec<Frame>> = source
        .takes
        .iter()
        .map(|take| take.frames.iter().map(restated).collect())
        .collect();
    takes
        .iter_mut()
        .for_each(|frames| drop_opening_pose(frames));

    let lower_ankle = |frame: &Frame| frame.halves[0].ankle.y.min(frame.halves[1].ankle.y);
    let mut heights: Vec<f32> = takes.iter().flatten().map(lower_ankle).collect();
    heights.sort_by(f32::total_cmp);
    let floor = heights[(BELOW_THE_FLOOR * heights.len() as f32) as usize];
    for frames in &mut takes {
        let origin = frames[0].hips.with_y(floor);
        for frame in frames {
            frame.hips -= origin;
            for side in Side::BOTH {
                frame.halves[side as usize].ankle -= side.mirrored_point(origin);
            }
        }
    }
    Ok(takes)
}

/// Captured takes often open on a T-pose, and then jump to the motion. The second frame stands in for that one.
fn drop_opening_pose(frames: &mut [Frame]) {
    let change = |from: &Frame, to: &Frame| {
        let limbs = from
            .halves
            .iter()
            .zip(&to.halves)
            .flat_map(|(from, to)| [(from.arm, to.arm), (from.leg, to.leg)]);
        from.hips.distance(to.hips)
            + limbs
                .map(|(from, to)| from.upper.distance(to.upper))
                .sum::<f32>()
    };
    if let [first, second, third, ..] = frames
        && change(first, second) > 0.5 + 3.0 * change(second, third)
    {
        *first = second.clone();
    }
}

fn frame(places: &[Place], roles: &Roles, calibration: &Calibration) -> Frame {
    let view = View {
        places,
        turn: calibration.upright,
        side: Side::Left,
    };
    let spine: [Quat; 6] =
        std::array::from_fn(|bone| view.turn(roles.spine[bone]) * calibration.spine[bone]);
    let half = |side: Side| {
        let chest = side.mirrored_turn(spine[3]);
        let (roles, own) = (
            &roles.halves[side as usize],
            &calibration.halves[side as usize],
        );
        let mut half = half(view.on(side), roles, own, chest);
        half.ankle /= calibration.leg;
        half
    };
    let hips = roles
        .halves
        .iter()
        .map(|half| view.at(half.leg[0]))
        .sum::<Vec3>();
    Frame {
        hips: hips / (2.0 * calibration.leg),
        spine,
        halves: Side::BOTH.map(half),
    }
}

fn half(view: View, roles: &HalfRoles, calibration: &HalfCalibration, chest: Quat) -> Half {
    let arm = limb(view, roles.arm, calibration.arm);
    let rise = roles.collar.map_or(0.0, |collar| {
        (chest.inverse() * view.aim(collar, roles.arm[0])).y
    });
    let has_digits = roles.digits.iter().all(|digit| !digit.is_empty());
    Half {
        shrug: rise.clamp(-1.0, 1.0).arcsine() - calibration.collar_rise.clamp(-1.0, 1.0).arcsine(),
        arm,
        leg: limb(view, roles.leg, calibration.leg),
        ankle: view.at(roles.leg[2]),
        digits: has_digits.then(|| {
            roles
                .digits
                .each_ref()
                .map(|joints| digit(view, joints).map(|aim| arm.end.inverse() * aim))
        }),
    }
}

fn limb(view: View, joints: LimbJoints, calibration: LimbCalibration) -> Limb {
    let [root, middle, end] = joints;
    let usual = view.turn(root) * calibration.hinge;
    let bend = view.bend(joints);
    Limb {
        upper: view.aim(root, middle),
        lower: view.aim(middle, end),
        // The more that it is bent the right way, the more the bend itself counts.
        hinge: (usual + 8.0 * bend.dot(usual).max(0.0) * bend).normalize_or(usual),
        end: view.turn(end) * calibration.end,
    }
}

/// The directions of a digit's three bones. One that the file lacks, or gives no end, goes on curling as the last did.
fn digit(view: View, joints: &[usize]) -> [Vec3; 3] {
    let known = |bone: usize| {
        joints
            .get(bone + 1)
            .map(|&next| view.aim(joints[bone], next))
    };
    let first = known(0).unwrap_or(Vec3::X);
    let second = known(1).unwrap_or(first);
    let curl = Quat::IDENTITY.lerp(Quat::from_rotation_arc(first, second), 0.65);
    [first, second, known(2).unwrap_or(curl * second)]
}
