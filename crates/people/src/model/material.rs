//! What a surface is made of. The renderer and the glTF baker read the same values.

use glam::Vec3;

use super::Surface;
use crate::paint::{Cloth, Hair, Paintable, Skin, SurfacePoint};

/// How a surface is coloured and lit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Material {
    /// The body and the ears.
    Skin(Skin),
    /// Hair. It is two-sided.
    Hair(Hair),
    /// Garments and hats. They are two-sided, and darker inside.
    Cloth(Cloth),
}

impl Material {
    /// Whether the backs of triangles are to be drawn.
    pub fn is_two_sided(&self) -> bool {
        !matches!(self, Self::Skin(_))
    }
}

impl Paintable for Surface {
    fn triangles(&self) -> impl Iterator<Item = [SurfacePoint; 3]> {
        self.mesh.triangles.iter().map(|corners| {
            corners.map(|index| {
                let vertex = &self.mesh.vertices[index as usize];
                SurfacePoint {
                    position: vertex.position,
                    uv: vertex.uv,
                    pattern_uv: vertex.pattern_uv,
                    openness: vertex.openness,
                }
            })
        })
    }

    fn albedo(&self, point: SurfacePoint, texel: f32) -> Vec3 {
        match &self.material {
            Material::Skin(skin) => skin.albedo(point, texel),
            Material::Hair(hair) => hair.albedo(point.uv),
            Material::Cloth(cloth) => cloth.albedo(point),
        }
    }
}
