//! Moving points onto the field's surface.

use glam::Vec3A;

use super::Point;
use crate::body::{Field, Polar, Sample};

/// How near, in metres, a point that is not on the midplane may come to it.
const MIDPLANE_MARGIN: f32 = 0.0003;
/// The longest step of Newton's method, in metres. The field is only roughly a distance.
const LONGEST_STEP: f32 = 0.02;

/// A field, and how closely it is to be followed.
pub(super) struct Projector<'a> {
    pub field: &'a Field,
    tolerance: f32,
    /// For each chain.
    tolerances: Vec<f32>,
}

impl<'a> Projector<'a> {
    pub fn new(field: &'a Field, tolerance: f32) -> Self {
        let tolerances = field
            .chains
            .iter()
            .map(|chain| tolerance / chain.layout.fineness)
            .collect();
        Self {
            field,
            tolerance,
            tolerances,
        }
    }

    /// The tolerance on one chain, in metres.
    pub fn tolerance(&self, chain: usize) -> f32 {
        self.tolerances[chain]
    }

    /// Roughly how many metres a point is from the surface, and the field there.
    pub fn error(&self, position: Vec3A) -> (f32, Sample) {
        let sample = self.field.sample_surface(position);
        (
            sample.distance.abs() / sample.gradient.length().max(0.1),
            sample,
        )
    }

    /// The point of the blended surface for a place on a chain: the chain's own surface point, projected.
    #[inline]
    pub fn place(&self, index: usize, place: Polar) -> Point {
        let chain = &self.field.chains[index];
        let on_midplane = chain.layout.symmetric && (place.u == 0.0 || place.u == 0.5);
        let level = if on_midplane {
            Vec3A::new(0.0, 1.0, 1.0)
        } else {
            Vec3A::ONE
        };
        match chain.tangent_plane(place) {
            // Away from other chains, which is most of the skin, the chain's own surface is the field's and needs
            // no projection.
            Some((position, normal))
                if !on_midplane
                    && position.x > MIDPLANE_MARGIN
                    && self.field.is_alone(index, position) =>
            {
                Point { position, normal }
            }
            Some((position, _)) => self.project(position * level + 0.0),
            None => self.project(chain.surface(place) * level + 0.0),
        }
    }

    /// Moves a point to the surface by Newton's method. A point on the midplane stays on it, and no other point
    /// reaches it.
    pub fn project(&self, position: Vec3A) -> Point {
        self.project_from(position, self.field.sample_surface(position))
    }

    /// The same, given the field at `position`.
    pub fn project_from(&self, mut position: Vec3A, mut sample: Sample) -> Point {
        let on_midplane = position.x == 0.0 && self.field.is_half();
        let near_enough = (0.04 * self.tolerance).min(0.0001);
        for _ in 0..8 {
            if on_midplane {
                sample.gradient.x = 0.0;
            }
            let step =
                sample.gradient * (sample.distance / sample.gradient.length_squared().max(0.01));
            position -= step.clamp_length_max(LONGEST_STEP);
            if !on_midplane && self.field.is_half() {
                position.x = position.x.max(MIDPLANE_MARGIN);
            }
            if step.length_squared() < near_enough * near_enough {
                break;
            }
            sample = self.field.sample_surface(position);
        }
        if on_midplane {
            sample.gradient.x = 0.0;
        }
        Point {
            position,
            normal: sample.gradient.try_normalize().unwrap_or(Vec3A::Y),
        }
    }
}
