mod meetings;

use std::sync::OnceLock;

use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::layout::Activity;
use super::mind::Task;
use super::*;
use crate::content::GameCatalog;

const STEPS_A_SECOND: usize = 60;

fn catalog() -> &'static GameCatalog {
    static CATALOG: OnceLock<GameCatalog> = OnceLock::new();
    CATALOG.get_or_init(|| GameCatalog::built_in().unwrap())
}

fn street(seed: u32, npcs: usize) -> Street {
    let mut player = Character::npc(catalog(), 99, 0);
    player.take_off(catalog(), "aid");
    Street::new(catalog(), seed, npcs, player).unwrap()
}

fn hold(street: &mut Street, direction: Vec2, run: bool, seconds: f32) {
    for _ in 0..(seconds / STEP_SECONDS) as usize {
        street.step(catalog(), PlayerIntent { direction, run });
    }
}

/// A player who charges about, changing their mind every few seconds.
fn erratic_player(step: usize) -> PlayerIntent {
    let mut dice = Dice::new(7, (step / 200) as u64);
    PlayerIntent {
        direction: Vec2::new(dice.signed(), 2.0 * dice.signed()),
        run: dice.chance(0.5),
    }
}

/// Checks every pair, without the grid.
#[track_caller]
fn assert_nobody_overlaps(street: &Street) {
    let people: Vec<_> = street.walkers().iter().map(Walker::occupant).collect();
    for (index, person) in people.iter().enumerate() {
        let furniture = street
            .layout()
            .furniture
            .iter()
            .map(|piece| piece.occupant());
        for other in people[..index].iter().copied().chain(furniture) {
            assert!(
                other.distance(person.centre) > other.radius + person.radius - 1e-4,
                "{person:?} is in {other:?}"
            );
        }
        assert!(street.layout().clearance(person.centre) > person.radius);
    }
}

/// The most seconds for which someone who means to go somewhere may stay within a metre. The longest that a lone stranger
/// stands on purpose is 15 s at a shop window (`browse` in street.ron; a red light is 13 s). Someone watching takes a
/// shorter hold-up for one more pause, and a longer one for a fault.
const LONGEST_STUCK: usize = 15;
/// The most jolts for each person in a minute. A jolt is a change of over 0.3 m/s in one step, which is nearly 2 g and looks
/// like walking into glass. About ten people are near enough to the camera for it to show. Among them one jolt a minute
/// passes for the jostle of a crowd, where one every few seconds would be seen as the way that people move.
const MOST_JOLTS: f32 = 1.0 / 10.0;

/// What ten minutes of one street came to.
#[derive(Debug, Default)]
struct Tally {
    /// The most steps for which someone who meant to go somewhere stayed within a metre.
    longest_stuck: usize,
    /// A minute, for each person: snaps from one turn into the opposite, and jolts of more than 0.3 m/s.
    wobbles: f32,
    jolts: f32,
    /// The share of all the time that went on strolling, following, sitting, browsing, waiting, crossing, chatting and leaning.
    shares: [f32; 8],
    /// Metres a second.
    strolling_speed: f32,
}

