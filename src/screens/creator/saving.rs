//! Runs the People page's commands: saving, opening, sharing, and changes to the gallery, which can
//! all be undone.

use flaneur_people::catalog::ContentError;
use flaneur_people::character::{Character, CharacterError};

use super::Creator;
use super::exports::ExportTarget;
use super::keyboard::Keyboard;
use super::panel::Typing;
use super::people::Command;
use crate::content::Edit;
use crate::saves::{GalleryChange, Saves, Shelf, has_chosen_name};
use crate::screens::{Context, NO_FOLDER, SystemRequest};
use crate::street::Street;

/// Room for a code in a message, with line breaks and a mod's names.
const LONGEST_CODE: usize = 4096;

impl Creator {
    pub(super) fn run_command(&mut self, context: &mut Context, command: Command) {
        let selected = self.browser.selected_person().cloned();
        let entry = self.browser.selected_entry().cloned();
        let name_field = |person: &Character| {
            let name = if has_chosen_name(person) {
                person.name()
            } else {
                ""
            };
            Some(Typing::Text(
                command,
                Keyboard::new(name, Character::LONGEST_NAME),
            ))
        };
        match (command, selected, entry) {
            (Command::Name | Command::SaveAs, ..) => self.typing = name_field(&self.character),
            (Command::Rename, Some(person), _) => self.typing = name_field(&person),
            (Command::TypeCode | Command::Paste, ..) => {
                self.typing = Some(Typing::Text(command, Keyboard::new("", LONGEST_CODE)));
                context
                    .system_requests
                    .extend((command == Command::Paste).then_some(SystemRequest::Paste));
            }
            (Command::Copy, ..) => {
                context
                    .system_requests
                    .push(SystemRequest::Copy(self.character.code()));
                context.notices.tell("The code is on the clipboard");
            }
            (Command::CopyLink, ..) => context.copy_link_to_person(&self.character),
            (Command::Save, ..) => self.save(context, self.character.clone()),
            (Command::New, ..) => self.open_person(context, Character::new(&context.catalog)),
            (Command::Export(target), ..) => export(context, &self.character, target),
            (Command::Card, ..) => match &context.saves {
                Some(saves) => context.system_requests.push(SystemRequest::Card(
                    self.character.clone().into(),
                    saves.export_file(self.character.name(), ("-card", "png")),
                )),
                None => context.notices.warn(NO_FOLDER),
            },
            (Command::Reside, Some(person), Some(entry)) => {
                toggle_residence(context, &person, entry.name)
            }
            (Command::Forget, ..) => self.character.forget_missing(&context.catalog),
            (Command::Open, Some(person), _) => self.open_person(context, person),
            (Command::Duplicate, Some(mut person), _) => self.change_gallery(context, |saves| {
                if has_chosen_name(&person) {
                    person.set_name(&format!("{} copy", person.name()));
                }
                let (copy, reverse) = saves.save_as_new(&person)?;
                Ok((reverse, format!("Made {}", copy.name())))
            }),
            (Command::Delete, _, Some(entry)) => self.change_gallery(context, |saves| {
                Ok((
                    saves.apply(&GalleryChange::delete(entry))?,
                    "Moved to Deleted".into(),
                ))
            }),
            (Command::Restore, _, Some(entry)) => self.change_gallery(context, |saves| {
                Ok((
                    saves.restore_person(&entry)?,
                    "Put back in the gallery".into(),
                ))
            }),
            (
                Command::Rename
                | Command::Open
                | Command::Duplicate
                | Command::Delete
                | Command::Restore
                | Command::Reside,
                ..,
            ) => {}
        }
    }

