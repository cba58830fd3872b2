//! People's meshes and textures on the GPU: two buffers a model, and one texture for each shared picture.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};
use image::RgbaImage;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, MipmapFilterMode, TextureId, TextureParams, TextureWrap,
};

use super::flex::Flex;
use super::gl::Gpu;
use super::materials;
use super::programs::Shading;
use super::skins::{Skins, Tools};
use crate::body::Skeleton;
use crate::catalog::BoneSet;
use crate::model::{Face, Material, Model};
use crate::paint::PackedPicture;

/// Names an uploaded model. It is never reused, so a stale one draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelHandle(u64);

/// Triangles that are drawn in one call.
pub(super) struct Batch {
    pub shading: Shading,
    pub triangles: Range<usize>,
    pub material: Vec<Vec4>,
    /// The detail map, the pattern, the print and the weave.
    pub textures: [Option<TextureId>; 4],
}

pub(super) struct GpuModel {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub triangle_count: usize,
    pub batches: Vec<Batch>,
    pub skeleton: Skeleton,
    /// The textures of the body's skin.
    pub skin_maps: [Option<TextureId>; 5],
    /// The bones that any vertex follows.
    pub bones: BoneSet,
    pub flex: Flex,
    pub theta: f32,
    /// Midway between the eyes, at rest.
    pub eyes: Vec3,
}

/// A texture, the picture that keeps its address from being reused, and how many batches use it.
type Shared = (TextureId, Arc<dyn Any>, usize);

/// A picture that many people may wear.
trait Picture: Any {
    fn texels(&self) -> Cow<'_, RgbaImage>;
}

impl Picture for RgbaImage {
    fn texels(&self) -> Cow<'_, RgbaImage> {
        Cow::Borrowed(self)
    }
}

impl Picture for PackedPicture {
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

    pub(super) fn upload(&mut self, gpu: Gpu, tools: Tools, model: &Model) -> ModelHandle {
        let (mut vertices, mut triangles, mut batches) = (Vec::new(), Vec::<[u32; 3]>::new(), Vec::new());
        let (mut eyes, mut skin_maps) = (Vec3::ZERO, None);
        for surface in model.parts.iter().flat_map(|part| &part.surfaces) {
            let (mesh, first) = (&surface.mesh, vertices.len() as u32);
            vertices.extend_from_slice(&mesh.vertices);
            let mut add = |shading, material, textures, wanted: &dyn Fn(&[u32; 3]) -> bool| {
                let start = triangles.len();
                let corners = mesh.triangles.iter().filter(|corners| wanted(corners));
                triangles.extend(corners.map(|corners| corners.map(|corner| first + corner)));
                batches.push(Batch { shading, triangles: start..triangles.len(), material, textures });
            };
            match &surface.material {
                Material::Skin(skin) => {
                    if let Some(maps) = &skin.maps {
                        skin_maps.get_or_insert_with(|| self.skins.take(gpu, tools, maps));
                    }
                    // Only the head's triangles pay for the face's shader.
                    let lowest = skin.face.as_ref().map_or(f32::INFINITY, |face| {
                        eyes = face.to_head.inverse().transform_point3(80.0 * Vec3::Z);
                        face.to_head.inverse().transform_point3(Face::LOWEST * Vec3::Y).y
                    });
                    let on_head = |corners: &[u32; 3]| {
                        corners.iter().any(|&corner| mesh.vertices[corner as usize].position.y > lowest)
                    };
                    add(Shading::Skin, materials::skin(skin), [None; 4], &|corners| !on_head(corners));
                    if let Some(face) = &skin.face {
                        let ball = face.scalp.ball.as_ref().map(|ball| self.share(gpu, ball, false));
                        add(Shading::Face, materials::face(skin, face), [ball, None, None, None], &on_head);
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
                    let shading = if cloth.is_plain() { Shading::Cloth } else { Shading::PatternedCloth };
                    let textures = [
                        cloth.detail.as_ref().map(|detail| self.share(gpu, detail, false)),
                        cloth.pattern.as_ref().map(|pattern| self.share(gpu, pattern, true)),
                        cloth.print.as_ref().map(|print| self.share(gpu, print, false)),
                        cloth.weave.as_ref().map(|weave| self.share(gpu, weave, true)),
                    ];
                    add(shading, materials::cloth(cloth), textures, &|_| true);
                }
            }
        }
        let flex = Flex::new(model, &mut vertices, &mut triangles);
        let usage = if flex.is_empty() { BufferUsage::Immutable } else { BufferUsage::Dynamic };
        let indices = BufferSource::slice(triangles.as_flattened());
        let uploaded = GpuModel {
            vertices: gpu.new_buffer(BufferType::VertexBuffer, usage, BufferSource::slice(&vertices)),
            indices: gpu.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            triangle_count: triangles.len(),
            batches,
            skeleton: model.skeleton.clone(),
            skin_maps: skin_maps.unwrap_or_default(),
            bones: model.bones_in_use(),
            flex,
            theta: model.theta,
            eyes,
        };
        self.uploads += 1;
        self.models.insert(ModelHandle(self.uploads), uploaded);
        ModelHandle(self.uploads)
    }

    pub(super) fn reshape(&mut self, gpu: Gpu, handle: ModelHandle, model: &Model) {
        let Some(uploaded) = self.models.get_mut(&handle) else { return };
        gpu.buffer_update(uploaded.vertices, BufferSource::slice(&uploaded.flex.reshape(model)));
        uploaded.skeleton.clone_from(&model.skeleton);
        let faces = model.parts.iter().flat_map(|part| &part.surfaces).filter_map(|surface| {
            match &surface.material {
                Material::Skin(skin) => Some((skin, skin.face.as_ref()?)),
                _ => None,
            }
        });
        for (batch, (skin, face)) in
            uploaded.batches.iter_mut().filter(|it| it.shading == Shading::Face).zip(faces)
        {
            batch.material = materials::face(skin, face);
            uploaded.eyes = face.to_head.inverse().transform_point3(80.0 * Vec3::Z);
        }
    }

    pub(super) fn free(&mut self, gpu: Gpu, handle: ModelHandle) {
        let Some(model) = self.models.remove(&handle) else { return };
        gpu.delete_buffer(model.vertices);
        gpu.delete_buffer(model.indices);
        self.skins.release(gpu, &model.skin_maps);
        let used: Vec<TextureId> = model.batches.iter().flat_map(|batch| batch.textures).flatten().collect();
        self.textures.retain(|_, (texture, _, users)| {
            *users -= used.iter().filter(|&used| used == texture).count();
            if *users == 0 {
                gpu.delete_texture(*texture);
            }
            *users > 0
        });
    }

    fn share(&mut self, gpu: Gpu, shared: &Arc<impl Picture>, tiles: bool) -> TextureId {
        let (texture, _, users) =
            self.textures.entry((Arc::as_ptr(shared).cast(), tiles)).or_insert_with(|| {
                let picture = shared.texels();
                let params = TextureParams {
                    width: picture.width(),
                    height: picture.height(),
                    wrap: if tiles { TextureWrap::Repeat } else { TextureWrap::Clamp },
                    ..Default::default()
                };
                let texture = gpu.new_texture_from_data_and_format(&picture, params);
                gpu.texture_generate_mipmaps(texture);
                gpu.texture_set_min_filter(texture, params.min_filter, MipmapFilterMode::Linear);
                (texture, Arc::clone(shared) as Arc<dyn Any>, 0)
            });
        *users += 1;
        *texture
    }
}
