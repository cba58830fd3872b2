//! One run of the game: its screens, the moves between them, and the player's saves and settings.

mod input_filter;
mod requests;
mod saving;
mod streets;
mod workshop_requests;

use std::sync::Arc;

use chrono::NaiveDate;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;

use super::creator::Creator;
use super::legend::legend;
use super::lineup::{Lineup, Selection};
use super::pause::Pause;
use super::street_screen::StreetScreen;
use super::workshop::Workshop;
use super::{
    Context, CreatorPreview, PersonRecipe, Request, Screen, ScreenName, SystemRequest, Thumbnail,
};
use crate::action::{Action, Bindings, Controls, Device, Goal, Input};
use crate::content::GameCatalog;
use crate::lod::{Census, Level, Subject};
use crate::saves::Saves;
use crate::scene::{Camera, Cue, PersonId, Scene, Soundscape};
use crate::settings::Settings;
use crate::street::{CrowdTooLarge, STEP_SECONDS, Street};
use crate::ui::{DrawList, Feedback, Notices, Ui};
use saving::Autosave;

/// A new screen fades in over this many steps, while its people get their first meshes.
const FADE_STEPS: u32 = 24;

/// Command-line options for demonstrations and screenshots.
#[derive(Clone, Copy, Debug, Default)]
pub struct DemoOptions {
    /// The time of day.
    pub hour: Option<f32>,
    /// A camera that stays put in the street.
    pub camera: Option<Camera>,
    /// The line-up's filter, as an index into the catalog's NPCs.
    pub kind: Option<usize>,
    /// The pose that the creator starts in, as an index into the Studio's.
    pub pose: Option<usize>,
    /// Whether only the scene is drawn, but for the pause menu.
    pub hides_interface: bool,
}

/// Everything that decides how a session starts.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The screen to open on.
    pub screen: ScreenName,
    /// The street's seed, and the creator's first.
    pub seed: u32,
    /// How many strangers there are.
    pub npcs: usize,
    /// Who the player is.
    pub player: Character,
}

/// The whole game, apart from its window.
pub struct Session {
    context: Context,
    controls: Controls,
    // Screens are boxed, since they hold whole poses and a session is made on the main thread's small stack.
    creator: Box<Creator>,
    street_screen: Box<StreetScreen>,
    /// The stroll during a hat hunt, and the hunt during a stroll.
    other_street: Option<Box<StreetScreen>>,
    /// Only while it is on show.
    lineup: Option<Lineup>,
    /// Only while it is on show. It then moves to `shelved`, which keeps its paintings.
    workshop: Option<Box<Workshop>>,
    shelved: Option<Box<Workshop>>,
    current: ScreenName,
    /// Whether the creator was opened in the street.
    is_at_mirror: bool,
    pause: Option<Pause>,
    /// Whether the last step was the menu's.
    was_paused: bool,
    /// As they were at the start, or when last written down.
    kept_settings: Settings,
    shows_interface: bool,
    /// Not counting those that were paused.
    steps: u64,
    autosave: Autosave,
    drawing: DrawList,
    census: Census,
    fade: u32,
    over: bool,
}

impl Session {
    /// A session that has yet to take its first step.
    pub fn new(
        catalog: Arc<GameCatalog>,
        setup: Setup,
        saves: Option<Saves>,
    ) -> Result<Self, CrowdTooLarge> {
        let Setup {
            screen,
            seed,
            npcs,
            player,
        } = setup;
        let mut street_screen = Box::new(StreetScreen::new(
            &catalog,
            Street::new(&catalog, seed, npcs, player.clone())?,
            seed,
        ));
        street_screen.set_touring(&catalog, screen == ScreenName::Tour);
        Ok(Self {
            street_screen,
            other_street: None,
            lineup: (screen == ScreenName::Lineup)
                .then(|| Lineup::new(&catalog, player.clone(), seed, Selection::default())),
            workshop: (screen == ScreenName::Workshop)
                .then(|| Workshop::new(&catalog, ScreenName::Creator, player.clone(), None).into()),
            shelved: None,
            is_at_mirror: false,
            pause: None,
            was_paused: false,
            kept_settings: Settings::default(),
            shows_interface: true,
            steps: 0,
            creator: Creator::new(&catalog, player.clone(), seed).into(),
            context: Context::new(catalog, saves),
            controls: Controls::default(),
            current: screen,
            autosave: Autosave::new(player),
            drawing: DrawList::default(),
            census: Census::default(),
            fade: 0,
            over: false,
        })
    }

