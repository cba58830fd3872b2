//! What the screens ask to have drawn and heard, as plain data. It is all that `render` and `audio` know of the game.

mod camera;
mod person;
mod quality;
mod sound;

use glam::{Vec2, Vec3};

use crate::content::Lighting;

pub use camera::Camera;
pub(crate) use person::BoneMatrices;
pub use person::{PersonId, Placed};
pub use quality::Quality;
pub(crate) use sound::{Cue, Soundscape, Volumes};

/// The most metres from the camera at which a mirror reflects the scene. From further off it shows the sky.
pub(crate) const MIRROR_REACH: f32 = 20.0;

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

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    /// The picture is sharp at this point's depth, exposed for the light there, and has its finest shadows round it.
    pub point: Vec3,
    /// The width of the lens in metres. With 0 everything is sharp.
    pub aperture: f32,
    /// Whether the player chose the aperture. Only then does it blur at low quality.
    pub is_chosen: bool,
}

impl Focus {
    /// With everything sharp.
    pub fn on(point: Vec3) -> Self {
        Self::through(0.0, point)
    }

    /// Through a lens that is `aperture` metres wide.
    pub fn through(aperture: f32, point: Vec3) -> Self {
        Self {
            point,
            aperture,
            is_chosen: false,
        }
    }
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
    /// The subject.
    pub focus: Focus,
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
    /// A second player's point of view and subject. They take the right half of the frame, and the first the left.
    pub second_view: Option<(Camera, Focus)>,
    /// Drawn over the rest.
    pub inset: Option<Inset>,
}

impl Scene {
    /// People on a stage, and nothing more.
    pub fn new(camera: Camera, stage: Stage, people: Vec<Placed>) -> Self {
        Self {
            camera,
            focus: Focus::on(camera.target),
            stage,
            wireframe: false,
            people,
            outdoors: Outdoors::default(),
            lighting: Lighting::default(),
            inset: None,
            second_view: None,
        }
    }

    /// The one camera, or the two of a split screen.
    pub fn cameras(&self) -> impl Iterator<Item = Camera> + use<> {
        [self.camera]
            .into_iter()
            .chain(self.second_view.map(|(camera, _)| camera))
    }
}
