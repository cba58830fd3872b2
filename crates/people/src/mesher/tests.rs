use std::collections::BTreeMap;

use flaneur_format::random::Table;
use glam::{Vec3, Vec3A};

use super::*;
use crate::body::tests::{body, shapes};
use crate::body::{Body, Resolution};
use crate::catalog::{Bone, Side};
use crate::character::Character;

/// Every slider at random. Odd seeds push most of them to one end or the other.
fn random_body(seed: u32) -> Body {
    let catalog = crate::body::tests::catalog();
    let mut random = Table::new(seed);
    let mut character = Character::new(catalog);
    let reach = if seed.is_multiple_of(2) { 0.5 } else { 1.5 };
    for slider in catalog.sliders.iter() {
        let value = random.rand_float(0.5 - reach, 0.5 + reach).clamp(0.0, 1.0);
        character.set_slider(catalog, &slider.name, value).unwrap();
    }
    Body::new(&catalog.shapes, &character.weights(catalog))
}

fn grow(body: &Body, theta: f32) -> (SkinnedMesh, Field) {
    let field = body.field(shapes(), Resolution::for_theta(theta));
    (mesh(&field, theta).unwrap(), field)
}

#[test]
fn every_body_is_one_closed_skin_close_to_its_field_and_few_have_a_fold() {
    let mut meshes = 0;
    let mut flawed = Vec::new();
    for (steps, bodies) in [
        (2, 50),
        (3, 50),
        (4, 50),
        (6, 30),
        (8, 30),
        (12, 12),
        (16, 12),
        (32, 4),
    ] {
        for seed in (0..bodies).map(|index| 1000 * steps + index) {
            let theta = PI / steps as f32;
            let (mesh, field) = grow(&random_body(seed), theta);
            let quality = Quality::of(&mesh, &field);
            assert!(quality.is_closed_skin(), "seed {seed}: {quality:?}");
            assert!(
                quality.error <= 2.0 * tolerance(theta),
                "seed {seed}: {quality:?}"
            );
            flawed.extend((quality.folds + quality.empty_triangles > 0).then_some(seed));
            meshes += 1;
        }
    }
    assert!(
        flawed.len() * 50 <= meshes,
        "over 2% of {meshes} meshes have a fold: seeds {flawed:?}"
    );
}

#[test]
fn the_tolerance_is_the_sag_of_a_torso_sized_cylinder() {
    for (theta, millimetres) in [(PI / 4.0, 11.418), (PI / 8.0, 2.882), (PI / 16.0, 0.722)] {
        assert!((1000.0 * tolerance(theta) - millimetres).abs() < 0.001);
    }
}

fn ring_sizes(radius: f32, theta: f32) -> Vec<usize> {
    let cylinder = mesh(
        &Field::capsule(Bone::Spine, Vec3::ZERO, 2.0 * Vec3::Y, radius),
        theta,
    )
    .unwrap();
    let mut rings: BTreeMap<i32, usize> = BTreeMap::new();
    for vertex in cylinder
        .vertices
        .iter()
        .filter(|vertex| (0.2..1.8).contains(&vertex.position.y))
    {
        *rings
            .entry((vertex.position.y * 1000.0).round() as i32)
            .or_default() += 1;
    }
    assert!(rings.len() >= 3, "{rings:?}");
    rings.into_values().collect()
}

#[test]
fn a_torso_sized_cylinder_has_as_many_vertices_a_ring_as_theta_goes_into_a_turn() {
    assert!(ring_sizes(0.15, PI / 8.0).iter().all(|&size| size == 16));
    assert!(ring_sizes(0.15, PI / 16.0).iter().all(|&size| size == 32));
}

#[test]
fn a_cylinder_a_quarter_as_thick_needs_half_as_many() {
    assert!(ring_sizes(0.0375, PI / 16.0).iter().all(|&size| size == 16));
}

#[test]
fn weights_sum_to_one_and_never_pull_on_a_far_bone() {
    for seed in 0..6 {
        let body = random_body(seed);
        for vertex in grow(&body, PI / [3.0, 8.0, 16.0][seed as usize % 3])
            .0
            .vertices
        {
            let weights = vertex.weights.0;
            assert!(
                (weights.iter().map(|weight| weight.1).sum::<f32>() - 1.0).abs() < 1e-5,
                "{vertex:?}"
            );
            assert_eq!(
                vertex
                    .weights
                    .to_bytes()
                    .1
                    .iter()
                    .map(|&byte| u32::from(byte))
                    .sum::<u32>(),
                255
            );
            for (bone, _) in weights.into_iter().filter(|weight| weight.1 > 0.01) {
                assert!(
                    body.skeleton().joint(bone).distance(vertex.position.into()) < 0.65,
                    "{vertex:?}"
                );
            }
        }
    }
}

