//! The things to do in the street, played by script with no window.

mod conversation;
mod day;
mod faces;
mod own_people;

use std::fs;
use std::sync::Arc;

use flaneur_people::character::Character;
use glam::Vec3Swizzles;

use super::search::Difficulty;
use crate::action::{PadButton, Purpose};
use crate::content::GameCatalog;
use crate::saves::{Saves, Shelf};
use crate::scene::{Cue, Quality, Stage};
use crate::screens::tests::{CATALOG, hat, play, session};
use crate::screens::{ScreenName, Session, SystemRequest};
use crate::settings::Settings;

fn street(npcs: usize) -> Session {
    session(ScreenName::Street, npcs, None)
}

fn shows(game: &Session, words: &str) -> bool {
    game.drawing().texts().any(|(text, _)| text.contains(words))
}

/// Walks up to someone in a hat.
fn meet(game: &mut Session) -> usize {
    play(game, "approach hat");
    game.street().within_reach(0).unwrap()
}

#[test]
fn a_swap_shows_a_loose_hat_and_renews_just_the_two_people() {
    let mut game = street(100);
    let stranger = meet(&mut game);
    let theirs = hat(game.street().walkers()[stranger].character());
    let before: Vec<_> = game
        .subjects()
        .into_iter()
        .map(crate::lod::Subject::into_owned)
        .collect();
    let props = |game: &Session| {
        game.scene(1.0)
            .people
            .iter()
            .filter(|placed| placed.is_prop)
            .count()
    };
    let on_the_stall = props(&game);
    let mut most_props = 0;
    play(&mut game, "press interact");
    while game.activity() == "swapping" {
        play(&mut game, "wait 1");
        most_props = most_props.max(props(&game));
    }
    assert_eq!(
        [
            hat(game.player()),
            hat(game.street().walkers()[stranger].character())
        ],
        [theirs, None]
    );
    assert_eq!((most_props, props(&game)), (on_the_stall + 1, on_the_stall));
    let renewed = before
        .iter()
        .zip(game.subjects())
        .filter(|(old, new)| !Arc::ptr_eq(&old.recipe, &new.recipe));
    assert_eq!(
        renewed.map(|(old, _)| old.id).collect::<Vec<_>>(),
        [0, stranger]
    );
    assert!(
        shows(&game, "You borrow their")
            && game
                .take_cues()
                .iter()
                .any(|cue| matches!(cue, Cue::Rumble { .. }))
    );
}

#[test]
fn a_stranger_can_be_inspected_saved_and_become_and_the_old_self_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut game = session(ScreenName::Street, 100, Some(saves.clone()));
    let stranger = meet(&mut game);
    let own = game.player().clone();
    let theirs = Character::npc(&CATALOG, 1, stranger as u32 - 1);
    play(&mut game, "press inspect; wait 1");
    let kind = Character::npc_kind(&CATALOG, 1, stranger as u32 - 1).unwrap();
    assert!(shows(&game, &format!("--npc 1:{}", stranger - 1)) && shows(&game, &kind.definition));
    play(&mut game, "press up; press accept; press up; press accept");
    assert_eq!(
        (
            game.activity(),
            game.player(),
            game.street().walkers()[stranger].character()
        ),
        ("walking", &theirs, &own)
    );
    let kept: Vec<_> = saves
        .entries(Shelf::Gallery)
        .unwrap()
        .into_iter()
        .map(|kept| saves.preview(&CATALOG, &kept).unwrap().look(&CATALOG))
        .collect();
    assert_eq!(kept, [own.look(&CATALOG), theirs.look(&CATALOG)]);
}

