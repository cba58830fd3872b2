//! Layers gestures and a look direction over a gait.

use std::sync::Arc;

use glam::Vec3;

use super::carriage::Carriage;
use super::layer::Layer;
use super::{Gait, Pose, Travel};
use crate::body::Skeleton;
use crate::catalog::{Bone, Gesture, Gestures, Occasion, Side};
use crate::maths::Portable;

/// The furthest that a face turns from the way that the body faces, in radians: down, and to the side.
const WIDEST_LOOK: (f32, f32) = (0.45, 1.15);
/// The time constant, in seconds, of each of the two low-pass filters that smooth a turn of the head.
const LOOK_LAG: f32 = 0.13;

/// What a gesture is for. A new one replaces the last on its track, and later tracks lie over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Track {
    /// A stance, or a way of holding the arms, kept for a while.
    Posture,
    /// A brief gesture, such as a wave or a shrug.
    Remark,
    /// The left hand alone, holding something.
    LeftHand,
    /// The right hand alone, holding something.
    RightHand,
}

/// One person's gait, gestures and look direction, kept for both ends of the last step so that poses can be interpolated.
#[derive(Clone, Debug)]
pub struct Actor {
    gaits: [Gait; 2],
    layers: Vec<Layer>,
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
        let same =
            |layer: &&mut Layer| layer.track == track && Arc::ptr_eq(&layer.gesture, gesture);
        if let Some(layer) = self.layers.iter_mut().find(same) {
            layer.until = layer.age + seconds;
        } else {
            let place = self.layers.partition_point(|layer| layer.track <= track);
            self.layers
                .insert(place, Layer::new(track, gesture, seconds));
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
        self.layers.retain(|layer| !layer.is_over());
        self.layers
            .iter_mut()
            .for_each(|layer| layer.advance(seconds));
        let style = self.gaits[1].style;
        let footing = self
            .layers
            .iter()
            .rev()
            .find_map(|layer| layer.footing(&style));
        self.gaits[1].footing = footing.unwrap_or_default();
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
        let gait = self.gaits[0].blend(&self.gaits[1], share);
        let moments = || {
            self.layers
                .iter()
                .filter_map(|layer| layer.moment(&gait.style, share, self.last_step))
        };
        let mut carriage = Carriage::NONE;
        moments().for_each(|moment| moment.carry(&mut carriage));
        let mut pose = gait.carried(skeleton, &carriage);
        turn_to_look(
            &mut pose,
            skeleton,
            self.looks[0].lerp(self.looks[1], share),
        );
        // The trunk first, since the hands are placed against it.
        moments().for_each(|moment| moment.lean(&mut pose));
        moments().for_each(|moment| moment.reach(&mut pose, skeleton));
        Side::BOTH
            .into_iter()
            .for_each(|side| pose.spread_twists(skeleton, side));
        pose
    }

    /// One of the gestures for an occasion that suit this person's age, build and mood: the `choice`th, modulo their
    /// number.
    pub fn choose<'a>(
        &self,
        gestures: &'a Gestures,
        occasion: Occasion,
        choice: usize,
    ) -> Option<&'a Arc<Gesture>> {
        gestures.choose(occasion, choice, |suits| self.gait().style.is_suited(suits))
    }

    /// Whether a gesture is being made on a track, and is not yet blending out.
    pub fn is_busy(&self, track: Track) -> bool {
        self.layers
            .iter()
            .any(|layer| layer.track == track && layer.is_held())
    }

    /// The name of the emotion that the topmost gesture which has one asks of the face.
    pub fn emotion(&self) -> Option<&str> {
        let held = self.layers.iter().rev().filter(|layer| layer.is_held());
        held.filter_map(|layer| layer.gesture.feels.as_deref())
            .next()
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
