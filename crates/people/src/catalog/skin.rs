//! `skin.ron`, and the two tables that say which normal maps someone has and how much of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;
use glam::Vec3;
use image::RgbaImage;
use serde::Deserialize;

use super::fields::{Fields, Parsed};
use super::pictures::Pictures;
use super::references::ReferenceKind;
use super::{ContentError, Files, Sex, Shapes};

const FILE: &str = "skin.ron";
/// The width and the height of the composite, in texels.
pub const COMPOSITE_SIZE: (u32, u32) = (2048, 1024);

/// What the body's shared textures are made from.
#[derive(Debug)]
pub(crate) struct SkinPlan {
    pub recipes: Recipes,
    /// For matte skin and for oily skin.
    pub spheres: [Arc<RgbaImage>; 2],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipes {
    sphere_maps: [String; 2],
    /// The blend map's value where no mark changes it.
    pub oiliness: f32,
    pub marks: Vec<SkinMark>,
    /// The chains whose forms are in the relief. Any chain may have creases.
    pub defined: Vec<String>,
    /// Where forms are erased: over junctions too tight for them to fade out by themselves.
    pub smoothed: Vec<SkinStroke>,
    /// Millimetres. Forms broader than this are left to the mesh.
    pub broadest_form: f32,
    pub creases: BTreeMap<String, Vec<SkinStroke>>,
    pub normal_maps: BTreeMap<String, NormalRecipe>,
}

/// A soft line on a chain, through points of (degrees round, millimetres along, strength).
#[derive(Debug, Deserialize)]
#[serde(rename = "Stroke")]
pub(crate) struct SkinStroke(pub String, pub f32, pub Vec<Vec3>);

/// A patch of skin that differs from the rest.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Mark")]
pub(crate) struct SkinMark {
    name: String,
    /// Added to the hue in degrees, the saturation and the brightness.
    #[serde(default)]
    pub offset: Vec3,
    #[serde(default)]
    pub oiliness: f32,
    #[serde(default)]
    pub crisp: bool,
    pub strokes: Vec<SkinStroke>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct NormalRecipe {
    /// The morph weights of the body whose relief it shows.
    pub build: BTreeMap<String, f32>,
    /// The factor on that relief.
    pub definition: f32,
    /// Sets of creases, each with a factor on its depth.
    pub creases: BTreeMap<String, f32>,
    /// Millimetres of fine wrinkling all over.
    pub crepe: f32,
}

impl SkinPlan {
    pub(super) fn load(
        files: &Files,
        pictures: &Pictures,
        shapes: &Shapes,
    ) -> Result<Self, ContentError> {
        let recipes: Recipes = files.ron(FILE)?;
        recipes
            .check(shapes)
            .map_err(|(place, cause)| files.error(FILE, place, cause))?;
        let read = |name: &String| {
            picture(pictures, name).map_err(|cause| files.error(FILE, "sphere_maps", cause))
        };
        let [matte, oily] = recipes.sphere_maps.each_ref().map(read);
        Ok(Self {
            spheres: [matte?, oily?],
            recipes,
        })
    }
}

impl Recipes {
    fn check(&self, shapes: &Shapes) -> Result<(), (&str, String)> {
        let in_range = |numbers: &[f32]| match numbers.iter().all(|number| number.abs() <= 5000.0) {
            true => Ok(()),
            false => Err("numbers must be within 5000".to_owned()),
        };
        let size = |size: f32| match (0.1..=200.0).contains(&size) {
            true => Ok(()),
            false => Err(format!("a width of {size} is not from 0.1 to 200")),
        };
        let strokes = |strokes: &[SkinStroke]| {
            strokes
                .iter()
                .try_for_each(|SkinStroke(chain, width, points)| {
                    known_chain(shapes, chain).and(size(*width))?;
                    points.iter().try_for_each(|point| in_range(point.as_ref()))
                })
        };
        in_range(&[self.oiliness]).map_err(|cause| ("oiliness", cause))?;
        size(self.broadest_form).map_err(|cause| ("broadest_form", cause))?;
        self.defined
            .iter()
            .try_for_each(|chain| known_chain(shapes, chain))
            .map_err(|cause| ("defined", cause))?;
        strokes(&self.smoothed).map_err(|cause| ("smoothed", cause))?;
        for mark in &self.marks {
            let numbers = mark.offset.extend(mark.oiliness);
            in_range(numbers.as_ref())
                .and(strokes(&mark.strokes))
                .map_err(|cause| (&*mark.name, cause))?;
        }
        self.creases
            .iter()
            .try_for_each(|(name, set)| strokes(set).map_err(|cause| (&**name, cause)))?;
        for (name, recipe) in &self.normal_maps {
            let factors = recipe
                .build
                .values()
                .chain(recipe.creases.values())
                .chain([&recipe.definition, &recipe.crepe]);
            in_range(&factors.copied().collect::<Vec<_>>()).map_err(|cause| (&**name, cause))?;
            if let Some(set) = recipe
                .creases
                .keys()
                .find(|set| !self.creases.contains_key(*set))
            {
                return Err((
                    name,
                    names::unknown(
                        "set of creases",
                        set,
                        self.creases.keys().map(String::as_str),
                    ),
                ));
            }
            if let Some(target) = recipe
                .build
                .keys()
                .find(|target| !shapes.has_target(target))
            {
                return Err((name, format!("unknown morph target {target:?}")));
            }
        }
        Ok(())
    }
}

pub(super) fn known_chain(shapes: &Shapes, name: &str) -> Result<(), String> {
    let mut chains = shapes
        .anatomy
        .chains
        .iter()
        .map(|chain| chain.name.as_str());
    if chains.clone().any(|chain| chain == name) {
        Ok(())
    } else {
        Err(names::unknown("chain", name, &mut chains))
    }
}

/// The PNG called `name`. Its sides must be powers of two, and it must fit in the composite.
pub(super) fn picture(pictures: &Pictures, name: &str) -> Result<Arc<RgbaImage>, String> {
    let (width, height) = pictures.size(name).map_err(|error| error.to_string())?;
    let (widest, tallest) = COMPOSITE_SIZE;
    if !(width.is_power_of_two()
        && height.is_power_of_two()
        && width <= widest
        && height <= tallest)
    {
        return Err(format!(
            "image {name:?} is {width} × {height}; its sides must be powers of two, up to {widest} × {tallest}"
        ));
    }
    pictures.colours(name).map_err(|error| error.to_string())
}

/// A normal map's strength as one slider moves: linear between its keys, and constant beyond them.
#[derive(Clone, Debug)]
pub(crate) struct StrengthCurve {
    pub slider: String,
    /// Positions, rising, and the strength at each. There is at least one.
    keys: Vec<(f32, f32)>,
}

impl StrengthCurve {
    pub fn at(&self, value: f32) -> f32 {
        let next = self.keys.partition_point(|key| key.0 <= value);
        let (start, from) = self.keys[next.saturating_sub(1)];
        let (end, to) = self.keys[next.min(self.keys.len() - 1)];
        if start == end {
            from
        } else {
            from + (to - from) * (value - start) / (end - start)
        }
    }
}

/// A `Normal_Map_Settings` row: the curves whose product is one map's weight.
pub(super) fn parse_curves(row: Fields) -> Parsed<Vec<StrengthCurve>> {
    row.each("Morph_Sliders", "Morph_Slider", |curve| {
        let slider = curve.reference("Slider_Name", ReferenceKind::Slider)?;
        let mut last = f32::MIN;
        let keys = curve.each("Slider_Keys", "Slider_Key", |key| {
            let position = key.number("Slider_Position", 0.0..=1.0)?;
            if position <= std::mem::replace(&mut last, position) {
                return Err(key.element.error(format!(
                    "the keys of {slider:?} must rise, and {position} does not"
                )));
            }
            Ok((position, key.number("Normal_Map_Strength", 0.0..=10.0)?))
        })?;
        if keys.is_empty() {
            return Err(curve
                .element
                .error(format!("the curve of {slider:?} needs a <Slider_Key>")));
        }
        Ok(StrengthCurve { slider, keys })
    })
}

/// The normal maps for one sex and heritage.
#[derive(Clone, Debug)]
pub(crate) struct NormalSet {
    /// Also the name of its slider.
    pub heritage: String,
    pub sex: Sex,
    /// Names in `skin.ron`: base, skinny, fat, muscle and age.
    pub maps: [String; 5],
}

pub(super) fn parse_set(row: Fields, plan: &SkinPlan) -> Parsed<NormalSet> {
    let known = &plan.recipes.normal_maps;
    let [base, skinny, fat, muscle, age] =
        ["Ideal", "Skinny", "Fat", "Muscular", "Age"].map(|tag| {
            let name = row.text(tag)?;
            let unknown = || {
                row.element.error(names::unknown(
                    "normal map",
                    &name,
                    known.keys().map(String::as_str),
                ))
            };
            known.get(&name).ok_or_else(unknown).map(|_| name.clone())
        });
    Ok(NormalSet {
        heritage: row.text("Race")?,
        sex: if row.flag("Female")? {
            Sex::Female
        } else {
            Sex::Male
        },
        maps: [base?, skinny?, fat?, muscle?, age?],
    })
}
