//! Skeletons and rest poses, and what clips made for other people do with them.

use std::fs;

use glam::Vec3;
use serde_json::Value;

use crate::glb::{Glb, index, list};
use crate::{export, exported};

fn farthest(one: &[Vec3], other: &[Vec3]) -> f32 {
    one.iter()
        .zip(other)
        .map(|(a, b)| a.distance(*b))
        .fold(0.0, f32::max)
}

#[test]
fn every_rig_and_rest_pose_gives_the_same_walk() {
    let file = |options: &str| {
        Glb::read(&exported(&format!(
            "--preset female_asian --theta 0.8 {options}"
        )))
    };
    let plain = file("--rig humanoid");
    assert_eq!(
        plain.json["nodes"][0]["children"],
        Value::from([plain.node("Hips")])
    );
    assert_eq!(plain.node("Root"), 0);
    let wanted = plain.posed(plain.clip("walk"), 8);
    for (options, arm, hand, slope) in [
        ("--rest t", "LeftUpperArm", "LeftHand", 0.0),
        ("--rig mixamo", "LeftArm", "LeftHand", 0.0),
        (
            "--rig mixamorig --rest a",
            "mixamorig:LeftArm",
            "mixamorig:LeftHand",
            -1.0,
        ),
    ] {
        let file = file(options);
        let world = file.world(&Value::Null, 0);
        let along = world[file.node(hand)].w_axis - world[file.node(arm)].w_axis;
        assert!(
            (along.y / along.x - slope).abs() < 0.02,
            "{options}: {along}"
        );
        // Skinning a raised arm down again is not exact where the clip's arm is not the grown one.
        let error = farthest(&wanted, &file.posed(file.clip("walk"), 8));
        assert!(error < 0.03, "{options}: {error} m");
    }
}

#[test]
fn mixamo_s_joints_have_y_along_the_bone_and_its_hips_are_at_its_own_height() {
    let file = Glb::read(&exported(
        "--preset female_asian --bare --theta 1.5 --rig mixamorig",
    ));
    let offset = |name: &str| {
        let node = &file.json["nodes"][file.node(&format!("mixamorig:{name}"))];
        serde_json::from_value::<Vec3>(node["translation"].clone()).unwrap()
    };
    assert!((offset("Hips").y - 104.3).abs() < 0.01);
    for name in [
        "LeftForeArm",
        "RightHand",
        "LeftHandIndex2",
        "RightHandPinky4",
        "LeftLeg",
        "RightFoot",
        "HeadTop_End",
    ] {
        assert!(
            offset(name).normalize().y > 0.98,
            "{name}: {}",
            offset(name)
        );
    }
}

#[test]
fn with_only_the_legs_driven_a_skirt_stays_ahead_of_the_knee() {
    let file = Glb::read(&exported(
        "--preset female_white --wear maxi_skirt --theta 0.4",
    ));
    let run = file.keeping("run", |name| name == "Hips" || name.ends_with("Leg"));
    for key in (0..24).step_by(3) {
        let knee = file.world(&run, key)[file.node("LeftLowerLeg")]
            .w_axis
            .truncate();
        let cloth = file
            .part("maxi_skirt", &run, key)
            .into_iter()
            .map(|point| point - knee);
        let ahead = cloth
            .filter(|offset| offset.x.hypot(offset.y) < 0.08)
            .map(|offset| offset.z);
        // A knee's radius.
        assert!(ahead.fold(f32::MIN, f32::max) > 0.05, "key {key}");
    }
}

#[test]
fn a_coarse_skirt_has_cloth_that_goes_with_the_leg_inside_the_knee() {
    for options in ["--theta 0.5", "--extra"] {
        let file = Glb::read(&exported(&format!(
            "--preset female_white --wear pencil_skirt {options}"
        )));
        let knee = file.world(&Value::Null, 0)[file.node("LeftLowerLeg")].w_axis;
        let moves = file
            .posed(&Value::Null, 0)
            .into_iter()
            .zip(file.posed(file.clip("walk"), 0));
        // A knee is 0.05 m in radius, and a heel strike takes this one over 0.1 m forward.
        let inside = moves.filter(|(at, _)| {
            (0.01..0.04).contains(&at.x)
                && at.z > knee.z + 0.06
                && (at.y - knee.y - 0.07).abs() < 0.06
        });
        assert!(
            inside.map(|(from, to)| to.z - from.z).fold(0.0, f32::max) > 0.08,
            "{options}"
        );
    }
}

#[test]
fn a_wheelchair_stands_behind_its_user_at_rest_and_under_them_in_their_clips() {
    let file = Glb::read(&exported("--wear wheelchair --theta 0.8"));
    let bounds = |clip: &Value| {
        let points = file.part("wheelchair", clip, 3).into_iter();
        points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
            (low.min(point), high.max(point))
        })
    };
    let (low, high) = bounds(&Value::Null);
    assert!(low.y.abs() < 0.02 && high.z < -0.15, "{low} to {high}");
    let (low, high) = bounds(file.clip("walk"));
    let hips = file.world(file.clip("walk"), 3)[file.node("Hips")].w_axis;
    assert!(
        low.y.abs() < 0.02 && (low.z..high.z).contains(&hips.z),
        "{low} to {high}"
    );
}

#[test]
fn a_vrm_has_its_name_its_terms_a_portrait_and_the_whole_humanoid() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "--preset female_black --wear ponytail --theta 0.5 -o Her.VRM";
    assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
    let file = Glb::read(&fs::read(folder.path().join("Her.VRM")).unwrap());
    let vrm = &file.json["extensions"]["VRMC_vrm"];
    assert_eq!(
        [&vrm["meta"]["name"], &vrm["meta"]["commercialUsage"]],
        ["Flaneur", "corporation"]
    );
    let bones = vrm["humanoid"]["humanBones"].as_object().unwrap();
    // VRM 1.0 names 55.
    assert_eq!(
        (bones.len(), &bones["leftThumbMetacarpal"]["node"]),
        (55, &file.node("LeftThumbMetacarpal").into())
    );
    assert!(!list(&file.json["extensions"]["VRMC_springBone"]["springs"]).is_empty());

    let image = &file.json["images"][index(&vrm["meta"]["thumbnailImage"])];
    let portrait = image::load_from_memory(file.view(&image["bufferView"]))
        .unwrap()
        .into_rgb8();
    let [cheek, corner] = [(128, 145), (4, 4)].map(|place| portrait[place].0);
    assert!(
        cheek[0] > cheek[2] + 20 && corner[2] > corner[0],
        "{cheek:?} on {corner:?}"
    );
}
