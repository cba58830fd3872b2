//! The gallery, autosave and sharing, on a real folder.

use std::fs;

use super::*;
use crate::saves::Shelf;
use crate::screens::SystemRequest;

fn names(saves: &Saves) -> Vec<String> {
    let entries = saves.entries(Shelf::Gallery).unwrap();
    entries
        .iter()
        .map(|entry| saves.preview(&CATALOG, entry).unwrap().name().into())
        .collect()
}

/// The file of whoever was added to the gallery last.
fn newest_file(saves: &Saves) -> std::path::PathBuf {
    saves
        .folder()
        .join("people")
        .join(&saves.entries(Shelf::Gallery).unwrap()[0].name)
}

fn has_notice(rig: &Rig, words: &str) -> bool {
    rig.context
        .notices
        .texts()
        .any(|notice| notice.contains(words))
}

fn named(saves: &Saves, name: &str) -> Rig {
    let mut rig = Rig::new(Some(saves.clone()));
    rig.play("press randomise")
        .open(Page::People, "This person");
    rig.play(&format!(
        "press accept; type {name}; press submit; press save"
    ));
    rig
}

#[test]
fn people_are_saved_renamed_duplicated_deleted_and_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().join("saves"));
    let mut rig = named(&saves, "../Ада/");
    let ada = rig.person().clone();
    rig.play("press save")
        .open(Page::Start, "Presets")
        .play("press randomise; press save 2");
    assert_eq!(
        names(&saves),
        ["Person 2", "../Ада/"],
        "saving again replaces, and a new roll is someone else"
    );
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1,
        "a name is no path"
    );

    rig.open(Page::People, "Gallery").click("../Ада/");
    assert!(
        *rig.creator.creator_preview().unwrap().character == ada && *rig.person() != ada,
        "only on show, until opened"
    );
    rig.click("Duplicate")
        .click("Rename")
        .play("press erase 20; type Bo; press submit");
    assert_eq!(names(&saves), ["../Ада/ copy", "Person 2", "Bo"]);
    rig.click("Delete");
    assert_eq!(names(&saves), ["../Ада/ copy", "Person 2"]);
    assert_eq!(saves.entries(Shelf::Deleted).unwrap().len(), 1);
    rig.play("press undo 3");
    assert_eq!(names(&saves), ["Person 2", "../Ада/"]);
    assert_eq!(*rig.click("../Ада/").click("Open").person(), ada);
}

#[test]
fn a_new_name_leaves_one_person_and_save_as_makes_two() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut rig = Rig::new(Some(saves.clone()));
    rig.play("press save")
        .open(Page::People, "This person")
        .play("press accept; type Ada; press submit; press save");
    assert_eq!(names(&saves), ["Ada"]);
    rig.play("press accept; type m; press submit; press save");
    assert_eq!(names(&saves), ["Adam"]);
    rig.click("Save as")
        .play("edit home; edit select right; type Ma; press submit; press save");
    assert_eq!(names(&saves), ["Madam", "Adam"]);
    rig.click("New person").play("press save");
    assert_eq!(names(&saves), ["Person 3", "Madam", "Adam"]);
}

#[test]
fn undoing_past_the_first_save_still_leaves_one_person() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut rig = Rig::new(Some(saves.clone()));
    rig.open(Page::Face, "Nose")
        .play("press right; press save; press undo 2; press save; press redo; press save");
    assert_eq!(names(&saves), ["Person 1"]);
}

#[test]
fn a_damaged_or_newer_save_is_kept_and_explained_and_hides_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let broken = folder.path().join("people/person-7.ron");
    let mut rig = named(&saves, "Ada");
    for (text, cause) in [
        ("Character(ver", "person-7.ron:1:"),
        ("Character(version: 9, wings: 2)", "of version 9"),
    ] {
        fs::write(&broken, text).unwrap();
        rig.open(Page::People, "Share")
            .open(Page::People, "Gallery")
            .click("Unreadable");
        let said = rig
            .drawing
            .texts()
            .map(|(text, _)| text)
            .collect::<String>()
            .replace(' ', "");
        assert!(
            said.contains(&cause.replace(' ', "")) && rig.find("Ada").is_some(),
            "{said}"
        );
        rig.play("press save");
        assert_eq!(fs::read_to_string(&broken).unwrap(), text);
    }
}

#[test]
fn someone_who_names_a_missing_item_opens_with_a_warning_and_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut rig = named(&saves, "Ada");
    let file = newest_file(&saves);
    fs::write(
        &file,
        rig.person()
            .to_ron()
            .replace("outfit: {", r#"outfit: {"paper crown": ["red"],"#),
    )
    .unwrap();
    rig.open(Page::People, "Gallery").click("Ada").click("Open");
    assert!(has_notice(&rig, r#"unknown item "paper crown""#));
    rig.open(Page::Face, "Nose").play("press left; press save");
    assert_eq!(
        Character::load(&CATALOG, &file).unwrap().code(),
        rig.person().code()
    );
    assert!(fs::read_to_string(&file).unwrap().contains("paper crown"));
}

#[test]
fn a_save_that_cannot_be_written_is_reported_and_the_old_file_survives() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut rig = named(&saves, "Ada");
    let file = newest_file(&saves);
    let before = fs::read(&file).unwrap();
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    rig.open(Page::Face, "Nose").play("press left; press save");
    assert!(has_notice(&rig, ".ron: cannot be written") && fs::read(&file).unwrap() == before);
    assert!(has_notice(Rig::new(None).play("press save"), "--saves"));
}

#[test]
fn a_code_is_copied_pasted_and_refused_when_mistyped() {
    let mut sender = Rig::new(None);
    let mut receiver = Rig::new(None);
    sender
        .play("press randomise")
        .open(Page::People, "Share")
        .play("press accept");
    let [SystemRequest::Copy(code)] = &sender.context.system_requests[..] else {
        panic!("nothing was copied")
    };
    receiver
        .open(Page::People, "Share")
        .play("press right; press accept");
    assert_eq!(receiver.context.system_requests, [SystemRequest::Paste]);
    receiver.play(&format!(
        "paste {} {}; wait 1",
        &code[..30],
        &code[30..code.len() - 1]
    ));
    assert!(
        receiver
            .find("Share code: it is mistyped or cut short")
            .is_some()
    );
    receiver.play(&format!("type {}; press submit", &code[code.len() - 1..]));
    assert_eq!(receiver.person(), sender.person());
    assert_eq!(
        Rig::new(None).play(&format!("type {code}")).person(),
        sender.person(),
        "pasted on any page"
    );
    assert!(has_notice(
        Rig::new(None).play("paste hello"),
        "there is none in the text"
    ));
}
