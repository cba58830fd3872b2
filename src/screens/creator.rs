//! The creator: a panel of pages on the left, and the character idling beside it.

mod keypad;
mod pages;
mod portrait;
mod sitter;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::menu::Menu;
use super::steering::{Nudge, Steering};
use super::{Context, Cue, Likeness, PLAYER, Request, Scene, Screen, ScreenName, Stage};
use crate::action::Action;
use crate::catalog::{Catalog, Slot};
use crate::character::Character;
use crate::lod::Subject;
use crate::ui::{Align, Feedback, Focus, MARGIN, Prompt, Rect, Style, Ui};
use keypad::Keypad;
use pages::{Ask, Dye, Editor, Page};
use portrait::Portrait;
use sitter::Sitter;

const PANEL_WIDTH: f32 = 470.0;
const BAR_HEIGHT: f32 = 44.0;

/// What the panel shows in place of a page, for a while.
enum Detour {
    Seed(Keypad),
    Dye(Dye, Focus),
}

pub(super) struct Creator {
    character: Character,
    sitter: Sitter,
    portrait: Portrait,
    steering: Steering,
    page: Page,
    /// Each page keeps its own.
    focus: [Focus; Page::ALL.len()],
    detour: Option<Detour>,
    menu: Menu,
    /// The seed of the last roll.
    seed: u32,
    /// The panel's share of the window's width.
    covered: f32,
}

impl Creator {
    pub(super) fn new(catalog: &Arc<Catalog>, character: Character, seed: u32) -> Self {
        let sitter = Sitter::new(catalog, character.clone());
        Self {
            character,
            portrait: Portrait::new(sitter.eye_height()),
            sitter,
            steering: Steering::default(),
            page: Page::ALL[0],
            focus: Default::default(),
            detour: None,
            menu: Menu::default(),
            seed,
            covered: 0.0,
        }
    }

    /// Takes the player back as they are now, perhaps in someone else's hat.
    pub(super) fn set_player(&mut self, character: Character) {
        self.character = character;
    }

    fn panel(&mut self, ui: &mut Ui, catalog: &Catalog, mut panel: Rect) {
        let tabs = panel.take_top(72.0).padded(12.0, 0.0).moved(Vec2::Y * 4.0);
        if let Some(index) = ui.tabs(tabs, &Page::ALL.map(Page::icon), self.page as usize) {
            (self.page, self.detour) = (Page::ALL[index], None);
            self.portrait.frame(self.page.shot());
        }
        let title = match &self.detour {
            None => self.page.title(),
            Some(Detour::Seed(_)) => "Seed",
            Some(Detour::Dye(dye, _)) => &dye.title,
        };
        ui.text(panel.take_top(54.0).padded(24.0, 0.0), Align::Left, Style::TITLE, title);

        let mut editor = Editor { catalog, character: &mut self.character, seed: self.seed };
        let asked = match &mut self.detour {
            None => ui.list(panel, &mut self.focus[self.page as usize], |list| editor.page(list, self.page)),
            Some(Detour::Seed(keypad)) => keypad.step(ui, panel).map(Ask::Roll),
            Some(Detour::Dye(dye, focus)) => {
                ui.list(panel, focus, |list| editor.dyes(list, dye));
                None
            }
        };
        match asked {
            Some(Ask::Seed) => self.detour = Some(Detour::Seed(Keypad::new(self.seed))),
            Some(Ask::Dye(dye)) => self.detour = Some(Detour::Dye(dye, Focus::default())),
            Some(Ask::Roll(seed)) => self.roll(catalog, seed),
            None => {}
        }
    }

    fn roll(&mut self, catalog: &Catalog, seed: u32) {
        (self.seed, self.detour) = (seed, None);
        match self.page {
            Page::Face => self.character.randomise(catalog, seed),
            _ => self.character = Character::random(catalog, seed),
        }
    }

