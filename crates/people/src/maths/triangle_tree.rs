//! A bounding volume hierarchy over triangles, for casting rays and finding the nearest one. Each box is split at
//! the median of its longest axis.

use std::ops::Range;

use glam::Vec3A;

use super::portable::Portable;

const LEAF_SIZE: usize = 4;

/// Triangles that can be searched in logarithmic time.
pub struct TriangleTree {
    /// Each with its index in the order given.
    triangles: Vec<([Vec3A; 3], u32)>,
    /// Depth first, so that a branch's first child follows it.
    nodes: Vec<BoxNode>,
}

struct BoxNode {
    low: Vec3A,
    high: Vec3A,
    contents: Contents,
}

enum Contents {
    Triangles(Range<usize>),
    SecondChild(usize),
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// In lengths of the ray's direction.
    pub distance: f32,
    /// The cosine between the ray and the triangle's normal: above 0 where the ray leaves a solid.
    pub facing: f32,
    /// Its index in the order given.
    pub triangle: usize,
}

impl TriangleTree {
    /// Takes time in proportion to n log n.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3A; 3]>) -> Self {
        let mut tree = Self {
            triangles: triangles.into_iter().zip(0..).collect(),
            nodes: Vec::new(),
        };
        tree.divide(0..tree.triangles.len());
        tree
    }

    fn divide(&mut self, range: Range<usize>) {
        let triangles = &mut self.triangles[range.clone()];
        let node = self.nodes.len();
        let (low, high) = (triangles.iter().flat_map(|triangle| triangle.0))
            .fold((Vec3A::MAX, Vec3A::MIN), |(low, high), corner| {
                (low.min(corner), high.max(corner))
            });
        self.nodes.push(BoxNode {
            low,
            high,
            contents: Contents::Triangles(range.clone()),
        });
        if triangles.len() > LEAF_SIZE {
            let size = high - low;
            let axis = (0..3)
                .find(|&axis| size[axis] == size.max_element())
                .unwrap_or(0);
            let key = |corners: &[Vec3A; 3]| corners[0][axis] + corners[1][axis] + corners[2][axis];
            let half = triangles.len() / 2;
            triangles.select_nth_unstable_by(half, |a, b| key(&a.0).total_cmp(&key(&b.0)));
            self.divide(range.start..range.start + half);
            self.nodes[node].contents = Contents::SecondChild(self.nodes.len());
            self.divide(range.start + half..range.end);
        }
    }

    /// The triangle of least `cost` under `limit`, by branch and bound. `bound` must be no more than the cost of
    /// any triangle in a box.
    fn least(
        &self,
        mut limit: f32,
        bound: impl Fn(&BoxNode) -> f32,
        cost: impl Fn([Vec3A; 3]) -> f32,
    ) -> Option<(f32, &([Vec3A; 3], u32))> {
        let mut best = None;
        let mut stack = Vec::with_capacity(32);
        stack.push((0.0, 0));
        while let Some((least, node)) = stack.pop() {
            match &self.nodes[node].contents {
                _ if least >= limit => {}
                Contents::Triangles(range) => {
                    for triangle in &self.triangles[range.clone()] {
                        let cost = cost(triangle.0);
                        if cost < limit {
                            limit = cost;
                            best = Some((cost, triangle));
                        }
                    }
                }
                &Contents::SecondChild(second) => {
                    let [a, b] = [node + 1, second].map(|child| (bound(&self.nodes[child]), child));
                    stack.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
                }
            }
        }
        best
    }

    /// The first triangle, of either facing, within `reach` along a ray.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, reach: f32) -> Option<Hit> {
        // A tiny component in place of 0 keeps NaN out of the box test.
        let inverse =
            Vec3A::select(direction.cmpeq(Vec3A::ZERO), Vec3A::splat(1e-12), direction).recip();
        let entry = |node: &BoxNode| {
            let first = (node.low - origin) * inverse;
            let second = (node.high - origin) * inverse;
            let entry = first.min(second).max_element().max(0.0);
            if entry <= first.max(second).min_element() + 1e-6 {
                entry
            } else {
                f32::INFINITY
            }
        };
        let (distance, &([a, b, c], index)) = self.least(reach, entry, |corners| {
            intersect(corners, origin, direction)
        })?;
        let facing = (b - a)
            .cross(c - a)
            .normalize_or_zero()
            .dot(direction.normalize());
        Some(Hit {
            distance,
            facing,
            triangle: index as usize,
        })
    }

    /// The distance to the nearest triangle, and its index in the order given.
    pub fn nearest(&self, point: Vec3A) -> Option<(f32, usize)> {
        let to_box = |node: &BoxNode| {
            (node.low - point)
                .max(point - node.high)
                .max(Vec3A::ZERO)
                .length_squared()
        };
        let (squared, triangle) = self.least(f32::INFINITY, to_box, |corners| {
            squared_distance(corners, point)
        })?;
        Some((squared.sqrt(), triangle.1 as usize))
    }
}

/// How far along a ray it crosses a triangle, or infinity, by the Möller–Trumbore test. Each triangle is slightly
/// enlarged, so that no ray slips between two neighbours.
fn intersect([a, b, c]: [Vec3A; 3], origin: Vec3A, direction: Vec3A) -> f32 {
    const EDGE_MARGIN: f32 = 1e-4;
    let first = b - a;
    let second = c - a;
    let from = origin - a;
    let across = direction.cross(second);
    let up = from.cross(first);
    let scale = first.dot(across).recip();
    let u = from.dot(across) * scale;
    let v = direction.dot(up) * scale;
    let distance = second.dot(up) * scale;
    if u >= -EDGE_MARGIN && v >= -EDGE_MARGIN && u + v <= 1.0 + EDGE_MARGIN && distance > 0.0 {
        distance
    } else {
        f32::INFINITY
    }
}

fn squared_distance([a, b, c]: [Vec3A; 3], point: Vec3A) -> f32 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    if edges
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0)
    {
        return (point - a).dot(normal).whole_power(2) / normal.length_squared();
    }
    let to_edge = |(from, to): (Vec3A, Vec3A)| {
        let share =
            (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        point.distance_squared(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).into_iter().fold(f32::INFINITY, f32::min)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::Vec3;

    use super::*;
    use crate::body::Field;
    use crate::catalog::Bone;
    use flaneur_format::random::Table;

    #[test]
    fn rays_and_distances_agree_with_a_capsule_s_formula() {
        let mesh = crate::mesher::mesh(
            &Field::capsule(Bone::Spine, Vec3::ZERO, Vec3::Y, 0.2),
            PI / 32.0,
        )
        .unwrap();
        let corners =
            |triangle: &[u32; 3]| triangle.map(|corner| mesh.vertices[corner as usize].position);
        let tree = TriangleTree::new(mesh.triangles.iter().map(corners));
        let mut random = Table::new(1);
        for _ in 0..200 {
            let point = Vec3A::from_array([(); 3].map(|()| random.rand_float(-0.5, 1.5)));
            let core = Vec3A::Y * point.y.clamp(0.0, 1.0);
            assert!(
                (tree.nearest(point).unwrap().0 - (point.distance(core) - 0.2).abs()).abs() < 0.001
            );
            let out = tree.cast(core, (point - core).normalize(), 1.0).unwrap();
            assert!(
                (out.distance - 0.2).abs() < 0.001 && out.facing > 0.99,
                "{out:?}"
            );
        }
        assert!(tree.cast(Vec3A::X, -Vec3A::X, 1.0).unwrap().facing < -0.99);
        assert!(tree.cast(Vec3A::X, -Vec3A::X, 0.7).is_none());
    }
}
