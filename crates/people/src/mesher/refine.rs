//! Bringing every edge within tolerance.
//!
//! Rings are planned from heightmaps, which show neither the fillets between chains nor relief that lies
//! between two rings. So each edge that may sag is measured, and is flipped or split if it does.

use glam::Vec3A;

use super::Point;
use super::project::Projector;
use super::repair::{LEAST_FACING, facing};
use super::topology::{Topology, next, previous};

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
    for edge in mesh.edges_where(|_| true) {
        improve(mesh, projector, edge);
    }
    for _ in 0..MOST_PASSES {
        let mut sagging = find_sagging(mesh, projector);
        if sagging.is_empty() {
            break;
        }
        // Splitting the longest first keeps triangles well shaped, and often fixes the shorter edges beside them.
        sagging.sort_unstable_by(|(first, _), (second, _)| second.length.total_cmp(&first.length));
        for (Suspect { edge, corners, .. }, middle) in sagging {
            if mesh.corners(edge) == corners {
                split(mesh, projector, edge, middle);
            }
        }
    }
}

/// An edge that may sag too far.
struct Suspect {
    edge: usize,
    /// Of its triangle, by which to tell that it has been changed.
    corners: [u32; 3],
    length: f32,
    limit: f32,
}

/// The edges that sag too far, each with the point of the surface for its middle. All others are settled.
fn find_sagging(mesh: &mut Topology, projector: &Projector) -> Vec<(Suspect, Point)> {
    let mut suspects = Vec::new();
    let mut middles: Vec<Vec3A> = Vec::new();
    for edge in mesh.edges_where(|edge| !mesh.is_settled(edge)) {
        let Some(suspect) = suspect(mesh, projector, edge) else {
            mesh.settle(edge);
            continue;
        };
        let (from, to) = mesh.ends(edge);
        middles.push((from.position + to.position) / 2.0);
        suspects.push(suspect);
    }
    let samples = projector.field.sample_surface_at_each(&middles);
    let measured = suspects.into_iter().zip(middles.into_iter().zip(samples));
    let (sagging, (middles, samples)): (Vec<_>, (Vec<_>, Vec<_>)) = measured
        .filter(|(suspect, (_, sample))| {
            let sags = sample.distance.abs() / sample.gradient.length().max(0.1) > suspect.limit;
            if !sags {
                mesh.settle(suspect.edge);
            }
            sags
        })
        .unzip();
    sagging
        .into_iter()
        .zip(projector.project_each(middles, samples))
        .collect()
}

/// The metres by which an edge may sag.
fn limit(mesh: &Topology, projector: &Projector, edge: usize) -> f32 {
    let (from, to) = mesh.ends(edge);
    let is_hollow = (to.normal - from.normal).dot(to.position - from.position) < 0.0;
    (if is_hollow { MOST_BRIDGE } else { MOST_SAG }) * projector.tolerance(mesh.owner(edge))
}

/// `None` if an edge's ends show that it need not be measured against the field.
fn suspect(mesh: &Topology, projector: &Projector, edge: usize) -> Option<Suspect> {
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
    Some(Suspect {
        edge,
        corners: mesh.corners(edge),
        length,
        limit,
    })
}

fn split(mesh: &mut Topology, projector: &Projector, edge: usize, point: Point) {
    let (from, to) = mesh.ends(edge);
    // At a crease the middle projects to near one end, so splitting would never stop.
    let nearest_end = point
        .position
        .distance(from.position)
        .min(point.position.distance(to.position));
    let length = from.position.distance(to.position);
    // In a cleft on the midplane, many middles project to one place.
    let mut opposite = [Some(edge), mesh.twin(edge)]
        .into_iter()
        .flatten()
        .map(|side| mesh.triangle(side)[2]);
    let is_taken = opposite.any(|corner| corner.position.distance(point.position) < 0.03 * length);
    if nearest_end < 0.2 * length || is_taken {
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
