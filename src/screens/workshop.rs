//! The workshop: an inspector and a painter, for anyone, on a turntable or where they stand in the street.

mod brush_cursor;
mod inspector;
mod open_painting;
mod painter;
mod playtest_tools;
mod poser;
mod studied;
#[cfg(test)]
mod tests;
mod turntable;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use flaneur_people::catalog::ContentError;
use flaneur_people::character::Character;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Vec2};

use super::camera_input::CameraInput;
use super::{Context, PLAYER, PersonRecipe, Request, Screen, ScreenName};
use crate::action::Action;
use crate::content::GameCatalog;
use crate::lod::{Role, Subject};
use crate::saves::Saves;
use crate::scene::{Camera, Placed, Scene, Stage};
use crate::street::StableHash;
use crate::ui::{Align, Feedback, Focus, Icon, MARGIN, Prompt, Rect, TextStyle, Ui};
use inspector::Inspector;
use painter::PainterPage;
use poser::Poser;
use studied::StudiedPerson;
use turntable::Turntable;

#[cfg(feature = "game")]
pub use playtest_tools::FrameTime;
pub use playtest_tools::PlaytestTools;
pub(super) use studied::FrozenCrowd;

const PANEL_WIDTH: f32 = 420.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum WorkshopPage {
    Inspect,
    Pose,
    Clothes,
    Flesh,
    Playtest,
}

const PAGES: [(WorkshopPage, &str, Icon); 5] = [
    (WorkshopPage::Inspect, "Inspect", Icon::Eye),
    (WorkshopPage::Pose, "Pose", Icon::Body),
    (WorkshopPage::Clothes, "Paint clothes", Icon::Shirt),
    (WorkshopPage::Flesh, "Sculpt a body", Icon::Pencil),
    (WorkshopPage::Playtest, "Playtest", Icon::Chart),
];

pub(super) struct Workshop {
    /// The screen that it was opened from.
    origin: ScreenName,
    player: Character,
    studied: StudiedPerson,
    /// The street as it was at that moment, if it was on show.
    crowd: Option<FrozenCrowd>,
    is_outdoors: bool,
    page: usize,
    focus: [Focus; PAGES.len()],
    inspector: Inspector,
    poser: Poser,
    /// For clothes and for flesh; each is set up when its page is first opened.
    painters: [Option<PainterPage>; 2],
    recipe: Arc<PersonRecipe>,
    turntable: Turntable,
    camera_input: CameraInput,
    /// How far right of the middle of the window the studied person stands, from 0 to 1.
    shift: f32,
}

