//! A character and a θ, to meshes and materials.

pub(crate) mod anchored;
mod atlas;
mod baked;
pub(crate) mod cloth;
mod corrective;
mod dressed;
mod driver;
mod ears;
mod error;
mod expression;
mod face;
pub(crate) mod garment;
mod grow;
mod hair;
mod hat;
mod head;
mod headgear;
mod layering;
mod material;
mod mesh;
pub(crate) mod miniature;
mod morph;
mod pieces;
mod props;
mod skin;
mod soft_flesh;
mod tangents;
mod twist;
pub(crate) mod version;
mod whiskers;

use crate::body::Skeleton;
pub use crate::paint::{Cloth, Face, Hair, PackedPicture, Skin};
#[cfg(feature = "transfer")]
use crate::transfer::{As, Shared};
pub use baked::BakedMaterial;
pub use corrective::Corrective;
pub use dressed::Dressed;
pub use driver::Driver;
pub use error::ModelError;
#[cfg(feature = "tools")]
pub(crate) use garment::UncutSurface;
pub use material::Material;
pub use mesh::{Mesh, Vertex};
pub use morph::VertexMorph;
pub(crate) use tangents::tangents;
#[cfg(any(test, feature = "tools"))]
pub(crate) use version::Version;

/// One person at one level of detail, in the rest pose.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Model {
    /// Where the joints lie.
    pub skeleton: Skeleton,
    /// The detail it was grown at: radians between neighbouring faces of a torso-sized cylinder.
    pub theta: f32,
    /// Innermost first.
    pub parts: Vec<Part>,
    /// What drives the surfaces' morphs that mend bent joints and hang cloth. Only near levels of detail have any.
    pub correctives: Vec<Corrective>,
    /// The mixes of the face's morphs that an export gives shapes of their own: the visemes, and five expressions.
    #[cfg_attr(feature = "transfer", serde(skip))]
    pub(crate) mixes: Vec<(&'static str, crate::catalog::Expression)>,
    /// How it moves in its clips, and what it holds or rides in.
    #[cfg_attr(
        feature = "transfer",
        serde(skip, default = "crate::motion::Style::plain")
    )]
    pub(crate) style: crate::motion::Style,
    #[cfg_attr(feature = "transfer", serde(skip))]
    pub(crate) equipment: crate::motion::Equipment,
    /// Why items were left off.
    pub warnings: Vec<crate::catalog::ContentError>,
}

/// The body, the face's separate pieces, or one worn item.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Part {
    /// `body`, `face`, or the item's name, less the id that a painting's has.
    pub name: String,
    /// The slot that an item fills.
    pub slot: Option<String>,
    /// One for each material. Near by, the body has a second for the front of its face, and the two make one skin.
    pub surfaces: Vec<Surface>,
}

/// Triangles of one material.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Surface {
    /// The triangles.
    pub mesh: Mesh,
    /// What they are made of.
    pub material: Material,
    /// The morphs that move this surface, by name. Those of one name on different surfaces act together. The face's are named by
    /// [`FaceShape::name`](crate::catalog::FaceShape::name), and a model has them if θ is π/5.5 or less.
    pub morphs: std::collections::BTreeMap<String, VertexMorph>,
    /// How it follows the lattices that can be live.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Vec<Shared>>"))]
    pub(crate) loose: Vec<std::sync::Arc<cloth::Binding>>,
    /// The vertices of any skirt in it, with weights that keep the legs inside when nothing but the legs is driven.
    pub(crate) on_legs: Vec<(u32, LegBinding)>,
}

/// How a vertex of cloth is bound where nothing but the legs will move it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LegBinding {
    pub weights: crate::body::Weights,
    /// Metres from the skin, if it is a skirt's or a coat's.
    pub gap: Option<f32>,
}

impl Model {
    /// Every part's surfaces, innermost first.
    pub fn surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.parts.iter().flat_map(|part| &part.surfaces)
    }
}

impl Surface {
    /// Whether it is cloth whose inside shows from afar, as a cloak's does from the front. Such a sheet is open to one side, so
    /// its triangles' areas do not cancel round the vertical, as a tube's do.
    pub fn shows_its_inside(&self) -> bool {
        /// Square metres.
        const OPENING: f32 = 0.06;
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| self.mesh.vertices[corner as usize].position);
            0.5 * (b - a).cross(c - a).with_y(0.0)
        };
        matches!(self.material, Material::Cloth(_))
            && self
                .mesh
                .triangles
                .iter()
                .map(area)
                .sum::<glam::Vec3>()
                .length()
                > OPENING
    }

    /// With no morphs.
    pub fn new(mesh: Mesh, material: Material) -> Self {
        Self {
            mesh,
            material,
            morphs: Default::default(),
            loose: Vec::new(),
            on_legs: Vec::new(),
        }
    }
}

#[cfg(test)]
mod slider_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod touch_tests;
