//! `flaneur sheet`, and through it the renderer, in a real GL context. `scripts/test` provides the display.

#![cfg(feature = "game")]

use std::path::Path;
use std::process::{Command, Output};

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

const CELL: u32 = 96;

fn run(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder)
        .arg("sheet")
        .args(arguments.split_whitespace())
        .output()
        .unwrap()
}

fn sheet(arguments: &str) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let output = run(
        folder.path(),
        &format!("{arguments} --cell {CELL} -o sheet.png"),
    );
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    image::open(folder.path().join("sheet.png"))
        .unwrap()
        .into_rgb8()
}

/// The share of the first portrait's pixels that pass a test.
fn share_of_portrait(sheet: &RgbImage, test: impl Fn([i32; 3]) -> bool) -> f32 {
    let portrait =
        image::imageops::crop_imm(sheet, 0, CELL * 18 / 8, CELL, CELL * 9 / 8).to_image();
    portrait
        .pixels()
        .filter(|Rgb(pixel)| test(pixel.map(i32::from)))
        .count() as f32
        / portrait.pixels().len() as f32
}

#[test]
fn a_portrait_shows_skin_and_the_whites_of_the_eyes_at_every_quality() {
    for quality in ["low", "medium"] {
        let sheet = sheet(&format!(
            "people --preset male_black --wear buzz --theta 0.4 --quality {quality}"
        ));
        assert_eq!(sheet.dimensions(), (5 * CELL, CELL * 27 / 8));
        // The backdrop is blue-grey, so what is well on the red side is skin.
        assert!((0.12..0.5).contains(&share_of_portrait(&sheet, |[red, _, blue]| red > blue + 20)));
        let across_the_eyes =
            (CELL * 18 / 8 + 40..CELL * 18 / 8 + 66).flat_map(|y| (36..60).map(move |x| (x, y)));
        let greens: Vec<u8> = across_the_eyes
            .map(|(x, y)| sheet.get_pixel(x, y)[1])
            .collect();
        assert!(greens.iter().max().unwrap() - greens.iter().min().unwrap() > 80);
    }
}

#[test]
fn wireframes_are_green_at_an_eighth_of_pi_and_violet_at_a_half() {
    let wireframe = |theta: &str| {
        sheet(&format!(
            "people --preset female_white --wireframe --quality low --theta {theta}"
        ))
    };
    assert!(
        share_of_portrait(&wireframe("0.39"), |[red, green, blue]| green
            > red.max(blue) + 15)
            > 0.2
    );
    assert!(
        share_of_portrait(&wireframe("1.57"), |[red, green, blue]| green + 15
            < red.min(blue))
            > 0.2
    );
}

#[test]
fn only_picks_the_items_and_a_change_that_the_sheet_undoes_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let who = "--wear jeans=red --skin walnut";
    let output = run(
        folder.path(),
        &format!("items --only socks,watch {who} --theta 0.8 --quality low --cell {CELL} -o a.png"),
    );
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        message.contains("--wear jeans=red has no effect") && !message.contains("--skin"),
        "{message}"
    );
    assert_eq!(
        image::open(folder.path().join("a.png")).unwrap().width(),
        2 * CELL
    );
}

#[test]
fn a_broken_shader_is_reported_by_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("blob.frag"),
        "#include \"maths.glsl\"\n\nvoid main() { nonsense; }\n",
    )
    .unwrap();
    let output = run(folder.path(), "people --data blob.frag -o sheet.png");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("blob.frag:3:") && message.contains("nonsense"),
        "{message}"
    );
}

#[test]
fn bad_arguments_are_refused_before_a_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, status, cause) in [
        ("people --theta NaN -o sheet.png", 2, "expected a number"),
        ("people --cell 100000 -o sheet.png", 2, "16..=1200"),
        ("people -o sheet.jpg", 1, "must end in .png"),
        ("people --only cap -o sheet.png", 2, "--only goes only with"),
        ("items --seed 3 -o sheet.png", 2, "--seed picks"),
        ("people --seed 3 --random 1 -o sheet.png", 2, "--seed picks"),
        (
            "hair --only cap -o sheet.png",
            1,
            "nothing from the slot \"headwear\"",
        ),
        ("items --only bob -o sheet.png", 1, "nothing from the slot"),
        ("hats --wear fedorra -o sheet.png", 1, "fedora"),
    ] {
        let output = run(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{arguments}"
        );
    }
}

#[test]
fn a_card_opens_as_the_same_named_person_after_it_is_shrunk_to_a_jpeg() {
    let folder = tempfile::tempdir().unwrap();
    let who = "--npc 4:9 --hair-colour #c04080";
    assert!(
        run(
            folder.path(),
            &format!("card {who} --quality low -o card.png")
        )
        .status
        .success()
    );
    let show = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
        command
            .current_dir(&folder)
            .args(["show", "--json"])
            .args(arguments.split(' '))
            .output()
            .unwrap()
    };
    let name_and_code = |arguments: &str| {
        let shown: serde_json::Value = serde_json::from_slice(&show(arguments).stdout).unwrap();
        ["name", "code"].map(|key| shown[key].as_str().unwrap().to_owned())
    };
    let card = image::open(folder.path().join("card.png")).unwrap();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 50)
        .encode_image(&card.thumbnail(720, 720))
        .unwrap();
    std::fs::write(folder.path().join("chat.jpg"), &jpeg).unwrap();
    assert_eq!(name_and_code("--character chat.jpg"), name_and_code(who));

    std::fs::write(folder.path().join("cut.jpg"), &jpeg[..200]).unwrap();
    assert!(
        String::from_utf8_lossy(&show("--character cut.jpg").stderr)
            .contains("cut.jpg: the picture is damaged")
    );

    let message = format!("Look at her!\r\n{}\r\n", name_and_code(who)[1]);
    std::fs::write(folder.path().join("chat.txt"), message).unwrap();
    assert_eq!(
        name_and_code("--character chat.txt")[1],
        name_and_code(who)[1]
    );
}
