//! Lays a model out as the GPU takes it. That needs no GL, and takes milliseconds near by, so workers do it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{BoneSet, FaceShape, Slot};
use flaneur_people::internal::{LiveCloth, Miniature};
use flaneur_people::model::{Cloth, Corrective, Material, Model, Skin, Surface, Vertex};
use flaneur_people::paint::{FacePaint, FaceRegion, PackedPicture, PaintKind, SkinMaps};
use glam::{Vec3, Vec4};
use image::RgbaImage;

use super::programs::Shading;
use super::{materials, shapes};

/// Someone who is ready to be uploaded.
pub enum Packed {
    Whole(Box<PackedModel>),
    Miniature(Miniature),
}

/// A model's surfaces in one mesh.
pub struct PackedModel {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) batches: Vec<Batch<Picture>>,
    pub(super) skin_maps: Option<Arc<SkinMaps>>,
    pub(super) shapes: Option<Vec<[i16; 4]>>,
    pub(super) rig: ModelRig,
}

/// What is kept of a model for posing it.
pub(super) struct ModelRig {
    pub skeleton: Skeleton,
    /// The bones that any vertex follows.
    pub bones: BoneSet,
    pub correctives: Vec<Corrective>,
    pub theta: f32,
    pub has_modelled_face: bool,
    pub has_hat: bool,
    pub loose_cloth: Option<LiveCloth>,
}

/// Triangles that are drawn in one call.
pub(super) struct Batch<Map> {
    pub shading: Shading,
    pub triangles: Range<usize>,
    /// How many more follow them, turned over, for programs that cull the backs of triangles.
    pub backs: usize,
    pub material: Vec<Vec4>,
    /// The detail map, the pattern, the print, the weave and the creases.
    pub textures: [Option<Map>; 5],
}

/// A picture that many people may wear. It is known by its address, which holding it keeps from being reused.
#[derive(Clone)]
pub(super) enum Picture {
    Clamped(Arc<RgbaImage>),
    Tiling(Arc<RgbaImage>),
    /// With its texels, unless the GPU had them when it was packed.
    Compressed(Arc<PackedPicture>, Option<Arc<RgbaImage>>),
}

impl Picture {
    pub fn key(&self) -> usize {
        match self {
            Self::Clamped(picture) => Arc::as_ptr(picture).addr(),
            Self::Tiling(picture) => Arc::as_ptr(picture).addr() + 1,
            Self::Compressed(picture, _) => Arc::as_ptr(picture).addr(),
        }
    }

    pub fn texels(&self) -> Cow<'_, RgbaImage> {
        match self {
            Self::Clamped(texels) | Self::Tiling(texels) | Self::Compressed(_, Some(texels)) => {
                Cow::Borrowed(texels)
            }
            Self::Compressed(picture, None) => Cow::Owned(picture.unpack()),
        }
    }

    /// Without any unpacked copy.
    pub fn kept(self) -> Self {
        match self {
            Self::Compressed(picture, _) => Self::Compressed(picture, None),
            plain => plain,
        }
    }
}

/// Packs models for one renderer, on any thread.
#[derive(Clone, Default)]
pub struct Packer {
    /// The keys of the pictures that it has.
    resident: Arc<Mutex<HashSet<usize>>>,
}

impl Packer {
    pub fn pack(&self, model: &Model) -> Packed {
        let mut packed = PackedModel {
            vertices: Vec::with_capacity(
                model
                    .surfaces()
                    .map(|surface| surface.mesh.vertices.len())
                    .sum(),
            ),
            triangles: Vec::with_capacity(model.triangle_count()),
            batches: Vec::new(),
            skin_maps: model
                .surfaces()
                .find_map(|surface| match &surface.material {
                    Material::Skin(skin) => skin.maps.clone(),
                    _ => None,
                }),
            shapes: shapes::texels(model),
            rig: ModelRig {
                skeleton: model.skeleton.clone(),
                bones: model.bones_in_use(),
                correctives: model.correctives.clone(),
                theta: model.theta,
                has_modelled_face: (model.surfaces())
                    .any(|surface| surface.morphs.contains_key(FaceShape::JawOpen.name())),
                has_hat: (model.parts.iter())
                    .any(|part| part.slot.as_deref() == Some(Slot::HEADWEAR)),
                loose_cloth: LiveCloth::new(model),
            },
        };
        model
            .surfaces()
            .for_each(|surface| self.add(model, surface, &mut packed));
        Packed::Whole(Box::new(packed))
    }

