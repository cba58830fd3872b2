use std::io::Cursor;

use glam::Vec3;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageOutputFormat, Luma};

use super::*;
use crate::body::Body;
use crate::catalog::{Bone, ContentError, Files};

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture
        .into()
        .write_to(&mut bytes, ImageOutputFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn white() -> Vec<u8> {
    png(GrayImage::from_pixel(1, 1, Luma([255])))
}

/// A layer that is 10 mm high where its picture is white.
fn layer(chain: &str, tissue: &str, dial: &str) -> String {
    format!(
        r#"(chain: "{chain}", picture: "coat.png", layer: {tissue}, dial: "{dial}", range: (0, 10)),"#
    )
}

/// The built-in shapes under a mod whose targets `a` and `b` turn the dials of those names.
fn load(fields: &str, picture: Vec<u8>) -> Result<Shapes, ContentError> {
    let mut files = Files::built_in()?;
    let layers = format!("({fields})");
    let morphs = r#"{"a": {"a": 1}, "b": {"b": 1}}"#;
    for (name, bytes) in [
        ("my.layers.ron", layers.into()),
        ("my.morphs.ron", morphs.into()),
        ("coat.png", picture),
    ] {
        files.add(name, format!("mod/{name}"), bytes);
    }
    Shapes::load(&files)
}

fn body(shapes: &Shapes, a: f32, b: f32) -> Body {
    Body::new(shapes, &[("a".to_owned(), a), ("b".to_owned(), b)].into())
}

/// The table's millimetres halfway along a chain.
fn radius(shapes: &Shapes, body: &Body, chain: &str, u: f32, resolution: Resolution) -> f32 {
    let field = body.field(shapes, resolution);
    let chain = field.chain(chain).unwrap();
    let grid = &chain.layout.grid;
    chain.radii.at(
        grid,
        Polar {
            u,
            row: grid.join_row(0.5, 0.0),
        },
    ) / chain.layout.frame.girth
}

#[test]
fn a_picture_of_any_size_adds_its_heights_times_its_dial_at_every_resolution() {
    for (width, height) in [(16, 1), (1000, 300)] {
        let ramp = ImageBuffer::from_fn(width, height, |x, _| {
            Luma([((2 * x + 1) * 32767 / width) as u16])
        });
        let shapes = load(
            &format!("layers: [{}]", layer("arm", "Base", "a")),
            png(ramp),
        )
        .unwrap();
        for (resolution, u) in [
            (Resolution::Near, 0.25),
            (Resolution::Middle, 0.75),
            (Resolution::Far, 0.5),
        ] {
            let [plain, painted] =
                [0.0, 0.5].map(|a| radius(&shapes, &body(&shapes, a, 0.0), "arm", u, resolution));
            assert!(
                (painted - plain - 5.0 * u).abs() < 0.05,
                "{width} pixels, {resolution:?}"
            );
        }
    }
}

#[test]
fn muscle_hides_painted_bone_but_not_a_change_of_the_base() {
    let shown = |tissue: &str, muscle: f32| {
        let layers = format!(
            "layers: [{}{}]",
            layer("arm", tissue, "a"),
            layer("arm", "Muscle", "b")
        );
        let shapes = load(&layers, white()).unwrap();
        let at = |a| {
            radius(
                &shapes,
                &body(&shapes, a, muscle),
                "arm",
                0.0,
                Resolution::Far,
            )
        };
        at(1.0) - at(0.0)
    };
    assert!(shown("Bone", 3.0) < shown("Bone", 0.0) - 1.0);
    assert!((shown("Base", 3.0) - 10.0).abs() < 0.01);
}

#[test]
fn a_painted_skull_carries_its_hair_out_with_it() {
    let shapes = load(
        &format!("layers: [{}]", layer("head", "Bone", "a")),
        white(),
    )
    .unwrap();
    let [plain, painted] = [0.0, 1.0].map(|a| body(&shapes, a, 0.0));
    let skin = |body: &Body| radius(&shapes, body, "head", 0.5, Resolution::Far);
    let scalp = |body: &Body| body.head(&shapes).cast(Vec3::ZERO, Vec3::Y, false);
    assert!((skin(&painted) - skin(&plain) - 10.0).abs() < 0.01);
    assert!((scalp(&painted) - scalp(&plain) - 10.0).abs() < 0.01);
}

#[test]
fn terms_move_the_stature_and_the_joints() {
    let terms =
        r#"stature: {"a": (100, 100)}, landmarks: {"shoulder": {"b": ((30, 0, 0), (30, 0, 0))}}"#;
    let shapes = load(terms, Vec::new()).unwrap();
    let [plain, tall, broad] =
        [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|(a, b)| body(&shapes, a, b));
    assert!((tall.skeleton().stature - plain.skeleton().stature - 0.1).abs() < 1e-5);
    let moved =
        broad.skeleton().joint(Bone::LeftUpperArm) - plain.skeleton().joint(Bone::LeftUpperArm);
    assert!(moved.abs_diff_eq(Vec3::X * 30.0 * plain.landmark_scale(), 1e-5));
}

#[test]
fn faults_are_named_with_their_file_and_place() {
    let good = format!("layers: [{}]", layer("arm", "Fat", "a"));
    let huge = png(GrayImage::new(5000, 1));
    for (fields, picture, message) in [
        (
            good.replace("arm", "arms"),
            white(),
            r#"layer 1: unknown chain "arms"; did you mean "arm"?"#,
        ),
        (
            good.replace("coat", "cot"),
            white(),
            r#"layer 1: unknown file "cot.png"; did you mean "coat.png"?"#,
        ),
        (
            good.replace("\"a\"", "\"q\""),
            white(),
            r#"layer 1: no morph target turns the unknown dial "q""#,
        ),
        (
            good.replace("10", "501"),
            white(),
            "layer 1: the range must lie between -500 and 500 mm",
        ),
        (
            good.clone(),
            white()[..45].to_vec(),
            "layer 1: mod/coat.png: not a readable PNG",
        ),
        (
            good.clone(),
            huge,
            "layer 1: mod/coat.png: it is 5000 by 1 pixels",
        ),
        (
            r#"landmarks: {"wirst": {}}"#.into(),
            white(),
            r#"landmarks: unknown landmark "wirst"; did you"#,
        ),
        (
            r#"stature: {"a": (1e9, 0)}"#.into(),
            white(),
            "stature: 1000000000 is not a number between",
        ),
    ] {
        let error = load(&fields, picture).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("mod/my.layers.ron: {message}")),
            "{error}"
        );
    }
}
