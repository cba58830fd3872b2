//! Tiling pictures drawn from strokes: the masks of patterns, and the normal maps of weaves.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use crate::catalog::Pattern;
use crate::catalog::garment::{Dye, Weave};
use crate::catalog::patterns::TileStroke;
use crate::maths::hash;
use crate::maths::{mix, smoothstep};

const PATTERN_SIZE: u32 = 128;
const WEAVE_SIZE: u32 = 64;

/// A pattern's mask: from white, B lays on the primary dye, then G the secondary, then R the tertiary.
pub fn pattern_mask(pattern: &Pattern) -> RgbaImage {
    if let Some(painted) = &pattern.painted {
        return RgbaImage::clone(painted);
    }
    let texel = (PATTERN_SIZE as f32).recip();
    RgbaImage::from_fn(PATTERN_SIZE, PATTERN_SIZE, |x, y| {
        let place = (Vec2::new(x as f32, y as f32) + 0.5) * texel;
        let shares = pattern
            .strokes
            .iter()
            .fold(Vec3::X, |shares, &(dye, opacity, stroke)| {
                let laid = Vec3::AXES[[Dye::Secondary, Dye::Tertiary]
                    .iter()
                    .position(|&each| each == dye)
                    .map_or(0, |at| at + 1)];
                shares.lerp(
                    laid,
                    opacity * smoothstep(-0.7 * texel, 0.7 * texel, inside(stroke, place)),
                )
            });
        let secondary = shares.y / (1.0 - shares.z).max(1e-3);
        Rgba([shares.z, secondary, 1.0, 1.0].map(|level| (255.0 * level).round() as u8))
    })
}

/// R and G hold the surface's slope along the tile's sides (128 is level, 255 is 45°), and B scales the colour
/// (128 is 1).
pub(crate) fn weave_map(weave: &Weave) -> RgbaImage {
    let size = WEAVE_SIZE as f32;
    let height = |texel: u32| {
        let place =
            (Vec2::new((texel % WEAVE_SIZE) as f32, (texel / WEAVE_SIZE) as f32) + 0.5) / size;
        weave.strokes.iter().fold(0.0, |height, &(level, stroke)| {
            mix(
                height,
                level,
                smoothstep(-weave.bevel, weave.bevel, inside(stroke, place)),
            )
        })
    };
    let heights: Vec<f32> = (0..WEAVE_SIZE * WEAVE_SIZE).map(height).collect();
    let mean = heights.iter().sum::<f32>() / heights.len() as f32;
    let at = |x: u32, y: u32| heights[(y % WEAVE_SIZE * WEAVE_SIZE + x % WEAVE_SIZE) as usize];
    RgbaImage::from_fn(WEAVE_SIZE, WEAVE_SIZE, |x, y| {
        let rise = Vec2::new(
            at(x + 1, y) - at(x + WEAVE_SIZE - 1, y),
            at(x, y + 1) - at(x, y + WEAVE_SIZE - 1),
        );
        let slope = rise * weave.depth * size / (2.0 * weave.size);
        Rgba(
            [slope.x, slope.y, weave.shade * (at(x, y) - mean), 1.0]
                .map(|level| (128.5 + 127.0 * level) as u8),
        )
    })
}

/// Roughly how far inside a stroke a place is, on a tile that wraps.
fn inside(stroke: TileStroke, place: Vec2) -> f32 {
    let wrap = |offset: f32| (offset - offset.round()).abs();
    let from = |centre: (f32, f32)| {
        let offset = place - Vec2::from(centre);
        offset - offset.round()
    };
    match stroke {
        TileStroke::Across(middle, width) => width / 2.0 - wrap(place.y - middle),
        TileStroke::Down(middle, width) => width / 2.0 - wrap(place.x - middle),
        TileStroke::Lattice(middle, width) => {
            width / 2.0
                - FRAC_1_SQRT_2
                    * wrap(place.x + place.y - middle).min(wrap(place.x - place.y - middle))
        }
        TileStroke::Twill(centre, side, count) => {
            let count = f32::from(count);
            let band = if count == 0.0 {
                1.0
            } else {
                (0.25 - wrap(count * (place.x + place.y) - 0.25)) / count
            };
            let square = if side < 1.0 {
                side / 2.0 - from(centre).abs().max_element() + 0.004
            } else {
                1.0
            };
            square.min(FRAC_1_SQRT_2 * band)
        }
        TileStroke::Dot(centre, radius) => radius - from(centre).length(),
        TileStroke::Diamond(centre, radius) => {
            FRAC_1_SQRT_2 * (radius - from(centre).abs().element_sum())
        }
        TileStroke::Flower(centre, radius, petals) => {
            let offset = from(centre);
            let turn = offset.y.atan2(offset.x) + if petals == 8 { 0.0 } else { TAU * centre.0 };
            0.7 * (radius * (0.3 + 0.7 * (turn * f32::from(petals) / 2.0).cos().abs().powf(0.7))
                - offset.length())
        }
        TileStroke::Zigzag(middle, width, height, teeth) => {
            let tooth = 2.0 * wrap(place.x * f32::from(teeth)) - 0.5;
            (width / 2.0 - wrap(place.y - middle - height * tooth))
                / (2.0 * height * f32::from(teeth)).hypot(1.0)
        }
        TileStroke::Blotch(seed, cells, (low, high)) => {
            let cells = i32::from(cells.max(1));
            let level =
                0.72 * noise(place + 0.37, cells, seed) + 0.28 * noise(place, 2 * cells + 1, seed);
            (level - low).min(high - level) * 1.5 / cells as f32
        }
    }
}

/// Value noise that repeats every unit.
fn noise(place: Vec2, cells: i32, seed: u8) -> f32 {
    let place = place * cells as f32;
    let cell = place.floor().as_ivec2();
    let share = (place - place.floor())
        .to_array()
        .map(|at| smoothstep(0.0, 1.0, at));
    let corner = |x: i32, y: i32| {
        let at = (cell + IVec2::new(x, y)).rem_euclid(IVec2::splat(cells));
        hash(at.x + 577 * at.y + 104_729 * i32::from(seed))
    };
    mix(
        mix(corner(0, 0), corner(1, 0), share[0]),
        mix(corner(0, 1), corner(1, 1), share[0]),
        share[1],
    )
}
