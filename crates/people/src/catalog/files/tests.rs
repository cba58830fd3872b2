use std::fs;
use std::path::PathBuf;

use super::*;
use flaneur_format::disk;
use flaneur_format::packfile::{Entry, Layout};

#[test]
fn the_last_layer_wins_whatever_its_kind_or_letter_case() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("mod");
    let packed = root.path().join("mod.vpp_pc");
    disk::write_atomically(&folder.join("deep/Number.RON"), b"\xEF\xBB\xBF1").unwrap();
    let entries = [Entry {
        name: "number.ron".into(),
        bytes: b"2".into(),
    }];
    fs::write(
        &packed,
        packfile::write(&entries, Layout::Compressed).unwrap(),
    )
    .unwrap();
    let number = |layers: &[PathBuf]| Files::with_layers(layers).unwrap().ron::<u8>("NUMBER.ron");
    assert_eq!(number(&[folder.clone(), packed.clone()]), Ok(2));
    assert_eq!(number(&[packed, folder]), Ok(1));
}

#[test]
fn all_mods_share_one_budget_which_a_packfile_meets_before_it_is_unpacked() {
    let root = tempfile::tempdir().unwrap();
    let [loose, packed] = ["a.ron", "b.vpp_pc"].map(|name| root.path().join(name));
    let entries = [Entry {
        name: "b.ron".into(),
        bytes: vec![b' '; 5 << 20],
    }];
    fs::write(&loose, &entries[0].bytes).unwrap();
    // The directory and the names, without the data.
    fs::write(
        &packed,
        &packfile::write(&entries, Layout::Raw).unwrap()[..3 * 2048],
    )
    .unwrap();
    let error = Files::with_layers(&[loose, packed]).unwrap_err();
    let cause =
        "the mods' RON files come to 10,485,760 bytes, which is over the budget of 8,388,608";
    assert!(
        error.file.ends_with("b.vpp_pc") && error.cause == cause,
        "{error}"
    );
}

#[test]
fn errors_give_the_path_line_and_column_or_the_near_name() {
    let mut files = Files::default();
    files.add("list.ron", "mod/list.ron".into(), b"[1,\n x]".into());
    assert!(
        files
            .ron::<Vec<u8>>("list.ron")
            .unwrap_err()
            .to_string()
            .starts_with("mod/list.ron:2:")
    );
    assert!(
        files
            .text("lsit.ron")
            .unwrap_err()
            .cause
            .ends_with(r#"did you mean "list.ron"?"#)
    );
}

#[test]
fn two_files_of_one_name_in_a_layer_are_refused() {
    let root = tempfile::tempdir().unwrap();
    for name in ["a/same.ron", "b/SAME.ron"] {
        disk::write_atomically(&root.path().join(name), b"1").unwrap();
    }
    assert!(
        Files::with_layers(&[root.path().into()])
            .unwrap_err()
            .cause
            .contains("same name")
    );
}

#[test]
fn a_mod_from_bytes_is_the_same_as_from_disk_and_its_paintings_get_the_same_ids() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/fixtures/0.1/painted_top.vpp_pc"
    );
    let packed = fs::read(path).unwrap();
    let contents = |files: &Files| -> BTreeMap<String, Vec<u8>> {
        files
            .mods()
            .flatten()
            .map(|(name, bytes)| (name.into(), bytes.into()))
            .collect()
    };
    let expected = contents(&Files::with_layers(&[path.into()]).unwrap());
    let mut from_packfile = Files::built_in().unwrap();
    let count = from_packfile.add_packfile("download", &packed).unwrap();
    assert_eq!(contents(&from_packfile), expected);

    let entries = packfile::read(&packed).unwrap().into_iter().rev();
    let named = entries.map(|entry| (format!("./Top\\{}", entry.name.to_uppercase()), entry.bytes));
    let clutter =
        ["notes.txt", "__MACOSX/a.ron", "Top/.a.ron", "Top/"].map(|name| (name.into(), vec![]));
    let mut from_names = Files::built_in().unwrap();
    assert_eq!(from_names.add_files("zip", named.chain(clutter)), Ok(count));
    assert_eq!(contents(&from_names), expected);
    assert_eq!(from_names.paintings.former_names().count(), 1);
}

#[test]
fn mods_from_bytes_share_the_budget_and_one_that_is_refused_takes_none_of_it() {
    let mebibytes = |count: usize| vec![b' '; count << 20];
    let entry = Entry {
        name: "a.ron".into(),
        bytes: mebibytes(5),
    };
    let mut files = Files::default();
    files
        .add_packfile("first", &packfile::write(&[entry], Layout::Raw).unwrap())
        .unwrap();
    for (second, size, message) in [
        (
            "c.ron",
            2,
            "second/c.ron: the mods' RON files come to 9,437,184 bytes",
        ),
        (
            "x/B.RON",
            0,
            "second/x/B.RON: has the same name as second/b.ron",
        ),
        (
            "c.png",
            65,
            "second/c.png: the file is larger than the limit of 64 MiB",
        ),
        (
            "painted_top_1_customization_items.xtbl",
            0,
            "second/painted_top_1.painting.ron:1:",
        ),
    ] {
        let named = [
            ("b.ron", mebibytes(2)),
            (second, mebibytes(size)),
            ("painted_top_1.painting.ron", vec![]),
        ];
        let error = files.add_files("second", named).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(files.add_files("third", [("d.ron", mebibytes(3))]), Ok(1));
    assert!(files.names_ending("").eq(["a.ron", "d.ron"]));
}
