//! Every slider does something that can be seen, and no two do the same.
//!
//! A slider's effect is the change from one of its ends to the other in a long list of measurements: the skin
//! at every texel of the body, the ears, the modelled face and the face's paint.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};

use super::Model;
use crate::body::{Body, Resolution};
use crate::catalog::{Catalog, Slider, Slot};
use crate::character::Character;
use crate::paint::{FaceRegion, SurfacePoint};

/// A change in paint of 1, as from black to white, counts as this many millimetres.
const PAINT: f32 = 20.0;
/// The least that some measurement must change, in millimetres.
const VISIBLE: f32 = 1.0;
/// The most that two effects may have in common, as the cosine between them.
const ALIKE: f32 = 0.95;

/// The measurements, in millimetres. The first is the stature; the rest are scaled to average height, or a
/// change of height would outweigh all else.
fn measure(catalog: &Catalog, character: &Character) -> Vec<f32> {
    let shapes = &catalog.shapes;
    let mut look = character.look(catalog);
    look.worn.retain(|worn| worn.slot == Slot::HAIR);
    let body = Body::new(shapes, &look.weights);
    let model = Model::grow(catalog, &look, FRAC_PI_2).unwrap();
    let field = body.field(shapes, Resolution::Far);
    let head = body.head(shapes);
    let frame = body.head_frame();
    let stature = body.skeleton().stature;
    let size = 1750.0 / body.skeleton().stature;
    let mut points = vec![Vec3::splat(2000.0 * stature)];
    for chain in &field.chains {
        let origin = Vec3::from(chain.layout.frame.origin);
        points.extend(
            chain
                .texel_points()
                .into_iter()
                .map(|point| size * (Vec3::from(point) - origin)),
        );
        points.push(3.0 * size * origin);
    }
    let ears = model
        .parts
        .iter()
        .filter(|part| part.name == "face")
        .flat_map(|part| &part.surfaces);
    let to_head = frame.inverse();
    points.extend(
        ears.flat_map(|it| &it.mesh.vertices)
            .map(|vertex| 1000.0 * to_head.transform_point3(vertex.position)),
    );
    let (vertices, eye) = super::face::tests::modelled(catalog, &look);
    points.extend(vertices);
    let skin = model.parts[0].surfaces[0]
        .material
        .face()
        .unwrap()
        .on(FaceRegion::RoundMask);
    let mut spots = Vec::new();
    // The left of the face from the front, more finely round the eye and the bow of the lip.
    let coarse = (0..60)
        .flat_map(|row| (0..18).map(move |column| (column as f32 * 3.5, row as f32 * 3.5 - 115.0)));
    let fine = (0..24).flat_map(|row| {
        (0..26).map(move |column| (16.0 + column as f32 * 1.4, row as f32 * 1.4 - 12.0))
    });
    let bow = (0..24).map(|row| (0.5, row as f32 - 72.0));
    for (x, y) in coarse.chain(fine).chain(bow) {
        let centre = Vec3::Y * y.clamp(-55.0, 20.0);
        let aim = (vec3(x, y, 85.0) - centre).normalize();
        let point = centre + aim * head.cast(centre, aim, true);
        let spot = SurfacePoint {
            position: frame.transform_point3(point / 1000.0),
            openness: 1.0,
            size: 0.0012,
            ..SurfacePoint::default()
        };
        points.push(point);
        spots.push((spot, look.skin));
    }
    let colours = skin
        .0
        .colours(spots.into_iter())
        .into_iter()
        .map(glam::Vec4::truncate);
    points.extend(colours.chain(eye).map(|colour| PAINT * colour.powf(0.45)));
    points.into_iter().flat_map(<[f32; 3]>::from).collect()
}

fn effect(catalog: &Catalog, slider: &Slider) -> Vec<f32> {
    let mut character = Character::preset(catalog, "male_white", None).unwrap();
    character.wear(catalog, "buzz").unwrap();
    character.set_hair_colour(catalog, "black").unwrap();
    character.set_slider(catalog, "white", 0.0).unwrap();
    crate::internal::reveal_slider(&mut character, catalog, slider);
    let [low, high] = [0.0, 1.0].map(|value| {
        character.set_slider(catalog, &slider.name, value).unwrap();
        measure(catalog, &character)
    });
    assert_eq!(low.len(), high.len());
    low.into_iter()
        .zip(high)
        .map(|(low, high)| high - low)
        .collect()
}

#[test]
fn every_slider_does_something_and_no_two_the_same() {
    let catalog = Catalog::built_in().unwrap();
    assert!(catalog.sliders.len() >= 110 && catalog.slider_sets.len() == 12);
    let mut faults = Vec::new();
    let mut earlier = Vec::<(&str, Vec<(usize, f32)>)>::new();
    for slider in catalog.sliders.iter() {
        let effect = effect(&catalog, slider);
        let most = effect
            .iter()
            .fold(0.0, |most, change| change.abs().max(most));
        if most < VISIBLE {
            faults.push(format!(
                "{:?} changes nothing by more than {most:.2} mm",
                slider.name
            ));
            continue;
        }
        let length = effect
            .iter()
            .map(|change| change * change)
            .sum::<f32>()
            .sqrt();
        for (name, other) in &earlier {
            let cosine = other
                .iter()
                .map(|&(at, change)| change * effect[at])
                .sum::<f32>()
                / length;
            faults.extend(
                (cosine.abs() > ALIKE)
                    .then(|| format!("{:?} is like {name:?}: {cosine:.3}", slider.name)),
            );
        }
        let unit = effect.iter().map(|change| change / length).enumerate();
        earlier.push((
            &slider.name,
            unit.filter(|(_, change)| change.abs() > 1e-5).collect(),
        ));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
