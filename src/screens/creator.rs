//! The creator: a panel of pages on the left, and the character idling beside it.
//!
//! Sections change the character directly. Whatever differs at the end of a step goes into the history, so
//! nothing can be done that cannot be undone.

mod bar;
mod chart;
mod dressing;
mod editor;
mod exports;
mod handles;
mod history;
mod keyboard;
mod likeness;
mod noticing;
mod panel;
mod people;
mod preview;
mod randomiser;
mod saving;
mod sections;
mod shaping;
mod shelves;
mod slider_value;
mod slot_tool;
mod studio_page;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_people::catalog::{Expression, Slot};
use flaneur_people::character::{Character, Variety};
use glam::{Vec2, Vec3};

use self::editor::SectionOutput;
use self::handles::Handles;
use self::history::History;
use self::likeness::{Blender, Variations};
use self::noticing::{Sitting, edit_between};
use self::panel::{Tab, Typing};
use self::people::Sharing;

use self::preview::PreviewPerson;
use self::randomiser::Randomiser;
use self::shelves::Browser;
use super::camera_input::{CameraDelta, CameraInput};
use super::labels::capitalised;
use super::studio::{PortraitCamera, Presentation, Thumbnail, studio_scene};
use super::{Context, CreatorPreview, PLAYER, PersonRecipe, Request, Screen};
use crate::action::{Action, Device, KeyUse};
use crate::content::{Edit, GameCatalog};
use crate::lod::Subject;
use crate::scene::{Cue, Focus, Scene};
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

/// The width of the lens, in metres: enough to soften the ears in a close-up.
const APERTURE: f32 = 0.014;
/// Metres from the middle of a head or a body, which the camera aims at, to its near side.
const HALF_DEPTH: f32 = 0.07;

/// The widest that the interface gets, in units. In a wider viewport it is centred.
const WIDEST: f32 = 1720.0;

/// A slider that has been still for this many steps is at rest. This is longer than the delay
/// before a held key repeats.
const REST_STEPS: u32 = 24;

#[derive(Clone)]
pub(super) struct Creator {
    character: Character,
    /// The character as the history last saw them.
    recorded: Character,
    history: History,
    tabs: Vec<Tab>,
    tab: usize,
    typing: Option<Typing>,
    /// From the last step.
    output: SectionOutput,
    focused_slider: String,
    /// Since the character last changed.
    steps_still: u32,
    randomiser: Randomiser,
    variations: Variations,
    blender: Blender,
    /// These two are as in [`editor::Editor`].
    mixed: Vec3,
    groups: BTreeMap<(String, usize), usize>,
    /// Whether the mouse has left the panel since the focus last moved, which ends trying on.
    has_pointer_left: bool,
    /// Someone who was dropped on the window, to be opened in the next step.
    pub arrival: Option<Character>,
    browser: Browser,
    sharing: Sharing,
    variety: Variety,
    presentation: Presentation,
    preview: PreviewPerson,
    /// The name of the camera's view.
    view: String,
    portrait: PortraitCamera,
    camera_input: CameraInput,
    handles: Handles,
    /// Where the character stands: from −1 at the window's left edge to 1 at its right.
    shift: f32,
}

impl Creator {
    pub(super) fn new(catalog: &Arc<GameCatalog>, character: Character, seed: u32) -> Self {
        let preview = PreviewPerson::new(catalog, character.clone());
        let tabs = Tab::all(catalog);
        let view = tabs[0].section().view.clone();
        Self {
            recorded: character.clone(),
            character,
            history: History::default(),
            tabs,
            tab: 0,
            typing: None,
            output: SectionOutput::default(),
            focused_slider: String::new(),
            steps_still: REST_STEPS,
            randomiser: Randomiser::new(seed),
            variations: Variations::default(),
            blender: Blender::default(),
            mixed: Vec3::ZERO,
            groups: BTreeMap::new(),
            has_pointer_left: false,
            arrival: None,
            browser: Browser::default(),
            sharing: Sharing::default(),
            variety: Variety::of(catalog),
            presentation: Presentation::default(),
            portrait: PortraitCamera::new(catalog.studio.view(&view), &preview.posed),
            preview,
            view,
            camera_input: CameraInput::default(),
            handles: Handles::default(),
            shift: panel::WIDTH / 1280.0,
        }
    }

    /// Chooses one of the Studio's poses.
    pub fn set_pose(&mut self, pose: usize) {
        self.presentation.pose = pose;
    }

