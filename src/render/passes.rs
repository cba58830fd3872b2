//! One frame: pose everyone, draw their shadows, then people, scenery, backdrop and blobs.
//!
//! Opaque things go nearest first and the backdrop last, so that hidden pixels are never shaded.

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{Bone, Expression, FaceShape, Side};
use flaneur_people::motion::EyeAim;
use flaneur_people::paint::PaintKind;
use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::blobs::{self, Blob};
use super::frame::{Frame, Frustum, PERSON_RADIUS, Uniforms};
use super::models::{Batch, GpuModel};
use super::programs::{Program, Shading};
use super::targets::OffscreenTarget;
use super::{ModelHandle, Renderer, materials, shapes};
use crate::gl::{Buffer, Clear, Pipeline, Target, Texture};
use crate::platform::Instant;
use crate::scene::{PersonId, Placed, Quality, Scene, Stage};

/// A row of the bone texture has room for this many, at three texels each.
const MAX_BONES: usize = 96;
const _: () = assert!(Bone::COUNT <= MAX_BONES);
/// A modelled face is drawn as such while a pixel spans at most this many metres on it, which is 13 pixels from pupil to
/// pupil. Beyond that it is painted. At every quality a mask has been grown before then.
pub(super) const MODELLED_PIXEL: f32 = 0.005;
/// Beyond this many metres to a pixel, nobody can see where an eye points.
const GAZE_PIXEL: f32 = 0.02;

/// Someone who is in view, or whose shadow may be.
struct Posed<'a> {
    model: &'a GpuModel,
    bone_row: usize,
    /// With the lids following the gaze.
    expression: Expression,
    /// The weight of each corrective.
    corrections: Vec<f32>,
    head_axes: [Vec4; 2],
    /// Whether the face is drawn in the round.
    is_modelled: bool,
    distance: f32,
    in_view: bool,
    casts_shadow: bool,
}

impl Posed<'_> {
    /// For one batch, or with none for all of them.
    fn set(&self, batch: Option<&Batch>, uniforms: &mut Uniforms) {
        let is_acting = self.is_modelled && self.expression != Expression::NEUTRAL;
        let has_shapes = match batch.map(|batch| batch.shading) {
            Some(Shading::Face(_)) => is_acting,
            Some(_) => !self.corrections.is_empty(),
            None => is_acting || !self.corrections.is_empty(),
        };
        uniforms.draw = Vec4::new(self.bone_row as f32, f32::from(has_shapes), 0.0, 0.0);
        if has_shapes {
            let weights: &mut [f32] = bytemuck::cast_slice_mut(&mut uniforms.shape_weights);
            let (of_face, of_body) = weights.split_at_mut(FaceShape::COUNT);
            of_face.copy_from_slice(if is_acting {
                self.expression.weights()
            } else {
                &[0.0; FaceShape::COUNT]
            });
            of_body[..self.corrections.len()].copy_from_slice(&self.corrections);
        }
    }

    /// Of a face's paints, either the distant one is drawn or all the others are.
    fn shows(&self, batch: &Batch) -> bool {
        let is_wanted = match batch.shading {
            Shading::Face(kind) => self.is_modelled == (kind != PaintKind::DistantSkin),
            _ => true,
        };
        is_wanted && !batch.triangles.is_empty()
    }
}

/// Turns the eyes' bones to a point of the world, if `turns_bones`, and returns the expression with the lids following.
fn look(
    person: &Placed,
    target: Vec3,
    skeleton: &Skeleton,
    bones: &mut [Affine3A],
    turns_bones: bool,
) -> Expression {
    let head = bones[Bone::Head as usize];
    let aim = EyeAim::new(skeleton, head.inverse().transform_point3(target));
    for side in Side::BOTH.into_iter().filter(|_| turns_bones) {
        let eye = Bone::LeftEye.on(side);
        let rotation = aim.rotation(side);
        let joint = skeleton.joint(eye);
        bones[eye as usize] =
            head * Affine3A::from_rotation_translation(rotation, joint - rotation * joint);
    }
    aim.with_lids(person.expression)
}

