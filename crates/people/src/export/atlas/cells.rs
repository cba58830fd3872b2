//! Lays rectangles out in an atlas, each as low as it will go on the skyline of those before it, and fills them.

use std::cmp::Reverse;

use glam::{UVec2, Vec2};
use image::{ImageBuffer, Pixel};

/// Texels. Cells start and end on multiples of this, and have a margin as wide, so that a quarter-size map mixes none.
const STEP: u32 = 4;

/// The place of one surface's textures.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Texels, within its margin.
    corner: UVec2,
    size: UVec2,
    /// For a texture that repeats: how often it does down the cell, and the v of the mesh at the cell's foot.
    unrolled: Option<(f32, f32)>,
}

impl Cell {
    pub fn clamped(size: UVec2) -> Self {
        Self {
            corner: UVec2::ZERO,
            size: (size + STEP - 1) / STEP * STEP,
            unrolled: None,
        }
    }

    /// It will span the atlas's width, so that it still repeats across.
    pub fn unrolled(size: UVec2, repeats: f32, greatest_v: f32) -> Self {
        Self {
            unrolled: Some((repeats, greatest_v)),
            ..Self::clamped(size)
        }
    }

    fn margin(&self) -> UVec2 {
        UVec2::new(if self.unrolled.is_some() { 0 } else { STEP }, STEP)
    }

    fn outer_size(&self) -> UVec2 {
        self.size + 2 * self.margin()
    }
}

pub(super) struct Layout {
    pub cells: Vec<Cell>,
    size: UVec2,
}

impl Layout {
    /// The smallest of a few widths.
    pub fn new(cells: Vec<Cell>) -> Self {
        let widest = cells
            .iter()
            .map(|cell| cell.outer_size().x)
            .max()
            .unwrap_or(STEP);
        if cells.iter().any(|cell| cell.unrolled.is_some()) {
            return Self::of_width(cells, widest);
        }
        let widths = (0..=8).map(|eighths| (widest + widest * eighths / 8).next_multiple_of(STEP));
        let layouts = widths.map(|width| Self::of_width(cells.clone(), width));
        layouts
            .min_by_key(|layout| layout.size.element_product())
            .expect("some widths were tried")
    }

    fn of_width(mut cells: Vec<Cell>, width: u32) -> Self {
        let mut skyline = vec![0; (width / STEP) as usize];
        let mut size = UVec2::ZERO;
        let mut order: Vec<&mut Cell> = cells.iter_mut().collect();
        order.sort_by_key(|cell| Reverse(cell.size.y));
        for cell in order {
            if cell.unrolled.is_some() {
                cell.size.x = width;
            }
            let columns = (cell.outer_size().x / STEP) as usize;
            let edges = (0..=skyline.len() - columns)
                .filter(|&at| at == 0 || skyline[at] != skyline[at - 1]);
            let tops = edges.filter_map(|at| Some((*skyline[at..at + columns].iter().max()?, at)));
            let (top, at) = tops.min().expect("it is no wider than the atlas");
            let corner = UVec2::new(at as u32 * STEP, top);
            skyline[at..at + columns].fill(top + cell.outer_size().y);
            cell.corner = corner + cell.margin();
            size = size.max(corner + cell.outer_size());
        }
        Self { cells, size }
    }

    /// Where a place in a surface's own texture is in the atlas.
    pub fn place(&self, cell: &Cell, uv: Vec2) -> Vec2 {
        let within = match cell.unrolled {
            Some((_, greatest_v)) => uv / Vec2::new(1.0, greatest_v),
            None => uv.clamp(Vec2::ZERO, Vec2::ONE),
        };
        (cell.corner.as_vec2() + within * cell.size.as_vec2()) / self.size.as_vec2()
    }

    /// The atlas, `reduction` times smaller each way. `texel` gives the value at a place in the texture of a cell.
    pub fn paint<P: Pixel<Subpixel = u8>>(
        &self,
        reduction: u32,
        texel: impl Fn(usize, Vec2) -> P,
    ) -> ImageBuffer<P, Vec<u8>> {
        let size = self.size / reduction;
        let mut picture = ImageBuffer::from_pixel(size.x, size.y, texel(0, Vec2::ZERO));
        for (index, cell) in self.cells.iter().enumerate() {
            let start = (cell.corner - cell.margin()) / reduction;
            let end = start + cell.outer_size() / reduction;
            let share = |at: u32, axis: usize| {
                ((at as f32 + 0.5) * reduction as f32 - cell.corner[axis] as f32)
                    / cell.size[axis] as f32
            };
            let across: Vec<f32> = (start.x..end.x)
                .map(|x| share(x, 0).clamp(0.0, 1.0))
                .collect();
            for (y, row) in (start.y..end.y).zip(picture.rows_mut().skip(start.y as usize)) {
                let v = match cell.unrolled {
                    Some((repeats, _)) => (share(y, 1) * repeats).rem_euclid(1.0),
                    None => share(y, 1).clamp(0.0, 1.0),
                };
                for (target, &u) in row.skip(start.x as usize).zip(&across) {
                    *target = texel(index, Vec2::new(u, v));
                }
            }
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn every_place_in_a_cell_and_just_beyond_it_holds_that_cell_s_texture() {
        let sizes = [(64, 64), (30, 41), (8, 8), (50, 8), (9, 33)];
        let layout = Layout::new(sizes.map(|size| Cell::clamped(size.into())).into());
        for reduction in [1, 4] {
            let picture = layout.paint(reduction, |cell, uv| {
                Rgb([cell as u8, u8::from(uv.x > 0.5), u8::from(uv.y > 0.5)])
            });
            for (index, cell) in layout.cells.iter().enumerate() {
                for corner in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                    let uv = Vec2::from(corner.map(f32::from));
                    let at =
                        layout.place(cell, uv) * (layout.size / reduction).as_vec2() + (uv - 0.5);
                    assert_eq!(
                        picture[(at.x as u32, at.y as u32)],
                        Rgb([index as u8, corner[0], corner[1]])
                    );
                }
            }
        }
    }
}
