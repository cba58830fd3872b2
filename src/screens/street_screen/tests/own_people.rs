//! Residents, a second player, posing for photographs, and the camera of a greeting.

use flaneur_people::catalog::Bone;
use flaneur_people::character::Character;
use glam::Vec3Swizzles;

use super::{shows, street};
use crate::saves::Saves;
use crate::screens::tests::{CATALOG, hat, play, session};
use crate::screens::{PLAYER, ScreenName, Session};

/// A saves folder whose gallery has Odile, in a fez.
fn gallery() -> (tempfile::TempDir, Saves) {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut odile = Character::preset(&CATALOG, "female_black", None).unwrap();
    odile.set_name("Odile");
    odile.dress(&CATALOG, "fez").unwrap();
    saves.save(&mut odile).unwrap();
    (folder, saves)
}

fn names(game: &Session) -> Vec<&str> {
    game.street()
        .walkers()
        .iter()
        .map(|walker| walker.character().name())
        .filter(|name| !name.is_empty())
        .collect()
}

#[test]
fn someone_from_the_gallery_moves_into_the_street_speaks_and_moves_out() {
    let (_folder, saves) = gallery();
    let mut game = session(ScreenName::Creator, 0, Some(saves));
    play(
        &mut game,
        "press previous-tab 2; press down; press accept; press down; press accept; press right 4; press accept; press start",
    );
    assert_eq!((names(&game), game.street().npcs()), (vec!["Odile"], 0));
    play(&mut game, "approach stranger; press greet; wait 50");
    assert!(shows(&game, "Odile"));
    play(&mut game, "hold reseed; wait 70; release reseed");
    assert_eq!((names(&game), game.seed_and_hour().0), (vec!["Odile"], 2));
    play(
        &mut game,
        "press start; press down; press accept; press accept; press start",
    );
    assert!(names(&game).is_empty() && game.settings().residents.is_empty());
}

#[test]
fn a_second_pad_joins_as_someone_from_the_gallery_walks_apart_swaps_with_the_first_and_leaves() {
    let (_folder, saves) = gallery();
    let mut game = session(ScreenName::Street, 0, Some(saves));
    play(&mut game, "second press start; wait 1");
    assert!(shows(&game, "Odile") && game.scene(1.0).second_view.is_some());
    play(&mut game, "second press accept; wait 5");
    let places = |game: &Session| [0, 1].map(|who| game.street().walkers()[who].place());
    let before = places(&game);
    play(
        &mut game,
        "second move 0 1; wait 40; second move 0 0; wait 30",
    );
    let after = places(&game);
    assert!(after[0] == before[0] && after[1].distance(before[1]) > 0.5);

    play(&mut game, "second press interact; wait 60");
    assert!(
        game.scene(1.0).second_view.is_none(),
        "their swap has the whole window"
    );
    play(&mut game, "second move 0 0; wait 400");
    assert_eq!(
        [0, 1].map(|who| hat(game.street().walkers()[who].character())),
        [Some("fez"), None]
    );
    assert!(game.scene(1.0).second_view.is_some());
    play(&mut game, "second press start; wait 1");
    assert!(game.scene(1.0).second_view.is_none() && game.activity() == "walking");
}

#[test]
fn posing_for_a_photograph_changes_the_picture_and_not_the_street() {
    let mut game = street(60);
    play(&mut game, "wait 5; press photo; wait 60");
    let (before, hash) = (game.scene(1.0), game.state_hash());
    play(
        &mut game,
        "press undo; press down; press right 9; press down; press right 3; press down; press right 2; wait 60",
    );
    let posed = game.scene(1.0);
    let changed = before
        .people
        .iter()
        .zip(&posed.people)
        .filter(|(was, is)| was.expression != is.expression && was.pose != is.pose);
    assert!(changed.count() > 5);
    let player = posed
        .people
        .iter()
        .find(|person| person.id == PLAYER)
        .unwrap();
    let to_camera = (posed.camera.eye - glam::Vec3::from(player.transform.translation))
        .xz()
        .normalize();
    assert!(player.transform.matrix3.z_axis.xz().dot(to_camera) > 0.99);
    assert!(player.look_at.unwrap().distance(posed.camera.eye) < 0.3);
    play(&mut game, "press down; press accept");
    assert_eq!(
        (game.state_hash(), game.scene(1.0).people),
        (hash, before.people)
    );
}

#[test]
fn a_greeting_is_seen_with_both_faces_in_frame_until_the_player_moves() {
    let mut game = street(60);
    play(&mut game, "approach stranger; wait 1; press greet");
    let stranger = game.street().within_reach(0).unwrap();
    play(&mut game, "wait 110");
    let camera = game.scene(1.0).camera;
    for who in [0, stranger] {
        let head = game.street().walkers()[who].between_the_eyes();
        let seen = camera
            .view_projection(16.0 / 9.0)
            .project_point3(head.translation.into());
        let facing = head
            .matrix3
            .z_axis
            .dot((glam::Vec3A::from(camera.eye) - head.translation).normalize());
        assert!(
            seen.xy().abs().max_element() < 0.8 && facing > 0.4,
            "{who}: {seen} {facing}"
        );
    }
    play(&mut game, "move 0 1; wait 60");
    assert!(game.scene(1.0).camera.fov_y > camera.fov_y + 0.1);
}

#[test]
fn a_player_greets_with_the_hand_that_is_further_from_the_camera() {
    for turn in [-1, 1] {
        let mut game = street(60);
        play(
            &mut game,
            &format!("approach stranger; look {turn} 0; wait 12; look 0 0; press greet; wait 60"),
        );
        let eye = game.scene(1.0).camera.eye;
        let player = game.street().player();
        let pose = player.pose(1.0);
        let [lower, raised] = {
            let mut hands = [Bone::LeftHand, Bone::RightHand]
                .map(|hand| pose.placement(player.skeleton(), hand).1);
            hands.sort_by(|a, b| a.y.total_cmp(&b.y));
            hands.map(|hand| {
                player
                    .transform(1.0)
                    .transform_point3(hand.with_y(0.0).with_z(0.0))
            })
        };
        assert!(raised.distance(eye) > lower.distance(eye), "{turn}");
    }
}

#[test]
fn a_swap_that_is_asked_for_at_a_run_is_still_seen_from_the_side() {
    let mut game = street(60);
    for _ in 0..6 {
        play(
            &mut game,
            "hold run; move 0.3 1; wait 90; approach hat; press interact; move 0 0; wait 200",
        );
        let pair = game.street().swapping().unwrap();
        let [here, there] = pair.map(|who| game.street().walkers()[who].place());
        let camera = game.scene(1.0).camera;
        assert!(
            (there - here)
                .normalize()
                .dot((camera.target - camera.eye).xz().normalize())
                .abs()
                < 0.75
        );
        play(&mut game, "wait 300");
    }
}
