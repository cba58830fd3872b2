//! Laying a meshed half out in its texture atlas, and mirroring it into a whole.
//!
//! Each chain has a rectangle with u across it and progress from pole to pole down it, so a texel means the
//! same `(bone, u, v)` on every body and at every θ. The right half of a person mirrors the atlas too.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use super::{Mesh, Vertex};
use crate::body::{Chain, ChainLayout, Field, Polar};
use crate::catalog::Bone;
use crate::maths::MIRROR;
use crate::mesher::{Shell, SkinnedMesh, SkinnedVertex};

/// A limb's texture seam runs down its inner side.
const LIMB_SEAM: f32 = 0.75;
/// Turns of spare texture either side of that seam, for the triangles that straddle it.
const LIMB_OVERLAP: f32 = 0.1;
/// The share of a rectangle left free at each edge, so that filtering does not reach a neighbour.
const GUTTER: f32 = 0.015;

/// The part of a chain's rectangle that the body's left half uses: its range of u, then its least and greatest
/// corners.
pub(super) fn chart(layout: &ChainLayout) -> ((f32, f32), Vec2, Vec2) {
    let [left, top, right, bottom] = layout.atlas;
    let gutter = GUTTER * Vec2::new(right - left, bottom - top);
    let least = Vec2::new(left, top) + gutter;
    let most = Vec2::new(right, bottom) - gutter;
    if layout.symmetric {
        ((0.0, 0.5), Vec2::new(0.5, least.y), most)
    } else {
        (
            (LIMB_SEAM - 1.0 - LIMB_OVERLAP, LIMB_SEAM + LIMB_OVERLAP),
            least,
            most,
        )
    }
}

fn uv(layout: &ChainLayout, u: f32, row: f32) -> Vec2 {
    let ((first, last), least, most) = chart(layout);
    let share = Vec2::new(
        ((u - first) / (last - first)).clamp(0.0, 1.0),
        layout.grid.progress(row),
    );
    least + (most - least) * share
}

/// The place in the atlas of a point of either side, on a chain that lies on the midplane.
pub(super) fn place_on(chain: &Chain, position: Vec3) -> Vec2 {
    let Polar { u, row } = chain.polar(position.with_x(position.x.abs()).into());
    let left = uv(&chain.layout, u - f32::from(u >= LIMB_SEAM), row);
    left.with_x(if position.x < 0.0 {
        1.0 - left.x
    } else {
        left.x
    })
}

/// A triangle's u at each corner, made continuous across the seam and round the poles.
pub(super) fn unwrap(layout: &ChainLayout, places: [Polar; 3]) -> [f32; 3] {
    let mut turns = places.map(|place| place.u - f32::from(place.u >= LIMB_SEAM));
    let is_pole = places.map(|place| place.row < 0.05 || place.row > layout.grid.last_row() - 0.05);
    let first = turns[usize::from(is_pole[0])];
    turns = turns.map(|u| {
        if layout.symmetric {
            u.clamp(0.0, 0.5)
        } else {
            u - (u - first).round()
        }
    });
    if let Some(pole) = is_pole.iter().position(|&is_pole| is_pole) {
        turns[pole] = (turns[(pole + 1) % 3] + turns[(pole + 2) % 3]) / 2.0;
    }
    let excess = (turns.iter().sum::<f32>() / 3.0 - LIMB_SEAM + 0.5).round();
    turns.map(|u| u - excess)
}

fn vertex(chain: &Chain, source: &SkinnedVertex, place: Polar, openness: f32) -> Vertex {
    let layout = &chain.layout;
    let frame = &chain.layout.frame;
    let (outward, forward) = (TAU * place.u).sin_cos();
    let round =
        (frame.axes * Vec3A::new(forward, 0.0, -outward)).reject_from_normalized(source.normal);
    let tangent = round
        .try_normalize()
        .unwrap_or_else(|| source.normal.any_orthonormal_vector());
    let along = frame.locate(source.position).y;
    let (joints, weights) = source.weights.to_bytes();
    Vertex {
        position: source.position.into(),
        normal: source.normal.into(),
        tangent: tangent.extend(frame.axes.determinant().signum()).into(),
        uv: uv(layout, place.u, place.row),
        pattern_uv: Vec2::new(place.u * TAU * layout.grid.radius, along) * frame.girth,
        joints,
        weights,
        // Fingers shade each other as they lie at rest, and seldom lie so.
        openness: if Bone::ALL[usize::from(joints[0])].is_of_digit() {
            0.55 + 0.45 * openness
        } else {
            openness
        },
    }
}

/// Both halves of a shell that was meshed from `field`, weighted by `body`.
pub(super) fn mesh(shell: &Shell, field: &Field, body: &Field) -> Mesh {
    let half = SkinnedMesh::new(shell, field, body);
    let openness = shell.openness(field);
    let mut mesh = Mesh::default();
    // For each point: its place on the last chain that used it, and the last vertex that was made from it.
    let mut places = vec![(u8::MAX, Polar::default()); half.vertices.len()];
    let mut latest: Vec<Option<(u8, f32, u32)>> = vec![None; half.vertices.len()];
    let mut sources: Vec<&SkinnedVertex> = Vec::new();
    for (corners, &owner) in half.triangles.iter().zip(&shell.owners) {
        let chain = &field.chains[usize::from(owner)];
        let corners = corners.map(|corner| corner as usize);
        let on_chain = corners.map(|corner| {
            if places[corner].0 != owner {
                places[corner] = (owner, chain.polar(half.vertices[corner].position));
            }
            places[corner].1
        });
        let turns = unwrap(&chain.layout, on_chain);
        let triangle = [0, 1, 2].map(|side| {
            let source = &half.vertices[corners[side]];
            let place = Polar {
                u: turns[side],
                ..on_chain[side]
            };
            if let Some((chart, u, index)) = latest[corners[side]]
                && chart == owner
                && (u - place.u).abs() < 1e-4
            {
                return index;
            }
            latest[corners[side]] = Some((owner, place.u, mesh.vertices.len() as u32));
            mesh.vertices
                .push(vertex(chain, source, place, openness[corners[side]]));
            sources.push(source);
            mesh.vertices.len() as u32 - 1
        });
        mesh.triangles.push(triangle);
    }
    add_mirror_image(&mut mesh, &sources);
    mesh
}

fn add_mirror_image(mesh: &mut Mesh, sources: &[&SkinnedVertex]) {
    let vertices = mesh.vertices.len();
    let triangles = mesh.triangles.len();
    mesh.vertices.extend_from_within(..);
    for (vertex, source) in mesh.vertices[vertices..].iter_mut().zip(sources) {
        // Rounded weights are not symmetric, so a vertex on the midplane and its copy keep the very same ones.
        if vertex.position.x != 0.0 {
            (vertex.joints, vertex.weights) = source.weights.mirrored().to_bytes();
            vertex.position *= MIRROR;
        }
        vertex.normal *= MIRROR;
        vertex.tangent = [
            vertex.tangent[0],
            -vertex.tangent[1],
            -vertex.tangent[2],
            vertex.tangent[3],
        ];
        vertex.uv.x = 1.0 - vertex.uv.x;
        vertex.pattern_uv.x *= -1.0;
    }
    mesh.triangles.extend_from_within(..);
    for triangle in &mut mesh.triangles[triangles..] {
        *triangle = [2, 1, 0].map(|corner| triangle[corner] + vertices as u32);
    }
}
