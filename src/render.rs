//! Draws scenes with miniquad, inside macroquad's loop.
//!
//! People are skinned on the GPU from a bone texture and lit in linear colour; every shader ends with
//! the tone curve and sRGB. The shaders are content, so `--data` can replace them. Everything here must be
//! called on the window's thread, while it is open.

mod blobs;
mod canvas;
#[cfg(test)]
mod cloth_tests;
mod flex;
mod frame;
mod gl;
mod materials;
mod models;
mod passes;
#[cfg(test)]
mod probe;
mod programs;
mod quality;
mod scenery;
mod skins;
mod source;
mod targets;

use std::cell::Cell;
use std::time::Duration;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use macroquad::miniquad::{
    self, BufferId, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode, TextureId,
};

pub use self::canvas::Canvas;
use self::frame::Sunlight;
use self::gl::{Gpu, with_gpu};
pub use self::models::ModelHandle;
use self::models::Models;
use self::programs::Programs;
use self::scenery::GpuScenery;
use self::targets::{Picture, ShadowMap};
use crate::body::Skeleton;
use crate::catalog::{BoneSet, Catalog, ContentError};
use crate::model::Model;
use crate::scenery::Scenery;
pub use crate::screens::Quality;
use crate::screens::{Inset, PersonId, Scene, Stage};

/// Places in [`Renderer::pictures`].
const WHOLE: usize = 0;
const INSET: usize = 1;

/// Everything on the GPU that three-dimensional drawing needs. It lasts as long as the window.
pub struct Renderer {
    quality: Quality,
    programs: Programs,
    models: Models,
    scenery: Option<GpuScenery>,
    people_shadow: ShadowMap,
    scenery_shadow: ShadowMap,
    /// What `scenery_shadow` was drawn for.
    sunlight: Option<Sunlight>,
    /// The last whole picture drawn off screen and the last inset, each kept for the next of its size.
    pictures: [Option<Picture>; 2],
    /// Time spent on posing people since the frame began.
    posing: Cell<Duration>,
    bones: TextureId,
    /// The detail map of cloth that has none.
    no_detail: TextureId,
    /// The corners and the indices of a square from −1 to 1.
    quad: (BufferId, BufferId),
    blobs: BufferId,
}

impl Renderer {
    /// Compiles the catalog's shaders. An error names the file and line.
    pub fn new(catalog: &Catalog, quality: Quality) -> Result<Self, ContentError> {
        with_gpu(|gpu| {
            let programs = Programs::new(gpu, &catalog.files, quality)?;
            let bones = gpu.new_texture_from_rgba8(1, 1, &[0; 4]);
            gpu.texture_set_filter(bones, FilterMode::Nearest, MipmapFilterMode::None);
            let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
            let mut buffer = |kind, source| gpu.new_buffer(kind, BufferUsage::Immutable, source);
            let quad = (
                buffer(BufferType::VertexBuffer, BufferSource::slice(&corners)),
                buffer(BufferType::IndexBuffer, BufferSource::slice(&[0_u32, 1, 2, 0, 2, 3])),
            );
            Ok(Self {
                quality,
                programs,
                models: Models::default(),
                scenery: None,
                people_shadow: ShadowMap::new(gpu, quality.people_shadow_size()),
                scenery_shadow: ShadowMap::new(gpu, 1),
                sunlight: None,
                pictures: [None, None],
                posing: Cell::default(),
                bones,
                no_detail: gpu.new_texture_from_rgba8(1, 1, &[0, 0, 128, 128]),
                quad,
                blobs: Self::new_blob_buffer(gpu),
            })
        })
    }

    /// Compiles the shaders afresh, for a quality that may be new. On an error the old ones stay in use.
    pub fn reload(&mut self, catalog: &Catalog, quality: Quality) -> Result<(), ContentError> {
        with_gpu(|gpu| {
            let programs = Programs::new(gpu, &catalog.files, quality)?;
            std::mem::replace(&mut self.programs, programs).delete(gpu);
            self.quality = quality;
            self.pictures.iter_mut().filter_map(Option::take).for_each(|picture| picture.delete(gpu));
            self.renew_shadow_maps(gpu);
            Ok(())
        })
    }

    /// Copies a model to the GPU, where it stays until it is freed.
    pub fn upload(&mut self, model: &Model) -> ModelHandle {
        let tools = skins::Tools { programs: &self.programs, quad: self.quad };
        with_gpu(|gpu| self.models.upload(gpu, tools, model))
    }

