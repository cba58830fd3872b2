//! Rasterises a surface over its first UV set, and evaluates its albedo at every texel.
//!
//! Texels that no triangle covers take the colour of the nearest that one does, so neither filtering
//! nor mipmaps bleed a foreign colour across a seam. Where triangles overlap, the last wins.

use std::collections::VecDeque;
use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use crate::catalog::colour::to_srgb;

/// Texels are painted this many at a time, or a little more.
const BATCH: usize = 2048;
const SWATCH_REACH: UVec2 = UVec2::splat(4);

/// A point of a surface, with all that its colour depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct SurfacePoint {
    /// Metres, in the rest pose.
    pub position: Vec3,
    /// The place in the surface's atlas.
    pub uv: Vec2,
    /// Metres of cloth.
    pub pattern_uv: Vec2,
    /// 1 in the open, 0 where no sky is seen.
    pub openness: f32,
    /// The metres that a texel spans here. Finer detail is left out.
    pub size: f32,
}

/// Something that can be baked.
pub trait Paintable {
    /// The corners of every triangle.
    fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]>;
    /// The linear colour and the opacity at each of some points.
    fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4>;
}

/// An sRGB picture of a surface's colour and opacity, with v = 0 along its first row.
pub fn bake(surface: &impl Paintable, size: UVec2) -> RgbaImage {
    rasterise(surface, size, |points| {
        let texel = |albedo: Vec4| {
            let Rgba([red, green, blue, _]) = encode(albedo.truncate());
            // An alpha of 0 marks a texel that no triangle covers.
            Rgba([red, green, blue, ((255.0 * albedo.w).round() as u8).max(1)])
        };
        surface.albedos(points).into_iter().map(texel).collect()
    })
}

/// A picture of whatever `values` gives for the points of some texels. No alpha may be 0.
pub(crate) fn rasterise(
    surface: &impl Paintable,
    size: UVec2,
    values: impl Fn(&[SurfacePoint]) -> Vec<Rgba<u8>>,
) -> RgbaImage {
    let mut picture = RgbaImage::new(size.x, size.y);
    let mut places = Vec::new();
    let mut points = Vec::new();
    let mut paint = |places: &mut Vec<(u32, u32)>, points: &mut Vec<SurfacePoint>| {
        places
            .drain(..)
            .zip(values(points))
            .for_each(|(place, value)| picture[place] = value);
        points.clear();
    };
    // What is all of one colour, such as a bobble, may lie at one place. It gets the texels round that, unless more needs them.
    let mut swatch = None;
    for [a, ..] in surface
        .triangles()
        .filter(|[a, b, c]| a.uv == b.uv && a.uv == c.uv)
    {
        if swatch.replace(a.uv) != Some(a.uv) {
            let centre = (a.uv * size.as_vec2()).as_uvec2();
            let (low, high) = (
                centre.saturating_sub(SWATCH_REACH),
                centre.saturating_add(SWATCH_REACH).min(size),
            );
            places.extend((low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))));
            points.resize(places.len(), a);
        }
    }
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
            let a = a - centre;
            let b = b - centre;
            let c = c - centre;
            let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if shares.min_element() >= -1e-4 {
                places.push((x, y));
                points.push(blend(corners, shares, texel));
            }
        }
        if points.len() >= BATCH {
            paint(&mut places, &mut points);
        }
    }
    paint(&mut places, &mut points);
    dilate(&mut picture);
    picture
}

fn blend([a, b, c]: [SurfacePoint; 3], shares: Vec3, size: f32) -> SurfacePoint {
    SurfacePoint {
        size,
        position: a.position * shares.x + b.position * shares.y + c.position * shares.z,
        uv: a.uv * shares.x + b.uv * shares.y + c.uv * shares.z,
        pattern_uv: a.pattern_uv * shares.x + b.pattern_uv * shares.y + c.pattern_uv * shares.z,
        openness: shares.dot(Vec3::new(a.openness, b.openness, c.openness)),
    }
}

/// Linear RGB to opaque 8-bit sRGB, by a lookup table.
pub(crate) fn encode(colour: Vec3) -> Rgba<u8> {
    // Indexed by the square root, which spreads the steps evenly enough to be within a tenth of a level.
    const STEPS: usize = 2048;
    static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let shown = |step: usize| to_srgb(Vec3::splat((step as f32 / STEPS as f32).powi(2))).x;
        (0..=STEPS)
            .map(|step| (255.0 * shown(step)).round() as u8)
            .collect()
    });
    let level = |value: f32| LEVELS[((value.sqrt() * STEPS as f32 + 0.5) as usize).min(STEPS)];
    Rgba([level(colour.x), level(colour.y), level(colour.z), 255])
}

/// Fills each transparent texel from the nearest opaque one, by a breadth-first flood.
fn dilate(picture: &mut RgbaImage) {
    let width = picture.width() as usize;
    let (texels, _) = picture.as_chunks_mut::<4>();
    let neighbours = |at: usize| {
        let column = at % width;
        [
            at - usize::from(column > 0),
            at + usize::from(column + 1 < width),
            at.wrapping_sub(width),
            at + width,
        ]
    };
    let is_bare = |texels: &[[u8; 4]], at: usize| texels.get(at).is_some_and(|texel| texel[3] == 0);
    let may_spread = |&at: &usize| {
        let round = [
            at.wrapping_sub(1),
            at + 1,
            at.wrapping_sub(width),
            at + width,
        ];
        !is_bare(texels, at) && round.into_iter().any(|next| is_bare(texels, next))
    };
    let mut front: VecDeque<usize> = (0..texels.len()).filter(may_spread).collect();
    while let Some(at) = front.pop_front() {
        for next in neighbours(at) {
            if is_bare(texels, next) {
                texels[next] = texels[at];
                front.push_back(next);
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
        fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
            let point = |uv: Vec2| SurfacePoint {
                position: uv.extend(0.0),
                uv,
                ..SurfacePoint::default()
            };
            std::iter::once([Vec2::ZERO, Vec2::Y, Vec2::X].map(point))
        }

        fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4> {
            points
                .iter()
                .map(|point| Vec4::new(point.position.x, 1.0, point.size, 1.0))
                .collect()
        }
    }

    #[test]
    fn texels_hold_the_srgb_albedo_at_their_centres() {
        // x = 0.3 and a texel of 0.2 m are 149 and 124 in sRGB.
        assert_eq!(
            bake(&Ramp, UVec2::splat(5)).get_pixel(1, 0),
            &Rgba([149, 255, 124, 255])
        );
    }

    /// The ramp, and a triangle whose corners all lie at one place beside it.
    struct RampAndBobble;

    impl Paintable for RampAndBobble {
        fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
            let bobble = SurfacePoint {
                position: Vec3::X,
                uv: Vec2::splat(0.6),
                ..SurfacePoint::default()
            };
            Ramp.triangles().chain([[bobble; 3]])
        }

        fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4> {
            Ramp.albedos(points)
        }
    }

    #[test]
    fn a_triangle_at_one_place_has_its_own_colour_there_and_covers_no_other() {
        let [alone, both] = [
            bake(&Ramp, UVec2::splat(20)),
            bake(&RampAndBobble, UVec2::splat(20)),
        ];
        assert_eq!((both[(12, 12)][0], both[(9, 9)]), (255, alone[(9, 9)]));
    }

    #[test]
    fn uncovered_texels_take_a_covered_colour() {
        assert!(
            bake(&Ramp, UVec2::splat(16))
                .pixels()
                .all(|texel| texel[1] == 255 && texel[3] == 255)
        );
    }
}
