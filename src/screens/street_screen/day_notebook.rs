//! The card of what has been heard in a hat hunt: who has which hat, and what they want for it.

use flaneur_people::catalog::Slot;
use glam::{Vec2, vec2};

use super::StreetScreen;
use super::day_cards::{HEADING, WIDTH, WORDS};
use super::prompts::wish;
use crate::action::Action;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::hunt::Rumour;
use crate::screens::labels::{capitalised, dots};
use crate::screens::{Context, Thumbnail};
use crate::street::Street;
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

const ROW: f32 = 70.0;
const SMALL: TextStyle = TextStyle::SMALL.sized(15.0);

impl StreetScreen {
    /// A split screen has room only for the rumour that is being followed.
    pub(super) fn show_notebook(&mut self, ui: &mut Ui, context: &Context) {
        let catalog = &context.catalog;
        let Some(day) = self.day.as_ref().filter(|day| day.hunt.won_in.is_none()) else {
            return;
        };
        let followed = day.hunt.notebook.followed();
        let rumours: Vec<_> = day
            .hunt
            .notebook
            .rumours
            .iter()
            .filter(|rumour| !self.is_split || Some(rumour.stranger) == followed)
            .collect();
        let has_more = day
            .hunt
            .chain
            .iter()
            .any(|&stranger| !day.hunt.notebook.has(stranger));
        let height = 102.0 + ROW * rumours.len() as f32 + if has_more { 26.0 } else { 0.0 };
        let mut card = Rect::new(ui.viewport().inset(MARGIN).corner, vec2(WIDTH, height));
        ui.fill(card, 18.0, Colour::PANEL);
        card = card.padded(8.0, 6.0);
        let mut heading = card.take_top(34.0).padded(6.0, 0.0);
        if let Some(stranger) = followed {
            self.arrow(ui, [Street::PLAYER, stranger], heading.take_right(78.0));
        }
        ui.text(
            heading,
            Align::Left,
            HEADING,
            &format!("Swaps: {}  ·  Par {}", day.hunt.swaps, day.hunt.par),
        );

        let mut own = card.take_top(52.0).padded(6.0, 0.0);
        let (yours, kinds) = match self.held_hat(catalog, Street::PLAYER) {
            Some(hat) => (
                format!(
                    "Yours: {} {}",
                    hat.display_name.to_lowercase(),
                    dots(catalog.hunt.rank(hat))
                ),
                capitalised(&catalog.lines.kinds_of(hat).join(", ")),
            ),
            None => (
                "You have no hat".into(),
                "Those with a star will lend one".into(),
            ),
        };
        ui.text(own.take_top(24.0), Align::Left, WORDS, &yours);
        ui.text(own.take_top(22.0), Align::Left, SMALL, &kinds);
        let mut clicked = None;
        for rumour in rumours {
            let row = card.take_top(ROW).padded(0.0, 1.5);
            let is_followed = Some(rumour.stranger) == followed;
            ui.fill(
                row,
                12.0,
                if is_followed || day.latest_rumour == Some(rumour.stranger) {
                    Colour::RAISED
                } else {
                    Colour::SUNKEN
                },
            );
            if is_followed {
                ui.outline(row, 12.0, 2.0, Colour::ACCENT);
            }
            let portrait = Thumbnail::new(
                ("rumour", self.seed, rumour.stranger),
                rumour.person.clone(),
                Studio::HAT,
            );
            ui.picture({ row }.take_left(58.0).inset(4.0), 9.0, portrait.id);
            self.thumbnails.push(portrait);
            let tag = { row }.take_left(58.0).take_bottom(19.0).padded(2.0, 1.0);
            ui.fill(tag, 7.0, Colour::SUNKEN.with_alpha(0.85));
            ui.text(
                tag,
                Align::Centre,
                SMALL.sized(13.0).coloured(Colour::TEXT),
                &self.given_name(rumour.stranger),
            );
            self.describe(
                ui,
                catalog,
                rumour,
                Rect::new(row.corner + vec2(62.0, 2.0), row.size - vec2(68.0, 4.0)),
            );
            clicked = clicked.or((ui.pressed(Action::Click) && row.contains(ui.pointer()))
                .then_some(rumour.stranger));
        }
        card = card.padded(6.0, 0.0);
        if has_more {
            ui.text(
                card.take_top(26.0),
                Align::Centre,
                SMALL.coloured(Colour::ACCENT),
                "Greet people to hear more",
            );
        }
        if let (Some(day), Some(stranger)) = (&mut self.day, clicked) {
            day.hunt.notebook.follow(stranger);
        }
    }

    /// The hat with a dot for each rank, what kind of hat it is, and what is wanted for it.
    fn describe(&self, ui: &mut Ui, catalog: &GameCatalog, rumour: &Rumour, mut area: Rect) {
        let Some(hat) = rumour.person.item_in(catalog, Slot::HEADWEAR) else {
            return;
        };
        let mut top = area.take_top(22.0);
        for _ in 0..=catalog.hunt.rank(hat) {
            ui.fill(
                Rect::around(top.take_right(10.0).centre(), Vec2::splat(7.0)),
                3.5,
                Colour::ACCENT,
            );
        }
        ui.text(
            top,
            Align::Left,
            TextStyle::STRONG.sized(16.0),
            &hat.display_name,
        );
        ui.text(
            area.take_top(18.0),
            Align::Left,
            SMALL,
            &format!("It is {}", catalog.lines.kinds_of(hat).join(", ")),
        );
        let pair = [Street::PLAYER, rumour.stranger];
        let (words, colour) = match self
            .street
            .taste(catalog, rumour.stranger)
            .zip(self.objection(catalog, pair))
        {
            Some((taste, objection)) => (wish(catalog, hat, taste, objection), Colour::TEXT),
            None if self.is_trade_down(catalog, pair) => {
                ("Commoner than yours".into(), Colour::DIM)
            }
            None => ("Would swap now".into(), Colour::ACCENT),
        };
        ui.text(
            area,
            Align::Left,
            SMALL.sized(16.0).coloured(colour),
            &words,
        );
    }
}
