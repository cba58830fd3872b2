//! What is on the screen during a hat hunt: the clock, the errand, and marks over useful hats.

use flaneur_people::maths::Portable;
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::StreetScreen;
use super::day::{DIRECTIONS_STEPS, Day};
use crate::hunt::Errand;
use crate::screens::Context;
use crate::screens::labels::minutes;
use crate::street::Street;
use crate::ui::{Align, Colour, Icon, MARGIN, Rect, TextStyle, Ui};

pub(super) const WIDTH: f32 = 300.0;
const LINE: f32 = 24.0;
pub(super) const WORDS: TextStyle = TextStyle::BODY.sized(17.0);
pub(super) const HEADING: TextStyle = TextStyle::STRONG.sized(16.0).coloured(Colour::ACCENT);
/// Metres within which directions give way to looking, and hats are marked.
const CLOSE_BY: f32 = 8.0;

impl StreetScreen {
    /// The part of a pane that the cards leave for prompts and for what people say.
    pub(super) fn room_for_lines(&self, ui: &Ui) -> Rect {
        let mut room = ui.viewport().inset(MARGIN);
        match (&self.day, self.is_split) {
            (None, _) => {}
            _ if self.greeting.is_some() && !self.is_split => drop(room.take_top(60.0)),
            (Some(_), true) => drop(room.take_top(250.0)),
            (Some(_), false) => {
                room = room.padded(WIDTH + 12.0, 0.0);
                room.take_top(60.0);
            }
        }
        room
    }

    pub(super) fn day_cards(&mut self, ui: &mut Ui, context: &Context) {
        if self.street.is_swapping(Street::PLAYER) && !self.is_split {
            return;
        }
        // A greeting has the whole frame, and what it adds to the cards is there when it ends.
        let shows_cards = self.greeting.is_none() || self.is_split;
        if shows_cards {
            self.show_notebook(ui, context);
        }
        let Some(day) = &self.day else { return };
        let area = ui.viewport().inset(MARGIN);
        if let Some(errand) = day.hunt.errand().filter(|_| shows_cards) {
            self.errand_card(ui, day, errand, area.corner.with_x(area.end().x - WIDTH));
        }

        let mut pill = Rect::around({ area }.take_top(48.0).centre(), vec2(216.0, 48.0));
        ui.fill(pill, 24.0, Colour::PANEL.with_alpha(0.9));
        pill = pill.padded(18.0, 0.0);
        let left = (context.catalog.hunt.seconds - day.hunt.seconds).ceil() as u32;
        let is_late = left <= 30;
        let style = TextStyle::STRONG.sized(26.0).coloured(if is_late {
            Colour::ACCENT
        } else {
            Colour::TEXT
        });
        ui.text(pill.take_left(84.0), Align::Left, style, &minutes(left));
        ui.stars(pill.padded(0.0, 10.0), &day.hunt.stars());
    }

    fn errand_card(&self, ui: &mut Ui, day: &Day, errand: &Errand, corner: Vec2) {
        let lines = WORDS.wrap(&errand.task, WIDTH - 28.0);
        let mut card = card(
            ui,
            corner,
            64.0 + LINE * (lines.len() + 1) as f32 + 32.0 * errand.clues.len() as f32,
        );
        let heading = format!(
            "Errand {} of {}",
            day.hunt.errands_done + 1,
            day.hunt.errands.len()
        );
        ui.text(card.take_top(30.0), Align::Left, HEADING, &heading);
        for line in lines {
            ui.text(card.take_top(LINE), Align::Left, WORDS, line);
        }
        card.take_top(6.0);
        for clue in &errand.clues {
            let mut row = card.take_top(32.0);
            let chip = Rect::around(row.take_left(26.0).centre(), Vec2::splat(26.0));
            if let Some(colour) = clue.colour {
                ui.fill(chip, 7.0, Colour::from_linear(colour));
                ui.outline(chip, 7.0, 1.2, Colour::TEXT.with_alpha(0.35));
            }
            row.take_left(9.0);
            ui.text(row, Align::Left, TextStyle::STRONG.sized(17.0), &clue.words);
        }
        ui.text(
            card.take_top(LINE),
            Align::Left,
            TextStyle::SMALL.sized(16.0),
            "Greet them to hand it over",
        );
        let player = self
            .views(1.0)
            .last()
            .map_or(Street::PLAYER, |(player, _)| player);
        self.directions(ui, day, player, errand.to, card);
    }

