//! Lays the creases of a garment's tubes out in its atlas.

use glam::{UVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage};

use super::span::Span;
use crate::maths::{floor, wrapped};
use crate::model::cloth::Grid;
use crate::model::cloth::creases::TEXELS;
use crate::model::garment::FittedGarment;
use crate::model::garment::atlas::GUTTER;

/// Millimetres.
const TEXEL: f32 = 5.0;
const MOST_TEXELS: f32 = 512.0;
/// Levels in a metre of height.
const LEVELS: f32 = 10_000.0;

#[derive(Default)]
pub(super) struct CreaseMap(Option<RgbaImage>);

impl CreaseMap {
    /// `heights` has a map for each side of a limb, or one for all of the trunk, or none.
    pub fn add(
        &mut self,
        fitted: &FittedGarment,
        span: Span,
        lattice: Grid,
        heights: &[Vec<Vec4>],
    ) {
        let panel = fitted.panels[span.chain];
        // A panel with painted folds keeps those alone.
        if heights.is_empty() || !fitted.template.panels[panel].folds.is_empty() {
            return;
        }
        let atlas = &fitted.template.atlas;
        let half = (atlas.size / TEXEL)
            .ceil()
            .min(Vec2::splat(MOST_TEXELS))
            .as_uvec2();
        let texel = atlas.size / half.as_vec2();
        let picture = self
            .0
            .get_or_insert_with(|| RgbaImage::from_pixel(2 * half.x, half.y, Rgba([128; 4])));
        let cell = &atlas.panels[panel];
        let layout = &fitted.field.chains[span.chain].layout;
        let grid = Grid {
            columns: lattice.columns * TEXELS,
            rows: lattice.rows * TEXELS,
        };
        let first = ((cell.corner - GUTTER) / texel).round().as_uvec2();
        let last = ((cell.corner + cell.size + GUTTER) / texel)
            .round()
            .as_uvec2()
            .min(half);
        for at in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| UVec2::new(x, y))) {
            let share = ((at.as_vec2() + 0.5) * texel - cell.corner) / cell.size;
            let place = fitted.warp.to_wearer(
                layout,
                cell.window.0 + (cell.window.1 - cell.window.0) * share,
            );
            let right = if span.is_on_limb() {
                place
            } else {
                place.with_x(-place.x)
            };
            for (x, place, heights) in [
                (half.x + at.x, place, &heights[0]),
                (half.x - 1 - at.x, right, &heights[heights.len() - 1]),
            ] {
                let place =
                    span.locate(lattice, place.with_x(wrapped(place.x))) * TEXELS as f32 - 0.5;
                if (0.0..(grid.rows - TEXELS) as f32).contains(&place.y) {
                    let levels = (bilinear(grid, heights, place) * LEVELS + 128.5).to_array();
                    picture[(x, at.y)] = Rgba(levels.map(|level| level as u8));
                }
            }
        }
    }

    pub fn finish(self) -> Option<RgbaImage> {
        self.0
    }
}

fn bilinear(grid: Grid, heights: &[Vec4], place: Vec2) -> Vec4 {
    let corner = Vec2::new(floor(place.x), floor(place.y));
    let share = place - corner;
    let at = |on: isize, under: isize| {
        heights[grid.node(corner.x as isize + on, corner.y as isize + under)]
    };
    at(0, 0)
        .lerp(at(1, 0), share.x)
        .lerp(at(0, 1).lerp(at(1, 1), share.x), share.y)
}
