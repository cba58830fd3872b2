//! Seams, stitches, pockets and patches of dye, painted a texel at a time.

use std::f32::consts::TAU;

use glam::Vec2;

use super::mask::Spot;
use crate::body::curve::{Curve, mix, smoothstep};
use crate::catalog::garment::{Chart, Dye, Finish, Outline};

/// No finish reaches farther outside its outline than this many millimetres.
const HALO: f32 = 10.0;
const STITCH_PERIOD: f32 = 6.0;

/// One texel of cloth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    /// How much of the secondary and the tertiary dye is laid on.
    pub dyes: Vec2,
    pub tone: f32,
    /// Millimetres.
    pub relief: f32,
}

/// What painting depends on besides the mark.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// Millimetres in a texel.
    pub texel: f32,
    /// The tone of stitches.
    pub thread: f32,
}

impl Brush {
    /// Applies a finish `inside` millimetres within its outline, and `along` millimetres along that.
    pub fn apply(self, finish: &Finish, inside: f32, along: f32, paint: &mut Paint) {
        if inside < -HALO {
            return;
        }
        let cover = smoothstep(-0.6 * self.texel, 0.6 * self.texel, inside);
        // A line finer than a texel is spread over one, and is that much fainter.
        let line = |offset: f32, width: f32| {
            let spread = width.max(0.7 * self.texel);
            if offset.abs() > 3.0 * spread {
                0.0
            } else {
                (-(offset / spread).powi(2)).exp() * width / spread
            }
        };
        let wave = |period: f32| (TAU * along / period).sin() * smoothstep(2.0, 4.0, period / self.texel);
        if let Some(dye) = finish.dye {
            let dyes = Vec2::new(f32::from(dye == Dye::Secondary), f32::from(dye == Dye::Tertiary));
            paint.dyes = paint.dyes.lerp(dyes, cover);
        }
        paint.tone *= mix(1.0, finish.tone, cover);
        if finish.raise != 0.0 {
            let step = smoothstep(-1.0, 3.0, inside);
            paint.relief = paint.relief * (1.0 - 0.5 * step) + finish.raise * step;
            paint.tone *= 1.0 - (0.18 * finish.raise).min(0.4) * line(inside + 1.0, 2.2) * (1.0 - cover);
        }
        if finish.rib > 0.0 && cover > 0.0 {
            let rib = cover * wave(finish.rib);
            paint.relief += 0.05 * finish.rib * rib;
            paint.tone *= 1.0 + 0.07 * rib;
        }
        let groove = finish.seam * line(inside, 1.3);
        paint.tone *= (1.0 - 0.33 * groove).max(0.2) * (1.0 + finish.wear * line(inside.abs() - 4.0, 2.5));
        paint.relief -= 0.7 * groove;
        for offset in &finish.stitches {
            let stitch = line(inside - offset, 0.8);
            if stitch > 0.0 {
                paint.tone *= mix(1.0, self.thread, stitch * (0.7 + 0.3 * wave(STITCH_PERIOD)));
            }
        }
    }
}

/// An outline, ready to be asked about many spots.
pub(super) struct Mark<'a> {
    chart: Chart,
    outline: &'a Outline,
    finish: &'a Finish,
    /// Millimetres in a degree, for the round chart.
    degree: f32,
    points: Vec<Vec2>,
    bounds: (Vec2, Vec2),
}

impl<'a> Mark<'a> {
    pub fn new(chart: Chart, outline: &'a Outline, finish: &'a Finish, radius: f32) -> Self {
        const SEGMENTS_A_POINT: usize = 6;
        let degree = radius.to_radians();
        let scale = Vec2::new(if matches!(chart, Chart::Round) { degree } else { 1.0 }, 1.0);
        let flat = |point: &(f32, f32)| Vec2::from(*point) * scale;
        let (points, margin): (Vec<Vec2>, _) = match outline {
            Outline::Line(points, width) => {
                let (curve, count) =
                    (Curve::even(points.iter().map(flat)), 1 + SEGMENTS_A_POINT * (points.len() - 2));
                (
                    (0..=count).map(|index| curve.at(index as f32 / count as f32)).collect(),
                    Vec2::splat(HALO + width / 2.0),
                )
            }
            Outline::Polygon(points) => {
                (points.iter().chain(&points[..1]).map(flat).collect(), Vec2::splat(HALO))
            }
            Outline::Spot(centre, radii) => (vec![flat(centre)], 2.5 * Vec2::from(*radii)),
        };
        let bounds = (points.iter()).fold((Vec2::MAX, Vec2::MIN), |(least, most), &point| {
            (least.min(point - margin), most.max(point + margin))
        });
        Self { chart, outline, finish, degree, points, bounds }
    }

    pub fn apply(&self, spot: &Spot, brush: Brush, paint: &mut Paint) {
        let (position, is_in_front) = (spot.position, spot.angle.abs() < 90.0);
        let place = match self.chart {
            Chart::Round => Vec2::new(spot.angle * self.degree, spot.local.y),
            Chart::Front if is_in_front => Vec2::new(position.x.abs(), position.y),
            Chart::Back if !is_in_front => Vec2::new(position.x.abs(), position.y),
            Chart::Side => Vec2::new(position.z, position.y),
            Chart::Top if is_in_front => Vec2::new(spot.local.x, spot.local.y),
            Chart::Front | Chart::Back | Chart::Top => return,
        };
        if place.cmplt(self.bounds.0).any() || place.cmpgt(self.bounds.1).any() {
            return;
        }
        if let Outline::Spot(_, radii) = *self.outline {
            let strength =
                (-((place - self.points[0]) / Vec2::from(radii).max(Vec2::ONE)).length_squared()).exp();
            paint.tone *= mix(1.0, self.finish.tone, strength);
            return;
        }
        let (mut nearest, mut along, mut is_inside) = (f32::MAX, 0.0, false);
        for pair in self.points.windows(2) {
            let (edge, offset) = (pair[1] - pair[0], place - pair[0]);
            let share = (offset.dot(edge) / edge.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let squared = (offset - edge * share).length_squared();
            if squared < nearest {
                (nearest, along) = (squared, if edge.x.abs() > edge.y.abs() { place.x } else { place.y });
            }
            is_inside ^=
                (offset.y < 0.0) != (place.y < pair[1].y) && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
        }
        let inside = match *self.outline {
            Outline::Line(_, width) => width / 2.0 - nearest.sqrt(),
            _ if is_inside => nearest.sqrt(),
            _ => -nearest.sqrt(),
        };
        brush.apply(self.finish, inside, along, paint);
    }
}
