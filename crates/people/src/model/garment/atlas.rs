//! Where each panel and trim lies in a garment's textures.
//!
//! The wearer's left fills the right half of a texture, with cells at their true size, placed by shelf packing.
//! Their right is its mirror image, with texels of its own.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::body::{Heightmap, PolarGrid};

/// Millimetres painted round a cell, for filtering; and beyond a cut, for its rim.
pub(super) const GUTTER: f32 = 10.0;
pub(super) const BLEED: f32 = 20.0;
/// A limb's u runs from its inner side round to there again, with some spare for triangles that straddle it.
const LIMB_TURNS: (f32, f32) = (-0.35, 0.85);

/// A rectangle of the half, in millimetres, and the coordinates that run over it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AtlasCell {
    pub corner: Vec2,
    pub size: Vec2,
    /// The coordinates at its first and last corners: (u, v) for a panel, and 0 to 1 for a trim.
    pub window: (Vec2, Vec2),
}

pub(super) struct GarmentAtlas {
    /// Of the half, in millimetres.
    pub size: Vec2,
    /// A panel that is not painted has an empty one.
    pub panels: Vec<AtlasCell>,
    pub trims: Vec<AtlasCell>,
}

impl AtlasCell {
    fn for_panel(is_symmetric: bool, (grid, mask): &(PolarGrid, Heightmap)) -> Self {
        let mut rows =
            (0..grid.rows()).filter(|&row| mask.row(row).iter().any(|&inside| inside > -BLEED));
        let first = rows.next().unwrap_or_default();
        let start = grid.v_at(first as f32);
        let end = grid.v_at(rows.next_back().unwrap_or(first + 1) as f32);
        let turns = if is_symmetric { (0.0, 0.5) } else { LIMB_TURNS };
        let window = (Vec2::new(turns.0, start), Vec2::new(turns.1, end));
        // Cloth lies outside the nominal radius, and runs farther over a shoulder than v does.
        let size = (window.1 - window.0) * Vec2::new(1.15 * TAU * grid.radius, 1.05);
        Self {
            corner: Vec2::ZERO,
            size,
            window,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.size == Vec2::ZERO
    }
}

impl GarmentAtlas {
    /// A panel that is painted gives whether it lies on the midplane, and its mask.
    pub fn new<'a>(
        panels: impl Iterator<Item = Option<(bool, &'a (PolarGrid, Heightmap))>>,
        trims: impl Iterator<Item = Vec2>,
    ) -> Self {
        let mut panels: Vec<AtlasCell> = panels
            .map(|panel| {
                panel.map_or_else(AtlasCell::default, |(is_symmetric, mask)| {
                    AtlasCell::for_panel(is_symmetric, mask)
                })
            })
            .collect();
        let for_trim = |size: Vec2| AtlasCell {
            corner: Vec2::ZERO,
            size: size.max(Vec2::splat(6.0)),
            window: (Vec2::ZERO, Vec2::ONE),
        };
        let mut trims: Vec<AtlasCell> = trims.map(for_trim).collect();
        let mut cells: Vec<&mut AtlasCell> = panels
            .iter_mut()
            .chain(&mut trims)
            .filter(|cell| !cell.is_empty())
            .collect();
        cells.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
        let padded = |cell: &AtlasCell| cell.size + 2.0 * GUTTER;
        let area: f32 = cells
            .iter()
            .map(|cell| padded(cell).element_product())
            .sum();
        let widest = cells
            .iter()
            .map(|cell| padded(cell).x)
            .fold(1.15 * area.sqrt(), f32::max);
        let mut next = Vec2::ZERO;
        let mut size = Vec2::ONE;
        for cell in cells {
            if next.x + padded(cell).x > widest {
                next = Vec2::new(0.0, size.y);
            }
            cell.corner = next + GUTTER;
            size = size.max(next + padded(cell));
            next.x += padded(cell).x;
        }
        Self {
            size,
            panels,
            trims,
        }
    }

    /// The texture coordinates of a place in a cell, on the wearer's left.
    pub fn uv(&self, cell: &AtlasCell, place: Vec2) -> Vec2 {
        let share = ((place - cell.window.0) / (cell.window.1 - cell.window.0))
            .clamp(Vec2::ZERO, Vec2::ONE);
        let within = (cell.corner + share * cell.size) / self.size;
        Vec2::new(0.5 + 0.5 * within.x, within.y)
    }
}
