//! Trying on, filters, outfits, mixed colours, variations and blends.

use flaneur_people::catalog::Slot;
use flaneur_people::character::{Character, FreeColour};

use crate::screens::tests::{CATALOG, play, session};
use crate::screens::{ScreenName, Session};

fn creator() -> Session {
    session(ScreenName::Creator, 0, None)
}

fn hair(character: &Character) -> Option<&'static str> {
    Some(
        &CATALOG
            .items
            .named(&character.item_in(&CATALOG, Slot::HAIR)?.name)?
            .name,
    )
}

fn shown(game: &Session) -> &Character {
    game.creator_preview().unwrap().character
}

#[test]
fn what_has_the_focus_is_only_tried_on_and_filters_leave_what_is_in_both_groups() {
    let mut game = creator();
    let before = game.player().clone();
    play(&mut game, "press next-tab 5; press accept; press down");
    assert!(hair(shown(&game)) != hair(&before) && *game.player() == before);
    play(&mut game, "press back");
    assert_eq!(hair(shown(&game)), hair(&before));

    // Long, and then wavy, by the mouse.
    play(
        &mut game,
        "point 0.25 0.33; press click 3; point 0.42 0.33; press click 2; wait 30",
    );
    let offered: Vec<_> = game
        .thumbnails()
        .iter()
        .filter_map(|thumbnail| hair(&thumbnail.character))
        .collect();
    assert_eq!(offered, ["waves"]);
}

#[test]
fn a_mixed_colour_is_one_step_to_undo_and_a_share_code_carries_it() {
    let mut game = creator();
    let before = game.player().clone();
    play(
        &mut game,
        "press next-tab 5; press down; press accept; hold down; wait 90; release down; press right 5; press up 2; press right 7",
    );
    let mixed = game.player().clone();
    assert!(FreeColour::parse(mixed.hair_colour()).is_some());
    assert_eq!(
        Character::from_code(&CATALOG, &mixed.code())
            .unwrap()
            .hair_colour(),
        mixed.hair_colour()
    );
    play(&mut game, "press undo");
    assert_eq!(*game.player(), before);
}

#[test]
fn an_outfit_dresses_the_whole_person_and_leaves_a_headscarf_on() {
    let mut game = creator();
    play(
        &mut game,
        "press next-tab 6; press accept; press accept; press down; press accept",
    );
    let worn = |slot| {
        game.player()
            .item_in(&CATALOG, slot)
            .map(|item| &*item.name)
    };
    let mut expected = Character::new(&CATALOG);
    expected.dress(&CATALOG, "campus").unwrap();
    assert_eq!(
        [worn(Slot::HEADWEAR), worn("upper body")],
        [
            Some("headscarf"),
            expected
                .item_in(&CATALOG, "upper body")
                .map(|item| &*item.name)
        ]
    );
}

#[test]
fn a_variation_is_taken_as_pictured_and_a_blend_runs_to_the_other_person_and_back() {
    let mut game = creator();
    play(
        &mut game,
        "press down 4; press accept; press down 2; wait 20",
    );
    let pictured = game.thumbnails()[0].character.clone();
    assert_ne!(
        game.thumbnails()[0].look_and_scene(&CATALOG).1.people[0].id,
        crate::screens::PLAYER
    );
    assert_ne!(pictured, *game.player());
    play(&mut game, "press accept");
    assert_eq!(*game.player(), pictured);

    play(
        &mut game,
        "press back; press down; press accept; press down; press accept; press up; press right 10",
    );
    assert_eq!(
        game.player().weights(&CATALOG),
        Character::random(&CATALOG, 1).weights(&CATALOG)
    );
    play(&mut game, "press left 20");
    assert_eq!(*game.player(), pictured);
}
