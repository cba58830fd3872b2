//! The street screen. Walking is its usual mode; the others each take over the controls and the camera.

mod autopilot;
mod banner;
mod cameras;
mod chase;
mod collection;
mod conversation;
mod day;
mod day_cards;
mod day_menu;
mod day_notebook;
mod day_resuming;
mod directing;
mod faces;
mod focus;
mod held_poses;
mod inspect;
mod lessons;
mod mirror;
mod panes;
mod people;
mod photo;
mod prompts;
mod search;
mod second_player;
mod sounds;
mod stall;
mod swaps;
#[cfg(test)]
mod tests;
mod tour;
mod two_shot;
mod walk;

use std::sync::Arc;

use flaneur_people::character::Character;
use glam::{Vec2, Vec3Swizzles};

use super::camera_input::CameraInput;
use super::labels::time_of_day;
use super::{Context, CreatorPreview, PersonRecipe, Request, Screen, Thumbnail};
use crate::action::Action;
use crate::content::GameCatalog;
use crate::hunt;
use crate::lod::Subject;
use crate::scene::{Camera, Focus, Outdoors, PersonId, Scene, Stage};
use crate::street::{PlayerIntent, STEP_SECONDS, Street};
use crate::ui::Ui;
use banner::Banner;
use cameras::CameraBlender;
use chase::ChaseCamera;
use conversation::Conversations;
use day::Day;
use day_menu::DayMenu;
use faces::Vantage;
use inspect::Inspection;
use people::StreetPeople;
use photo::Photo;
use search::Search;
use second_player::SecondPlayer;
use stall::TryOn;
use tour::Tour;
use two_shot::Greeting;

/// Hours that the clock turns in a second, while it is being turned.
const CLOCK_RATE: f32 = 2.5;

