//! A cowl, which is a hood, a headscarf or a helmet: horizontal rings from the shoulders to the top of the
//! head, open at the face.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};

use super::marks::HatAtlas;
use crate::body::smooth_min;
use crate::catalog::hat::CowlShape;
use crate::maths::{Curve, mix, smoothstep};
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::model::head::{Bust, Scalp, smooth_line, wire};

/// Between the hair inside and the cloth, and between the hem and the clothes. Millimetres.
const LINING: f32 = 3.5;
const OVER_CLOTHES: f32 = 4.0;

/// Millimetres and degrees, in head space.
pub(super) struct Cowl<'a> {
    pub shape: &'a CowlShape,
    scalp: &'a Scalp<'a>,
    bust: &'a Bust<'a>,
    /// The share of the way up at each section.
    knots: Vec<f32>,
    /// Height, half width, front and back.
    outline: Curve<Vec4>,
    /// By height, the square of the opening's half angle, which makes its ends round.
    opening: Curve<f32>,
}

impl<'a> Cowl<'a> {
    pub fn new(shape: &'a CowlShape, scalp: &'a Scalp, bust: &'a Bust<'a>) -> Self {
        let sections = || {
            shape
                .sections
                .iter()
                .map(|&(y, width, front, back, _)| Vec4::new(y, width, front, back))
        };
        let mut knots = vec![0.0];
        for (index, (from, to)) in sections().zip(sections().skip(1)).enumerate() {
            knots.push(knots[index] + (to - from).truncate().truncate().length());
        }
        let knots: Vec<f32> = knots
            .iter()
            .map(|knot| knot / knots[knots.len() - 1])
            .collect();
        let outline = Curve::natural(knots.iter().copied().zip(sections()));
        let opening = Curve::monotone(
            shape
                .sections
                .iter()
                .map(|section| (section.0, section.4 * section.4)),
        );
        Self {
            shape,
            scalp,
            bust,
            knots,
            outline,
            opening,
        }
    }

    fn half_opening(&self, height: f32) -> f32 {
        self.opening.at(height).max(0.0).sqrt()
    }

    /// Whether nobody could see a point inside it.
    pub fn hides(&self, point: Vec3) -> bool {
        let widest = self
            .half_opening(point.y)
            .max(self.half_opening(point.y - 25.0));
        point.y < -100.0
            || point.x.abs().atan2(point.z).to_degrees() > widest + 3.0 * self.shape.room + 12.0
    }

    /// 1 on the crest of a fold and 0 in its crease. Folds fan out from the throat and sag round the back of the head,
    /// each deepest in its own place, and die out on the crown and toward the face.
    fn fold(&self, point: Vec3, azimuth: f32) -> f32 {
        const THROAT: Vec2 = Vec2::new(-190.0, 230.0);
        let (across, ahead) = azimuth.to_radians().sin_cos();
        let fanned = (point.y - THROAT.x).atan2(THROAT.y - point.z);
        let place = self.shape.folds.0
            * (0.8 * fanned + 0.02 * (2.5 * across + 6.0 * fanned).sin() + 0.025 * across);
        let crest = (PI * place).sin().abs();
        let own = 0.75 + 0.25 * (2.3 * place.floor() + 2.0 * across).sin();
        let from_face = ahead.acos().to_degrees() - self.half_opening(point.y);
        let clear_of_face = mix(
            smoothstep(0.0, 35.0, from_face),
            1.0,
            smoothstep(-120.0, -160.0, point.y),
        );
        crest
            * own
            * clear_of_face
            * smoothstep(105.0, 10.0, point.y)
            * smoothstep(-240.0, -205.0, point.y)
    }

    /// The point of the cloth at an azimuth, `along` the way from the hem (0) to the top (1).
    pub fn point(&self, azimuth: f32, along: f32) -> Vec3 {
        let [height, width, front, back] = self.outline.at(along).to_array();
        let (across, ahead) = azimuth.to_radians().sin_cos();
        let scalp = self.scalp;
        let point = Vec3::new(
            width.max(0.0) * across,
            height,
            mix(back, front, 0.5 + 0.5 * ahead),
        );
        let offset = point - scalp.centre();
        let centre = scalp.centre();
        let aim = offset.normalize_or(Vec3::Y);
        let skin = scalp
            .radius(aim)
            .max(1000.0 * scalp.head.radius(centre / 1000.0, aim));
        let least = skin + self.shape.room + LINING + scalp.sag(scalp.detail.steps(9, 3));
        let fold = self.shape.folds.1 * self.fold(point, azimuth);
        let point = centre + aim * (fold - smooth_min(-offset.length(), -least, 5.0));
        // Under the chin it follows the head alone, since the bust's map of the throat would make its edge ragged.
        let under_chin = smoothstep(0.55, 0.85, ahead) * smoothstep(-150.0, -128.0, point.y);
        self.bust
            .clear(point, OVER_CLOTHES + fold)
            .lerp(point, under_chin)
    }

