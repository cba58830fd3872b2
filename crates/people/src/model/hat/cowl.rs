//! A cowl, which is a hood, a headscarf or a helmet: horizontal rings from the shoulders to the top of the
//! head, open at the face.

mod fall;

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};

use self::fall::Fall;
use super::marks::HatAtlas;
use crate::body::smooth_min;
use crate::catalog::hat::CowlShape;
use crate::maths::{Curve, mix, smoothstep};
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::model::head::{Bust, Scalp, bisect, smooth_line, wire};

/// Millimetres between the hair inside and the cloth.
const LINING: f32 = 3.5;

/// Millimetres and degrees, in head space.
pub(super) struct Cowl<'a> {
    pub shape: &'a CowlShape,
    scalp: &'a Scalp<'a>,
    /// The share of the way up at each section.
    knots: Vec<f32>,
    /// Height, half width, front and back.
    outline: Curve<Vec4>,
    /// By height, the square of the opening's half angle, which makes its ends round.
    opening: Curve<f32>,
    fall: Fall,
}

impl<'a> Cowl<'a> {
    pub fn new(shape: &'a CowlShape, scalp: &'a Scalp, bust: &Bust) -> Self {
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
        let mut cowl = Self {
            shape,
            scalp,
            knots,
            outline,
            opening,
            fall: Fall::default(),
        };
        let jaw = bisect(0.0, 1.0, |along| cowl.outline.at(along).x - Fall::TOP);
        cowl.fall = Fall::new(
            |azimuth, along| cowl.round_head(azimuth, along),
            jaw,
            bust,
            shape.is_cloth(),
            scalp.detail,
        );
        cowl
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

    /// Where the cloth would be with no folds, and no shoulders beneath it.
    fn round_head(&self, azimuth: f32, along: f32) -> Vec3 {
        let [height, width, front, back] = self.outline.at(along).to_array();
        let (across, ahead) = azimuth.to_radians().sin_cos();
        let scalp = self.scalp;
        let point = Vec3::new(
            width.max(0.0) * across,
            height,
            mix(back, front, 0.5 + 0.5 * ahead),
        );
        let centre = scalp.centre();
        let offset = point - centre;
        let aim = offset.normalize_or(Vec3::Y);
        let skin = scalp
            .radius(aim)
            .max(1000.0 * scalp.head.radius(centre / 1000.0, aim));
        let least = skin + self.shape.room + LINING + scalp.sag(scalp.detail.steps(9, 3));
        centre - aim * smooth_min(-offset.length(), -least, 5.0)
    }

    /// The point of the cloth at an azimuth, `along` the way from the hem (0) to the top (1).
    pub fn point(&self, azimuth: f32, along: f32) -> Vec3 {
        let point = self.round_head(azimuth, along) + self.fall.shift(azimuth, along);
        point + self.outward(point) * self.shape.folds.1 * self.fold(point, azimuth)
    }

    /// Away from the head, and lower down away from the neck and up from the shoulders.
    fn outward(&self, point: Vec3) -> Vec3 {
        (point
            - self
                .scalp
                .centre()
                .with_y(point.y.min(0.0) - 0.6 * (-60.0 - point.y).max(0.0)))
        .normalize_or(Vec3::Y)
    }

    /// The shell, and the rolled edges of the opening and the hem.
    pub fn patches(&self, atlas: &HatAtlas) -> Vec<Patch> {
        let scalp = self.scalp;
        let (between, round) = if self.shape.is_cloth() {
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
        let shell = Patch::new(rows.len(), columns + 1, |row, column| {
            let (along, opening) = rows[row];
            let azimuth = mix(opening, 360.0 - opening, share(column, columns));
            let position = self.point(azimuth, along);
            let uv = Vec2::new(azimuth / 360.0, atlas.v(0, along));
            PatchPoint {
                position,
                normal: self.outward(position),
                uv,
                openness: 1.0
                    - 0.03
                        * self.shape.folds.1.min(10.0)
                        * (1.0 - self.fold(position, azimuth)).powi(4)
                        * smoothstep(90.0, 10.0, position.y),
            }
        });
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
