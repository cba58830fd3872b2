//! Named colours: skins, eyes, hair and dyes.

use glam::Vec3;

use super::HairColour;
use super::colour::{from_hsv, from_srgb};
use super::fields::{Fields, Parsed};

/// A named colour.
#[derive(Clone, Debug)]
pub struct Swatch {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// Linear RGB.
    pub colour: Vec3,
    /// The HSV value, from 0 to 1, as a display shows it.
    pub(crate) brightness: f32,
    /// A stranger with eyes of this colour has skin at least this bright.
    pub(crate) min_skin_brightness: f32,
}

/// A named hair colour.
#[derive(Clone, Debug)]
pub struct HairSwatch {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The swatch in linear RGB: the brightest strand, without the bias.
    pub colour: Vec3,
    /// How its strands are coloured.
    pub strands: HairColour,
    /// A stranger with hair of this colour has skin at least this bright.
    pub(crate) min_skin_brightness: f32,
}

/// A `Color_Entry` of a colour pool.
pub(super) fn parse_pooled(row: Fields) -> Parsed<Swatch> {
    let colour = row.colour("Color")?;
    Ok(Swatch {
        name: row.text("Name")?,
        display_name: row.display_name()?,
        colour: from_srgb(colour),
        brightness: colour.max_element(),
        min_skin_brightness: min_skin_brightness(row)?,
    })
}

/// A skin's `Entry`: offsets to add to the hue (in degrees), saturation and brightness of `base`.
pub(super) fn parse_skin(row: Fields, base: Vec3) -> Parsed<Swatch> {
    let offset = Vec3::new(
        row.number("Hue", -360.0..=360.0)?,
        row.number("Saturation", -1.0..=1.0)?,
        row.number("Brightness", -1.0..=1.0)?,
    );
    let [hue, saturation, brightness] = (base + offset).to_array();
    Ok(Swatch {
        name: row.text("Name")?,
        display_name: row.display_name()?,
        colour: from_hsv(hue, saturation, brightness),
        brightness: brightness.clamp(0.0, 1.0),
        min_skin_brightness: 0.0,
    })
}

pub(super) fn parse_hair(row: Fields) -> Parsed<HairSwatch> {
    let strands = HairColour {
        hue: row.number("Hue", 0.0..=360.0)?,
        saturation_light: row.number("Saturation_light", 0.0..=1.0)?,
        saturation_dark: row.number("Saturation_dark", 0.0..=1.0)?,
        brightness: row.number("Brightness", 0.0..=4.0)?,
        brightness_bias: row.number("Brightness_bias", -1.0..=1.0)?,
        specular_alpha: row.number("Specular_alpha", 0.0..=4.0)?,
        specular_bright: from_srgb(row.colour("Specular_bright")?),
        specular_dark: from_srgb(row.colour("Specular_dark")?),
    };
    Ok(HairSwatch {
        name: row.text("Name")?,
        display_name: row.display_name()?,
        colour: from_hsv(strands.hue, strands.saturation_light, strands.brightness),
        strands,
        min_skin_brightness: min_skin_brightness(row)?,
    })
}

fn min_skin_brightness(row: Fields) -> Parsed<f32> {
    Ok(row
        .optional_number("Min_Skin_Brightness", 0.0..=1.0)?
        .unwrap_or(0.0))
}
