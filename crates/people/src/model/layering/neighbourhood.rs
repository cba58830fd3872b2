//! A coarse grid that tells where layers are near each other. Most of an outfit is near nothing, and needs no rays.

use glam::{UVec3, Vec3A};

use super::crossings::{Contact, DEEPEST};
use crate::model::Mesh;

/// Metres along a cell, and the most cells along the grid. The outermost cells go on for ever.
const SIDE: f32 = 0.025;
const MOST: u32 = 128;

pub(super) struct Neighbourhood {
    origin: Vec3A,
    size: UVec3,
    /// The least and the greatest layer near each cell. The skin is layer 0.
    layers: Vec<[u8; 2]>,
}

impl Neighbourhood {
    pub fn new(skin: &[&Mesh], clothes: &[&Mesh]) -> Self {
        let vertices = clothes.iter().flat_map(|mesh| &mesh.vertices);
        let (low, high) = vertices.fold((Vec3A::ZERO, Vec3A::ZERO), |(low, high), vertex| {
            (
                low.min(vertex.position.into()),
                high.max(vertex.position.into()),
            )
        });
        let size = ((high - low) / SIDE + 3.0)
            .as_uvec3()
            .min(UVec3::splat(MOST));
        let mut grid = Self {
            origin: low - SIDE,
            size,
            layers: vec![[u8::MAX, 0]; size.element_product() as usize],
        };
        for (layer, mesh) in skin
            .iter()
            .map(|mesh| (0, mesh))
            .chain((1..=u8::MAX).zip(clothes))
        {
            for corners in &mesh.triangles {
                let [a, b, c] =
                    corners.map(|corner| Vec3A::from(mesh.vertices[corner as usize].position));
                grid.mark(
                    a.min(b).min(c) - 0.5 * DEEPEST,
                    a.max(b).max(c) + 0.5 * DEEPEST,
                    layer,
                );
            }
        }
        grid
    }

    fn mark(&mut self, low: Vec3A, high: Vec3A, layer: u8) {
        let (from, to) = (self.cell(low), self.cell(high));
        for y in from.y..=to.y {
            for z in from.z..=to.z {
                let cells =
                    self.index(UVec3::new(from.x, y, z))..=self.index(UVec3::new(to.x, y, z));
                for [least, most] in &mut self.layers[cells] {
                    (*least, *most) = (layer.min(*least), layer.max(*most));
                }
            }
        }
    }

    /// The part of a layer's mesh that is near another layer.
    pub fn contact(&self, mesh: &Mesh, layer: u8) -> Contact {
        Contact::new(mesh, |place| {
            let [least, most] = self.layers[self.index(self.cell(place))];
            least < layer || most > layer
        })
    }

    fn cell(&self, place: Vec3A) -> UVec3 {
        ((place - self.origin) / SIDE).as_uvec3().min(self.size - 1)
    }

    fn index(&self, cell: UVec3) -> usize {
        ((cell.y * self.size.z + cell.z) * self.size.x + cell.x) as usize
    }
}
