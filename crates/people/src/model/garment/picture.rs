//! Pictures painted over a panel: a mask with colour, and heights.
//!
//! A picture runs one turn across, from the chain's front toward its outer side, and from the panel's first
//! pole down to its last, as the body's painted layers do.

use glam::{Vec2, Vec3A, Vec4};
use image::{ImageBuffer, Pixel, RgbaImage};

use super::mask::FARTHEST;
use crate::body::{Chain, PolarGrid};
use crate::catalog::garment::Panel;
use crate::maths::{find_root, mix};

/// Bilinear, in the picture's own levels, at (u, v). Channels that it lacks are 0.
fn sample<P: Pixel>(
    picture: &ImageBuffer<P, Vec<P::Subpixel>>,
    grid: &PolarGrid,
    place: Vec2,
) -> Vec4
where
    f32: From<P::Subpixel>,
{
    let width = picture.width() as i32;
    let height = picture.height() as i32;
    let at = Vec2::new(
        place.x * width as f32,
        grid.progress(grid.row_at(place.y)) * height as f32,
    ) - 0.5;
    let corner = at.floor().as_ivec2();
    let share = at - at.floor();
    let [top, bottom] = [corner.y, corner.y + 1].map(|y| {
        let [left, right] = [corner.x, corner.x + 1].map(|x| {
            let levels = picture
                .get_pixel(x.rem_euclid(width) as u32, y.clamp(0, height - 1) as u32)
                .channels();
            Vec4::from_array(std::array::from_fn(|lane| {
                levels.get(lane).map_or(0.0, |&level| level.into())
            }))
        });
        left.lerp(right, share.x)
    });
    top.lerp(bottom, share.y)
}

/// Millimetres of painted height at (u, v).
pub(super) fn height(panel: &Panel, grid: &PolarGrid, place: Vec2) -> f32 {
    panel
        .heights
        .as_ref()
        .map_or(0.0, |(picture, (black, white))| {
            let levels = sample(picture, grid, place) / 65535.0;
            mix(*black, *white, levels.x) * levels.y
        })
}

/// The sRGB colour at (u, v).
pub(super) fn colour(picture: &RgbaImage, grid: &PolarGrid, place: Vec2) -> [u8; 3] {
    sample(picture, grid, place)
        .truncate()
        .to_array()
        .map(|level| level.round() as u8)
}

/// For each texel of a chain, millimetres to where the picture's alpha is a half: positive where it is more.
pub(super) fn mask(picture: &RgbaImage, chain: &Chain) -> Vec<f32> {
    let grid = &chain.layout.grid;
    let points = chain.texel_points();
    let place = |texel: usize| Vec2::new(grid.place(texel).u, grid.v_at(grid.place(texel).row));
    let excess = |place: Vec2| sample(picture, grid, place).w - 127.5;
    let is_cloth: Vec<bool> = (0..grid.len())
        .map(|texel| excess(place(texel)) > 0.0)
        .collect();
    let mut contour: Vec<Vec3A> = Vec::new();
    for texel in 0..grid.len() - grid.columns {
        let beside = texel - texel % grid.columns + (texel + 1) % grid.columns;
        let steps = [
            Vec2::X / grid.columns as f32,
            place(texel + grid.columns) - place(texel),
        ];
        for (next, step) in [beside, texel + grid.columns].into_iter().zip(steps) {
            if is_cloth[texel] != is_cloth[next] {
                let sign = if is_cloth[texel] { -1.0 } else { 1.0 };
                let share = find_root(
                    |share| sign * excess(place(texel) + step * share),
                    0.0,
                    1.0,
                    0.02,
                );
                contour.push(points[texel].lerp(points[next], share));
            }
        }
    }
    grid.map(chain.layout.symmetric, |texel| {
        let nearest = contour
            .iter()
            .map(|point| point.distance_squared(points[texel]))
            .fold(1.0, f32::min);
        (nearest.sqrt() / chain.layout.frame.girth).min(FARTHEST)
            * if is_cloth[texel] { 1.0 } else { -1.0 }
    })
}
