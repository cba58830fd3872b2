//! Clips as glTF animations.

use glam::Quat;
use gltf_json::accessor::Type;
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Animation, Index, Node};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::armature::{Armature, parent};
use super::builder::GltfBuilder;
use crate::body::Skeleton;
use crate::catalog::{Bone, BoneSet, Catalog};
use crate::character::Look;
use crate::model::Model;
use crate::motion::{Clip, Pose};

/// A clip, and what the file calls it.
pub(super) type NamedClip = (String, Clip);

/// The clips that every file with any has.
pub(super) const GAITS: [&str; 3] = ["idle", "walk", "run"];

/// Each of `asked` is a label and a clip's name.
pub(super) fn named(catalog: &Catalog, look: &Look, asked: &[(String, String)]) -> Vec<NamedClip> {
    let performed =
        |(label, name): &(String, String)| Some((label.clone(), Clip::named(catalog, name, look)?));
    asked.iter().filter_map(performed).collect()
}

/// The model's own gaits, less any that `clips` replace, and then those; with hair and skirts swinging.
pub(super) fn with_gaits(model: &Model, clips: Vec<NamedClip>) -> Vec<NamedClip> {
    let gaits = GAITS
        .into_iter()
        .zip(Clip::gaits(&model.skeleton, model.style, &model.equipment));
    let kept = gaits.filter(|(own, _)| clips.iter().all(|(name, _)| name != own));
    let kept: Vec<NamedClip> = kept.map(|(name, clip)| (name.into(), clip)).collect();
    let all = kept.into_iter().chain(clips);
    all.map(|(name, clip)| (name, clip.swinging(&model.skeleton)))
        .collect()
}

/// What clips move.
pub(super) struct Cast<'a> {
    pub skeleton: &'a Skeleton,
    pub armature: &'a Armature,
    /// The bones that any vertex follows.
    pub in_use: BoneSet,
}

impl Cast<'_> {
    /// Keys the hips' place and every joint's rotation, so that no clip inherits anything from the one before. It leaves
    /// out the face's joints, and those that would swing nothing. `morphed` has nodes, and all their shapes' weights at
    /// each key.
    pub fn add(
        &self,
        document: &mut GltfBuilder,
        name: String,
        clip: &Clip,
        morphed: impl Iterator<Item = (Index<Node>, Vec<f32>)>,
    ) -> serde_json::Result<()> {
        let every_key = times(document, clip.seconds, clip.poses.len());
        let mut animation = Animation {
            name: Some(name),
            channels: Vec::new(),
            samplers: Vec::new(),
            extras: Some(to_raw_value(&json!({ "speed": clip.speed }))?),
            extensions: None,
        };
        let node = |bone: Bone| Index::new(self.armature.index(bone) as u32);
        let place =
            |pose: &Pose| (self.skeleton.joint(Bone::Hips) + pose.hips) / self.armature.unit;
        let places = document.keys(&Vec::from_iter(clip.poses.iter().map(place)), Type::Vec3);
        let bones = self.armature.joints.iter().filter_map(|joint| joint.bone);
        // A chair goes with the hips.
        for bone in bones.clone().filter(|&bone| parent(bone).is_none()) {
            drive(
                &mut animation,
                node(bone),
                Property::Translation,
                [every_key, places],
            );
        }
        for bone in bones
            .filter(|&bone| !bone.is_of_face() && (!bone.swings() || self.in_use.contains(bone)))
        {
            let mut keys = self.rotations(bone, clip);
            let mut input = every_key;
            if keys.iter().all(|key| key.abs_diff_eq(keys[0], 1e-5)) {
                (input, keys) = (times(document, clip.seconds, 2), vec![keys[0]; 2]);
            }
            drive(
                &mut animation,
                node(bone),
                Property::Rotation,
                [input, document.keys(&keys, Type::Vec4)],
            );
        }
        for (node, weights) in morphed {
            let output = document.keys(&weights, Type::Scalar);
            drive(
                &mut animation,
                node,
                Property::MorphTargetWeights,
                [every_key, output],
            );
        }
        document.root.push(animation);
        Ok(())
    }

    /// A bone's rotation at each key, in the file's axes and from its rest pose.
    fn rotations(&self, bone: Bone, clip: &Clip) -> Vec<Quat> {
        // The joint's axes in the pose that meshes are grown in, from which a pose's rotations are measured.
        let axes = |bone: Bone| {
            Quat::from_affine3(&self.armature.to_rest[bone as usize]).inverse()
                * self.armature.joints[self.armature.index(bone)].axes
        };
        let (above, own) = (
            parent(bone).map_or(Quat::IDENTITY, axes).inverse(),
            axes(bone),
        );
        let turned = if bone == Bone::Chair {
            Bone::Hips
        } else {
            bone
        };
        let mut previous = Quat::IDENTITY;
        // A quaternion and its negative are one rotation; not every engine interpolates along the shorter arc.
        let key = |pose: &Pose| {
            let key = (above * pose.rotations[turned as usize] * own).normalize();
            previous = if key.dot(previous) < 0.0 { -key } else { key };
            previous
        };
        clip.poses.iter().map(key).collect()
    }
}

fn drive(
    animation: &mut Animation,
    node: Index<Node>,
    property: Property,
    [input, output]: [Index<Accessor>; 2],
) {
    let sampler = Sampler {
        input,
        interpolation: Valid(Interpolation::Linear),
        output,
        extensions: None,
        extras: None,
    };
    animation.channels.push(Channel {
        sampler: Index::push(&mut animation.samplers, sampler),
        target: Target {
            node,
            path: Valid(property),
            extensions: None,
            extras: None,
        },
        extensions: None,
        extras: None,
    });
}

/// `keys` times, evenly spaced from 0 to `seconds`.
fn times(document: &mut GltfBuilder, seconds: f32, keys: usize) -> Index<Accessor> {
    let times: Vec<f32> = (0..keys)
        .map(|key| seconds * (key as f32 / (keys - 1) as f32))
        .collect();
    let array = document.keys(&times, Type::Scalar);
    document.set_bounds(array, &[0.0], &[seconds]);
    array
}
