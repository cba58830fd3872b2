//! Tracing the loop where one chain comes out of another.
//!
//! The loop is where the two unblended surfaces cross. It lies on both, so it does not cross itself in either
//! chain's polar coordinates. Its vertices are later projected onto the blended surface.

use glam::Vec3A;

use super::MeshError;
use super::spacing::RingSpacing;
use crate::body::{Chain, Polar};
use crate::maths::find_root;

/// A chord may miss the seam by this fraction of its own length. A square inscribed in a circle just passes.
const MOST_BOW: f32 = 0.21;
const MOST_HALVINGS: u32 = 3;

/// A point of a seam.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeamPoint {
    /// In the tube's coordinates.
    pub place: Polar,
    pub position: Vec3A,
}

/// Two chains that meet: the `tube` has one end inside the `host`.
pub(super) struct ChainJunction<'a> {
    pub tube: &'a Chain,
    pub host: &'a Chain,
    /// Whether it is the tube's last pole that is buried, or its first.
    pub at_end: bool,
    pub tolerance: f32,
}

impl ChainJunction<'_> {
    /// The seam in order of u, from 0 to 1 inclusive; to 0.5 if the tube is symmetric.
    /// Each `attempt` after 0 follows it more closely.
    pub fn trace(&self, attempt: u32) -> Result<Vec<SeamPoint>, MeshError> {
        let last_row = self.tube.layout.grid.last_row();
        let mut here = self.cross(0.0, if self.at_end { last_row } else { 0.0 })?;
        let grid = &self.tube.layout.grid;
        let mut seam = vec![here];
        let on_shaft = here
            .place
            .row
            .clamp(grid.join_row(0.0, 0.0), grid.join_row(1.0, 0.0));
        for u in RingSpacing::new(self.tube, self.tolerance)
            .at(on_shaft)
            .into_iter()
            .skip(1)
        {
            let next = match seam[0] {
                first if u == 1.0 => SeamPoint {
                    place: Polar { u, ..first.place },
                    ..first
                },
                _ => self.cross(u, here.place.row)?,
            };
            self.fill(
                here,
                next,
                MOST_BOW / (1 << (2 * attempt)) as f32,
                MOST_HALVINGS + attempt,
                &mut seam,
            )?;
            here = next;
        }
        Ok(seam)
    }

    /// Appends the seam's points after `from`, up to `to`. A chord that misses the seam by over `bow` of its
    /// length, or by over a few tolerances, is halved, up to `halvings` times.
    fn fill(
        &self,
        from: SeamPoint,
        to: SeamPoint,
        bow: f32,
        halvings: u32,
        seam: &mut Vec<SeamPoint>,
    ) -> Result<(), MeshError> {
        if halvings > 0 {
            let middle = self.cross(
                (from.place.u + to.place.u) / 2.0,
                (from.place.row + to.place.row) / 2.0,
            )?;
            let chord = to.position - from.position;
            let miss =
                (middle.position - from.position).cross(chord).length() / chord.length().max(1e-6);
            let allowed = (bow * chord.length()).min(4.0 * self.tolerance * bow / MOST_BOW);
            if miss > allowed && chord.length() > 0.003 {
                self.fill(from, middle, bow, halvings - 1, seam)?;
                return self.fill(middle, to, bow, halvings - 1, seam);
            }
        }
        seam.push(to);
        Ok(())
    }

    /// Where the tube's meridian `u` crosses the host's surface, searching from the row `near`.
    fn cross(&self, u: f32, near: f32) -> Result<SeamPoint, MeshError> {
        let grid = &self.tube.layout.grid;
        let clearance = |row: f32| self.host.distance(self.tube.surface(Polar { u, row }));
        let buried = clearance(near) < 0.0;
        let step = grid.cap_rows as f32 / 6.0 * if buried == self.at_end { -1.0 } else { 1.0 };
        let mut before = near;
        let after = loop {
            let after = (before + step).clamp(0.0, grid.last_row());
            if (clearance(after) < 0.0) != buried {
                break after;
            }
            if after == before {
                let tube = self.tube.layout.name.clone();
                let host = self.host.layout.name.clone();
                return Err(MeshError::NotBuried { tube, host });
            }
            before = after;
        };
        let (inside, outside) = if buried {
            (before, after)
        } else {
            (after, before)
        };
        let place = Polar {
            u,
            row: find_root(clearance, inside, outside, 0.02),
        };
        Ok(SeamPoint {
            place,
            position: self.tube.surface(place),
        })
    }
}