#[test]
fn ten_minutes_of_crowd_have_no_overlaps_jams_or_jitter_and_everything_gets_done() {
    const STEPS: usize = 600 * STEPS_A_SECOND;
    const A_MINUTE_EACH: f32 = 1.0 / 2000.0;
    let mut street = street(1, 200);
    let mut tally = Tally::default();
    let mut anchors: Vec<(Vec2, usize)> = street
        .walkers()
        .iter()
        .map(|walker| (walker.place(), 0))
        .collect();
    let mut last_turns = vec![(0.0_f32, 0); anchors.len()];
    let mut velocities = vec![Vec2::ZERO; anchors.len()];
    let mut doings = vec![0; anchors.len()];
    for step in 0..STEPS {
        let was_green = street.may_cross();
        street.step(catalog(), erratic_player(step));
        if step % 30 == 0 {
            assert_nobody_overlaps(&street);
        }
        for (index, (walker, mind)) in street.walkers.iter().zip(&street.minds).enumerate().skip(1)
        {
            let doing = match mind.task {
                Task::Stroll { .. }
                | Task::Approach { .. }
                | Task::Escape { .. }
                | Task::Controlled => 0,
                Task::Follow => 1,
                Task::Stay { spot } => match street.layout.spots[spot].activity {
                    Activity::Sit => 2,
                    Activity::Browse => 3,
                    Activity::Wait => 4,
                    Activity::LeanBack | Activity::LeanAside => 7,
                },
                Task::Cross { .. } => 5,
                Task::Chat { .. } => 6,
            };
            tally.shares[doing] += 1.0;
            let sets_off = std::mem::replace(&mut doings[index], doing) != 5 && doing == 5;
            assert!(!sets_off || was_green, "someone set off on red");
            if walker.place().distance(anchors[index].0) > 1.0 || walker.facing.is_some() {
                anchors[index] = (walker.place(), step);
            }
            tally.longest_stuck = tally.longest_stuck.max(step - anchors[index].1);
            let turning = (walker.heading(1.0) - walker.heading(0.0)) / STEP_SECONDS;
            if turning.abs() > 0.4 {
                let (last, at) = std::mem::replace(&mut last_turns[index], (turning, step));
                tally.wobbles += A_MINUTE_EACH
                    * f32::from(turning * last < 0.0 && step - at < STEPS_A_SECOND / 6);
            }
            let before = std::mem::replace(&mut velocities[index], walker.velocity());
            tally.jolts +=
                A_MINUTE_EACH * f32::from(step > 0 && walker.velocity().distance(before) > 0.3);
            tally.strolling_speed += if doing == 0 {
                walker.velocity().length()
            } else {
                0.0
            };
        }
    }
    tally.strolling_speed /= tally.shares[0];
    tally.shares = tally.shares.map(|steps| steps / (200 * STEPS) as f32);
    println!("{tally:?}");
    assert!(
        tally.longest_stuck < LONGEST_STUCK * STEPS_A_SECOND && tally.strolling_speed > 0.8,
        "{tally:?}"
    );
    assert!(
        tally.wobbles < 4.0
            && tally.jolts < MOST_JOLTS
            && tally.shares.iter().all(|&share| share > 0.004),
        "{tally:?}"
    );
    let in_the_square = street
        .walkers()
        .iter()
        .filter(|walker| walker.place().x > street.layout.half_size.x)
        .count();
    assert!(
        (5..50).contains(&in_the_square),
        "{in_the_square} are in the square"
    );
}

#[test]
fn the_state_follows_from_the_seed_and_the_inputs() {
    let play = |seed: u32, from: usize| {
        let mut street = street(seed, 30);
        (from..from + 300).for_each(|step| street.step(catalog(), erratic_player(step)));
        street.state_hash()
    };
    assert_eq!(play(0, 0), play(0, 0));
    assert_ne!(play(0, 0), play(1, 0));
    assert_ne!(play(0, 0), play(0, 1));
}

#[test]
fn in_a_large_crowd_those_who_move_seldom_keep_their_pace_and_never_overlap_or_jump() {
    const STEPS: usize = 8 * STEPS_A_SECOND;
    let mut street = street(3, 1000);
    let places = |street: &Street| -> Vec<Vec3> {
        street
            .walkers()
            .iter()
            .map(|walker| walker.position(1.0))
            .collect()
    };
    let mut walked = vec![0.0; 1001];
    for step in 0..STEPS {
        let before = places(&street);
        street.step(catalog(), PlayerIntent::default());
        for ((before, after), walked) in before.into_iter().zip(places(&street)).zip(&mut walked) {
            let metres = before.xz().distance(after.xz());
            assert!(metres < 6.0 * STEP_SECONDS, "someone jumped {metres} m");
            *walked += metres;
        }
        if step % 60 == 0 {
            assert_nobody_overlaps(&street);
        }
    }
    let [near, far] = [0.0..32.0, 60.0..f32::INFINITY].map(|range| {
        let is_in =
            |walker: &Walker| range.contains(&walker.place().distance(street.player().place()));
        let pairs = street.walkers().iter().zip(&walked);
        let mut metres: Vec<f32> = pairs
            .filter(|pair| is_in(pair.0))
            .map(|pair| *pair.1)
            .collect();
        metres.sort_by(f32::total_cmp);
        // The upper quartile is someone who walked all the time.
        metres[metres.len() * 3 / 4]
    });
    assert!(
        near > 6.0 && (far / near - 1.0).abs() < 0.15,
        "{near} m near by, {far} m far off"
    );
}

#[test]
fn a_stranger_is_the_same_person_in_a_crowd_of_any_size() {
    assert_eq!(
        street(5, 8).walkers()[8].character(),
        street(5, 300).walkers()[8].character()
    );
}

#[test]
fn the_street_grows_to_hold_a_large_crowd_and_refuses_one_past_the_limit() {
    // From this size on it only gets longer.
    let mut full = street(2, 2000);
    full.step(catalog(), PlayerIntent::default());
    assert_eq!(full.walkers().len(), 2001);
    assert_nobody_overlaps(&full);
    let refusal = Street::new(
        catalog(),
        2,
        MOST_NPCS + 1,
        full.player().character().clone(),
    )
    .unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "a crowd of 10001 is too large: the street holds at most 10000"
    );
}

