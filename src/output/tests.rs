use std::io::Write;

use super::*;

const CHARACTER: &[u8] = include_bytes!("../../tests/fixtures/0.1/character.ron");
const SAMPLES: [(Kind, &[u8]); 6] = [
    (
        Kind::Png,
        include_bytes!("../../crates/people/data/skin/sphere_matte.png"),
    ),
    (Kind::Glb, b"glTF\x02\0\0\0\x0C\0\0\0"),
    (Kind::Character, CHARACTER),
    (
        Kind::Replay,
        include_bytes!("../../tests/fixtures/0.1/walk.replay"),
    ),
    (
        Kind::Stats,
        br#"{"frames": 1, "state_hash": "00", "frame_ms": {"p50": 1}}"#,
    ),
    (
        Kind::Packfile,
        include_bytes!("../../tests/fixtures/0.1/painted_top.vpp_pc"),
    ),
];
const OTHERS: [&[u8]; 3] = [
    b"press confirm\n",
    br#"{"joints": {}}"#,
    include_bytes!("../../tests/fixtures/0.1/settings.ron"),
];

#[test]
fn a_file_is_replaced_only_by_its_own_kind_or_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let olds = SAMPLES.map(|(kind, bytes)| (Some(kind), bytes));
    for (old_kind, old) in olds.into_iter().chain(OTHERS.map(|bytes| (None, bytes))) {
        fs::write(&path, old).unwrap();
        for (kind, _) in SAMPLES {
            assert_eq!(
                Output::new(&path, kind, false).is_ok(),
                old_kind == Some(kind),
                "{old_kind:?}, {kind:?}"
            );
        }
        assert!(
            Output::fresh(&path, false)
                .unwrap_err()
                .to_string()
                .contains("--force")
        );
        assert_eq!(fs::read(&path).unwrap(), old);
        Output::new(&path, Kind::Png, true)
            .unwrap()
            .write(b"")
            .unwrap();
        assert!(
            Output::new(&path, Kind::Glb, false).is_ok(),
            "it is empty now"
        );
    }
    assert!(
        Output::new(folder.path(), Kind::Png, true)
            .unwrap_err()
            .to_string()
            .contains("is a folder")
    );
}

#[test]
fn a_character_is_known_however_it_was_saved_or_typed() {
    let utf16: Vec<u8> = "\u{FEFF}// Me\r\nCHARACTER (ver"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        &utf16[..],
        b"/* Me */ (version: 2, id: 7, Sliders: {}, outfit: {\"cap\": []})",
    ] {
        assert_eq!(Kind::of(bytes), Some(Kind::Character));
    }
}

#[test]
fn a_file_that_appears_after_the_check_or_is_read_only_is_spared() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late");
    let output = Output::new(&path, Kind::Character, false).unwrap();
    fs::write(&path, "notes").unwrap();
    assert!(output.write(b"new").is_err() && output.create().is_err());

    fs::write(&path, CHARACTER).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(
        output
            .write(b"new")
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
    assert_eq!(fs::read(&path).unwrap(), CHARACTER);
}

#[test]
fn every_character_that_is_replaced_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    let [path, first, second] =
        ["me.ron", "me.replaced-1.ron", "me.replaced-2.ron"].map(|name| folder.path().join(name));
    let output = Output::new(&path, Kind::Character, false).unwrap();
    let other = b"Character(version: 1)";
    let kept = [CHARACTER, CHARACTER, other, CHARACTER].map(|bytes| output.write(bytes).unwrap());
    assert_eq!(
        kept,
        [None, None, Some(first.clone()), Some(second.clone())]
    );

    let (mut stream, kept) = Output::new(&path, Kind::Replay, true)
        .unwrap()
        .create()
        .unwrap();
    stream.write_all(b"streamed").unwrap();
    assert_eq!(kept.as_ref(), Some(&first));
    assert_eq!(
        [path, first, second].map(|file| fs::read(file).unwrap()),
        [b"streamed", CHARACTER, other]
    );
}
