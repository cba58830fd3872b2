use glam::vec3;

use super::tests::modelled;
use super::*;
use crate::body::Dials;
use crate::catalog::HairColour;
use crate::character::{Character, Look};
use crate::model::tests::catalog;
use crate::paint::{FacePaint, SurfacePoint};

const SKIN: Vec3 = vec3(0.7, 0.45, 0.3);

/// The plain head of neither sex, with these morph targets.
fn look(targets: &[&str]) -> Look {
    assert!(
        targets.iter().all(|name| catalog().shapes.has_target(name)),
        "{targets:?}"
    );
    let weights = targets.iter().map(|&name| (name.to_owned(), 1.0)).collect();
    Look {
        weights,
        skin: SKIN,
        eyes: vec3(0.0, 0.0, 0.5),
        ..Look::default()
    }
}

fn head(look: &Look) -> Head {
    Head::new(
        &catalog().shapes.head,
        &Dials::new(&catalog().shapes, &look.weights),
    )
}

/// The colours at some points of head space, where a texel spans `size`. Both are in millimetres.
fn colours(look: &Look, region: FaceRegion, size: f32, points: &[Vec3]) -> Vec<Vec3> {
    let face = FacePaint::new(
        &catalog().shapes.head,
        &head(look),
        Affine3A::IDENTITY,
        look,
    )
    .on(region);
    let spot = |point: &Vec3| SurfacePoint {
        position: *point / 1000.0,
        openness: 1.0,
        size: size / 1000.0,
        ..SurfacePoint::default()
    };
    let painted = face
        .0
        .colours(points.iter().map(|point| (spot(point), SKIN)));
    painted.into_iter().map(glam::Vec4::truncate).collect()
}

#[test]
fn each_painted_eye_has_a_pupil_an_iris_and_a_white() {
    for side in [-1.0, 1.0] {
        let points =
            [(0.0, -0.5), (0.0, -4.2), (10.5, -0.5)].map(|(x, y)| vec3(side * (32.0 + x), y, 82.0));
        let [pupil, iris, white] = colours(&look(&[]), FaceRegion::Unmodelled, 0.3, &points)[..]
        else {
            panic!()
        };
        assert!(pupil.max_element() < 0.02, "{pupil}");
        assert!(iris.z > 0.2 && iris.x < 0.05, "{iris}");
        assert!(white.min_element() > 0.35, "{white}");
    }
}

#[test]
fn a_beard_covers_the_chin_but_not_the_lips_the_nape_or_the_chest() {
    let points = [
        vec3(0.0, -95.0, 82.0),
        vec3(0.0, -68.0, 92.0),
        vec3(31.5, -10.0, -70.0),
        vec3(0.0, -250.0, 100.0),
    ];
    for region in [FaceRegion::Unmodelled, FaceRegion::RoundMask] {
        let [chin, lip, nape, chest] = colours(&look(&["beard_full"]), region, 0.5, &points)[..]
        else {
            panic!()
        };
        assert!(chin.x < 0.1 && lip.x > 0.3, "{chin} {lip}");
        assert!(
            nape.abs_diff_eq(SKIN, 1e-4) && chest.abs_diff_eq(SKIN, 1e-4),
            "{nape} {chest}"
        );
    }
}

#[test]
fn a_line_keeps_its_darkness_as_the_texels_outgrow_it() {
    // The mean over a brow, as a row of texels would give it wherever they happen to fall.
    let mean = |span: f32, start: f32| {
        let count = (24.0 / span) as usize;
        let points: Vec<Vec3> = (0..count)
            .map(|step| vec3(30.0, 10.0 + (start + step as f32) * span, 85.0))
            .collect();
        colours(&look(&[]), FaceRegion::RoundMask, span, &points)
            .iter()
            .sum::<Vec3>()
            .x
            / count as f32
    };
    for start in [0.0, 0.25, 0.5, 0.75] {
        assert!((mean(3.0, start) - mean(0.25, 0.5)).abs() < 0.04, "{start}");
    }
}

