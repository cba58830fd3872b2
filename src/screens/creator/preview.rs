//! The person in the creator, who shifts their weight, blinks, watches the camera and poses when asked.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use flaneur_people::body::Body;
use flaneur_people::character::Character;
use flaneur_people::motion::{Actor, Clip, Equipment, Gait, Pace, Style, Track, Travel};
use glam::{Affine3A, Vec3};

use super::noticing::{Noticing, Sitting};
use crate::content::{Edit, GameCatalog};
use crate::scene::Placed;
use crate::screens::studio::{PosedBody, Presentation, clip, stance};
use crate::screens::{PLAYER, PersonRecipe};
use crate::street::STEP_SECONDS;
use crate::street::StableHash;

/// The most that the speed changes in a step, in metres a second.
const SPEED_UP: f32 = 0.1;

/// The pose that is chosen, and its clip as it was last fitted.
#[derive(Clone, Default)]
struct Playing {
    pose: usize,
    clip: Option<Arc<Clip>>,
    seconds: f32,
    /// Whether the body has changed since.
    is_stale: bool,
}

#[derive(Clone)]
pub(super) struct PreviewPerson {
    pub character: Character,
    pub recipe: Arc<PersonRecipe>,
    pub posed: PosedBody,
    actor: Actor,
    speed: f32,
    playing: Playing,
    noticing: Noticing,
}

impl PreviewPerson {
    pub(super) fn new(catalog: &Arc<GameCatalog>, character: Character) -> Self {
        let recipe = PersonRecipe::new(catalog, &character, "the player");
        let posed = PosedBody::still(catalog, &recipe.look(), 0);
        let actor = Actor::new(Gait::standing(
            posed.body.skeleton(),
            Style::of(posed.body.dials(), 0.0),
        ))
        .equipped(&Equipment::of(catalog, &recipe.look()));
        Self {
            character,
            noticing: Noticing::new(&recipe),
            recipe,
            posed,
            actor,
            speed: 0.0,
            playing: Playing::default(),
        }
    }

    /// Lets a step pass as `character`, who may be someone new. The feet shuffle to suit a new body.
    pub(super) fn step(
        &mut self,
        catalog: &Arc<GameCatalog>,
        character: Character,
        presentation: Presentation,
    ) {
        // A clip is fitted again only once a drag has paused, since a long one takes several frames.
        if character != self.character {
            self.character = character;
            self.remake(catalog);
        } else if self.playing.is_stale || self.playing.pose != presentation.pose {
            self.playing = Playing {
                pose: presentation.pose,
                clip: clip(catalog, presentation.pose, &self.recipe.look()).map(Arc::new),
                seconds: if self.playing.pose == presentation.pose {
                    self.playing.seconds
                } else {
                    0.0
                },
                is_stale: false,
            };
        }
        self.playing.seconds += STEP_SECONDS;
        let skeleton = self.posed.body.skeleton();
        let (speed, gesture) = stance(catalog, presentation.pose);
        match gesture {
            Some(gesture) => self.actor.begin(Track::Posture, gesture, 1.0),
            None => self.actor.end(Track::Posture),
        }
        // The camera and the handles go by this pose, so the head faces forward in it. The face turns it only for drawing.
        self.actor.look(Some(Vec3::Z));
        let speed = speed.min(Pace::Run.speed_with(skeleton, self.actor.equipment().aid()));
        self.speed += (speed - self.speed).clamp(-SPEED_UP, SPEED_UP);
        let travel = Travel {
            shift: Vec3::Z * self.speed * STEP_SECONDS,
            turn: 0.0,
        };
        self.actor.advance(skeleton, travel, STEP_SECONDS, |_| 0.0);
        self.posed.pose = self.actor.pose(skeleton, 1.0);
    }

    fn remake(&mut self, catalog: &Arc<GameCatalog>) {
        self.recipe = PersonRecipe::new(catalog, &self.character, "the player");
        self.posed.body = Body::new(&catalog.shapes, &self.recipe.look().weights);
        self.actor
            .gait_mut()
            .set_style(Style::of(self.posed.body.dials(), 0.0));
        self.actor
            .equip(&Equipment::of(catalog, &self.recipe.look()));
        self.playing.is_stale = true;
    }

    /// Lets a step pass for the face, which notices `edit`. Call it after [`step`](Self::step).
    pub(super) fn step_face(&mut self, edit: Option<Edit>, sitting: &Sitting) {
        if let Some(edit) = edit {
            self.noticing.notice(edit, &self.recipe);
        }
        let eyes = self.posed.pose.between_the_eyes(self.posed.body.skeleton());
        self.noticing.step(&self.recipe.catalog, eyes, sitting);
    }

    /// Starts again from new content.
    pub(super) fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        self.remake(catalog);
        self.noticing = Noticing::new(&self.recipe);
    }

    pub(super) fn placed(&self, fraction: f32) -> Placed {
        let face = &self.noticing.face;
        let pose = match &self.playing.clip {
            Some(clip) => clip.at(self.playing.seconds - (1.0 - fraction) * STEP_SECONDS),
            None => {
                let mut pose = self.actor.pose(self.posed.body.skeleton(), fraction);
                face.move_head(&mut pose, fraction);
                pose
            }
        };
        Placed {
            look_at: face.look_at(),
            expression: face.expression(),
            ..Placed::new(PLAYER, Affine3A::IDENTITY, pose)
        }
    }

    pub(super) fn state_hash(&self) -> u64 {
        let mut hasher = StableHash::new();
        self.character.hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(&self.posed.pose.rotations));
        hasher.finish()
    }
}
