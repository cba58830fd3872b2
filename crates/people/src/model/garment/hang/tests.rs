use std::f32::consts::PI;

use glam::{Affine3A, Mat2, Quat, Vec2, Vec3};

use crate::catalog::Bone;
use crate::model::cloth::LiveCloth;
use crate::model::tests::{catalog, look};
use crate::model::{Dressed, Model, Surface, Vertex};
use crate::motion::{Clip, Pace, Pose, Swing};

const THETA: f32 = PI / 12.0;

fn hung(items: &[&str]) -> Model {
    Model::grow(catalog(), &look("female_white", "average", items), THETA).unwrap()
}

fn unhung(items: &[&str]) -> Model {
    let look = look("female_white", "average", items);
    Dressed::unhung(catalog(), &look, THETA)
        .unwrap()
        .finish(catalog(), &look)
}

fn surface<'a>(model: &'a Model, item: &str) -> &'a Surface {
    &model
        .parts
        .iter()
        .find(|part| part.name == item)
        .unwrap()
        .surfaces[0]
}

fn turned(turns: &[(Bone, f32)]) -> Pose {
    let mut pose = Pose::REST;
    for &(bone, degrees) in turns {
        pose.rotations[bone as usize] = Quat::from_rotation_x(degrees.to_radians());
    }
    pose
}

fn skinned(vertices: &[Vertex], bones: &[Affine3A]) -> Vec<Vec3> {
    let place = |vertex: &Vertex| {
        let shares = vertex.joints.iter().zip(vertex.weights);
        shares
            .map(|(&bone, weight)| {
                bones[usize::from(bone)].transform_point3(vertex.position) * f32::from(weight)
                    / 255.0
            })
            .sum()
    };
    vertices.iter().map(place).collect()
}

/// An item's vertices in a pose, with its keys.
fn keyed(model: &Model, item: &str, mut pose: Pose) -> Vec<Vec3> {
    Swing::default().apply(&model.skeleton, Affine3A::IDENTITY, &mut pose, 0.0);
    let surface = surface(model, item);
    let mut vertices = surface.mesh.vertices.clone();
    for corrective in &model.correctives {
        if let Some(morph) = surface.morphs.get(&corrective.name) {
            morph.apply(corrective.driver.weight(&pose), &mut vertices);
        }
    }
    skinned(&vertices, &pose.skinning(&model.skeleton))
}

/// The live vertices of the first loose mesh after `frames`, in each of which `moment` gives a place and a pose.
fn live(
    model: &Model,
    frames: u32,
    seconds: f32,
    moment: impl Fn(f32) -> (Affine3A, Pose),
) -> Vec<Vec3> {
    let mut cloth = LiveCloth::new(model).unwrap();
    let mut bones = [Affine3A::IDENTITY; Bone::COUNT];
    for frame in 0..=frames {
        let (place, pose) = moment(frame as f32 * seconds);
        bones = pose.skinning(&model.skeleton);
        cloth.advance(place, &bones, seconds);
    }
    skinned(&cloth.vertices(1.0).next().unwrap().1, &bones)
}

/// The mean and the greatest distance between matching points.
fn apart(first: &[Vec3], second: &[Vec3]) -> (f32, f32) {
    let distances = || {
        first
            .iter()
            .zip(second)
            .map(|(from, to)| from.distance(*to))
    };
    assert!(distances().all(f32::is_finite));
    (
        distances().sum::<f32>() / first.len() as f32,
        distances().fold(0.0, f32::max),
    )
}

