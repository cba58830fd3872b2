//! A background person as one mesh with one small texture.

use glam::Vec3;
use image::DynamicImage;

use super::material::{Coding, PackedMaterial, Picture};
use super::mesh_node::{Level, MeshNode};
use super::primitive::Primitive;
use super::skirts;
use crate::model::miniature::flatten;
use crate::model::{Material, Model};

/// Texels. The face gets about 70 across.
const ATLAS_SIDE: u32 = 384;

pub(super) fn level(model: &Model) -> Level {
    let (atlas, layouts) = flatten(model, ATLAS_SIDE);
    let mut whole = Primitive::default();
    for (surface, (triangles, places)) in model.surfaces().zip(layouts) {
        let mut mesh = skirts::on_legs(surface, None);
        mesh.triangles = triangles;
        mesh.vertices
            .iter_mut()
            .zip(places)
            .for_each(|(vertex, place)| vertex.uv = place);
        // The skin's hollows are in its colour already.
        let darkest = match surface.material {
            Material::Hair(_) => 0.45,
            Material::Cloth(_) => 0.6,
            _ => 1.0,
        };
        let shades = mesh
            .vertices
            .iter()
            .map(|vertex| darkest + (1.0 - darkest) * vertex.openness);
        let colours = shades.map(|shade| Vec3::splat(shade).extend(1.0)).collect();
        whole.append(Primitive {
            mesh,
            colours,
            ..Primitive::default()
        });
    }
    let material = PackedMaterial {
        name: "person",
        // JPEG would mix the swatches, which are two texels wide.
        colour: Picture::new(DynamicImage::from(atlas).into_rgb8(), Coding::Png),
        roughness: 0.8,
        is_two_sided: true,
        ..PackedMaterial::default()
    };
    Level {
        nodes: vec![MeshNode {
            name: "body".into(),
            slot: None,
            primitives: vec![whole],
            shapes: Vec::new(),
        }],
        materials: vec![material],
    }
}