    /// Replaces the character with the player from another screen, who may have swapped hats. It
    /// can be undone.
    pub(super) fn set_player(&mut self, character: Character) {
        if character != self.character {
            self.history
                .changed(std::mem::replace(&mut self.character, character), &[], true);
            self.recorded.clone_from(&self.character);
        }
    }

    pub(super) fn key_use(&self) -> KeyUse {
        match self.typing {
            Some(Typing::Seed(_)) => KeyUse::Digits,
            Some(Typing::Text(..)) => KeyUse::Text,
            None => KeyUse::Menus,
        }
    }

    /// Whether the field that is open is for a share code.
    pub(super) fn awaits_code(&self) -> bool {
        matches!(
            self.typing,
            Some(Typing::Text(
                people::Command::Paste | people::Command::TypeCode,
                _
            ))
        )
    }

    /// Whoever is selected in the gallery, or else the character in whatever is being tried on, without what would hide the part in view.
    fn shown_character(&self, catalog: &GameCatalog) -> Character {
        let mut character = self
            .browser
            .selected_person()
            .or(self.output.tried.as_ref())
            .unwrap_or(&self.character)
            .clone();
        let view = catalog.studio.view(&self.tabs[self.tab].section().view);
        view.hides
            .iter()
            .for_each(|slot| character.take_off(catalog, slot));
        character
    }

    /// Says that what is shown is only being tried on, or ends that if the mouse has gone elsewhere.
    fn label_try_on(&mut self, ui: &mut Ui, panel: Rect, stage: Rect) {
        if ui.controls().pointer_motion() != Vec2::ZERO {
            self.has_pointer_left = !panel.contains(ui.pointer());
        }
        self.has_pointer_left &= ![Action::Up, Action::Down, Action::Left, Action::Right]
            .into_iter()
            .any(|action| ui.pressed(action));
        self.output
            .tried
            .take_if(|tried| self.has_pointer_left || *tried == self.character);
        self.output
            .tried_presentation
            .take_if(|_| self.has_pointer_left);
        if self.output.tried.is_some() || self.output.tried_presentation.is_some() {
            let words = format!("Trying: {}", self.output.caption);
            let style = TextStyle::STRONG.sized(18.0).coloured(Colour::ACCENT);
            let pill = Rect::new(
                stage.corner + Vec2::X * 12.0,
                Vec2::new(style.width(&words) + 40.0, 40.0),
            );
            ui.fill(pill, 20.0, Colour::PANEL.with_alpha(0.86));
            ui.text(pill, Align::Centre, style, &words);
        }
    }

    fn shown_presentation(&self) -> Presentation {
        self.output.tried_presentation.unwrap_or(self.presentation)
    }

    /// Handles dragging on the character, and otherwise reads the camera's controls.
    fn steer(&mut self, ui: &mut Ui, catalog: &GameCatalog) -> CameraDelta {
        if self.tabs[self.tab].has_handles() {
            let camera = self.portrait.camera(1.0, self.shift);
            let span = self.portrait.span();
            let subject = handles::HandleTarget {
                catalog,
                posed: &self.preview.posed,
                camera,
                span,
            };
            let sliders =
                self.handles
                    .step(ui, &subject, &self.output.sliders, &mut self.character);
            if !sliders.is_empty() {
                self.output.sliders = sliders;
            }
        } else {
            self.handles = Handles::default();
        }
        if self.handles.is_held() {
            CameraDelta::default()
        } else {
            self.camera_input.read(ui)
        }
    }

    /// Moves the camera to the view of the slider in focus. Hovering with the mouse does not move
    /// it.
    fn follow_slider(&mut self, ui: &Ui, catalog: &GameCatalog) {
        let is_meant =
            ui.controls().input().device != Device::Keyboard || self.character != self.recorded;
        let [slider] = &self.output.sliders[..] else {
            return;
        };
        self.focused_slider.clone_from(slider);
        if is_meant {
            self.view = catalog
                .studio
                .view_of_slider(slider)
                .unwrap_or(&self.tabs[self.tab].section().view)
                .into();
        }
    }

