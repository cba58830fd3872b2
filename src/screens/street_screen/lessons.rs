//! Hints for a first-time player, one at a time. Each goes for good once it has been acted on.

use crate::action::Action;
use crate::settings::{Lesson, Settings};
use crate::ui::{MARGIN, Prompt, Ui};

const LESSONS: [(Lesson, Prompt, &str); 8] = [
    (Lesson::Walk, Prompt::Move, "Take a stroll"),
    (Lesson::Look, Prompt::Look, "Look about you"),
    (
        Lesson::Greet,
        Prompt::Button(Action::Greet),
        "Greet someone nearby",
    ),
    (
        Lesson::Swap,
        Prompt::Button(Action::Interact),
        "Walk up to someone in a hat, and borrow it",
    ),
    (
        Lesson::Hunt,
        Prompt::Button(Action::Hunt),
        "Play today's hat hunt: swap your way up to a fabled hat",
    ),
    (
        Lesson::Inspect,
        Prompt::Button(Action::Inspect),
        "Take a close look at a stranger. You can even become them",
    ),
    (
        Lesson::Seek,
        Prompt::Button(Action::Seek),
        "Play a round: find the stranger in the portrait",
    ),
    (
        Lesson::Square,
        Prompt::Button(Action::Interact),
        "Visit the hat stall or the mirror, in the square by the crossing",
    ),
];

/// Shows the first hint that is still due. Returns its action, if that was asked for.
pub(super) fn show(ui: &mut Ui, settings: &Settings) -> Option<Action> {
    let (_, prompt, words) = LESSONS
        .into_iter()
        .find(|(lesson, ..)| !settings.learnt.contains(lesson))?;
    ui.hint(ui.viewport().inset(MARGIN).take_top(48.0), prompt, words)
}

pub(super) fn learn(settings: &mut Settings, lesson: Lesson) {
    if !settings.learnt.contains(&lesson) {
        settings.learnt.push(lesson);
    }
}
