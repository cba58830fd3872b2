//! Walking about: the prompts, and what each button does.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::inspect::Inspection;
use super::photo::Photo;
use super::prompts::Offer;
use super::search::Search;
use super::stall::{TryOn, change_hat};
use super::{Mode, ModeOutput, StreetScreen, lessons};
use crate::action::{Action, Bindings, Device};
use crate::content::FurnitureKind;
use crate::scene::Cue;
use crate::screens::camera_input::CameraDelta;
use crate::screens::labels::hat_name;
use crate::screens::{Context, Request};
use crate::settings::Lesson;
use crate::street::{PlayerIntent, Street};
use crate::ui::{Align, Feedback, MARGIN, Prompt, Ui};

/// Metres from the front of the stall or the mirror within which it can be used.
const USE_REACH: f32 = 1.2;
/// How long the button for a new street must be held.
const RESEED_STEPS: u32 = 60;

/// What the Interact button would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Interaction {
    Swap(usize),
    /// Guess that this is the stranger in the portrait.
    Guess(usize),
    Stall,
    Mirror,
    Seat,
}

impl StreetScreen {
    pub(super) fn walk(&mut self, ui: &mut Ui, context: &mut Context) -> ModeOutput {
        self.mark_hats(ui, context, Street::PLAYER);
        let bubble = self.show_line(ui, Street::PLAYER, self.room_for_lines(ui));
        if let Some(camera) = self.swap_camera(Street::PLAYER) {
            self.greeting = None;
            return ModeOutput {
                request: asks_for_menu(ui).then_some(Request::Pause),
                ..ModeOutput::watching(camera)
            };
        }
        self.turn_clock(ui, context);
        self.step_search(ui, context);
        let interaction = self.interaction();

        let offer = interaction
            .filter(|_| self.greeting.is_none() && self.banner.is_none())
            .map(|(interaction, point)| self.offer(context, interaction, point));
        let offered = offer.and_then(|offer| self.float_prompt(ui, Street::PLAYER, &offer, bubble));
        let is_strolling_alone = self.search.is_none()
            && self.day.is_none()
            && !self.is_split
            && self.banner.is_none()
            && self.greeting.is_none();
        let hinted = is_strolling_alone
            .then(|| lessons::show(ui, &context.settings))
            .flatten();
        let pressed =
            Bindings::actions().find(|&action| action != Action::Run && ui.pressed(action));
        let asked = self
            .greeting
            .is_none()
            .then(|| self.bar(ui, context))
            .flatten()
            .or(offered)
            .or(hinted)
            .or(pressed);
        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        self.chase.step(delta, &self.street, Street::PLAYER);

        let input = ui.controls().input();
        let held =
            |action| f32::from(input.held.contains(action) && input.device == Device::Keyboard);
        let arrows = vec2(
            held(Action::Right) - held(Action::Left),
            held(Action::Up) - held(Action::Down),
        );
        let direction = self
            .chase
            .orbit
            .direction((input.movement + arrows).clamp_length_max(1.0));
        let intent = Some(PlayerIntent {
            direction,
            run: ui.controls().held(Action::Run),
        });
        let greeting = self.greeting_camera(
            direction != Vec2::ZERO || delta.turn != Vec2::ZERO || asked.is_some(),
        );
        let mut output = ModeOutput {
            intent,
            ..ModeOutput::watching(greeting.unwrap_or(self.chase.camera(self.street.layout())))
        };
        self.note_progress(delta, context);
        match asked {
            Some(Action::Interact) => self.interact(
                interaction.map(|(interaction, _)| interaction),
                &mut output,
                ui,
                context,
            ),
            Some(Action::Start | Action::Back) => output.request = Some(Request::Pause),
            Some(action) => self.act(action, &mut output, ui, context),
            None if asks_for_menu(ui) => output.request = Some(Request::Pause),
            None => output.request = ui.pressed(Action::Save).then_some(Request::Save),
        }
        if self.holds_for_new_street(
            ui,
            context,
            asked == Some(Action::Reseed) && self.day.is_none(),
        ) {
            output.request = Some(Request::Reseed);
        }
        output
    }

