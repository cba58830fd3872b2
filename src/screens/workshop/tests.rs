use std::f32::consts::PI;

use flaneur_people::model::Model;

use crate::action::Input;
use crate::content::GameCatalog;
use crate::lod::{Detail, Level};
use crate::saves::Saves;
use crate::scene::Stage;
use crate::screens::tests::{CATALOG, play, session};
use crate::screens::{PLAYER, ScreenName, Session, SystemRequest};

/// Clicks on the words, wherever they are.
fn click(game: &mut Session, label: &str) {
    let (_, rect) = game
        .drawing()
        .texts()
        .find(|(text, _)| *text == label)
        .unwrap_or_else(|| panic!("no {label}"));
    let place = rect.centre() / game.drawing().size;
    play(
        game,
        &format!("point {} {}; wait 1; press click; wait 1", place.x, place.y),
    );
}

fn shows(game: &Session, words: &str) -> bool {
    game.drawing().texts().any(|(text, _)| text.contains(words))
}

/// The studied person's model, as a worker would grow it.
fn grown(game: &Session) -> Model {
    game.subjects()
        .pop()
        .unwrap()
        .recipe
        .model(PI / 4.0)
        .unwrap()
}

fn painter(saves: Option<Saves>) -> Session {
    let mut game = session(ScreenName::Workshop, 0, saves);
    play(&mut game, "press next-tab 2");
    game
}

#[test]
fn every_view_and_every_version_grows_a_model_of_its_own() {
    let mut game = session(ScreenName::Workshop, 0, None);
    let mut models = vec![grown(&game)];
    play(&mut game, "press up 3");
    for _ in 0..4 {
        play(&mut game, "press left");
        models.push(grown(&game));
    }
    play(&mut game, "press left");
    for view in ["Fronts", "Seams", "Weights", "UVs", "Layers", "Flaws"] {
        click(&mut game, view);
        models.push(grown(&game));
    }
    assert!((1..models.len()).all(|index| !models[..index].contains(&models[index])));
    game.step(&Input::default());
    assert!(shows(&game, "closed, genus 0"));
}

#[test]
fn the_fronts_advance_while_they_are_played() {
    let mut game = session(ScreenName::Workshop, 0, None);
    click(&mut game, "Fronts");
    let counts = [(); 3].map(|()| {
        play(&mut game, "wait 30");
        grown(&game).parts[0].surfaces[0].mesh.triangles.len()
    });
    assert!(counts[0] < counts[1] && counts[1] < counts[2], "{counts:?}");
}

#[test]
fn a_joint_is_turned_on_both_sides_and_theta_stays_fixed_after_leaving() {
    let mut game = session(ScreenName::Workshop, 0, None);
    play(
        &mut game,
        "press up 2; press right 2; press next-tab; press down 4; press right 10",
    );
    let pose = &game.scene(1.0).people[0].pose;
    let arm = flaneur_people::catalog::Bone::LeftUpperArm;
    let [left, right] = [arm, arm.mirrored()].map(|bone| {
        pose.rotations[bone as usize]
            .to_scaled_axis()
            .z
            .to_degrees()
    });
    assert!(
        (left - 30.0).abs() < 0.1 && (right + 30.0).abs() < 0.1,
        "{left}, {right}"
    );
    play(&mut game, "press back");
    assert_eq!(
        (game.screen_name(), game.playtest_tools().detail),
        (ScreenName::Creator, Detail::Fixed(Level::ALL[3]))
    );
}

#[test]
fn a_stranger_is_studied_where_they_stand_and_the_street_goes_on_from_the_same_moment() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = session(ScreenName::Street, 8, Some(Saves::at(folder.path().into())));
    play(&mut game, "wait 20; hold workshop; wait 1");
    let street = game.street().state_hash();
    play(
        &mut game,
        "release workshop; wait 1; press up 5; press right; press report",
    );
    let scene = game.scene(1.0);
    let system_requests = game.take_system_requests();
    let studied = scene.people.last().unwrap();
    let walker = &game.street().walkers()[studied.id.0 as usize];
    assert!(
        scene.stage == Stage::Street
            && studied.id != PLAYER
            && studied.transform == walker.transform(1.0)
    );
    assert!(shows(&game, "--npc 1:"));
    assert_eq!(
        system_requests,
        [SystemRequest::Report(
            walker.character().clone().into(),
            folder.path().join("reports/report-1")
        )]
    );
    play(&mut game, "hold workshop; wait 1");
    assert_eq!(
        (game.screen_name(), game.street().state_hash()),
        (ScreenName::Street, street)
    );
}

#[test]
fn a_stroke_by_mouse_or_by_pad_is_one_step_of_undo_and_outlasts_a_visit_elsewhere() {
    for stroke in [
        "device keyboard; point 0.66 0.33; wait 1; hold click; wait 1; point 0.7 0.36; wait 2; release click; wait 1",
        "press randomise; hold accept; move 0 -1; wait 6; move 0 0; release accept; wait 1; press back",
    ] {
        let mut game = painter(None);
        let blank = game.state_hash();
        let camera = game.scene(1.0).camera;
        play(&mut game, stroke);
        let painted = game.state_hash();
        assert!(
            painted != blank && game.scene(1.0).camera == camera,
            "{stroke}"
        );
        play(&mut game, "press undo");
        assert_eq!(game.state_hash(), blank);
        play(
            &mut game,
            "press redo; press back; press workshop; press next-tab 2",
        );
        assert_eq!(game.state_hash(), painted);
    }
}

#[test]
fn saving_dresses_the_player_and_leaves_one_mod_however_often_it_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut game = painter(Some(saves.clone()));
    play(&mut game, "press save 2; press back");
    assert_eq!(
        game.player()
            .item_in(game.catalog(), "upper body")
            .unwrap()
            .display_name,
        "Painted top 1"
    );
    assert_eq!(saves.mods(), [folder.path().join("mods/painted_top_1")]);
    let later = GameCatalog::with_layers(&saves.mods()).unwrap();
    assert_eq!(later.items.len(), CATALOG.items.len() + 1);
    assert_eq!(
        game.player().look(&later),
        game.player().look(game.catalog())
    );
}

#[test]
fn saving_after_an_undo_goes_over_the_same_painting_and_keeps_edits_to_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::at(folder.path().into());
    let mut game = painter(Some(saves.clone()));
    play(
        &mut game,
        "device keyboard; point 0.66 0.33; wait 1; press click; press save",
    );
    let mod_folder = folder.path().join("mods/painted_top_1");
    let [shape, picture] =
        ["painted_top_1.garment.ron", "painted_top_1_trunk.png"].map(|name| mod_folder.join(name));
    let edited = format!("// Mine.\n{}", std::fs::read_to_string(&shape).unwrap());
    std::fs::write(&shape, &edited).unwrap();
    let painted = std::fs::read(&picture).unwrap();

    play(&mut game, "press undo; press save");
    assert_eq!(saves.mods(), [mod_folder]);
    assert_eq!(std::fs::read_to_string(&shape).unwrap(), edited);
    assert_ne!(std::fs::read(&picture).unwrap(), painted);
}
