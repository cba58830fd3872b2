//! A few choices in the middle of the screen, over everything else.

use glam::vec2;

use crate::action::Action;
use crate::ui::{Align, Feedback, Focus, MARGIN, Rect, Style, Ui};

const WIDTH: f32 = 420.0;
const TITLE_HEIGHT: f32 = 88.0;
const CHOICE_HEIGHT: f32 = 60.0;

/// A menu, open or not. While it is open it has the controls to itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Menu(Option<Focus>);

impl Menu {
    pub(super) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Opens the menu from the next step, so that the press that opened it cannot also close it.
    pub(super) fn open(&mut self, ui: &mut Ui) {
        ui.sound(Feedback::Accept);
        self.0 = Some(Focus::default());
    }

    /// Shows the menu if it is open, with "Resume" before the choices. Gives the one that was taken.
    pub(super) fn step<T: Copy>(&mut self, ui: &mut Ui, title: &str, choices: &[(&str, T)]) -> Option<T> {
        let focus = self.0.as_mut()?;
        ui.set_live(true);
        ui.veil(0.55);
        let height = TITLE_HEIGHT + CHOICE_HEIGHT * (choices.len() + 1) as f32 + 20.0;
        let mut panel = Rect::around(ui.sheet().centre(), vec2(WIDTH, height));
        ui.panel(panel);
        ui.text(panel.take_top(TITLE_HEIGHT), Align::Centre, Style::TITLE, title);
        let (resume, taken) = ui.list(panel, focus, |list| {
            let resume = list.button("Resume");
            (
                resume,
                choices
                    .iter()
                    .fold(None, |taken, &(label, choice)| list.button(label).then_some(choice).or(taken)),
            )
        });
        let bar = ui.sheet().inset(MARGIN).take_bottom(44.0);
        let asked = ui.prompts(
            bar,
            Align::Centre,
            &[(Action::Accept.into(), "Choose"), (Action::Back.into(), "Resume")],
        );
        let dismissed = asked == Some(Action::Back) || ui.pressed(Action::Start);
        if dismissed {
            ui.sound(Feedback::Back);
        }
        if resume || dismissed || taken.is_some() {
            self.0 = None;
        }
        taken
    }
}
