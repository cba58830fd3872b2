//! A finished mesh: every vertex with its anchor and its weights.

use glam::Vec3A;

use super::Shell;
use crate::body::{Anchor, Field, Weights};
use crate::maths::MIRROR_3A;

/// A vertex in the rest pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinnedVertex {
    /// Metres.
    pub position: Vec3A,
    /// The field's, of unit length.
    pub normal: Vec3A,
    /// Its `(bone, u, v)`.
    pub anchor: Anchor,
    /// The bones that move it.
    pub weights: Weights,
}

/// Welded triangles: no vertex is split for the sake of a texture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkinnedMesh {
    /// The vertices.
    pub vertices: Vec<SkinnedVertex>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl SkinnedMesh {
    /// Gives a shell's vertices anchors from the `field` that it was meshed from, and weights from the `body` that
    /// moves it.
    pub(crate) fn new(shell: &Shell, field: &Field, body: &Field) -> Self {
        let reach = if std::ptr::eq(field, body) {
            Field::SKIN_REACH
        } else {
            Field::CLOTH_REACH
        };
        let positions: Vec<Vec3A> = shell.points.iter().map(|point| point.position).collect();
        let owners = shell.point_owners();
        let places = owners.iter().zip(field.polar_of_each(&positions, &owners));
        let weighted = shell
            .points
            .iter()
            .zip(body.weights_of_each(&positions, reach));
        let vertices = weighted
            .zip(places)
            .map(|((point, weights), (&owner, place))| SkinnedVertex {
                position: point.position,
                normal: point.normal,
                anchor: field.chains[usize::from(owner)].anchor(place),
                weights,
            });
        Self {
            vertices: vertices.collect(),
            triangles: shell.triangles.clone(),
        }
    }

    /// This left half and its mirror image, welded along the midplane.
    #[must_use]
    pub fn with_mirror_image(mut self) -> Self {
        self.vertices.reserve_exact(self.vertices.len());
        let images: Vec<u32> = (0..self.vertices.len())
            .map(|index| {
                let vertex = self.vertices[index];
                if vertex.position.x == 0.0 {
                    return index as u32;
                }
                self.vertices.push(SkinnedVertex {
                    position: vertex.position * MIRROR_3A,
                    normal: vertex.normal * MIRROR_3A,
                    anchor: vertex.anchor.mirrored(),
                    weights: vertex.weights.mirrored(),
                });
                (self.vertices.len() - 1) as u32
            })
            .collect();
        let half = self.triangles.len();
        self.triangles.extend_from_within(..);
        for triangle in &mut self.triangles[half..] {
            let image = |corner: usize| images[triangle[corner] as usize];
            *triangle = [image(2), image(1), image(0)];
        }
        self
    }

    pub(super) fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.triangles.extend(
            other
                .triangles
                .iter()
                .map(|corners| corners.map(|corner| corner + first)),
        );
    }
}
