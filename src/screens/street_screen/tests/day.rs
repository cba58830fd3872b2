//! The hat hunt, from its menu to its result.

use chrono::NaiveDate;

use super::shows;
use crate::saves::Saves;
use crate::screens::tests::{CATALOG, hat, play, session};
use crate::screens::{ScreenName, Session};

const DATE: NaiveDate = NaiveDate::from_ymd_opt(2027, 3, 14).unwrap();

/// A day that has just begun, for a player who came in `own_hat`.
fn begin(own_hat: &str, saves: Option<Saves>) -> Session {
    let mut game = session(ScreenName::Street, 3, saves);
    game.set_today(DATE);
    let mut player = game.player().clone();
    player.dress(&CATALOG, own_hat).unwrap();
    game.step(&crate::action::Input {
        dropped: Some(player.to_ron()),
        ..Default::default()
    });
    play(&mut game, "press start; press hunt; wait 2");
    assert!(shows(&game, "Sunday 14 March"));
    play(&mut game, "press accept; hold run");
    assert_eq!(
        (game.activity(), game.seed_and_hour().0),
        ("hunting", 20_270_314)
    );
    game
}

fn swap_with_lead(game: &mut Session) {
    play(game, "approach lead; press interact");
    while game.activity() == "swapping" {
        play(game, "wait 10");
    }
}

#[test]
fn leads_and_errands_make_a_day_of_three_stars_and_the_collection_is_there_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut game = begin("crown", Some(saves.clone()));
    assert_eq!(hat(game.street().player().character()), None);
    let mut got = Vec::new();
    while !shows(&game, "is yours") {
        swap_with_lead(&mut game);
        got.extend(hat(game.street().player().character()));
        // A stroll in between is in the player's own hat, and leaves the day as it was.
        let (seed, hour) = game.seed_and_hour();
        play(&mut game, "press hunt; wait 5");
        assert_eq!(
            (
                game.seed_and_hour().0,
                hat(game.street().player().character())
            ),
            (1, Some("crown"))
        );
        play(&mut game, "hold hunt; wait 1");
        assert_eq!(
            (
                hat(game.street().player().character()),
                game.seed_and_hour().0
            ),
            (got.last().copied(), seed)
        );
        assert!((game.seed_and_hour().1 - hour).abs() < 0.01);
        play(&mut game, "release hunt; wait 1");
    }
    assert!(
        CATALOG.hunt.ranks[3]
            .hats
            .iter()
            .any(|hat| hat == got.last().unwrap()),
        "{got:?}"
    );
    for _ in 0..3 {
        play(&mut game, "approach errand; press greet");
        assert!(shows(&game, "Delivered to"));
    }
    play(&mut game, "wait 220");
    assert!(game.activity() == "planning" && shows(&game, "A fine day"));
    let progress = saves.progress().unwrap();
    assert_eq!(progress.best(DATE).map(|best| best.stars), Some(3));
    assert!(got.iter().all(|hat| !progress.gifts(hat).is_empty()));

    let mut next = session(ScreenName::Street, 0, Some(saves));
    got.sort();
    got.dedup();
    play(&mut next, "press hunt; wait 1");
    assert!(shows(&next, &format!("{} of 30 hats", got.len())));
}

#[test]
fn a_player_in_a_turban_keeps_it_on_and_carries_the_hats() {
    let mut game = begin("turban", None);
    swap_with_lead(&mut game);
    assert!(shows(&game, "You borrow their") && shows(&game, "Yours: "));
    swap_with_lead(&mut game);
    assert!(shows(&game, "You swap your"));
    assert_eq!(
        [game.player(), game.street().player().character()].map(hat),
        [Some("turban"); 2]
    );
}

