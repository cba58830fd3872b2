//! A whole model in one pose, as plain triangles.

use glam::Vec3A;

use crate::catalog::Bone;
use crate::model::{Model, Vertex};
use crate::motion::Pose;

/// One triangle of a model. Triangles are numbered through every surface of every part, in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct TriangleSource {
    pub part: usize,
    /// The bone that moves its first corner most.
    pub bone: Bone,
}

pub(super) fn sources(model: &Model) -> Vec<TriangleSource> {
    let surfaces = model.parts.iter().enumerate().flat_map(|(part, each)| {
        each.surfaces
            .iter()
            .map(move |surface| (part, &surface.mesh))
    });
    let sources = surfaces.flat_map(|(part, mesh)| {
        let bone = |corner: u32| Bone::ALL[usize::from(mesh.vertices[corner as usize].joints[0])];
        mesh.triangles.iter().map(move |corners| TriangleSource {
            part,
            bone: bone(corners[0]),
        })
    });
    sources.collect()
}

/// Every triangle's corners as the renderer places them: correctives first, then skinning.
pub(super) fn corners(model: &Model, pose: &Pose) -> Vec<[Vec3A; 3]> {
    let bones = pose.skinning(&model.skeleton);
    let skin = |vertex: &Vertex| -> Vec3A {
        let share = |(joint, weight): (u8, u8)| {
            bones[usize::from(joint)].transform_point3a(vertex.position.into())
                * (f32::from(weight) / 255.0)
        };
        vertex
            .joints
            .into_iter()
            .zip(vertex.weights)
            .map(share)
            .sum()
    };
    let mut corners = Vec::with_capacity(model.triangle_count());
    for surface in model.parts.iter().flat_map(|part| &part.surfaces) {
        let mut vertices = surface.mesh.vertices.clone();
        for corrective in &model.correctives {
            if let Some(morph) = surface.morphs.get(&corrective.name) {
                morph.apply(corrective.driver.weight(pose), &mut vertices);
            }
        }
        let placed: Vec<Vec3A> = vertices.iter().map(skin).collect();
        corners.extend(
            surface
                .mesh
                .triangles
                .iter()
                .map(|each| each.map(|corner| placed[corner as usize])),
        );
    }
    corners
}

/// Along the normal, and as long as the triangle's area.
pub(super) fn area([a, b, c]: [Vec3A; 3]) -> Vec3A {
    (b - a).cross(c - a) / 2.0
}
