//! A smooth surface through one sheet of guide curves, on one head.

use glam::{Vec2, Vec3, Vec4};

use super::path::index_of;
use crate::catalog::hair::{CombSheet, LockLayer};
use crate::maths::{Curve, mix, smoothstep};
use crate::model::head::patch::share;
use crate::model::head::{Scalp, direction, from_crown, to_crown};

/// Millimetres for each unit of a direction vector, and of a hanging guide's drop.
const SCALE: f32 = 100.0;
/// How many points are added to a guide to carry it on to a tie.
const TO_TIE: usize = 3;

pub(super) struct GuideSurface<'a> {
    layer: &'a LockLayer,
    scalp: &'a Scalp<'a>,
    pub hangs: bool,
    /// For each point of the guides, its share of their length and the curve across them. Values are a
    /// direction, to whose y any drop is added, and a lift.
    rows: Vec<(f32, Curve<Vec4>)>,
}

impl<'a> GuideSurface<'a> {
    /// `sign` is −1 for the mirror image. `tie` is where the guides end, before that mirroring.
    pub fn new(
        sheet: &CombSheet,
        layer: &'a LockLayer,
        scalp: &'a Scalp,
        sign: f32,
        tie: Option<Vec3>,
    ) -> Self {
        let point = |&Vec3 {
                         x: azimuth,
                         y: elevation,
                         z: lift,
                     }: &Vec3| {
            // The front of a style moves back with the wearer's hairline.
            let at_front = smoothstep(75.0, 45.0, elevation) * smoothstep(0.0, 20.0, elevation);
            let elevation = elevation + scalp.hairline.retreat(azimuth) * at_front;
            let drop = if sheet.hangs { elevation.min(0.0) } else { 0.0 };
            let lift = lift + (layer.volume - 1.0) * lift.max(0.0) - layer.flare * drop;
            (direction(azimuth, elevation - drop) + drop / SCALE * Vec3::Y).extend(lift)
        };
        let guide = |points: &Vec<Vec3>| {
            let mut guide: Vec<Vec4> = points.iter().map(point).collect();
            let last = guide[guide.len() - 1];
            for (tie, step) in tie
                .iter()
                .flat_map(|&tie| (1..=TO_TIE).map(move |step| (tie, step)))
            {
                let along = share(step, TO_TIE);
                let place: Vec2 =
                    to_crown(last.truncate().normalize_or(Vec3::Y)).lerp(to_crown(tie), along);
                guide.push(from_crown(place).extend(mix(last.w, 4.0, along * along)));
            }
            guide
                .into_iter()
                .map(|point| point * Vec4::new(sign, 1.0, 1.0, 1.0))
                .collect()
        };
        let guides: Vec<Vec<Vec4>> = sheet.guides.iter().map(guide).collect();
        let mut knots = vec![0.0];
        for index in 1..guides[0].len() {
            let step = |guide: &Vec<Vec4>| (guide[index] - guide[index - 1]).truncate().length();
            knots.push(knots[index - 1] + guides.iter().map(step).sum::<f32>() + 0.01);
        }
        let row = |(index, knot): (usize, &f32)| {
            (
                knot / knots[knots.len() - 1],
                Curve::even(guides.iter().map(|guide| guide[index])),
            )
        };
        Self {
            layer,
            scalp,
            hangs: sheet.hangs,
            rows: knots.iter().enumerate().map(row).collect(),
        }
    }

    /// The curve from root to tip at a share of the way across.
    pub fn strand(&self, across: f32) -> Curve<Vec4> {
        Curve::natural(self.rows.iter().map(|(knot, row)| (*knot, row.at(across))))
    }

    /// A point of a strand, `lift` further out than the comb has it, and the direction in which it lifts.
    pub fn place(&self, strand: &Curve<Vec4>, along: f32, lift: f32) -> (Vec3, Vec3) {
        let value = strand.at(along);
        let drop = if self.hangs { value.y.min(0.0) } else { 0.0 } * Vec3::Y;
        let outward = (value.truncate() - drop).normalize_or(Vec3::Y);
        let lift = value.w + lift + self.layer.lift * smoothstep(0.0, 0.1, along);
        (self.scalp.place(outward, lift) + SCALE * drop, outward)
    }

    /// Roughly the millimetres from a point of one strand to the same point of another.
    pub fn between(from: &Curve<Vec4>, to: &Curve<Vec4>, along: f32) -> Vec3 {
        SCALE * (to.at(along) - from.at(along)).truncate()
    }

    /// The sheet's breadth in millimetres, at its widest between two shares of its length; and the arc-length
    /// parameterisation across it, from a share of that breadth to the argument of [`Self::strand`].
    pub fn breadth(&self, (start, end): (f32, f32)) -> (f32, impl Fn(f32) -> f32 + use<>) {
        const STEPS: usize = 8;
        let strands: Vec<_> = (0..=STEPS)
            .map(|step| self.strand(share(step, STEPS)))
            .collect();
        let mut reached = vec![0.0];
        for (step, pair) in strands.windows(2).enumerate() {
            let gap = |share: f32| {
                let along = mix(start, end, share);
                let heading = (pair[0].at(along + 0.01) - pair[0].at(along - 0.01)).truncate();
                let gap = Self::between(&pair[0], &pair[1], along);
                gap.reject_from_normalized(heading.normalize_or(Vec3::Y))
                    .length()
            };
            reached.push(
                reached[step]
                    + [0.1, 0.3, 0.55, 0.8]
                        .map(gap)
                        .into_iter()
                        .fold(0.1, f32::max),
            );
        }
        (reached[STEPS], move |share| {
            index_of(&reached, share * reached[STEPS]) / STEPS as f32
        })
    }
}
