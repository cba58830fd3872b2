//! What is added to the smooth skull: bells, lips, nose and beard. Millimetres, for x ≥ 0.

use glam::{Vec2, Vec3, Vec4};

use super::curve::{Curve, mix, smoothstep};
use super::lookup;
use crate::catalog::head::{Bell, Features, Follows, HeadShape, Lip};

/// The places that the tables' bells were drawn for.
const DRAWN_EYE_SPACING: f32 = 31.5;
const DRAWN_MOUTH_HEIGHT: f32 = -60.0;
const NOSE_ROWS: usize = 74;

/// Within 0.02 of `exp(-square)`, and exactly 0 from four sizes out.
fn fall_off(square: Vec4) -> Vec4 {
    let mut value = (Vec4::ONE - square / 16.0).max(Vec4::ZERO);
    for _ in 0..4 {
        value *= value;
    }
    value
}

/// A sum of bells, held four to a vector as centres, inverse sizes and depths.
#[derive(Clone, Debug)]
pub(super) struct Bells(Vec<[Vec4; 5]>);

impl Bells {
    pub(super) fn new(bells: &[Bell], mirrored: bool, features: &Features, manhood: f32) -> Self {
        let mut rows = Vec::new();
        for bell in bells {
            let (mut centre, scale) = (bell.centre, bell.size.recip());
            match bell.follows {
                Follows::Skull => {}
                Follows::Eyes => centre.x += features.eye_spacing - DRAWN_EYE_SPACING,
                Follows::Mouth => centre.y *= features.mouth_height / DRAWN_MOUTH_HEIGHT,
            }
            let gained = bell.gains.iter().filter_map(|(name, gain)| Some(features.get(name)? * gain));
            let depth = bell.depth.at(manhood) + gained.sum::<f32>();
            if depth != 0.0 {
                rows.push([centre.x, centre.y, scale.x, scale.y, depth]);
                // An image further off than this adds nothing on our side of the middle.
                if mirrored && centre.x != 0.0 && centre.x * scale.x < 2.7 {
                    rows.push([-centre.x, centre.y, scale.x, scale.y, depth]);
                }
            }
        }
        let transpose = |four: &[[f32; 5]]| {
            std::array::from_fn(|column| {
                Vec4::from_array(std::array::from_fn(|lane| four.get(lane).map_or(0.0, |row| row[column])))
            })
        };
        Self(rows.chunks(4).map(transpose).collect())
    }

    pub(super) fn at(&self, across: f32, up: f32) -> f32 {
        let mut sum = Vec4::ZERO;
        for &[centre_across, centre_up, scale_across, scale_up, depth] in &self.0 {
            let (across, up) = ((across - centre_across) * scale_across, (up - centre_up) * scale_up);
            sum += depth * fall_off(across * across + up * up);
        }
        sum.dot(Vec4::ONE)
    }
}

/// The nose and the lips.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    /// The ridge's height and inverse half width, evenly from the base of the nose to its root.
    ridge: Vec<Vec2>,
    base: f32,
    root: f32,
    base_curve: f32,
    wing_centre: Vec2,
    wing_size: Vec2,
    wing_height: f32,
    lips: [Lip; 2],
}

impl Profile {
    pub(super) fn new(shape: &HeadShape, features: &Features) -> Self {
        let nose = &shape.nose;
        let rising = || nose.ridge.iter().rev();
        let height = Curve::monotone(rising().map(|row| {
            let gained = row.bridge * features.nose_bridge + row.hump * features.nose_hump;
            (row.y, row.height * features.nose_projection + gained)
        }));
        let half_width = Curve::monotone(rising().map(|row| (row.y, row.half_width)));
        let (base, root) = (nose.ridge[nose.ridge.len() - 1].y, nose.ridge[0].y);
        let ridge = (0..NOSE_ROWS).map(|row| {
            let y = mix(base, root, row as f32 / (NOSE_ROWS - 1) as f32);
            // A slight blur takes the kinks out of the highlight that runs down the nose.
            let blurred = (height.at(y - 1.5) + 2.0 * height.at(y) + height.at(y + 1.5)) / 4.0;
            Vec2::new(if row == 0 { 0.0 } else { blurred.max(0.0) }, half_width.at(y).recip())
        });
        Self {
            ridge: ridge.collect(),
            base,
            root,
            base_curve: nose.base_curve,
            wing_centre: nose.wing_centre,
            wing_size: nose.wing_size,
            wing_height: nose.wing_height,
            lips: [shape.upper_lip, shape.lower_lip],
        }
    }

