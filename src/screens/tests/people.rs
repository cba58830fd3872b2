//! Nobody is lost: whoever is replaced can be had back by pad. Each `launch` is a new run of the game.

use std::fs;

use super::*;
use crate::saves::Shelf;

/// From the creator's first page, selects the newest person in a section so many down the People page's rail.
fn select_newest(section: usize) -> String {
    format!(
        "press previous-tab 2; press down {section}; press accept; wait 1; press down; press accept; wait 1"
    )
}

/// Plays a script as `guest`, or else as whoever was played last, and closes the game.
fn launch(folder: &Path, guest: Option<Character>, script: &str) -> Character {
    let saves = Saves::at(folder.into());
    let player = guest
        .or(saves.last(&CATALOG).ok().flatten())
        .unwrap_or_else(|| Character::new(&CATALOG));
    let setup = Setup {
        screen: ScreenName::Creator,
        seed: 1,
        npcs: 4,
        player,
    };
    let mut game = Session::new(Arc::clone(&CATALOG), setup, Some(saves)).unwrap();
    play(&mut game, script);
    game.remember().unwrap();
    game.player().clone()
}

/// The share code of everyone on a shelf, newest first.
fn codes(folder: &Path, shelf: Shelf) -> Vec<String> {
    let saves = Saves::at(folder.into());
    saves
        .entries(shelf)
        .unwrap()
        .iter()
        .map(|entry| saves.preview(&CATALOG, entry).unwrap().code())
        .collect()
}

const NAME_MEI: &str = "press next-tab 8; press accept 2; type Mei; press submit; press save";
const WIDEN_NOSE: &str =
    "press next-tab 2; press down 5; press accept; press down 2; press right 9";

#[test]
fn a_preset_after_a_save_is_someone_new() {
    let folder = tempfile::tempdir().unwrap();
    let mei = launch(folder.path(), None, NAME_MEI);
    let man = launch(
        folder.path(),
        None,
        "press accept; press right; press accept; press save",
    );
    assert_eq!(
        codes(folder.path(), Shelf::Gallery),
        [man.code(), mei.code()]
    );
    assert_eq!([mei.name(), man.name()], ["Mei", "Person 2"]);
}

#[test]
fn a_namesake_from_elsewhere_replaces_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let mine = launch(folder.path(), None, "press save");
    let mut theirs = Character::random(&CATALOG, 5);
    theirs.set_name(mine.name());
    launch(folder.path(), Some(theirs.clone()), "press save");
    assert_eq!(
        codes(folder.path(), Shelf::Gallery),
        [theirs.code(), mine.code()]
    );
}

#[test]
fn saving_changes_is_one_press_in_a_later_run_and_the_old_version_can_be_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let first = launch(folder.path(), None, NAME_MEI);
    let second = launch(folder.path(), None, &format!("{WIDEN_NOSE}; press save"));
    assert_ne!(first.code(), second.code());
    assert_eq!(codes(folder.path(), Shelf::Gallery), [second.code()]);
    // A section with nobody selected has no tools, so its first line is people.
    let put_back = "press previous-tab 2; press down 3; press accept; wait 1; press accept; wait 1; press right; press accept";
    launch(folder.path(), None, put_back);
    assert_eq!(codes(folder.path(), Shelf::Gallery), [first.code()]);
    assert_eq!(codes(folder.path(), Shelf::Earlier)[0], second.code());
}

#[test]
fn someone_deleted_can_be_put_back_in_a_later_run() {
    let folder = tempfile::tempdir().unwrap();
    let mei = launch(folder.path(), None, NAME_MEI);
    launch(
        folder.path(),
        None,
        &format!("{}; press right 3; press accept", select_newest(1)),
    );
    assert_eq!(codes(folder.path(), Shelf::Gallery), [""; 0]);
    let put_back = "press previous-tab 2; press down 4; press accept; wait 1; press accept; wait 1; press right; press accept";
    launch(folder.path(), None, put_back);
    assert_eq!(
        [Shelf::Gallery, Shelf::Deleted].map(|shelf| codes(folder.path(), shelf)),
        [vec![mei.code()], vec![]]
    );
}

