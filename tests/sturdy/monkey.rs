//! Random input on every screen.

use std::collections::BTreeSet;
use std::sync::Arc;

use flaneur::action::{Action, Caret, Device, Edit, Input};
use flaneur::character::Character;
use flaneur::saves::Saves;
use flaneur::screens::{ScreenName, Session, Setup};
use flaneur_format::random::Table;
use glam::Vec2;

use crate::{CATALOG, seeds};

const SCREENS: [ScreenName; 5] = [
    ScreenName::Creator,
    ScreenName::Street,
    ScreenName::Workshop,
    ScreenName::Lineup,
    ScreenName::Tour,
];
/// Seeds that have broken something: a workshop camera against a wall.
const FOUND: [u32; 1] = [151];
/// Steps in one sitting.
const SITTING: u32 = 2000;

fn flail(table: &mut Table) -> Input {
    let mut stick = || Vec2::new(table.rand_float(-1.0, 1.0), table.rand_float(-1.0, 1.0));
    let movement = stick();
    let look = stick();
    let pointer = stick();
    let rest = stick();
    let moving = [Action::Accept, Action::Down, Action::Right, Action::Accept];
    let [likely, any] = [&moving[..], &Action::ALL].map(|actions| table.pick(actions).copied());
    let moves = [Caret::Left, Caret::WordRight].map(|to| Edit::Move {
        to,
        selecting: rest.y < 0.0,
    });
    let edits = [&moves[..], &[Edit::Delete(Caret::Right), Edit::Cut]].concat();
    Input {
        held: [likely, any]
            .into_iter()
            .flatten()
            .filter(|_| table.rand_int(0, 2) > 0)
            .collect(),
        movement: movement.clamp_length_max(1.0) * f32::from(rest.y > 0.0),
        look: 0.7 * look,
        zoom: rest.x.powi(5),
        pointer: pointer.abs(),
        wheel: 3.0 * rest.x.powi(9),
        typed: table
            .pick(&["", "", "", "7", "é", "../語", "\u{8}"])
            .copied()
            .unwrap_or_default()
            .into(),
        device: if table.rand_int(0, 1) == 0 {
            Device::Pad
        } else {
            Device::Keyboard
        },
        aspect: table
            .pick(&[1.78, 1.78, 1.33, 0.5, 3.5])
            .copied()
            .unwrap_or(1.0),
        edit: edits.get((rest.x.abs() * 12.0) as usize).copied(),
        composing: if rest.y > 0.9 {
            "ねこ".into()
        } else {
            String::new()
        },
        ..Input::default()
    }
}

fn press(game: &mut Session, action: Action) {
    game.step(&Input {
        device: Device::Pad,
        ..Input::default()
    });
    game.step(&Input {
        device: Device::Pad,
        held: [action].into_iter().collect(),
        ..Input::default()
    });
}

/// Whether Back and Start alone lead to the street's menu, where the player can go anywhere or quit.
fn finds_the_menu(game: &mut Session) -> bool {
    (0..8).any(|_| {
        (0..6).for_each(|_| press(game, Action::Back));
        press(game, Action::Start);
        game.activity() == "paused"
    })
}

#[test]
fn a_monkey_meets_no_panic_no_nan_and_no_dead_end() {
    let mut seen = BTreeSet::new();
    for seed in seeds(5, 1_000_000 / SITTING).chain(FOUND) {
        let folder = tempfile::tempdir().unwrap();
        let mut table = Table::new(seed);
        let setup = Setup {
            screen: SCREENS[seed as usize % 5],
            seed,
            npcs: 12,
            player: Character::random(&CATALOG, seed),
        };
        let mut game = Session::new(
            Arc::clone(&CATALOG),
            setup,
            Some(Saves::at(folder.path().into())),
        )
        .unwrap();
        let mut input = Input::default();
        for step in 0..SITTING {
            if table.rand_int(0, 3) == 0 {
                input = flail(&mut table);
            }
            seen.insert(game.activity());
            game.step(&input);
            drop((game.take_cues(), game.take_system_requests()));
            let scene = game.scene(0.5);
            let mut people = scene.people.iter();
            let is_finite = people.all(|it| {
                it.transform.is_finite() && it.pose.rotations.iter().all(|turn| turn.is_finite())
            });
            assert!(
                is_finite && scene.camera.view_projection(1.0).is_finite(),
                "seed {seed}, step {step}, {}: {:?}",
                game.activity(),
                scene.camera
            );
        }
        assert!(
            finds_the_menu(&mut game),
            "seed {seed} is stuck {}",
            game.activity()
        );
    }
    println!("seen: {seen:?}");
    assert!(
        [
            "creating",
            "walking",
            "tinkering",
            "reviewing",
            "touring",
            "paused"
        ]
        .iter()
        .all(|it| seen.contains(it))
    );
}
