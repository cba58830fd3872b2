//! Moving points onto the field's surface.

use glam::Vec3A;

use super::Point;
use crate::body::{Field, Polar, Sample};
use crate::maths::by_fours;

/// How near, in metres, a point that is not on the midplane may come to it.
const MIDPLANE_MARGIN: f32 = 0.0003;
/// The longest step of Newton's method, in metres. The field is only roughly a distance.
const LONGEST_STEP: f32 = 0.02;
const MOST_STEPS: usize = 8;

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

    /// The point of the blended surface for each place on a chain: the chain's own surface point, projected.
    pub fn place(&self, places: &[(u8, Polar)]) -> Vec<Point> {
        let mut points = Vec::with_capacity(places.len());
        // A point on the midplane or at a pole has no normal yet.
        let mut has_normal = Vec::with_capacity(places.len());
        for run in places.chunk_by(|first, second| first.0 == second.0) {
            let chain = &self.field.chains[usize::from(run[0].0)];
            let planes = by_fours(run, |[a, b, c, d]| {
                chain.tangent_planes([a.1, b.1, c.1, d.1])
            });
            for (&(_, place), (position, normal)) in run.iter().zip(planes) {
                let on_midplane = chain.layout.symmetric && (place.u == 0.0 || place.u == 0.5);
                let position = if on_midplane {
                    position.with_x(0.0)
                } else {
                    position
                };
                has_normal.push(normal.is_some() && position.x > MIDPLANE_MARGIN);
                points.push(Point {
                    position,
                    normal: normal.unwrap_or_default(),
                });
            }
        }
        // Away from other chains, which is most of the skin, a chain's own surface is the field's.
        let positions: Vec<Vec3A> = points.iter().map(|point| point.position).collect();
        let owners: Vec<u8> = places.iter().map(|place| place.0).collect();
        let is_alone = self.field.is_each_alone(&positions, &owners);
        let astray: Vec<usize> = (0..points.len())
            .filter(|&index| !(has_normal[index] && is_alone[index]))
            .collect();
        let starts: Vec<Vec3A> = astray.iter().map(|&index| positions[index]).collect();
        let samples = self.field.sample_surface_at_each(&starts);
        for (index, point) in astray.into_iter().zip(self.project_each(starts, samples)) {
            points[index] = point;
        }
        points
    }

    /// Moves a point to the surface.
    pub fn project(&self, position: Vec3A) -> Point {
        self.project_each(vec![position], vec![self.field.sample_surface(position)])[0]
    }

    /// Moves points to the surface by Newton's method, given the field at each. A point on the midplane stays on it, and
    /// no other point reaches it.
    pub fn project_each(&self, mut positions: Vec<Vec3A>, mut samples: Vec<Sample>) -> Vec<Point> {
        let near_enough = (0.04 * self.tolerance).min(0.0001);
        let is_half = self.field.is_half();
        let slope = |position: Vec3A, sample: Sample| match is_half && position.x == 0.0 {
            true => sample.gradient.with_x(0.0),
            false => sample.gradient,
        };
        let mut moving: Vec<usize> = (0..positions.len()).collect();
        for _ in 0..MOST_STEPS {
            moving.retain(|&index| {
                let (position, sample) = (&mut positions[index], samples[index]);
                let gradient = slope(*position, sample);
                let step = gradient * (sample.distance / gradient.length_squared().max(0.01));
                let is_beside_midplane = is_half && position.x != 0.0;
                *position -= step.clamp_length_max(LONGEST_STEP);
                if is_beside_midplane {
                    position.x = position.x.max(MIDPLANE_MARGIN);
                }
                step.length_squared() >= near_enough * near_enough
            });
            if moving.is_empty() {
                break;
            }
            let moved: Vec<Vec3A> = moving.iter().map(|&index| positions[index]).collect();
            for (&index, sample) in moving.iter().zip(self.field.sample_surface_at_each(&moved)) {
                samples[index] = sample;
            }
        }
        let point = |(position, sample): (Vec3A, Sample)| Point {
            position,
            normal: slope(position, sample).try_normalize().unwrap_or(Vec3A::Y),
        };
        positions.into_iter().zip(samples).map(point).collect()
    }
}
