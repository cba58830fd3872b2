//! The ways in which faces differ, and the numbers in `head.ron` that depend on them.

use std::collections::BTreeMap;

use flaneur_format::names;
use fnv::FnvHashMap;
use serde::Deserialize;

use super::validate::{ShapeFault, all_in_range, require_at};

macro_rules! features {
    ($($name:ident)*) => {
        /// The features that code reads by name. `head.ron` gives their units and ranges; formulas can read them all.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct Features { $(pub $name: f32,)* }

        pub(super) const FEATURE_NAMES: &[&str] = &[$(stringify!($name),)*];

        impl Features {
            pub fn new(value: impl Fn(&str) -> f32) -> Self {
                Self { $($name: value(stringify!($name)),)* }
            }
        }
    };
}

features! {
    hairline eye_spacing eye_height nose_height nose_width nose_length nose_base wing_spread wing_level wing_size
    lip_level beard beard_length brow_bushy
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
    /// `known` names the features that it may depend on.
    pub(super) fn check(&self, place: &str, known: &[&str]) -> Result<(), ShapeFault> {
        let numbers = [self.woman, self.man]
            .into_iter()
            .chain(self.gains.values().copied());
        require_at(all_in_range(numbers), place, "numbers must be within 1000")?;
        match self
            .gains
            .keys()
            .find(|name| !known.contains(&name.as_str()))
        {
            Some(name) => Err(ShapeFault::new(
                place,
                names::unknown("earlier feature", name, known.iter().copied()),
            )),
            None => Ok(()),
        }
    }
}

/// One person's value of every feature.
pub(crate) struct FeatureValues<'a> {
    /// 0 for a woman and 1 for a man; up to 0.4 beyond either for a face that is more feminine or masculine than average.
    masculinity: f32,
    by_name: FnvHashMap<&'a str, f32>,
    in_order: Vec<f32>,
}

impl<'a> FeatureValues<'a> {
    pub fn new(features: &'a [Feature], dial: impl Fn(&str) -> f32) -> Self {
        let masculinity = (0.5 - 0.5 * (dial("sex") + dial("face_sex"))).clamp(-0.4, 1.4);
        let mut values = Self {
            masculinity,
            by_name: FnvHashMap::with_capacity_and_hasher(features.len(), Default::default()),
            in_order: Vec::with_capacity(features.len() + 1),
        };
        for Feature(name, start, least, most) in features {
            let value = (values.read(start) + dial(name)).clamp(*least, *most);
            values.by_name.insert(name, value);
            values.in_order.push(value);
        }
        values
    }

    /// Each feature in the table's order, and then the masculinity.
    pub fn into_numbers(mut self) -> Vec<f32> {
        self.in_order.push(self.masculinity);
        self.in_order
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
