//! The street screen. Walking is its usual mode; the others each take over the controls and the camera.

mod autopilot;
mod cameras;
mod chase;
mod conversation;
mod faces;
mod focus;
mod held_poses;
mod inspect;
mod lessons;
mod people;
mod photo;
mod search;
mod stall;
#[cfg(test)]
mod tests;
mod tour;
mod walk;

use std::sync::Arc;

use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::camera_input::CameraInput;
use super::{Context, PersonRecipe, Request, Screen};
use crate::action::Action;
use crate::content::{FurnitureKind, GameCatalog};
use crate::lod::Subject;
use crate::scene::{Camera, Cue, Focus, Outdoors, PersonId, Scene, Soundscape, Stage};
use crate::street::{Happening, PlayerIntent, STEP_SECONDS, Street};
use crate::ui::Ui;
use cameras::CameraBlender;
use chase::ChaseCamera;
use conversation::Conversations;
use faces::Vantage;
use inspect::Inspection;
use people::StreetPeople;
use photo::Photo;
use search::Search;
use stall::TryOn;
use tour::Tour;

/// Hours that the clock turns in a second, while it is being turned.
const CLOCK_RATE: f32 = 2.5;
/// Metres within which people add to the murmur.
const EARSHOT: f32 = 16.0;

enum Mode {
    Walk,
    Inspect(Inspection),
    Stall(TryOn),
    Photo(Photo),
    Tour(Tour),
}

/// What a mode returns from a step.
struct ModeOutput {
    camera: Camera,
    /// `None` stops the world.
    intent: Option<PlayerIntent>,
    next: Option<Mode>,
    request: Option<Request>,
}

impl ModeOutput {
    /// The player stands, and the mode goes on.
    fn watching(camera: Camera) -> Self {
        Self {
            camera,
            intent: Some(PlayerIntent::default()),
            next: None,
            request: None,
        }
    }
}

pub(super) struct StreetScreen {
    pub street: Street,
    pub seed: u32,
    pub hour: f32,
    /// In place of whatever the mode would show.
    pub fixed_camera: Option<Camera>,
    people: StreetPeople,
    mode: Mode,
    chase: ChaseCamera,
    cameras: CameraBlender,
    /// The direction along X and Z in which the camera looks during a swap of hats.
    swap_view_direction: Vec2,
    camera_input: CameraInput,
    search: Option<Search>,
    conversations: Conversations,
    /// The steps for which the reseed button has been held.
    reseed_hold: Option<u32>,
    /// Whether the last step left the world as it was.
    is_still: bool,
    /// The window's width over its height.
    aspect: f32,
}

impl StreetScreen {
    pub(super) fn new(catalog: &Arc<GameCatalog>, street: Street, seed: u32) -> Self {
        let chase = ChaseCamera::behind(street.player());
        Self {
            people: StreetPeople::new(catalog, &street, seed),
            cameras: CameraBlender::new(chase.camera(street.layout())),
            chase,
            street,
            seed,
            hour: catalog.daylight.opening,
            fixed_camera: None,
            mode: Mode::Walk,
            swap_view_direction: Vec2::X,
            camera_input: CameraInput::default(),
            search: None,
            conversations: Conversations::default(),
            reseed_hold: None,
            is_still: false,
            aspect: 16.0 / 9.0,
        }
    }

    /// Moves to another street at the same hour.
    pub(super) fn move_to(&mut self, catalog: &Arc<GameCatalog>, street: Street, seed: u32) {
        let is_touring = matches!(self.mode, Mode::Tour(_));
        *self = Self {
            hour: self.hour,
            fixed_camera: self.fixed_camera,
            ..Self::new(catalog, street, seed)
        };
        self.set_touring(catalog, is_touring);
    }

    /// Makes the player someone else, where they stand.
    pub(super) fn set_player(&mut self, catalog: &Arc<GameCatalog>, character: Character) {
        self.street.set_player(catalog, character);
        self.people.renew(catalog, &self.street);
    }

