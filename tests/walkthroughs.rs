//! The manual's walk-throughs, followed to the letter. Two of them need a display.
#![cfg(feature = "game")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PAGE: &str = include_str!("../docs/walkthroughs.md");

/// Runs a line of the manual, which must succeed with no warning, and gives what it printed.
fn run(folder: &TempDir, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    let output = command
        .args(line.split_whitespace().skip(1))
        .current_dir(folder)
        .output()
        .unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !complaints.contains("warning:"),
        "{line}: {complaints}"
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Saves each file and runs each command under a heading, in a new folder.
fn follow(heading: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let section = PAGE
        .split("\n## ")
        .find(|section| section.starts_with(heading))
        .unwrap();
    for (language, text) in section
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
    {
        if language.trim() == "sh" {
            text.lines().for_each(|line| drop(run(&folder, line)));
        } else {
            let file = folder.path().join(text.split_whitespace().nth(1).unwrap());
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
    }
    folder
}

/// The JSON of a `.glb`, and its binary.
fn glb(folder: &TempDir, name: &str) -> (Value, Vec<u8>) {
    let bytes = fs::read(folder.path().join(name)).unwrap();
    let (json, binary) =
        bytes[20..].split_at(u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
    (serde_json::from_slice(json).unwrap(), binary[8..].to_vec())
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn primitive<'a>(json: &'a Value, part: &str) -> &'a Value {
    &json["meshes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|mesh| mesh["name"] == part)
        .unwrap()["primitives"][0]
}

fn count(picture: &image::DynamicImage, test: fn([u8; 3]) -> bool) -> usize {
    picture
        .to_rgb8()
        .pixels()
        .filter(|pixel| test(pixel.0))
        .count()
}

#[test]
fn a_hat_is_added_by_editing_data() {
    let folder = follow("Add a hat");
    let (json, _) = glb(&folder, "wizard.glb");
    let top = |part| {
        json["accessors"][number(&primitive(&json, part)["attributes"]["POSITION"])]["max"][1]
            .as_f64()
            .unwrap()
    };
    assert!(top("wizard_hat") > top("body") + 0.15);
    let is_purple = |[red, green, blue]: [u8; 3]| {
        red > green.saturating_add(12) && blue > red.saturating_add(12)
    };
    assert!(
        count(
            &image::open(folder.path().join("wizard.png")).unwrap(),
            is_purple
        ) > 500
    );
}

#[test]
fn a_shirt_is_painted() {
    let folder = follow("Paint a shirt");
    let (json, binary) = glb(&folder, "shirt.glb");
    let material = &json["materials"][number(&primitive(&json, "painted_top_1")["material"])];
    let texture =
        &json["textures"][number(&material["pbrMetallicRoughness"]["baseColorTexture"]["index"])];
    let view =
        &json["bufferViews"][number(&json["images"][number(&texture["source"])]["bufferView"])];
    let cloth = image::load_from_memory(
        &binary[number(&view["byteOffset"])..][..number(&view["byteLength"])],
    )
    .unwrap();
    assert!(
        count(&cloth, |[red, _, blue]| red < 70 && blue > 170) > 500,
        "no stripe"
    );
    assert!(
        count(&cloth, |[red, green, blue]| red > 220
            && green > 180
            && blue < 90)
            > 200,
        "no star"
    );
    let puff = image::open(
        folder
            .path()
            .join("mine/mods/painted_top_1/painted_top_1_arm_heights.png"),
    )
    .unwrap();
    assert!(count(&puff, |[height, ..]| height > 50) > 20, "no puff");
}

#[test]
fn a_crowd_is_exported() {
    let folder = follow("Export a crowd");
    assert_eq!(
        fs::read_dir(folder.path().join("crowd")).unwrap().count(),
        4
    );
    let [(first, _), (third, _), (hero, _)] =
        ["crowd/npc_7_0000.glb", "crowd/npc_7_0002.glb", "hero.glb"].map(|name| glb(&folder, name));
    let skin = |json: &Value| {
        json["accessors"][number(&primitive(json, "body")["attributes"]["POSITION"])]["max"].clone()
    };
    assert!(
        skin(&first) != skin(&third)
            && skin(&third) == skin(&hero)
            && primitive(&hero, "body_LOD2").is_object()
    );
    let [saved, mut stranger] = ["--character hero.ron", "--npc 7:2"].map(|who| {
        serde_json::from_str::<Value>(&run(&folder, &format!("flaneur show --json {who}"))).unwrap()
    });
    assert!(stranger["kind"].take().is_string());
    assert_eq!(saved, stranger);
}
