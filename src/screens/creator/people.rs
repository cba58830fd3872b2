//! Keeping people: the name, the gallery, share codes and export.

use super::dressing::capitalised;
use super::editor::Editor;
use super::history::History;
use super::sitter::Setting;
use crate::catalog::Catalog;
use crate::catalog::studio::Studio;
use crate::character::{Character, CharacterError};
use crate::screens::saves::{FileChange, Kept, STOPGAP, Saves};
use crate::screens::{Context, Errand};
use crate::ui::{Badge, Icon, List, Notices};

const NO_FOLDER: &str = "This run keeps nobody: it was given no --saves folder";

/// What these sections ask of the creator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ask {
    Name,
    Save,
    Export,
    /// To let go of the names that the catalog lacks.
    Forget,
    Copy,
    Paste,
    TypeCode,
    /// To do something with the person in the gallery who is on show.
    Open,
    Rename,
    Duplicate,
    Delete,
}

/// The gallery, as it was when last read.
#[derive(Clone, Debug)]
pub(super) struct People {
    pub saves: Option<Saves>,
    kept: Vec<Kept>,
    /// Who is on show in place of the character.
    selected: Option<usize>,
    /// The character whose code was last worked out, and the code.
    code: Option<(Character, String)>,
}

impl People {
    pub(super) fn new(saves: Option<Saves>) -> Self {
        Self { saves, kept: Vec::new(), selected: None, code: None }
    }

    /// Reads the folder again. A selection stays with its file.
    pub(super) fn refresh(&mut self, context: &mut Context) {
        let file = self.selection().map(|kept| kept.file.clone());
        match self.saves.as_ref().map(|saves| saves.people(&context.catalog)).transpose() {
            Ok(kept) => self.kept = kept.unwrap_or_default(),
            Err(error) => context.notices.warn(error.to_string()),
        }
        self.selected = self.kept.iter().position(|kept| Some(&kept.file) == file.as_ref());
    }

    pub(super) fn selection(&self) -> Option<&Kept> {
        self.kept.get(self.selected?)
    }

    pub(super) fn deselect(&mut self) {
        self.selected = None;
    }

    /// The section about the character themself.
    pub(super) fn keep(list: &mut List, catalog: &Catalog, character: &Character) -> Option<Ask> {
        let name = Some(character.name()).filter(|name| !name.is_empty());
        let named = list.link("Name", name.unwrap_or("Not yet named"), None).then_some(Ask::Name);
        let saved = list.button("Save to the gallery").then_some(Ask::Save);
        list.note("Saving again under the same name replaces the last. Whoever you are working on is also kept every few seconds, for the next launch.");
        let exported = list.button("Export as glTF").then_some(Ask::Export);
        list.note("A rigged and textured model, with idle, walk and run, for Blender or a game engine.");
        let missing = character.missing(catalog);
        let forgotten = (!missing.is_empty() && list.button("Forget what is missing")).then_some(Ask::Forget);
        missing.iter().take(8).for_each(|warning| list.note(&capitalised(warning)));
        named.or(saved).or(exported).or(forgotten)
    }

    pub(super) fn share(&mut self, list: &mut List, character: &Character) -> Option<Ask> {
        self.code.take_if(|(known, _)| known != character);
        let (_, code) = self.code.get_or_insert_with(|| (character.clone(), character.code()));
        let tools = [
            (Icon::Copy, "Copy", Ask::Copy),
            (Icon::Paste, "Paste", Ask::Paste),
            (Icon::Keys, "Type a code", Ask::TypeCode),
        ];
        let picked = list.tools(&tools.map(|(icon, name, _)| (Badge::Icon(icon), name, false)), tools.len());
        list.heading("This person's code", &format!("{} characters", code.len()));
        list.well(code);
        list.note("It fits in a chat message, and gives the same person in this Flaneur or any later one.");
        picked.map(|index| tools[index].2)
    }

    pub(super) fn gallery(&mut self, list: &mut List, editor: &mut Editor) -> Option<Ask> {
        if self.kept.is_empty() {
            let saved = list.button("Save this person").then_some(Ask::Save);
            list.note(if self.saves.is_some() { "Nobody is here yet." } else { NO_FOLDER });
            return saved;
        }
        let tools: &[_] = match self.selection().map(|kept| &kept.character) {
            None => &[(Icon::Save, "Save", Ask::Save)],
            Some(Err(_)) => &[(Icon::Bin, "Delete", Ask::Delete)],
            Some(Ok(_)) => &[
                (Icon::Tick, "Open", Ask::Open),
                (Icon::Pencil, "Rename", Ask::Rename),
                (Icon::Copy, "Duplicate", Ask::Duplicate),
                (Icon::Bin, "Delete", Ask::Delete),
            ],
        };
        let cells: Vec<_> = tools.iter().map(|&(icon, name, _)| (Badge::Icon(icon), name, false)).collect();
        let asked = list.pinned(|list| {
            let asked = list.tools(&cells, 4).map(|index| tools[index].2);
            if let Some(Err(error)) = self.selection().map(|kept| &kept.character) {
                list.note(&error.to_string());
            }
            asked
        });
        let captions: Vec<_> = self.kept.iter().map(Kept::caption).collect();
        let captions: Vec<_> = captions.iter().map(String::as_str).collect();
        let subject = |index: usize| Some((self.kept[index].character.clone().ok()?, Setting::default()));
        if let Some(index) = editor.pictures(list, Studio::BUST, &captions, self.selected, subject) {
            self.selected = Some(index);
            list.focus_first();
        }
        asked
    }