    /// Reseeding discards this street and any search, so its button must be held. Returns true when
    /// the hold completes.
    fn holds_for_new_street(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        is_pressed: bool,
    ) -> bool {
        const WORDS: &str = "Hold for a new street";
        let Some(steps) = self.reseed_hold.take().or(is_pressed.then_some(0)) else {
            return false;
        };
        if !ui.holds(Action::Reseed) {
            context.notices.tell(WORDS);
            return false;
        }
        let place = vec2(ui.viewport().centre().x, ui.viewport().end().y - 120.0);
        ui.hold_meter(place, WORDS, steps as f32 / RESEED_STEPS as f32);
        self.reseed_hold = Some(steps + 1).filter(|&steps| steps < RESEED_STEPS);
        self.reseed_hold.is_none()
    }

    fn act(&mut self, action: Action, output: &mut ModeOutput, ui: &mut Ui, context: &mut Context) {
        let is_hunting = self.day.is_some();
        let stranger = self
            .chosen_by(Street::PLAYER)
            .filter(|&other| !self.street.is_player(other));
        match (action, stranger) {
            (Action::Jump, _) => self.street.jump(Street::PLAYER),
            (Action::Greet, _) => {
                if let Some(stranger) = self.street.greet(Street::PLAYER, stranger) {
                    self.greeted(context, [Street::PLAYER, stranger]);
                    if output
                        .intent
                        .is_some_and(|intent| intent.direction == Vec2::ZERO)
                    {
                        self.frame_greeting(stranger);
                    }
                    lessons::learn(&mut context.settings, Lesson::Greet);
                }
            }
            (Action::Hunt, _) if is_hunting => {
                context.notices.tell("The hunt waits as you left it");
                output.request = Some(Request::Stroll);
            }
            (Action::Hunt, _) => output.request = Some(Request::Hunt { opens_menu: false }),
            (Action::Seek, _) if is_hunting => {
                output.request = Some(Request::Hunt { opens_menu: true })
            }
            (Action::CycleHat, _) if is_hunting => {
                self.day
                    .iter_mut()
                    .for_each(|day| day.hunt.notebook.follow_next());
                ui.sound(Feedback::Tick);
            }
            (Action::Inspect, Some(stranger)) => {
                ui.sound(Feedback::Accept);
                lessons::learn(&mut context.settings, Lesson::Inspect);
                output.next = Some(Mode::Inspect(Inspection::new(&mut self.street, stranger)));
            }
            (Action::Inspect, None) => refuse(ui, context),
            (Action::CycleHat, _) => {
                let mut player = self.street.player().character().clone();
                change_hat(&context.catalog, &mut player, 1);
                self.set_player(&context.catalog, player);
                context
                    .notices
                    .tell(hat_name(&context.catalog, self.street.player()).unwrap_or("No hat"));
                context.cues.push(Cue::Hat);
            }
            (Action::Photo, _) => output.next = Some(Mode::Photo(Photo::new(self.chase.orbit))),
            (Action::Seek, _) => self.toggle_search(ui, context),
            _ => {}
        }
    }

    fn interact(
        &mut self,
        interaction: Option<Interaction>,
        output: &mut ModeOutput,
        ui: &mut Ui,
        context: &mut Context,
    ) {
        match interaction {
            Some(Interaction::Swap(stranger)) if !self.may_offer_hat(stranger) => {
                self.act(Action::Greet, output, ui, context)
            }
            Some(Interaction::Swap(stranger)) => {
                self.swap_hats([Street::PLAYER, stranger], ui, context)
            }
            Some(Interaction::Guess(stranger)) => self.guess([Street::PLAYER, stranger], context),
            Some(Interaction::Stall) => {
                ui.sound(Feedback::Accept);
                lessons::learn(&mut context.settings, Lesson::Square);
                output.next = Some(Mode::Stall(TryOn::new(&mut self.street)));
            }
            Some(Interaction::Mirror) => {
                lessons::learn(&mut context.settings, Lesson::Square);
                output.request = Some(Request::Mirror);
            }
            Some(Interaction::Seat) => self.street.sit(),
            None if self.search.as_ref().is_some_and(Search::is_won) => {}
            None => refuse(ui, context),
        }
    }

