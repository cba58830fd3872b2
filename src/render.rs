//! Draws scenes with OpenGL.
//!
//! People are skinned on the GPU and lit in linear colour, off screen: those near by a surface at a time, and the rest as
//! miniatures, many at a time. A last pass applies the lens, the tone curve and sRGB. The shaders are content, so `--data`
//! can replace them.

mod blobs;
mod canvas;
#[cfg(test)]
mod cloth_tests;
mod crowd;
mod crowd_layout;
mod exposure;
#[cfg(test)]
mod face_tests;
mod filters;
mod frame;
mod frustum;
mod glyphs;
mod hair_spring;
mod handovers;
mod key_light;
mod lamps;
#[cfg(test)]
mod light_tests;
mod live_cloth;
mod materials;
mod miniatures;
mod mirror;
mod models;
mod packing;
mod passes;
mod picture;
mod posing;
#[cfg(test)]
mod probe;
mod programs;
mod quality;
mod scenery;
mod shadows;
mod shapes;
mod skins;
mod source;
mod stopwatch;
mod surfaces;

use std::cell::{Cell, RefCell};

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{BoneSet, Catalog, ContentError};
use flaneur_people::model::Model;
use glam::{UVec2, Vec2};
use image::RgbaImage;

use self::canvas::Canvas;
use self::crowd::Crowd;
use self::exposure::Exposure;
use self::frame::StreetLight;
use self::models::Models;
use self::picture::{Layer, Picture};
use self::programs::Programs;
use self::scenery::GpuScenery;
use self::shadows::ShadowMaps;
use crate::gl::{Buffer, Clear, Gpu, Range, Tally, Target, Texture, Usage};
use crate::scene::{Inset, PersonId, Quality, Scene, Stage};
use crate::scenery::Scenery;
use crate::ui::{DrawList, PictureId};

pub use self::models::ModelHandle;
pub use self::packing::{Packed, Packer};

/// Indices into [`Renderer::pictures`].
const WHOLE: usize = 0;
const INSET: usize = 1;

/// Everything on the GPU that drawing needs.
pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    programs: Programs,
    models: Models,
    crowd: Crowd,
    /// How many models and miniatures there have ever been.
    uploads: u32,
    live: Vec<live_cloth::Live>,
    hair_springs: hair_spring::HairSprings,
    handovers: handovers::Handovers,
    canvas: Canvas,
    scenery: Option<GpuScenery>,
    shadows: ShadowMaps,
    /// The light of the last frame of the street, which the scenery's shadow map was drawn for.
    street: StreetLight,
    /// What follows each view of a split screen from frame to frame.
    exposures: [Exposure; 2],
    key_sides: [key_light::KeySide; 2],
    /// The off-screen targets of the whole frame and of the inset, and of the mirror. Each is reused while its size
    /// stays the same.
    pictures: [Option<Picture>; 2],
    reflection: Cell<Option<Picture>>,

    stopwatch: Option<RefCell<stopwatch::Stopwatch>>,
    bones: Texture,
    /// The detail map of cloth that has none.
    no_detail: Texture,
    /// Bound for a model that has no morphs, and never read.
    no_shapes: Texture,
    /// The corners and the indices of a square from −1 to 1.
    quad: (Buffer, Buffer),
    blobs: Buffer,
}

