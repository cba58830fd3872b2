//! The shape on the ground that avoidance and collision use for people and furniture.

use glam::Vec2;

/// A person or a piece of furniture, seen from above: a box along the axes, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupant {
    pub centre: Vec2,
    pub radius: f32,
    /// Half the size of the box, in metres. Zero for a person, who is a disc.
    pub half_size: Vec2,
    pub velocity: Vec2,
}

impl Occupant {
    /// The point of the box that is nearest to `place`.
    pub(super) fn nearest(&self, place: Vec2) -> Vec2 {
        place.clamp(self.centre - self.half_size, self.centre + self.half_size)
    }

    /// Metres from the box to `place`.
    pub fn distance(&self, place: Vec2) -> f32 {
        self.nearest(place).distance(place)
    }
}
