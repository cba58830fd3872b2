//! A background person as one mesh with one small texture.

use glam::Vec3;
use image::DynamicImage;

use super::material::{Coding, PackedMaterial, Picture};
use super::mesh_node::{Level, MeshNode};
use super::options::Detail;
use super::primitive::Primitive;
use super::simplify::simplify;
use crate::body::Weights;

use crate::catalog::Bone;
use crate::maths::smoothstep;
use crate::model::miniature::flatten;
use crate::model::{LegBinding, Material, Model, Vertex};

/// Texels. The face gets about 70 across.
const ATLAS_SIDE: u32 = 384;
/// Metres by which a skirt stands out farther. It has not been hung, and has no room to be simplified in.
const SKIRT_EASE: f32 = 0.018;

/// The share of a leg's turn that a skirt leaves out, for its gap from the leg over its fall from the hip.
const LAG: f32 = 0.4;
/// Metres from the midplane within which a skirt that hangs close takes some of the other leg's turn.
const WEB: f32 = 0.075;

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
        let mut mesh = surface.mesh.clone();
        for (index, bound) in &surface.on_legs {
            loosen(&mut mesh.vertices[*index as usize], bound, hips);
        }
        if matches!(surface.material, Material::Cloth(_)) {
            mesh.vertices.iter_mut().for_each(sink_if_covered);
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
        whole.mesh.triangles = simplify(&whole.mesh, most, |vertex| importance(vertex, hips));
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

/// Binds a vertex of a skirt to the legs. An extra has no shapes to let it fall again, so it takes only as much of a leg's turn
/// as a run needs, and the two sides pull on each other. `hips` is the height of the hip joints.
fn loosen(vertex: &mut Vertex, bound: &LegBinding, hips: f32) {
    let place = vertex.position;
    let hanging = smoothstep(hips, hips - 0.25, place.y);
    let (mut lag, mut across) = (0.0, 0.0);
    if let Some(gap) = bound.gap {
        vertex.position += SKIRT_EASE * hanging * place.with_y(0.0).normalize_or_zero();
        lag = (LAG * (gap - 0.035) / (hips - place.y).max(0.2)).clamp(0.0, 0.3);
        let web = WEB + 1.2 * (gap - 0.04).max(0.0);
        across = 0.5 * smoothstep(web, -0.5 * web, place.x.abs()) * smoothstep(0.02, 0.07, gap);
    }
    let mut all = [0.0; Bone::COUNT];
    all[Bone::Hips as usize] = lag;
    for (bone, weight) in bound.weights.0 {
        all[bone as usize] += (1.0 - lag) * (1.0 - across) * weight;
        all[bone.mirrored() as usize] += (1.0 - lag) * across * weight;
    }
    (vertex.joints, vertex.weights) = Weights::heaviest(&all).to_bytes();
}

/// Cloth that is shaded by a cover goes deeper under it, since each is simplified by itself.
fn sink_if_covered(vertex: &mut Vertex) {
    /// Metres.
    const DEPTH: f32 = 0.009;
    let is_upright = vertex.joints[0] <= Bone::Chest as u8;
    let away = vertex.position.with_y(0.0).normalize_or_zero();
    vertex.position -=
        f32::from(is_upright) * DEPTH * smoothstep(0.62, 0.45, vertex.openness) * away;
}

/// People look at faces and hands; and at the waist, hems and belts lie within millimetres of each other.
fn importance(vertex: &Vertex, hips: f32) -> f32 {
    match Bone::ALL[usize::from(vertex.joints[0])] {
        bone if bone.is_of_digit() => 5.0,
        Bone::Head => 4.0,
        Bone::LeftProp | Bone::RightProp => 0.6,
        Bone::Hips | Bone::Spine | Bone::Chest if vertex.position.y < hips + 0.25 => 4.0,
        _ => 1.0,
    }
}
