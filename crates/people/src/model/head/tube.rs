//! Smooth lines through points, and tubes swept along them. Millimetres.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::detail::Detail;
use super::patch::{Patch, PatchPoint, share};
use crate::maths::{Curve, mix};

/// Points along a natural cubic spline through `places`, with centripetal knots. A closed one ends where it
/// starts.
pub(in crate::model) fn smooth_line(places: &[Vec3], closed: bool, detail: Detail) -> Vec<Vec3> {
    // A loop runs on past both of its ends, so that they meet smoothly.
    let count = places.len();
    let extra = if closed { 3 } else { 0 };
    let spans = count - usize::from(!closed);
    let mut knots = vec![(0.0, places[(count * 3 - extra) % count])];
    for index in 1..=spans + 2 * extra {
        let (reached, before) = knots[index - 1];
        let place = places[(index + count * 3 - extra) % count];
        knots.push((reached + before.distance(place).sqrt() + 0.01, place));
    }
    let curve = Curve::natural(knots.iter().copied());
    let steps = detail.steps(3 * spans, spans.min(6)).min(64);
    let start = knots[extra].0;
    let end = knots[extra + spans].0;
    let mut line: Vec<Vec3> = (0..=steps)
        .map(|step| curve.at(mix(start, end, share(step, steps))))
        .collect();
    line[steps] = if closed { line[0] } else { line[steps] };
    line
}

/// A tube of elliptical section along `line`, capped unless it is a loop. `swell` scales `size` along it, and the
/// section's depth points away from `centre`.
pub(in crate::model) fn wire(
    line: &[Vec3],
    size: Vec2,
    swell: &[f32],
    centre: Vec3,
    detail: Detail,
) -> Patch {
    let last = line.len() - 1;
    let sides = detail.steps(if size.x > 3.0 { 8 } else { 5 }, 4);
    let ends = usize::from(line[0] != line[last]);
    let swell = (swell.len() > 1).then(|| Curve::even(swell.iter().copied()));
    Patch::new(line.len() + 2 * ends, sides + 1, |row, column| {
        let index = row.saturating_sub(ends).min(last);
        let (before, after) = match ends {
            0 => ((index + last - 1) % last, index % last + 1),
            _ => (index.saturating_sub(1), (index + 1).min(last)),
        };
        let heading = (line[after] - line[before]).normalize_or(Vec3::Y);
        let side = heading
            .cross(line[index] - centre)
            .normalize_or(heading.any_orthonormal_vector());
        let out = side.cross(heading);
        let (across, above) = (TAU * share(column, sides)).sin_cos();
        let size = size
            * swell
                .as_ref()
                .map_or(1.0, |swell| swell.at(share(index, last)).max(0.02));
        let (offset, normal) = match row.abs_diff(index + ends) {
            0 => (
                side * across * size.x + out * above * size.y,
                side * across * size.y + out * above * size.x,
            ),
            _ => [heading * if row == 0 { -0.6 } else { 0.6 } * size.min_element(); 2].into(),
        };
        PatchPoint {
            position: line[index] + offset,
            normal,
            uv: Vec2::new(share(index, last), 0.1 * share(column, sides)),
            openness: 1.0,
        }
    })
}
