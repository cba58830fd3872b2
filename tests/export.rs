//! `flaneur export`, run as a user runs it, with each file read back as an engine would read it.

use std::fs;
use std::path::Path;
use std::process::Command;

use glam::{Mat4, Quat, Vec3};
use serde_json::Value;

/// Arguments are separated by spaces. Returns the exit status and standard error.
fn export(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .arg("export")
        .args(arguments.split(' '));
    let output = command.output().unwrap();
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into(),
    )
}

fn exported(arguments: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (status, errors) = export(folder.path(), &format!("{arguments} -o out.glb"));
    assert_eq!(status, Some(0), "{errors}");
    fs::read(folder.path().join("out.glb")).unwrap()
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn read(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(
            (&bytes[..4], word(4), word(8)),
            (&b"glTF"[..], 2, bytes.len())
        );
        let (json, rest) = bytes[20..].split_at(word(12));
        assert_eq!((&bytes[16..20], &rest[4..8]), (&b"JSON"[..], &b"BIN\0"[..]));
        Self {
            json: serde_json::from_slice(json).unwrap(),
            binary: rest[8..].to_vec(),
        }
    }

    fn view(&self, view: &Value) -> &[u8] {
        let view = &self.json["bufferViews"][index(view)];
        &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])]
    }

    fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.json["accessors"][index(accessor)];
        let bytes = self.view(&accessor["bufferView"]);
        match index(&accessor["componentType"]) {
            5121 if accessor["normalized"] == true => {
                bytes.iter().map(|&byte| f32::from(byte) / 255.0).collect()
            }
            5121 => bytes.iter().map(|&byte| byte.into()).collect(),
            5123 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_le_bytes(pair).into())
                .collect(),
            5126 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&four| f32::from_le_bytes(four))
                .collect(),
            other => panic!("unexpected component type {other}"),
        }
    }

    fn mesh_nodes(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["nodes"])
            .iter()
            .filter(|node| node["mesh"].is_number())
    }

    fn primitives(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["meshes"])
            .iter()
            .flat_map(|mesh| list(&mesh["primitives"]))
    }

    fn triangles(&self) -> usize {
        self.primitives()
            .map(|primitive| self.numbers(&primitive["indices"]).len() / 3)
            .sum()
    }

    /// Every vertex, skinned at one key of a clip, or at rest if the clip is null.
    fn posed(&self, clip: &Value, key: usize) -> Vec<Vec3> {
        let nodes = list(&self.json["nodes"]);
        let rest = |node: &Value| {
            serde_json::from_value(node["translation"].clone()).unwrap_or(Vec3::ZERO)
        };
        let mut local: Vec<_> = nodes
            .iter()
            .map(|node| (Quat::IDENTITY, rest(node)))
            .collect();
        for channel in list(&clip["channels"]) {
            let keys = self.numbers(&clip["samplers"][index(&channel["sampler"])]["output"]);
            let at = |width: usize| &keys[(key * width).min(keys.len() - width)..];
            let node = &mut local[index(&channel["target"]["node"])];
            match channel["target"]["path"].as_str() {
                Some("rotation") => node.0 = Quat::from_slice(at(4)),
                Some("translation") => node.1 = Vec3::from_slice(at(3)),
                _ => {}
            }
        }
        // Parents come before their children.
        let mut world = vec![Mat4::IDENTITY; nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            world[at] *= Mat4::from_rotation_translation(local[at].0, local[at].1);
            list(&node["children"])
                .iter()
                .for_each(|child| world[index(child)] = world[at]);
        }
        let skin = &self.json["skins"][0];
        let unbind = self.numbers(&skin["inverseBindMatrices"]);
        let bone = |(joint, unbind)| world[index(joint)] * Mat4::from_cols_slice(unbind);
        let bones: Vec<Mat4> = list(&skin["joints"])
            .iter()
            .zip(unbind.chunks(16))
            .map(bone)
            .collect();

        let mut posed = Vec::new();
        for primitive in self.primitives() {
            let [places, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"]
                .map(|name| self.numbers(&primitive["attributes"][name]));
            for (vertex, place) in places.chunks(3).map(Vec3::from_slice).enumerate() {
                let pull =
                    |at: usize| weights[at] * bones[joints[at] as usize].transform_point3(place);
                posed.push((4 * vertex..4 * vertex + 4).map(pull).sum());
            }
        }
        posed
    }
}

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
        "--preset female_black --wear day_dress --wear long --wear sun_hat --wear sunglasses --lods 2",
        "--preset male_white --wear plate_armour --wear glow_tee --wear knight_helmet --theta 0.5",
        "--random 5 --bare --theta 1.571",
    ];
    let mut validator = Command::new("node");
    validator.current_dir(folder.path()).arg(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/scripts/readers/validate.cjs"
    ));
    for (number, who) in people.iter().enumerate() {
        assert_eq!(
            export(folder.path(), &format!("{who} -o {number}.glb")),
            (Some(0), String::new())
        );
        validator.arg(format!("{number}.glb"));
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
fn a_close_up_has_normal_maps_and_correctives_in_three_megabytes_and_its_face_s_shapes_in_one_more()
{
    let bytes = exported("--preset male_white --wear long");
    let file = Glb::read(&bytes);
    let [body, face] = [0, 1].map(|mesh| &file.json["meshes"][mesh]);
    // A moved vertex takes an index of 2 bytes and two vectors of 12.
    let moved = |target: &Value| {
        26 * index(&file.json["accessors"][index(&target["POSITION"])]["sparse"]["count"])
    };
    let shapes: usize = list(&body["primitives"][1]["targets"])
        .iter()
        .map(moved)
        .sum();
    assert!(
        bytes.len() - shapes <= 3_000_000 && shapes <= 1_000_000,
        "{shapes} of {} bytes",
        bytes.len()
    );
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
    assert!(names.len() > 52 + 15 + 5 && list(&face["extras"]["targetNames"]).len() == 52 + 15 + 5);
    assert!(
        ["jawOpen", "eyeBlinkLeft", "viseme_aa", "viseme_sil"]
            .iter()
            .all(|shape| has(body, shape) && has(face, shape))
    );
    let drop = |shape: &str| {
        let target =
            &body["primitives"][1]["targets"][names.iter().position(|name| name == shape).unwrap()];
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
    assert!(
        list(&file.json["materials"])
            .iter()
            .filter(|material| material["normalTexture"].is_object())
            .count()
            >= 4
    );
}

#[test]
fn shapes_alone_turn_the_eyes_and_clips_leave_the_face_s_bones_alone() {
    let file = Glb::read(&exported("--preset female_white --bare --theta 0.39"));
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
    let channels = list(&file.json["animations"])
        .iter()
        .flat_map(|clip| list(&clip["channels"]));
    let keyed: Vec<_> = channels
        .filter_map(|channel| {
            file.json["nodes"][index(&channel["target"]["node"])]["name"].as_str()
        })
        .collect();
    assert!(keyed.contains(&"Head"));
    assert!(
        ["Jaw", "LeftEye", "RightEye"]
            .iter()
            .all(|bone| !keyed.contains(bone))
    );
}

#[test]
fn a_clip_from_a_file_takes_its_stem_and_moves_another_body_alike() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| export(folder.path(), &format!("--bare --theta 1 {arguments}"));
    assert_eq!(
        run("--preset male_white --clip wave -o Mine.glb"),
        (Some(0), String::new())
    );
    let names = |arguments: &str| {
        assert_eq!(
            run(&format!("--preset female_asian {arguments} -o out.glb")),
            (Some(0), String::new())
        );
        let file = Glb::read(&fs::read(folder.path().join("out.glb")).unwrap());
        let names: Vec<String> = list(&file.json["animations"])
            .iter()
            .map(|clip| clip["name"].as_str().unwrap().into())
            .collect();
        (file, names)
    };
    assert_eq!(
        names("--clip Mine.glb:walk --clip Mine.glb:RUN").1[3..],
        ["Mine:walk", "Mine:run"]
    );
    let (file, one) = names("--clip Mine.glb:wave --clip wave");
    assert_eq!(one, ["idle", "walk", "run", "Mine", "wave"]);
    // After 40 keys the right hand is up, above a shoulder that is 1.3 m high.
    let [foreign, own] = [3, 4].map(|clip| file.posed(&file.json["animations"][clip], 40));
    let farthest = foreign
        .iter()
        .zip(&own)
        .map(|(a, b)| a.distance(*b))
        .fold(0.0, f32::max);
    assert!(
        farthest < 0.09 && own.iter().any(|vertex| vertex.x < -0.3 && vertex.y > 1.35),
        "{farthest}"
    );

    fs::write(folder.path().join("bad.bvh"), "HIERARCHY\nROOT").unwrap();
    for (clip, message) in [
        ("wvae", "wave"),
        ("Mine.glb:jog", "it has idle, walk, run, wave"),
        ("bad.bvh", "bad.bvh:2: the file ends"),
        ("bad --data bad.bvh", "bad.bvh:2: the file ends"),
        ("gone.fbx", "gone.fbx: "),
    ] {
        let (status, errors) = run(&format!("--clip {clip} -o never.glb"));
        assert!(
            status == Some(1) && errors.contains(message) && errors.lines().count() == 1,
            "{clip}: {errors}"
        );
    }
    assert!(!folder.path().join("never.glb").exists());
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
fn the_clips_loop_and_their_feet_keep_pace_with_the_floor() {
    let file = Glb::read(&exported("--preset female_asian --theta 0.4"));
    let clips = list(&file.json["animations"]);
    assert_eq!(
        clips.iter().map(|clip| &clip["name"]).collect::<Vec<_>>(),
        ["idle", "walk", "run"]
    );
    for (clip, speeds) in clips.iter().zip([0.0..=0.0, 1.0..=1.5, 3.0..=4.0]) {
        let times = file.numbers(&clip["samplers"][0]["input"]);
        let speed = clip["extras"]["speed"].as_f64().unwrap();
        assert!(speeds.contains(&speed), "{speed} m/s");
        let frames: Vec<_> = (0..times.len()).map(|key| file.posed(clip, key)).collect();
        assert!(frames[0] == frames[times.len() - 1] && frames[0] != frames[times.len() / 2]);
        assert!(
            frames.iter().flatten().all(|vertex| vertex.y > -0.01),
            "{} sinks",
            clip["name"]
        );

        let moves = frames
            .windows(2)
            .flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let slide = |(from, to): (&Vec3, &Vec3)| {
            ((*to - *from) / times[1] + Vec3::Z * speed as f32).length()
        };
        let mut slides: Vec<f32> = moves
            .filter(|(from, to)| from.y.max(to.y) < 0.006)
            .map(slide)
            .collect();
        slides.sort_by(f32::total_cmp);
        assert!(
            slides[slides.len() / 2] < 0.03,
            "{} slides at {} m/s",
            clip["name"],
            slides[slides.len() / 2]
        );
    }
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
fn a_stranger_is_the_same_from_a_crowd_by_name_or_by_way_of_a_character_file() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "--seed 7 --npcs 2 --theta 1 -o crowd",
        "--npc 7:1 -o one.ron",
    ] {
        assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
    }
    assert_eq!(
        export(folder.path(), "--character one.ron --theta 1 -o one.glb").0,
        Some(0)
    );
    let [first, second, saved] = ["crowd/npc_7_0000.glb", "crowd/npc_7_0001.glb", "one.glb"]
        .map(|name| fs::read(folder.path().join(name)).unwrap());
    assert_eq!(
        fs::read_dir(folder.path().join("crowd")).unwrap().count(),
        2
    );
    assert!(first != second && second == saved && second == exported("--npc 7:1 --theta 1"));
}

#[test]
fn bad_arguments_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (arguments, status, message) in [
        ("--theta NaN -o a.glb", 2, "π/64"),
        ("--theta 0.01 -o a.glb", 2, "π/64"),
        ("--theta -1 -o a.glb", 2, "π/64"),
        ("--theta 2 -o a.glb", 2, "π/2"),
        ("--npcs 10001 -o crowd", 2, "10000"),
        ("--npcs 2 --random 1 -o crowd", 2, "cannot be used with"),
        ("--seed 3 -o a.glb", 2, "--npcs"),
        ("-o a.obj", 1, "a.obj: the name must end in .glb"),
        ("--preset male_whte -o a.glb", 1, "male_white"),
        ("--npcs 1 -o file", 1, "file: "),
    ] {
        let (code, errors) = export(folder.path(), arguments);
        assert!(
            code == Some(status) && errors.contains(message),
            "{arguments}: {code:?}, {errors}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_count_that_is_printed_is_of_the_triangles_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder.path())
        .args("export --bare --theta 0.4 --lods 1 -o a.glb".split(' '));
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let triangles = Glb::read(&fs::read(folder.path().join("a.glb")).unwrap()).triangles();
    assert_eq!(printed, format!("a.glb: {triangles} triangles\n"));
}
