//! The mesher at work on the left half of a body, to be shown a step at a time.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::tints;
use crate::body::{Body, Resolution, Skeleton};
use crate::catalog::Catalog;
use crate::character::Look;
use crate::mesher::{self, MeshError, SkinnedMesh};
use crate::model::{Mesh, Model, Part, Surface};

/// Metres.
const EDGE_WIDTH: f32 = 0.0012;
const FRONT_WIDTH: f32 = 0.006;

/// The triangles that the fronts leave, in order and before any are refined.
#[derive(Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Fronts {
    skeleton: Skeleton,
    theta: f32,
    mesh: Mesh,
    /// The chain that each triangle lies on.
    owners: Vec<u8>,
    chains: Vec<String>,
    /// How many triangles there are after each step: a ring of a front, or a patch round branches.
    steps: Vec<usize>,
}

impl Fronts {
    pub fn new(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, MeshError> {
        let body = Body::new(&catalog.shapes, &look.weights);
        let field = body.field(&catalog.shapes, Resolution::for_theta(theta));
        let (shell, steps) = mesher::fronts(&field, theta)?;
        let mesh = Mesh::untextured(SkinnedMesh::new(&shell, &field, &field));
        let chains = field
            .chains
            .iter()
            .map(|chain| chain.layout.name.clone())
            .collect();
        Ok(Self {
            skeleton: body.skeleton().clone(),
            theta,
            mesh,
            owners: shell.owners,
            chains,
            steps,
        })
    }

    /// How many steps there are.
    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// The chain that a step covers. Steps count from 0.
    pub fn chain(&self, step: usize) -> &str {
        &self.chains[usize::from(self.owners[self.steps[step].saturating_sub(1)])]
    }

    /// The triangles up to the end of a step, tinted by chain, with the open fronts picked out.
    pub(super) fn model(&self, step: usize) -> Model {
        let triangles = &self.mesh.triangles[..self.steps[step]];
        let newest = step.checked_sub(1).map_or(0, |before| self.steps[before]);
        let vertex = |corner: u32| self.mesh.vertices[corner as usize];
        let mut faces = Mesh::default();
        let mut uses = BTreeMap::<[u32; 2], u8>::new();
        for (index, (&[a, b, c], &owner)) in triangles.iter().zip(&self.owners).enumerate() {
            let tint = tints::distinct(owner.into()) * if index < newest { 0.3 } else { 1.0 };
            tints::add_face(&mut faces, [a, b, c].map(vertex), tint);
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *uses.entry([from.min(to), from.max(to)]).or_default() += 1;
            }
        }
        let is_front = |edge: &[u32; 2]| {
            uses[edge] == 1 && edge.iter().any(|&end| vertex(end).position.x != 0.0)
        };
        let (fronts, edges): (BTreeSet<_>, BTreeSet<_>) = uses.keys().copied().partition(is_front);
        let lines = |edges: BTreeSet<[u32; 2]>, width, colour| {
            tints::lines(
                edges.into_iter().map(|edge| edge.map(vertex)),
                width,
                colour,
            )
        };
        let surfaces = vec![
            Surface::new(faces, tints::wheel()),
            lines(edges, EDGE_WIDTH, Vec3::splat(0.02)),
            lines(fronts, FRONT_WIDTH, Vec3::new(1.0, 0.42, 0.02)),
        ];
        Model::of_parts(
            self.skeleton.clone(),
            self.theta,
            vec![Part {
                name: "body".into(),
                slot: None,
                surfaces,
            }],
        )
    }
}
