//! Skin, with its textures and its face. Matches `shaders/skin/skin.frag`.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::{Rgb, RgbImage, RgbaImage};

use super::texture::sample;
use super::{Composite, Face, FacePaint, FaceRegion, NormalBlend, SurfacePoint};
use crate::catalog::colour::texel_from_srgb;
use crate::maths::smoothstep;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Shared};

/// Bare skin.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Skin {
    /// Linear RGB.
    pub colour: Vec3,
    /// What is painted on the head, if the surface has one.
    pub face: Option<Box<Face>>,
    #[doc(hidden)]
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared>>"))]
    pub maps: Option<Arc<SkinMaps>>,
}

/// The textures of one look's body.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct SkinMaps {
    pub composite: Composite,
    pub normals: Option<NormalBlend>,
    /// For matte skin and for oily skin.
    #[cfg_attr(feature = "transfer", serde(with = "As::<[Shared<Picture>; 2]>"))]
    pub spheres: [Arc<RgbaImage>; 2],
    /// The base diffuse's median in sRGB, for a stranger, who tints it rather than have a composite.
    pub shared_median: Option<Vec3>,
}

impl SkinMaps {
    /// Whether they are read as they are, with no render target.
    pub fn is_shared(&self) -> bool {
        self.shared_median.is_some()
    }

    /// The sRGB colour at a place in the body's atlas, then the blend of the sphere maps.
    fn texel(&self, uv: Vec2) -> Vec4 {
        if self.is_shared() {
            sample(&self.composite.base, uv)
        } else {
            self.composite.at(uv)
        }
    }

    /// The two sphere maps, mixed. `lean` is the normal's x and y as the camera sees it.
    pub fn matcap(&self, lean: Vec2, blend: f32) -> Vec3 {
        let [first, second] = self
            .spheres
            .each_ref()
            .map(|map| sample(map, 0.5 + Vec2::new(0.5, -0.5) * lean));
        first.lerp(second, blend).truncate()
    }
}

impl Skin {
    /// Skin of one colour, with no face and no textures.
    pub fn plain(colour: Vec3) -> Self {
        Self {
            colour,
            face: None,
            maps: None,
        }
    }

    /// What the diffuse map is multiplied by.
    #[doc(hidden)]
    pub fn diffuse_colour(&self) -> Vec3 {
        let tint = |maps: &Arc<SkinMaps>| {
            maps.shared_median.map_or(Vec3::ONE, |median| {
                self.colour / texel_from_srgb(median).max(Vec3::splat(1e-4))
            })
        };
        self.maps.as_ref().map_or(self.colour, tint)
    }

    /// The skin shader's final formula. `specular` is Specular_Color, then Specular_Alpha.
    #[doc(hidden)]
    pub fn shaded(
        diffuse_light: Vec3,
        sphere: Vec3,
        albedo: Vec3,
        specular_light: Vec3,
        specular: Vec4,
    ) -> Vec3 {
        diffuse_light * sphere * albedo * 2.0 + specular_light * specular.w * specular.truncate()
    }

    /// The colour at each point under a white diffuse light, seen face on, with an opacity of 1.
    pub(crate) fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4> {
        let face = self.face.as_ref().map(|face| &face.0);
        let on_mask = face.is_some_and(|face| face.region == FaceRegion::Mask);
        let tint = self.diffuse_colour();
        let [first, second] = [0.0, 1.0].map(|blend| {
            self.maps
                .as_ref()
                .map_or(Vec3::splat(0.5), |maps| maps.matcap(Vec2::ZERO, blend))
        });
        let unpainted = |point: &SurfacePoint| {
            let Some(maps) = &self.maps else {
                return (self.colour, first);
            };
            let texel = maps.texel(if on_mask { point.pattern_uv } else { point.uv });
            (
                texel_from_srgb(texel.truncate()) * tint,
                first.lerp(second, texel.w),
            )
        };
        let (mut albedos, spheres): (Vec<Vec3>, Vec<Vec3>) = points.iter().map(unpainted).unzip();
        if let Some(face) = face {
            let is_on_head = |&index: &usize| {
                face.to_head.transform_point3(points[index].position).y > FacePaint::LOWEST
            };
            let on_head: Vec<usize> = (0..points.len()).filter(is_on_head).collect();
            let painted =
                face.colours(on_head.iter().map(|&index| (points[index], albedos[index])));
            on_head
                .into_iter()
                .zip(painted)
                .for_each(|(index, colour)| albedos[index] = colour.truncate());
        }
        let lit = |((albedo, sphere), point): ((Vec3, Vec3), &SurfacePoint)| {
            let hollow = Vec3::ONE.lerp(
                Vec3::new(0.7, 0.46, 0.43),
                smoothstep(0.6, 0.1, point.openness),
            );
            Self::shaded(Vec3::ONE, sphere, albedo * hollow, Vec3::ZERO, Vec4::ZERO).extend(1.0)
        };
        albedos
            .into_iter()
            .zip(spheres)
            .zip(points)
            .map(lit)
            .collect()
    }

    /// The blended normal map over the whole atlas, `size` texels square, as glTF has it: green is up.
    pub fn normal_map(&self, size: u32) -> Option<RgbImage> {
        let blend = self.maps.as_ref()?.normals.as_ref()?;
        Some(RgbImage::from_fn(size, size, |x, y| {
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) / size as f32;
            let across = 2.0 * uv.x - 1.0;
            let normal =
                blend.at(Vec2::new(across.abs(), uv.y)) * Vec3::new(across.signum(), -1.0, 1.0);
            Rgb(normal.to_array().map(|value| (128.0 + 127.5 * value) as u8))
        }))
    }
}
