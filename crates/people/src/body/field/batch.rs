//! The field at many points, for about half of what it costs one point at a time, and with the same results.
//!
//! Each point is near a few chains. Points queue at each of those, and a chain is evaluated whenever four are waiting.

use glam::{Vec3A, Vec4};

use super::{Field, SLACK};
use crate::body::bounds::ChainSet;
use crate::body::{Chain, Polar, Sample};
use crate::catalog::anatomy::MOST_CHAINS;
use crate::maths::Lanes;

impl Field {
    /// What `four` gives for each point on each chain of its set, in order of points and then of chains.
    pub(in crate::body) fn on_chains<T: Copy + Default>(
        &self,
        points: &[Vec3A],
        sets: impl Iterator<Item = ChainSet>,
        four: impl Fn(&Chain, Lanes) -> [T; 4],
    ) -> std::vec::IntoIter<T> {
        /// The points that wait at a chain, and the indices of their results.
        #[derive(Clone, Copy, Default)]
        struct Queue {
            points: [Vec3A; 4],
            results: [usize; 4],
            length: usize,
        }
        let serve = |chain: &Chain, queue: &mut Queue, results: &mut [T]| {
            let values = four(chain, Lanes::new(queue.points));
            for lane in 0..std::mem::take(&mut queue.length) {
                results[queue.results[lane]] = values[lane];
            }
        };
        let mut queues = [Queue::default(); MOST_CHAINS];
        let mut results = Vec::with_capacity(2 * points.len());
        for (&point, set) in points.iter().zip(sets) {
            for chain in set {
                let queue = &mut queues[chain];
                queue.points[queue.length] = point;
                queue.results[queue.length] = results.len();
                queue.length += 1;
                results.push(T::default());
                if queue.length == 4 {
                    serve(&self.chains[chain], queue, &mut results);
                }
            }
        }
        let unserved = self
            .chains
            .iter()
            .zip(&mut queues)
            .filter(|pair| pair.1.length > 0);
        unserved.for_each(|(chain, queue)| serve(chain, queue, &mut results));
        results.into_iter()
    }

    pub(in crate::body) fn near_each(&self, points: &[Vec3A], range: f32) -> Vec<ChainSet> {
        points
            .iter()
            .map(|&point| self.bounds.near(point, range))
            .collect()
    }

    /// Each point's polar coordinates on the chain that owns it.
    pub(crate) fn polar_of_each(
        &self,
        points: &[Vec3A],
        owners: &[u8],
    ) -> impl Iterator<Item = Polar> {
        let sets = owners.iter().map(|&owner| ChainSet::of(owner.into()));
        self.on_chains(points, sets, Chain::polars)
    }

    /// [`Self::sample_surface`] at each point.
    pub fn sample_surface_at_each(&self, points: &[Vec3A]) -> Vec<Sample> {
        let sets = self.near_each(points, SLACK);
        let mut gaps = self.on_chains(points, sets.iter().map(|set| set.if_alone()), Chain::gaps);
        let mut samples = self.on_chains(
            points,
            sets.iter().map(|set| set.if_several()),
            Chain::samples,
        );
        let sample = |(&point, &near): (&Vec3A, &ChainSet)| {
            match near.only() {
                Some(_) => gaps.next(),
                None => self.blend(near, &mut samples),
            }
            .unwrap_or_else(|| self.sample(point))
        };
        points.iter().zip(&sets).map(sample).collect()
    }

    /// [`Self::distance_within`] at each point.
    pub fn distance_within_at_each(&self, points: &[Vec3A], range: f32) -> Vec<f32> {
        let sets = self.near_each(points, range);
        let mut distances = self.on_chains(
            points,
            sets.iter().map(|set| set.if_alone()),
            Chain::distances,
        );
        let mut samples = self.on_chains(
            points,
            sets.iter().map(|set| set.if_several()),
            Chain::samples,
        );
        let distance = |&near: &ChainSet| {
            match near.only() {
                Some(_) => distances.next(),
                None => self.blend(near, &mut samples).map(|sample| sample.distance),
            }
            .map_or(range, |distance| distance.min(range))
        };
        sets.iter().map(distance).collect()
    }

