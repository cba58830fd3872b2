//! Camera tools for the street: an orbit camera, blending between cameras, and visibility tests.

use flaneur_people::maths::{Portable, smoothstep};
use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::content::FurnitureKind;
use crate::scene::{Camera, MIRROR_REACH};
use crate::screens::camera_input::CameraDelta;
use crate::street::{Layout, STEP_SECONDS};

const GLIDE_SECONDS: f32 = 0.8;
/// Metres from someone's axis within which the camera would be inside them.
const INSIDE: f32 = 0.45;

/// A camera that looks at a point from a distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbit {
    pub target: Vec3,
    /// The way it looks: radians from +Z toward +X, and downward.
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
    pub fov_y: f32,
}

impl Orbit {
    /// Looking level, along a direction of X and Z.
    pub fn along(direction: Vec2, target: Vec3, distance: f32, fov_y: f32) -> Self {
        Self {
            target,
            yaw: direction.x.arctangent2(direction.y),
            pitch: 0.06,
            distance,
            fov_y,
        }
    }

    pub fn turn(&mut self, delta: CameraDelta) {
        self.yaw -= delta.turn.x;
        self.pitch = (self.pitch - delta.turn.y).clamp(-0.35, 1.3);
    }

    /// The world direction, along X and Z, for a deflection of the stick.
    pub fn direction(&self, stick: Vec2) -> Vec2 {
        (Quat::from_rotation_y(self.yaw) * Vec3::new(-stick.x, 0.0, stick.y)).xz()
    }

    pub fn forward(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch) * Vec3::Z
    }

    /// If a wall forces the eye closer, the field of view widens to keep as much in frame.
    pub fn camera(&self, layout: &Layout) -> Camera {
        let eye = layout.confine_camera(self.target, self.target - self.forward() * self.distance);
        let distance = eye.distance(self.target).max(0.1);
        let fov_y = (2.0 * ((self.fov_y / 2.0).tangent() * self.distance / distance).arctangent())
            .min(self.fov_y.max(1.1));
        Camera {
            eye,
            target: eye + self.forward() * distance,
            fov_y,
            shift: Vec2::ZERO,
        }
    }
}

/// The displayed camera, which eases from one mode's camera to the next's.
#[derive(Clone, Debug)]
pub(super) struct CameraBlender {
    /// Before the last step, and after it.
    cameras: [Camera; 2],
    /// Where a glide began, and how far it has got from 0 to 1.
    glide: (Camera, f32),
}

impl CameraBlender {
    pub fn new(camera: Camera) -> Self {
        Self {
            cameras: [camera; 2],
            glide: (camera, 1.0),
        }
    }

    /// Eases from here into whatever is wanted next.
    pub fn glide(&mut self) {
        self.glide = (self.cameras[1], 0.0);
    }

    /// It keeps out of the walls of any `layout`.
    pub fn step(&mut self, wanted: Camera, layout: Option<&Layout>) {
        let (from, progress) = &mut self.glide;
        *progress = (*progress + STEP_SECONDS / GLIDE_SECONDS).min(1.0);
        let mut camera = between(from, &wanted, smoothstep(0.0, 1.0, *progress));
        if let Some(layout) = layout.filter(|layout| layout.clearance(camera.eye.xz()) < 0.4) {
            camera.eye = layout.confine_camera(camera.eye, camera.eye);
        }
        self.cameras = [self.cameras[1], camera];
    }

    /// The camera `fraction` of the way through the last step.
    pub fn camera(&self, fraction: f32) -> Camera {
        between(&self.cameras[0], &self.cameras[1], fraction)
    }
}

/// Interpolates two cameras. The eye moves on an arc round the target, so it never passes through
/// it.
fn between(from: &Camera, to: &Camera, fraction: f32) -> Camera {
    let target = from.target.lerp(to.target, fraction);
    let [start, end] = [from, to].map(|camera| camera.eye - camera.target);
    let bearings = [start, end].map(|offset| offset.xz().normalize_or(Vec2::Y));
    let level = Vec2::from_angle(fraction * bearings[0].angle_between(bearings[1]))
        .rotate(bearings[0])
        * start.xz().length().lerp(end.xz().length(), fraction);
    let eye = target + Vec3::new(level.x, start.y.lerp(end.y, fraction), level.y);
    Camera {
        eye,
        target,
        fov_y: from.fov_y.lerp(to.fov_y, fraction),
        shift: from.shift.lerp(to.shift, fraction),
    }
}