#[test]
fn the_keys_of_a_region_share_one_whole_and_each_has_all_of_it_in_its_own_pose() {
    let model = hung(&["maxi_skirt"]);
    let shares = |pose: &Pose| -> Vec<(&str, f32)> {
        let loose = model.correctives.iter().filter(|key| key.is_loose());
        loose
            .map(|key| (key.name.as_str(), key.driver.weight(pose)))
            .filter(|share| share.1.abs() > 1e-3)
            .collect()
    };
    assert_eq!(shares(&Pose::REST), []);
    let stride = turned(&[
        (Bone::LeftUpperLeg, -30.0),
        (Bone::LeftLowerLeg, 8.0),
        (Bone::RightUpperLeg, 17.0),
        (Bone::RightLowerLeg, 27.0),
    ]);
    assert!(matches!(
        shares(&stride)[..],
        [("skirt cloth left stride", 0.999..=1.001)]
    ));
    for pose in Clip::stride(&model.skeleton, Pace::Run).poses {
        let shares = shares(&pose);
        assert!(shares.iter().all(|share| share.1 > 0.0));
        assert!(shares.iter().map(|share| share.1).sum::<f32>() < 1.001);
    }
}

#[test]
fn a_trouser_leg_falls_away_below_a_level_shin() {
    // Kicked back, the calf is uppermost.
    let kick = turned(&[(Bone::LeftLowerLeg, 90.0)]);
    let sinking = |model: &Model| {
        let knee = model.skeleton.joint(Bone::LeftLowerLeg);
        let standing = keyed(model, "wide_trousers", Pose::REST);
        let kicked = keyed(model, "wide_trousers", kick.clone());
        let shin = kick.skinning(&model.skeleton)[Bone::LeftLowerLeg as usize];
        let on_shin = standing
            .iter()
            .zip(kicked)
            .filter(|(point, _)| point.x > 0.0 && (0.35..0.65).contains(&(point.y / knee.y)));
        let falls: Vec<f32> = on_shin
            .map(|(&point, kicked)| shin.transform_point3(point).y - kicked.y)
            .collect();
        falls.iter().sum::<f32>() / falls.len() as f32
    };
    let [shell, cloth] = [unhung, hung].map(|grow| sinking(&grow(&["wide_trousers"])));
    assert!(shell.abs() < 0.002 && cloth > 0.008, "{shell}, {cloth}");
}

#[test]
fn a_skirt_gives_way_to_a_walk_without_stretching() {
    let model = hung(&["maxi_skirt"]);
    let triangles = &surface(&model, "maxi_skirt").mesh.triangles;
    let standing = keyed(&model, "maxi_skirt", Pose::REST);
    let walk = Clip::stride(&model.skeleton, Pace::Walk);
    let metric = |points: &[Vec3], corners: [u32; 3]| {
        let [a, b, c] = corners.map(|corner| points[corner as usize]);
        let (u, v) = (b - a, c - a);
        Mat2::from_cols(Vec2::new(u.dot(u), u.dot(v)), Vec2::new(u.dot(v), v.dot(v)))
    };
    let (mut whole, mut stretched) = (0.0, 0.0);
    for eighth in 0..8 {
        let walking = keyed(
            &model,
            "maxi_skirt",
            walk.at(walk.seconds * eighth as f32 / 8.0),
        );
        for &corners in triangles {
            let before = metric(&standing, corners);
            let area = before.determinant().max(0.0).sqrt();
            // The greater eigenvalue is the square of the greatest stretch.
            let change = before.inverse() * metric(&walking, corners);
            let half = 0.5 * (change.x_axis.x + change.y_axis.y);
            let most = half + (half * half - change.determinant()).max(0.0).sqrt();
            whole += area;
            stretched += area * f32::from(most > 1.25 * 1.25);
        }
    }
    assert!(stretched < 0.08 * whole, "{}", stretched / whole);
}

