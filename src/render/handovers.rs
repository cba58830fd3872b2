//! Fades someone's old mesh into their new one when their level of detail changes.
//!
//! For a moment both are drawn, each into its own share of every pixel's samples, so nothing is blended or sorted.
//! With one sample a pixel, the change is made at once.

use super::{ModelHandle, Renderer};
use crate::scene::{PersonId, Scene};

/// Seconds that a fade takes.
const FADE: f32 = 0.4;
/// Metres from the camera, beyond which a change is too small to see.
const FURTHEST: f32 = 45.0;
/// Each fade takes draws of its own. With this many under way, one that is further off than all of them is cut short.
const MOST_FADES: usize = 10;

/// The share of the samples that the new mesh has, and whether this is the old.
pub(super) type Share = (f32, bool);

#[derive(Default)]
pub(super) struct Handovers {
    /// Those near by in the last frame: their model, and their metres from the camera.
    shown: Vec<(PersonId, ModelHandle, f32)>,
    fades: Vec<Fade>,
}

struct Fade {
    person: PersonId,
    old: ModelHandle,
    distance: f32,
    /// From 0 to 1.
    share: f32,
}

impl Handovers {
    /// Takes a model that has been freed, and keeps it if someone was just seen in it. Gives any that can be deleted now.
    pub(super) fn retire(&mut self, old: ModelHandle) -> Option<ModelHandle> {
        let Some(index) = self.shown.iter().position(|&(_, handle, _)| handle == old) else {
            return Some(old);
        };
        let (person, _, distance) = self.shown.swap_remove(index);
        let earlier = self.fades.iter().position(|fade| fade.person == person);
        let index = self.fades.partition_point(|fade| fade.distance < distance);
        self.fades.insert(
            index,
            Fade {
                person,
                old,
                distance,
                share: 0.0,
            },
        );

        let ended = earlier.map(|earlier| earlier + usize::from(earlier >= index));
        let ended = ended.or((self.fades.len() > MOST_FADES).then_some(MOST_FADES));
        ended.map(|index| self.fades.remove(index).old)
    }

    /// The model that someone had before, and how far it has faded from 0 to 1.
    pub(super) fn of(&self, person: PersonId) -> Option<(ModelHandle, f32)> {
        let fade = self.fades.iter().find(|fade| fade.person == person)?;
        Some((fade.old, fade.share))
    }

    pub(super) fn count(&self) -> usize {
        self.fades.len()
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
        for mut fade in std::mem::take(&mut self.handovers.fades) {
            fade.share += seconds / FADE;
            let new = model_of(fade.person).and_then(|new| self.detail_and_hat(new));
            // A new look at the same detail, such as another hat, must show at once.
            let is_of_detail = (new.zip(self.detail_and_hat(fade.old)))
                .is_some_and(|(new, old)| new.0 != old.0 && new.1 == old.1);
            if seconds > 0.0 && fade.share < 1.0 && is_of_detail {
                self.handovers.fades.push(fade);
            } else {
                self.delete(fade.old);
            }
        }
        let near = scene.people.iter().filter_map(|person| {
            let squared = scene
                .cameras()
                .map(|camera| {
                    camera
                        .eye
                        .distance_squared(person.transform.translation.into())
                })
                .reduce(f32::min)?;
            (self.quality.samples() > 1 && squared < FURTHEST * FURTHEST).then_some(())?;
            Some((person.id, model_of(person.id)?, squared.sqrt()))
        });
        self.handovers.shown = near.collect();
    }

    /// A model's θ and, for a miniature, whether it is painted; then whether it has a hat.
    fn detail_and_hat(&self, handle: ModelHandle) -> Option<((f32, Option<bool>), bool)> {
        let whole = self
            .models
            .get(handle)
            .map(|model| ((model.rig.theta, None), model.rig.has_hat));
        let miniature = self.crowd.describe(handle);
        whole.or(miniature.map(|(theta, is_painted, has_hat)| ((theta, Some(is_painted)), has_hat)))
    }
}
