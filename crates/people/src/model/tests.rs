use std::f32::consts::PI;
use std::sync::OnceLock;

use glam::Vec3;

use super::*;
use crate::catalog::Catalog;
use crate::character::{Character, Look};

pub(super) fn catalog() -> &'static Catalog {
    static CATALOG: OnceLock<Catalog> = OnceLock::new();
    CATALOG.get_or_init(|| Catalog::built_in().unwrap())
}

/// A preset who wears only underwear and `items`.
pub(super) fn look(preset: &str, figure: &str, items: &[&str]) -> Look {
    let mut character = Character::preset(catalog(), preset, Some(figure)).unwrap();
    for slot in ["head hair", "upper body", "lower body", "shoes"] {
        character.take_off(catalog(), slot);
    }
    items
        .iter()
        .for_each(|item| character.dress(catalog(), item).unwrap());
    character.look(catalog())
}

pub(super) fn mesh<'a>(model: &'a Model, part: &str) -> &'a Mesh {
    &model
        .parts
        .iter()
        .find(|each| each.name == part)
        .unwrap()
        .surfaces[0]
        .mesh
}

/// The z at which a line along −Z first meets a mesh.
pub(super) fn front_at(mesh: &Mesh, x: f32, y: f32) -> Option<f32> {
    let hits = mesh.triangles.iter().filter_map(|corners| {
        let [a, b, c] =
            corners.map(|corner| mesh.vertices[corner as usize].position - Vec3::new(x, y, 0.0));
        let shares = Vec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z);
        (shares.min_element() >= 0.0 && shares.element_sum() > 0.0)
            .then(|| shares.dot(Vec3::new(a.z, b.z, c.z)) / shares.element_sum())
    });
    hits.reduce(f32::max)
}

#[test]
fn strangers_grow_at_every_level_with_valid_vertices() {
    for index in 0..42 {
        let theta = PI / [2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0][index as usize % 7];
        let model = Model::grow(
            catalog(),
            &Character::npc(catalog(), 7, index).look(catalog()),
            theta,
        )
        .unwrap();
        assert!(model.parts.len() >= 4, "stranger {index}");
        for Surface { mesh, .. } in model.parts.iter().flat_map(|part| &part.surfaces) {
            assert!(
                mesh.triangles
                    .iter()
                    .flatten()
                    .all(|&corner| (corner as usize) < mesh.vertices.len())
            );
            for vertex in &mesh.vertices {
                assert!(
                    vertex.position.abs().max_element() < 2.4 && vertex.normal.is_normalized(),
                    "{index}: {vertex:?}"
                );
                assert!(
                    vertex.uv.is_finite() && (0.0..=1.0).contains(&vertex.openness),
                    "{index}: {vertex:?}"
                );
                assert_eq!(
                    vertex
                        .weights
                        .iter()
                        .map(|&weight| u32::from(weight))
                        .sum::<u32>(),
                    255
                );
            }
        }
    }
}

#[test]
fn skin_is_left_out_under_a_shirt_and_kept_beyond_its_hems() {
    let bare = look("male_white", "average", &[]);
    let dressed = look("male_white", "average", &["t_shirt"]);
    let [bare, dressed] =
        [bare, dressed].map(|look| Model::grow(catalog(), &look, PI / 12.0).unwrap());
    let skin = front_at(mesh(&bare, "body"), 0.05, 1.25).unwrap();
    let shirt = front_at(mesh(&dressed, "t_shirt"), 0.05, 1.25).unwrap();
    assert!(
        (0.002..0.03).contains(&(shirt - skin)),
        "{shirt} over {skin}"
    );
    assert_eq!(front_at(mesh(&dressed, "body"), 0.05, 1.25), None);
    let forearm = |model: &Model| front_at(mesh(model, "body"), 0.47, 1.12).unwrap();
    assert_eq!(forearm(&bare), forearm(&dressed));
}

