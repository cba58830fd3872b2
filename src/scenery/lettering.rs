//! Signwriting: a font's outlines, filled with triangles.

use glam::{Vec2, Vec3};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use ttf_parser::{Face, OutlineBuilder};

use super::builder::{Builder, Paint};

/// Writes `text` facing +Z, centred on `baseline`, with capitals `height` metres tall or as near as
/// fits in `most_width`. Characters that the font lacks are left out.
pub(super) fn write(
    builder: &mut Builder,
    text: &str,
    baseline: Vec3,
    height: f32,
    most_width: f32,
    paint: Paint,
) {
    let face = Face::parse(notosans::BOLD_TTF, 0).expect("the embedded font is valid");
    let em = f32::from(face.units_per_em());
    let capital = face.capital_height().map_or(0.7 * em, f32::from);
    let tracking = 0.1 * em;
    let mut outlines = Outlines {
        tolerance: 0.016 * em,
        ..Outlines::default()
    };
    for glyph in text.chars().filter_map(|letter| face.glyph_index(letter)) {
        face.outline_glyph(glyph, &mut outlines);
        outlines.origin.x += face.glyph_hor_advance(glyph).map_or(0.0, f32::from) + tracking;
    }
    let width = outlines.origin.x - tracking;
    let scale = (height / capital).min(most_width / width);
    for triangle in fill(&outlines.edges) {
        builder.face(
            &triangle.map(|point| baseline + ((point - Vec2::X * width / 2.0) * scale).extend(0.0)),
            paint,
        );
    }
}

/// The counter-clockwise triangles inside closed loops of edges, by the even-odd rule.
fn fill(edges: &[[Vec2; 2]]) -> Vec<[Vec2; 3]> {
    let mut triangulation = ConstrainedDelaunayTriangulation::<Point2<f32>>::new();
    for edge in edges {
        if let [Ok(from), Ok(to)] = edge.map(|end| triangulation.insert(Point2::new(end.x, end.y)))
        {
            triangulation.try_add_constraint(from, to);
        }
    }
    let is_inside = |point: Vec2| {
        let crosses = |[from, to]: &&[Vec2; 2]| {
            (from.y > point.y) != (to.y > point.y)
                && ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y)
        };
        edges.iter().filter(crosses).count() % 2 == 1
    };
    (triangulation.inner_faces())
        .map(|face| face.positions().map(|corner| Vec2::new(corner.x, corner.y)))
        .filter(|corners| is_inside(corners.iter().sum::<Vec2>() / 3.0))
        .collect()
}

/// Glyphs as straight edges, in font units. A curve becomes two at most, which is enough from across a street.
#[derive(Default)]
struct Outlines {
    /// A curve that strays less than this from its chord becomes one edge.
    tolerance: f32,
    origin: Vec2,
    pen: Vec2,
    edges: Vec<[Vec2; 2]>,
}

impl OutlineBuilder for Outlines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.pen = Vec2::new(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = std::mem::replace(&mut self.pen, Vec2::new(x, y));
        self.edges
            .push([self.origin + from, self.origin + self.pen]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let from = self.pen;
        let to = Vec2::new(x, y);
        let bulge = (Vec2::new(x1, y1) - (from + to) / 2.0) / 2.0;
        if bulge.perp_dot((to - from).normalize_or_zero()).abs() > self.tolerance {
            let middle = (from + to) / 2.0 + bulge;
            self.line_to(middle.x, middle.y);
        }
        self.line_to(x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.quad_to((x1 + x2) / 2.0, (y1 + y2) / 2.0, x, y);
    }

    // The parser has already drawn the line back to the start.
    fn close(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letters_counter_is_left_open() {
        let square = |half: f32| {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|corner| half * Vec2::from(corner));
            [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
        };
        let triangles = fill(&[square(2.0), square(1.0)].concat());
        let area: f32 = triangles
            .iter()
            .map(|[a, b, c]| (*b - *a).perp_dot(*c - *a) / 2.0)
            .sum();
        assert_eq!(area, 16.0 - 4.0);
    }
}
