//! Applies a model's corrective morphs on the CPU, each frame.
//!
//! The vertices that any corrective moves are put first in the model's buffer, so one short upload
//! updates them all and the shaders need no morph support.

use flaneur_people::model::{Corrective, Driver, Model, Vertex, VertexMorph};
use flaneur_people::motion::Pose;

/// Below this weight a corrective moves nothing by a visible amount.
const LEAST_WEIGHT: f32 = 0.004;

/// The vertices of a model that correctives move, at rest, and those correctives.
#[derive(Default)]
pub(super) struct Correctives {
    rest: Vec<Vertex>,
    correctives: Vec<(Driver, Vec<VertexMorph>)>,
    /// Each vertex's place in the buffer; empty if all are in the model's own order.
    index_of: Vec<u32>,
}

impl Correctives {
    /// Reorders `vertices`, which holds all of the model's surfaces in turn, and `triangles` to match.
    pub(super) fn new(
        model: &Model,
        vertices: &mut Vec<Vertex>,
        triangles: &mut [[u32; 3]],
    ) -> Self {
        if model.correctives.is_empty() {
            return Self::default();
        }
        let surfaces = || model.parts.iter().flat_map(|part| &part.surfaces);
        let sizes = surfaces().map(|surface| surface.mesh.vertices.len() as u32);
        let firsts: Vec<u32> = sizes
            .scan(0, |next, size| Some(std::mem::replace(next, *next + size)))
            .collect();
        let morphs_of = |corrective: &Corrective| -> Vec<(&VertexMorph, u32)> {
            let placed = surfaces().zip(&firsts);
            placed
                .filter_map(|(surface, &first)| {
                    Some((surface.morphs.get(&corrective.name)?, first))
                })
                .collect()
        };
        let mut is_moved = vec![false; vertices.len()];
        for (morph, first) in model.correctives.iter().flat_map(morphs_of) {
            morph
                .vertices()
                .for_each(|vertex| is_moved[(first + vertex) as usize] = true);
        }
        let (moved, still): (Vec<usize>, Vec<usize>) =
            (0..vertices.len()).partition(|&vertex| is_moved[vertex]);
        let mut index_of = vec![0; vertices.len()];
        (0..)
            .zip(moved.iter().chain(&still))
            .for_each(|(new, &old)| index_of[old] = new);
        *vertices = moved
            .iter()
            .chain(&still)
            .map(|&old| vertices[old])
            .collect();
        triangles
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = index_of[*corner as usize]);

        let correctives = model.correctives.iter().map(|corrective| {
            let morphs = morphs_of(corrective).into_iter();
            let morphs = morphs.map(|(morph, first)| {
                morph.renumbered(|vertex| index_of[(first + vertex) as usize])
            });
            (corrective.driver, morphs.collect())
        });
        Self {
            rest: vertices[..moved.len()].to_vec(),
            correctives: correctives.collect(),
            index_of,
        }
    }

    /// Takes a reshaped model, which has the same triangles, as the new rest pose. Returns its
    /// whole vertex buffer, in this order.
    pub(super) fn reshape(&mut self, model: &Model) -> Vec<Vertex> {
        let surfaces = || {
            model
                .parts
                .iter()
                .flat_map(|part| &part.surfaces)
                .map(|surface| &surface.mesh.vertices[..])
        };
        let mut vertices = surfaces().collect::<Vec<_>>().concat();
        for (vertex, &index) in surfaces().flatten().zip(&self.index_of) {
            vertices[index as usize] = *vertex;
        }
        let moved = self.rest.len();
        self.rest.copy_from_slice(&vertices[..moved]);
        vertices
    }

    /// The place in the buffer of a vertex, by its index among all of the model's surfaces in turn.
    pub(super) fn place_of(&self, vertex: usize) -> usize {
        self.index_of
            .get(vertex)
            .map_or(vertex, |&place| place as usize)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The corrected vertices for a pose, to be uploaded over the start of the buffer.
    pub(super) fn vertices(&self, pose: &Pose) -> Vec<Vertex> {
        let mut vertices = self.rest.clone();
        for (driver, morphs) in &self.correctives {
            let weight = driver.weight(pose);
            morphs
                .iter()
                .filter(|_| weight > LEAST_WEIGHT)
                .for_each(|morph| morph.apply(weight, &mut vertices));
        }
        vertices
            .iter_mut()
            .for_each(|vertex| vertex.normal = vertex.normal.normalize_or_zero());
        vertices
    }
}
