//! Finds which way a body stands and faces, whatever its file's axes.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::joints::Joints;
use super::skin::ScanSurface;
use super::triangle::middle;
use crate::catalog::Bone::*;
use crate::catalog::{Bone, Side};
use crate::maths::MIRROR;

/// Degrees from the line of the ankles and shoulders, beyond which a direction is not up.
const MOST_LEAN: f32 = 5.0;
/// Soles within these degrees of level stand on the file's own floor.
const LEVEL: f32 = 0.5;

/// The transform that stands a body, given roughly in metres, on y = 0, facing +Z, and symmetric about x = 0 with
/// its left toward +X. It includes a reflection for a file with left-handed axes.
pub(super) fn transform(skin: &ScanSurface, joints: &Joints) -> Result<Affine3A, String> {
    let up = up(skin, joints);
    let across = |bone: Bone| joints.at(bone) - joints.at(bone.mirrored());
    let left = (across(LeftUpperLeg) + across(LeftUpperArm))
        .reject_from(up)
        .normalize();
    let toward_toes = left
        .cross(up)
        .dot(joints.middle(LeftToes) - joints.middle(LeftFoot));
    let is_paired = [LeftUpperArm, LeftUpperLeg]
        .iter()
        .all(|&bone| across(bone).normalize().dot(left) > 0.8);
    if !is_paired || !toward_toes.is_normal() {
        return Err(
            "the shoulders and hips are not side by side above the feet; it must stand upright"
                .into(),
        );
    }
    let turn = Affine3A::from_mat3(
        Mat3::from_cols(left, up, left.cross(up) * toward_toes.signum()).transpose(),
    );
    let floor = skin
        .corners()
        .map(|corner| corner.dot(up))
        .fold(f32::MAX, f32::min);
    let hips = turn.transform_point3(joints.middle(LeftUpperLeg));
    Ok(most_symmetric(
        skin,
        joints,
        Affine3A::from_translation(-hips.with_y(floor)) * turn,
    ))
}

/// The up direction: the normal of the soles or one of the file's axes, whichever is nearer to the line from ankles
/// to shoulders.
fn up(skin: &ScanSurface, joints: &Joints) -> Vec3 {
    let vertical = (joints.middle(LeftUpperArm) - joints.middle(LeftFoot)).normalize();
    let degrees = |first: Vec3, second: Vec3| {
        first
            .cross(second)
            .length()
            .atan2(first.dot(second))
            .to_degrees()
    };
    let axis = Vec3::select(
        vertical
            .abs()
            .cmpeq(Vec3::splat(vertical.abs().max_element())),
        vertical.signum(),
        Vec3::ZERO,
    )
    .normalize();
    let soles = floor_normal(skin, joints, vertical).unwrap_or(vertical);
    let is_axis =
        degrees(axis, soles) < LEVEL || degrees(axis, vertical) < degrees(soles, vertical);
    Some(if is_axis { axis } else { soles })
        .filter(|&up| degrees(up, vertical) < MOST_LEAN)
        .unwrap_or(vertical)
}

/// The normal of the plane that both heels and both forefeet would rest on.
fn floor_normal(skin: &ScanSurface, joints: &Joints, vertical: Vec3) -> Option<Vec3> {
    /// Metres from an ankle within which its foot lies.
    const FOOT: f32 = 0.25;
    let ankles = Side::BOTH.map(|side| joints.at(LeftFoot.on(side)));
    let [[left_heel, left_ball], [right_heel, right_ball]] = [0, 1].map(|side| {
        let ankle = ankles[side];
        let ahead = (joints.at(LeftToes.on(Side::BOTH[side])) - ankle).reject_from(vertical);
        let is_foot =
            |corner: &Vec3| corner.distance(ankle) < FOOT.min(corner.distance(ankles[1 - side]));
        let foot: Vec<Vec3> = skin.corners().filter(is_foot).collect();
        // In lengths from the ankle to the ball of the foot.
        [-1.0..0.1, 0.7..2.0].map(|span| {
            let is_within = |corner: &Vec3| {
                span.contains(&((*corner - ankle).dot(ahead) / ahead.length_squared()))
            };
            foot.iter().copied().filter(is_within).collect::<Vec<_>>()
        })
    });
    (0..8).try_fold(vertical, |up, _| {
        let lowest = |corners: &[Vec3]| {
            corners
                .iter()
                .copied()
                .min_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))
        };
        let diagonals = [
            lowest(&left_ball)? - lowest(&right_heel)?,
            lowest(&right_ball)? - lowest(&left_heel)?,
        ];
        let normal = diagonals[0].cross(diagonals[1]).try_normalize()?;
        Some(normal * normal.dot(up).signum())
    })
}

/// Turns and slides `placement`, by pattern search, until the trunk best matches its mirror image. Joints that were
/// placed by hand give the heading only to a degree or two, and averaging the two sides with that error would blur
/// the shape.
fn most_symmetric(skin: &ScanSurface, joints: &Joints, mut placement: Affine3A) -> Affine3A {
    const SAMPLES: usize = 400;
    /// Metres. A greater mismatch is real asymmetry, and is clamped to this.
    const MOST_MISMATCH: f32 = 0.02;
    let shoulder = placement.transform_point3(joints.at(LeftUpperArm));
    let heights = placement.transform_point3(joints.middle(LeftUpperLeg)).y..shoulder.y;
    let mut trunk: Vec<_> = skin.faces().iter().map(|&face| middle(face)).collect();
    trunk.retain(|&point| {
        let point = placement.transform_point3a(point);
        heights.contains(&point.y) && point.x.abs() < 0.8 * shoulder.x
    });
    let mismatch = |placement: Affine3A| {
        let mirror = placement.inverse() * Affine3A::from_scale(MIRROR) * placement;
        let samples = trunk.iter().step_by(1 + trunk.len() / SAMPLES);
        let nearest =
            samples.filter_map(|&point| skin.tree.nearest(mirror.transform_point3a(point)));
        nearest
            .map(|(distance, _)| distance.min(MOST_MISMATCH))
            .sum::<f32>()
    };
    let mut least = mismatch(placement);
    // Three steps of each size, from a degree or 4 mm down to a thirty-second of that.
    for size in (0..18).map(|round| 0.5_f32.powi(round / 3)) {
        for step in [size, -size] {
            let turn = Affine3A::from_quat(Quat::from_rotation_y(step.to_radians()));
            for change in [turn, Affine3A::from_translation(0.004 * step * Vec3::X)] {
                let tried = mismatch(change * placement);
                if tried < least {
                    least = tried;
                    placement = change * placement;
                }
            }
        }
    }
    placement
}
