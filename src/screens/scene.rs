//! What the renderer is asked to draw in one frame, as plain data.

use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Bone;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Mat4, Vec2, Vec3};

use super::puppeteer::Rigged;
use super::{Expression, Quality};
use crate::content::Lighting;
use crate::lod::View;

/// Tells one person from another, from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PersonId(pub u32);

/// A camera that is never rolled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// Radians from the bottom of the frame to the top.
    pub fov_y: f32,
    /// Where the target appears: from −1 at the left and bottom of the frame to 1 at the right and top.
    pub shift: Vec2,
}

impl Camera {
    const NEAR: f32 = 0.1;
    const FAR: f32 = 500.0;

    /// From the world to OpenGL's clip space, for a frame `aspect` times as wide as it is tall.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        Mat4::from_translation(self.shift.extend(0.0))
            * Mat4::perspective_rh_gl(self.fov_y, aspect, Self::NEAR, Self::FAR)
            * Mat4::look_at_rh(self.eye, self.target, Vec3::Y)
    }

    /// What decides everyone's level of detail, on a screen of so many pixels.
    pub fn view(&self, screen: Vec2, quality: Quality) -> View {
        let tolerance = match quality {
            Quality::Low => 0.55,
            Quality::Medium => 0.45,
            Quality::High => 0.25,
        };
        let forward = (self.target - self.eye).normalize_or_zero();
        let screen = screen.max(Vec2::ONE);
        View {
            eye: self.eye,
            forward,
            fov_y: self.fov_y,
            aspect: screen.x / screen.y,
            height: screen.y,
            tolerance,
        }
    }
}

/// Where the people stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A soft backdrop with a floor at y = 0, under lights that follow the camera.
    Studio,
    /// The scenery, under the sun and the sky.
    Street,
}

/// One person in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// Whose model to draw.
    pub id: PersonId,
    /// From the person's own space to the world. It is rigid, and its origin is on the ground.
    pub transform: Affine3A,
    /// How they stand. It is the same `Arc` for as long as it is held.
    pub pose: Arc<Pose>,
    /// What a [`Puppeteer`](super::Puppeteer) made of that.
    pub(crate) rigged: Option<Arc<Rigged>>,
    /// 0 with the eyes open, 1 with them shut.
    pub blink: f32,
    /// A point of the world for the eyes to turn to, so long as it is in front of them.
    pub look_at: Option<Vec3>,
    /// What the face is doing.
    pub expression: Expression,
    /// Whether it is only a thing, such as a hat, with no feet to shade the ground.
    pub is_prop: bool,
}

impl Placed {
    /// Someone with their eyes open, looking ahead.
    pub fn new(id: PersonId, transform: Affine3A, pose: impl Into<Arc<Pose>>) -> Self {
        Self {
            id,
            transform,
            pose: pose.into(),
            rigged: None,
            blink: 0.0,
            look_at: None,
            expression: Expression::NEUTRAL,
            is_prop: false,
        }
    }

    /// For each bone, the motion from the rest pose into the world.
    pub fn bones(&self, skeleton: &Skeleton) -> [Affine3A; Bone::COUNT] {
        let Some(rigged) = &self.rigged else {
            return self.pose.skinning_at(skeleton, self.transform);
        };
        let mut bones = rigged.bones;
        if rigged.transform != self.transform {
            let since = self.transform * rigged.transform.inverse();
            bones.iter_mut().for_each(|bone| *bone = since * *bone);
        }
        bones
    }
}

/// The state of the street's scenery, which the studio ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outdoors {
    /// The time of day, from 0 to 24.
    pub hour: f32,
    /// A clock for wind and water.
    pub seconds: f32,
    /// Whether the crossing's lights are green.
    pub may_cross: bool,
}

/// A studio picture of one person, set into the frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Inset {
    /// Its top left and bottom right corners, as shares of the frame from the top left.
    pub corners: [Vec2; 2],
    /// Its own point of view.
    pub camera: Camera,
    /// Who is in it.
    pub sitter: Placed,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_appears_at_the_shift() {
        let camera = Camera {
            eye: Vec3::new(1.0, 2.0, 3.0),
            target: Vec3::Y,
            fov_y: 0.6,
            shift: Vec2::new(0.4, -0.2),
        };
        let seen = camera.view_projection(1.8).project_point3(camera.target);
        assert!(seen.truncate().abs_diff_eq(camera.shift, 1e-5));
    }
}