    /// The name, with a number after it if someone else in the gallery has it.
    fn free_name(&self, name: &str, own: &str) -> String {
        let name = name.trim();
        if name.is_empty() || name == own { name.into() } else { Kept::free_name(&self.kept, name) }
    }

    /// Names the character. If they were saved under a stopgap, they are renamed in the gallery too, and
    /// otherwise the next save is of someone new.
    pub(super) fn name(
        &mut self,
        context: &mut Context,
        character: &mut Character,
        name: &str,
        history: &mut History,
    ) {
        let name = self.free_name(name, character.name());
        if chosen_name(character).is_empty() && !name.is_empty() {
            self.selected = self.kept.iter().position(|kept| kept.caption() == character.name());
            self.rename(context, &name, history);
            self.deselect();
        }
        character.set_name(&name);
    }

    /// Saves the character, who is given a name if they have none.
    pub(super) fn save(&mut self, context: &mut Context, character: &mut Character, history: &mut History) {
        let catalog = context.catalog.clone();
        self.change(context, history, |saves| {
            let (name, change) = saves.plan_keeping(&catalog, character)?;
            let reverse = saves.apply(&change)?;
            character.set_name(&name);
            saves.remember(&catalog, character)?;
            Ok((reverse, format!("Saved {name} to the gallery")))
        });
    }

    pub(super) fn rename(&mut self, context: &mut Context, name: &str, history: &mut History) {
        let Some(Kept { file, character: Ok(mut character) }) = self.selection().cloned() else { return };
        character.set_name(&self.free_name(name, character.name()));
        self.change(context, history, |saves| {
            Ok((saves.apply(&FileChange::write(file, &character))?, "Renamed".into()))
        });
    }

    pub(super) fn duplicate(&mut self, context: &mut Context, history: &mut History) {
        let Some(kept @ Kept { character: Ok(character), .. }) = self.selection() else { return };
        let mut copy = character.clone();
        copy.set_name(&Kept::free_name(&self.kept, &kept.caption()));
        self.change(context, history, |saves| {
            Ok((saves.apply(&FileChange::create(saves, &copy))?, format!("Made {}", copy.name())))
        });
    }

    pub(super) fn delete(&mut self, context: &mut Context, history: &mut History) {
        let Some(kept) = self.selection().cloned() else { return };
        let news = format!("Deleted {}. Undo brings them back", kept.caption());
        self.change(context, history, |saves| Ok((saves.apply(&FileChange::delete(kept.file))?, news)));
    }

    pub(super) fn export(&self, context: &mut Context, character: &Character) {
        let Some(saves) = &self.saves else { return context.notices.warn(NO_FOLDER) };
        context
            .errands
            .push(Errand::Export(Box::new(character.clone()), saves.export_file(character.name())));
        context.notices.tell("Exporting");
    }

    /// Does something to the folder, which gives its reverse and what to say of it.
    fn change(
        &mut self,
        context: &mut Context,
        history: &mut History,
        work: impl FnOnce(&Saves) -> Result<(FileChange, String), CharacterError>,
    ) {
        match self.saves.as_ref().map(work) {
            Some(Ok((reverse, news))) => {
                history.filed(reverse);
                context.notices.tell(news);
            }
            Some(Err(error)) => context.notices.warn(error.to_string()),
            None => context.notices.warn(NO_FOLDER),
        }
        self.refresh(context);
    }
}

/// Someone's name, unless it is only the stopgap that they were saved under.
pub(super) fn chosen_name(character: &Character) -> &str {
    let number = character.name().strip_prefix(STOPGAP).and_then(|rest| rest.trim().parse::<u32>().ok());
    if number.is_some() { "" } else { character.name() }
}

/// Warns of all that someone names and the catalog lacks, in one message.
pub(super) fn warn_of_missing(catalog: &Catalog, character: &Character, notices: &mut Notices) {
    let missing = character.missing(catalog);
    if !missing.is_empty() {
        notices.warn(format!("Kept, but not shown: {}", missing.join("; ")));
    }
}
