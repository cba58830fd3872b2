//! Trying on hats at the stall.

use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use glam::{Vec2, Vec3, vec2};

use super::cameras::Orbit;
use super::{Mode, ModeOutput, StreetScreen};
use crate::action::Action;
use crate::content::{FurnitureKind, GameCatalog};
use crate::scene::Cue;
use crate::screens::labels::hat_name;
use crate::screens::{Context, Request};
use crate::street::Street;
use crate::ui::{Align, Colour, Feedback, MARGIN, Prompt, Rect, TextStyle, Ui, stepped};

pub(super) struct TryOn {
    /// The player before any hat was tried on.
    before: Character,
    orbit: Orbit,
}

impl TryOn {
    /// Turns the player's back to the stall, so that it is behind them in the picture.
    pub fn new(street: &mut Street) -> Self {
        let facing = street
            .layout()
            .landmark(FurnitureKind::Stall)
            .map_or(Vec2::Y, |stall| stall.facing);
        street.turn_player(Street::PLAYER, facing);
        let orbit = Orbit::along(
            Vec2::from_angle(0.3).rotate(-facing),
            street.player().eyes() - Vec3::Y * 0.1,
            2.0,
            0.5,
        );
        Self {
            before: street.player().character().clone(),
            orbit,
        }
    }
}

impl StreetScreen {
    pub(super) fn try_on(
        &mut self,
        try_on: &mut TryOn,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let catalog = &context.catalog;
        let mut area = ui.viewport().inset(MARGIN);
        let prompts = [
            (Action::Right.into(), "Hat"),
            (Action::Up.into(), "Colour"),
            (Prompt::Look, "Turn"),
            (Action::Accept.into(), "Take it"),
            (Action::Back.into(), "Put it back"),
        ];
        let asked = ui.prompts(area.take_bottom(44.0), Align::Centre, &prompts);
        let label = Rect::around(area.take_bottom(90.0).centre(), vec2(380.0, 60.0));
        ui.fill(label, 30.0, Colour::PANEL.with_alpha(0.86));
        ui.text(
            label.padded(16.0, 0.0),
            Align::Centre,
            TextStyle::TITLE,
            hat_name(catalog, self.street.player()).unwrap_or("No hat"),
        );

        let steps = |less, more| {
            ui.controls().axis(less, more) + i32::from(asked == Some(more) && !ui.pressed(more))
        };
        let mut player = self.street.player().character().clone();
        change_hat(catalog, &mut player, steps(Action::Left, Action::Right));
        redye(catalog, &mut player, steps(Action::Down, Action::Up));
        let player = if asked == Some(Action::Back) {
            try_on.before.clone()
        } else {
            player
        };
        if player != *self.street.player().character() {
            self.set_player(catalog, player);
            context.cues.push(Cue::Hat);
        }

        try_on.orbit.target = self.street.player().eyes() - Vec3::Y * 0.1;
        try_on
            .orbit
            .turn(self.camera_input.read(ui).with_settings(&context.settings));
        let mut output = ModeOutput::watching(try_on.orbit.camera(self.street.layout()));
        output.request = ui.pressed(Action::Start).then_some(Request::Pause);
        if let Some(action @ (Action::Accept | Action::Back)) = asked {
            ui.sound(if action == Action::Accept {
                Feedback::Accept
            } else {
                Feedback::Back
            });
            output.next = Some(Mode::Walk);
        }
        output
    }
}

/// Takes the next hat or the last, by the sign of `step`, passing over the hunt's prizes.
pub(super) fn change_hat(catalog: &GameCatalog, person: &mut Character, step: i32) {
    for _ in catalog.items_in(Slot::HEADWEAR).filter(|_| step != 0) {
        person.cycle(catalog, Slot::HEADWEAR, step.signum());
        if !person
            .item_in(catalog, Slot::HEADWEAR)
            .is_some_and(|hat| catalog.hunt.is_prize(hat))
        {
            return;
        }
    }
}

/// Moves the hat's main dye some steps through the catalog's.
fn redye(catalog: &GameCatalog, player: &mut Character, steps: i32) {
    /// Neighbouring dyes are much alike, so it skips some. A prime stride reaches them all, unless
    /// it divides their count.
    const STRIDE: i32 = 17;
    let Some(current) = player
        .dye(catalog, Slot::HEADWEAR, 0)
        .and_then(|dye| catalog.dyes.position(dye))
    else {
        return;
    };
    let next = stepped(current, STRIDE * steps, catalog.dyes.len());
    if let Some(dye) = catalog.dyes.names().nth(next).filter(|_| steps != 0) {
        player.set_dye(catalog, Slot::HEADWEAR, 0, dye).ok();
    }
}
