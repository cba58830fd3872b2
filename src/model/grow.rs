//! Putting a whole person together.

use super::garment::Outfit;
use super::headgear::Headgear;
use super::{Model, Part, atlas, corrective, skin};
use crate::body::{Body, Resolution};
use crate::catalog::{ANATOMY_FILE, Catalog};
use crate::character::Look;
use crate::mesher::{self, MeshError};

/// Why a person could not be grown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ModelError {
    /// The shape file at fault.
    pub file: String,
    /// What is wrong with it.
    pub cause: MeshError,
}

impl Model {
    /// Grows someone with all that they wear. Skin and clothes that nobody could see are left out.
    pub fn grow(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        let shapes = &catalog.shapes;
        let body = Body::new(shapes, &look.weights);
        let resolution = Resolution::for_theta(theta);
        let field = body.field(shapes, resolution);
        let mut outfit = Outfit::fit(catalog, &look.worn, &field, theta);
        let mut shell =
            mesher::shell(&field, theta).map_err(|cause| ModelError { file: ANATOMY_FILE.into(), cause })?;

        outfit.cover(&mut shell);

        let (skin, clothes) = (atlas::mesh(&shell, &field, &field), outfit.parts());
        let dressed = clothes.iter().flat_map(|part| &part.surfaces).map(|surface| &surface.mesh);
        let headgear = Headgear::grow(shapes, &body, dressed.chain([&skin]), look, theta);
        let mut parts = headgear.body_and_face(skin);
        skin::add_maps(catalog, look, resolution, &mut parts[0]);
        parts.extend(clothes.into_iter().chain(headgear.worn));
        let bends = if resolution == Resolution::Near { shapes.anatomy.correctives.as_slice() } else { &[] };
        let is_meshed = |part: &Part| part.name == "body" || outfit.has(&part.name);
        let correctives = corrective::grow(bends, &field, &parts, is_meshed);
        Ok(Self { skeleton: headgear.skeleton, theta, parts, correctives, warnings: outfit.faults })
    }

    /// Grows the whole skin and the face alone.
    pub fn bare(catalog: &Catalog, look: &Look, theta: f32) -> Result<Self, ModelError> {
        Self::grow(catalog, &Look { worn: Vec::new(), ..look.clone() }, theta)
    }

    /// The triangles in all parts.
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().flat_map(|part| &part.surfaces).map(|surface| surface.mesh.triangles.len()).sum()
    }
}
