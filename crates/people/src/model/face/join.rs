//! Makes room for the mask in the polar mesh.
//!
//! The head is star-shaped, so a stereographic projection from its middle lays the face flat without folding it. There
//! the triangles under and near the mask's outline are removed, and the ring between the hole and the outline is filled
//! by a constrained Delaunay triangulation.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec3Swizzles};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::plane::{distance_to, encloses};
use crate::body::Field;
use crate::mesher::{Point, Shell};

/// Millimetres, in head space.
const MIDDLE: Vec3 = Vec3::new(0.0, -25.0, 5.0);
/// Nothing lower in head space can be part of the face.
const LOWEST: f32 = -150.0;
/// Vertices nearer the outline than this share of its mean step are removed, or they would make slivers.
const CLEARANCE: f32 = 0.45;

/// `outline` runs from the brow to the chin, in the rest pose. Returns false, with `skin` unchanged, unless the skin
/// under the mask is one sheet that reaches past the outline all round.
pub(super) fn make_room(
    skin: &mut Shell,
    field: &Field,
    skull: usize,
    to_head: Affine3A,
    outline: &[Vec3],
) -> bool {
    let flatten = |position: Vec3| {
        let point = to_head.transform_point3(position);
        let aim = point - MIDDLE;
        (point.y > LOWEST && aim.z > -0.3 * aim.length()).then(|| aim.xy() / (aim.length() + aim.z))
    };
    let flat: Vec<Option<Vec2>> = skin
        .points
        .iter()
        .map(|point| flatten(point.position.into()))
        .collect();
    let Some(border) = outline
        .iter()
        .map(|&point| flatten(point))
        .collect::<Option<Vec<Vec2>>>()
    else {
        return false;
    };
    let is_cut = cut(&skin.triangles, &flat, &border);
    let removed = skin
        .triangles
        .iter()
        .zip(&is_cut)
        .filter(|(_, is_cut)| **is_cut);
    let removed: Vec<[u32; 3]> = removed.map(|(corners, _)| *corners).collect();
    let first_new = skin.points.len() as u32;
    let Some(ring) = fill(&removed, &flat, &border, first_new) else {
        return false;
    };

    let mut is_kept = is_cut.iter().map(|is_cut| !is_cut);
    let mut owner_is_kept = is_kept.clone();
    skin.triangles.retain(|_| is_kept.next() == Some(true));
    skin.owners.retain(|_| owner_is_kept.next() == Some(true));
    for &position in outline {
        let position = Vec3A::from(position);
        let level = Vec3A::new(f32::from(position.x != 0.0), 1.0, 1.0);
        let normal = (field.sample(position).gradient * level).normalize_or(Vec3A::Z);
        skin.add_point(Point { position, normal });
    }
    ring.into_iter()
        .for_each(|corners| skin.add_triangle(corners, skull));
    skin.drop_unused_points();
    true
}

/// Whether each triangle overlaps the mask, or has a corner too near it.
fn cut(triangles: &[[u32; 3]], flat: &[Option<Vec2>], border: &[Vec2]) -> Vec<bool> {
    let length: f32 = border
        .windows(2)
        .map(|ends| ends[0].distance(ends[1]))
        .sum();
    let clearance = CLEARANCE * length / (border.len() - 1) as f32;
    let is_under = |point: Vec2| {
        encloses(border, point.with_x(point.x.max(1e-6))) || distance_to(border, point) < clearance
    };
    let under: Vec<bool> = flat
        .iter()
        .map(|point| point.is_some_and(is_under))
        .collect();
    let overlaps = |corners: &[u32; 3]| {
        let [Some(a), Some(b), Some(c)] = corners.map(|corner| flat[corner as usize]) else {
            return false;
        };
        let sides = [[a, b], [b, c], [c, a]];
        let is_near = |&point: &Vec2| {
            sides.iter().all(|&[from, to]| {
                (to - from).normalize_or_zero().perp_dot(point - from) > -0.5 * clearance
            })
        };
        let (least, most) = (a.min(b).min(c) - clearance, a.max(b).max(c) + clearance);
        let mut in_box = border
            .iter()
            .filter(|point| point.cmpgt(least).all() && point.cmplt(most).all());
        corners.iter().any(|&corner| under[corner as usize]) || in_box.any(is_near)
    };
    triangles.iter().map(overlaps).collect()
}

/// The triangles between the edge of those `removed` and the border, whose vertices are numbered from `first_new`.
fn fill(
    removed: &[[u32; 3]],
    flat: &[Option<Vec2>],
    border: &[Vec2],
    first_new: u32,
) -> Option<Vec<[u32; 3]>> {
    let place = |index: u32| match index.checked_sub(first_new) {
        Some(step) => border[step as usize],
        None => flat[index as usize].unwrap_or_default(),
    };
    let edges: BTreeSet<[u32; 2]> = removed
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
        .collect();
    let is_rim = |&[from, to]: &[u32; 2]| {
        !edges.contains(&[to, from]) && (place(from).x != 0.0 || place(to).x != 0.0)
    };
    let rim: Vec<[u32; 2]> = edges.iter().copied().filter(is_rim).collect();
    if rim.is_empty() || rim.iter().any(|&[from, _]| encloses(border, place(from))) {
        return None;
    }
    let outline = (first_new..)
        .take(border.len() - 1)
        .map(|from| [from, from + 1]);
    let sides: Vec<[u32; 2]> = rim.into_iter().chain(outline).collect();

    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f32>>::new();
    let mut handles = BTreeMap::new();
    let corners: Vec<u32> = sides
        .iter()
        .flatten()
        .copied()
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    for &corner in &corners {
        let handle = mesh
            .insert(Point2::new(place(corner).x, place(corner).y))
            .ok();
        handles.insert(
            corner,
            handle.filter(|handle| handle.index() == handles.len())?,
        );
    }
    let mut waiting = Vec::new();
    for [from, to] in sides.iter().map(|side| side.map(|corner| handles[&corner])) {
        mesh.can_add_constraint(from, to)
            .then(|| mesh.add_constraint(from, to))?;
    }
    for [from, to] in sides.iter().map(|side| side.map(|corner| handles[&corner])) {
        waiting.push(mesh.get_edge_from_neighbors(from, to)?.face().as_inner()?);
    }
    // The ring lies to the left of every side, and is flooded from them.
    let mut ring = BTreeMap::new();
    while let Some(face) = waiting.pop() {
        if ring
            .insert(
                face.index(),
                face.vertices().map(|vertex| corners[vertex.index()]),
            )
            .is_none()
        {
            let open = face
                .adjacent_edges()
                .into_iter()
                .filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
        }
    }
    Some(ring.into_values().collect())
}
