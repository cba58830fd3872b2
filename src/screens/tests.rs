//! The whole game, played by script with no window.

mod paintings;
mod people;
mod privacy;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use flaneur_format::random::Table;
use flaneur_people::catalog::Slot;
use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::action::{Action, Input, Script, ScriptEvent};
use crate::scene::Stage;

pub(super) static CATALOG: LazyLock<Arc<GameCatalog>> =
    LazyLock::new(|| Arc::new(GameCatalog::built_in().unwrap()));

pub(super) fn session(screen: ScreenName, npcs: usize, saves: Option<Saves>) -> Session {
    let setup = Setup {
        screen,
        seed: 1,
        npcs,
        player: Character::new(&CATALOG),
    };
    let mut session = Session::new(Arc::clone(&CATALOG), setup, saves).unwrap();
    session.step(&Input::default());
    session
}

fn creator() -> Session {
    session(ScreenName::Creator, 0, None)
}

/// Plays a script whose lines are separated by semicolons.
pub(super) fn play(session: &mut Session, script: &str) {
    for script_event in Script::parse(Path::new("test"), &script.replace(';', "\n")).unwrap() {
        match script_event {
            ScriptEvent::Step(input) => session.step(&input),
            ScriptEvent::Approach(goal, held) => {
                for steps in 0.. {
                    let Some(input) = session.approach(goal, &held, steps).unwrap() else {
                        break;
                    };
                    session.step(&input);
                }
            }
            _ => panic!("nothing can be captured here"),
        }
    }
}

pub(super) fn hat(character: &Character) -> Option<&'static str> {
    character
        .item_in(&CATALOG, Slot::HEADWEAR)
        .map(|hat| hat.name.as_str())
}

fn hair_option(character: &Character) -> Option<usize> {
    character
        .worn(&CATALOG)
        .iter()
        .find(|worn| worn.item.slot == Slot::HAIR)
        .unwrap()
        .option
}

#[test]
fn a_hat_changes_how_the_hair_is_worn_and_comes_back_to_the_creator() {
    let mut game = creator();
    let loose = hair_option(game.player());
    play(&mut game, "press start; press cycle-hat");
    assert_eq!(game.screen_name(), ScreenName::Street);
    assert_ne!(hair_option(game.player()), loose);
    assert!(game.take_cues().contains(&Cue::Hat));
    let worn = hat(game.player());
    play(&mut game, "press start; press down; press accept");
    assert_eq!(
        (game.screen_name(), hat(game.player())),
        (ScreenName::Creator, worn)
    );
    play(
        &mut game,
        &format!(
            "press start; press cycle-hat {}",
            CATALOG.items_in(Slot::HEADWEAR).count() - CATALOG.hunt.ranks[3].hats.len()
        ),
    );
    assert_eq!(
        (hat(game.player()), hair_option(game.player())),
        (None, loose)
    );
}

#[test]
fn the_player_goes_where_the_stick_points_on_the_screen_and_runs_faster() {
    let travel = |script: &str| {
        let mut game = session(ScreenName::Street, 0, None);
        let camera = game.scene(1.0).camera;
        let start = game.street().player().position(1.0);
        play(&mut game, script);
        let forward = (camera.target - camera.eye).xz().normalize();
        let moved = game.street().player().position(1.0) - start;
        assert!(
            game.take_cues()
                .iter()
                .any(|cue| matches!(cue, Cue::Footstep { place: None, .. }))
        );
        // With Y up, the right of a view along (x, z) is (−z, x).
        Vec2::new(moved.xz().dot(forward.perp()), moved.xz().dot(forward))
    };
    let [walk, run, right] = [
        "move 0 1; wait 120",
        "hold run; move 0 1; wait 120",
        "move 1 0; wait 70",
    ]
    .map(travel);
    assert!(
        walk.y > 2.0 && run.y > 1.5 * walk.y && right.x > 1.0,
        "{walk} {run} {right}"
    );
}

#[test]
fn the_pause_menu_stops_the_world_and_can_quit() {
    let mut game = session(ScreenName::Street, 10, None);
    play(&mut game, "press start");
    let paused = game.state_hash();
    play(&mut game, "press cycle-hat; wait 30; press up");
    assert_eq!(
        (game.state_hash(), game.scene(0.0)),
        (paused, game.scene(1.0))
    );
    assert!(!game.is_over());
    play(&mut game, "press accept");
    assert!(game.is_over());
}

#[test]
fn a_monkey_breaks_nothing_stays_out_of_the_walls_and_does_the_same_twice() {
    let monkey = |seed| {
        let mut game = session(ScreenName::Creator, 20, None);
        let mut table = Table::new(seed);
        let mut input = Input::default();
        let mut screens = BTreeSet::new();
        for _ in 0..600 {
            let mut stick = || Vec2::new(table.rand_float(-1.0, 1.0), table.rand_float(-1.0, 1.0));
            input.movement = stick().clamp_length_max(1.0);
            input.look = stick() * 0.7;
            input.pointer = stick().abs();
            input.wheel = stick().x * 3.0;
            input.typed = "7é".into();
            input.held = (0..2)
                .filter_map(|_| table.pick(&Action::ALL).copied())
                .collect();
            (0..table.rand_int(1, 12)).for_each(|_| game.step(&input));
            let scene = game.scene(0.5);
            assert!(
                scene.camera.view_projection(1.0).is_finite()
                    && scene.people.iter().all(|it| it.pose.hips.is_finite())
            );
            assert!(scene.camera.eye.y > 0.1);
            if scene.stage == Stage::Street {
                assert!(game.street().layout().clearance(scene.camera.eye.xz()) > 0.3);
            }
            screens.insert(format!("{:?}", game.screen_name()));
        }
        assert!(screens.len() >= 2);
        (game.state_hash(), game.street().state_hash())
    };
    let first = monkey(1);
    assert_eq!(first, monkey(1));
    assert_ne!(first, monkey(2));
}
