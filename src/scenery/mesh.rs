//! The street's triangles.

use glam::{Affine3A, Vec2, Vec3};

use super::{GroundMap, Lamp};
use crate::content::Daylight;

/// What a surface is made of, for the detail that a shader adds from the world position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Finish {
    /// Paint, wood or cloth: the colour, a little worn.
    Matte = 0,
    /// A pane that mirrors the sky over its own colour.
    Glass = 1,
    /// Leaves or thin cloth, which the sun wraps round and shines through.
    Foliage = 2,
    /// Flagstones on level ground.
    Flagstones = 3,
    /// Small paving stones on level ground.
    Setts = 4,
    /// Courses of brick on an upright wall.
    Brick = 5,
    /// A lamp or a letter, which shows its colour whatever the light, and more brightly at night.
    Glow = 6,
    /// Glass or a curtain with a room behind it that is lit at night.
    Window = 7,
    /// Ripples where it is level, and runs where it is not.
    Water = 8,
    /// Shines if it is red and people must wait, or green and they may cross.
    Signal = 9,
    /// A rendered wall, patchy and streaked by rain.
    Plaster = 10,
    /// Foliage that is cut out by the leaf map.
    Sprig = 11,
    /// The inside of a shop, under its own lamps.
    Room = 12,
    /// Silvered glass, which shows the scene.
    Mirror = 13,
    /// Clear glass, which adds a reflection to what is behind it.
    Pane = 14,
    /// Furrows that run up a trunk.
    Bark = 15,
    /// A clock's face, whose hands show the hour.
    Dial = 16,
}

impl Finish {
    /// In the order of their numbers.
    pub const ALL: [Self; 17] = [
        Self::Matte,
        Self::Glass,
        Self::Foliage,
        Self::Flagstones,
        Self::Setts,
        Self::Brick,
        Self::Glow,
        Self::Window,
        Self::Water,
        Self::Signal,
        Self::Plaster,
        Self::Sprig,
        Self::Room,
        Self::Mirror,
        Self::Pane,
        Self::Bark,
        Self::Dial,
    ];
}

/// A vertex of the street, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// A sprig's place in the leaf map, or a place on a dial, from 0 to 1.
    pub uv: Vec2,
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
    pub(crate) lamps: Vec<Lamp>,
    /// For each mirror, from a square of −1 to 1 that faces +Z to the rectangle round its glass.
    pub(crate) mirrors: Vec<Affine3A>,
    pub(crate) ground_map: GroundMap,
    pub(crate) daylight: Daylight,
}