#[test]
fn becoming_a_stranger_keeps_both_the_saved_and_the_edited_self() {
    let folder = tempfile::tempdir().unwrap();
    let saved = launch(folder.path(), None, NAME_MEI);
    let edited = launch(folder.path(), None, WIDEN_NOSE);
    launch(
        folder.path(),
        None,
        "press start; approach stranger; press inspect; wait 9; press up 2; press accept",
    );
    assert_eq!(
        codes(folder.path(), Shelf::Gallery),
        [edited.code(), saved.code()]
    );
}

#[test]
fn someone_unsaved_outlasts_a_guest_and_a_guest_s_edits_are_there_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let rolled = launch(folder.path(), None, "press randomise");
    let guest = || Some(Character::npc(&CATALOG, 7, 42));
    launch(folder.path(), guest(), "wait 1");
    assert_eq!(
        launch(folder.path(), None, "wait 1"),
        rolled,
        "a guest who is only looked at changes nothing"
    );
    let edited = launch(folder.path(), guest(), WIDEN_NOSE);
    assert_eq!(launch(folder.path(), None, "wait 1"), edited);
    let open = "press previous-tab 2; press down 3; press accept; wait 1; press accept; wait 1; press accept";
    assert_eq!(launch(folder.path(), None, open), rolled);
    assert_eq!(codes(folder.path(), Shelf::Earlier)[0], edited.code());
}

#[test]
fn edits_are_set_aside_before_a_roll_and_mere_rolls_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let edited = launch(tempfile::tempdir().unwrap().path(), None, WIDEN_NOSE);
    launch(
        folder.path(),
        None,
        &format!("{WIDEN_NOSE}; press randomise; wait 130; press randomise; wait 130"),
    );
    assert_eq!(codes(folder.path(), Shelf::Earlier), [edited.code()]);
}

#[test]
fn a_crash_loses_at_most_two_seconds_and_an_unreadable_last_person_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("last.ron"), "Character(ver").unwrap();
    assert!(
        saves
            .last(&CATALOG)
            .unwrap_err()
            .to_string()
            .contains("last.ron:1:")
    );
    let mut game = session(ScreenName::Creator, 0, Some(saves.clone()));
    play(&mut game, "wait 120");
    assert_eq!(
        read("last.ron"),
        "Character(ver",
        "nobody has changed, so nothing is written"
    );
    play(&mut game, "press randomise; wait 118");
    assert_eq!(saves.last(&CATALOG).unwrap().as_ref(), Some(game.player()));
    assert_eq!(read("unreadable-1.ron"), "Character(ver");
}

#[test]
fn two_games_at_once_lose_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = [(); 2].map(|()| {
        session(
            ScreenName::Creator,
            0,
            Some(Saves::at(folder.path().into())),
        )
    });
    let mut made = BTreeSet::new();
    for (game, script) in [
        (0, "press randomise; press save"),
        (1, "press randomise 2; press save"),
        (0, "press randomise 2"),
        (1, "press randomise 2"),
    ] {
        play(&mut games[game], &format!("{script}; wait 120"));
        made.insert(games[game].player().code());
    }
    let last = Saves::at(folder.path().into())
        .last(&CATALOG)
        .unwrap()
        .unwrap()
        .code();
    let kept = [
        codes(folder.path(), Shelf::Gallery),
        codes(folder.path(), Shelf::Earlier),
        vec![last],
    ]
    .concat();
    assert_eq!((BTreeSet::from_iter(kept), made.len()), (made, 4));
}

#[test]
fn a_save_looks_at_nobody_else_in_the_gallery() {
    let folder = tempfile::tempdir().unwrap();
    launch(
        folder.path(),
        None,
        "press save; press randomise; press save; press randomise; press save",
    );
    let saves = Saves::at(folder.path().into());
    play(
        &mut session(ScreenName::Creator, 0, Some(saves.clone())),
        "press save",
    );
    let touched = format!("{:?}", saves.take_found());
    assert!(
        touched.contains("people/.count") && !touched.contains(".ron"),
        "{touched}"
    );
}