#[test]
fn a_day_is_taken_up_after_quitting_and_still_won_at_par() {
    let folder = tempfile::tempdir().unwrap();
    let saves = || Some(Saves::at(folder.path().into()));
    let mut game = begin("crown", saves());
    swap_with_lead(&mut game);
    play(&mut game, "approach errand; press greet; wait 220");
    swap_with_lead(&mut game);
    let hats = |game: &Session| {
        Vec::from_iter(
            game.street()
                .walkers()
                .iter()
                .map(|walker| hat(walker.character())),
        )
    };
    let (before, hour) = (hats(&game), game.seed_and_hour().1);
    game.remember().unwrap();

    let mut next = session(ScreenName::Creator, 3, saves());
    next.set_today(DATE.succ_opt().unwrap());
    play(&mut next, "wait 1");
    assert!(shows(&next, "Your hat hunt is waiting"));
    play(&mut next, "press start; wait 2");
    assert!(
        shows(&next, "Sunday 14 March") && shows(&next, "Carry on") && shows(&next, "(1 done)")
    );
    assert_eq!(hats(&next), before);
    // Ten seconds are a third of an hour.
    assert!((next.seed_and_hour().1 - hour).abs() < 0.34);
    play(&mut next, "press accept; hold run");
    while !shows(&next, "is yours") {
        swap_with_lead(&mut next);
    }
    for _ in 0..2 {
        play(&mut next, "approach errand; press greet");
    }
    play(&mut next, "wait 220");
    assert!(shows(&next, "A fine day") && shows(&next, "You have a new title: Stroller"));
    next.remember().unwrap();
    assert_eq!(saves().unwrap().unfinished_day().unwrap(), None);
}

#[test]
fn a_kept_day_that_does_not_fit_is_explained_and_begun_afresh() {
    let strangers = "(version: 1, day: (date: \"2027-03-14\", partners: {999: None}))";
    for (text, cause) in [
        ("(version: 1, day: (", "hunt.ron"),
        (strangers, "have changed that day's street"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("hunt.ron"), text).unwrap();
        let mut game = session(ScreenName::Street, 3, Some(Saves::at(folder.path().into())));
        play(&mut game, "press hunt; wait 2");
        assert!(
            shows(&game, "Start the day")
                && game.notices().texts().any(|text| text.contains(cause))
        );
        let kept = std::fs::read_to_string(folder.path().join("unreadable-hunt-1.ron"));
        assert_eq!(kept.unwrap(), text);
    }
}

#[test]
fn a_swap_that_is_left_at_any_moment_still_hands_over_the_hat_and_collects_it() {
    for steps in [5, 100, 170, 260] {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::at(folder.path().into());
        let mut game = begin("crown", Some(saves.clone()));
        play(
            &mut game,
            &format!("approach lead; press interact; wait {steps}"),
        );
        let [_, lender] = game.street().swapping().unwrap();
        let lent = game.street().hat_wearers()[0].and_then(hat).unwrap();
        game.show_clip("wave");
        play(&mut game, "press start; wait 2");
        let hats = [0, lender].map(|who| hat(game.street().walkers()[who].character()));
        assert_eq!(hats, [Some(lent), None]);
        assert_eq!(saves.progress().unwrap().gifts(lent).len(), 1);
    }
}

#[test]
fn a_prize_cannot_be_had_in_the_street_until_it_is_in_the_collection() {
    let mut game = session(ScreenName::Street, 0, None);
    let worn = (0..40).filter_map(|_| {
        play(&mut game, "press cycle-hat");
        hat(game.player())
    });
    let worn = Vec::from_iter(worn);
    assert!(
        worn.contains(&"top_hat")
            && CATALOG.hunt.ranks[3]
                .hats
                .iter()
                .all(|prize| !worn.contains(&&**prize))
    );

    let folder = tempfile::tempdir().unwrap();
    let progress = "(hats: {\"crown\": [(from: \"Ola\", on: \"2027-01-01\")]})";
    std::fs::write(folder.path().join("progress.ron"), progress).unwrap();
    let saves = Saves::at(folder.path().into());
    let mut game = session(ScreenName::Street, 0, Some(saves.clone()));
    let is_recorded = || format!("{:?}", saves.take_found()).contains("progress.ron");
    play(&mut game, "press hunt; wait 2");
    assert!(!is_recorded());
    // The second tile has not been collected.
    play(
        &mut game,
        "press down 2; press accept; wait 2; press right; press accept",
    );
    assert!(game.activity() == "planning" && is_recorded());
    play(&mut game, "press left; press accept; wait 2");
    assert_eq!(
        (game.activity(), hat(game.player())),
        ("walking", Some("crown"))
    );
}