    /// Replaces an uploaded model's vertices, joints and face with those of one that has the same triangles.
    pub fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        with_gpu(|gpu| self.models.reshape(gpu, handle, model));
    }

    /// Deletes a model's buffers, and any texture that nobody else wears.
    pub fn free(&mut self, handle: ModelHandle) {
        with_gpu(|gpu| self.models.free(gpu, handle));
    }

    /// Where an uploaded model's joints lie, and the bones that it uses.
    pub fn rig(&self, handle: ModelHandle) -> Option<(&Skeleton, BoneSet)> {
        self.models.get(handle).map(|model| (&model.skeleton, model.bones))
    }

    /// How many GPU buffers hold models: two for each that is uploaded and not yet freed.
    pub fn live_buffers(&self) -> usize {
        self.models.buffer_count()
    }

    /// How many textures models use.
    pub fn live_textures(&self) -> usize {
        self.models.texture_count()
    }

    /// The bytes in composites and blended normal maps: all the texture that is any one person's own.
    pub fn personal_texture_bytes(&self) -> usize {
        self.models.skins.target_bytes()
    }

    /// Replaces the street.
    pub fn set_scenery(&mut self, scenery: &Scenery) {
        with_gpu(|gpu| {
            if let Some(old) = self.scenery.replace(GpuScenery::new(gpu, scenery)) {
                old.delete(gpu);
            }
            self.renew_shadow_maps(gpu);
        });
    }

    /// Covers the window with a scene. People for whom `model_of` has nothing are left out.
    /// Gives the time that went on posing them, which is the part that is not the GL driver's.
    pub fn draw(&mut self, scene: &Scene, model_of: impl Fn(PersonId) -> Option<ModelHandle>) -> Duration {
        let size = Vec2::from(miniquad::window::screen_size()).as_uvec2().max(UVec2::ONE);
        self.posing.take();
        with_gpu(|gpu| {
            self.follow_the_sun(gpu, scene);
            if self.quality.samples() == 1 {
                self.render(gpu, (None, size), scene, &model_of);
            } else {
                let picture = self.render_picture(gpu, (WHOLE, size), scene, &model_of);
                self.show(gpu, &picture, UVec2::ZERO);
                self.pictures[WHOLE] = Some(picture);
            }
            if let Some(Inset { corners, camera, sitter }) = &scene.inset {
                let [from, to] = corners.map(|corner| (corner * size.as_vec2()).round().as_uvec2().min(size));
                let portrait = Scene::new(*camera, Stage::Studio, vec![sitter.clone()]);
                let picture =
                    self.render_picture(gpu, (INSET, to.saturating_sub(from)), &portrait, &model_of);
                self.show(gpu, &picture, UVec2::new(from.x, size.y - to.y));
                self.pictures[INSET] = Some(picture);
            }
        });
        self.posing.get()
    }

    /// Draws a scene off screen and reads it back. The size is held to what the GPU can do.
    pub fn photograph(
        &mut self,
        scene: &Scene,
        size: UVec2,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) -> RgbaImage {
        with_gpu(|gpu| {
            self.follow_the_sun(gpu, scene);
            let picture = self.render_picture(gpu, (WHOLE, size), scene, &model_of);
            self.pictures[WHOLE].insert(picture).read(gpu)
        })
    }

    fn renew_shadow_maps(&mut self, gpu: Gpu) {
        let scenery_size = if self.scenery.is_some() { self.quality.scenery_shadow_size() } else { 1 };
        for (map, size) in [
            (&mut self.people_shadow, self.quality.people_shadow_size()),
            (&mut self.scenery_shadow, scenery_size),
        ] {
            gpu.delete_render_pass(map.pass);
            *map = ShadowMap::new(gpu, size.min(gl::limits().1.x));
        }
        self.sunlight = None;
    }

    fn render_picture(
        &mut self,
        gpu: Gpu,
        (kept, size): (usize, UVec2),
        scene: &Scene,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) -> Picture {
        let (most_samples, largest) = gl::limits();
        let size = size.clamp(UVec2::ONE, largest);
        if let Some(stale) = self.pictures[kept].take_if(|picture| picture.size != size) {
            stale.delete(gpu);
        }
        let samples = self.quality.samples().min(most_samples);
        let picture = self.pictures[kept].take().unwrap_or_else(|| Picture::new(gpu, size, samples));
        self.render(gpu, (Some(picture.pass), size), scene, model_of);
        picture
    }
}
