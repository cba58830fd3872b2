use std::sync::LazyLock;

use super::*;
use crate::body::Dials;
use crate::catalog::Catalog;
use crate::character::Character;

const SKIN: Vec3 = vec3(0.7, 0.45, 0.3);

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in().unwrap());

/// The plain head of neither sex, with these morph targets.
fn head_and_face(targets: &[&str]) -> (Head, Face) {
    let shapes = &CATALOG.shapes;
    let weights = targets.iter().map(|&name| (name.to_owned(), 1.0)).collect();
    assert!(
        targets.iter().all(|name| shapes.has_target(name)),
        "{targets:?}"
    );
    let head = Head::new(&shapes.head, &Dials::new(shapes, &weights));
    let look = Look {
        eyes: vec3(0.0, 0.0, 0.5),
        ..Look::default()
    };
    let face = Face::new(&shapes.head, &head, Affine3A::IDENTITY, &look);
    (head, face)
}

#[test]
fn each_eye_has_a_pupil_an_iris_and_a_white() {
    let (_, face) = head_and_face(&[]);
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32| {
            face.paint(
                SKIN,
                SKIN,
                vec3(side * (face.features.eye_spacing + x), y, 82.0),
                0.3,
            )
        };
        assert!(at(0.0, -0.5).max_element() < 0.02);
        assert!(at(0.0, -4.2).z > 0.3 && at(0.0, -4.2).x < 0.05);
        assert!(at(10.5, -0.5).min_element() > 0.35);
    }
}

#[test]
fn a_beard_covers_the_chin_but_not_the_lips_the_nape_or_the_chest() {
    let (_, face) = head_and_face(&["beard_full"]);
    let at = |x: f32, y: f32, z: f32| face.paint(SKIN, SKIN, vec3(x, y, z), 0.5);
    assert!(at(0.0, -95.0, 82.0).x < 0.1 && at(0.0, -64.0, 92.0).x > 0.3);
    assert_eq!([at(31.5, -60.0, -70.0), at(0.0, -250.0, 100.0)], [SKIN; 2]);
}

#[test]
fn a_line_keeps_its_darkness_as_the_texels_outgrow_it() {
    let (_, face) = head_and_face(&[]);
    // The mean over a brow, as a row of texels would give it wherever they happen to fall.
    let mean = |span: f32, start: f32| {
        let count = (24.0 / span) as usize;
        let at = |step: usize| vec3(30.0, 10.0 + (start + step as f32) * span, 85.0);
        (0..count)
            .map(|step| face.paint(SKIN, SKIN, at(step), span).x)
            .sum::<f32>()
            / count as f32
    };
    for start in [0.0, 0.25, 0.5, 0.75] {
        assert!((mean(3.0, start) - mean(0.25, 0.5)).abs() < 0.04, "{start}");
    }
}

/// The colour and the depth in centimetres of a grid over the front of the face, then points of the ear.
fn measurements(targets: &[&str]) -> Vec<f32> {
    let (head, face) = head_and_face(targets);
    let mut numbers = Vec::new();
    for (column, row) in (-22..=22).flat_map(|column| (-52..24).map(move |row| (column, row))) {
        let origin = vec3(0.0, -10.0, 0.0);
        let aim = vec3(2.6 * column as f32, 2.0 * row as f32 + 10.0, 80.0).normalize();
        let radius = 1000.0 * head.radius(origin / 1000.0, aim);
        numbers.extend([
            face.paint(SKIN, SKIN, origin + aim * radius, 1.5).y,
            radius / 10.0,
        ]);
    }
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
        let names: Vec<&str> = CATALOG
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
    let catalog = &*CATALOG;
    let mut person = Character::new(&CATALOG);
    let brows = |hair: Vec3, person: &Character| {
        let hair = crate::catalog::HairColour {
            hue: hair.x,
            saturation_light: hair.y,
            saturation_dark: hair.y,
            brightness_bias: hair.z,
            ..Default::default()
        };
        let look = Look {
            hair,
            ..person.look(catalog)
        };
        (
            Face::new(
                &catalog.shapes.head,
                &head_and_face(&[]).0,
                Affine3A::IDENTITY,
                &look,
            )
            .dyes
            .brows,
            hair.rgb(0.65),
        )
    };
    let (grown, ginger) = brows(vec3(22.0, 0.7, 0.6), &person);
    assert_eq!(grown, ginger);
    assert_eq!(brows(vec3(220.0, 0.7, 0.6), &person).0, UNDYED);
    person
        .set_layer_colour(catalog, "brows", Some("snow"))
        .unwrap();
    assert!(brows(vec3(22.0, 0.7, 0.6), &person).0.min_element() > 0.7);
}
