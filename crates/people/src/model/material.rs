//! What a surface is made of. The renderer and the glTF baker read the same values.

use glam::Vec4;

use super::{Surface, Vertex};
use crate::paint::{Cloth, Face, FacePaint, FaceRegion, Hair, Paintable, Skin, SurfacePoint};

/// How a surface is coloured and lit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Material {
    /// The body and the ears.
    Skin(Skin),
    /// The eyeballs, the inside of the mouth, or the lashes, which are two-sided.
    Face(Box<Face>),
    /// Hair. It is two-sided.
    Hair(Hair),
    /// Garments and hats. They are two-sided, and darker inside.
    Cloth(Cloth),
}

impl Material {
    /// Whether the backs of triangles are to be drawn.
    pub fn is_two_sided(&self) -> bool {
        match self {
            Self::Skin(_) => false,
            Self::Face(face) => face.0.region == FaceRegion::Lashes,
            Self::Hair(_) | Self::Cloth(_) => true,
        }
    }

    /// What is painted on it, if it is part of a head.
    pub(crate) fn face(&self) -> Option<&FacePaint> {
        match self {
            Self::Skin(Skin {
                face: Some(face), ..
            })
            | Self::Face(face) => Some(&face.0),
            _ => None,
        }
    }

    pub(crate) fn face_mut(&mut self) -> Option<&mut FacePaint> {
        match self {
            Self::Skin(Skin {
                face: Some(face), ..
            })
            | Self::Face(face) => Some(&mut face.0),
            _ => None,
        }
    }
}

impl From<&Vertex> for SurfacePoint {
    fn from(vertex: &Vertex) -> Self {
        Self {
            position: vertex.position,
            uv: vertex.uv,
            pattern_uv: vertex.pattern_uv,
            openness: vertex.openness,
            size: 0.0,
        }
    }
}

impl Paintable for Surface {
    fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
        let point = |index: u32| SurfacePoint::from(&self.mesh.vertices[index as usize]);
        self.mesh
            .triangles
            .iter()
            .map(move |corners| corners.map(point))
    }

    fn albedos(&self, points: &[SurfacePoint]) -> Vec<Vec4> {
        let each = points.iter().copied();
        match &self.material {
            Material::Skin(skin) => skin.albedos(points),
            Material::Face(face) => face.0.colours(each.map(|point| (point, glam::Vec3::ZERO))),
            Material::Hair(hair) => each
                .map(|point| hair.albedo(point.uv).extend(1.0))
                .collect(),
            Material::Cloth(cloth) => each.map(|point| cloth.albedo(point).extend(1.0)).collect(),
        }
    }
}
