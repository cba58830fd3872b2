//! Lifts points of the chart onto the face: the bare head, its lips and folds, and then the nose.

use glam::Vec2;

use super::plane::distance_to;
use crate::body::Head;
use crate::catalog::face_formulas::{BarePoint, GridPoint, NosePoint, NoseRay, ReliefPoint};

/// The millimetres along a ray between which the nose's surface is sought.
const NOSE_REACH: (f32, f32) = (-1.0, 47.0);
/// They leave an interval of 0.4 mm, in which the field is taken to be straight.
const HALVINGS: usize = 7;

/// Each point of the chart on the skin, with its millimetres from `outline`.
pub(super) fn lift(
    head: &Head,
    measures: &[f32],
    outline: &[Vec2],
    chart: &[Vec2],
) -> Vec<(GridPoint, f32)> {
    let bare = |(&chart, depth): (&Vec2, f32)| BarePoint {
        chart,
        depth,
        inside: distance_to(outline, chart),
    };
    let bare: Vec<BarePoint> = chart.iter().zip(head.depths(chart)).map(bare).collect();
    let relief: Vec<ReliefPoint> = head.formulas.relief.run(measures, &bare);
    let near_nose = relief.iter().filter(|point| point.is_near_nose > 0.0);
    let rays = near_nose.map(|point| NoseRay {
        base: point.base,
        reach: 0.0,
    });
    let mut on_nose = push_out(head, measures, rays.collect()).into_iter();
    let lifted = |(point, bare): (&ReliefPoint, &BarePoint)| {
        let nose = (point.is_near_nose > 0.0).then(|| on_nose.next()).flatten();
        let NosePoint {
            point: position,
            openness,
        } = nose.unwrap_or(NosePoint {
            point: point.base,
            openness: 1.0,
        });
        (
            GridPoint {
                position,
                uv: point.uv,
                openness,
                ..GridPoint::default()
            },
            bare.inside,
        )
    };
    relief.iter().zip(&bare).map(lifted).collect()
}

/// Finds the nose's surface on every ray at once, by bisection and then one secant step.
fn push_out(head: &Head, measures: &[f32], mut rays: Vec<NoseRay>) -> Vec<NosePoint> {
    // For each ray, the reach and the gap at the inner end of its interval, and at the outer.
    let mut ends = vec![[(NOSE_REACH.0, -1.0), (NOSE_REACH.1, 1.0)]; rays.len()];
    for _ in 0..HALVINGS {
        for (ray, [inner, outer]) in rays.iter_mut().zip(&ends) {
            ray.reach = 0.5 * (inner.0 + outer.0);
        }
        let gaps: Vec<f32> = head.formulas.nose_gap.run(measures, &rays);
        for ((ends, ray), gap) in ends.iter_mut().zip(&rays).zip(gaps) {
            ends[usize::from(gap > 0.0)] = (ray.reach, gap);
        }
    }
    for (ray, [inner, outer]) in rays.iter_mut().zip(ends) {
        ray.reach = inner.0 + (outer.0 - inner.0) * inner.1 / (inner.1 - outer.1);
    }
    head.formulas.nose.run(measures, &rays)
}