#[test]
fn live_cloth_lies_alike_at_any_frame_rate_and_does_not_feel_a_teleport() {
    let model = hung(&["day_dress"]);
    let walk = Clip::stride(&model.skeleton, Pace::Walk);
    let walking = |leap: f32| {
        let walk = &walk;
        move |seconds: f32| {
            let place = Vec3::Z * walk.speed * seconds + Vec3::X * leap * f32::from(seconds > 1.9);
            (Affine3A::from_translation(place), walk.at(seconds))
        }
    };
    let usual = live(&model, 120, 1.0 / 60.0, walking(0.0));
    for rate in [30, 240] {
        let (mean, _) = apart(
            &usual,
            &live(&model, 2 * rate, 1.0 / rate as f32, walking(0.0)),
        );
        assert!(mean < 0.01, "{rate}: {mean}");
    }
    let (mean, _) = apart(&usual, &live(&model, 120, 1.0 / 60.0, walking(500.0)));
    assert!(mean < 0.015, "{mean}");
}

#[test]
fn live_cloth_that_is_thrown_about_stays_on_and_falls_back_into_its_folds() {
    let model = hung(&["day_dress"]);
    let thrown = |seconds: f32| {
        let wild = |rate: f32| (rate * seconds).sin() * f32::from(seconds < 1.0);
        let place = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(3.0 * wild(47.0)),
            0.1 * Vec3::ONE * wild(91.0),
        );
        let legs = [
            (Bone::LeftUpperLeg, 90.0 * wild(131.0)),
            (Bone::RightUpperLeg, 90.0 * wild(173.0)),
        ];
        (place, turned(&legs))
    };
    let standing = keyed(&model, "day_dress", Pose::REST);
    let (_, most) = apart(&standing, &live(&model, 61, 1.0 / 60.0, thrown));
    assert!(most < 0.4, "{most}");
    let (mean, _) = apart(&standing, &live(&model, 200, 1.0 / 60.0, thrown));
    assert!(mean < 0.012, "{mean}");
}

#[test]
fn wide_sleeves_trail_behind_a_start_on_both_sides_and_narrow_ones_are_not_live() {
    assert!(LiveCloth::new(&hung(&["shirt", "jeans"])).is_none());
    let model = hung(&["haori"]);
    let starting = |rate: f32| {
        move |seconds: f32| {
            (
                Affine3A::from_translation(Vec3::Z * rate * (seconds - 1.0).max(0.0).powi(2)),
                Pose::REST,
            )
        }
    };
    let [still, moving] = [0.0, 4.0].map(|rate| live(&model, 80, 1.0 / 60.0, starting(rate)));
    for side in [1.0, -1.0] {
        let on_sleeve = still
            .iter()
            .zip(&moving)
            .filter(|(point, _)| point.x * side > 0.33);
        let trail = on_sleeve
            .map(|(still, moving)| still.z - moving.z)
            .fold(0.0, f32::max);
        assert!(trail > 0.02, "{side}: {trail}");
    }
}

#[test]
fn a_high_heel_stands_on_the_floor_with_its_toe() {
    let look = look("female_white", "average", &["court_shoes"]);
    let model = Model::grow(catalog(), &look, PI / 8.0).unwrap();
    let pose = Clip::named(catalog(), "idle", &look).unwrap().at(0.0);
    let ankle = pose.placement(&model.skeleton, Bone::LeftFoot).1;
    assert!(ankle.y > model.skeleton.joint(Bone::LeftFoot).y + 0.03);
    let shoe = keyed(&model, "court_shoes", pose);
    for way in [1.0, -1.0] {
        let end = shoe
            .iter()
            .filter(|point| point.x > 0.0 && (point.z - ankle.z - 0.02) * way > 0.0);
        let lowest = end.map(|point| point.y).fold(1.0, f32::min);
        assert!(lowest.abs() < 0.008, "{way}: {lowest}");
    }
}

#[test]
fn every_item_of_every_outfit_is_worn_and_shown() {
    assert!(catalog().outfits.iter().count() >= 40);
    for outfit in catalog().outfits.iter() {
        let look = look("female_asian", "average", &[&outfit.name]);
        for item in &outfit.items {
            let name = item.split([':', '=', '@']).next().unwrap();
            assert!(
                look.worn.iter().any(|worn| worn.item == name),
                "{}: {item}",
                outfit.name
            );
        }
    }
}
