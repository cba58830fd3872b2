//! Turns a model's parts into mesh nodes: packs their materials, and gathers their blend shapes.

use std::f32::consts::PI;

use glam::Vec3;

use super::atlas;
use super::clips::NamedClip;
use super::layer_shade;
use super::mesh_node::{Drive, Level, MeshNode, Shape};
use super::primitive::Primitive;
use super::skirts::{self, SkirtShapes};
use super::targets::{self, Morph};
use crate::body::Skeleton;
use crate::catalog::{Bone, Expression, FaceShape, Side};
use crate::model::{Material, Mesh, Model, Part, Surface, Vertex, VertexMorph};
use crate::motion::EyeAim;
use crate::paint::FaceRegion;

/// A shape that no clip gives this weight is left out.
const LEAST_WEIGHT: f32 = 0.02;
/// A morph leaves out a vertex that it moves by fewer metres than the first, and whose normal it changes by less than the second.
const LEAST_CHANGE: (f32, f32) = (1e-4, 0.03);

/// What meshes and their shapes may take at a θ of π/16, for a file with its textures and clips to stay within 5 MB.
const GEOMETRY_BYTES: f32 = 3_820_000.0;
/// With its share of vertices.
const TRIANGLE_BYTES: usize = 46;

/// A shape, and its morph on each of a part's surfaces.
type PartShape = (Shape, Vec<Morph>);

/// A node for each part that has triangles. Only `level` 0 has the face's shapes. With `has_springs`, skirts are bound to
/// their own bones and not straight to the legs.
pub(super) fn level(model: &Model, level: u32, clips: &[NamedClip], has_springs: bool) -> Level {
    let mut nodes = Vec::new();
    for (part, shapes) in model.parts.iter().zip(shapes(model, level, clips)) {
        let (shapes, mut morphs): (Vec<Shape>, Vec<Vec<Morph>>) = shapes.into_iter().unzip();
        let primitive = |(index, surface): (usize, &Surface)| Primitive {
            mesh: without_wisps(
                skirts::on_legs(surface, has_springs.then_some(&model.skeleton)),
                surface,
            ),
            morphs: morphs
                .iter_mut()
                .map(|morphs| std::mem::take(&mut morphs[index]))
                .collect(),
            ..Primitive::default()
        };
        let primitives = part.surfaces.iter().enumerate().map(primitive).collect();
        nodes.push(MeshNode {
            name: part.name.clone(),
            slot: part.slot.clone(),
            primitives,
            shapes,
        });
    }
    let primitives = nodes.iter_mut().flat_map(|node| &mut node.primitives);
    let members = primitives.zip(model.bake_materials(level));
    let materials = atlas::pack(
        members
            .filter(|(primitive, _)| !primitive.mesh.triangles.is_empty())
            .collect(),
    );
    let is_cloth = |primitive: &&mut Primitive| {
        !primitive.colours.is_empty() && materials[primitive.material].name == atlas::CLOTH
    };
    let mut clothes = Vec::from_iter(
        nodes
            .iter_mut()
            .flat_map(|node| &mut node.primitives)
            .filter(is_cloth),
    );
    let heights = [Bone::Spine, Bone::Head].map(|bone| model.skeleton.joint(bone).y);
    layer_shade::shade(&mut clothes, heights.into());
    for node in &mut nodes {
        let mut merged: Vec<Primitive> = materials.iter().map(|_| Primitive::default()).collect();
        for primitive in node
            .primitives
            .drain(..)
            .filter(|primitive| !primitive.mesh.triangles.is_empty())
        {
            merged[primitive.material].append(primitive);
        }
        node.primitives.extend(
            merged
                .into_iter()
                .filter(|primitive| !primitive.mesh.triangles.is_empty()),
        );
    }
    nodes.retain(|node| !node.primitives.is_empty());
    Level { nodes, materials }
}

/// A cut-out with a hard edge breaks single hairs into dashes.
fn without_wisps(mut mesh: Mesh, surface: &Surface) -> Mesh {
    if matches!(surface.material, Material::Hair(_)) {
        mesh.triangles
            .retain(|corners| mesh.vertices[corners[0] as usize].pattern_uv.y != 1.0);
    }
    mesh
}

