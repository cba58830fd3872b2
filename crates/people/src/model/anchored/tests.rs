use std::f32::consts::PI;

use super::*;

const THETA: f32 = PI / 8.0;

fn grown(catalog: &Catalog, character: &Character) -> Model {
    Model::grow(catalog, &character.look(catalog), THETA).unwrap()
}

fn points(model: &Model, part: &str) -> Vec<Vec3> {
    let surfaces = &model
        .parts
        .iter()
        .find(|it| it.name == part)
        .unwrap()
        .surfaces;
    surfaces
        .iter()
        .flat_map(|surface| &surface.mesh.vertices)
        .map(|vertex| vertex.position)
        .collect()
}

/// The mean distance from some of a part's vertices to the planes of the nearest vertices of another model's.
fn misfit(model: &Model, truth: &Model, part: &str) -> f32 {
    let surfaces = &truth
        .parts
        .iter()
        .find(|it| it.name == part)
        .unwrap()
        .surfaces;
    let points = points(model, part);
    let distances = points
        .iter()
        .step_by(points.len().div_ceil(150))
        .map(|&point| {
            let vertices = surfaces.iter().flat_map(|surface| &surface.mesh.vertices);
            let nearest = vertices.min_by(|a, b| {
                a.position
                    .distance_squared(point)
                    .total_cmp(&b.position.distance_squared(point))
            });
            nearest
                .map(|vertex| (point - vertex.position).dot(vertex.normal).abs())
                .unwrap()
        });
    let distances: Vec<f32> = distances.collect();
    distances.iter().sum::<f32>() / distances.len() as f32
}

#[test]
fn skin_clothes_and_hair_follow_a_slider_to_near_where_they_would_be_grown() {
    let catalog = Catalog::built_in().unwrap();
    let mut character = Character::new(&catalog);
    ["t_shirt", "jeans", "bob"]
        .into_iter()
        .for_each(|item| character.wear(&catalog, item).unwrap());
    let model = grown(&catalog, &character);
    let anchored = AnchoredModel::new(&catalog, character.clone(), &model);
    for (slider, value, parts) in [
        ("body fat", 0.5, &["t_shirt", "jeans"][..]),
        ("height", 0.85, &["body", "t_shirt", "jeans", "bob"]),
        ("head width", 0.9, &["bob"]),
    ] {
        let morphs = anchored.slider_morphs(&catalog, catalog.sliders.find(slider).unwrap());
        let mut moved = character.clone();
        let mut shaped = model.clone();
        moved.set_slider(&catalog, slider, value).unwrap();
        anchored.shape(&catalog, [&morphs], &moved, &mut shaped);
        let truth = grown(&catalog, &moved);
        for part in parts {
            let before = misfit(&model, &truth, part);
            let after = misfit(&shaped, &truth, part);
            println!(
                "{slider}, {part}: {:.1} mm before, {:.1} mm after",
                1000.0 * before,
                1000.0 * after
            );
            assert!(
                after < 0.006 && after < 0.6 * before,
                "{slider}, {part}: {before} to {after}"
            );
        }
        assert!(
            (shaped.skeleton.joint(Bone::Head) - truth.skeleton.joint(Bone::Head)).length() < 1e-5
        );
        anchored.shape(&catalog, [&morphs], &character, &mut shaped);
        assert_eq!(
            points(&shaped, "jeans"),
            points(&model, "jeans"),
            "going back is exact"
        );
    }
}

#[test]
fn ears_and_the_face_follow_their_own_sliders() {
    let catalog = Catalog::built_in().unwrap();
    let mut character = Character::new(&catalog);
    catalog
        .slots
        .names()
        .for_each(|slot| character.take_off(&catalog, slot));
    let mut shaped = grown(&catalog, &character);
    let anchored = AnchoredModel::new(&catalog, character.clone(), &shaped);
    let sliders = ["ear size", "iris size", "mouth width"].map(|name| {
        character.set_slider(&catalog, name, 1.0).unwrap();
        anchored.slider_morphs(&catalog, catalog.sliders.find(name).unwrap())
    });
    anchored.shape(&catalog, &sliders, &character, &mut shaped);
    let truth = grown(&catalog, &character);
    let ears = points(&shaped, "face")
        .into_iter()
        .zip(points(&truth, "face"));
    assert!(
        ears.into_iter()
            .all(|(shaped, truth)| shaped.distance(truth) < 1e-4)
    );
    let paint = |model: &Model| {
        let face = model.parts[0].surfaces[0].material.face().unwrap();
        face.uniforms(crate::paint::PaintKind::CloseSkin)
    };
    assert_eq!(paint(&shaped), paint(&truth));
    let [mask, true_mask] =
        [&shaped, &truth].map(|model| &model.parts[0].surfaces[1].mesh.vertices);
    for (shaped, truth) in mask.iter().zip(true_mask) {
        assert!(
            shaped.position.distance(truth.position) < 3e-4 && shaped.uv.distance(truth.uv) < 1e-3
        );
    }
    assert_eq!(
        shaped.skeleton.joint(Bone::LeftEye),
        truth.skeleton.joint(Bone::LeftEye)
    );
}
