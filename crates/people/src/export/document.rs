//! All that goes into one file, and the order in which it is written.

use gltf_json::{Index, Node, Scene, Skin};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::armature::Armature;
use super::builder::GltfBuilder;
use super::clips::{Cast, NamedClip};
use super::error::ExportError;
use super::mesh_node::{Level, MeshNode};
use super::options::{Detail, Engine, Kind, Options, Rig};
use super::{extra, godot, material, parts, rest_pose, vrm, web};
use crate::catalog::{BoneSet, ContentError};
use crate::model::Model;

/// A `.glb` or `.vrm` file.
#[non_exhaustive]
pub struct Encoded {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// In all its meshes: at every level of detail.
    pub triangles: usize,
    /// How many coarser levels of detail it has.
    pub levels: usize,
    /// For [`Engine::Godot`] with levels of detail: the file that must lie beside it, named as it is with `.import` added.
    pub import_settings: Option<String>,
    /// Why items were left off.
    pub warnings: Vec<ContentError>,
}

pub(super) struct Document<'a> {
    /// The finest.
    model: &'a Model,
    options: &'a Options,
    pub armature: Armature,
    /// Finest first, in the pose that they were grown in.
    levels: Vec<Level>,
    clips: Vec<NamedClip>,
    pub recipe: Option<String>,
    pub avatar: Option<vrm::Avatar>,
}

/// A mesh node that has been written.
struct Placed<'a> {
    node: Index<Node>,
    level: usize,
    mesh: &'a MeshNode,
}

impl<'a> Document<'a> {
    pub fn of_person(
        model: &'a Model,
        coarser: &[Model],
        clips: Vec<NamedClip>,
        options: &'a Options,
    ) -> Self {
        let level = |(level, model)| match options.kind {
            Kind::Extra | Kind::CrowdExtra => extra::level(&web::narrowed(model), options.detail()),
            kind => parts::level(&web::narrowed(model), level, &clips, kind == Kind::Vrm),
        };
        Self {
            model,
            options,
            armature: Armature::new(model, options),
            levels: (0..)
                .zip([model].into_iter().chain(coarser))
                .map(level)
                .collect(),
            clips,
            recipe: None,
            avatar: None,
        }
    }

    pub fn encode(mut self) -> Result<Encoded, ExportError> {
        let triangles = |level: &Level| {
            level
                .primitives()
                .map(|primitive| primitive.mesh.triangles.len())
                .sum::<usize>()
        };
        let least = triangles(&self.levels[0]);
        if let Detail::Triangles(most) = self.options.detail()
            && least > most
        {
            return Err(ExportError::OverBudget { least, most });
        }
        let mut file = GltfBuilder::new();
        let skeleton = &self.model.skeleton;
        let primitives = self.levels.iter().flat_map(Level::primitives);
        let in_use = BoneSet::of_joints(
            primitives
                .flat_map(|primitive| &primitive.mesh.vertices)
                .flat_map(|vertex| vertex.joints),
        );
        if let Some(avatar) = &mut self.avatar {
            avatar.prepare(self.model, &self.levels[0], in_use, &mut self.armature);
        }
        for node in self.levels.iter_mut().flat_map(|level| &mut level.nodes) {
            for primitive in &mut node.primitives {
                rest_pose::bind(primitive, &self.armature.to_rest);
            }
        }
        let skin = self.armature.add(&mut file);
        let placed = self.add_meshes(&mut file, skin)?;
        let is_for_godot = self.options.engine == Some(Engine::Godot);
        let shown = placed
            .iter()
            .filter(|placed| placed.level == 0 || is_for_godot);
        let scene = Scene {
            // TalkingHead looks for an object of this name above the meshes, which glTF wants at the top of the scene.
            name: (self.options.rig != Rig::Humanoid).then(|| "Armature".into()),
            nodes: [Index::new(0)]
                .into_iter()
                .chain(shown.map(|placed| placed.node))
                .collect(),
            extensions: None,
            extras: None,
        };
        file.root.scene = Some(file.root.push(scene));
        if !is_for_godot && self.levels.len() > 1 {
            link_levels(&mut file, &placed, self.levels.len());
        }
        let cast = Cast {
            skeleton,
            armature: &self.armature,
            in_use,
        };
        for (index, (name, clip)) in self.clips.iter().enumerate() {
            let morphed = placed
                .iter()
                .filter_map(|placed| Some((placed.node, placed.mesh.weights(index, clip)?)));
            let name = if is_for_godot {
                godot::clip_name(name, clip)
            } else {
                name.clone()
            };
            cast.add(&mut file, name, clip, morphed)?;
        }
        if let Some(avatar) = &self.avatar {
            let meshes: Vec<_> = placed
                .iter()
                .map(|placed| (placed.node, placed.mesh))
                .collect();
            avatar.add(&mut file, &self.armature, &meshes)?;
        }
        if !self.clips.is_empty() {
            // Godot keeps the extras of a node, and not those of an animation.
            let speeds = self
                .clips
                .iter()
                .map(|(name, clip)| (name.clone(), json!(clip.speed)));
            let extras = json!({ "speeds": serde_json::Map::from_iter(speeds) });
            file.root.nodes[placed[0].node.value()].extras = Some(to_raw_value(&extras)?);
        }
        if let Some(recipe) = &self.recipe {
            file.root.asset.extras = Some(to_raw_value(&json!({ "recipe": recipe }))?);
        }
        let names = placed
            .iter()
            .map(|placed| (placed.mesh.name_at(placed.level), placed.level));
        Ok(Encoded {
            bytes: file.into_glb()?,
            triangles: self.levels.iter().map(triangles).sum(),
            levels: self.levels.len() - 1,
            import_settings: (is_for_godot && self.levels.len() > 1).then(|| {
                godot::import_settings(names, self.levels.len(), self.model.theta, self.options.rig)
            }),
            warnings: self.model.warnings.clone(),
        })
    }

    fn add_meshes(
        &self,
        file: &mut GltfBuilder,
        skin: Index<Skin>,
    ) -> Result<Vec<Placed<'_>>, ExportError> {
        let joints = self.armature.skin_indices();
        let mut placed = Vec::new();
        for (level, Level { nodes, materials }) in self.levels.iter().enumerate() {
            let materials = material::add_all(file, materials, level)?;
            for mesh in nodes {
                let node = mesh.add(file, level, skin, &joints, &materials)?;
                placed.push(Placed { node, level, mesh });
            }
        }
        Ok(placed)
    }
}

/// Hangs each part's coarser nodes from its finest by `MSFT_lod`. A level that leaves the part out has an empty node.
fn link_levels(file: &mut GltfBuilder, placed: &[Placed], levels: usize) {
    for finest in placed.iter().filter(|placed| placed.level == 0) {
        let node = |level: usize| {
            let same = placed
                .iter()
                .find(|same| same.level == level && same.mesh.name == finest.mesh.name);
            let empty = || {
                file.root.push(Node {
                    name: Some(finest.mesh.name_at(level)),
                    ..Node::default()
                })
            };
            same.map_or_else(empty, |same| same.node)
        };
        let ids: Vec<_> = (1..levels).map(node).collect();
        file.extend(
            format!("/nodes/{}", finest.node),
            "MSFT_lod",
            json!({ "ids": ids }),
        );
    }
}
