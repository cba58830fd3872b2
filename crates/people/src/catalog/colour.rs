//! Colour formulas. Tables give colours as a display shows them (sRGB); everything here returns linear RGB.

use std::sync::LazyLock;

use glam::{Vec3, Vec3Swizzles};

use crate::maths::Portable;

/// A hair colour: not a tint, but a rule that colours each strand by its brightness.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct HairColour {
    /// Degrees, 0 to 360.
    pub hue: f32,
    /// The saturation of the brightest strand.
    pub saturation_light: f32,
    /// The saturation of the darkest strand.
    pub saturation_dark: f32,
    /// How much brighter the brightest strand is than the darkest.
    pub brightness: f32,
    /// The HSV value of the darkest strand.
    pub brightness_bias: f32,
    /// The strength of the highlight.
    pub specular_alpha: f32,
    /// The highlight on the brightest strand, in linear RGB.
    pub specular_bright: Vec3,
    /// The highlight on the darkest strand, in linear RGB.
    pub specular_dark: Vec3,
}

impl HairColour {
    /// Dull hair whose usual strand is of a linear colour.
    pub(crate) fn about(colour: Vec3) -> Self {
        let [hue, saturation, value] = srgb_to_hsv(to_srgb(colour)).to_array();
        Self {
            hue,
            saturation_light: 0.92 * saturation,
            saturation_dark: (1.1 * saturation).min(1.0),
            brightness: 0.9 * value,
            brightness_bias: 0.42 * value,
            specular_alpha: 0.1,
            specular_bright: colour.powf(0.5),
            specular_dark: colour.powf(0.5),
        }
    }

    /// The linear colour of a strand whose brightness is `strand`, from 0 to 1, before any highlight.
    /// Each built-in colour is at its named shade near 0.7.
    pub fn rgb(&self, strand: f32) -> Vec3 {
        let saturation =
            self.saturation_dark + (self.saturation_light - self.saturation_dark) * strand;
        from_hsv(
            self.hue,
            saturation,
            strand * self.brightness + self.brightness_bias,
        )
    }
}

/// Linear RGB from a hue in degrees, and a saturation and value that are clamped to 0..=1.
pub(super) fn from_hsv(hue: f32, saturation: f32, value: f32) -> Vec3 {
    from_srgb(hsv_to_srgb(Vec3::new(hue, saturation, value)))
}

/// As [`from_hsv`], but as a display shows it.
pub(crate) fn hsv_to_srgb(hsv: Vec3) -> Vec3 {
    let channel = |offset: f32| {
        let sector = (offset + hsv.x / 60.0).rem_euclid(6.0);
        1.0 - hsv.y.clamp(0.0, 1.0) * sector.min(4.0 - sector).clamp(0.0, 1.0)
    };
    Vec3::from([5.0, 3.0, 1.0].map(channel)) * hsv.z.clamp(0.0, 1.0)
}

/// The hue, from −60 to 300 degrees, the saturation and the value.
pub(crate) fn srgb_to_hsv(colour: Vec3) -> Vec3 {
    let value = colour.max_element();
    let chroma = colour.max_element() - colour.min_element();
    let sectors = Vec3::new(0.0, 2.0, 4.0) + (colour.yzx() - colour.zxy()) / chroma.max(1e-6);
    let strongest = (0..3)
        .find(|&channel| colour[channel] == value)
        .unwrap_or_default();
    Vec3::new(60.0 * sectors[strongest], chroma / value.max(1e-6), value)
}

/// The inverse of [`from_srgb`].
pub fn to_srgb(colour: Vec3) -> Vec3 {
    let channel = |value: f32| {
        if value <= 0.003_130_8 {
            12.92 * value
        } else {
            1.055 * value.power(1.0 / 2.4) - 0.055
        }
    };
    colour.to_array().map(channel).into()
}

/// Linear RGB from sRGB channels of 0 to 1.
pub fn from_srgb(colour: Vec3) -> Vec3 {
    let channel = |value: f32| {
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).power(2.4)
        }
    };
    colour.to_array().map(channel).into()
}

/// The same for a picture's texel, by a table. It is within 0.00001, and stays from 0 to 1.
pub(crate) fn texel_from_srgb(colour: Vec3) -> Vec3 {
    const STEPS: usize = 256;
    static LINEAR: LazyLock<[f32; STEPS + 2]> = LazyLock::new(|| {
        std::array::from_fn(|step| from_srgb(Vec3::splat(step as f32 / STEPS as f32)).x)
    });
    let linear = &*LINEAR;
    let place = colour.clamp(Vec3::ZERO, Vec3::ONE) * STEPS as f32;
    let steps = place.as_ivec3();
    let at = |next: usize| {
        Vec3::new(
            linear[steps.x as usize + next],
            linear[steps.y as usize + next],
            linear[steps.z as usize + next],
        )
    };
    at(0) + (at(1) - at(0)) * (place - steps.as_vec3())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hair_follows_the_hsv_formula() {
        let hair = HairColour {
            hue: 30.0,
            saturation_light: 0.4,
            saturation_dark: 0.8,
            brightness: 0.6,
            brightness_bias: 0.2,
            ..HairColour::default()
        };
        // Halfway is HSV(30°, 0.6, 0.5), which is sRGB (0.5, 0.35, 0.2).
        assert!(
            hair.rgb(0.5)
                .abs_diff_eq(Vec3::new(0.21404, 0.10048, 0.03310), 1e-4)
        );
    }
}
