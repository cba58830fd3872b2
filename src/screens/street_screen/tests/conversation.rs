//! What strangers say, remember and refuse.

use std::sync::Arc;

use flaneur_people::character::Character;

use super::shows;
use crate::content::Topic;
use crate::screens::tests::{CATALOG, hat, play};
use crate::screens::{ScreenName, Session, Setup};
use crate::street::{Dice, draw_mood};

/// The player, in a hat or none, beside the one stranger of the first street where they are as `is_wanted`. That is given
/// the street's seed and the stranger.
fn beside(
    worn: impl Fn(u32) -> Option<&'static str>,
    is_wanted: impl Fn(u32, &Character) -> bool,
) -> (Session, u32) {
    let is_slow = |seed| Character::npc_kind(&CATALOG, seed, 0).unwrap().pace < 1.2;
    let seed = (0..)
        .find(|&seed| is_slow(seed) && is_wanted(seed, &Character::npc(&CATALOG, seed, 0)))
        .unwrap();
    let mut player = Character::new(&CATALOG);
    worn(seed)
        .into_iter()
        .for_each(|hat| player.dress(&CATALOG, hat).unwrap());
    let setup = Setup {
        screen: ScreenName::Street,
        seed,
        npcs: 1,
        player,
    };
    let mut game = Session::new(Arc::clone(&CATALOG), setup, None).unwrap();
    play(&mut game, "wait 1; approach stranger; wait 1");
    (game, seed)
}

fn is_warm(seed: u32) -> bool {
    let usual = Character::npc_kind(&CATALOG, seed, 0).unwrap().mood;
    CATALOG
        .manners
        .temper(draw_mood(usual, &mut Dice::new(seed.into(), 0)))
        .waves
}

/// Whether the screen has the stranger's name, and the start of one of their lines on a topic.
fn says(game: &Session, seed: u32, topic: Topic) -> bool {
    let mut parts = CATALOG
        .lines
        .on(topic, is_warm(seed))
        .iter()
        .filter_map(|line| line.split(['{', '}']).max_by_key(|part| part.len()));
    shows(game, Character::npc_name(&CATALOG, seed, 0)[0]) && parts.any(|part| shows(game, part))
}

fn hats(game: &Session) -> [Option<&str>; 2] {
    [0, 1].map(|who| hat(game.street().walkers()[who].character()))
}

#[test]
fn what_is_worn_for_a_faith_stays_on_the_stranger_and_on_the_player() {
    let (mut game, seed) = beside(
        |_| Some("fedora"),
        |_, stranger| hat(stranger) == Some("headscarf"),
    );
    assert!(!shows(&game, "Swap hats") && !shows(&game, "Give hat"));
    play(&mut game, "press interact; wait 40");
    assert!(says(&game, seed, Topic::KeepingOn));
    assert_eq!(
        (game.activity(), hats(&game)),
        ("walking", [Some("fedora"), Some("headscarf")])
    );

    let (mut game, _) = beside(
        |_| Some("turban"),
        |seed, stranger| is_warm(seed) && hat(stranger) == Some("cap"),
    );
    play(&mut game, "press interact; wait 40");
    assert!(shows(&game, "You keep your turban on"));
    assert_eq!(
        (game.activity(), hats(&game)),
        ("walking", [Some("turban"), Some("cap")])
    );
}

#[test]
fn someone_curt_swaps_only_for_a_hat_of_their_taste_and_then_remembers_you() {
    let pick = |is_liked: bool| {
        move |seed| {
            let mut hats = CATALOG.items_in("headwear").filter(|hat| !hat.is_religious);
            Some(
                &*hats
                    .find(|hat| CATALOG.lines.taste(seed, 0).includes(hat) == is_liked)?
                    .name,
            )
        }
    };
    let is_wanted = |seed, stranger: &Character| !is_warm(seed) && hat(stranger).is_none();
    let (mut game, seed) = beside(pick(false), is_wanted);
    play(&mut game, "press interact; wait 40");
    assert!(
        says(&game, seed, Topic::Refusing) && shows(&game, &CATALOG.lines.taste(seed, 0).called)
    );
    assert_eq!(game.activity(), "walking");

    let (mut game, _) = beside(pick(true), is_wanted);
    play(&mut game, "press greet; wait 50");
    assert!(says(&game, seed, Topic::WantingHat));
    play(&mut game, "press interact");
    while game.activity() == "swapping" {
        play(&mut game, "wait 1");
    }
    assert!(says(&game, seed, Topic::Thrilled) && hats(&game) == [None, pick(true)(seed)]);
    play(&mut game, "press greet; wait 50");
    assert!(says(&game, seed, Topic::Remembering));
    play(&mut game, "press inspect; wait 1");
    assert!(
        shows(&game, "You have swapped hats")
            && shows(&game, &Character::npc_name(&CATALOG, seed, 0).join(" "))
    );
}
