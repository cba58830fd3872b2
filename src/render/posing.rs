//! Poses every whole model that may be seen, or whose shadow may be, and fills the bone texture.

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{Bone, Expression, FaceShape, Side};
use flaneur_people::model::Corrective;
use flaneur_people::motion::{EyeAim, Pose};
use flaneur_people::paint::PaintKind;
use glam::{Affine3A, Mat4, Vec3, Vec4};

use super::blobs::{self, Blob, Footing};
use super::frame::Uniforms;
use super::frustum::Frustum;
use super::handovers::Share;
use super::models::GpuModel;
use super::packing::Batch;
use super::programs::Shading;
use super::shadows::PERSON_RADIUS;
use super::{ModelHandle, Renderer, materials, shapes};
use crate::gl::Texture;
use crate::scene::{PersonId, Placed, Scene};

/// Metres out of view from which someone's shadow under a lamp may be seen.
const LAMP_SHADOW_LENGTH: f32 = 4.0;
/// A row of the bone texture has room for this many, at three texels each.
const MAX_BONES: usize = 96;
const _: () = assert!(Bone::COUNT <= MAX_BONES);
/// A modelled face is drawn as such while a pixel spans at most this many metres on it, which is 13 pixels from pupil to
/// pupil. Beyond that it is painted. At every quality a mask has been grown before then.
pub(super) const MODELLED_PIXEL: f32 = 0.0052;
/// Beyond this many metres to a pixel, nobody can see where an eye points.
const GAZE_PIXEL: f32 = 0.02;

/// Someone who is in view, or whose shadow may be.
pub(super) struct Posed<'a> {
    pub model: &'a GpuModel,
    bone_row: usize,
    /// With the lids following the gaze.
    expression: Expression,
    /// The weight of each corrective.
    corrections: Vec<f32>,
    pub head_axes: [Vec4; 2],
    /// Where their head is, which their lights are aimed at.
    head: Vec3,
    /// Whether the face is drawn in the round.
    is_modelled: bool,
    /// How far their hair is flattened.
    flatness: f32,
    /// While their level of detail changes.
    pub handover: Option<Share>,
    /// The centre of their bounding sphere.
    pub middle: Vec3,
}

