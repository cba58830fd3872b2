//! Moves vertices along their normals, so that a coarse mesh keeps the volume of the surface that it stands for.
//!
//! A mesh whose vertices lie on a convex surface is wholly inside it: at θ = π/2 a body loses a quarter of its
//! volume. Moving each vertex out by about half the sag of its triangles halves the error, with no more triangles.

use glam::{Vec3A, Vec4};

use super::Shell;
use super::repair::{LEAST_FACING, facing};

/// The fraction of the sag to move by. It is over a half because more of a triangle's area is near its greatest sag
/// than near its corners.
const SHARE: f32 = 0.55;
/// Metres. Clothes and hats leave no more room than this.
const MOST_OFFSET: f32 = 0.008;
/// The most that a triangle's [`facing`] may fall. More would close a deep crease, such as one under a heavy chin, into a fold.
const MOST_TILT: f32 = 0.15;

/// For each vertex, how far along its normal it must move for its triangles to lie as much outside the
/// surface as inside. `corner` gives a vertex's position and unit normal.
pub fn sag_offsets(
    triangles: &[[u32; 3]],
    count: usize,
    corner: impl Fn(u32) -> (Vec3A, Vec3A),
) -> Vec<f32> {
    let mut ranges = vec![(Vec4::ZERO, Vec4::ZERO); count];
    for corners in triangles {
        let [a, b, c] = [corner(corners[0]), corner(corners[1]), corner(corners[2])];
        let sag =
            |from: (Vec3A, Vec3A), to: (Vec3A, Vec3A)| (to.1 - from.1).dot(to.0 - from.0) / 8.0;
        let sides = Vec3A::new(sag(a, b), sag(b, c), sag(c, a));
        // On a quadric, the middle of a triangle sags by four ninths of the sum of its sides' sags.
        let sags = sides.extend(4.0 / 9.0 * sides.element_sum());
        for &vertex in corners {
            let (least, most) = &mut ranges[vertex as usize];
            *least = least.min(sags);
            *most = most.max(sags);
        }
    }
    let middle = |(least, most): (Vec4, Vec4)| SHARE * (least.min_element() + most.max_element());
    ranges
        .into_iter()
        .map(|range| middle(range).clamp(-MOST_OFFSET, MOST_OFFSET))
        .collect()
}

impl Shell {
    /// Moves the vertices by their [`sag_offsets`], but none through the floor or onto the midplane, and none so
    /// far that a triangle folds over.
    pub fn offset_for_sag(&mut self) {
        let on_field = self.points.clone();
        let corner = |vertex: u32| {
            (
                on_field[vertex as usize].position,
                on_field[vertex as usize].normal,
            )
        };
        let sag_offsets = sag_offsets(&self.triangles, on_field.len(), corner);
        for (point, offset) in self.points.iter_mut().zip(sag_offsets) {
            let walled = point
                .position
                .cmpge(Vec3A::new(0.0, -0.0005, f32::INFINITY));
            let least = Vec3A::select(
                walled,
                point.position.min(Vec3A::new(0.0003, 0.0, 0.0)),
                Vec3A::MIN,
            );
            point.position = (point.position + point.normal * offset).max(least);
        }
        // The corners of a folded triangle are put back. That can fold a neighbour, so repeat until nothing moves.
        let mut moved = vec![true; on_field.len()];
        while moved.contains(&true) {
            let unchecked = std::mem::replace(&mut moved, vec![false; on_field.len()]);
            for corners in self
                .triangles
                .iter()
                .map(|corners| corners.map(|corner| corner as usize))
            {
                let is_spoilt = || {
                    let after = facing(corners.map(|corner| self.points[corner]));
                    after < LEAST_FACING
                        || after < 1.0 - MOST_TILT
                            && after < facing(corners.map(|corner| on_field[corner])) - MOST_TILT
                };
                if corners.iter().any(|&corner| unchecked[corner]) && is_spoilt() {
                    for corner in corners {
                        moved[corner] |= self.points[corner] != on_field[corner];
                        self.points[corner] = on_field[corner];
                    }
                }
            }
        }
    }
}
