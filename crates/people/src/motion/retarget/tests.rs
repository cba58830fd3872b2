use glam::{Quat, Vec3, Vec3Swizzles};

use crate::body::tests::shapes;
use crate::body::{Body, Resolution};
use crate::catalog::recordings::tests::{PLAIN, body, read, walk};
use crate::catalog::{Bone, Side};
use crate::motion::{Clip, Pose};

/// A clip of one body, by way of a file, on another.
fn moved(clip: &Clip, from: &Body, to: &Body) -> Clip {
    let takes = read(&[("a.bvh", PLAIN.bvh(from.skeleton(), clip).as_bytes())]).unwrap();
    Clip::fitted(&takes[0], shapes(), to)
}

#[test]
fn planted_feet_stay_planted_and_above_the_floor_on_other_builds() {
    let performer = body(&[]);
    let original = walk(performer.skeleton());
    let mut stances = 0;
    for other in [
        body(&[("body fat +", 1.0)]),
        body(&[("height", -1.0), ("leg length", -1.0)]),
        body(&[("height", 1.0)]),
    ] {
        assert_ne!(other.skeleton(), performer.skeleton());
        let fitted = moved(&original, &performer, &other);
        let step = fitted.seconds / (fitted.poses.len() - 1) as f32;
        let ankle = |clip: &Clip, body: &Body, key: usize| {
            clip.at(key as f32 * step)
                .placement(body.skeleton(), Bone::LeftFoot)
                .1
        };
        for key in 0..fitted.poses.len() - 2 {
            let speed = |clip, body| {
                (ankle(clip, body, key + 1) - ankle(clip, body, key))
                    .xz()
                    .length()
                    / step
            };
            if speed(&original, &performer) < 0.01 {
                stances += 1;
                assert!(
                    speed(&fitted, &other) < 0.03,
                    "{} m/s",
                    speed(&fitted, &other)
                );
            }
            let bones = fitted.poses[key].skinning(other.skeleton());
            let heel = bones[Bone::LeftFoot as usize].transform_point3(other.skeleton().heel);
            let toe = bones[Bone::LeftToes as usize].transform_point3(other.skeleton().toe);
            assert!(heel.y.min(toe.y) > -0.002, "{heel} {toe}");
        }
    }
    assert!(stances > 20, "{stances}");
}

#[test]
fn a_thin_performer_s_hands_stay_out_of_a_heavy_body() {
    let (thin, heavy) = (body(&[("body fat -", 1.0)]), body(&[("body fat +", 1.0)]));
    let mut pose = Pose::REST;
    pose.rotations[Bone::LeftUpperArm as usize] = Quat::from_rotation_z(-0.74);
    let original = Clip::new(0.1, 0.0, vec![pose.clone(); 4]);
    let field = heavy.field(shapes(), Resolution::Far);
    let gap = |pose: &Pose| {
        let hand = pose.placement(heavy.skeleton(), Bone::LeftMiddleProximal).1 - pose.hips;
        ["trunk", "leg"]
            .map(|chain| field.chain(chain).unwrap().distance(hand.into()))
            .into_iter()
            .fold(1.0, f32::min)
    };
    assert!(gap(&pose) < 0.0, "{}", gap(&pose));
    let kept = gap(&moved(&original, &thin, &heavy).poses[1]);
    assert!((0.015..0.06).contains(&kept), "{kept}");
}

#[test]
fn a_collarbone_rises_with_its_arm_and_leaves_the_arm_s_direction() {
    let body = body(&[]);
    let mut pose = Pose::REST;
    // From 45° to 145° of elevation, of which the collarbone takes three tenths.
    pose.rotations[Bone::RightUpperArm as usize] = Quat::from_rotation_z(-100_f32.to_radians());
    let along = Side::Right.mirrored_point(body.skeleton().arm_axes().0);
    let arm = |pose: &Pose| pose.placement(body.skeleton(), Bone::RightUpperArm).0 * along;
    let before = arm(&pose);
    let original = Clip::new(0.1, 0.0, vec![Pose::REST, pose.clone(), pose.clone(), pose]);
    let pose = moved(&original, &body, &body).poses.swap_remove(2);
    assert!(arm(&pose).abs_diff_eq(before, 0.01));
    let rises = Side::BOTH.map(|side| {
        (pose.rotations[Bone::LeftShoulder.on(side) as usize] * Vec3::X * side.sign())
            .y
            .asin()
            .to_degrees()
    });
    assert!(
        rises[0].abs() < 0.5 && (rises[1] - 30.0).abs() < 0.5,
        "{rises:?}"
    );
}
