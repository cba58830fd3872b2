//! The person in the creator, who shifts their weight, blinks, watches the camera and poses when asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use flaneur_people::body::Body;
use flaneur_people::catalog::{Bone, Gesture};
use flaneur_people::character::{Character, Look};
use flaneur_people::motion::{Actor, Clip, Equipment, Gait, Pace, Pose, Style, Track, Travel};
use glam::{Affine3A, Vec3};

use super::noticing::{Noticing, Sitting};
use super::presentation::Presentation;
use crate::content::{Edit, GameCatalog};
use crate::scene::Placed;
use crate::screens::{PLAYER, PersonRecipe};
use crate::street::STEP_SECONDS;

/// The stature that views and handles are measured on, in metres.
const STANDARD_STATURE: f32 = 1.75;
/// The most that the speed changes in a step, in metres a second.
const SPEED_UP: f32 = 0.1;

/// A body in a pose.
#[derive(Clone, Debug)]
pub(super) struct PosedBody {
    pub body: Body,
    pub pose: Pose,
}

impl PosedBody {
    /// Someone holding still for a picture, in one of the catalog's poses.
    pub(super) fn still(catalog: &GameCatalog, look: &Look, pose: usize) -> Self {
        let body = Body::new(&catalog.shapes, &look.weights);
        if let Some(clip) = clip(catalog, pose, look) {
            return Self {
                pose: clip.at(0.4 * clip.seconds),
                body,
            };
        }
        let skeleton = body.skeleton();
        let (speed, gesture) = stance(catalog, pose);
        let style = Style::of(body.dials(), 0.0);
        let gait = if speed > 0.0 {
            Gait::under_way(skeleton, style, speed)
        } else {
            Gait::standing(skeleton, style)
        };
        let mut actor = Actor::new(gait).equipped(&Equipment::of(catalog, look));
        if let Some(gesture) = gesture {
            actor.begin(Track::Posture, gesture, f32::MAX);
            (0..20)
                .for_each(|_| actor.idle(skeleton, if gesture.is_stance() { 0.1 } else { 0.06 }));
        }
        Self {
            pose: actor.pose(skeleton, 1.0),
            body,
        }
    }

    pub(super) fn stature(&self) -> f32 {
        self.body.skeleton().stature
    }

    /// The stature as a fraction of the standard.
    pub(super) fn size(&self) -> f32 {
        self.stature() / STANDARD_STATURE
    }

    /// The posed position of a point that a view or a handle gives relative to `bone`.
    pub(super) fn point(&self, bone: Bone, offset: Vec3) -> Vec3 {
        let at_rest = match bone {
            Bone::Head => self.body.head_frame().transform_point3(offset),
            _ => self.body.skeleton().joint(bone) + offset * self.size(),
        };
        self.pose.skinning(self.body.skeleton())[bone as usize].transform_point3(at_rest)
    }
}

/// The speed and the gesture of one of the catalog's poses.
fn stance(catalog: &GameCatalog, pose: usize) -> (f32, Option<&Arc<Gesture>>) {
    let gesture = |name: &String| catalog.gestures.named(name);
    catalog
        .studio
        .poses
        .get(pose)
        .map_or((0.0, None), |stance| {
            (stance.speed, stance.gesture.as_ref().and_then(gesture))
        })
}

/// The clip of one of the catalog's poses, if it has one.
fn clip(catalog: &GameCatalog, pose: usize, look: &Look) -> Option<Clip> {
    let name = catalog.studio.poses.get(pose)?.clip.as_ref()?;
    Clip::named(catalog, name, look).map(Clip::on_the_spot)
}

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
        let mut hasher = DefaultHasher::new();
        self.character.hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(&self.posed.pose.rotations));
        hasher.finish()
    }
}
