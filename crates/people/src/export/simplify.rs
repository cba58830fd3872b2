//! Removes the triangles that are missed the least, by collapsing edges in the order of their quadric error (Garland and
//! Heckbert, "Surface Simplification Using Quadric Error Metrics", 1997).
//!
//! A vertex is only ever merged into a neighbour, so every one that is left keeps its place, its texture and its weights.
//! No seam opens and no triangle turns over. Open edges and bending joints resist, but may give way.

use std::collections::BTreeMap;

use glam::{DMat4, DVec3};

use crate::model::{Mesh, Vertex};

/// How much more an open edge or a seam holds its line than a surface holds its plane.
const EDGE_STRENGTH: f64 = 4.0;
/// The error in a move where the bones change altogether, as a share of its length.
const REBINDING: f64 = 0.4;
/// No triangle's normal turns by more than the angle of this cosine.
const LEAST_COSINE: f64 = 0.5;

/// At most `most` triangles, or as few as can be had. An error at a vertex counts `importance` times.
pub(super) fn simplify(
    mesh: &Mesh,
    most: usize,
    importance: impl Fn(&Vertex) -> f32,
) -> Vec<[u32; 3]> {
    let mut surface = Surface::new(mesh, importance);
    while surface.triangles.len() > most && surface.collapse_some(surface.triangles.len() - most) {}
    surface.triangles
}

/// Vertices at one place are a site, which is named by the first of them.
struct Surface<'a> {
    vertices: &'a [Vertex],
    sites: Vec<usize>,
    /// For each site, the weighted sum of its squared distances from the planes round it, and the sum of those weights.
    errors: Vec<(DMat4, f64)>,
    /// For each site, the greatest share of its weights that a neighbour lacks.
    bends: Vec<f64>,
    triangles: Vec<[u32; 3]>,
}

impl<'a> Surface<'a> {
    fn new(mesh: &'a Mesh, importance: impl Fn(&Vertex) -> f32) -> Self {
        let mut firsts = BTreeMap::new();
        let site = |(index, vertex): (usize, &Vertex)| {
            *firsts
                .entry((vertex.position * 1e5).round().as_ivec3().to_array())
                .or_insert(index)
        };
        let mut this = Self {
            vertices: &mesh.vertices,
            sites: mesh.vertices.iter().enumerate().map(site).collect(),
            errors: vec![(DMat4::ZERO, 0.0); mesh.vertices.len()],
            bends: vec![0.0; mesh.vertices.len()],
            triangles: mesh.triangles.clone(),
        };
        let mut edges: Vec<[u32; 2]> = mesh
            .triangles
            .iter()
            .flat_map(|&corners| edges_of(corners))
            .collect();
        edges.sort_unstable();
        for &corners in &mesh.triangles {
            let doubled_area = this.normal(corners);
            let normal = doubled_area.normalize_or_zero();
            for [from, to] in edges_of(corners) {
                let weight = f64::from(importance(&mesh.vertices[from as usize]));
                this.add_plane(from, normal, weight * doubled_area.length());
                let bend = &mut this.bends[this.sites[from as usize]];
                *bend = bend.max(unshared(
                    &mesh.vertices[from as usize],
                    &mesh.vertices[to as usize],
                ));
                if edges.binary_search(&[to, from]).is_err() {
                    let edge = this.place(to) - this.place(from);
                    for end in [from, to] {
                        this.add_plane(
                            end,
                            edge.cross(normal).normalize_or_zero(),
                            weight * EDGE_STRENGTH * edge.length_squared(),
                        );
                    }
                }
            }
        }
        this
    }

