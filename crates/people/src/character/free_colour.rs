//! Colours that no palette names.

use std::fmt;

use glam::Vec3;

use crate::catalog::colour::{from_srgb, hsv_to_srgb, srgb_to_hsv, to_srgb};
use crate::catalog::{Rows, Swatch};

/// Any colour, in sRGB. Its name is `#rrggbb`, and can be given for a dye, or for the colour of hair, eyes or a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreeColour(pub [u8; 3]);

impl FreeColour {
    /// The colour of a name such as `#ff8800`, in either letter case.
    pub fn parse(name: &str) -> Option<Self> {
        let digits = name.trim().strip_prefix('#')?;
        let is_colour = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        is_colour.then_some(Self([red, green, blue]))
    }

    /// The nearest to a colour in linear RGB.
    pub fn from_linear(colour: Vec3) -> Self {
        Self::from_srgb(to_srgb(colour))
    }

    /// From a hue, a saturation and a brightness, each from 0 to 1.
    pub fn from_hsv(hsv: Vec3) -> Self {
        Self::from_srgb(hsv_to_srgb(hsv.with_x(360.0 * hsv.x)))
    }

    /// Its hue, saturation and brightness, each from 0 to 1.
    pub fn hsv(self) -> Vec3 {
        let hsv = srgb_to_hsv(self.srgb());
        hsv.with_x((hsv.x / 360.0).rem_euclid(1.0))
    }

    /// In linear RGB.
    pub fn linear(self) -> Vec3 {
        from_srgb(self.srgb())
    }

    fn from_srgb(colour: Vec3) -> Self {
        Self(
            colour
                .to_array()
                .map(|channel| (255.0 * channel).round() as u8),
        )
    }

    fn srgb(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 255.0
    }
}

impl fmt::Display for FreeColour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Rows<Swatch> {
    /// The linear RGB of one of these swatches, or of a [`FreeColour`].
    pub fn colour(&self, name: &str) -> Option<Vec3> {
        let named = self.named(name).map(|swatch| swatch.colour);
        named.or_else(|| Some(FreeColour::parse(name)?.linear()))
    }
}

/// How a character stores a colour's name: as a free colour is spelt, or else as `in_palette` has it.
pub(super) fn spelt<'a, Error>(
    name: &str,
    in_palette: impl FnOnce() -> Result<&'a String, Error>,
) -> Result<String, Error> {
    FreeColour::parse(name).map_or_else(|| in_palette().cloned(), |free| Ok(free.to_string()))
}