#[test]
fn a_hat_from_the_stall_is_taken_or_put_back() {
    let mut game = street(0);
    play(&mut game, "approach stall");
    play(&mut game, "press interact; press right 2");
    assert_eq!(
        (game.activity(), hat(game.player())),
        (
            "fitting",
            CATALOG.items_in("headwear").nth(1).map(|hat| &*hat.name)
        )
    );
    play(&mut game, "press back");
    assert_eq!((game.activity(), hat(game.player())), ("walking", None));
    play(&mut game, "press interact; press right");
    let plain = game.player().clone();
    play(&mut game, "press up; press accept");
    assert!(
        game.activity() == "walking"
            && hat(game.player()) == hat(&plain)
            && *game.player() != plain
    );
}

#[test]
fn the_mirror_opens_the_creator_in_the_street_and_a_bench_can_be_sat_on() {
    let mut game = street(0);
    play(&mut game, "approach mirror");
    play(
        &mut game,
        "press interact; wait 30; press randomise; wait 30",
    );
    let scene = game.scene(1.0);
    let changed = game.player().clone();
    assert_eq!(
        (game.screen_name(), scene.stage),
        (ScreenName::Creator, Stage::Street)
    );
    assert!(
        scene
            .camera
            .target
            .xz()
            .distance(game.street().player().place())
            < 0.3
    );
    play(&mut game, "press start");
    assert_eq!(
        (game.activity(), game.street().player().character()),
        ("walking", &changed)
    );

    play(&mut game, "approach seat");
    play(&mut game, "press interact; wait 400");
    assert_eq!(game.activity(), "sitting");
    play(&mut game, "move 0 1; wait 90");
    assert_eq!(game.activity(), "walking");
}

#[test]
fn the_search_shows_one_stranger_rewards_finding_them_and_runs_out() {
    let mut game = street(60);
    play(&mut game, "press seek");
    let person = game.subjects().pop().unwrap().into_owned();
    assert_eq!(
        game.scene(1.0).inset.unwrap().person.id.0 as usize,
        person.id
    );
    let sought = game
        .subjects()
        .iter()
        .position(|subject| Arc::ptr_eq(&subject.recipe, &person.recipe))
        .unwrap();
    play(&mut game, "approach sought");
    assert_eq!(game.street().within_reach(0), Some(sought));
    play(&mut game, "press interact");
    assert!(shows(&game, "Found!") && shows(&game, "Round 1") && game.settings().best_search == 1);
    play(&mut game, "press interact 3; wait 180; press interact");
    assert!(
        shows(&game, "Round 2") && shows(&game, "1:05"),
        "whoever was found costs nothing"
    );
    play(&mut game, "approach stranger");
    let clock = |game: &Session| {
        let texts = game
            .drawing()
            .texts()
            .filter_map(|(text, _)| text.split_once(':'));
        texts
            .filter_map(|(minutes, seconds)| {
                Some(60 * minutes.parse::<i32>().ok()? + seconds.parse::<i32>().ok()?)
            })
            .next()
            .unwrap()
    };
    let before = clock(&game);
    play(&mut game, "press interact");
    assert!(shows(&game, "Not them") && (5..=6).contains(&(before - clock(&game))));
    let left = clock(&game);
    play(&mut game, &format!("wait {}", 60 * left + 1));
    assert!(game.activity() == "walking" && shows(&game, "You found 1"));

    for [easier, harder] in (1..12).map(|round| [round, round + 1].map(Difficulty::of)) {
        assert!(
            harder.seconds < easier.seconds
                && harder.distance > easier.distance
                && harder.shown < easier.shown
        );
    }
    let mut empty = street(0);
    play(&mut empty, "press seek");
    assert!(shows(&empty, "nobody to find"));
}

