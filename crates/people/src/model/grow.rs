//! Putting a whole person together.

use super::headgear::Headgear;
use super::{Dressed, Model, ModelError};
use crate::body::Body;
use crate::catalog::{BoneSet, Catalog};
use crate::character::Look;

impl Model {
    /// Grows someone with all that they wear. Skin and clothes that nobody could see are left out.
    pub fn grow(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        Ok(Dressed::grow(catalog, look, theta)?.finish(catalog, look))
    }

    /// Grows the whole skin and the face alone.
    pub fn bare(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        Self::grow(
            catalog,
            &Look {
                worn: Vec::new(),
                ..look.clone()
            },
            theta,
        )
    }

    /// Grows only what is worn on the head, with nobody under it.
    pub fn headwear(catalog: &Catalog, look: &Look, theta: f32) -> Self {
        let body = Body::new(&catalog.shapes, &look.weights);
        let Headgear {
            worn, hair_joints, ..
        } = Headgear::grow(
            &catalog.shapes,
            &body,
            &body.head(&catalog.shapes),
            (&Default::default(), &[]),
            look,
            theta,
        );
        Self {
            skeleton: body.skeleton().with_joints(&hair_joints),
            theta,
            parts: worn,
            correctives: Vec::new(),
            mixes: Vec::new(),
            style: crate::motion::Style::in_clips(body.dials()),
            equipment: Default::default(),
            warnings: Vec::new(),
        }
    }

    /// The bones that any vertex follows.
    pub fn bones_in_use(&self) -> BoneSet {
        let meshes = self
            .parts
            .iter()
            .flat_map(|part| &part.surfaces)
            .map(|surface| &surface.mesh);
        BoneSet::of_joints(
            meshes
                .flat_map(|mesh| &mesh.vertices)
                .flat_map(|vertex| vertex.joints),
        )
    }

    /// The triangles in all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts
            .iter()
            .flat_map(|part| &part.surfaces)
            .map(|surface| surface.mesh.triangles.len())
            .sum()
    }
}
