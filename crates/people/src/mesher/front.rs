//! A front, which is a ring of vertices round a chain, and the rings that it advances through.

use super::spacing::{RingSpacing, StepCounts};
use crate::body::{Chain, Polar};
use crate::maths::mix;

/// Vertices in order of u, with their places on the chain. A closed ring ends with its first vertex again,
/// half a ring runs from the front of the midplane to its back, and an apex is one vertex.
#[derive(Clone, Debug)]
pub(super) struct Front {
    pub vertices: Vec<u32>,
    pub places: Vec<Polar>,
}

/// The shape of a seam or a pole at one end of a chain. Rings near a seam follow its shape, and flatten with
/// distance.
struct EndProfile {
    /// For each of its vertices, u and the number of steps from the first pole.
    steps: Vec<(f32, f32)>,
    mean: f32,
}

impl EndProfile {
    fn new(along: &StepCounts, seam: Option<&Front>, pole: f32) -> Self {
        let pole = [Polar { u: 0.0, row: pole }, Polar { u: 1.0, row: pole }];
        let places = seam.map_or(pole.as_slice(), |seam| &seam.places);
        let steps: Vec<_> = places
            .iter()
            .map(|place| (place.u, along.before(place.row)))
            .collect();
        let area: f32 = steps
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1) / 2.0)
            .sum();
        Self {
            mean: area / steps[steps.len() - 1].0,
            steps,
        }
    }

    /// How many steps the seam is ahead of its own mean at `u`.
    fn lead(&self, u: f32) -> f32 {
        let next = self
            .steps
            .partition_point(|step| step.0 < u)
            .clamp(1, self.steps.len() - 1);
        let from = self.steps[next - 1];
        let to = self.steps[next];
        mix(from.1, to.1, (u - from.0) / (to.0 - from.0)) - self.mean
    }

    /// The number of steps over which rings flatten. It is twice the greatest lead, so their spacing is halved at
    /// most.
    fn reach(&self) -> f32 {
        self.steps.iter().fold(1e-3, |most, step| {
            most.max(2.0 * (step.1 - self.mean).abs())
        })
    }
}

/// The places of every ring between a chain's seams. An end with no seam gets an apex.
pub(super) fn plan_rings(
    chain: &Chain,
    tolerance: f32,
    start: Option<&Front>,
    end: Option<&Front>,
) -> Vec<Vec<Polar>> {
    let along = StepCounts::along(chain, tolerance);
    let round = RingSpacing::new(chain, tolerance);
    let last_row = chain.layout.grid.last_row();
    let first = EndProfile::new(&along, start, 0.0);
    let last = EndProfile::new(&along, end, last_row);
    let span = last.mean - first.mean;
    let crowded = first.reach() + last.reach() > span;
    let fade = |end: &EndProfile, steps: f32| {
        (1.0 - steps / if crowded { span } else { end.reach() }).max(0.0)
    };
    let count = (span.round() as usize).max(2);
    let ring = |ring: usize| {
        let steps = span * ring as f32 / count as f32;
        let near_first = fade(&first, steps);
        let near_last = fade(&last, span - steps);
        let level = first.mean + steps;
        let row = along.place(level);
        let is_flat = near_first == 0.0 && near_last == 0.0;
        let bent =
            |u: f32| along.place(level + near_first * first.lead(u) + near_last * last.lead(u));
        round
            .at(row)
            .into_iter()
            .map(|u| Polar {
                u,
                row: if is_flat { row } else { bent(u) },
            })
            .collect()
    };
    let apex = |seam: Option<&Front>, row: f32| seam.is_none().then(|| vec![Polar { u: 0.0, row }]);
    apex(start, 0.0)
        .into_iter()
        .chain((1..count).map(ring))
        .chain(apex(end, last_row))
        .collect()
}
