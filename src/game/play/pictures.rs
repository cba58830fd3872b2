//! The pictures that a player asks for: photographs and cards.

use std::io::Cursor;
use std::path::Path;

use flaneur_people::character::Character;
use image::ImageFormat;

use super::{Game, Outcome, warn};
use crate::game::card;
use crate::platform::storage;
use crate::saves;

impl Game {
    pub(super) fn photograph(&mut self, file: &Path) {
        self.presenter.settle(&mut self.session);
        let png = self.presenter.screenshot(&self.session, None, false);
        self.keep_picture(png.map_err(Into::into), file);
    }

    pub(super) fn save_card(&mut self, person: &Character, file: &Path) {
        let png = card::draw(&mut self.presenter.renderer, self.session.catalog(), person)
            .and_then(|card| {
                let mut png = Cursor::new(Vec::new());
                card.write_to(&mut png, ImageFormat::Png)?;
                Ok(png.into_inner())
            });
        self.keep_picture(png, file);
    }

    fn keep_picture(&mut self, png: Outcome<Vec<u8>>, file: &Path) {
        match png.and_then(|png| {
            Ok(saves::create_numbered(file, |file| {
                storage::create_atomically(file, &png)
            })?)
        }) {
            Ok(file) => self
                .session
                .notices()
                .tell(format!("Saved as {}", file.display())),
            Err(error) => warn(
                &mut self.session,
                format!("{}: cannot be written: {error}", file.display()),
            ),
        }
    }
}
