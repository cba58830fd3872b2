//! Secondary motion: swings the hair and skirts of everyone in a scene, and computes their skinning
//! matrices.
//!
//! Someone far away holds one pose for several frames, and their matrices are then reused. This is
//! visual only: the simulation never sees it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::BoneSet;
use flaneur_people::motion::{Pose, Swing};
use fnv::FnvHashMap;
use glam::Vec3;

use crate::scene::{BoneMatrices, PersonId, Scene, Stage};

/// The air's velocity in metres a second: still in the studio, and in the street gusts that travel along it.
fn breeze(stage: Stage, place: Vec3, seconds: f64) -> Vec3 {
    if stage == Stage::Studio {
        return Vec3::ZERO;
    }
    let wave = |rate: f64, length: f32| {
        (rate * seconds - f64::from((place.z + 0.4 * place.x) / length)).sin() as f32
    };
    let gust = 1.0 + 0.6 * wave(0.7, 5.0) + 0.4 * wave(1.9, 2.0);
    gust * Vec3::new(1.1 + 1.2 * wave(4.3, 0.5), 0.0, 1.8 + 0.7 * wave(6.1, 0.4))
}

#[derive(Default)]
struct PersonState {
    swing: Swing,
    /// Their last pose, and the matrices computed from it.
    last: Option<(Arc<Pose>, Arc<BoneMatrices>)>,
    /// When that was, in seconds of play.
    posed_at: f64,
    /// The last frame that they were in.
    frame: u64,
}

/// The momentum of everyone's hair and skirts, from frame to frame.
#[derive(Default)]
pub struct SecondaryMotion {
    states: FnvHashMap<PersonId, PersonState>,
    frame: u64,
    now: f64,
}

impl SecondaryMotion {
    /// Fills in the matrices of a scene that is `now` seconds into play; with `None`, no time has
    /// passed. `rig_of` returns a model's skeleton and the bones that it uses. Anyone who was not
    /// in the last frame starts at rest. Gives the seconds that have passed.
    pub fn apply<'a>(
        &mut self,
        scene: &mut Scene,
        now: Option<f64>,
        rig_of: impl Fn(PersonId) -> Option<(&'a Skeleton, BoneSet)>,
    ) -> f32 {
        self.frame += 1;
        let before = self.now;
        self.now = now.unwrap_or(before);
        for person in &mut scene.people {
            let state = match self.states.entry(person.id) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(_) if rig_of(person.id).is_none() => continue,
                Entry::Vacant(new) => new.insert(PersonState::default()),
            };
            state.frame = self.frame;
            if !state
                .last
                .as_ref()
                .is_some_and(|(pose, _)| Arc::ptr_eq(pose, &person.pose))
            {
                state.last = rig_of(person.id).map(|(skeleton, used)| {
                    let seconds =
                        (self.now - std::mem::replace(&mut state.posed_at, self.now)) as f32;
                    let transform = person.transform;
                    state.swing.breeze =
                        breeze(scene.stage, transform.translation.into(), self.now);
                    let mut pose = Pose::clone(&person.pose);
                    let bones = state
                        .swing
                        .apply_to(used, skeleton, transform, &mut pose, seconds);
                    (
                        Arc::clone(&person.pose),
                        Arc::new(BoneMatrices { transform, bones }),
                    )
                });
            }
            person.matrices = state
                .last
                .as_ref()
                .map(|(_, matrices)| Arc::clone(matrices));
        }
        self.states.retain(|_, state| state.frame == self.frame);
        (self.now - before).max(0.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use flaneur_people::catalog::Bone;
    use glam::{Affine3A, Vec2};

    use super::*;
    use crate::scene::{Camera, Placed};

    #[test]
    fn a_kept_pose_keeps_its_bones_and_they_go_where_the_person_goes() {
        let body = flaneur_people::body::Body::new(
            &crate::content::GameCatalog::built_in().unwrap().shapes,
            &Default::default(),
        );
        let mut secondary_motion = SecondaryMotion::default();
        let camera = Camera {
            eye: Vec3::Z,
            target: Vec3::ZERO,
            fov_y: 1.0,
            shift: Vec2::ZERO,
        };
        let mut scene = Scene::new(
            camera,
            Stage::Studio,
            vec![Placed::new(PersonId(3), Affine3A::IDENTITY, Pose::REST)],
        );
        secondary_motion.apply(&mut scene, Some(0.0), |_| {
            Some((body.skeleton(), BoneSet::ALL))
        });
        scene.people[0].transform = Affine3A::from_translation(Vec3::X);
        secondary_motion.apply(&mut scene, Some(0.1), |_| panic!("it was rigged again"));
        let head = scene.people[0].bones(body.skeleton())[Bone::Head as usize];
        assert!(
            head.transform_point3(Vec3::Y)
                .abs_diff_eq(Vec3::X + Vec3::Y, 1e-6)
        );
    }
}
