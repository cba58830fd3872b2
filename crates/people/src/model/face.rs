//! The modelled face: a mask of loops round the eyes, nostrils and mouth, and the pieces behind it.
//!
//! The mask is laid out in the *chart*, which is the face as seen from the front, and lifted onto the head. Its
//! triangles are the same for everyone at one level, so a slider can move it without meshing anything. It takes the
//! place of the polar triangles under it, and with the rest of the body makes one closed skin.
//!
//! Everything here is in millimetres of head space until it becomes a [`Mesh`].

mod grid;
mod join;
mod lift;
mod mask;
mod mesh;
mod morphs;
mod normals;
#[cfg(test)]
mod paint_tests;
mod plane;
#[cfg(test)]
pub(super) mod tests;
mod unfold;
mod web;

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

pub(super) use self::morphs::place_key;

use self::grid::HalfMesh;
use self::mesh::RiggedMesh;
use super::{Material, Mesh, Skin, Surface, atlas};
use crate::body::{Chain, Field, Head, Skeleton};
use crate::catalog::{Bone, Shapes};
use crate::mesher::Shell;
use crate::paint::FaceRegion;

/// The mask's level at a θ. A coarser head has a painted face.
fn level_for(theta: f32) -> Option<usize> {
    match PI / theta {
        22.0.. => Some(2),
        11.0.. => Some(1),
        5.5.. => Some(0),
        _ => None,
    }
}

/// One person's mask and pieces, on their own.
pub(super) struct SculptedFace<'a> {
    head: &'a Head,
    /// From millimetres of head space to the rest pose.
    frame: Affine3A,
    measures: Vec<f32>,
    /// The mask's first vertices are the left half of its outline, from the brow to the chin.
    outline_length: usize,
    /// The mask comes first.
    meshes: [(FaceRegion, RiggedMesh); 4],
}

impl<'a> SculptedFace<'a> {
    /// `skull` is the head's chain. There is no face at a coarse θ, or if the mask's loops cross on the mean head.
    pub fn new(
        shapes: &Shapes,
        head: &'a Head,
        skull: &Chain,
        frame: Affine3A,
        theta: f32,
    ) -> Option<Self> {
        let level = level_for(theta)?;
        let measures = head.measures();
        let table = &shapes.head.mask;
        let mask = mask::sculpt(shapes, head, &measures, skull.layout.grid.core, level)?;
        let piece = |grids| HalfMesh::of_pieces(&head.formulas, grids, &measures, level);
        let halves = [
            (FaceRegion::Mask, mask),
            (FaceRegion::Eyes, piece(&table.eyes)),
            (FaceRegion::Mouth, piece(&table.mouth)),
            (FaceRegion::Lashes, piece(&table.lashes)),
        ];
        let meshes = halves.map(|(region, half)| {
            (
                region,
                RiggedMesh::new(half, region, &head.formulas, &measures, frame),
            )
        });
        Some(Self {
            head,
            frame,
            measures,
            outline_length: table.outline_steps[level] + 1,
            meshes,
        })
    }

    pub fn mesh(&self, region: FaceRegion) -> Option<&Mesh> {
        let found = self.meshes.iter().find(|(own, _)| *own == region);
        found.map(|(_, rigged)| &rigged.mesh)
    }

    /// The front of the nose, the left eye and the teeth. A face is not modelled under cloth that hides any.
    pub fn landmarks(&self) -> impl Iterator<Item = Vec3> {
        let foremost = |mesh: &Mesh| {
            let left = mesh
                .vertices
                .iter()
                .map(|vertex| vertex.position)
                .filter(|point| point.x >= 0.0);
            left.max_by(|a, b| a.z.total_cmp(&b.z))
        };
        self.meshes[..3]
            .iter()
            .filter_map(move |(_, rigged)| foremost(&rigged.mesh))
    }

    /// Cuts from the left half of the skin what the mask replaces, and closes the gap up to the mask's outline. If the
    /// skin there is not whole, it changes nothing and returns false.
    pub fn make_room(&self, skin: &mut Shell, field: &Field, skull: usize) -> bool {
        let outline = &self.meshes[0].1.mesh.vertices[..self.outline_length];
        let outline: Vec<Vec3> = outline.iter().map(|vertex| vertex.position).collect();
        join::make_room(skin, field, skull, self.frame.inverse(), &outline)
    }

    /// Each region's surface, with plain skin for a material. `body` is the skin that room was made in. It too gets the
    /// morphs, and follows the jaw.
    pub fn joined_to(mut self, body: &mut Surface, skull: &Chain) -> Vec<(FaceRegion, Surface)> {
        let formulas = &*self.head.formulas;
        let near = mesh::rig_skin(
            &mut body.mesh,
            formulas,
            &self.measures,
            self.frame.inverse(),
        );
        let by_place: HashMap<[u32; 3], usize> = (near.iter())
            .map(|&(index, _)| (place_key(body.mesh.vertices[index].position), index))
            .collect();
        for vertex in &mut self.meshes[0].1.mesh.vertices {
            vertex.pattern_uv = atlas::place_on(skull, vertex.position);
            // Both sides of the outline are lit and skinned alike.
            if let Some(twin) = by_place
                .get(&place_key(vertex.position))
                .map(|&index| body.mesh.vertices[index])
            {
                vertex.normal = twin.normal;
                vertex.openness = twin.openness;
                vertex.joints = twin.joints;
                vertex.weights = twin.weights;
            }
        }
        let mut rig = morphs::Rig::default();
        for (region, RiggedMesh { mesh, points }) in &self.meshes {
            // Only their bones move the eyeballs.
            let moved = if *region == FaceRegion::Eyes {
                &[]
            } else {
                &points[..]
            };
            rig.add(mesh, moved.iter().copied().enumerate());
        }
        rig.add(&body.mesh, near.into_iter());
        let mut morphs = rig.morphs(formulas, &self.measures, self.frame.x_axis.x);
        body.morphs.extend(morphs.pop().into_iter().flatten());
        let surface = |((region, rigged), morphs): ((FaceRegion, RiggedMesh), _)| {
            let material = Material::Skin(Skin::plain(Vec3::ONE));
            (
                region,
                Surface {
                    loose: Vec::new(),
                    on_legs: Vec::new(),
                    mesh: rigged.mesh,
                    material,
                    morphs,
                },
            )
        };
        self.meshes.into_iter().zip(morphs).map(surface).collect()
    }
}

/// Moves a skeleton's eyes and jaw to a head's own. `frame` carries millimetres of head space to the rest pose.
pub(super) fn place_joints(head: &Head, frame: Affine3A, skeleton: &mut Skeleton) {
    let numbers = head.formulas.joints.once(&head.measures());
    for (bone, joint) in [Bone::LeftEye, Bone::RightEye, Bone::Jaw]
        .into_iter()
        .zip(numbers.chunks_exact(3))
    {
        skeleton.joints[bone as usize] = frame.transform_point3(Vec3::from_slice(joint));
    }
}
