//! A person's skeleton, heightmaps and distance field.
//!
//! A body is a few *chains*: straight runs of bones, such as an arm. Each has a heightmap that gives the distance
//! from its *core*, a line segment inside it, to the skin in every direction. The chains are joined by smooth
//! minimums into one signed distance field, which describes the left half of the person.
//!
//! Private modules work in *table millimetres*, those of the 1756 mm figure that `anatomy.ron` describes, until a
//! chain's frame scales them to metres on one person.

mod bounds;
mod capsules;
mod chain;
mod dials;
mod field;
mod flesh;
mod forms;
mod frame;
mod grid;
mod head;
mod heightmap;
mod layers;
#[allow(
    clippy::disallowed_methods,
    reason = "heightmaps never affect the simulation, and the system's powf is quicker"
)]
mod loft;
mod painted;
mod peeling;
mod posed;
mod skeleton;
mod skinning;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use crate::catalog::Shapes;
use crate::catalog::anatomy::Placement;
use frame::Sizing;

pub use chain::Sample;
pub(crate) use chain::{Chain, ChainLayout, Link};
pub use dials::Dials;
pub use field::Field;
pub(crate) use field::smooth_min;
pub(crate) use flesh::{bury_first_pole, flatten_against_wall};
pub(crate) use frame::ChainFrame;
pub use grid::Resolution;
pub(crate) use grid::{Polar, PolarGrid};
pub use head::Head;
pub(crate) use heightmap::Heightmap;
pub(crate) use loft::{Loft, Physique};
pub(crate) use posed::Joint;
pub use skeleton::Skeleton;
pub(crate) use skeleton::Wheelchair;
pub use skinning::{Anchor, Weights};

/// One person's proportions, in about two kilobytes. Heightmaps are made from it when they are wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    dials: Dials,
    sizing: Sizing,
    /// One for each of the anatomy's chains.
    frames: Vec<ChainFrame>,
    head_frame: Affine3A,
    skeleton: Skeleton,
}

impl Body {
    /// The body that a set of morph weights describes. With none, it is an average adult of neither sex.
    pub fn new(shapes: &Shapes, weights: &BTreeMap<String, f32>) -> Self {
        let anatomy = &shapes.anatomy;
        let dials = Dials::new(shapes, weights);
        let sizing = Sizing::new(anatomy, &dials);
        let frames = frame::frames(anatomy, &dials, sizing);
        let skeleton = frame::skeleton(anatomy, &dials, sizing, &frames);
        let skull = anatomy
            .chains
            .iter()
            .position(|chain| matches!(chain.place, Placement::Skull { .. }));
        let skull = frames[skull.expect("validated with the anatomy")];
        let size = Vec3::splat(skull.girth * 1000.0);
        let head_frame =
            Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, skull.origin.into());
        Self {
            dials,
            sizing,
            frames,
            head_frame,
            skeleton,
        }
    }

    /// Where the joints lie at rest.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Metres on this person for each table millimetre of a landmark's position.
    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn landmark_scale(&self) -> f32 {
        self.sizing.scale
    }

    /// The height of the crotch, in metres.
    pub(crate) fn crotch(&self, shapes: &Shapes) -> f32 {
        self.sizing
            .place(Vec3::Y * self.dials.read(&shapes.anatomy.crotch))
            .y
    }

    /// The sum of the person's morph targets.
    pub fn dials(&self) -> &Dials {
        &self.dials
    }

    /// From head space (metres, origin between the ears at the height of the pupils) to the rest pose.
    /// It only moves and scales.
    pub fn head_frame(&self) -> Affine3A {
        self.head_frame
    }

    /// The same, from millimetres of head space.
    pub(crate) fn millimetre_frame(&self) -> Affine3A {
        self.head_frame * Affine3A::from_scale(Vec3::splat(0.001))
    }
}

#[cfg(test)]
pub(crate) mod tests;
