//! What an export may be asked for.

use std::f32::consts::PI;

use crate::mesher::THETA_RANGE;

/// What to export. Start from the default, which is an ordinary `.glb`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Options {
    /// The kind of file.
    pub kind: Kind,
    /// The joints' names and axes.
    pub rig: Rig,
    /// With none, a T-pose for VRM and for Mixamo's rig, and otherwise an A-pose.
    pub rest: Option<Rest>,
    /// With none, a θ of π/16, or for an extra 4,000 triangles.
    pub detail: Option<Detail>,
    /// How many coarser levels of detail to add, each at twice the θ of the last, as far as π/2.
    pub levels: u8,
    /// Leaves out hair, clothes and all else that is worn.
    pub is_bare: bool,
    /// More clips: what the file is to call each, and its name among [`Clip::names`](crate::motion::Clip::names).
    pub clips: Vec<(String, String)>,
    /// The reader whose own conventions to follow, if any.
    pub engine: Option<Engine>,
}

/// A kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// A `.glb` with a mesh for each part, a face that can act, and clips.
    #[default]
    Ordinary,
    /// A VRM 1.0 avatar. It has no clips.
    Vrm,
    /// A background person as a `.glb` of one mesh, one material and one texture, with clips.
    Extra,
    /// An extra without clips, who plays those of [`Exporter::crowd_clips`](super::Exporter::crowd_clips).
    CrowdExtra,
}

/// A convention for the joints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rig {
    /// The names of Godot's and VRM's humanoid. Every rest rotation is the identity.
    #[default]
    Humanoid,
    /// Mixamo's hierarchy and axes, and its names without their prefix, in metres.
    Mixamo,
    /// The same as Mixamo's own files have it: `mixamorig:Hips`, in centimetres.
    Mixamorig,
}

/// The pose of the mesh when no clip plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Rest {
    /// The arms hang at 45°.
    A,
    /// The arms are level, with the palms down.
    T,
}

/// How fine the finest mesh is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Detail {
    /// θ, in radians.
    Theta(f32),
    /// At most this many triangles.
    Triangles(usize),
}

/// A reader with conventions of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Engine {
    /// Godot 4 loops a clip by its name, and takes levels of detail from a file of import settings.
    Godot,
}

impl Kind {
    pub(super) fn is_extra(self) -> bool {
        matches!(self, Self::Extra | Self::CrowdExtra)
    }
}

impl Options {
    pub(super) fn rest(&self) -> Rest {
        let needs_t = self.kind == Kind::Vrm || self.rig != Rig::Humanoid;
        self.rest.unwrap_or(if needs_t { Rest::T } else { Rest::A })
    }

    pub(super) fn detail(&self) -> Detail {
        self.detail.unwrap_or(if self.kind.is_extra() {
            Detail::Triangles(4000)
        } else {
            Detail::Theta(PI / 16.0)
        })
    }

    /// Why these cannot all be met, if they cannot.
    pub fn conflict(&self) -> Option<&'static str> {
        let is_vrm = self.kind == Kind::Vrm;
        let is_astray =
            matches!(self.detail, Some(Detail::Theta(theta)) if !THETA_RANGE.contains(&theta));
        let conflicts = [
            (is_astray, "θ must be from π/64 to π/2"),
            (
                is_vrm && self.rig != Rig::Humanoid,
                "a VRM has the humanoid rig",
            ),
            (is_vrm && self.rest() != Rest::T, "a VRM rests in a T-pose"),
            (is_vrm && !self.clips.is_empty(), "a VRM holds no clips"),
            (is_vrm && self.levels > 0, "a VRM has one level of detail"),
            (
                is_vrm && self.engine.is_some(),
                "a VRM is the same for every engine",
            ),
            (
                self.kind.is_extra() && self.levels > 0,
                "an extra has one level of detail",
            ),
        ];
        conflicts
            .into_iter()
            .find_map(|(holds, why)| holds.then_some(why))
    }
}
