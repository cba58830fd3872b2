use glam::{Affine3A, Vec3, Vec3Swizzles};

use crate::catalog::{Bone, Side, Slot};
use crate::character::Look;
use crate::model::Model;
use crate::model::tests::{catalog, look};
use crate::motion::{Actor, Clip, Equipment, Gait, Pose, Seat, Style, Track};

fn people(items: &[&str]) -> [Look; 3] {
    [
        ("male_white", "muscular"),
        ("female_asian", "skinny"),
        ("female_black", "fat"),
    ]
    .map(|(preset, figure)| look(preset, figure, items))
}

/// The vertices of the part in a slot, in a pose.
fn posed(model: &Model, slot: &str, pose: &Pose) -> Vec<Vec3> {
    let bones = pose.skinning(&model.skeleton);
    let part = model
        .parts
        .iter()
        .find(|part| part.slot.as_deref() == Some(slot))
        .unwrap();
    let vertices = part
        .surfaces
        .iter()
        .flat_map(|surface| &surface.mesh.vertices);
    vertices
        .map(|vertex| bones[usize::from(vertex.joints[0])].transform_point3(vertex.position))
        .collect()
}

fn lowest(points: Vec<Vec3>) -> Vec3 {
    points
        .into_iter()
        .min_by(|a, b| a.y.total_cmp(&b.y))
        .unwrap()
}

#[test]
fn a_stick_is_planted_for_over_half_of_a_stride_and_does_not_slide() {
    for look in people(&["walking_stick"]) {
        let model = Model::grow(catalog(), &look, 1.0).unwrap();
        let walk = Clip::named(catalog(), "walk", &look).unwrap();
        let step = walk.seconds / (walk.poses.len() - 1) as f32;
        let tips: Vec<Vec3> = (0..)
            .zip(&walk.poses)
            .map(|(key, pose)| {
                lowest(posed(&model, Slot::AID, pose)) + Vec3::Z * walk.speed * step * key as f32
            })
            .collect();
        assert!(tips.iter().all(|tip| tip.y > -0.012));
        let planted: Vec<Vec3> = tips.into_iter().filter(|tip| tip.y < 0.002).collect();
        assert!(2 * planted.len() > walk.poses.len(), "{}", planted.len());
        // The lowest point rolls across a foot that is 34 mm wide.
        let stays = |at: &Vec3| {
            planted
                .iter()
                .filter(|tip| tip.xz().distance(at.xz()) < 0.04)
                .count()
        };
        assert!(2 * planted.iter().map(stays).max().unwrap() > walk.poses.len());
    }
}

#[test]
fn a_wheelchair_stands_on_the_ground_in_any_clip_and_rolls_without_slipping() {
    for look in people(&["wheelchair"]) {
        let model = Model::grow(catalog(), &look, 0.3).unwrap();
        for name in ["idle", "run", "jump", "disco", "lounge", "turn left"] {
            for pose in Clip::named(catalog(), name, &look)
                .unwrap()
                .poses
                .iter()
                .step_by(7)
            {
                let height = lowest(posed(&model, Slot::AID, pose)).y;
                assert!(height.abs() < 0.004, "{height} in {name}");
            }
        }
        let walk = Clip::named(catalog(), "walk", &look).unwrap();
        let step = walk.seconds / (walk.poses.len() - 1) as f32;
        let on_wheel = |pose: &Pose| pose.skinning(&model.skeleton)[Bone::LeftWheel as usize];
        let mut pushing = 0;
        for pair in walk.poses.windows(2) {
            let rolled = Affine3A::from_translation(Vec3::Z * walk.speed * step)
                * on_wheel(&pair[1])
                * on_wheel(&pair[0]).inverse();
            let touching = pair[0]
                .placement(&model.skeleton, Bone::LeftWheel)
                .1
                .with_y(0.0);
            assert!(rolled.transform_point3(touching).distance(touching) < 0.1 * walk.speed * step);
            let [before, after] =
                [0, 1].map(|key| pair[key].placement(&model.skeleton, Bone::LeftProp).1);
            pushing += usize::from(
                rolled
                    .transform_point3(before)
                    .distance(after + Vec3::Z * walk.speed * step)
                    < 0.15 * walk.speed * step,
            );
        }
        // A hand goes with its rim for about 72° of each 240.
        assert!(
            (0.22..0.4).contains(&(pushing as f32 / walk.poses.len() as f32)),
            "{pushing}"
        );
    }
}

#[test]
fn every_prop_is_in_the_hand_and_clear_of_the_ground() {
    for item in catalog().items_in(Slot::PROP) {
        let look = look("female_asian", "average", &[&item.name]);
        let model = Model::grow(catalog(), &look, 0.8).unwrap();
        for pose in Clip::named(catalog(), "walk", &look)
            .unwrap()
            .poses
            .iter()
            .step_by(10)
        {
            let points = posed(&model, Slot::PROP, pose);
            let knuckle = pose.placement(&model.skeleton, Bone::LeftMiddleProximal).1;
            assert!(
                points.iter().any(|point| point.distance(knuckle) < 0.1),
                "{}",
                item.name
            );
            assert!(lowest(points).y > 0.02, "{}", item.name);
        }
    }
}

