//! Ambient occlusion from hair and hats, on the skin and on each other.
//!
//! Triangles are merged into a few dozen clusters, one for each cell of a grid, and each vertex loses roughly
//! the solid angle of those in front of it. A cluster's area is capped at a cell's face, so layers in one cell
//! count once.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};

use crate::model::Mesh;

/// Metres along the side of a cell.
const CELL: f32 = 0.034;
/// Vertices more than this many metres below the lowest cluster are left as they are.
const REACH: f32 = 0.12;

/// Clusters in groups of four, for SIMD: their x, y, z and area.
pub(super) struct Occluders {
    clusters: Vec<[Vec4; 4]>,
    lowest: f32,
}

impl Occluders {
    pub(super) fn new<'a>(meshes: impl Iterator<Item = &'a Mesh>) -> Self {
        let mut cells: BTreeMap<[i32; 3], Vec4> = BTreeMap::new();
        for mesh in meshes {
            for corners in &mesh.triangles {
                let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
                let centre = (a + b + c) / 3.0;
                let area = 0.5 * (b - a).cross(c - a).length();
                *cells
                    .entry((centre / CELL).floor().as_ivec3().to_array())
                    .or_default() += centre.extend(1.0) * area;
            }
        }
        let pooled = cells.into_values().filter(|sum| sum.w > 0.0);
        let pooled: Vec<Vec4> = pooled
            .map(|sum| (sum.truncate() / sum.w).extend(sum.w.min(CELL * CELL)))
            .collect();
        let transpose = |four: &[Vec4]| {
            std::array::from_fn(|field| {
                Vec4::from_array(std::array::from_fn(|lane| {
                    four.get(lane).map_or(0.0, |cluster| cluster[field])
                }))
            })
        };
        let lowest = pooled
            .iter()
            .map(|cluster| cluster.y)
            .fold(f32::INFINITY, f32::min);
        Self {
            clusters: pooled.chunks(4).map(transpose).collect(),
            lowest,
        }
    }

    /// Darkens a mesh's vertices, each by at most `strength`.
    pub(super) fn shade(&self, mesh: &mut Mesh, strength: f32) {
        for vertex in mesh
            .vertices
            .iter_mut()
            .filter(|vertex| vertex.position.y > self.lowest - REACH)
        {
            // Most of the light comes from above.
            let from = vertex.position;
            let normal = (vertex.normal + 0.3 * Vec3::Y).normalize_or_zero();
            let mut hidden = Vec4::ZERO;
            for &[x, y, z, area] in &self.clusters {
                let x = x - from.x;
                let y = y - from.y;
                let z = z - from.z;
                let square = x * x + y * y + z * z + 0.4 * CELL * CELL;
                // The cosine is squared, so that a surface is barely shaded by its own neighbours.
                let ahead = (x * normal.x + y * normal.y + z * normal.z).max(Vec4::ZERO);
                hidden += area * ahead * ahead / (square * square);
            }
            let hidden = 0.6 * hidden.dot(Vec4::ONE);
            vertex.openness *= 1.0 - strength * hidden / (1.0 + hidden * hidden).sqrt();
        }
    }
}