    /// Lets 1/60 s pass.
    pub fn step(&mut self, input: &Input) {
        let mut controls = std::mem::take(&mut self.controls);
        controls.advance(input);
        let mut ui = Ui::new(&controls);
        self.follow_second_pad(input);
        input
            .dropped
            .iter()
            .for_each(|text| self.open_dropped(text));
        // A pad's buttons all have other uses in the creator and the workshop, and the menu may be
        // rebinding one.
        let is_free = self.pause.is_none()
            && (!matches!(self.current, ScreenName::Creator | ScreenName::Workshop)
                || input.device == Device::Keyboard);
        self.context.wireframe ^= is_free && ui.pressed(Action::Wireframe);
        if self.context.wireframe {
            legend(&mut ui, &self.census);
        }
        self.was_paused = self.pause.is_some();
        if let Some(request) = if self.was_paused {
            self.step_pause(&mut ui)
        } else {
            self.step_screen(&mut ui)
        } {
            ui.sound(Feedback::Accept);
            self.handle_request(request);
        }
        if let Some(request) = self.step_playtest_tools(&mut ui) {
            self.handle_request(request);
        }
        self.steps += u64::from(!self.was_paused);
        self.step_autosave();
        ui.veil((self.fade as f32 / FADE_STEPS as f32).whole_power(2));
        self.fade = self.fade.saturating_sub(1);
        let is_split = self.current == ScreenName::Street && self.street_screen.is_split;
        self.context.notices.step(&mut ui, is_split);
        let (mut drawing, feedback) = ui.finish();
        if !self.shows_interface && !self.was_paused {
            drawing.shapes.truncate(drawing.of_scene);
        }
        if self.was_paused {
            controls.set_bindings(&self.context.settings.bindings);
        }
        self.context.cues.extend(feedback.map(Cue::Interface));
        self.drawing = drawing;
        self.controls = controls;
    }

    /// The three-dimensional picture, `fraction` of the way from 0 to 1 through the last step.
    pub fn scene(&self, fraction: f32) -> Scene {
        let fraction = if self.was_paused { 1.0 } else { fraction };
        let scene = self.screen().scene(fraction);
        let mut scene = if self.is_at_mirror {
            self.street_screen.surround(scene, fraction)
        } else {
            scene
        };
        scene
            .inset
            .take_if(|_| self.was_paused || !self.shows_interface);
        // Wraps every hour, so that an f32 keeps a precision of a quarter of a millisecond.
        scene.outdoors.seconds = ((self.steps % (3600 * 60)) as f32 + fraction) * STEP_SECONDS;
        Scene {
            wireframe: self.context.wireframe || scene.wireframe,
            ..scene
        }
    }

    /// The interface, as of the last step.
    pub fn drawing(&self) -> &DrawList {
        &self.drawing
    }

    /// Starts with these settings in place of the defaults.
    pub fn set_settings(&mut self, settings: Settings) {
        self.controls.set_bindings(&settings.bindings);
        self.kept_settings = settings.clone();
        self.context.settings = settings;
        self.house_residents();
    }

    /// Sets the date of the newest hat hunt.
    pub fn set_today(&mut self, today: NaiveDate) {
        self.context.today = today;
    }

