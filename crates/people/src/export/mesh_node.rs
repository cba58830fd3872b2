//! A part of a model as a glTF mesh node, with its baked surfaces and its blend shapes.

use gltf_json::{Index, Node, Skin};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::builder::GltfBuilder;
use super::textures::EncodedMaterial;
use super::{ExportError, material, primitive, targets};
use crate::model::{Driver, Mesh, VertexMorph};

pub(super) struct MeshNode<'a> {
    pub name: &'a str,
    pub slot: Option<&'a str>,
    /// 0 for the finest.
    pub level: u32,
    pub surfaces: Vec<NodeSurface<'a>>,
    pub shapes: Vec<BlendShape>,
}

/// What becomes one primitive.
pub(super) struct NodeSurface<'a> {
    pub mesh: &'a Mesh,
    pub material: EncodedMaterial,
}

/// One blend shape.
pub(super) struct BlendShape {
    pub name: String,
    /// What clips drive it by. A shape of the face has none.
    pub driver: Option<Driver>,
    /// One for each surface.
    pub morphs: Vec<VertexMorph>,
}

impl MeshNode<'_> {
    /// The same part at a level of detail that leaves it out.
    pub fn absent(&self, level: u32) -> Self {
        Self {
            name: self.name,
            slot: self.slot,
            level,
            surfaces: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// What drives each blend shape, if the clips drive any.
    pub fn drivers(&self) -> Option<Vec<Option<Driver>>> {
        let drivers: Vec<_> = self.shapes.iter().map(|shape| shape.driver).collect();
        drivers.iter().any(Option::is_some).then_some(drivers)
    }

    pub fn add(
        &self,
        document: &mut GltfBuilder,
        skin: Index<Skin>,
    ) -> Result<Index<Node>, ExportError> {
        let name = if self.level == 0 {
            self.name.into()
        } else {
            format!("{}_LOD{}", self.name, self.level)
        };
        let mut primitives = Vec::new();
        for (
            index,
            NodeSurface {
                mesh,
                material: encoded,
            },
        ) in self.surfaces.iter().enumerate()
        {
            let morphs = self.shapes.iter().map(|shape| &shape.morphs[index]);
            let targets = targets::add(document, morphs, mesh.vertices.len());
            let material = material::add(document, &name, encoded);
            let primitive = primitive::add(document, mesh, &encoded.baked, material);
            primitives.push(gltf_json::mesh::Primitive {
                targets: (!targets.is_empty()).then_some(targets),
                ..primitive
            });
        }
        let names: Vec<&str> = self
            .shapes
            .iter()
            .map(|shape| shape.name.as_str())
            .collect();
        let extras = (!names.is_empty())
            .then(|| to_raw_value(&json!({ "targetNames": names })))
            .transpose()?;
        let mesh = gltf_json::Mesh {
            name: Some(name.clone()),
            primitives,
            weights: None,
            extensions: None,
            extras,
        };
        let mesh = (!self.surfaces.is_empty()).then(|| document.root.push(mesh));
        let extras = self
            .slot
            .map(|slot| to_raw_value(&json!({ "slot": slot })))
            .transpose()?;
        Ok(document.root.push(Node {
            name: Some(name),
            mesh,
            skin: mesh.map(|_| skin),
            extras,
            ..Node::default()
        }))
    }
}
