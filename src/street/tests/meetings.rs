//! Greetings and hat swaps.

use flaneur_people::catalog::Occasion;

use super::*;
use crate::content::{Feeling, Remark};

/// Stands until someone in a hat comes within reach.
fn meet_someone_in_a_hat(street: &mut Street) -> usize {
    let met = (0..3600).find_map(|_| {
        street.step(catalog(), PlayerIntent::default());
        street
            .within_reach(Street::PLAYER)
            .filter(|&index| street.walkers()[index].has_hat())
    });
    met.expect("someone in a hat passes within a minute")
}

#[test]
fn hats_go_from_head_to_hand_and_fall_freely_on_to_the_other_head() {
    let headwear = |walker: &Walker| {
        let worn = walker.character().worn(catalog());
        worn.into_iter()
            .find(|worn| worn.item.slot == "headwear")
            .map(|worn| (&worn.item.name, worn.dyes))
    };
    let mut street = street(3, 200);
    let mut player = Character::new(catalog());
    player.dress(catalog(), "fedora=mint").unwrap();
    street.recast(catalog(), Street::PLAYER, player);
    let stranger = meet_someone_in_a_hat(&mut street);
    let both =
        |street: &Street| [Street::PLAYER, stranger].map(|who| headwear(&street.walkers()[who]));
    let [mine, theirs] = both(&street);
    assert!(street.swap_hats(catalog(), [Street::PLAYER, stranger]));

    let mut path = Vec::new();
    let mut arms = Vec::new();
    let mut heights_in_flight = Vec::new();
    while street.swapping().is_some() {
        street.step(
            catalog(),
            PlayerIntent {
                direction: Vec2::X,
                run: true,
            },
        );
        let Some(transform) = street.passed_hats(1.0)[0] else {
            continue;
        };
        let hat = transform.transform_point3(crown(street.player().skeleton()));
        let hand = |(who, bone): (usize, Bone)| {
            let walker = &street.walkers()[who];
            walker
                .transform(1.0)
                .transform_point3(walker.pose(1.0).placement(walker.skeleton(), bone).1)
                .distance(hat)
        };
        if both(&street) == [None, None] {
            let nearest = hand((stranger, Bone::LeftHand)).min(hand((stranger, Bone::RightHand)));
            if nearest > 0.32 {
                heights_in_flight.push(hat.y);
            }
        }
        path.push(hat);
        let pose = street.player().pose(1.0);
        arms.push(
            [
                Bone::LeftLowerArm,
                Bone::RightLowerArm,
                Bone::LeftHand,
                Bone::RightHand,
            ]
            .map(|bone| pose.placement(street.player().skeleton(), bone).1),
        );
    }
    for three in arms.windows(3) {
        assert!((0..4).all(|joint| {
            (three[0][joint] + three[2][joint] - 2.0 * three[1][joint]).length() < 0.06
        }));
    }
    // No faster than a throw that stays up for two thirds of a second.
    assert!(
        path.windows(2)
            .all(|pair| pair[0].distance(pair[1]) < 4.5 * STEP_SECONDS)
    );
    let [first, .., last] = heights_in_flight
        .windows(2)
        .map(|pair| (pair[1] - pair[0]) / STEP_SECONDS)
        .collect::<Vec<_>>()[..]
    else {
        panic!("it never left the hand");
    };
    let gravity = (first - last) / ((heights_in_flight.len() - 2) as f32 * STEP_SECONDS);
    assert!((gravity - 9.81).abs() < 1.5, "it falls at {gravity} m/s²");
    assert!(
        path[0].distance(street.walkers()[stranger].eyes()) < 0.2
            && path[path.len() - 1].distance(street.player().eyes()) < 0.2
    );
    assert_eq!(both(&street), [theirs, mine]);
}

#[test]
fn someone_who_is_greeted_from_too_close_steps_back_and_does_not_turn_away() {
    let mut street = street(3, 1);
    let (stranger, here) = (1, street.player().place());
    let layout = street.layout.clone();
    street.start_stroll(stranger, true);
    street.walkers[stranger].spawn_at(&layout, here + 0.7 * Vec2::Y, Vec2::NEG_Y, 0.0);
    street.greet_stranger(Street::PLAYER, stranger);
    street.stage_greeting(stranger, Vec2::X);
    for _ in 0..2 * STEPS_A_SECOND {
        street.step(catalog(), PlayerIntent::default());
        assert!(street.walkers()[stranger].forwards().y < -0.5);
    }
    let apart = street.walkers()[stranger]
        .place()
        .distance(street.player().place());
    assert!((1.0..1.5).contains(&apart), "{apart}");
}

#[test]
fn nobody_answers_a_greeting_with_the_same_gesture() {
    let mut street = street(3, 12);
    let here = street.player().place();
    let (layout, gestures) = (street.layout.clone(), street.gestures.clone());
    let mut seen = std::collections::BTreeSet::new();
    for stranger in 1..=12 {
        street.minds[stranger].mood = 0.9;
        street.start_stroll(stranger, true);
        street.walkers[stranger].spawn_at(&layout, here + 1.3 * Vec2::Y, Vec2::NEG_Y, 0.0);
        street.greet_stranger(Street::PLAYER, stranger);
        (0..STEPS_A_SECOND + 1).for_each(|_| street.step(catalog(), PlayerIntent::default()));
        let greetings = gestures.iter().filter(|(_, gesture)| {
            [Occasion::Greeting, Occasion::GreetingInHat]
                .iter()
                .any(|occasion| gesture.when.contains(occasion))
        });
        for (name, gesture) in
            greetings.filter(|(_, gesture)| street.player().actor.is_making(gesture))
        {
            assert!(!street.walkers[stranger].actor.is_making(gesture), "{name}");
            seen.insert(name.to_string());
        }
        street.walkers[stranger].spawn_at(&layout, here + 9.0 * Vec2::Y, Vec2::Y, 0.0);
        (0..2 * STEPS_A_SECOND).for_each(|_| street.step(catalog(), PlayerIntent::default()));
    }
    assert!(seen.len() >= 2, "{seen:?}");
}

#[test]
fn a_stranger_who_is_greeted_stops_turns_and_answers_as_their_mood_has_it() {
    let mut met = street(3, 200);
    meet_someone_in_a_hat(&mut met);
    for (mood, feeling, remark) in [
        (0.9, Feeling::Delighted, Remark::Hello),
        (0.0, Feeling::Glad, Remark::Hello),
        (-0.4, Feeling::Doubtful, Remark::Query),
        (-0.9, Feeling::Cool, Remark::Grumble),
    ] {
        let mut street = met.clone();
        let stranger = street.greet(Street::PLAYER, None).unwrap();
        street.minds[stranger].mood = mood;
        let mut answers = 0;
        for _ in 0..2 * STEPS_A_SECOND {
            street.step(catalog(), PlayerIntent::default());
            answers += usize::from(street.happenings().contains(&Happening::Voice {
                walker: stranger,
                remark,
            }));
        }
        let walker = &street.walkers()[stranger];
        assert!(
            answers == 1 && walker.feeling() == Some(feeling) && walker.velocity().length() < 0.05
        );
        assert_eq!(walker.attention().unwrap().whom, Some(Street::PLAYER));
        assert!(
            walker
                .forwards()
                .dot((street.player().place() - walker.place()).normalize())
                > 0.9
        );
    }
    let waving = (1..=200).filter(|&stranger| met.temper(stranger).waves);
    assert!((120..180).contains(&waving.count()), "most are glad");
}
