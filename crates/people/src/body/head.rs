//! One person's head: a loft of horizontal cross-sections, with relief for the face, the nose and the lips.
//!
//! The head is an implicit surface that is star-shaped about its vertical axis, so one radius per ray
//! describes all of it. It is smooth and symmetric in x, and has no neck and no ears. Its nose and lips are the rough
//! ones that a distant person has: near by, a mask is lifted onto the *bare* head, which has none.
//! Head space has y = 0 at the pupils. The interface is in metres; the tables are in millimetres.

mod ear;
mod relief;
mod skull_paint;
mod surface;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use self::ear::{EarPlaces, EarSurface};
use self::relief::{Bells, NoseRelief};
use super::Dials;
use crate::catalog::face_formulas::FaceFormulas;
use crate::catalog::head::{FeatureValues, Features, HeadShape, Section};
use crate::maths::{Curve, Portable, Value, by_fours};

pub(super) use self::skull_paint::SkullPaint;

const LEVELS: usize = 129;
/// The x at which the cheek is measured, for the teeth to keep behind it.
const BESIDE_TEETH: f32 = 30.0;

/// Interpolates a table whose rows are spread evenly from 0 to 1.
fn lookup<T: Value>(table: &[T], share: f32) -> T {
    let place = share.clamp(0.0, 1.0) * (table.len() - 1) as f32;
    let row = (place as usize).min(table.len() - 2);
    table[row] + (table[row + 1] - table[row]) * (place - row as f32)
}

/// One person's head, ready for rays.
#[derive(Clone, Debug)]
pub struct Head {
    pub(crate) features: Features,
    /// Every feature in order, and the masculinity.
    numbers: Vec<f32>,
    pub(crate) formulas: Arc<FaceFormulas>,
    /// The corners of the left half of the mask's outline, in the chart.
    pub(crate) mask_outline: Vec<Vec2>,
    chin: f32,
    crown: f32,
    /// From chin to crown: the inverse half width, front depth and back depth, each relative to a
    /// sphere's at that level so that they stay finite at the poles; then the z of the greatest width.
    sections: Vec<Vec4>,
    /// From chin to crown: how far the front quarters bulge beyond an ellipse.
    bulges: Vec<f32>,
    front: Bells,
    distant: Bells,
    side: Bells,
    under: Bells,
    nose: NoseRelief,
    ear: EarSurface,
    pub(super) paint: Option<SkullPaint>,
}

/// The six numbers of each cross-section, crown first, with every bend applied.
fn bent_sections(shape: &HeadShape, values: &FeatureValues) -> Vec<[f32; 6]> {
    let bends: Vec<_> = shape
        .bends
        .iter()
        .map(|bend| (bend, bend.by.figures().map(|figure| values.read(figure))))
        .collect();
    let mut above = f32::INFINITY;
    let last = shape.sections.len() - 1;
    let bend_row = |(index, section): (usize, &Section)| {
        let mut row = section.figures().map(|figure| values.read(figure));
        let [y, half_width, ..] = row;
        for (bend, [rise, wider, front, back, widest, squarer]) in &bends {
            let share = (-((y - bend.at) / bend.reach).whole_power(2)).exponential();
            let changes = [*rise, wider * half_width, *front, *back, *widest, *squarer];
            row.iter_mut()
                .zip(changes)
                .for_each(|(figure, change)| *figure += share * change);
        }
        // The first and last sections must stay single points, and the heights must keep falling.
        if index == 0 || index == last {
            row[2] = row[4];
            row[3] = row[4];
        }
        row[0] = row[0].min(above - 1.0);
        above = row[0];
        row
    };
    shape.sections.iter().enumerate().map(bend_row).collect()
}

impl Head {
    /// Builds a head from the dial "sex" and from each dial that has the name of one of `shape`'s features.
    pub fn new(shape: &HeadShape, dials: &Dials) -> Self {
        Self::from_dials(shape, |name| dials.get(name))
    }