#[test]
fn the_middle_of_a_bone_follows_that_bone_and_a_joint_is_shared() {
    let body = body(&[]);
    let mesh = grow(&body, PI / 16.0).0;
    let joint = |bone| Vec3A::from(body.skeleton().joint(bone));
    let weight_near = |point: Vec3A, bone: Bone| {
        let by_distance = |a: &&SkinnedVertex, b: &&SkinnedVertex| {
            a.position
                .distance(point)
                .total_cmp(&b.position.distance(point))
        };
        let weights = mesh.vertices.iter().min_by(by_distance).unwrap().weights.0;
        weights
            .iter()
            .filter(|weight| weight.0 == bone)
            .map(|weight| weight.1)
            .sum::<f32>()
    };
    for side in Side::BOTH {
        let [thigh, shin, foot] =
            [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot].map(|bone| bone.on(side));
        assert!(weight_near(joint(thigh).lerp(joint(shin), 0.6), thigh) > 0.99);
        assert!(weight_near(joint(shin).lerp(joint(foot), 0.5), shin) > 0.99);
        assert!((0.25..0.75).contains(&weight_near(joint(shin) + 0.06 * Vec3A::Z, shin)));
    }
}

#[test]
fn an_anchor_leads_back_to_its_vertex_except_in_the_fillets() {
    let (mesh, field) = grow(&random_body(2), PI / 16.0);
    let mut misses: Vec<f32> = mesh
        .vertices
        .iter()
        .map(|vertex| {
            field
                .point_at(vertex.anchor)
                .unwrap()
                .distance(vertex.position)
        })
        .collect();
    misses.sort_by(f32::total_cmp);
    assert!(
        misses[misses.len() * 2 / 3] < 0.7 * tolerance(PI / 16.0),
        "{}",
        misses[misses.len() * 2 / 3]
    );
    assert!(
        misses[misses.len() - 1] < 0.04,
        "{}",
        misses[misses.len() - 1]
    );
}

#[test]
fn each_hand_has_five_digits_near_and_none_far() {
    let tips = [
        Bone::LeftThumbDistal,
        Bone::LeftIndexDistal,
        Bone::RightMiddleDistal,
        Bone::RightRingDistal,
        Bone::LeftLittleDistal,
    ];
    for (theta, expected) in [(PI / 8.0, true), (PI / 3.0, false)] {
        let mesh = grow(&body(&[]), theta).0;
        for tip in tips {
            assert_eq!(
                mesh.vertices.iter().any(|vertex| vertex.anchor.bone == tip),
                expected,
                "{tip:?}"
            );
        }
    }
}

#[test]
fn the_first_version_is_a_closed_rigid_capsule_for_each_bone() {
    let field = body(&[]).field(shapes(), Resolution::Middle);
    let all = capsules(&field, PI / 8.0).unwrap();
    let quality = Quality::of(&all, &field);
    assert_eq!(
        (quality.bad_edges, quality.pieces),
        (
            0,
            Bone::ALL.iter().filter(|bone| bone.has_own_flesh()).count()
        )
    );
    assert_eq!(quality.euler_number, 2 * quality.pieces as i64);
    assert!(
        all.vertices
            .iter()
            .all(|vertex| vertex.weights.0[0] == (vertex.anchor.bone, 1.0))
    );
}

#[test]
fn a_capsule_s_volume_approaches_the_formula_s() {
    let field = Field::capsule(Bone::Spine, Vec3::ZERO, Vec3::new(0.3, 0.4, 0.0), 0.1);
    let volume = Quality::of(&mesh(&field, PI / 32.0).unwrap(), &field).volume;
    assert!((volume / (PI * 0.01 * 0.5 + 4.0 / 3.0 * PI * 0.001) - 1.0).abs() < 0.01);
}

#[test]
fn a_coarse_body_keeps_its_volume() {
    let volume = |theta: f32| {
        let (mesh, field) = grow(&body(&[]), theta);
        Quality::of(&mesh, &field).volume
    };
    for (steps, most_lost) in [(4.0, 0.07), (8.0, 0.01)] {
        let share = volume(PI / steps) / volume(PI / 32.0);
        assert!((share - 1.0).abs() < most_lost, "π/{steps}: {share}");
    }
}

#[test]
fn a_body_has_at_most_15_percent_over_3000_triangles_at_pi_8_and_12000_at_pi_16() {
    let triangles = |theta: f32| {
        grow(&body(&[("body gender male", 1.0)]), theta)
            .0
            .triangles
            .len()
    };
    let coarse = triangles(PI / 8.0);
    let fine = triangles(PI / 16.0);
    assert!(coarse <= 3450 && fine <= 13_800, "{coarse} and {fine}");
}

#[test]
fn a_theta_out_of_range_is_refused() {
    let field = Field::capsule(Bone::Spine, Vec3::ZERO, Vec3::Y, 0.1);
    for theta in [0.0, -1.0, 2.0, f32::NAN] {
        assert!(matches!(mesh(&field, theta), Err(MeshError::Theta(_))));
    }
}
