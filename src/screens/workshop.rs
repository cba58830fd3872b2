//! The workshop: an inspector and a painter, for anyone, on a turntable or where they stand in the street.

mod brushwork;
mod inspector;
mod instruments;
mod open_painting;
mod poser;
mod sitter;
mod studio;
#[cfg(test)]
mod tests;
mod turntable;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use flaneur_people::catalog::ContentError;
use flaneur_people::character::Character;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Vec2};

use super::steering::Steering;
use super::{Camera, Context, Likeness, PLAYER, Placed, Request, Scene, Screen, ScreenName, Stage};
use crate::action::Action;
use crate::content::GameCatalog;
use crate::lod::Subject;
use crate::saves::Saves;
use crate::ui::{Align, Feedback, Focus, Icon, MARGIN, Prompt, Rect, Style, Ui};
use inspector::Inspector;
use poser::Poser;
use sitter::Sitter;
use studio::Studio;
use turntable::Turntable;

pub use instruments::{FrameTime, Instruments};
pub(super) use sitter::Crowd;

const PANEL_WIDTH: f32 = 420.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Page {
    Inspect,
    Pose,
    Clothes,
    Flesh,
    Playtest,
}

const PAGES: [(Page, &str, Icon); 5] = [
    (Page::Inspect, "Inspect", Icon::Eye),
    (Page::Pose, "Pose", Icon::Body),
    (Page::Clothes, "Paint clothes", Icon::Shirt),
    (Page::Flesh, "Sculpt a body", Icon::Pencil),
    (Page::Playtest, "Playtest", Icon::Chart),
];

pub(super) struct Workshop {
    /// The screen that it was opened from.
    origin: ScreenName,
    player: Character,
    sitter: Sitter,
    /// The street as it was at that moment, if it was on show.
    crowd: Option<Crowd>,
    is_outdoors: bool,
    page: usize,
    focus: [Focus; PAGES.len()],
    inspector: Inspector,
    poser: Poser,
    /// For clothes and for flesh; each is set up when its page is first opened.
    studios: [Option<Studio>; 2],
    likeness: Arc<Likeness>,
    turntable: Turntable,
    steering: Steering,
    /// How far right of the middle of the window the sitter stands, from 0 to 1.
    shift: f32,
}

impl Workshop {
    /// Opens on the crowd's chosen member, or else on the player.
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        origin: ScreenName,
        player: Character,
        crowd: Option<Crowd>,
    ) -> Self {
        let sitter = crowd.as_ref().map_or_else(
            || Sitter::alone(catalog, player.clone()),
            |crowd| crowd.sitter(catalog),
        );
        let mut inspector = Inspector::default();
        let poser = Poser::new(catalog, &sitter);
        Self {
            likeness: inspector.likeness(catalog, &sitter),
            is_outdoors: crowd.is_some(),
            origin,
            player,
            sitter,
            crowd,
            page: 0,
            focus: Default::default(),
            inspector,
            poser,
            studios: [None, None],
            turntable: Turntable::default(),
            steering: Steering::default(),
            shift: 0.0,
        }
    }

    pub(super) fn origin(&self) -> ScreenName {
        self.origin
    }

    pub(super) fn sitter(&self) -> &Character {
        &self.sitter.character
    }

    /// Carries on with what was being painted in an earlier visit.
    pub(super) fn take_paintings(&mut self, earlier: Self) {
        self.studios = earlier.studios;
        self.studios
            .iter_mut()
            .flatten()
            .for_each(Studio::forget_sitter);
    }

    /// Writes down whatever has been painted and not saved.
    pub(super) fn keep_drafts(&mut self, saves: &Saves) -> Result<(), ContentError> {
        self.studios
            .iter_mut()
            .flatten()
            .try_for_each(|studio| studio.open.keep_draft(saves))
    }

    fn page(&self) -> Page {
        PAGES[self.page].0
    }

    fn studio_index(&self) -> Option<usize> {
        [Page::Clothes, Page::Flesh]
            .iter()
            .position(|&page| page == self.page())
    }

    fn studio(&self) -> Option<&Studio> {
        self.studios[self.studio_index()?].as_ref()
    }

    /// The crowd, unless the sitter has been taken out of it.
    fn surroundings(&self) -> Option<&Crowd> {
        self.crowd
            .as_ref()
            .filter(|_| self.is_outdoors && self.studio_index().is_none())
    }

    fn transform(&self) -> Affine3A {
        self.surroundings()
            .and(self.sitter.found.as_ref())
            .map_or(Affine3A::IDENTITY, |found| found.transform)
    }

    fn camera(&self, share: f32) -> Camera {
        let camera = self.turntable.camera(share, self.sitter.skeleton.stature);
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

    /// Starts everything that depends on who the sitter is afresh. Paintings are kept.
    fn seat(&mut self, catalog: &Arc<GameCatalog>, sitter: Sitter) {
        self.poser.refit(catalog, &sitter);
        self.inspector.start_afresh();
        self.studios
            .iter_mut()
            .flatten()
            .for_each(Studio::forget_sitter);
        self.sitter = sitter;
    }

    fn panel(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) -> Option<Request> {
        ui.panel(panel);
        let tabs = panel.take_top(64.0).padded(12.0, 0.0).moved(Vec2::Y * 2.0);
        if let Some(page) = ui.tabs(tabs, &PAGES.map(|(.., icon)| icon), self.page) {
            self.page = page;
            self.inspector.start_afresh();
            self.studios
                .iter_mut()
                .flatten()
                .for_each(|studio| studio.is_stale = true);
        }
        let heading = panel.take_top(40.0).padded(24.0, 0.0);
        ui.text(
            heading,
            Align::Left,
            Style::TITLE.sized(26.0),
            PAGES[self.page].1,
        );
        ui.text(
            heading,
            Align::Right,
            Style::SMALL.sized(16.0),
            &self.sitter.who,
        );
        // A list that scrolls must clear the panel's corners. The painter's just fits without.
        panel.take_bottom(if self.page() == Page::Clothes {
            4.0
        } else {
            14.0
        });
        if let Some(index) = self
            .studio_index()
            .filter(|&index| self.studios[index].is_none())
        {
            match Studio::new(context, &self.sitter, self.page() == Page::Flesh) {
                Ok(studio) => self.studios[index] = Some(studio),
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
            match (self.page(), self.studio_index()) {
                (_, Some(index)) => {
                    self.studios[index]
                        .as_mut()?
                        .controls(list, context, &self.sitter)
                }
                (Page::Inspect, _) => {
                    self.choose_sitter(list, &context.catalog);
                    self.inspector
                        .controls(list, context, &mut self.poser.joint);
                    None
                }
                (Page::Pose, _) => {
                    self.poser.controls(list);
                    self.inspector.corrective_control(list);
                    None
                }
                _ => instruments::controls(list, context),
            }
        });
        self.focus[self.page] = focus;
        request
    }

    fn choose_sitter(&mut self, list: &mut crate::ui::List, catalog: &Arc<GameCatalog>) {
        let Some(crowd) = &mut self.crowd else { return };
        let turn = list.stepper("Person", &self.sitter.who);
        self.is_outdoors ^= list.toggle("In the street", self.is_outdoors);
        if turn != 0 {
            crowd.choose_next(turn);
            let sitter = crowd.sitter(catalog);
            self.seat(catalog, sitter);
        }
    }

    fn pose(&self) -> Pose {
        if self.studio_index().is_some() {
            Pose::REST
        } else {
            self.poser.pose()
        }
    }
}