impl Renderer {
    pub(super) fn render(
        &self,
        target: &Target,
        scene: &Scene,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let size = target.size();
        let frame = Frame::new(
            scene,
            size.x as f32 / size.y as f32,
            self.quality,
            self.sunlight.unwrap_or_default(),
        );
        let pixel_angle = 2.0 * (0.5 * scene.camera.fov_y).tan() / size.y as f32;
        let (people, blobs) = self.pose(scene, &frame, pixel_angle, model_of);
        if self.quality.shadow_taps(scene.stage) > 0 {
            self.people_shadow.target.begin(Clear::Depth);
            let casters = people.iter().filter(|person| person.casts_shadow);
            self.draw_whole(
                scene.stage,
                Program::PersonDepth,
                Uniforms::seen_by(frame.shadow_view),
                casters,
            );
        }

        target.begin(Clear::Depth);
        let in_view = || people.iter().filter(|person| person.in_view);
        if scene.wireframe {
            for lines in [false, true] {
                self.gpu.draw_edges_only(lines);
                self.draw_whole(
                    scene.stage,
                    Program::Wireframe { lines },
                    frame.uniforms,
                    in_view(),
                );
            }
            self.gpu.draw_edges_only(false);
        } else {
            self.draw_people(
                scene.stage,
                frame.uniforms,
                in_view(),
                self.quality.near_pixel() / pixel_angle,
            );
        }
        if scene.stage == Stage::Street {
            self.draw_scenery(&frame.uniforms, scene.camera.eye, pixel_angle);
        }
        let backdrop = self.programs.apply(scene.stage, Program::Backdrop);
        self.bind(backdrop, &self.quad.0, &self.quad.1);
        backdrop.draw(frame.uniforms.floats(), 0..2);
        self.draw_blobs(scene.stage, &frame.uniforms, &blobs);
        target.end();
    }

    /// Fills the bone texture. The people come back nearest first.
    fn pose(
        &self,
        scene: &Scene,
        frame: &Frame,
        pixel_angle: f32,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) -> (Vec<Posed<'_>>, Vec<Blob>) {
        let view = Frustum::new(frame.uniforms.view_projection);
        let focus = frame.uniforms.shadow_focus;
        let key = frame.uniforms.key.truncate();
        let mapped = self.quality.shadow_taps(scene.stage) > 0;
        let mut people = Vec::new();
        let mut blobs = Vec::new();
        let mut texels = Vec::with_capacity(scene.people.len() * 3 * MAX_BONES);
        let started = Instant::now();
        for person in &scene.people {
            let Some(model) = model_of(person.id).and_then(|handle| self.models.get(handle)) else {
                continue;
            };
            let ground = Vec3::from(person.transform.translation);
            let middle = ground + 0.55 * model.skeleton.stature * Vec3::Y;
            let shadow = (key * (ground.y - middle.y) / key.y.max(0.2)).with_y(0.0);
            let in_view = view.may_see(middle, PERSON_RADIUS);
            if !in_view && !view.may_see(ground + shadow, shadow.length() + 0.5) {
                continue;
            }
            let correctives = model.correctives.iter().take(shapes::MOST_CORRECTIVES);
            let corrections = correctives
                .filter(|_| model.shapes.is_some())
                .map(|corrective| {
                    corrective.driver.weight(&person.pose)
                        * (1.0 - f32::from(corrective.is_loose()) * model.live_share)
                });
            let mut bones = person.bones(&model.skeleton);
            let head = bones[Bone::Head as usize];
            let pixel = pixel_angle
                * head
                    .transform_point3(model.skeleton.joint(Bone::Head))
                    .distance(scene.camera.eye);
            let is_modelled = model.has_modelled_face && pixel <= MODELLED_PIXEL;
            let target = person.look_at.filter(|_| pixel <= GAZE_PIXEL);
            people.push(Posed {
                model,
                bone_row: people.len(),
                expression: target.map_or(person.expression, |target| {
                    look(person, target, &model.skeleton, &mut bones, is_modelled)
                }),
                corrections: corrections.collect(),
                head_axes: materials::head_axes(head),
                is_modelled,
                distance: middle.distance(scene.camera.eye),
                in_view,
                casts_shadow: mapped && middle.distance(focus.truncate()) < focus.w + PERSON_RADIUS,
            });
            if !person.is_prop {
                blobs::under(&model.skeleton, &bones, ground.y, key, &mut blobs);
            }
            for &bone in &bones {
                let rows = Mat4::from(bone).transpose();
                texels.extend_from_slice(&[rows.x_axis, rows.y_axis, rows.z_axis]);
            }
            texels.resize(people.len() * 3 * MAX_BONES, Vec4::ZERO);
        }
        self.posing.set(self.posing.get() + started.elapsed());
        if !people.is_empty() {
            self.bones.set_floats(3 * MAX_BONES, &texels);
        }
        people.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        (people, blobs)
    }

