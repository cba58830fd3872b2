//! Someone who stands to be looked at: they hold a pose or walk on the spot, and their face is alive.

use std::sync::Arc;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::Occasion;
use flaneur_people::motion::{
    Actor, Clip, Equipment, Face, Gait, Pace, Pose, Regard, Style, Track, Travel,
};
use glam::{Affine3A, FloatExt, Vec3};

use super::posed_body::{clip, stance};
use crate::scene::{PersonId, Placed};
use crate::screens::PersonRecipe;
use crate::street::{Dice, STEP_SECONDS};

pub struct Sitter {
    pub recipe: Arc<PersonRecipe>,
    pub skeleton: Skeleton,
    pub face: Face,
    actor: Actor,
    /// Metres a second, on the spot.
    speed: f32,
    /// What is played in place of the actor, and the seconds that it has run.
    clip: Option<(Clip, f32)>,
    /// What is shown in place of either.
    held: Option<Pose>,
}

impl Sitter {
    /// Someone standing straight, in a `mood` from −1 to 1. The dice vary their bearing.
    pub fn new(recipe: Arc<PersonRecipe>, mood: f32, dice: &mut Dice) -> Self {
        let look = recipe.look();
        let body = Body::new(&recipe.catalog.shapes, &look.weights);
        let style = Style::of(body.dials(), mood).varied(|| dice.signed());
        Self {
            actor: Actor::new(Gait::standing(body.skeleton(), style))
                .equipped(&Equipment::of(&recipe.catalog, &look)),
            skeleton: body.skeleton().clone(),
            face: recipe.face(mood),
            recipe,
            speed: 0.0,
            clip: None,
            held: None,
        }
    }

    /// Has them settled already in one of the ways that people stand about.
    pub fn at_ease(mut self, choice: usize) -> Self {
        if let Some(posture) =
            self.actor
                .choose(&self.recipe.catalog.gestures, Occasion::Standing, choice)
        {
            self.actor.begin(Track::Posture, posture, f32::INFINITY);
            (0..20).for_each(|_| self.actor.idle(&self.skeleton, 0.1));
        }
        self
    }

    /// Gives them another body, with the same face and bearing.
    pub fn reshape(&mut self, recipe: Arc<PersonRecipe>) {
        self.skeleton
            .clone_from(Body::new(&recipe.catalog.shapes, &recipe.look().weights).skeleton());
        self.recipe = recipe;
    }

    /// Takes up one of the Studio's poses.
    pub fn take_pose(&mut self, pose: usize) {
        let catalog = &self.recipe.catalog;
        let (speed, gesture) = stance(catalog, pose);
        self.speed = speed.min(Pace::Run.speed_with(&self.skeleton, self.actor.equipment().aid()));
        self.clip = clip(catalog, pose, &self.recipe.look()).map(|clip| (clip, 0.0));
        match gesture {
            Some(gesture) => self.actor.begin(Track::Posture, gesture, f32::INFINITY),
            None => self.actor.end(Track::Posture),
        }
    }

    /// Keeps the body in a pose from elsewhere while the face goes on, or with `None` frees it.
    pub fn hold(&mut self, pose: Option<Pose>) {
        self.held = pose;
    }

    /// Walks on the spot at their own pace, or stops.
    pub fn set_walking(&mut self, is_walking: bool) {
        self.speed = f32::from(is_walking)
            * self.actor.gait().style().pace
            * Pace::Walk.speed(&self.skeleton);
        if is_walking {
            self.actor.end(Track::Posture);
        }
    }

    /// Lets a step pass, where `transform` puts them.
    pub fn step(&mut self, transform: Affine3A, regard: Regard) {
        let speed = self.actor.gait().speed().lerp(self.speed, 0.4);
        let travel = Travel {
            shift: Vec3::Z * speed * STEP_SECONDS,
            turn: 0.0,
        };
        self.actor
            .advance(&self.skeleton, travel, STEP_SECONDS, |_| 0.0);
        self.clip
            .iter_mut()
            .for_each(|(_, seconds)| *seconds += STEP_SECONDS);
        self.face.follow(regard);
        self.face.advance(
            transform * self.pose(1.0).between_the_eyes(&self.skeleton),
            STEP_SECONDS,
        );
    }

    /// `fraction` of the way through the last step, before the face turns the head.
    pub fn pose(&self, fraction: f32) -> Pose {
        match (&self.held, &self.clip) {
            (Some(pose), _) => pose.clone(),
            (_, Some((clip, seconds))) => clip.at(seconds - (1.0 - fraction) * STEP_SECONDS),
            _ => self.actor.pose(&self.skeleton, fraction),
        }
    }

    pub fn placed(&self, id: PersonId, transform: Affine3A, fraction: f32) -> Placed {
        let mut pose = self.pose(fraction);
        self.face.move_head(&mut pose, fraction);
        Placed {
            look_at: self.face.look_at(),
            expression: self.face.expression(),
            ..Placed::new(id, transform, pose)
        }
    }
}
