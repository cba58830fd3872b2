//! Skin, with its face, scalp and beard. The twin of `shaders/skin.frag`.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use image::{Rgb, RgbImage, RgbaImage};

use super::noise::{noise_3d, resolved};
use super::texture::sample;
use super::{Composite, NormalBlend, ScalpPaint, Spot, face};
use crate::body::curve::{mix, smoothstep};
use crate::body::{Head, beard_depth};
use crate::catalog::HeadShape;
use crate::catalog::colour::from_srgb;
use crate::catalog::head::Features;
use crate::character::Look;

/// The brows and beard of someone whose hair is of no natural colour.
const UNDYED: Vec3 = Vec3::new(0.05, 0.028, 0.018);

/// Bare skin.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// Linear RGB.
    pub colour: Vec3,
    /// What is painted on the head, if the surface has one.
    pub face: Option<Box<Face>>,
    pub(crate) maps: Option<Arc<SkinMaps>>,
}

/// The textures of one look's body.
#[derive(Debug, PartialEq)]
pub(crate) struct SkinMaps {
    pub composite: Composite,
    pub normals: Option<NormalBlend>,
    /// For matte skin and for oily skin.
    pub spheres: [Arc<RgbaImage>; 2],
    /// The base diffuse's median in sRGB, for a stranger, who tints it rather than have a composite.
    pub shared_median: Option<Vec3>,
}

impl SkinMaps {
    /// Whether they are read as they are, with no render target.
    pub fn is_shared(&self) -> bool {
        self.shared_median.is_some()
    }

    /// The two sphere maps, mixed. `lean` is the normal's x and y as the camera sees it.
    pub fn matcap(&self, lean: Vec2, blend: f32) -> Vec3 {
        let [first, second] =
            self.spheres.each_ref().map(|map| sample(map, 0.5 + Vec2::new(0.5, -0.5) * lean));
        first.lerp(second, blend).truncate()
    }
}

/// Everything that is painted on one person's head.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// From the rest pose in metres to head space in millimetres.
    pub(crate) to_head: Affine3A,
    pub(crate) features: Features,
    pub(crate) iris: Vec3,
    pub(crate) hair: Vec3,
    /// The colour of each of [`Self::COLOURED_SLOTS`].
    pub(crate) layer_colours: [Vec3; 6],
    /// The z of the skin over the pupils.
    pub(crate) eye_front: f32,
    pub(crate) scalp: ScalpPaint,
}

impl Face {
    /// Nothing is painted below this height in head space, in millimetres.
    pub(crate) const LOWEST: f32 = -145.0;

    /// The layer slots whose colours the face is painted with.
    const COLOURED_SLOTS: [&str; 6] =
        ["brows", "facial hair", "lipstick", "eyeshadow", "eyeliner", "blusher"];

    /// The face of a bald person. `frame` carries head space to the rest pose.
    pub(crate) fn new(shape: &HeadShape, head: &Head, frame: Affine3A, look: &Look) -> Self {
        let (features, hair) = (*head.features(), look.hair.rgb(0.65));
        // Nobody dyes their brows with their hair.
        let is_dyed = hair.z > 1.12 * hair.y + 0.01 || hair.y > 1.12 * hair.x + 0.01 || hair.x > 8.0 * hair.y;
        let grown = if is_dyed { UNDYED } else { hair };
        let colour = |slot: &str| look.layers.iter().find(|layer| layer.slot == slot)?.colour;
        Self {
            layer_colours: Self::COLOURED_SLOTS.map(|slot| colour(slot).unwrap_or(grown)),
            eye_front: head.cast(Vec3::new(features.eye_spacing, features.eye_height, 0.0), Vec3::Z, true),
            to_head: Affine3A::from_scale(Vec3::splat(1000.0)) * frame.inverse(),
            features,
            iris: look.eyes,
            hair,
            scalp: ScalpPaint::bald(shape, head),
        }
    }
}

impl Skin {
    /// Skin of one colour, with no face and no textures.
    pub fn plain(colour: Vec3) -> Self {
        Self { colour, face: None, maps: None }
    }

    /// What the diffuse map is multiplied by.
    pub(crate) fn diffuse_colour(&self) -> Vec3 {
        let tint = |maps: &Arc<SkinMaps>| {
            maps.shared_median
                .map_or(Vec3::ONE, |median| self.colour / from_srgb(median).max(Vec3::splat(1e-4)))
        };
        self.maps.as_ref().map_or(self.colour, tint)
    }

    /// The skin shader's last line. `specular` is Specular_Color, then Specular_Alpha.
    pub(crate) fn shaded(
        diffuse_light: Vec3,
        sphere: Vec3,
        albedo: Vec3,
        specular_light: Vec3,
        specular: Vec4,
    ) -> Vec3 {
        diffuse_light * sphere * albedo * 2.0 + specular_light * specular.w * specular.truncate()
    }

