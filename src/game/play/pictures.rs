//! The pictures that a player asks for: photographs and cards.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flaneur_people::character::Character;
use flaneur_people::model::Model;
use image::ImageFormat;

use super::delivery::deliver;
use super::jobs::Portrait;
use super::{Game, Outcome};
use crate::game::card;
use crate::platform::background::Task;

/// A card whose model is being grown.
pub(super) struct PendingCard {
    person: Character,
    file: PathBuf,
    model: Task<Model>,
}

impl Game {
    pub(super) fn photograph(&mut self, file: &Path) {
        let png = self.presenter.screenshot(&self.session, None, false);
        deliver(&mut self.session, "Saved as", file, png.map_err(Into::into));
    }

    pub(super) fn start_card(&mut self, person: Character, file: PathBuf) {
        let model = Task::of(Portrait {
            catalog: Arc::clone(self.session.catalog()),
            thumbnail: card::portrait(&person),
            theta: Some(card::THETA),
        });
        self.cards.push(PendingCard {
            person,
            file,
            model,
        });
    }

    /// Draws and saves the cards whose models are ready. With `wait`, that is all of them.
    pub(super) fn finish_cards(&mut self, wait: bool) {
        for mut pending in std::mem::take(&mut self.cards) {
            let Some(model) = pending.model.take(wait) else {
                self.cards.push(pending);
                continue;
            };
            let draw = || -> Outcome<_> {
                let card = card::draw(
                    &mut self.presenter.renderer,
                    self.session.catalog(),
                    &pending.person,
                    &model?,
                )?;
                let mut png = Cursor::new(Vec::new());
                card.write_to(&mut png, ImageFormat::Png)?;
                Ok(png.into_inner())
            };
            let png = draw();
            deliver(&mut self.session, "Saved as", &pending.file, png);
        }
    }
}