/// Whether someone at `place` is within `margin` metres of the line from a camera to just short of its target.
pub(super) fn blocks(camera: &Camera, place: Vec2, margin: f32) -> bool {
    let line = (camera.target - camera.eye).xz();
    let offset = place - camera.eye.xz();
    let fraction = offset.dot(line) / line.length_squared().max(1e-4);
    fraction < 1.05 && offset.distance(line * fraction.max(0.0)) < margin
}

/// Of several directions in which to look at `target` from `distance`, the one least blocked by
/// houses and furniture. The first wins a tie.
pub(super) fn clearest<const WAYS: usize>(
    layout: &Layout,
    target: Vec2,
    distance: f32,
    ways: [Vec2; WAYS],
) -> Vec2 {
    const SAMPLES: u8 = 8;
    let blockage = |way: &Vec2| {
        let places = (2..=SAMPLES).map(|sample| {
            target - way.normalize_or_zero() * distance * f32::from(sample) / f32::from(SAMPLES)
        });
        let intrusion = |place: Vec2| {
            let furniture = layout
                .furniture_near(place, 1.0)
                .map(|piece| piece.occupant());
            let gaps = furniture
                .map(|piece| piece.distance(place) - piece.radius)
                .chain([layout.clearance(place)]);
            gaps.map(|gap| (0.6 - gap).max(0.0)).sum::<f32>()
        };
        places.map(intrusion).sum::<f32>()
    };
    ways.into_iter()
        .min_by(|a, b| blockage(a).total_cmp(&blockage(b)))
        .unwrap_or(Vec2::Y)
}

/// The view frustum seen from above, for cheaply skipping people who need no pose.
pub(super) struct ViewWedge {
    eye: Vec3,
    /// The part of the direction of view that is level.
    ahead: Vec2,
    /// The outward normals of the view's two sides; zero where it is too wide or too steep to have any.
    sides: [Vec2; 2],
    /// Where the mirror stands, if it may be showing people who are behind the camera.
    mirror: Option<Vec2>,
}

impl ViewWedge {
    /// Metres outside the view from which a shadow may still fall into it.
    const SHADOW: f32 = 5.0;

    pub fn new(camera: &Camera, aspect: f32) -> Self {
        let forward = (camera.target - camera.eye).normalize_or_zero();
        let half = ((camera.fov_y / 2.0).tangent() * (aspect + camera.shift.x.abs() * aspect))
            .arctangent()
            + forward.y.abs();
        let side = |sign: f32| {
            Vec2::from_angle(sign * half)
                .rotate(forward.xz().normalize_or_zero())
                .perp()
                * sign
        };
        Self {
            eye: camera.eye,
            ahead: forward.xz(),
            sides: if half < 1.5 {
                [side(1.0), side(-1.0)]
            } else {
                [Vec2::ZERO; 2]
            },
            mirror: None,
        }
    }

    /// Makes those who may be seen in the mirror matter too.
    pub fn with_mirror(self, layout: &Layout) -> Self {
        let mirror = layout
            .landmark(FurnitureKind::Mirror)
            .map(|mirror| mirror.place);
        let is_seen =
            |&place: &Vec2| self.may_show(place) && place.distance(self.eye.xz()) < MIRROR_REACH;
        Self {
            mirror: mirror.filter(is_seen),
            ..self
        }
    }

    /// False for someone of whom nothing is in view, even with an arm or a parasol held out.
    pub fn may_show(&self, place: Vec2) -> bool {
        let offset = place - self.eye.xz();
        self.sides.iter().all(|side| side.dot(offset) < 1.0)
    }

    /// False for someone well out of view, or with the camera inside them.
    pub fn may_matter(&self, place: Vec2, stature: f32) -> bool {
        let offset = place - self.eye.xz();
        let is_near_view = self
            .sides
            .iter()
            .all(|side| side.dot(offset) < Self::SHADOW);
        let is_near_mirror = |mirror: Vec2| mirror.distance(place) < MIRROR_REACH;
        (is_near_view || self.mirror.is_some_and(is_near_mirror))
            && offset.dot(self.ahead) < Camera::FAR + Self::SHADOW
            && !self.is_inside(place, stature)
    }

    /// Whether the camera is inside someone.
    pub fn is_inside(&self, place: Vec2, stature: f32) -> bool {
        place.distance_squared(self.eye.xz()) <= INSIDE * INSIDE && self.eye.y <= stature + 0.3
    }
}
