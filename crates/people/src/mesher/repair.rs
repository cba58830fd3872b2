//! Repairs triangles that are folded over or have no area, by flipping an edge, moving a vertex or collapsing an
//! edge. The mesh stays a manifold of the same genus.

use glam::{Vec3A, Vec3Swizzles, Vec4};

use super::Point;
use super::project::Projector;
use super::topology::{Topology, next, previous};

/// A triangle whose [`facing`] is below this is repaired.
pub(super) const LEAST_FACING: f32 = 0.35;
const MOST_ROUNDS: usize = 6;

/// The cosine between a triangle's normal and the mean of its vertices'. A sliver's normal is unreliable, so its
/// score falls toward 0.
#[inline]
pub(super) fn facing([first, second, third]: [Point; 3]) -> f32 {
    const SLIVER: f32 = 0.01;
    let sides = [
        second.position - first.position,
        third.position - second.position,
        first.position - third.position,
    ];
    let squares = Vec4::new(
        sides[0].length_squared(),
        sides[1].length_squared(),
        sides[2].length_squared(),
        1e-12,
    );
    let longest_squared = squares.max_element();
    let area = sides[0].cross(sides[1]);
    let normals = first.normal + second.normal + third.normal;
    let facing = area.dot(normals)
        / (area.length().max(SLIVER * longest_squared) * normals.length().max(1.0));
    // With an edge on the midplane, a triangle that faces sideways folds onto its own mirror image.
    if u8::from(first.on_midplane())
        + u8::from(second.on_midplane())
        + u8::from(third.on_midplane())
        == 2
    {
        return facing.min(1.2 * area.yz().length() / area.length().max(1e-16));
    }
    facing
}

pub(super) fn repair(mesh: &mut Topology, projector: &Projector) {
    for _ in 0..MOST_ROUNDS {
        let mut is_unsound = false;
        let mut has_changed = false;
        for first in (0..mesh.len()).step_by(3) {
            if mesh.exists(first) && facing(mesh.triangle(first)) < LEAST_FACING {
                let after = repair_triangle(mesh, projector, first);
                is_unsound |= after.is_none_or(|facing| facing < LEAST_FACING);
                has_changed |= after.is_some();
            }
        }
        if !(is_unsound && has_changed) {
            break;
        }
    }
}

enum RepairEdit {
    Flip(usize),
    Move(u32, Point),
    Collapse(usize),
}

/// Tries flips, then moves, then collapses, and makes the first that brings every triangle that it touches over
/// [`LEAST_FACING`]; failing that, the best. Returns the worst facing after the edit, or `None` if no edit helps.
fn repair_triangle(mesh: &mut Topology, projector: &Projector, first: usize) -> Option<f32> {
    let edges = [first, next(first), previous(first)];
    let both_ways = edges
        .into_iter()
        .flat_map(|edge| [Some(edge), mesh.twin(edge)])
        .flatten();
    let candidates = (edges.into_iter().filter_map(|edge| try_flip(mesh, edge)))
        .chain(
            edges
                .into_iter()
                .filter_map(|edge| try_move(mesh, projector, edge)),
        )
        .chain(both_ways.filter_map(|edge| try_collapse(mesh, edge)));
    let mut best: Option<(f32, RepairEdit)> = None;
    for (before, after, edit) in candidates {
        if after > before + 0.02 && best.as_ref().is_none_or(|best| after > best.0) {
            best = Some((after, edit));
            if after > LEAST_FACING {
                break;
            }
        }
    }
    let (after, edit) = best?;
    match edit {
        RepairEdit::Flip(edge) => mesh.flip(edge),
        RepairEdit::Move(vertex, point) => mesh.points[vertex as usize] = point,
        RepairEdit::Collapse(edge) => mesh.collapse(edge),
    }
    Some(after)
}

/// The worst facing before an edit, the worst after it, and the edit.
type Candidate = Option<(f32, f32, RepairEdit)>;

fn try_flip(mesh: &Topology, edge: usize) -> Candidate {
    let [from, to, left] = mesh.triangle(edge);
    let [_, _, right] = mesh.triangle(mesh.twin(edge)?);
    let before = facing([from, to, left]).min(facing([to, from, right]));
    let after = facing([right, left, from]).min(facing([left, right, to]));
    mesh.can_flip(edge)
        .then_some((before, after, RepairEdit::Flip(edge)))
}

/// The worst facing of the triangles round the vertex that `edge` leaves, if that vertex were at `point`. Triangles
/// that also touch the vertex `without` are left out.
fn worst_round(mesh: &Topology, edge: usize, point: Point, without: Option<u32>) -> f32 {
    let kept = mesh
        .fan(edge)
        .filter(|&spoke| without.is_none_or(|gone| !mesh.corners(spoke).contains(&gone)));
    kept.map(|spoke| mesh.triangle(spoke))
        .map(|[_, second, third]| facing([point, second, third]))
        .fold(1.0, f32::min)
}

/// Laplacian smoothing of the vertex that `edge` leaves, projected back onto the surface.
fn try_move(mesh: &Topology, projector: &Projector, edge: usize) -> Candidate {
    let [old, ..] = mesh.triangle(edge);
    let rim = mesh
        .fan(edge)
        .flat_map(|spoke| [1, 2].map(|corner| mesh.triangle(spoke)[corner]));
    let (sum, count) = (rim.filter(|point| !old.on_midplane() || point.on_midplane()))
        .fold((Vec3A::ZERO, 0.0), |(sum, count), point| {
            (sum + point.position, count + 1.0)
        });
    let point = projector.project(old.position.lerp(sum / count, 0.7));
    let before = worst_round(mesh, edge, old, None);
    let after = worst_round(mesh, edge, point, None);
    (count > 0.0).then_some((before, after, RepairEdit::Move(mesh.from(edge), point)))
}

fn try_collapse(mesh: &Topology, edge: usize) -> Candidate {
    let [from, to, _] = mesh.triangle(edge);
    let before = worst_round(mesh, edge, from, None);
    let after = worst_round(mesh, edge, to, Some(mesh.from(next(edge))));
    (after > before && mesh.can_collapse(edge)).then_some((
        before,
        after,
        RepairEdit::Collapse(edge),
    ))
}
