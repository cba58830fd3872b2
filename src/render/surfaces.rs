//! Draws people, scenery, the backdrop and blobs into whatever target is current.
//!
//! Opaque things go nearest first and the backdrop after them, so that hidden pixels are never shaded.

use std::ops::Range;

use flaneur_people::paint::PaintKind;
use glam::{Mat4, Vec3};

use super::blobs::Blob;
use super::frame::{Sunlight, Uniforms};
use super::frustum::Frustum;
use super::models::GpuModel;
use super::posing::Posed;
use super::programs::{Program, SCENE_SAMPLERS, Shading};
use super::scenery::{Chunk, GpuScenery};
use super::{Renderer, materials};
use crate::gl::{Buffer, Pipeline, Texture};
use crate::scene::{Quality, Stage};
use crate::scenery::Finish;

/// The breadth in metres of the narrowest face that casts a shadow in the sun: about half a texel of its map.
const THINNEST_SHADOW: f32 = 0.02;

/// A point of view, with what has been drawn for it beforehand.
pub(super) struct View<'a> {
    pub stage: Stage,
    pub uniforms: Uniforms,
    /// The radians that a pixel spans.
    pub pixel_angle: f32,
    pub occlusion: &'a Texture,
    pub mirror: &'a Texture,
}

impl View<'_> {
    fn eye(&self) -> Vec3 {
        self.uniforms.eye.truncate()
    }
}

