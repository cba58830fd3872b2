//! What a file holds.

use std::process::Command;

use serde_json::Value;

use crate::glb::{Glb, index, list};
use crate::{export, exported};

#[test]
fn a_character_has_textured_parts_from_the_skin_out_on_a_humanoid_skeleton() {
    let file = Glb::read(&exported("--preset male_white --theta 0.4"));
    let root: gltf_json::Root = serde_json::from_str(&file.json.to_string()).unwrap();
    gltf_json::validation::Validate::validate(
        &root,
        &root,
        gltf_json::Path::new,
        &mut |path, error| panic!("{}: {error}", path()),
    );

    let parts: Vec<_> = file
        .mesh_nodes()
        .map(|node| (node["name"].as_str(), node["extras"]["slot"].as_str()))
        .collect();
    assert_eq!(parts[..2], [(Some("body"), None), (Some("face"), None)]);
    for slot in ["head hair", "upper body", "lower body", "shoes"] {
        assert!(
            parts.iter().any(|part| part.1 == Some(slot)),
            "nothing in {slot}: {parts:?}"
        );
    }
    let joints = list(&file.json["skins"][0]["joints"]);
    for name in [
        "Hips",
        "UpperChest",
        "Head",
        "LeftIndexProximal",
        "RightLowerLeg",
        "RightToes",
    ] {
        assert!(
            joints
                .iter()
                .any(|joint| file.json["nodes"][index(joint)]["name"] == name),
            "no {name}"
        );
    }
    for (primitive, part) in list(&file.json["meshes"])
        .iter()
        .map(|mesh| (&mesh["primitives"][0], &mesh["name"]))
    {
        let material = &file.json["materials"][index(&primitive["material"])];
        assert!(material["pbrMetallicRoughness"]["baseColorTexture"].is_object());
        assert_eq!(
            material["normalTexture"].is_object(),
            primitive["attributes"]["TANGENT"].is_number(),
            "{part}"
        );
    }
    for image in list(&file.json["images"]) {
        let picture = image::load_from_memory(file.view(&image["bufferView"]))
            .unwrap()
            .into_rgb8();
        assert!(
            picture.pixels().any(|pixel| pixel.0 != [0; 3]),
            "{} is blank",
            image["name"]
        );
    }

    let heights = || {
        file.posed(&Value::Null, 0)
            .into_iter()
            .map(|vertex| vertex.y)
    };
    let soles = heights().fold(f32::MAX, f32::min);
    let crown = heights().fold(0.0, f32::max);
    assert!(
        soles.abs() < 0.005 && (1.6..2.0).contains(&crown),
        "from {soles} to {crown}"
    );
}

/// `scripts/install-tools` installs the validator.
#[test]
fn khronos_s_validator_finds_no_error_and_no_warning() {
    let folder = tempfile::tempdir().unwrap();
    let people = [
        "--preset female_black --wear day_dress --wear long --wear sun_hat --wear sunglasses --lods 2 --theta 0.28 -o 0.glb",
        "--preset male_white --wear plate_armour --wear glow_tee --wear knight_helmet --theta 0.5 --rig mixamo -o 1.glb",
        "--random 5 --bare --theta 1.571 --rest t -o 2.glb",
        "--preset female_black --wear day_dress --wear long --wear wheelchair --theta 0.5 -o 3.vrm",
        "--preset male_white --wear wheelchair --extra --rig mixamorig -o 4.glb",
    ];
    let mut validator = Command::new("node");
    validator.current_dir(folder.path()).arg(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/scripts/readers/validate.cjs"
    ));
    for arguments in people {
        assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
        validator.args(arguments.split(' ').next_back());
    }
    let output = validator
        .output()
        .expect("Node.js is needed; see scripts/install-tools");
    let said = String::from_utf8_lossy(&output.stdout);
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        said.matches(": 0 errors, 0 warnings").count(),
        people.len(),
        "{said}{complaints}"
    );
}

#[test]
fn three_hung_layers_a_beard_and_a_wheelchair_stay_within_five_megabytes() {
    let clothes =
        "--wear kimono --wear hakama --wear haori --wear sandals --wear socks --wear wheelchair";
    let bytes = exported(&format!("--preset male_asian --layer beard_full {clothes}"));
    assert!(bytes.len() <= 5_000_000, "{} bytes", bytes.len());
}

