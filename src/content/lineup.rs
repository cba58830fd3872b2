//! What the line-up sorts and filters by, and what its cast panel changes, from `lineup.ron`.

use flaneur_people::body::Body;
use flaneur_people::catalog::{Catalog, ContentError, Sex};
use flaneur_people::character::{Character, FreeColour};
use flaneur_people::internal::to_srgb;
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "lineup.ron";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LineupPlan {
    pub qualities: Vec<Quality>,
    /// Labels, with their sliders.
    pub shifts: Vec<(String, String)>,
    pub heritages: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quality {
    pub name: String,
    of: Measure,
    /// In rising order, each with the most that it takes in.
    pub bands: Vec<(f32, String)>,
}

#[derive(Debug, Deserialize)]
enum Measure {
    Years,
    /// 0 for women and 1 for men.
    Sex,
    Metres,
    /// The sum of these, each times its factor.
    Sliders(Vec<(String, f32)>),
    /// The index of the highest of these sliders, or their count if all are at 0.
    Highest(Vec<String>),
    /// From 0 to 1.
    SkinLightness,
    /// Of what is in the first of these slots that is filled: from 0 to 1, starting just before red; or −1 and less for greys.
    Hue(Vec<String>),
    /// How many of these slots are filled.
    Filled(Vec<String>),
}

impl LineupPlan {
    /// It warns of sliders and slots that the catalog lacks.
    pub(super) fn load(catalog: &mut Catalog) -> Result<Self, ContentError> {
        let plan: Self = catalog.files.ron(FILE)?;
        let mut sliders: Vec<_> = plan
            .shifts
            .iter()
            .map(|(_, slider)| slider)
            .chain(&plan.heritages)
            .collect();
        let mut slots = Vec::new();
        for quality in &plan.qualities {
            match &quality.of {
                Measure::Sliders(named) => sliders.extend(named.iter().map(|(slider, _)| slider)),
                Measure::Highest(named) => sliders.extend(named),
                Measure::Hue(named) | Measure::Filled(named) => slots.extend(named),
                _ => {}
            }
        }
        let unknown = sliders
            .into_iter()
            .filter_map(|name| catalog.sliders.find(name).err())
            .chain(
                slots
                    .into_iter()
                    .filter_map(|name| catalog.slots.find(name).err()),
            );
        catalog
            .warnings
            .extend(unknown.map(|cause| catalog.files.error(FILE, "", cause)));
        Ok(plan)
    }
}

impl Quality {
    pub fn measure(&self, catalog: &Catalog, person: &Character) -> f32 {
        let slider = |name: &String| {
            catalog
                .sliders
                .named(name)
                .map_or(0.0, |slider| person.slider(slider))
        };
        match &self.of {
            Measure::Years => person.age(catalog) as f32,
            Measure::Sex => f32::from(person.sex(catalog) == Sex::Male),
            Measure::Metres => {
                Body::new(&catalog.shapes, &person.weights(catalog))
                    .skeleton()
                    .stature
            }
            Measure::Sliders(terms) => terms
                .iter()
                .map(|(name, factor)| factor * slider(name))
                .sum(),
            Measure::Highest(names) => {
                let highest = names
                    .iter()
                    .map(slider)
                    .enumerate()
                    .filter(|&(_, value)| value > 0.0)
                    .max_by(|a, b| a.1.total_cmp(&b.1));
                highest.map_or(names.len(), |(index, _)| index) as f32
            }
            Measure::SkinLightness => catalog
                .skins
                .colour(person.skin())
                .map_or(1.0, |skin| to_srgb(skin).dot(Vec3::new(0.3, 0.59, 0.11))),
            Measure::Hue(slots) => {
                let dye = slots
                    .iter()
                    .find_map(|slot| catalog.dyes.colour(person.dye(catalog, slot, 0)?));
                let [hue, saturation, brightness] =
                    FreeColour::from_linear(dye.unwrap_or(Vec3::ONE))
                        .hsv()
                        .to_array();
                if saturation * brightness < 0.13 {
                    brightness - 2.0
                } else {
                    (hue + 0.06).fract()
                }
            }
            Measure::Filled(slots) => slots
                .iter()
                .filter(|slot| person.item_in(catalog, slot).is_some())
                .count() as f32,
        }
    }

    /// An index into `bands`.
    pub fn band(&self, catalog: &Catalog, person: &Character) -> Option<usize> {
        let measure = self.measure(catalog, person);
        self.bands.iter().position(|&(most, _)| measure <= most)
    }
}
