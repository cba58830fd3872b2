//! The flat projections (charts) that marks, holes and trims are drawn in, and the signed distance to an
//! outline there.

use glam::{Vec2, Vec3, Vec3A};
use ttf_parser::{Face, OutlineBuilder};

use crate::body::{Chain, Polar};
use crate::catalog::garment::{Chart, Outline};
use crate::maths::{Curve, find_root, wrapped};

/// A place on a garment as the standard figure wears it, in that figure's millimetres.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClothPoint {
    /// Degrees from the front, −180 to 180; positive on the outer side.
    pub angle: f32,
    /// In the chain's frame: outward, v, forward.
    pub local: Vec3,
    /// In the figure's frame: left, up, forward.
    pub position: Vec3,
}

impl ClothPoint {
    pub fn new(chain: &Chain, u: f32, point: Vec3A) -> Self {
        let frame = &chain.layout.frame;
        let turns = if chain.layout.symmetric && u <= 0.6 {
            u
        } else {
            wrapped(u + 0.5) - 0.5
        };
        Self {
            angle: 360.0 * turns,
            local: frame.locate(point),
            position: (point / frame.girth).into(),
        }
    }
}

/// The point of a chain's surface at (u, v).
pub(super) fn surface(chain: &Chain, place: Vec2) -> Vec3A {
    chain.surface(Polar {
        u: wrapped(place.x),
        row: chain.layout.grid.row_at(place.y),
    })
}

/// The (u, v) of the ray through a point.
pub(super) fn place_of(chain: &Chain, point: Vec3A) -> Vec2 {
    let polar = chain.polar(point);
    Vec2::new(polar.u, chain.layout.grid.v_at(polar.row))
}

/// The (u, v) that a point of a chart shows.
pub(super) fn cast(chain: &Chain, chart: Chart, at: Vec2) -> Vec2 {
    const FARTHEST: f32 = 0.4;
    let frame = &chain.layout.frame;
    let level = (at * frame.girth).extend(frame.origin.z).into();
    let (inside, outward) = match chart {
        Chart::Round | Chart::Side => return Vec2::new(at.x / 360.0, at.y),
        Chart::Front => (level, Vec3A::Z),
        Chart::Back => (level, Vec3A::NEG_Z),
        Chart::Top => (frame.place(at.extend(0.0)), frame.axes.z_axis),
    };
    let reach = find_root(
        |reach| chain.distance(inside + outward * reach),
        0.0,
        FARTHEST,
        1e-4,
    );
    place_of(chain, inside + outward * reach)
}

/// An outline flattened to segments, for repeated signed distance queries.
pub(super) struct OutlineDistance<'a> {
    chart: Chart,
    outline: &'a Outline,
    /// Millimetres in a degree, for the round chart.
    degree: f32,
    /// The point that a disc, a soft spot or a text is placed by.
    centre: Vec2,
    /// Turns an offset in the chart, on the wearer's left, into one for a reader: to the right, and up.
    reading: Vec2,
    edges: Vec<[Vec2; 2]>,
    bounds: (Vec2, Vec2),
}

impl<'a> OutlineDistance<'a> {
    /// Points more than `reach` millimetres outside the outline's bounding box get no distance.
    pub fn new(chain: &Chain, chart: Chart, outline: &'a Outline, shift: Vec2, reach: f32) -> Self {
        const SEGMENTS_A_POINT: usize = 6;
        let degree = chain.layout.grid.radius.to_radians();
        let scale = Vec2::new(if chart == Chart::Round { degree } else { 1.0 }, 1.0);
        let flat = |point: &(f32, f32)| (Vec2::from(*point) + shift) * scale;
        let joined = |points: Vec<Vec2>| points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let (centre, edges, margin): (_, Vec<_>, _) = match outline {
            Outline::Line(points, width) => {
                let curve = Curve::even(points.iter().map(flat));
                let count = 1 + SEGMENTS_A_POINT * (points.len() - 2);
                let points = (0..=count).map(|index| curve.at(index as f32 / count as f32));
                (
                    Vec2::ZERO,
                    joined(points.collect()),
                    Vec2::splat(width / 2.0),
                )
            }
            Outline::Polygon(points) => (
                Vec2::ZERO,
                joined(points.iter().chain(&points[..1]).map(flat).collect()),
                Vec2::ZERO,
            ),
            Outline::Disc(centre, radius) => (flat(centre), Vec::new(), Vec2::splat(*radius)),
            Outline::Spot(centre, radii) => (flat(centre), Vec::new(), 2.5 * Vec2::from(*radii)),
            Outline::Text(text, centre, height) => {
                (flat(centre), letters(text, *height), Vec2::ZERO)
            }
            Outline::All => (Vec2::ZERO, Vec::new(), Vec2::splat(1e6)),
        };
        let first = edges.first().map_or(Vec2::ZERO, |edge| edge[0]);
        let (least, most) = edges
            .iter()
            .flatten()
            .fold((first, first), |(least, most), &at| {
                (least.min(at), most.max(at))
            });
        let runs_down =
            matches!(chart, Chart::Round | Chart::Top) && chain.layout.frame.axes.y_axis.y < 0.5;
        let is_reversed = matches!(chart, Chart::Back | Chart::Side);
        let reading = Vec2::new(
            if is_reversed { -1.0 } else { 1.0 },
            if runs_down { -1.0 } else { 1.0 },
        );
        Self {
            chart,
            outline,
            degree,
            centre,
            reading,
            edges,
            bounds: (least - margin - reach, most + margin + reach),
        }
    }

