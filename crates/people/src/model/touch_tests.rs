//! Hands and forearms that rest on a body, measured against its posed mesh.

use glam::Vec3;

use super::tests::catalog;
use super::{Model, Version};
use crate::catalog::{Bone, Side};
use crate::character::Character;
use crate::motion::{Clip, Pose};

/// The posed places and normals of the skin, without the arms.
fn posed_skin(model: &Model, pose: &Pose) -> Vec<(Vec3, Vec3)> {
    let bones = pose.skinning(&model.skeleton);
    let is_arm = |joint: u8| {
        (Bone::LeftUpperArm..=Bone::LeftProp)
            .contains(&Bone::ALL[usize::from(joint)].on(Side::Left))
    };
    let vertices = model.parts[0].surfaces[0]
        .mesh
        .vertices
        .iter()
        .filter(|vertex| !is_arm(vertex.joints[0]));
    let posed = vertices.map(|vertex| {
        let shares = vertex.joints.into_iter().zip(vertex.weights);
        let position: Vec3 = shares
            .map(|(joint, weight)| {
                bones[usize::from(joint)].transform_point3(vertex.position) * f32::from(weight)
                    / 255.0
            })
            .sum();
        (
            position,
            bones[usize::from(vertex.joints[0])].transform_vector3(vertex.normal),
        )
    });
    posed.collect()
}

/// Metres from the skin to a point, below 0 inside it.
fn height(skin: &[(Vec3, Vec3)], point: Vec3) -> f32 {
    let (nearest, normal) = (skin.iter())
        .min_by(|a, b| {
            a.0.distance_squared(point)
                .total_cmp(&b.0.distance_squared(point))
        })
        .unwrap();
    (point - *nearest).dot(*normal)
}

/// Metres from the skin of a palm to that of the trunk or a thigh, below 0 inside it.
fn gap(model: &Model, pose: &Pose, side: Side) -> f32 {
    let skeleton = &model.skeleton;
    let (_, out_of_palm) = skeleton.arm_axes();
    let middle = skeleton
        .joint(Bone::LeftHand)
        .lerp(skeleton.joint(Bone::LeftMiddleProximal), 0.7)
        + 0.014 * out_of_palm;
    let hand = pose.skinning(skeleton)[Bone::LeftHand.on(side) as usize];
    height(
        &posed_skin(model, pose),
        hand.transform_point3(side.mirrored_point(middle)),
    )
}

/// A shirt stands up to about 20 mm off the skin, and flesh gives by about 10.
#[test]
fn a_resting_hand_touches_bodies_of_every_build() {
    let rests = [
        ("hands on knees", 2.0, Side::Left),
        ("hands in lap", 2.0, Side::Left),
        ("hand on knee", 2.0, Side::Left),
        ("hands on hips", 2.0, Side::Left),
        ("thumbs in pockets", 2.0, Side::Left),
        ("ease the back", 2.0, Side::Right),
        ("hand on heart", 1.5, Side::Right),
        ("laugh", 0.8, Side::Left),
        ("clasp hands", 2.0, Side::Left),
        ("peer", 2.0, Side::Left),
    ];
    let mut misses = Vec::new();
    for seed in 0..70 {
        let look = Character::random(catalog(), seed).look(catalog()).bare();
        let model = Model::version(catalog(), &look, 0.3, Version::Heightmaps).unwrap();
        for (name, seconds, side) in rests {
            let gap = gap(
                &model,
                &Clip::named(catalog(), name, &look).unwrap().at(seconds),
                side,
            );
            misses.extend((!(-0.01..0.035).contains(&gap)).then_some((seed, name, gap)));
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}

/// A soft bust gives by about 25 mm, and elsewhere the bone of a forearm stays outside the skin.
#[test]
fn forearms_stay_out_of_bodies_of_every_build() {
    let gestures = [
        ("thumbs in pockets", 0.0),
        ("lean, arms folded", 0.0),
        ("read a phone", 0.0),
        ("clasp hands", 0.012),
        ("ponder", 0.025),
        ("hand on heart", 0.025),
    ];
    let mut misses = Vec::new();
    for seed in 0..24 {
        let look = Character::random(catalog(), seed).look(catalog()).bare();
        let model = Model::version(catalog(), &look, 0.3, Version::Heightmaps).unwrap();
        for (name, give) in gestures {
            let pose = Clip::named(catalog(), name, &look).unwrap().at(1.3);
            let skin = posed_skin(&model, &pose);
            for side in Side::BOTH {
                let [elbow, wrist] = [Bone::LeftLowerArm, Bone::LeftHand]
                    .map(|bone| pose.placement(&model.skeleton, bone.on(side)).1);
                let heights =
                    [0.0, 0.33, 0.66].map(|share| height(&skin, elbow.lerp(wrist, share)));
                misses.extend(
                    heights
                        .into_iter()
                        .find(|&height| height < -give)
                        .map(|height| (seed, name, height)),
                );
            }
        }
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn someone_who_sits_in_a_skirt_keeps_their_knees_together() {
    let gap = |clothes: &str| {
        let mut person = Character::new(catalog());
        person.dress(catalog(), clothes).unwrap();
        let look = person.look(catalog());
        let body = crate::body::Body::new(&catalog().shapes, &look.weights);
        let pose = Clip::named(catalog(), "hands on knees", &look)
            .unwrap()
            .at(2.0);
        let [left, right] = Side::BOTH.map(|side| {
            pose.placement(body.skeleton(), Bone::LeftLowerLeg.on(side))
                .1
        });
        left.x - right.x
    };
    // A knee is about 0.1 m broad.
    assert!(
        (0.1..0.17).contains(&gap("pencil_skirt")) && gap("jeans") > 0.22,
        "{:?}",
        ["pencil_skirt", "jeans"].map(gap)
    );
}
