use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::catalog::Catalog;
use crate::character::Character;

const STEPS_A_SECOND: usize = 60;

fn catalog() -> &'static Catalog {
    static CATALOG: OnceLock<Catalog> = OnceLock::new();
    CATALOG.get_or_init(|| Catalog::built_in().unwrap())
}

fn street(seed: u32, npcs: usize) -> Street {
    Street::new(catalog(), seed, npcs, Character::npc(catalog(), 99, 0)).unwrap()
}

fn hold(street: &mut Street, direction: Vec2, run: bool, seconds: f32) {
    for _ in 0..(seconds / STEP_SECONDS) as usize {
        street.step(PlayerIntent { direction, run });
    }
}

/// A player who charges about, changing their mind every few seconds.
fn rampage(step: usize) -> PlayerIntent {
    let mut dice = Dice::new(7, (step / 200) as u64);
    PlayerIntent { direction: Vec2::new(dice.signed(), 2.0 * dice.signed()), run: dice.chance(0.5) }
}

/// Checks every pair, without the grid.
#[track_caller]
fn assert_nobody_overlaps(street: &Street) {
    let people: Vec<_> = street.walkers().iter().map(Walker::occupant).collect();
    for (index, person) in people.iter().enumerate() {
        let furniture = street.layout().furniture.iter().map(|piece| piece.occupant());
        for other in people[..index].iter().copied().chain(furniture) {
            assert!(
                other.distance(person.centre) > other.radius + person.radius - 1e-4,
                "{person:?} is in {other:?}"
            );
        }
        assert!((person.centre.abs() + person.radius).cmplt(street.layout().half_size()).all());
    }
}

#[test]
fn three_minutes_of_crowd_have_no_overlaps_jams_or_jitter() {
    let mut street = street(1, 200);
    let seconds = 180;
    let mut anchors: Vec<(Vec2, usize)> = street.walkers().iter().map(|walker| (walker.place(), 0)).collect();
    let mut last_turns = vec![(0.0_f32, 0); anchors.len()];
    let (mut longest_stay, mut wobbles, mut bumps, mut metres) = (0, 0, 0, 0.0);
    for step in 0..seconds * STEPS_A_SECOND {
        let velocities: Vec<Vec2> = street.walkers().iter().map(Walker::velocity).collect();
        street.step(rampage(step));
        if step % 10 == 0 {
            assert_nobody_overlaps(&street);
        }
        for (index, walker) in street.walkers().iter().enumerate().skip(1) {
            if walker.place().distance(anchors[index].0) > 1.0 {
                anchors[index] = (walker.place(), step);
            }
            longest_stay = longest_stay.max(step - anchors[index].1);
            let turning = (walker.heading(1.0) - walker.heading(0.0)) / STEP_SECONDS;
            if turning.abs() > 0.4 {
                let (last, at) = std::mem::replace(&mut last_turns[index], (turning, step));
                wobbles += usize::from(turning * last < 0.0 && step - at < STEPS_A_SECOND / 6);
            }
            bumps += usize::from(step > 0 && walker.velocity().distance(velocities[index]) > 0.3);
            metres += walker.velocity().length() * STEP_SECONDS;
        }
    }
    let minutes = (200 * seconds / 60) as f32;
    let (speed, wobbles, bumps) =
        (metres / (60.0 * minutes), wobbles as f32 / minutes, bumps as f32 / minutes);
    // The longest pause is ten seconds.
    assert!(longest_stay < 22 * STEPS_A_SECOND, "someone stayed put for {longest_stay} steps");
    assert!(speed > 0.85, "the crowd averages {speed} m/s");
    assert!(wobbles < 4.0, "people snap from one turn into the opposite {wobbles} times a minute");
    assert!(bumps < 0.5, "people bump into things {bumps} times a minute");
    let in_the_middle = street.walkers().iter().filter(|walker| walker.place().y.abs() < 18.0).count();
    assert!(in_the_middle > 100, "only {in_the_middle} are left in the middle half of the street");
}

#[test]
fn the_state_follows_from_the_seed_and_the_inputs() {
    let play = |seed: u32, from: usize| {
        let mut street = street(seed, 30);
        (from..from + 300).for_each(|step| street.step(rampage(step)));
        street.state_hash()
    };
    assert_eq!(play(0, 0), play(0, 0));
    assert_ne!(play(0, 0), play(1, 0));
    assert_ne!(play(0, 0), play(0, 1));
}

