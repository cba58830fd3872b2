//! Sliders, and the keys by which each drives its morph targets.

use flaneur_format::names;

use super::Rows;
use super::fields::{Fields, Parsed};
use super::references::ReferenceKind;

/// A page of sliders, such as Body or Nose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SliderSet {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
}

/// A value from 0 to 1 that drives one or more morph targets.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Slider {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The name of its set.
    pub set: String,
    /// Its value until someone moves it.
    pub initial: f32,
    /// How far one press moves it.
    pub step: f32,
    /// A layer slot that must be filled for it to change anything.
    pub needs: Option<String>,
    /// How far from 0.5 Randomise may put it.
    pub(crate) rand_range: f32,
    pub(crate) keys: Vec<MorphKey>,
}

impl Slider {
    /// The finest change that the creator makes: its step, or a thousandth if that is more.
    pub fn notch(&self) -> f32 {
        self.step.max(0.001)
    }
}

/// How a slider's value becomes one morph target's weight.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MorphKey {
    /// In lower case.
    pub target: String,
    nill: f32,
    full: f32,
    negative: Option<f32>,
    scalar: f32,
}

impl MorphKey {
    /// The weight at slider `value`: 0 at `nill`, `scalar` from `full` on, `-scalar` from `negative` on.
    pub fn weight(&self, value: f32) -> f32 {
        // An end that coincides with `nill` has no side to rise on.
        let towards = |end: f32| {
            if end == self.nill {
                0.0
            } else {
                ((value - self.nill) / (end - self.nill)).clamp(0.0, 1.0)
            }
        };
        let positive = towards(self.full);
        let negative = self.negative.map_or(0.0, towards);
        self.scalar
            * if negative > positive {
                -negative
            } else {
                positive
            }
    }
}

/// A `Morph_Set` row. Missing numbers take the defaults of Volition's editor.
pub(super) fn parse_set(row: Fields) -> Parsed<(SliderSet, Vec<Slider>)> {
    let set = SliderSet {
        name: row.text("Name")?,
        display_name: row.display_name()?,
    };
    let sliders = row.each("Morph_Infos", "Morph_Info", |slider| {
        Ok(Slider {
            name: slider.text("Name")?,
            display_name: slider.display_name()?,
            set: set.name.clone(),
            initial: slider
                .optional_number("Initial_Value", 0.0..=1.0)?
                .unwrap_or(0.5),
            step: slider
                .optional_number("Step_Rate", 0.0..=1.0)?
                .unwrap_or(0.01),
            needs: slider.optional_reference("Needs", ReferenceKind::LayerSlot)?,
            rand_range: slider
                .optional_number("Rand_Range", 0.0..=0.5)?
                .unwrap_or(0.15),
            keys: slider.each("Morph_Keys", "Morph_Key", parse_key)?,
        })
    })?;
    Ok((set, sliders))
}

fn parse_key(key: Fields) -> Parsed<MorphKey> {
    Ok(MorphKey {
        target: names::key(&key.reference("Name", ReferenceKind::Target)?),
        nill: key
            .optional_number("Nill_Value", -10.0..=10.0)?
            .unwrap_or(0.5),
        full: key
            .optional_number("Full_Value", -10.0..=10.0)?
            .unwrap_or(1.0),
        negative: key.optional_number("Neg_Value", -10.0..=10.0)?,
        scalar: key
            .optional_number("Morph_Scalar", -10.0..=10.0)?
            .unwrap_or(1.0),
    })
}

/// The sets, and all their sliders in one list.
pub(super) fn split(rows: &[(SliderSet, Vec<Slider>)]) -> (Rows<SliderSet>, Rows<Slider>) {
    let mut sets = Rows::new("slider set");
    let mut sliders = Rows::new("slider");
    for (set, members) in rows {
        sets.insert(set.name.clone(), set.clone());
        members
            .iter()
            .for_each(|slider| sliders.insert(slider.name.clone(), slider.clone()));
    }
    (sets, sliders)
}

#[cfg(test)]
mod tests {
    use super::MorphKey;

    fn weights(nill: f32, full: f32, negative: Option<f32>, scalar: f32) -> [f32; 5] {
        let key = MorphKey {
            target: String::new(),
            nill,
            full,
            negative,
            scalar,
        };
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|value| key.weight(value))
    }

    #[test]
    fn a_key_rises_from_nill_to_full_and_is_clamped() {
        assert_eq!(weights(0.5, 1.0, None, 1.0), [0.0, 0.0, 0.0, 0.5, 1.0]);
        assert_eq!(weights(0.5, 0.25, None, 2.0), [2.0, 2.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn the_sign_flips_towards_the_negative_value() {
        assert_eq!(
            weights(0.5, 1.0, Some(0.0), 1.0),
            [-1.0, -0.5, 0.0, 0.5, 1.0]
        );
        assert_eq!(
            weights(0.5, 0.0, Some(1.0), 2.0),
            [2.0, 1.0, 0.0, -1.0, -2.0]
        );
    }

    #[test]
    fn an_end_at_nill_gives_no_weight_rather_than_nan() {
        assert_eq!(weights(0.5, 0.5, Some(0.5), 1.0), [0.0; 5]);
    }
}
