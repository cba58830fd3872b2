//! The head's implicit function, and the rays that find its zeros. All of it works on four points at once, in millimetres.

use glam::{Mat4, Vec2, Vec3, Vec3A, Vec4};

use super::{Head, lookup};
use crate::maths::{Lanes, SquareRoots, by_fours, smoothsteps};

/// The millimetres in one unit of [`Head::excess`], roughly.
const TYPICAL_RADIUS: f32 = 88.0;
/// Flesh that hangs under the jaw draws the skin down from this many millimetres above the chin.
const JAW_DEPTH: f32 = 48.0;
/// No bare head reaches this z.
const FOREMOST: f32 = 150.0;
/// Rays stop within about 0.01 mm.
const TOLERANCE: f32 = 1e-4;

/// In each lane, where a function that rises about as [`Head::excess`] does is 0, between `inside` and `outside`.
///
/// It is the secant method: the function is nearly linear along a ray, so it converges in three or four steps. A step that
/// leaves the bracket, as on the steep sides of the nose, bisects instead.
#[inline]
fn find_zeros(excess_at: impl Fn(Vec4) -> Vec4, mut inside: Vec4, mut outside: Vec4) -> Vec4 {
    let mut radius = Vec4::splat(TYPICAL_RADIUS);
    let mut slope = radius.recip();
    let mut excess = excess_at(radius);
    let has_arrived = |excess: Vec4| excess.abs().cmplt(Vec4::splat(TOLERANCE));
    for _ in 0..20 {
        let stays = has_arrived(excess);
        if stays.all() {
            break;
        }
        let is_inside = excess.cmplt(Vec4::ZERO);
        inside = Vec4::select(is_inside, radius, inside);
        outside = Vec4::select(is_inside, outside, radius);
        let guess = radius - excess / slope;
        let next = Vec4::select(
            inside.cmplt(guess) & guess.cmplt(outside),
            guess,
            0.5 * (inside + outside),
        );
        let next = Vec4::select(stays, radius, next);
        let next_excess = excess_at(next);
        slope = Vec4::select(stays, slope, (next_excess - excess) / (next - radius));
        (radius, excess) = (next, next_excess);
    }
    Vec4::select(
        has_arrived(excess),
        radius - excess / slope.max(Vec4::splat(0.002)),
        radius,
    )
}

impl Head {
    /// The distance along a unit ray from inside to the skin, with or without the face's relief.
    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, face: bool) -> f32 {
        self.cast_four([(origin, direction); 4], face)[0]
    }

    pub(super) fn cast_four(&self, rays: [(Vec3, Vec3); 4], face: bool) -> [f32; 4] {
        let origins = Lanes::new(rays.map(|ray| ray.0.into()));
        let directions = Lanes::new(rays.map(|ray| ray.1.into()));
        let excess = |radii: Vec4| self.excess(origins + directions * radii, face);
        let mut radii = find_zeros(excess, Vec4::ZERO, Vec4::splat(200.0)).to_array();
        if let Some(paint) = &self.paint {
            for (radius, (origin, direction)) in radii.iter_mut().zip(rays) {
                *radius = (*radius + paint.at(origin + direction * *radius)).max(1.0);
            }
        }
        radii
    }

    /// The z of the bare head at points of the chart.
    pub(crate) fn depths(&self, chart: &[Vec2]) -> Vec<f32> {
        by_fours(chart, |four| {
            let chart = Lanes::new(four.map(|point| point.extend(0.0).into()));
            let relief = self.front.at(chart.x.abs(), chart.y);
            let excess = |z: Vec4| match &self.paint {
                None => self.excess_under(Lanes { z, ..chart }, relief),
                Some(paint) => {
                    let unpainted =
                        |lane: usize| Vec3A::from(paint.without(four[lane].extend(z[lane])));
                    let points = Lanes::new(std::array::from_fn(unpainted));
                    self.excess_under(points, self.front.at(points.x.abs(), points.y))
                }
            };
            let widest = four.map(|point| {
                lookup(
                    &self.sections,
                    (point.y - self.chin) / (self.crown - self.chin),
                )
                .w
            });
            find_zeros(
                excess,
                Vec4::from(widest).max(Vec4::splat(15.0)),
                Vec4::splat(FOREMOST),
            )
            .into()
        })
    }

    /// The implicit function: negative inside the head, 0 on the skin, −1 at the middle.
    pub(super) fn excess(&self, points: Lanes, face: bool) -> Vec4 {
        let (x, y) = (points.x.abs(), points.y);
        let is_on_face = points.z.cmpgt(Vec4::splat(20.0)) & y.cmplt(Vec4::splat(55.0));
        if !(face && is_on_face.any()) {
            return self.excess_under(points, Vec4::ZERO);
        }
        let nose = |lane: usize| self.nose.at(&self.features, x[lane], y[lane]);
        let relief = self.front.at(x, y)
            + self.distant.at(x, y)
            + Vec4::new(nose(0), nose(1), nose(2), nose(3));
        self.excess_under(points, Vec4::select(is_on_face, relief, Vec4::ZERO))
    }

    /// The same, where the face is pushed forward by `relief`.
    fn excess_under(&self, points: Lanes, relief: Vec4) -> Vec4 {
        let (mut x, mut y) = (points.x.abs(), points.y);
        if y.min_element() < self.chin + JAW_DEPTH {
            y +=
                self.under.at(x, points.z) * smoothsteps(self.chin + JAW_DEPTH, self.chin + 8.0, y);
        }
        let z = points.z - relief * smoothsteps(20.0, 55.0, points.z);
        x -= self.side.at(z, y) * smoothsteps(10.0, 45.0, x);
        let share = (y - self.chin) / (self.crown - self.chin);
        let mut sections = Mat4::ZERO;
        let mut bulges = Vec4::ZERO;
        for lane in 0..4 {
            *sections.col_mut(lane) = lookup(&self.sections, share[lane]);
            bulges[lane] = lookup(&self.bulges, share[lane]);
        }
        let [per_width, per_front, per_back, widest]: [Vec4; 4] =
            bytemuck::cast(sections.transpose());
        let ahead = z - widest;
        let is_ahead = ahead.cmpgt(Vec4::ZERO);
        let squared = |values: Vec4| values * values;
        let across = squared(x * per_width);
        let along = squared(ahead * Vec4::select(is_ahead, per_front, per_back));
        let square = across + along;
        // Equal to the superellipse on the axes and the diagonal, with no call to `powf`.
        let bulge = Vec4::select(
            is_ahead,
            bulges * 4.0 * across * along / (square + 1e-9),
            Vec4::ZERO,
        );
        (square + bulge + squared(2.0 * share - 1.0)).square_roots() - 1.0
    }
}
