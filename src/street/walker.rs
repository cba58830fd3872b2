//! One person in the street: who they are, where they stand and how they are moving.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Side;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::{Actor, Aid, Equipment, Gait, Pace, Pose, Talk, Travel};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::hash::StableHash;
use super::profile::{Outline, Profile};
use super::tempo::Move;
use super::{Layout, Occupant};
use crate::content::{Feeling, GameCatalog, Sole};

/// How quickly someone can change their motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agility {
    /// Metres a second each second. Slowing is half as quick again.
    acceleration: f32,
    /// Radians a second.
    fastest_turn: f32,
    /// Seconds taken to respond.
    lag: f32,
    /// Metres a second that someone who has been blocked can regain at once, when the way clears.
    sudden_gain: f32,
}

impl Agility {
    pub const PLAYER: Self = Self {
        acceleration: 5.5,
        fastest_turn: 9.0,
        lag: 0.07,
        sudden_gain: 1.0,
    };
    pub const STRANGER: Self = Self {
        acceleration: 1.8,
        fastest_turn: 2.6,
        lag: 0.2,
        sudden_gain: 0.25,
    };
}

/// Metres a second.
const BACKING_SPEED: f32 = 0.75;

/// What someone is looking at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attention {
    /// From their eyes to it, when they last thought.
    pub toward: Vec3,
    /// Which walker it is, if it is one.
    pub whom: Option<usize>,
    /// From that walker's eyes to where the gaze rests. Before a camera it is a little to that side, or it would look sly.
    pub beside: Vec3,
}

impl Attention {
    /// On nobody.
    pub(super) fn along(toward: Vec3) -> Self {
        Self {
            toward,
            whom: None,
            beside: Vec3::ZERO,
        }
    }
}

/// The player or a stranger. Methods that take `share` interpolate the last step, from 0 at its start to 1 at its end.
#[derive(Clone, Debug)]
pub struct Walker {
    // What is large is boxed, so that a pass over thousands stays in the processor's cache.
    profile: Box<Profile>,
    outline: Outline,
    pub(super) last_move: Move,
    /// Before that move, and after it.
    positions: [Vec3; 2],
    headings: [f32; 2],
    /// The unit direction of the second heading, and the velocity over the move.
    forwards: Vec2,
    velocity: Vec2,
    /// Metres a second forwards, before any collision.
    forward_speed: f32,
    /// The seconds for which they will go on stepping backwards, unless they have an intent.
    pub(super) backing: f32,
    /// Radians a second to the left.
    turning: f32,
    pub(super) actor: Box<Actor>,
    /// The velocity to steer toward.
    pub(super) intent: Vec2,
    /// The direction to turn to while `intent` is zero.
    pub(super) facing: Option<Vec2>,
    pub(super) attention: Option<Attention>,
    pub(super) feeling: Option<Feeling>,
    pub(super) talk: Talk,
}

impl Walker {
    /// Someone standing at the origin, with habits from `draw`s between −1 and 1.
    pub(super) fn new(
        catalog: &GameCatalog,
        character: Character,
        mood: f32,
        draw: impl FnMut() -> f32,
    ) -> Self {
        let (profile, outline) = Profile::new(catalog, character, mood);
        Self {
            actor: Actor::new(Gait::standing(
                &profile.skeleton,
                profile.style.varied(draw),
            ))
            .equipped(&profile.equipment)
            .into(),
            profile,
            outline,
            last_move: Move::DONE,
            forwards: Vec2::Y,
            velocity: Vec2::ZERO,
            positions: [Vec3::ZERO; 2],
            headings: [0.0; 2],
            forward_speed: 0.0,
            backing: 0.0,
            turning: 0.0,
            intent: Vec2::ZERO,
            facing: None,
            attention: None,
            feeling: None,
            talk: Talk::Silent,
        }
    }

    /// Who this is.
    pub fn character(&self) -> &Character {
        &self.profile.character
    }

    /// The same, to keep.
    pub fn shared_character(&self) -> Arc<Character> {
        Arc::clone(&self.profile.character)
    }

    /// Metres from the soles to the top of the skull.
    pub fn stature(&self) -> f32 {
        self.outline.stature
    }

    /// Changes when the person looks different, and so needs a new model.
    pub fn look_hash(&self) -> u64 {
        self.outline.look_hash
    }

    /// The joints at rest.
    pub fn skeleton(&self) -> &Skeleton {
        &self.profile.skeleton
    }

    /// What their steps sound like.
    pub fn sole(&self) -> Sole {
        self.profile.sole
    }

    /// The pitch of their voice, in hertz.
    pub fn voice(&self) -> f32 {
        self.profile.voice
    }

    /// Whether they have a hat that can be tipped or swapped, even one that a hood hides.
    pub fn has_hat(&self) -> bool {
        self.profile.has_hat
    }

