//! Puts a session on the screen: meshes at their level of detail, the scene, then the interface.

use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::model::Model;
use glam::{UVec2, Vec2};
use image::buffer::ConvertBuffer;
use image::{ImageFormat, ImageResult, RgbImage};

use super::creator_mesh::{CreatorMesh, Reshape};
use super::thumbnails::{Budget, ThumbnailCache};
use super::warn;
use crate::lod::{self, Census, Gpu, Level, Lod, Subject, View};

use crate::render::{ModelHandle, Packed, Renderer};
use crate::scene::{PersonId, Quality, Scene};
use crate::scenery::Scenery;
use crate::screens::{Grown, PLAYER, PersonRecipe, Session};
use crate::secondary_motion::SecondaryMotion;
use crate::window::Window;

pub(super) struct Presenter {
    pub quality: Quality,
    pub renderer: Renderer,
    pub lod: Lod<PersonRecipe, Packed, ModelHandle>,
    /// In the creator, the player's mesh is here and not in `lod`.
    creator_mesh: CreatorMesh<ModelHandle>,
    thumbnails: ThumbnailCache,
    workers: usize,
    /// The window's, in pixels.
    pub size: UVec2,
    secondary_motion: SecondaryMotion,
    /// The seed and the size of the street whose scenery is on the GPU.
    street: (u32, Vec2),
}

impl Gpu<Packed> for Renderer {
    type Handle = ModelHandle;

    fn upload(&mut self, packed: Packed) -> ModelHandle {
        self.upload_packed(packed)
    }

    fn free(&mut self, handle: ModelHandle) {
        self.free(handle);
    }
}

impl Reshape for Renderer {
    type Handle = ModelHandle;

    fn upload(&mut self, model: &Model) -> ModelHandle {
        self.upload(model)
    }

    fn free(&mut self, handle: ModelHandle) {
        self.free(handle);
    }

    fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        self.reshape(handle, model);
    }
}

impl Presenter {
    pub(super) fn new(
        window: &Window,
        session: &Session,
        quality: Quality,
    ) -> Result<Self, ContentError> {
        let workers = lod::worker_count();
        let renderer = Renderer::new(window.gpu(), session.catalog(), quality)?;
        let packer = renderer.packer();
        let pack = move |grown| match grown {
            Grown::Whole(model) => packer.pack(&model),
            Grown::Miniature(miniature) => Packed::Miniature(miniature),
        };
        let mut presenter = Self {
            quality,
            renderer,
            lod: Lod::new(workers, pack),
            creator_mesh: CreatorMesh::new(finest(quality)),
            thumbnails: ThumbnailCache::default(),
            workers,
            size: window.size(),
            secondary_motion: SecondaryMotion::default(),
            street: Default::default(),
        };
        presenter.build_scenery(session);
        Ok(presenter)
    }

    pub(super) fn reload_shaders(
        &mut self,
        catalog: &Catalog,
        quality: Quality,
    ) -> Result<(), ContentError> {
        self.renderer
            .reload(catalog, quality)
            .map(|()| self.quality = quality)
    }

    pub(super) fn build_scenery(&mut self, session: &Session) {
        self.renderer
            .set_scenery(&Scenery::new(session.catalog(), session.street().layout()));
        self.street = (
            session.seed_and_hour().0,
            session.street().layout().half_size(),
        );
    }

    /// Builds the scenery again if the player has moved to another street.
    pub(super) fn follow(&mut self, session: &Session) {
        if self.street
            != (
                session.seed_and_hour().0,
                session.street().layout().half_size(),
            )
        {
            self.build_scenery(session);
        }
    }

    /// Renews meshes and draws the scene, which is `now` seconds into play.
    pub(super) fn frame(&mut self, session: &mut Session, scene: Scene, now: f64) {
        let view = self.aim(&scene);
        self.lod.detail = session.playtest_tools().detail;
        self.update_creator_mesh(session, false);
        self.take_thumbnails(session, false);
        let failures = self
            .lod
            .update(&view, &self.subjects(session), &mut self.renderer);
        self.tell(session, failures);
        self.draw(scene, Some(now));
        self.renderer.draw_interface(self.size, session.drawing());
    }

    /// Blocks until every mesh and thumbnail is up to date, and gives whether they are. Only in a browser, which cannot
    /// block, may they not be.
    pub(super) fn settle(&mut self, session: &mut Session) -> bool {
        let view = self.aim(&session.scene(1.0));
        self.lod.detail = session.playtest_tools().detail;
        while {
            self.update_creator_mesh(session, true);
            self.take_thumbnails(session, true);
            self.is_busy(session) && !cfg!(web)
        } {}
        let failures = self
            .lod
            .settle(&view, &self.subjects(session), &mut self.renderer);
        self.update_creator_mesh(session, false);
        self.tell(session, failures);
        !cfg!(web) || !(self.is_busy(session) || self.census().waiting > 0)
    }

