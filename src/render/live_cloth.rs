//! Simulates the skirts and coats of the nearest few people, and writes them into their vertex buffers.

use flaneur_people::internal::LiveCloth;
use flaneur_people::maths::smoothstep;
use glam::Vec3;

use super::models::Models;
use super::{ModelHandle, Renderer};
use crate::scene::{Camera, PersonId, Placed, Scene};

/// With those that are fading out. Each takes about 0.7 ms a frame. The nearest person is live however many they have.
const MOST_LATTICES: usize = 4;
/// Metres from the camera, beyond which keys alone shape the cloth.
const FARTHEST: f32 = 11.0;
/// Someone who is live already counts as this share of their distance, so that two people do not keep changing places.
const INCUMBENCY: f32 = 0.75;
/// Seconds for which live cloth fades in and out.
const FADE: f32 = 0.5;

pub(super) struct Live {
    person: PersonId,
    handle: ModelHandle,
    cloth: LiveCloth,
    share: f32,
}

impl Live {
    fn write(&self, models: &mut Models) {
        if let Some(model) = models
            .get_mut(self.handle)
            .filter(|model| model.rig.loose_cloth.is_some())
        {
            model.live_share = smoothstep(0.0, 1.0, self.share);
            for (first, vertices) in self.cloth.vertices(model.live_share) {
                model.vertices.patch(first, &vertices);
            }
        }
    }
}

impl Renderer {
    /// Lets `seconds` pass for loose cloth, at the end of which everyone is as the scene has them.
    pub fn move_cloth(
        &mut self,
        scene: &Scene,
        seconds: f32,
        model_of: impl Fn(PersonId) -> Option<ModelHandle>,
    ) {
        let loose = |person: &Placed| {
            let handle = model_of(person.id)?;
            Some((handle, self.models.get(handle)?.rig.loose_cloth.as_ref()?))
        };
        let distance_from = |camera: Camera, person: &Placed| {
            let apart = Vec3::from(person.transform.translation) + Vec3::Y - camera.eye;
            if apart.length_squared() > (FARTHEST / INCUMBENCY).powi(2) {
                return None;
            }
            let is_live = self.live.iter().any(|live| live.person == person.id);
            let distance = apart.length() * if is_live { INCUMBENCY } else { 1.0 };
            (distance < FARTHEST && apart.dot(camera.target - camera.eye) > 0.0).then_some(distance)
        };
        let distance = |person: &Placed| {
            scene
                .cameras()
                .filter_map(|camera| distance_from(camera, person))
                .reduce(f32::min)
        };
        let near = scene
            .people
            .iter()
            .filter_map(|person| Some((distance(person)?, person)));
        let mut wanted: Vec<_> = near
            .filter_map(|(distance, person)| Some((distance, person.id, loose(person)?)))
            .collect();
        wanted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut lattices = 0;
        wanted.retain(|(_, _, (_, cloth))| {
            let is_nearest = lattices == 0;
            lattices += cloth.lattices();
            is_nearest || lattices <= MOST_LATTICES
        });
        for &(_, person, (handle, cloth)) in &wanted {
            let in_use: usize = self.live.iter().map(|live| live.cloth.lattices()).sum();
            let has_room = in_use == 0 || in_use + cloth.lattices() <= MOST_LATTICES;
            match self.live.iter_mut().find(|live| live.person == person) {
                Some(live) if live.handle != handle => {
                    let mut cloth = cloth.clone();
                    let share = if cloth.take_over(&live.cloth) {
                        live.share
                    } else {
                        0.0
                    };
                    *live = Live {
                        person,
                        handle,
                        cloth,
                        share,
                    };
                }
                None if has_room => self.live.push(Live {
                    person,
                    handle,
                    cloth: cloth.clone(),
                    share: 0.0,
                }),
                _ => {}
            }
        }
        let wanted: Vec<PersonId> = wanted.into_iter().map(|(_, person, _)| person).collect();
        self.live.retain_mut(|live| {
            let is_wanted = wanted.contains(&live.person);
            let person = scene.people.iter().find(|person| person.id == live.person);
            match person.zip(
                self.models
                    .get(live.handle)
                    .filter(|model| model.rig.loose_cloth.is_some()),
            ) {
                Some((person, model)) => {
                    let to_own = person.transform.inverse();
                    let bones = person.bones(&model.rig.skeleton).map(|bone| to_own * bone);
                    live.cloth.advance(person.transform, &bones, seconds);
                    live.share = (live.share + if is_wanted { seconds } else { -seconds } / FADE)
                        .clamp(0.0, 1.0);
                }
                None => live.share = 0.0,
            }
            live.write(&mut self.models);
            is_wanted || live.share > 0.0
        });
    }
}
