//! Rasterises a surface over its first UV set, and evaluates its albedo at every texel.
//!
//! Texels that no triangle covers take the colour of the nearest that one does, so neither filtering
//! nor mipmaps bleed a foreign colour across a seam. Where triangles overlap, the last wins.

use std::collections::VecDeque;

use glam::{UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::catalog::colour::to_srgb;

/// A point of a surface, with all that its colour depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Metres, in the rest pose.
    pub position: Vec3,
    /// The place in the surface's atlas.
    pub uv: Vec2,
    /// Metres of cloth.
    pub pattern_uv: Vec2,
    /// 1 in the open, 0 where no sky is seen.
    pub openness: f32,
}

/// Something that can be baked.
pub trait Paintable {
    /// The corners of every triangle.
    fn triangles(&self) -> impl Iterator<Item = [Spot; 3]>;
    /// The linear colour at a spot, without detail finer than `texel` metres.
    fn albedo(&self, spot: Spot, texel: f32) -> Vec3;
}

/// An opaque sRGB picture of a surface's colour, `size` texels square, with v = 0 along its first row.
pub fn bake(surface: &impl Paintable, size: u32) -> RgbaImage {
    rasterise(surface, UVec2::splat(size), |spot, texel| encode(surface.albedo(spot, texel)))
}

/// A picture of whatever opaque `value` gives for each texel's spot and its size in metres.
pub(crate) fn rasterise(
    surface: &impl Paintable,
    size: UVec2,
    value: impl Fn(Spot, f32) -> Rgba<u8>,
) -> RgbaImage {
    let mut picture = RgbaImage::new(size.x, size.y);
    for corners in surface.triangles() {
        let [a, b, c] = corners.map(|corner| corner.uv * size.as_vec2());
        let area = (b - a).perp_dot(c - a);
        if !area.is_normal() {
            continue;
        }
        let [first, second, third] = corners.map(|corner| corner.position);
        let texel = ((second - first).cross(third - first).length() / area.abs()).sqrt();
        let low = a.min(b).min(c).floor().as_uvec2();
        let high = a.max(b).max(c).ceil().min(size.as_vec2()).as_uvec2();
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let [a, b, c] = [a, b, c].map(|corner| corner - centre);
            let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if shares.min_element() >= -1e-4 {
                picture.put_pixel(x, y, value(blend(corners, shares), texel));
            }
        }
    }
    dilate(&mut picture);
    picture
}

fn blend([a, b, c]: [Spot; 3], shares: Vec3) -> Spot {
    Spot {
        position: a.position * shares.x + b.position * shares.y + c.position * shares.z,
        uv: a.uv * shares.x + b.uv * shares.y + c.uv * shares.z,
        pattern_uv: a.pattern_uv * shares.x + b.pattern_uv * shares.y + c.pattern_uv * shares.z,
        openness: shares.dot(Vec3::new(a.openness, b.openness, c.openness)),
    }
}

pub(crate) fn encode(colour: Vec3) -> Rgba<u8> {
    let [red, green, blue] = to_srgb(colour).to_array().map(|shown| (255.0 * shown).round() as u8);
    Rgba([red, green, blue, 255])
}

/// Floods the transparent texels from the opaque ones, nearest first.
fn dilate(picture: &mut RgbaImage) {
    let painted = picture.enumerate_pixels().filter(|(.., texel)| texel[3] != 0);
    let mut front: VecDeque<(u32, u32)> = painted.map(|(x, y, _)| (x, y)).collect();
    while let Some((x, y)) = front.pop_front() {
        let colour = *picture.get_pixel(x, y);
        for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
            if let Some(texel) = picture.get_pixel_mut_checked(x, y).filter(|texel| texel[3] == 0) {
                *texel = colour;
                front.push_back((x, y));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One triangle over the first corner of the atlas, whose red is its x.
    struct Ramp;

    impl Paintable for Ramp {
        fn triangles(&self) -> impl Iterator<Item = [Spot; 3]> {
            let spot = |uv: Vec2| Spot { position: uv.extend(0.0), uv, ..Spot::default() };
            std::iter::once([Vec2::ZERO, Vec2::Y, Vec2::X].map(spot))
        }

        fn albedo(&self, spot: Spot, texel: f32) -> Vec3 {
            Vec3::new(spot.position.x, 1.0, texel)
        }
    }

    #[test]
    fn texels_hold_the_srgb_albedo_at_their_centres() {
        // x = 0.3 and a texel of 0.2 m are 149 and 124 in sRGB.
        assert_eq!(bake(&Ramp, 5).get_pixel(1, 0), &Rgba([149, 255, 124, 255]));
    }

    #[test]
    fn uncovered_texels_take_a_covered_colour() {
        assert!(bake(&Ramp, 16).pixels().all(|texel| texel[1] == 255 && texel[3] == 255));
    }
}