    fn is_busy(&self, session: &Session) -> bool {
        (self.creator_mesh.is_busy() && session.creator_preview().is_some())
            || self.thumbnails.is_busy()
    }

    /// Whether everyone in view has some mesh.
    #[cfg(web)]
    pub(super) fn shows_everyone(&self) -> bool {
        self.census().missing == 0 || self.creator_mesh.handle().is_some()
    }

    /// Counts everyone's meshes, the creator's included.
    pub(super) fn census(&self) -> Census {
        let mut census = self.lod.census();
        census.remeshes += self.creator_mesh.remeshes;
        if let Some((level, triangles)) = self.creator_mesh.mesh() {
            census.people[level.index()] += 1;
            census.triangles += triangles;
        }
        census
    }

    /// The level of the player's mesh.
    pub(super) fn player_level(&self) -> Option<Level> {
        self.creator_mesh
            .mesh()
            .map(|(level, _)| level)
            .or(self.lod.level(PLAYER.0 as usize))
    }

    /// Updates the creator's mesh, or frees it once `lod` has one for the player.
    fn update_creator_mesh(&mut self, session: &mut Session, wait: bool) {
        if let Some(preview) = session.creator_preview() {
            self.creator_mesh.finest = finest(self.quality);
            let failure =
                self.creator_mesh
                    .update(session.catalog(), preview, wait, &mut self.renderer);
            failure
                .into_iter()
                .for_each(|failure| warn(session, failure));
        } else if self.lod.handle(PLAYER.0 as usize).is_some() {
            self.creator_mesh.clear(&mut self.renderer);
        }
    }

    fn take_thumbnails(&mut self, session: &Session, wait: bool) {
        // Twice a tile's size at 720 lines, which smooths the edges that low quality leaves.
        let pixels = (self.size.y / 3).clamp(64, 400);
        let threads = if self.creator_mesh.is_busy() {
            self.workers - 2
        } else {
            self.workers - 1
        };
        let budget = Budget {
            pixels,
            threads,
            wait,
        };
        self.thumbnails.update(
            session.catalog(),
            session.thumbnails(),
            budget,
            &mut self.renderer,
        );
    }

    /// Those whose meshes `lod` is to keep.
    fn subjects<'a>(&self, session: &'a Session) -> Vec<Subject<'a, PersonRecipe>> {
        let mut subjects = session.subjects();
        if session.creator_preview().is_some() && self.creator_mesh.handle().is_some() {
            subjects.retain(|subject| subject.id != PLAYER.0 as usize);
        }
        subjects
    }

    /// Draws the end of the last step and gives it as a PNG. Hair and skirts swing on until `now`, if it is given.
    pub(super) fn screenshot(
        &mut self,
        session: &Session,
        now: Option<f64>,
        with_interface: bool,
    ) -> ImageResult<Vec<u8>> {
        self.draw(session.scene(1.0), now);
        if with_interface {
            self.renderer.draw_interface(self.size, session.drawing());
        }
        let picture: RgbImage = self.renderer.read_window(self.size).convert();
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }

    fn draw(&mut self, mut scene: Scene, now: Option<f64>) {
        let handle = |id: PersonId| {
            self.creator_mesh
                .handle()
                .filter(|_| id == PLAYER)
                .or(self.lod.handle(id.0 as usize))
        };
        let seconds = self
            .secondary_motion
            .apply(&mut scene, now, |id| self.renderer.rig(handle(id)?));
        self.renderer.move_cloth(&scene, seconds, handle);
        self.renderer.move_hair(&scene, seconds, handle);
        self.renderer.hand_over(&scene, seconds, handle);
        self.renderer.draw(self.size, &scene, handle);
    }

    fn tell(&self, session: &mut Session, failures: Vec<String>) {
        session.set_census(self.census());
        session.set_detail(|id| {
            self.lod
                .level(id.0 as usize)
                .zip(self.lod.triangles(id.0 as usize))
        });
        failures
            .into_iter()
            .for_each(|failure| warn(session, failure));
    }

    /// Gives the scene's first view, and tells `lod` of any second.
    fn aim(&mut self, scene: &Scene) -> View {
        let pane = self.size.as_vec2() / Vec2::new(scene.cameras().count() as f32, 1.0);
        self.lod.second_view = scene
            .second_view
            .map(|(camera, _)| camera.view(pane, self.quality));
        scene.camera.view(pane, self.quality)
    }
}

/// The level that the creator's mesh settles at.
fn finest(quality: Quality) -> Level {
    Level::ALL[if quality == Quality::Low { 3 } else { 4 }]
}