    /// Notes that the window has left full screen by itself.
    pub fn leave_full_screen(&mut self) {
        self.context.settings.full_screen = false;
    }

    /// Offers links that start with the address of a page, and what else a browser needs.
    pub fn set_site(&mut self, site: String) {
        self.context.site = Some(site);
    }

    /// The player's choices, as they are now.
    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// Applies the demonstration options to the first screen.
    pub fn set_demo_options(
        &mut self,
        DemoOptions {
            hour,
            camera,
            kind,
            pose,
            hides_interface,
        }: DemoOptions,
    ) {
        self.street_screen.set_touring(&self.context.catalog, false);
        self.street_screen.hour = hour.unwrap_or(self.street_screen.hour);
        self.street_screen.fixed_camera = camera;
        self.street_screen
            .set_touring(&self.context.catalog, self.current == ScreenName::Tour);
        if self.lineup.is_some() && kind.is_some() {
            self.lineup = Some(Lineup::new(
                self.catalog(),
                self.player().clone(),
                self.street_screen.seed,
                Selection::of_kind(kind),
            ));
        }
        pose.into_iter()
            .for_each(|pose| self.creator.set_pose(pose));
        self.shows_interface = !hides_interface;
    }

    /// The state of the ambient sound.
    pub fn soundscape(&self) -> Soundscape {
        let is_outdoors =
            self.is_at_mirror || matches!(self.current, ScreenName::Street | ScreenName::Tour);
        let soundscape = if is_outdoors {
            self.street_screen.soundscape()
        } else {
            Soundscape::default()
        };
        Soundscape {
            volumes: self.settings().volumes,
            ..soundscape
        }
    }

