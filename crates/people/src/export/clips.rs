//! A clip as a glTF animation.

use glam::Quat;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Animation, Index, Node};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::builder::GltfBuilder;
use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::model::Driver;
use crate::motion::Clip;

/// Keys every joint's rotation but the face's, so that no clip inherits anything from the one before, and the hips' place;
/// and the weights of each of the `morphed` nodes' blend shapes, which are 0 where they have no driver.
pub(super) fn add(
    document: &mut GltfBuilder,
    name: &str,
    clip: &Clip,
    skeleton: &Skeleton,
    joints: &[Index<Node>],
    morphed: &[(Index<Node>, Vec<Option<Driver>>)],
) -> serde_json::Result<()> {
    let every_key = times(document, clip.seconds, clip.poses.len());
    let ends = times(document, clip.seconds, 2);
    let mut samplers = Vec::new();
    let mut channels = Vec::new();
    let mut drive = |node: Index<Node>, property: Property, input, output| {
        let interpolation = Valid(Interpolation::Linear);
        let sampler = Index::push(
            &mut samplers,
            Sampler {
                input,
                interpolation,
                output,
                extensions: None,
                extras: None,
            },
        );
        let target = Target {
            node,
            path: Valid(property),
            extensions: None,
            extras: None,
        };
        channels.push(Channel {
            sampler,
            target,
            extensions: None,
            extras: None,
        });
    };

    let places: Vec<_> = clip
        .poses
        .iter()
        .map(|pose| skeleton.joint(Bone::Hips) + pose.hips)
        .collect();
    drive(
        joints[Bone::Hips as usize],
        Property::Translation,
        every_key,
        document.array(&places, (Type::Vec3, ComponentType::F32), None),
    );
    for bone in Bone::ALL.into_iter().filter(|bone| !bone.is_of_face()) {
        let mut previous = Quat::IDENTITY;
        // A quaternion and its negative are one rotation; not every engine interpolates along the shorter arc.
        let keys = clip.poses.iter().map(|pose| {
            let key = pose.rotations[bone as usize].normalize();
            previous = if key.dot(previous) < 0.0 { -key } else { key };
            previous
        });
        let keys: Vec<Quat> = keys.collect();
        let is_still = keys.iter().all(|key| key.abs_diff_eq(keys[0], 1e-5));
        let (input, keys) = if is_still {
            (ends, &[keys[0]; 2][..])
        } else {
            (every_key, &keys[..])
        };
        drive(
            joints[bone as usize],
            Property::Rotation,
            input,
            document.array(keys, (Type::Vec4, ComponentType::F32), None),
        );
    }
    for (node, drivers) in morphed {
        let weights = |pose| {
            drivers
                .iter()
                .map(move |driver| driver.map_or(0.0, |driver| driver.weight(pose)))
        };
        let keys: Vec<f32> = clip.poses.iter().flat_map(weights).collect();
        drive(
            *node,
            Property::MorphTargetWeights,
            every_key,
            document.array(&keys, (Type::Scalar, ComponentType::F32), None),
        );
    }
    let extras = Some(to_raw_value(&json!({ "speed": clip.speed }))?);
    document.root.push(Animation {
        name: Some(name.into()),
        channels,
        samplers,
        extras,
        extensions: None,
    });
    Ok(())
}

/// `keys` times, evenly spaced from 0 to `seconds`.
fn times(document: &mut GltfBuilder, seconds: f32, keys: usize) -> Index<Accessor> {
    let times: Vec<f32> = (0..keys)
        .map(|key| seconds * (key as f32 / (keys - 1) as f32))
        .collect();
    let array = document.array(&times, (Type::Scalar, ComponentType::F32), None);
    document.set_bounds(array, &[0.0], &[seconds]);
    array
}
