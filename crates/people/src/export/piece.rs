//! A part of a model, made ready to be a mesh node: its surfaces baked, and its blend shapes gathered.

use std::borrow::Cow;
use std::thread;

use gltf_json as gltf;
use gltf_json::{Index, Node, Skin};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::document::Document;
use super::maps::Maps;
use super::{ExportError, expressions, material, primitive, targets};
use crate::model::{Driver, Mesh, Model, VertexMorph};

const FACE: &str = "face";

pub(super) struct Piece<'a> {
    pub name: &'a str,
    slot: Option<&'a str>,
    /// 0 for the finest.
    level: u32,
    pub sheets: Vec<Sheet<'a>>,
    pub shapes: Vec<Shape>,
}

/// What becomes one primitive.
pub(super) struct Sheet<'a> {
    pub mesh: Cow<'a, Mesh>,
    pub maps: Maps,
}

/// One blend shape.
pub(super) struct Shape {
    pub name: String,
    /// What clips drive it by. An expression has nothing.
    pub driver: Option<Driver>,
    /// For each sheet; those past the end stay as they are.
    pub morphs: Vec<VertexMorph>,
}

/// A piece for each part that has triangles. Surfaces are baked side by side.
pub(super) fn of_model(model: &Model, level: u32) -> Result<Vec<Piece<'_>>, ExportError> {
    let surfaces = || model.parts.iter().flat_map(|part| &part.surfaces);
    let texel = super::maps::cloth_texel(surfaces());
    let (baked, acting) = thread::scope(|scope| {
        let baking =
            scope.spawn(|| side_by_side(surfaces(), |surface| Maps::of(surface, texel, level)));
        let acting = (level == 0)
            .then(|| expressions::Acting::of(model))
            .flatten();
        (
            baking
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            acting,
        )
    });
    let mut baked = baked
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .into_iter();
    let mut pieces = Vec::new();
    for part in &model.parts {
        let drawn = part
            .surfaces
            .iter()
            .zip(&mut baked)
            .filter(|(surface, _)| !surface.mesh.triangles.is_empty());
        let (surfaces, sheets): (Vec<_>, _) = drawn
            .map(|(surface, maps)| {
                (
                    surface,
                    Sheet {
                        mesh: Cow::Borrowed(&surface.mesh),
                        maps,
                    },
                )
            })
            .unzip();
        let shapes = model.correctives.iter().map(|corrective| Shape {
            name: corrective.name.clone(),
            driver: Some(corrective.driver),
            morphs: surfaces
                .iter()
                .map(|surface| {
                    surface
                        .morphs
                        .get(&corrective.name)
                        .cloned()
                        .unwrap_or_default()
                })
                .collect(),
        });
        let moves = |shape: &Shape| {
            shape
                .morphs
                .iter()
                .any(|morph| morph.vertices().next().is_some())
        };
        pieces.push(Piece {
            name: &part.name,
            slot: part.slot.as_deref(),
            level,
            sheets,
            shapes: shapes.filter(moves).collect(),
        });
    }
    if let Some(acting) = acting {
        // A model has no face of its own where hair hides the ears.
        if pieces.get(1).is_none_or(|piece| piece.name != FACE) {
            pieces.insert(
                1,
                Piece {
                    name: FACE,
                    ..pieces[0].absent(level)
                },
            );
        }
        let (body, rest) = pieces.split_at_mut(1);
        acting.add_to(&mut body[0], &mut rest[0])?;
    }
    pieces.retain(|piece| !piece.sheets.is_empty());
    Ok(pieces)
}

/// Works on each of a few large jobs on a thread of its own, and gives the results in order.
pub(super) fn side_by_side<J: Send, T: Send>(
    jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let work = &work;
    thread::scope(|scope| {
        let workers: Vec<_> = jobs.map(|job| scope.spawn(move || work(job))).collect();
        workers
            .into_iter()
            .map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    })
}

impl Piece<'_> {
    /// The same part at a level of detail that leaves it out.
    pub fn absent(&self, level: u32) -> Self {
        Self {
            name: self.name,
            slot: self.slot,
            level,
            sheets: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// What drives each blend shape, if the clips drive any.
    pub fn drivers(&self) -> Option<Vec<Option<Driver>>> {
        let drivers: Vec<_> = self.shapes.iter().map(|shape| shape.driver).collect();
        drivers.iter().any(Option::is_some).then_some(drivers)
    }

    pub fn add(
        &self,
        document: &mut Document,
        skin: Index<Skin>,
    ) -> Result<Index<Node>, ExportError> {
        let name = if self.level == 0 {
            self.name.into()
        } else {
            format!("{}_LOD{}", self.name, self.level)
        };
        let mut primitives = Vec::new();
        for (index, Sheet { mesh, maps }) in self.sheets.iter().enumerate() {
            let still = VertexMorph::default();
            let target = |shape: &Shape| {
                targets::add(
                    document,
                    shape.morphs.get(index).unwrap_or(&still),
                    mesh.vertices.len(),
                )
            };
            let targets: Vec<_> = self.shapes.iter().map(target).collect();
            let material = material::add(document, &name, maps);
            let primitive = primitive::add(document, mesh, maps, material);
            primitives.push(gltf::mesh::Primitive {
                targets: (!targets.is_empty()).then_some(targets),
                ..primitive
            });
        }
        let names: Vec<&str> = self
            .shapes
            .iter()
            .map(|shape| shape.name.as_str())
            .collect();
        let extras = (!names.is_empty())
            .then(|| to_raw_value(&json!({ "targetNames": names })))
            .transpose()?;
        let mesh = gltf::Mesh {
            name: Some(name.clone()),
            primitives,
            weights: None,
            extensions: None,
            extras,
        };
        let mesh = (!self.sheets.is_empty()).then(|| document.root.push(mesh));
        let extras = self
            .slot
            .map(|slot| to_raw_value(&json!({ "slot": slot })))
            .transpose()?;
        Ok(document.root.push(Node {
            name: Some(name),
            mesh,
            skin: mesh.map(|_| skin),
            extras,
            ..Node::default()
        }))
    }
}
