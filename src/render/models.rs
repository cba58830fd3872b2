//! People's meshes and textures on the GPU: two buffers a model, and one texture for each shared picture.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{BoneSet, FaceShape, Slot};
use flaneur_people::internal::LiveCloth;
use flaneur_people::model::{Corrective, Material, Model, Skin};
use flaneur_people::paint::{FacePaint, FaceRegion, PackedPicture, PaintKind};
use glam::{Vec3, Vec4};
use image::RgbaImage;

use super::programs::Shading;
use super::skins::{PassResources, Skins};
use super::{materials, shapes};
use crate::gl::{Buffer, Gpu, Mipmaps, Texture, Usage};

/// Names an uploaded model. It is never reused, so a stale one draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelHandle(u64);

/// Triangles that are drawn in one call.
pub(super) struct Batch {
    pub shading: Shading,
    pub triangles: Range<usize>,
    pub material: Vec<Vec4>,
    /// The detail map, the pattern, the print, the weave and the creases.
    pub textures: [Option<Texture>; 5],
}

pub(super) struct GpuModel {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub triangle_count: usize,
    pub batches: Vec<Batch>,
    pub skeleton: Skeleton,
    /// The textures of the body's skin.
    pub skin_maps: [Option<Texture>; 5],
    /// The bones that any vertex follows.
    pub bones: BoneSet,
    pub correctives: Vec<Corrective>,
    pub theta: f32,
    pub has_modelled_face: bool,
    pub has_hat: bool,
    /// The face's shapes and the correctives' morphs.
    pub shapes: Option<Texture>,
    pub loose_cloth: Option<LiveCloth>,
    /// How far that is live in `vertices`, from 0 to 1.
    pub live_share: f32,
}

/// A texture and its source image. The image's address is the cache key, and holding it keeps that
/// from being reused.
type Shared = (Texture, Arc<dyn Any>);

/// A picture that many people may wear.
trait SharedImage: Any {
    fn texels(&self) -> Cow<'_, RgbaImage>;
}

impl SharedImage for RgbaImage {
    fn texels(&self) -> Cow<'_, RgbaImage> {
        Cow::Borrowed(self)
    }
}

impl SharedImage for PackedPicture {
    fn texels(&self) -> Cow<'_, RgbaImage> {
        Cow::Owned(self.unpack())
    }
}

#[derive(Default)]
pub(super) struct Models {
    models: HashMap<ModelHandle, GpuModel>,
    uploads: u64,
    pub skins: Skins,
    textures: HashMap<(*const (), bool), Shared>,
}

impl Models {
    pub(super) fn get(&self, handle: ModelHandle) -> Option<&GpuModel> {
        self.models.get(&handle)
    }

    pub(super) fn get_mut(&mut self, handle: ModelHandle) -> Option<&mut GpuModel> {
        self.models.get_mut(&handle)
    }

    pub(super) fn buffer_count(&self) -> usize {
        2 * self.models.len()
    }

