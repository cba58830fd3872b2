//! The plan of the street and the habits of its crowd, from `street.ron`.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{ContentError, Files};

const FILE: &str = "street.ron";

/// A kind of thing that stands on the pavement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum FurnitureKind {
    Tree,
    Bench,
    Lamp,
    Planter,
    /// A café table with two chairs and a parasol.
    Table,
}

/// Lengths are in metres, and pairs are the least and the most. The file explains each field.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StreetPlan {
    pub area_each: f32,
    pub shortest: f32,
    pub carriageway: (f32, f32),
    pub pavement: f32,
    pub kerb_height: f32,
    pub frontage: f32,
    pub crossing_width: f32,
    pub furniture_inset: f32,
    pub furniture_spacing: f32,
    pub furniture: Vec<FurnitureKind>,
    pub pace: (f32, f32),
    pub stroll: (f32, f32),
    pub pause_chance: f32,
    pub pause: (f32, f32),
}

impl StreetPlan {
    /// Reads the plan. Any that passes leaves room for the whole crowd to stand and to get by.
    pub fn load(files: &Files) -> Result<Self, ContentError> {
        let plan: Self = files.ron(FILE)?;
        let one = |value: f32| (value, value);
        let ranges = [
            ("area_each", one(plan.area_each), 3.5..=50.0),
            ("shortest", one(plan.shortest), 30.0..=1000.0),
            ("carriageway", plan.carriageway, 4.0..=100.0),
            ("pavement", one(plan.pavement), 3.5..=12.0),
            ("kerb_height", one(plan.kerb_height), 0.01..=0.16),
            ("frontage", one(plan.frontage), 0.4..=0.8),
            ("crossing_width", one(plan.crossing_width), 1.0..=10.0),
            ("furniture_inset", one(plan.furniture_inset), 0.6..=1.2),
            ("furniture_spacing", one(plan.furniture_spacing), 3.5..=100.0),
            ("pace", plan.pace, 0.3..=3.0),
            ("stroll", plan.stroll, 2.0..=1000.0),
            ("pause_chance", one(plan.pause_chance), 0.0..=1.0),
            ("pause", plan.pause, 0.0..=600.0),
        ];
        check_ranges(files, FILE, ranges)?;
        Ok(plan)
    }
}

/// Checks that each field's least and most are in order, and within what is allowed for it.
pub(super) fn check_ranges(
    files: &Files,
    file: &str,
    ranges: impl IntoIterator<Item = (impl std::fmt::Display, (f32, f32), RangeInclusive<f32>)>,
) -> Result<(), ContentError> {
    for (field, (least, most), allowed) in ranges {
        if let Some(value) = [least, most].into_iter().find(|value| !allowed.contains(value)) {
            let cause = format!("{value} is not between {} and {}", allowed.start(), allowed.end());
            return Err(files.error(file, field, cause));
        }
        if least > most {
            return Err(files.error(file, field, format!("the least, {least}, is above the most, {most}")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::catalog::{Catalog, Files};

    #[test]
    fn a_plan_that_makes_no_sense_is_refused_by_file_and_field() {
        for (file, from, to, cause) in [
            ("street.ron", "area_each: 5.4", "area_each: NaN", "area_each"),
            ("street.ron", "pause: (3.0, 10.0)", "pause: (11.0, 10.0)", "above the most"),
            ("scenery.ron", "storeys: (3, 4)", "storeys: (0, 4)", "not between 1 and 8"),
            ("scenery.ron", "canvas: 0x", "canvas: 0xF", "0xRRGGBB"),
            ("scenery.ron", "leaves: [", "leaves: [], //", "at least one"),
        ] {
            let mut files = Files::built_in().unwrap();
            let edited = files.text(file).unwrap().replace(from, to);
            files.add(file, format!("mod/{file}"), edited.into());
            let error = Catalog::load(files).unwrap_err().to_string();
            assert!(error.contains(file) && error.contains(cause), "{error}");
        }
    }
}