    /// Whether they wear something on their head for their faith.
    pub fn keeps_head_covered(&self) -> bool {
        self.profile.keeps_head_covered
    }

    /// Whether they go by wheelchair.
    pub fn is_wheeling(&self) -> bool {
        self.profile.equipment.aid() == Some(Aid::Wheelchair)
    }

    /// How they look with nothing going on.
    pub fn resting_pose(&self) -> Pose {
        Pose::resting(self.skeleton(), self.profile.style, &self.profile.equipment)
    }

    /// Whether they are on a seat, or on their way on to one or off it.
    pub fn is_seated(&self) -> bool {
        self.actor.gait().is_seated()
    }

    /// The point between the feet.
    pub fn position(&self, share: f32) -> Vec3 {
        self.positions[0].lerp(self.positions[1], self.last_move.share(share))
    }

    /// Metres from the ground to their eyes, when they are not on a seat.
    pub fn eye_height(&self) -> f32 {
        self.outline.eyes.y
    }

    /// About where the eyes are.
    pub fn eyes(&self) -> Vec3 {
        let ahead = self.forwards();
        let stature = self.stature();
        let seated = if self.is_seated() {
            Vec3::new(ahead.x, 0.9, ahead.y) * 0.26 * stature
        } else {
            Vec3::ZERO
        };
        let Vec3 { y, z, .. } = self.outline.eyes;
        self.positions[1] + Vec3::new(ahead.x * z, y, ahead.y * z) - seated
    }

    /// Radians from +Z toward +X.
    pub fn heading(&self, share: f32) -> f32 {
        self.headings[0]
            + self.last_move.share(share) * shortest_turn(self.headings[1] - self.headings[0])
    }

    /// The unit direction that they face, along X and Z.
    pub fn forwards(&self) -> Vec2 {
        self.forwards
    }