#[test]
fn a_jumper_on_a_muscular_body_shows_no_abs() {
    let look = look("male_black", "muscular", &["jumper"]);
    let bare = Model::bare(catalog(), &look, PI / 32.0).unwrap();
    // Unhung, since a fold may lie anywhere.
    let dressed = Dressed::unhung(catalog(), &look, PI / 32.0)
        .unwrap()
        .finish(catalog(), &look);
    // How far the belly's midline lies behind the chord between points 25 mm either side.
    let groove =
        |mesh: &Mesh| front_at(mesh, 0.025, 1.16).unwrap() - front_at(mesh, 0.0001, 1.16).unwrap();
    assert!(
        groove(mesh(&bare, "body")) > 0.001,
        "{}",
        groove(mesh(&bare, "body"))
    );
    assert!(
        groove(mesh(&dressed, "jumper")) < 0.0002,
        "{}",
        groove(mesh(&dressed, "jumper"))
    );
}

#[test]
fn a_hem_lies_at_the_same_height_at_every_theta() {
    let hem = |steps: f32| {
        let model = Model::grow(
            catalog(),
            &look("male_white", "average", &["jumper"]),
            PI / steps,
        )
        .unwrap();
        let trunk = mesh(&model, "jumper")
            .vertices
            .iter()
            .filter(|vertex| vertex.position.x.abs() < 0.25);
        trunk
            .map(|vertex| vertex.position.y)
            .fold(f32::MAX, f32::min)
    };
    assert!(
        [4.0, 8.0]
            .into_iter()
            .all(|steps| (hem(steps) - hem(16.0)).abs() < 0.006)
    );
}

#[test]
fn capsules_join_into_one_field_on_any_body() {
    for seed in 0..60 {
        let look = Character::random(catalog(), seed).look(catalog()).bare();
        let theta = PI / [6.0, 8.0, 12.0][seed as usize % 3];
        let fault = Model::version(catalog(), &look, theta, Version::Field).err();
        assert!(fault.is_none(), "seed {seed}: {fault:?}");
    }
}

#[test]
fn every_version_of_the_method_makes_someone_of_the_same_stature() {
    for (preset, figure) in [
        ("female_white", "average"),
        ("male_black", "fat"),
        ("male_asian", "skinny"),
    ] {
        for version in Version::ALL {
            let model =
                Model::version(catalog(), &look(preset, figure, &[]), PI / 12.0, version).unwrap();
            let top = mesh(&model, "body")
                .vertices
                .iter()
                .map(|vertex| vertex.position.y)
                .fold(0.0, f32::max);
            assert!(
                (top - model.skeleton.stature).abs() < 0.03,
                "{version:?}: {top}"
            );
        }
    }
}

#[test]
fn a_twisted_forearm_keeps_its_girth() {
    use crate::catalog::Bone;
    let model = Model::bare(catalog(), &look("male_white", "average", &[]), PI / 16.0).unwrap();
    let elbow = model.skeleton.joint(Bone::LeftLowerArm);
    let wrist = model.skeleton.joint(Bone::LeftHand);
    let axis = (wrist - elbow).normalize();
    let mut pose = crate::motion::Pose::REST;
    pose.rotations[Bone::LeftLowerArmTwist as usize] = glam::Quat::from_axis_angle(axis, PI / 4.0);
    pose.rotations[Bone::LeftHand as usize] = glam::Quat::from_axis_angle(axis, PI / 2.0);
    let bones = pose.skinning(&model.skeleton);
    let radius = |point: Vec3| (point - elbow).cross(axis).length();
    let forearm = mesh(&model, "body")
        .vertices
        .iter()
        .filter(|vertex| vertex.position.x > elbow.x && radius(vertex.position) > 0.01);
    // With no twist bone the wrist would shrink to cos 45°, or 71%.
    let least = forearm.map(|vertex| {
        let moved = |slot: usize| {
            bones[usize::from(vertex.joints[slot])].transform_point3(vertex.position)
                * f32::from(vertex.weights[slot])
                / 255.0
        };
        radius((0..4).map(moved).sum()) / radius(vertex.position)
    });
    assert!((0.9..0.99).contains(&least.fold(1.0, f32::min)));
}
