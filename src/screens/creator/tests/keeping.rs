//! The gallery, autosave and sharing, on a real folder.

use std::fs;

use super::*;
use crate::screens::{Errand, ScreenName, Session, Setup};

fn names(saves: &Saves) -> Vec<String> {
    saves.people(&CATALOG).unwrap().iter().map(|kept| kept.caption()).collect()
}

fn has_notice(rig: &Rig, words: &str) -> bool {
    rig.context.notices.texts().any(|notice| notice.contains(words))
}

fn named(saves: &Saves, name: &str) -> Rig {
    let mut rig = Rig::new(Some(saves.clone()));
    rig.play("press randomise").open(Page::People, "This person");
    rig.play(&format!("press accept; type {name}; press submit; press save"));
    rig
}

#[test]
fn people_are_saved_renamed_duplicated_deleted_and_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().join("saves"));
    let mut rig = named(&saves, "../Ада/");
    let ada = rig.person().clone();
    rig.play("press save").open(Page::Start, "Presets").play("press randomise; press save 2");
    assert_eq!(
        names(&saves),
        ["Person 1", "../Ада/"],
        "saving again replaces, and a new roll is someone else"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a name is no path");

    rig.open(Page::People, "Gallery").click("../Ада/");
    assert!(*rig.creator.sitting().character == ada && *rig.person() != ada, "only on show, until opened");
    rig.click("Duplicate").click("Rename").play("press erase 20; type Person 1; press submit");
    assert_eq!(names(&saves), ["../Ада/ 2", "Person 1", "Person 2"]);
    rig.click("Delete");
    assert_eq!(names(&saves), ["../Ада/ 2", "Person 1"]);
    assert_eq!(fs::read_dir(folder.path().join("saves/deleted")).unwrap().count(), 1);
    rig.play("press undo 3");
    assert_eq!(names(&saves), ["Person 1", "../Ада/"]);
    assert_eq!(*rig.click("../Ада/").click("Open").person(), ada);
}

#[test]
fn naming_someone_who_was_saved_without_a_name_leaves_one_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut rig = Rig::new(Some(saves.clone()));
    rig.play("press save")
        .open(Page::People, "This person")
        .play("press accept; type Ada; press submit; press save");
    assert_eq!(names(&saves), ["Ada"]);
    rig.play("press accept; type m; press submit; press save");
    assert_eq!(names(&saves), ["Adam", "Ada"]);
}

#[test]
fn a_damaged_or_newer_save_is_kept_and_explained_and_hides_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, broken) = (Saves::at(folder.path().into()), folder.path().join("people/person-7.ron"));
    let mut rig = named(&saves, "Ada");
    for (text, cause) in
        [("Character(ver", "person-7.ron:1:"), ("Character(version: 9, wings: 2)", "of version 9")]
    {
        fs::write(&broken, text).unwrap();
        rig.open(Page::People, "Share").open(Page::People, "Gallery").click("Unreadable");
        let said = rig.drawing.texts().map(|(text, _)| text).collect::<String>().replace(' ', "");
        assert!(said.contains(&cause.replace(' ', "")) && rig.find("Ada").is_some(), "{said}");
        rig.play("press save");
        assert_eq!(fs::read_to_string(&broken).unwrap(), text);
    }
}

#[test]
fn someone_who_names_a_missing_item_opens_with_a_warning_and_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, file) = (Saves::at(folder.path().into()), folder.path().join("people/person-1.ron"));
    let mut rig = named(&saves, "Ada");
    fs::write(&file, rig.person().to_ron().replace("outfit: {", r#"outfit: {"paper crown": ["red"],"#))
        .unwrap();
    rig.open(Page::People, "Gallery").click("Ada").click("Open");
    assert!(has_notice(&rig, r#"unknown item "paper crown""#));
    rig.open(Page::Face, "Nose").play("press left; press save");
    assert_eq!(Character::load(&CATALOG, &file).as_ref(), Ok(rig.person()));
    assert!(fs::read_to_string(&file).unwrap().contains("paper crown"));
}

#[test]
fn a_save_that_cannot_be_written_is_reported_and_the_old_file_survives() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, file) = (Saves::at(folder.path().into()), folder.path().join("people/person-1.ron"));
    let mut rig = named(&saves, "Ada");
    let before = fs::read(&file).unwrap();
    // Permissions do not stop every user, but a folder in the draft's place does.
    fs::create_dir(folder.path().join(format!("people/.person-1.ron.{}", std::process::id()))).unwrap();
    rig.open(Page::Face, "Nose").play("press left; press save");
    assert!(has_notice(&rig, "person-1.ron: cannot be written") && fs::read(&file).unwrap() == before);
    assert!(has_notice(Rig::new(None).play("press save"), "--saves"));
}

#[test]
fn a_code_is_copied_pasted_and_refused_when_mistyped() {
    let (mut sender, mut receiver) = (Rig::new(None), Rig::new(None));
    sender.play("press randomise").open(Page::People, "Share").play("press accept");
    let [Errand::Copy(code)] = &sender.context.errands[..] else { panic!("nothing was copied") };
    receiver.open(Page::People, "Share").play("press right; press accept");
    assert_eq!(receiver.context.errands, [Errand::Paste]);
    receiver.play(&format!("type {} {}; wait 1", &code[..30], &code[30..code.len() - 1]));
    assert!(receiver.find("Share code: it is mistyped or cut short").is_some());
    receiver.play(&format!("type {}; press submit", &code[code.len() - 1..]));
    assert_eq!(receiver.person(), sender.person());
    assert_eq!(Rig::new(None).play(&format!("type {code}")).person(), sender.person(), "pasted on any page");
}

#[test]
fn a_crash_loses_at_most_two_seconds_and_an_unreadable_last_person_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, read) =
        (Saves::at(folder.path().into()), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    let setup = Setup { screen: ScreenName::Creator, seed: 1, npcs: 0, player: Character::new(&CATALOG) };
    let play = |saves: Saves, held: &[Action]| {
        let mut session = Session::new(Arc::clone(&CATALOG), setup.clone(), Some(saves)).unwrap();
        session.step(&Input { held: held.to_vec().into(), ..Input::default() });
        (0..120).for_each(|_| session.step(&Input::default()));
        session.player().clone()
    };
    fs::write(folder.path().join("last.ron"), "Character(ver").unwrap();
    assert!(saves.last(&CATALOG).unwrap_err().to_string().contains("last.ron:1:"));
    play(saves.clone(), &[]);
    play(saves.clone().on_request_only(), &[Action::Randomise]);
    assert_eq!(read("last.ron"), "Character(ver", "nobody has changed but a guest, so nothing is written");
    let rolled = play(saves.clone(), &[Action::Randomise]);
    assert_eq!((saves.last(&CATALOG), &*read("unreadable-1.ron")), (Ok(Some(rolled)), "Character(ver"));
}
