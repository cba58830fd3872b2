//! A person after each step of the method, to show what that step adds.

use glam::Vec3;

use super::{Material, Mesh, Model, ModelError, Part, Skin, Surface, Vertex};
use crate::body::{Body, Resolution, Skeleton};
use crate::catalog::{ANATOMY_FILE, Catalog};
use crate::character::Look;
use crate::mesher::{self, SkinnedMesh};

const CLAY: Vec3 = Vec3::new(0.36, 0.36, 0.37);

/// The five versions of the method, each built on the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Version {
    /// A capsule for each bone.
    Capsules,
    /// The capsules as one smooth distance field, with skin weights.
    Field,
    /// Layered heightmaps on the bones.
    Heightmaps,
    /// A painted face, and ears.
    Face,
    /// Clothes, hair and a hat.
    Clothes,
}

impl Version {
    /// In order.
    pub const ALL: [Self; 5] = [
        Self::Capsules,
        Self::Field,
        Self::Heightmaps,
        Self::Face,
        Self::Clothes,
    ];
}

impl Model {
    /// Grows someone only as far as a version of the method. Versions before the face are plain grey.
    pub fn version(
        catalog: &Catalog,
        look: &Look,
        theta: f32,
        version: Version,
    ) -> Result<Self, ModelError> {
        let clay = Material::Skin(Skin::plain(CLAY));
        let body = Body::new(&catalog.shapes, &look.weights);
        let field = || body.field(&catalog.shapes, Resolution::for_theta(theta));
        let grown = match version {
            Version::Capsules => mesher::capsules(&field(), theta),
            Version::Field => mesher::mesh(&field().joined_capsules(), theta),
            Version::Heightmaps => {
                let mut model = Self::bare(catalog, look, theta)?;
                model
                    .parts
                    .iter_mut()
                    .flat_map(|part| &mut part.surfaces)
                    .for_each(|surface| surface.material = clay.clone());
                return Ok(model);
            }
            Version::Face => return Self::bare(catalog, look, theta),
            Version::Clothes => return Self::grow(catalog, look, theta),
        };
        let mesh = Mesh::untextured(grown.map_err(|cause| ModelError {
            file: ANATOMY_FILE.into(),
            cause,
        })?);
        let parts = vec![Part {
            name: "body".into(),
            slot: None,
            surfaces: vec![Surface::new(mesh, clay)],
        }];
        Ok(Self::of_parts(body.skeleton().clone(), theta, parts))
    }

    /// A model of these parts, with no correctives or warnings.
    pub(crate) fn of_parts(skeleton: Skeleton, theta: f32, parts: Vec<Part>) -> Self {
        Self {
            skeleton,
            theta,
            parts,
            correctives: Vec::new(),
            mixes: Vec::new(),
            style: crate::motion::Style::PLAIN,
            equipment: Default::default(),
            warnings: Vec::new(),
        }
    }
}

impl Mesh {
    pub(crate) fn untextured(grown: SkinnedMesh) -> Self {
        let vertices = grown.vertices.iter().map(|vertex| {
            let (joints, weights) = vertex.weights.to_bytes();
            let normal = Vec3::from(vertex.normal);
            let tangent = normal.any_orthonormal_vector().extend(1.0).into();
            Vertex {
                position: vertex.position.into(),
                normal,
                tangent,
                joints,
                weights,
                openness: 1.0,
                ..Vertex::default()
            }
        });
        Self {
            vertices: vertices.collect(),
            triangles: grown.triangles,
        }
    }
}