/// The colour and the depth in centimetres of a grid over the front of the face, the modelled face, and points of the
/// ear.
fn measurements(targets: &[&str]) -> Vec<f32> {
    let look = look(targets);
    let head = head(&look);
    let origin = vec3(0.0, -10.0, 0.0);
    let grid = (-22..=22).flat_map(|column| {
        (-52..24).map(move |row| vec3(2.6 * column as f32, 2.0 * row as f32 + 10.0, 80.0))
    });
    let rays: Vec<(Vec3, Vec3)> = grid.map(|aim| (origin / 1000.0, aim.normalize())).collect();
    let radii = head.radii(&rays);
    let skin: Vec<Vec3> = rays
        .iter()
        .zip(&radii)
        .map(|(ray, radius)| origin + ray.1 * 1000.0 * *radius)
        .collect();
    let (vertices, eye) = modelled(catalog(), &look);
    let mut numbers: Vec<f32> = radii.iter().map(|radius| 100.0 * radius).collect();
    numbers.extend(
        colours(&look, FaceRegion::RoundMask, 1.5, &skin)
            .iter()
            .chain(&eye)
            .map(|colour| colour.y),
    );
    numbers.extend(
        vertices
            .into_iter()
            .flat_map(|vertex| (vertex / 10.0).to_array()),
    );
    let ear = head.ear_surface();
    numbers
        .extend((0..24).flat_map(|step| {
            (ear.place(ear.flat(step as f32 / 24.0, 1.0), 0.0) / 10.0).to_array()
        }));
    numbers
}

fn assert_all_differ(names: &[&str], least_places: usize) {
    let measured: Vec<_> = names.iter().map(|name| measurements(&[name])).collect();
    for (index, first) in measured.iter().enumerate() {
        for (other, second) in measured[..index].iter().enumerate() {
            let places = first
                .iter()
                .zip(second)
                .filter(|(a, b)| (*a - *b).abs() > 0.06)
                .count();
            assert!(
                places >= least_places,
                "{} and {} differ in {places} places",
                names[index],
                names[other]
            );
        }
    }
}

#[test]
fn there_are_enough_of_each_part_and_no_two_are_alike() {
    for (slot, least) in [
        ("eyes", 24),
        ("brows", 16),
        ("nose", 12),
        ("mouth", 16),
        ("ears", 6),
        ("facial hair", 10),
    ] {
        let names: Vec<&str> = catalog()
            .layers_in(slot)
            .map(|layer| layer.name.as_str())
            .collect();
        assert!(names.len() >= least, "{slot}");
        assert_all_differ(&names, 10);
    }
}

#[test]
fn no_two_strangers_heads_are_alike() {
    for sex in ["female", "male"] {
        let names: Vec<String> = (1..=26)
            .map(|number| format!("head {sex} {number:02}"))
            .collect();
        assert_all_differ(&names.iter().map(String::as_str).collect::<Vec<_>>(), 500);
    }
}

#[test]
fn brows_follow_natural_hair_and_a_chosen_colour_but_not_dyed_hair() {
    let mut person = Character::new(catalog());
    let brow = |[hue, saturation, brightness]: [f32; 3], person: &Character| {
        let hair = HairColour {
            hue,
            saturation_light: saturation,
            saturation_dark: saturation,
            brightness_bias: brightness,
            ..Default::default()
        };
        let look = Look {
            hair,
            weights: look(&["brows_thick"]).weights,
            skin: SKIN / 4.0,
            ..person.look(catalog())
        };
        colours(
            &look,
            FaceRegion::Unmodelled,
            0.5,
            &[vec3(30.0, 21.0, 85.0)],
        )[0]
    };
    let [black, ginger, blue] =
        [[22.0, 0.2, 0.05], [22.0, 0.8, 0.6], [220.0, 0.7, 0.6]].map(|hair| brow(hair, &person));
    assert!(
        ginger.x > 4.0 * ginger.z && ginger.x > 2.0 * black.x,
        "{ginger} {black}"
    );
    assert!(blue.x > blue.z, "{blue}");
    person
        .set_layer_colour(catalog(), "brows", Some("snow"))
        .unwrap();
    assert!(brow([22.0, 0.8, 0.6], &person).min_element() > 0.4);
}
