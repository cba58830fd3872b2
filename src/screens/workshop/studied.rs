//! Who is being studied, and the frozen crowd that they may be one of.

use std::borrow::Cow;
use std::sync::Arc;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use glam::Vec3;

use crate::content::GameCatalog;
use crate::lod::{Recipe, Role, Subject};
use crate::scene::{Camera, PersonId, Placed, Scene};
use crate::screens::{PLAYER, PersonRecipe};
use crate::street::{Layout, Street};
use crate::ui::stepped;

/// Metres round the line of sight from which bystanders are cleared.
const CLEARING: f32 = 0.7;

pub(super) struct StudiedPerson {
    pub id: PersonId,
    /// The arguments that name them, or `the player`.
    pub who: String,
    pub character: Character,
    pub skeleton: Skeleton,
    /// How they stood in the street.
    pub found: Option<Placed>,
}

impl StudiedPerson {
    fn new(
        catalog: &GameCatalog,
        id: PersonId,
        who: String,
        character: Character,
        found: Option<Placed>,
    ) -> Self {
        let skeleton = Body::new(&catalog.shapes, &character.weights(catalog))
            .skeleton()
            .clone();
        Self {
            id,
            who,
            character,
            skeleton,
            found,
        }
    }

    pub fn alone(catalog: &GameCatalog, player: Character) -> Self {
        Self::new(catalog, PLAYER, "the player".into(), player, None)
    }

    pub fn remade(&self, catalog: &GameCatalog) -> Self {
        Self::new(
            catalog,
            self.id,
            self.who.clone(),
            self.character.clone(),
            self.found.clone(),
        )
    }
}

/// One moment of the street.
pub(in crate::screens) struct FrozenCrowd {
    layout: Layout,
    scene: Scene,
    subjects: Vec<Subject<'static, PersonRecipe>>,
    /// By id.
    characters: Vec<Character>,
    /// Indices into the scene's people, by distance from the one chosen first.
    order: Vec<usize>,
    chosen: usize,
}

impl FrozenCrowd {
    /// `None` if the person `first` is not in the scene.
    pub(in crate::screens) fn new(
        street: &Street,
        scene: Scene,
        subjects: Vec<Subject<'_, PersonRecipe>>,
        first: PersonId,
    ) -> Option<Self> {
        let characters: Vec<_> = street
            .walkers()
            .iter()
            .map(|walker| walker.character().clone())
            .collect();
        let centre = scene
            .people
            .iter()
            .find(|person| person.id == first)?
            .transform
            .translation;
        let is_person = |&index: &usize| (scene.people[index].id.0 as usize) < characters.len();
        let mut order: Vec<usize> = (0..scene.people.len()).filter(is_person).collect();
        let distance = |index: usize| scene.people[index].transform.translation.distance(centre);
        order.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        Some(Self {
            layout: street.layout().clone(),
            scene,
            subjects: subjects.into_iter().map(Subject::into_owned).collect(),
            characters,
            order,
            chosen: 0,
        })
    }

    pub(super) fn choose_next(&mut self, steps: i32) {
        self.chosen = stepped(self.chosen, steps, self.order.len());
    }

    pub(super) fn studied(&self, catalog: &GameCatalog) -> StudiedPerson {
        let found = &self.scene.people[self.order[self.chosen]];
        let subject = self
            .subjects
            .iter()
            .find(|subject| subject.id == found.id.0 as usize);
        let who = subject.map_or("", |subject| subject.recipe.who()).into();
        StudiedPerson::new(
            catalog,
            found.id,
            who,
            self.characters[found.id.0 as usize].clone(),
            Some(found.clone()),
        )
    }

    /// Moves the camera in front of any wall, and widens its field of view to compensate.
    pub(super) fn confine(&self, camera: Camera) -> Camera {
        const WIDEST: f32 = 1.2;
        let eye = self.layout.confine_camera(camera.target, camera.eye);
        // Right beside a wall the eye would land on the target and have no direction, so it is left
        // where it was.
        let eye = if (eye - camera.target).with_y(0.0).length() < 0.1 {
            camera.eye
        } else {
            eye
        };
        let nearer = camera.eye.distance(camera.target) / eye.distance(camera.target).max(0.1);
        Camera {
            eye,
            fov_y: (2.0 * ((camera.fov_y / 2.0).tangent() * nearer).arctangent()).min(WIDEST),
            ..camera
        }
    }

    /// The street from a camera, without the studied person or anyone who would block the view of
    /// them.
    pub(super) fn without(&self, studied: &Placed, camera: Camera) -> Scene {
        let feet = Vec3::from(studied.transform.translation).with_y(0.0);
        let eye = camera.eye.with_y(0.0);
        let is_clear = |person: &Placed| {
            let place = Vec3::from(person.transform.translation).with_y(0.0);
            let fraction = (place - feet).dot(eye - feet) / eye.distance_squared(feet);
            fraction < 0.0 || place.distance(feet.lerp(eye, fraction.min(1.0))) > CLEARING
        };
        let people = self
            .scene
            .people
            .iter()
            .filter(|person| person.id != studied.id && is_clear(person));
        Scene {
            outdoors: self.scene.outdoors,
            ..Scene::new(camera, self.scene.stage, people.cloned().collect())
        }
    }

    pub(super) fn subjects(&self) -> impl Iterator<Item = Subject<'_, PersonRecipe>> {
        self.subjects.iter().map(|subject| Subject {
            recipe: Cow::Borrowed(&subject.recipe),
            role: if subject.role == Role::Hero {
                Role::Extra
            } else {
                subject.role
            },
            ..*subject
        })
    }

    pub(super) fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        for subject in &mut self.subjects {
            if let Some(character) = self.characters.get(subject.id) {
                subject.recipe =
                    Cow::Owned(PersonRecipe::new(catalog, character, subject.recipe.who()));
            }
        }
    }
}
