use glam::{Vec2, Vec3};

use super::*;
use crate::body::Body;
use crate::catalog::Catalog;
use crate::character::Character;
use crate::model::{Cloth, Material, Mesh, Model, Part, Surface, Version, Vertex};
use crate::motion::Pose;

/// A square of cloth that faces +Z, with its least corner at `corner`.
fn square(name: &str, corner: Vec3, side: f32) -> Part {
    let vertex = |share: Vec2| Vertex {
        position: corner + (share * side).extend(0.0),
        weights: [255, 0, 0, 0],
        ..Vertex::default()
    };
    let vertices = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).into();
    let mesh = Mesh {
        vertices,
        triangles: vec![[0, 1, 2], [0, 2, 3]],
    };
    let surfaces = vec![Surface::new(
        mesh,
        Material::Cloth(Cloth::plain([Vec3::ONE; 3])),
    )];
    Part {
        name: name.into(),
        slot: Some(name.into()),
        surfaces,
    }
}

fn flaws(parts: Vec<Part>) -> Vec<(String, f32)> {
    let model = Model::of_parts(
        Body::new(&Catalog::built_in().unwrap().shapes, &Default::default())
            .skeleton()
            .clone(),
        0.2,
        parts,
    );
    Audit::new(&model)
        .in_pose(&Pose::REST, "rest")
        .iter()
        .map(|flaw| (flaw.summary(), flaw.cm2))
        .collect()
}

#[test]
fn an_inner_square_outside_an_outer_one_pokes_through_by_their_overlap() {
    let found = flaws(vec![
        square("vest", Vec3::new(0.1, 0.0, 0.005), 0.2),
        square("shirt", Vec3::ZERO, 0.2),
    ]);
    assert_eq!(
        (found.len(), found[0].0.as_str()),
        (1, "vest through shirt")
    );
    assert!((found[0].1 - 200.0).abs() < 6.0, "{found:?}");
}

#[test]
fn what_is_covered_far_off_or_hidden_does_not_poke_through() {
    let vest = |z: f32| square("vest", Vec3::Z * z, 0.1);
    let shirt = || square("shirt", Vec3::ZERO, 0.1);
    assert_eq!(flaws(vec![vest(-0.005), shirt()]), []);
    assert_eq!(flaws(vec![vest(0.05), shirt()]), []);
    assert_eq!(
        flaws(vec![
            vest(0.005),
            shirt(),
            square("coat", Vec3::new(-0.1, -0.1, 0.01), 0.3)
        ]),
        []
    );
}

#[test]
fn a_corner_that_is_turned_back_is_a_fold_of_its_own_area() {
    let mut part = square("shirt", Vec3::ZERO, 0.1);
    // Its triangle now has a base of 10√2 cm and a height of 2√2 cm, over the other.
    part.surfaces[0].mesh.vertices[3].position = Vec3::new(0.07, 0.03, -0.001);
    let found = flaws(vec![part]);
    assert_eq!((found.len(), found[0].0.as_str()), (1, "fold in shirt"));
    assert!((found[0].1 - 20.0).abs() < 0.1, "{found:?}");
}

#[test]
fn each_layer_that_is_peeled_off_leaves_less_of_the_body() {
    let catalog = Catalog::built_in().unwrap();
    let person = Character::preset(&catalog, "male_white", Some("fat")).unwrap();
    let litres = [0, 1, 2, 3].map(|count| {
        let diagram = Diagram::Layers {
            peeled: [2, 1, 0].map(|depth| depth < count),
            depth_of: None,
        };
        let options = DiagramOptions {
            version: Version::Clothes,
            diagram,
            correctives: false,
        };
        1000.0
            * options
                .grow(&catalog, &person, 0.4)
                .unwrap()
                .1
                .unwrap()
                .skin
                .volume
    });
    assert!(
        litres.is_sorted_by(|more, less| more > less)
            && litres[0] - litres[1] > 15.0
            && litres[3] > 35.0,
        "{litres:?}"
    );
}

#[test]
fn layers_that_move_apart_stay_in_order_in_every_clip() {
    let catalog = Catalog::built_in().unwrap();
    for (inner, outer, items) in [
        ("blazer", "headscarf", ["shirt", "blazer", "headscarf"]),
        ("backpack", "headscarf", ["shirt", "backpack", "headscarf"]),
        (
            "wide_trousers",
            "kurta",
            ["wide_trousers", "kurta", "sandals"],
        ),
    ] {
        let mut person = Character::preset(&catalog, "female_asian", None).unwrap();
        items
            .iter()
            .for_each(|item| person.dress(&catalog, item).unwrap());
        let model = Model::grow(
            &catalog,
            &person.look(&catalog),
            std::f32::consts::PI / 12.0,
        )
        .unwrap();
        for part in [inner, outer] {
            assert!(model.parts.iter().any(|each| each.name == part), "{part}");
        }
        let flaws = Audit::new(&model).worst();
        let through = flaws
            .iter()
            .filter(|flaw| flaw.part == inner && flaw.through.as_deref() == Some(outer));
        let cm2: f32 = through.map(|flaw| flaw.cm2).sum();
        assert!(cm2 < 12.0, "{inner} through {outer}: {cm2} cm²");
    }
}
