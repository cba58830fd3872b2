//! Swings the hair and skirts of everyone in a scene. It is only for the eye: the simulation never sees it.

use std::collections::BTreeMap;

use crate::body::Skeleton;
use crate::motion::Swing;
use crate::screens::{PersonId, Scene};

#[derive(Default)]
pub(super) struct Swings {
    people: BTreeMap<PersonId, Swing>,
    /// Seconds into play at the last frame.
    then: f64,
}

impl Swings {
    /// With no `now`, no time has passed. Anyone who has no skeleton yet, or has left, is forgotten.
    pub(super) fn apply<'a>(
        &mut self,
        scene: &mut Scene,
        now: Option<f64>,
        skeleton_of: impl Fn(PersonId) -> Option<&'a Skeleton>,
    ) {
        let seconds = now.map_or(0.0, |now| now - std::mem::replace(&mut self.then, now)) as f32;
        let mut before = std::mem::take(&mut self.people);
        for person in &mut scene.people {
            let Some(skeleton) = skeleton_of(person.id) else { continue };
            let mut swing = before.remove(&person.id).unwrap_or_default();
            swing.apply(skeleton, person.transform, &mut person.pose, seconds);
            self.people.insert(person.id, swing);
        }
    }
}
