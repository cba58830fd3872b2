//! Walking about: the prompts, and what each button does.

use flaneur_people::catalog::Slot;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::cameras::{Orbit, clearest};
use super::inspect::Inspection;
use super::photo::Photo;
use super::search::Search;
use super::stall::TryOn;
use super::{Mode, ModeOutput, StreetScreen, lessons};
use crate::action::{Action, Bindings, Device};
use crate::content::{FurnitureKind, Topic};
use crate::scene::{Camera, Cue};
use crate::screens::camera_input::CameraDelta;
use crate::screens::labels::hat_name;
use crate::screens::{Context, Request};
use crate::settings::Lesson;
use crate::street::{Happening, PlayerIntent, Street};
use crate::ui::{Align, Feedback, MARGIN, Prompt, Rect, Ui};

/// Metres from the front of the stall or the mirror within which it can be used.
const USE_REACH: f32 = 1.2;
/// How long the button for a new street must be held.
const RESEED_STEPS: u32 = 60;
/// Metres from which a swap is watched.
const SWAP_DISTANCE: f32 = 3.45;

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
        self.show_line(ui, ui.viewport().inset(MARGIN));
        if let Some(stranger) = self.street.swapping_with() {
            return ModeOutput {
                request: asks_for_menu(ui).then_some(Request::Pause),
                ..ModeOutput::watching(self.swap_camera(stranger))
            };
        }
        self.turn_clock(ui, context);
        self.step_search(ui, context);
        let interaction = self.interaction();
        let offered =
            interaction.and_then(|(interaction, place)| self.float_prompt(ui, interaction, place));
        let hinted = if self.search.is_none() {
            lessons::show(ui, &context.settings)
        } else {
            None
        };
        let pressed =
            Bindings::actions().find(|&action| action != Action::Run && ui.pressed(action));
        let asked = self.bar(ui).or(offered).or(hinted).or(pressed);
        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        self.chase.step(delta, self.street.player());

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
        let mut output = ModeOutput {
            intent,
            ..ModeOutput::watching(self.chase.camera(self.street.layout()))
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
        if self.holds_for_new_street(ui, context, asked == Some(Action::Reseed)) {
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

    /// Starts a swap, or says why not.
    pub(super) fn swap_hats(&mut self, stranger: usize, ui: &mut Ui, context: &mut Context) {
        let has_hat = [Street::PLAYER, stranger]
            .iter()
            .any(|&who| self.street.walkers()[who].has_hat());
        let objection = self.objection(&context.catalog, stranger);
        if self.street.player().keeps_head_covered() {
            let worn = hat_name(&context.catalog, self.street.player()).unwrap_or_default();
            context
                .notices
                .tell(format!("You keep your {} on", worn.to_lowercase()));
        } else if let Some(topic) = objection.filter(|&topic| has_hat || topic == Topic::KeepingOn)
        {
            self.street.accost(stranger, false);
            self.await_answer(stranger, topic);
        } else if self.street.swap_hats(&context.catalog, stranger) {
            let [here, there] =
                [Street::PLAYER, stranger].map(|who| self.street.walkers()[who].place());
            // Prefers the side that the camera is on already.
            let along = (there - here).normalize_or(Vec2::X);
            let side = along.perp() * along.perp().dot(self.chase.orbit.forward().xz()).signum();
            let ways = [
                (1.0, 0.0),
                (-1.0, 0.0),
                (1.0, 0.3),
                (-1.0, 0.3),
                (1.0, -0.3),
                (-1.0, -0.3),
                (1.0, 0.8),
                (-1.0, 0.8),
            ];
            let ways = ways.map(|(across, behind)| across * side + behind * along);
            self.swap_view_direction = clearest(
                self.street.layout(),
                here.lerp(there, 0.5),
                SWAP_DISTANCE,
                ways,
            );
            self.street.stage_swap(-self.swap_view_direction);
            self.cameras.glide();
        } else {
            ui.sound(Feedback::Refuse);
            context
                .notices
                .tell("Neither of you has a hat. There is a stall in the square");
        }
    }

    pub(super) fn announce_swap(&self, context: &mut Context) {
        for happening in self.street.happenings() {
            let &Happening::Swapped { stranger, met } = happening else {
                continue;
            };
            let hats = [Street::PLAYER, stranger].map(|who| {
                hat_name(&context.catalog, &self.street.walkers()[who]).map(str::to_lowercase)
            });
            context.notices.tell(match hats {
                _ if !met => "Something is in the way".into(),
                [Some(yours), Some(theirs)] => format!("You swap your {theirs} for their {yours}"),
                [Some(yours), None] => format!("You borrow their {yours}"),
                [_, theirs] => format!("You give away your {}", theirs.unwrap_or_default()),
            });
            if met {
                lessons::learn(&mut context.settings, Lesson::Swap);
            }
        }
    }

    fn act(&mut self, action: Action, output: &mut ModeOutput, ui: &mut Ui, context: &mut Context) {
        match (action, self.street.nearest_stranger()) {
            (Action::Jump, _) => self.street.jump(),
            (Action::Greet, _) => {
                if let Some(stranger) = self.street.greet() {
                    self.greeted(&context.catalog, stranger);
                    lessons::learn(&mut context.settings, Lesson::Greet);
                }
            }
            (Action::Inspect, Some(stranger)) => {
                ui.sound(Feedback::Accept);
                lessons::learn(&mut context.settings, Lesson::Inspect);
                output.next = Some(Mode::Inspect(Inspection::new(&mut self.street, stranger)));
            }
            (Action::Inspect, None) => refuse(ui, context),
            (Action::CycleHat, _) => {
                let mut player = self.street.player().character().clone();
                player.cycle(&context.catalog, Slot::HEADWEAR, 1);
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
            Some(Interaction::Swap(stranger)) => self.swap_hats(stranger, ui, context),
            Some(Interaction::Guess(stranger)) => self.guess(stranger, context),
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
        let is_open = |&index: &usize| {
            self.search
                .as_ref()
                .is_none_or(|search| search.may_guess(index))
        };
        let stranger = self.street.nearest_stranger().filter(is_open).map(|index| {
            let interaction = if self.search.is_some() {
                Interaction::Guess(index)
            } else {
                Interaction::Swap(index)
            };
            (
                interaction,
                self.street.walkers()[index].eyes() + Vec3::Y * 0.4,
            )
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
        if self.search.is_some() {
            stranger
        } else {
            landmark.or(seat.filter(is_faced)).or(stranger).or(seat)
        }
    }

    fn float_prompt(&self, ui: &mut Ui, interaction: Interaction, place: Vec3) -> Option<Action> {
        let label = match interaction {
            Interaction::Swap(stranger)
                if [Street::PLAYER, stranger]
                    .iter()
                    .any(|&who| self.street.walkers()[who].keeps_head_covered()) =>
            {
                return None;
            }
            Interaction::Swap(stranger) => {
                match [Street::PLAYER, stranger].map(|who| self.street.walkers()[who].has_hat()) {
                    [true, true] => "Swap hats",
                    [true, false] => "Give hat",
                    [false, true] => "Borrow hat",
                    [false, false] => return None,
                }
            }
            Interaction::Guess(_) => "It's you!",
            Interaction::Stall => "Try on hats",
            Interaction::Mirror => "Change your look",
            Interaction::Seat => "Sit",
        };
        let mut place = self.on_screen(ui, place)?;
        if matches!(interaction, Interaction::Swap(who) | Interaction::Guess(who) if self.speaker() == Some(who))
        {
            // Their line is over their head.
            place = self.on_screen(
                ui,
                self.street.walkers()[self.speaker()?].eyes() - Vec3::Y * 0.55,
            )?;
        }
        let safe = ui.viewport().padded(130.0, 120.0);
        let pill = Rect::around(place.clamp(safe.corner, safe.end()), vec2(0.0, 40.0));
        ui.prompts(pill, Align::Centre, &[(Action::Interact.into(), label)])
    }

    /// The prompts along the bottom. Returns one that was clicked or pressed.
    fn bar(&self, ui: &mut Ui) -> Option<Action> {
        let menu = if ui.controls().input().device == Device::Keyboard {
            Action::Back
        } else {
            Action::Start
        };
        let prompts = [
            (Action::Greet, "Greet"),
            (Action::Inspect, "Inspect"),
            (Action::Run, "Run"),
            (Action::Jump, "Jump"),
            (
                Action::Seek,
                if self.search.is_some() {
                    "Give up"
                } else {
                    "Find"
                },
            ),
            (Action::Reseed, "New street"),
            (Action::Later, "Time"),
            (Action::Photo, "Photo"),
            (menu, "Menu"),
        ];
        let prompts = prompts.map(|(action, label)| (Prompt::from(action), label));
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

    /// A side view of the two who are swapping hats.
    fn swap_camera(&self, stranger: usize) -> Camera {
        let [one, other] = [Street::PLAYER, stranger].map(|who| &self.street.walkers()[who]);
        let height = one.eye_height().midpoint(other.eye_height()) - 0.1;
        let middle = one.position(1.0).midpoint(other.position(1.0)) + Vec3::Y * height;
        Orbit::along(self.swap_view_direction, middle, SWAP_DISTANCE, 0.56)
            .camera(self.street.layout())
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
