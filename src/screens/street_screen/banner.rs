//! Large words across the foot of the window, for a win or a result.

use flaneur_people::character::FreeColour;
use flaneur_people::maths::Portable;
use glam::{Vec2, Vec3, vec2};

use super::StreetScreen;
use crate::street::{Dice, STEP_SECONDS};
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

const STEPS: u32 = 200;

pub(super) struct Banner {
    title: String,
    words: String,
    /// A win is in the accent colour, under confetti.
    is_win: bool,
    steps_left: u32,
}

impl Banner {
    pub fn win(title: String, words: String) -> Self {
        Self {
            title,
            words,
            is_win: true,
            steps_left: STEPS,
        }
    }

    pub fn result(title: String, words: String) -> Self {
        Self {
            is_win: false,
            ..Self::win(title, words)
        }
    }
}

impl StreetScreen {
    #[cfg(feature = "game")]
    pub(in crate::screens) fn banner_title(&self) -> Option<&str> {
        Some(&self.banner.as_ref()?.title)
    }

    /// Draws the banner, if there is one, and ages it by a step.
    pub(super) fn step_banner(&mut self, ui: &mut Ui) {
        let Some(banner) = &mut self.banner else {
            return;
        };
        let opacity = banner.steps_left as f32 / 15.0;
        let (fill, ink) = if banner.is_win {
            confetti(
                ui,
                (STEPS - banner.steps_left) as f32 * STEP_SECONDS,
                opacity,
            );
            (Colour::ACCENT, Colour::INK)
        } else {
            (Colour::PANEL, Colour::TEXT)
        };
        let style = TextStyle::TITLE
            .sized(46.0)
            .coloured(ink.with_alpha(opacity));
        let area = ui.viewport().inset(MARGIN);
        let above_foot = if self.greeting.is_some() { 60.0 } else { 116.0 };
        let mut card = Rect::around(
            area.centre().with_y(area.end().y - above_foot),
            vec2(style.width(&banner.title).max(300.0) + 72.0, 104.0),
        );
        ui.fill(card, 28.0, fill.with_alpha(opacity));
        card = card.padded(0.0, 10.0);
        ui.text(card.take_top(54.0), Align::Centre, style, &banner.title);
        ui.text(
            card,
            Align::Centre,
            TextStyle::BODY.coloured(style.colour),
            &banner.words,
        );
        banner.steps_left -= 1;
        self.banner.take_if(|banner| banner.steps_left == 0);
    }
}

/// Slips of paper, `seconds` after they were let go above the window.
fn confetti(ui: &mut Ui, seconds: f32, opacity: f32) {
    let window = ui.window();
    for slip in 0..90 {
        let mut dice = Dice::new(0, slip);
        let (across, speed, phase) = (
            dice.between((0.0, window.x)),
            dice.between((170.0, 330.0)),
            dice.between((0.0, 6.3)),
        );
        let place = vec2(
            across + 24.0 * (3.0 * seconds + phase).sine(),
            speed * seconds - dice.between((0.0, 420.0)),
        );
        let half = 5.0 * Vec2::from_angle(phase + 7.0 * seconds * dice.signed());
        let colour = FreeColour::from_hsv(Vec3::new(
            dice.between((0.0, 0.14)),
            dice.between((0.1, 0.8)),
            1.0,
        ))
        .linear();
        ui.line(
            place - half,
            place + half,
            6.0,
            Colour::from_linear(colour).with_alpha(opacity),
        );
    }
}
