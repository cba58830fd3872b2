//! Hair's colour, from a Dob map and the HSV rule. The twin of `shaders/hair.glsl`.

mod dob;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;

pub(crate) use self::dob::{LOCK_SLOTS, paint as paint_dob};
use crate::catalog::HairColour;

/// Hair of one kind of strand. On its vertices, `pattern_uv.x` scales the Dob map's opacity, and `uv` tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Hair {
    /// The rule that colours each strand.
    pub colour: HairColour,
    /// R is the specular, G the opacity, B the strand's brightness and A its relief. Everyone shares it.
    pub dob: Arc<RgbaImage>,
    /// Millimetres from the lowest relief to the highest.
    pub relief: f32,
    /// How far an outline breaks up into single hairs, from 0 to 1.
    pub fuzz: f32,
    /// Whether the strands have no direction, and so no band of sheen.
    pub is_coiled: bool,
}

impl Hair {
    /// Hair is drawn where its opacity exceeds this. No texel of a Dob map is less opaque.
    pub const CUTOFF: f32 = 0.3;

    /// The factor on the opacity that leaves a `share` of the strands.
    pub(crate) fn thinned(share: f32) -> f32 {
        Self::CUTOFF / (1.0 - share * (1.0 - Self::CUTOFF))
    }

    /// The linear colour at a place of the Dob map.
    pub(crate) fn albedo(&self, uv: Vec2) -> Vec3 {
        let texel =
            ((uv - uv.floor()) * Vec2::new(self.dob.width() as f32, self.dob.height() as f32)).as_uvec2();
        let texel = self.dob.get_pixel(texel.x % self.dob.width(), texel.y % self.dob.height());
        self.colour.rgb(f32::from(texel[2]) / 255.0)
    }

    /// The Dob map in this colour, as sRGB with the opacity for alpha.
    pub fn picture(&self) -> RgbaImage {
        let shades: [_; 256] =
            std::array::from_fn(|strand| super::bake::encode(self.colour.rgb(strand as f32 / 255.0)));
        let mut picture = RgbaImage::clone(&self.dob);
        for texel in picture.pixels_mut() {
            let [red, green, blue, _] = shades[usize::from(texel[2])].0;
            texel.0 = [red, green, blue, texel[1]];
        }
        picture
    }
}
