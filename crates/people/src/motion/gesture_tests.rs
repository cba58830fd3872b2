//! Gestures over a gait.

use glam::Vec3;

use super::tests::{STEP, assert_within, skeletons};
use super::*;
use crate::catalog::Bone;

#[test]
fn jumping_sitting_looking_and_every_gesture_blend_without_a_pop() {
    let gestures = crate::catalog::Catalog::built_in().unwrap().gestures;
    for skeleton in &skeletons() {
        let mut actor = Actor::new(Gait::standing(skeleton, Style::PLAIN));
        let mut frames = Vec::new();
        let mut highest = 0.0_f32;
        for (turn, (name, gesture)) in gestures
            .iter()
            .filter(|(_, gesture)| !gesture.needs_target())
            .enumerate()
        {
            // Each cuts in on the last, and is let go of before the next.
            actor.begin(Track::Remark, gesture, 1.0);
            actor.look((turn % 2 == 0).then_some(Vec3::X));
            actor.gait_mut().sit((turn % 5 == 1).then_some(Seat {
                height: 0.42,
                depth: 0.7,
            }));
            if turn % 5 == 4 {
                assert!(actor.gait_mut().jump());
            }
            for _ in 0..72 {
                actor.idle(skeleton, STEP);
                let pose = actor.pose(skeleton, 1.0);
                let joints = [
                    Bone::Head,
                    Bone::LeftLowerArm,
                    Bone::RightLowerArm,
                    Bone::LeftMiddleDistal,
                    Bone::RightMiddleDistal,
                    Bone::LeftFoot,
                ];
                frames.push((name, joints.map(|bone| pose.placement(skeleton, bone).1)));
                highest = highest.max(pose.hips.y);
            }
        }
        let jolts = frames.windows(3).enumerate().flat_map(|(frame, three)| {
            let jolt = |joint: usize| {
                (three[0].1[joint] + three[2].1[joint] - 2.0 * three[1].1[joint]).length()
            };
            (0..6).map(move |joint| (three[1].0, frame % 72, joint, jolt(joint)))
        });
        let pops: Vec<_> = jolts
            .filter(|&(.., jolt)| jolt.is_nan() || jolt > 0.06)
            .collect();
        assert!(
            pops.is_empty(),
            "gestures, frames, joints and metres: {pops:.3?}"
        );
        assert_within("the height of a jump", highest, 0.3..=0.4);
    }
}

#[test]
fn a_coat_holds_a_hand_off_the_hip_and_a_long_skirt_narrows_a_stance() {
    let catalog = &crate::catalog::Catalog::built_in().unwrap();
    let place = |item: &str, bone: Bone| {
        let mut person =
            crate::character::Character::preset(catalog, "female_white", None).unwrap();
        person.dress(catalog, item).unwrap();
        let look = person.look(catalog);
        let body = crate::body::Body::new(&catalog.shapes, &look.weights);
        let pose = Clip::named(catalog, "hands on hips", &look)
            .unwrap()
            .at(2.0);
        let [left, right] =
            [bone, bone.mirrored()].map(|bone| pose.placement(body.skeleton(), bone).1);
        left.distance(right)
    };
    let wider = place("duffle_coat", Bone::LeftHand) - place("t_shirt", Bone::LeftHand);
    assert_within("a coat's metres", wider, 0.04..=0.07);
    assert!(place("kimono", Bone::LeftFoot) < place("t_shirt", Bone::LeftFoot) - 0.06);
}

#[test]
fn a_spare_hand_rests_on_the_hip_of_someone_who_stands_and_swings_on_a_walk() {
    let gestures = crate::catalog::Catalog::built_in().unwrap().gestures;
    let [skeleton, ..] = &skeletons();
    let wrist_height = |speed: f32| {
        let mut actor = Actor::new(Gait::under_way(skeleton, Style::PLAIN, speed));
        actor.begin(Track::Remark, gestures.named("scratch head").unwrap(), 2.0);
        let travel = Travel {
            shift: Vec3::Z * speed * STEP,
            turn: 0.0,
        };
        for _ in 0..70 {
            actor.advance(skeleton, travel, STEP, |_| 0.0);
        }
        let pose = actor.pose(skeleton, 1.0);
        assert_eq!(
            actor.between_the_eyes(skeleton, 1.0),
            pose.between_the_eyes(skeleton)
        );
        pose.placement(skeleton, Bone::LeftHand).1.y - pose.placement(skeleton, Bone::Hips).1.y
    };
    assert!(wrist_height(0.0) > 0.05 && wrist_height(1.3) < 0.0);
}

#[test]
fn a_gesture_with_feet_stands_alike_over_any_stance_and_leaves_a_sitter_s_hips_alone() {
    let [skeleton, ..] = &skeletons();
    let gestures = crate::catalog::Catalog::built_in().unwrap().gestures;
    let hips = |stance: Option<&str>, remark: Option<&str>, seat: Option<Seat>| {
        let mut actor = Actor::new(Gait::standing(skeleton, Style::PLAIN));
        actor.gait_mut().sit(seat);
        for (track, name) in [(Track::Posture, stance), (Track::Remark, remark)] {
            if let Some(name) = name {
                actor.begin(track, gestures.named(name).unwrap(), f32::INFINITY);
            }
            (0..180).for_each(|_| actor.idle(skeleton, STEP));
        }
        actor.pose(skeleton, 1.0).hips.with_y(0.0)
    };
    let alone = hips(None, Some("wave"), None);
    assert!(alone.distance(hips(Some("hand on hip"), Some("wave"), None)) < 0.001);
    let bench = Some(Seat::new(0.45, 0.7));
    assert!(hips(None, None, bench).distance(hips(None, Some("wave"), bench)) < 0.001);
}

#[test]
fn someone_with_a_stick_waves_with_a_phone_in_the_hand_but_not_with_a_cup() {
    let catalog = crate::catalog::Catalog::built_in().unwrap();
    let [skeleton, ..] = &skeletons();
    let waves = ["phone", "cup"].map(|prop| {
        let mut person = crate::character::Character::new(&catalog);
        for item in ["walking_stick", prop] {
            person.wear(&catalog, item).unwrap();
        }
        let mut actor = Actor::new(Gait::standing(skeleton, Style::PLAIN))
            .equipped(&Equipment::of(&catalog, &person.look(&catalog)));
        actor.begin(Track::Remark, catalog.gestures.named("wave").unwrap(), 2.0);
        (0..60).for_each(|_| actor.idle(skeleton, STEP));
        let pose = actor.pose(skeleton, 1.0);
        let shoulder = skeleton.joint(Bone::LeftUpperArm).y;
        [Bone::LeftHand, Bone::RightHand]
            .iter()
            .any(|&hand| pose.placement(skeleton, hand).1.y > shoulder)
    });
    assert_eq!(waves, [true, false]);
}