impl Workshop {
    /// Opens on the crowd's chosen member, or else on the player.
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        origin: ScreenName,
        player: Character,
        crowd: Option<FrozenCrowd>,
    ) -> Self {
        let studied = crowd.as_ref().map_or_else(
            || StudiedPerson::alone(catalog, player.clone()),
            |crowd| crowd.studied(catalog),
        );
        let mut inspector = Inspector::default();
        let poser = Poser::new(catalog, &studied);
        Self {
            recipe: inspector.recipe(catalog, &studied),
            is_outdoors: crowd.is_some(),
            origin,
            player,
            studied,
            crowd,
            page: 0,
            focus: Default::default(),
            inspector,
            poser,
            painters: [None, None],
            turntable: Turntable::default(),
            camera_input: CameraInput::default(),
            shift: 0.0,
        }
    }

    pub(super) fn origin(&self) -> ScreenName {
        self.origin
    }

    pub(super) fn studied(&self) -> &Character {
        &self.studied.character
    }

    /// Carries on with what was being painted in an earlier visit.
    pub(super) fn take_paintings(&mut self, earlier: Self) {
        self.painters = earlier.painters;
        self.painters
            .iter_mut()
            .flatten()
            .for_each(PainterPage::forget_person);
    }

    /// Writes down whatever has been painted and not saved.
    pub(super) fn keep_drafts(&mut self, saves: &Saves) -> Result<(), ContentError> {
        self.painters
            .iter_mut()
            .flatten()
            .try_for_each(|painter| painter.open.keep_draft(saves))
    }

    fn page(&self) -> WorkshopPage {
        PAGES[self.page].0
    }

    fn painter_index(&self) -> Option<usize> {
        [WorkshopPage::Clothes, WorkshopPage::Flesh]
            .iter()
            .position(|&page| page == self.page())
    }

    fn painter(&self) -> Option<&PainterPage> {
        self.painters[self.painter_index()?].as_ref()
    }

    /// The crowd, unless the person is being shown in the studio.
    fn surroundings(&self) -> Option<&FrozenCrowd> {
        self.crowd
            .as_ref()
            .filter(|_| self.is_outdoors && self.painter_index().is_none())
    }

    fn transform(&self) -> Affine3A {
        self.surroundings()
            .and(self.studied.found.as_ref())
            .map_or(Affine3A::IDENTITY, |found| found.transform)
    }

    fn camera(&self, fraction: f32) -> Camera {
        let camera = self
            .turntable
            .camera(fraction, self.studied.skeleton.stature);
        let [eye, target] =
            [camera.eye, camera.target].map(|point| self.transform().transform_point3(point));
        let camera = Camera {
            eye,
            target,
            shift: Vec2::X * self.shift,
            ..camera
        };
        self.surroundings()
            .map_or(camera, |crowd| crowd.confine(camera))
    }

    /// Switches to another person, and resets all that depends on them. Paintings are kept.
    fn set_studied(&mut self, catalog: &Arc<GameCatalog>, studied: StudiedPerson) {
        self.poser.refit(catalog, &studied);
        self.inspector.start_afresh();
        self.painters
            .iter_mut()
            .flatten()
            .for_each(PainterPage::forget_person);
        self.studied = studied;
    }

    fn panel(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) -> Option<Request> {
        ui.panel(panel);
        let tabs = panel.take_top(64.0).padded(12.0, 0.0).moved(Vec2::Y * 2.0);
        if let Some(page) = ui.tabs(tabs, &PAGES.map(|(_, name, icon)| (name, icon)), self.page) {
            self.page = page;
            self.inspector.start_afresh();
            self.painters
                .iter_mut()
                .flatten()
                .for_each(|painter| painter.is_stale = true);
        }
        let heading = panel.take_top(40.0).padded(24.0, 0.0);
        ui.text(
            heading,
            Align::Left,
            TextStyle::TITLE.sized(26.0),
            PAGES[self.page].1,
        );
        ui.text(
            heading,
            Align::Right,
            TextStyle::SMALL.sized(16.0),
            &self.studied.who,
        );
        // A list that scrolls must clear the panel's corners. The painter's just fits without.
        panel.take_bottom(if self.page() == WorkshopPage::Clothes {
            4.0
        } else {
            14.0
        });
        if let Some(index) = self
            .painter_index()
            .filter(|&index| self.painters[index].is_none())
        {
            match PainterPage::new(context, &self.studied, self.page() == WorkshopPage::Flesh) {
                Ok(painter) => self.painters[index] = Some(painter),
                Err(error) => {
                    context
                        .notices
                        .warn(format!("Nothing to paint on: {error}"));
                    self.page = 0;
                }
            }
        }
        let mut focus = std::mem::take(&mut self.focus[self.page]);
        let request = ui.list(panel, &mut focus, |list| {
            match (self.page(), self.painter_index()) {
                (_, Some(index)) => {
                    self.painters[index]
                        .as_mut()?
                        .controls(list, context, &self.studied)
                }
                (WorkshopPage::Inspect, _) => {
                    self.choose_person(list, &context.catalog);
                    self.inspector
                        .controls(list, context, &mut self.poser.joint);
                    None
                }
                (WorkshopPage::Pose, _) => {
                    self.poser.controls(list);
                    self.inspector.corrective_control(list);
                    None
                }
                _ => playtest_tools::controls(list, context),
            }
        });
        self.focus[self.page] = focus;
        request
    }

    fn choose_person(&mut self, list: &mut crate::ui::List, catalog: &Arc<GameCatalog>) {
        let Some(crowd) = &mut self.crowd else { return };
        let turn = list.stepper("Person", &self.studied.who);
        self.is_outdoors ^= list.toggle("In the street", self.is_outdoors);
        if turn != 0 {
            crowd.choose_next(turn);
            let studied = crowd.studied(catalog);
            self.set_studied(catalog, studied);
        }
    }

    fn pose(&self) -> Pose {
        if self.painter_index().is_some() {
            Pose::REST
        } else {
            self.poser.pose()
        }
    }
}