    /// Whether the wearer's right differs from a mirror image of their left.
    pub fn is_handed(&self) -> bool {
        matches!(self.outline, Outline::Text(..))
    }

    /// How many millimetres inside the outline a point lies, and how far along it. For a soft spot the first is
    /// its strength, from 0 to 1. With `is_right`, the point's mirror image is measured.
    #[inline]
    pub fn inside(&self, cloth_point: &ClothPoint, is_right: bool) -> Option<(f32, f32)> {
        let position = cloth_point.position;
        let is_in_front = cloth_point.angle.abs() < 90.0;
        let mut place = match self.chart {
            Chart::Round => Vec2::new(cloth_point.angle * self.degree, cloth_point.local.y),
            Chart::Front if is_in_front => Vec2::new(position.x, position.y),
            Chart::Back if !is_in_front => Vec2::new(position.x, position.y),
            Chart::Side => Vec2::new(position.z, position.y),
            Chart::Top if is_in_front => Vec2::new(cloth_point.local.x, cloth_point.local.y),
            Chart::Front | Chart::Back | Chart::Top => return None,
        } - self.centre;
        if self.is_handed() {
            place *= self.reading * Vec2::new(if is_right { -1.0 } else { 1.0 }, 1.0);
        }
        (place.cmpge(self.bounds.0).all() && place.cmple(self.bounds.1).all())
            .then(|| self.measure(place))
    }

    fn measure(&self, place: Vec2) -> (f32, f32) {
        let mut nearest = f32::MAX;
        let mut along = place.x;
        let mut winding = 0;
        for &[from, to] in &self.edges {
            let edge = to - from;
            let offset = place - from;
            let share = (offset.dot(edge) / edge.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let squared = (offset - edge * share).length_squared();
            if squared < nearest {
                nearest = squared;
                along = if edge.x.abs() > edge.y.abs() {
                    place.x
                } else {
                    place.y
                };
            }
            if (offset.y < 0.0) != (place.y < to.y)
                && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0)
            {
                winding += edge.y.signum() as i32;
            }
        }
        let inside = match *self.outline {
            Outline::Line(_, width) => width / 2.0 - nearest.sqrt(),
            Outline::Disc(_, radius) => radius - place.length(),
            Outline::Spot(_, radii) => {
                (-(place / Vec2::from(radii).max(Vec2::ONE)).length_squared()).exp()
            }
            Outline::All => 1e3,
            Outline::Polygon(_) | Outline::Text(..) => {
                nearest.sqrt() * if winding == 0 { -1.0 } else { 1.0 }
            }
        };
        (inside, along)
    }
}

/// The edges of a text whose baseline's middle is the origin. Letters that the font lacks are left out.
fn letters(text: &str, height: f32) -> Vec<[Vec2; 2]> {
    let face = Face::parse(notosans::BOLD_TTF, 0).expect("the embedded font is valid");
    let scale = height
        / face
            .capital_height()
            .map_or(0.7 * f32::from(face.units_per_em()), f32::from);
    let mut edges = Vec::new();
    let mut width = 0.0;
    for glyph in text.chars().filter_map(|letter| face.glyph_index(letter)) {
        let mut pen = GlyphEdges::default();
        face.outline_glyph(glyph, &mut pen);
        edges.extend(
            pen.edges
                .into_iter()
                .map(|edge| edge.map(|end| end + Vec2::X * width)),
        );
        width += face.glyph_hor_advance(glyph).map_or(0.0, f32::from);
    }
    edges
        .into_iter()
        .map(|edge| edge.map(|end| (end - Vec2::X * width / 2.0) * scale))
        .collect()
}

/// Collects a glyph's outline as straight segments.
#[derive(Default)]
struct GlyphEdges {
    at: Vec2,
    edges: Vec<[Vec2; 2]>,
}

impl OutlineBuilder for GlyphEdges {
    fn move_to(&mut self, x: f32, y: f32) {
        self.at = Vec2::new(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edges.push([self.at, Vec2::new(x, y)]);
        self.move_to(x, y);
    }

    fn quad_to(&mut self, bend_x: f32, bend_y: f32, x: f32, y: f32) {
        let middle = (self.at + 2.0 * Vec2::new(bend_x, bend_y) + Vec2::new(x, y)) / 4.0;
        self.line_to(middle.x, middle.y);
        self.line_to(x, y);
    }

    // TrueType outlines have no cubics, and they close with an edge of their own.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {}
}
