//! Cutting a shell along a mask's contour, and giving the cut a thickness.

use std::collections::{HashMap, HashSet};

use super::{Point, Shell};
use crate::maths::find_root;

impl Shell {
    /// Keeps the part where `mask`, a function of a position and its chain, is positive. New vertices lie on the
    /// mask's contour itself, so hems are clean at every θ.
    pub fn clip(&mut self, mask: impl Fn(glam::Vec3A, usize) -> f32) {
        let owned = self.points.iter().zip(self.point_owners());
        let values: Vec<f32> = owned
            .map(|(point, owner)| mask(point.position, owner.into()))
            .collect();
        self.clip_by(&values, mask);
    }

    /// The same, given the mask's `values` at the points.
    pub fn clip_by(&mut self, values: &[f32], mask: impl Fn(glam::Vec3A, usize) -> f32) {
        let owners = self.point_owners();
        let mut cuts: HashMap<(u32, u32), u32> = HashMap::new();
        let triangles = std::mem::take(&mut self.triangles);
        for (corners, owner) in triangles.into_iter().zip(std::mem::take(&mut self.owners)) {
            let mut outline = [0; 4];
            let mut count = 0;
            for side in 0..3 {
                let from = corners[side];
                let to = corners[(side + 1) % 3];
                let [from_kept, to_kept] = [from, to].map(|corner| values[corner as usize] > 0.0);
                if from_kept {
                    outline[count] = from;
                    count += 1;
                }
                if from_kept != to_kept {
                    let (kept, lost) = if from_kept { (from, to) } else { (to, from) };
                    let cut = *cuts.entry((kept, lost)).or_insert_with(|| {
                        let chain = owners[kept as usize].into();
                        self.cut(kept, lost, |position| mask(position, chain))
                    });
                    outline[count] = cut;
                    count += 1;
                }
            }
            for last in 2..count {
                self.add_triangle([outline[0], outline[last - 1], outline[last]], owner.into());
            }
        }
        self.drop_unused_points();
    }

    /// Drops the triangles that are so far outside `mask` that [`Self::clip`] would keep no part of them, however
    /// they were refined. The mask must be a distance in millimetres.
    pub fn discard(&mut self, mask: impl Fn(glam::Vec3A, usize) -> f32) {
        let owned = self.points.iter().zip(self.point_owners());
        let outside: Vec<f32> = owned
            .map(|(point, owner)| -0.001 * mask(point.position, owner.into()))
            .collect();
        let is_near = |&[a, b, c]: &[u32; 3]| {
            [(a, b), (b, c), (c, a)].into_iter().any(|(from, to)| {
                let from = from as usize;
                let to = to as usize;
                outside[from].min(outside[to])
                    < 0.6
                        * self.points[from]
                            .position
                            .distance(self.points[to].position)
            })
        };
        let kept = self
            .triangles
            .iter()
            .zip(&self.owners)
            .filter(|(corners, _)| is_near(corners));
        (self.triangles, self.owners) = kept.map(|(&corners, &owner)| (corners, owner)).unzip();
        self.drop_unused_points();
    }

    /// Keeps what lies left of the midplane, and leaves the cut exactly on it, ready for mirroring.
    pub fn clip_at_midplane(&mut self) {
        const WELD: f32 = 0.0002;
        self.clip(|position, _| position.x);
        for point in self
            .points
            .iter_mut()
            .filter(|point| point.position.x < WELD)
        {
            point.position.x = 0.0;
            point.normal = (point.normal * glam::Vec3A::new(0.0, 1.0, 1.0))
                .try_normalize()
                .unwrap_or(glam::Vec3A::NEG_Y);
        }
    }

    /// Adds the point where an edge leaves the mask.
    fn cut(&mut self, kept: u32, lost: u32, mask: impl Fn(glam::Vec3A) -> f32) -> u32 {
        let kept = self.points[kept as usize];
        let lost = self.points[lost as usize];
        let share = find_root(
            |share| -mask(kept.position.lerp(lost.position, share)),
            0.0,
            1.0,
            0.002,
        )
        .max(0.001);
        let normal = kept
            .normal
            .lerp(lost.normal, share)
            .try_normalize()
            .unwrap_or(kept.normal);
        self.add_point(Point {
            position: kept.position.lerp(lost.position, share),
            normal,
        })
    }

    /// Adds a rim, `thickness` metres deep toward the body, along every open edge that is not on the midplane. The
    /// rim has its own vertices.
    pub fn solidify(&mut self, thickness: f32) {
        let sides = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
        // A quick filter for open edges. Each neighbour of an inner vertex is in two of its triangles, so the XOR
        // of their indices is 0.
        let mut unpaired = vec![0; self.points.len()];
        for &[a, b, c] in &self.triangles {
            [(a, b ^ c), (b, c ^ a), (c, a ^ b)]
                .into_iter()
                .for_each(|(at, others)| unpaired[at as usize] ^= others);
        }
        let may_be_open =
            |&(from, to): &(u32, u32)| unpaired[from as usize] != 0 || unpaired[to as usize] != 0;
        let edges: HashSet<(u32, u32)> = self
            .triangles
            .iter()
            .flat_map(sides)
            .filter(may_be_open)
            .collect();
        let mut open: Vec<(u32, u32, u8)> = Vec::new();
        let mut outward = vec![glam::Vec3A::ZERO; self.points.len()];
        for (corners, &owner) in self.triangles.iter().zip(&self.owners) {
            for (from, to) in sides(corners)
                .into_iter()
                .filter(may_be_open)
                .filter(|&(from, to)| !edges.contains(&(to, from)))
            {
                let start = self.points[from as usize];
                let end = self.points[to as usize];
                if !(start.on_midplane() && end.on_midplane()) {
                    open.push((from, to, owner));
                    let away = (end.position - start.position).cross(start.normal + end.normal);
                    [from, to]
                        .into_iter()
                        .for_each(|vertex| outward[vertex as usize] += away);
                }
            }
        }
        let mut rims: HashMap<u32, [u32; 2]> = HashMap::new();
        for (from, to, owner) in open {
            let [[from_top, from_foot], [to_top, to_foot]] = [from, to].map(|vertex| {
                *rims.entry(vertex).or_insert_with(|| {
                    let point = self.points[vertex as usize];
                    let level = glam::Vec3A::new(f32::from(!point.on_midplane()), 1.0, 1.0);
                    let away = (outward[vertex as usize] * level).normalize_or_zero();
                    // Normals that tilt outward at the top and inward at the foot shade the flat rim as a rounded
                    // hem.
                    [(0.0, 0.7), (thickness, -0.4)].map(|(depth, roll)| {
                        let position = point.position - point.normal * level * depth;
                        self.add_point(Point {
                            position,
                            normal: (away + point.normal * roll).normalize(),
                        })
                    })
                })
            });
            self.add_triangle([to_top, from_top, from_foot], owner.into());
            self.add_triangle([to_top, from_foot, to_foot], owner.into());
        }
    }
}
