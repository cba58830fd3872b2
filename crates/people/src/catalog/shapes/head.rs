//! The table that every head is grown from, `head.ron`. Millimetres and degrees, in head space.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use serde::Deserialize;

use super::face_formulas::FaceFormulas;
use super::features::{FEATURE_NAMES, Feature};
use super::mask::MaskShape;
use super::validate::{ShapeFault, all_in_range, all_positive, is_rising, require_at};

pub(crate) use super::features::{FeatureValues, Features, HeadMeasure};

pub(super) const FILE: &str = "head.ron";
/// Features that are used as divisors, and so must be above 0.
const DIVISORS: [&str; 15] = [
    "eye_size",
    "eye_width",
    "iris_radius",
    "lash",
    "lash_wing",
    "brow_length",
    "brow_peak",
    "nose_width",
    "nose_length",
    "wing_size",
    "nostril",
    "mouth_width",
    "upper_lip",
    "lower_lip",
    "moustache_width",
];

/// The head that all people share, before their dials.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadShape {
    pub(crate) features: Vec<Feature>,
    pub(crate) sections: Vec<Section>,
    pub(crate) bends: Vec<SectionChange>,
    pub(crate) front_relief: Vec<Bell>,
    /// What stands for the eyes and the lips where there is no mask.
    pub(crate) distant_relief: Vec<Bell>,
    pub(crate) side_relief: Vec<Bell>,
    pub(crate) under_relief: Vec<Bell>,
    pub(crate) nose: Nose,
    pub(crate) ear: Ear,
    pub(crate) scalp_centre: Vec3,
    pub(crate) hairline: Vec<(f32, f32)>,
    #[serde(skip)]
    pub(crate) mask: MaskShape,
    #[serde(skip)]
    pub(crate) formulas: Arc<FaceFormulas>,
}

/// A level section of the skull, or a change to one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Section {
    pub y: HeadMeasure,
    pub half_width: HeadMeasure,
    pub front: HeadMeasure,
    pub back: HeadMeasure,
    pub widest: HeadMeasure,
    pub squareness: HeadMeasure,
}

impl Section {
    pub fn figures(&self) -> [&HeadMeasure; 6] {
        [
            &self.y,
            &self.half_width,
            &self.front,
            &self.back,
            &self.widest,
            &self.squareness,
        ]
    }
}

/// A change to the sections round one height, which fades out over `reach`. Its half width is a share.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Bend")]
pub(crate) struct SectionChange {
    name: String,
    pub at: f32,
    pub reach: f32,
    pub by: Section,
}

