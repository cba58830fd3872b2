//! Browsing the people in the saves folder: the gallery, earlier versions, and the deleted.
//!
//! Only the files in view are read, so a shelf of any size opens at once.

use std::collections::HashMap;

use flaneur_people::catalog::ContentError;
use flaneur_people::character::Character;

use super::editor::Editor;
use super::people::Command;
use crate::content::studio::Studio;
use crate::saves::{Entry, Shelf};
use crate::screens::Context;
use crate::screens::studio::Presentation;
use crate::ui::{Badge, Icon, List};

/// More than are ever in view at once.
const MOST_PREVIEWS: usize = 120;

type Person = Result<Character, ContentError>;

/// One shelf, as it was when last listed.
#[derive(Clone, Debug, Default)]
pub(super) struct Browser {
    entries: Vec<Entry>,
    previews: HashMap<Entry, Person>,
    /// Who is on show in place of the character.
    selected: Option<(Entry, Person)>,
}

impl Browser {
    /// Lists a shelf afresh. A selection stays with its file.
    pub(super) fn list(&mut self, context: &mut Context, shelf: Shelf) {
        let Some(saves) = &context.saves else { return };
        self.previews.clear();
        self.entries = saves.entries(shelf).unwrap_or_else(|error| {
            context.notices.warn(error.to_string());
            Vec::new()
        });
        let selected = self
            .selected
            .take()
            .map(|(entry, _)| entry)
            .filter(|entry| self.entries.contains(entry));
        self.selected = selected.map(|entry| (entry.clone(), saves.open(&context.catalog, &entry)));
    }

    pub(super) fn selected_entry(&self) -> Option<&Entry> {
        self.selected.as_ref().map(|(entry, _)| entry)
    }

    /// Whoever is selected, if their file could be read.
    pub(super) fn selected_person(&self) -> Option<&Character> {
        self.selected.as_ref()?.1.as_ref().ok()
    }

    pub(super) fn deselect(&mut self) {
        self.selected = None;
    }

    pub(super) fn show(
        &mut self,
        list: &mut List,
        editor: &mut Editor,
        context: &Context,
        shelf: Shelf,
    ) -> Option<Command> {
        let saves = context.saves.as_ref();
        let is_resident = |entry: &Entry| {
            shelf == Shelf::Gallery && context.settings.residents.contains(&entry.name)
        };
        let Some(saves) = saves.filter(|_| !self.entries.is_empty()) else {
            let saved = (shelf == Shelf::Gallery && list.button("Save this person"))
                .then_some(Command::Save);
            list.note(if saves.is_some() {
                "Nobody is here yet."
            } else {
                "This run keeps nobody: it was given no --saves folder."
            });
            list.note(purpose(shelf));
            return saved;
        };
        let asked = list
            .pinned(|list| self.tools(list, shelf, self.selected_entry().is_some_and(is_resident)));
        let chosen = self
            .selected_entry()
            .and_then(|entry| self.entries.iter().position(|other| other == entry));
        if self.previews.len() > MOST_PREVIEWS {
            self.previews.clear();
        }
        let catalog = editor.catalog;
        let picked = list.pictures(self.entries.len(), 3, chosen, |index| {
            let entry = &self.entries[index];
            let person = self
                .previews
                .entry(entry.clone())
                .or_insert_with(|| saves.preview(catalog, entry));
            let subject = person
                .clone()
                .ok()
                .map(|character| (character, Presentation::default()));
            (
                if is_resident(entry) {
                    format!("• {}", caption(entry, person))
                } else {
                    caption(entry, person)
                },
                editor.thumbnail(entry, Studio::BUST, subject),
            )
        });
        if let Some((entry, person)) = &self.selected {
            editor.output.caption = caption(entry, person);
        }
        if let Some(entry) = picked.map(|index| &self.entries[index]) {
            self.selected = Some((entry.clone(), saves.open(catalog, entry)));
            list.focus_first();
        }
        asked
    }

    fn tools(&self, list: &mut List, shelf: Shelf, is_resident: bool) -> Option<Command> {
        let open = (Icon::Tick, "Open", Command::Open);
        let delete = (Icon::Bin, "Delete", Command::Delete);
        let person = self.selected.as_ref().map(|(_, person)| person);
        let tools: &[_] = match (shelf, person) {
            (Shelf::Gallery, None) => &[(Icon::Save, "Save", Command::Save)],
            (Shelf::Gallery, Some(Err(_))) => &[delete],
            (Shelf::Gallery, Some(Ok(_))) => &[
                open,
                (Icon::Pencil, "Rename", Command::Rename),
                (Icon::Copy, "Duplicate", Command::Duplicate),
                delete,
                (
                    Icon::People,
                    if is_resident { "Move out" } else { "Move in" },
                    Command::Reside,
                ),
            ],
            (_, Some(Ok(_))) => &[open, (Icon::Save, "Put back", Command::Restore)],
            _ => &[],
        };
        let cells: Vec<_> = tools
            .iter()
            .map(|&(icon, name, _)| (Badge::Icon(icon), name, false))
            .collect();
        let asked = list.tools(&cells, 5).map(|index| tools[index].2);
        match person {
            Some(Err(error)) => list.note(&error.to_string()),
            None if tools.is_empty() => list.note(purpose(shelf)),
            _ => {}
        }
        asked
    }
}

fn purpose(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Earlier => "Whoever you save over, or leave unsaved for someone else, is kept here.",
        Shelf::Deleted => "Whoever you delete is kept here.",
        _ => "",
    }
}

/// Their name, or else what is known of them.
fn caption(entry: &Entry, person: &Person) -> String {
    match person {
        Ok(character) if !character.name().is_empty() => character.name().into(),
        Ok(_) if entry.shelf == Shelf::Gallery => {
            entry.name.rsplit_once('.').map_or("", |it| it.0).into()
        }
        Ok(_) => "Unsaved".into(),
        Err(_) => "Unreadable".into(),
    }
}
