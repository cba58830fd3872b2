//! Skinned triangles, laid out as the GPU and glTF take them.

#[cfg(feature = "transfer")]
use crate::transfer::{As, Plain};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

/// A skinned vertex in the rest pose. Vertices are split along texture seams.
///
/// Later releases add fields, so take its layout from `size_of` and `offset_of!`. To make one, start from its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Metres.
    pub position: Vec3,
    /// Unit length.
    pub normal: Vec3,
    /// The unit direction of growing `uv.x`, then the sign of the bitangent. On hair it runs along the lock.
    pub tangent: [f32; 4],
    /// The place in the part's own texture atlas.
    pub uv: Vec2,
    /// The second UV set, in metres of cloth, for patterns that tile.
    pub pattern_uv: Vec2,
    /// The bones that move this vertex, each a `Bone as u8`.
    pub joints: [u8; 4],
    /// Each bone's share, heaviest first. They sum to exactly 255.
    pub weights: [u8; 4],
    /// Baked ambient occlusion: 1 in the open, 0 where no sky is seen.
    pub openness: f32,
}

/// Indexed triangles, counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Mesh {
    /// The vertices.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Plain>"))]
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Plain>"))]
    pub triangles: Vec<[u32; 3]>,
}
