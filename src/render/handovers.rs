//! Fades someone's old mesh into their new one when their level of detail changes.
//!
//! For a moment both are drawn, each into its own share of every pixel's samples, so nothing is blended or sorted.
//! With one sample a pixel, the change is made at once.

use std::collections::HashMap;

use super::models::GpuModel;
use super::{ModelHandle, Renderer};
use crate::scene::{PersonId, Scene};

/// Seconds that a fade takes.
const FADE: f32 = 0.4;
/// Metres from the camera, beyond which a change is too small to see.
const FURTHEST: f32 = 45.0;

#[derive(Default)]
pub(super) struct Handovers {
    /// Who had each model in the last frame.
    shown: HashMap<ModelHandle, PersonId>,
    /// The models that people had before, each with how far it has faded from 0 to 1.
    fading: HashMap<PersonId, (GpuModel, f32)>,
}

impl Handovers {
    /// Takes a model that has been freed, and keeps it if someone was just seen in it.
    pub(super) fn retire(&mut self, handle: ModelHandle, model: GpuModel) {
        if let Some(person) = self.shown.remove(&handle) {
            self.fading.insert(person, (model, 0.0));
        }
    }

    pub(super) fn of(&self, person: PersonId) -> Option<&(GpuModel, f32)> {
        self.fading.get(&person)
    }
}

impl Renderer {
    /// Lets `seconds` pass for changes of detail. With 0, as for a still picture, they end.
    pub fn hand_over(
        &mut self,
        scene: &Scene,
        seconds: f32,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let Handovers { shown, fading } = &mut self.handovers;
        let before = fading.len();
        fading.retain(|&person, (old, share)| {
            *share += seconds / FADE;
            let new = model_of(person).and_then(|handle| self.models.get(handle));
            // A new look at the same level, such as another hat, must show at once.
            seconds > 0.0
                && *share < 1.0
                && new.is_some_and(|new| new.theta != old.theta && new.has_hat == old.has_hat)
        });
        if fading.len() < before {
            self.models.drop_unused_textures();
        }
        shown.clear();
        let near = scene.people.iter().filter(|person| {
            self.quality.samples() > 1
                && scene
                    .camera
                    .eye
                    .distance(person.transform.translation.into())
                    < FURTHEST
        });
        shown.extend(near.filter_map(|person| Some((model_of(person.id)?, person.id))));
    }
}