    /// What Interact would do now, and the world position of its prompt.
    pub(super) fn interaction(&self) -> Option<(Interaction, Vec3)> {
        let layout = self.street.layout();
        let player = self.street.player();
        let stranger = self.chosen_by(Street::PLAYER).map(|index| {
            let interaction = if self.search.is_some() {
                Interaction::Guess(index)
            } else {
                Interaction::Swap(index)
            };
            (interaction, self.above(index))
        });
        let landmark = |(kind, interaction): (FurnitureKind, Interaction)| {
            let piece = layout.landmark(kind)?;
            let is_before = (player.place() - piece.place).dot(piece.facing) > 0.0;
            (is_before
                && piece.occupant().distance(player.place()) < piece.occupant().radius + USE_REACH)
                .then(|| (interaction, layout.on_ground(piece.place) + Vec3::Y * 2.15))
        };
        let landmark = [
            (FurnitureKind::Stall, Interaction::Stall),
            (FurnitureKind::Mirror, Interaction::Mirror),
        ]
        .into_iter()
        .find_map(landmark);
        let seat = self
            .street
            .seat_in_reach()
            .map(|seat| (Interaction::Seat, layout.on_ground(seat) + Vec3::Y * 0.9));
        let is_faced = |&(_, place): &(Interaction, Vec3)| {
            (place.xz() - player.place())
                .normalize_or_zero()
                .dot(player.forwards())
                > 0.6
        };
        if self.search.is_some() || self.day.is_some() {
            stranger
        } else {
            landmark.or(seat.filter(is_faced)).or(stranger).or(seat)
        }
    }

    pub(super) fn offer(&self, context: &Context, interaction: Interaction, point: Vec3) -> Offer {
        let label = match interaction {
            Interaction::Swap(other) => return self.offer_of(context, [Street::PLAYER, other]),
            Interaction::Guess(_) => "Is it you?",
            Interaction::Stall => "Try on hats",
            Interaction::Mirror => "Change your look",
            Interaction::Seat => "Sit",
        };
        Offer {
            point,
            action: Action::Interact,
            label,
            note: None,
        }
    }

    /// The prompts along the bottom. Returns one that was clicked or pressed.
    fn bar(&self, ui: &mut Ui, context: &Context) -> Option<Action> {
        let menu = if ui.controls().input().device == Device::Keyboard {
            Action::Back
        } else {
            Action::Start
        };
        let (is_hunting, is_wide) = (self.day.is_some(), !self.is_split);
        let seek = match (&self.search, is_hunting) {
            (_, true) => "The day",
            (Some(_), _) => "Give up",
            _ => "Find",
        };
        let is_new = !context.settings.learnt.contains(&Lesson::Swap);
        let prompts = [
            (!is_hunting, Action::Hunt, "Hat hunt"),
            (true, Action::Greet, "Greet"),
            (is_wide && !is_hunting, Action::Inspect, "Inspect"),
            (is_hunting, Action::CycleHat, "Next lead"),
            (is_new && (is_wide || !is_hunting), Action::Run, "Run"),
            (is_new && is_wide && !is_hunting, Action::Jump, "Jump"),
            (is_hunting, Action::Hunt, "Stroll"),
            (is_wide, Action::Seek, seek),
            (is_wide && !is_hunting, Action::Reseed, "New street"),
            (is_wide && !is_hunting, Action::Later, "Time"),
            (is_wide && !is_hunting, Action::Photo, "Photo"),
            (true, menu, "Menu"),
        ];
        let prompts: Vec<_> = prompts
            .into_iter()
            .filter_map(|(is_shown, action, label)| {
                is_shown.then_some((Prompt::from(action), label))
            })
            .collect();
        ui.prompts(
            ui.viewport().inset(MARGIN).take_bottom(44.0),
            Align::Centre,
            &prompts,
        )
        .filter(|&action| action != Action::Run)
    }

    fn note_progress(&self, delta: CameraDelta, context: &mut Context) {
        if self.street.player().velocity().length() > 1.0 {
            lessons::learn(&mut context.settings, Lesson::Walk);
        }
        if delta.turn != Vec2::ZERO {
            lessons::learn(&mut context.settings, Lesson::Look);
        }
    }
}

pub(super) fn asks_for_menu(ui: &Ui) -> bool {
    ui.pressed(Action::Start)
        || (ui.pressed(Action::Back) && !Bindings::actions().any(|action| ui.pressed(action)))
}

fn refuse(ui: &mut Ui, context: &mut Context) {
    ui.sound(Feedback::Refuse);
    context.notices.tell("Walk up to someone first");
}