    /// The prompts along the bottom, and the buttons in the corner.
    fn bar(&mut self, ui: &mut Ui, catalog: &Catalog, bar: Rect) -> Option<Request> {
        let can_roll = self.detour.is_none() && matches!(self.page, Page::Presets | Page::Face);
        let on_slider = self.detour.is_none() && self.focus[self.page as usize].is_on_slider();
        let prompts = [
            Some(if on_slider { (Action::Erase.into(), "Reset") } else { (Action::Accept.into(), "Choose") }),
            can_roll.then_some((Action::Randomise.into(), "Randomise")),
            Some((Prompt::Look, "Turn")),
            (!can_roll).then_some((Prompt::Zoom, "Zoom")),
            Some((Action::Back.into(), if self.detour.is_some() { "Back" } else { "Menu" })),
        ];
        match ui.prompts(bar, Align::Left, &prompts.into_iter().flatten().collect::<Vec<_>>()) {
            Some(Action::Randomise) => {
                ui.sound(Feedback::Accept);
                self.roll(catalog, self.seed.wrapping_add(1));
            }
            Some(Action::Back) if self.detour.take().is_some() => ui.sound(Feedback::Back),
            Some(Action::Back) => self.menu.open(ui),
            _ => {}
        }
        let mut corner = ui.sheet().inset(MARGIN);
        let walk = ui.big_button(corner.take_bottom(56.0), Action::Start, "Walk the street", true);
        corner.take_bottom(10.0);
        let save = ui.big_button(corner.take_bottom(BAR_HEIGHT), Action::Save, "Save", false);
        walk.then_some(Request::Go(ScreenName::Street)).or(save.then_some(Request::Save))
    }

    /// The character as they sit: bareheaded while their hair is being done.
    fn on_show(&self, catalog: &Catalog) -> Character {
        let mut character = self.character.clone();
        if self.page == Page::Hair {
            character.take_off(catalog, Slot::HEADWEAR);
        }
        character
    }
}

impl Screen for Creator {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        let catalog = &context.catalog;
        let hat = |character: &Character| character.item_in(catalog, Slot::HEADWEAR).map(|hat| &hat.name);
        let (paused, old_hat) = (self.menu.is_open(), hat(&self.character));
        let mut area = ui.sheet().inset(MARGIN);
        let bar = area.take_bottom(BAR_HEIGHT);
        area.take_bottom(12.0);
        self.covered = (MARGIN + PANEL_WIDTH) / ui.sheet().size.x;

        ui.set_live(!paused);
        ui.fitted_panel(area.take_left(PANEL_WIDTH), |ui, panel| self.panel(ui, catalog, panel));
        let (request, nudge) = if paused {
            let walk = ("Walk the street", Request::Go(ScreenName::Street));
            let choices = [walk, ("Save", Request::Save), ("Quit", Request::Quit)];
            (self.menu.step(ui, "Flaneur", &choices), Nudge::default())
        } else {
            (self.bar(ui, catalog, bar), self.steering.read(ui))
        };

        if hat(&self.character) != old_hat {
            context.cues.push(Cue::Hat);
        }
        self.sitter.step(catalog, self.on_show(catalog));
        self.portrait.step(nudge, self.sitter.eye_height());
        request
    }

    fn scene(&self, share: f32) -> Scene {
        // The middle of what the panel leaves free is as far right of centre as the panel is wide.
        let camera = self.portrait.camera(share, self.covered);
        Scene::new(camera, Stage::Studio, vec![self.sitter.placed(share, camera.eye)])
    }

    fn subjects(&self) -> Vec<Subject<Likeness>> {
        vec![self.sitter.likeness.subject(PLAYER, Vec3::ZERO, self.sitter.body.skeleton())]
    }

    fn player(&self) -> &Character {
        &self.character
    }

    fn state_hash(&self) -> u64 {
        self.sitter.state_hash()
    }

    fn reload(&mut self, catalog: &Arc<Catalog>) {
        self.sitter.remake(catalog);
    }
}
