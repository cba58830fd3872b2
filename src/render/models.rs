//! People's meshes and textures on the GPU: two buffers a model, and one texture for each shared picture.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::BoneSet;
use flaneur_people::model::{Face, Material, Model};
use flaneur_people::paint::PackedPicture;
use glam::{Vec3, Vec4};
use image::RgbaImage;

use super::correctives::Correctives;
use super::materials;
use super::programs::Shading;
use super::skins::{PassResources, Skins};
use crate::gl::{Buffer, Gpu, Mipmaps, Texture, Usage};

/// Names an uploaded model. It is never reused, so a stale one draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelHandle(u64);

/// Triangles that are drawn in one call.
pub(super) struct Batch {
    pub shading: Shading,
    pub triangles: Range<usize>,
    pub material: Vec<Vec4>,
    /// The detail map, the pattern, the print and the weave.
    pub textures: [Option<Texture>; 4],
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
    pub correctives: Correctives,
    pub theta: f32,
    /// Midway between the eyes, at rest.
    pub eyes: Vec3,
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
        let mut eyes = Vec3::ZERO;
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
            match &surface.material {
                Material::Skin(skin) => {
                    if let Some(maps) = &skin.maps {
                        skin_maps.get_or_insert_with(|| self.skins.take(gpu, resources, maps));
                    }
                    // Only the head's triangles use the face's shader, which costs more.
                    let lowest = skin.face.as_ref().map_or(f32::INFINITY, |face| {
                        eyes = face.to_head.inverse().transform_point3(80.0 * Vec3::Z);
                        face.to_head
                            .inverse()
                            .transform_point3(Face::LOWEST * Vec3::Y)
                            .y
                    });
                    let on_head = |corners: &[u32; 3]| {
                        corners
                            .iter()
                            .any(|&corner| mesh.vertices[corner as usize].position.y > lowest)
                    };
                    add(
                        Shading::Skin,
                        materials::skin(skin),
                        Default::default(),
                        &|corners| !on_head(corners),
                    );
                    if let Some(face) = &skin.face {
                        let ball = face
                            .scalp
                            .ball
                            .as_ref()
                            .map(|ball| self.share(gpu, ball, false));
                        add(
                            Shading::Face,
                            materials::face(skin, face),
                            [ball, None, None, None],
                            &on_head,
                        );
                    }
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
                    ];
                    add(shading, materials::cloth(cloth), textures, &|_| true);
                }
                _ => unreachable!("every material of this release has a shader"),
            }
        }
        let correctives = Correctives::new(model, &mut vertices, &mut triangles);
        let usage = if correctives.is_empty() {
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
            correctives,
            theta: model.theta,
            eyes,
        };
        self.uploads += 1;
        self.models.insert(ModelHandle(self.uploads), uploaded);
        ModelHandle(self.uploads)
    }

    pub(super) fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        let Some(uploaded) = self.models.get_mut(&handle) else {
            return;
        };
        uploaded
            .vertices
            .patch(&uploaded.correctives.reshape(model));
        uploaded.skeleton.clone_from(&model.skeleton);
        let faces = model
            .parts
            .iter()
            .flat_map(|part| &part.surfaces)
            .filter_map(|surface| match &surface.material {
                Material::Skin(skin) => Some((skin, skin.face.as_ref()?)),
                _ => None,
            });
        for (batch, (skin, face)) in uploaded
            .batches
            .iter_mut()
            .filter(|it| it.shading == Shading::Face)
            .zip(faces)
        {
            batch.material = materials::face(skin, face);
            uploaded.eyes = face.to_head.inverse().transform_point3(80.0 * Vec3::Z);
        }
    }

    pub(super) fn free(&mut self, handle: ModelHandle) {
        self.models.remove(&handle);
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
