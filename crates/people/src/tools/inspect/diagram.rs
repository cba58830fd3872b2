//! Grows a person for inspection: at an earlier stage of the method, without some layers, or coloured as a diagram.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec3A};

use super::{Audit, Flaw, Fronts, tints};
use crate::body::{Body, Field, Resolution};
use crate::catalog::{ANATOMY_FILE, Bone, Catalog};
use crate::character::{Character, Look};
use crate::mesher::{self, MeshError, Quality, SkinnedMesh};
use crate::model::{Mesh, Model, ModelError, Part, Surface, Version, Vertex};
use crate::motion::Pose;

/// Metres.
const SEAM_WIDTH: f32 = 0.004;
/// The displacement, in metres, at which a corrective is drawn fully red.
const LONGEST_MOVE: f32 = 0.03;

/// What a model's colours show.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Diagram {
    /// Its own materials.
    Plain,
    /// The mesher's work up to a step.
    Fronts(Arc<Fronts>, usize),
    /// Each chain's share of the skin, and the seams between them.
    Seams,
    /// One bone's weight, or a colour for every bone.
    Weights(Option<Bone>),
    /// Checks over each texture atlas.
    Uvs,
    /// The bare body without some of [`DiagramOptions::LAYERS`], and the depth of one of them.
    Layers {
        peeled: [bool; 3],
        depth_of: Option<usize>,
    },
    /// How far correctives move each vertex at the most.
    Correctives,
    /// Folds and poke-through in a pose.
    Flaws(Box<Pose>),
}

/// How someone is to be shown.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct DiagramOptions {
    pub version: Version,
    pub diagram: Diagram,
    pub correctives: bool,
}

/// Measurements of an inspected model.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Measurements {
    pub theta: f32,
    pub triangles: usize,
    /// Of the whole bare skin at that θ.
    pub skin: Quality,
    /// Only under [`Diagram::Flaws`].
    pub flaws: Vec<Flaw>,
}

impl DiagramOptions {
    /// The layers over the slender base, innermost first, each with the depth in metres that is drawn fully red.
    pub const LAYERS: [(&str, f32); 3] = [("bone", 0.012), ("muscle", 0.03), ("fat", 0.06)];

    /// Grows the model and measures it. [`Diagram::Fronts`] shows an unfinished mesh, and so gives no measurements.
    pub fn grow(
        &self,
        catalog: &Catalog,
        character: &Character,
        theta: f32,
    ) -> Result<(Model, Option<Measurements>), ModelError> {
        if let Diagram::Fronts(fronts, step) = &self.diagram {
            return Ok((fronts.model(*step), None));
        }
        let failed = |cause| ModelError {
            file: ANATOMY_FILE.into(),
            cause,
        };
        // In the game, skin is never shown without underwear.
        let is_undressed = self.version == Version::Face;
        let look = if is_undressed {
            character.undressed(catalog).look(catalog)
        } else {
            character.look(catalog)
        };
        let look = &if let Diagram::Layers { peeled, .. } = self.diagram {
            peel(&look, peeled)
        } else {
            look
        };
        let field = |look: &Look| {
            Body::new(&catalog.shapes, &look.weights)
                .field(&catalog.shapes, Resolution::for_theta(theta))
        };
        let skin = if self.version == Version::Field {
            field(look).joined_capsules()
        } else {
            field(look)
        };
        let mut model = match &self.diagram {
            Diagram::Seams => seams(catalog, look, &skin, theta).map_err(failed)?,
            Diagram::Layers { .. } => Model::version(catalog, look, theta, Version::Heightmaps)?,
            _ if is_undressed => Model::grow(catalog, look, theta)?,
            _ => Model::version(catalog, look, theta, self.version)?,
        };
        let triangles = model.triangle_count();
        if !self.correctives {
            model.correctives.clear();
        }
        let mut flaws = Vec::new();
        match &self.diagram {
            Diagram::Plain
            | Diagram::Fronts(..)
            | Diagram::Seams
            | Diagram::Layers { depth_of: None, .. } => {}
            Diagram::Uvs => {
                surfaces(&mut model).for_each(|surface| surface.material = tints::checks())
            }
            &Diagram::Weights(bone) => tint(&mut model, |_, _, vertex| weight_tint(vertex, bone)),
            &Diagram::Layers {
                depth_of: Some(layer),
                ..
            } => {
                let beneath = field(&peel(look, std::array::from_fn(|each| each == layer)));
                let depth =
                    |point: Vec3A| beneath.sample(point).distance - skin.sample(point).distance;
                let on_left = |point: Vec3| point.with_x(point.x.abs()).into();
                tint(&mut model, |_, _, vertex| {
                    tints::heat(depth(on_left(vertex.position)) / Self::LAYERS[layer].1)
                });
            }
            Diagram::Correctives => {
                let mut moves: Vec<_> = surfaces(&mut model)
                    .map(|each| vec![0.0_f32; each.mesh.vertices.len()])
                    .collect();
                let numbered = model
                    .parts
                    .iter()
                    .flat_map(|part| &part.surfaces)
                    .enumerate();
                for (surface, morph) in numbered
                    .flat_map(|(index, each)| each.morphs.values().map(move |morph| (index, morph)))
                {
                    let mut changes = vec![Vertex::default(); moves[surface].len()];
                    morph.apply(1.0, &mut changes);
                    moves[surface]
                        .iter_mut()
                        .zip(changes)
                        .for_each(|(most, change)| *most = most.max(change.position.length()));
                }
                tint(&mut model, |surface, vertex, _| {
                    tints::heat(moves[surface][vertex] / LONGEST_MOVE)
                });
            }
            Diagram::Flaws(pose) => {
                flaws = Audit::new(&model).in_pose(pose, "");
                mark(&mut model, &flaws);
            }
        }
        let skin = Quality::of(&mesher::mesh(&skin, theta).map_err(failed)?, &skin);
        Ok((
            model,
            Some(Measurements {
                theta,
                triangles,
                skin,
                flaws,
            }),
        ))
    }
}

