//! The table that every head is grown from, `head.ron`. Millimetres and degrees, in head space.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::Flaw;
use crate::format::names;

pub(super) const FILE: &str = "head.ron";

macro_rules! features {
    ($($name:ident)*) => {
        /// One value for each way in which faces differ. `head.ron` gives their units and ranges.
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Features<T = f32> { $(pub $name: T,)* }

        /// The name of each feature, which is also the name of its dial.
        pub(crate) const FEATURE_NAMES: [&str; [$(stringify!($name),)*].len()] = [$(stringify!($name),)*];

        impl<T: Copy> Features<T> {
            pub(crate) fn map<U>(&self, mut change: impl FnMut(&str, T) -> U) -> Features<U> {
                Features { $($name: change(stringify!($name), self.$name),)* }
            }

            /// In the order of [`FEATURE_NAMES`].
            pub(crate) fn to_array(self) -> [T; FEATURE_NAMES.len()] {
                [$(self.$name,)*]
            }

            pub(crate) fn get(&self, name: &str) -> Option<T> {
                match name {
                    $(stringify!($name) => Some(self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

features! {
    age skull_width jaw_width chin_width nose_width nose_length nose_projection ear_size
    jaw_angle chin_length chin_projection cheek_fullness cheekbones brow_ridge nose_bridge nose_hump
    ear_flare hairline eye_spacing eye_width upper_lid lower_lid lid_peak lid_crease eye_tilt iris_radius
    lash lash_wing brow_height brow_arch brow_thickness brow_tilt mouth_height mouth_width upper_lip
    lower_lip mouth_open smile lip_tint blush freckles beard beard_trim
}

/// The head that all people share, before their dials.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadShape {
    pub(crate) features: Features<Feature>,
    pub(crate) sections: Vec<Section>,
    pub(crate) front_relief: Vec<Bell>,
    pub(crate) side_relief: Vec<Bell>,
    pub(crate) upper_lip: Lip,
    pub(crate) lower_lip: Lip,
    pub(crate) nose: Nose,
    pub(crate) beard_depth: f32,
    pub(crate) ear: Ear,
    pub(crate) scalp_centre: Vec3,
    pub(crate) hairline: Vec<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Feature {
    woman: f32,
    man: f32,
    range: (f32, f32),
}

impl Feature {
    /// `manhood` is 0 for a woman and 1 for a man.
    pub(crate) fn value(self, manhood: f32, dial: f32) -> f32 {
        (BySex(self.woman, self.man).at(manhood) + dial).max(self.range.0).min(self.range.1)
    }
}

/// A woman's value and a man's.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct BySex(f32, f32);

impl BySex {
    pub(crate) fn at(self, manhood: f32) -> f32 {
        self.0 + (self.1 - self.0) * manhood
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Section {
    pub y: BySex,
    pub half_width: BySex,
    pub front: BySex,
    pub back: BySex,
    pub widest: BySex,
    pub squareness: BySex,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bell {
    name: String,
    pub centre: Vec2,
    pub size: Vec2,
    pub depth: BySex,
    #[serde(default)]
    pub follows: Follows,
    #[serde(default)]
    pub gains: BTreeMap<String, f32>,
}

/// What a bell moves with.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) enum Follows {
    #[default]
    Skull,
    Eyes,
    Mouth,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lip {
    pub height: f32,
    pub size: Vec2,
    pub depth: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Nose {
    pub ridge: Vec<RidgeRow>,
    pub base_curve: f32,
    pub wing_centre: Vec2,
    pub wing_size: Vec2,
    pub wing_height: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RidgeRow {
    pub y: f32,
    pub height: f32,
    pub half_width: f32,
    pub bridge: f32,
    pub hump: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ear {
    pub centre: (f32, f32),
    pub gap: f32,
    pub lean: f32,
    pub outline: Vec<(f32, f32)>,
    pub rings: Vec<EarRing>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EarRing {
    pub scale: f32,
    pub height: Vec4,
    pub openness: Vec4,
    /// Whether the ring is kept in the middle distance.
    #[serde(default)]
    pub coarse: bool,
}

/// Whether there are at least two knots, each finite and greater than the last.
pub(super) fn rises(knots: impl IntoIterator<Item = f32>) -> bool {
    let knots: Vec<f32> = knots.into_iter().collect();
    knots.len() >= 2 && modest(knots.iter().copied()) && knots.windows(2).all(|pair| pair[0] < pair[1])
}

/// Whether every number is one that millimetres or degrees on a head could be.
pub(super) fn modest(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= 1000.0)
}

/// Whether every number is modest and can be divided by.
pub(super) fn positive(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| (0.01..=1000.0).contains(&number))
}

/// A flaw at `place`, unless all is well.
pub(super) fn need(holds: bool, place: &str, cause: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw::new(place, cause)) }
}

impl HeadShape {
    pub(super) fn check(&self) -> Result<(), Flaw> {
        for (name, Feature { woman, man, range }) in FEATURE_NAMES.into_iter().zip(self.features.to_array()) {
            need(modest([woman, man, range.0, range.1]) && range.0 <= range.1, name, "the range must rise")?;
        }
        let least = self.features.map(|_, feature| feature.range.0);
        let sizes =
            [least.skull_width, least.nose_width, least.nose_length, least.eye_width, least.iris_radius];
        let more = [least.lash_wing, least.mouth_width, least.upper_lip, least.lower_lip, least.ear_size];
        need(positive(sizes) && positive(more), "features", "the range of a size must start above 0")?;
        for manhood in [0.0, 1.0] {
            let rows = || self.sections.iter().rev();
            need(
                rises(rows().map(|row| row.y.at(manhood))),
                "sections",
                "two or more rows must descend in y",
            )?;
            let sound = |row: &Section| {
                modest([row.half_width, row.front, row.back, row.widest].map(|value| value.at(manhood)))
                    && (1.0..=4.0).contains(&row.squareness.at(manhood))
            };
            need(rows().all(sound), "sections", "sizes must be within 1000 and squareness from 1 to 4")?;
        }
        for bell in self.front_relief.iter().chain(&self.side_relief) {
            let numbers = [bell.centre.x, bell.centre.y, bell.depth.0, bell.depth.1];
            let sound =
                modest(numbers) && modest(bell.gains.values().copied()) && positive(bell.size.to_array());
            need(sound, &bell.name, "numbers must be within 1000, and sizes above 0")?;
            if let Some(name) = bell.gains.keys().find(|name| self.features.get(name).is_none()) {
                return Err(Flaw::new(&bell.name, names::unknown("feature", name, FEATURE_NAMES)));
            }
        }
        let lips = [self.upper_lip, self.lower_lip];
        let sound = |lip: &Lip| modest([lip.height, lip.depth]) && positive(lip.size.to_array());
        need(lips.iter().all(sound), "lips", "numbers must be within 1000, and sizes above 0")?;
        let nose = &self.nose;
        need(rises(nose.ridge.iter().rev().map(|row| row.y)), "nose", "two or more rows must descend in y")?;
        let sound = nose
            .ridge
            .iter()
            .all(|row| modest([row.height, row.bridge, row.hump]) && positive([row.half_width]))
            && modest([nose.base_curve, nose.wing_centre.x, nose.wing_centre.y, nose.wing_height])
            && positive(nose.wing_size.to_array());
        need(sound, "nose", "numbers must be within 1000, and sizes above 0")?;
        let ear = &self.ear;
        let angles = ear.outline.iter().map(|point| point.0).chain([360.0]);
        let sound =
            rises(angles) && ear.outline[0].0 >= 0.0 && positive(ear.outline.iter().map(|point| point.1));
        need(sound, "ear", "the outline's angles must rise from 0 to under 360, with radii above 0")?;
        let sound = |ring: &EarRing| {
            modest([ring.scale]) && modest(ring.height.to_array()) && modest(ring.openness.to_array())
        };
        let sound = ear.rings.iter().all(sound) && modest([ear.centre.0, ear.centre.1, ear.gap, ear.lean]);
        need(
            sound && ear.rings.iter().filter(|ring| ring.coarse).count() >= 3,
            "ear",
            "it needs three coarse rings, and numbers within 1000",
        )?;
        let sound = rises(self.hairline.iter().map(|point| point.0))
            && modest(self.hairline.iter().map(|point| point.1));
        need(sound, "hairline", "two or more points must rise in azimuth")?;
        need(self.scalp_centre.length() < 50.0, "scalp_centre", "it must lie within 50 of the origin")?;
        need((0.0..=30.0).contains(&self.beard_depth), "beard_depth", "it must be from 0 to 30")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::{Files, Shapes};

    fn error_after(from: &str, to: &str) -> String {
        let mut files = Files::built_in().unwrap();
        let edited = files.text(FILE).unwrap().replace(from, to);
        files.add(FILE, FILE.into(), edited.into_bytes());
        Shapes::load(&files).unwrap_err().to_string()
    }

    #[test]
    fn faults_are_named_by_place_and_cause() {
        assert!(error_after("\"brow_ridge\"", "\"brow_rige\"").ends_with("did you mean \"brow_ridge\"?"));
        assert!(error_after("y: (80, 84)", "y: (NaN, 84)").starts_with("head.ron: sections:"));
        assert!(error_after("size: (19, 14)", "size: (0, 14)").starts_with("head.ron: socket:"));
    }
}
