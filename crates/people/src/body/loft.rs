//! A chain's base shape: superelliptic cross-sections, splined along the chain and thickened by its `Sleeve` forms.
//! Lengths are table millimetres.

use glam::{Vec3, Vec3A, Vec4};

use crate::catalog::anatomy::{AnatomyForm, FormLayer, FormShape, LoftShape};
use crate::maths::{Curve, find_root, mix, smoothstep};

const SECTIONS: usize = 300;

/// The settings that a shape is evaluated at: a sex, from 0 (male) to 1 (female), and at most one dial that is not
/// 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Physique<'a> {
    pub female: f32,
    pub turned: Option<(&'a str, f32)>,
}

impl Physique<'_> {
    pub fn dial(&self, name: &str) -> f32 {
        self.turned
            .filter(|turned| turned.0 == name)
            .map_or(0.0, |turned| turned.1)
    }
}

pub(crate) struct Loft {
    /// The v of the first and last cross-sections that the table gives.
    ends: (f32, f32),
    caps: (f32, f32),
    cap_power: f32,
    /// Evenly spaced from the tip of one cap to the other: the front, back, outer and inner radii; then
    /// the front and back squareness, the widest point, and the depth of fat in the sleeves.
    sections: Vec<(Vec4, Vec4)>,
}

impl Loft {
    /// `forms` add their sleeves, blurred by a quarter of the nominal `radius`.
    pub fn new(shape: &LoftShape, forms: &[AnatomyForm], radius: f32, build: Physique) -> Self {
        let stations = || shape.stations.iter();
        let radii = Curve::natural(
            stations().map(|s| (s.v, Vec4::from(s.male).lerp(s.female.into(), build.female))),
        );
        let outline = Curve::natural(
            stations().map(|s| (s.v, Vec3::new(s.squareness.0, s.squareness.1, s.widest))),
        );
        let ends = (
            shape.stations[0].v,
            shape.stations[shape.stations.len() - 1].v,
        );
        let section = |index: usize| {
            let v = mix(
                ends.0 - shape.caps.0,
                ends.1 + shape.caps.1,
                index as f32 / (SECTIONS - 1) as f32,
            );
            // Beyond the first and last cross-sections, radii are extrapolated linearly.
            let held = v.clamp(ends.0, ends.1);
            let inward = (held - v).signum();
            let mut sides =
                radii.at(held) + (radii.at(held) - radii.at(held + inward)) * (v - held).abs();
            let mut fat = 0.0;
            for form in forms {
                let FormShape::Sleeve(rows) = &form.shape else {
                    continue;
                };
                let thickness = form.thickness.at(build.female, |name| build.dial(name));
                let sleeve = sleeve_shares(rows, v, radius / 4.0) * thickness;
                sides += sleeve;
                fat += if form.layer == FormLayer::Fat {
                    sleeve.element_sum() / 4.0
                } else {
                    0.0
                };
            }
            (sides, outline.at(v).extend(fat))
        };
        Self {
            ends,
            caps: shape.caps,
            cap_power: shape.cap_power,
            sections: (0..SECTIONS).map(section).collect(),
        }
    }

    fn section(&self, v: f32) -> (Vec4, Vec4) {
        let first = self.ends.0 - self.caps.0;
        let last = self.ends.1 + self.caps.1;
        let place = ((v - first) / (last - first)).clamp(0.0, 1.0) * (SECTIONS - 1) as f32;
        let index = (place as usize).min(SECTIONS - 2);
        let below = self.sections[index];
        let above = self.sections[index + 1];
        let share = place - index as f32;
        (below.0.lerp(above.0, share), below.1.lerp(above.1, share))
    }

    /// The middle of the section at `v`.
    pub fn centre(&self, v: f32) -> Vec3A {
        let [front, back, outer, inner] = self.section(v).0.to_array();
        Vec3A::new((outer - inner) / 2.0, v, (front - back) / 2.0)
    }

    /// The mean depth of fat in the sleeves at `v`.
    pub fn fat(&self, v: f32) -> f32 {
        self.section(v).1.w
    }

