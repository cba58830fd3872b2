//! A part of a person as a glTF mesh node, with its blend shapes.

use gltf_json::{Index, Material, Node, Skin};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::builder::GltfBuilder;
use super::material::PackedMaterial;
use super::primitive::Primitive;
use crate::catalog::{Bone, FaceShape};
use crate::motion::Clip;

/// A person at one level of detail.
pub(super) struct Level {
    /// Innermost first.
    pub nodes: Vec<MeshNode>,
    pub materials: Vec<PackedMaterial>,
}

pub(super) struct MeshNode {
    pub name: String,
    pub slot: Option<String>,
    /// One for each material, each with a morph for each shape.
    pub primitives: Vec<Primitive>,
    /// Either the face's, or those that every clip drives. One track holds all of a mesh's weights, so with both a walk
    /// would wipe a smile away.
    pub shapes: Vec<Shape>,
}

/// One blend shape.
#[derive(Clone)]
pub(super) struct Shape {
    pub name: String,
    pub drive: Drive,
}

/// What gives a shape its weight in the file's clips.
#[derive(Clone)]
pub(super) enum Drive {
    /// Its weight at each key of each clip.
    Keyed(Vec<Vec<f32>>),
    /// Only a clip that acts with the face.
    Face(FaceShape),
    /// Nothing: it is a mix of the face's shapes, for an engine to set.
    Mix,
}

impl Level {
    pub fn primitives(&self) -> impl Iterator<Item = &Primitive> {
        self.nodes.iter().flat_map(|node| &node.primitives)
    }
}

impl MeshNode {
    /// Level 0 is the finest.
    pub fn name_at(&self, level: usize) -> String {
        match level {
            0 => self.name.clone(),
            _ => format!("{}_LOD{level}", self.name),
        }
    }

    /// Every shape's weight at each key of the file's `index`th clip, unless that leaves them alone.
    pub fn weights(&self, index: usize, clip: &Clip) -> Option<Vec<f32>> {
        let is_driven =
            matches!(self.shapes.first()?.drive, Drive::Keyed(_)) || !clip.faces.is_empty();
        let at = |key: usize| {
            self.shapes.iter().map(move |shape| match &shape.drive {
                Drive::Keyed(clips) => clips[index][key],
                Drive::Face(shape) => clip.faces[key][*shape],
                Drive::Mix => 0.0,
            })
        };
        is_driven.then(|| (0..clip.poses.len()).flat_map(at).collect())
    }

    /// `joints` has each bone's index in the skin.
    pub fn add(
        &self,
        document: &mut GltfBuilder,
        level: usize,
        skin: Index<Skin>,
        joints: &[u8; Bone::COUNT],
        materials: &[Index<Material>],
    ) -> serde_json::Result<Index<Node>> {
        let name = self.name_at(level);
        let primitives = self
            .primitives
            .iter()
            .map(|primitive| primitive.add(document, joints, materials[primitive.material]));
        let names: Vec<&str> = self
            .shapes
            .iter()
            .map(|shape| shape.name.as_str())
            .collect();
        let mesh = gltf_json::Mesh {
            name: Some(name.clone()),
            primitives: primitives.collect(),
            weights: None,
            extensions: None,
            extras: (!names.is_empty())
                .then(|| to_raw_value(&json!({ "targetNames": names })))
                .transpose()?,
        };
        let node = Node {
            name: Some(name),
            mesh: Some(document.root.push(mesh)),
            skin: Some(skin),
            extras: self
                .slot
                .as_ref()
                .map(|slot| to_raw_value(&json!({ "slot": slot })))
                .transpose()?,
            ..Node::default()
        };
        Ok(document.root.push(node))
    }
}
