//! Relief that is added to the smooth skull: Gaussian bumps ("bells") and the nose. Millimetres, for x ≥ 0.

use glam::{Vec2, Vec4};

use super::lookup;
use crate::catalog::head::{Bell, FeatureValues, Features, Nose};
use crate::maths::{Curve, Portable, mix, smoothstep};

const NOSE_ROWS: usize = 74;

/// (1 − square / 16)¹⁶, which is within 0.02 of `exp(-square)` and exactly 0 from a `square` of 16.
fn fall_off(square: Vec4) -> Vec4 {
    let mut value = (Vec4::ONE - square / 16.0).max(Vec4::ZERO);
    for _ in 0..4 {
        value *= value;
    }
    value
}

/// A sum of Gaussian bumps.
#[derive(Clone, Debug)]
pub(super) struct Bells(Vec<Bump>);

#[derive(Clone, Debug)]
struct Bump {
    centre: Vec2,
    per_size: Vec2,
    depth: f32,
    slant: f32,
    /// How far up or down from its centre it adds anything.
    reach: f32,
}

impl Bells {
    pub(super) fn new(bells: &[Bell], mirrored: bool, values: &FeatureValues) -> Self {
        let mut bumps = Vec::new();
        for bell in bells {
            let centre = Vec2::from(bell.centre.each_ref().map(|figure| values.read(figure)));
            let size = Vec2::from(
                bell.size
                    .each_ref()
                    .map(|figure| values.read(figure).max(0.5)),
            );
            let depth = values.read(&bell.depth);
            let bump = |side: f32| Bump {
                centre: centre.with_x(side * centre.x),
                per_size: size.recip(),
                depth,
                slant: side * bell.slant,
                reach: 3.0 * (bell.slant * size.x).hypotenuse(size.y),
            };
            if depth != 0.0 {
                bumps.push(bump(1.0));
                // The mirror image of a bump that is farther from the midplane than this adds nothing at x ≥ 0.
                if mirrored && centre.x != 0.0 && centre.x / size.x < 2.7 {
                    bumps.push(bump(-1.0));
                }
            }
        }
        Self(bumps)
    }

    /// At four points.
    pub(super) fn at(&self, across: Vec4, up: Vec4) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for bump in &self.0 {
            let (across, up) = (across - bump.centre.x, up - bump.centre.y);
            let is_reached = up.abs().cmplt(Vec4::splat(bump.reach));
            if is_reached.any() {
                let up = (up - bump.slant * across) * bump.per_size.y;
                let across = across * bump.per_size.x;
                sum += Vec4::select(
                    is_reached,
                    bump.depth * fall_off(across * across + up * up),
                    Vec4::ZERO,
                );
            }
        }
        sum
    }
}

/// A ridge and two wings, before the nose is moved and scaled.
#[derive(Clone, Debug)]
pub(super) struct NoseRelief {
    /// The ridge's height and inverse half width, evenly from the base of the nose to its root.
    ridge: Vec<Vec2>,
    base: f32,
    root: f32,
    base_curve: f32,
    wing_height: f32,
}

impl NoseRelief {
    pub(super) fn new(nose: &Nose, values: &FeatureValues) -> Self {
        let mut below = f32::MIN;
        let rising = nose.ridge.iter().rev().map(|row| {
            let [y, height, half_width] = row.each_ref().map(|figure| values.read(figure));
            below = y.max(below + 0.5);
            [below, height, half_width.max(1.0)]
        });
        let rows: Vec<[f32; 3]> = rising.collect();
        let [height, half_width] =
            [1, 2].map(|column| Curve::monotone(rows.iter().map(|row| (row[0], row[column]))));
        let base = rows[0][0];
        let root = rows[rows.len() - 1][0];
        let ridge = (0..NOSE_ROWS).map(|row| {
            let y = mix(base, root, row as f32 / (NOSE_ROWS - 1) as f32);
            // A slight blur takes the kinks out of the highlight that runs down the nose.
            let blurred = (height.at(y - 1.5) + 2.0 * height.at(y) + height.at(y + 1.5)) / 4.0;
            Vec2::new(
                if row == 0 { 0.0 } else { blurred.max(0.0) },
                half_width.at(y).recip(),
            )
        });
        let base_curve = values.read(&nose.base_curve);
        let wing_height = values.read(&nose.wing_height);
        Self {
            ridge: ridge.collect(),
            base,
            root,
            base_curve,
            wing_height,
        }
    }

    pub(super) fn at(&self, features: &Features, x: f32, y: f32) -> f32 {
        let x = x / features.nose_width;
        let y = (y - features.nose_height) / features.nose_length;
        if x > 32.0 || y < self.base - 5.0 || y > self.root {
            return 0.0;
        }
        let level = y - self.base_curve * x.min(16.0).whole_power(2) * smoothstep(-25.0, -38.0, y);
        let row = lookup(&self.ridge, (level - self.base) / (self.root - self.base));
        let across = (x * row.y).whole_power(2);
        let wing = Vec2::new(features.wing_spread, features.wing_level);
        let to_wing = Vec2::new(x, y).distance_squared(wing) / features.wing_size.whole_power(2);
        // Both are flatter on top and steeper at the sides than a plain bell.
        let squares = Vec4::new(
            across * (0.93 + 0.07 * across),
            to_wing * (0.45 + 0.55 * to_wing),
            0.0,
            0.0,
        );
        let heights = fall_off(squares) * Vec4::new(row.x, self.wing_height, 0.0, 0.0);
        // The 4-norm joins ridge and wing with a soft crease.
        (heights * heights).length().sqrt()
    }
}
