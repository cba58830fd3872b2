//! Simplifies a mesh by vertex clustering, after Rossignac and Borrel: the vertices in one cell of a grid become one.
//!
//! Only those that follow the same bone and face the same way are merged. So a limb that is thinner than a cell keeps its
//! four sides, and a hand does not stick to a hip. A closed surface stays closed, but may not stay a manifold.

use glam::{Vec3, Vec3A};

use super::rig::keep_to_main_bones;
use super::vertex::Corner;

/// The share of the way from a cluster's middle to its outermost vertex at which its one vertex lies. The middle alone is
/// inside a convex surface, which would shrink.
const SWELL: f32 = 0.9;

/// Surfaces that have been put together.
#[derive(Clone, Default)]
pub(super) struct CornerMesh {
    pub corners: Vec<Corner>,
    pub triangles: Vec<[u32; 3]>,
    sources: usize,
}

impl CornerMesh {
    pub fn append(&mut self, corners: impl IntoIterator<Item = Corner>, triangles: &[[u32; 3]]) {
        let (first, source) = (self.corners.len() as u32, self.sources);
        self.sources += 1;
        self.corners.extend(
            corners
                .into_iter()
                .map(|corner| Corner { source, ..corner }),
        );
        self.triangles.extend(
            triangles
                .iter()
                .map(|corners| corners.map(|corner| first + corner)),
        );
    }

    /// The same on the main bones alone, with a corner for each cluster. `cell` is in metres. With `keeps_sources`, corners
    /// of different surfaces stay apart, so that the edges between their colours stay sharp. Those with no area are dropped.
    pub fn merged(mut self, cell: f32, keeps_sources: bool) -> Self {
        self.corners.iter_mut().for_each(keep_to_main_bones);
        (self.corners, self.triangles) =
            within_cells(&self.corners, &self.triangles, cell, keeps_sources);
        self
    }
}

fn within_cells(
    corners: &[Corner],
    triangles: &[[u32; 3]],
    cell: f32,
    keeps_sources: bool,
) -> (Vec<Corner>, Vec<[u32; 3]>) {
    let key = |corner: &Corner| {
        // The midplane runs through the middle of a cell, so that a head is not cut in four.
        let [x, y, z] = (corner.position / cell + 512.5)
            .to_array()
            .map(|at| at as u64 & 1023);
        let source = if keeps_sources {
            corner.source as u64
        } else {
            0
        };
        let bone = u64::from(corner.joints[0]);
        source << 40 | bone << 33 | facing(corner.normal) << 30 | x << 20 | y << 10 | z
    };
    let used = corners
        .iter()
        .zip(0..)
        .filter(|(corner, _)| corner.area > 0.0);
    let mut order: Vec<(u64, u32)> = used.map(|(corner, index)| (key(corner), index)).collect();
    order.sort_unstable();
    let mut merged = Vec::new();
    let mut renumbered = vec![0; corners.len()];
    for cluster in order.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in cluster {
            renumbered[index as usize] = merged.len() as u32;
        }
        merged.push(merge(
            cluster.iter().map(|&(_, index)| &corners[index as usize]),
        ));
    }
    let mut left = Vec::with_capacity(triangles.len());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| renumbered[corner as usize]);
        if a != b && b != c && c != a {
            left.push([a, b, c].min([b, c, a]).min([c, a, b]));
        }
    }
    left.sort_unstable();
    left.dedup();
    (merged, left)
}

/// Which of the six directions along the axes is nearest.
fn facing(normal: Vec3A) -> u64 {
    let size = normal.abs();
    let axis = size
        .cmpge(Vec3A::splat(size.max_element()))
        .bitmask()
        .trailing_zeros()
        .min(2);
    u64::from(2 * axis + u32::from(normal[axis as usize] < 0.0))
}

/// Means by area, with the bones and the material of the corner that has the most.
fn merge<'a>(cluster: impl Iterator<Item = &'a Corner> + Clone) -> Corner {
    let largest = cluster.clone().max_by(|a, b| a.area.total_cmp(&b.area));
    let mut sum = Corner {
        position: Vec3A::ZERO,
        normal: Vec3A::ZERO,
        openness: 0.0,
        colour: Vec3::ZERO,
        area: 0.0,
        ..*largest.expect("a cluster has a corner")
    };
    for corner in cluster.clone() {
        sum.position += corner.area * corner.position;
        sum.normal += corner.area * corner.normal;
        sum.openness += corner.area * corner.openness;
        sum.colour += corner.area * corner.colour;
        sum.area += corner.area;
    }
    let middle = sum.position / sum.area;
    let normal = sum.normal.normalize_or(Vec3A::Y);
    let heights = cluster.map(|corner| (corner.position - middle).dot(normal));
    Corner {
        position: middle + normal * (SWELL * heights.fold(0.0, f32::max)),
        normal,
        openness: sum.openness / sum.area,
        colour: sum.colour / sum.area,
        ..sum
    }
}