    fn record(&mut self, context: &mut Context) {
        self.history
            .step(self.handles.is_held() || self.tabs[self.tab].focus.is_gripped());
        self.steps_still = self.steps_still.saturating_add(1);
        if self.character != self.recorded {
            self.steps_still = 0;
            let hat = |character: &Character| {
                character
                    .item_in(&context.catalog, Slot::HEADWEAR)
                    .map(|hat| &hat.name)
            };
            if hat(&self.character) != hat(&self.recorded) {
                context.cues.push(Cue::Hat);
            }
            let before = std::mem::replace(&mut self.recorded, self.character.clone());
            self.output.edit = Some(if self.output.replaces_person {
                Edit::Roll
            } else {
                edit_between(&context.catalog, &before, &self.character)
            });
            let adjusted = [self.tabs[self.tab].section().title.clone()];
            let controls = if self.output.is_adjusting {
                &adjusted
            } else {
                &self.output.sliders[..]
            };
            self.history
                .changed(before, controls, self.output.replaces_person);
            context.player_was_replaced = self.output.replaces_person;
        }
    }

    fn step_face(&mut self, catalog: &GameCatalog) {
        let tab = &self.tabs[self.tab];
        let span = self.portrait.span();
        let chosen = self.shown_presentation().expression(catalog);
        let sitting = Sitting {
            camera: self.portrait.camera(1.0, self.shift).eye,
            span,
            views: [&self.view, &tab.section().view],
            has_face_handles: tab.has_handles() && span < handles::CLOSE_UP,
            is_pulled: self.handles.is_held(),
            posed: (chosen != Expression::NEUTRAL).then_some(chosen),
        };
        self.preview.step_face(self.output.edit, &sitting);
    }
}

impl Screen for Creator {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        let catalog = &Arc::clone(&context.catalog);
        let was_typing = self.typing.is_some();
        let was_gripped = self.tabs[self.tab].focus.is_gripped();
        let area = ui.viewport().padded(
            MARGIN + (ui.viewport().size.x - WIDEST).max(0.0) / 2.0,
            MARGIN,
        );
        let mut above = area;
        let bar = above.take_bottom(bar::HEIGHT);
        above.take_bottom(12.0);
        // Centres the character in the space to the right of the panel.
        self.shift = (MARGIN + panel::WIDTH) / ui.viewport().size.x;
        self.output = SectionOutput::default();

        let panel = above.take_left(panel::WIDTH);
        self.panel(ui, context, panel);
        self.label_try_on(ui, panel, above);
        self.output
            .view
            .into_iter()
            .for_each(|view| self.view = view.into());
        if let Some(arrival) = self.arrival.take() {
            self.typing = None;
            self.open_person(context, arrival);
        }
        self.follow_slider(ui, catalog);
        let mut request = None;
        let mut delta = CameraDelta::default();
        if was_typing || self.typing.is_some() {
            self.typing_bar(ui, bar);
        } else {
            request = self.bar(ui, context, area, was_gripped);
            delta = self.steer(ui, catalog);
            let pasted = panel::pasted_text(ui.controls().input());
            if let Some(Err(error)) = pasted.map(|text| self.open_code(context, text)) {
                context.notices.warn(capitalised(&error.to_string()));
            }
        }

        self.record(context);
        self.preview.step(
            catalog,
            self.shown_character(catalog),
            self.shown_presentation(),
        );
        self.portrait.frame(catalog.studio.view(&self.view));
        self.portrait.step(delta, &self.preview.posed);
        self.step_face(catalog);
        request
    }

    fn scene(&self, fraction: f32) -> Scene {
        let camera = self.portrait.camera(fraction, self.shift);
        let person = self.preview.placed(fraction);
        let catalog = &self.preview.recipe.catalog;
        let front = camera.target.move_towards(camera.eye, HALF_DEPTH);
        Scene {
            focus: Focus::through(APERTURE, front),
            ..studio_scene(catalog, camera, self.shown_presentation(), person)
        }
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        vec![self.preview.recipe.subject(
            PLAYER,
            Vec3::ZERO,
            self.preview.posed.body.skeleton().stature,
        )]
    }

    fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        Some(CreatorPreview {
            character: &self.preview.character,
            sliders: &self.output.sliders,
            is_moving: self.steps_still < REST_STEPS,
        })
    }

    fn thumbnails(&self) -> &[Thumbnail] {
        &self.output.thumbnails
    }

    fn player(&self) -> &Character {
        &self.character
    }

    fn identify_player(&mut self, saved: &Character) {
        self.take_saved_identity(saved);
    }

    fn state_hash(&self) -> u64 {
        self.preview.state_hash()
    }

    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        for (tab, fresh) in self.tabs.iter_mut().zip(Tab::all(catalog)) {
            tab.rail.current = tab.rail.current.min(fresh.sections.len() - 1);
            tab.sections = fresh.sections;
        }
        self.variety = Variety::of(catalog);
        self.preview.reload(catalog);
    }
}