#[test]
fn the_stick_sets_the_players_speed_and_the_feet_keep_time() {
    let mut street = Street::new(catalog(), 0, 0, Character::new(catalog())).unwrap();
    for (push, run, speeds) in [
        (0.5, false, 0.6..0.8),
        (1.0, false, 1.2..1.6),
        (9.0, true, 3.4..4.3),
    ] {
        hold(&mut street, Vec2::Y * push, run, 1.5);
        assert!(
            speeds.contains(&street.player().velocity().y),
            "{}",
            street.player().velocity()
        );
    }
    let mut footfalls = 0;
    for _ in 0..4 * STEPS_A_SECOND {
        street.step(
            catalog(),
            PlayerIntent {
                direction: Vec2::Y,
                run: true,
            },
        );
        for happening in street.happenings() {
            if let Happening::Footfall { position, .. } = happening {
                assert!(position.distance(street.player().position(1.0)) < 0.6);
                footfalls += 1;
            }
        }
    }
    assert!(
        (10..=13).contains(&footfalls),
        "{footfalls} steps in four seconds"
    );
    hold(&mut street, Vec2::NAN, true, 1.0);
    assert_eq!(street.player().velocity(), Vec2::ZERO);
}

#[test]
fn the_player_steps_up_the_kerb_and_stops_at_the_houses() {
    let mut street = street(0, 0);
    hold(&mut street, Vec2::Y, true, 20.0);
    let position = street.player().position(1.0);
    let layout = street.layout();
    assert!((position.y - layout.plan.kerb_height).abs() < 1e-4);
    assert!((0.5..1.0).contains(&(layout.half_size().y - position.z)));
}

#[test]
fn whoever_sits_has_their_hips_on_the_seat() {
    let street = street(1, 400);
    let sitters = street
        .walkers
        .iter()
        .zip(&street.minds)
        .filter(|(walker, _)| walker.is_seated());
    let on_seat = sitters.map(|(walker, mind)| {
        let spot = street.layout.spots[mind.spot().unwrap()];
        let hip = walker.transform(1.0).transform_point3(
            walker
                .pose(1.0)
                .placement(walker.skeleton(), Bone::LeftUpperLeg)
                .1,
        );
        let behind = (spot.edge - hip.xz()).dot(spot.outwards);
        let above = hip.y - street.layout.plan.kerb_height - SEAT_HEIGHT;
        assert!(
            (0.04..0.33).contains(&behind) && (0.04..0.16).contains(&above),
            "{behind} m behind the edge, {above} m above"
        );
    });
    assert!(on_seat.count() >= 8);
}

#[test]
fn the_player_can_become_someone_else_on_the_spot() {
    let mut street = street(0, 0);
    let place = street.player().position(1.0);
    let other = Character::npc(catalog(), 4, 4);
    street.recast(catalog(), Street::PLAYER, other.clone());
    assert_eq!(
        (street.player().character(), street.player().position(1.0)),
        (&other, place)
    );
}

#[test]
fn a_camera_is_drawn_in_along_its_line_of_sight_before_it_reaches_a_wall() {
    let layout = Layout::new(catalog(), 0, 0);
    let mut dice = Dice::new(0, 0);
    let mut shortened = 0;
    let mut untouched = 0;
    for _ in 0..2000 {
        let target = Vec3::new(6.0 + 14.0 * dice.signed(), 1.5, 16.0 * dice.signed());
        let wanted = target + Vec3::new(8.0 * dice.signed(), 1.0, 8.0 * dice.signed());
        if layout.clearance(target.xz()) < 0.6 {
            continue;
        }
        let eye = layout.confine_camera(target, wanted);
        let is_clear = |end: Vec3, margin: f32| {
            (0..=200).all(|at| layout.clearance(target.lerp(end, at as f32 / 200.0).xz()) > margin)
        };
        assert!(
            is_clear(eye, 0.4) && (eye - target).angle_between(wanted - target) < 1e-2,
            "{target} {wanted}"
        );
        assert!(
            !is_clear(wanted, 0.55) || eye.abs_diff_eq(wanted, 1e-4),
            "{target} {wanted}"
        );
        *if eye.abs_diff_eq(wanted, 1e-4) {
            &mut untouched
        } else {
            &mut shortened
        } += 1;
    }
    assert!(shortened > 200 && untouched > 200);
}