/// A bell-shaped swelling or hollow.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bell {
    name: String,
    pub centre: [HeadMeasure; 2],
    pub size: [HeadMeasure; 2],
    pub depth: HeadMeasure,
    /// How far its middle rises for each millimetre across.
    #[serde(default)]
    pub slant: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Nose {
    /// The y, the height and the half width of each row.
    pub ridge: Vec<[HeadMeasure; 3]>,
    pub base_curve: HeadMeasure,
    pub wing_height: HeadMeasure,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ear {
    pub centre: [HeadMeasure; 2],
    pub size: HeadMeasure,
    pub gap: HeadMeasure,
    pub lean: HeadMeasure,
    pub flare: HeadMeasure,
    /// The point that the rings shrink toward.
    pub canal: Vec2,
    pub outline: Vec<(f32, HeadMeasure)>,
    pub rings: Vec<EarRing>,
    pub relief: Vec<Bell>,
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

impl HeadShape {
    pub(super) fn check(&self) -> Result<(), ShapeFault> {
        let known = self.check_features()?;
        let sound = |place: &str, figures: &[&HeadMeasure]| {
            figures
                .iter()
                .try_for_each(|figure| figure.check(place, &known))
        };
        let Self {
            sections,
            nose,
            ear,
            ..
        } = self;
        sections
            .iter()
            .try_for_each(|section| sound("sections", &section.figures()))?;
        for SectionChange {
            name,
            at,
            reach,
            by,
        } in &self.bends
        {
            require_at(
                all_in_range([*at]) && all_positive([*reach]),
                name,
                "numbers must be within 1000, and the reach above 0",
            )?;
            sound(name, &by.figures())?;
        }
        for bell in [
            &self.front_relief,
            &self.distant_relief,
            &self.side_relief,
            &self.under_relief,
            &ear.relief,
        ]
        .into_iter()
        .flatten()
        {
            let Bell {
                name,
                centre: [across, up],
                size: [wide, tall],
                depth,
                slant,
            } = bell;
            sound(name, &[across, up, wide, tall, depth])?;
            require_at(all_in_range([*slant]), name, "numbers must be within 1000")?;
        }
        sound(
            "nose",
            &nose
                .ridge
                .iter()
                .flatten()
                .chain([&nose.base_curve, &nose.wing_height])
                .collect::<Vec<_>>(),
        )?;
        sound(
            "ear",
            &[
                &ear.centre[0],
                &ear.centre[1],
                &ear.size,
                &ear.gap,
                &ear.lean,
                &ear.flare,
            ],
        )?;
        ear.outline
            .iter()
            .try_for_each(|point| sound("ear", &[&point.1]))?;
        for sex in [-1.0, 1.0] {
            let values =
                FeatureValues::new(&self.features, |name| if name == "sex" { sex } else { 0.0 });
            let descent = "two or more rows must descend in y";
            require_at(
                is_rising(sections.iter().rev().map(|row| values.read(&row.y))),
                "sections",
                descent,
            )?;
            require_at(
                is_rising(nose.ridge.iter().rev().map(|row| values.read(&row[0]))),
                "nose",
                descent,
            )?;
        }
        let angles = ear.outline.iter().map(|point| point.0).chain([360.0]);
        require_at(
            is_rising(angles) && ear.outline[0].0 >= 0.0,
            "ear",
            "the outline's angles must rise from 0 to under 360",
        )?;
        let numbers = ear
            .rings
            .iter()
            .flat_map(|ring| [Vec4::splat(ring.scale), ring.height, ring.openness]);
        let is_sound = all_in_range(
            numbers
                .flat_map(|four| four.to_array())
                .chain(ear.canal.to_array()),
        ) && ear.rings.iter().filter(|ring| ring.coarse).count() >= 3;
        require_at(ear.rings.len() <= 64, "ear", "it has at most 64 rings")?;
        require_at(
            is_sound,
            "ear",
            "it needs three coarse rings, and numbers within 1000",
        )?;
        let is_sound = is_rising(self.hairline.iter().map(|point| point.0))
            && all_in_range(self.hairline.iter().map(|point| point.1));
        require_at(
            is_sound,
            "hairline",
            "two or more points must rise in azimuth",
        )?;
        require_at(
            self.scalp_centre.length() < 50.0,
            "scalp_centre",
            "it must lie within 50 of the origin",
        )
    }

    /// Returns their names.
    fn check_features(&self) -> Result<Vec<&str>, ShapeFault> {
        let mut known = Vec::new();
        for Feature(name, start, least, most) in &self.features {
            require_at(
                all_in_range([*least, *most]) && least <= most,
                name,
                "the range must rise",
            )?;
            require_at(
                !DIVISORS.contains(&name.as_str()) || all_positive([*least]),
                name,
                "the range must start above 0",
            )?;
            start.check(name, &known)?;
            known.push(name.as_str());
        }
        match FEATURE_NAMES.iter().find(|name| !known.contains(name)) {
            Some(name) => Err(ShapeFault::new("features", format!("{name:?} is missing"))),
            None => Ok(known),
        }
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
        assert!(
            error_after("{\"brow_ridge\"", "{\"brow_rige\"")
                .ends_with("did you mean \"brow_ridge\"?")
        );
        assert!(error_after("y: (80, 84)", "y: (1e9, 84)").starts_with("head.ron: sections:"));
        assert!(error_after("\"beard\"", "\"bard\"").ends_with("features: \"beard\" is missing"));
    }
}
