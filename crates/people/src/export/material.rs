//! Materials as glTF has them, with their pictures encoded.

use glam::BVec2;
use gltf_json::extensions::material::{Material as Extensions, Specular};
use gltf_json::material::{
    AlphaCutoff, AlphaMode, EmissiveFactor, NormalTexture, PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material, Texture};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageResult};

use super::builder::GltfBuilder;
use crate::parallel;

const SPECULAR: &str = "KHR_materials_specular";
const JPEG_QUALITY: u8 = 93;

/// One material for many surfaces.
#[derive(Default)]
pub(super) struct PackedMaterial {
    pub name: &'static str,
    /// sRGB, with an alpha if there is an `alpha_cutoff`.
    pub colour: Picture,
    pub normals: Option<Picture>,
    /// Green multiplies `roughness`, blue `metallic`, and any alpha the strength of reflections.
    pub finish: Option<Picture>,
    pub emissive: Option<Picture>,
    pub roughness: f32,
    pub metallic: f32,
    pub is_two_sided: bool,
    pub alpha_cutoff: Option<f32>,
    /// Across, and down.
    pub repeats: BVec2,
}

#[derive(Default)]
pub(super) struct Picture {
    pub texels: DynamicImage,
    pub coding: Coding,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Coding {
    #[default]
    Png,
    /// Some two thirds larger, in a tenth of the time.
    QuickPng,
    Jpeg,
}

impl Picture {
    pub fn new(texels: impl Into<DynamicImage>, coding: Coding) -> Self {
        Self {
            texels: texels.into(),
            coding,
        }
    }

    pub fn encode(&self) -> ImageResult<Vec<u8>> {
        let mut bytes = Vec::new();
        let png = |bytes, effort| PngEncoder::new_with_quality(bytes, effort, FilterType::Adaptive);
        match self.coding {
            Coding::Png => self
                .texels
                .write_with_encoder(png(&mut bytes, CompressionType::Default)),
            Coding::QuickPng => self
                .texels
                .write_with_encoder(png(&mut bytes, CompressionType::Fast)),
            Coding::Jpeg => self
                .texels
                .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
        }?;
        Ok(bytes)
    }

    /// `encoded` is what [`Self::encode`] gave. Importers name the files that they unpack after `name`.
    pub fn add(&self, document: &mut GltfBuilder, name: String, encoded: &[u8]) -> Index<Image> {
        let mime_type = if self.coding == Coding::Jpeg {
            "image/jpeg"
        } else {
            "image/png"
        };
        let image = Image {
            buffer_view: Some(document.view(encoded, None)),
            mime_type: Some(gltf_json::image::MimeType(mime_type.into())),
            name: Some(name),
            uri: None,
            extensions: None,
            extras: None,
        };
        document.root.push(image)
    }
}

/// The materials of one level of detail.
pub(super) fn add_all(
    document: &mut GltfBuilder,
    materials: &[PackedMaterial],
    level: usize,
) -> ImageResult<Vec<Index<Material>>> {
    let pictures = materials
        .iter()
        .flat_map(PackedMaterial::pictures)
        .filter_map(|(_, picture)| picture);
    let encoded: Vec<_> = parallel::map(pictures, Picture::encode)
        .into_iter()
        .collect::<Result<_, _>>()?;
    let mut encoded = encoded.into_iter();
    Ok(materials
        .iter()
        .map(|material| material.add(document, level, &mut encoded))
        .collect())
}

impl PackedMaterial {
    fn pictures(&self) -> [(&'static str, Option<&Picture>); 4] {
        [
            ("colour", Some(&self.colour)),
            ("normals", self.normals.as_ref()),
            ("finish", self.finish.as_ref()),
            ("glow", self.emissive.as_ref()),
        ]
    }

    /// `encoded` gives each of its pictures in turn.
    fn add(
        &self,
        document: &mut GltfBuilder,
        level: usize,
        encoded: &mut impl Iterator<Item = Vec<u8>>,
    ) -> Index<Material> {
        let name = match level {
            0 => self.name.into(),
            _ => format!("{}_LOD{level}", self.name),
        };
        let wrap = |repeats| {
            Valid(if repeats {
                WrappingMode::Repeat
            } else {
                WrappingMode::ClampToEdge
            })
        };
        let sampler = Some(document.root.push(Sampler {
            mag_filter: Some(Valid(MagFilter::Linear)),
            min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
            wrap_s: wrap(self.repeats.x),
            wrap_t: wrap(self.repeats.y),
            ..Sampler::default()
        }));
        let [colour, normals, finish, emissive] = self.pictures().map(|(kind, picture)| {
            let source = picture?.add(document, format!("{name}_{kind}"), &encoded.next()?);
            let index = document.root.push(Texture {
                name: None,
                sampler,
                source,
                extensions: None,
                extras: None,
            });
            Some(Info {
                index,
                tex_coord: 0,
                extensions: None,
                extras: None,
            })
        });
        let has_gloss = self
            .finish
            .as_ref()
            .is_some_and(|finish| finish.texels.color().has_alpha());
        if has_gloss {
            document.uses(SPECULAR);
        }
        document.root.push(Material {
            name: Some(name),
            alpha_mode: Valid(if self.alpha_cutoff.is_some() {
                AlphaMode::Mask
            } else {
                AlphaMode::Opaque
            }),
            alpha_cutoff: self.alpha_cutoff.map(AlphaCutoff),
            double_sided: self.is_two_sided,
            extensions: has_gloss.then(|| Extensions {
                specular: Some(Specular {
                    specular_texture: finish.clone(),
                    ..Specular::default()
                }),
            }),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_texture: colour,
                metallic_roughness_texture: finish,
                metallic_factor: StrengthFactor(self.metallic),
                roughness_factor: StrengthFactor(self.roughness),
                ..Default::default()
            },
            normal_texture: normals.map(|Info { index, .. }| NormalTexture {
                index,
                scale: 1.0,
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            emissive_factor: EmissiveFactor([f32::from(emissive.is_some()); 3]),
            emissive_texture: emissive,
            ..Default::default()
        })
    }
}
