//! The picture that cuts sprigs of leaves and flowers out of squares.

use std::f32::consts::TAU;

use flaneur_people::maths::{hash, smoothstep};
use glam::{Vec2, vec2};
use image::RgbaImage;

/// Texels along the side of each square.
const SIDE: u32 = 128;
const LEAVES: i32 = 23;
const FLOWERS: i32 = 6;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A sprig of leaves in the left half, and a spray of flowers in the right. Red is half the factor on the colour, and
/// alpha the cover.
pub(crate) fn leaf_map() -> RgbaImage {
    RgbaImage::from_fn(2 * SIDE, SIDE, |x, y| {
        let place = (vec2((x % SIDE) as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let layers: Vec<(f32, f32)> = if x < SIDE {
            (0..LEAVES).rev().map(|index| leaf(index, place)).collect()
        } else {
            (0..FLOWERS).map(|index| flower(index, place)).collect()
        };
        let (tone, cover) =
            layers
                .into_iter()
                .fold((0.8, 0.0), |(under, hidden), (tone, cover)| {
                    (
                        under + (tone - under) * cover,
                        hidden + (1.0 - hidden) * cover,
                    )
                });
        [0.5 * tone, 0.0, 0.0, cover]
            .map(|channel: f32| (255.0 * channel) as u8)
            .into()
    })
}

/// The middle of one of `count` things on a sunflower's spiral of this radius.
fn on_spiral(index: i32, count: i32, radius: f32) -> Vec2 {
    Vec2::from_angle(GOLDEN_ANGLE * index as f32)
        * radius
        * ((index as f32 + 0.5) / count as f32).sqrt()
}

/// The tone and the cover of a leaf that points outward.
fn leaf(index: i32, place: Vec2) -> (f32, f32) {
    const HALF_LENGTH: f32 = 0.25;
    const HALF_WIDTH: f32 = 0.125;
    let middle = on_spiral(index, LEAVES, 0.74);
    let way = Vec2::from_angle(1.2 * hash(index) - 0.6).rotate(middle.normalize());
    let along = (place - middle).dot(way) / HALF_LENGTH;
    let across = (place - middle).perp_dot(way);
    let width = HALF_WIDTH * (1.0 - along * along) * (1.0 - 0.3 * along.clamp(-1.0, 1.0));
    let tone = 0.72 + 0.5 * hash(index + LEAVES) + 0.3 * along + 0.1 * across.signum();
    (tone, smoothstep(-0.012, 0.012, width - across.abs()))
}

/// The tone and the cover of a flower of five petals.
fn flower(index: i32, place: Vec2) -> (f32, f32) {
    let offset = place - on_spiral(index, FLOWERS, 0.72);
    let petal = (2.5 * (offset.y.atan2(offset.x) + TAU * hash(index)))
        .cos()
        .abs();
    let radius = (0.22 + 0.08 * hash(index + FLOWERS)) * (0.68 + 0.32 * petal);
    let tone = 0.45 + 0.65 * smoothstep(0.03, 0.13, offset.length());
    (tone, smoothstep(-0.012, 0.012, radius - offset.length()))
}