    /// Leaves whatever mode it is in, for the tour or for walking.
    pub(super) fn set_touring(&mut self, catalog: &GameCatalog, is_touring: bool) {
        match &self.mode {
            Mode::Tour(tour) => self.hour = tour.hour_before,
            Mode::Inspect(inspection) => self.street.detain(inspection.stranger, false),
            _ => {}
        }
        self.mode = if is_touring {
            Mode::Tour(Tour::new(self.hour))
        } else {
            Mode::Walk
        };
        let camera = match &mut self.mode {
            Mode::Tour(tour) => tour.step(catalog, &self.street, &mut self.hour).0,
            _ => self.chase.camera(self.street.layout()),
        };
        self.cameras = CameraBlender::new(camera);
    }

    /// Lets a step pass with the player standing by.
    pub(super) fn idle(&mut self, context: &mut Context) {
        self.street.step(&context.catalog, PlayerIntent::default());
        self.sound(context);
        // The mirror's camera circles the player.
        let vantage = Vantage::around(self.street.player().place(), self.cameras.camera(1.0).fov_y);
        self.people.step_faces(&self.street, vantage, false);
    }

    /// The transform from the studio's space to the player's place before the mirror.
    pub(super) fn at_the_mirror(&self) -> Affine3A {
        let facing = self
            .street
            .layout()
            .landmark(FurnitureKind::Mirror)
            .map_or(Vec2::Y, |mirror| mirror.facing);
        Affine3A::from_rotation_translation(
            Quat::from_rotation_y(facing.x.arctangent2(facing.y)),
            self.street.player().position(1.0),
        )
    }

    /// A studio scene, set in the street before the mirror.
    pub(super) fn surround(&self, studio: Scene, fraction: f32) -> Scene {
        let moved = self.at_the_mirror();
        let layout = self.street.layout();
        let [eye, target] =
            [studio.camera.eye, studio.camera.target].map(|point| moved.transform_point3(point));
        let camera = Camera {
            eye: layout.confine_camera(target, eye),
            target,
            ..studio.camera
        };
        let view = cameras::ViewWedge::new(&camera, self.aspect).with_mirror(layout);
        let mut people = self.people.placed(
            &self.street,
            &camera,
            self.aspect,
            fraction,
            |index, walker| {
                index != Street::PLAYER
                    && view.may_matter(walker.place(), walker.stature())
                    && !cameras::blocks(&camera, walker.place(), 1.6)
            },
        );
        people.extend(studio.people.into_iter().map(|mut person| {
            person.transform = moved * person.transform;
            person.look_at = person.look_at.map(|point| moved.transform_point3(point));
            person
        }));
        Scene {
            focus: Focus {
                point: moved.transform_point3(studio.focus.point),
                ..studio.focus
            },
            outdoors: self.outdoors(),
            ..Scene::new(camera, Stage::Street, people)
        }
    }

    /// The stranger being inspected, whose level of detail the panel shows.
    pub(super) fn under_inspection(&self) -> Option<PersonId> {
        if let Mode::Inspect(inspection) = &self.mode {
            Some(PersonId(inspection.stranger as u32))
        } else {
            None
        }
    }