    /// Completes the command that asked for a name.
    pub(super) fn take_name(&mut self, context: &mut Context, command: Command, name: &str) {
        match (command, self.browser.selected_person().cloned()) {
            (Command::Rename, Some(mut person)) => {
                person.set_name(name);
                self.change_gallery(context, |saves| {
                    Ok((saves.save(&mut person)?, "Renamed".into()))
                });
                if person.id() == self.character.id() {
                    self.take_saved_identity(&person);
                }
            }
            (Command::SaveAs, _) => {
                let mut copy = self.character.clone();
                copy.set_id(None);
                copy.set_name(name);
                self.save(context, copy);
            }
            _ => self.character.set_name(name),
        }
    }

    /// Makes the person in the first share code in `text` the character.
    pub(super) fn open_code(
        &mut self,
        context: &mut Context,
        text: &str,
    ) -> Result<(), CharacterError> {
        self.open_person(context, Character::from_code(&context.catalog, text)?);
        Character::doubts_about_code(&context.catalog, text)
            .into_iter()
            .for_each(|doubt| context.notices.warn(doubt));
        Ok(())
    }

    /// Makes someone from a shelf or from a code the character.
    pub(super) fn open_person(&mut self, context: &mut Context, character: Character) {
        let name = Some(character.name()).filter(|name| !name.is_empty());
        context
            .notices
            .tell(format!("Opened {}", name.unwrap_or("someone new")));
        let missing = character.missing(&context.catalog);
        if !missing.is_empty() {
            context
                .notices
                .warn(format!("Kept, but not shown: {}", missing.join("; ")));
        }
        self.character = character;
        self.output.replaces_person = true;
        self.browser.deselect();
    }

    /// Copies a saved person's id and name onto the character. This is not an undo step, and
    /// undoing earlier edits keeps that identity.
    pub(super) fn take_saved_identity(&mut self, saved: &Character) {
        self.history.identify(&self.character, saved);
        self.character.take_identity(saved);
        self.recorded.take_identity(saved);
    }

    /// `person` is the character, perhaps under another name and with no id.
    fn save(&mut self, context: &mut Context, mut person: Character) {
        let mut is_saved = false;
        self.change_gallery(context, |saves| {
            let reverse = saves.save(&mut person)?;
            is_saved = true;
            Ok((reverse, format!("Saved {} to the gallery", person.name())))
        });
        self.output.edit = is_saved.then_some(Edit::Save);
        if person.id().is_some() {
            self.take_saved_identity(&person);
        }
    }

    /// Changes the gallery. `work` returns the change that undoes it, and a message for the player.
    fn change_gallery(
        &mut self,
        context: &mut Context,
        work: impl FnOnce(&Saves) -> Result<(GalleryChange, String), ContentError>,
    ) {
        match context.saves.as_ref().map(work) {
            Some(Ok((reverse, news))) => {
                self.history.gallery_changed(reverse);
                context.notices.tell(news);
            }
            Some(Err(error)) => context.notices.warn(error.to_string()),
            None => context.notices.warn(NO_FOLDER),
        }
        self.list_shelf(context);
    }
}

fn export(context: &mut Context, character: &Character, target: ExportTarget) {
    let Some(saves) = &context.saves else {
        return context.notices.warn(NO_FOLDER);
    };
    context.system_requests.push(SystemRequest::Export(
        Box::new(character.clone()),
        target.options(),
        saves.export_file(character.name(), target.naming()),
    ));
    context.notices.tell("Exporting");
}

fn toggle_residence(context: &mut Context, person: &Character, id: String) {
    let gallery = context
        .saves
        .as_ref()
        .and_then(|saves| saves.entries(Shelf::Gallery).ok())
        .unwrap_or_default();
    let residents = &mut context.settings.residents;
    let present = residents
        .iter()
        .filter(|id| gallery.iter().any(|entry| entry.name == **id))
        .count();
    let news = if let Some(place) = residents.iter().position(|other| *other == id) {
        residents.remove(place);
        format!("{} has left the street", person.name())
    } else if present < Street::MOST_RESIDENTS {
        residents.push(id);
        format!("{} now lives in the street", person.name())
    } else {
        format!(
            "The street has room for {} of your people. Move one out first",
            Street::MOST_RESIDENTS
        )
    };
    context.notices.tell(news);
}
