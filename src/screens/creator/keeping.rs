//! Does what the People page asks: saving, opening, sharing, and changes to the gallery, which can all be undone.

use flaneur_people::catalog::ContentError;
use flaneur_people::character::{Character, CharacterError};

use super::Creator;
use super::keyboard::Keyboard;
use super::panel::Typing;
use super::people::Ask;
use crate::saves::{GalleryChange, Saves, has_chosen_name};
use crate::screens::{Context, Errand, NO_FOLDER};

/// Room for a code in a message, with line breaks and a mod's names.
const LONGEST_CODE: usize = 4096;

impl Creator {
    pub(super) fn grant(&mut self, context: &mut Context, ask: Ask) {
        let selected = self.browser.selected_person().cloned();
        let entry = self.browser.selected_entry().cloned();
        let name_field = |person: &Character| {
            let name = if has_chosen_name(person) {
                person.name()
            } else {
                ""
            };
            Some(Typing::Text(
                ask,
                Keyboard::new(name, Character::LONGEST_NAME),
            ))
        };
        match (ask, selected, entry) {
            (Ask::Name | Ask::SaveAs, ..) => self.typing = name_field(&self.character),
            (Ask::Rename, Some(person), _) => self.typing = name_field(&person),
            (Ask::TypeCode | Ask::Paste, ..) => {
                self.typing = Some(Typing::Text(ask, Keyboard::new("", LONGEST_CODE)));
                context
                    .errands
                    .extend((ask == Ask::Paste).then_some(Errand::Paste));
            }
            (Ask::Copy, ..) => {
                context.errands.push(Errand::Copy(self.character.code()));
                context.notices.tell("The code is on the clipboard");
            }
            (Ask::Save, ..) => self.save(context, self.character.clone()),
            (Ask::New, ..) => self.welcome(context, Character::new(&context.catalog)),
            (Ask::Export, ..) => export(context, &self.character),
            (Ask::Forget, ..) => self.character.forget_missing(&context.catalog),
            (Ask::Open, Some(person), _) => self.welcome(context, person),
            (Ask::Duplicate, Some(mut person), _) => self.change_gallery(context, |saves| {
                if has_chosen_name(&person) {
                    person.set_name(&format!("{} copy", person.name()));
                }
                let (copy, reverse) = saves.save_as_new(&person)?;
                Ok((reverse, format!("Made {}", copy.name())))
            }),
            (Ask::Delete, _, Some(entry)) => self.change_gallery(context, |saves| {
                Ok((
                    saves.apply(&GalleryChange::delete(entry))?,
                    "Moved to Deleted".into(),
                ))
            }),
            (Ask::Restore, _, Some(entry)) => self.change_gallery(context, |saves| {
                Ok((
                    saves.restore_person(&entry)?,
                    "Put back in the gallery".into(),
                ))
            }),
            (Ask::Rename | Ask::Open | Ask::Duplicate | Ask::Delete | Ask::Restore, ..) => {}
        }
    }

    /// Does what a name was asked for.
    pub(super) fn take_name(&mut self, context: &mut Context, ask: Ask, name: &str) {
        match (ask, self.browser.selected_person().cloned()) {
            (Ask::Rename, Some(mut person)) => {
                person.set_name(name);
                self.change_gallery(context, |saves| {
                    Ok((saves.save(&mut person)?, "Renamed".into()))
                });
                if person.id() == self.character.id() {
                    self.take_saved_identity(&person);
                }
            }
            (Ask::SaveAs, _) => {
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
        self.welcome(context, Character::from_code(&context.catalog, text)?);
        Character::doubts_about_code(&context.catalog, text)
            .into_iter()
            .for_each(|doubt| context.notices.warn(doubt));
        Ok(())
    }

    /// Makes someone from a shelf or from a code the character.
    pub(super) fn welcome(&mut self, context: &mut Context, character: Character) {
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
        self.report.replaces_person = true;
        self.browser.deselect();
    }

    /// Gives the character a saved person's id and name. That is not a step to undo, and undoing earlier edits
    /// leaves them the same person.
    pub(super) fn take_saved_identity(&mut self, saved: &Character) {
        self.history.identify(&self.character, saved);
        self.character.take_identity(saved);
        self.recorded.take_identity(saved);
    }

    /// `person` is the character, perhaps under another name and with no id.
    fn save(&mut self, context: &mut Context, mut person: Character) {
        self.change_gallery(context, |saves| {
            let reverse = saves.save(&mut person)?;
            Ok((reverse, format!("Saved {} to the gallery", person.name())))
        });
        if person.id().is_some() {
            self.take_saved_identity(&person);
        }
    }

    /// Does something to the gallery, which gives its reverse and what to say of it.
    fn change_gallery(
        &mut self,
        context: &mut Context,
        work: impl FnOnce(&Saves) -> Result<(GalleryChange, String), ContentError>,
    ) {
        match context.saves.as_ref().map(work) {
            Some(Ok((reverse, news))) => {
                self.history.filed(reverse);
                context.notices.tell(news);
            }
            Some(Err(error)) => context.notices.warn(error.to_string()),
            None => context.notices.warn(NO_FOLDER),
        }
        self.list_shelf(context);
    }
}

fn export(context: &mut Context, character: &Character) {
    let Some(saves) = &context.saves else {
        return context.notices.warn(NO_FOLDER);
    };
    context.errands.push(Errand::Export(
        Box::new(character.clone()),
        saves.export_file(character.name()),
    ));
    context.notices.tell("Exporting");
}