enum Mode {
    Walk,
    Inspect(Inspection),
    Stall(TryOn),
    Photo(Photo),
    DayMenu(DayMenu),
    Tour(Box<Tour>),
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
    greeting: Option<Greeting>,
    camera_input: CameraInput,
    search: Option<Search>,
    banner: Option<Banner>,
    /// Only in a street that was made for a hat hunt.
    day: Option<Day>,
    conversations: Conversations,
    /// Those from the gallery who have been admitted.
    residents: Vec<Character>,
    second: Option<SecondPlayer>,
    /// The walker who was admitted for a second player, and is used again if they leave and come back.
    second_walker: Option<usize>,
    /// Whether each player has half of the window.
    pub is_split: bool,
    /// Those that the last step's interface named.
    thumbnails: Vec<Thumbnail>,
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
            greeting: None,
            camera_input: CameraInput::default(),
            search: None,
            banner: None,
            day: None,
            conversations: Conversations::default(),
            residents: Vec::new(),
            second: None,
            second_walker: None,
            is_split: false,
            thumbnails: Vec::new(),
            reseed_hold: None,
            is_still: false,
            aspect: 16.0 / 9.0,
        }
    }

    /// Moves to another street at the same hour.
    pub(super) fn move_to(&mut self, catalog: &Arc<GameCatalog>, street: Street, seed: u32) {
        let is_touring = matches!(self.mode, Mode::Tour(_));
        self.set_touring(catalog, false);
        let residents = std::mem::take(&mut self.residents);
        *self = Self {
            hour: self.hour,
            fixed_camera: self.fixed_camera,
            ..Self::new(catalog, street, seed)
        };
        self.house(catalog, residents);
        self.set_touring(catalog, is_touring);
    }

    /// Has these people, and no others from the gallery, live in the street. It starts afresh if any must leave or change.
    pub(super) fn house(&mut self, catalog: &Arc<GameCatalog>, residents: Vec<Character>) {
        let Some(newcomers) = residents.strip_prefix(&self.residents[..]) else {
            self.residents = residents;
            let street = self.fresh_street(catalog);
            return self.move_to(catalog, street, self.seed);
        };
        for (resident, number) in newcomers.iter().zip(0_u8..) {
            let player = self.street.player();
            let ahead = player.place() + player.forwards() * (5.0 + 1.5 * f32::from(number));
            self.street.admit(catalog, resident.clone(), ahead);
        }
        self.residents = residents;
        self.people.renew(catalog, &self.street);
    }

    /// Makes the player someone else, where they stand. In a hunt they keep the hat that they have got.
    pub(super) fn set_player(&mut self, catalog: &Arc<GameCatalog>, character: Character) {
        let character = match &mut self.day {
            Some(day) => day.dress(catalog, &self.street, character),
            None => character,
        };
        self.street.recast(catalog, Street::PLAYER, character);
        self.people.renew(catalog, &self.street);
    }

    /// Leaves whatever mode it is in, for the tour or for walking.
    pub(super) fn set_touring(&mut self, catalog: &Arc<GameCatalog>, is_touring: bool) {
        match &self.mode {
            Mode::Tour(tour) => self.hour = tour.hour_before,
            Mode::Inspect(inspection) => self.street.detain(inspection.stranger, false),
            _ => {}
        }
        self.greeting = None;
        self.is_split = false;
        self.mode = if is_touring {
            Mode::Tour(Tour::new(catalog, self.seed, self.hour).into())
        } else {
            Mode::Walk
        };
        let camera = match &mut self.mode {
            Mode::Tour(tour) => tour.step(&mut self.street, &mut self.hour).0,
            _ => self.chase.camera(self.street.layout()),
        };
        self.cameras = CameraBlender::new(camera);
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
            Mode::Walk if self.street.is_swapping(Street::PLAYER) => "swapping",
            Mode::Walk if self.street.player().is_seated() => "sitting",
            Mode::Walk if self.search.is_some() => "searching",
            Mode::Walk if self.day.is_some() => "hunting",
            Mode::Walk => "walking",
            Mode::DayMenu(_) => "planning",
            Mode::Inspect(_) => "inspecting",
            Mode::Stall(_) => "fitting",
            Mode::Photo(_) => "photographing",
            Mode::Tour(_) => "touring",
        }
    }

    /// This seed's street as it starts, with the player as they are now.
    fn fresh_street(&self, catalog: &GameCatalog) -> Street {
        Street::new(
            catalog,
            self.seed,
            self.street.npcs(),
            self.player().clone(),
        )
        .expect("a street of this size exists")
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
        if turn != 0.0 && self.day.is_none() {
            self.hour = (self.hour + turn * CLOCK_RATE * STEP_SECONDS).rem_euclid(24.0);
            context.notices.tell(time_of_day(self.hour));
        }
    }

    /// The walkers whom one player's camera is framing. Anyone who would block them is hidden.
    fn subjects_of_shot(&self, player: usize) -> Option<[usize; 2]> {
        match &self.mode {
            _ if self.fixed_camera.is_some() => None,
            Mode::Walk => {
                let greeted = self.greeting.as_ref().filter(|_| player == Street::PLAYER);
                let swapping = self.street.swapping().filter(|pair| pair.contains(&player));
                swapping.or(greeted.map(|greeting| [player, greeting.stranger]))
            }
            Mode::Inspect(inspection) => Some([inspection.stranger; 2]),
            Mode::Stall(_) | Mode::DayMenu(_) => Some([Street::PLAYER; 2]),
            Mode::Tour(tour) => tour.followed(),
            Mode::Photo(_) => None,
        }
    }

    fn step_mode(&mut self, mode: &mut Mode, ui: &mut Ui, context: &mut Context) -> ModeOutput {
        self.street.steer_second_player(PlayerIntent::default());
        match mode {
            Mode::Walk => {
                self.step_second_player(ui, context);
                let output = ui.pane(self.pane(ui, Street::PLAYER), ui.controls(), |ui| {
                    self.walk(ui, context)
                });
                let next = self.step_day(ui, context);
                self.step_banner(ui);
                ModeOutput {
                    next: next.or(output.next),
                    ..output
                }
            }
            Mode::Inspect(inspection) => self.inspect(inspection, ui, context),
            Mode::Stall(try_on) => self.try_on(try_on, ui, context),
            Mode::Photo(photo) => self.photograph(photo, ui, context),
            Mode::DayMenu(menu) => self.day_menu(menu, ui, context),
            Mode::Tour(tour) => self.tour(tour, ui, context),
        }
    }
}

