//! Layers gestures and a look direction over a gait.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::reach::Reach;
use super::{Gait, Pose, Travel};
use crate::body::Skeleton;
use crate::catalog::{Bone, Gesture, Side};
use crate::maths::{Portable, mix, smoothstep};

/// The furthest that a face turns from the way that the body faces, in radians: down, and to the side.
const WIDEST_LOOK: (f32, f32) = (0.45, 1.15);
/// The time constant, in seconds, of each of the two low-pass filters that smooth a turn of the head.
const LOOK_LAG: f32 = 0.13;

/// What a gesture is for. A new one replaces the last on its track, and later tracks lie over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Track {
    /// A way of holding the arms, kept for a while.
    Posture,
    /// A brief gesture, such as a wave or a shrug.
    Remark,
    /// The left hand alone, holding something.
    LeftHand,
    /// The right hand alone, holding something.
    RightHand,
}

#[derive(Clone, Debug)]
struct ActiveGesture {
    gesture: Arc<Gesture>,
    track: Track,
    age: f32,
    /// The age at which it starts to blend out.
    until: f32,
    /// How far it has blended in, from 0 to 1, before the last step and after it.
    progress: [f32; 2],
    targets: [Vec3; 2],
}

/// One person's gait, gestures and look direction, kept for both ends of the last step so that poses can be interpolated.
#[derive(Clone, Debug)]
pub struct Actor {
    gaits: [Gait; 2],
    layers: Vec<ActiveGesture>,
    /// Each as radians down, radians to the left, and how far it overrides the gait's own glances.
    wanted_look: Vec3,
    turning_look: Vec3,
    looks: [Vec3; 2],
    last_step: f32,
}

impl Actor {
    /// Someone with no gesture and no look direction.
    pub fn new(gait: Gait) -> Self {
        Self {
            gaits: [gait; 2],
            layers: Vec::new(),
            wanted_look: Vec3::ZERO,
            turning_look: Vec3::ZERO,
            looks: [Vec3::ZERO; 2],
            last_step: 0.0,
        }
    }

    /// What the legs are doing.
    pub fn gait(&self) -> &Gait {
        &self.gaits[1]
    }

    /// For sitting down, standing up and jumping.
    pub fn gait_mut(&mut self) -> &mut Gait {
        &mut self.gaits[1]
    }

    /// Blends a gesture in, and starts to blend it out after `seconds`. One that is already held is prolonged.
    pub fn begin(&mut self, track: Track, gesture: &Arc<Gesture>, seconds: f32) {
        self.end(track);
        let same = |layer: &&mut ActiveGesture| {
            layer.track == track && Arc::ptr_eq(&layer.gesture, gesture)
        };
        if let Some(layer) = self.layers.iter_mut().find(same) {
            layer.until = layer.age + seconds;
        } else {
            let gesture = Arc::clone(gesture);
            let progress = [0.0; 2];
            let targets = [Vec3::ZERO; 2];
            let place = self.layers.partition_point(|layer| layer.track <= track);
            self.layers.insert(
                place,
                ActiveGesture {
                    gesture,
                    track,
                    age: 0.0,
                    until: seconds,
                    progress,
                    targets,
                },
            );
        }
    }

    /// Blends out whatever is on a track.
    pub fn end(&mut self, track: Track) {
        self.layers
            .iter_mut()
            .filter(|layer| layer.track == track)
            .for_each(|layer| layer.until = 0.0);
    }

    /// Says where the thing held on a track is at the end of the last step, in the person's frame.
    pub fn aim(&mut self, track: Track, target: Vec3) {
        for layer in self.layers.iter_mut().filter(|layer| layer.track == track) {
            layer.targets = [
                if layer.age > self.last_step {
                    layer.targets[0]
                } else {
                    target
                },
                target,
            ];
        }
    }

    /// Turns the head along a direction in the person's frame, or with none leaves it to the gait.
    pub fn look(&mut self, direction: Option<Vec3>) {
        self.wanted_look =
            direction
                .and_then(Vec3::try_normalize)
                .map_or(Vec3::ZERO, |direction| {
                    let down = -direction.y.arcsine();
                    let left = direction.x.arctangent2(direction.z);
                    // The head turns only part of the way, and the eyes turn the rest.
                    let widest = Vec3::new(WIDEST_LOOK.0, WIDEST_LOOK.1, 1.0);
                    Vec3::new(0.7 * down, 0.85 * left, 1.0).clamp(-widest, widest)
                });
    }

