//! Colours, and the interface's palette.

use flaneur_people::internal::to_srgb;
use glam::Vec3;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// The one accent: whatever is chosen, or is the next thing to do.
    pub(crate) const ACCENT: Self = Self([255, 184, 76, 255]);
    /// Text, and the focus ring.
    pub(crate) const TEXT: Self = Self([248, 244, 236, 255]);
    /// Secondary text.
    pub(crate) const DIM: Self = Self([166, 175, 194, 255]);
    /// Text on light colours.
    pub(crate) const INK: Self = Self([22, 26, 38, 255]);
    /// Panels.
    pub(crate) const PANEL: Self = Self([26, 31, 46, 255]);
    /// Parts of a panel that lie lower than the rest.
    pub(crate) const SUNKEN: Self = Self([19, 23, 35, 255]);
    /// Controls on a panel.
    pub(crate) const RAISED: Self = Self([47, 55, 77, 255]);
    /// The empty part of a slider.
    pub(crate) const TRACK: Self = Self([78, 88, 114, 255]);
    /// Under panels.
    pub(crate) const SHADOW: Self = Self([10, 12, 22, 80]);

    /// From linear RGB, as content gives colours.
    pub(crate) fn from_linear(linear: Vec3) -> Self {
        let [r, g, b] = to_srgb(linear)
            .to_array()
            .map(|c| (c * 255.0).round() as u8);
        Self([r, g, b, 255])
    }

    /// The same colour with its opacity multiplied.
    pub fn with_alpha(self, fraction: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([
            r,
            g,
            b,
            (f32::from(a) * fraction.clamp(0.0, 1.0)).round() as u8,
        ])
    }
}