#[test]
fn a_stranger_is_the_same_person_in_a_crowd_of_any_size() {
    assert_eq!(street(5, 8).walkers()[8].character(), street(5, 300).walkers()[8].character());
}

#[test]
fn the_street_grows_to_hold_the_largest_crowd_and_refuses_a_larger() {
    let mut full = street(2, MOST_NPCS);
    full.step(PlayerIntent::default());
    assert_eq!(full.walkers().len(), MOST_NPCS + 1);
    assert_nobody_overlaps(&full);
    let refusal = Street::new(catalog(), 2, MOST_NPCS + 1, full.player().character().clone()).unwrap_err();
    assert_eq!(refusal.to_string(), "a crowd of 10001 is too large: the street holds at most 10000");
}

#[test]
fn the_stick_sets_the_players_speed_and_the_feet_keep_time() {
    let mut street = street(0, 0);
    for (push, run, speeds) in [(0.5, false, 0.6..0.8), (1.0, false, 1.2..1.6), (9.0, true, 3.4..4.3)] {
        hold(&mut street, Vec2::Y * push, run, 1.5);
        assert!(speeds.contains(&street.player().velocity().y), "{}", street.player().velocity());
    }
    let mut footfalls = 0;
    for _ in 0..4 * STEPS_A_SECOND {
        street.step(PlayerIntent { direction: Vec2::Y, run: true });
        footfalls += street.footfalls().len();
        assert!(
            street.footfalls().iter().all(|foot| foot.position.distance(street.player().position(1.0)) < 0.6)
        );
    }
    assert!((10..=13).contains(&footfalls), "{footfalls} steps in four seconds");
    hold(&mut street, Vec2::NAN, true, 1.0);
    assert_eq!(street.player().velocity(), Vec2::ZERO);
}

#[test]
fn the_player_steps_up_the_kerb_and_stops_at_the_houses() {
    let mut street = street(0, 0);
    hold(&mut street, Vec2::Y, true, 20.0);
    let (position, layout) = (street.player().position(1.0), street.layout());
    assert!((position.y - layout.plan.kerb_height).abs() < 1e-4);
    assert!((0.5..1.0).contains(&(layout.half_size().y - position.z)));
}

#[test]
fn swapping_headwear_exchanges_it_with_the_nearest_stranger() {
    let headwear = |walker: &Walker| {
        let worn = walker.character().worn(catalog());
        worn.into_iter().find(|worn| worn.item.slot == "headwear").map(|worn| (&worn.item.name, worn.dyes))
    };
    assert_eq!(street(3, 0).swap_headwear(catalog()), None);

    let mut street = street(3, 200);
    let differs =
        |street: &Street, index: usize| headwear(&street.walkers()[index]) != headwear(street.player());
    let met = (0..3600).find_map(|_| {
        street.step(PlayerIntent::default());
        street.nearest_stranger().filter(|&index| differs(&street, index))
    });
    let index = met.expect("someone in a different hat passes within a minute");
    let both = |street: &Street| (headwear(street.player()), headwear(&street.walkers()[index]));
    let ((mine, theirs), hash) = (both(&street), street.state_hash());
    assert_eq!(street.swap_headwear(catalog()), Some(index));
    assert_eq!(both(&street), (theirs, mine));
    assert_ne!(street.state_hash(), hash);
}

#[test]
fn the_player_can_become_someone_else_on_the_spot() {
    let mut street = street(0, 0);
    let (place, other) = (street.player().position(1.0), Character::npc(catalog(), 4, 4));
    street.set_player(catalog(), other.clone());
    assert_eq!((street.player().character(), street.player().position(1.0)), (&other, place));
}

#[test]
fn a_camera_is_drawn_in_along_its_line_of_sight_before_it_reaches_a_wall() {
    let layout = Layout::new(catalog(), 0, 0);
    let target = Vec3::new(layout.half_size().x - 1.5, 1.5, 0.0);
    let (free, blocked) = (target + Vec3::new(-3.0, 1.0, 2.0), target + Vec3::new(3.0, 1.0, 2.0));
    assert!(layout.confine_camera(target, free).abs_diff_eq(free, 1e-5));
    let eye = layout.confine_camera(target, blocked);
    assert!(eye.xz().cmplt(layout.half_size() - 0.3).all() && eye.x > target.x + 0.5);
    assert!((eye - target).angle_between(blocked - target) < 1e-3);
}