    fn bind(&self, pipeline: &Pipeline, vertices: &Buffer, indices: &Buffer) {
        pipeline.bind(vertices, indices, &self.textures());
    }

    fn bind_person(&self, pipeline: &Pipeline, model: &GpuModel, maps: &[&Option<Texture>]) {
        let mut textures = self.textures();
        let own = [&model.shapes].into_iter().chain(maps.iter().copied());
        for (texture, map) in textures[4..].iter_mut().zip(own) {
            *texture = map.as_ref().unwrap_or(texture);
        }
        pipeline.bind(&model.vertices, &model.indices, &textures);
    }

    /// The scene's textures, and then stand-ins for a person's.
    fn textures(&self) -> [&Texture; 11] {
        let ground_map = self
            .scenery
            .as_ref()
            .map_or(&self.no_detail, |scenery| &scenery.ground_map);
        let mut textures = [&self.no_detail; 11];
        textures[..5].copy_from_slice(&[
            &self.people_shadow.depth,
            &self.scenery_shadow.depth,
            ground_map,
            &self.bones,
            &self.no_shapes,
        ]);
        textures
    }

    /// Draws each person in one call, whatever their materials.
    fn draw_whole<'a>(
        &self,
        stage: Stage,
        program: Program,
        mut uniforms: Uniforms,
        people: impl Iterator<Item = &'a Posed<'a>>,
    ) {
        let pipeline = self.programs.apply(stage, program);
        for person in people {
            let model = person.model;
            person.set(None, &mut uniforms);
            uniforms.material[0][0].x = model.theta;
            self.bind_person(pipeline, model, &[]);
            pipeline.draw(uniforms.floats(), 0..model.triangle_count);
        }
    }

    fn draw_people<'a>(
        &self,
        stage: Stage,
        mut uniforms: Uniforms,
        people: impl Iterator<Item = &'a Posed<'a>>,
        near_distance: f32,
    ) {
        let batches = people.flat_map(|person| {
            person
                .model
                .batches
                .iter()
                .map(move |batch| (person, batch))
        });
        let mut batches: Vec<_> = batches
            .filter(|(person, batch)| person.shows(batch))
            .collect();
        batches.sort_by_key(|(person, batch)| (person.distance > near_distance, batch.shading));
        let mut applied = None;
        for (index, (person, batch)) in batches.into_iter().enumerate() {
            self.flush_periodically(index);
            let near = person.distance <= near_distance;
            let program = Program::person(batch.shading, near);
            applied.take_if(|(other, _)| *other != program);
            let (_, pipeline) = *applied.get_or_insert_with(|| {
                self.gpu.cover_by_alpha(matches!(
                    batch.shading,
                    Shading::Hair | Shading::Face(PaintKind::Lash)
                ));
                (program, self.programs.apply(stage, program))
            });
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
            self.bind_person(pipeline, person.model, maps);
            pipeline.draw(uniforms.floats(), batch.triangles.clone());
        }
        self.gpu.cover_by_alpha(false);
    }

    /// A software renderer shades vertices on this thread, and pixels on others only once it is flushed.
    /// Letting the two overlap saves a tenth of a frame on two cores.
    fn flush_periodically(&self, draws: usize) {
        if self.quality == Quality::Low && draws.is_multiple_of(48) {
            self.gpu.flush();
        }
    }

    fn draw_scenery(&self, uniforms: &Uniforms, eye: Vec3, pixel_angle: f32) {
        let Some(scenery) = &self.scenery else { return };
        let view = Frustum::new(uniforms.view_projection);
        let mut chunks: Vec<_> = scenery
            .chunks
            .iter()
            .filter(|chunk| view.may_see_box(chunk.low, chunk.high))
            .collect();
        chunks.sort_by_key(|chunk| eye.distance(eye.clamp(chunk.low, chunk.high)) as u32);
        for (index, chunk) in chunks.into_iter().enumerate() {
            self.flush_periodically(index);
            let pipeline = self.programs.apply(
                Stage::Street,
                Program::Scenery {
                    finish: chunk.finish,
                },
            );
            self.bind(pipeline, &scenery.vertices, &scenery.indices);
            let pixel = pixel_angle * eye.distance(eye.clamp(chunk.low, chunk.high));
            pipeline.draw(
                uniforms.floats(),
                chunk.broader_than(pixel * self.quality.thinnest_face()),
            );
        }
    }

    /// Updates the sunlight for the scene's hour. The scenery is static, so its shadow map is
    /// redrawn only when the light's view changes.
    pub(super) fn update_sunlight(&mut self, scene: &Scene) {
        let Some(scenery) = self
            .scenery
            .as_ref()
            .filter(|_| scene.stage == Stage::Street)
        else {
            return;
        };
        let sunlight = scenery.sunlight(
            scene.outdoors.hour,
            scene.camera.eye.z,
            self.scenery_shadow.depth.size().x,
        );
        if self
            .sunlight
            .replace(sunlight)
            .is_some_and(|old| old.view_projection == sunlight.view_projection)
        {
            return;
        }
        self.scenery_shadow.target.begin(Clear::Depth);
        let pipeline = self.programs.apply(Stage::Street, Program::SceneryDepth);
        self.bind(pipeline, &scenery.vertices, &scenery.indices);
        pipeline.draw(
            Uniforms::seen_by(sunlight.view_projection).floats(),
            0..scenery.triangle_count,
        );
    }

    fn draw_blobs(&self, stage: Stage, uniforms: &Uniforms, blobs: &[Blob]) {
        if !blobs.is_empty() {
            self.blobs.stream(blobs);
            let pipeline = self.programs.apply(stage, Program::Blob);
            self.bind(pipeline, &self.quad.0, &self.quad.1);
            pipeline.draw_instances(uniforms.floats(), 0..2, &self.blobs, blobs.len());
        }
    }

    /// Copies a finished picture to the window, this many pixels from its lower left corner.
    pub(super) fn show(&self, window: &Target, picture: &OffscreenTarget, corner: UVec2) {
        window.begin(Clear::Nothing);
        self.gpu.set_viewport(corner, picture.colour.size());
        let pipeline = self.programs.apply(Stage::Studio, Program::Copy);
        pipeline.bind(&self.quad.0, &self.quad.1, &[&picture.colour]);
        let mut uniforms = Uniforms::seen_by(Mat4::IDENTITY);
        uniforms.eye = (corner.as_vec2(), Vec2::ZERO).into();
        pipeline.draw(uniforms.floats(), 0..2);
    }
}
