//! The joints and the skin that binds meshes to them.

use glam::{Mat4, Vec3};
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::{Index, Node, Skin};

use super::builder::GltfBuilder;
use crate::body::Skeleton;
use crate::catalog::Bone;

pub(super) struct SkinNodes {
    /// Indexed by `Bone as usize`, so the hips come first.
    pub joints: [Index<Node>; Bone::COUNT],
    pub skin: Index<Skin>,
}

pub(super) fn add(document: &mut GltfBuilder, skeleton: &Skeleton) -> SkinNodes {
    let joints = Bone::ALL.map(|bone| {
        let offset = skeleton.joint(bone)
            - bone
                .parent()
                .map_or(Vec3::ZERO, |parent| skeleton.joint(parent));
        document.root.push(Node {
            name: Some(bone.name().into()),
            translation: Some(offset.into()),
            ..Node::default()
        })
    });
    for bone in Bone::ALL {
        if let Some(parent) = bone.parent() {
            let parent = &mut document.root.nodes[joints[parent as usize].value()];
            parent
                .children
                .get_or_insert_default()
                .push(joints[bone as usize]);
        }
    }
    let unbind = skeleton.joints.map(|joint| Mat4::from_translation(-joint));
    let skin = Skin {
        inverse_bind_matrices: Some(document.array(
            &unbind,
            (Type::Mat4, ComponentType::F32),
            None,
        )),
        joints: joints.into(),
        name: Some("Skeleton".into()),
        skeleton: Some(joints[Bone::Hips as usize]),
        extensions: None,
        extras: None,
    };
    SkinNodes {
        joints,
        skin: document.root.push(skin),
    }
}
