use super::*;
use crate::body::tests::body;
use crate::motion::Pace;

/// The turn of a tail after each step, on someone who is at `place(seconds)`.
fn tail(rate: usize, seconds: usize, place: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    let body = body(&[]);
    let mut swing = Swing::default();
    let step = 1.0 / rate as f32;
    let turn = |frame: usize| {
        let mut pose = Pose::REST;
        swing.apply(
            body.skeleton(),
            Affine3A::from_translation(place(frame as f32 * step)),
            &mut pose,
            step,
        );
        pose.rotations[Bone::HairTail as usize].to_scaled_axis()
    };
    (0..=rate * seconds).map(turn).collect()
}

#[test]
fn every_swinging_bone_has_a_pendulum() {
    let left = Bone::ALL
        .into_iter()
        .filter(|bone| bone.swings() && bone.side() != Some(Side::Right));
    assert!(left.eq(PENDULUMS.map(|pendulum| pendulum.bone)));
}

#[test]
fn a_tail_swings_alike_at_any_frame_rate() {
    let sway = |seconds: f32| Vec3::X * 0.02 * (1.0 - (6.0 * seconds).cos());
    let [slow, fast] = [30, 240].map(|rate| tail(rate, 2, sway));
    let widest = fast.iter().map(|turn| turn.length()).fold(0.0, f32::max);
    assert!(widest > 0.03);
    assert!(
        slow.iter()
            .zip(fast.iter().step_by(8))
            .all(|(a, b)| a.distance(*b) < 0.15 * widest)
    );
}

#[test]
fn a_tail_settles_after_a_shove_and_ignores_a_teleport() {
    for rate in [1, 5, 60, 1000] {
        let shoved = tail(rate, 4, |seconds| Vec3::X * seconds.min(0.5));
        assert!(
            shoved.iter().all(|turn| turn.length() < 0.5) && shoved[4 * rate].length() < 1e-3,
            "{rate}"
        );
        let moved = tail(rate, 2, |seconds| Vec3::X * 100.0 * seconds.floor());
        assert!(moved.iter().all(|turn| turn.length() < 1e-3), "{rate}");
    }
}

#[test]
fn a_running_knee_stays_behind_its_panel_and_the_clip_loops() {
    let body = body(&[]);
    let skeleton = body.skeleton();
    let knee = body.skeleton().joint(Bone::LeftLowerLeg);
    let clip = Clip::stride(skeleton, Pace::Run).swinging(skeleton);
    for pose in &clip.poses {
        let bones = pose.skinning(skeleton);
        let posed = bones[Bone::LeftLowerLeg as usize].transform_point3(knee);
        let to_panel = bones[Bone::LeftSkirtFront as usize].inverse();
        assert!(to_panel.transform_point3(posed).z < knee.z + 0.015);
    }
    let step = |pair: &[Pose]| {
        pair[0].rotations[Bone::HairTailEnd as usize]
            .angle_between(pair[1].rotations[Bone::HairTailEnd as usize])
    };
    let steps: Vec<f32> = clip.poses.windows(2).map(step).collect();
    let (join, rest) = steps.split_last().unwrap();
    let widest = rest.iter().copied().fold(0.0, f32::max);
    assert!(widest > 0.005 && *join < 1.5 * widest);
}

#[test]
fn a_seated_skirt_lies_along_the_thighs() {
    let body = body(&[]);
    let skeleton = body.skeleton();
    let knee = body.skeleton().joint(Bone::LeftLowerLeg);
    // Upright, and leaning forward.
    for raised in [1.5, 1.9] {
        let mut pose = Pose::REST;
        for thigh in [Bone::LeftUpperLeg, Bone::RightUpperLeg] {
            pose.rotations[thigh as usize] = Quat::from_rotation_x(-raised);
        }
        Swing::default().apply(skeleton, Affine3A::IDENTITY, &mut pose, 0.0);
        let bones = pose.skinning(skeleton);
        let carried_by = |bone: Bone| bones[bone as usize].transform_point3(knee);
        for panel in [
            Bone::LeftSkirtFront,
            Bone::LeftSkirtSide,
            Bone::LeftSkirtBack,
        ] {
            let gap = carried_by(panel).distance(carried_by(Bone::LeftUpperLeg));
            assert!(
                gap < 0.08,
                "{panel:?} is {gap} m from a knee raised by {raised}"
            );
        }
    }
}

#[test]
fn a_breeze_moves_hair_as_walking_into_it_would_and_leaves_skirts_alone() {
    let body = body(&[]);
    let mut swing = Swing {
        breeze: -2.0 * Vec3::Z,
        ..Swing::default()
    };
    let mut pose = Pose::REST;
    for _ in 0..240 {
        swing.apply(body.skeleton(), Affine3A::IDENTITY, &mut pose, 1.0 / 60.0);
    }
    let walked = tail(60, 4, |seconds| 2.0 * seconds * Vec3::Z)[240];
    let blown = pose.rotations[Bone::HairTail as usize].to_scaled_axis();
    assert!(walked.length() > 0.02 && blown.abs_diff_eq(walked, 1e-3));
    assert!(pose.rotations[Bone::LeftSkirtBack as usize].is_near_identity());
}

#[test]
fn an_arm_across_the_chest_pushes_the_hair_that_lies_there_out_of_its_way() {
    let body = body(&[]);
    let skeleton = body.skeleton();
    let [shoulder, elbow, root] = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHairFront]
        .map(|bone| skeleton.joint(bone));
    let tip = root - 0.2 * Vec3::Y;
    let arm = (tip - 0.03 * Vec3::Z - shoulder).normalize();
    let mut pose = Pose::REST;
    pose.rotations[Bone::LeftUpperArm as usize] =
        Quat::from_rotation_arc((elbow - shoulder).normalize(), arm);
    let bones =
        Swing::default().apply_to(BoneSet::ALL, skeleton, Affine3A::IDENTITY, &mut pose, 0.0);
    let from_arm = |point: Vec3| (point - shoulder).reject_from_normalized(arm).length();
    let moved = bones[Bone::LeftHairFront as usize].transform_point3(tip);
    assert!(
        from_arm(tip) < 0.035 && from_arm(moved) > 0.065 && moved.z > tip.z,
        "{moved} from {tip}"
    );
}
