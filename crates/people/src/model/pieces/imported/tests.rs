use serde_json::json;

use super::*;
use crate::catalog::imported::tests::octahedron;
use crate::catalog::{Bone, Catalog, Files};
use crate::character::{Character, WornShape};
use crate::model::Model;

#[test]
fn a_modder_s_mesh_is_a_hat_an_accessory_or_a_prop_that_fits_its_wearer() {
    let hat = r#"(pieces: [(mesh: "art/Big.GLB", pins: ["left", "right", "front", "back"],
        at: [(Crown, 90, 0, 0), (Crown, -90, 0, 0), (Crown, 0, 0, 0), (Crown, 180, 0, 0)])])"#;
    let shapes = [
        ("own.hat.ron", hat),
        (
            "own.accessory.ron",
            r#"(pieces: [(mesh: "small.glb", at: [(Lobe, 0, 0, 0)], mirrored: true)])"#,
        ),
        (
            "own.prop.ron",
            r#"(hold: "carry a cup", pieces: [(mesh: "small.glb", at: [(Grip, 0, 0, 0)], size: (3, 3, 3))])"#,
        ),
    ];
    let textured = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let meshes = [
        ("big.glb", octahedron(12.0, textured, |_| ())),
        ("small.glb", octahedron(0.01, json!({}), |_| ())),
    ];
    let mut files = Files::built_in().unwrap();
    files
        .add_files(
            "mod",
            shapes
                .map(|(name, text)| (name, text.into()))
                .into_iter()
                .chain(meshes),
        )
        .unwrap();
    let catalog = Catalog::load(files).unwrap();
    assert_eq!(catalog.warnings, []);

    let mut look = Character::new(&catalog).look(&catalog).bare();
    look.worn.extend(shapes.map(|(name, _)| WornShape {
        item: name.into(),
        mesh: name.into(),
        ..WornShape::default()
    }));
    let model = Model::grow(&catalog, &look, PI / 8.0).unwrap();
    let bounds = |name: &str, above: f32| {
        let part = model.parts.iter().find(|part| part.name == name).unwrap();
        let points = part.surfaces[0]
            .mesh
            .vertices
            .iter()
            .map(|vertex| vertex.position)
            .filter(|point| point.y > above);
        points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
            (low.min(point), high.max(point))
        })
    };
    let (head, hat) = (
        bounds("body", model.skeleton.joint(Bone::LeftEye).y + 0.03),
        bounds("own.hat.ron", 0.0),
    );
    for margin in [
        hat.1.x - head.1.x,
        hat.1.z - head.1.z,
        head.0.z - hat.0.z,
        hat.1.y - head.1.y,
    ] {
        assert!((0.003..0.03).contains(&margin), "{hat:?} on {head:?}");
    }
    let head_size = crate::body::Body::new(&catalog.shapes, &look.weights)
        .head_frame()
        .x_axis
        .length();
    let (low, high) = bounds("own.accessory.ron", 0.0);
    assert!(
        (low.x + high.x).abs() < 1e-4
            && (high.y - low.y - 0.02 * head_size).abs() < 1e-4
            && high.x > 0.06
    );
    let (low, high) = bounds("own.prop.ron", 0.0);
    assert!(
        low.midpoint(high)
            .distance(model.skeleton.joint(Bone::LeftProp))
            < 1e-4
            && (high.z - low.z - 0.06).abs() < 1e-4
    );

    let mut baked = model.surfaces().zip(model.bake_materials(2));
    let (_, hat) = baked.find(|(surface, _)| matches!(&surface.material, crate::model::Material::Cloth(cloth) if cloth.print.is_some())).unwrap();
    assert_eq!(
        [1, 30].map(|x| hat.colour[(x, 16)].0),
        [[255, 0, 0, 255], [0, 0, 255, 255]]
    );
}

#[test]
fn points_in_one_cell_become_their_mean_and_near_by_none_moves() {
    let points = [Vec3::splat(1.0), Vec3::splat(3.0), Vec3::splat(30.0)];
    let pooled = |side| points.map(|point| Cells::new(side, points.into_iter()).pooled(point).x);
    assert_eq!(
        [pooled(10.0), pooled(0.0)],
        [[2.0, 2.0, 30.0], [1.0, 3.0, 30.0]]
    );
}