impl Renderer {
    /// Compiles the catalog's shaders. An error names the file and line.
    pub fn new(gpu: &Gpu, catalog: &Catalog, quality: Quality) -> Result<Self, ContentError> {
        let corners = [
            Vec2::NEG_ONE,
            Vec2::new(1.0, -1.0),
            Vec2::ONE,
            Vec2::new(-1.0, 1.0),
        ];
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            programs: Programs::new(gpu, catalog, quality)?,
            models: Models::default(),
            crowd: Crowd::new(gpu),
            uploads: 0,
            live: Vec::new(),
            handovers: Default::default(),
            hair_springs: Default::default(),
            canvas: Canvas::new(gpu),
            scenery: None,
            shadows: ShadowMaps::new(gpu, quality, false),
            street: StreetLight::default(),
            exposures: Default::default(),
            key_sides: Default::default(),
            pictures: [None, None],
            reflection: Cell::default(),

            stopwatch: None,
            bones: Texture::for_floats(gpu),
            no_detail: Texture::solid(gpu, [0, 0, 128, 128]),
            no_shapes: Texture::of_integers(gpu, 1, &[[0; 4]]),
            quad: (
                Buffer::of_vertices(gpu, Usage::Fixed, &corners),
                Buffer::of_indices(gpu, Usage::Fixed, &[0_u16, 1, 2, 0, 2, 3]),
            ),
            blobs: Buffer::of_vertices(gpu, Usage::Streamed, &[0_u8; 0]),
        })
    }

    /// Compiles the shaders afresh, for a quality that may be new. On an error the old ones stay in use.
    pub fn reload(&mut self, catalog: &Catalog, quality: Quality) -> Result<(), ContentError> {
        self.programs = Programs::new(&self.gpu, catalog, quality)?;
        self.quality = quality;
        self.pictures = [None, None];
        self.reflection.take();
        self.renew_shadow_maps();
        Ok(())
    }

    /// Copies a model to the GPU, where it stays until it is freed.
    pub fn upload(&mut self, model: &Model) -> ModelHandle {
        self.upload_packed(self.models.packer.pack(model))
    }

    /// What does the first half of [`Self::upload`], on any thread.
    pub fn packer(&self) -> Packer {
        self.models.packer.clone()
    }

    /// The second half. A miniature is drawn only in the street.
    pub fn upload_packed(&mut self, packed: Packed) -> ModelHandle {
        self.uploads = self.uploads.wrapping_add(1);
        let serial = self.uploads;
        let slot = match packed {
            Packed::Miniature(miniature) => Some(self.crowd.add(&self.gpu, serial, miniature)),
            Packed::Whole(model) => {
                let resources = skins::PassResources {
                    programs: &self.programs,
                    quad: &self.quad,
                };
                self.models.upload(&self.gpu, resources, serial, *model);
                None
            }
        };
        ModelHandle { serial, slot }
    }

    /// Replaces an uploaded model's vertices, joints and face with those of one that has the same triangles.
    pub fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        self.models.reshape(handle, model);
    }

    /// Deletes a model's buffers, and any texture that nobody else wears, once it has faded from view.
    pub fn free(&mut self, handle: ModelHandle) {
        if let Some(unseen) = self.handovers.retire(handle) {
            self.delete(unseen);
        }
    }

    /// Where an uploaded model's joints lie, and the bones that it uses.
    pub fn rig(&self, handle: ModelHandle) -> Option<(&Skeleton, BoneSet)> {
        self.models
            .get(handle)
            .map(|model| (&model.rig.skeleton, model.rig.bones))
    }

    /// How many models and miniatures are uploaded and not yet freed.
    pub fn live_meshes(&self) -> usize {
        self.models.count() + self.crowd.count() - self.handovers.count()
    }

    /// How many GPU buffers hold them: two for each model, and two for each page of miniatures.
    pub fn live_buffers(&self) -> usize {
        2 * (self.models.count() + self.crowd.pages().count())
    }

    /// What has been asked of the driver so far.
    pub fn tally(&self) -> Tally {
        self.gpu.tally()
    }

    /// How many textures models use.
    pub fn live_textures(&self) -> usize {
        self.models.texture_count()
            + self
                .crowd
                .pages()
                .filter(|page| page.atlas.is_some())
                .count()
    }

    /// The bytes of texture that are not shared between people: skin composites and blended normal
    /// maps.
    pub fn personal_texture_bytes(&self) -> usize {
        self.models.skins.target_bytes()
    }

    /// Replaces the street.
    pub fn set_scenery(&mut self, scenery: &Scenery) {
        self.scenery = Some(GpuScenery::new(&self.gpu, scenery));
        self.renew_shadow_maps();
    }

    /// Lets `seconds` pass for hair that is springing back from under a hat.
    pub fn move_hair(
        &mut self,
        scene: &Scene,
        seconds: f32,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let near = scene.people.iter().filter_map(|person| {
            let model = self.models.get(model_of(person.id)?)?;
            model
                .rig
                .has_modelled_face
                .then_some((person.id, model.rig.has_hat))
        });
        self.hair_springs.step(near, seconds);
    }

    /// Draws a scene over the whole window, which is `size` pixels. People for whom `model_of` has
    /// nothing are left out.
    pub fn draw(
        &mut self,
        size: UVec2,
        scene: &Scene,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let window = Target::window(&self.gpu, size);

        // Both halves of a split screen are one size, and so share a picture. With an odd width they overlap by a pixel.
        let pane = size.with_x(size.x.div_ceil(scene.cameras().count() as u32));
        self.light_street(scene, 0);
        self.draw_into(&window, WHOLE, [UVec2::ZERO, pane], scene, &model_of);
        if let Some((camera, focus)) = scene.second_view {
            let second = Scene {
                camera,
                focus,
                ..scene.clone()
            };
            self.light_street(&second, 1);
            self.draw_into(&window, WHOLE, [size - pane, pane], &second, &model_of);
        }
        if let Some(Inset {
            corners,
            camera,
            person,
        }) = &scene.inset
        {
            let [from, to] =
                corners.map(|corner| (corner * size.as_vec2()).round().as_uvec2().min(size));
            let portrait = Scene::new(*camera, Stage::Studio, vec![person.clone()]);
            let place = [UVec2::new(from.x, size.y - to.y), to.saturating_sub(from)];
            self.draw_into(&window, INSET, place, &portrait, &model_of);
        }
    }

    /// Draws the interface over what is in the window.
    pub fn draw_interface(&mut self, size: UVec2, list: &DrawList) {
        self.canvas.draw(&self.programs, size, list);
    }

    /// Sets or removes a picture that the interface refers to by `id`.
    pub fn set_picture(&mut self, id: PictureId, picture: Option<&RgbaImage>) {
        self.canvas.set_picture(id, picture);
    }

    /// What has been drawn in the window since it was last shown.
    pub fn read_window(&self, size: UVec2) -> RgbaImage {
        picture::photograph(&Target::window(&self.gpu, size))
    }

    /// Draws a scene off screen and reads it back. The size is clamped to the GPU's limit.
    pub fn photograph(
        &mut self,
        scene: &Scene,
        size: UVec2,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) -> RgbaImage {
        let size = size.clamp(UVec2::ONE, UVec2::splat(self.gpu.longest_side()));
        let print = Layer::new(&self.gpu, size, Range::Unit);
        self.light_street(scene, 0);
        self.draw_into(&print.target, WHOLE, [UVec2::ZERO, size], scene, &model_of);
        picture::photograph(&print.target)
    }

    fn delete(&mut self, handle: ModelHandle) {
        match handle.slot {
            Some(slot) => self.crowd.remove(slot, handle.serial),
            None => self.models.remove(handle),
        }
    }

    fn renew_shadow_maps(&mut self) {
        self.shadows = ShadowMaps::new(&self.gpu, self.quality, self.scenery.is_some());
        self.street = StreetLight::default();
    }

    /// Works out the street's light for the scene's hour and subject. The scenery stands still, so its shadow map is
    /// drawn again only when the sun's view changes.
    fn light_street(&mut self, scene: &Scene, view: usize) {
        let Some(scenery) = self
            .scenery
            .as_ref()
            .filter(|_| scene.stage == Stage::Street)
        else {
            return;
        };
        let (eye, subject) = (scene.camera.eye, scene.focus.point);
        let sun = scenery.sunlight(
            scene.outdoors.hour,
            eye.z,
            self.shadows.scenery.depth.size().x,
        );
        if sun.view_projection != self.street.sun.view_projection {
            self.shadows.scenery.target.begin(Clear::Depth);
            self.draw_scenery_shadows(scenery, &sun);
        }
        let incident = scenery.incident(subject, eye, sun.light.direction());
        let has_lamp_shadows = sun.light.lamps > 0.0 && self.quality.lamp_shadow_size() > 0;
        let seen = key_light::level_view(&scene.camera).transpose() * sun.light.direction();
        self.street = StreetLight {
            sun,
            key_side: self.key_sides[view].follow(seen, scene.outdoors.seconds),
            stops: self.exposures[view].follow(
                subject,
                scene.outdoors.seconds,
                &sun.light,
                &incident,
            ),
            lamps: lamps::nearest(
                if has_lamp_shadows {
                    &scenery.lamps
                } else {
                    &[]
                },
                subject,
            ),
        };
    }

    /// Draws a scene into part of a target, by way of the picture that is kept at an index of `pictures`.
    fn draw_into(
        &mut self,
        target: &Target,
        kept: usize,
        [corner, size]: [UVec2; 2],
        scene: &Scene,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let picture = Picture::reuse(self.pictures[kept].take(), &self.gpu, size, self.quality);
        if scene.stage == Stage::Street {
            let light = (
                scene.camera.pixel_angle(size.y),
                self.street.sun.light.direction(),
            );
            self.crowd.place(scene, light, &self.handovers, model_of);
        }
        let lens = self.render(&picture, scene, model_of);
        self.develop(&picture, lens, target, corner);
        self.pictures[kept] = Some(picture);
    }
}
