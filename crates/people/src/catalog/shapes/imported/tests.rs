use serde_json::{Value, json};

use super::*;
use crate::catalog::Catalog;
use crate::catalog::dye::Dye;

/// A `.glb` of an octahedron with points `radius` metres along each axis, where there are nodes called `left`, `right`,
/// `front` and `back`. Its one material is as given, and its texture is red on the left and blue on the right.
pub(crate) fn octahedron(radius: f32, material: Value, change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let points = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z];
    let corners: [u8; 24] = [
        0, 1, 2, 2, 1, 3, 3, 1, 5, 5, 1, 0, 2, 4, 0, 3, 4, 2, 5, 4, 3, 0, 4, 5,
    ];
    let uvs = points.map(|point| Vec2::new(3.5 - 0.45 * point.x, 0.5 + 0.1 * point.z));
    let picture = image::RgbImage::from_fn(8, 8, |x, _| {
        image::Rgb(if x < 4 { [255, 0, 0] } else { [0, 0, 255] })
    });
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let views: [&[u8]; 4] = [
        bytemuck::cast_slice(&points),
        bytemuck::cast_slice(&uvs),
        &corners,
        png.get_ref(),
    ];
    let view = |index: usize| json!({"buffer": 0, "byteOffset": views[..index].concat().len(), "byteLength": views[index].len()});
    let pin = |name: &str, point: usize| json!({"name": name, "translation": points[point]});
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"mesh": 0, "scale": Vec3::splat(radius), "children": [1, 2, 3, 4]},
            pin("Left", 0), pin("right", 3), pin("front", 2), pin("back", 5),
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [material],
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5121, "count": 24, "type": "SCALAR"},
        ],
        "bufferViews": Vec::from_iter((0..views.len()).map(view)),
        "buffers": [{"byteLength": views.concat().len()}],
    });
    change(&mut document);
    let chunk =
        |kind: &[u8], bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), kind, bytes].concat();
    [
        b"glTF\x02\0\0\0\0\0\0\0".to_vec(),
        chunk(b"JSON", document.to_string().as_bytes()),
        chunk(b"BIN\0", &views.concat()),
    ]
    .concat()
}

fn mesh_of(bytes: &[u8]) -> Result<ImportedMesh, String> {
    let files = Files::default();
    read(bytes, &files, &Pictures::new(&files))
}

fn colour_at(part: &ImportedPart, position: Vec3) -> [u8; 4] {
    let point = part
        .points
        .iter()
        .find(|point| point.position == position)
        .unwrap();
    let picture = part.finish.picture.as_ref().unwrap();
    let at = point.uv * glam::UVec2::from(picture.dimensions()).as_vec2();
    picture[(at.x as u32, at.y as u32)].0
}

#[test]
fn colours_come_from_a_repeating_texture_from_vertices_or_from_a_dye() {
    let textured = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [0.25, 1, 1, 1]}});
    let mesh = mesh_of(&octahedron(0.1, textured, |_| ())).unwrap();
    // The square root of a quarter is 128.
    assert_eq!(
        [100.0, -100.0].map(|x| colour_at(&mesh.parts[0], Vec3::X * x)),
        [[128, 0, 0, 255], [0, 0, 255, 255]]
    );
    assert_eq!(mesh.pin("LEFT"), Some(Vec3::X * 100.0));

    let tint = |document: &mut Value| {
        document["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(0)
    };
    let mesh = mesh_of(&octahedron(0.1, json!({}), tint)).unwrap();
    // The first triangle's corners are red, green and blue, and the square root of a third is 147.
    assert_eq!(
        colour_at(&mesh.parts[0], Vec3::X * 100.0),
        [148, 148, 148, 255]
    );

    let mesh = mesh_of(&octahedron(0.1, json!({"name": "Secondary.001"}), |_| ())).unwrap();
    assert_eq!(mesh.parts[0].finish.dye, Some(Dye::Secondary));
}

#[test]
fn a_mirrored_node_still_faces_outward() {
    let mesh = mesh_of(&octahedron(-0.1, json!({}), |_| ())).unwrap();
    assert!(
        mesh.parts[0]
            .points
            .iter()
            .all(|point| point.normal.dot(point.position) > 0.0)
    );
}

#[test]
fn a_damaged_file_is_refused_or_read_and_never_panics() {
    let whole = octahedron(
        0.1,
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
        |_| (),
    );
    let mut refused = 0;
    for at in (0..whole.len()).step_by(3) {
        assert!(mesh_of(&whole[..at]).is_err());
        let mut damaged = whole.clone();
        damaged[at] = if whole[at].is_ascii_digit() {
            b'9'
        } else {
            0x7f
        };
        refused += usize::from(mesh_of(&damaged).is_err());
    }
    assert!(refused > 100);
}

#[test]
fn a_piece_that_cannot_be_fitted_is_an_error_that_names_its_file_and_place() {
    for (fields, cause) in [
        (r#"at: [(Lobe, 0, 0, 0)], mesh: "gen.glb""#, "gem.glb"),
        (
            r#"at: [(Lobe, 0, 0, 0)], mesh: "gem.glb""#,
            "reaches 40.0 m",
        ),
        (
            r#"at: [(Lobe, 0, 0, 0), (Eye, 0, 0, 0)], mesh: "gem.glb", pins: ["left", "rihgt"]"#,
            "right",
        ),
        (
            r#"at: [(Lobe, 0, 0, 0), (Eye, 0, 0, 0)], mesh: "gem.glb", pins: ["left", "left"]"#,
            "one place",
        ),
    ] {
        let mut files = Files::built_in().unwrap();
        let shape = format!("(pieces: [({fields})])").into_bytes();
        files
            .add_files(
                "mod",
                [
                    ("gem.accessory.ron", shape),
                    ("gem.glb", octahedron(40.0, json!({}), |_| ())),
                ],
            )
            .unwrap();
        let error = Catalog::load(files).unwrap_err().to_string();
        assert!(
            error.starts_with("mod/gem.accessory.ron")
                && error.contains("pieces[0]")
                && error.contains(cause),
            "{error}"
        );
    }
}
