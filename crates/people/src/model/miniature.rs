//! A distant person as one small mesh with one material, so that a crowd can be drawn many at a time.
//!
//! A miniature is grown from the same body, clothes and hair as a [`Model`], and so has its outline. Its
//! colours are then baked, into a small atlas or into its vertices. It has no modelled face, no morphs and
//! no cut-outs.

mod atlas;
mod colour;
mod merge;
mod rig;
mod speck;
#[cfg(test)]
mod tests;
mod vertex;

use std::ops::Range;

use glam::Vec2;
use image::{RgbaImage, imageops};

use self::colour::Source;
use self::merge::CornerMesh;
use self::vertex::{Corner, Stuff};
use super::{Dressed, Model, ModelError, Surface};
use crate::body::Skeleton;
use crate::catalog::{Bone, Catalog, ContentError, Slot};
use crate::character::Look;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Plain};

pub use self::rig::MiniatureRig;
pub use self::vertex::MiniatureVertex;

/// Metres along the side of the cells within which vertices become one.
const TINTED_CELL: f32 = 0.03;
const SPECK_CELL: f32 = 0.2;
/// Metres. No texel of a painted miniature is finer than the first, and with the second an atlas is not worth having.
const PAINTED_TEXELS: Range<f32> = 0.009..0.06;
/// Metres between the places where colour is read for vertices.
const TINTED_SPACING: f32 = 0.05;

/// How much of a person a miniature keeps, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MiniatureKind {
    /// A few hundred triangles, without small things, for someone under 20 pixels tall.
    Speck,
    /// The whole outline, with colours in the vertices, for someone under 60 pixels tall.
    Tinted,
    /// With every bone, and an atlas that shows the face, patterns and prints.
    Painted,
}

/// One person in the rest pose.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Miniature {
    /// Its skeleton.
    pub rig: MiniatureRig,
    /// The detail it was grown at.
    pub theta: f32,
    /// At most [`Self::MOST_VERTICES`].
    #[cfg_attr(feature = "transfer", serde(with = "As::<Plain>"))]
    pub vertices: Vec<MiniatureVertex>,
    /// Counter-clockwise from outside. Hair, and cloth that shows its inside, have a triangle for each side.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Plain>"))]
    pub triangles: Vec<[u32; 3]>,
    /// [`Self::ATLAS_SIDE`] texels square in sRGB, and then at half that size. Filtering either mixes no two pieces.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<[Picture; 2]>>"))]
    pub atlas: Option<[RgbaImage; 2]>,
    /// Whether they wear one.
    pub has_hat: bool,
    /// Why items were left off.
    pub warnings: Vec<ContentError>,
}

impl Miniature {
    /// In texels.
    pub const ATLAS_SIDE: u32 = 160;
    /// Sixteen bits index every vertex. A miniature that would have more is made a speck.
    pub const MOST_VERTICES: usize = u16::MAX as usize;
    /// So is one that would have more triangles than this.
    pub const MOST_TRIANGLES: usize = 110_000;

