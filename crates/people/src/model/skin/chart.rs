//! One chain's piece of the atlas, in the tables' own coordinates: degrees round and millimetres along.

use glam::{UVec2, Vec2, Vec3Swizzles};
use image::{Rgba, RgbaImage};

use crate::body::ChainLayout;
use crate::catalog::skin::SkinStroke;
use crate::model::atlas;

/// A stroke has faded to nothing this many widths from its line.
const REACH: f32 = 2.6;

/// Converts between a chain's (degrees, millimetres) and the atlas's uv.
pub(super) struct SkinChart<'a> {
    layout: &'a ChainLayout,
    /// The least and the greatest corner, gutters included.
    pub bounds: [Vec2; 2],
    /// The degrees and millimetres at the atlas's origin, and in one unit of it.
    origin: Vec2,
    pub scale: Vec2,
}

/// A chart's texels in a picture of the atlas's left half, row by row.
pub(super) struct Texels<'a> {
    layout: &'a ChainLayout,
    corner: UVec2,
    /// The degrees of each column, and the millimetres of each row.
    pub columns: Vec<f32>,
    pub rows: Vec<f32>,
    /// The degrees and the millimetres in one texel.
    pub step: Vec2,
}

impl<'a> SkinChart<'a> {
    pub fn new(layout: &'a ChainLayout) -> Self {
        let ((first, last), least, most) = atlas::chart(layout);
        let grid = &layout.grid;
        let start = Vec2::new(360.0 * first, grid.v_at(0.0));
        let scale = (Vec2::new(360.0 * last, grid.v_at(grid.last_row())) - start) / (most - least);
        let [left, top, right, bottom] = layout.atlas;
        Self {
            layout,
            bounds: [Vec2::new(left, top), Vec2::new(right, bottom)],
            origin: start - least * scale,
            scale,
        }
    }

    pub fn uv(&self, place: Vec2) -> Vec2 {
        (place - self.origin) / self.scale
    }

    pub fn texels(&self, size: UVec2) -> Texels<'a> {
        let middle = Vec2::new(0.5, 0.0);
        let per_unit = size.as_vec2() * Vec2::new(2.0, 1.0);
        let [corner, end] = self
            .bounds
            .map(|uv| ((uv - middle) * per_unit).round().as_uvec2().min(size));
        let place = |x: u32, y: u32| {
            self.origin + self.scale * (middle + (UVec2::new(x, y).as_vec2() + 0.5) / per_unit)
        };
        Texels {
            layout: self.layout,
            corner,
            columns: (corner.x..end.x).map(|x| place(x, 0).x).collect(),
            rows: (corner.y..end.y).map(|y| place(0, y).y).collect(),
            step: self.scale / per_unit,
        }
    }
}

impl Texels<'_> {
    pub fn count(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// Calls `mark` for each texel near each of this chain's strokes, with its distance in the stroke's
    /// widths and the stroke's strength there.
    pub fn stroke(&self, strokes: &[SkinStroke], mut mark: impl FnMut(usize, f32, f32)) {
        let to_millimetres = Vec2::new(self.layout.grid.radius.to_radians(), 1.0);
        for SkinStroke(_, width, points) in
            strokes.iter().filter(|stroke| stroke.0 == self.layout.name)
        {
            let Some(&first) = points.first() else {
                continue;
            };
            let least = points
                .iter()
                .fold(first, |least, &point| least.min(point))
                .xy();
            let most = points
                .iter()
                .fold(first, |most, &point| most.max(point))
                .xy();
            let middle = 0.5 * (least + most);
            let reach = 0.5 * (most - least) + REACH * *width / to_millimetres;
            let nearest = |place: Vec2| {
                let spans = points
                    .iter()
                    .zip(points.iter().skip(1).chain(points.last()));
                let found = spans.map(|(&from, &to)| {
                    let span = (to - from).xy() * to_millimetres;
                    let offset = (place - from.xy()) * to_millimetres;
                    let share = (offset.dot(span) / (span.length_squared() + 1e-6)).clamp(0.0, 1.0);
                    (
                        offset.distance(span * share) / width,
                        from.lerp(to, share).z,
                    )
                });
                found.fold(
                    (f32::MAX, 0.0),
                    |best, next| if next.0 < best.0 { next } else { best },
                )
            };
            for (row, &along) in self
                .rows
                .iter()
                .enumerate()
                .filter(|row| (row.1 - middle.y).abs() < reach.y)
            {
                for (column, &degrees) in self.columns.iter().enumerate() {
                    let round = (degrees - middle.x + 180.0).rem_euclid(360.0) - 180.0;
                    if round.abs() < reach.x {
                        let (distance, strength) = nearest(Vec2::new(middle.x + round, along));
                        mark(row * self.columns.len() + column, distance, strength);
                    }
                }
            }
        }
    }

    pub fn write(&self, picture: &mut RgbaImage, colour: impl Fn(usize) -> Rgba<u8>) {
        for texel in 0..self.count() {
            let column = texel % self.columns.len();
            let row = texel / self.columns.len();
            picture.put_pixel(
                self.corner.x + column as u32,
                self.corner.y + row as u32,
                colour(texel),
            );
        }
    }
}
