//! The People page's own sections, about the character and their share code, and what the page can ask for.

use flaneur_people::character::Character;

use super::exports::ExportTarget;
use crate::content::GameCatalog;
use crate::screens::labels::capitalised;
use crate::ui::{Badge, Icon, List};

/// What the People page asks of the creator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Name,
    Save,
    SaveAs,
    New,
    Export(ExportTarget),
    /// Remove the character's references to content that the catalog lacks.
    Forget,
    Copy,
    CopyLink,
    Paste,
    TypeCode,
    /// Save a portrait card.
    Card,
    /// This and the commands below act on the person selected on a shelf.
    Open,
    Rename,
    Duplicate,
    Delete,
    Restore,
    /// Live in the street, or stop.
    Reside,
}

/// The section about the character themself.
pub(super) fn this_person(
    list: &mut List,
    catalog: &GameCatalog,
    character: &Character,
) -> Option<Command> {
    let name = Some(character.name()).filter(|name| !name.is_empty());
    let named = list
        .link("Name", name.unwrap_or("Not yet named"), None)
        .then_some(Command::Name);
    let saved = tools(
        list,
        [
            (Icon::Save, "Save", Command::Save),
            (Icon::Copy, "Save as", Command::SaveAs),
            (Icon::Person, "New person", Command::New),
        ],
    );
    list.note(match character.id() {
        Some(_) => "Save updates this person in the gallery. The version that it replaces is kept under Earlier.",
        None => "Save adds this person to the gallery. Until then they are kept every few seconds, for the next launch.",
    });
    list.heading("Export", "");
    let exported = tools(
        list,
        [
            (Icon::Person, "glTF", Command::Export(ExportTarget::Gltf)),
            (
                Icon::Triangle,
                "Godot",
                Command::Export(ExportTarget::Godot),
            ),
            (Icon::Body, "Mixamo", Command::Export(ExportTarget::Mixamo)),
            (Icon::Face, "VRM", Command::Export(ExportTarget::Vrm)),
            (Icon::People, "Extra", Command::Export(ExportTarget::Extra)),
        ],
    );
    list.note("glTF suits Blender and most engines. Mixamo takes that site's clips, VRM is an avatar, and Extra is light enough for a crowd.");
    let missing = character.missing(catalog);
    let forgotten =
        (!missing.is_empty() && list.button("Forget what is missing")).then_some(Command::Forget);
    missing
        .iter()
        .take(8)
        .for_each(|warning| list.note(&capitalised(warning)));
    named.or(saved).or(exported).or(forgotten)
}

/// The share code section, with the last code that it worked out.
#[derive(Clone, Debug, Default)]
pub(super) struct Sharing(Option<(Character, String)>);

impl Sharing {
    pub(super) fn show(
        &mut self,
        list: &mut List,
        character: &Character,
        offers_link: bool,
    ) -> Option<Command> {
        self.0.take_if(|(known, _)| known != character);
        let (_, code) = self
            .0
            .get_or_insert_with(|| (character.clone(), character.code()));
        let asked = tools(
            list,
            [
                (Icon::Copy, "Copy", Command::Copy),
                (Icon::Paste, "Paste", Command::Paste),
                (Icon::Keys, "Type a code", Command::TypeCode),
                (Icon::Camera, "Card", Command::Card),
            ],
        );
        let linked =
            (offers_link && list.button("Copy a link to this person")).then_some(Command::CopyLink);
        list.heading("This person's code", &format!("{} characters", code.len()));
        list.well(code);
        list.note("It fits in a chat message, and gives the same person in this Flaneur or any later one. A card is a portrait that holds it: drop one on this window to open it.");
        asked.or(linked)
    }
}

fn tools<const N: usize>(list: &mut List, tools: [(Icon, &str, Command); N]) -> Option<Command> {
    let picked = list.tools(
        &tools.map(|(icon, name, _)| (Badge::Icon(icon), name, false)),
        tools.len(),
    );
    picked.map(|index| tools[index].2)
}