impl Screen for Workshop {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        let mut area = ui.sheet().inset(MARGIN);
        self.shift = (MARGIN + PANEL_WIDTH) / ui.sheet().size.x;
        let panel = area.take_left(PANEL_WIDTH);
        area.take_left(MARGIN);
        let has_brush = self
            .studio()
            .is_some_and(|studio| studio.brushwork.is_steered);
        ui.set_live(!has_brush);
        let mut request = self.panel(ui, context, panel);
        ui.set_live(true);

        let bar = area.take_bottom(44.0);
        let camera = self.camera(1.0);
        let mut leaves = false;
        if let Some(studio) = self
            .studio_index()
            .and_then(|index| self.studios[index].as_mut())
        {
            request = studio
                .work(ui, context, (bar, &camera), &self.sitter, &mut leaves)
                .or(request);
            if std::mem::take(&mut studio.is_stale) {
                self.likeness = studio.likeness(&context.catalog, &self.sitter);
            }
            if let Some(wearer) = studio.saved_on.take() {
                if self.sitter.id == PLAYER {
                    self.player.clone_from(&wearer);
                }
                self.sitter.character = wearer;
            }
        } else {
            let prompts = [
                (Prompt::Look, "Turn"),
                (Prompt::Zoom, "Zoom"),
                (Action::Back.into(), "Leave"),
            ];
            leaves = ui.prompts(bar, Align::Right, &prompts) == Some(Action::Back);
            self.poser.advance();
            if let Some(likeness) = self.inspector.advance(context, &self.sitter, &self.poser) {
                self.likeness = likeness;
            }
            if self.page() == Page::Pose {
                self.poser
                    .draw_skeleton(ui, &camera, self.transform(), &self.sitter);
            }
            if !context.wireframe && !context.instruments.shows_performance {
                self.inspector.show_figures(ui, area);
            }
        }
        let mut nudge = self.steering.read(ui);
        if self
            .studio()
            .is_some_and(|studio| studio.brushwork.is_painting())
            && ui.controls().held(Action::Click)
        {
            nudge.turn = Vec2::ZERO;
        }
        self.turntable.step(nudge);
        if leaves {
            ui.sound(Feedback::Back);
            return Some(Request::Go(self.origin));
        }
        request
    }

    fn scene(&self, share: f32) -> Scene {
        let placed = Placed::new(self.sitter.id, self.transform(), self.pose());
        let mut scene = self.surroundings().map_or_else(
            || Scene::new(self.camera(share), Stage::Studio, Vec::new()),
            |crowd| crowd.without(&placed, self.camera(share)),
        );
        scene.people.push(placed);
        scene
    }

    fn subjects(&self) -> Vec<Subject<Likeness>> {
        let feet = self.transform().translation.into();
        let sitter = Subject {
            hero: true,
            ..self
                .likeness
                .subject(self.sitter.id, feet, &self.sitter.skeleton)
        };
        let others = self.surroundings().into_iter().flat_map(Crowd::subjects);
        others
            .filter(|other| other.id != self.sitter.id.0 as usize)
            .chain([sitter])
            .collect()
    }

    fn player(&self) -> &Character {
        &self.player
    }

    fn identify_player(&mut self, saved: &Character) {
        self.player.take_identity(saved);
        if self.sitter.id == PLAYER {
            self.sitter.character.take_identity(saved);
        }
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            &self.sitter.character,
            self.page(),
            self.studio().map(Studio::painting),
        )
            .hash(&mut hasher);
        hasher.write(bytemuck::cast_slice(&self.pose().rotations));
        hasher.finish()
    }

    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        self.crowd
            .iter_mut()
            .for_each(|crowd| crowd.reload(catalog));
        self.seat(catalog, self.sitter.remade(catalog));
    }
}