impl Screen for Workshop {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        let mut area = ui.viewport().inset(MARGIN);
        self.shift = (MARGIN + PANEL_WIDTH) / ui.viewport().size.x;
        let panel = area.take_left(PANEL_WIDTH);
        area.take_left(MARGIN);
        let has_brush = self
            .painter()
            .is_some_and(|painter| painter.brush_cursor.is_steered);
        ui.set_live(!has_brush);
        let mut request = self.panel(ui, context, panel);
        ui.set_live(true);

        let bar = area.take_bottom(44.0);
        let camera = self.camera(1.0);
        let mut leaves = false;
        if let Some(painter) = self
            .painter_index()
            .and_then(|index| self.painters[index].as_mut())
        {
            request = painter
                .work(ui, context, (bar, &camera), &self.studied, &mut leaves)
                .or(request);
            if std::mem::take(&mut painter.is_stale) {
                self.recipe = painter.recipe(&context.catalog, &self.studied);
            }
            if let Some(wearer) = painter.saved_on.take() {
                if self.studied.id == PLAYER {
                    self.player.clone_from(&wearer);
                }
                self.studied.character = wearer;
            }
        } else {
            let prompts = [
                (Prompt::Look, "Turn"),
                (Prompt::Zoom, "Zoom"),
                (Action::Back.into(), "Leave"),
            ];
            leaves = ui.prompts(bar, Align::Right, &prompts) == Some(Action::Back);
            self.poser.advance();
            if let Some(recipe) = self.inspector.advance(context, &self.studied, &self.poser) {
                self.recipe = recipe;
            }
            if self.page() == WorkshopPage::Pose {
                self.poser
                    .draw_skeleton(ui, &camera, self.transform(), &self.studied);
            }
            if !context.wireframe && !context.playtest_tools.shows_performance {
                self.inspector.show_figures(ui, area);
            }
        }
        let mut delta = self.camera_input.read(ui);
        if self
            .painter()
            .is_some_and(|painter| painter.brush_cursor.is_painting())
            && ui.controls().held(Action::Click)
        {
            delta.turn = Vec2::ZERO;
        }
        self.turntable.step(delta);
        if leaves {
            ui.sound(Feedback::Back);
            return Some(Request::Go(self.origin));
        }
        request
    }

    fn scene(&self, fraction: f32) -> Scene {
        let placed = Placed::new(self.studied.id, self.transform(), self.pose());
        let mut scene = self.surroundings().map_or_else(
            || Scene::new(self.camera(fraction), Stage::Studio, Vec::new()),
            |crowd| crowd.without(&placed, self.camera(fraction)),
        );
        scene.people.push(placed);
        scene
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let feet = self.transform().translation.into();
        let studied = Subject {
            role: Role::Hero,
            ..self
                .recipe
                .subject(self.studied.id, feet, self.studied.skeleton.stature)
        };
        let others = self
            .surroundings()
            .into_iter()
            .flat_map(FrozenCrowd::subjects);
        others
            .filter(|other| other.id != self.studied.id.0 as usize)
            .chain([studied])
            .collect()
    }

    fn player(&self) -> &Character {
        &self.player
    }

    fn identify_player(&mut self, saved: &Character) {
        self.player.take_identity(saved);
        if self.studied.id == PLAYER {
            self.studied.character.take_identity(saved);
        }
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StableHash::new();
        (
            &self.studied.character,
            self.page(),
            self.painter().map(PainterPage::painting),
        )
            .hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(&self.pose().rotations));
        hasher.finish()
    }

    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        self.crowd
            .iter_mut()
            .for_each(|crowd| crowd.reload(catalog));
        self.set_studied(catalog, self.studied.remade(catalog));
    }
}