/// Each part's. A skirt's have what room the rest leave them; and if even the fewest do not fit, the least used of the rest go.
fn shapes(model: &Model, level: u32, clips: &[NamedClip]) -> Vec<Vec<PartShape>> {
    let correctives = correctives(model, clips);
    let moves = |(_, morphs): &PartShape| morphs.iter().any(|morph| !morph.is_empty());
    let own = |part: &Part| {
        let acts = |surface: &Surface| {
            FaceShape::ALL
                .iter()
                .any(|shape| surface.morphs.contains_key(shape.name()))
        };
        match part.surfaces.iter().any(acts) {
            true if level == 0 => face_shapes(model, part),
            _ => correctives
                .iter()
                .map(|shape| on_part(shape, part))
                .filter(moves)
                .collect(),
        }
    };
    let mut all: Vec<Vec<PartShape>> = model.parts.iter().map(own).collect();
    let spent = |all: &[Vec<PartShape>]| {
        let morphs = all.iter().flatten().flat_map(|(_, morphs)| morphs);
        TRIANGLE_BYTES * model.triangle_count() + morphs.map(targets::bytes).sum::<usize>()
    };
    let room = (GEOMETRY_BYTES * (PI / 16.0 / model.theta).powi(2).max(1.0)) as usize;
    let skirt_shapes = SkirtShapes::new(model, clips, room.saturating_sub(spent(&all)));
    for (shapes, part) in all.iter_mut().zip(&model.parts) {
        shapes.extend(skirt_shapes.on_part(part).filter(moves));
    }
    let mut spare = Vec::from_iter(&correctives);
    spare.sort_by(|a, b| total_weight(b).total_cmp(&total_weight(a)));
    while spent(&all) > room
        && let Some(least_used) = spare.pop()
    {
        all.iter_mut()
            .for_each(|shapes| shapes.retain(|(shape, _)| shape.name != least_used.name));
    }
    all
}

fn total_weight(shape: &Shape) -> f32 {
    match &shape.drive {
        Drive::Keyed(weights) => weights.iter().flatten().sum(),
        _ => 0.0,
    }
}

/// Those that the clips use, but for a skirt's, which are made anew.
fn correctives(model: &Model, clips: &[NamedClip]) -> Vec<Shape> {
    let kept = model
        .correctives
        .iter()
        .filter(|corrective| !corrective.is_of_skirt());
    let shapes = kept.filter_map(|corrective| {
        let keys = |(_, clip): &NamedClip| {
            clip.poses
                .iter()
                .map(|pose| corrective.driver.weight(pose))
                .collect()
        };
        let weights: Vec<Vec<f32>> = clips.iter().map(keys).collect();
        let is_used = weights
            .iter()
            .flatten()
            .any(|&weight| weight >= LEAST_WEIGHT);
        is_used.then(|| Shape {
            name: corrective.name.clone(),
            drive: Drive::Keyed(weights),
        })
    });
    shapes.collect()
}

fn on_part(shape: &Shape, part: &Part) -> PartShape {
    let morph = |surface: &Surface| {
        surface
            .morphs
            .get(&shape.name)
            .map_or(Morph::new(), |morph| seen(morph, true))
    };
    (shape.clone(), part.surfaces.iter().map(morph).collect())
}

fn seen(morph: &VertexMorph, keeps_normals: bool) -> Morph {
    let changes = morph.changes().map(|(vertex, position, normal)| {
        (
            vertex,
            position,
            if keeps_normals { normal } else { Vec3::ZERO },
        )
    });
    changes
        .filter(|(_, position, normal)| {
            position.length() >= LEAST_CHANGE.0 || normal.length() >= LEAST_CHANGE.1
        })
        .collect()
}

/// The 52 shapes, the visemes and the five expressions. A part that has any has them all, so that one list of weights
/// drives every part.
fn face_shapes(model: &Model, part: &Part) -> Vec<PartShape> {
    let single = FaceShape::ALL.into_iter().map(|shape| {
        let mut expression = Expression::NEUTRAL;
        expression[shape] = 1.0;
        (shape.name(), expression, Drive::Face(shape))
    });
    let mixes = model
        .mixes
        .iter()
        .map(|&(name, expression)| (name, expression, Drive::Mix));
    let shape = |(name, expression, drive): (&str, Expression, Drive)| {
        let mixed = |surface: &Surface| {
            if matches!(&surface.material, Material::Face(face) if face.0.region == FaceRegion::Eyes)
            {
                return turned_eyes(
                    &surface.mesh,
                    &model.skeleton,
                    EyeAim::of_shapes(expression),
                );
            }
            let morphs = expression
                .shapes()
                .filter_map(|(shape, weight)| Some((surface.morphs.get(shape.name())?, weight)));
            // Nobody sees the shading of a lash or a whisker change.
            seen(&VertexMorph::sum(morphs), !surface.material.is_two_sided())
        };
        (
            Shape {
                name: name.into(),
                drive,
            },
            part.surfaces.iter().map(mixed).collect(),
        )
    };
    single.chain(mixes).map(shape).collect()
}

/// The game turns eyeballs by their bones. A face tracker sets only shapes, so in a file those turn them too.
fn turned_eyes(eyeballs: &Mesh, skeleton: &Skeleton, aim: EyeAim) -> Morph {
    let change = |(index, vertex): (u32, &Vertex)| {
        let bone = Bone::ALL[usize::from(vertex.joints[0])];
        let turn = aim.rotation(
            bone.side()
                .filter(|_| bone.on(Side::Left) == Bone::LeftEye)?,
        );
        let offset = vertex.position - skeleton.joint(bone);
        (!turn.is_near_identity()).then(|| {
            (
                index,
                turn * offset - offset,
                turn * vertex.normal - vertex.normal,
            )
        })
    };
    (0..).zip(&eyeballs.vertices).filter_map(change).collect()
}