    pub(crate) fn from_dials(shape: &HeadShape, dial: impl Fn(&str) -> f32) -> Self {
        let values = FeatureValues::new(&shape.features, dial);
        let features = Features::new(|name| values.get(name));
        let rows = bent_sections(shape, &values);
        let crown = rows[0][0];
        let chin = rows[rows.len() - 1][0];
        // Splining against the polar angle, not the height, rounds both poles.
        let polar = |y: f32| {
            (2.0 * (y - chin) / (crown - chin) - 1.0)
                .clamp(-1.0, 1.0)
                .arccosine()
        };
        let outline =
            Curve::natural(rows.iter().map(|&[y, half_width, front, back, widest, _]| {
                (
                    polar(y),
                    Vec4::new(half_width, front - widest, widest - back, widest),
                )
            }));
        let bulge = Curve::natural(rows.iter().map(|&[y, .., squareness]| {
            (
                polar(y),
                2.0_f32.power(2.0 / squareness.clamp(1.0, 4.0) - 1.0) - 1.0,
            )
        }));
        let angles = (0..LEVELS).map(|row| {
            (2.0 * row as f32 / (LEVELS - 1) as f32 - 1.0)
                .clamp(-0.998, 0.998)
                .arccosine()
        });
        let (sections, bulges): (Vec<Vec4>, _) = angles
            .map(|angle| {
                let section = outline.at(angle);
                (
                    (angle.sine() / section.truncate().max(Vec3::splat(0.1))).extend(section.w),
                    bulge.at(angle),
                )
            })
            .unzip();
        let half_width = |y: f32| {
            let share = (y - chin) / (crown - chin);
            (1.0 - (2.0 * share - 1.0).whole_power(2)).max(0.0).sqrt() / lookup(&sections, share).x
        };
        let mask_outline = shape.mask.outline.iter().map(|(x, y, most)| {
            let y = values.read(y);
            Vec2::new(values.read(x).min(most * half_width(y)), y)
        });
        Self {
            mask_outline: mask_outline.collect(),
            chin,
            crown,
            sections,
            bulges,
            front: Bells::new(&shape.front_relief, true, &values),
            distant: Bells::new(&shape.distant_relief, true, &values),
            side: Bells::new(&shape.side_relief, false, &values),
            under: Bells::new(&shape.under_relief, true, &values),
            nose: NoseRelief::new(&shape.nose, &values),
            ear: EarSurface::new(&shape.ear, &values),
            features,
            numbers: values.into_numbers(),
            formulas: Arc::clone(&shape.formulas),
            paint: None,
        }
    }

    /// The distance to the skin along a unit ray that starts inside the head, as every point of the
    /// vertical axis from y = −0.055 to 0.020 is.
    pub fn radius(&self, origin: Vec3, direction: Vec3) -> f32 {
        self.radii(&[(origin, direction)])[0]
    }

    /// [`Self::radius`] for many origins and directions. For a bearded head it is far quicker than one at a time.
    pub fn radii(&self, rays: &[(Vec3, Vec3)]) -> Vec<f32> {
        let in_millimetres: Vec<(Vec3, Vec3)> = rays
            .iter()
            .map(|&(origin, direction)| (origin * 1000.0, direction))
            .collect();
        let radii = by_fours(&in_millimetres, |rays| self.cast_four(rays, true));
        let ends = in_millimetres.iter().zip(&radii);
        let skin: Vec<Vec3> = ends
            .map(|(&(origin, direction), &radius)| origin + direction * radius)
            .collect();
        let bearded = radii.into_iter().zip(self.beard_thickness(&skin));
        bearded
            .map(|(radius, beard)| (radius + beard) / 1000.0)
            .collect()
    }

    /// The millimetres that facial hair stands off each of some points of the skin.
    pub(crate) fn beard_thickness(&self, skin: &[Vec3]) -> Vec<f32> {
        let is_bearded = self.features.beard > 0.0 && self.features.beard_length > 0.0;
        let may_grow = |point: &&Vec3| is_bearded && point.y < 0.0 && point.z > 5.0;
        let lower_face: Vec<Vec3> = skin.iter().filter(may_grow).copied().collect();
        let mut grown = self
            .formulas
            .beard
            .run::<_, f32>(&self.numbers, &lower_face)
            .into_iter();
        let thickness = |point| {
            may_grow(&point)
                .then(|| grown.next())
                .flatten()
                .unwrap_or(0.0)
        };
        skin.iter().map(thickness).collect()
    }

