//! Measures a finished mesh's topology, folds, error and volume, from its triangles and the field alone.

use std::collections::HashMap;

use glam::{Vec2, Vec3A};

use super::SkinnedMesh;
use crate::body::Field;

/// Neighbours whose normals are farther apart than 150° are folded onto each other.
const FOLD_COSINE: f32 = -0.866;
/// Square metres.
const LEAST_AREA: f32 = 1e-10;

/// Measurements of a mesh's topology and accuracy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Quality {
    /// Edges that are not shared by exactly two triangles wound against each other.
    pub bad_edges: usize,
    /// Connected pieces.
    pub pieces: usize,
    /// V − E + F, which is 2 for genus 0.
    pub euler_number: i64,
    /// Edges at which the surface turns back on itself.
    pub folds: usize,
    /// Triangles with no area.
    pub empty_triangles: usize,
    /// The distance in metres from the field that 99% of the area is within, judged at six places in
    /// each triangle.
    pub error: f32,
    /// Cubic metres; negative if it is inside out.
    pub volume: f32,
}

impl Quality {
    /// Measures a mesh against the field that it came from.
    pub fn of(mesh: &SkinnedMesh, field: &Field) -> Self {
        let corners =
            |triangle: &[u32; 3]| triangle.map(|corner| mesh.vertices[corner as usize].position);
        let areas: Vec<Vec3A> = mesh
            .triangles
            .iter()
            .map(corners)
            .map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
            .collect();
        let mut edges: HashMap<(u32, u32), Vec3A> = HashMap::new();
        let mut bad_edges = 0;
        for (&[a, b, c], area) in mesh.triangles.iter().zip(&areas) {
            for edge in [(a, b), (b, c), (c, a)] {
                bad_edges += usize::from(edges.insert(edge, area.normalize_or_zero()).is_some());
            }
        }
        let mut folds = 0;
        for (&(from, to), normal) in &edges {
            match edges.get(&(to, from)) {
                Some(other) => folds += usize::from(from < to && normal.dot(*other) < FOLD_COSINE),
                None => bad_edges += 1,
            }
        }
        Self {
            bad_edges,
            pieces: (0..)
                .zip(pieces(&mesh.triangles, mesh.vertices.len()))
                .filter(|(own, leader)| own == leader)
                .count(),
            euler_number: (mesh.vertices.len() + mesh.triangles.len()) as i64
                - edges.len() as i64 / 2,
            folds,
            empty_triangles: areas
                .iter()
                .filter(|area| area.length() < LEAST_AREA)
                .count(),
            error: error(mesh.triangles.iter().map(corners).zip(&areas), field),
            volume: mesh
                .triangles
                .iter()
                .zip(&areas)
                .map(|(triangle, area)| corners(triangle)[0].dot(*area) / 3.0)
                .sum(),
        }
    }

    /// Whether it is one closed, oriented manifold of genus 0, the right side out.
    pub fn is_closed_skin(&self) -> bool {
        self.bad_edges == 0 && self.pieces == 1 && self.euler_number == 2 && self.volume > 0.0
    }
}

/// The connected components, by union-find: for each of `count` vertices, the index of one vertex that stands for
/// its component.
pub fn pieces(triangles: &[[u32; 3]], count: usize) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..count).collect();
    let find = |leaders: &mut Vec<usize>, mut vertex: usize| {
        while leaders[vertex] != vertex {
            leaders[vertex] = leaders[leaders[vertex]];
            vertex = leaders[vertex];
        }
        vertex
    };
    for triangle in triangles {
        let [first, second, third] = triangle.map(|corner| find(&mut leaders, corner as usize));
        leaders[second] = first;
        leaders[third] = first;
    }
    (0..count)
        .map(|vertex| find(&mut leaders, vertex))
        .collect()
}

/// Endless barycentric coordinates that cover a triangle evenly: Roberts's R2 low-discrepancy sequence, folded from
/// a square.
pub(crate) fn evenly_over_a_triangle() -> impl Iterator<Item = Vec3A> {
    const STRIDE: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
    std::iter::successors(Some(STRIDE), |place| Some((*place + STRIDE).fract())).map(|place| {
        let inside = if place.element_sum() > 1.0 {
            1.0 - place
        } else {
            place
        };
        Vec3A::new(inside.x, inside.y, 1.0 - inside.element_sum())
    })
}

/// The 99th percentile, by area, of the distance from the triangles to the field's surface.
fn error<'a>(triangles: impl Iterator<Item = ([Vec3A; 3], &'a Vec3A)>, field: &Field) -> f32 {
    const SAMPLES: usize = 6;
    let mut errors = Vec::<(f32, f32)>::new();
    let mut samples = evenly_over_a_triangle();
    for ([a, b, c], area) in triangles {
        errors.extend(samples.by_ref().take(SAMPLES).map(|shares| {
            let mut point = a * shares.x + b * shares.y + c * shares.z;
            point.x = if field.is_half() {
                point.x.abs()
            } else {
                point.x
            };
            let sample = field.sample(point);
            (
                sample.distance.abs() / sample.gradient.length().max(1e-3),
                area.length(),
            )
        }));
    }
    errors.sort_unstable_by(|first, second| second.0.total_cmp(&first.0));
    let mut allowance = 0.01 * errors.iter().map(|error| error.1).sum::<f32>();
    let worst_allowed = errors.iter().find(|error| {
        allowance -= error.1;
        allowance < 0.0
    });
    worst_allowed.map_or(0.0, |error| error.0)
}