#[test]
fn photo_mode_stops_the_world_frees_the_camera_and_asks_for_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = session(
        ScreenName::Street,
        10,
        Some(Saves::at(folder.path().into())),
    );
    play(&mut game, "press photo");
    let hash = game.state_hash();
    let camera = game.scene(1.0).camera;
    assert_eq!(game.scene(1.0).focus.aperture, 0.0);
    play(&mut game, "press erase 2");
    let focus = game.scene(1.0).focus;
    assert!(focus.is_chosen && focus.aperture > 0.05);
    assert!(focus.point.distance(game.street().player().eyes()) < 0.01);
    play(&mut game, "move -1 0; hold later; wait 300; press accept");
    let moved = game.scene(1.0);
    assert!(
        game.state_hash() == hash
            && moved.camera.eye.distance(camera.eye) > 3.0
            && moved.outdoors.hour < 7.0
    );
    assert!(game.street().layout().clearance(moved.camera.eye.xz()) > 0.3);
    assert_eq!(
        game.take_system_requests(),
        [SystemRequest::Photograph(
            folder.path().join("photos").join("photo-1.png")
        )]
    );
}

#[test]
fn a_held_button_reseeds_the_street_and_the_tour_needs_none() {
    let mut game = street(5);
    play(
        &mut game,
        "press reseed 9; hold reseed; wait 50; release reseed; wait 60",
    );
    assert_eq!(
        game.seed_and_hour().0,
        1,
        "a press, or half a hold, throws nothing away"
    );
    play(&mut game, "hold reseed; wait 200; release reseed");
    assert_eq!(
        *game.street().walkers()[3].character(),
        Character::npc(&CATALOG, 2, 2)
    );

    let mut tour = session(ScreenName::Tour, 30, None);
    assert!(shows(&tour, &CATALOG.tour[0].caption));
    play(&mut tour, "press erase; wait 240");
    let mut hours = Vec::new();
    let mut has_swapped = false;
    for _ in 4..CATALOG.tour.iter().map(|shot| shot.seconds as usize).sum() {
        hours.push(tour.seed_and_hour().1);
        assert_eq!(tour.drawing().texts().count(), 0);
        has_swapped |= tour.street().swapping().is_some();
        play(&mut tour, "wait 60");
    }
    assert!(has_swapped && hours.iter().any(|&hour| hour > hours[0] + 2.0));
    play(&mut tour, "press accept");
    assert_eq!(
        (tour.screen_name(), tour.scene(1.0).outdoors.hour),
        (ScreenName::Street, hours[0])
    );
}

#[test]
fn the_line_up_is_filtered_by_kind() {
    let mut game = session(ScreenName::Lineup, 0, None);
    let kinds = |game: &Session| {
        let mut names: Vec<_> = game
            .scene(1.0)
            .people
            .iter()
            .map(|person| {
                &Character::npc_kind(&CATALOG, 1, person.id.0 - 1)
                    .unwrap()
                    .name
            })
            .collect();
        assert_eq!(names.len(), 30);
        names.sort();
        names.dedup();
        names
    };
    assert!(kinds(&game).len() > 5);
    play(&mut game, "press next-tab 2; press randomise");
    assert_eq!(kinds(&game), [CATALOG.npcs.names().nth(1).unwrap()]);
}

#[test]
fn the_line_up_is_sorted_filtered_and_recast_and_its_cast_is_saved_as_it_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = session(ScreenName::Lineup, 0, Some(Saves::at(folder.path().into())));
    let people = |game: &Session| {
        Vec::from_iter(
            game.scene(1.0)
                .people
                .iter()
                .map(|person| Character::npc(game.catalog(), 1, person.id.0 - 1)),
        )
    };
    let ages =
        |game: &Session| Vec::from_iter(people(game).iter().map(|person| person.age(&CATALOG)));
    play(&mut game, "press erase; press right 2");
    let usual = ages(&game);
    assert!(usual.is_sorted() && usual[0] + 20 < usual[29]);
    play(&mut game, "press down 2; press left");
    assert!(ages(&game).len() == 30 && ages(&game).iter().all(|&age| age >= 60));
    play(
        &mut game,
        "press right; press back; press save; press down; press right 6; wait 30",
    );
    assert!(ages(&game).iter().sum::<u32>() > usual.iter().sum::<u32>() + 30 * 8);

    play(&mut game, "press down 10; press accept");
    let layers = [
        folder.path().join("casts/cast-1.cast.ron"),
        GameCatalog::cast_layer("cast-1"),
    ];
    let saved = GameCatalog::with_layers(&layers).unwrap();
    assert!(
        (0..30).all(|npc| Character::npc(&saved, 1, npc) == Character::npc(game.catalog(), 1, npc))
    );
    play(&mut game, "press back; press undo");
    assert_eq!(game.thumbnails().len(), 50);
}