    pub(super) fn resident(&self) -> MutexGuard<'_, HashSet<usize>> {
        self.resident.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(
        &self,
        model: &Model,
        surface @ Surface { mesh, material, .. }: &Surface,
        packed: &mut PackedModel,
    ) {
        let first = packed.vertices.len() as u32;
        packed.vertices.extend_from_slice(&mesh.vertices);
        let face = face_of(material);
        // Only the head's triangles use a face's shaders, which cost more.
        let lowest = face.map_or(f32::INFINITY, |face| {
            face.to_head
                .inverse()
                .transform_point3(FacePaint::LOWEST * Vec3::Y)
                .y
        });
        let mut add_triangles = |on_head: bool| {
            let start = packed.triangles.len();
            let is_wanted = |corners: &&[u32; 3]| {
                corners
                    .iter()
                    .any(|&corner| mesh.vertices[corner as usize].position.y > lowest)
                    == on_head
            };
            let wanted = mesh.triangles.iter().filter(is_wanted);
            packed
                .triangles
                .extend(wanted.map(|corners| corners.map(|corner| first + corner)));
            start..packed.triangles.len()
        };
        let own = match material {
            Material::Skin(skin) => {
                Some((Shading::Skin, materials::skin(skin), Default::default()))
            }
            Material::Hair(hair) => {
                let dob = Some(Picture::Tiling(Arc::clone(&hair.dob)));
                let ball = hair.ball.clone().map(Picture::Clamped);
                Some((
                    Shading::Hair,
                    materials::hair(hair),
                    [dob, ball, None, None, None],
                ))
            }
            Material::Cloth(cloth) => {
                let shading = if cloth.is_plain() {
                    Shading::Cloth
                } else {
                    Shading::PatternedCloth
                };
                Some((shading, materials::cloth(cloth), self.pictures(cloth)))
            }
            _ => None,
        };
        let (off_head, on_head) = (add_triangles(false), add_triangles(true));
        let mut backs = 0;
        if surface.shows_its_inside() {
            packed.triangles.extend_from_within(off_head.clone());
            packed.triangles[off_head.end..]
                .iter_mut()
                .for_each(|corners| corners.reverse());
            backs = off_head.len();
        }
        packed
            .batches
            .extend(own.map(|(shading, material, textures)| Batch {
                shading,
                triangles: off_head,
                backs,
                material,
                textures,
            }));
        // A surface's paints share its triangles, and only one of them is drawn in a frame.
        let ball = face
            .and_then(|face| face.scalp.ball.clone())
            .map(Picture::Clamped);
        packed.batches.extend(
            face_materials(model, material).map(|(kind, material)| Batch {
                shading: Shading::Face(kind),
                triangles: on_head.clone(),
                backs: 0,
                material,
                textures: [ball.clone(), None, None, None, None],
            }),
        );
    }

    fn pictures(&self, cloth: &Cloth) -> [Option<Picture>; 5] {
        let compressed = |picture: Arc<PackedPicture>| {
            let is_resident = self.resident().contains(&Arc::as_ptr(&picture).addr());
            let texels = (!is_resident).then(|| Arc::new(picture.unpack()));
            Picture::Compressed(picture, texels)
        };
        [
            cloth.detail.clone().map(compressed),
            cloth.pattern.clone().map(Picture::Tiling),
            cloth.print.clone().map(compressed),
            cloth.weave.clone().map(Picture::Tiling),
            cloth.creases.clone().map(Picture::Clamped),
        ]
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
pub(super) fn face_materials(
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
