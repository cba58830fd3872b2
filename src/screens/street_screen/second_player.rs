//! A second player: joining, choosing who to be, walking in the right half of the window, and leaving.

use std::sync::Arc;

use flaneur_people::character::Character;
use glam::{Vec2, Vec3, vec2};

use super::StreetScreen;
use super::cameras::{CameraBlender, Orbit, clearest};
use super::chase::ChaseCamera;
use super::stall::change_hat;
use super::walk::Interaction;
use crate::action::Action;
use crate::content::GameCatalog;
use crate::saves::{Entry, Shelf};
use crate::scene::{Camera, Cue};
use crate::screens::Context;
use crate::screens::camera_input::CameraInput;
use crate::street::{PlayerIntent, Street};
use crate::ui::{Align, Colour, Feedback, MARGIN, Prompt, Rect, TextStyle, Ui};

/// Metres from which the second player is seen while they choose.
const CHOOSING_DISTANCE: f32 = 4.0;
/// The street whose strangers are on offer. It is one that nobody is likely to be walking.
const STRANGERS_SEED: u32 = u32::MAX;

pub(super) struct SecondPlayer {
    pub cameras: CameraBlender,
    chase: ChaseCamera,
    camera_input: CameraInput,
    /// Until they have chosen.
    choice: Option<Choice>,
    was_swapping: bool,
}

/// The gallery's people, and after them strangers without end.
struct Choice {
    gallery: Vec<Entry>,
    index: usize,
    /// Along X and Z.
    view_direction: Vec2,
}

impl Choice {
    fn person(&self, catalog: &GameCatalog, context: &Context) -> Character {
        let saved = self.gallery.get(self.index).zip(context.saves.as_ref());
        saved
            .and_then(|(entry, saves)| saves.open(catalog, entry).ok())
            .unwrap_or_else(|| {
                let index = self.index as u32;
                let mut person = Character::npc(catalog, STRANGERS_SEED, index);
                person.set_name(Character::npc_name(catalog, STRANGERS_SEED, index)[0]);
                person
            })
    }
}

impl StreetScreen {
    /// Lets a second player in or out, and steps their half of the window. Call it before the first player's.
    pub(super) fn step_second_player(&mut self, ui: &mut Ui, context: &mut Context) {
        match (context.second.is_taken, &self.second) {
            (true, None) => self.seat_second_player(context),
            (false, Some(_)) => self.dismiss_second_player(context),
            _ => {}
        }
        let (Some(player), Some(mut second)) = (self.street.second_player(), self.second.take())
        else {
            return;
        };
        let is_swapping = self.street.is_swapping(player);
        self.is_split = self.fixed_camera.is_none()
            && !(is_swapping && self.street.is_swapping(Street::PLAYER));
        if std::mem::replace(&mut second.was_swapping, is_swapping) != is_swapping {
            second.cameras.glide();
        }
        let controls = std::mem::take(&mut context.second.controls);
        let pane = self.pane(ui, player);
        // The press that chooses someone must not also swap their hat.
        let is_playing = second.choice.is_none();
        let camera = ui.pane(pane, &controls, |ui| match second.choice {
            Some(_) => self.choose_person(player, &mut second, ui, context),
            None => self
                .swap_camera(player)
                .unwrap_or_else(|| self.steer_second(player, &mut second, ui, context)),
        });
        second.cameras.step(camera, Some(self.street.layout()));
        self.second = Some(second);
        if self.is_split {
            ui.pane(pane, &controls, |ui| {
                self.offer_second(player, is_playing && !is_swapping, ui, context)
            });
            ui.fill(
                Rect::around(pane.corner.with_y(pane.centre().y), pane.size.with_x(4.0)),
                0.0,
                Colour::INK,
            );
        }
        context.second.controls = controls;
    }

    /// Takes whoever a second player is looking at as their choice, so that they are the same person in the next street.
    pub(in crate::screens) fn settle_second_player(&self, context: &mut Context) {
        if let Some(choice) = self
            .second
            .as_ref()
            .and_then(|second| second.choice.as_ref())
        {
            context.second.person = Some(choice.person(self.people.catalog(), context));
        }
    }

    /// Lets their person stroll off, as when they leave or the first player goes to another street.
    pub(in crate::screens) fn dismiss_second_player(&mut self, context: &Context) {
        self.street.set_second_player(&context.catalog, None);
        self.second = None;
        self.is_split = false;
        self.find_chain(&context.catalog);
    }

    fn seat_second_player(&mut self, context: &mut Context) {
        let listed = context
            .saves
            .as_ref()
            .map(|saves| saves.entries(Shelf::Gallery).unwrap_or_default());
        let mut gallery = listed.unwrap_or_default();
        gallery.retain(|entry| Some(&*entry.name) != self.street.player().character().id());
        let mut choice = Choice {
            gallery,
            index: 0,
            view_direction: Vec2::Y,
        };
        let person = context
            .second
            .person
            .clone()
            .unwrap_or_else(|| choice.person(&context.catalog, context));
        let catalog = Arc::clone(&context.catalog);
        let near = self.street.player().place();
        let walker = *self
            .second_walker
            .get_or_insert_with(|| self.street.admit(&catalog, person.clone(), near));
        self.street.set_second_player(&catalog, Some(walker));
        self.cast_second(walker, &person, context);
        let joiner = &self.street.walkers()[walker];
        let ways = [0.25, -0.25, 0.7, -0.7, 3.0]
            .map(|turn| Vec2::from_angle(turn).rotate(-joiner.forwards()));
        choice.view_direction = clearest(
            self.street.layout(),
            joiner.place(),
            CHOOSING_DISTANCE,
            ways,
        );
        let chase = ChaseCamera::behind(joiner);
        let mut cameras = CameraBlender::new(chase.camera(self.street.layout()));
        cameras.glide();
        self.second = Some(SecondPlayer {
            cameras,
            chase,
            camera_input: CameraInput::default(),
            choice: context.second.person.is_none().then_some(choice),
            was_swapping: false,
        });
    }

