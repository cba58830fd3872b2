//! The creator's camera: a narrow-angle orbit camera that eases toward whatever is being changed.

use std::f32::consts::{PI, TAU};

use flaneur_people::catalog::Bone;
use flaneur_people::maths::Portable;
use glam::{Quat, Vec2, Vec3};

use super::posed_body::PosedBody;
use crate::content::studio::View;
use crate::scene::Camera;
use crate::screens::camera_input::CameraDelta;

const FOV_Y: f32 = 0.42;
/// The least height of the frame, in metres.
const CLOSEST: f32 = 0.16;
/// The frame's height, in metres, at which zooming in from the whole figure is centred on the face.
const FACE_SPAN: f32 = 0.42;
/// The frame's height, in metres, for the whole of anyone of ordinary height.
const WHOLE_SPAN: f32 = 2.1;
/// What the frame has to spare round the whole figure, in metres.
const HEADROOM: f32 = 0.32;
/// The fraction of the way that the camera moves in a step.
const EASE: f32 = 0.12;

/// A camera's position, in parameters that interpolate smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbitState {
    target: Vec3,
    /// Radians round toward the person's left, and above level.
    angles: Vec2,
    /// The logarithm of the frame's height in metres.
    log_span: f32,
}

impl OrbitState {
    /// A view of someone, as a thumbnail takes it.
    pub fn thumbnail(view: &View, posed: &PosedBody) -> Self {
        let target = view
            .bone
            .map_or(Vec3::Y * 0.5 * posed.stature() + view.at, |bone| {
                posed.point(bone, view.at)
            });
        let span = view.span.1
            * if view.bone == Some(Bone::Head) {
                1.0
            } else {
                posed.size()
            };
        Self {
            target,
            angles: angles(view),
            log_span: span.natural_log(),
        }
    }

    pub fn camera(self, shift: f32) -> Camera {
        let back =
            Quat::from_rotation_y(self.angles.x) * Quat::from_rotation_x(-self.angles.y) * Vec3::Z;
        let eye = self.target + back * self.log_span.exponential() / 2.0 / (FOV_Y / 2.0).tangent();
        Camera {
            eye: eye.with_y(eye.y.max(0.12)),
            target: self.target,
            fov_y: FOV_Y,
            shift: Vec2::X * shift,
        }
    }

    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            target: self.target.lerp(other.target, fraction),
            angles: self.angles.lerp(other.angles, fraction),
            log_span: self.log_span + (other.log_span - self.log_span) * fraction,
        }
    }
}

fn angles(view: &View) -> Vec2 {
    Vec2::new(view.from.0.to_radians(), view.from.1.to_radians())
}

#[derive(Clone, Debug)]
pub struct PortraitCamera {
    view: View,
    /// What the player has added to the view's angles, and to its `log_span`.
    turn: Vec2,
    zoom: f32,
    before: OrbitState,
    now: OrbitState,
}

impl PortraitCamera {
    pub fn new(view: &View, posed: &PosedBody) -> Self {
        let state = OrbitState::thumbnail(view, posed);
        let mut portrait = Self {
            view: view.clone(),
            turn: Vec2::ZERO,
            zoom: 0.0,
            before: state,
            now: state,
        };
        portrait.now = portrait.goal(posed);
        portrait.before = portrait.now;
        portrait
    }

    /// Starts easing to another view, the short way round, and resets the player's turn and zoom.
    /// The current view changes nothing.
    pub fn frame(&mut self, view: &View) {
        if *view != self.view {
            let whole_turns = ((self.now.angles.x - angles(view).x + PI) / TAU).floor();
            self.view = view.clone();
            self.turn = Vec2::X * whole_turns * TAU;
            self.zoom = 0.0;
        }
    }

    pub fn step(&mut self, delta: CameraDelta, posed: &PosedBody) {
        let pitch = angles(&self.view).y;
        let log_span = self.view.span.0.natural_log();
        self.turn -= delta.turn;
        self.turn.y = (pitch + self.turn.y).clamp(-0.35, 0.9) - pitch;
        let zoomed = log_span + self.zoom - delta.zoom * (WHOLE_SPAN / CLOSEST).natural_log();
        self.zoom = zoomed.clamp(
            CLOSEST.natural_log(),
            log_span.max(WHOLE_SPAN.natural_log()),
        ) - log_span;
        let goal = self.goal(posed);
        self.before = self.now;
        self.now = self.now.lerp(goal, EASE);
        // Turning by hand eases faster, so that it does not lag.
        self.now.angles = self.now.angles.lerp(
            goal.angles,
            if delta.turn == Vec2::ZERO { 0.0 } else { 0.3 },
        );
    }

    /// The camera `fraction` of the way through the last step, with the character `shift` to the right.
    pub fn camera(&self, fraction: f32, shift: f32) -> Camera {
        self.before.lerp(self.now, fraction).camera(shift)
    }

    /// The height of the frame, in metres.
    pub fn span(&self) -> f32 {
        self.now.log_span.exponential()
    }

    fn goal(&self, posed: &PosedBody) -> OrbitState {
        let span = self.view.span.0 * self.zoom.exponential();
        let (near, near_span) = match self.view.bone {
            Some(bone) => {
                // A head sits above the middle of a frame that has room for the shoulders.
                let drop = if bone == Bone::Head {
                    0.3 * (self.view.span.0 - FACE_SPAN).max(0.0)
                } else {
                    0.0
                };
                (
                    posed.point(bone, self.view.at) - drop * Vec3::Y,
                    self.view.span.0,
                )
            }
            None => (
                posed.point(Bone::Head, Vec3::new(0.0, -0.02, 0.04)),
                FACE_SPAN,
            ),
        };
        let widest = self.view.span.0.max(WHOLE_SPAN);
        let out = ((span - near_span) / (WHOLE_SPAN - near_span).max(0.01)).clamp(0.0, 1.0);
        let fitted = (posed.stature() + HEADROOM) * widest / WHOLE_SPAN;
        let whole = if self.view.is_to_scale {
            fitted.max(widest)
        } else {
            fitted
        };
        let size = if matches!(self.view.bone, None | Some(Bone::Head)) {
            1.0
        } else {
            posed.size()
        };
        let span = span * (size + (whole / widest - size) * out);
        OrbitState {
            target: near.lerp(Vec3::Y * 0.45 * whole, out),
            angles: angles(&self.view) + self.turn,
            log_span: span.natural_log(),
        }
    }
}