#[test]
fn a_bearded_close_up_in_a_wide_robe_has_four_materials_and_its_face_s_shapes_in_five_megabytes() {
    let bytes = exported("--preset male_white --wear long --wear agbada --layer beard_full");
    let file = Glb::read(&bytes);
    let [body, face] = [0, 1].map(|mesh| &file.json["meshes"][mesh]);
    assert!(bytes.len() <= 5_000_000, "{} bytes", bytes.len());
    let has = |mesh: &Value, shape: &str| {
        list(&mesh["extras"]["targetNames"])
            .iter()
            .any(|name| name == shape)
    };
    assert!(
        ["smile", "surprise", "frown", "talking", "blink"]
            .iter()
            .all(|shape| has(body, shape) && has(face, shape))
    );
    let names = list(&body["extras"]["targetNames"]);
    assert!(
        names.len() == 52 + 15 + 5 && list(&face["extras"]["targetNames"]).len() == 52 + 15 + 5
    );
    assert!(
        ["jawOpen", "eyeBlinkLeft", "viseme_aa", "viseme_sil"]
            .iter()
            .all(|shape| has(body, shape) && has(face, shape))
    );
    let drop = |shape: &str| {
        let target =
            &body["primitives"][0]["targets"][names.iter().position(|name| name == shape).unwrap()];
        assert!(target["NORMAL"].is_number());
        -file.json["accessors"][index(&target["POSITION"])]["min"][1]
            .as_f64()
            .unwrap()
    };
    // Lips 95 mm ahead of the jaw's hinge, turned by 17 degrees; and the viseme is 0.58 of that.
    assert!(
        (0.025..0.035).contains(&drop("jawOpen")),
        "{}",
        drop("jawOpen")
    );
    assert!((drop("viseme_aa") / drop("jawOpen") - 0.58).abs() < 0.01);
    let material = |material: &Value| {
        (
            material["name"].to_string(),
            material["normalTexture"].is_object(),
        )
    };
    assert_eq!(
        Vec::from_iter(list(&file.json["materials"]).iter().map(material)),
        [
            ("skin", true),
            ("cloth", true),
            ("hair", false),
            ("strands", false)
        ]
        .map(|(name, maps)| (format!("{name:?}"), maps))
    );
}

#[test]
fn shapes_alone_turn_the_eyes_and_only_a_clip_that_acts_touches_the_face() {
    let file = Glb::read(&exported(
        "--preset female_white --bare --theta 0.39 --clip laugh",
    ));
    let face = &file.json["meshes"][1];
    let names = list(&face["extras"]["targetNames"]);
    let farthest = |shape: &str, bound: &str| {
        let target = names.iter().position(|name| name == shape).unwrap();
        let moves = list(&face["primitives"]).iter().map(|primitive| {
            let accessor = index(&primitive["targets"][target]["POSITION"]);
            file.json["accessors"][accessor][bound][0]
                .as_f64()
                .unwrap()
                .abs()
        });
        moves.fold(0.0, f64::max)
    };
    // The front of a ball of radius 15 to 17 mm, turned by 33 degrees.
    for (shape, bound) in [("eyeLookOutLeft", "max"), ("eyeLookOutRight", "min")] {
        assert!((0.008..0.01).contains(&farthest(shape, bound)), "{shape}");
    }
    let keyed = |clip: &str| {
        let is_keyed =
            |node: &&str| !list(&file.keeping(clip, |name| name == *node)["channels"]).is_empty();
        Vec::from_iter(
            ["Head", "Jaw", "LeftEye", "body", "face"]
                .into_iter()
                .filter(is_keyed),
        )
    };
    assert_eq!(keyed("idle"), ["Head"]);
    assert_eq!(keyed("walk"), ["Head"]);
    assert_eq!(keyed("laugh"), ["Head", "body", "face"]);
}

#[test]
fn levels_of_detail_hang_from_the_finest_and_stay_out_of_the_scene() {
    let file = Glb::read(&exported("--theta 0.39 --lods 5"));
    let nodes = list(&file.json["nodes"]);
    let scene = list(&file.json["scenes"][0]["nodes"]);
    let body = &scene[1];
    let coarser = list(&nodes[index(&scene[1])]["extensions"]["MSFT_lod"]["ids"]);
    assert_eq!(
        coarser
            .iter()
            .map(|id| &nodes[index(id)]["name"])
            .collect::<Vec<_>>(),
        ["body_LOD1", "body_LOD2"]
    );
    let corners = |id: &Value| {
        file.numbers(
            &file.json["meshes"][index(&nodes[index(id)]["mesh"])]["primitives"][0]["indices"],
        )
        .len()
    };
    assert!(corners(body) > corners(&coarser[0]) && corners(&coarser[0]) > corners(&coarser[1]));
    assert!(coarser.iter().all(|id| !scene.contains(id)));
}

#[test]
fn bare_leaves_the_skin_and_the_face_and_a_finer_theta_adds_triangles() {
    let [coarse, fine] =
        ["1.571", "0.3"].map(|theta| Glb::read(&exported(&format!("--bare --theta {theta}"))));
    assert_eq!(
        fine.mesh_nodes()
            .map(|node| &node["name"])
            .collect::<Vec<_>>(),
        ["body", "face"]
    );
    assert!(fine.triangles() > 2 * coarse.triangles());
}

#[test]
fn a_budget_of_triangles_is_kept_and_mostly_used() {
    for most in [1500, 9000] {
        let triangles = Glb::read(&exported(&format!(
            "--preset male_white --triangles {most}"
        )))
        .triangles();
        assert!(
            (most * 3 / 4..=most).contains(&triangles),
            "{triangles} of {most}"
        );
    }
}
