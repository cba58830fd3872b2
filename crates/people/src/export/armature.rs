//! A file's joints: which bones it has, under what names and axes, and the skin that binds meshes to them.

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::scene::UnitQuaternion;
use gltf_json::{Index, Node, Skin};

use super::builder::GltfBuilder;
use super::options::{Kind, Options, Rest, Rig};
use super::{mixamo, rest_pose};
use crate::catalog::{Bone, Side};
use crate::model::Model;
use crate::motion::{Aid, Pose};

pub(super) struct Joint {
    pub name: String,
    /// An index among the joints. Only the root has none.
    pub parent: Option<usize>,
    /// None for the root, and for a joint that only marks a place.
    pub bone: Option<Bone>,
    /// Its axes and its place at rest, in the world, in metres.
    pub axes: Quat,
    pub place: Vec3,
}

/// A joint's index is also that of its node.
pub(super) struct Armature {
    /// `Root` comes first.
    pub joints: Vec<Joint>,
    /// The root's scale: the metres in one unit of the joints beneath it.
    pub unit: f32,
    /// Each bone's motion from the pose that meshes are grown in to the file's rest pose.
    pub to_rest: [Affine3A; Bone::COUNT],
    /// The first joint that is in the skin. Mixamo's begins at the hips, unless a chair stands beside them.
    first_skinned: usize,
}

/// Whether a kind of file has a bone. One that it lacks hands its vertices to its parent.
fn has(kind: Kind, is_wheeled: bool, bone: Bone) -> bool {
    use Bone::*;
    if bone.is_of_chair() {
        return is_wheeled || kind == Kind::CrowdExtra;
    }
    let left = bone.on(Side::Left);
    let is_of_skirt = (LeftSkirtFront..=LeftSkirtBackEnd).contains(&left);
    match kind {
        Kind::Ordinary => !is_of_skirt,
        Kind::Vrm => !matches!(bone, Belly | Bust),
        Kind::Extra | Kind::CrowdExtra => {
            !bone.swings() && !matches!(left, LeftUpperArmTwist | LeftLowerArmTwist)
        }
    }
}

/// The bone that another hangs from in a file. A chair hangs from the root, so that foreign clips leave it standing.
pub(super) fn parent(bone: Bone) -> Option<Bone> {
    bone.parent().filter(|_| bone != Bone::Chair)
}

impl Armature {
    pub fn new(model: &Model, options: &Options) -> Self {
        let (skeleton, rig) = (&model.skeleton, options.rig);
        let pose = |rest| rest_pose::pose(skeleton, &model.equipment, rest, rig);
        let (rest, t_pose) = (pose(options.rest()), pose(Rest::T));
        let turn = |pose: &Pose, bone| pose.placement(skeleton, bone).0;
        let is_wheeled = model.equipment.aid() == Some(Aid::Wheelchair);
        let has_chair = has(options.kind, is_wheeled, Bone::Chair);
        let root = Joint {
            name: "Root".into(),
            parent: None,
            bone: None,
            axes: Quat::IDENTITY,
            place: Vec3::ZERO,
        };
        let mut armature = Self {
            joints: vec![root],
            unit: mixamo::unit(rig, rest.placement(skeleton, Bone::Hips).1.y),
            to_rest: rest_pose::with_chair_parked(rest.skinning(skeleton), skeleton),
            first_skinned: usize::from(rig != Rig::Humanoid && !has_chair),
        };
        for bone in Bone::ALL
            .into_iter()
            .filter(|&bone| has(options.kind, is_wheeled, bone))
        {
            let to_rest = armature.to_rest[bone as usize];
            let (name, axes) = match rig {
                Rig::Humanoid => (bone.name().into(), Quat::IDENTITY),
                _ => (
                    mixamo::prefixed(rig, mixamo::name(bone)),
                    turn(&rest, bone) * turn(&t_pose, bone).inverse() * mixamo::axes(rig, bone),
                ),
            };
            armature.joints.push(Joint {
                name,
                parent: Some(parent(bone).map_or(0, |parent| armature.index(parent))),
                bone: Some(bone),
                axes,
                place: to_rest.transform_point3(skeleton.joint(bone)),
            });
            if let Some((name, end)) = mixamo::end(bone, skeleton).filter(|_| rig != Rig::Humanoid)
            {
                armature.mark(
                    mixamo::prefixed(rig, name),
                    armature.index(bone),
                    to_rest.transform_point3(end),
                );
            }
        }
        armature
    }

