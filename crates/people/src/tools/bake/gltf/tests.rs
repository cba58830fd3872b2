use std::f32::consts::FRAC_1_SQRT_2;

use flaneur_format::random::Table;
use glam::Mat4;
use serde_json::{Value, json};

use super::*;

/// A square, whose top two corners follow an elbow that is bent by a quarter turn, under a root at twice the
/// size. A sparse blend shape, at half weight, pushes the first corner 1 along z.
fn document() -> (Value, Vec<u8>) {
    let floats = |numbers: &[f32]| bytemuck::cast_slice::<f32, u8>(numbers).to_vec();
    let unbinds = [Mat4::IDENTITY, Mat4::from_translation(-Vec3::Y)];
    let views = [
        floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 1.0, 2.0, 0.0]),
        // Joints and weights, interleaved.
        [0, 0, 1, 1]
            .into_iter()
            .flat_map(|joint| [joint, 0, 0, 0, 255, 0, 0, 0])
            .collect(),
        floats(unbinds.map(|matrix| matrix.to_cols_array()).as_flattened()),
        vec![0, 1, 2, 3],
        floats(&[0.0, 0.0, 1.0]),
    ];
    let view = |index: usize| json!({"buffer": 0, "byteOffset": views[..index].concat().len(), "byteLength": views[index].len()});
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 2]}],
        "nodes": [
            {"name": "root", "scale": [2, 2, 2], "children": [1]},
            {"name": "elbow", "translation": [0, 1, 0], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]},
            {"name": "skin", "mesh": 0, "skin": 0, "translation": [9, 9, 9]},
            {"name": "not shown", "mesh": 0},
        ],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 3}],
        "meshes": [{"weights": [0.5], "primitives": [{
            "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
            "indices": 4, "mode": 5, "targets": [{"POSITION": 5}],
        }]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 4, "type": "VEC4"},
            {"bufferView": 1, "byteOffset": 4, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"},
            {"bufferView": 2, "componentType": 5126, "count": 2, "type": "MAT4"},
            {"bufferView": 3, "componentType": 5121, "count": 4, "type": "SCALAR"},
            {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {
                "count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4},
            }},
        ],
        "bufferViews": (0..views.len()).map(view).collect::<Vec<_>>(),
        "buffers": [{"byteLength": views.concat().len()}],
    });
    document["bufferViews"][1]["byteStride"] = json!(8);
    (document, views.concat())
}

fn glb(document: &Value, binary: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let length = word(28 + json.len() + binary.len());
    [
        b"glTF",
        &word(2)[..],
        &length,
        &word(json.len()),
        b"JSON",
        &json,
        &word(binary.len()),
        b"BIN\0",
        binary,
    ]
    .concat()
}

fn read_glb(bytes: &[u8]) -> Result<SourceMesh, String> {
    read(bytes, Path::new(""), 1 << 20)
}

#[test]
fn a_skinned_and_shaped_mesh_is_the_same_from_every_container() {
    let (document, binary) = document();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my body.bin"), &binary).unwrap();
    let with_uri = |uri: &str| {
        let mut document = document.clone();
        document["buffers"][0]["uri"] = json!(uri);
        format!("\u{FEFF} {document}").into_bytes()
    };
    let escaped: String = binary.iter().map(|byte| format!("%{byte:02X}")).collect();
    for file in [
        glb(&document, &binary),
        with_uri("my%20body.bin"),
        with_uri(&format!("data:,{escaped}")),
    ] {
        assert!(is_gltf(&file));
        let scene = read(&file, folder.path(), 1 << 20).unwrap();
        let expected = [
            [0.0, 0.0, 1.0],
            [2.0, 0.0, 0.0],
            [-2.0, 2.0, 0.0],
            [-2.0, 4.0, 0.0],
        ];
        assert_eq!(scene.positions.len(), 4);
        for (position, expected) in scene.positions.iter().zip(expected) {
            assert!(position.distance(expected.into()) < 1e-5, "{position}");
        }
        assert_eq!(scene.triangles, [[0, 1, 2], [1, 2, 3]]);
        assert_eq!(
            scene.joints,
            [("root".into(), Vec3::ZERO), ("elbow".into(), 2.0 * Vec3::Y)]
        );
    }
}

#[test]
fn a_vrm_s_table_names_its_joints() {
    let (mut document, binary) = document();
    for extensions in [
        json!({"VRMC_vrm": {"humanoid": {"humanBones": {"leftLowerArm": {"node": 1}}}}}),
        json!({"VRM": {"humanoid": {"humanBones": [{"bone": "leftLowerArm", "node": 1}]}}}),
    ] {
        document["extensions"] = extensions;
        assert_eq!(
            read_glb(&glb(&document, &binary)).unwrap().joints[0],
            ("leftLowerArm".into(), 2.0 * Vec3::Y)
        );
    }
}

#[test]
fn a_fault_is_given_with_its_place() {
    let (mut sound, binary) = document();
    sound["extensionsRequired"] = json!([]);
    for (pointer, value, message) in [
        (
            "/accessors/0/count",
            json!(5),
            "node 2: accessor 0: it runs past the end",
        ),
        (
            "/accessors/5/count",
            json!(1_u64 << 40),
            "accessor 5: the file holds over",
        ),
        (
            "/accessors/0/type",
            json!("VEC2"),
            "should have 3 components",
        ),
        (
            "/accessors/0/count",
            json!(3),
            "names vertex 3, but there are 3",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "there is no accessor 9",
        ),
        (
            "/nodes/0/children",
            json!([0]),
            "node 0 has more than one parent",
        ),
        ("/skins/0/joints", json!([0]), "follows joint 1"),
        (
            "/buffers/0",
            json!({"byteLength": 1, "uri": "gone.bin"}),
            "buffer 0: gone.bin",
        ),
        (
            "/buffers/0",
            json!({"byteLength": 1, "uri": "C:/body.bin"}),
            "not a relative path",
        ),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "export it without compression",
        ),
    ] {
        let mut document = sound.clone();
        *document.pointer_mut(pointer).unwrap() = value;
        let error = read_glb(&glb(&document, &binary)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_sound_scene() {
    let (document, binary) = document();
    let sound = glb(&document, &binary);
    assert!((0..sound.len()).all(|length| read_glb(&sound[..length]).is_err()));
    let mut random = Table::new(1);
    for _ in 0..2000 {
        let mut bytes = sound.clone();
        let byte = &mut bytes[random.rand_float(0.0, sound.len() as f32 - 1.0) as usize];
        *byte = if byte.is_ascii_digit() {
            random.rand_float(48.0, 57.9)
        } else {
            random.rand_float(0.0, 255.9)
        } as u8;
        let Ok(scene) = read_glb(&bytes) else {
            continue;
        };
        assert!(
            scene
                .triangles
                .iter()
                .flatten()
                .all(|&corner| scene.positions[corner as usize].is_finite())
        );
    }
}
