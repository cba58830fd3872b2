//! Triangles on a field, before they are given weights or textures.

use glam::Vec3A;

use crate::body::Field;

/// A place on a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    /// Exactly on the midplane if, and only if, x is 0.
    pub position: Vec3A,
    pub normal: Vec3A,
}

impl Point {
    pub fn on_midplane(&self) -> bool {
        self.position.x == 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shell {
    pub points: Vec<Point>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// The chain that each triangle lies on.
    pub owners: Vec<u8>,
}

impl Shell {
    pub fn add_point(&mut self, point: Point) -> u32 {
        self.points.push(point);
        (self.points.len() - 1) as u32
    }

    pub fn add_triangle(&mut self, corners: [u32; 3], owner: usize) {
        self.triangles.push(corners);
        self.owners.push(owner as u8);
    }

    /// Each point's ambient occlusion by a field.
    pub fn openness(&self, field: &Field) -> Vec<f32> {
        field.openness(
            self.points
                .iter()
                .map(|point| (point.position, point.normal)),
        )
    }

    /// For each point, the chain of one of the triangles that use it.
    pub fn point_owners(&self) -> Vec<u8> {
        let mut owners = vec![0; self.points.len()];
        for (corners, &owner) in self.triangles.iter().zip(&self.owners) {
            corners
                .iter()
                .for_each(|&corner| owners[corner as usize] = owner);
        }
        owners
    }

    /// Removes the points that no triangle uses, and orders the rest by first use.
    pub fn drop_unused_points(&mut self) {
        let old = std::mem::take(&mut self.points);
        let mut renumbered = vec![u32::MAX; old.len()];
        for corner in self.triangles.iter_mut().flatten() {
            if renumbered[*corner as usize] == u32::MAX {
                renumbered[*corner as usize] = self.points.len() as u32;
                self.points.push(old[*corner as usize]);
            }
            *corner = renumbered[*corner as usize];
        }
    }
}