#[test]
fn a_first_time_player_is_led_from_hint_to_hint() {
    let mut game = street(100);
    assert!(shows(&game, "Take a stroll"));
    play(&mut game, "move 0 1; wait 40");
    assert!(shows(&game, "Look about you"));
    play(&mut game, "look 1 0; wait 2");
    assert!(shows(&game, "Greet someone"));
    meet(&mut game);
    play(&mut game, "press greet; wait 200");
    assert!(shows(&game, "borrow it"));
}

#[test]
fn unplugging_a_pad_pauses() {
    let mut game = street(3);
    play(&mut game, "unplug");
    let hash = game.state_hash();
    play(&mut game, "wait 10");
    assert_eq!((game.activity(), game.state_hash()), ("paused", hash));
}

#[test]
fn every_setting_is_reached_by_pad_takes_effect_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = session(ScreenName::Street, 0, Some(Saves::at(folder.path().into())));
    let turn = |game: &mut Session| {
        let ahead =
            |game: &Session| (game.scene(1.0).camera.target - game.scene(1.0).camera.eye).xz();
        let before = ahead(game);
        play(game, "look 1 0; wait 10");
        before.angle_between(ahead(game))
    };
    let usual = turn(&mut game);
    play(
        &mut game,
        "press start; press up 3; press accept; press accept; type 77; press accept; press down; press right",
    );
    play(
        &mut game,
        "press down; press right 2; press down; press accept; press down; press left 10; press down 4; press right 10",
    );
    play(
        &mut game,
        "press down; press accept; press down 2; press accept; press down; press accept; press accept; button north; press start",
    );
    assert_eq!(
        (
            game.activity(),
            game.seed_and_hour().0,
            game.street().walkers().len()
        ),
        ("walking", 77, 26)
    );
    assert!(
        (turn(&mut game) / usual + 3.0).abs() < 0.01,
        "three times as fast, the other way"
    );
    assert_eq!(
        [Purpose::Interact, Purpose::Inspect].map(|purpose| game.bindings().button(purpose)),
        [Some(PadButton::North), Some(PadButton::South)]
    );

    game.remember().unwrap();
    let kept = Settings::load(folder.path()).unwrap();
    assert_eq!(
        (kept.seed, kept.npcs, kept.quality, kept.volumes.master),
        (77, 25, Some(Quality::Medium), 0.5)
    );
    assert!(kept.full_screen && !kept.rumble && kept == *game.settings());
}

#[test]
fn damaged_settings_are_refused_with_their_place_and_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.ron");
    for (text, cause) in [
        (
            "(volumes: (master: NaN))",
            "settings.ron:1:20: NaN is not a finite number",
        ),
        ("(version: 2)", "version: 2; this game reads 1"),
        ("(npcs: 10001)", "more than 10000"),
        ("(\n seed: -1)", "settings.ron:2:"),
    ] {
        fs::write(&file, text).unwrap();
        let error = Settings::load(folder.path()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let mut game = session(ScreenName::Street, 0, Some(Saves::at(folder.path().into())));
    play(&mut game, "hold reseed; wait 130");
    assert_eq!(Settings::load(folder.path()).unwrap().seed, 2);
    assert_eq!(
        fs::read_to_string(folder.path().join("unreadable-settings-1.ron")).unwrap(),
        "(\n seed: -1)"
    );
}
