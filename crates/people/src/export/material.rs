//! A baked material as a glTF material.

use gltf_json::extensions::material::{Material as Extensions, Specular};
use gltf_json::material::{
    AlphaCutoff, AlphaMode, EmissiveFactor, NormalTexture, PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index, Material, Texture};

use super::builder::GltfBuilder;
use super::textures::EncodedMaterial;

const SPECULAR: &str = "KHR_materials_specular";

pub(super) fn add(
    document: &mut GltfBuilder,
    name: &str,
    encoded: &EncodedMaterial,
) -> Index<Material> {
    let baked = &encoded.baked;
    let wrap = Valid(if baked.repeats {
        WrappingMode::Repeat
    } else {
        WrappingMode::ClampToEdge
    });
    let sampler = Some(document.root.push(Sampler {
        mag_filter: Some(Valid(MagFilter::Linear)),
        min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
        wrap_s: wrap,
        wrap_t: wrap,
        ..Sampler::default()
    }));
    // Importers name what they unpack after these, and a part may have several materials.
    let number = document.root.materials.len();
    let mut texture = |kind: &str, png: &[u8]| {
        let image = Image {
            buffer_view: Some(document.view(png, None)),
            mime_type: Some(gltf_json::image::MimeType("image/png".into())),
            name: Some(format!("{name}_{number}_{kind}")),
            uri: None,
            extensions: None,
            extras: None,
        };
        let source = document.root.push(image);
        document.root.push(Texture {
            name: None,
            sampler,
            source,
            extensions: None,
            extras: None,
        })
    };
    let info = |index| Info {
        index,
        tex_coord: 0,
        extensions: None,
        extras: None,
    };
    let normals = |index| NormalTexture {
        index,
        scale: 1.0,
        tex_coord: 0,
        extensions: None,
        extras: None,
    };
    let material = Material {
        name: Some(name.into()),
        alpha_mode: Valid(if baked.alpha_cutoff.is_some() {
            AlphaMode::Mask
        } else {
            AlphaMode::Opaque
        }),
        alpha_cutoff: baked.alpha_cutoff.map(AlphaCutoff),
        double_sided: baked.is_two_sided,
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_texture: Some(info(texture("colour", &encoded.colour_png))),
            metallic_factor: StrengthFactor(baked.metallic),
            roughness_factor: StrengthFactor(baked.roughness),
            ..Default::default()
        },
        normal_texture: encoded
            .normals_png
            .as_ref()
            .map(|png| normals(texture("normals", png))),
        emissive_texture: encoded
            .emissive_png
            .as_ref()
            .map(|png| info(texture("glow", png))),
        emissive_factor: EmissiveFactor([baked.emissive_strength; 3]),
        extensions: encoded.gloss_png.as_ref().map(|png| Extensions {
            specular: Some(Specular {
                specular_texture: Some(info(texture("gloss", png))),
                ..Specular::default()
            }),
        }),
        ..Default::default()
    };
    if material.extensions.is_some() {
        document.uses(SPECULAR);
    }
    document.root.push(material)
}
