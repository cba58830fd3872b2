//! All that is painted on a head, from the rest position in millimetres of head space.
//!
//! Matches `shaders/face/face.glsl` in close-up, for a face at rest that looks ahead.

mod acting;
mod brow;
mod brush;
mod complexion;
mod eye;
mod mouth;

use glam::{Affine3A, Vec3, Vec3Swizzles, vec2, vec3};

use self::brush::{FaceBrush, noise};
use super::ScalpPaint;
use super::noise::{noise_3d, resolved};
use crate::body::{Head, beard_depth};
use crate::catalog::HeadShape;
use crate::catalog::head::Features;
use crate::character::Look;
use crate::maths::{mix, smoothstep as ramp};

/// The brows and beard of someone whose hair is of no natural colour.
const UNDYED: Vec3 = vec3(0.05, 0.028, 0.018);

/// Everything that is painted on one person's head.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// From the rest pose in metres to head space in millimetres.
    #[doc(hidden)]
    pub to_head: Affine3A,
    #[doc(hidden)]
    pub features: Features,
    #[doc(hidden)]
    pub iris: Vec3,
    #[doc(hidden)]
    pub hair: Vec3,
    #[doc(hidden)]
    pub dyes: FaceDyes,
    /// The z of the skin over the pupils.
    #[doc(hidden)]
    pub eye_front: f32,
    #[doc(hidden)]
    pub scalp: ScalpPaint,
}

/// The linear colours of the face's layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceDyes {
    pub brows: Vec3,
    pub beard: Vec3,
    pub lipstick: Vec3,
    pub eyeshadow: Vec3,
    pub liner: Vec3,
    pub blusher: Vec3,
}

impl Face {
    /// Nothing is painted below this height in head space, in millimetres.
    #[doc(hidden)]
    pub const LOWEST: f32 = -145.0;

    /// The face of a bald person. `frame` carries head space to the rest pose.
    pub(crate) fn new(shape: &HeadShape, head: &Head, frame: Affine3A, look: &Look) -> Self {
        let features = *head.features();
        let hair = look.hair.rgb(0.65);
        // Nobody dyes their brows with their hair.
        let is_dyed =
            hair.z > 1.12 * hair.y + 0.01 || hair.y > 1.12 * hair.x + 0.01 || hair.x > 8.0 * hair.y;
        let dye = |slot: &str| {
            let chosen = look
                .layers
                .iter()
                .find(|layer| layer.slot == slot)
                .and_then(|layer| layer.colour);
            chosen.unwrap_or(if is_dyed { UNDYED } else { hair })
        };
        Self {
            to_head: Affine3A::from_scale(Vec3::splat(1000.0)) * frame.inverse(),
            features,
            iris: look.eyes,
            hair,
            dyes: FaceDyes {
                brows: dye("brows"),
                beard: dye("facial hair"),
                lipstick: dye("lipstick"),
                eyeshadow: dye("eyeshadow"),
                liner: dye("eyeliner"),
                blusher: dye("blusher"),
            },
            eye_front: head.cast(
                vec3(features.eye_spacing, features.eye_height, 0.0),
                Vec3::Z,
                true,
            ),
            scalp: ScalpPaint::bald(shape, head),
        }
    }

    /// The colour at `rest`, with the catchlights painted in, where a texel spans `span` millimetres.
    /// `skin` is the person's colour, and `under` that of their skin at this point.
    #[doc(hidden)]
    pub fn paint(&self, skin: Vec3, under: Vec3, rest: Vec3, span: f32) -> Vec3 {
        if rest.y < Self::LOWEST {
            return under;
        }
        let Features {
            beard,
            beard_length,
            mouth_height,
            ..
        } = self.features;
        let side = if rest.x < 0.0 { -1.0 } else { 1.0 };
        let place = vec2(rest.x.abs(), rest.y);
        let mut brush = FaceBrush {
            face: self,
            skin,
            paint: under,
            place,
            side,
            blur: (0.6 * span).max(0.1),
        };
        let is_in_front = rest.z > 15.0;
        let mut catchlight = 0.0;
        if is_in_front {
            brush.complexion(rest.xy());
            brush.paint = under.lerp(brush.paint, ramp(15.0, 45.0, rest.z));
            catchlight = brush.eye();
            brush.brow();
            brush.scar(rest.xy());
        }
        let grain = 0.7 * (noise_3d(rest * vec3(1.3, 0.4, 1.3)) - 0.5) * resolved(1.3 * span)
            + 0.55 * (noise_3d(rest * vec3(0.55, 0.3, 0.55)) - 0.5) * resolved(0.5 * span);
        brush.hair(self.hair, self.scalp.cover(rest, brush.blur), grain);
        if beard > 0.0 {
            // Whiskers fan out from under the nose, and then fall.
            let fan =
                1.0 + 0.018 * (rest.y - mouth_height).clamp(-6.0, 16.0) * ramp(45.0, 25.0, place.x);
            let flow = side * (place.x - 0.55 * (rest.z - 100.0) * ramp(8.0, 45.0, place.x)) * fan;
            let tufts = noise(0.26 * flow, 0.085 * rest.y);
            let strands = noise(
                1.2 * flow + 3.0 * tufts,
                rest.y / (0.8 + 0.4 * beard_length),
            );
            let stubble = 0.6 * (noise_3d(1.5 * rest) - 0.5) * resolved(1.6 * span);
            let grown = ramp(0.5, 0.9, beard);
            let whisker = mix(
                stubble,
                0.65 * strands * resolved(1.4 * span) + 0.62 * tufts * resolved(0.4 * span),
                grown,
            );
            let edge = (mix(4.5, 2.6, grown)
                * (1.0 + 1.5 * self.features.beard_cheeks * ramp(26.0, 50.0, place.x)))
            .max(brush.blur);
            let depth = beard_depth(&self.features, rest) + grown * (0.5 * edge + 4.5 * whisker);
            brush.hair(
                self.dyes.beard,
                0.98 * beard * ramp(-edge, edge, depth),
                whisker,
            );
        }
        if is_in_front {
            brush.mouth();
        }
        brush.paint.lerp(Vec3::ONE, catchlight)
    }
}

#[cfg(test)]
mod tests;