    pub(super) fn texture_count(&self) -> usize {
        self.textures.len() + self.skins.texture_count()
    }

    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        resources: PassResources,
        model: &Model,
    ) -> ModelHandle {
        let mut vertices = Vec::new();
        let mut triangles = Vec::<[u32; 3]>::new();
        let mut batches = Vec::new();
        let mut skin_maps = None;
        for surface in model.parts.iter().flat_map(|part| &part.surfaces) {
            let mesh = &surface.mesh;
            let first = vertices.len() as u32;
            vertices.extend_from_slice(&mesh.vertices);
            let mut add = |shading, material, textures, wanted: &dyn Fn(&[u32; 3]) -> bool| {
                let start = triangles.len();
                let corners = mesh.triangles.iter().filter(|corners| wanted(corners));
                triangles.extend(corners.map(|corners| corners.map(|corner| first + corner)));
                batches.push(Batch {
                    shading,
                    triangles: start..triangles.len(),
                    material,
                    textures,
                });
            };
            let face = face_of(&surface.material);
            // Only the head's triangles use a face's shaders, which cost more.
            let lowest = face.map_or(f32::INFINITY, |face| {
                face.to_head
                    .inverse()
                    .transform_point3(FacePaint::LOWEST * Vec3::Y)
                    .y
            });
            let on_head = |corners: &[u32; 3]| {
                corners
                    .iter()
                    .any(|&corner| mesh.vertices[corner as usize].position.y > lowest)
            };
            let ball = face
                .and_then(|face| face.scalp.ball.as_ref())
                .map(|ball| self.share(gpu, ball, false));
            match &surface.material {
                Material::Skin(skin) => {
                    if let Some(maps) = &skin.maps {
                        skin_maps.get_or_insert_with(|| self.skins.take(gpu, resources, maps));
                    }
                    add(
                        Shading::Skin,
                        materials::skin(skin),
                        Default::default(),
                        &|corners| !on_head(corners),
                    );
                }
                Material::Hair(hair) => {
                    add(
                        Shading::Hair,
                        materials::hair(hair),
                        [
                            Some(self.share(gpu, &hair.dob, true)),
                            hair.ball.as_ref().map(|ball| self.share(gpu, ball, false)),
                            None,
                            None,
                            None,
                        ],
                        &|_| true,
                    );
                }
                Material::Cloth(cloth) => {
                    let shading = if cloth.is_plain() {
                        Shading::Cloth
                    } else {
                        Shading::PatternedCloth
                    };
                    let textures = [
                        cloth
                            .detail
                            .as_ref()
                            .map(|detail| self.share(gpu, detail, false)),
                        cloth
                            .pattern
                            .as_ref()
                            .map(|pattern| self.share(gpu, pattern, true)),
                        cloth
                            .print
                            .as_ref()
                            .map(|print| self.share(gpu, print, false)),
                        cloth
                            .weave
                            .as_ref()
                            .map(|weave| self.share(gpu, weave, true)),
                        cloth
                            .creases
                            .as_ref()
                            .map(|creases| self.share(gpu, creases, false)),
                    ];
                    add(shading, materials::cloth(cloth), textures, &|_| true);
                }
                _ => {}
            }
            // A surface's paints share its triangles, and only one of them is drawn in a frame.
            let start = triangles.len();
            triangles.extend(
                mesh.triangles
                    .iter()
                    .filter(|corners| on_head(corners))
                    .map(|corners| corners.map(|corner| first + corner)),
            );
            batches.extend(
                face_materials(model, &surface.material).map(|(kind, material)| Batch {
                    shading: Shading::Face(kind),
                    triangles: start..triangles.len(),
                    material,
                    textures: [ball.clone(), None, None, None, None],
                }),
            );
        }
        let loose_cloth = LiveCloth::new(model);
        let usage = if loose_cloth.is_none() {
            Usage::Fixed
        } else {
            Usage::Patched
        };
        let uploaded = GpuModel {
            vertices: Buffer::of_vertices(gpu, usage, &vertices),
            indices: Buffer::of_indices(gpu, Usage::Fixed, triangles.as_flattened()),
            triangle_count: triangles.len(),
            batches,
            skeleton: model.skeleton.clone(),
            skin_maps: skin_maps.unwrap_or_default(),
            bones: model.bones_in_use(),
            correctives: model.correctives.clone(),
            theta: model.theta,
            has_modelled_face: model
                .surfaces()
                .any(|surface| surface.morphs.contains_key(FaceShape::JawOpen.name())),
            has_hat: model
                .parts
                .iter()
                .any(|part| part.slot.as_deref() == Some(Slot::HEADWEAR)),
            shapes: shapes::upload(gpu, model),
            loose_cloth,
            live_share: 0.0,
        };
        self.uploads += 1;
        self.models.insert(ModelHandle(self.uploads), uploaded);
        ModelHandle(self.uploads)
    }

    pub(super) fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        let Some(uploaded) = self.models.get_mut(&handle) else {
            return;
        };
        let meshes: Vec<_> = model
            .surfaces()
            .map(|surface| &surface.mesh.vertices[..])
            .collect();
        uploaded.vertices.patch(0, &meshes.concat());
        // Its lattice is of the old shape.
        uploaded.loose_cloth = None;
        uploaded.live_share = 0.0;
        uploaded.skeleton.clone_from(&model.skeleton);
        let faces = model
            .surfaces()
            .flat_map(|surface| face_materials(model, &surface.material));
        let batches = uploaded
            .batches
            .iter_mut()
            .filter(|batch| matches!(batch.shading, Shading::Face(_)));
        batches
            .zip(faces)
            .for_each(|(batch, (_, material))| batch.material = material);
    }

    pub(super) fn remove(&mut self, handle: ModelHandle) -> Option<GpuModel> {
        self.models.remove(&handle)
    }

    /// Deletes the textures that no model has any more.
    pub(super) fn drop_unused_textures(&mut self) {
        self.skins.drop_unused();
        self.textures.retain(|_, (texture, _)| texture.is_shared());
    }

    fn share(&mut self, gpu: &Gpu, shared: &Arc<impl SharedImage>, tiles: bool) -> Texture {
        let (texture, _) = self
            .textures
            .entry((Arc::as_ptr(shared).cast(), tiles))
            .or_insert_with(|| {
                let texture = Texture::from_picture(gpu, &shared.texels());
                texture.make_mipmaps(Mipmaps::Blended);
                if tiles {
                    texture.make_tiling();
                }
                (texture, Arc::clone(shared) as Arc<dyn Any>)
            });
        texture.clone()
    }
}

fn face_of(material: &Material) -> Option<&FacePaint> {
    match material {
        Material::Skin(Skin {
            face: Some(face), ..
        })
        | Material::Face(face) => Some(FacePaint::of(face)),
        _ => None,
    }
}

/// The paints of a surface of a head, each with its uniforms: the surface's own, and the distant one. From far off the
/// eyeballs are painted as part of the skin, and the teeth and the lashes are left out.
fn face_materials(
    model: &Model,
    material: &Material,
) -> impl Iterator<Item = (PaintKind, Vec<Vec4>)> {
    let paints = face_of(material).map(|face| {
        let skin = match (material, model.surfaces().next().map(|body| &body.material)) {
            (Material::Skin(skin), _) => skin.clone(),
            (_, Some(Material::Skin(body))) => Skin::plain(body.colour),
            _ => Skin::plain(Vec3::ZERO),
        };
        let has_both = matches!(
            face.region,
            FaceRegion::RoundMask | FaceRegion::Mask | FaceRegion::Eyes
        );
        let kinds = [face.region.paint()]
            .into_iter()
            .chain(has_both.then_some(PaintKind::DistantSkin));
        kinds.map(move |kind| (kind, materials::face(&skin, face, kind)))
    });
    paints.into_iter().flatten()
}