    /// The colour under a white diffuse light, seen face on.
    pub(crate) fn albedo(&self, spot: Spot, texel: f32) -> Vec3 {
        let (diffuse, sphere) = self.maps.as_ref().map_or((Vec3::ONE, Vec3::splat(0.5)), |maps| {
            let texel = if maps.is_shared() {
                sample(&maps.composite.base, spot.uv)
            } else {
                maps.composite.at(spot.uv)
            };
            (from_srgb(texel.truncate()), maps.matcap(Vec2::ZERO, texel.w))
        });
        let mut albedo = diffuse * self.diffuse_colour();
        if let Some(face) = &self.face {
            let (point, pixel) = (face.to_head.transform_point3(spot.position), texel * 1000.0);
            if point.y > Face::LOWEST {
                let painted =
                    if point.z > 30.0 { face::paint(face, self.colour, point, pixel) } else { albedo };
                albedo = face.under_hair(painted, point, pixel);
            }
        }
        albedo *= Vec3::ONE.lerp(Vec3::new(0.7, 0.46, 0.43), smoothstep(0.6, 0.1, spot.openness));
        Self::shaded(Vec3::ONE, sphere, albedo, Vec3::ZERO, Vec4::ZERO)
    }

    /// The blended normal map over the whole atlas, `size` texels square, as glTF has it: green is up.
    pub fn normal_map(&self, size: u32) -> Option<RgbImage> {
        let blend = self.maps.as_ref()?.normals.as_ref()?;
        Some(RgbImage::from_fn(size, size, |x, y| {
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) / size as f32;
            let across = 2.0 * uv.x - 1.0;
            let normal = blend.at(Vec2::new(across.abs(), uv.y)) * Vec3::new(across.signum(), -1.0, 1.0);
            Rgb(normal.to_array().map(|value| (127.5 + 127.5 * value).round() as u8))
        }))
    }
}

impl Face {
    /// Lays the scalp's hair and the beard over a colour.
    fn under_hair(&self, colour: Vec3, point: Vec3, pixel: f32) -> Vec3 {
        let (grown, blur) = (smoothstep(0.5, 1.0, self.features.beard), (0.6 * pixel).max(0.12));
        let hairs = |across: f32, along: f32| {
            (noise_3d(point * Vec3::new(across, along, across)) - 0.5) * resolved(across * pixel)
        };
        let grain = 0.7 * hairs(1.3, 0.4) + mix(0.15, 0.5, grown) * hairs(0.45, 0.12);
        let scalp = self.scalp.cover(point, blur);
        let softness = mix(9.0, 5.5, grown).max(blur);
        let covered = scalp.max(
            (1.5 * self.features.beard).min(0.97)
                * smoothstep(-softness, softness, 3.0 * beard_depth(&self.features, point)),
        );
        // Thin hair darkens the skin before it hides it, and breaks up into separate hairs.
        let covered = (covered + 2.6 * grain * covered * (1.0 - covered)).clamp(0.0, 1.0);
        let darkened =
            colour * Vec3::ONE.lerp(0.2 + 0.8 * self.hair.powf(0.5), 1.5 * covered * (1.0 - covered));
        darkened.lerp(self.hair * (0.72 + grain) + 0.025 * grain * grain, covered * covered * (2.0 - covered))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::tests::shapes;

    const SKIN: Vec3 = Vec3::new(0.7, 0.45, 0.3);

    /// The colour of an average head at a place in millimetres.
    fn seen(beard: f32, scalp: Vec2, place: Vec3) -> Vec3 {
        let head = Head::from_dials(&shapes().head, |name| if name == "beard" { beard } else { 0.0 });
        let look = Look { eyes: Vec3::new(0.0, 0.0, 0.5), ..Look::default() };
        let mut face = Face::new(&shapes().head, &head, Affine3A::IDENTITY, &look);
        face.scalp.groom(&crate::catalog::hair::HairShape { cover: scalp.x, ..Default::default() });
        let skin = Skin { face: Some(Box::new(face)), ..Skin::plain(SKIN) };
        skin.albedo(Spot { position: place / 1000.0, openness: 1.0, ..Spot::default() }, 0.0005)
    }

    #[test]
    fn each_eye_has_a_pupil_an_iris_and_a_white() {
        for side in [-1.0, 1.0] {
            let at = |x: f32, y: f32| seen(0.0, Vec2::ZERO, Vec3::new(side * x, y, 82.0));
            assert!(at(31.5, -0.5).max_element() < 0.02);
            assert!(at(31.5, -4.0).z > 0.3 && at(31.5, -4.0).x < 0.05);
            assert!(at(41.5, -0.5).min_element() > 0.5);
        }
    }

    #[test]
    fn nothing_is_painted_on_a_bald_back_of_the_head_or_on_the_chest() {
        assert_eq!(seen(1.0, Vec2::ZERO, Vec3::new(31.5, 0.0, -90.0)), SKIN);
        assert_eq!(seen(1.0, Vec2::X, Vec3::new(0.0, -250.0, 100.0)), SKIN);
    }

    #[test]
    fn hair_covers_the_crown_and_the_chin_but_not_the_brow_or_the_lips() {
        let is_dark = |place: Vec3| seen(1.0, Vec2::X, place).x < 0.1;
        assert!(is_dark(Vec3::new(0.0, 110.0, 0.0)) && is_dark(Vec3::new(0.0, -95.0, 82.0)));
        assert!(!is_dark(Vec3::new(0.0, 45.0, 88.0)) && !is_dark(Vec3::new(0.0, -66.0, 92.0)));
    }
}
