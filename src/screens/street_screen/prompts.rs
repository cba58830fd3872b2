//! Whom a player's buttons would act on, and the prompt that says so.

use flaneur_people::catalog::Item;
use glam::{Vec2, Vec3, vec2};

use super::StreetScreen;
use crate::action::Action;
use crate::content::{GameCatalog, Taste};
use crate::screens::Context;
use crate::screens::labels::dots;
use crate::ui::{Align, Colour, Rect, TextStyle, Ui};

/// What floats over a person or a thing.
pub(super) struct Offer {
    /// In the world: the top of whatever it is for.
    pub point: Vec3,
    pub action: Action,
    pub label: &'static str,
    pub note: Option<String>,
}

impl StreetScreen {
    /// The one person whom a player would swap with, greet or inspect. Whoever is being followed or is speaking comes first.
    pub(super) fn chosen_by(&self, player: usize) -> Option<usize> {
        let followed = self
            .day
            .as_ref()
            .and_then(|day| day.hunt.notebook.followed());
        let resting = (self.day.as_ref().and_then(|day| day.resting_partner))
            .filter(|&(_, until)| self.street.seconds() < until);
        let would_swap = |other: usize| {
            self.street.walkers()[other].has_hat()
                && self
                    .objection(self.people.catalog(), [player, other])
                    .is_none()
        };
        self.street.favourite_within_reach(player, |other| {
            let is_guessable = self
                .search
                .as_ref()
                .is_none_or(|search| search.may_guess(other) && !self.street.is_player(other));
            let favour = 3.0 * f32::from(followed == Some(other))
                + 0.6 * f32::from(self.speaker() == Some(other))
                + 0.5 * f32::from(self.day.is_some() && would_swap(other));
            (is_guessable
                && !self.street.is_swapping(other)
                && resting.is_none_or(|(partner, _)| partner != other))
            .then_some(favour)
        })
    }

    /// In a hunt no hat is given to a bareheaded stranger, so that no slip loses one.
    pub(super) fn may_offer_hat(&self, other: usize) -> bool {
        self.day.is_none() || self.street.walkers()[other].has_hat() || self.street.is_player(other)
    }

    /// To swap with someone, with what that would come to; or to greet them if there is nothing to swap.
    pub(super) fn offer_of(&self, context: &Context, pair @ [_, other]: [usize; 2]) -> Offer {
        let catalog = &context.catalog;
        let swap = self.swap_label(catalog, pair);
        let hat = self
            .street
            .hat(catalog, other)
            .zip(self.street.taste(catalog, other));
        let note = hat.and_then(|(hat, taste)| {
            let is_new = context.progress.gifts(&hat.name).is_empty();
            let name = format!("{}{}", hat.display_name, if is_new { " (new)" } else { "" });
            let rank = dots(catalog.hunt.rank(hat));
            match (&self.day, self.objection(catalog, pair)) {
                (None, _) => is_new.then_some(name),
                (_, None) => Some(format!(
                    "{name} {rank}\nIt is {}",
                    catalog.lines.kinds_of(hat).join(" and ")
                )),
                (_, Some(_)) => Some(format!(
                    "{name} {rank}\nWants {}",
                    wish(catalog, hat, taste)
                )),
            }
        });
        let is_refused = self.day.is_some() && self.objection(catalog, pair).is_some();
        let (action, label) = swap
            .filter(|_| !is_refused)
            .map_or((Action::Greet, "Greet"), |label| (Action::Interact, label));
        Offer {
            point: self.above(other),
            action,
            label,
            note,
        }
    }

    /// Whether a swap in a hunt would leave a player with a commoner hat.
    pub(super) fn is_trade_down(&self, catalog: &GameCatalog, pair: [usize; 2]) -> bool {
        let [own, theirs] = pair.map(|who| {
            self.held_hat(catalog, who)
                .map(|hat| catalog.hunt.rank(hat))
        });
        self.day.is_some() && theirs < own
    }

    pub(super) fn above(&self, walker: usize) -> Vec3 {
        self.street.walkers()[walker].eyes() + Vec3::Y * 0.28
    }

