//! Colours and lines for diagrams. They use the ordinary cloth material, so the renderer needs no special case.
//!
//! A vertex is tinted by setting its UV to a point of a colour wheel. UVs are interpolated across a triangle, so
//! opposite hues blend through the grey at the wheel's centre.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::model::{Cloth, Material, Mesh, Surface, Vertex};
use crate::paint::PackedPicture;

const CLAY: Vec3 = Vec3::splat(0.42);
/// The radius of the wheel's rim, in UV.
const RIM: f32 = 0.45;
const CHECKS: u32 = 32;

/// A point of the colour wheel, within 1 of its centre.
pub(super) type Tint = Vec2;

/// The fully saturated hue at `turns` round the wheel, from red at 0 toward yellow.
pub(super) fn hue(turns: f32) -> Tint {
    Vec2::from_angle(TAU * turns)
}

/// A hue for each number. They are the golden angle apart, so near numbers get very different hues.
pub(super) fn distinct(number: usize) -> Tint {
    hue(0.58 + 0.381_966 * number as f32)
}

/// Grey at 0, then blue, green and yellow, to red at 1.
pub(super) fn heat(share: f32) -> Tint {
    let share = share.clamp(0.0, 1.0);
    hue(0.66 * (1.0 - share)) * (8.0 * share).min(1.0)
}

pub(super) fn tint(vertex: &mut Vertex, tint: Tint) {
    vertex.uv = 0.5 + RIM * tint;
}

/// Adds a triangle of one tint, which shares no vertex.
pub(super) fn add_face(mesh: &mut Mesh, mut corners: [Vertex; 3], colour: Tint) {
    corners.iter_mut().for_each(|corner| tint(corner, colour));
    mesh.triangles
        .push([0, 1, 2].map(|corner| mesh.vertices.len() as u32 + corner));
    mesh.vertices.extend(corners);
}

/// The material for vertices that have been tinted.
pub(super) fn wheel() -> Material {
    static WHEEL: LazyLock<Arc<PackedPicture>> = LazyLock::new(|| {
        picture(128, |uv| {
            let tint = (uv - 0.5) / RIM;
            CLAY.lerp(
                rainbow(tint.to_angle() / TAU),
                tint.length().min(1.0).sqrt(),
            )
        })
    });
    printed(&WHEEL)
}

/// The material for vertices with their own UVs: a checkerboard whose hue changes with u, and which pales with v.
pub(super) fn checks() -> Material {
    static BOARD: LazyLock<Arc<PackedPicture>> = LazyLock::new(|| {
        picture(16 * CHECKS, |uv| {
            let check = (uv * CHECKS as f32).floor();
            let colour = rainbow(check.x / CHECKS as f32)
                .lerp(Vec3::splat(0.8), 0.4 * check.y / CHECKS as f32);
            colour
                * if check.element_sum() % 2.0 == 0.0 {
                    1.0
                } else {
                    0.3
                }
        })
    });
    printed(&BOARD)
}

/// Ribbons `width` metres wide along edges, which move with the skin beneath them.
pub(super) fn lines(
    edges: impl IntoIterator<Item = [Vertex; 2]>,
    width: f32,
    colour: Vec3,
) -> Surface {
    let mut mesh = Mesh::default();
    for ends @ [from, to] in edges {
        let first = mesh.vertices.len() as u32;
        let along = to.position - from.position;
        for (end, side) in ends.into_iter().flat_map(|end| [(end, -0.5), (end, 0.5)]) {
            let shift =
                (end.normal * 0.5 + end.normal.cross(along).normalize_or_zero() * side) * width;
            mesh.vertices.push(Vertex {
                position: end.position + shift,
                openness: 1.0,
                ..end
            });
        }
        mesh.triangles
            .extend([[0, 2, 1], [1, 2, 3]].map(|corners| corners.map(|corner| first + corner)));
    }
    Surface::new(mesh, Material::Cloth(matt(colour)))
}

fn rainbow(turns: f32) -> Vec3 {
    let channel =
        |lead: f32| (((turns - lead).rem_euclid(1.0) - 0.5).abs() * 6.0 - 1.0).clamp(0.0, 1.0);
    Vec3::from([0.0, 1.0 / 3.0, 2.0 / 3.0].map(channel)).powf(2.0) * 0.72 + 0.025
}

fn picture(side: u32, colour: impl Fn(Vec2) -> Vec3) -> Arc<PackedPicture> {
    Arc::new(PackedPicture::new(&RgbaImage::from_fn(
        side,
        side,
        |x, y| {
            let levels = colour((Vec2::new(x as f32, y as f32) + 0.5) / side as f32)
                .powf(0.5)
                .extend(1.0)
                * 255.0;
            Rgba(levels.to_array().map(|level| level as u8))
        },
    )))
}

fn matt(colour: Vec3) -> Cloth {
    Cloth {
        sheen: 0.0,
        grain: 0.0,
        ..Cloth::plain([colour; 3])
    }
}

fn printed(picture: &Arc<PackedPicture>) -> Material {
    Material::Cloth(Cloth {
        print: Some(Arc::clone(picture)),
        ..matt(CLAY)
    })
}
