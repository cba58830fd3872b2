//! One person in the street: who they are, where they stand and how they are moving.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::avoidance::Occupant;
use super::hash::StableHash;
use super::{Layout, STEP_SECONDS};
use crate::body::{Body, Skeleton};
use crate::catalog::{Catalog, Side};
use crate::character::Character;
use crate::motion::{Gait, Pose, Style, Travel};

/// Metres beyond the trunk that the arms take up.
const ARM_ROOM: f32 = 0.09;
/// No body takes up a wider disc than this, in metres.
pub(super) const LARGEST_RADIUS: f32 = 0.42;

/// How quickly someone can change their motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agility {
    /// Metres a second each second. Slowing is half as quick again.
    acceleration: f32,
    /// Radians a second.
    fastest_turn: f32,
    /// Seconds taken to respond.
    lag: f32,
}

impl Agility {
    pub const PLAYER: Self = Self { acceleration: 5.5, fastest_turn: 9.0, lag: 0.07 };
    pub const STRANGER: Self = Self { acceleration: 1.8, fastest_turn: 2.6, lag: 0.2 };
}

/// What is drawn of a walker at the end of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Moment {
    position: Vec3,
    heading: f32,
    gait: Gait,
}

/// The player or a stranger. Methods that take `share` look that far, from 0 to 1, through the last step.
#[derive(Clone, Debug)]
pub struct Walker {
    character: Character,
    skeleton: Skeleton,
    look_hash: u64,
    before: Moment,
    now: Moment,
    /// Metres a second that the legs are making, forwards.
    effort: f32,
    /// Radians a second to the left.
    turning: f32,
    /// The velocity that this person means to have.
    pub(super) intent: Vec2,
}

impl Walker {
    /// Someone standing at the origin.
    pub(super) fn new(catalog: &Catalog, character: Character) -> Self {
        let look = character.look(catalog);
        let skeleton = Body::new(&catalog.shapes, &look.weights).skeleton().clone();
        let now =
            Moment { position: Vec3::ZERO, heading: 0.0, gait: Gait::standing(&skeleton, Style::PLAIN) };
        let look_hash = StableHash::of_person(&character, &look);
        Self {
            character,
            skeleton,
            look_hash,
            before: now,
            now,
            effort: 0.0,
            turning: 0.0,
            intent: Vec2::ZERO,
        }
    }

    /// Who this is.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Changes when the person looks different, and so needs a new model.
    pub fn look_hash(&self) -> u64 {
        self.look_hash
    }

    /// The joints at rest.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The point between the feet.
    pub fn position(&self, share: f32) -> Vec3 {
        self.before.position.lerp(self.now.position, share)
    }

    /// Radians from +Z toward +X.
    pub fn heading(&self, share: f32) -> f32 {
        self.before.heading + share * shortest_turn(self.now.heading - self.before.heading)
    }

    /// From the person's own frame to the world.
    pub fn transform(&self, share: f32) -> Affine3A {
        Affine3A::from_rotation_translation(Quat::from_rotation_y(self.heading(share)), self.position(share))
    }

    /// How the bones are turned.
    pub fn pose(&self, share: f32) -> Pose {
        self.before.gait.blend(&self.now.gait, share).pose(&self.skeleton)
    }

    /// Metres a second over the ground, along X and Z.
    pub fn velocity(&self) -> Vec2 {
        (self.now.position - self.before.position).xz() / STEP_SECONDS
    }

    pub(super) fn place(&self) -> Vec2 {
        self.now.position.xz()
    }

    pub(super) fn occupant(&self) -> Occupant {
        let radius = (self.skeleton.half_breadth + ARM_ROOM).min(LARGEST_RADIUS);
        Occupant { centre: self.place(), radius, half_length: 0.0, velocity: self.velocity() }
    }

    /// Puts the walker at `place`, already going along `facing` at `speed`.
    pub(super) fn arrive(&mut self, layout: &Layout, place: Vec2, facing: Vec2, speed: f32, style: Style) {
        self.now = Moment {
            position: Vec3::new(place.x, layout.ground_height(place), place.y),
            heading: facing.x.atan2(facing.y),
            gait: Gait::under_way(&self.skeleton, style, speed),
        };
        (self.before, self.effort, self.intent) = (self.now, speed, facing * speed);
    }

    /// Becomes `character` without breaking stride.
    pub(super) fn become_character(&mut self, catalog: &Catalog, character: Character) {
        let Self { character, skeleton, look_hash, .. } = Self::new(catalog, character);
        if skeleton != self.skeleton {
            self.now.gait = Gait::under_way(&skeleton, self.now.gait.style(), self.effort);
            self.before.gait = self.now.gait;
        }
        (self.character, self.skeleton, self.look_hash) = (character, skeleton, look_hash);
    }

    /// Turns and speeds up toward the intent, or with none turns to `facing`. Returns the shift that
    /// this step would make. People go the way they face, so they slow down for a sharp turn.
    pub(super) fn steer(&mut self, agility: Agility, facing: Option<Vec2>) -> Vec2 {
        let aim = self.intent.try_normalize().or(facing);
        let off = aim.map_or(0.0, |aim| shortest_turn(aim.x.atan2(aim.y) - self.now.heading));
        let turning = (off / (1.5 * agility.lag)).clamp(-agility.fastest_turn, agility.fastest_turn);
        self.turning += (turning - self.turning) * STEP_SECONDS / (0.4 * agility.lag);

        let speed = self.intent.length() * (0.25 + 0.75 * off.cos()).max(0.0);
        let change =
            ((speed - self.effort) / agility.lag).clamp(-1.5 * agility.acceleration, agility.acceleration);
        self.effort += change * STEP_SECONDS;
        if speed == 0.0 && self.effort < 1e-3 {
            self.effort = 0.0;
        }
        let (sine, cosine) = (self.now.heading + self.turning * STEP_SECONDS).sin_cos();
        Vec2::new(sine, cosine) * self.effort * STEP_SECONDS
    }

    /// Ends the step at `place`, and returns where a foot landed, if one did.
    pub(super) fn move_to(&mut self, layout: &Layout, place: Vec2) -> Option<Vec3> {
        self.before = self.now;
        let turn = self.turning * STEP_SECONDS;
        // The body takes a kerb over the length of a step; the feet take it at once.
        let height = self.now.position.y + (layout.ground_height(place) - self.now.position.y) * 0.12;
        let position = Vec3::new(place.x, height, place.y);
        (self.now.position, self.now.heading) = (position, shortest_turn(self.now.heading + turn));
        // Someone who has been stopped short does not shoot off when the way clears.
        self.effort = self.effort.min(self.velocity().length() + 1.0);

        let facing = Quat::from_rotation_y(self.now.heading);
        let travel = Travel { shift: facing.inverse() * (position - self.before.position), turn };
        let ground = |point: Vec3| layout.ground_height((position + facing * point).xz()) - height;
        let landed: Side = self.now.gait.advance(&self.skeleton, travel, STEP_SECONDS, ground)?;
        Some(position + facing * self.now.gait.footprint(landed))
    }

    pub(super) fn hash_into(&self, hash: &mut StableHash) {
        let pose = self.now.gait.pose(&self.skeleton);
        hash.bytes(&self.look_hash.to_le_bytes());
        hash.numbers(self.now.position.extend(self.now.heading).as_ref());
        hash.numbers(pose.hips.as_ref());
        hash.numbers(bytemuck::cast_slice(&pose.rotations));
    }
}

/// The same angle, from −π to π.
fn shortest_turn(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}
