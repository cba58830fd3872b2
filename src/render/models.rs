//! Whole people's meshes and textures on the GPU: two buffers a model, and one texture for each shared picture.

use flaneur_people::model::Model;
use fnv::FnvHashMap;

use super::packing::{Batch, ModelRig, PackedModel, Packer, Picture, face_materials};
use super::programs::Shading;
use super::shapes;
use super::skins::{PassResources, Skins};
use crate::gl::{Buffer, Gpu, Mipmaps, Texture, Usage};

/// Names someone who has been uploaded. It is never reused, so a stale one draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelHandle {
    pub(super) serial: u32,
    /// For a miniature, its index in the crowd.
    pub(super) slot: Option<u16>,
}

pub(super) struct GpuModel {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub triangle_count: usize,
    pub batches: Vec<Batch<Texture>>,
    /// The textures of the body's skin.
    pub skin_maps: [Option<Texture>; 5],
    /// The face's shapes and the correctives' morphs.
    pub shapes: Option<Texture>,
    pub rig: ModelRig,
    /// How far the loose cloth is live in `vertices`, from 0 to 1.
    pub live_share: f32,
}

#[derive(Default)]
pub(super) struct Models {
    models: FnvHashMap<u32, GpuModel>,
    pub skins: Skins,
    pub packer: Packer,
    /// By their pictures' keys.
    textures: FnvHashMap<usize, (Texture, Picture)>,
}

impl Models {
    pub(super) fn get(&self, handle: ModelHandle) -> Option<&GpuModel> {
        handle
            .slot
            .is_none()
            .then(|| self.models.get(&handle.serial))?
    }

    pub(super) fn get_mut(&mut self, handle: ModelHandle) -> Option<&mut GpuModel> {
        self.models.get_mut(&handle.serial)
    }

    pub(super) fn count(&self) -> usize {
        self.models.len()
    }

    pub(super) fn texture_count(&self) -> usize {
        self.textures.len() + self.skins.texture_count()
    }

    pub(super) fn upload(
        &mut self,
        gpu: &Gpu,
        resources: PassResources,
        serial: u32,
        packed: PackedModel,
    ) {
        let usage = if packed.rig.loose_cloth.is_none() {
            Usage::Fixed
        } else {
            Usage::Patched
        };
        let batch = |batch: Batch<Picture>| Batch {
            shading: batch.shading,
            triangles: batch.triangles,
            backs: batch.backs,
            material: batch.material,
            textures: batch
                .textures
                .map(|picture| Some(self.share(gpu, picture?))),
        };
        let uploaded = GpuModel {
            vertices: Buffer::of_vertices(gpu, usage, &packed.vertices),
            indices: Buffer::of_indices(gpu, Usage::Fixed, packed.triangles.as_flattened()),
            triangle_count: packed.triangles.len(),
            batches: packed.batches.into_iter().map(batch).collect(),
            skin_maps: (packed.skin_maps).map_or_else(Default::default, |maps| {
                self.skins.take(gpu, resources, &maps)
            }),
            shapes: (packed.shapes).map(|texels| Texture::of_integers(gpu, shapes::ROW, &texels)),
            rig: packed.rig,
            live_share: 0.0,
        };
        self.models.insert(serial, uploaded);
    }

    pub(super) fn reshape(&mut self, handle: ModelHandle, model: &Model) {
        let Some(uploaded) = self.get_mut(handle) else {
            return;
        };
        let meshes: Vec<_> = model
            .surfaces()
            .map(|surface| &surface.mesh.vertices[..])
            .collect();
        uploaded.vertices.patch(0, &meshes.concat());
        // Its lattice is of the old shape.
        uploaded.rig.loose_cloth = None;
        uploaded.live_share = 0.0;
        uploaded.rig.skeleton.clone_from(&model.skeleton);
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

    /// Deletes a model, and the textures that no other has.
    pub(super) fn remove(&mut self, handle: ModelHandle) {
        self.models.remove(&handle.serial);
        self.skins.drop_unused();
        for (key, _) in self
            .textures
            .extract_if(|_, (texture, _)| !texture.is_shared())
        {
            self.packer.resident().remove(&key);
        }
    }

    fn share(&mut self, gpu: &Gpu, picture: Picture) -> Texture {
        let (texture, _) = self.textures.entry(picture.key()).or_insert_with(|| {
            let texture = Texture::from_picture(gpu, &picture.texels());
            texture.make_mipmaps(Mipmaps::Blended);
            if let Picture::Tiling(_) = picture {
                texture.make_tiling();
            }
            self.packer.resident().insert(picture.key());
            (texture, picture.kept())
        });
        texture.clone()
    }
}
