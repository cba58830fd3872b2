//! A recording holds only what play needed, and that is enough to repeat it.

use super::*;
use crate::action::{Control, Edit};

#[test]
fn text_reaches_the_game_only_where_something_asks_for_it() {
    let code = Character::random(&CATALOG, 3).code();
    let secret = Input {
        typed: "hunter2".into(),
        pasted: Some(format!("hunter2 and {code} hunter2")),
        composing: "hunter2".into(),
        edit: Some(Edit::Copy),
        struck: Some(Control::Key("H".into())),
        ..Input::default()
    };
    let admitted = |screen, script: &str| {
        let mut game = session(screen, 0, None);
        play(&mut game, script);
        game.admit(secret.clone())
    };
    assert_eq!(admitted(ScreenName::Street, ""), Input::default());
    assert_eq!(
        admitted(ScreenName::Creator, ""),
        Input {
            pasted: Some(code),
            ..Input::default()
        }
    );
    let seed = admitted(
        ScreenName::Creator,
        "press down 2; press accept; press down 2; press accept",
    );
    assert_eq!(
        seed,
        Input {
            typed: "2".into(),
            ..Input::default()
        }
    );
    let name = admitted(ScreenName::Creator, "press previous-tab 2; press accept 2");
    assert!(name.typed == "hunter2" && name.edit.is_some() && name.struck.is_none());
}

#[test]
fn only_the_person_who_was_opened_is_recorded_and_a_replay_opens_them_too() {
    let [folder, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for (seed, name) in [(1, "Ada"), (2, "Bo"), (3, "Cy")] {
        let mut person = Character::random(&CATALOG, seed);
        person.set_name(name);
        Saves::at(folder.path().into()).save(&mut person).unwrap();
    }
    let run = |saves: &Saves| {
        let mut game = session(ScreenName::Creator, 0, Some(saves.clone()));
        let script = "press save; press previous-tab 2; press down; press accept; press down; press right 2; press accept 2";
        play(&mut game, script);
        game.player().clone()
    };
    let saves = Saves::at(folder.path().into());
    let opened = run(&saves);
    let found = saves.take_found();
    let recorded = ron::to_string(&found).unwrap();
    assert_eq!(opened.name(), "Bo");
    assert_eq!(
        ["Ada", "Bo", "Cy"].map(|name| recorded.contains(&format!("\"{name}\\\""))),
        [false, true, false]
    );
    assert_eq!(
        run(&Saves::restore(scratch.path(), saves.salt(), &found).unwrap()),
        opened
    );
}