    /// What is going on, in a word.
    pub(super) fn activity(&self) -> &'static str {
        match self.mode {
            Mode::Walk if self.street.swapping_with().is_some() => "swapping",
            Mode::Walk if self.street.player().is_seated() => "sitting",
            Mode::Walk if self.search.is_some() => "searching",
            Mode::Walk => "walking",
            Mode::Inspect(_) => "inspecting",
            Mode::Stall(_) => "fitting",
            Mode::Photo(_) => "photographing",
            Mode::Tour(_) => "touring",
        }
    }

    pub(super) fn soundscape(&self) -> Soundscape {
        let ear = self.cameras.camera(1.0).target.xz();
        let fountain = self.street.layout().landmark(FurnitureKind::Fountain);
        Soundscape {
            hour: Some(self.hour),
            crowd: self.street.walkers()[1..]
                .iter()
                .filter(|walker| walker.place().distance_squared(ear) < EARSHOT * EARSHOT)
                .count(),
            fountain: fountain.map(|fountain| Vec3::new(fountain.place.x, 1.0, fountain.place.y)),
            ..Soundscape::default()
        }
    }

    /// Where a point of the world is drawn, unless it is behind the camera.
    fn on_screen(&self, ui: &Ui, point: Vec3) -> Option<Vec2> {
        let viewport = ui.viewport();
        let camera = self
            .fixed_camera
            .unwrap_or_else(|| self.cameras.camera(1.0));
        let seen = camera.view_projection(viewport.size.x / viewport.size.y) * point.extend(1.0);
        (seen.w > 0.1).then(|| {
            viewport.centre() + seen.truncate().xy() / seen.w * Vec2::new(0.5, -0.5) * viewport.size
        })
    }

    fn outdoors(&self) -> Outdoors {
        Outdoors {
            hour: self.hour,
            may_cross: self.street.may_cross(),
            ..Outdoors::default()
        }
    }

    /// Turns the clock while it is asked to, and says what time it has got to.
    fn turn_clock(&mut self, ui: &Ui, context: &mut Context) {
        let held = |action| f32::from(ui.controls().held(action));
        let turn = held(Action::Later) - held(Action::Earlier);
        if turn != 0.0 {
            self.hour = (self.hour + turn * CLOCK_RATE * STEP_SECONDS).rem_euclid(24.0);
            context.notices.tell(format!(
                "{:02}:{:02}",
                self.hour as u32,
                (self.hour.fract() * 6.0) as u32 * 10
            ));
        }
    }

    /// Turns the street's events of the last step into cues.
    fn sound(&self, context: &mut Context) {
        let walkers = self.street.walkers();
        let place = |walker: usize, place: Vec3| (walker != Street::PLAYER).then_some(place);
        context.cues.extend(
            self.street
                .happenings()
                .iter()
                .map(|&happening| match happening {
                    Happening::Footfall { walker, position } => Cue::Footstep {
                        place: place(walker, position),
                        speed: walkers[walker].velocity().length(),
                        walker,
                        sole: walkers[walker].sole(),
                    },
                    Happening::Voice { walker, remark } => Cue::Voice {
                        place: place(walker, walkers[walker].eyes()),
                        hertz: walkers[walker].voice(),
                        remark,
                    },
                    Happening::Hat => Cue::Hat,
                    Happening::Bump => Cue::Rumble {
                        strength: 0.7,
                        seconds: 0.16,
                    },
                    Happening::Landing => Cue::Rumble {
                        strength: 0.45,
                        seconds: 0.1,
                    },
                    Happening::Swapped { .. } => Cue::Rumble {
                        strength: 0.25,
                        seconds: 0.1,
                    },
                }),
        );
    }

    /// The walkers whom the camera is framing. Anyone who would block them is hidden.
    fn subjects_of_shot(&self) -> Option<[usize; 2]> {
        match &self.mode {
            _ if self.fixed_camera.is_some() => None,
            Mode::Walk => self
                .street
                .swapping_with()
                .map(|stranger| [Street::PLAYER, stranger]),
            Mode::Inspect(inspection) => Some([inspection.stranger; 2]),
            Mode::Stall(_) => Some([Street::PLAYER; 2]),
            Mode::Tour(tour) => tour.followed().map(|followed| [followed; 2]),
            Mode::Photo(_) => None,
        }
    }
}

