//! The pose in which a file's mesh is bound, and how a mesh is put into it.
//!
//! Heels pitch the feet in it, so that a clip made for flat feet keeps them on the floor.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::options::{Rest, Rig};
use super::primitive::Primitive;
use crate::body::{Skeleton, Wheelchair};
use crate::catalog::{Bone, Side};
use crate::model::Vertex;
use crate::motion::{Equipment, Pose};

/// Where the left thumb points in a T-pose: as VRM 1.0 defines it, and as Mixamo's figures have it.
const VRM_THUMB: Vec3 = vec3(1.0, 0.0, 1.0);
pub(super) const MIXAMO_THUMB: Vec3 = vec3(0.77, -0.45, 0.45);

/// Radians by which a bag or a stick leans toward the palm, so that it is plumb when a foreign clip lets the arm hang.
const PLUMB: f32 = 0.2;

/// Standing straight in one's shoes.
pub(super) fn on_heels(skeleton: &Skeleton, equipment: &Equipment) -> Pose {
    let mut pose = Pose::REST;
    pose.hips.y = equipment.pitch_feet(&mut pose, skeleton);
    pose
}

pub(super) fn pose(skeleton: &Skeleton, equipment: &Equipment, rest: Rest, rig: Rig) -> Pose {
    use Bone::*;
    let mut pose = on_heels(skeleton, equipment);
    if rest == Rest::A {
        let (along, palm) = skeleton.arm_axes();
        let thumb =
            (skeleton.joint(LeftThumbDistal) - skeleton.joint(LeftThumbMetacarpal)).normalize();
        // A thumb is grown out from the palm, where it would pass through what the hand holds.
        let flat =
            Quat::from_rotation_arc(thumb, (along + 0.7 * Vec3::Z - 0.35 * palm).normalize());
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| !equipment.is_free(side))
        {
            pose.rotations[LeftThumbMetacarpal.on(side) as usize] = side.mirrored_turn(flat);
        }
        for side in equipment.hanging_sides() {
            pose.rotations[LeftProp.on(side) as usize] =
                side.mirrored_turn(Quat::from_axis_angle(along.cross(palm), PLUMB));
        }
        return pose;
    }
    let thumb = if rig == Rig::Humanoid {
        VRM_THUMB
    } else {
        MIXAMO_THUMB
    };
    for (bone, toward, aim) in [
        (LeftUpperArm, LeftLowerArm, Vec3::X),
        (LeftLowerArm, LeftHand, Vec3::X),
        (LeftThumbMetacarpal, LeftThumbDistal, thumb),
        (LeftIndexProximal, LeftIndexDistal, Vec3::X),
        (LeftMiddleProximal, LeftMiddleDistal, Vec3::X),
        (LeftRingProximal, LeftRingDistal, Vec3::X),
        (LeftLittleProximal, LeftLittleDistal, Vec3::X),
    ] {
        let (above, _) = pose.placement(skeleton, bone);
        let along = (skeleton.joint(toward) - skeleton.joint(bone)).normalize();
        let turn = Quat::from_rotation_arc(along, above.inverse() * aim.normalize());
        for side in Side::BOTH {
            pose.rotations[bone.on(side) as usize] = side.mirrored_turn(turn);
        }
    }
    pose
}

/// The same skinning, with any wheelchair on the floor behind its user, who is standing.
pub(super) fn with_chair_parked(
    mut bones: [Affine3A; Bone::COUNT],
    skeleton: &Skeleton,
) -> [Affine3A; Bone::COUNT] {
    /// Metres from the footrest forward to the origin.
    const GAP: f32 = 0.4;
    let chair = Wheelchair::fitting(skeleton);
    for bone in Bone::ALL.into_iter().filter(|bone| bone.is_of_chair()) {
        bones[bone as usize] =
            Affine3A::from_translation(chair.sitting - Vec3::Z * (chair.footrest.z + GAP));
    }
    bones
}

/// Linear blend skinning's matrix for a vertex.
pub(super) fn blend(bones: &[Affine3A; Bone::COUNT], vertex: &Vertex) -> Affine3A {
    let mut sum = Affine3A::ZERO;
    for (joint, weight) in vertex.joints.into_iter().zip(vertex.weights) {
        let (bone, share) = (&bones[usize::from(joint)], f32::from(weight) / 255.0);
        sum.matrix3 += bone.matrix3 * share;
        sum.translation += bone.translation * share;
    }
    sum
}

/// Moves a primitive and its morphs into the pose whose skinning is `bones`.
///
/// Skinning thins a bent joint, and would do so twice over if arms were skinned up and then down again. So they are put
/// where lowering them gives back the very shape that was grown. Feet stay pitched, and are skinned in the usual way.
pub(super) fn bind(primitive: &mut Primitive, bones: &[Affine3A; Bone::COUNT]) {
    let is_still = |joint: u8| bones[usize::from(joint)] == Affine3A::IDENTITY;
    if primitive
        .mesh
        .vertices
        .iter()
        .flat_map(|vertex| vertex.joints)
        .all(is_still)
    {
        return;
    }
    let back = bones.map(|bone| bone.inverse());
    let transform = |vertex: &Vertex| match Bone::ALL[usize::from(vertex.joints[0])].on(Side::Left)
    {
        Bone::LeftLowerLeg | Bone::LeftFoot | Bone::LeftToes => blend(bones, vertex),
        _ => blend(&back, vertex).inverse(),
    };
    let transforms: Vec<Affine3A> = primitive.mesh.vertices.iter().map(transform).collect();
    for (vertex, transform) in primitive.mesh.vertices.iter_mut().zip(&transforms) {
        let [x, y, z, sign] = vertex.tangent;
        vertex.position = transform.transform_point3(vertex.position);
        vertex.normal = transform.transform_vector3(vertex.normal);
        vertex.tangent = transform
            .transform_vector3(vec3(x, y, z))
            .normalize_or(Vec3::X)
            .extend(sign)
            .into();
    }
    for (vertex, position, normal) in primitive.morphs.iter_mut().flatten() {
        for change in [position, normal] {
            *change = transforms[*vertex as usize].transform_vector3(*change);
        }
    }
}
