//! Lays all of a person's surfaces out in one small atlas, and paints it.
//!
//! Each connected piece of a surface keeps the layout that it has in its own texture, at its true size, in a rectangle
//! of its own. A piece that is small or of one colour gets only a swatch. Rectangles start at even texels and have a
//! margin of one, so that the atlas can be halved once without mixing them.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{UVec2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage, imageops};

use super::colour::Source;
use super::vertex::Stuff;
use crate::catalog::Bone;
use crate::mesher::quality::pieces;
use crate::model::tangents::gradients;
use crate::paint::{Paintable, SurfacePoint, encode, rasterise};

/// How many times finer the head's texels are than the rest.
const HEAD_FINENESS: f32 = 2.4;

/// A piece's rectangle has at most this many times its own area, however it is scattered over its texture.
const LOOSEST: f32 = 2.0;

/// A piece is of one colour if the square roots of its channels vary by less than this.
const FLAT: f32 = 0.025;

/// A connected piece of a surface.
struct Piece<'a> {
    source: &'a Source<'a>,
    /// The index of its source's first corner.
    first: usize,
    triangles: Vec<[u32; 3]>,
    /// Its least and greatest place in its own texture.
    bounds: (Vec2, Vec2),
    /// The metres between those, times its fineness; zero if it is of one colour.
    size: Vec2,
    colour: Rgba<u8>,
}

/// An atlas `side` texels square, and each corner's place in it in texels. `None` if the pieces do not fit with a texel of any
/// size within `metres`.
pub(super) fn paint(
    sources: &[Source],
    side: u32,
    metres: Range<f32>,
) -> Option<(RgbaImage, Vec<Vec2>)> {
    let mut all = Vec::new();
    let mut first = 0;
    for source in sources {
        all.extend(split(source, first));
        first += source.mesh.vertices.len();
    }
    all.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let area: f32 = all.iter().map(|piece| piece.size.element_product()).sum();
    let finest = (area.sqrt() / side as f32).max(metres.start);
    let cells = std::iter::successors(Some(finest), |texel| Some(texel * 1.04))
        .take_while(|&texel| texel < metres.end)
        .find_map(|texel| lay_out(&all, side, texel))?;
    let mut atlas = RgbaImage::new(side, side);
    let mut places = vec![Vec2::ZERO; first];
    for (piece, (corner, size)) in all.iter().zip(cells) {
        let cell = Cell { piece, size };
        imageops::replace(&mut atlas, &cell.paint(), corner.x.into(), corner.y.into());
        for &vertex in piece.triangles.as_flattened() {
            let uv = piece.source.mesh.vertices[vertex as usize].uv;
            places[piece.first + vertex as usize] = corner.as_vec2() + cell.place(uv);
        }
    }
    Some((atlas, places))
}

fn split<'a>(source: &'a Source<'a>, first: usize) -> impl Iterator<Item = Piece<'a>> {
    let leaders = pieces(&source.triangles, source.mesh.vertices.len());
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, corners) in source.triangles.iter().enumerate() {
        groups
            .entry(leaders[corners[0] as usize])
            .or_default()
            .push(index);
    }
    (groups.into_values()).map(move |indices| Piece::new(source, first, &indices))
}

impl<'a> Piece<'a> {
    fn new(source: &'a Source<'a>, first: usize, indices: &[usize]) -> Self {
        let mesh = source.mesh;
        let mut bounds = (Vec2::MAX, Vec2::MIN);
        let mut shades = (Vec3::MAX, Vec3::MIN);
        let mut colour = Vec3::ZERO;
        let mut stretch = Vec2::ZERO;
        let [mut area, mut mapped_area, mut head_area] = [1e-9; 3];
        for &index in indices {
            let corners = source.triangles[index];
            let [a, b, c] = corners.map(|corner| &mesh.vertices[corner as usize]);
            let weight = (b.position - a.position)
                .cross(c.position - a.position)
                .length();
            bounds = (
                bounds.0.min(a.uv).min(b.uv).min(c.uv),
                bounds.1.max(a.uv).max(b.uv).max(c.uv),
            );
            shades = (
                shades.0.min(source.colours[index]),
                shades.1.max(source.colours[index]),
            );
            colour += weight * source.colours[index];
            area += weight;
            head_area += weight * f32::from(a.joints[0] == Bone::Head as u8);
            if let Some([across, down]) = gradients(mesh, corners) {
                // By its area in the texture, so that a sliver there, which is stretched without limit, counts for little.
                let mapped = (b.uv - a.uv).perp_dot(c.uv - a.uv).abs();
                stretch += mapped * Vec2::new(across.length(), down.length());
                mapped_area += mapped;
            }
        }
        let is_head = matches!(source.stuff, Stuff::Skin(_)) && head_area > 0.5 * area;
        let is_flat = (shades.1.powf(0.5) - shades.0.powf(0.5)).max_element() < FLAT;
        let fineness = match (is_flat, is_head) {
            (true, _) => 0.0,
            (false, true) => HEAD_FINENESS,
            (false, false) => 1.0,
        };
        let size = (bounds.1 - bounds.0) * stretch / mapped_area;
        // `area` is doubled.
        let excess = size.element_product() / (0.5 * LOOSEST * area);
        Self {
            source,
            first,
            triangles: indices
                .iter()
                .map(|&index| source.triangles[index])
                .collect(),
            bounds,
            size: size * fineness / excess.max(1.0).sqrt(),
            colour: encode(colour / area),
        }
    }
}