impl Screen for StreetScreen {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        // A hunt has a cast of its own.
        let catalog = std::mem::replace(&mut context.catalog, Arc::clone(self.people.catalog()));
        self.aspect = ui.controls().input().aspect;
        self.thumbnails.clear();
        self.is_split = false;
        let mut mode = std::mem::replace(&mut self.mode, Mode::Walk);
        let output = self.step_mode(&mut mode, ui, context);
        self.is_still = output.intent.is_none();
        if let Some(intent) = output.intent {
            let was_swapping = self.street.is_swapping(Street::PLAYER);
            self.street
                .watch_from(matches!(mode, Mode::Tour(_)).then(|| output.camera.target.xz()));
            self.street.step(&context.catalog, intent);
            self.sound(context);
            self.keep_swap_in_view();
            self.announce_swap(context);
            self.listen(&context.catalog);
            if was_swapping && !self.street.is_swapping(Street::PLAYER) {
                self.cameras.glide();
            }
        }
        self.people.renew(&context.catalog, &self.street);
        let is_indoors = matches!(&mode, Mode::Tour(tour) if tour.is_in_studio());
        self.cameras.step(
            output.camera,
            Some(self.street.layout()).filter(|_| !is_indoors),
        );
        let vantages: Vec<_> = self
            .views(1.0)
            .map(|(_, camera)| Vantage::of(&camera))
            .collect();
        self.people
            .step_faces(&self.street, &vantages, self.is_still);
        if output.next.is_some() {
            self.cameras.glide();
        }
        self.mode = output.next.unwrap_or(mode);
        context.catalog = catalog;
        output.request
    }

    fn scene(&self, fraction: f32) -> Scene {
        if let Mode::Tour(tour) = &self.mode
            && let Some(scene) =
                tour.studio_scene(self.camera_of(Street::PLAYER, fraction), fraction)
        {
            return scene;
        }
        let cameras: Vec<_> = self.views(fraction).map(|(_, camera)| camera).collect();
        let share = if self.is_still { 1.0 } else { fraction };
        let mut people = self.people.placed(
            &self.street,
            &cameras,
            self.pane_aspect(),
            share,
            self.is_shown(fraction),
        );
        if let Mode::Photo(photo) = &self.mode {
            photo.director.apply(&mut people, fraction);
        }
        let search = self
            .search
            .as_ref()
            .filter(|_| matches!(self.mode, Mode::Walk));
        let second_view = self
            .views(fraction)
            .nth(1)
            .map(|(player, camera)| (camera, Focus::on(self.street.walkers()[player].eyes())));
        Scene {
            focus: self.focus(&cameras[0], fraction),
            outdoors: self.outdoors(),
            inset: search.map(|search| search.portrait(&self.street)),
            second_view,
            ..Scene::new(cameras[0], Stage::Street, people)
        }
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let players = self
            .street
            .players()
            .filter(|_| self.fixed_camera.is_none());
        let framed = self
            .views(1.0)
            .filter_map(|(player, _)| self.subjects_of_shot(player));
        let heroes: Vec<_> = framed.flatten().chain(players).collect();
        let mut subjects = self.people.subjects(&self.street, &heroes);
        let eye = self.camera_of(Street::PLAYER, 1.0).eye;
        subjects.extend(
            self.search
                .as_ref()
                .map(|search| search.portrait_subject(&self.people, eye)),
        );
        if let Mode::Tour(tour) = &self.mode {
            tour.add_subjects(&mut subjects, eye);
        }
        subjects
    }

    fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        if let Mode::Tour(tour) = &self.mode {
            tour.creator_preview()
        } else {
            None
        }
    }

    fn thumbnails(&self) -> &[Thumbnail] {
        if let Mode::Tour(tour) = &self.mode {
            tour.faces()
        } else {
            &self.thumbnails
        }
    }

    fn player(&self) -> &Character {
        self.day
            .as_ref()
            .map_or(self.street.player().character(), |day| &day.player)
    }

    fn identify_player(&mut self, saved: &Character) {
        self.street.identify_player(saved);
        self.day
            .iter_mut()
            .for_each(|day| day.player.take_identity(saved));
    }

    fn state_hash(&self) -> u64 {
        self.street.state_hash()
    }

    /// Everyone stays where they are, unless the edit changes the street's plan, its people or their bones.
    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        // Whatever could keep a day's cast from loading would have kept this content from loading too.
        let of_day = self
            .day
            .as_ref()
            .and_then(|day| hunt::catalog_of(catalog, day.hunt.date).ok())
            .map(Arc::new);
        let catalog = of_day.as_ref().unwrap_or(catalog);
        let old = self.people.catalog();
        let player = self.player().clone();
        let walkers = self.street.walkers();
        let fresh = self.fresh_street(catalog);
        let differs = |index: usize| {
            self.street.npc_index(index).is_some_and(|npc| {
                let is = &fresh.walkers()[npc as usize + 1];
                walkers[index].skeleton() != is.skeleton()
                    || Character::npc(old, self.seed, npc) != *is.character()
            })
        };
        if fresh.layout() == self.street.layout() && !(1..walkers.len()).any(differs) {
            self.set_player(catalog, player);
            self.street.set_body_language(catalog);
            self.people = StreetPeople::new(catalog, &self.street, self.seed);
            if let Mode::Tour(tour) = &mut self.mode {
                tour.reload(catalog);
            }
        } else if let Some(anew) = self
            .day
            .as_ref()
            .and_then(|day| Self::for_day(catalog, day.hunt.date, player).ok())
        {
            *self = anew;
        } else {
            self.move_to(catalog, fresh, self.seed);
        }
    }
}
