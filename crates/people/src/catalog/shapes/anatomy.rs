//! The description of the body that everyone shares: `anatomy.ron`.
//!
//! Lengths are millimetres on a figure of [`FIGURE_HEIGHT`], and angles are degrees. Only the left half is
//! described. A chain's own frame is (x outward, v along it, z to its front).

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::Dialled;
use crate::catalog::Bone;

/// The stature, in millimetres, of the figure that all tables describe.
pub(crate) const FIGURE_HEIGHT: f32 = 1756.0;
/// The most chains that a field may hold.
pub(crate) const MOST_CHAINS: usize = 16;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anatomy {
    /// Real millimetres. The figure is scaled to this last.
    pub stature: Dialled<f32>,
    /// The dials' values before any morph target is added.
    pub resting_dials: BTreeMap<String, f32>,
    /// For each dial that shapes flesh, the values other than 0 at which layers are rasterised, ascending.
    pub key_builds: BTreeMap<String, Vec<f32>>,
    pub floor: Dialled<f32>,
    pub crown: Dialled<f32>,
    pub crotch: Dialled<f32>,
    pub half_breadth: Dialled<f32>,
    /// How far the skin stands out at each place where hands rest, beyond that of an average young man.
    #[serde(default)]
    pub rests: BTreeMap<HandRest, Dialled<f32>>,
    /// How far the trunk's skin is from each joint of [`SECTION_BONES`]: to the side, in front and behind.
    #[serde(default)]
    pub sections: [Dialled<Vec3>; 4],
    pub landmarks: BTreeMap<String, Dialled<Vec3>>,
    /// Parents come before their children.
    pub chains: Vec<ChainShape>,
    pub correctives: Vec<CorrectiveShape>,
}

/// The bones at whose joints the trunk is measured, from the bottom up.
pub(crate) const SECTION_BONES: [Bone; 4] =
    [Bone::Hips, Bone::Spine, Bone::Chest, Bone::UpperChest];

/// The most bent pose of a joint of the left side, which a corrective morph is made for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CorrectiveShape {
    pub name: String,
    pub bone: Bone,
    /// In the rest pose's space.
    pub axis: Vec3,
    pub degrees: f32,
    /// The weight is the share of that turn, to this power.
    pub power: f32,
    #[serde(default)]
    pub swellings: Vec<Swelling>,
}

/// Flesh that bunches or hollows as a joint bends, which a field of rigid parts cannot know. Lengths are in radii of the
/// flesh round the joint, and in the rest pose's axes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Swelling {
    /// Its middle, from the joint.
    pub at: Vec3,
    /// How far from there it dies out.
    pub reach: f32,
    /// How far its middle moves.
    pub push: Vec3,
}

/// A straight run of bones that share one heightmap.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChainShape {
    pub name: String,
    #[serde(default)]
    pub joins: Option<Junction>,
    pub place: Placement,
    /// The range of v over which the heightmap is a cylinder. Beyond each end it is a hemisphere.
    pub core: (f32, f32),
    /// The nominal radius, which turns angles into millimetres.
    pub radius: f32,
    /// The size of a texel in close-up.
    pub texel: f32,
    /// Whether the chain lies on the midplane and is its own mirror image.
    #[serde(default)]
    pub symmetric: bool,
    /// How many times finer than the rest of the body it is meshed.
    #[serde(default = "one")]
    pub fineness: f32,
    /// Whether it is a finger or a thumb, which its parent's mitten replaces at coarse detail.
    #[serde(default)]
    pub digit: bool,
    #[serde(default)]
    pub wall: Option<Wall>,
    /// Its rectangle in the texture atlas: left, top, right, bottom.
    pub atlas: [f32; 4],
    pub bones: Vec<BoneSpan>,
    /// `None` for the skull, which the head's tables shape.
    #[serde(default)]
    pub loft: Option<LoftShape>,
    #[serde(default)]
    pub mitten: Option<Mitten>,
    /// The Gaussian sigma of the last blur of its relief.
    #[serde(default = "one")]
    pub polish: f32,
    #[serde(default)]
    pub forms: Vec<AnatomyForm>,
}

fn one() -> f32 {
    1.0
}

/// How a chain meets its parent.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Junction {
    pub parent: String,
    pub buried: Buried,
    /// The width of the smooth union toward the child's front, back, outer and inner sides.
    pub blend: [f32; 4],
    /// The difference in distance over which skin weights pass from one chain to the other.
    pub skin_blend: f32,
    /// How far from the child's origin the parent's skin follows the child's first bone, as the top of the
    /// chest follows a collarbone.
    #[serde(default)]
    pub carries: f32,
}

/// Which end of which chain lies inside the other at a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize))]
pub(crate) enum Buried {
    /// The child starts inside the parent, as an arm does.
    Start,
    /// The parent ends inside the child, as the leg does in the foot.
    ParentEnd,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Placement {
    /// v = 0 lies at one landmark, and v grows toward another. The chain stretches with their distance.
    Between {
        from: String,
        to: String,
        front: Vec3,
    },
    /// Given in the parent's own frame.
    OnParent { root: Vec3, aim: Vec3, front: Vec3 },
    /// Head space: real millimetres, with v = 0 at the pupils.
    Skull { eyes: String },
}

/// A plane that flesh flattens against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Wall {
    /// Keeps heavy thighs from fusing.
    Midplane,
    Floor,
}

