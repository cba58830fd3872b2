//! `population.ron`: the constants that Saints Row has in its code, and how bodies vary from one stranger to the next.

use serde::Deserialize;

use super::references::{Reference, ReferenceKind};
use super::{ContentError, Files, Sex};

const FILE: &str = "population.ron";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Population {
    /// The hue in degrees, saturation and brightness from which every skin is an offset.
    pub base_skin: [f32; 3],
    pub default_figure: String,
    /// Above 0.5 is male.
    pub sex_slider: String,
    pub height_slider: String,
    /// The fraction of stature that the height slider adds at 1 and takes away at 0.
    pub height_span: f32,
    /// Randomise draws every set but these.
    pub sets_not_randomised: Vec<String>,
    /// Drawn for each stranger.
    pub traits: Vec<Trait>,
    /// Drawn by the creator's roll of a whole person, in place of a stranger's head.
    #[serde(default)]
    pub rolled_traits: Vec<Trait>,
}

/// A slider whose value follows a bell curve.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trait {
    pub slider: String,
    /// Another slider, which is set to minus the drawn value times this factor, as skinny is to fat.
    #[serde(default)]
    pub opposite: Option<(String, f32)>,
    /// Other sliders, to which a stranger adds however far the drawn value passes 1.
    #[serde(default)]
    pub beyond: Vec<String>,
    /// Whom it applies to, if not everyone.
    #[serde(default)]
    pub sex: Option<Sex>,
    /// The share of people who have it. For the rest the slider is at its initial value.
    #[serde(default = "everyone")]
    pub chance: f32,
    pub mean: f32,
    /// The standard deviation.
    pub spread: f32,
    /// Lengthens the upper tail, and leaves the mean as it is. It is about a sixth of the skewness.
    #[serde(default)]
    pub skew: f32,
}

fn everyone() -> f32 {
    1.0
}

impl Trait {
    pub fn applies_to(&self, sex: Sex) -> bool {
        self.sex.is_none_or(|only| only == sex)
    }
}

impl Population {
    pub(super) fn load(
        files: &Files,
        references: &mut Vec<Reference>,
    ) -> Result<Self, ContentError> {
        let population: Self = files.ron(FILE)?;
        let within = |place: &str, number: f32, lowest: f32, highest: f32| match (lowest..=highest)
            .contains(&number)
        {
            true => Ok(()),
            false => Err(files.error(
                FILE,
                place,
                format!("{number} is not from {lowest} to {highest}"),
            )),
        };
        let mut refer = |kind, place: &str, name: &str| {
            let ContentError { file, place, .. } = files.error(FILE, place, "");
            references.push(Reference {
                kind,
                name: name.to_owned(),
                file,
                place,
            });
        };
        for (number, highest) in population.base_skin.into_iter().zip([360.0, 1.0, 1.0]) {
            within("base_skin", number, 0.0, highest)?;
        }
        within("height_span", population.height_span, 0.01, 1.0)?;
        refer(
            ReferenceKind::Figure,
            "default_figure",
            &population.default_figure,
        );
        refer(ReferenceKind::Slider, "sex_slider", &population.sex_slider);
        refer(
            ReferenceKind::Slider,
            "height_slider",
            &population.height_slider,
        );
        for set in &population.sets_not_randomised {
            refer(ReferenceKind::SliderSet, "sets_not_randomised", set);
        }
        for Trait {
            slider,
            opposite,
            beyond,
            skew,
            chance,
            mean,
            spread,
            ..
        } in population.traits.iter().chain(&population.rolled_traits)
        {
            let place = format!("trait {slider:?}");
            within(&place, *chance, 0.0, 1.0)?;
            within(&place, *mean, -1.0, 1.0)?;
            within(&place, *spread, 0.0, 1.0)?;
            refer(ReferenceKind::Slider, &place, slider);
            within(&place, *skew, -0.2, 0.2)?;
            beyond
                .iter()
                .for_each(|slider| refer(ReferenceKind::Slider, &place, slider));
            if let Some((slider, factor)) = opposite {
                within(&place, *factor, 0.0, 10.0)?;
                refer(ReferenceKind::Slider, &place, slider);
            }
        }
        Ok(population)
    }
}
