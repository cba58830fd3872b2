//! Flaneur's surfaces as Bevy's meshes and materials. Each has its own version of glam, so vectors cross as arrays.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::morph::MorphAttributes;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, Face, TextureDimension, TextureFormat};
use flaneur_people::image::{DynamicImage, RgbaImage, imageops};
use flaneur_people::model::{BakedMaterial, Corrective, Surface, Vertex};

/// It has a morph target for each of `correctives`.
pub fn mesh(surface: &Surface, baked: &BakedMaterial, correctives: &[Corrective]) -> Mesh {
    fn each<T>(surface: &Surface, value: fn(&Vertex) -> T) -> Vec<T> {
        surface.mesh.vertices.iter().map(value).collect()
    }
    let joints =
        VertexAttributeValues::Uint16x4(each(surface, |vertex| vertex.joints.map(u16::from)));
    let weights = each(surface, |vertex| {
        vertex.weights.map(|weight| f32::from(weight) / 255.0)
    });
    let mut mesh = Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_POSITION,
        each(surface, |vertex| vertex.position.to_array()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_NORMAL,
        each(surface, |vertex| vertex.normal.to_array()),
    )
    .with_inserted_attribute(
        Mesh::ATTRIBUTE_UV_0,
        each(surface, |vertex| vertex.uv.to_array()),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, joints)
    .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
    .with_inserted_indices(Indices::U32(surface.mesh.triangles.concat()));
    for (attribute, values) in [
        (Mesh::ATTRIBUTE_COLOR, &baked.vertex_colours),
        (Mesh::ATTRIBUTE_TANGENT, &baked.tangents),
    ] {
        if let Some(values) = values {
            mesh.insert_attribute(
                attribute,
                Vec::from_iter(values.iter().map(|value| value.to_array())),
            );
        }
    }
    if !correctives.is_empty() {
        let count = surface.mesh.vertices.len();
        let mut targets = vec![MorphAttributes::default(); count * correctives.len()];
        for (target, corrective) in targets.chunks_mut(count).zip(correctives) {
            for (vertex, position, normal) in surface.morphs[&corrective.name].changes() {
                target[vertex as usize] = MorphAttributes::new(
                    position.to_array().into(),
                    normal.to_array().into(),
                    Vec3::ZERO,
                );
            }
        }
        mesh.set_morph_targets(targets);
    }
    mesh
}

pub fn material(baked: BakedMaterial, images: &mut Assets<Image>) -> StandardMaterial {
    let mut add = |picture: DynamicImage, format| {
        images.add(texture(picture.into_rgba8(), format, baked.repeats))
    };
    StandardMaterial {
        base_color_texture: Some(add(baked.colour.into(), TextureFormat::Rgba8UnormSrgb)),
        normal_map_texture: baked
            .normals
            .map(|map| add(map.into(), TextureFormat::Rgba8Unorm)),
        emissive_texture: baked
            .emissive
            .map(|map| add(map.into(), TextureFormat::Rgba8UnormSrgb)),
        emissive: LinearRgba::WHITE * baked.emissive_strength,
        perceptual_roughness: baked.roughness,
        metallic: baked.metallic,
        reflectance: 0.35,
        alpha_mode: baked
            .alpha_cutoff
            .map_or(AlphaMode::Opaque, AlphaMode::Mask),
        double_sided: baked.is_two_sided,
        cull_mode: (!baked.is_two_sided).then_some(Face::Back),
        ..default()
    }
}

/// With its mipmaps, which Bevy does not make.
fn texture(picture: RgbaImage, format: TextureFormat, repeats: bool) -> Image {
    let size = Extent3d {
        width: picture.width(),
        height: picture.height(),
        ..default()
    };
    let halved = |larger: &RgbaImage| {
        let (width, height) = (larger.width() / 2, larger.height() / 2);
        (width.min(height) > 0).then(|| imageops::thumbnail(larger, width, height))
    };
    let levels: Vec<Vec<u8>> = std::iter::successors(Some(picture), halved)
        .map(RgbaImage::into_raw)
        .collect();
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        format,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.concat());
    let mut sampler = ImageSamplerDescriptor::linear();
    if repeats {
        sampler.set_address_mode(ImageAddressMode::Repeat);
    }
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