    /// The implicit function: negative inside, 0 on the surface, and roughly linear along a ray from the core.
    fn excess(&self, point: Vec3A) -> f32 {
        let (sides, outline) = self.section(point.y);
        let [front, back, outer, inner] = sides.into();
        let [front_power, back_power, widest, _] = outline.into();
        let depth = (front + back).max(0.1);
        let breadth = (outer + inner).max(0.1);
        let ahead = point.z - (widest * depth - back);
        let forward = ahead.abs() / (depth * if ahead > 0.0 { 1.0 - widest } else { widest });
        let sideways = (2.0 * point.x - (outer - inner)).abs() / breadth;
        let power = mix(
            back_power,
            front_power,
            smoothstep(-0.25, 0.25, ahead / depth),
        );
        let most = forward.max(sideways);
        let least = forward.min(sideways);
        let section = most * most * (1.0 + (least / (most + 1e-9)).powf(power)).powf(2.0 / power);
        let overshoot =
            ((self.ends.0 - point.y) / self.caps.0).max((point.y - self.ends.1) / self.caps.1);
        (section
            + if overshoot > 0.0 {
                overshoot.powf(self.cap_power)
            } else {
                0.0
            })
        .sqrt()
        .min(3.0)
            - 1.0
    }

    /// The distance to the surface along a unit ray from inside, searching outward from `guess`.
    pub fn cast(&self, origin: Vec3A, direction: Vec3A, guess: f32) -> f32 {
        const FARTHEST: f32 = 600.0;
        const TOLERANCE: f32 = 0.005;
        let excess = |radius: f32| self.excess(origin + direction * radius);
        // From a neighbour's radius, secants that start at the core, where the excess is near −1, take a third of the
        // evaluations that bracketing does.
        let (mut last, mut radius) = ((0.0, -1.0), guess);
        for _ in 0..4 {
            let here = excess(radius);
            let step = here * (radius - last.0) / (last.1 - here);
            let is_tame = step.abs() < 0.1 * radius && step * here <= 0.0;
            if !is_tame {
                break;
            }
            if step.abs() < 4.0 * TOLERANCE {
                return (radius + step).max(1.0);
            }
            (last, radius) = ((radius, here), radius + step);
        }
        let mut inside = guess;
        let mut outside = guess;
        if excess(guess) < 0.0 {
            while outside == guess || (excess(outside) < 0.0 && outside < FARTHEST) {
                inside = outside;
                outside *= 1.15;
            }
        } else {
            while inside == guess || (excess(inside) > 0.0 && inside > 1.0) {
                outside = inside;
                inside /= 1.15;
            }
        }
        find_root(excess, inside, outside, TOLERANCE).max(1.0)
    }

    /// The radius at every texel of a grid.
    pub fn radii(&self, grid: &super::PolarGrid, symmetric: bool) -> Vec<f32> {
        let rays = grid.rays();
        let mut last = grid.radius;
        grid.map(symmetric, |texel| {
            let (along, direction) = rays[texel];
            last = self.cast(
                Vec3A::Y * mix(grid.core.0, grid.core.1, along),
                direction,
                last,
            );
            last
        })
    }
}

/// A sleeve's thickness factors at `v` for the front, back, outer and inner sides: its rows interpolated linearly,
/// then blurred by about `sigma`.
fn sleeve_shares(rows: &[[f32; 5]], v: f32, sigma: f32) -> Vec4 {
    let shares = |row: &[f32; 5]| Vec4::from_slice(&row[1..]);
    // A smooth max(distance, 0). The difference of two is one linear segment with both corners rounded.
    let ramp = |distance: f32| -super::smooth_min(-distance, 0.0, 2.5 * sigma);
    rows.windows(2).fold(shares(&rows[0]), |sum, pair| {
        let progress = (ramp(v - pair[0][0]) - ramp(v - pair[1][0])) / (pair[1][0] - pair[0][0]);
        sum + (shares(&pair[1]) - shares(&pair[0])) * progress
    })
}