    /// As [`Gait::advance`].
    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        travel: Travel,
        seconds: f32,
        ground: impl Fn(Vec3) -> f32,
    ) -> Option<Side> {
        self.layers
            .retain(|layer| layer.age < layer.until || layer.progress[1] > 0.0);
        for layer in &mut self.layers {
            let change =
                (seconds / layer.gesture.seconds).copysign(layer.until - layer.age - f32::EPSILON);
            layer.progress = [
                layer.progress[1],
                (layer.progress[1] + change).clamp(0.0, 1.0),
            ];
            layer.age += seconds;
            layer.targets[0] = layer.targets[1];
        }
        let response = seconds / (LOOK_LAG + seconds);
        self.turning_look = self.turning_look.lerp(self.wanted_look, response);
        self.looks = [
            self.looks[1],
            self.looks[1].lerp(self.turning_look, response),
        ];
        self.gaits[0] = self.gaits[1];
        self.last_step = seconds;
        self.gaits[1].advance(skeleton, travel, seconds, ground)
    }

    /// Lets `seconds` pass on the spot, on level ground.
    pub fn idle(&mut self, skeleton: &Skeleton, seconds: f32) {
        self.advance(skeleton, Travel::default(), seconds, |_| 0.0);
    }

    /// The whole body's pose, `share` of the way through the last step: 0 at its start and 1 at its end.
    pub fn pose(&self, skeleton: &Skeleton, share: f32) -> Pose {
        let mut pose = self.gaits[0].blend(&self.gaits[1], share).pose(skeleton);
        turn_to_look(
            &mut pose,
            skeleton,
            self.looks[0].lerp(self.looks[1], share),
        );
        let weighted = || {
            let weight = move |layer: &ActiveGesture| {
                smoothstep(0.0, 1.0, mix(layer.progress[0], layer.progress[1], share))
            };
            self.layers
                .iter()
                .map(move |layer| (layer, weight(layer)))
                .filter(|&(_, weight)| weight > 0.0)
        };
        let beat = |layer: &ActiveGesture, lag: f32| {
            let angle = TAU * layer.gesture.hertz * (layer.age - (1.0 - share) * self.last_step);
            let uneven = 0.6 * (angle + lag).sine() * (0.37 * angle).cosine()
                + 0.4 * (0.61 * angle - lag).sine();
            mix(angle.sine(), uneven, layer.gesture.ragged)
        };
        // The trunk first, since the hands are placed against it.
        weighted()
            .for_each(|(layer, weight)| lean(&mut pose, &layer.gesture, weight, beat(layer, 0.5)));
        for (layer, weight) in weighted() {
            let Gesture {
                left, right, both, ..
            } = &*layer.gesture;
            for (side, own, barred) in [
                (Side::Left, left, Track::RightHand),
                (Side::Right, right, Track::LeftHand),
            ] {
                if let Some(arm) = own
                    .as_ref()
                    .or(both.as_ref())
                    .filter(|_| layer.track != barred)
                {
                    let beat = beat(layer, side.sign());
                    let target = layer.targets[0].lerp(layer.targets[1], share);
                    Reach {
                        arm,
                        side,
                        weight,
                        beat,
                        target,
                    }
                    .apply(&mut pose, skeleton);
                }
            }
        }
        pose
    }
}

fn turn_to_look(pose: &mut Pose, skeleton: &Skeleton, look: Vec3) {
    if look.z > 1e-3 {
        let ahead = pose.placement(skeleton, Bone::Head).0 * Vec3::Z;
        let down = look.x + look.z * ahead.y.arcsine();
        let left = look.y - look.z * ahead.x.arctangent2(ahead.z);
        pose.bend(
            Vec3::Y * left,
            &[(Bone::Chest, 0.08), (Bone::UpperChest, 0.12)],
        );
        pose.bend(
            Vec3::new(down, 0.8 * left, 0.0),
            &[(Bone::Neck, 0.4), (Bone::Head, 0.6)],
        );
    }
}

fn lean(pose: &mut Pose, gesture: &Gesture, weight: f32, beat: f32) {
    let radians = weight.to_radians();
    pose.bend(
        radians * gesture.chest,
        &[
            (Bone::Spine, 0.3),
            (Bone::Chest, 0.4),
            (Bone::UpperChest, 0.3),
        ],
    );
    pose.bend(
        radians * (gesture.head + beat * gesture.nod),
        &[(Bone::Neck, 0.4), (Bone::Head, 0.6)],
    );
    for side in Side::BOTH {
        pose.rotations[Bone::LeftShoulder.on(side) as usize] *=
            Quat::from_rotation_z(side.sign() * radians * gesture.shrug);
    }
}