/// Each piece's corner and size in texels, on shelves. Swatches of one colour are one. `None` if they do not fit.
fn lay_out(pieces: &[Piece], side: u32, texel: f32) -> Option<Vec<(UVec2, UVec2)>> {
    // The place for the next rectangle on each shelf, and the shelf's height.
    let mut shelves: Vec<(UVec2, u32)> = Vec::new();
    let mut place = |size: UVec2| {
        let has_room = |(next, height): &(UVec2, u32)| next.x + size.x <= side && size.y <= *height;
        let index = shelves.iter().position(has_room).unwrap_or_else(|| {
            let top = shelves.last().map_or(0, |(next, height)| next.y + height);
            shelves.push((UVec2::new(0, top), size.y));
            shelves.len() - 1
        });
        let corner = shelves[index].0;
        shelves[index].0.x += size.x;
        ((corner + size).max_element() <= side).then_some(corner)
    };
    let mut swatches = BTreeMap::new();
    let cell = |piece: &Piece| {
        let texels = piece.size / texel;
        if texels.max_element() >= 2.0 {
            let size = (texels / 2.0 + 0.7)
                .as_uvec2()
                .max(UVec2::ONE)
                .saturating_mul(UVec2::splat(2))
                .min(UVec2::splat(side))
                + 2;
            return Some((place(size)?, size));
        }
        let size = UVec2::splat(2);
        Some((
            (*swatches
                .entry(piece.colour.0)
                .or_insert_with(|| place(size)))?,
            size,
        ))
    };
    pieces.iter().map(cell).collect()
}

/// A piece in its rectangle.
struct Cell<'a> {
    piece: &'a Piece<'a>,
    size: UVec2,
}

impl Cell<'_> {
    /// Texels for each unit of the piece's own texture.
    fn scale(&self) -> Vec2 {
        let (low, high) = self.piece.bounds;
        (self.size - 2).as_vec2() / (high - low).max(Vec2::splat(1e-6))
    }

    /// Texels from the rectangle's corner.
    fn place(&self, uv: Vec2) -> Vec2 {
        1.0 + (uv - self.piece.bounds.0) * self.scale()
    }

    fn paint(&self) -> RgbaImage {
        let mut picture = if self.size.x == 2 {
            RgbaImage::new(2, 2)
        } else {
            rasterise(self, self.size, |points| {
                let colours = self.albedos(points).into_iter();
                colours.map(|colour| encode(colour.truncate())).collect()
            })
        };
        // A piece may be too thin to hold the centre of any texel.
        if picture[(0, 0)][3] == 0 {
            picture
                .pixels_mut()
                .for_each(|texel| *texel = self.piece.colour);
        }
        picture
    }
}

impl Paintable for Cell<'_> {
    fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
        let point = |index: u32| {
            let vertex = &self.piece.source.mesh.vertices[index as usize];
            SurfacePoint {
                uv: self.place(vertex.uv) / self.size.as_vec2(),
                ..vertex.into()
            }
        };
        self.piece
            .triangles
            .iter()
            .map(move |corners| corners.map(point))
    }

    fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4> {
        let scale = self.scale().recip();
        let on_surface = |point: &SurfacePoint| SurfacePoint {
            uv: self.piece.bounds.0 + (point.uv * self.size.as_vec2() - 1.0) * scale,
            ..*point
        };
        let points: Vec<SurfacePoint> = points.iter().map(on_surface).collect();
        let colours = self.piece.source.colours_at(&points).into_iter();
        colours.map(|colour| colour.extend(1.0)).collect()
    }
}