/// A bone's stretch of a chain. The first chain to name a bone places its joint.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
pub(crate) struct BoneSpan {
    pub bone: Bone,
    /// Where the bone starts.
    pub v: f32,
    /// Half the length over which skin weights blend from the previous bone to this one.
    pub softness: f32,
    /// From the axis to the joint.
    #[serde(default)]
    pub offset: Vec3,
    /// Whether the bone belongs to another chain, or to none, and only takes weight here.
    #[serde(default)]
    pub borrowed: bool,
    /// A bone at the same joint that takes this one's weight near it, and the v by which it has given all of it back.
    #[serde(default)]
    pub helper: Option<(Bone, f32)>,
}

/// A silhouette, as cross-sections.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LoftShape {
    /// The length of the rounded end before the first station, and after the last.
    pub caps: (f32, f32),
    /// 2 rounds the ends as an ellipse; more squares them.
    #[serde(default = "two")]
    pub cap_power: f32,
    pub stations: Vec<Station>,
}

fn two() -> f32 {
    2.0
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Station {
    pub v: f32,
    /// Radii to the front, back, outer and inner sides.
    pub male: [f32; 4],
    pub female: [f32; 4],
    /// The superellipse's power at the front and the back.
    pub squareness: (f32, f32),
    /// Where the section is widest: 0 at the back, 1 at the front.
    pub widest: f32,
}

/// Stations that replace a chain's digits at coarse detail.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mitten {
    pub core_end: f32,
    pub cap: f32,
    /// They take the place of any of the loft's from the first of them on.
    pub stations: Vec<Station>,
    /// Spans of v that keep more rings at that detail, since their outline is what makes a hand or a shoulder.
    #[serde(default)]
    pub keeps: Vec<(f32, f32)>,
}

impl Mitten {
    /// A loft's stations, ending in its own.
    pub(crate) fn after(&self, stations: &[Station]) -> Vec<Station> {
        let start = self.stations.first().map_or(f32::MAX, |station| station.v);
        let kept = stations.iter().filter(|station| station.v < start);
        kept.chain(&self.stations).cloned().collect()
    }
}

/// A named bone, muscle or pad of fat, which adds to a heightmap.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Form")]
pub(crate) struct AnatomyForm {
    pub name: String,
    pub layer: FormLayer,
    /// Whether it is carved out of its layer.
    #[serde(default)]
    pub cut: bool,
    #[serde(default)]
    pub thickness: Dialled<f32>,
    pub shape: FormShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Layer")]
pub(crate) enum FormLayer {
    Bone,
    Muscle,
    Fat,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum FormShape {
    /// Rows of v, then the share of the thickness at the front, back, outer and inner sides.
    Sleeve(Vec<[f32; 5]>),
    /// Points of angle (0 front, 90 outer), v, half-width and share of the thickness.
    Stroke(Vec<[f32; 4]>),
    /// A convex outline: angle, v, and the feather of the edge that starts there.
    Pad(Vec<[f32; 3]>),
    /// A mirrored pair of teardrops, joined to the surface by a smooth union whose widths `melt` are (below, above).
    Ball {
        centre: Dialled<Vec3>,
        radii: Dialled<Vec3>,
        melt: (f32, f32),
        yaw: f32,
        rise: f32,
        lean: f32,
    },
}

impl AnatomyForm {
    /// The dials that change this form.
    pub fn dials(&self) -> impl Iterator<Item = &str> {
        let ball = match &self.shape {
            FormShape::Ball { centre, radii, .. } => Some(centre.dials().chain(radii.dials())),
            _ => None,
        };
        self.thickness.dials().chain(ball.into_iter().flatten())
    }
}

impl Anatomy {
    /// The index of the chain with this name.
    pub fn chain_index(&self, name: &str) -> Option<usize> {
        self.chains.iter().position(|chain| chain.name == name)
    }

    /// The index of a chain's parent.
    pub fn parent_of(&self, chain: &ChainShape) -> Option<usize> {
        self.chain_index(&chain.joins.as_ref()?.parent)
    }
}

/// A place on the body where a hand can rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum HandRest {
    Chest,
    Belly,
    Hip,
    Pocket,
    Back,
    Thigh,
}

impl HandRest {
    pub const ALL: [Self; 6] = [
        Self::Chest,
        Self::Belly,
        Self::Hip,
        Self::Pocket,
        Self::Back,
        Self::Thigh,
    ];

    /// The direction in which the skin faces there, on the left side at rest.
    pub fn outward(self) -> Vec3 {
        match self {
            Self::Chest | Self::Belly | Self::Thigh => Vec3::Z,
            Self::Hip => Vec3::X,
            Self::Pocket => Vec3::new(0.6, 0.0, 0.8),
            Self::Back => Vec3::new(0.28, 0.0, -0.96),
        }
    }
}
