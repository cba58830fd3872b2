//! A background person as one mesh with one small texture.

use glam::Vec3;
use image::DynamicImage;

use super::material::{Coding, PackedMaterial, Picture};
use super::mesh_node::{Level, MeshNode};
use super::options::Detail;
use super::primitive::Primitive;
use super::simplify::simplify;
use super::skirts;
use crate::catalog::Bone;
use crate::maths::smoothstep;
use crate::model::miniature::flatten;
use crate::model::{Material, Model, Vertex};

/// Texels. The face gets about 70 across.
const ATLAS_SIDE: u32 = 384;
/// Metres by which a skirt stands out farther. It has not been hung, and has no room to be simplified in.
const SKIRT_EASE: f32 = 0.018;

pub(super) fn level(model: &Model, detail: Detail) -> Level {
    let (mut atlas, layouts) = flatten(model, ATLAS_SIDE);
    // Six bits a channel make a PNG a third smaller.
    atlas
        .iter_mut()
        .for_each(|level| *level = *level & !3 | *level >> 6);
    let mut whole = Primitive::default();
    let eyes = model.skeleton.joint(Bone::LeftEye);
    let hips = model.skeleton.joint(Bone::LeftUpperLeg).y;
    for (surface, (triangles, places)) in model.surfaces().zip(layouts) {
        let mut mesh = skirts::on_legs(surface, None);
        for (index, _) in surface
            .on_legs
            .iter()
            .filter(|(_, bound)| bound.gap.is_some())
        {
            let Vertex { position, .. } = &mut mesh.vertices[*index as usize];
            *position += SKIRT_EASE
                * smoothstep(hips, hips - 0.25, position.y)
                * position.with_y(0.0).normalize_or_zero();
        }
        // A face's few normals would spread the shade under the nose into a moustache.
        let is_face = |vertex: &&mut Vertex| {
            vertex.joints[0] == Bone::Head as u8
                && vertex.position.z > eyes.z
                && vertex.position.y > eyes.y - 0.09
        };
        for vertex in mesh
            .vertices
            .iter_mut()
            .filter(|_| surface.material.face().is_some())
            .filter(is_face)
        {
            vertex.normal.y = vertex.normal.y.max(0.25 * vertex.normal.y);
        }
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
    if let Detail::Triangles(most) = detail {
        whole.mesh.triangles = simplify(&whole.mesh, most, importance);
    }
    let mut compact = Primitive::default();
    compact.append(whole);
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
            primitives: vec![compact],
            shapes: Vec::new(),
        }],
        materials: vec![material],
    }
}

/// People look at faces and hands.
fn importance(vertex: &Vertex) -> f32 {
    match Bone::ALL[usize::from(vertex.joints[0])] {
        bone if bone.is_of_digit() => 6.0,
        Bone::Head => 4.0,
        _ => 1.0,
    }
}