    pub(super) fn at(&self, features: &Features, x: f32, y: f32) -> f32 {
        if x > 50.0 { 0.0 } else { self.nose(features, x, y) + self.lips(features, x, y) }
    }

    fn nose(&self, features: &Features, x: f32, y: f32) -> f32 {
        let (x, y) = (x / features.nose_width, y / features.nose_length);
        if x > 30.0 || y < self.base - 5.0 || y > self.root {
            return 0.0;
        }
        let level = y - self.base_curve * x.min(16.0).powi(2) * smoothstep(-25.0, -38.0, y);
        let row = lookup(&self.ridge, (level - self.base) / (self.root - self.base));
        let across = (x * row.y).powi(2);
        let to_wing = ((Vec2::new(x, y) - self.wing_centre) / self.wing_size).length_squared();
        // Both are flatter on top and steeper at the sides than a plain bell.
        let squares = Vec4::new(across * (0.9 + 0.1 * across), to_wing * (0.55 + 0.45 * to_wing), 0.0, 0.0);
        let heights = fall_off(squares) * Vec4::new(row.x, self.wing_height, 0.0, 0.0);
        // The 4-norm joins ridge and wing with a soft crease.
        (heights * heights).length().sqrt()
    }

    fn lips(&self, features: &Features, x: f32, y: f32) -> f32 {
        let across = x / features.mouth_width;
        let above = y - features.mouth_height - 1.5 * across * across;
        if above.abs() > 25.0 {
            return 0.0;
        }
        let square =
            |lip: Lip, tall: f32| (Vec2::new(across, above / tall - lip.height) / lip.size).length_squared();
        let ([upper, lower], tall_upper, tall_lower) = (self.lips, features.upper_lip, features.lower_lip);
        let bells = fall_off(Vec4::new(square(upper, tall_upper), square(lower, tall_lower), 0.0, 0.0));
        bells.x * upper.depth * tall_upper + bells.y * lower.depth * tall_lower
    }
}

/// How far a point of the skin lies inside the beard, from 0 to 1, with edges `softness` mm wide.
/// `shaders/face.glsl` has the same formula.
pub(crate) fn beard_cover(features: &Features, point: Vec3, softness: f32) -> f32 {
    let (x, y, z) = (point.x.abs(), point.y, point.z);
    let cheek = 17.0 - 12.0 * smoothstep(8.0, 40.0, x) + 44.0 * smoothstep(42.0, 88.0, x);
    let top = features.mouth_height + cheek + 40.0 * smoothstep(46.0, 22.0, z);
    let mut cover = smoothstep(1.0, -1.0, (y - top) / (softness * (0.45 + 0.9 * smoothstep(25.0, 45.0, x))));
    let back = 13.0 + 42.0 * smoothstep(-62.0, -140.0, y);
    cover *= smoothstep(10.0, -8.0, y) * smoothstep(-softness, softness, z - back);
    cover *= smoothstep(-74.0, -58.0, y - features.mouth_height);
    let goatee = features.mouth_width + 10.0 - 0.005 * (y - features.mouth_height + 12.0).powi(2);
    cover *= 1.0 - features.beard_trim * smoothstep(-softness, softness, x - goatee);
    let across = x / features.mouth_width;
    let above = y - features.mouth_height - 5.0 * features.smile * across * across;
    let fullness = (1.0 - across * across).max(0.0);
    let over = above - (features.upper_lip - 2.5) * fullness - 0.5;
    let under = -above - (features.lower_lip + 0.7 * features.mouth_open) * fullness;
    let off_lips = over.max(under).max(25.0 * (across - 1.0));
    // It grows thin on each side of the tuft under the lip.
    let beside_tuft = smoothstep(2.0, 9.0, x) * smoothstep(1.05, 0.7, across);
    cover *= 1.0 - 0.42 * beside_tuft * smoothstep(13.0, 4.0, under) * smoothstep(0.0, -3.0, above);
    cover * smoothstep(-0.3, if above < 0.0 { 0.7 } else { 0.3 }, off_lips / softness)
}