    /// Whether each point, which is on its owner's own surface, is clear of all other chains, and so on the field's.
    pub(crate) fn is_each_alone(&self, points: &[Vec3A], owners: &[u8]) -> Vec<bool> {
        let others =
            |(&point, &owner): (&Vec3A, &u8)| self.bounds.near(point, 0.0).without(owner.into());
        let sets: Vec<ChainSet> = points.iter().zip(owners).map(others).collect();
        let mut distances = self.on_chains(points, sets.iter().copied(), Chain::distances);
        let is_alone = |(&others, &owner): (&ChainSet, &u8)| {
            let is_too_near = |&(other, distance): &(usize, f32)| {
                let link = self.link_between(owner.into(), other);
                distance <= link.map_or(SLACK, |link| Vec4::from(link.blend).max_element())
            };
            others.zip(&mut distances).filter(is_too_near).count() == 0
        };
        sets.iter().zip(owners).map(is_alone).collect()
    }

    /// Ambient occlusion at points of a surface, from 0 (enclosed) to 1 (open). It samples the field at two
    /// heights along each normal, and darkens where another surface is nearer than that height.
    pub(crate) fn openness(
        &self,
        points_and_normals: impl Iterator<Item = (Vec3A, Vec3A)> + Clone,
    ) -> Vec<f32> {
        const PROBES: [(f32, f32); 2] = [(0.018, 0.45), (0.06, 0.5)];
        let [low, high] = PROBES.map(|(height, strength)| {
            let probes = points_and_normals
                .clone()
                .map(|(point, normal)| point + normal * height);
            let probes: Vec<Vec3A> = probes.map(|probe| probe.with_x(probe.x.abs())).collect();
            let rooms = self.distance_within_at_each(&probes, height).into_iter();
            rooms.map(move |room| strength * (1.0 - room / (0.85 * height)).clamp(0.0, 1.0))
        });
        low.zip(high)
            .map(|(low, high)| 1.0 - (low + high))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::tests::shapes;
    use crate::body::{Body, Resolution};
    use crate::maths::{Dice, by_fours};

    #[test]
    fn many_points_at_once_give_what_each_gives_alone() {
        let field = Body::new(shapes(), &Default::default()).field(shapes(), Resolution::Middle);
        let mut dice = Dice::new(1, 0);
        for (index, chain) in field.chains.iter().enumerate() {
            let last_row = chain.layout.grid.last_row();
            let place = |_| Polar {
                u: dice.signed().abs(),
                row: last_row * dice.signed().abs(),
            };
            let places: Vec<Polar> = (0..201).map(place).collect();
            let planes = by_fours(&places, |places| chain.tangent_planes(places));
            for (&place, &(point, normal)) in places.iter().zip(&planes) {
                assert!(point.distance(chain.surface(place)) < 1e-6);
                let gradient = chain.gap(point).gradient.normalize();
                assert!(normal.is_none_or(|normal| normal.dot(gradient) > 0.999));
            }

            let scatter = |&(point, _): &(Vec3A, _)| {
                point + 0.03 * Vec3A::new(dice.signed(), dice.signed(), dice.signed())
            };
            let points: Vec<Vec3A> = planes.iter().map(scatter).collect();
            let samples = field.sample_surface_at_each(&points);
            let distances = field.distance_within_at_each(&points, 0.05);
            let weights = field.weights_of_each(&points, 0.1);
            let owners = [index as u8; 201];
            for (at, polar) in field.polar_of_each(&points, &owners).enumerate() {
                let (point, alone) = (points[at], field.sample_surface(points[at]));
                assert_eq!(
                    (samples[at].distance, samples[at].gradient),
                    (alone.distance, alone.gradient)
                );
                assert_eq!(distances[at], field.distance_within(point, 0.05));
                assert_eq!(weights[at], field.weights(point));
                assert_eq!(polar, chain.polar(point));
            }
        }
    }
}
