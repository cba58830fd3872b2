//! Skin textures on the GPU, and the passes that render a look's composite and blend its normal
//! maps.
//!
//! Each texture is cached by its source for as long as a model uses it, so it is rendered only when
//! the look changes. A stranger reads the shared pictures, and has no texture of their own.

use std::sync::Arc;

use flaneur_people::internal::COMPOSITE_SIZE;
use flaneur_people::paint::{Composite, NormalBlend, PlacedDecal, SkinMaps};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::frame::Uniforms;
use super::programs::{Program, Programs, SkinPass};
use crate::gl::{Buffer, Clear, Gpu, Mipmaps, Range, Target, Texture};
use crate::scene::Stage;

/// What a texture is made from. Pictures are told apart by their address, which the entry keeps alive.
#[derive(Clone, Debug)]
enum TextureSource {
    Picture(Arc<RgbaImage>),
    Composite(Composite),
    Blend(NormalBlend),
}

impl PartialEq for TextureSource {
    fn eq(&self, other: &Self) -> bool {
        let decal = |decal: &PlacedDecal| {
            (
                Arc::as_ptr(&decal.picture),
                decal.bounds,
                decal.centre,
                decal.scale,
                decal.ink,
            )
        };
        let weighed = |map: &(Arc<RgbaImage>, f32)| (Arc::as_ptr(&map.0), map.1);
        match (self, other) {
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b),
            (Self::Composite(a), Self::Composite(b)) => {
                Arc::ptr_eq(&a.base, &b.base)
                    && a.offset == b.offset
                    && a.decals.iter().map(decal).eq(b.decals.iter().map(decal))
            }
            (Self::Blend(a), Self::Blend(b)) => a.0.iter().map(weighed).eq(b.0.iter().map(weighed)),
            _ => false,
        }
    }
}

struct CachedTexture {
    source: TextureSource,
    texture: Texture,
}

/// What a pass draws with: the programs, and the corners and indices of a square.
#[derive(Clone, Copy)]
pub(super) struct PassResources<'a> {
    pub programs: &'a Programs,
    pub quad: &'a (Buffer, Buffer),
}

#[derive(Default)]
pub(super) struct Skins(Vec<CachedTexture>);

impl Skins {
    /// The textures of `skin.frag`: diffuse, normal, age and the two sphere maps.
    pub fn take(
        &mut self,
        gpu: &Gpu,
        resources: PassResources,
        maps: &SkinMaps,
    ) -> [Option<Texture>; 5] {
        let picture = |picture: &Arc<RgbaImage>| Some(TextureSource::Picture(Arc::clone(picture)));
        let (diffuse, [normal, age]) = match (maps.is_shared(), &maps.normals) {
            (true, normals) => {
                let shared =
                    |map: usize| normals.as_ref().and_then(|blend| picture(&blend.0[map].0));
                (picture(&maps.composite.base), [0, 4].map(shared))
            }
            (false, normals) => (
                Some(TextureSource::Composite(maps.composite.clone())),
                [normals.clone().map(TextureSource::Blend), None],
            ),
        };
        [
            diffuse,
            normal,
            age,
            picture(&maps.spheres[0]),
            picture(&maps.spheres[1]),
        ]
        .map(|source| Some(self.texture(gpu, resources, source?)))
    }

    /// Deletes the render targets that nobody uses now. Shared pictures stay until the content drops them.
    pub fn drop_unused(&mut self) {
        self.0.retain(|entry| {
            let is_content =
                matches!(&entry.source, TextureSource::Picture(picture) if Arc::strong_count(picture) > 1);
            is_content || entry.texture.is_shared()
        });
    }

    pub fn texture_count(&self) -> usize {
        self.0.len()
    }

    /// The bytes in render targets, which belong to one look each, without their mipmaps.
    pub fn target_bytes(&self) -> usize {
        let drawn = self
            .0
            .iter()
            .filter(|entry| !matches!(entry.source, TextureSource::Picture(_)));
        drawn
            .map(|entry| 4 * entry.texture.size().element_product() as usize)
            .sum()
    }

    fn texture(&mut self, gpu: &Gpu, resources: PassResources, source: TextureSource) -> Texture {
        if let Some(known) = self.0.iter().find(|entry| entry.source == source) {
            return known.texture.clone();
        }
        let size = match &source {
            TextureSource::Picture(picture) => picture.dimensions().into(),
            TextureSource::Composite(_) => COMPOSITE_SIZE.into(),
            TextureSource::Blend(blend) => blend
                .0
                .iter()
                .map(|map| map.0.dimensions().into())
                .fold(UVec2::ONE, UVec2::max),
        };
        let texture = match &source {
            TextureSource::Picture(picture) => Texture::from_picture(gpu, picture),
            _ => {
                let texture = Texture::blank(gpu, size, Range::Unit);
                self.draw(gpu, resources, &Target::of_colour(gpu, &texture), &source);
                texture
            }
        };
        texture.make_mipmaps(Mipmaps::Nearest);
        self.0.push(CachedTexture {
            source,
            texture: texture.clone(),
        });
        texture
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        resources: PassResources,
        target: &Target,
        source: &TextureSource,
    ) {
        let rectangle = |[least, most]: [Vec2; 2]| Vec4::new(least.x, least.y, most.x, most.y);
        let whole = rectangle([Vec2::ZERO, Vec2::ONE]);
        let mut steps = Vec::new();
        match source {
            TextureSource::Picture(_) => {}
            TextureSource::Composite(Composite {
                base,
                offset,
                decals,
            }) => {
                steps.push((
                    SkinPass::Tone,
                    [base; 5],
                    [whole, offset.extend(0.0), Vec4::ZERO, Vec4::ZERO],
                ));
                steps.extend(decals.iter().map(|decal| {
                    let placing = rectangle([decal.centre, decal.scale]);
                    let material = [
                        rectangle(decal.bounds),
                        placing,
                        Vec4::splat(decal.period),
                        decal.ink,
                    ];
                    (SkinPass::Decal, [&decal.picture; 5], material)
                }));
            }
            TextureSource::Blend(NormalBlend(maps)) => {
                let [base, skinny, fat, muscle, age] = maps.each_ref().map(|map| map.1);
                let material = [
                    whole,
                    Vec4::new(base, skinny, fat, muscle),
                    Vec3::ZERO.extend(age),
                    Vec4::ZERO,
                ];
                steps.push((
                    SkinPass::NormalBlend,
                    maps.each_ref().map(|map| &map.0),
                    material,
                ));
            }
        }
        for (pass, pictures, material) in steps {
            let textures = pictures.map(|picture| {
                self.texture(gpu, resources, TextureSource::Picture(Arc::clone(picture)))
            });
            let mut uniforms = Uniforms::seen_by(Mat4::IDENTITY);
            uniforms.material.as_flattened_mut()[..4].copy_from_slice(&material);
            target.begin(Clear::Nothing);
            let pipeline = resources
                .programs
                .apply(Stage::Studio, Program::SkinPass(pass));
            pipeline.bind(&resources.quad.0, &resources.quad.1, &textures.each_ref());
            pipeline.draw(uniforms.floats(), 0..2);
        }
    }
}

#[cfg(test)]
mod tests;
