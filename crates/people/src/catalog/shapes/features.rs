//! The ways in which faces differ, and the numbers in `head.ron` that depend on them.

use std::collections::BTreeMap;

use serde::Deserialize;

macro_rules! features {
    ($($name:ident)*) => {
        /// The features that are painted, or that code reads by name. `head.ron` gives their units and ranges.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(missing_docs, reason = "head.ron documents each")]
        pub struct Features { $(pub $name: f32,)* }

        /// The name of each, which is also the name of its dial.
        pub const FEATURE_NAMES: &[&str] = &[$(stringify!($name),)*];

        impl Features {
            pub(crate) fn new(value: impl Fn(&str) -> f32) -> Self {
                Self { $($name: value(stringify!($name)),)* }
            }

            /// In the order of [`FEATURE_NAMES`].
            pub fn to_array(self) -> [f32; FEATURE_NAMES.len()] {
                [$(self.$name,)*]
            }
        }
    };
}

features! {
    age blush whisker_shade hairline chin_height chin_cleft
    eye_spacing eye_height eye_size eye_tilt eye_width upper_lid lower_lid lid_peak lid_dip lid_round
    inner_corner lid_crease lid_hood eye_bags eye_shade iris_radius pupil lash lash_wing lash_length lower_lash
    brow_height brow_gap brow_length brow_arch brow_peak brow_angle brow_thickness brow_tail brow_tilt
    brow_density brow_bushy brow_slit brow_skew brow_join
    nose_height nose_width nose_length nose_projection nose_tip nose_tilt wing_spread wing_level wing_size nostril
    mouth_height mouth_width mouth_tilt upper_lip lower_lip lip_bow lip_taper seam_wave mouth_open smile
    lip_tint dimples philtrum tooth_gap
    freckles freckle_spread moles mole_x mole_y mole_size forehead_lines crows_feet laugh_lines frown_lines
    scar_x scar_y scar_angle scar_length scar_stitches
    lipstick lip_gloss eyeshadow eyeshadow_reach eyeshadow_under liner blusher blusher_sweep
    beard beard_length beard_height beard_cheeks beard_jaw beard_chin beard_link beard_tuft sideburns
    moustache moustache_width moustache_depth moustache_droop
}

/// A feature's name, its value before its dial is added, and the least and the most that it can be.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Feature(pub String, pub HeadMeasure, pub f32, pub f32);

/// A number that is interpolated between a woman's and a man's, plus a gain times each of some features.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "WrittenMeasure")]
pub(crate) struct HeadMeasure {
    woman: f32,
    man: f32,
    gains: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected 5, (5, 6), {\"feature\": 2} or (5, 6, {\"feature\": 2})"
)]
enum WrittenMeasure {
    Plain(f32),
    BySex(f32, f32),
    Both(f32, f32, BTreeMap<String, f32>),
    Gains(BTreeMap<String, f32>),
}

impl From<WrittenMeasure> for HeadMeasure {
    fn from(written: WrittenMeasure) -> Self {
        match written {
            WrittenMeasure::Plain(value) => Self {
                woman: value,
                man: value,
                ..Self::default()
            },
            WrittenMeasure::BySex(woman, man) => Self {
                woman,
                man,
                ..Self::default()
            },
            WrittenMeasure::Both(woman, man, gains) => Self { woman, man, gains },
            WrittenMeasure::Gains(gains) => Self {
                gains,
                ..Self::default()
            },
        }
    }
}

impl HeadMeasure {
    pub(super) fn numbers(&self) -> impl Iterator<Item = f32> {
        [self.woman, self.man]
            .into_iter()
            .chain(self.gains.values().copied())
    }

    /// The features that it depends on.
    pub(super) fn features(&self) -> impl Iterator<Item = &str> {
        self.gains.keys().map(String::as_str)
    }
}

/// One person's value of every feature.
pub(crate) struct FeatureValues<'a> {
    /// 0 for a woman and 1 for a man; up to 0.4 beyond either for a face that is more feminine or masculine than average.
    masculinity: f32,
    by_name: BTreeMap<&'a str, f32>,
}

impl<'a> FeatureValues<'a> {
    pub fn new(features: &'a [Feature], dial: impl Fn(&str) -> f32) -> Self {
        let masculinity = (0.5 - 0.5 * (dial("sex") + dial("face_sex"))).clamp(-0.4, 1.4);
        let mut values = Self {
            masculinity,
            by_name: BTreeMap::new(),
        };
        for Feature(name, start, least, most) in features {
            let value = (values.read(start) + dial(name)).clamp(*least, *most);
            values.by_name.insert(name, value);
        }
        values
    }

    pub fn get(&self, name: &str) -> f32 {
        self.by_name.get(name).copied().unwrap_or_default()
    }

    pub fn read(&self, figure: &HeadMeasure) -> f32 {
        let gained: f32 = figure
            .gains
            .iter()
            .map(|(name, gain)| gain * self.get(name))
            .sum();
        figure.woman + (figure.man - figure.woman) * self.masculinity + gained
    }
}