    fn place(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].position.as_dvec3()
    }

    fn site(&self, vertex: u32) -> usize {
        self.sites[vertex as usize]
    }

    fn normal(&self, corners: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners.map(|corner| self.place(corner));
        (b - a).cross(c - a)
    }

    fn add_plane(&mut self, vertex: u32, normal: DVec3, weight: f64) {
        let plane = normal.extend(-normal.dot(self.place(vertex)));
        let (quadric, total) = &mut self.errors[self.sites[vertex as usize]];
        *quadric += DMat4::from_cols(
            plane * plane.x,
            plane * plane.y,
            plane * plane.z,
            plane * plane.w,
        ) * weight;
        *total += weight;
    }

    fn cost(&self, from: u32, to: u32) -> f64 {
        let (quadric, weight) = &self.errors[self.site(from)];
        let place = self.place(to).extend(1.0);
        let bent =
            REBINDING * self.bends[self.site(from)] * self.place(from).distance(self.place(to));
        place.dot(*quadric * place) + weight * bent * bent
    }

    /// Collapses cheap edges that are apart from each other, until about `excess` triangles are gone. False if none could be.
    fn collapse_some(&mut self, excess: usize) -> bool {
        let mut fans = vec![Vec::new(); self.sites.len()];
        for &corners in &self.triangles {
            corners
                .into_iter()
                .for_each(|corner| fans[self.site(corner)].push(corners));
        }
        let edges = self
            .triangles
            .iter()
            .flat_map(|&corners| edges_of(corners))
            .flat_map(|[a, b]| [[a, b], [b, a]]);
        let mut edges: Vec<(f64, [u32; 2])> = edges
            .map(|[from, to]| (self.cost(from, to), [from, to]))
            .collect();
        edges.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        edges.dedup();

        let mut merged: Vec<u32> = (0..self.sites.len() as u32).collect();
        let mut is_touched = vec![false; self.sites.len()];
        let (mut removed, mut considered) = (0, 0);
        for (_, [from, to]) in edges {
            // Those that were passed over may be cheaper than any that are left.
            if removed >= excess || considered > 4 * excess + 64 {
                break;
            }
            let (gone, kept) = (self.site(from), self.site(to));
            if is_touched[gone] || is_touched[kept] {
                considered += 1;
            } else if let Some(pairs) = self.pairs(&fans[gone], gone, kept) {
                removed += pairs.len();
                pairs
                    .into_iter()
                    .for_each(|(from, to)| merged[from as usize] = to);
                fans[gone]
                    .iter()
                    .flatten()
                    .for_each(|&corner| is_touched[self.site(corner)] = true);
                let (quadric, weight) = self.errors[gone];
                self.errors[kept] = (self.errors[kept].0 + quadric, self.errors[kept].1 + weight);
            }
        }
        self.triangles.retain_mut(|corners| {
            *corners = corners.map(|corner| merged[corner as usize]);
            edges_of(*corners)
                .iter()
                .all(|&[a, b]| self.sites[a as usize] != self.sites[b as usize])
        });
        removed > 0
    }

    /// For each triangle that a collapse would remove, its vertex that goes and the one that stays; or none if the collapse
    /// would open a seam or turn a triangle over. `fan` has the triangles round the site that goes.
    fn pairs(&self, fan: &[[u32; 3]], gone: usize, kept: usize) -> Option<Vec<(u32, u32)>> {
        let at = |corners: &[u32; 3], site: usize| {
            corners
                .iter()
                .copied()
                .find(|&corner| self.site(corner) == site)
        };
        let pairs: Vec<(u32, u32)> = fan
            .iter()
            .filter_map(|corners| at(corners, gone).zip(at(corners, kept)))
            .collect();
        for corners in fan.iter().filter(|corners| at(corners, kept).is_none()) {
            let &(from, to) = pairs.iter().find(|(from, _)| corners.contains(from))?;
            let moved = corners.map(|corner| if corner == from { to } else { corner });
            let [before, after] =
                [*corners, moved].map(|corners| self.normal(corners).normalize_or_zero());
            if before.dot(after) < LEAST_COSINE {
                return None;
            }
        }
        Some(pairs)
    }
}

/// The share of one vertex's weights that another lacks.
fn unshared(one: &Vertex, other: &Vertex) -> f64 {
    let in_both = |(joint, weight): (u8, u8)| {
        let same = other
            .joints
            .into_iter()
            .zip(other.weights)
            .find(|&(same, _)| same == joint);
        same.map_or(0.0, |(_, other)| f64::from(weight.min(other)) / 255.0)
    };
    1.0 - one
        .joints
        .into_iter()
        .zip(one.weights)
        .map(in_both)
        .sum::<f64>()
}

fn edges_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_folded_sheet_of_two_pieces_keeps_its_shape_in_four_triangles() {
        let mut mesh = Mesh::default();
        for way in [Vec3::X, Vec3::Z] {
            let first = mesh.vertices.len() as u32;
            let vertex = |at: u32| Vertex {
                position: 0.25 * (way * (at % 5) as f32 + Vec3::Y * (at / 5) as f32),
                weights: [255, 0, 0, 0],
                ..Vertex::default()
            };
            mesh.vertices.extend((0..25).map(vertex));
            for at in (0..20).filter(|at| at % 5 < 4).map(|at| first + at) {
                mesh.triangles
                    .extend([[at, at + 1, at + 6], [at, at + 6, at + 5]]);
            }
        }
        let triangles = simplify(&mesh, 4, |_| 1.0);
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
            0.5 * (b - a).cross(c - a)
        };
        assert_eq!(
            (triangles.len(), triangles.iter().map(area).sum::<Vec3>()),
            (4, Vec3::Z - Vec3::X)
        );
        assert!(
            triangles
                .iter()
                .all(|corners| corners.iter().all(|&corner| corner / 25 == corners[0] / 25))
        );
    }
}