impl Renderer {
    pub(super) fn draw_people<'a>(&self, view: &View, people: impl Iterator<Item = &'a Posed<'a>>) {
        let near_distance = self.quality.near_pixel() / view.pixel_angle;
        let mut batches = Vec::new();
        for person in people {
            let near = person.middle.distance(view.eye()) <= near_distance;
            let shown = person
                .model
                .batches
                .iter()
                .filter(|batch| person.shows(batch));
            batches.extend(shown.map(|batch| (near, person, batch)));
        }
        batches.sort_by_key(|(near, _, batch)| (!near, batch.shading));
        let mut uniforms = view.uniforms;
        let mut applied = None;
        let mut handover = None;
        for (index, (near, person, batch)) in batches.into_iter().enumerate() {
            self.flush_periodically(index);
            let program = Program::person(batch.shading, near);
            applied.take_if(|(other, _)| *other != program);
            let (_, pipeline) = *applied.get_or_insert_with(|| {
                self.gpu.cover_by_alpha(matches!(
                    batch.shading,
                    Shading::Hair | Shading::Face(PaintKind::Lash)
                ));
                (program, self.programs.apply(view.stage, program))
            });
            if std::mem::replace(&mut handover, person.handover) != person.handover {
                self.gpu.share_samples(handover);
            }
            person.set(Some(batch), &mut uniforms);
            let material = uniforms.material.as_flattened_mut();
            material[..batch.material.len()].copy_from_slice(&batch.material);
            if let Shading::Face(_) = batch.shading {
                material[materials::HEAD_AXES..][..2].copy_from_slice(&person.head_axes);
            }
            let is_skin = matches!(batch.shading, Shading::Face(_) | Shading::Skin);
            // A face's one texture is its hair's matcap.
            let on_skin: [_; 6] = std::array::from_fn(|map| {
                person
                    .model
                    .skin_maps
                    .get(map)
                    .unwrap_or(&batch.textures[0])
            });
            let maps: &[_] = if is_skin {
                &on_skin
            } else {
                &batch.textures.each_ref()
            };
            self.bind_person(pipeline, Some(view), person.model, maps);
            let backs = if near { 0 } else { batch.backs };
            pipeline.draw(
                uniforms.floats(),
                batch.triangles.start..batch.triangles.end + backs,
            );
        }
        self.gpu.share_samples(None);
        self.gpu.cover_by_alpha(false);
    }

    /// A software renderer shades vertices on this thread, and pixels on others only once it is flushed.
    /// Letting the two overlap saves a tenth of a frame on two cores.
    fn flush_periodically(&self, draws: usize) {
        if self.quality == Quality::Low && draws.is_multiple_of(48) {
            self.gpu.flush();
        }
    }

    pub(super) fn draw_wireframes<'a>(
        &self,
        view: &View,
        people: impl Iterator<Item = &'a Posed<'a>>,
    ) {
        let people: Vec<_> = people.collect();
        for lines in [false, true] {
            self.gpu.draw_edges_only(lines);
            let pipeline = self
                .programs
                .apply(view.stage, Program::Wireframe { lines });
            self.draw_whole(pipeline, view.uniforms, people.iter().copied());
            self.draw_miniature_wireframes(view, lines);
        }
        self.gpu.draw_edges_only(false);
    }

    /// Draws depth alone, with hair and lashes solid.
    pub(super) fn draw_depth<'a>(
        &self,
        view_projection: Mat4,
        people: impl Iterator<Item = &'a Posed<'a>>,
    ) {
        let pipeline = self
            .programs
            .apply(Stage::Studio, Program::PersonDepth { cut_out: false });
        self.draw_whole(pipeline, Uniforms::seen_by(view_projection), people);
    }

    /// Draws depth alone, with hair cut out to its strands and without lashes.
    pub(super) fn draw_fine_depth<'a>(
        &self,
        view_projection: Mat4,
        people: impl Iterator<Item = &'a Posed<'a>>,
    ) {
        let people: Vec<_> = people.filter(|person| !person.is_leaving()).collect();
        let mut uniforms = Uniforms::seen_by(view_projection);
        for cut_out in [false, true] {
            let pipeline = self
                .programs
                .apply(Stage::Studio, Program::PersonDepth { cut_out });
            for person in &people {
                let batches = person.model.batches.iter().filter(|batch| {
                    person.shows(batch)
                        && batch.shading != Shading::Face(PaintKind::Lash)
                        && (batch.shading == Shading::Hair) == cut_out
                });
                let mut runs: Vec<(Range<usize>, &Option<Texture>)> = Vec::new();
                for batch in batches {
                    let follows = |(run, _): &&mut (Range<usize>, _)| {
                        !cut_out && run.end == batch.triangles.start
                    };
                    match runs.last_mut().filter(follows) {
                        Some((run, _)) => run.end = batch.triangles.end,
                        None => runs.push((batch.triangles.clone(), &batch.textures[0])),
                    }
                }
                person.set(None, &mut uniforms);
                for (triangles, strands) in runs {
                    self.bind_person(pipeline, None, person.model, &[strands]);
                    pipeline.draw(uniforms.floats(), triangles);
                }
            }
        }
    }

    /// Draws each person in one call, whatever their materials.
    fn draw_whole<'a>(
        &self,
        pipeline: &Pipeline,
        mut uniforms: Uniforms,
        people: impl Iterator<Item = &'a Posed<'a>>,
    ) {
        for person in people.filter(|person| !person.is_leaving()) {
            let model = person.model;
            person.set(None, &mut uniforms);
            uniforms.material[0][0].x = model.rig.theta;
            self.bind_person(pipeline, None, model, &[]);
            pipeline.draw(uniforms.floats(), 0..model.triangle_count);
        }
    }

    /// Draws all but the people: scenery, backdrop, blobs, and last the panes that are seen through.
    pub(super) fn draw_surroundings(&self, view: &View, blobs: &[Blob]) {
        self.draw_scenery(view, |finish| finish != Finish::Pane);
        let backdrop = self.programs.apply(view.stage, Program::Backdrop);
        self.bind(backdrop, Some(view), (&self.quad.0, &self.quad.1), &[]);
        backdrop.draw(view.uniforms.floats(), 0..2);
        if !blobs.is_empty() {
            self.blobs.stream(blobs);
            let pipeline = self.programs.apply(view.stage, Program::Blob);
            self.bind(pipeline, Some(view), (&self.quad.0, &self.quad.1), &[]);
            pipeline.draw_instances(view.uniforms.floats(), 0..2, &self.blobs, blobs.len());
        }
        if self.quality != Quality::Low {
            self.draw_scenery(view, |finish| finish == Finish::Pane);
        }
    }

    fn scenery_of(&self, view: &View) -> Option<&GpuScenery> {
        self.scenery
            .as_ref()
            .filter(|_| view.stage == Stage::Street)
    }

    fn draw_scenery(&self, view: &View, is_wanted: impl Fn(Finish) -> bool) {
        let Some(scenery) = self.scenery_of(view) else {
            return;
        };
        let frustum = Frustum::new(view.uniforms.view_projection);
        let is_seen =
            |chunk: &&Chunk| is_wanted(chunk.finish) && frustum.may_see_box(chunk.low, chunk.high);
        let mut chunks: Vec<_> = scenery.chunks_from(view.eye()).filter(is_seen).collect();
        chunks.sort_by_key(|chunk| chunk.distance(view.eye()) as u32);
        for (index, chunk) in chunks.into_iter().enumerate() {
            self.flush_periodically(index);
            self.gpu.cover_by_alpha(chunk.finish == Finish::Sprig);
            let pipeline = self
                .programs
                .apply(Stage::Street, Program::Scenery(chunk.finish));
            let own = [&scenery.leaf_map, view.mirror];
            self.bind(
                pipeline,
                Some(view),
                (&scenery.vertices, &scenery.indices),
                &own,
            );
            let pixel = view.pixel_angle * chunk.distance(view.eye());
            let triangles = chunk.broader_than(pixel * self.quality.thinnest_face());
            pipeline.draw(view.uniforms.floats(), triangles);
        }
        self.gpu.cover_by_alpha(false);
    }

    /// Draws the depth of the solid scenery within `reach` metres of a place.
    pub(super) fn draw_near_scenery_depth(
        &self,
        view: &View,
        view_projection: Mat4,
        place: Vec3,
        reach: f32,
    ) {
        let Some(scenery) = self.scenery_of(view) else {
            return;
        };
        let frustum = Frustum::new(view_projection);
        let is_near = |chunk: &&Chunk| {
            !matches!(chunk.finish, Finish::Foliage | Finish::Sprig | Finish::Pane)
                && chunk.distance(place) < reach
                && frustum.may_see_box(chunk.low, chunk.high)
        };
        // Such chunks lie together, in order along the street.
        let near = (scenery.chunks.iter().filter(is_near)).map(|chunk| chunk.broader_than(0.0));
        let triangles = near.reduce(|first, next| first.start..next.end);
        self.draw_scenery_depth(scenery, view_projection, false, triangles);
    }

    /// Draws the scenery into the sun's map, but for wires and rails, whose shadows would break into dashes.
    pub(super) fn draw_scenery_shadows(&self, scenery: &GpuScenery, sun: &Sunlight) {
        let frustum = Frustum::new(sun.view_projection);
        for cut_out in [false, true] {
            let casters = scenery.chunks.iter().filter(|chunk| {
                chunk.finish != Finish::Pane
                    && (chunk.finish == Finish::Sprig) == cut_out
                    && frustum.may_see_box(chunk.low, chunk.high)
            });
            let triangles = casters.map(|chunk| chunk.broader_than(THINNEST_SHADOW));
            self.draw_scenery_depth(scenery, sun.view_projection, cut_out, triangles);
        }
    }

    /// Draws the depth of runs of triangles, which are sprigs if they are to be `cut_out`.
    fn draw_scenery_depth(
        &self,
        scenery: &GpuScenery,
        view_projection: Mat4,
        cut_out: bool,
        runs: impl IntoIterator<Item = Range<usize>>,
    ) {
        let uniforms = Uniforms::seen_by(view_projection);
        let pipeline = self
            .programs
            .apply(Stage::Street, Program::SceneryDepth { cut_out });
        self.bind(
            pipeline,
            None,
            (&scenery.vertices, &scenery.indices),
            &[&scenery.leaf_map],
        );
        for triangles in runs {
            pipeline.draw(uniforms.floats(), triangles);
        }
    }

    fn bind_person(
        &self,
        pipeline: &Pipeline,
        view: Option<&View>,
        model: &GpuModel,
        maps: &[&Option<Texture>],
    ) {
        let mut own = [&self.no_detail; 7];
        own[0] = model.shapes.as_ref().unwrap_or(&self.no_shapes);
        for (texture, map) in own[1..].iter_mut().zip(maps) {
            *texture = map.as_ref().unwrap_or(texture);
        }
        self.bind(pipeline, view, (&model.vertices, &model.indices), &own);
    }

    /// Binds the scene's textures and then a surface's `own`. With no view, nothing is lit.
    pub(super) fn bind(
        &self,
        pipeline: &Pipeline,
        view: Option<&View>,
        (vertices, indices): (&Buffer, &Buffer),
        own: &[&Texture],
    ) {
        let scene: [&Texture; SCENE_SAMPLERS.len()] = [
            &self.shadows.close.depth,
            &self.shadows.wide.depth,
            &self.shadows.scenery.depth,
            &self.shadows.lamps.depth,
            self.scenery
                .as_ref()
                .map_or(&self.no_detail, |scenery| &scenery.ground_map),
            view.map_or(&self.no_detail, |view| view.occlusion),
            &self.bones,
        ];
        let mut textures = [&self.no_detail; 14];
        for (slot, texture) in textures.iter_mut().zip(scene.iter().chain(own)) {
            *slot = texture;
        }
        pipeline.bind(vertices, indices, &textures);
    }
}
