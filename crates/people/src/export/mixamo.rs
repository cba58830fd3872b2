//! The names, axes and units of Mixamo's rig, as measured on the skeleton of one of its clips.
//!
//! Its clips hold each joint's whole rotation, not a turn from rest. They suit any skeleton whose joints have the same
//! axes in a T-pose: y along the bone, and z forwards on the spine and the legs, and down on the arms.

use glam::{Mat3, Quat, Vec3, vec3};

use super::options::Rig;
use super::rest_pose::MIXAMO_THUMB;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};

/// The height of its standard figure's hips, in metres.
const HIPS_HEIGHT: f32 = 1.043;

/// The metres in one unit beneath `Root`, for someone whose hips are `hips_height` metres up. Clips place the hips at the
/// standard figure's height, and this puts that at the person's own.
pub(super) fn unit(rig: Rig, hips_height: f32) -> f32 {
    match rig {
        Rig::Humanoid => 1.0,
        Rig::Mixamo => hips_height / HIPS_HEIGHT,
        Rig::Mixamorig => 0.01 * hips_height / HIPS_HEIGHT,
    }
}

/// The name of one of its joints, from that which it has without a prefix.
pub(super) fn prefixed(rig: Rig, name: String) -> String {
    if rig == Rig::Mixamorig {
        format!("mixamorig:{name}")
    } else {
        name
    }
}

/// A bone that it lacks keeps its own name.
pub(super) fn name(bone: Bone) -> String {
    use Bone::*;
    let left = bone.on(Side::Left);
    let own = match left {
        Chest => "Spine1".into(),
        UpperChest => "Spine2".into(),
        LeftUpperArm => "Arm".into(),
        LeftLowerArm => "ForeArm".into(),
        LeftUpperLeg => "UpLeg".into(),
        LeftLowerLeg => "Leg".into(),
        LeftToes => "ToeBase".into(),
        _ if bone.is_of_digit() => {
            let index = left as usize - LeftThumbMetacarpal as usize;
            format!(
                "Hand{}{}",
                ["Thumb", "Index", "Middle", "Ring", "Pinky"][index / 3],
                index % 3 + 1
            )
        }
        _ => return bone.name().into(),
    };
    format!("{}{own}", side_name(bone))
}

fn side_name(bone: Bone) -> &'static str {
    bone.side()
        .map_or("", |side| ["Left", "Right"][side as usize])
}

/// The joint that marks the far end of a bone, if it has one: its name, and its place in the pose that meshes are grown in.
pub(super) fn end(bone: Bone, skeleton: &Skeleton) -> Option<(String, Vec3)> {
    let joint = skeleton.joint(bone);
    if bone == Bone::Head {
        return Some(("HeadTop_End".into(), joint.with_y(skeleton.stature)));
    }
    if bone.on(Side::Left) == Bone::LeftToes {
        return Some((
            format!("{}Toe_End", side_name(bone)),
            joint.with_z(skeleton.toe.z),
        ));
    }
    let finger = name(bone).strip_suffix('3')?.to_owned();
    Some((
        finger + "4",
        joint + 0.9 * (joint - skeleton.joint(bone.parent()?)),
    ))
}

/// A joint's axes in the T-pose.
pub(super) fn axes(rig: Rig, bone: Bone) -> Quat {
    use Bone::*;
    let left = bone.on(Side::Left);
    let (along, toward_z) = match left {
        Spine | Chest => (vec3(0.0, 1.0, -0.13), Vec3::Z),
        UpperChest => (vec3(0.0, 1.0, -0.08), Vec3::Z),
        // TalkingHead's poses are for Ready Player Me's figures, whose neck and head lean by 14° and 8° at rest.
        Neck if rig == Rig::Mixamo => (vec3(0.0, 1.0, 0.25), Vec3::Z),
        Head if rig == Rig::Mixamo => (vec3(0.0, 1.0, 0.14), Vec3::Z),
        LeftShoulder => (vec3(1.0, 0.0, -0.21), Vec3::NEG_Y),
        LeftThumbMetacarpal | LeftThumbProximal | LeftThumbDistal => {
            (MIXAMO_THUMB, vec3(-0.5, -0.87, 0.0))
        }
        LeftUpperLeg => (Vec3::NEG_Y, Vec3::Z),
        LeftLowerLeg => (vec3(0.0, -1.0, -0.07), Vec3::Z),
        LeftFoot => (vec3(0.0, -0.63, 0.78), Vec3::Y),
        LeftToes => (Vec3::Z, Vec3::Y),
        _ if (LeftUpperArm..=LeftProp).contains(&left) => (Vec3::X, Vec3::NEG_Y),
        _ => (Vec3::Y, Vec3::Z),
    };
    let side = bone.side().unwrap_or(Side::Left);
    let y = side.mirrored_point(along).normalize();
    let x = y.cross(side.mirrored_point(toward_z)).normalize();
    Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))
}
