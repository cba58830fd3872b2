//! The street's triangles, laid out as the GPU takes them.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use serde::Deserialize;

use super::GroundMap;
use crate::content::Daylight;

/// What a surface is made of, for the detail that a shader adds from the world position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[repr(u8)]
pub enum Finish {
    /// Paint, plaster, wood or cloth: the colour alone.
    Matte = 0,
    /// A pane that mirrors the sky over its own colour.
    Glass = 1,
    /// Leaves, which the sun wraps round and shines through.
    Foliage = 2,
    /// Flagstones on level ground.
    Flagstones = 3,
    /// Small paving stones on level ground.
    Setts = 4,
    /// Courses of brick on an upright wall.
    Brick = 5,
    /// A lamp or a shop's inside, which shows its colour whatever the light, and more brightly at night.
    Glow = 6,
    /// Glass or a curtain with a room behind it that is lit at night.
    Window = 7,
    /// Ripples where it is level, and runs where it is not.
    Water = 8,
    /// Shines if it is red and people must wait, or green and they may cross.
    Signal = 9,
}

/// A vertex of the street, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SceneryVertex {
    /// Metres.
    pub position: Vec3,
    /// Unit length.
    pub normal: Vec3,
    /// Linear RGB albedo.
    pub colour: Vec3,
    /// Baked ambient occlusion: 1 in the open, 0 where no sky is seen.
    pub openness: f32,
    /// A [`Finish`] by its number, the same at all three corners of a triangle.
    pub finish: f32,
}

/// Everything in the street that stands still: indexed triangles, counter-clockwise from outside.
///
/// The street runs along Z, centred on the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scenery {
    /// The vertices.
    pub vertices: Vec<SceneryVertex>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
    pub(crate) ground_map: GroundMap,
    pub(crate) daylight: Daylight,
}