    /// From the person's own frame to the world.
    pub fn transform(&self, share: f32) -> Affine3A {
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(self.heading(share)),
            self.position(share),
        )
    }

    /// How the bones are turned.
    pub fn pose(&self, share: f32) -> Pose {
        self.actor
            .pose(self.skeleton(), self.last_move.share(share))
    }

    /// The axes of their head in the world, between the eyes, at the end of the last step.
    pub fn between_the_eyes(&self) -> Affine3A {
        self.transform(1.0)
            * self
                .actor
                .between_the_eyes(self.skeleton(), self.last_move.share(1.0))
    }

    /// The name of the emotion that their gesture asks of their face.
    pub fn acted_emotion(&self) -> Option<&str> {
        self.actor.emotion()
    }

    /// Their props and their aid.
    pub fn equipment(&self) -> &Equipment {
        self.actor.equipment()
    }

    /// What they are looking at, if anything.
    pub fn attention(&self) -> Option<Attention> {
        let acted = self
            .actor
            .gaze()
            .map(|gaze| Attention::along(Quat::from_rotation_y(self.headings[1]) * gaze));
        acted.or(self.attention)
    }

    /// What their face shows, if it is not at rest.
    pub fn feeling(&self) -> Option<Feeling> {
        self.feeling
    }

    /// Their part in any conversation.
    pub fn talk(&self) -> Talk {
        self.talk
    }

    /// Metres a second over the ground, along X and Z.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Where they stand at the end of their move, along X and Z.
    pub fn place(&self) -> Vec2 {
        self.positions[1].xz()
    }

    pub(super) fn radius(&self) -> f32 {
        self.outline.radius
    }

    /// The point between the feet at the end of their move.
    pub(super) fn destination(&self) -> Vec3 {
        self.positions[1]
    }

    pub(super) fn occupant(&self) -> Occupant {
        Occupant {
            centre: self.place(),
            radius: self.radius(),
            half_size: Vec2::ZERO,
            velocity: self.velocity(),
        }
    }

    /// Their natural walking speed in metres a second, for their legs, age, build, mood and luggage.
    pub(super) fn natural_speed(&self) -> f32 {
        let laden = if self.profile.equipment.has_luggage() {
            0.9
        } else {
            1.0
        };
        laden * self.profile.style.pace * self.speed_at(Pace::Walk)
    }

    /// Metres a second, for their legs and their aid.
    pub(super) fn speed_at(&self, pace: Pace) -> f32 {
        pace.speed_with(self.skeleton(), self.profile.equipment.aid())
    }

    /// A point of the world, in their own frame.
    pub(super) fn locate(&self, point: Vec3) -> Vec3 {
        Quat::from_rotation_y(-self.headings[1]) * (point - self.positions[1])
    }

    /// Puts the walker at `place`, already going along `facing` at `speed`.
    pub(super) fn spawn_at(&mut self, layout: &Layout, place: Vec2, facing: Vec2, speed: f32) {
        self.positions = [layout.on_ground(place); 2];
        self.headings = [facing.x.arctangent2(facing.y); 2];
        self.forwards = self.headings[1].sine_cosine().into();
        self.velocity = Vec2::ZERO;
        *self.actor = Actor::new(Gait::under_way(
            self.skeleton(),
            self.actor.gait().style(),
            speed,
        ))
        .equipped(&self.profile.equipment);
        self.forward_speed = speed;
        self.intent = facing * speed;
    }

    /// Changes to `character`, keeping the place and the speed, and the gait too if the skeleton is the same.
    pub(super) fn become_character(&mut self, catalog: &GameCatalog, character: Character) {
        let (mut profile, outline) = Profile::new(catalog, character, 0.0);
        if profile.skeleton == *self.skeleton() {
            profile.style = self.profile.style;
        } else {
            *self.actor = Actor::new(Gait::under_way(
                &profile.skeleton,
                profile.style,
                self.forward_speed,
            ));
        }
        self.profile = profile;
        self.outline = outline;
        self.actor.equip(&self.profile.equipment);
    }

    pub(super) fn take_identity(&mut self, saved: &Character) {
        Arc::make_mut(&mut self.profile.character).take_identity(saved);
    }

    /// Turns and speeds up toward the intent. Returns the velocity for this move, before any collision. People go the
    /// way they face, so they slow down for a sharp turn.
    pub(super) fn steer(&mut self, agility: Agility) -> Vec2 {
        let seconds = self.last_move.seconds();
        // Nobody responds in less than a move, or they would overshoot.
        let lag = |share: f32| (share * agility.lag).max(seconds);
        let is_free = !self.is_seated();
        let aim = self
            .intent
            .try_normalize()
            .or(self.facing)
            .filter(|_| is_free);
        let off = aim.map_or(0.0, |aim| {
            shortest_turn(aim.x.arctangent2(aim.y) - self.headings[1])
        });
        let turning = (off / lag(1.5)).clamp(-agility.fastest_turn, agility.fastest_turn);
        self.turning += (turning - self.turning) * seconds / lag(0.4);

        self.backing = (self.backing - seconds).max(0.0);
        let speed = if is_free && self.backing > 0.0 && self.intent == Vec2::ZERO {
            -BACKING_SPEED
        } else if is_free {
            self.intent.length() * (0.25 + 0.75 * off.cosine()).max(0.0)
        } else {
            0.0
        };
        let change = ((speed - self.forward_speed) / lag(1.0))
            .clamp(-1.5 * agility.acceleration, agility.acceleration);
        self.forward_speed += change * seconds;
        if speed == 0.0 && self.forward_speed.abs() < 1e-3 {
            self.forward_speed = 0.0;
        }
        Vec2::from((self.headings[1] + self.turning * seconds).sine_cosine()) * self.forward_speed
    }

    /// Ends the move at `place`, and returns where a foot landed, if one did.
    pub(super) fn move_to(
        &mut self,
        layout: &Layout,
        place: Vec2,
        agility: Agility,
    ) -> Option<Vec3> {
        let seconds = self.last_move.seconds();
        let before = self.positions[1];
        let turn = self.turning * seconds;
        // At a kerb the body's height eases to the new level, while each foot lands on the true ground.
        let height = before.y + (layout.ground_height(place) - before.y) * (7.2 * seconds).min(1.0);
        let position = Vec3::new(place.x, height, place.y);
        self.positions = [before, position];
        self.headings = [self.headings[1], shortest_turn(self.headings[1] + turn)];
        self.forwards = self.headings[1].sine_cosine().into();
        self.velocity = (position - before).xz() / seconds;
        // Someone who has been stopped short does not shoot off when the way clears.
        self.forward_speed = self
            .forward_speed
            .min(self.velocity().length() + agility.sudden_gain);

        let facing = Quat::from_rotation_y(self.headings[1]);
        self.actor.look(
            self.attention
                .map(|attention| facing.inverse() * attention.toward),
        );
        let travel = Travel {
            shift: facing.inverse() * (position - before),
            turn,
        };
        let ground = |point: Vec3| layout.ground_height((position + facing * point).xz()) - height;
        let landed: Side = self
            .actor
            .advance(&self.profile.skeleton, travel, seconds, ground)?;
        Some(position + facing * self.actor.gait().footprint(landed))
    }

    pub(super) fn hash_into(&self, hash: &mut StableHash) {
        let pose = self.pose(1.0);
        hash.bytes(&self.look_hash().to_le_bytes());
        hash.numbers(self.positions[1].extend(self.headings[1]).as_ref());
        hash.numbers(pose.hips.as_ref());
        hash.numbers(bytemuck::cast_slice(&pose.rotations));
    }
}

/// The same angle, from −π to π.
fn shortest_turn(angle: f32) -> f32 {
    if angle.abs() <= PI {
        angle
    } else {
        (angle + PI).rem_euclid(TAU) - PI
    }
}
