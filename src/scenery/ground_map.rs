//! A top-down light map of the street: lamplight, and ambient occlusion by walls and furniture.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use crate::street::Layout;

const TEXELS_A_METRE: f32 = 6.0;
/// Texels along the longer side; a long street gets a coarser map.
const LONGEST: f32 = 2048.0;
/// Metres from a wall, and from a piece of furniture, over which the ground is darkened.
const WALL_SHADE: f32 = 1.1;
const FURNITURE_SHADE: f32 = 0.5;

/// Something that lights the street at night.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lamp {
    pub position: Vec3,
    /// 0.85 for a street lamp.
    pub strength: f32,
}

impl Lamp {
    /// A lamp lights the ground as far as this many times its height.
    pub const THROW: f32 = 2.6;

    /// Its light on a place of the ground. Matches `shaders/lamps.glsl`.
    pub fn light_on(&self, place: Vec2) -> f32 {
        let away = ((self.position.xz() - place) / self.position.y).length_squared();
        let falloff = (1.0 - away / (Self::THROW * Self::THROW)).max(0.0);
        self.strength * falloff * falloff / (1.0 + 1.6 * away)
    }
}

/// Red is the square root of the lamplight, green and blue the direction to its source along X and Z (from 0 to 1),
/// and alpha the ambient occlusion, where 1 is open sky.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GroundMap {
    pub picture: RgbaImage,
    /// Its lowest corner and its size, in metres.
    pub corner: Vec2,
    pub size: Vec2,
}

impl GroundMap {
    pub(super) fn new(layout: &Layout, lamps: &[Lamp]) -> Self {
        let corner = -layout.half_size - 1.0;
        let size = layout.half_size.with_x(layout.square()[1].x) + 1.0 - corner;
        let texels = (size * TEXELS_A_METRE.min(LONGEST / size.max_element())).as_uvec2();
        let place =
            |x: u32, y: u32| corner + (UVec2::new(x, y).as_vec2() + 0.5) / texels.as_vec2() * size;
        let mut light = vec![(0.0, Vec2::ZERO); (texels.x * texels.y) as usize];
        for lamp in lamps {
            let reach = Lamp::THROW * lamp.position.y;
            let [low, high] = [-reach, reach].map(|by| {
                ((lamp.position.xz() + by - corner) / size * texels.as_vec2())
                    .as_uvec2()
                    .min(texels)
            });
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                let toward = (lamp.position.xz() - place(x, y)) / lamp.position.y;
                let strength = lamp.light_on(place(x, y));
                let (sum, source) = &mut light[(y * texels.x + x) as usize];
                *sum += strength;
                *source += strength * toward / toward.extend(1.0).length();
            }
        }
        let picture = RgbaImage::from_fn(texels.x, texels.y, |x, y| {
            let (sum, source) = light[(y * texels.x + x) as usize];
            let source = 0.5 + 0.5 * source / sum.max(1e-3);
            [
                sum.sqrt(),
                source.x,
                source.y,
                openness(layout, place(x, y)),
            ]
            .map(|channel| (255.0 * channel).round() as u8)
            .into()
        });
        Self {
            picture,
            corner,
            size,
        }
    }
}

fn openness(layout: &Layout, place: Vec2) -> f32 {
    let by_wall = 0.55 + 0.45 * (layout.clearance(place) / WALL_SHADE).min(1.0);
    let by_furniture = layout.furniture_near(place, FURNITURE_SHADE).map(|piece| {
        let piece = piece.occupant();
        let outside =
            ((piece.distance(place) - piece.radius + 0.15) / FURNITURE_SHADE).clamp(0.0, 1.0);
        1.0 - 0.45 * (1.0 - outside).powi(2)
    });
    by_wall * by_furniture.product::<f32>()
}
