//! Faces in the street, the line-up and the portrait.

use flaneur_people::catalog::{Expression, FaceShape};
use glam::Vec3;

use super::*;
use crate::content::Remark;
use crate::scene::{Camera, PersonId, Placed};
use crate::street::PlayerIntent;

fn placed(game: &Session, walker: usize) -> Placed {
    let mut people = game.scene(1.0).people.into_iter();
    people
        .find(|person| person.id == PersonId(walker as u32))
        .unwrap()
}

fn smile(person: &Placed) -> f32 {
    person.expression[FaceShape::MouthSmileLeft].max(person.expression[FaceShape::MouthSmileRight])
}

#[test]
fn someone_greeted_close_up_looks_at_the_player_mouths_their_answer_and_is_glad_or_is_not() {
    let mut tempers = Vec::new();
    for seed in 1..=8 {
        let setup = crate::screens::Setup {
            screen: ScreenName::Street,
            seed,
            npcs: 30,
            player: Character::new(&CATALOG),
        };
        let mut game = Session::new(Arc::clone(&CATALOG), setup, None).unwrap();
        play(&mut game, "wait 1; approach stranger");
        let stranger = game.street().within_reach(0).unwrap();
        play(&mut game, "press inspect; wait 120; press accept");
        let is_glad = CATALOG.manners.temper(game.street().mood(stranger)).waves;
        let remark = (0..60).find_map(|_| {
            play(&mut game, "wait 1");
            game.take_cues().into_iter().find_map(|cue| match cue {
                Cue::Voice { place, remark, .. } => place.map(|_| remark),
                _ => None,
            })
        });
        assert_eq!(remark == Some(Remark::Hello), is_glad);

        let person = placed(&game, stranger);
        let eyes = game.street().walkers()[stranger].eyes();
        let [looked, player] = [person.look_at.unwrap(), game.street().player().eyes()];
        assert!((looked - eyes).angle_between(player - eyes).to_degrees() < 10.0);
        // The o of hello lasts from 0.22 s to 0.37 s.
        play(&mut game, "wait 17");
        let rounding = placed(&game, stranger).expression[FaceShape::MouthPucker];
        assert_eq!(rounding > 0.5, is_glad, "{rounding}");
        play(&mut game, "wait 40");
        let smile = smile(&placed(&game, stranger));
        assert!(if is_glad { smile > 0.5 } else { smile < 0.2 }, "{smile}");
        assert_eq!(game.activity(), "inspecting");
        tempers.push(is_glad);
    }
    assert!(tempers.contains(&true) && tempers.contains(&false));
}

#[test]
fn only_near_faces_live_and_they_never_reach_the_simulation() {
    let mut game = street(1000);
    let mut faceless = game.street().clone();
    for _ in 0..30 {
        play(&mut game, "wait 1");
        faceless.step(&CATALOG, PlayerIntent::default());
    }
    assert_eq!(game.state_hash(), faceless.state_hash());
    let scene = game.scene(1.0);
    let Camera { eye, .. } = scene.camera;
    let between = |least: f32, most: f32| {
        let distance =
            move |person: &Placed| eye.distance(Vec3::from(person.transform.translation));
        let people = scene.people.iter().filter(|person| !person.is_prop);
        let found: Vec<_> = people
            .filter(|person| (least..most).contains(&distance(person)))
            .collect();
        assert!(!found.is_empty());
        found.into_iter()
    };
    assert!(between(0.0, 10.0).all(|person| person.look_at.is_some()));
    assert!(
        between(60.0, 999.0)
            .all(|person| person.look_at.is_none() && person.expression == Expression::NEUTRAL)
    );
    assert!(
        between(0.0, 30.0).any(|person| person.expression[FaceShape::JawOpen] > 0.1),
        "someone talks"
    );
}

#[test]
fn the_line_up_blinks_one_by_one_and_the_portrait_frets_as_time_runs_out() {
    let mut game = session(ScreenName::Lineup, 0, None);
    let mut shut = Vec::new();
    for _ in 0..300 {
        play(&mut game, "wait 1");
        let people = game.scene(1.0).people;
        let is_shut = |person: &&Placed| person.expression[FaceShape::EyeBlinkLeft] > 0.9;
        shut.push(people.iter().filter(is_shut).count());
    }
    assert!(
        shut.iter().sum::<usize>() > 50 && shut.iter().all(|&count| count < 6),
        "{shut:?}"
    );

    let mut game = street(5);
    let mut brows_after = |script| {
        play(&mut game, script);
        game.scene(1.0).inset.unwrap().person.expression[FaceShape::BrowInnerUp]
    };
    assert!(brows_after("press seek; wait 60") < 0.3 && brows_after("wait 4000") > 0.45);
}