    fn swap_label(
        &self,
        catalog: &GameCatalog,
        pair @ [player, other]: [usize; 2],
    ) -> Option<&'static str> {
        let is_covered = |who: usize| self.street.walkers()[who].keeps_head_covered();
        match pair.map(|who| self.held_hat(catalog, who).is_some()) {
            _ if is_covered(other)
                || (is_covered(player) && !self.carries_hats(player))
                || !self.may_offer_hat(other) =>
            {
                None
            }
            [true, true] if self.is_trade_down(catalog, pair) => Some("Trade down"),
            [true, true] => Some("Swap hats"),
            [true, false] => Some("Give hat"),
            [false, true] => Some("Borrow hat"),
            [false, false] => None,
        }
    }

    /// Draws an offer in a player's pane, clear of a speech `bubble`. Returns its action if that was asked for.
    pub(super) fn float_prompt(
        &self,
        ui: &mut Ui,
        player: usize,
        offer: &Offer,
        bubble: Option<Rect>,
    ) -> Option<Action> {
        const LINE: f32 = 22.0;
        /// Metres, from the point above someone to just under their chin.
        const TOP_TO_CHIN: f32 = 0.46;
        // For someone who is out of sight it keeps to the foot of the pane, where it points at nothing else.
        let seen = self
            .on_screen(ui, player, offer.point)
            .filter(|tip| (ui.viewport().corner.x..ui.viewport().end().x).contains(&tip.x));
        let tip = seen.unwrap_or(ui.viewport().centre().with_y(ui.viewport().end().y + 1.0));
        let style = TextStyle::SMALL.sized(16.0).coloured(Colour::TEXT);
        let lines: Vec<_> = offer.note.iter().flat_map(|note| note.lines()).collect();
        let note_height = if lines.is_empty() {
            0.0
        } else {
            LINE * lines.len() as f32 + 12.0
        };
        let width = lines
            .iter()
            .map(|line| style.width(line) + 26.0)
            .fold(0.0, f32::max);
        let size = vec2(width.max(170.0), 40.0 + note_height);
        let mut room = self.room_for_lines(ui);
        room.take_bottom(52.0);
        let mut whole = Rect::new(
            (tip - vec2(size.x / 2.0, size.y + 14.0))
                .max(room.corner)
                .min(room.end() - size),
            size,
        );
        let covers = |bubble: &Rect| {
            (bubble.centre() - whole.centre())
                .abs()
                .cmplt((bubble.size + size) / 2.0)
                .all()
        };
        if let Some(bubble) = bubble.filter(covers) {
            // Below the speaker's face, as well as their words.
            let chin = self.on_screen(ui, player, offer.point - Vec3::Y * TOP_TO_CHIN);
            let below = chin.map_or(0.0, |chin| chin.y).max(bubble.end().y + 130.0);
            whole.corner.y = below.min(room.end().y - size.y);
        } else if ui.viewport().contains(tip) {
            for side in [-8.0, 8.0] {
                for (width, colour) in [(7.0, Colour::INK), (4.0, Colour::ACCENT)] {
                    ui.line(tip, tip + vec2(side, -8.0), width, colour);
                }
            }
        }
        let mut note = whole
            .take_top(note_height)
            .padded((size.x - width) / 2.0, 2.0)
            .moved(Vec2::NEG_Y);
        if !lines.is_empty() {
            ui.fill(note, 14.0, Colour::PANEL.with_alpha(0.86));
        }
        note.take_top(4.0);
        for line in lines {
            ui.text(note.take_top(LINE), Align::Centre, style, line);
        }
        ui.prompts(whole, Align::Centre, &[(offer.action.into(), offer.label)])
    }
}

/// What someone wants for their `hat`: a kind of hat, and its least rank.
pub(super) fn wish(catalog: &GameCatalog, hat: &Item, taste: &Taste) -> String {
    format!(
        "{} {}",
        taste.called,
        dots(catalog.hunt.rank(hat).saturating_sub(1))
    )
}