    /// What the face's formulas share: every feature, the masculinity, and the bare head's depth at the eye, under the
    /// nose, at the lips and beside the back teeth.
    pub(crate) fn measures(&self) -> Vec<f32> {
        let Features {
            eye_spacing,
            eye_height,
            nose_base,
            lip_level,
            ..
        } = self.features;
        let places = [
            (eye_spacing, eye_height),
            (0.0, nose_base),
            (0.0, lip_level),
            (BESIDE_TEETH, lip_level - 7.0),
        ];
        [&self.numbers[..], &self.depths(&places.map(Vec2::from))].concat()
    }

    /// The height of the top of the skull.
    pub fn crown(&self) -> f32 {
        self.crown / 1000.0
    }

    /// The height of the bottom of the chin.
    pub fn chin(&self) -> f32 {
        self.chin / 1000.0
    }

    /// This person's value of every feature.
    pub(crate) fn features(&self) -> &Features {
        &self.features
    }

    /// The left ear, set on this skull.
    pub(crate) fn ear_surface(&self) -> EarSurface {
        self.ear
            .rooted(self.cast(self.ear.centre(), Vec3::X, false))
    }

    /// Where glasses and earrings meet the left ear.
    pub(crate) fn ear(&self) -> EarPlaces {
        self.ear_surface().places()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::body::tests::shapes;

    #[test]
    fn average_heads_have_adult_length_and_breadth() {
        // Means of the ANSUR II survey: head length and head breadth.
        for (sex, length, breadth) in [(1.0, 0.190, 0.148), (-1.0, 0.199, 0.154)] {
            let head =
                Head::from_dials(&shapes().head, |name| if name == "sex" { sex } else { 0.0 });
            let brow = Vec3::new(0.0, 0.02, 0.0);
            assert!(
                (head.radius(brow, Vec3::Z) + head.radius(brow, -Vec3::Z) - length).abs() < 0.004
            );
            assert!((2.0 * head.radius(brow, Vec3::X) - breadth).abs() < 0.004);
        }
    }

    #[test]
    fn nose_stands_out_from_the_face() {
        let head = Head::from_dials(&shapes().head, |_| 0.0);
        let ahead = |y: f32| head.radius(Vec3::new(0.0, y, 0.0), Vec3::Z);
        let standing = ahead(-0.031) - ahead(-0.05);
        assert!((0.012..0.025).contains(&standing), "{standing}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn rays_end_on_the_skin_whatever_the_dials(dials in prop::collection::vec(-9.0_f32..9.0, 64)) {
            let pick = |name: &str| dials[name.bytes().map(usize::from).sum::<usize>() % dials.len()];
            let head = Head::from_dials(&shapes().head, pick);
            for ray in 0..2000 {
                let up = 1.0 - (ray as f32 + 0.5) / 1000.0;
                let (x, z) = (2.39996 * ray as f32).sin_cos();
                let fan = up.signum() * (2.0 * up.abs() - 1.0).max(0.0);
                let origin = Vec3::new(0.0, -17.5 + 37.5 * (2.0 * up).clamp(-1.0, 1.0), 0.0);
                let direction = Vec3::new(x, 0.0, z) * (1.0 - fan * fan).sqrt() + Vec3::Y * fan;
                let radius = head.cast(origin, direction, true);
                prop_assert!((5.0..150.0).contains(&radius));
                let end = crate::maths::Lanes::splat((origin + direction * radius).into());
                prop_assert!(head.excess(end, true).x.abs() < 1e-3);
                prop_assert_eq!(radius, head.cast(origin, direction * Vec3::new(-1.0, 1.0, 1.0), true));
            }
        }
    }
}
