//! The person watches the camera and reacts, and keeps still the feature that is being edited.

use flaneur_people::catalog::FaceShape::{self, *};

use super::*;
use crate::scene::Placed;

impl Rig {
    /// The person in each of so many steps.
    fn film(&mut self, steps: usize) -> Vec<Placed> {
        let step = |_| self.play("wait 1").creator.scene(1.0).people.remove(0);
        (0..steps).map(step).collect()
    }
}

/// The greatest weight that any of the shapes reaches.
fn peak(film: &[Placed], shapes: &[FaceShape]) -> f32 {
    let weights = |person: &Placed| {
        shapes
            .iter()
            .map(|&shape| person.expression[shape])
            .collect::<Vec<_>>()
    };
    film.iter().flat_map(weights).fold(0.0, f32::max)
}

const SMILE: [FaceShape; 2] = [MouthSmileLeft, MouthSmileRight];

#[test]
fn they_look_up_at_a_new_hat_and_then_smile_at_the_camera() {
    let mut rig = Rig::new(None);
    rig.open(Page::Hair, "Hat").play("wait 90");
    let eyes = rig.creator.preview.posed.point(Bone::Head, Vec3::Z * 0.07);
    let before = rig.film(1);
    rig.creator.character.wear(&CATALOG, "cap").unwrap();
    let film = rig.film(110);
    let way = |step: usize| (film[step].look_at.unwrap() - eyes).normalize();
    let camera = rig.creator.scene(1.0).camera.eye - eyes;
    assert!(way(25).y > 0.35, "{}", way(25));
    assert!(way(109).angle_between(camera).to_degrees() < 7.0);
    assert!(peak(&before, &SMILE) < 0.35 && peak(&film, &SMILE) > 0.48);
}

#[test]
fn a_slider_at_its_end_alarms_them_and_an_undo_relieves_them() {
    let mut rig = Rig::new(None);
    rig.open(Page::Body, "Build");
    let mut after = |value| {
        let character = &mut rig.creator.character;
        character.set_slider(&CATALOG, "height", value).unwrap();
        peak(&rig.film(40), &[EyeWideLeft, EyeWideRight])
    };
    assert!(after(0.7) < 0.3 && after(1.0) > 0.7);
    assert!(peak(&rig.play("press undo").film(40), &[CheekPuff]) > 0.2);
}

#[test]
fn a_save_gets_a_wink() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(Some(Saves::at(folder.path().into())));
    let is_wink = |person: &Placed| {
        (person.expression[EyeBlinkLeft] - person.expression[EyeBlinkRight]).abs() > 0.8
    };
    assert!(rig.play("press save").film(60).iter().any(is_wink));
}

#[test]
fn the_feature_in_hand_keeps_still_while_the_rest_of_the_face_reacts() {
    let eyes = [EyeBlinkLeft, EyeSquintLeft, EyeWideLeft, BrowInnerUp];
    let mouth = [JawOpen, MouthSmileLeft, MouthFrownLeft, MouthStretchLeft];
    for (section, still, free) in [("Eyes", eyes, mouth), ("Mouth", mouth, eyes)] {
        let mut rig = Rig::new(None);
        rig.open(Page::Face, section).play("wait 60");
        let mut film = Vec::new();
        for way in [1, -1, 1, -1, 1] {
            rig.play(&format!("move {way} 0; wait 110; move 0 0"));
            film.extend(rig.film(40));
        }
        assert!(
            peak(&film, &still) < 0.01 && peak(&film, &free) > 0.2,
            "{section}"
        );
        let head = |pose: &flaneur_people::motion::Pose| pose.rotations[Bone::Head as usize];
        let drawn = head(&film[film.len() - 1].pose);
        assert!(drawn.abs_diff_eq(head(&rig.creator.preview.posed.pose), 1e-4));
    }
}
