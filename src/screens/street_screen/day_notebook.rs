//! The card of what has been heard in a hat hunt: who has which hat, and what they want for it.

use flaneur_people::catalog::Slot;
use glam::vec2;

use super::StreetScreen;
use super::day_cards::{HEADING, WIDTH, WORDS};
use super::prompts::wish;
use crate::action::Action;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::hunt::Rumour;
use crate::screens::labels::dots;
use crate::screens::{Context, Thumbnail};
use crate::street::Street;
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

const ROW: f32 = 70.0;
const SMALL: TextStyle = TextStyle::SMALL.sized(15.0);

impl StreetScreen {
    /// A split screen has room for one rumour: the one that is being followed, or else the nearest to hand.
    pub(super) fn show_notebook(&mut self, ui: &mut Ui, context: &Context) {
        let catalog = &context.catalog;
        let Some(day) = self.day.as_ref().filter(|day| day.hunt.won_in.is_none()) else {
            return;
        };
        let followed = day.hunt.notebook.followed();
        let commonest = day
            .hunt
            .notebook
            .rumours
            .last()
            .map(|rumour| rumour.stranger);
        let chief = followed.or(commonest);
        let rumours: Vec<_> = day
            .hunt
            .notebook
            .rumours
            .iter()
            .filter(|rumour| !self.is_split || Some(rumour.stranger) == chief)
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

        self.describe_own(
            ui,
            catalog,
            Street::PLAYER,
            card.take_top(52.0).padded(6.0, 0.0),
        );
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

    /// In a hunt, a second player's own hat, below the errand.
    pub(super) fn show_held_hat(&self, ui: &mut Ui, context: &Context, player: usize) {
        if self.day.is_some() {
            let mut area = ui.viewport().inset(MARGIN);
            area.take_bottom(54.0);
            let card = area.take_bottom(64.0).take_right(WIDTH);
            ui.fill(card, 18.0, Colour::PANEL);
            self.describe_own(ui, &context.catalog, player, card.padded(14.0, 8.0));
        }
    }

    fn describe_own(&self, ui: &mut Ui, catalog: &GameCatalog, player: usize, mut area: Rect) {
        let (yours, kinds) = match self.held_hat(catalog, player) {
            Some(hat) => (
                format!(
                    "Yours: {} {}",
                    hat.display_name.to_lowercase(),
                    dots(catalog.hunt.rank(hat))
                ),
                format!("It counts as {}", catalog.lines.kinds_of(hat).join(", ")),
            ),
            None => (
                "You have no hat".into(),
                "Look for a star: they will lend you one".into(),
            ),
        };
        ui.text(area.take_top(24.0), Align::Left, WORDS, &yours);
        ui.text(area.take_top(22.0), Align::Left, SMALL, &kinds);
    }

    /// Whose hat it is; its kind and its rank; and what is wanted for it.
    fn describe(&self, ui: &mut Ui, catalog: &GameCatalog, rumour: &Rumour, mut area: Rect) {
        let Some(hat) = rumour.person.item_in(catalog, Slot::HEADWEAR) else {
            return;
        };
        let heading = format!(
            "{}: {}",
            self.given_name(rumour.stranger),
            hat.display_name.to_lowercase()
        );
        ui.text(
            area.take_top(23.0),
            Align::Left,
            TextStyle::STRONG.sized(16.0),
            &heading,
        );
        let mut line = |label: &str, words: &str, colour: Colour| {
            let mut row = area.take_top(19.0);
            ui.text(row.take_left(48.0), Align::Left, SMALL.sized(14.0), label);
            ui.text(row, Align::Left, SMALL.coloured(colour), words);
        };
        // Of a hat's several kinds, the one that someone else in the notebook wants is the one that matters.
        let kinds = catalog.lines.kinds_of(hat);
        let others = self.day.iter().flat_map(|day| &day.hunt.notebook.rumours);
        let wanted = others
            .filter(|other| other.stranger != rumour.stranger)
            .filter_map(|other| Some(&*self.street.taste(catalog, other.stranger)?.called))
            .find(|called| kinds.contains(called));
        let kind = wanted.or(kinds.first().copied()).unwrap_or("a hat");
        line(
            "Gives",
            &format!("{kind} {}", dots(catalog.hunt.rank(hat))),
            Colour::TEXT,
        );
        let pair = [Street::PLAYER, rumour.stranger];
        match self
            .street
            .taste(catalog, rumour.stranger)
            .zip(self.objection(catalog, pair))
        {
            Some((taste, _)) => line("Wants", &wish(catalog, hat, taste), Colour::TEXT),
            None if self.is_trade_down(catalog, pair) => {
                line("", "commoner than yours", Colour::DIM)
            }
            None => line("", "would swap now", Colour::ACCENT),
        }
    }
}
