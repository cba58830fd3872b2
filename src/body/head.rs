//! One person's head: a loft of level sections, with relief for the face, the nose and the lips.
//!
//! The head is an implicit surface that is star-shaped about its vertical axis, so one radius per ray
//! describes all of it, nose included. It is smooth and symmetric in x, and has no neck and no ears.
//! Head space has y = 0 at the pupils. The interface is in metres; the tables are in millimetres.

pub(crate) mod curve;
mod relief;

use glam::{Vec3, Vec4};

use self::curve::{Curve, Value, smoothstep};
pub(crate) use self::relief::beard_cover;
use self::relief::{Bells, Profile};
use super::Dials;
use super::painted::SkullPaint;
use crate::catalog::head::{Features, HeadShape};

const LEVELS: usize = 129;
/// The millimetres in one unit of [`Head::excess`], roughly.
const TYPICAL_RADIUS: f32 = 88.0;
/// Rays stop within about 0.01 mm.
const TOLERANCE: f32 = 1e-4;

/// Interpolates a table whose rows are spread evenly from 0 to 1.
fn lookup<T: Value>(table: &[T], share: f32) -> T {
    let place = share.clamp(0.0, 1.0) * (table.len() - 1) as f32;
    let row = (place as usize).min(table.len() - 2);
    table[row] + (table[row + 1] - table[row]) * (place - row as f32)
}

/// One person's head, ready for rays.
#[derive(Clone, Debug)]
pub struct Head {
    features: Features,
    chin: f32,
    crown: f32,
    /// From chin to crown: the inverse half width, front depth and back depth, each relative to a
    /// sphere's at that level so that they stay finite at the poles; then the z of the greatest width.
    sections: Vec<Vec4>,
    /// From chin to crown: how far the front quarters bulge beyond an ellipse.
    bulges: Vec<f32>,
    front: Bells,
    side: Bells,
    profile: Profile,
    beard_depth: f32,
    pub(super) paint: Option<SkullPaint>,
}

impl Head {
    /// Shapes a head by the dial "sex" and by each dial that is named after a feature.
    pub fn new(shape: &HeadShape, dials: &Dials) -> Self {
        Self::from_dials(shape, |name| dials.get(name))
    }

    pub(crate) fn from_dials(shape: &HeadShape, dial: impl Fn(&str) -> f32) -> Self {
        let manhood = (0.5 - 0.5 * dial("sex")).clamp(0.0, 1.0);
        let features = shape.features.map(|name, feature| feature.value(manhood, dial(name)));
        let height = |y: f32| y - features.chin_length * smoothstep(-60.0, -105.0, y);
        let crown = shape.sections[0].y.at(manhood);
        let chin = height(shape.sections[shape.sections.len() - 1].y.at(manhood));
        // Splining against the polar angle, not the height, rounds both poles.
        let polar = |y: f32| (2.0 * (height(y) - chin) / (crown - chin) - 1.0).clamp(-1.0, 1.0).acos();
        let outline = Curve::natural(shape.sections.iter().map(|section| {
            let (y, widest) = (section.y.at(manhood), section.widest.at(manhood));
            let jaw = 1.0 + (features.jaw_width - 1.0) * smoothstep(-10.0, -80.0, y);
            let chin = 1.0 + (features.chin_width - 1.0) * smoothstep(-70.0, -110.0, y);
            let half_width = section.half_width.at(manhood) * features.skull_width * jaw * chin;
            let (front, back) = (section.front.at(manhood) - widest, widest - section.back.at(manhood));
            (polar(y), Vec4::new(half_width, front, back, widest))
        }));
        let bulge = Curve::natural(shape.sections.iter().map(|section| {
            (polar(section.y.at(manhood)), (2.0 / section.squareness.at(manhood) - 1.0).exp2() - 1.0)
        }));
        let angles =
            (0..LEVELS).map(|row| (2.0 * row as f32 / (LEVELS - 1) as f32 - 1.0).clamp(-0.998, 0.998).acos());
        let (sections, bulges) = angles
            .map(|angle| {
                let section = outline.at(angle);
                ((angle.sin() / section.truncate().max(Vec3::splat(0.1))).extend(section.w), bulge.at(angle))
            })
            .unzip();
        Self {
            chin,
            crown,
            sections,
            bulges,
            front: Bells::new(&shape.front_relief, true, &features, manhood),
            side: Bells::new(&shape.side_relief, false, &features, manhood),
            profile: Profile::new(shape, &features),
            beard_depth: shape.beard_depth * smoothstep(0.5, 1.0, features.beard),
            features,
            paint: None,
        }
    }