/// Removes layers by adding the morph targets `without bone`, `without muscle` and `without fat`.
fn peel(look: &Look, peeled: [bool; 3]) -> Look {
    let layers = DiagramOptions::LAYERS
        .into_iter()
        .zip(peeled)
        .filter(|&(_, is_peeled)| is_peeled);
    let mut look = look.clone();
    look.weights
        .extend(layers.map(|((name, _), _)| (format!("without {name}"), 1.0)));
    look
}

fn surfaces(model: &mut Model) -> impl Iterator<Item = &mut Surface> {
    model.parts.iter_mut().flat_map(|part| &mut part.surfaces)
}

/// `of` is given the index of a surface in the model, of a vertex in that, and the vertex.
fn tint(model: &mut Model, of: impl Fn(usize, usize, &Vertex) -> tints::Tint) {
    for (surface, Surface { mesh, material, .. }) in surfaces(model).enumerate() {
        *material = tints::wheel();
        for (index, vertex) in mesh.vertices.iter_mut().enumerate() {
            tints::tint(vertex, of(surface, index, vertex));
        }
    }
}

fn weight_tint(vertex: &Vertex, only: Option<Bone>) -> tints::Tint {
    let shares = vertex
        .joints
        .into_iter()
        .zip(vertex.weights.map(|weight| f32::from(weight) / 255.0));
    match only {
        Some(bone) => tints::heat(
            shares
                .filter(|&(joint, _)| joint == bone as u8)
                .map(|(_, share)| share)
                .sum(),
        ),
        None => shares
            .map(|(joint, share)| tints::distinct(joint.into()) * share)
            .sum(),
    }
}

/// Pales every part to a shade of its own, and turns flawed triangles red, or yellow for folds.
fn mark(model: &mut Model, flaws: &[Flaw]) {
    let hue = |flaw: &Flaw| tints::hue(if flaw.through.is_some() { 0.0 } else { 0.14 });
    let marked: BTreeMap<usize, tints::Tint> = flaws
        .iter()
        .flat_map(|flaw| {
            flaw.triangles
                .iter()
                .map(move |&triangle| (triangle, hue(flaw)))
        })
        .collect();
    tint(model, |surface, _, _| {
        tints::hue(0.4 + 0.4 * (0.382 * surface as f32).fract()) * (0.1 * surface.min(1) as f32)
    });
    let mut numbers = 0..;
    for Surface { mesh, .. } in surfaces(model) {
        for (corners, number) in mesh.triangles.iter().zip(&mut numbers) {
            for (&corner, &tint) in corners
                .iter()
                .flat_map(|corner| Some(corner).zip(marked.get(&number)))
            {
                tints::tint(&mut mesh.vertices[corner as usize], tint);
            }
        }
    }
}

/// The skin with a tint for each chain, and a line wherever two meet.
fn seams(catalog: &Catalog, look: &Look, field: &Field, theta: f32) -> Result<Model, MeshError> {
    let shell = mesher::shell(field, theta)?;
    let whole = Mesh::untextured(SkinnedMesh::new(&shell, field, field).with_mirror_image());
    let mut faces = Mesh::default();
    let mut owners = BTreeMap::new();
    let mut seams = Vec::new();
    for (&[a, b, c], &owner) in whole.triangles.iter().zip(shell.owners.iter().cycle()) {
        let vertex = |corner: u32| whole.vertices[corner as usize];
        tints::add_face(
            &mut faces,
            [a, b, c].map(vertex),
            0.6 * tints::distinct(owner.into()),
        );
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if owners
                .insert((from.min(to), from.max(to)), owner)
                .is_some_and(|other| other != owner)
            {
                seams.push([from, to].map(vertex));
            }
        }
    }
    let surfaces = vec![
        Surface::new(faces, tints::wheel()),
        tints::lines(seams, SEAM_WIDTH, Vec3::splat(0.01)),
    ];
    let skeleton = Body::new(&catalog.shapes, &look.weights).skeleton().clone();
    Ok(Model::of_parts(
        skeleton,
        theta,
        vec![Part {
            name: "body".into(),
            slot: None,
            surfaces,
        }],
    ))
}
