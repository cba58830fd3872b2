//! Bringing every edge within tolerance.
//!
//! Rings are planned from heightmaps, which show neither the fillets between chains nor relief that lies
//! between two rings. So each edge that may sag is measured, and is flipped or split if it does.

use super::Point;
use super::project::Projector;
use super::repair::{LEAST_FACING, facing};
use super::topology::{Topology, next, previous};
use crate::body::Sample;

/// An edge may sag by this many tolerances. The middle of a triangle sags a third more than its edges.
const MOST_SAG: f32 = 1.4;
/// The same for an edge across a hollow. It is less, because most hollows are saddles, whose error no offset along
/// the normal reduces.
const MOST_BRIDGE: f32 = 0.9;
/// An edge is measured against the field only if [`likely_sag`] is over this fraction of its limit, or if it is
/// long.
const WORTH_MEASURING: f32 = 0.8;
const MOST_PASSES: usize = 12;

/// An estimate of an edge's sag that needs no field: the most that a cubic would bow from the chord, if it were
/// tangent to the surface at both ends.
fn likely_sag(from: Point, to: Point) -> f32 {
    let chord = to.position - from.position;
    (from.normal.dot(chord).abs() + to.normal.dot(chord).abs()) / 8.0
}

/// 1 for an equilateral triangle, 0 for one with no area.
fn shape_quality([first, second, third]: [Point; 3]) -> f32 {
    let sides = [
        second.position - first.position,
        third.position - second.position,
        first.position - third.position,
    ];
    let squares: f32 = sides.iter().map(|side| side.length_squared()).sum();
    12_f32.sqrt() * sides[0].cross(sides[1]).length() / squares.max(1e-16)
}

pub(super) fn refine(mesh: &mut Topology, projector: &Projector) {
    for edge in 0..mesh.len() {
        if mesh.twin(edge).is_some_and(|twin| twin > edge) {
            improve(mesh, projector, edge);
        }
    }
    let mut sagging: Vec<(f32, usize, [u32; 3], Sample)> = Vec::new();
    for _ in 0..MOST_PASSES {
        for edge in 0..mesh.len() {
            if !mesh.is_settled(edge) && mesh.twin(edge).is_none_or(|twin| twin > edge) {
                match measure(mesh, projector, edge) {
                    Some((length, sample)) => {
                        sagging.push((length, edge, mesh.corners(edge), sample))
                    }
                    None => mesh.settle(edge),
                }
            }
        }
        if sagging.is_empty() {
            break;
        }
        // Splitting the longest first keeps triangles well shaped, and often fixes the shorter edges beside them.
        sagging.sort_unstable_by(|first, second| second.0.total_cmp(&first.0));
        for (_, edge, corners, sample) in sagging.drain(..) {
            if mesh.corners(edge) == corners {
                split(mesh, projector, edge, sample);
            }
        }
    }
}

/// The metres by which an edge may sag.
fn limit(mesh: &Topology, projector: &Projector, edge: usize) -> f32 {
    let (from, to) = mesh.ends(edge);
    let is_hollow = (to.normal - from.normal).dot(to.position - from.position) < 0.0;
    (if is_hollow { MOST_BRIDGE } else { MOST_SAG }) * projector.tolerance(mesh.owner(edge))
}

/// An edge's length and the field at its middle, if it sags too far.
fn measure(mesh: &Topology, projector: &Projector, edge: usize) -> Option<(f32, Sample)> {
    let (from, to) = mesh.ends(edge);
    let limit = limit(mesh, projector, edge);
    let length = from.position.distance(to.position);
    // Between the thighs, a triangle on a long midplane edge can face its own mirror image and leave a slit, even
    // within tolerance. Such an edge gets a limit of 1 mm.
    let is_slot =
        from.on_midplane() && to.on_midplane() && facing(mesh.triangle(edge)) < LEAST_FACING;
    let limit = if is_slot { limit.min(0.001) } else { limit };
    if likely_sag(from, to) < WORTH_MEASURING * limit && length < 60.0 * limit
        || length < 2.0 * limit
    {
        return None;
    }
    let (error, sample) = projector.error((from.position + to.position) / 2.0);
    (error > limit).then_some((length, sample))
}

fn split(mesh: &mut Topology, projector: &Projector, edge: usize, sample: Sample) {
    let (from, to) = mesh.ends(edge);
    let middle = (from.position + to.position) / 2.0;
    let point = projector.project_from(middle, sample);
    // At a crease the middle projects to near one end, so splitting would never stop.
    let nearest_end = point
        .position
        .distance(from.position)
        .min(point.position.distance(to.position));
    if nearest_end < 0.2 * from.position.distance(to.position) {
        return mesh.settle(edge);
    }
    let spoke = mesh.split(edge, point);
    let mut rim = [0; 4];
    let count = rim
        .iter_mut()
        .zip(mesh.fan(spoke))
        .map(|(slot, spoke)| *slot = next(spoke))
        .count();
    for &edge in &rim[..count] {
        improve(mesh, projector, edge);
    }
}

/// Flips an edge if the other diagonal sags less, or if it sags little enough and gives better-shaped triangles.
fn improve(mesh: &mut Topology, projector: &Projector, edge: usize) {
    let Some(twin) = mesh
        .twin(edge)
        .filter(|&twin| mesh.owner(twin) == mesh.owner(edge))
    else {
        return;
    };
    let [from, to, left] = mesh.triangle(edge);
    let right = mesh.points[mesh.from(previous(twin)) as usize];
    let before = [[from, to, left], [to, from, right]];
    let after = [[right, left, from], [left, right, to]];
    let sag = likely_sag(from, to);
    let other_sag = likely_sag(left, right);
    let limit = limit(mesh, projector, edge);
    let is_longer = left.position.distance_squared(right.position)
        > 0.9 * from.position.distance_squared(to.position);
    if other_sag > sag.max(0.7 * limit) || (is_longer && sag <= limit) {
        return;
    }
    let worst =
        |pair: [[Point; 3]; 2], score: fn([Point; 3]) -> f32| score(pair[0]).min(score(pair[1]));
    let gain = worst(after, shape_quality) / worst(before, shape_quality).max(1e-6);
    let worthwhile = if sag > limit && other_sag < 0.8 * sag {
        gain > 0.5
    } else {
        gain > 1.15
    };
    if worthwhile && worst(after, facing) > worst(before, facing).min(0.7) && mesh.can_flip(edge) {
        mesh.flip(edge);
    }
}