    /// What the player is doing, in a word: `walking`, `paused`, `inspecting` and so on.
    pub fn activity(&self) -> &'static str {
        match self.current {
            _ if self.pause.is_some() => "paused",
            ScreenName::Creator if self.is_at_mirror => "preening",
            ScreenName::Creator => "creating",
            ScreenName::Lineup => "reviewing",
            ScreenName::Workshop => "tinkering",
            ScreenName::Street | ScreenName::Tour => self.street_screen.activity(),
        }
    }

    /// The next input of a script's walk to a goal, which has taken `steps` so far; `None` once it is in reach.
    pub fn approach(&self, goal: Goal, input: &Input, steps: u32) -> Result<Option<Input>, String> {
        const MOST_STEPS: u32 = 120 * 60;
        let stick = match self.activity() {
            _ if steps >= MOST_STEPS => Err("it is still out of reach after two minutes"),
            "walking" | "hunting" | "searching" | "sitting" | "swapping" => {
                self.street_screen.stick_toward(goal)
            }
            _ => Err("the player is not walking the street"),
        };
        let stick = stick.map_err(|cause| {
            format!(
                "cannot approach {}: {cause}",
                format!("{goal:?}").to_lowercase()
            )
        })?;
        Ok(stick.map(|movement| Input {
            movement,
            ..input.clone()
        }))
    }

    /// The street's seed and its time of day.
    pub fn seed_and_hour(&self) -> (u32, f32) {
        (self.street_screen.seed, self.street_screen.hour)
    }

    /// Stores the level and the triangle count of whoever is being inspected, as `of` gives them.
    /// For display only.
    pub fn set_detail(&mut self, of: impl FnOnce(PersonId) -> Option<(Level, usize)>) {
        self.context.detail = self.street_screen.under_inspection().and_then(of);
    }

    /// The sounds requested since this was last called.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.context.cues)
    }

    /// The system requests made since this was last called.
    pub fn take_system_requests(&mut self) -> Vec<SystemRequest> {
        std::mem::take(&mut self.context.system_requests)
    }

    /// Who is being shaped, in the creator or the tour.
    pub fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        self.screen().creator_preview()
    }

    /// The pictures that the interface names.
    pub fn thumbnails(&self) -> &[Thumbnail] {
        self.screen().thumbnails()
    }

    /// Everyone who needs a mesh.
    pub fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let mut subjects = self.screen().subjects();
        if self.is_at_mirror {
            subjects.iter_mut().for_each(|subject| {
                subject.centre = self
                    .street_screen
                    .at_the_mirror()
                    .transform_point3(subject.centre)
            });
            subjects.extend(self.street_screen.subjects().into_iter().skip(1));
        }
        subjects
    }

    /// Sets the figures in the wireframes' legend. For display only.
    pub fn set_census(&mut self, census: Census) {
        self.census = census;
    }

    /// The messages on the screen.
    pub fn notices(&mut self) -> &mut Notices {
        &mut self.context.notices
    }

    /// The large words of a win or a result, while they are on the screen.
    #[cfg(feature = "game")]
    pub(crate) fn banner(&self) -> Option<&str> {
        self.street_screen
            .banner_title()
            .filter(|_| self.current == ScreenName::Street)
    }

    /// Takes note of what is printed on some keys, between steps.
    pub fn learn_key_labels(&mut self, labels: &[(String, String)]) {
        self.controls.learn_key_labels(labels);
    }

    /// The player's choice of keys and buttons.
    pub fn bindings(&self) -> &Bindings {
        self.controls.bindings()
    }

    /// The content in use.
    pub fn catalog(&self) -> &Arc<GameCatalog> {
        &self.context.catalog
    }

    /// Carries on with new content.
    pub fn reload(&mut self, catalog: Arc<GameCatalog>) {
        self.creator.reload(&catalog);
        self.street_screen.reload(&catalog);
        self.other_street
            .iter_mut()
            .for_each(|street| street.reload(&catalog));
        self.lineup
            .iter_mut()
            .for_each(|lineup| lineup.reload(&catalog));
        self.workshop
            .iter_mut()
            .for_each(|workshop| workshop.reload(&catalog));
        self.context.catalog = catalog;
    }

    /// The screen on show.
    pub fn screen_name(&self) -> ScreenName {
        self.current
    }

    /// The street, which stands still while it is not on show.
    pub fn street(&self) -> &Street {
        &self.street_screen.street
    }

    /// Who the player is.
    pub fn player(&self) -> &Character {
        self.screen().player()
    }

    /// A digest of the look, place and pose of everyone on this screen.
    pub fn state_hash(&self) -> u64 {
        self.screen().state_hash()
    }

    /// Whether the player has chosen to quit.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The saves folder, unless this run has none.
    pub fn saves(&self) -> Option<&Saves> {
        self.context.saves.as_ref()
    }

    fn screen(&self) -> &dyn Screen {
        match (&self.lineup, &self.workshop, self.current) {
            (Some(lineup), ..) => lineup,
            (_, Some(workshop), _) => &**workshop,
            (.., ScreenName::Creator) => &*self.creator,
            _ => &*self.street_screen,
        }
    }

    fn step_screen(&mut self, ui: &mut Ui) -> Option<Request> {
        if self.is_at_mirror {
            self.street_screen.idle(&mut self.context);
        }
        // Unplugging the pad pauses, except in the creator, where nothing happens without input.
        let is_stranded = ui.controls().input().unplugged && self.current != ScreenName::Creator;
        let (screen, context) = self.screen_and_context();
        screen
            .step(ui, context)
            .or(is_stranded.then_some(Request::Pause))
    }

    fn screen_and_context(&mut self) -> (&mut dyn Screen, &mut Context) {
        let screen: &mut dyn Screen = match (&mut self.lineup, &mut self.workshop, self.current) {
            (Some(lineup), ..) => lineup,
            (_, Some(workshop), _) => &mut **workshop,
            (.., ScreenName::Creator) => &mut *self.creator,
            _ => &mut *self.street_screen,
        };
        (screen, &mut self.context)
    }
}