impl Posed<'_> {
    /// Whether this is a mesh that is fading out, and so casts no shadow.
    pub fn is_leaving(&self) -> bool {
        self.handover.is_some_and(|(_, is_old)| is_old)
    }

    /// For one batch, or with none for all of them.
    pub fn set(&self, batch: Option<&Batch<Texture>>, uniforms: &mut Uniforms) {
        let is_acting = self.is_modelled && self.expression != Expression::NEUTRAL;
        let has_shapes = match batch.map(|batch| batch.shading) {
            Some(Shading::Face(_)) => is_acting,
            Some(Shading::Cloth | Shading::PatternedCloth | Shading::Skin) => {
                !self.corrections.is_empty()
            }
            Some(Shading::Hair) | None => is_acting || !self.corrections.is_empty(),
        };
        uniforms.draw = [
            Vec4::new(
                self.bone_row as f32,
                f32::from(has_shapes),
                self.flatness,
                0.0,
            ),
            self.model
                .rig
                .skeleton
                .joint(Bone::LeftEye)
                .with_x(0.0)
                .extend(0.0),
            self.head.extend(0.0),
        ];
        // A face's paint reads the weights too, and at a distance acts by them alone.
        let is_face = batch.is_some_and(|batch| matches!(batch.shading, Shading::Face(_)));
        if has_shapes || is_face {
            let weights: &mut [f32] = bytemuck::cast_slice_mut(&mut uniforms.shape_weights);
            let (of_face, of_body) = weights.split_at_mut(FaceShape::COUNT);
            of_face.copy_from_slice(if is_acting || is_face {
                self.expression.weights()
            } else {
                &[0.0; FaceShape::COUNT]
            });
            of_body[..self.corrections.len()].copy_from_slice(&self.corrections);
        }
    }

    /// Of a face's paints, either the distant one is drawn or all the others are.
    pub fn shows(&self, batch: &Batch<Texture>) -> bool {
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

/// The weight of each of a model's correctives in a pose.
fn corrections(model: &GpuModel, pose: &Pose) -> Vec<f32> {
    let correctives = model.rig.correctives.iter().take(shapes::MOST_CORRECTIVES);
    let weight = |corrective: &Corrective| {
        corrective.driver.weight(pose) * (1.0 - f32::from(corrective.is_loose()) * model.live_share)
    };
    correctives
        .filter(|_| model.shapes.is_some())
        .map(weight)
        .collect()
}

impl Renderer {
    /// The people come back nearest first. `sun` points at the light.
    pub(super) fn pose(
        &self,
        scene: &Scene,
        views: &[Frustum],
        sun: Vec3,
        pixel_angle: f32,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) -> (Vec<Posed<'_>>, Vec<Blob>) {
        let reach = if self.street.lamps.is_empty() {
            PERSON_RADIUS
        } else {
            LAMP_SHADOW_LENGTH
        };
        let mut people = Vec::new();
        let mut blobs = Vec::new();
        let mut texels = Vec::new();
        for person in &scene.people {
            let fading = self.handovers.of(person.id);
            let new = model_of(person.id).and_then(|handle| self.models.get(handle));
            let old = fading.and_then(|(old, _)| self.models.get(old));
            let Some(model) = new.or(old) else {
                continue;
            };
            let ground = Vec3::from(person.transform.translation);
            // A loose hat lies where its wearer's crown would be, and may be any way up.
            let height = if person.is_prop { 1.0 } else { 0.55 } * model.rig.skeleton.stature;
            let middle = person.transform.transform_point3(height * Vec3::Y);
            let shadow = (sun * (ground.y - middle.y) / sun.y.max(0.2)).with_y(0.0);
            let matters = |view: &Frustum| {
                view.may_see(middle, reach) || view.may_see(ground + shadow, shadow.length() + 0.5)
            };
            if !views.iter().any(matters) {
                continue;
            }
            let mut bones = person.bones(&model.rig.skeleton);
            let head = bones[Bone::Head as usize];
            let head_place = head.transform_point3(model.rig.skeleton.joint(Bone::Head));
            let pixel = pixel_angle * head_place.distance(scene.camera.eye);
            let has_face =
                |model: &GpuModel| model.rig.has_modelled_face && pixel <= MODELLED_PIXEL;
            let target = person.look_at.filter(|_| pixel <= GAZE_PIXEL);
            let expression = target.map_or(person.expression, |target| {
                look(
                    person,
                    target,
                    &model.rig.skeleton,
                    &mut bones,
                    has_face(model),
                )
            });
            let bone_row = texels.len() / (3 * MAX_BONES);
            let both = [(new, false), (old, true)].into_iter();
            people.extend(
                both.filter_map(|(model, is_old)| Some((model?, is_old)))
                    .map(|(model, is_old)| Posed {
                        model,
                        bone_row,
                        expression,
                        corrections: corrections(model, &person.pose),
                        head_axes: materials::head_axes(head),
                        head: head_place,
                        is_modelled: has_face(model),
                        flatness: self.hair_springs.flatness(person.id),
                        handover: fading.map(|(_, share)| (share, is_old)),
                        middle,
                    }),
            );
            if !person.is_prop && new.is_some() {
                let skeleton = &model.rig.skeleton;
                let joint =
                    |bone: Bone| bones[bone as usize].transform_point3(skeleton.joint(bone));
                blobs::under(&Footing::new(skeleton, joint), ground.y, sun, &mut blobs);
            }
            for &bone in &bones {
                let rows = Mat4::from(bone).transpose();
                texels.extend_from_slice(&[rows.x_axis, rows.y_axis, rows.z_axis]);
            }
            texels.resize((bone_row + 1) * 3 * MAX_BONES, Vec4::ZERO);
        }

        if !people.is_empty() {
            self.bones.set_floats(3 * MAX_BONES, &texels);
        }
        let distance = |person: &Posed| person.middle.distance_squared(scene.camera.eye);
        people.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        (people, blobs)
    }
}
