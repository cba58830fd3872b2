//! The prompts along the bottom of the creator, and the buttons in its corner.

use super::Creator;
use super::panel::Typing;
use super::people::Command;
use super::sections::aspect;
use crate::action::{Action, Device};
use crate::content::Edit;
use crate::content::studio::Page;
use crate::screens::{Context, Request, ScreenName};
use crate::ui::{Align, Feedback, Prompt, Rect, Ui};

pub(super) const HEIGHT: f32 = 44.0;

impl Creator {
    /// The bar while something is being typed.
    pub(super) fn typing_bar(&mut self, ui: &mut Ui, bar: Rect) {
        let has_keys = matches!(self.typing, Some(Typing::Text(..)));
        let is_pad = ui.controls().input().device != Device::Keyboard;
        let prompts = [
            (is_pad || !has_keys, Action::Accept, "Choose"),
            (true, Action::Erase, "Delete"),
            (is_pad && has_keys, Action::Randomise, "Space"),
            (is_pad && has_keys, Action::PreviousTab, "Shift"),
            (is_pad && has_keys, Action::NextTab, "Letters"),
            (has_keys, Action::Submit, "Done"),
            (true, Action::Back, "Cancel"),
        ];
        let prompts = prompts
            .into_iter()
            .filter(|prompt| prompt.0)
            .map(|(_, action, label)| (action.into(), label));
        if ui.prompts(bar, Align::Left, &prompts.collect::<Vec<_>>()) == Some(Action::Back) {
            self.typing = None;
            ui.sound(Feedback::Back);
        }
    }

    /// `was_gripped` is whether a control was being dragged or steered when the step began.
    pub(super) fn bar(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        mut corner: Rect,
        was_gripped: bool,
    ) -> Option<Request> {
        let tab = &mut self.tabs[self.tab];
        let in_rail = tab.focus.is_in_rail();
        let on_slider = tab.focus.is_on_slider();
        let accept = match (on_slider, self.output.sliders.len() > 1) {
            (true, true) => Some(if was_gripped { "Let go" } else { "Steer" }),
            (true, false) => None,
            (false, _) => Some("Choose"),
        };
        let erase = if on_slider {
            Some("Reset")
        } else {
            self.output.next_tool.map(|(_, name)| name)
        };
        let can_roll = tab.page == Page::Start || aspect(tab.page).is_some();
        let can_pull = tab.has_handles() && ui.controls().input().device == Device::Keyboard;
        let prompts = [
            accept.map(|label| (Action::Accept.into(), label)),
            erase.map(|label| (Action::Erase.into(), label)),
            can_roll.then_some((Action::Randomise.into(), "Randomise")),
            self.history
                .can_undo_or_redo(true)
                .then_some((Action::Undo.into(), "Undo")),
            self.history
                .can_undo_or_redo(false)
                .then_some((Action::Redo.into(), "Redo")),
            (in_rail || can_pull).then_some((
                Prompt::Look,
                if can_pull { "Shape or turn" } else { "Turn" },
            )),
            (in_rail && !can_roll).then_some((Prompt::Zoom, "Zoom")),
            Some((Action::Back.into(), if in_rail { "Menu" } else { "Back" })),
        ];
        let prompts: Vec<_> = prompts.into_iter().flatten().collect();
        let mut request = None;
        match ui.prompts({ corner }.take_bottom(HEIGHT), Align::Left, &prompts) {
            Some(Action::Erase) if !on_slider => {
                self.output
                    .next_tool
                    .into_iter()
                    .for_each(|(tool, _)| tab.take(tool));
                ui.sound(Feedback::Tick);
            }
            Some(Action::Randomise) => {
                let seed = self.randomiser.seed.wrapping_add(1);
                self.randomiser.roll(
                    &context.catalog,
                    &mut self.character,
                    seed,
                    aspect(tab.page),
                );
                self.output.sliders.clear();
                self.output.replaces_person = true;
                ui.sound(Feedback::Accept);
            }
            Some(way @ (Action::Undo | Action::Redo)) => {
                self.undo_or_redo(ui, context, way == Action::Undo)
            }
            Some(Action::Back) if was_gripped => {}
            Some(Action::Back) if in_rail => request = Some(Request::Pause),
            Some(Action::Back) => {
                tab.focus.set_in_rail(true);
                self.browser.deselect();
                ui.sound(Feedback::Back);
            }
            _ => {}
        }
        let walk = ui.big_button(corner.take_top(HEIGHT), Action::Start, "Walk", true);
        corner.take_top(10.0);
        if ui.big_button(corner.take_top(HEIGHT), Action::Save, "Save", false) {
            ui.sound(Feedback::Accept);
            self.run_command(context, Command::Save);
        }
        walk.then_some(Request::Go(ScreenName::Street)).or(request)
    }

    fn undo_or_redo(&mut self, ui: &mut Ui, context: &mut Context, is_undo: bool) {
        match self
            .history
            .undo_or_redo(is_undo, &mut self.character, context.saves.as_ref())
        {
            Ok(true) => {
                self.output.edit = Some(if is_undo { Edit::Undo } else { Edit::Redo });
                ui.sound(Feedback::Back);
            }
            Ok(false) => ui.sound(Feedback::Refuse),
            Err(error) => context.notices.warn(error.to_string()),
        }
        self.recorded.clone_from(&self.character);
        self.list_shelf(context);
    }
}