    /// The distance to the skin along a unit ray that starts inside the head, as every point of the
    /// vertical axis from y = −0.055 to 0.020 is.
    pub fn radius(&self, origin: Vec3, direction: Vec3) -> f32 {
        let origin = origin * 1000.0;
        let mut radius = self.cast(origin, direction, true);
        let point = origin + direction * radius;
        if self.beard_depth > 0.0 && point.y < 0.0 && point.z > -5.0 {
            // The swelling stays well inside the painted beard, or it would wear a halo of skin.
            let inside = smoothstep(0.45, 1.0, beard_cover(&self.features, point, 10.0));
            let fullness =
                (0.35 + 0.65 * smoothstep(-60.0, -105.0, point.y)) * smoothstep(-5.0, 50.0, point.z);
            radius += self.beard_depth * inside * fullness;
        }
        radius / 1000.0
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

    /// Millimetres along a unit ray from inside to the skin, with or without the face's relief.
    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, face: bool) -> f32 {
        let radius = self.cast_unpainted(origin, direction, face);
        self.paint.as_ref().map_or(radius, |paint| (radius + paint.at(origin + direction * radius)).max(1.0))
    }

    fn cast_unpainted(&self, origin: Vec3, direction: Vec3, face: bool) -> f32 {
        // The excess is nearly linear along a ray, so secants converge in three or four steps. The
        // bracket only guards the steep sides of the nose.
        let (mut inside, mut outside) = (0.0, 200.0);
        let (mut radius, mut slope) = (TYPICAL_RADIUS, TYPICAL_RADIUS.recip());
        let mut excess = self.excess(origin + direction * radius, face);
        for _ in 0..20 {
            if excess.abs() < TOLERANCE {
                return radius - excess / slope.max(0.002);
            }
            *(if excess < 0.0 { &mut inside } else { &mut outside }) = radius;
            let guess = radius - excess / slope;
            let next = if inside < guess && guess < outside { guess } else { 0.5 * (inside + outside) };
            let next_excess = self.excess(origin + direction * next, face);
            (slope, radius, excess) = ((next_excess - excess) / (next - radius), next, next_excess);
        }
        radius
    }

    /// Negative inside the head, 0 on the skin, −1 at the middle.
    fn excess(&self, point: Vec3, face: bool) -> f32 {
        let (mut x, y, mut z) = (point.x.abs(), point.y, point.z);
        if face && z > 20.0 && y < 55.0 {
            z -= (self.front.at(x, y) + self.profile.at(&self.features, x, y)) * smoothstep(20.0, 55.0, z);
        }
        if x > 10.0 {
            x -= self.side.at(z, y) * smoothstep(10.0, 45.0, x);
        }
        let share = (y - self.chin) / (self.crown - self.chin);
        let section = lookup(&self.sections, share);
        let ahead = z - section.w;
        let across = (x * section.x).powi(2);
        let along = (ahead * if ahead > 0.0 { section.y } else { section.z }).powi(2);
        let mut square = across + along;
        if ahead > 0.0 {
            // Equal to the superellipse on the axes and the diagonal, with no call to `powf`.
            square += lookup(&self.bulges, share) * 4.0 * across * along / (square + 1e-9);
        }
        (square + (2.0 * share - 1.0).powi(2)).sqrt() - 1.0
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
            let head = Head::from_dials(&shapes().head, |name| if name == "sex" { sex } else { 0.0 });
            let brow = Vec3::new(0.0, 0.02, 0.0);
            assert!((head.radius(brow, Vec3::Z) + head.radius(brow, -Vec3::Z) - length).abs() < 0.004);
            assert!((2.0 * head.radius(brow, Vec3::X) - breadth).abs() < 0.004);
        }
    }

    #[test]
    fn nose_stands_out_from_the_face() {
        let head = Head::from_dials(&shapes().head, |_| 0.0);
        let ahead = |y: f32| head.radius(Vec3::new(0.0, y, 0.0), Vec3::Z);
        assert!((0.012..0.025).contains(&(ahead(-0.031) - ahead(-0.05))));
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
                prop_assert!(head.excess(origin + direction * radius, true).abs() < 1e-3);
                prop_assert_eq!(radius, head.cast(origin, direction * Vec3::new(-1.0, 1.0, 1.0), true));
            }
        }
    }
}
