//! The person in the creator, who shifts their weight, blinks and watches the camera.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::body::Body;
use crate::catalog::Catalog;
use crate::character::Character;
use crate::motion::{Gait, Style};
use crate::screens::blink::blink;
use crate::screens::{Likeness, PLAYER, Placed};
use crate::street::STEP_SECONDS;

pub(super) struct Sitter {
    character: Character,
    pub likeness: Arc<Likeness>,
    pub body: Body,
    /// Before the last step, and after it.
    gaits: [Gait; 2],
    seconds: f64,
}

impl Sitter {
    pub(super) fn new(catalog: &Arc<Catalog>, character: Character) -> Self {
        let likeness = Likeness::new(catalog, &character, "the player");
        let body = Body::new(&catalog.shapes, &likeness.look.weights);
        let gaits = [Gait::standing(body.skeleton(), Style::PLAIN); 2];
        Self { character, likeness, body, gaits, seconds: 0.0 }
    }

    /// Lets a step pass as `character`, who may be someone new. The feet shuffle to suit a new body.
    pub(super) fn step(&mut self, catalog: &Arc<Catalog>, character: Character) {
        if character != self.character {
            self.character = character;
            self.remake(catalog);
        }
        self.gaits[0] = self.gaits[1];
        self.gaits[1].idle(self.body.skeleton(), STEP_SECONDS);
        self.seconds += f64::from(STEP_SECONDS);
    }

    pub(super) fn remake(&mut self, catalog: &Arc<Catalog>) {
        *self =
            Self { gaits: self.gaits, seconds: self.seconds, ..Self::new(catalog, self.character.clone()) };
    }

    pub(super) fn eye_height(&self) -> f32 {
        self.body.head_frame().translation.y
    }

    pub(super) fn placed(&self, share: f32, camera: Vec3) -> Placed {
        let pose = self.gaits[0].blend(&self.gaits[1], share).pose(self.body.skeleton());
        let blink = blink(PLAYER, self.seconds + f64::from(share * STEP_SECONDS));
        Placed { blink, look_at: Some(camera), ..Placed::new(PLAYER, Affine3A::IDENTITY, pose) }
    }

    pub(super) fn state_hash(&self) -> u64 {
        let (mut hasher, pose) = (DefaultHasher::new(), self.gaits[1].pose(self.body.skeleton()));
        self.character.hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(&pose.rotations));
        hasher.finish()
    }
}
