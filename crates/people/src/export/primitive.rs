//! Triangles of one material, with their morphs, as a glTF primitive.

use bytemuck::Pod;
use glam::{Vec3, Vec4};
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::{Mode, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Material};

use super::builder::GltfBuilder;
use super::targets::{self, Morph};
use crate::catalog::Bone;
use crate::model::{Mesh, Vertex};

#[derive(Default)]
pub(super) struct Primitive {
    /// Its `uv` and `tangent` are glTF's.
    pub mesh: Mesh,
    /// For each vertex, the linear colour and the opacity that multiply the texture; or empty.
    pub colours: Vec<Vec4>,
    pub has_tangents: bool,
    /// An index among its level's materials.
    pub material: usize,
    pub morphs: Vec<Morph>,
}

impl Primitive {
    /// Adds another of the same material and shapes, less any vertices that no triangle uses.
    pub fn append(&mut self, other: Self) {
        let mut indices = vec![None; other.mesh.vertices.len()];
        other
            .mesh
            .triangles
            .iter()
            .flatten()
            .for_each(|&corner| indices[corner as usize] = Some(0));
        for (old, index) in indices
            .iter_mut()
            .enumerate()
            .filter(|(_, index)| index.is_some())
        {
            *index = Some(self.mesh.vertices.len() as u32);
            self.mesh.vertices.push(other.mesh.vertices[old]);
            self.colours.extend(other.colours.get(old));
        }
        let renumbered =
            |corners: &[u32; 3]| corners.map(|corner| indices[corner as usize].unwrap_or_default());
        self.mesh
            .triangles
            .extend(other.mesh.triangles.iter().map(renumbered));
        self.morphs.resize(other.morphs.len(), Morph::new());
        for (own, added) in self.morphs.iter_mut().zip(other.morphs) {
            own.extend(added.into_iter().filter_map(|(vertex, position, normal)| {
                Some((indices[vertex as usize]?, position, normal))
            }));
        }
        (self.material, self.has_tangents) = (other.material, other.has_tangents);
    }

    /// `joints` has each bone's index in the skin.
    pub fn add(
        &self,
        document: &mut GltfBuilder,
        joints: &[u8; Bone::COUNT],
        material: Index<Material>,
    ) -> gltf_json::mesh::Primitive {
        use ComponentType::{F32, U8, U16, U32};
        let mesh = &self.mesh;
        let vertices = || mesh.vertices.iter();
        let each_position = || vertices().map(|vertex| vertex.position);
        let positions = attribute(document, (Type::Vec3, F32), each_position());
        let least = each_position().fold(Vec3::MAX, Vec3::min);
        let greatest = each_position().fold(Vec3::MIN, Vec3::max);
        document.set_bounds(positions, least.as_ref(), greatest.as_ref());
        let normals = vertices().map(|vertex| vertex.normal.normalize_or(Vec3::Y));
        let (joints, weights): (Vec<_>, Vec<_>) =
            vertices().map(|vertex| in_skin(vertex, joints)).unzip();
        let mut attributes = vec![
            (Semantic::Positions, positions),
            (
                Semantic::Normals,
                attribute(document, (Type::Vec3, F32), normals),
            ),
            (Semantic::TexCoords(0), texture_coordinates(document, mesh)),
            (
                Semantic::Joints(0),
                attribute(document, (Type::Vec4, U8), joints.into_iter()),
            ),
            (
                Semantic::Weights(0),
                normalised_attribute(document, (Type::Vec4, U8), weights.into_iter()),
            ),
        ];
        if self.has_tangents {
            let tangents = vertices().map(|vertex| vertex.tangent);
            attributes.push((
                Semantic::Tangents,
                attribute(document, (Type::Vec4, F32), tangents),
            ));
        }
        if !self.colours.is_empty() {
            let levels = self
                .colours
                .iter()
                .map(|colour| colour.to_array().map(|share| (255.0 * share).round() as u8));
            attributes.push((
                Semantic::Colors(0),
                normalised_attribute(document, (Type::Vec4, U8), levels),
            ));
        }

        let corners = mesh.triangles.as_flattened();
        let target = Some(Target::ElementArrayBuffer);
        let indices = if mesh.vertices.len() < usize::from(u16::MAX) {
            let narrow: Vec<u16> = corners.iter().map(|&corner| corner as u16).collect();
            document.array(&narrow, (Type::Scalar, U16), target)
        } else {
            document.array(corners, (Type::Scalar, U32), target)
        };
        let targets = targets::add(document, &self.morphs, mesh.vertices.len());
        gltf_json::mesh::Primitive {
            attributes: attributes
                .into_iter()
                .map(|(semantic, array)| (Valid(semantic), array))
                .collect(),
            indices: Some(indices),
            material: Some(material),
            mode: Valid(Mode::Triangles),
            targets: (!targets.is_empty()).then_some(targets),
            extensions: None,
            extras: None,
        }
    }
}

/// A vertex's joints in the skin, and their weights. glTF wants no joint twice, and one that has no weight to be joint 0.
fn in_skin(vertex: &Vertex, indices: &[u8; Bone::COUNT]) -> ([u8; 4], [u8; 4]) {
    let (mut joints, mut weights) = ([0; 4], [0; 4]);
    for (bone, weight) in vertex
        .joints
        .into_iter()
        .zip(vertex.weights)
        .filter(|&(_, weight)| weight > 0)
    {
        let joint = indices[usize::from(bone)];
        let slot = (0..4)
            .find(|&slot| weights[slot] == 0 || joints[slot] == joint)
            .expect("there is a slot for each");
        joints[slot] = joint;
        weights[slot] += weight;
    }
    (joints, weights)
}

fn attribute<T: Pod>(
    document: &mut GltfBuilder,
    format: (Type, ComponentType),
    values: impl Iterator<Item = T>,
) -> Index<Accessor> {
    document.array(
        &values.collect::<Vec<_>>(),
        format,
        Some(Target::ArrayBuffer),
    )
}

/// In 16 bits, unless the texture repeats.
fn texture_coordinates(document: &mut GltfBuilder, mesh: &Mesh) -> Index<Accessor> {
    let uvs = || mesh.vertices.iter().map(|vertex| vertex.uv);
    if uvs().any(|uv| uv.min_element() < 0.0 || uv.max_element() > 1.0) {
        return attribute(document, (Type::Vec2, ComponentType::F32), uvs());
    }
    let levels = uvs().map(|uv| (uv * f32::from(u16::MAX)).round().as_u16vec2().to_array());
    normalised_attribute(document, (Type::Vec2, ComponentType::U16), levels)
}

/// An attribute of whole numbers that stand for 0 to 1.
fn normalised_attribute<T: Pod>(
    document: &mut GltfBuilder,
    format: (Type, ComponentType),
    values: impl Iterator<Item = T>,
) -> Index<Accessor> {
    let array = attribute(document, format, values);
    document.root.accessors[array.value()].normalized = true;
    array
}
