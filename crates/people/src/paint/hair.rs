//! Hair's colour, from a Dob map (a tiling texture of strands) and the HSV rule of [`HairColour`]. Matches
//! `shaders/hair.glsl`.

mod dob;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use crate::catalog::HairColour;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Shared};

pub(crate) use self::dob::{LOCK_SLOTS, paint as paint_dob};

/// Hair of one kind of strand. On its vertices, `pattern_uv.x` scales the Dob map's opacity, `pattern_uv.y` is 1 on
/// a wisp, and `uv` tiles.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hair {
    /// The rule that colours each strand.
    pub colour: HairColour,
    /// R is the specular, G the opacity, B the strand's brightness and A its relief. Everyone shares it.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Shared<Picture>>"))]
    pub dob: Arc<RgbaImage>,
    /// Millimetres from the lowest relief to the highest.
    pub relief: f32,
    /// How far an outline breaks up into single hairs, from 0 to 1.
    pub fuzz: f32,
    /// Whether the strands have no direction, and so no band of sheen.
    pub is_coiled: bool,
    /// The matcap through which a stranger's hair is tinted, in place of the rule.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared<Picture>>>"))]
    pub ball: Option<Arc<RgbaImage>>,
}

impl Hair {
    /// Straight, smooth hair of a colour, over a map of strands.
    pub fn new(colour: HairColour, dob: Arc<RgbaImage>) -> Self {
        Self {
            colour,
            dob,
            relief: 0.0,
            fuzz: 0.0,
            is_coiled: false,
            ball: None,
        }
    }

    /// Hair is drawn where its opacity exceeds this. No texel of a Dob map is less opaque.
    pub const CUTOFF: f32 = 0.3;

    /// The brightness of the strand whose colour a matcap holds.
    #[doc(hidden)]
    pub const USUAL: f32 = 0.65;

    /// The factor on the opacity that leaves a `share` of the strands.
    pub(crate) fn thinned(share: f32) -> f32 {
        Self::CUTOFF / (1.0 - share * (1.0 - Self::CUTOFF))
    }

    /// A colour as a matcap, which holds the square roots of linear values: a little lighter toward the sky,
    /// and deeper toward the outline.
    #[doc(hidden)]
    pub fn paint_ball(colour: &HairColour) -> RgbaImage {
        const SIZE: u32 = 16;
        RgbaImage::from_fn(SIZE, SIZE, |x, y| {
            let lean = 2.0 * (Vec2::new(x as f32, y as f32) + 0.5) / SIZE as f32 - 1.0;
            let strand = Self::USUAL + 0.02 - 0.04 * lean.y - 0.05 * lean.length_squared();
            colour
                .rgb(strand)
                .extend(1.0)
                .to_array()
                .map(|value| (255.0 * value.sqrt()).round() as u8)
                .into()
        })
    }

    /// The linear colour at a place of the Dob map.
    pub(crate) fn albedo(&self, uv: Vec2) -> Vec3 {
        let texel = ((uv - uv.floor())
            * Vec2::new(self.dob.width() as f32, self.dob.height() as f32))
        .as_uvec2();
        let texel = self
            .dob
            .get_pixel(texel.x % self.dob.width(), texel.y % self.dob.height());
        self.colour.rgb(f32::from(texel[2]) / 255.0)
    }

    /// The linear colour that its strands blur into.
    pub(crate) fn mean_albedo(&self) -> Vec3 {
        // A prime stride visits every column.
        let strands = self.dob.pixels().step_by(1021);
        let (sum, count) = strands.fold((0.0, 0.0_f32), |(sum, count), texel| {
            (sum + f32::from(texel[2]), count + 1.0)
        });
        self.colour.rgb(sum / (255.0 * count.max(1.0)))
    }

    /// The Dob map in this colour, as sRGB with the opacity for alpha.
    pub fn picture(&self) -> RgbaImage {
        let shades: [_; 256] = std::array::from_fn(|strand| {
            super::bake::encode(self.colour.rgb(strand as f32 / 255.0))
        });
        let mut picture = RgbaImage::clone(&self.dob);
        for texel in picture.pixels_mut() {
            let [red, green, blue, _] = shades[usize::from(texel[2])].0;
            texel.0 = [red, green, blue, texel[1]];
        }
        picture
    }
}
