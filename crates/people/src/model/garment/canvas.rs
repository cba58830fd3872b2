//! A garment's detail and print maps, filled by adaptive sampling.
//!
//! Most of a garment is plain cloth. So every other texel of every other row is evaluated first. Those between
//! are evaluated only beside one whose second difference is large, and are otherwise interpolated. No line is
//! fine enough to fall between two of the first samples. That takes two fifths of the time of evaluating all.

use glam::{UVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage};

use super::atlas::{AtlasCell, GUTTER};
use super::marks::ClothTexel;

/// The most texels along a side of one half.
const MOST_TEXELS: f32 = 1024.0;
/// The greatest second difference, in levels, over which texels are blended.
const SMOOTH: u16 = 2;

/// The detail and the print on the wearer's left, then both on their right.
type Levels = [u8; 16];

pub(super) struct GarmentCanvas {
    half: UVec2,
    /// Millimetres in a texel.
    pub texel: Vec2,
    pub detail: RgbaImage,
    pub print: RgbaImage,
}

fn encode(paints: [ClothTexel; 2]) -> Levels {
    let mut levels = [0; 16];
    for (paint, levels) in paints.into_iter().zip(levels.chunks_exact_mut(8)) {
        let detail = Vec4::new(
            255.0 * paint.dyes.x,
            255.0 * paint.dyes.y,
            128.0 * paint.tone,
            128.0 + 10.0 * paint.relief,
        );
        for channel in 0..4 {
            levels[channel] = (detail[channel] + 0.5) as u8;
            levels[4 + channel] = (255.0 * paint.ink[channel] + 0.5) as u8;
        }
    }
    levels
}

fn is_curved(before: &Levels, here: &Levels, after: &Levels) -> bool {
    let bend = |at: usize| {
        (u16::from(before[at]) + u16::from(after[at])).abs_diff(2 * u16::from(here[at]))
    };
    (0..16).map(bend).fold(0, u16::max) > SMOOTH
}

impl GarmentCanvas {
    /// `size` is that of the half, in millimetres.
    pub fn new(size: Vec2, texel: f32) -> Self {
        let half = (size / texel)
            .ceil()
            .clamp(Vec2::ONE, Vec2::splat(MOST_TEXELS))
            .as_uvec2();
        let [red, green, blue, alpha, ..] = encode([ClothTexel::BLANK; 2]);
        let detail = RgbaImage::from_pixel(2 * half.x, half.y, Rgba([red, green, blue, alpha]));
        Self {
            half,
            texel: size / half.as_vec2(),
            detail,
            print: RgbaImage::new(2 * half.x, half.y),
        }
    }

    /// Fills a cell and its gutter from `paint`, which gives the left and right texels at a place. `None` is
    /// blank.
    pub fn fill(&mut self, cell: &AtlasCell, paint: impl Fn(Vec2) -> Option<[ClothTexel; 2]>) {
        let first = ((cell.corner - GUTTER) / self.texel).round().as_uvec2();
        let last = ((cell.corner + cell.size + GUTTER) / self.texel)
            .round()
            .as_uvec2()
            .min(self.half);
        let size = last.saturating_sub(first);
        let texel = self.texel;
        let blank = encode([ClothTexel::BLANK; 2]);
        let levels = |at: UVec2| {
            let share = (((first + at).as_vec2() + 0.5) * texel - cell.corner) / cell.size;
            let place = cell.window.0
                + (cell.window.1 - cell.window.0) * share.clamp(Vec2::ZERO, Vec2::ONE);
            paint(place).map_or(blank, encode)
        };
        let nodes = size / 2 + 1;
        let across = size.x as usize / 2 + 1;
        let coarse: Vec<Levels> = places(nodes).map(|node| levels(2 * node)).collect();
        let needs_detail = |(index, node): (usize, UVec2)| {
            let is_curved = |step: usize| {
                is_curved(&coarse[index - step], &coarse[index], &coarse[index + step])
            };
            node.min_element() == 0
                || (node + 1).cmpeq(nodes).any()
                || is_curved(1)
                || is_curved(across)
        };
        let needs_detail: Vec<bool> = places(nodes).enumerate().map(needs_detail).collect();
        for at in places(size) {
            let node = at / 2;
            let right = at.x as usize % 2;
            let down = at.y as usize % 2 * across;
            let index = node.y as usize * across + node.x as usize;
            let round = [index, index + right, index + down, index + right + down];
            let levels = if right + down == 0 {
                coarse[index]
            } else if round.iter().any(|&node| needs_detail[node]) {
                levels(at)
            } else {
                let mut sums = [2_u16; 16];
                for node in round {
                    sums.iter_mut()
                        .zip(coarse[node])
                        .for_each(|(sum, level)| *sum += u16::from(level));
                }
                std::array::from_fn(|channel| (sums[channel] / 4) as u8)
            };
            let UVec2 { x, y } = first + at;
            let (texels, _) = levels.as_chunks();
            for (side, column) in [self.half.x + x, self.half.x - 1 - x]
                .into_iter()
                .enumerate()
            {
                self.detail[(column, y)].0 = texels[2 * side];
                self.print[(column, y)].0 = texels[2 * side + 1];
            }
        }
    }
}

/// Row by row.
fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::garment::Finish;
    use crate::model::garment::marks::FinishBrush;

    #[test]
    fn the_finest_seam_is_found_wherever_it_lies_among_the_texels() {
        let size = Vec2::splat(40.0);
        let cell = AtlasCell {
            corner: Vec2::splat(GUTTER),
            size,
            window: (Vec2::ZERO, size),
        };
        let brush = FinishBrush {
            texel: 1.0,
            thread: None,
        };
        let seam = Finish {
            seam: 0.5,
            ..Finish::default()
        };
        for offset in [20.0, 20.25, 20.5, 21.0, 21.5] {
            let paint = |place: Vec2| {
                let mut paint = ClothTexel::BLANK;
                brush.apply(&seam, place.x - offset, place.y, &mut paint);
                [paint; 2]
            };
            let mut canvas = GarmentCanvas::new(size + 2.0 * GUTTER, 1.0);
            canvas.fill(&cell, |place| Some(paint(place)));
            for column in 0..40 {
                let exact = encode(paint(Vec2::new(column as f32 + 0.5, 21.5)))[2];
                assert!(
                    canvas.detail[(70 + column, 31)][2].abs_diff(exact) <= 1,
                    "{offset}, {column}"
                );
            }
        }
    }
}