    /// In a hunt they bring no hat of their own, and keep any that they have got.
    fn cast_second(&mut self, walker: usize, person: &Character, context: &Context) {
        let catalog = &context.catalog;
        let person = match &mut self.day {
            Some(day) => day.dress_second(catalog, &self.street, walker, person),
            None => person.clone(),
        };
        self.street.recast(catalog, walker, person);
    }

    fn choose_person(
        &mut self,
        player: usize,
        second: &mut SecondPlayer,
        ui: &mut Ui,
        context: &mut Context,
    ) -> Camera {
        let Some(choice) = &mut second.choice else {
            return second.cameras.camera(1.0);
        };
        let mut area = ui.viewport().inset(MARGIN);
        let prompts = [
            (Action::Right.into(), "Someone else"),
            (Action::Accept.into(), "Play"),
            (Action::Start.into(), "Leave"),
        ];
        let asked = ui.prompts(area.take_bottom(44.0), Align::Centre, &prompts);
        let index = choice
            .index
            .saturating_add_signed(ui.controls().axis(Action::Left, Action::Right) as isize);
        if std::mem::replace(&mut choice.index, index) != index {
            self.cast_second(player, &choice.person(&context.catalog, context), context);
            ui.sound(Feedback::Tick);
        }
        let walker = &self.street.walkers()[player];
        let mut label = Rect::around(area.take_bottom(110.0).centre(), vec2(340.0, 80.0));
        ui.fill(label, 24.0, Colour::PANEL.with_alpha(0.9));
        label = label.padded(16.0, 8.0);
        let source = if index < choice.gallery.len() {
            "Player 2, from the gallery"
        } else {
            "Player 2"
        };
        ui.text(
            label.take_top(24.0),
            Align::Centre,
            TextStyle::SMALL,
            source,
        );
        ui.text(
            label,
            Align::Centre,
            TextStyle::TITLE,
            walker.character().name(),
        );
        let middle = walker.position(1.0) + Vec3::Y * 0.42 * walker.stature();
        let camera = Orbit::along(choice.view_direction, middle, CHOOSING_DISTANCE, 0.6)
            .camera(self.street.layout());
        self.street.turn_player(player, -choice.view_direction);
        if asked == Some(Action::Accept) {
            context.second.person = Some(choice.person(&context.catalog, context));
            second.choice = None;
            second.cameras.glide();
            ui.sound(Feedback::Accept);
        }
        camera
    }

    fn steer_second(
        &mut self,
        player: usize,
        second: &mut SecondPlayer,
        ui: &mut Ui,
        context: &mut Context,
    ) -> Camera {
        let prompts = [
            (Action::Greet, "Greet"),
            (Action::Run, "Run"),
            (Action::Jump, "Jump"),
            (Action::Start, "Leave"),
        ];
        let prompts = prompts.map(|(action, label)| (Prompt::from(action), label));
        match ui.prompts(
            ui.viewport().inset(MARGIN).take_bottom(44.0),
            Align::Centre,
            &prompts,
        ) {
            Some(Action::Jump) => self.street.jump(player),
            Some(Action::Greet) => {
                if let Some(stranger) = self.street.greet(player, self.chosen_by(player)) {
                    self.greeted(context, [player, stranger]);
                }
            }
            _ if ui.pressed(Action::CycleHat) && self.day.is_none() => {
                let mut person = self.street.walkers()[player].character().clone();
                change_hat(&context.catalog, &mut person, 1);
                self.street.recast(&context.catalog, player, person);
                context.cues.push(Cue::Hat);
            }
            _ => {}
        }
        let delta = second
            .camera_input
            .read(ui)
            .with_settings(&context.settings);
        second.chase.step(delta, &self.street, player);
        let direction = second.chase.orbit.direction(ui.controls().input().movement);
        self.street.steer_second_player(PlayerIntent {
            direction,
            run: ui.controls().held(Action::Run),
        });
        second.chase.camera(self.street.layout())
    }

    /// Shows what is said to the second player and, if they `may_swap`, with whom; or in a search, whom they would name.
    fn offer_second(&mut self, player: usize, may_swap: bool, ui: &mut Ui, context: &mut Context) {
        self.mark_hats(ui, context, player);
        self.show_held_hat(ui, context, player);
        let bubble = self.show_line(ui, player, self.room_for_lines(ui));
        let Some(other) = self.chosen_by(player).filter(|_| may_swap) else {
            return;
        };
        let offer = match self.search {
            Some(_) => self.offer(context, Interaction::Guess(other), self.above(other)),
            None => self.offer_of(context, [player, other]),
        };
        self.float_prompt(ui, player, &offer, bubble);
        match (ui.pressed(Action::Interact), &self.search) {
            (true, Some(_)) => self.guess([player, other], context),
            (true, None) if self.may_offer_hat(other) => {
                self.swap_hats([player, other], ui, context)
            }
            _ => {}
        }
    }
}
