//! Short messages in the bottom right corner, which go away by themselves.

use glam::vec2;

use super::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

const MOST_SHOWN: usize = 3;
const MOST_LINES: usize = 6;
const WIDEST: f32 = 520.0;
const LINE_HEIGHT: f32 = 25.0;
/// Room for the row of prompts that every screen has.
const ABOVE_PROMPTS: f32 = 56.0;
const FADE_STEPS: f32 = 15.0;

#[derive(Clone, Debug)]
struct Notice {
    text: String,
    problem: bool,
    steps_left: u32,
}

/// The messages on show. Their words are on the screen long enough to be read.
#[derive(Clone, Debug, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Shows a message, in place of any earlier one that is not a warning.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.0.retain(|notice| notice.problem);
        self.add(Notice {
            text: text.into(),
            problem: false,
            steps_left: 150,
        });
    }

    /// Says that something went wrong. It stays for twelve seconds.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(Notice {
            text: text.into(),
            problem: true,
            steps_left: 720,
        });
    }

    /// Takes every message down, as when their cause is mended.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The messages, oldest first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    /// Draws the messages and ages them by a step. They keep above a second player's cards if the window `is_split`.
    pub(crate) fn step(&mut self, ui: &mut Ui, is_split: bool) {
        let mut column = ui.viewport().inset(MARGIN);
        column.take_bottom(ABOVE_PROMPTS + if is_split { 92.0 } else { 0.0 });
        for notice in &mut self.0 {
            let opacity = notice.steps_left as f32 / FADE_STEPS;
            let style = TextStyle::SMALL.coloured(Colour::TEXT.with_alpha(opacity));
            let mut lines = style.wrap(&notice.text, WIDEST);
            lines.truncate(MOST_LINES);
            let width = lines
                .iter()
                .map(|line| style.width(line))
                .fold(0.0, f32::max);
            let card = column
                .take_bottom(lines.len() as f32 * LINE_HEIGHT + 22.0)
                .take_right(width + 52.0);
            column.take_bottom(8.0);
            ui.fill(card, 14.0, Colour::PANEL.with_alpha(opacity));
            let mut inside = card.padded(18.0, 11.0);
            let mark = Rect::new(inside.take_left(16.0).corner, vec2(4.0, inside.size.y));
            ui.fill(
                mark,
                2.0,
                if notice.problem {
                    Colour::ACCENT
                } else {
                    Colour::DIM
                }
                .with_alpha(opacity),
            );
            for line in lines {
                ui.text(inside.take_top(LINE_HEIGHT), Align::Left, style, line);
            }
            notice.steps_left -= 1;
        }
        self.0.retain(|notice| notice.steps_left > 0);
    }

    fn add(&mut self, notice: Notice) {
        self.0.retain(|other| other.text != notice.text);
        self.0.push(notice);
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }
}