    /// The way to a stranger, while directions last; and otherwise how to get some.
    fn directions(&self, ui: &mut Ui, day: &Day, player: usize, stranger: usize, within: Rect) {
        let row = Rect::new(within.corner + vec2(0.0, 4.0), within.size.with_y(32.0));
        let [here, there] = [player, stranger].map(|who| self.street.walkers()[who].place());
        let distance = here.distance(there);
        ui.fill(row, 10.0, Colour::SUNKEN);
        if day.directions == 0 {
            return ui.text(
                row.padded(6.0, 0.0),
                Align::Centre,
                TextStyle::SMALL.sized(15.0),
                "Greet people for directions",
            );
        }
        let mut left = row;
        ui.fill(
            left.take_left(
                (row.size.x * day.directions as f32 / DIRECTIONS_STEPS as f32).max(20.0),
            ),
            10.0,
            Colour::RAISED,
        );
        if distance < 0.6 * CLOSE_BY {
            return ui.text(row, Align::Centre, HEADING, "Close by. Look about");
        }
        self.arrow(ui, [player, stranger], row.padded(64.0, 0.0));
    }

    /// An arrow toward a stranger as a player's camera has it, and the distance.
    pub(super) fn arrow(&self, ui: &mut Ui, pair @ [player, _]: [usize; 2], mut within: Rect) {
        let [here, there] = pair.map(|who| self.street.walkers()[who].place());
        let camera = self.camera_of(player, 1.0);
        let ahead = (camera.target - camera.eye).xz().normalize_or(Vec2::Y);
        let way = vec2((there - here).dot(ahead.perp()), -(there - here).dot(ahead))
            .normalize_or(Vec2::Y);
        let centre = within.take_left(30.0).centre();
        let tip = centre + 10.0 * way;
        for tail in [
            centre - 10.0 * way,
            tip - 8.0 * way + 6.5 * way.perp(),
            tip - 8.0 * way - 6.5 * way.perp(),
        ] {
            ui.line(tail, tip, 3.4, Colour::ACCENT);
        }
        ui.text(
            within,
            Align::Left,
            TextStyle::STRONG.sized(17.0),
            &format!("{:.0} m", here.distance(there)),
        );
    }

    /// A mark over whoever is being followed, and a star over anyone near by who would give a player a rarer hat.
    pub(super) fn mark_hats(&self, ui: &mut Ui, context: &Context, player: usize) {
        if self.day.is_none() || self.street.is_swapping(player) || self.greeting.is_some() {
            return;
        }
        let catalog = &context.catalog;
        let rank = |walker: usize| {
            self.held_hat(catalog, walker)
                .map(|hat| catalog.hunt.rank(hat))
        };
        let followed = self
            .day
            .as_ref()
            .and_then(|day| day.hunt.notebook.followed());
        let here = self.street.walkers()[player].place();
        for (index, walker) in self.street.walkers().iter().enumerate() {
            let is_near = walker.has_hat()
                && walker.place().distance(here) < CLOSE_BY
                && !self.street.is_player(index);
            let is_step_up = is_near
                && rank(index) > rank(player)
                && self.objection(catalog, [player, index]).is_none();
            let is_followed = Some(index) == followed;
            let is_marked = (is_followed || is_step_up) && self.chosen_by(player) != Some(index);
            let bob = 0.03 * (4.0 * self.street.seconds() as f32).sine();
            let place = is_marked
                .then(|| self.on_screen(ui, player, walker.eyes() + Vec3::Y * (0.5 + bob)))
                .flatten();
            if let Some(place) =
                place.filter(|&place| self.pane(ui, player).inset(20.0).contains(place))
            {
                let (fill, ink) = if is_followed {
                    (Colour::ACCENT, Colour::INK)
                } else {
                    (Colour::PANEL, Colour::ACCENT)
                };
                let mark = Rect::around(place, Vec2::splat(32.0));
                ui.fill(mark, 16.0, fill);
                ui.icon(
                    mark.inset(6.0),
                    if is_followed {
                        Icon::Person
                    } else {
                        Icon::Star
                    },
                    ink,
                );
            }
        }
    }
}

/// Draws a card with room for `height` and a row of directions, and gives its inside.
fn card(ui: &mut Ui, corner: Vec2, height: f32) -> Rect {
    let card = Rect::new(corner, vec2(WIDTH, height + 28.0));
    ui.fill(card, 18.0, Colour::PANEL);
    card.padded(14.0, 8.0)
}