    /// Raises the arms at rest and leaves their joints' axes alone, so that every clip holds them as much higher.
    pub fn raise_arms(&mut self, radians: f32) {
        for side in Side::BOTH {
            let arm = Bone::LeftUpperArm.on(side)..=Bone::LeftProp.on(side);
            let shoulder = Affine3A::from_translation(self.place(*arm.start()));
            let turn =
                shoulder * Affine3A::from_rotation_z(side.sign() * radians) * shoulder.inverse();
            for bone in Bone::ALL.into_iter().filter(|bone| arm.contains(bone)) {
                self.to_rest[bone as usize] = turn * self.to_rest[bone as usize];
            }
            for index in 1..self.joints.len() {
                let mut above = std::iter::successors(Some(index), |&at| self.joints[at].parent);
                if above.any(|at| self.joints[at].bone == Some(*arm.start())) {
                    self.joints[index].place = turn.transform_point3(self.joints[index].place);
                }
            }
        }
    }

    /// Adds a joint that moves no vertex, with its parent's axes, and gives its index.
    pub fn mark(&mut self, name: String, parent: usize, place: Vec3) -> usize {
        let axes = self.joints[parent].axes;
        self.joints.push(Joint {
            name,
            parent: Some(parent),
            bone: None,
            axes,
            place,
        });
        self.joints.len() - 1
    }

    /// The joint of a bone, or of the nearest above it that the file has.
    pub fn index(&self, bone: Bone) -> usize {
        let own = self
            .joints
            .iter()
            .position(|joint| joint.bone == Some(bone));
        own.unwrap_or_else(|| self.index(bone.parent().expect("every file has the hips")))
    }

    /// Where a bone starts at rest.
    pub fn place(&self, bone: Bone) -> Vec3 {
        self.joints[self.index(bone)].place
    }

    /// For each bone, the index in the skin of the joint that moves its vertices.
    pub fn skin_indices(&self) -> [u8; Bone::COUNT] {
        Bone::ALL.map(|bone| (self.index(bone) - self.first_skinned) as u8)
    }

    /// Adds the joints, which must be the document's first nodes, and the skin.
    pub fn add(&self, document: &mut GltfBuilder) -> Index<Skin> {
        let node = |index: usize| Index::<Node>::new(index as u32);
        for (index, joint) in self.joints.iter().enumerate() {
            let parent = joint.parent.map(|parent| &self.joints[parent]);
            let turn = parent.map(|parent| (parent.axes.inverse() * joint.axes).normalize());
            let offset = parent
                .map(|parent| parent.axes.inverse() * (joint.place - parent.place) / self.unit);
            let children =
                (0..self.joints.len()).filter(|&child| self.joints[child].parent == Some(index));
            let children: Vec<_> = children.map(node).collect();
            document.root.push(Node {
                name: Some(joint.name.clone()),
                translation: offset.map(Into::into),
                rotation: turn
                    .filter(|turn| *turn != Quat::IDENTITY)
                    .map(|turn| UnitQuaternion(turn.into())),
                scale: (parent.is_none() && self.unit != 1.0).then_some([self.unit; 3]),
                children: (!children.is_empty()).then_some(children),
                ..Node::default()
            });
        }
        let unbind = |joint: &Joint| {
            Mat4::from_scale(Vec3::splat(self.unit.recip()))
                * Mat4::from_quat(joint.axes.inverse())
                * Mat4::from_translation(-joint.place)
        };
        let unbinds: Vec<Mat4> = self.joints[self.first_skinned..]
            .iter()
            .map(unbind)
            .collect();
        let skin = Skin {
            inverse_bind_matrices: Some(document.array(
                &unbinds,
                (Type::Mat4, ComponentType::F32),
                None,
            )),
            joints: (self.first_skinned..self.joints.len()).map(node).collect(),
            name: Some("Skeleton".into()),
            skeleton: Some(node(self.first_skinned)),
            extensions: None,
            extras: None,
        };
        document.root.push(skin)
    }
}
