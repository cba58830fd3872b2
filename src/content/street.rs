//! The plan of the street and the habits of its crowd, from `street.ron`.

use std::collections::BTreeMap;

use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::check_ranges;
use glam::Vec2;
use serde::Deserialize;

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
    Fountain,
    /// Where hats are tried on.
    Stall,
    /// Opens the creator.
    Mirror,
    /// One of the crossing's lights.
    Signal,
}

/// A way to face. North is +Z and east is +X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    /// Along X and Z.
    pub fn direction(self) -> Vec2 {
        [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X][self as usize]
    }
}

/// What a footstep sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs)]
pub enum Sole {
    Bare,
    Soft,
    Hard,
    Heavy,
    Slapping,
    Metal,
}

impl Sole {
    /// In the order of `sole as usize`.
    pub const ALL: [Self; 6] = [
        Self::Bare,
        Self::Soft,
        Self::Hard,
        Self::Heavy,
        Self::Slapping,
        Self::Metal,
    ];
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
    pub lights: (f32, f32),
    pub house_width: (f32, f32),
    pub shop_chance: f32,
    pub furniture_inset: f32,
    pub furniture_spacing: f32,
    pub furniture: Vec<FurnitureKind>,
    pub square: Vec2,
    pub square_furniture: Vec<(FurnitureKind, Vec2, Compass)>,
    pub pace: (f32, f32),
    pub in_pairs: f32,
    pub on_the_road: f32,
    pub stroll: (f32, f32),
    pub visit_chance: f32,
    pub chat_chance: f32,
    pub sit: (f32, f32),
    pub browse: (f32, f32),
    pub chat: (f32, f32),
    pub soles: BTreeMap<String, Sole>,
}

impl StreetPlan {
    /// Reads the plan. Any that passes leaves room for the whole crowd to stand and to get by.
    pub fn load(files: &Files) -> Result<Self, ContentError> {
        let plan: Self = files.ron(FILE)?;
        let one = |value: f32| (value, value);
        let ranges = [
            ("area_each", one(plan.area_each), 4.5..=50.0),
            ("shortest", one(plan.shortest), 50.0..=1000.0),
            ("carriageway", plan.carriageway, 4.0..=100.0),
            ("pavement", one(plan.pavement), 4.0..=12.0),
            ("kerb_height", one(plan.kerb_height), 0.01..=0.16),
            ("frontage", one(plan.frontage), 0.4..=0.8),
            ("crossing_width", one(plan.crossing_width), 3.6..=10.0),
            ("lights", one(plan.lights.0), 0.0..=600.0),
            ("lights", one(plan.lights.1), 1.0..=600.0),
            ("house_width", plan.house_width, 5.0..=15.0),
            ("shop_chance", one(plan.shop_chance), 0.0..=1.0),
            ("furniture_inset", one(plan.furniture_inset), 0.6..=1.2),
            (
                "furniture_spacing",
                one(plan.furniture_spacing),
                3.5..=100.0,
            ),
            ("square", one(plan.square.x), 12.0..=40.0),
            ("square", one(plan.square.y), 12.0..=30.0),
            ("pace", plan.pace, 0.3..=3.0),
            ("in_pairs", one(plan.in_pairs), 0.0..=1.0),
            ("on_the_road", one(plan.on_the_road), 0.0..=1.0),
            ("stroll", plan.stroll, 2.0..=1000.0),
            ("visit_chance", one(plan.visit_chance), 0.0..=1.0),
            ("chat_chance", one(plan.chat_chance), 0.0..=1.0),
            ("sit", plan.sit, 0.0..=600.0),
            ("browse", plan.browse, 0.0..=600.0),
            ("chat", plan.chat, 0.0..=600.0),
        ];
        check_ranges(files, FILE, ranges)?;
        for &(_, place, _) in &plan.square_furniture {
            let within = [
                (place.x, 0.5 - plan.pavement..=plan.square.x),
                (place.y, -plan.square.y / 2.0..=plan.square.y / 2.0),
            ];
            check_ranges(
                files,
                FILE,
                within.map(|(at, allowed)| ("square_furniture", one(at), allowed)),
            )?;
        }
        Ok(plan)
    }
}

#[cfg(test)]
mod tests {
    use crate::content::GameCatalog;

    #[test]
    fn a_plan_that_makes_no_sense_is_refused_by_file_and_field() {
        for (file, from, to, cause) in [
            ("street.ron", "area_each: 5.7", "area_each: -1", "area_each"),
            (
                "street.ron",
                "chat: (8.0, 20.0)",
                "chat: (21.0, 20.0)",
                "above the most",
            ),
            (
                "scenery.ron",
                "storeys: (3, 4)",
                "storeys: (0, 4)",
                "not between 1 and 8",
            ),
            ("scenery.ron", "canvas: 0x", "canvas: 0xF", "0xRRGGBB"),
            ("scenery.ron", "leaves: [", "leaves: [], //", "at least one"),
        ] {
            let mut files = GameCatalog::built_in_files().unwrap();
            let edited = files.text(file).unwrap().replace(from, to);
            flaneur_people::internal::add_unchecked_file(
                &mut files,
                file,
                format!("mod/{file}"),
                edited.into(),
            );
            let error = GameCatalog::load(files).unwrap_err().to_string();
            assert!(error.contains(file) && error.contains(cause), "{error}");
        }
    }
}
