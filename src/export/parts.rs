//! A part of a model as a mesh node, with a primitive and a textured material for each surface.

use std::io::Cursor;

use glam::Vec3;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::material::{AlphaCutoff, AlphaMode, PbrMetallicRoughness, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{self as gltf, Index, Node, Skin};
use image::{DynamicImage, ImageOutputFormat};
use serde_json::{json, value::to_raw_value};

use super::document::Document;
use super::{ExportError, targets};
use crate::model::{Corrective, Hair, Material, Mesh, Part, Surface, Vertex};
use crate::paint;

/// Adds `part`, unless it has no triangles, which glTF does not allow. Each corrective becomes a morph
/// target; the part's morphs start at `first_surface`.
pub(super) fn add(
    document: &mut Document,
    part: &Part,
    (correctives, first_surface): (&[Corrective], usize),
    skin: Index<Skin>,
) -> Result<Option<Index<Node>>, ExportError> {
    let mut primitives = Vec::new();
    for (index, surface) in
        (first_surface..).zip(&part.surfaces).filter(|(_, surface)| !surface.mesh.triangles.is_empty())
    {
        let material = material(document, part, surface)?;
        let count = surface.mesh.vertices.len();
        let targets: Vec<_> = correctives
            .iter()
            .map(|corrective| targets::add(document, &corrective.morphs[index], count))
            .collect();
        let targets = (!targets.is_empty()).then_some(targets);
        primitives.push(Primitive { targets, ..primitive(document, surface, material) });
    }
    if primitives.is_empty() {
        return Ok(None);
    }
    let name = Some(part.name.clone());
    let names: Vec<&str> = correctives.iter().map(|corrective| corrective.name.as_str()).collect();
    let extras = (!names.is_empty()).then(|| to_raw_value(&json!({ "targetNames": names }))).transpose()?;
    let mesh = gltf::Mesh { name: name.clone(), primitives, weights: None, extensions: None, extras };
    let mesh = Some(document.root.push(mesh));
    let extras = part.slot.as_ref().map(|slot| to_raw_value(&json!({ "slot": slot }))).transpose()?;
    Ok(Some(document.root.push(Node { name, mesh, skin: Some(skin), extras, ..Node::default() })))
}

fn primitive(document: &mut Document, surface: &Surface, material: Index<gltf::Material>) -> Primitive {
    fn attribute<T: bytemuck::Pod>(
        document: &mut Document,
        mesh: &Mesh,
        format: (Type, ComponentType),
        read: impl Fn(&Vertex) -> T,
    ) -> Index<gltf::Accessor> {
        document.array(&mesh.vertices.iter().map(read).collect::<Vec<_>>(), format, Some(Target::ArrayBuffer))
    }
    let mesh = &surface.mesh;
    let (vector, bytes) = ((Type::Vec3, ComponentType::F32), (Type::Vec4, ComponentType::U8));

    let positions = attribute(document, mesh, vector, |vertex| vertex.position);
    let places = || mesh.vertices.iter().map(|vertex| vertex.position);
    let (least, greatest) = (places().fold(Vec3::MAX, Vec3::min), places().fold(Vec3::MIN, Vec3::max));
    document.set_bounds(positions, least.as_ref(), greatest.as_ref());
    let normals = attribute(document, mesh, vector, |vertex| vertex.normal);
    let uvs = attribute(document, mesh, (Type::Vec2, ComponentType::F32), |vertex| vertex.uv);
    // glTF wants a joint that has no weight to be joint 0.
    let joints = attribute(document, mesh, bytes, |vertex| {
        [0, 1, 2, 3].map(|index| if vertex.weights[index] == 0 { 0 } else { vertex.joints[index] })
    });
    let weights = attribute(document, mesh, bytes, |vertex| vertex.weights);
    document.root.accessors[weights.value()].normalized = true;

    let (corners, target) = (mesh.triangles.as_flattened(), Some(Target::ElementArrayBuffer));
    let indices = if mesh.vertices.len() < usize::from(u16::MAX) {
        let narrow: Vec<u16> = corners.iter().map(|&corner| corner as u16).collect();
        document.array(&narrow, (Type::Scalar, ComponentType::U16), target)
    } else {
        document.array(corners, (Type::Scalar, ComponentType::U32), target)
    };
    let mut attributes = vec![
        (Semantic::Positions, positions),
        (Semantic::Normals, normals),
        (Semantic::TexCoords(0), uvs),
        (Semantic::Joints(0), joints),
        (Semantic::Weights(0), weights),
    ];
    if let Material::Hair(_) = surface.material {
        // Hair's texture tiles, so its shade and the thinning of its ends go with the vertices.
        let colours = attribute(document, mesh, (Type::Vec4, ComponentType::F32), |vertex| {
            Vec3::splat(0.4 + 0.6 * vertex.openness).extend(vertex.pattern_uv.x).to_array()
        });
        attributes.push((Semantic::Colors(0), colours));
    }
    Primitive {
        attributes: attributes.into_iter().map(|(semantic, array)| (Valid(semantic), array)).collect(),
        indices: Some(indices),
        material: Some(material),
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: None,
    }
}

fn material(
    document: &mut Document,
    part: &Part,
    surface: &Surface,
) -> Result<Index<gltf::Material>, ExportError> {
    // The body's texture has the eyes and lips on it, and so needs the most texels.
    let (texels, roughness) = match surface.material {
        Material::Skin(_) if part.name == "body" => (1024, 0.6),
        Material::Skin(_) => (128, 0.6),
        Material::Hair(_) => (256, 0.5),
        Material::Cloth(_) => (512, 0.9),
    };
    let mut png = Cursor::new(Vec::new());
    let (picture, cutoff) = match &surface.material {
        Material::Hair(hair) => (DynamicImage::from(hair.picture()), Some(AlphaCutoff(Hair::CUTOFF))),
        _ => (DynamicImage::from(paint::bake(surface, texels)).into_rgb8().into(), None),
    };
    picture.write_to(&mut png, ImageOutputFormat::Png)?;
    let name = Some(part.name.clone());
    let image = gltf::Image {
        buffer_view: Some(document.view(png.get_ref(), None)),
        mime_type: Some(gltf::image::MimeType("image/png".into())),
        name: name.clone(),
        uri: None,
        extensions: None,
        extras: None,
    };
    let source = document.root.push(image);
    let index = document.root.push(gltf::Texture {
        name: None,
        sampler: None,
        source,
        extensions: None,
        extras: None,
    });
    Ok(document.root.push(gltf::Material {
        name,
        alpha_mode: Valid(if cutoff.is_some() { AlphaMode::Mask } else { AlphaMode::Opaque }),
        alpha_cutoff: cutoff,
        double_sided: surface.material.is_two_sided(),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_texture: Some(gltf::texture::Info {
                index,
                tex_coord: 0,
                extensions: None,
                extras: None,
            }),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(roughness),
            ..Default::default()
        },
        ..Default::default()
    }))
}