    /// Smooths what lies on the shoulders, which would otherwise take on every bump of the clothes under it.
    fn relax(&self, points: &mut [PatchPoint], columns: usize) {
        let rounds = if self.shape.folds.1 > 0.0 {
            self.scalp.detail.steps(5, 0)
        } else {
            0
        };
        for _ in 0..rounds {
            let before: Vec<Vec3> = points.iter().map(|point| point.position).collect();
            for (index, point) in points
                .iter_mut()
                .enumerate()
                .take(before.len() - columns)
                .skip(columns)
            {
                // A ring's last point is its first again.
                let (start, column) = (index - index % columns, index % columns);
                let beside =
                    [columns - 2, 1].map(|step| before[start + (column + step) % (columns - 1)]);
                let along = before[index - columns].midpoint(before[index + columns]);
                let mean = beside[0].midpoint(beside[1]).midpoint(along);
                let share = smoothstep(-112.0, -130.0, point.position.y)
                    * f32::from(beside[0].distance(beside[1]) < 45.0);
                if share > 0.0 {
                    let moved = point.position.lerp(mean, share);
                    // It only moves outward, so that it stays clear of them.
                    let inward = (moved - point.position)
                        .dot(point.normal.normalize_or_zero())
                        .min(0.0);
                    point.position = moved - 0.8 * inward * point.normal.normalize_or_zero();
                }
            }
        }
    }

    /// The shell, and the rolled edges of the opening and the hem.
    pub fn patches(&self, atlas: &HatAtlas) -> Vec<Patch> {
        let scalp = self.scalp;
        let (between, round) = if self.shape.folds.1 > 0.0 {
            (6, 26)
        } else {
            (3, 18)
        };
        let (between, round) = match scalp.detail.is_far() {
            true => (1, scalp.detail.steps(18, 5)),
            false => (scalp.detail.steps(between, 1), scalp.detail.steps(round, 5)),
        };
        let spans = self.knots.windows(2);
        let spans = spans
            .flat_map(|pair| (0..between).map(|step| mix(pair[0], pair[1], share(step, between))));
        let rows: Vec<(f32, f32)> = spans
            .chain([1.0])
            .map(|along| (along, self.half_opening(self.outline.at(along).x)))
            .collect();
        let columns = 2 * round;
        let mut shell = Patch::new(rows.len(), columns + 1, |row, column| {
            let (along, opening) = rows[row];
            let azimuth = mix(opening, 360.0 - opening, share(column, columns));
            let position = self.point(azimuth, along);
            let uv = Vec2::new(azimuth / 360.0, atlas.v(0, along));
            PatchPoint {
                position,
                normal: position - scalp.centre().with_y(position.y.min(0.0) - 30.0),
                uv,
                openness: 1.0
                    - 0.03
                        * self.shape.folds.1.min(10.0)
                        * (1.0 - self.fold(position, azimuth)).powi(4)
                        * smoothstep(90.0, 10.0, position.y),
            }
        });
        // Low rings are raised over dips between neighbouring points, as cloth bridges hollows.
        for ring in shell
            .points
            .chunks_mut(columns + 1)
            .zip(&rows)
            .filter(|(_, row)| row.1 < 0.5)
            .map(|pair| pair.0)
        {
            for _ in 0..if ring[0].position.y < -125.0 { 3 } else { 0 } {
                let heights: Vec<f32> = ring.iter().map(|point| point.position.y).collect();
                for (column, point) in ring.iter_mut().enumerate() {
                    let beside = heights[(column + columns - 1) % columns]
                        .midpoint(heights[column % columns + 1]);
                    point.position.y = heights[column].max(beside);
                }
            }
        }
        self.relax(&mut shell.points, columns + 1);
        let hem: Vec<Vec3> = shell.points[..columns]
            .iter()
            .map(|point| point.position)
            .collect();
        let mut patches = vec![shell.smoothed(1.0)];
        let is_open = |index: usize| rows.get(index).is_some_and(|row| row.1 > 0.5);
        let edge = (0..rows.len())
            .filter(|&row| is_open(row) || is_open(row + 1) || is_open(row.wrapping_sub(1)));
        let left: Vec<Vec3> = edge
            .map(|row| self.point(rows[row].1, rows[row].0))
            .collect();
        let right = left
            .iter()
            .rev()
            .filter(|point| point.x > 1.0)
            .map(|point| point.with_x(-point.x));
        for line in [left.iter().copied().chain(right).collect::<Vec<_>>(), hem] {
            if line.len() >= 3 && !scalp.detail.is_far() {
                let radius = self.shape.rim;
                let proud = |point: &Vec3| {
                    *point + (*point - scalp.centre()).with_y(20.0).normalize() * 0.6 * radius
                };
                let line = smooth_line(
                    &line.iter().map(proud).collect::<Vec<_>>(),
                    true,
                    scalp.detail,
                );
                let mut rim = wire(
                    &line,
                    Vec2::splat(radius),
                    &[],
                    scalp.centre(),
                    scalp.detail,
                );
                rim.points
                    .iter_mut()
                    .for_each(|point| point.uv = HatAtlas::swatch(self.shape.rim_dye));
                patches.push(rim);
            }
        }
        patches
    }
}