impl Screen for StreetScreen {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        self.aspect = ui.controls().input().aspect;
        let mut mode = std::mem::replace(&mut self.mode, Mode::Walk);
        let output = match &mut mode {
            Mode::Walk => self.walk(ui, context),
            Mode::Inspect(inspection) => self.inspect(inspection, ui, context),
            Mode::Stall(try_on) => self.try_on(try_on, ui, context),
            Mode::Photo(photo) => self.photograph(photo, ui, context),
            Mode::Tour(tour) => self.tour(tour, ui, context),
        };
        self.is_still = output.intent.is_none();
        if let Some(intent) = output.intent {
            let was_swapping = self.street.swapping_with().is_some();
            self.street
                .watch_from(matches!(mode, Mode::Tour(_)).then(|| output.camera.target.xz()));
            self.street.step(&context.catalog, intent);
            self.sound(context);
            self.announce_swap(context);
            self.listen(&context.catalog);
            if was_swapping && self.street.swapping_with().is_none() {
                self.cameras.glide();
            }
        }
        self.people.renew(&context.catalog, &self.street);
        self.cameras.step(output.camera, self.street.layout());
        let camera = self
            .fixed_camera
            .unwrap_or_else(|| self.cameras.camera(1.0));
        self.people
            .step_faces(&self.street, Vantage::of(&camera), self.is_still);
        if output.next.is_some() {
            self.cameras.glide();
        }
        self.mode = output.next.unwrap_or(mode);
        output.request
    }

    fn scene(&self, fraction: f32) -> Scene {
        let camera = self
            .fixed_camera
            .unwrap_or_else(|| self.cameras.camera(fraction));
        let subjects = self.subjects_of_shot();
        let view = cameras::ViewWedge::new(&camera, self.aspect).with_mirror(self.street.layout());
        let people = self.people.placed(
            &self.street,
            &camera,
            self.aspect,
            if self.is_still { 1.0 } else { fraction },
            |index, walker| {
                let place = walker.place();
                let is_in_the_way = subjects.is_some_and(|subjects| {
                    !subjects.contains(&index) && cameras::blocks(&camera, place, 0.75)
                });
                view.may_matter(place, walker.stature()) && !is_in_the_way
            },
        );
        let search = self
            .search
            .as_ref()
            .filter(|_| matches!(self.mode, Mode::Walk));
        Scene {
            focus: self.focus(&camera, fraction),
            outdoors: self.outdoors(),
            inset: search.map(|search| search.portrait(&self.street)),
            ..Scene::new(camera, Stage::Street, people)
        }
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let player = self.fixed_camera.is_none().then_some(Street::PLAYER);
        let heroes: Vec<_> = self
            .subjects_of_shot()
            .into_iter()
            .flatten()
            .chain(player)
            .collect();
        let mut subjects = self.people.subjects(&self.street, &heroes);
        let eye = self
            .fixed_camera
            .unwrap_or_else(|| self.cameras.camera(1.0))
            .eye;
        subjects.extend(
            self.search
                .as_ref()
                .map(|search| search.portrait_subject(&self.people, eye)),
        );
        subjects
    }

    fn player(&self) -> &Character {
        self.street.player().character()
    }

    fn identify_player(&mut self, saved: &Character) {
        self.street.identify_player(saved);
    }

    fn state_hash(&self) -> u64 {
        self.street.state_hash()
    }

    /// Everyone stays where they are, unless the edit changes the street's plan, its people or their bones.
    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        let old = self.people.catalog();
        let player = self.player().clone();
        let walkers = self.street.walkers();
        let fresh = Street::new(catalog, self.seed, walkers.len() - 1, player.clone())
            .ok()
            .filter(|fresh| {
                let differs = |index: usize| {
                    self.street.npc_index(index).is_some_and(|npc| {
                        let is = &fresh.walkers()[npc as usize + 1];
                        walkers[index].skeleton() != is.skeleton()
                            || Character::npc(old, self.seed, npc) != *is.character()
                    })
                };
                fresh.layout() != self.street.layout() || (1..walkers.len()).any(differs)
            });
        if let Some(fresh) = fresh {
            self.move_to(catalog, fresh, self.seed);
        } else {
            self.street.set_player(catalog, player);
            self.street.set_body_language(catalog);
            self.people = StreetPeople::new(catalog, &self.street, self.seed);
        }
    }
}
