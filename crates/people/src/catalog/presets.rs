//! The creator's starting points: a preset for each sex and heritage, and figures to lay over them.

use super::fields::{Fields, Parsed};
use super::references::ReferenceKind;
use super::{Rows, Sex};

/// Sliders, skin, eyes and hair to start from.
#[derive(Clone, Debug)]
pub struct Preset {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// Its `Gender`.
    pub sex: Sex,
    /// Its `Race`, which is also the name of the slider that it sets to 1.
    pub heritage: String,
    pub(crate) is_default: bool,
    pub(crate) hair: Option<String>,
    pub(crate) hair_colour: String,
    pub(crate) skin: String,
    pub(crate) eyes: Option<String>,
    /// The names of its default layers, each with its colour if it has one.
    pub(crate) layers: Vec<(String, Option<String>)>,
    /// Slider names and values.
    pub grid: Vec<(String, f32)>,
}

/// A build: values for some of the body's sliders.
#[derive(Clone, Debug)]
pub struct Figure {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// Slider names and values.
    pub grid: Vec<(String, f32)>,
}

pub(super) fn parse_preset(row: Fields) -> Parsed<Preset> {
    Ok(Preset {
        name: row.text("Name")?,
        display_name: row.display_name()?,
        sex: Sex::parse(row)?.ok_or_else(|| row.element.error("<Preset> needs a <Gender>"))?,
        heritage: row.text("Race")?,
        is_default: row.flag("Default")?,
        hair: row.optional_reference("Hair", ReferenceKind::Item)?,
        hair_colour: row.reference("Hair_Color_Primary", ReferenceKind::HairColour)?,
        skin: row.reference("Skin_Color", ReferenceKind::Skin)?,
        eyes: row.optional_reference("Eye_Color", ReferenceKind::EyeColour)?,
        layers: super::layers::parse_defaults(row)?,
        grid: row.each("Preset_Grid", "Preset_Element", |element| {
            Ok((
                element.reference("Morph_Name", ReferenceKind::Slider)?,
                element.number("Value", 0.0..=1.0)?,
            ))
        })?,
    })
}

/// The figures of one `RegionalPresets` row.
pub(super) fn parse_figures(row: Fields) -> Parsed<Vec<Figure>> {
    row.each("Presets", "Preset", |figure| {
        Ok(Figure {
            name: figure.text("Name")?,
            display_name: figure.display_name()?,
            grid: figure.each("MorphTargets", "MorphTarget", |target| {
                Ok((
                    target.reference("Morph", ReferenceKind::Slider)?,
                    target.number("Target", 0.0..=1.0)?,
                ))
            })?,
        })
    })
}

/// Every group's figures in one list.
pub(super) fn gather(groups: &[Vec<Figure>]) -> Rows<Figure> {
    let mut figures = Rows::new("figure");
    groups
        .iter()
        .flatten()
        .for_each(|figure| figures.insert(figure.name.clone(), figure.clone()));
    figures
}