#[test]
fn a_wave_passes_to_the_empty_hand_and_a_stick_to_the_hand_that_a_prop_leaves() {
    let mut look = look("male_white", "average", &["walking_stick"]);
    let skeleton = Model::grow(catalog(), &look, 1.0).unwrap().skeleton;
    let mut actor = Actor::new(Gait::standing(&skeleton, Style::PLAIN))
        .equipped(&Equipment::of(catalog(), &look));
    actor.begin(
        Track::Remark,
        catalog().gestures.named("wave").unwrap(),
        2.0,
    );
    (0..10).for_each(|_| actor.idle(&skeleton, 0.1));
    let [left, right] = [Bone::LeftHand, Bone::RightHand]
        .map(|hand| actor.pose(&skeleton, 1.0).placement(&skeleton, hand).1.y);
    assert!(left > 1.45 && right < 1.1, "{left} {right}");

    let mut cup = look.worn.last().unwrap().clone();
    cup.mesh = "cup.prop.ron#right".into();
    look.worn.insert(0, cup);
    assert_eq!(
        Equipment::of(catalog(), &look).aid(),
        Some(crate::motion::Aid::Stick(Side::Left))
    );
}

#[test]
fn a_sitter_s_luggage_stands_under_the_level_of_the_seat() {
    for item in ["suitcase", "shopping_bag"] {
        for look in people(&[item]) {
            let model = Model::grow(catalog(), &look, 1.0).unwrap();
            let skeleton = &model.skeleton;
            let mut actor = Actor::new(Gait::standing(skeleton, Style::PLAIN))
                .equipped(&Equipment::of(catalog(), &look));
            actor.gait_mut().sit(Some(Seat::new(0.45, 0.7)));
            (0..30).for_each(|_| actor.idle(skeleton, 0.1));
            let floor = lowest(posed(&model, Slot::PROP, &actor.pose(skeleton, 1.0))).y;
            assert!((-0.04..0.1).contains(&floor), "{item}: {floor}");
        }
    }
}

#[test]
fn a_runner_s_wrist_stays_nearly_straight_whatever_they_carry() {
    for prop in ["phone", "cup", "book", "shopping_bag", "flowers"] {
        let look = look("female_white", "average", &[prop]);
        let along = Model::bare(catalog(), &look, 1.0)
            .unwrap()
            .skeleton
            .arm_axes()
            .0;
        for pose in &Clip::named(catalog(), "run", &look).unwrap().poses {
            let bend = (pose.rotations[Bone::LeftHand as usize] * along).angle_between(along);
            assert!(bend.to_degrees() < 30.0, "{prop}: {}", bend.to_degrees());
        }
    }
}

#[test]
fn a_prop_s_file_is_found_in_any_letter_case() {
    let mut look = look("male_white", "average", &["cup"]);
    look.worn
        .iter_mut()
        .for_each(|item| item.mesh.make_ascii_uppercase());
    assert!(!Equipment::of(catalog(), &look).is_free(Side::Left));
}

#[test]
fn a_hat_is_tipped_by_its_brim_however_broad_that_is() {
    for hat in ["bowler", "cap", "fedora", "sun_hat", "sombrero"] {
        for look in people(&[hat]) {
            let model = Model::grow(catalog(), &look, 0.3).unwrap();
            let pose = Clip::named(catalog(), "tip hat", &look).unwrap().at(1.1);
            let points = posed(&model, Slot::HEADWEAR, &pose);
            let gap = |bone: Bone| {
                let joint = pose.placement(&model.skeleton, bone).1;
                points
                    .iter()
                    .map(|point| point.distance(joint))
                    .fold(f32::MAX, f32::min)
            };
            let [finger, wrist] = [Bone::RightIndexDistal, Bone::RightHand].map(gap);
            assert!(finger < 0.04 && wrist > 0.07, "{hat}: {finger}, {wrist}");
        }
    }
}

#[test]
fn a_tipped_hat_leaves_the_head_and_a_turban_stays() {
    for (hat, rises) in [("fedora", 0.03..0.12), ("turban", -1e-4..1e-4)] {
        let look = look("male_white", "average", &[hat]);
        let model = Model::grow(catalog(), &look, 1.0).unwrap();
        let tipped = Clip::named(catalog(), "tip hat", &look).unwrap().at(1.1);
        let mut level = Pose::REST;
        level.rotations[Bone::Hat as usize] = tipped.rotations[Bone::Hat as usize];
        let height = |pose: &Pose| {
            let points = posed(&model, Slot::HEADWEAR, pose);
            points.iter().sum::<Vec3>().y / points.len() as f32
        };
        let rise = height(&level) - height(&Pose::REST);
        assert!(rises.contains(&rise), "{hat}: {rise}");
    }
}

#[test]
fn a_bag_hangs_outside_the_knee_of_someone_who_stands_with_feet_apart() {
    for look in people(&["shopping_bag"]) {
        let model = Model::grow(catalog(), &look, 0.5).unwrap();
        let skeleton = &model.skeleton;
        for name in [
            "at ease",
            "hand on hip",
            "hands on hips",
            "planted",
            "slouch",
        ] {
            for pose in Clip::named(catalog(), name, &look)
                .unwrap()
                .poses
                .iter()
                .step_by(10)
            {
                let (_, grip) = pose.placement(skeleton, Bone::LeftProp);
                let (_, knee) = pose.placement(skeleton, Bone::LeftLowerLeg);
                let bag = posed(&model, Slot::PROP, pose);
                let axis = (bag.iter().sum::<Vec3>() / bag.len() as f32 - grip).normalize();
                let apart = (knee - grip).reject_from_normalized(axis).length();
                // Half the bag's thickness, and the radius of a knee.
                assert!(apart > 0.052 + 0.055, "{name}: {apart}");
            }
        }
    }
}