    /// Grows someone with all that they wear. θ should be no less than π/8, and a speck takes no notice of it.
    pub fn grow(
        catalog: &Catalog,
        look: &Look,
        theta: f32,
        kind: MiniatureKind,
    ) -> Result<Self, ModelError> {
        let has_hat = look.worn.iter().any(|item| item.slot == Slot::HEADWEAR);
        if kind == MiniatureKind::Speck {
            let (skeleton, mesh, warnings) = speck::assemble(catalog, look)?;
            let miniature = Self::pack(&skeleton, mesh.merged(SPECK_CELL, false), &[], None);
            return Ok(Self {
                theta,
                has_hat,
                warnings,
                ..miniature
            });
        }
        let model = Dressed::distant(catalog, look, theta)?.finish(catalog, look);
        let is_painted = kind == MiniatureKind::Painted;
        let spacing = if is_painted {
            PAINTED_TEXELS.start
        } else {
            TINTED_SPACING
        };
        let sources: Vec<Source> = model
            .surfaces()
            .map(|surface| Source::new(surface, spacing))
            .collect();
        let mut mesh = CornerMesh::default();
        sources
            .iter()
            .for_each(|source| mesh.append(source.corners(), &source.triangles));
        if mesh.corners.len() > Self::MOST_VERTICES
            || 2 * mesh.triangles.len() > Self::MOST_TRIANGLES
        {
            return Self::grow(catalog, look, theta, MiniatureKind::Speck);
        }
        let painted = is_painted
            .then(|| atlas::paint(&sources, Self::ATLAS_SIDE, PAINTED_TEXELS))
            .flatten()
            .map(|(whole, places)| {
                let half = imageops::thumbnail(&whole, Self::ATLAS_SIDE / 2, Self::ATLAS_SIDE / 2);
                ([whole, half], places)
            });
        let mesh = if painted.is_some() {
            mesh
        } else {
            mesh.merged(TINTED_CELL, true)
        };
        let lined: Vec<bool> = model.surfaces().map(Surface::shows_its_inside).collect();
        let miniature = Self::pack(&model.skeleton, mesh, &lined, painted);
        Ok(Self {
            theta,
            has_hat,
            warnings: model.warnings.clone(),
            ..miniature
        })
    }

    /// `lined` tells which sources need their backs. `painted` is the atlas, and each corner's place in it.
    fn pack(
        skeleton: &Skeleton,
        mesh: CornerMesh,
        lined: &[bool],
        painted: Option<([RgbaImage; 2], Vec<Vec2>)>,
    ) -> Self {
        let CornerMesh {
            corners,
            mut triangles,
            ..
        } = mesh;
        let has_back = |corner: u32| {
            let Corner { stuff, source, .. } = corners[corner as usize];
            matches!(stuff, Stuff::Hair { .. }) || lined.get(source) == Some(&true)
        };
        let two_sided = triangles
            .iter()
            .filter(|triangle| triangle.iter().copied().all(has_back));
        let backs: Vec<[u32; 3]> = two_sided.map(|&[a, b, c]| [c, b, a]).collect();
        triangles.extend(backs);
        let joints = corners.iter().flat_map(Corner::heaviest_three);
        let rig = MiniatureRig::new(skeleton, joints.map(|(joint, _)| joint));
        let mut indices = [0; Bone::COUNT];
        for (&bone, index) in rig.bones().iter().zip(0..) {
            indices[bone as usize] = index;
        }
        let (atlas, places) = painted.unzip();
        let pack = |(index, corner): (usize, &Corner)| {
            corner.pack(places.as_ref().map(|places| places[index]), &indices)
        };
        Self {
            vertices: corners.iter().enumerate().map(pack).collect(),
            rig,
            theta: 0.0,
            triangles,
            atlas,
            has_hat: false,
            warnings: Vec::new(),
        }
    }
}

/// The triangles of one surface that are kept, and the place of each of its vertices in an atlas.
pub(crate) type Flattened = (Vec<[u32; 3]>, Vec<Vec2>);

/// All of a model's colours in one opaque atlas, `side` texels square, and how each surface lies in it.
pub(crate) fn flatten(model: &Model, side: u32) -> (RgbaImage, Vec<Flattened>) {
    // A dressed person has about this many metres of surface each way, with the head at its greater scale.
    const SPAN: f32 = 1.9;
    let texel = SPAN / side as f32;
    let sources: Vec<Source> = model
        .surfaces()
        .map(|surface| Source::new(surface, texel))
        .collect();
    let (atlas, places) = atlas::paint(&sources, side, 0.5 * texel..f32::MAX)
        .expect("coarse enough, every piece is a swatch");
    let mut places = places.into_iter().map(|place| place / side as f32);
    let flattened = |source: Source| {
        (
            source.triangles,
            places.by_ref().take(source.mesh.vertices.len()).collect(),
        )
    };
    (atlas, sources.into_iter().map(flattened).collect())
}
