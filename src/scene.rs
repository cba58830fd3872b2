//! What the screens ask to have drawn and heard, as plain data. It is all that `render` and `audio` know of the game.

mod camera;
mod person;
mod quality;
mod sound;

use glam::Vec2;

use crate::content::Lighting;

pub use camera::Camera;
pub(crate) use person::BoneMatrices;
pub use person::{PersonId, Placed};
pub use quality::Quality;
pub(crate) use sound::{Cue, Soundscape, Volumes};

/// Where the people stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A soft backdrop with a floor at y = 0, under lights that follow the camera.
    Studio,
    /// The scenery, under the sun and the sky.
    Street,
}

/// The state of the street's scenery, which the studio ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outdoors {
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// The time that animates wind and water.
    pub seconds: f32,
    /// Whether the crossing's lights are green.
    pub may_cross: bool,
}

/// A small studio picture of one person, drawn over part of the frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Inset {
    /// Its top left and bottom right corners, as fractions of the frame from the top left.
    pub corners: [Vec2; 2],
    /// Its own point of view.
    pub camera: Camera,
    /// Who is in it.
    pub person: Placed,
}

/// Everything three-dimensional in one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The point of view.
    pub camera: Camera,
    /// The surroundings and the light.
    pub stage: Stage,
    /// Whether to draw people as wireframes, coloured by θ.
    pub wireframe: bool,
    /// In any order. Those out of view cost next to nothing.
    pub people: Vec<Placed>,
    /// The time of day and the like.
    pub outdoors: Outdoors,
    /// The studio's lights, which the street ignores.
    pub lighting: Lighting,
    /// Drawn over the rest.
    pub inset: Option<Inset>,
}

impl Scene {
    /// People on a stage, and nothing more.
    pub fn new(camera: Camera, stage: Stage, people: Vec<Placed>) -> Self {
        Self {
            camera,
            stage,
            wireframe: false,
            people,
            outdoors: Outdoors::default(),
            lighting: Lighting::default(),
            inset: None,
        }
    }
}
